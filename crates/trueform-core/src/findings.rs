//! The cap on findings: past it they are only counted, so that memory stays bounded.

use crate::{ErrorKind, Finding, Limits, Severity, rules};

/// Keeps 100,000 errors and as many warnings, and counts the rest.
///
/// A finding is often larger than the text that it is about.
#[derive(Clone, Debug)]
pub struct Findings {
    kept: Vec<Finding>,
    pub(crate) cap: FindingCap,
}

impl Default for Findings {
    fn default() -> Self {
        Self::with_limit(Limits::DEFAULT.findings())
    }
}

impl Findings {
    pub(crate) fn with_limit(limit: usize) -> Self {
        Self { kept: Vec::new(), cap: FindingCap::new(limit) }
    }

    /// Keeps `finding`, or only counts it once the limit is reached.
    pub fn push(&mut self, finding: Finding) {
        if self.cap.admit(&finding) {
            self.kept.push(finding);
        }
    }

    /// The kept findings, and then a `limit/findings` for each severity that has more.
    pub fn finish(mut self) -> Vec<Finding> {
        self.kept.extend(self.cap.summarize_omitted());
        self.kept
    }
}

impl Extend<Finding> for Findings {
    fn extend<I: IntoIterator<Item = Finding>>(&mut self, findings: I) {
        findings.into_iter().for_each(|finding| self.push(finding));
    }
}

/// Counts the findings of each severity. The arrays are indexed by `Severity`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FindingCap {
    limit: usize,
    kept_counts: [usize; 2],
    omitted_counts: [usize; 2],
}

impl FindingCap {
    pub(crate) fn new(limit: usize) -> Self {
        Self { limit, kept_counts: [0; 2], omitted_counts: [0; 2] }
    }

    /// Counts `finding`, and returns whether to keep it. A count from an inner cap is added to ours.
    pub(crate) fn admit(&mut self, finding: &Finding) -> bool {
        let is_kept = !self.is_full(finding.severity) && finding.kind != ErrorKind::Omitted;
        let counts = if is_kept { &mut self.kept_counts } else { &mut self.omitted_counts };
        counts[finding.severity as usize] += finding.count;
        is_kept
    }

    /// Whether the next finding of `severity` will be omitted, and so need not be built.
    pub(crate) fn is_full(&self, severity: Severity) -> bool {
        self.kept_counts[severity as usize] >= self.limit
    }

    #[cfg(feature = "validate")]
    pub(crate) fn omit_errors(&mut self, count: usize) {
        self.omitted_counts[Severity::Error as usize] += count;
    }

    /// The findings so far, kept or omitted.
    #[cfg(feature = "validate")]
    pub(crate) fn count_all(&self) -> usize {
        self.kept_counts.iter().chain(&self.omitted_counts).sum()
    }

    /// A `limit/findings` for each severity that has omitted findings.
    pub(crate) fn summarize_omitted(self) -> impl Iterator<Item = Finding> {
        [Severity::Error, Severity::Warning].into_iter().filter_map(move |severity| {
            let count = self.omitted_counts[severity as usize];
            let message = match count {
                0 => return None,
                1 => format!("1 more {severity} is not listed"),
                _ => format!("{count} more {severity}s are not listed"),
            };
            Some(Finding { count, severity, ..rules::FINDINGS.at("", message) })
        })
    }
}
