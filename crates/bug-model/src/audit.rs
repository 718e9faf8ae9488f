//! Whether the evidence shows a fix.

use std::collections::HashSet;
use std::fmt;

use serde::{Serialize, Serializer};
use trueform_core::message::quote;

use crate::rules::{self, NOT_FIXED};
use crate::{
    Bug, ConfirmationState, FinalState, Finding, Lapse, MemberFinal, Outcome, Severity, Stage,
    Text, Verdict, contradictions,
};

/// Whether a record supports its verdict.
///
/// speccoder also weighs things that it does not record, so a verdict can be contradicted but
/// not recomputed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "SupportReport"))]
pub enum Support {
    /// No fix has been judged.
    NoVerdict,
    /// The verdict is left over from before a lapse or a re-run, and claims nothing now.
    LeftOver,
    /// Nothing contradicts the verdict. That is always so for a verdict of `failed`.
    Supported,
    /// The verdict says that the fix passed, in spite of these gaps.
    Unsupported(Vec<Gap>),
}

/// One reason why a record does not show a fix. An index is into the list that the variant names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "String"))]
#[non_exhaustive]
pub enum Gap {
    /// There is no verdict, or it is `failed`.
    NoPassingVerdict,
    /// Nobody has confirmed the reproductions.
    Unconfirmed,
    /// The confirmation has lapsed.
    Lapsed(Lapse),
    /// The expected statement with this id has no test.
    NoReproduction(Text),
    /// A reproduction has no [sound baseline](crate::Reproduction::has_sound_baseline).
    Baseline(usize, Text),
    /// A reproduction does not pass with the fix.
    NotPassing(usize, Text),
    /// No reproduction fails with the fix undone.
    RevertNotRejected,
    /// No fake fix was aimed at the expected statement with this id.
    NoSpecialCase(Text),
    /// A special case was neither rejected nor ruled on.
    SpecialCaseAccepted(usize, Text),
    /// A member of the pass-to-pass set, with this name, does not pass.
    Regression(usize, Text),
    /// A held-out variant fails.
    HeldOutFailed(usize, Text),
    /// Not all held-out variants that were kept have a result. They may have been switched off.
    HeldOutNotRun,
    /// Held-out variants were wanted, but none was kept.
    NoVariantKept,
    /// No try at reproducing it is recorded.
    NoTries,
    /// There is no pass-to-pass set, not even an empty one.
    NoPassToPass,
    /// The record claims a fix, but speccoder never writes a fixed record like this.
    Contradiction(Finding),
}

impl Support {
    /// `"none"`, `"left-over"`, `"supported"` or `"unsupported"`.
    pub const fn as_str(&self) -> &'static str {
        match self {
            Self::NoVerdict => "none",
            Self::LeftOver => "left-over",
            Self::Supported => "supported",
            Self::Unsupported(_) => "unsupported",
        }
    }

    /// What contradicts the verdict, if anything does.
    pub fn gaps(&self) -> &[Gap] {
        if let Self::Unsupported(gaps) = self { gaps } else { &[] }
    }
}

/// The serialized form of [`Support`].
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct SupportReport<'a> {
    support: &'a str,
    gaps: &'a [Gap],
}

impl Serialize for Support {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SupportReport { support: self.as_str(), gaps: self.gaps() }.serialize(serializer)
    }
}

impl Serialize for Gap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Gap {
    /// The place in the record, as a JSON Pointer.
    pub fn pointer(&self) -> String {
        match self {
            Self::NoPassingVerdict => "/verdict".into(),
            Self::Unconfirmed => "/confirmation".into(),
            Self::Lapsed(Lapse::Wording) => "/confirmation/triad_digest".into(),
            Self::Lapsed(Lapse::Reproductions) => "/confirmation/digest".into(),
            Self::NoReproduction(_) => "/reproductions".into(),
            Self::Baseline(index, _) => format!("/reproductions/{index}/baseline"),
            Self::NotPassing(index, _) => format!("/reproductions/{index}/final"),
            Self::RevertNotRejected => "/revert".into(),
            Self::NoSpecialCase(_) => "/special_case".into(),
            Self::SpecialCaseAccepted(index, _) => format!("/special_case/{index}/rejected"),
            Self::Regression(index, _) => format!("/pass_to_pass/members/{index}/final"),
            Self::HeldOutFailed(index, _) => format!("/held_out/{index}/final"),
            Self::HeldOutNotRun | Self::NoVariantKept => "/held_out".into(),
            Self::NoTries => "/tries".into(),
            Self::NoPassToPass => "/pass_to_pass".into(),
            Self::Contradiction(finding) => finding.pointer.clone(),
        }
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, name, after) = match self {
            Self::NoPassingVerdict => return f.write_str("no verdict says that the fix passed"),
            Self::Unconfirmed => return f.write_str("nobody has confirmed the reproductions"),
            Self::Lapsed(lapse) => return lapse.fmt(f),
            Self::RevertNotRejected => {
                return f.write_str("no reproduction fails with the fix undone");
            }
            Self::HeldOutNotRun => return f.write_str("not all held-out variants have been run"),
            Self::NoVariantKept => {
                return f.write_str("held-out variants were wanted, but none was kept");
            }
            Self::NoTries => return f.write_str("no try at reproducing it is recorded"),
            Self::NoPassToPass => return f.write_str("the existing tests have not been judged"),
            Self::Contradiction(finding) => return f.write_str(&finding.message),
            Self::NoReproduction(id) => ("the statement", id, "has no reproduction"),
            Self::Baseline(_, id) if id.starts_with('E') => {
                ("the test of", id, "did not fail on an assertion twice before the fix")
            }
            Self::Baseline(_, id) => ("the test of", id, "did not pass before the fix"),
            Self::NotPassing(_, id) => ("the test of", id, "has not passed with the fix"),
            Self::NoSpecialCase(id) => ("the statement", id, "has no special case"),
            Self::SpecialCaseAccepted(_, id) => ("a fake fix for", id, "passes the tests"),
            Self::Regression(_, test) => ("the existing test", test, "has not passed with the fix"),
            Self::HeldOutFailed(_, id) => ("a held-out test of", id, "fails with the fix"),
        };
        write!(f, "{before} {} {after}", quote(name))
    }
}

impl Bug {
    /// Whether the record claims a fix. [`verify`](Self::verify) says whether to believe it.
    pub fn claims_fix(&self) -> bool {
        // A re-run goes back to this stage, and leaves the old outcome in place.
        self.outcome == Outcome::Fixed && self.stage != Stage::Reproduce
    }

    /// Every reason not to take it for fixed, as errors. There is none exactly when it is fixed,
    /// its confirmation holds, its evidence is complete, and it breaks no rule.
    ///
    /// For a record from the tolerant reader, use [`Output::verify`](crate::output::Output::verify),
    /// which also knows what was filled in.
    pub fn verify(&self) -> Vec<Finding> {
        let mut findings = rules::check(self);
        if self.outcome != Outcome::Fixed || self.stage != Stage::Done {
            let message = format!(
                "found {} at the stage {}, expected fixed and done",
                self.outcome, self.stage
            );
            findings.push(NOT_FIXED.at("/outcome", message));
        }
        findings.iter_mut().for_each(|finding| finding.severity = Severity::Error);
        findings
    }

    /// Whether the record supports its verdict.
    pub fn support(&self) -> Support {
        match &self.verdict {
            None => Support::NoVerdict,
            Some(Verdict::Failed { .. }) if self.outcome == Outcome::Failed => Support::Supported,
            Some(_) if !self.claims_fix() => Support::LeftOver,
            Some(_) => match self.gaps() {
                gaps if gaps.is_empty() => Support::Supported,
                gaps => Support::Unsupported(gaps),
            },
        }
    }

    /// All that is still missing for a fix, whatever the outcome says.
    pub fn gaps(&self) -> Vec<Gap> {
        let mut gaps = Vec::new();
        self.add_gaps(&mut gaps);
        gaps
    }

    pub(crate) fn add_gaps(&self, gaps: &mut impl Extend<Gap>) {
        if matches!(self.verdict, None | Some(Verdict::Failed { .. })) {
            gaps.extend([Gap::NoPassingVerdict]);
        }
        match self.confirmation_state() {
            ConfirmationState::None => gaps.extend([Gap::Unconfirmed]),
            state => gaps.extend(state.lapses().iter().copied().map(Gap::Lapsed)),
        }
        gaps.extend(self.tries.is_empty().then_some(Gap::NoTries));
        gaps.extend(self.gaps_before_fix());

        let tests = self.reproductions.iter().enumerate();
        let failing = tests.filter(|(_, test)| test.final_ != FinalState::Passed);
        gaps.extend(failing.map(|(index, test)| Gap::NotPassing(index, test.statement.clone())));
        if self.compute_revert().is_none_or(|revert| revert.rejected_by.is_empty()) {
            gaps.extend([Gap::RevertNotRejected]);
        }
        let cases = self.special_case.iter();
        gaps.extend(
            self.expected_except(cases.clone().map(|case| &case.statement)).map(Gap::NoSpecialCase),
        );
        let accepted = cases.enumerate().filter(|(_, case)| !case.rejected && !case.ruled);
        gaps.extend(
            accepted.map(|(index, case)| Gap::SpecialCaseAccepted(index, case.statement.clone())),
        );

        gaps.extend(self.pass_to_pass.is_none().then_some(Gap::NoPassToPass));
        let members = self.pass_to_pass.iter().flat_map(|set| &set.members).enumerate();
        let broken = members.filter(|(_, member)| member.final_ != MemberFinal::Passed);
        gaps.extend(broken.map(|(index, member)| Gap::Regression(index, member.test.clone())));

        let variants = self.held_out.iter();
        let failed = variants.clone().enumerate().filter(|(_, v)| v.final_ == FinalState::Failed);
        gaps.extend(
            failed.map(|(index, variant)| Gap::HeldOutFailed(index, variant.statement.clone())),
        );
        let mut kept = variants.filter(|variant| variant.is_kept()).peekable();
        if kept.peek().is_none() {
            let were_wanted = !self.held_out.is_empty()
                || self.held_out_reason.get().is_some()
                || self.sealed_files() > 0;
            gaps.extend(were_wanted.then_some(Gap::NoVariantKept));
        } else if kept.any(|variant| variant.final_ == FinalState::NotRun) {
            gaps.extend([Gap::HeldOutNotRun]);
        }

        if self.claims_fix() {
            gaps.extend(contradictions::find(self).into_iter().map(Gap::Contradiction));
        }
    }

    pub(crate) fn sealed_files(&self) -> u64 {
        self.held_out_sealed.as_ref().map_or(0, |set| set.count)
    }

    /// What must be in place before a person is asked to confirm.
    pub(crate) fn gaps_before_fix(&self) -> impl Iterator<Item = Gap> {
        let tests = self.reproductions.iter();
        let untested = self.expected_except(tests.clone().map(|test| &test.statement));
        let unsound = tests.enumerate().filter(|(_, test)| !test.has_sound_baseline());
        untested
            .map(Gap::NoReproduction)
            .chain(unsound.map(|(index, test)| Gap::Baseline(index, test.statement.clone())))
    }

    /// The ids of the expected statements that are not among `ids`.
    fn expected_except<'a>(
        &'a self,
        ids: impl Iterator<Item = &'a Text>,
    ) -> impl Iterator<Item = Text> {
        let ids: HashSet<_> = ids.collect();
        let expected = self.triad.expected.iter().map(|statement| &statement.id);
        expected.filter(move |id| !ids.contains(id)).cloned()
    }
}
