//! The audit of a record that may have been repaired.

use trueform_core::message::quote;

use super::{Output, RepairKind};
use crate::progress::JUDGE_AGAIN;
use crate::rules::MISSING_EVIDENCE;
use crate::{Finding, Gap, Support};

/// The members that can be missing from a fixed record, since they say nothing about the fix. A
/// missing `ruled` is read as false, which can only count against the fix.
const NO_EVIDENCE: [&str; 7] =
    ["rejections", "issue", "candidate", "recorded_commit", "commit", "run_id", "ruled"];

impl Output {
    /// [`Bug::verify`](crate::Bug::verify), and an error for each member of the evidence that the
    /// reader had to fill in. Pointers are into the text that was read.
    pub fn verify(&self) -> Vec<Finding> {
        let findings = self.missing_evidence().chain(self.bug.verify());
        findings.map(|finding| finding.under(&self.pointer)).collect()
    }

    /// [`Bug::support`](crate::Bug::support), where what was filled in supports nothing.
    pub fn support(&self) -> Support {
        let mut missing_evidence: Vec<_> =
            self.missing_evidence().map(Gap::Contradiction).collect();
        match self.bug.support() {
            Support::Supported if !missing_evidence.is_empty() => {
                Support::Unsupported(missing_evidence)
            }
            Support::Unsupported(gaps) => {
                missing_evidence.extend(gaps);
                Support::Unsupported(missing_evidence)
            }
            support => support,
        }
    }

    /// [`Bug::advice`](crate::Bug::advice), or to judge the fix again if evidence was filled in.
    pub fn advice(&self) -> &'static str {
        if self.missing_evidence().next().is_some() { JUDGE_AGAIN } else { self.bug.advice() }
    }

    fn missing_evidence(&self) -> impl Iterator<Item = Finding> {
        let filled = self.repairs.iter().filter(|repair| repair.kind == RepairKind::MissingMember);
        filled.filter(|_| self.bug.claims_fix()).filter_map(|repair| {
            let pointer = repair.pointer.strip_prefix(&self.pointer)?;
            let (_, name) = pointer.rsplit_once('/')?;
            let message =
                || format!("the member {} is missing, and a fix rests on it", quote(name));
            (!NO_EVIDENCE.contains(&name)).then(|| MISSING_EVIDENCE.at(pointer, message()))
        })
    }
}
