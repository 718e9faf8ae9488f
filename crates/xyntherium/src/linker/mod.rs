//! Makes the links between an answer and a source.
//!
//! ```text
//! analysis (tokens, stems, values) -> context (weighted words, qualifiers) -> values, statements
//! ```

mod analysis;
mod answer;
mod approval;
mod bounds;
mod context;
mod index;
mod names;
mod phrases;
mod qualifiers;
mod report;
mod statements;
mod values;
mod vocabulary;
mod zones;

use std::ops::Range;

use crate::{
    AnswerSpan, DateTime, Document, Link, LinkType, NonEmptyText, Status, Text, Violation,
};
pub use answer::Answer;
pub(crate) use answer::FactMatch;
pub use approval::ApprovalError;
pub(crate) use index::SourceIndex;
pub use report::{Candidate, Linked, Reason, Unlinked};

/// One version of a source, indexed once, to which any number of answers are linked.
///
/// Where the source states a value of the answer, it links the occurrence whose words fit best, unless
/// something contradicts it. It also links conditions, names and defined terms. Each fact that gets
/// no link is reported with its [`Reason`]. It reads English only, and knows no synonyms.
///
/// ```
/// use xyntherium::{Document, Linker, Reason};
///
/// let source = Document::new("You may return an item within thirty (30) days. Refunds take a week.");
/// let linker = Linker::new("returns".parse()?, source, "2026-03-10T09:00:00Z".parse()?);
///
/// let linked = linker.link("a-1", "Items can be returned for 30 days, and refunds take 30 days.")?;
/// assert_eq!(linked.links[0].fact_key, "duration:s:2592000");
/// assert_eq!(linked.links[0].verify(linker.source())?, "thirty (30) days");
/// assert_eq!(linked.unsupported[0].reason, Reason::OtherValue);
/// assert_eq!(linked.unsupported[0].candidate.as_ref().map(|it| &*it.text), Some("a week"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// | fact | `fact_key` | equal to it |
/// |---|---|---|
/// | 30 days | `duration:s:2592000` | thirty (30) days, 720 hours; not a month, or 30 business days |
/// | two years | `duration:month:24` | 24-month, eight quarters |
/// | 5 business days | `duration:business_day:5` | one working week |
/// | 8 business hours | `duration:business_hour:8` | |
/// | $1,250.00 | `money:usd:1250` | USD 1250, 1,250 dollars |
/// | 15% | `percent:15` | fifteen per cent |
/// | 3 delivery addresses | `count:3:address` | three addresses; with no noun it is `count:3` |
/// | March 1, 2026 | `date:2026-03-01` | 1 March 2026. Others are `2026-03`, `2026-Q1`, `2026` and `--03-01` |
/// | 3/1/2026 | `date:3/1/2026` | only itself, since either part could be the month |
/// | 5pm | `time:17:00` | 5:00 p.m., 17:00 |
/// | help@example.com | `entity:email:help@example.com` | any letter case |
/// | `https://www.example.com/a/` | `entity:url:example.com/a` | `example.com/a` |
/// | (555) 010-0199 | `entity:phone:5550100199` | 1-555-010-0199 |
/// | 88 Market Street | `entity:address:88 market` | 88 Market St |
/// | Acme Payments | `entity:name:acme payments` | |
/// | We do not ship abroad. | `condition:we do not ship abroad` | a clause with most of its words and its polarity |
/// | "Business Day" means… | `term:business day` | business days |
///
/// Xyntherium publishes `duration:s:` and `term:`. All other spellings are our own.
#[derive(Debug)]
pub struct Linker<'a> {
    source_id: NonEmptyText,
    version_id: Option<Text>,
    checked_at: DateTime,
    source: Document<'a>,
    index: SourceIndex,
}

impl<'a> Linker<'a> {
    /// Indexes `source`. The links will have its unit for their offsets, and `checked_at` as their time.
    pub fn new(source_id: NonEmptyText, source: Document<'a>, checked_at: DateTime) -> Self {
        let index = SourceIndex::new(&source);
        Self { source_id, version_id: None, checked_at, source, index }
    }

    /// Sets the `version_id` of the links. Without this it is null.
    #[must_use]
    pub fn version(self, id: impl Into<Text>) -> Self {
        Self { version_id: Some(id.into()), ..self }
    }

    /// The source.
    pub fn source(&self) -> &Document<'a> {
        &self.source
    }

    /// Links the answer `text`, which may have Markdown in it.
    ///
    /// # Errors
    ///
    /// If `answer_id` is empty.
    pub fn link(&self, answer_id: &str, text: &str) -> Result<Linked, Violation> {
        self.link_answer(&Answer::new(answer_id, text))
    }

    /// As [`link`](Self::link), for an answer that may have a question.
    ///
    /// # Errors
    ///
    /// If the id of `answer` is empty.
    pub fn link_answer(&self, answer: &Answer<'_>) -> Result<Linked, Violation> {
        let answer_id: NonEmptyText = answer.id.parse()?;
        let (mut links, mut unlinked) = (Vec::new(), Vec::new());
        for fact in self.index.match_answer(&self.source, answer) {
            match (fact.reason, fact.candidate, fact.answer_span) {
                (None, Some(candidate), answer_span) => {
                    let key = candidate.key.parse()?;
                    links.extend(self.create_link(&answer_id, key, candidate.bytes, answer_span));
                }
                (Some(reason), candidate, Some(answer_span)) => {
                    let candidate = candidate.and_then(|candidate| {
                        Candidate::new(&self.source, candidate.key, candidate.bytes)
                    });
                    let (fact_key, text) = (fact.key, fact.text);
                    unlinked.push(Unlinked { fact_key, text, answer_span, reason, candidate });
                }
                // A question asserts nothing, so its other values are no facts.
                _ => {}
            }
        }
        let has_nothing_to_watch = links.is_empty() && unlinked.is_empty();
        Ok(Linked { answer_id, links, unsupported: unlinked, has_nothing_to_watch })
    }

    /// A confirmed link to `source_bytes`, unless they are empty. Its type follows from `key`.
    fn create_link(
        &self,
        answer_id: &NonEmptyText,
        key: NonEmptyText,
        source_bytes: Range<usize>,
        answer_span: Option<AnswerSpan>,
    ) -> Option<Link> {
        let link_type = match key.split(':').next() {
            Some("duration") => LinkType::DurationAnchor,
            Some("term") => LinkType::DefinedTerm,
            Some("condition") => LinkType::Condition,
            Some("entity") => LinkType::Entity,
            Some("approved") => LinkType::Approved,
            _ => LinkType::Numeric,
        };
        Some(Link {
            version_id: self.version_id.clone(),
            span: Some(self.source.span_of(source_bytes)?),
            answer_span,
            ..Link::new(
                answer_id.clone(),
                self.source_id.clone(),
                key,
                link_type,
                link_type.inferred_method(),
                Status::Confirmed,
                self.checked_at.clone(),
            )
        })
    }
}

/// A key of `prefix` and the first words of `text`, in lower case.
fn create_text_key(prefix: &str, text: &str) -> String {
    const MAX_WORDS: usize = 8;
    let text = &text[..text.floor_char_boundary(128)];
    let words =
        text.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(MAX_WORDS).collect();
    format!("{prefix}:{}", words.join(" ").to_lowercase())
}
