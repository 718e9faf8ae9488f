//! A bundle that is known to be intact.

use std::ops::Deref;

use trueform_core::codec::{self, Decode, Encode, Input, Output};

use crate::rules::CITATION_MISMATCH;
use crate::{Bundle, Error, Finding, Limits, Record, Seal};

/// A bundle whose digest covers all of it. It derefs to the [`Bundle`], and cannot be changed.
///
/// Every way of reading one verifies it, serde included, so it can be the type of a request's body.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Verified(Bundle);

impl Verified {
    /// Reads and verifies a bundle.
    ///
    /// # Errors
    ///
    /// If it is not valid, its digest or id is wrong, or the text has anything that the digest
    /// leaves out: a member named `__proto__`, a repeated name, or digits beyond a double.
    pub fn from_slice(json: &[u8]) -> Result<Self, Error> {
        Self::from_slice_with(json, Limits::DEFAULT)
    }

    /// [`from_slice`](Self::from_slice) with other limits.
    pub fn from_slice_with(json: &[u8], limits: Limits) -> Result<Self, Error> {
        let bundle = Bundle::from_slice_with(json, limits.with_exact_numbers())?;
        bundle.try_into().map_err(|error| Error::at_pointer(error, json))
    }

    /// Wraps `bundle`, on which [`Bundle::seal`] has just succeeded, without a second digest.
    #[cfg(feature = "project")]
    pub(crate) fn from_sealed(bundle: Bundle) -> Self {
        Self(bundle)
    }

    /// Its seal.
    pub fn seal(&self) -> Seal {
        Seal(self.0.digest)
    }

    /// Checks that this is the bundle that somebody cited.
    ///
    /// # Errors
    ///
    /// If it has another seal.
    pub fn check_citation(&self, cited: Seal) -> Result<(), Error> {
        if self.seal() == cited {
            return Ok(());
        }
        let hint = match self.content_digest().is_ok_and(|digest| digest == cited.0) {
            true => ", which is this bundle's content digest and not its seal",
            false => "",
        };
        let message = format!("found {}, but the citation has {cited}{hint}", self.seal());
        Err(CITATION_MISMATCH.at("/digest", message).into())
    }

    /// Checks that this is the bundle that `decision` cites: by its digest, its id, or both. An id
    /// alone has only 64 bits of the digest.
    ///
    /// # Errors
    ///
    /// If it is another, or the decision cites none.
    #[cfg(feature = "documents")]
    pub fn check_decision(&self, decision: &crate::Decision) -> Result<(), Error> {
        let (digest, id) = decision.citation()?;
        digest.map(|cited| self.check_citation(cited)).transpose()?;
        let Some(cited) = id.filter(|cited| **cited != self.bundle_id) else { return Ok(()) };
        let message = format!("found {}, but the citation has {cited}", self.bundle_id);
        Err(CITATION_MISMATCH.at("/bundle_id", message).into())
    }

    /// The bundle, free to be changed.
    pub fn into_bundle(self) -> Bundle {
        self.0
    }
}

#[cfg(feature = "documents")]
impl crate::Decision {
    /// The seal and the id of the bundle that it cites. It has at least one.
    ///
    /// # Errors
    ///
    /// If it has neither.
    pub fn citation(&self) -> Result<(Option<Seal>, Option<&crate::BundleId>), Error> {
        let cited = self.bundle.as_ref().filter(|it| it.digest.is_some() || it.bundle_id.is_some());
        let missing =
            || crate::rules::NO_CITATION.at("/bundle", "the decision cites no digest or bundle_id");
        cited.map(|it| (it.digest.map(Seal), it.bundle_id.as_ref())).ok_or_else(|| missing().into())
    }
}

/// Fails as [`Bundle::verify`] does.
impl TryFrom<Bundle> for Verified {
    type Error = Error;

    fn try_from(bundle: Bundle) -> Result<Self, Error> {
        bundle.verify().map(|_| Self(bundle))
    }
}

impl Deref for Verified {
    type Target = Bundle;

    fn deref(&self) -> &Bundle {
        &self.0
    }
}

impl Record for Verified {
    const FORMAT: &'static str = Bundle::FORMAT;
    const SCHEMA: &'static str = Bundle::SCHEMA;

    fn check(&self) -> Vec<Finding> {
        self.0.check()
    }

    fn from_slice_with(json: &[u8], limits: Limits) -> Result<Self, Error> {
        Self::from_slice_with(json, limits)
    }
}

impl Decode for Verified {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        // A typed bundle would no longer show the digits that an integer member has lost.
        let json = codec::to_vec(&input.any()?);
        let verified = Self::from_slice_with(&json, Limits::DEFAULT.with_bytes(usize::MAX));
        verified.map_err(|error| I::error(Finding::from(error).into()))
    }
}

impl Encode for Verified {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        self.0.encode(output)
    }
}

trueform_core::codec::impl_serde!(Verified);
trueform_core::codec::impl_from_json!(Verified);

#[cfg(feature = "schemars")]
trueform_core::codec::impl_json_schema!(Verified, |generator| {
    <Bundle as schemars::JsonSchema>::json_schema(generator)
});
