//! Whatever is imported is a valid export, which a second import leaves as it is. As a beads
//! tracker, an issue has a reason not to be ready exactly when it is not.
#![cfg_attr(fuzzing, no_main)]

use braid_model::import::Import;
use braid_model::{Filter, Finding, Kind, Limits, Record, Skein, Tracker};

fuzz::fuzz_target!(|text: &[u8]| {
    let import = |text: &[u8]| Import::from_reader(text, Default::default()).unwrap();
    let skein = import(text).into_partial_skein();
    let export = skein.to_vec();
    assert_eq!(Skein::from_reader(&export[..]).unwrap(), skein);
    assert!(!skein.iter().any(|strand| strand.check().iter().any(Finding::is_error)));
    assert_eq!(import(&export).into_skein().unwrap(), skein);

    let (mut tracker, now) = (Tracker::new(Kind::Beads), Default::default());
    for (line, number) in text.split(|byte| *byte == b'\n').zip(1..) {
        _ = tracker.add(line, number, Limits::DEFAULT);
    }
    let ready = tracker.ready(&Filter::default(), now);
    for strand in tracker.skein().iter() {
        assert_eq!(tracker.reasons(strand, now).is_empty(), ready.contains(&strand));
    }
});
