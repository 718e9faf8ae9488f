//! A guard against overflowing the stack, for recursion that the limit on depth does not bound.

use crate::{Violation, rules};

/// A position on the stack of the current thread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StackMark(usize);

impl Default for StackMark {
    /// About where the stack ends now.
    #[inline(always)]
    fn default() -> Self {
        let local = 0_u8;
        Self(std::ptr::from_ref(&local).addr())
    }
}

impl StackMark {
    /// How many bytes the stack has grown since this mark. A standard thread has 2 MiB.
    #[inline(always)]
    pub(crate) fn count_used_bytes(self) -> usize {
        self.0.abs_diff(Self::default().0)
    }
}

#[cold]
pub(crate) fn describe_overflow() -> Violation {
    Violation::new(
        &rules::DEPTH,
        "the value and the subschemas that apply to it are nested too deeply for the stack",
    )
}
