//! Exact, lossless, and valid by construction: for every record type, through every way in.

mod bad_input;
mod cases;
mod common_faults;
mod construction;
mod corpus;
mod exported_schemas;
mod growth;
mod numbers;
mod serde_formats;
mod serving;

/// Makes a module of tests for each record type from generic functions.
macro_rules! for_each_format {
    ($($test:ident),+) => {
        crate::for_each_format!(@ strand, braid_model::Strand, $($test),+);
        crate::for_each_format!(@ bug, bug_model::Bug, $($test),+);
        crate::for_each_format!(@ bundle, opencontext::Bundle, $($test),+);
        crate::for_each_format!(@ link, xyntherium::Link, $($test),+);
    };
    (@ $module:ident, $record:ty, $($test:ident),+) => {
        mod $module {
            $(#[test] fn $test() { super::$test::<$record>() })+
        }
    };
}
use for_each_format;
