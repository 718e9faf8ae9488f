//! What each generated query has.

use trueform_core::codec::{Decode, Encode};

/// The variables of one named query.
pub trait Operation: Encode {
    /// The `data` of its response.
    type Data: Decode + Encode;

    /// Its name.
    const NAME: &'static str;

    /// Its text, with the fragments that it uses.
    const DOCUMENT: &'static str;
}
