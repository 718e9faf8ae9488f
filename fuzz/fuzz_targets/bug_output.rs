//! What the tolerant reader gives is valid, and it repairs just what the strict one refuses.
#![cfg_attr(fuzzing, no_main)]

use bug_model::{Bug, Record, output};

fuzz::fuzz_target!(|json: &[u8]| {
    let strict = Bug::from_slice(json).ok();
    let Ok(read) = output::read(json) else { return assert_eq!(strict, None) };
    assert_eq!(read.repairs.is_empty(), strict.is_some());
    assert_eq!(Bug::from_slice(&read.bug.to_vec()).unwrap(), read.bug);
    assert!(!read.verify().is_empty() || read.bug.gaps().is_empty());
});
