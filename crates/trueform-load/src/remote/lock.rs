//! `trueform.lock`

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use trueform_core::message::printable;
use trueform_core::source::Position;
use trueform_core::{HexDigest, replace};

/// The name of a lock file.
pub const LOCK_FILE_NAME: &str = "trueform.lock";

const VERSION: u32 = 1;
const HEADER: &str = "# Written by `trueform fetch`. Commit it, and do not edit it.\n";

/// The catalog of a project, and the digest of each URL that checking it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    /// A URL, or a path from the lock file's directory.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub catalog: Option<String>,
    /// By URL.
    #[serde(default, rename = "urls", skip_serializing_if = "BTreeMap::is_empty")]
    pub pins: BTreeMap<String, Pin>,
}

/// What one URL gave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pin {
    /// The digest of the body.
    pub sha256: HexDigest,
    /// See [`Resource::redirect_url`](crate::Resource::redirect_url).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub redirect_url: Option<String>,
}

/// Why a lock file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LockError {
    /// It cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is malformed on this line.
    #[error("line {}: {}", .0, printable(.1))]
    Invalid(usize, String),
    /// It has this version.
    #[error("found version {0}, expected {VERSION}; a later trueform wrote it")]
    Version(u32),
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Lock {
    /// Reads the lock file at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is malformed, or has another version.
    pub fn from_file(path: &Path) -> Result<Self, LockError> {
        let text = super::cache::read_regular_file(path)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&text);
        let describe = |error: toml::de::Error| {
            let before = text.as_bytes().get(..error.span().unwrap_or_default().start);
            let line = Position::START.after(before.unwrap_or_default()).line;
            LockError::Invalid(line, error.message().into())
        };
        match toml::from_str(&text).map_err(describe)? {
            Versioned { version: VERSION } => toml::from_str(&text).map_err(describe),
            Versioned { version } => Err(LockError::Version(version)),
        }
    }

    /// Replaces the file at `path` atomically, unless it has this content. Returns whether it did.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn write(&self, path: &Path) -> Result<bool, LockError> {
        if Self::from_file(path).is_ok_and(|current| current == *self) {
            return Ok(false);
        }
        let body = toml::to_string(self).map_err(io::Error::other)?;
        replace::write(path, format!("{HEADER}version = {VERSION}\n{body}"))?;
        Ok(true)
    }
}
