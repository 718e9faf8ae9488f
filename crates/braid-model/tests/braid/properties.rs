//! Random trackers pass the rules, and so does the import of any strand.

use braid_model::{Ledger, Record, Skein, Strand};
use conformance::check;
use proptest::prelude::*;

#[test]
fn a_skein_is_coherent() {
    check(braid_model::strategy::skein(), |skein| {
        let mut ledger = Ledger::new();
        for strand in skein.iter() {
            assert_eq!(strand.check(), []);
            ledger.add(strand.clone(), ());
        }
        assert_eq!(ledger.findings(), []);
        assert_eq!(Skein::from_reader(&skein.to_vec()[..]).unwrap(), skein);
    });
}

#[test]
fn an_import_of_any_strand_is_valid() {
    check(any::<Strand>(), |strand| {
        let import =
            braid_model::import::Import::from_reader(&strand.to_vec()[..], Default::default());
        for strand in Strand::read_lines(&import.unwrap().into_partial_skein().to_vec()[..]) {
            assert!(!strand.unwrap().check().iter().any(|finding| finding.is_error()));
        }
    });
}
