//! What the stages need to know of a git repository.

use std::path::{Path, PathBuf};
use std::process::Command;

use ignore::gitignore::GitignoreBuilder;

/// The root of the repository that contains `real_path`.
pub(crate) fn find_repository(real_path: &Path) -> Option<&Path> {
    real_path.ancestors().find(|directory| directory.join(".git").exists())
}

/// Git does not ignore a file that it tracks, whatever `.gitignore` says. Only git knows which.
pub(crate) fn list_tracked_ignored_files(directory: &Path) -> Vec<PathBuf> {
    // The repository's own settings must not make git run a program.
    let arguments = "-c core.fsmonitor=false ls-files -z --cached --ignored --exclude-standard";
    let output = Command::new("git").args(arguments.split(' ')).current_dir(directory).output();
    let names = output.map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&names)
        .split_terminator('\0')
        .map(|name| directory.join(name))
        .collect()
}

/// Whether a `.gitignore` in `root_directory` or below it ignores `real_path`, which need not exist.
pub(crate) fn is_ignored(real_path: &Path, root_directory: &Path) -> bool {
    let directories = real_path.ancestors().skip(1);
    let mut directories = directories.take_while(|directory| directory.starts_with(root_directory));
    let nearest_match = directories.find_map(|directory| {
        let mut builder = GitignoreBuilder::new(directory);
        builder.add(directory.join(".git/info/exclude"));
        builder.add(directory.join(".gitignore"));
        let matcher = builder.build().ok()?;
        let found = matcher.matched_path_or_any_parents(real_path, false);
        (!found.is_none()).then(|| found.is_ignore())
    });
    nearest_match.unwrap_or(false)
}
