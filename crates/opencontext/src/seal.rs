//! The digest that a bundle carries, as the reference implementation computes it.

use std::cmp::Ordering;
use std::fmt;

use trueform_core::canonical::{Canonical, utf16_order};
use trueform_core::codec::{self, Encode, FromText, Output};
use trueform_core::message::quote;

use crate::rules::{DIGEST_MISMATCH, ID_MISMATCH, REMOVED_OBJECT, UNCOVERED_MEMBER};
use crate::{Bundle, BundleId, Digest, Error, Finding, Limits, Record, Value, Violation};

/// The members that a seal does not cover.
pub(crate) const UNSEALED: &[&str] = &["as_of", "bundle_id", "digest", "generated_at"];

/// The reference sorts members by copying them into a JavaScript object. That moves array indices
/// to the front, and loses `__proto__`.
pub(crate) const REFERENCE: Canonical = Canonical {
    order: Some(indices_first),
    leave_out: UNSEALED,
    refuse: Some(("__proto__", &UNCOVERED_MEMBER)),
    exact_fractions: false,
};

/// Like `REFERENCE`, but refuses digits that could change without changing the seal.
const COVERING: Canonical = Canonical { exact_fractions: true, ..REFERENCE };

/// Array indices in numeric order, and then all other names.
fn indices_first(left: &str, right: &str) -> Ordering {
    match (array_index(left), array_index(right)) {
        (Some(left), Some(right)) => left.cmp(&right),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
        (None, None) => utf16_order(left, right),
    }
}

/// ECMA-262's array index: the plain decimal form of an integer below 2^32 - 1.
pub(crate) fn array_index(name: &str) -> Option<u32> {
    match name.as_bytes() {
        [b'0'] | [b'1'..=b'9', ..] => name.parse().ok().filter(|index| *index != u32::MAX),
        _ => None,
    }
}

/// The digest that seals a bundle, and that a decision record cites.
///
/// It is never equal to [`Record::content_digest`], which covers the timestamps and the seal
/// itself. So that the two cannot be mixed up, no [`Digest`] converts to a `Seal` or compares with
/// one: compute it, or parse the cited text.
///
/// A seal is no signature. Whoever can change a bundle can seal it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seal(pub(crate) Digest);

impl Seal {
    /// The id of a bundle with this seal.
    pub fn bundle_id(self) -> BundleId {
        let mut id = format!("ocb_{}", self.0.hex());
        id.truncate("ocb_".len() + 16);
        id.parse().expect("hex digits fit the pattern of an id")
    }
}

impl FromText for Seal {
    fn from_text(text: &str) -> Result<Self, Violation> {
        text.parse().map(Self)
    }
}

impl Encode for Seal {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        self.0.encode(output)
    }
}

trueform_core::codec::impl_from_text!(Seal);

#[cfg(feature = "schemars")]
trueform_core::codec::impl_json_schema!(Seal, |generator| generator.subschema_for::<Digest>());

/// For the field of a record that cites it.
impl From<Seal> for Digest {
    fn from(seal: Seal) -> Self {
        seal.0
    }
}

impl fmt::Display for Seal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Bundle {
    /// The seal of its present content, whatever `digest` says. Fractions count as their nearest
    /// doubles.
    ///
    /// # Errors
    ///
    /// If it has a member named `__proto__`, or a whole number that no double holds.
    pub fn compute_seal(&self) -> Result<Seal, Error> {
        REFERENCE.digest(self).map(Seal)
    }

    /// [`compute_seal`](Self::compute_seal), if that covers every digit.
    pub(crate) fn covering_seal(&self) -> Result<Seal, Error> {
        COVERING.digest(self).map(Seal)
    }

    /// Sets `digest` and `bundle_id` to fit its content.
    ///
    /// # Errors
    ///
    /// If a seal could not cover all of it: it has a member named `__proto__`, or a number with
    /// more digits than a double keeps. Also if it has provenance, and that or a warning about
    /// untrusted content names an object that it no longer has: remove objects with [`retain`](Self::retain).
    /// Also as [`check_access`](Self::check_access).
    pub fn seal(&mut self) -> Result<Seal, Error> {
        self.check_access()?;
        if let Some((pointer, id)) = self.provenance.as_ref().and_then(|_| self.leftovers().next())
        {
            let message = format!(
                "this names {}, which is no longer in the bundle; remove objects with \
                 `Bundle::retain` or `trueform context filter`",
                quote(id)
            );
            return Err(REMOVED_OBJECT.at(pointer, message).into());
        }
        let seal = self.covering_seal()?;
        (self.digest, self.bundle_id) = (seal.0, seal.bundle_id());
        Ok(seal)
    }

    /// Checks that `digest` and `bundle_id` fit its content.
    ///
    /// # Errors
    ///
    /// If they do not, or a seal could not cover all of it.
    pub fn verify(&self) -> Result<Seal, Error> {
        let seal = self.covering_seal()?;
        self.mismatches(seal).next().map_or(Ok(seal), |finding| Err(finding.into()))
    }

    /// Reads a bundle whose `digest` and `bundle_id` may be missing or wrong, and seals it.
    ///
    /// # Errors
    ///
    /// If it is otherwise not valid, a seal could not cover all of the text, or as [`seal`](Self::seal).
    pub fn from_draft(json: &[u8], limits: Limits) -> Result<Self, Error> {
        let mut draft = Value::from_slice_with(json, limits.with_exact_numbers())?;
        if let Value::Object(members) = &mut draft {
            let blank = Seal::blank();
            members.insert("digest".into(), blank.to_string().into());
            members.insert("bundle_id".into(), blank.bundle_id().as_str().into());
        }
        let completed = codec::to_vec(&draft);
        // A large bundle must not be held in both forms at once.
        drop(draft);
        let mut bundle = Self::from_slice_with(&completed, limits.with_bytes(usize::MAX))
            .map_err(|error| Error::at_pointer(error, json))?;
        drop(completed);
        bundle.seal().map_err(|error| Error::at_pointer(error, json))?;
        Ok(bundle)
    }

    /// What is wrong with `digest` and `bundle_id`, given the true seal.
    pub(crate) fn mismatches(&self, seal: Seal) -> impl Iterator<Item = Finding> {
        let digest = (self.digest != seal.0).then(|| {
            let message = format!("found {}, but the content gives {seal}", self.digest);
            DIGEST_MISMATCH.at("/digest", message)
        });
        // An id that fits the stored digest is not a second fault.
        let stored = Seal(self.digest).bundle_id();
        let id = (self.bundle_id != stored && self.bundle_id != seal.bundle_id()).then(|| {
            let message = format!("found {}, but the digest gives {stored}", self.bundle_id);
            ID_MISMATCH.at("/bundle_id", message)
        });
        digest.into_iter().chain(id)
    }
}

impl Seal {
    /// A placeholder until the real seal is computed.
    pub(crate) fn blank() -> Self {
        Self([0; 32].into())
    }
}
