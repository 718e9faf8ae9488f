//! From a manifest to its objects. This works on plain JSON values, so that a fault in one place
//! does not hide those in others.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use trueform_core::format::{CheckedFile, Options};
use trueform_core::{codec, pointer, validate};

use super::collection::Match;
use super::content_uri::{ContentLoader, get_media_type};
use super::file::{File, Syntax, fill};
use super::folder::{self, Folder, is_remote};
use super::resolve::exposure::{decode_redactions, find_ineffective_rules};
use super::resolve::redaction::Rule;
use super::validation::{LoadedObject, Validation};
use super::{Document, Entry, collection, embedded};
use crate::manifest::Defaults;
use crate::manifest::Redaction;
use crate::rules::{FRONT_MATTER, INEFFECTIVE_REDACTION, UNSEALABLE_VALUE};
use crate::seal::{REFERENCE, array_index};
use crate::{Finding, Limits, Manifest, Map, Record, Text, Value};

/// The index of the manifest among the files.
const MANIFEST: usize = 0;

pub(super) struct Loader {
    folder: Folder,
    options: Options,
    files: Vec<File>,
    /// For each path, its index in `files` and its entry for `sources`.
    opened: HashMap<PathBuf, (usize, Map)>,
    /// The files and directories that a collection matches but does not load, with the reason.
    skipped: BTreeMap<PathBuf, &'static str>,
    /// `None` if only the faults are wanted.
    entries: Option<Vec<Entry>>,
    objects: Vec<LoadedObject>,
    /// The derived ids of the objects that could not be read.
    unreadable_ids: Vec<Text>,
}

/// What an entry of the manifest gives to an object.
struct Origin<'a> {
    key: &'a str,
    /// Its place in the manifest.
    pointer: &'a str,
    id: &'a str,
    /// The default members, including `type`.
    defaults: &'a Map,
    /// The manifest's `adapters`.
    adapters: &'a Value,
    /// The redaction rules of the manifest and of all roles.
    rules: &'a [Rule<'a>],
}

impl Loader {
    pub(super) fn new(manifest: &Path, options: Options) -> io::Result<Self> {
        let name = PathBuf::from(manifest.file_name().unwrap_or_default());
        let syntax =
            Syntax::from_extension(&name).filter(|it| *it == Syntax::Json).unwrap_or(Syntax::Yaml);
        let file = match folder::read(manifest, &name, options.limits)?.text {
            Ok(text) => File::parse(name, text, syntax, options.limits),
            Err(finding) => File::broken(name, finding),
        };
        Ok(Self {
            // This gives the manifest's folder even where the path is a bare name.
            folder: Folder(manifest.with_file_name(".").canonicalize()?),
            options,
            files: vec![file],
            opened: HashMap::new(),
            skipped: BTreeMap::new(),
            entries: None,
            objects: Vec::new(),
            unreadable_ids: Vec::new(),
        })
    }

    /// Whether the checker, which reads the manifest by itself too, reports why it has no members.
    /// It would accept an array, as a list of manifests.
    pub(super) fn has_unreadable_manifest(&self) -> bool {
        self.files[MANIFEST].members.is_none() && !self.files[MANIFEST].has_array_root()
    }

    /// The manifest, if it is valid. Its faults are kept with the others.
    pub(super) fn manifest(&mut self) -> Option<Manifest> {
        let file = &mut self.files[MANIFEST];
        validated(file.members.as_ref()?, self.options, &mut file.findings)
    }

    pub(super) fn load(mut self, keeps_entries: bool) -> (Vec<Entry>, Vec<CheckedFile>) {
        self.entries = keeps_entries.then(Vec::new);
        let manifest = Value::Object(self.files[MANIFEST].members.take().unwrap_or_default());
        // JavaScript enumerates keys that are array indices first. The order breaks ties.
        let section = |name: &str| {
            let mut entries = Vec::from_iter(manifest[name].as_object().into_iter().flatten());
            entries.sort_by_key(|(key, _)| array_index(key).unwrap_or(u32::MAX));
            entries
        };
        let adapters = &manifest["adapters"];
        let redactions = self.collect_redactions(&manifest);
        let rules = &Vec::from_iter(redactions.iter().map(Rule::parse));
        for (key, target) in section("context") {
            let Some(target) = target.as_str().filter(|target| !target.is_empty()) else {
                continue;
            };
            let (pointer, defaults) =
                (pointer::member("/context", key), defaults(key, &Value::Null, &manifest));
            self.add_entry(
                target,
                &Origin { key, pointer: &pointer, id: key, defaults: &defaults, adapters, rules },
            );
        }
        for (key, collection) in section("collections") {
            let Some(glob) = collection.as_str().or(collection["source"].as_str()) else {
                continue;
            };
            let type_ =
                collection["type"].as_str().map_or_else(|| collection::singular(key), Into::into);
            let (pointer, defaults) =
                (pointer::member("/collections", key), defaults(&type_, collection, &manifest));
            let mut findings = Vec::new();
            for Match { path, id, skip_reason } in
                collection::expand(&self.folder, key, glob, &mut findings)
            {
                match skip_reason {
                    Some(reason) => _ = self.skipped.insert(path, reason),
                    None => self.add_file(
                        path,
                        &Origin {
                            key,
                            pointer: &pointer,
                            id: &id,
                            defaults: &defaults,
                            adapters,
                            rules,
                        },
                    ),
                }
            }
            self.files[MANIFEST].findings.extend(findings.into_iter().map(|it| it.under(&pointer)));
        }
        if self.options.with_rules {
            let (objects, unreadable_ids) = (&self.objects, &self.unreadable_ids);
            let mut validation =
                Validation { manifest: &manifest, objects, unreadable_ids, files: &mut self.files };
            // In a project with no error, `entries` and `objects` have the same indices.
            for index in validation.check_shared_files(&self.folder) {
                if let Some(entry) = self.entries.as_mut().and_then(|it| it.get_mut(index)) {
                    entry.has_stricter_alias = true;
                }
            }
            validation.check_all();
        }
        let limits = self.options.limits;
        let skipped = self.skipped.into_iter().filter(|(path, _)| !self.opened.contains_key(path));
        let skipped = skipped.map(|(path, reason)| CheckedFile {
            path,
            text: String::new(),
            faults: Vec::new(),
            related_findings: Vec::new(),
            skip_reason: Some(format!("OpenContext loads no object from {reason}")),
        });
        let files = self.files.into_iter().map(|file| file.finish(limits));
        (self.entries.unwrap_or_default(), files.chain(skipped).collect())
    }

    /// One rule for each path of the manifest and its roles. Warns of a path in JSONPath syntax.
    fn collect_redactions(&mut self, manifest: &Value) -> Vec<Redaction> {
        let roles = manifest["roles"].as_object().into_iter().flatten();
        let roles = roles.map(|(name, role)| (pointer::member("/roles", name), role));
        let mut by_path = BTreeMap::new();
        for (pointer, owner) in roles.chain([(String::new(), manifest)]) {
            for (index, redaction) in decode_redactions(&owner["redact"]).into_iter().enumerate() {
                if self.options.with_rules && Rule::parse(&redaction).has_literal_operator() {
                    let message =
                        "`*` and `$` are literal names in a path; only `[*]` is a wildcard";
                    let finding =
                        INEFFECTIVE_REDACTION.at(format!("{pointer}/redact/{index}/path"), message);
                    self.files[MANIFEST].findings.push(finding);
                }
                by_path.insert(redaction.path.to_string(), redaction);
            }
        }
        by_path.into_values().collect()
    }

    /// An entry of `context`.
    fn add_entry(&mut self, target: &str, origin: &Origin<'_>) {
        if is_remote(target) {
            let members = Map::from_iter([("content_uri".into(), target.into())]);
            let mut findings = self.add_object(members, MANIFEST, None, origin);
            findings.iter_mut().for_each(|finding| finding.pointer = origin.pointer.into());
            return self.files[MANIFEST].findings.extend(findings);
        }
        match self.folder.relative(target) {
            Ok(path) => self.add_file(path, origin),
            Err(finding) => self.skip(Some(finding), origin),
        }
    }

    fn add_file(&mut self, path: PathBuf, origin: &Origin<'_>) {
        let (index, source) = match self.open(path) {
            Ok(opened) => opened,
            Err(finding) => return self.skip(Some(finding), origin),
        };
        let Some(members) = self.files[index].members.clone() else {
            return self.skip(None, origin);
        };
        let findings = self.add_object(members, index, Some(source), origin);
        self.files[index].findings.extend(findings);
    }

    /// Notes an object that cannot be read. A reference to it is no second fault.
    fn skip(&mut self, finding: Option<Finding>, origin: &Origin<'_>) {
        self.unreadable_ids.push(origin.id.into());
        self.files[MANIFEST].findings.extend(finding.map(|finding| finding.under(origin.pointer)));
    }

    fn open(&mut self, path: PathBuf) -> Result<(usize, Map), Finding> {
        if let Some(opened) = self.opened.get(&path) {
            return Ok(opened.clone());
        }
        let contents = self.folder.read(&path, self.options.limits)?;
        let opened = (self.files.len(), contents.source);
        self.opened.insert(path.clone(), opened.clone());
        let syntax = Syntax::from_extension(&path).unwrap_or(Syntax::Markdown);
        self.files.push(match contents.text {
            Ok(text) => File::parse(path, text, syntax, self.options.limits),
            Err(finding) => File::broken(path, finding),
        });
        Ok(opened)
    }

    /// Completes and checks an object, and returns its findings. `source` is that of its file.
    fn add_object(
        &mut self,
        mut members: Map,
        file: usize,
        source: Option<Map>,
        origin: &Origin<'_>,
    ) -> Vec<Finding> {
        let derived: Vec<_> =
            ["id", "type"].into_iter().filter(|name| !members.contains_key(name)).collect();
        let uri = members.get("content_uri").and_then(Value::as_str).map(Text::new);
        let is_fetched = uri.as_deref().is_some_and(is_remote);
        let defaults = origin.defaults.iter().filter(|(name, _)| !is_fetched || *name != "trust");
        fill(&mut members, [("id", origin.id.into())]);
        fill(&mut members, defaults.map(|(name, value)| (name.as_str(), value.clone())));

        let (mut findings, path) =
            (Vec::new(), source.as_ref().map(|_| self.files[file].path.clone()));
        let authored_sources = members.get("sources").cloned().unwrap_or_default();
        let mut sources = Vec::from_iter(source);
        if let Some(uri) = uri.as_deref().filter(|uri| !uri.is_empty()) {
            let (folder, limits) = (&self.folder, self.options.limits);
            let loader = ContentLoader { folder, adapters: origin.adapters, limits };
            match loader.load_content(uri, &mut members) {
                Ok(source) => sources.extend(source),
                Err(finding) => findings.push(finding.under("/content_uri")),
            }
        }
        let mut ignored_restrictions = self.files[file].ignored_restrictions.clone();
        let content_path = uri.as_deref().filter(|uri| !uri.is_empty() && !is_fetched);
        let content_path = content_path.and_then(|uri| self.folder.relative(uri).ok());
        if content_path.as_deref().map(get_media_type) == Some("text/markdown") {
            let text = members.get("content").and_then(Value::as_str).unwrap_or_default();
            ignored_restrictions = embedded::find_restrictions(text);
            ignored_restrictions.retain(|name, value| members.get(name) != Some(&*value));
            if self.options.with_rules && !ignored_restrictions.is_empty() {
                let message = "the front matter of this file is content; declare its restrictions in the object";
                findings.push(FRONT_MATTER.at("/content_uri", message));
            }
        }
        // An empty `sources:` in YAML is `null`, which upstream accepts.
        members.retain(|name, value| name != "sources" || !value.is_null());
        fill(&mut members, (!sources.is_empty()).then(|| ("sources", Value::Array(Vec::new()))));
        if let Some(Value::Array(all)) = members.get_mut("sources") {
            all.extend(sources.into_iter().map(Value::Object));
        }

        let document = match members.get("type").and_then(Value::as_str) {
            Some("decision") => validated(&members, self.options, &mut findings)
                .map(|it| Document::Decision(Box::new(it))),
            _ => validated(&members, self.options, &mut findings)
                .map(|it| Document::Object(Box::new(it))),
        };
        if self.options.with_rules {
            if let Err(error) = REFERENCE.to_vec(&members) {
                let Finding { pointer, message, .. } = error.into();
                let message = format!("no bundle can have this value: {message}");
                findings.push(UNSEALABLE_VALUE.at(pointer, message));
            }
            let content = members.remove("content").unwrap_or_default();
            let pointer = if uri.is_some() { "/content_uri" } else { "/content" };
            self.files[file].check_secrets(&content, pointer);
            members.insert("sources".into(), authored_sources);
            let metadata = Value::Object(members);
            if !is_fetched {
                findings.extend(find_ineffective_rules(&metadata, &content, origin.rules));
            }
            let manifest_pointer = path.is_none().then(|| origin.pointer.into());
            self.objects.push(LoadedObject {
                metadata,
                file_index: file,
                content_path,
                manifest_pointer,
            });
        }
        for finding in &mut findings {
            if derived.iter().any(|name| finding.pointer.strip_prefix('/') == Some(name)) {
                finding.message +=
                    "; it comes from the key in the manifest or the path, so declare one";
            }
        }
        if let Some(entries) = &mut self.entries {
            entries.extend(document.map(|document| Entry {
                path,
                key: origin.key.into(),
                document,
                ignored_restrictions,
                has_stricter_alias: false,
            }));
        }
        findings
    }
}

/// What an object gets where it has nothing: from its collection, else the manifest, else upstream.
/// A default that is not valid is left out, since that is the manifest's fault.
fn defaults(type_: &str, collection: &Value, manifest: &Value) -> Map {
    let mut all = Map::from_iter([("type".into(), type_.into())]);
    let is_valid = |(name, value): &(&Text, &Value)| {
        let alone = Map::from_iter([((*name).clone(), (*value).clone())]);
        codec::convert::<Defaults>(&alone).is_ok()
    };
    let given =
        [collection, &manifest["defaults"]].into_iter().filter_map(Value::as_object).flatten();
    fill(&mut all, given.filter(is_valid).map(|(name, value)| (name.as_str(), value.clone())));
    let upstreams =
        [("authority", "reference"), ("classification", "internal"), ("trust", "trusted")];
    fill(&mut all, upstreams.map(|(name, text)| (name, text.into())));
    all
}

/// The record, or every violation of its schema.
pub(super) fn decode<T: Record>(members: &Map, limits: Limits) -> Result<T, Vec<Finding>> {
    // The file has already passed the size limit, and its JSON form may be longer.
    let decoded = validate::located(&codec::to_vec(members), limits.with_bytes(usize::MAX));
    decoded.map_err(|faults| faults.into_iter().map(|fault| fault.finding).collect())
}

/// The record, if it follows its schema. Adds schema violations, or else rule findings.
fn validated<T: Record>(members: &Map, options: Options, findings: &mut Vec<Finding>) -> Option<T> {
    let record = decode::<T>(members, options.limits).map_err(|all| findings.extend(all)).ok()?;
    findings.extend(if options.with_rules { record.check() } else { Vec::new() });
    Some(record)
}
