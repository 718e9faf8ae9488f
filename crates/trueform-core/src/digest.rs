//! SHA-256 digests, in the two spellings that the formats use.

use std::fmt;
use std::io::{self, Read};

use sha2::{Digest as _, Sha256};

use crate::codec::{Encode, FromText, Output};
use crate::{Text, Violation};

const PREFIX: &str = "sha256:";

pub(crate) const PATTERN: &str = "^sha256:[0-9a-f]{64}$";
pub(crate) const HEX_PATTERN: &str = "^[0-9a-f]{64}$";

/// A SHA-256 digest, written `sha256:` and 64 lower-case hex digits.
///
/// ```
/// use trueform_core::Digest;
///
/// let digest = Digest::of("abc");
/// assert!(digest.to_string().starts_with("sha256:ba7816bf"));
/// assert_eq!(digest.to_string().parse(), Ok(digest));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest([u8; 32]);

/// A SHA-256 digest, written as 64 lower-case hex digits with no prefix.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HexDigest(Digest);

impl Digest {
    /// The digest of `bytes`.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes.as_ref()).into())
    }

    /// The digest of all that `reader` holds, in constant memory.
    pub fn of_reader(mut reader: impl Read) -> io::Result<Self> {
        let (mut hasher, mut chunk) = (Sha256::new(), Vec::new());
        while reader.by_ref().take(1 << 16).read_to_end(&mut chunk)? > 0 {
            hasher.update(&chunk);
            chunk.clear();
        }
        Ok(Self(hasher.finalize().into()))
    }

    /// The 32 bytes.
    pub const fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// The same digest, written without the prefix.
    pub const fn hex(self) -> HexDigest {
        HexDigest(self)
    }

    fn from_hex(hex: &str) -> Option<Self> {
        // The decoder also takes upper case and a `0x` prefix. Digits and `a` to `f` have bit 5 set.
        let lower_case = hex.bytes().fold(0x20, |all, byte| all & byte) != 0;
        let bytes = const_hex::decode_to_array(hex).ok()?;
        (lower_case && hex.len() == 64).then_some(Self(bytes))
    }

    fn digits(&self) -> const_hex::Buffer<32> {
        let mut buffer = const_hex::Buffer::new();
        buffer.format(&self.0);
        buffer
    }
}

impl HexDigest {
    /// The digest of `bytes`.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Digest::of(bytes).hex()
    }
}

impl From<[u8; 32]> for Digest {
    fn from(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }
}

impl From<HexDigest> for Digest {
    fn from(digest: HexDigest) -> Self {
        digest.0
    }
}

impl From<Digest> for HexDigest {
    fn from(digest: Digest) -> Self {
        digest.hex()
    }
}

impl PartialEq<str> for Digest {
    fn eq(&self, text: &str) -> bool {
        text.strip_prefix(PREFIX) == Some(self.digits().as_str())
    }
}

impl FromText for Digest {
    fn from_text(text: &str) -> Result<Self, Violation> {
        let digest = text.strip_prefix(PREFIX).and_then(Self::from_hex);
        digest.ok_or_else(|| Violation::mismatch(text, PATTERN))
    }
}

impl FromText for HexDigest {
    fn from_text(text: &str) -> Result<Self, Violation> {
        Digest::from_hex(text).map(Self).ok_or_else(|| Violation::mismatch(text, HEX_PATTERN))
    }
}

impl Encode for Digest {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        let mut text = arrayvec::ArrayString::<{ PREFIX.len() + 64 }>::new();
        text.push_str(PREFIX);
        text.push_str(self.digits().as_str());
        output.text(&text)
    }
}

impl Encode for HexDigest {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        output.text(self.0.digits().as_str())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{}", self.hex())
    }
}

impl fmt::Display for HexDigest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.digits().as_str())
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for HexDigest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Digest> for Text {
    fn from(digest: Digest) -> Self {
        digest.to_string().into()
    }
}

impl From<HexDigest> for Text {
    fn from(digest: HexDigest) -> Self {
        digest.to_string().into()
    }
}

crate::__private::impl_try_from_text!(Digest);
crate::__private::impl_try_from_text!(HexDigest);
crate::__private::impl_from_text!(Digest);
crate::__private::impl_from_text!(HexDigest);
