//! GitHub finds a file by its path from the root of the repository.

use std::path::{MAIN_SEPARATOR, Path};
use std::sync::Arc;

use crate::git::find_repository;
use crate::input::real_path;

/// Caches the path of the last file, since reports come file by file.
#[derive(Default)]
pub(super) struct RepositoryPath {
    file: Arc<str>,
    /// With `/` as the separator. Outside a repository it is `file`.
    pub(super) path: String,
}

impl RepositoryPath {
    /// Returns whether `file` differs from the previous one.
    pub(super) fn set_file(&mut self, file: &Arc<str>) -> bool {
        if self.file == *file {
            return false;
        }
        let real_path = real_path(Path::new(&**file));
        let relative =
            find_repository(&real_path).and_then(|root| real_path.strip_prefix(root).ok());
        let path = relative.filter(|_| real_path.is_file()).unwrap_or(Path::new(&**file));
        let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        *self = Self { file: file.clone(), path: path.trim_start_matches("./").into() };
        true
    }
}
