//! All access to a project's files. No path may leave the project's folder.

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use trueform_core::message::quote;

use crate::rules::{OUTSIDE_PROJECT, UNREADABLE_FILE};
use crate::{Digest, Finding, Limits, Map, Value, jiff};

/// The real path of a manifest's folder.
pub(super) struct Folder(pub(super) PathBuf);

/// What has been read from a file.
pub(super) struct Contents {
    /// Without a byte order mark. An error if it is neither UTF-8 nor marked as UTF-16.
    pub(super) text: Result<String, Finding>,
    /// The entry for the `sources` of an object.
    pub(super) source: Map,
}

impl Folder {
    /// The path from here to `target`, which is a path or a `file:` URI, without `.` and `..`.
    pub(super) fn relative(&self, target: &str) -> Result<PathBuf, Finding> {
        let path =
            target.strip_prefix("file://").or(target.strip_prefix("file:")).unwrap_or(target);
        let mut whole = PathBuf::new();
        for component in self.0.join(path).components() {
            match component {
                Component::ParentDir => _ = whole.pop(),
                other => whole.push(other),
            }
        }
        whole.strip_prefix(&self.0).map(Into::into).map_err(|_| outside(target))
    }

    /// The real path of a [relative](Self::relative) path, unless a link leads it outside.
    pub(super) fn real(&self, path: &Path) -> Result<PathBuf, Finding> {
        let real = self.0.join(path).canonicalize().map_err(|cause| unreadable(path, &cause))?;
        if real.starts_with(&self.0) { Ok(real) } else { Err(outside(&slash_path(path))) }
    }

    pub(super) fn read(&self, path: &Path, limits: Limits) -> Result<Contents, Finding> {
        read(&self.real(path)?, path, limits).map_err(|cause| unreadable(path, &cause))
    }
}

/// Reads the file at `real`, which the project knows as `path`.
pub(super) fn read(real: &Path, path: &Path, limits: Limits) -> io::Result<Contents> {
    let metadata = real.metadata()?;
    // Opening a pipe would wait for ever.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(real)?
        .take((limits.bytes() as u64).saturating_add(1))
        .read_to_end(&mut bytes)?;
    let text = match encoding_rs::UTF_8.decode(&bytes) {
        _ if bytes.len() > limits.bytes() => Err(limits.too_large().into()),
        (text, _, false) => Ok(text.into_owned()),
        (.., true) => Err(trueform_core::rules::ENCODING
            .at("", "it is neither UTF-8 nor UTF-16 with a byte order mark")),
    };
    let modified = metadata.modified().ok().and_then(|time| jiff::Timestamp::try_from(time).ok());
    // Node rounds to the nearest millisecond, and a seal covers this time.
    let modified = modified.and_then(|time| time.round(jiff::Unit::Millisecond).ok());
    let members = [
        ("uri", Some(format!("file://{}", slash_path(path)))),
        ("type", Some("document".into())),
        ("retrieved_at", modified.map(|time| format!("{time:.3}"))),
        ("digest", Some(Digest::of(&bytes).to_string())),
        ("trust", Some("trusted".into())),
    ];
    let source =
        members.into_iter().filter_map(|(name, text)| Some((name.into(), Value::from(text?))));
    Ok(Contents { text, source: source.collect() })
}

/// The scheme of `target` in lower case, or `None` for a path. One letter is a drive.
pub(super) fn get_scheme(target: &str) -> Option<String> {
    let (scheme, _) = target.split_once(':')?;
    let is_scheme = scheme.len() > 1
        && scheme.starts_with(|c: char| c.is_ascii_alphabetic())
        && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    is_scheme.then(|| scheme.to_ascii_lowercase())
}

/// Whether `target` has a scheme other than `file`.
pub(super) fn is_remote(target: &str) -> bool {
    get_scheme(target).is_some_and(|scheme| scheme != "file")
}

/// `path` with `/` between its parts, on any system.
pub(super) fn slash_path(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn outside(target: &str) -> Finding {
    OUTSIDE_PROJECT.at("", format!("{} leads out of the folder of the manifest", quote(target)))
}

pub(super) fn unreadable(path: &Path, cause: &io::Error) -> Finding {
    let path = quote(&slash_path(path));
    UNREADABLE_FILE.at(
        "",
        match cause.kind() {
            io::ErrorKind::NotFound => format!("there is no file {path}"),
            _ => format!("cannot read {path}: {cause}"),
        },
    )
}
