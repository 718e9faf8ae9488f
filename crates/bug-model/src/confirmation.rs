//! Whether a person's confirmation still holds.

use serde::{Serialize, Serializer};

use crate::{Bug, confirmation_digest};

/// The state of a bug's confirmation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(with = "ConfirmationStateReport")
)]
pub enum ConfirmationState {
    /// There is no confirmation. speccoder removes one when it sees that it has lapsed.
    None,
    /// The wording and the reproductions are those that the person confirmed.
    Holds,
    /// The wording or the reproductions have changed, in these ways.
    Lapsed(Vec<Lapse>),
}

/// What has changed since a confirmation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "String"))]
pub enum Lapse {
    /// A statement was added, removed or reworded.
    #[error("the statements are not those that were confirmed")]
    Wording,
    /// A reproduction was added or removed, or its statement, file, name or argv changed.
    #[error("the reproductions are not those that were confirmed")]
    Reproductions,
}

impl ConfirmationState {
    /// `"none"`, `"holds"` or `"lapsed"`.
    pub const fn as_str(&self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Holds => "holds",
            Self::Lapsed(_) => "lapsed",
        }
    }

    /// What has changed, if it has lapsed.
    pub fn lapses(&self) -> &[Lapse] {
        if let Self::Lapsed(lapses) = self { lapses } else { &[] }
    }
}

/// The serialized form of [`ConfirmationState`].
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct ConfirmationStateReport<'a> {
    confirmation: &'a str,
    lapses: &'a [Lapse],
}

impl Serialize for ConfirmationState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ConfirmationStateReport { confirmation: self.as_str(), lapses: self.lapses() }
            .serialize(serializer)
    }
}

impl Serialize for Lapse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Bug {
    /// Compares the confirmation with digests that are computed afresh.
    pub fn confirmation_state(&self) -> ConfirmationState {
        let Some(confirmed) = &self.confirmation else { return ConfirmationState::None };
        let wording = self.triad.compute_digest() != *confirmed.triad_digest;
        let tests = confirmation_digest(&self.reproductions) != *confirmed.digest;
        let lapses = [wording.then_some(Lapse::Wording), tests.then_some(Lapse::Reproductions)];
        match lapses {
            [None, None] => ConfirmationState::Holds,
            _ => ConfirmationState::Lapsed(lapses.into_iter().flatten().collect()),
        }
    }
}
