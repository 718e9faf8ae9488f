//! The format, for `trueform-check`.

use trueform_core::codec::KnownMembers;
use trueform_core::format::{Checked, Format, Options, Signs};
use trueform_core::{Limits, Record, Rule};

use crate::output::{self, Envelope};
use crate::{Bug, rules};

/// Bug records, bare or in speccoder's envelopes.
#[derive(Clone, Copy, Debug)]
pub struct Bugs;

impl Format for Bugs {
    fn name(&self) -> &str {
        Bug::FORMAT
    }

    fn check(&self, json: &[u8], options: Options) -> Checked {
        output::check_records(json, options.limits, |record| {
            Checked::of::<Bug>(record, options).0.faults
        })
        .into()
    }

    fn signs(&self) -> Signs {
        Signs {
            members: Bug::NAMES,
            markers: &["triad", "reproductions", "max_tries"],
            ..Signs::NONE
        }
    }

    fn claims(&self, records: &[&[u8]], limits: Limits) -> bool {
        let may_be_envelope =
            |json: &&&[u8]| str::from_utf8(json).is_ok_and(|text| text.contains(r#""exit_code""#));
        records.iter().filter(may_be_envelope).any(|json| Envelope::find(json, limits).is_some())
    }

    fn rules(&self) -> &'static [Rule] {
        rules::ALL
    }
}
