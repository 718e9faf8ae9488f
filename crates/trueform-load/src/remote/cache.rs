//! The directory that holds downloads.
//!
//! ```text
//! content/SHA-256 of the body    the body, so that projects can pin different versions of one URL
//! urls/SHA-256 of the URL        the `Pin` of its latest download, in JSON
//! ```

use std::io;
use std::path::{Path, PathBuf};

use trueform_core::{HexDigest, replace};

use super::Pin;
use crate::{Resource, RetrieveError};

#[derive(Debug)]
pub(super) struct Cache(pub(super) PathBuf);

/// A link in a repository may lead to a device or a pipe, which never ends.
pub(super) fn read_regular_file(path: &Path) -> io::Result<Vec<u8>> {
    match path.metadata()?.is_file() {
        true => std::fs::read(path),
        false => Err(io::Error::other("it is not a regular file")),
    }
}

impl Cache {
    /// The latest download of `url`.
    pub(super) fn find_pin(&self, url: &str) -> Option<Pin> {
        serde_json::from_slice(&read_regular_file(&self.get_pin_path(url)).ok()?).ok()
    }

    /// The content of `pin`, once its digest is verified.
    pub(super) fn read_resource(&self, pin: &Pin) -> Result<Resource, RetrieveError> {
        let path = self.get_content_path(pin);
        let bytes = read_regular_file(&path).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => RetrieveError::NotStored,
            _ => RetrieveError::Cache(path.clone(), cause),
        })?;
        match HexDigest::of(&bytes) == pin.sha256 {
            true => Ok(Resource { bytes, redirect_url: pin.redirect_url.clone() }),
            false => Err(RetrieveError::DamagedCopy(path)),
        }
    }

    /// Each file is replaced atomically, and the content before the entry that refers to it.
    pub(super) fn write_resource(
        &self,
        url: &str,
        pin: &Pin,
        bytes: &[u8],
    ) -> Result<(), RetrieveError> {
        let write = |path: PathBuf, bytes: &[u8]| {
            if read_regular_file(&path).is_ok_and(|current| current == bytes) {
                return Ok(());
            }
            replace::write(&path, bytes).map_err(|cause| RetrieveError::Cache(path, cause))
        };
        // In a repository, git's conversion of line ends would change the digests.
        write(self.0.join("content/.gitattributes"), b"* -text\n")?;
        write(self.get_content_path(pin), bytes)?;
        write(self.get_pin_path(url), &serde_json::to_vec(pin).unwrap_or_default())
    }

    fn get_content_path(&self, pin: &Pin) -> PathBuf {
        self.0.join("content").join(pin.sha256.to_string())
    }

    fn get_pin_path(&self, url: &str) -> PathBuf {
        self.0.join("urls").join(HexDigest::of(url).to_string())
    }
}
