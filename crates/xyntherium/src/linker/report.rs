//! What the linker reports for an answer.

use std::ops::Range;

use serde::Serialize;

use crate::{AnswerSpan, Document, Link, NonEmptyText, SourceSpan};

/// The maximum length of a candidate's text, in bytes.
const MAX_TEXT_BYTES: usize = 200;

/// What became of one answer. It is serialized as `trueform links make --output json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Linked {
    /// The id of the answer.
    pub answer_id: NonEmptyText,
    /// Its confirmed links, in the order of the answer. Those of its question come first, and have
    /// no `answer_span`.
    pub links: Vec<Link>,
    /// Its facts that got no link, in the same order.
    #[serde(rename = "unlinked")]
    pub unsupported: Vec<Unlinked>,
    /// Whether no fact was found in it, so that no recheck will alert on it.
    #[serde(rename = "nothing_to_watch")]
    pub has_nothing_to_watch: bool,
}

/// A fact of an answer that got no link.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Unlinked {
    /// The key of the fact, as the answer states it.
    pub fact_key: String,
    /// Its visible text in the answer.
    pub text: String,
    /// Its position in the answer.
    pub answer_span: AnswerSpan,
    /// Why it has no link.
    pub reason: Reason,
    /// The passage of the source that fits it best, if any does.
    pub candidate: Option<Candidate>,
}

/// A passage of the source that was considered for a fact.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Candidate {
    /// The key of what it states.
    pub fact_key: String,
    /// The first 200 bytes of its visible text.
    pub text: String,
    /// Its line in the source, counted from 1.
    pub line: usize,
    /// Its span in the source.
    pub span: SourceSpan,
}

impl Candidate {
    pub(super) fn new(
        source: &Document<'_>,
        fact_key: String,
        bytes: Range<usize>,
    ) -> Option<Self> {
        let text = match source.page().visible_bytes(bytes.clone()) {
            Some(visible) => &source.page().text()[visible],
            None => source.text().get(bytes.clone())?,
        };
        let text = text[..text.floor_char_boundary(MAX_TEXT_BYTES)].into();
        let line = source.find_line(bytes.start);
        Some(Self { fact_key, text, line, span: source.span_of(bytes)? })
    }
}

/// Why a fact got no link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The source does not have the value.
    #[error("the source does not state it")]
    NotStated,
    /// The source gives a different value for the answer's subject.
    #[error("the source gives another value for this subject")]
    OtherValue,
    /// The source has the value only for something else.
    #[error("the source states it about another subject")]
    OtherSubject,
    /// As in `of purchase` against `of delivery`.
    #[error("the source counts it from another event")]
    OtherAnchor,
    /// As in `before` against `after`.
    #[error("the source counts it in the other direction")]
    OtherDirection,
    /// As in `per month` against `per year`.
    #[error("the source states it for another period")]
    OtherPeriod,
    /// As in `at least` against `at most`.
    #[error("the source states the opposite bound")]
    OtherBound,
    /// As in `days` against `business days`, or `per user` against `per team`.
    #[error("the source states it in another unit")]
    OtherUnit,
    /// One text negates what the other asserts.
    #[error("the source states the opposite")]
    OtherPolarity,
}
