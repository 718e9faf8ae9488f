//! Opening inputs.

use std::ffi::OsString;
use std::fs::{File, FileType};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use flate2::read::MultiGzDecoder;
use trueform_core::Limits;
use trueform_load::syntax::{Syntax, has_front_matter};

use super::syntax::{detect_syntax, find_unsupported_syntax};
use super::{Batches, Split, text};
use crate::Error;

const GZIP_MAGIC: &[u8] = &[0x1F, 0x8B];

/// A file, a folder, or standard input.
#[derive(Clone, Debug)]
pub struct Source {
    /// What findings call it.
    pub name: Arc<str>,
    path: Option<PathBuf>,
    /// What the name shows, unless a config overrides it.
    pub(crate) syntax: Option<Syntax>,
    found_in: Option<Arc<Path>>,
    real_path: OnceLock<PathBuf>,
    size: OnceLock<Option<u64>>,
    content_path: OnceLock<PathBuf>,
}

/// Lets an argument be a `Source`. `-` is standard input.
impl From<OsString> for Source {
    fn from(path: OsString) -> Self {
        let named = Self::new(path.as_ref());
        if path == "-" { Self { name: "<stdin>".into(), path: None, ..named } } else { named }
    }
}

impl Source {
    /// The file or folder at `path`.
    pub fn new(path: &Path) -> Self {
        let syntax = detect_syntax(path);
        let (name, path) = (path.to_string_lossy().into(), Some(path.into()));
        let (real_path, size, content_path) = Default::default();
        Self { name, path, syntax, found_in: None, real_path, size, content_path }
    }

    pub(crate) fn found(path: &Path, folder: Arc<Path>, real_path: PathBuf) -> Self {
        Self {
            syntax: detect_syntax(&real_path),
            found_in: Some(folder),
            real_path: real_path.into(),
            ..Self::new(path.strip_prefix(".").unwrap_or(path))
        }
    }

    /// `None` for standard input.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(crate) fn real_path(&self) -> Option<&Path> {
        self.path().map(|path| &**self.real_path.get_or_init(|| real_path(path)))
    }

    /// The path that relative references in the content start from. For a link to a file, it is the
    /// target.
    pub(crate) fn get_content_path(&self) -> &Path {
        self.content_path.get_or_init(|| {
            let path = self.path.clone().unwrap_or_default();
            if path.is_symlink() { path.canonicalize().unwrap_or(path) } else { path }
        })
    }

    pub(crate) fn content_directory(&self) -> &Path {
        let path = self.get_content_path();
        let directory = path.parent().unwrap_or(Path::new(""));
        directory.strip_prefix(".").unwrap_or(directory)
    }

    /// The folder that the user named, unless they named the file itself.
    pub fn found_in(&self) -> Option<&Path> {
        self.found_in.as_deref()
    }

    /// Whether the user gave its path, and not that of a folder above it.
    pub fn is_named(&self) -> bool {
        self.found_in.is_none()
    }

    /// Whether its name promises a record on each line.
    pub fn is_lines(&self) -> bool {
        self.syntax == Some(Syntax::JsonLines)
    }

    /// Whether its name says that it is YAML.
    pub fn is_yaml(&self) -> bool {
        self.syntax == Some(Syntax::Yaml)
    }

    /// The syntax that its name shows, or that its config gives it.
    pub fn syntax(&self) -> Option<Syntax> {
        self.syntax
    }

    pub(crate) fn has_unsupported_syntax(&self) -> bool {
        self.syntax.is_none() && self.path().and_then(find_unsupported_syntax).is_some()
    }

    /// Whether it is read in one piece and converted to JSON.
    pub(crate) fn is_converted(&self) -> bool {
        self.syntax.is_some_and(Syntax::may_have_comments)
    }

    /// Whether its syntax is one in which all of a file is data.
    pub(crate) fn has_data_extension(&self) -> bool {
        self.syntax.is_some_and(|syntax| syntax != Syntax::Markdown)
    }

    /// Whether it is a regular Markdown file that starts with front matter, or cannot be read.
    pub(crate) fn has_front_matter(&self) -> bool {
        self.syntax == Some(Syntax::Markdown)
            && self.size().is_some()
            && self.peek_text().is_none_or(|start| has_front_matter(&start))
    }

    /// A file such as `.eslintrc` may be YAML, or JSON in which its tool allows comments.
    pub(crate) fn detect_dotfile_syntax(&mut self) {
        let name = self.path().and_then(Path::file_name).unwrap_or_default();
        if self.syntax.is_none()
            && name.as_encoded_bytes().starts_with(b".")
            && self.size().is_some()
        {
            let is_jsonc =
                self.peek_text().is_some_and(|it| it.trim_start().starts_with(['{', '/']));
            self.syntax = is_jsonc.then_some(Syntax::Jsonc);
        }
    }

    /// The start of its text.
    fn peek_text(&self) -> Option<String> {
        const PEEKED_BYTES: u64 = 64;
        let mut start = Vec::new();
        self.open_text().ok()?.take(PEEKED_BYTES).read_to_end(&mut start).ok()?;
        Some(String::from_utf8_lossy(&start).into())
    }

    /// The type after following links, and whether the path is a link. Caches the file's size.
    pub(crate) fn read_file_type(&self) -> (io::Result<FileType>, bool) {
        let Some(path) = self.path() else { return (Err(io::ErrorKind::NotFound.into()), false) };
        let metadata = path.symlink_metadata();
        let is_link = metadata.as_ref().is_ok_and(|metadata| metadata.is_symlink());
        let file_type = if is_link { path.metadata() } else { metadata }.map(|metadata| {
            _ = self.size.set(metadata.is_file().then_some(metadata.len()));
            metadata.file_type()
        });
        (file_type, is_link)
    }

    /// `None` for what cannot be read twice, such as a pipe.
    pub(crate) fn size(&self) -> Option<u64> {
        if self.size.get().is_none() {
            _ = self.read_file_type();
        }
        *self.size.get()?
    }

    /// The length of its text, where the size on disk shows that.
    pub(crate) fn text_size(&self) -> Option<u64> {
        self.path()
            .filter(|path| path.extension().is_none_or(|last| last != "gz"))
            .and_then(|_| self.size())
    }

    /// Whether it is compressed.
    pub fn is_gzip(&self) -> io::Result<bool> {
        Ok(self.open_raw()?.0)
    }

    /// The bytes, uncompressed.
    pub fn open(&self) -> Result<Box<dyn Read + Send>, Error> {
        Ok(match self.open_raw().map_err(|cause| self.unreadable(cause))? {
            (true, raw) => Box::new(MultiGzDecoder::new(raw)),
            (false, raw) => Box::new(raw),
        })
    }

    /// The text of its records.
    pub fn batches(&self, split: Split, limits: Limits) -> Result<Batches<'static>, Error> {
        self.batches_of(self.open()?, split, limits)
    }

    /// As [`batches`](Self::batches), for a caller who has [opened](Self::open) it.
    pub fn batches_of<'a>(
        &self,
        bytes: impl Read + Send + 'a,
        split: Split,
        limits: Limits,
    ) -> Result<Batches<'a>, Error> {
        let unknown_path = self.path().filter(|_| self.syntax.is_none());
        if let Some(name) = unknown_path.and_then(find_unsupported_syntax) {
            return Err(Error::UnsupportedSyntax(self.name.clone(), name));
        }
        Batches::new(self.name.clone(), bytes, self.syntax, split, limits)
            .map_err(|cause| self.unreadable(cause))
    }

    /// The document of a project's file: all of JSON or YAML, and the front matter of any other.
    pub(crate) fn read_project_batches(&self, limits: Limits) -> Result<Batches<'static>, Error> {
        let syntax = match self.syntax {
            Some(syntax @ (Syntax::Json | Syntax::Jsonc | Syntax::Yaml)) => syntax,
            _ => Syntax::Markdown,
        };
        Batches::new(self.name.clone(), self.open()?, Some(syntax), Split::Documents, limits)
            .map_err(|cause| self.unreadable(cause))
    }

    /// Its text as a stream of UTF-8.
    pub(crate) fn open_text(&self) -> Result<impl Read, Error> {
        Ok(text::decode(self.open()?).map_err(|cause| self.unreadable(cause))?.1)
    }

    /// All its text, for an input that is not JSON. Line ends stay as they are.
    pub fn read_text(&self, limits: Limits) -> Result<String, Error> {
        let read = |raw| {
            // The byte order mark stays, because offsets into the text may count it.
            let (mut bytes, text) = text::decode(raw)?;
            text.take((limits.bytes() as u64).saturating_add(1)).read_to_end(&mut bytes)?;
            if bytes.len() > limits.bytes() {
                return Err(io::Error::other(format!(
                    "it is larger than the limit of {} bytes",
                    limits.bytes()
                )));
            }
            String::from_utf8(bytes)
                .map_err(|_| io::Error::other("it is not valid UTF-8 or UTF-16"))
        };
        read(self.open()?).map_err(|cause| self.unreadable(cause))
    }

    fn unreadable(&self, cause: io::Error) -> Error {
        Error::Read(self.name.clone(), cause)
    }

    fn open_raw(&self) -> io::Result<(bool, impl Read + Send + use<>)> {
        let mut raw: Box<dyn Read + Send> = match &self.path {
            Some(path) => Box::new(io::BufReader::new(File::open(path)?)),
            None => Box::new(io::stdin()),
        };
        let mut start = Vec::new();
        raw.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
        Ok((start == GZIP_MAGIC, io::Cursor::new(start).chain(raw)))
    }
}

/// The absolute path, with no link among its folders. A link to a file keeps its own name, since
/// globs match that name.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let real = match path.parent().zip(path.file_name()).filter(|_| !path.is_dir()) {
        Some((folder, name)) => folder.join(".").canonicalize().map(|folder| folder.join(name)),
        None => path.canonicalize(),
    };
    real.unwrap_or_else(|_| path.into())
}
