//! Reading and writing the workspace's files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub(crate) use trueform_core::replace::write as replace;

/// The root of the workspace.
pub(crate) fn workspace() -> PathBuf {
    // Cargo sets this when it runs us. The value at compile time is that of whichever checkout
    // built the binary.
    let xtask = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask).parent().unwrap_or(Path::new(".")).into()
}

/// A file's text, without the byte order mark and CRLF that Windows may have added.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}
