//! The format, for `trueform-check`.

use trueform_core::codec::KnownMembers;
use trueform_core::format::{Checked, Format, Options, Signs};
use trueform_core::{Record, Rule};

use crate::{Link, rules};

/// Dependency links.
#[derive(Clone, Copy, Debug)]
pub struct Links;

impl Format for Links {
    fn name(&self) -> &str {
        Link::FORMAT
    }

    fn check(&self, json: &[u8], options: Options) -> Checked {
        Checked::of::<Link>(json, options).0
    }

    fn signs(&self) -> Signs {
        Signs {
            members: Link::NAMES,
            markers: &["answer_id", "fact_key", "link_type"],
            ..Signs::NONE
        }
    }

    fn rules(&self) -> &'static [Rule] {
        rules::ALL
    }
}
