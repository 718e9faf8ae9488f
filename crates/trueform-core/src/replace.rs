//! Replacing a file atomically, with the feature `replace`.
//!
//! A reader sees the old content or the new, and never a part of either. To edit a file, note the
//! [`Original`] before you read it, so that a change by another process is not overwritten:
//!
//! ```
//! use std::io::Write;
//! use trueform_core::replace::{self, Original};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("list.txt");
//! replace::write(&path, "one\n")?;
//!
//! let original = Original::of(&path)?;
//! let text = std::fs::read_to_string(&path)?;
//! let mut draft = original.draft()?;
//! writeln!(draft, "{text}two")?;
//! draft.commit()?;
//! assert_eq!(std::fs::read_to_string(&path)?, "one\ntwo\n");
//! # Ok::<(), std::io::Error>(())
//! ```

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::NamedTempFile;

use crate::Digest;

/// Makes `path` a new file with these bytes, and creates its directory if needed. A symbolic link is
/// replaced, not followed.
///
/// # Errors
///
/// If `path` is a regular file whose permissions [`Original::draft`] would refuse.
pub fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let folder = folder_of(path.as_ref());
    fs::create_dir_all(folder)?;
    // Unlike the default for a temporary file, this gives the permissions of an ordinary one.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if fs::symlink_metadata(&path).is_ok_and(|metadata| metadata.is_file()) {
        copy_permissions(path.as_ref(), file.as_file())?;
    }
    file.write_all(bytes.as_ref())?;
    file.persist(path)?;
    Ok(())
}

/// Gives `replacement` the mode and group of the file at `path`, and its owner if that is permitted.
fn copy_permissions(path: &Path, replacement: &File) -> io::Result<()> {
    let metadata = fs::metadata(path)?;
    // A rename needs only a writable directory, so the file's own permissions are checked here.
    if metadata.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    if let Err(cause) = File::options().write(true).open(path)
        && cause.kind() == ErrorKind::PermissionDenied
    {
        return Err(io::Error::new(cause.kind(), "no write permission for the file"));
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let (group, mode) = (metadata.gid(), metadata.mode());
        // Only root may change the owner, but any member of the group may set the group.
        let changed = fchown(replacement, Some(metadata.uid()), Some(group))
            .or_else(|_| fchown(replacement, None, Some(group)));
        // The group is irrelevant if it has the same permissions as other users.
        if changed.is_err() && replacement.metadata()?.gid() != group && (mode >> 3) & 7 != mode & 7
        {
            let message = format!("cannot preserve the file's group {group}");
            return Err(io::Error::new(ErrorKind::PermissionDenied, message));
        }
    }
    replacement.set_permissions(metadata.permissions())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// A file as it was at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Original {
    path: PathBuf,
    /// Detects an edit that leaves the file's timestamps, which are coarse, unchanged.
    digest: Digest,
    modified: Option<SystemTime>,
    /// The device, the inode and its time of change, which a program cannot set back.
    #[cfg(unix)]
    inode: (u64, u64, i64, i64),
}

impl Original {
    /// Notes the state of the file that `path` leads to.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is not a regular file.
    pub fn of(path: impl AsRef<Path>) -> io::Result<Self> {
        // Renaming over a symbolic link would replace the link, and leave its target as it was.
        let path = fs::canonicalize(path)?;
        if !path.is_file() {
            return Err(io::Error::other("only a regular file can be replaced"));
        }
        let digest = Digest::of_reader(File::open(&path)?)?;
        // Reading the metadata last, and by path, also detects a change during the hashing.
        let metadata = fs::symlink_metadata(&path)?;
        Ok(Self {
            path,
            digest,
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: {
                use std::os::unix::fs::MetadataExt;
                (metadata.dev(), metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
            },
        })
    }

    /// Its absolute path, with symbolic links resolved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The SHA-256 of its content.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// Starts the new content in a temporary file with the same folder and permissions.
    ///
    /// # Errors
    ///
    /// If the file or its directory is not writable. On Unix, also if it has a hard link, or a group
    /// that has its own permissions and that the caller cannot assign.
    pub fn draft(self) -> io::Result<Draft> {
        let file = NamedTempFile::new_in(folder_of(&self.path)).map_err(|cause| {
            io::Error::new(cause.kind(), format!("cannot write in its folder: {cause}"))
        })?;
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::nlink(&fs::metadata(&self.path)?) > 1 {
            return Err(io::Error::other(
                "it has a hard link, which would keep the old content, so it is left alone",
            ));
        }
        copy_permissions(&self.path, file.as_file())?;
        let (file, temporary) = file.into_parts();
        Ok(Draft { file: BufWriter::new(file), temporary, original: self })
    }
}

/// The next content of a file. Writes are buffered, and dropping it discards them.
#[derive(Debug)]
#[must_use = "the file is untouched until `commit`"]
pub struct Draft {
    file: BufWriter<File>,
    temporary: tempfile::TempPath,
    original: Original,
}

impl Draft {
    /// The temporary file, for a program that removes it on a signal.
    pub fn temporary_path(&self) -> &Path {
        &self.temporary
    }

    /// Puts what was written on the disk, in place of the original.
    ///
    /// On Unix the file is locked from the last check to the rename, so only one of two drafts is
    /// committed. A change in that instant by a program that takes no such lock is lost.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::ResourceBusy`] if the file has changed since [`Original::of`]. After any error,
    /// the file is untouched.
    pub fn commit(self) -> io::Result<()> {
        let Self { file, temporary, original } = self;
        file.into_inner()?.sync_all()?;
        // On other systems a lock would keep us from reading and replacing the file.
        let lock = File::open(&original.path).ok().filter(|_| cfg!(unix));
        let is_locked_by_another = lock
            .as_ref()
            .is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)));
        // This comes last, to leave another process the least time before the rename.
        if is_locked_by_another || !Original::of(&original.path).is_ok_and(|now| now == original) {
            let message = "another process changed it meanwhile, so it is left alone";
            return Err(io::Error::new(ErrorKind::ResourceBusy, message));
        }
        Ok(temporary.persist(original.path)?)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Replaces a file that `change` changes in the meantime, and returns what is left of it.
    fn after(change: impl Fn(&Path)) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        fs::write(&path, "old").unwrap();
        let mut next = Original::of(&path).unwrap().draft().unwrap();
        next.write_all(b"ours").unwrap();
        change(&path);
        assert_eq!(next.commit().unwrap_err().kind(), ErrorKind::ResourceBusy);
        assert!(fs::read_dir(&folder).unwrap().all(|entry| entry.unwrap().path() == path));
        fs::read_to_string(path).ok()
    }

    /// Writes `to`, with the size and the modification time of `like`.
    fn write_with_same_mtime(like: &Path, to: &Path) {
        let modified = like.metadata().unwrap().modified().unwrap();
        fs::write(to, "new").unwrap();
        File::options().write(true).open(to).unwrap().set_modified(modified).unwrap();
    }

    #[test]
    fn a_change_by_another_process_stays() {
        assert_eq!(after(|path| fs::write(path, "longer").unwrap()).unwrap(), "longer");
        assert_eq!(after(|path| write_with_same_mtime(path, path)).unwrap(), "new");
        let replace = |path: &Path| {
            write_with_same_mtime(path, &path.with_extension("new"));
            fs::rename(path.with_extension("new"), path).unwrap();
        };
        assert_eq!(after(replace).unwrap(), "new");
        assert_eq!(after(|path| fs::remove_file(path).unwrap()), None);
    }
}
