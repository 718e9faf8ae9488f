//! What a reader sees of a source: its visible text, in blocks, with their structure.
//!
//! ```text
//! markdown, html or plain -> Builder (structure) -> Visible (text) -> outline (headings) -> Page
//! ```

mod builder;
mod html;
mod markdown;
mod numbering;
mod outline;
mod plain;
mod visible;

use std::ops::Range;
use std::path::Path;

use unicode_segmentation::UnicodeSegmentation;

use builder::Builder;
pub(crate) use outline::{has_price, is_price};
use visible::Visible;
pub(crate) use visible::normalize_text;

/// Stands between the cells of a row in the visible text.
pub(crate) const CELL: char = '\t';

/// From this level on, a heading is only a line that looks like one.
pub(crate) const GUESSED_LEVEL: u8 = 7;

/// The splitter of sentences takes quadratic time on a run of marks, so a longer run ends a sentence.
const LONGEST_RUN: usize = 256;

/// How a text is marked up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// CommonMark with GitHub's tables, strikethrough and footnotes. It may have front matter and HTML.
    #[default]
    Markdown,
    /// HTML.
    Html,
    /// Plain text, with blank lines between paragraphs. A short line that stands alone, and does not end
    /// as a sentence does, counts as a heading.
    Text,
}

impl Syntax {
    /// The one that a file's extension names. For an unknown one it is Markdown.
    pub fn of_path(path: impl AsRef<Path>) -> Self {
        let name = path.as_ref().to_string_lossy().to_lowercase();
        match name.trim_end_matches(".gz").rsplit('.').next() {
            Some("html" | "htm" | "xhtml") => Self::Html,
            Some("txt" | "text") => Self::Text,
            _ => Self::Markdown,
        }
    }
}

/// A paragraph, a heading or a row. A list item has one or more. Each index is that of an earlier
/// block.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    /// Its bytes in the visible text, without its bullet or number.
    pub(crate) text: Range<usize>,
    pub(crate) kind: BlockKind,
    /// Whether it is inside a block quote or an `aside`.
    pub(crate) is_quoted: bool,
    /// Whether all of its words are bold.
    is_bold: bool,
    /// The number of HTML block elements around it.
    depth: usize,
    /// The minimum of that depth between the previous block and this one.
    minimum_depth: usize,
    /// The blocks of the list item that it is directly in, or else itself.
    pub(crate) item: Range<usize>,
    /// Its level, if it is a heading.
    pub(crate) level: Option<u8>,
    /// The nearest heading. For a heading, it is the nearest of a higher level.
    pub(crate) heading: Option<usize>,
    /// What introduces it, which may have a lead-in of its own.
    pub(crate) lead_in: Option<usize>,
    /// The last header row of its table, which leads to any others.
    pub(crate) header: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BlockKind {
    Paragraph,
    Item,
    Row,
}

/// A hyperlink or a footnote reference.
#[derive(Clone, Debug)]
pub(crate) struct Hyperlink {
    pub(crate) target: Box<str>,
    /// The offset of its label in the visible text.
    pub(crate) offset: usize,
    /// The bytes of its tag, Markdown syntax or reference definition in the source.
    pub(crate) source: Range<usize>,
}

/// The markup that relates blocks to each other.
#[derive(Clone, Debug, Default)]
pub(crate) struct Markup {
    /// In document order.
    pub(crate) hyperlinks: Vec<Hyperlink>,
    /// The `id` of each element or footnote definition, with its blocks.
    pub(crate) anchors: Vec<(Box<str>, Range<usize>)>,
    /// The blocks of each HTML element that has several, inner elements first.
    pub(crate) containers: Vec<Range<usize>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Page {
    visible: Visible,
    /// The bytes of each comment in the source, in order.
    comments: Vec<Range<usize>>,
    pub(crate) markup: Markup,
    pub(crate) blocks: Vec<Block>,
    /// The index of each block's first sentence, followed by the sentence count.
    first_sentences: Vec<usize>,
    /// The bytes of each sentence in the visible text, and its block.
    pub(crate) sentences: Vec<(Range<usize>, usize)>,
}

impl Page {
    pub(crate) fn of(source: &str, syntax: Syntax) -> Self {
        let mut builder = Builder::default();
        let start = source.len() - source.trim_start_matches('\u{feff}').len();
        match syntax {
            Syntax::Markdown => markdown::read(&source[start..], start, &mut builder),
            Syntax::Html => _ = html::read(&source[start..], start, &mut builder),
            Syntax::Text => plain::read(&source[start..], start, &mut builder),
        }
        let comments = std::mem::take(&mut builder.comments);
        let (visible, mut blocks, markup) = builder.finish();
        outline::assign_headings(&visible.text, &mut blocks, &markup.containers);
        let mut first_sentences = Vec::with_capacity(blocks.len() + 1);
        let mut sentences = Vec::with_capacity(blocks.len());
        for (index, block) in blocks.iter().enumerate() {
            first_sentences.push(sentences.len());
            let mut start = block.text.start;
            split_sentences(&visible.text[block.text.clone()], |sentence| {
                sentences.push((start..start + sentence.trim_end().len(), index));
                start += sentence.len();
            });
        }
        first_sentences.push(sentences.len());
        Self { visible, comments, markup, blocks, first_sentences, sentences }
    }

    /// The indices of the sentences in `blocks`. Every block has at least one.
    pub(crate) fn get_sentences(&self, blocks: Range<usize>) -> Range<usize> {
        self.first_sentences[blocks.start]..self.first_sentences[blocks.end]
    }

    /// The visible bytes of `blocks`, which must not be empty.
    pub(crate) fn get_bytes(&self, blocks: Range<usize>) -> Range<usize> {
        self.blocks[blocks.start].text.start..self.blocks[blocks.end - 1].text.end
    }

    /// The index of the block that contains the visible `offset`, or else of the next one.
    pub(crate) fn find_block(&self, offset: usize) -> usize {
        self.blocks.partition_point(|block| block.text.end < offset)
    }

    /// Whether this byte of the source is commented out.
    pub(crate) fn is_in_comment(&self, byte: usize) -> bool {
        let next = self.comments.partition_point(|comment| comment.end <= byte);
        self.comments.get(next).is_some_and(|comment| comment.contains(&byte))
    }

    /// All visible text, with white space, quotes and dashes in one form. Each block ends in a line feed.
    pub(crate) fn text(&self) -> &str {
        &self.visible.text
    }

    pub(crate) fn block_text(&self, index: usize) -> &str {
        &self.text()[self.blocks[index].text.clone()]
    }

    pub(crate) fn sentence_text(&self, index: usize) -> &str {
        &self.text()[self.sentences[index].0.clone()]
    }

    /// The sentence that this byte of a block is in, or follows.
    pub(crate) fn sentence_at(&self, byte: usize) -> usize {
        self.sentences.partition_point(|(bytes, _)| bytes.start <= byte).saturating_sub(1)
    }

    /// The bytes of the visible text that come from these of the source, if there are any.
    pub(crate) fn visible_bytes(&self, source: Range<usize>) -> Option<Range<usize>> {
        let bytes = self.visible.bytes_from(source)?;
        // This leaves out a bullet or a number at either end.
        let first =
            self.blocks.get(self.blocks.partition_point(|it| it.text.end <= bytes.start))?;
        let last = &self.blocks
            [self.blocks.partition_point(|it| it.text.start < bytes.end).checked_sub(1)?];
        let bytes = bytes.start.max(first.text.start)..bytes.end.min(last.text.end);
        let text = self.text().get(bytes.clone())?;
        Some(bytes.end - text.trim_start().len()..bytes.start + text.trim_end().len())
            .filter(|bytes| !bytes.is_empty())
    }

    /// The bytes of the source that these of the visible text come from.
    pub(crate) fn source_bytes(&self, visible: Range<usize>) -> Range<usize> {
        self.visible.source_of(visible)
    }
}

/// Calls `visit` with each sentence of a block's `text`, including its trailing space.
fn split_sentences(mut text: &str, mut visit: impl FnMut(&str)) {
    // The segmenter is slow, so it is spared ASCII sentences whose only terminator is at their end.
    while !text.is_empty() {
        let bytes = text.as_bytes();
        let stop = bytes.iter().position(|byte| matches!(byte, b'.' | b'!' | b'?' | 0x80..));
        let length = match stop.map(|stop| (stop, &bytes[stop..])) {
            None | Some((_, [_])) => text.len(),
            Some((stop, [b'.', b' ', b'A'..=b'Z', ..])) => stop + 2,
            Some(_) => break,
        };
        visit(&text[..length]);
        text = &text[length..];
    }
    let mut run = 0;
    let parts = text.split_inclusive(|c: char| {
        run = if c.is_alphanumeric() { 0 } else { run % LONGEST_RUN + 1 };
        run == LONGEST_RUN
    });
    parts.flat_map(|part| part.split_sentence_bounds()).for_each(visit);
}
