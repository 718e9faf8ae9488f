//! The formats, for `trueform-check`. All but the bundle need the feature `project`.

#[cfg(feature = "project")]
mod documents;

use trueform_core::codec::KnownMembers;
use trueform_core::format::{Checked, Format, Options, Signs};
use trueform_core::{Record, Rule};

use crate::{Bundle, rules};
#[cfg(feature = "project")]
pub use documents::*;

/// Bundles, with their seals.
#[derive(Clone, Copy, Debug)]
pub struct Bundles;

impl Format for Bundles {
    fn name(&self) -> &str {
        Bundle::FORMAT
    }

    fn check(&self, json: &[u8], options: Options) -> Checked {
        Checked::of::<Bundle>(json, options).0
    }

    fn signs(&self) -> Signs {
        Signs { members: Bundle::NAMES, markers: &["opencontext", "bundle_id"], ..Signs::NONE }
    }

    fn rules(&self) -> &'static [Rule] {
        rules::ALL
    }
}
