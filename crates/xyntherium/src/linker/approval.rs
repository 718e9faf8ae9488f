//! Links that a reviewer makes by quoting the source.

use std::ops::Range;

use super::{Linker, create_text_key};
use crate::page::{CELL, normalize_text};
use crate::words::find_whole;
use crate::{Link, NonEmptyText};

/// The number of lines that [`ApprovalError::Ambiguous`] lists.
const MAX_LISTED_LINES: usize = 10;

/// Why a quotation does not identify one passage of the source.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ApprovalError {
    /// The visible text does not contain it as whole words.
    #[error("the source does not contain the quotation")]
    NotFound,
    /// No occurrence starts on this line.
    #[error("the quotation does not start on line {0}")]
    NotOnLine(usize),
    /// It occurs several times. These are the lines of the first ten occurrences.
    #[error("the quotation occurs several times, on lines {0:?}")]
    Ambiguous(Vec<usize>),
}

impl Linker<'_> {
    /// An `approved` link from an answer to the passage `quotation`, which is either the text that
    /// a reader sees or its markup. `line` selects one of several occurrences, by its first line.
    ///
    /// # Errors
    ///
    /// Unless exactly one passage matches.
    pub fn approve(
        &self,
        answer_id: &NonEmptyText,
        quotation: &str,
        line: Option<usize>,
    ) -> Result<Link, ApprovalError> {
        let mut passages = self.find_passages(quotation);
        let get_line = |bytes: &Range<usize>| self.source.find_line(bytes.start);
        if let Some(line) = line.filter(|_| !passages.is_empty()) {
            passages.retain(|bytes| get_line(bytes) == line);
            passages.first().ok_or(ApprovalError::NotOnLine(line))?;
        }
        if passages.len() > 1 {
            let lines = passages.iter().take(MAX_LISTED_LINES).map(get_line);
            return Err(ApprovalError::Ambiguous(lines.collect()));
        }
        let link = passages.pop().and_then(|bytes| {
            let page = self.source.page();
            let key = create_text_key("approved", &page.text()[page.visible_bytes(bytes.clone())?]);
            self.create_link(answer_id, key.parse().ok()?, bytes, None)
        });
        link.ok_or(ApprovalError::NotFound)
    }

    /// The source bytes of each visible occurrence of `quotation`.
    fn find_passages(&self, quotation: &str) -> Vec<Range<usize>> {
        let page = self.source.page();
        // A quotation may run across cells and blocks. The replacement keeps all offsets.
        let visible = page.text().replace([CELL, '\n'], " ");
        let passages: Vec<_> = find_whole(&visible, &normalize_text(quotation))
            .map(|bytes| page.source_bytes(bytes))
            .collect();
        if !passages.is_empty() {
            return passages;
        }
        find_whole(self.source.text(), quotation.trim())
            .filter(|bytes| page.visible_bytes(bytes.clone()).is_some())
            .collect()
    }
}
