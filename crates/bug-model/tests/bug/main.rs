//! bug-model computes speccoder's digests, reads its real output, and audits the evidence.

mod audit;
mod digests;
mod growth;
mod members;
mod properties;
mod reading;

use bug_model::Bug;

fn fixed() -> Bug {
    include_str!("../../samples/fixed.json").parse().unwrap()
}
