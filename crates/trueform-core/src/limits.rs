//! Bounds on one record.

use crate::{Violation, rules};

/// How deep and how large one record may be. A stream of records has no limit on its length.
///
/// ```
/// let limits = trueform_core::Limits::default().with_depth(32).with_bytes(1 << 20);
/// assert_eq!((limits.depth(), limits.bytes()), (32, 1 << 20));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    depth: usize,
    bytes: usize,
    findings: usize,
    expansion: usize,
    /// The memory that any record may take, whatever its size.
    pub(crate) free_memory: usize,
    pub(crate) exact_numbers: bool,
    pub(crate) secondary_findings: bool,
}

impl Limits {
    /// 128 levels, 256 MiB and 100,000 findings.
    pub const DEFAULT: Self = Self {
        depth: 128,
        bytes: 256 << 20,
        findings: 100_000,
        expansion: usize::MAX,
        free_memory: 64 << 20,
        exact_numbers: false,
        secondary_findings: false,
    };

    /// The most that [`with_depth`](Self::with_depth) allows. Values are read, compared and
    /// dropped recursively, and this many levels fit the stack of a standard thread.
    pub const MAX_DEPTH: usize = 512;

    /// For text that has been accepted once, or that we wrote ourselves.
    pub(crate) const WIDEST: Self =
        Self { depth: Self::MAX_DEPTH, bytes: usize::MAX, ..Self::DEFAULT };

    /// Allows this many nested arrays and objects, up to [`MAX_DEPTH`](Self::MAX_DEPTH).
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Self { depth: depth.min(Self::MAX_DEPTH), ..self }
    }

    /// Allows this many bytes of JSON.
    #[must_use]
    pub fn with_bytes(self, bytes: usize) -> Self {
        Self { bytes, ..self }
    }

    /// Describes this many errors of a record. One more finding, `limit/findings`, counts the rest.
    #[must_use]
    pub fn with_findings(self, findings: usize) -> Self {
        Self { findings, ..self }
    }

    /// Refuses a record whose values take more memory than both 64 MiB and this many times its
    /// size, or are 64 MiB ahead of that rate at any point. By default there is no such limit, and
    /// text as dense as `[0,0,0]` takes 16 times its size.
    #[must_use]
    pub fn with_expansion(self, times: usize) -> Self {
        Self { expansion: times, ..self }
    }

    /// Refuses a number that has more digits than a double keeps. This is for readers who must
    /// know that a digest covers every digit of the text.
    #[must_use]
    pub fn with_exact_numbers(self) -> Self {
        Self { exact_numbers: true, ..self }
    }

    /// Also lists the violations that are usually a consequence of another: all else about a value
    /// of the wrong type, a condition on a missing member, and the union behind a wrong tag. This
    /// is for callers who drop some findings, and must not lose the others with them.
    #[must_use]
    pub fn with_secondary_findings(self) -> Self {
        Self { secondary_findings: true, ..self }
    }

    /// The most nested arrays and objects, the record itself included.
    pub const fn depth(self) -> usize {
        self.depth
    }

    /// The most bytes of JSON.
    pub const fn bytes(self) -> usize {
        self.bytes
    }

    /// The most errors that are described.
    pub const fn findings(self) -> usize {
        self.findings
    }

    /// The most memory for each byte of JSON.
    pub const fn expansion(self) -> usize {
        self.expansion
    }

    /// The refusal of a record that is nested deeper than [`depth`](Self::depth).
    #[cold]
    pub fn too_deep(self) -> Violation {
        let message = format!("nested more than {} levels deep, which is the limit", self.depth);
        Violation::new(&rules::DEPTH, message)
    }

    #[cold]
    pub(crate) fn too_dense(self) -> Violation {
        let message = format!(
            "the record's values take more than the limit of {} times their text in memory",
            self.expansion
        );
        Violation::new(&rules::MEMORY, message)
    }

    /// The refusal of a record that is larger than [`bytes`](Self::bytes).
    #[cold]
    pub fn too_large(self) -> Violation {
        let message = format!("the record is larger than the limit of {} bytes", self.bytes);
        Violation::new(&rules::SIZE, message)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}
