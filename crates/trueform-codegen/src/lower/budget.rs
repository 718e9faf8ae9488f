//! Limits on the time and the output size of one lowering pass.
//!
//! Combining unions can produce exponentially many types. Once the budget is exhausted, each
//! remaining value gets a wrapper that a predicate checks.

use std::cell::Cell;

const STEPS_PER_SUBSCHEMA: usize = 2000;

/// Lower bounds on the bytes of code that are emitted for each item, without its docs.
pub(super) const TYPE_BYTES: usize = 400;
pub(super) const MEMBER_BYTES: usize = 150;
pub(super) const VARIANT_BYTES: usize = 200;
pub(super) const CONSTANT_BYTES: usize = 30;

pub(super) struct Budget {
    max_steps: usize,
    max_bytes: usize,
    steps: Cell<usize>,
    bytes: Cell<usize>,
}

impl Budget {
    pub(super) fn new(subschema_count: usize, max_bytes: usize) -> Self {
        let max_steps = STEPS_PER_SUBSCHEMA * (subschema_count + 100);
        Self { max_steps, max_bytes, steps: 0.into(), bytes: 0.into() }
    }

    pub(super) fn spend_steps(&self, steps: usize) {
        self.steps.update(|total| total + steps);
    }

    pub(super) fn spend_bytes(&self, code_bytes: usize, docs: &Option<String>) {
        self.bytes.update(|total| total + code_bytes + docs.as_ref().map_or(0, String::len));
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.steps.get() > self.max_steps || self.bytes.get() >= self.max_bytes
    }

    /// Types that were queued before the budget was exhausted may overrun it, up to a limit.
    pub(super) fn is_overrun(&self) -> bool {
        self.max_bytes > 0 && self.bytes.get() > 4 * self.max_bytes
    }
}
