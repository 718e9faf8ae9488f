//! What a recheck says of a link.

use std::fmt;

use serde::{Serialize, Serializer};
use trueform_core::message::excerpts;

use super::excerpt::{Excerpt, mark_changes};
use crate::{Link, NonEmptyText, Part, SpanError};

/// A longer part is cut, so that many links to one long paragraph do not each repeat it.
pub(super) const SHOWN_CHARS: usize = 400;

/// What became of a link.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "String"))]
pub enum Outcome {
    /// Its block reads the same, and so does all that governs it. This is the link to the new version.
    Unchanged(Box<Link>),
    /// Its sentence is intact, but the rest of its block is not, or something that governs that.
    NearbyChanged,
    /// The span's text is still there, but its sentence was edited. The sentence of a list item
    /// starts in a lead-in that ends with a colon.
    ContextChanged,
    /// The span's text is gone or different.
    Changed,
    /// It has no span, or the old version does not match the span.
    Unverifiable(SpanError),
    /// It is unconfirmed.
    Skipped,
}

/// How near to a span an edit must be to raise an alert.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AlertOn {
    /// In its block, or in anything that governs that.
    #[default]
    Block,
    /// In its sentence. This misses an exception in the next one, and a changed heading.
    Sentence,
    /// As `Block`, or anywhere under its nearest heading, subsections included.
    Section,
}

impl Outcome {
    /// Whether the answer needs another look.
    pub const fn is_alert(&self) -> bool {
        self.is_alert_on(AlertOn::Block)
    }

    /// The same, for a caller who may want fewer alerts.
    pub const fn is_alert_on(&self, reach: AlertOn) -> bool {
        match self {
            Self::Unchanged(_) | Self::Skipped => false,
            Self::NearbyChanged => !matches!(reach, AlertOn::Sentence),
            Self::ContextChanged | Self::Changed | Self::Unverifiable(_) => true,
        }
    }

    /// Its name, such as `context-changed`.
    pub const fn as_str(&self) -> &'static str {
        match self {
            Self::Unchanged(_) => "unchanged",
            Self::NearbyChanged => "nearby-changed",
            Self::ContextChanged => "context-changed",
            Self::Changed => "changed",
            Self::Unverifiable(_) => "unverifiable",
            Self::Skipped => "skipped",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The outcome for one link, with the text to show a person. It is serialized as
/// `trueform links recheck --output json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "RecheckedReport"))]
#[non_exhaustive]
pub struct Rechecked<'a> {
    /// The answer of the link that was checked.
    pub answer_id: NonEmptyText,
    /// The fact of that link.
    pub fact_key: NonEmptyText,
    /// False for a result of [`check_unlinked`](crate::Recheck::check_unlinked).
    pub is_linked: bool,
    /// The outcome.
    pub outcome: Outcome,
    /// Whether that is an alert, within the [reach](crate::Recheck::alert_on) of the recheck.
    pub is_alert: bool,
    /// The link to the new version, whenever the cited text is still there. After an alert, it is for
    /// a reviewer to accept.
    pub link: Option<Link>,
    /// What `before` and `after` are: the nearest part that differs, or else the sentence.
    pub part: Part,
    /// That part of the old version, if the span matches that and there is one.
    pub before: Option<&'a str>,
    /// What stands for it in the new version, if anything does.
    pub after: Option<&'a str>,
    /// The visible text of `before` and of `after`, unless the link is unchanged.
    pub visible: [Option<Excerpt>; 2],
}

impl Rechecked<'_> {
    /// At most 400 characters of `before` and of `after`, from around their first difference.
    pub fn excerpts(&self) -> [Option<String>; 2] {
        let [before, after] =
            excerpts(self.before.unwrap_or(""), self.after.unwrap_or(""), SHOWN_CHARS);
        [self.before.and(Some(before)), self.after.and(Some(after))]
    }

    /// [`visible`](Self::visible), with removed words in `[-…-]` and added words in `{+…+}`.
    pub fn mark_changes(&self) -> [Option<Excerpt>; 2] {
        let [old, new] = self.visible.each_ref().map(|it| it.as_ref().map_or("", |it| &it.text));
        let marked = mark_changes(old, new);
        [0, 1].map(|side| {
            Some(Excerpt { line: self.visible[side].as_ref()?.line, text: marked[side].clone() })
        })
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The serialized form of [`Rechecked`].
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct RecheckedReport<'a> {
    answer_id: &'a str,
    fact_key: &'a str,
    linked: bool,
    outcome: &'a Outcome,
    alert: bool,
    reason: Option<String>,
    part: Part,
    before: Option<String>,
    after: Option<String>,
    before_line: Option<usize>,
    after_line: Option<usize>,
    link: &'a Option<Link>,
}

impl Serialize for Rechecked<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [before, after] = self.excerpts();
        let report = RecheckedReport {
            answer_id: &self.answer_id,
            fact_key: &self.fact_key,
            linked: self.is_linked,
            outcome: &self.outcome,
            alert: self.is_alert,
            reason: match self.outcome {
                Outcome::Unverifiable(reason) => Some(reason.to_string()),
                _ => None,
            },
            part: self.part,
            before,
            after,
            before_line: self.visible[0].as_ref().map(|excerpt| excerpt.line),
            after_line: self.visible[1].as_ref().map(|excerpt| excerpt.line),
            link: &self.link,
        };
        report.serialize(serializer)
    }
}
