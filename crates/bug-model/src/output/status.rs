//! All that a dashboard shows of one bug.

use serde::{Serialize, Serializer};

use super::{Output, Repair};
use crate::{ConfirmationState, Evidence, NextStep, Support, Verdict};

/// A record with its audit. It is serialized as `trueform bug status --output json` prints it, without
/// the file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "StatusReport"))]
#[non_exhaustive]
pub struct Status<'a> {
    /// The record, and what came with it.
    pub output: &'a Output,
    /// Whether [`Output::verify`] finds nothing.
    pub is_verified: bool,
    /// Whether its confirmation holds.
    pub confirmation: ConfirmationState,
    /// Whether it supports its verdict.
    pub support: Support,
    /// The evidence for each statement.
    pub evidence: Vec<Evidence<'a>>,
}

impl Output {
    /// Audits the record.
    pub fn status(&self) -> Status<'_> {
        Status {
            output: self,
            is_verified: self.verify().is_empty(),
            confirmation: self.bug.confirmation_state(),
            support: self.support(),
            evidence: self.bug.evidence(),
        }
    }
}

/// The serialized form of [`Status`].
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct StatusReport<'a> {
    key: String,
    title: &'a str,
    stage: &'a str,
    outcome: &'a str,
    verified: bool,
    #[serde(flatten)]
    confirmation: &'a ConfirmationState,
    verdict: Option<&'a str>,
    #[serde(flatten)]
    support: &'a Support,
    evidence: &'a [Evidence<'a>],
    advice: &'a str,
    next: &'a [NextStep],
    repairs: &'a [Repair],
}

impl Serialize for Status<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bug = &self.output.bug;
        let report = StatusReport {
            key: bug.key(),
            title: &bug.title,
            stage: bug.stage.as_str(),
            outcome: bug.outcome.as_str(),
            verified: self.is_verified,
            confirmation: &self.confirmation,
            verdict: bug.verdict.as_ref().map(Verdict::tag),
            support: &self.support,
            evidence: &self.evidence,
            advice: self.output.advice(),
            next: &self.output.next,
            repairs: &self.output.repairs,
        };
        report.serialize(serializer)
    }
}
