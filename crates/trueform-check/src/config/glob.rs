//! Globs, with the syntax of `.gitignore`.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use trueform_core::message::quote;

use crate::Error;

/// A pattern that is read as a line of a `.gitignore` in `directory`.
#[derive(Clone)]
pub(crate) struct Glob {
    directory: PathBuf,
    matcher: Gitignore,
}

impl Glob {
    pub(crate) fn new(directory: &Path, pattern: &str) -> Result<Self, Error> {
        let invalid = |reason: &str| Error::Option(format!("the glob {} {reason}", quote(pattern)));
        if pattern.starts_with('!') {
            return Err(invalid("is negated, which is not supported"));
        }
        // A `.gitignore` has no `./` and no `../`, so that prefix moves to `directory`.
        let prefix_length = pattern.len() - pattern.trim_start_matches(['.', '/']).len();
        let (prefix, rest) = pattern.split_at(pattern[..prefix_length].rfind('/').unwrap_or(0));
        let directory = directory.join(".").join(prefix);
        let directory = directory
            .canonicalize()
            .map_err(|cause| Error::Read(directory.to_string_lossy().into(), cause))?;
        let rest = Path::new(rest)
            .strip_prefix(&directory)
            .map_or(rest.into(), |relative| format!("/{}", relative.display()));
        let matcher = GitignoreBuilder::new("")
            .add_line(None, &rest)
            .and_then(|builder| builder.build())
            .map_err(|error| invalid(&format!("is wrong: {error}")))?;
        Ok(Self { directory, matcher })
    }

    /// Outside `directory`, only a pattern for names at any depth matches `real_path`.
    pub(crate) fn matches(&self, real_path: &Path, is_directory: bool) -> bool {
        match real_path.strip_prefix(&self.directory) {
            Ok(relative) => self.matcher.matched_path_or_any_parents(relative, is_directory),
            Err(_) => self.matcher.matched(real_path, is_directory),
        }
        .is_ignore()
    }
}
