//! A manifest and its objects, loaded from a folder as upstream's loader does, with the feature
//! `project`. [`Project::resolve`] makes a consumer's bundle from them.
//!
//! ```
//! use opencontext::{Authority, Project};
//!
//! let project = Project::load("samples/project")?;
//! let refunds = project.get("policies.refunds").and_then(|entry| entry.document.as_object()).unwrap();
//! assert_eq!((refunds.type_.as_str(), refunds.authority), ("policy", Some(Authority::Canonical)));
//! # Ok::<(), opencontext::project::LoadError>(())
//! ```
//!
//! - A `.json`, `.yaml` or `.yml` file is one object. Any other is Markdown: its front matter has the
//!   members, and its body is the `content` unless that is declared or the body is blank.
//! - An object is validated after what it lacks is filled in: `id` and `type` from its key in the
//!   manifest and its path, and others from its collection, the manifest's `defaults` and upstream's.
//!   Its file is added to its `sources`.
//! - Its YAML is one document, and has no merge keys: `<<` is an ordinary member.
//! - A collection leaves out hidden names, and directories named `node_modules`, `build` or `dist`.
//! - Nothing outside the manifest's folder is read, not even through a symbolic link.
//! - A local `content_uri` is read. A remote one is not: such an object has no content, and no
//!   `trust` but what it declares, and a request that would get it fails.

mod collection;
mod content_uri;
mod embedded;
mod file;
mod folder;
mod glob;
mod loader;
mod patterns;
mod relations;
mod resolve;
mod secrets;
mod validation;

use std::fmt;
use std::path::{Path, PathBuf};

use trueform_core::format::{CheckedFile, Options};
use trueform_core::source::Position;
use trueform_core::{Diagnostic, codec};

use crate::rules::UNREADABLE_FILE;
use crate::{Decision, Limits, Manifest, Map, Object, Text, Value};
use file::{File, Syntax};
use loader::Loader;
pub use resolve::{Identity, Request, ResolveError};

/// The names that a manifest's file can have, in upstream's order.
pub(crate) const MANIFESTS: [&str; 3] = ["opencontext.yaml", "opencontext.yml", "opencontext.json"];

/// A manifest and its objects, with no error in any of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Project {
    /// The manifest.
    pub manifest: Manifest,
    /// The objects: those of `context`, and then each collection's in the order of their paths.
    pub entries: Vec<Entry>,
    /// The findings that are not errors.
    pub warnings: Vec<Diagnostic>,
}

/// One object of a project.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Entry {
    /// Its file, from the folder of the manifest. `None` for a URI in `context`.
    pub path: Option<PathBuf>,
    /// Its key in the manifest's `context` or `collections`.
    pub key: Text,
    /// The object, with what the loader fills in.
    pub document: Document,
    /// The restricting members of front matter that is part of its content.
    ignored_restrictions: Map,
    /// Whether an object with a higher classification has one of its files too.
    has_stricter_alias: bool,
}

/// An object follows one of two schemas.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Document {
    /// Its `type` is not `decision`.
    Object(Box<Object>),
    /// Its `type` is `decision`.
    Decision(Box<Decision>),
}

/// Why a project could not be loaded. It may quote any file of the project, so it is not for consumers.
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(with = "SerializedLoadError")
)]
#[serde(into = "SerializedLoadError")]
#[non_exhaustive]
pub struct LoadError {
    /// Every fault, file by file. At least one is an error.
    pub faults: Vec<Diagnostic>,
}

impl Project {
    /// Loads the project whose manifest, or whose folder, is at `path`.
    ///
    /// # Errors
    ///
    /// If a file cannot be read or is not valid, or a [rule](crate::rules) across them is broken.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::load_with(path, Limits::DEFAULT)
    }

    /// [`load`](Self::load) with other limits for each file.
    pub fn load_with(path: impl AsRef<Path>, limits: Limits) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let default_path = if path.is_dir() { path.join(MANIFESTS[0]) } else { path.into() };
        let path = &find_manifest(path).unwrap_or(default_path);
        let mut options = Options::default();
        options.limits = limits;
        let mut loader = Loader::new(path, options).map_err(|cause| {
            let finding = UNREADABLE_FILE.at("", format!("cannot read the manifest: {cause}"));
            LoadError {
                faults: vec![Diagnostic::at(
                    &path.to_string_lossy().into(),
                    Position::START,
                    finding,
                )],
            }
        })?;
        let manifest = loader.manifest();
        let (entries, files) = loader.load(true);
        let faults: Vec<_> = files
            .into_iter()
            .flat_map(|file| locate_in_file(path.with_file_name(&file.path), file))
            .collect();
        match manifest.filter(|_| !faults.iter().any(|fault| fault.finding.is_error())) {
            Some(manifest) => Ok(Self { manifest, entries, warnings: faults }),
            None => Err(LoadError { faults }),
        }
    }

    /// The object with this id. Of several versions, it is the highest.
    pub fn get(&self, id: &str) -> Option<&Entry> {
        let versions = self.entries.iter().filter(|entry| entry.document.id() == id);
        versions.max_by_key(|entry| entry.document.version())
    }
}

impl Document {
    fn to_value(&self) -> Value {
        match self {
            Self::Object(object) => codec::to_value(&**object),
            Self::Decision(decision) => codec::to_value(&**decision),
        }
    }

    /// Its id.
    pub fn id(&self) -> &str {
        match self {
            Self::Object(object) => &object.id,
            Self::Decision(decision) => &decision.id,
        }
    }

    /// Its version, which is 1 if absent.
    pub fn version(&self) -> u64 {
        let version = match self {
            Self::Object(object) => object.version,
            Self::Decision(decision) => decision.version,
        };
        version.map_or(1, Into::into)
    }

    /// The object, unless it is a decision.
    pub fn as_object(&self) -> Option<&Object> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    /// The decision, if it is one.
    pub fn as_decision(&self) -> Option<&Decision> {
        if let Self::Decision(decision) = self { Some(decision) } else { None }
    }
}

/// The path of the manifest in `directory`, if it has one.
pub fn find_manifest(directory: &Path) -> Option<PathBuf> {
    MANIFESTS.iter().map(|name| directory.join(name)).find(|path| path.exists())
}

/// Reads the `text` of a decision's file apart from its project, which would supply a missing `id`
/// and `type`. The extension of `name` says whether it is Markdown, JSON or YAML. With another, it is
/// YAML unless it has front matter.
///
/// # Errors
///
/// Every fault, with its place in `text`. A decision that cites no bundle is a fault.
pub fn citing_decision(
    name: &Path,
    text: &str,
    limits: Limits,
) -> Result<Decision, Vec<Diagnostic>> {
    let unnamed = file::front_matter(text).map_or(Syntax::Yaml, |_| Syntax::Markdown);
    let syntax = Syntax::from_extension(name).unwrap_or(unnamed);
    let mut file = File::parse(name.into(), text.into(), syntax, limits);
    let decision = file.members.take().and_then(|mut members| {
        file::fill(&mut members, [("id", "decision".into()), ("type", "decision".into())]);
        let decision = loader::decode::<Decision>(&members, limits);
        decision.map_err(|findings| file.findings.extend(findings)).ok()
    });
    let cites =
        |decision: &Decision| decision.citation().map_err(|e| file.findings.push(e.into())).is_ok();
    decision.filter(cites).ok_or_else(|| file.finish(limits).faults)
}

/// Checks a project, leaving out faults in the manifest's own text and schema.
pub(crate) fn check(manifest: &Path, options: Options) -> Vec<CheckedFile> {
    let loader = Loader::new(manifest, options).ok().filter(|it| !it.has_unreadable_manifest());
    loader.map(|loader| loader.load(false).1).unwrap_or_default()
}

fn locate_in_file(
    path: PathBuf,
    CheckedFile { text, mut faults, .. }: CheckedFile,
) -> Vec<Diagnostic> {
    let file = path.to_string_lossy().into();
    Diagnostic::resolve_positions(&mut faults, &file, text.as_bytes(), 0, Position::START);
    faults
}

/// The first error, and how many more there are.
impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut errors = self.faults.iter().filter(|fault| fault.finding.is_error());
        errors.next().map_or(Ok(()), |first| first.fmt(f))?;
        match errors.count() {
            0 => Ok(()),
            more => write!(f, " (and {more} more)"),
        }
    }
}

impl std::error::Error for LoadError {}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct SerializedLoadError {
    message: String,
    faults: Vec<Diagnostic>,
}

impl From<LoadError> for SerializedLoadError {
    fn from(error: LoadError) -> Self {
        Self { message: error.to_string(), faults: error.faults }
    }
}
