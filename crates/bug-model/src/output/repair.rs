use std::fmt;

use serde::{Serialize, Serializer};
use trueform_core::message::printable;

use crate::Finding;
use crate::rules::REPAIRED;

/// One defect that the tolerant reader repaired.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "String"))]
#[non_exhaustive]
pub struct Repair {
    /// The place in the text that was read, as a JSON Pointer.
    pub pointer: String,
    /// What was done there.
    pub kind: RepairKind,
}

/// The kinds of [`Repair`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RepairKind {
    /// The record was taken out of the envelope of `--json`.
    Envelope,
    /// A member that speccoder can do without was added, as null, empty or false.
    MissingMember,
    /// `cli`, `tui` or `dashboard` was read as `terminal`.
    OldVia,
    /// A step's second `why` was kept as [`how_why`](crate::NextStep::how_why).
    RepeatedWhy,
    /// A step from before speccoder 0.5, which has no `how`, was read as `words`.
    OldStep,
    /// A step with an action or a view that is newer than the schema was read as `words`. Its
    /// members are kept among the extra ones.
    NewerStep,
}

impl Repair {
    pub(super) fn new(pointer: impl Into<String>, kind: RepairKind) -> Self {
        Self { pointer: pointer.into(), kind }
    }

    /// The repair as a `bug/repaired` warning.
    pub fn finding(&self) -> Finding {
        REPAIRED.at(&self.pointer, self.description())
    }

    const fn description(&self) -> &'static str {
        match self.kind {
            RepairKind::Envelope => "took the record out of its envelope",
            RepairKind::MissingMember => "filled in a missing member",
            RepairKind::OldVia => "read an old spelling as \"terminal\"",
            RepairKind::RepeatedWhy => "kept the second \"why\" as \"how_why\"",
            RepairKind::OldStep => "read a step with no \"how\" as words",
            RepairKind::NewerStep => "read a step of a newer speccoder as words",
        }
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(&self.pointer), self.description())
    }
}

impl Serialize for Repair {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
