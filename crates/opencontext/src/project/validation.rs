//! The rules that need the manifest or several objects.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use trueform_core::message::{hint, quote};

use super::file::File;
use super::folder::{Folder, get_scheme, slash_path};
use super::patterns::PatternSet;
use super::relations::{
    Conflict, describe_conflict, find_conflicts, find_superseded, get_id, get_version,
    list_strings, strip_version,
};
use super::resolve::exposure::create_shared_file_warning;
use crate::manifest_rules::MAX_HINTS;
use crate::{Classification, Finding, Text, Value, rules};

/// An object as validation sees it. It need not follow its schema.
pub(super) struct LoadedObject {
    /// Its members with the defaults, without `content`, and with only the authored `sources`.
    pub(super) metadata: Value,
    pub(super) file_index: usize,
    /// The file of a local `content_uri`.
    pub(super) content_path: Option<PathBuf>,
    /// For a URI in the manifest's `context`, the pointer of that entry.
    pub(super) manifest_pointer: Option<String>,
}

/// Adds the findings about `objects` to their `files`.
pub(super) struct Validation<'a> {
    pub(super) manifest: &'a Value,
    pub(super) objects: &'a [LoadedObject],
    /// The derived ids of unreadable files. A reference to one is not a second error.
    pub(super) unreadable_ids: &'a [Text],
    pub(super) files: &'a mut [File],
}

impl<'a> Validation<'a> {
    pub(super) fn check_all(mut self) {
        let distinct = self.check_duplicates();
        self.check_references();
        self.check_conflicts(distinct);
        self.check_owners();
        self.check_reachability();
        for object in self.objects {
            self.check_provenance(object);
            self.check_principals(object);
        }
    }

    /// Warns of each object that shares a file with one of a higher classification, and returns their
    /// indices.
    pub(super) fn check_shared_files(&mut self, folder: &Folder) -> Vec<usize> {
        let parse_level = |it: &LoadedObject| it.metadata["classification"].as_str()?.parse().ok();
        let levels: Vec<Option<Classification>> = self.objects.iter().map(parse_level).collect();
        if levels.iter().min() == levels.iter().max() {
            return Vec::new();
        }
        let mut indices_by_path = HashMap::<_, Vec<_>>::new();
        for (index, object) in self.objects.iter().enumerate() {
            let own_path =
                object.manifest_pointer.is_none().then(|| &self.files[object.file_index].path);
            let paths = own_path.into_iter().chain(&object.content_path);
            for real_path in paths.filter_map(|path| folder.real(path).ok()) {
                indices_by_path.entry(real_path).or_default().push(index);
            }
        }
        let mut exposed = Vec::new();
        for indices in indices_by_path.into_values() {
            let highest = indices.iter().filter_map(|index| levels[*index]).max();
            exposed.extend(indices.into_iter().filter(|index| levels[*index] < highest));
        }
        exposed.sort_unstable();
        exposed.dedup();
        for &index in &exposed {
            let object = &self.objects[index];
            self.report(object, create_shared_file_warning(get_id(&object.metadata)));
        }
        exposed
    }

    /// Returns the first object with each id and version.
    fn check_duplicates(&mut self) -> Vec<&'a LoadedObject> {
        let (mut distinct, mut first_by_key) = (Vec::new(), HashMap::new());
        for object in self.objects {
            let version = object.metadata.get("version").map_or(Some(1), Value::as_u64);
            let Some((id, version)) = object.metadata["id"].as_str().zip(version) else { continue };
            match first_by_key.entry((id, version)) {
                Entry::Vacant(entry) => distinct.push(*entry.insert(object)),
                Entry::Occupied(entry) => {
                    let first = *entry.get();
                    self.report_pair(object, first, &|other_path| {
                        let other = match first.file_index == object.file_index {
                            true => "the manifest names this file twice".into(),
                            false => format!("so does {other_path}"),
                        };
                        let id = quote(id);
                        let message =
                            format!("this has the id {id} and version {version}, and {other}");
                        rules::DUPLICATE_ID.at("/id", message)
                    });
                }
            }
        }
        distinct
    }

    fn check_references(&mut self) {
        let ids = self.objects.iter().map(|object| get_id(&object.metadata));
        let mut ids: Vec<_> = ids.chain(self.unreadable_ids.iter().map(Text::as_str)).collect();
        ids.sort_unstable();
        ids.dedup();
        let mut hint_budget = 0..MAX_HINTS;
        for object in self.objects {
            let metadata = &object.metadata;
            let successor = metadata["superseded_by"].as_str();
            let mut references =
                Vec::from_iter(successor.map(|it| ("superseded_by", String::new(), it)));
            for member in ["references", "depends_on", "conflicts_with", "supersedes"] {
                let entries = list_strings(&metadata[member]);
                references.extend(entries.map(|(index, it)| (member, format!("/{index}"), it)));
            }
            for (member, suffix, reference) in references {
                let (id, pointer) = (strip_version(reference), format!("/{member}{suffix}"));
                if member == "supersedes" && reference == get_id(metadata) {
                    let message = format!("{} supersedes itself; add `@` and a version", quote(id));
                    self.report(object, rules::SUPERSESSION_CYCLE.at(pointer, message));
                } else if ids.binary_search(&id).is_err() {
                    let rule = match member {
                        "supersedes" | "superseded_by" => &rules::BROKEN_SUPERSESSION,
                        _ => &rules::BROKEN_REFERENCE,
                    };
                    let hint = hint_budget.next().map(|_| hint(id, ids.iter().copied()));
                    let message =
                        format!("no object has the id {}{}", quote(id), hint.unwrap_or_default());
                    self.report(object, rule.at(pointer, message));
                }
            }
        }
    }

    fn check_conflicts(&mut self, objects: Vec<&LoadedObject>) {
        let all: Vec<_> = objects.iter().map(|object| &object.metadata).collect();
        let active = objects.into_iter().zip(find_superseded(&all));
        let (active, metadata): (Vec<_>, Vec<_>) = active
            .filter(|(_, is_superseded)| !is_superseded)
            .map(|(it, _)| (it, &it.metadata))
            .unzip();
        for conflict in find_conflicts(&metadata) {
            let (rule, pointer, adjective, indices) = match conflict {
                Conflict::MultipleVersions(indices) => {
                    (&rules::MULTIPLE_ACTIVE_VERSIONS, "/version", "active", indices)
                }
                Conflict::DuplicateCanonical(indices) => {
                    (&rules::DUPLICATE_CANONICAL, "/authority", "canonical", indices)
                }
                Conflict::Declared { declarer, entry_index, target, is_ambiguous } => {
                    let rule = match is_ambiguous {
                        true => &rules::CONFLICT_AMBIGUOUS,
                        false => &rules::CONFLICT_DECLARED,
                    };
                    let message = describe_conflict(metadata[declarer], metadata[target]);
                    let finding = rule.at(format!("/conflicts_with/{entry_index}"), message);
                    self.report_pair(active[declarer], active[target], &|_| finding.clone());
                    continue;
                }
            };
            let first = indices[0];
            for &index in &indices[1..] {
                let id = quote(get_id(metadata[index]));
                let [first_version, version] = [first, index].map(|it| get_version(metadata[it]));
                self.report_pair(active[index], active[first], &|other_path| {
                    let message = format!(
                        "versions {first_version} and {version} of {id} are both {adjective}, and \
                         neither is superseded; the other is in {other_path}"
                    );
                    rule.at(pointer, message)
                });
            }
        }
    }

    fn check_owners(&mut self) {
        let unowned: Vec<_> =
            self.objects.iter().filter(|object| object.metadata.get("owner").is_none()).collect();
        let (rule, reason) = match self.manifest["health"]["require_owner"].as_bool() {
            Some(true) => (&rules::REQUIRED_OWNER, ", which `health.require_owner` requires"),
            // A project that does not use owners would get a warning for every file.
            _ if unowned.len() * 2 > self.objects.len() => return,
            _ => (&rules::MISSING_OWNER, ""),
        };
        for object in unowned {
            let message = format!("{} has no `owner`{reason}", quote(get_id(&object.metadata)));
            self.report(object, rule.at("", message));
        }
    }

    fn check_reachability(&mut self) {
        let roles = self.manifest["roles"].as_object().into_iter().flatten();
        let patterns = roles.flat_map(|(_, role)| list_strings(&role["include"]));
        let included = PatternSet::new(patterns.map(|(_, pattern)| pattern).collect());
        if included.is_empty() {
            return;
        }
        let lists = self.objects.iter().map(|object| &object.metadata);
        let lists = lists.flat_map(|metadata| [&metadata["references"], &metadata["depends_on"]]);
        let referenced: HashSet<_> =
            lists.flat_map(list_strings).map(|(_, reference)| strip_version(reference)).collect();
        for object in self.objects {
            let id = get_id(&object.metadata);
            if !included.matches_id(id) && !referenced.contains(id) {
                let message = format!("no role includes {}, and no object refers to it", quote(id));
                self.report(object, rules::ORPHANED.at("/id", message));
            }
        }
    }

    fn check_provenance(&mut self, object: &LoadedObject) {
        let (policy, metadata) = (&self.manifest["provenance"], &object.metadata);
        let is_true = |value: &Value| value.as_bool() == Some(true);
        let sources = metadata["sources"].as_array().unwrap_or_default();
        if is_true(&policy["required"])
            && sources.is_empty()
            && !is_true(&metadata["canonical_source"])
        {
            let message = format!(
                "{} has neither `sources` nor `canonical_source: true`, but `provenance.required` is set",
                quote(get_id(metadata))
            );
            self.report(object, rules::MISSING_PROVENANCE.at("", message));
        }
        for (index, source) in sources.iter().enumerate() {
            let scheme = source["uri"].as_str().and_then(get_scheme);
            let is_http = matches!(scheme.as_deref(), Some("http" | "https"));
            if is_true(&policy["require_digest"]) && is_http && source.get("digest").is_none() {
                let message = "this source has no `digest`, but `provenance.require_digest` is set";
                self.report(object, rules::MISSING_DIGEST.at(format!("/sources/{index}"), message));
            }
        }
    }

    fn check_principals(&mut self, object: &LoadedObject) {
        let manifest = self.manifest;
        let is_defined =
            |name| manifest["roles"].get(name).or(manifest["agents"].get(name)).is_some();
        for member in ["read", "write", "deny"] {
            for (index, name) in list_strings(&object.metadata["permissions"][member]) {
                if name != "*" && !name.ends_with(".*") && !is_defined(name) {
                    let message = format!("there is no role or agent {}", quote(name));
                    let pointer = format!("/permissions/{member}/{index}");
                    self.report(object, rules::INVALID_PERMISSION.at(pointer, message));
                }
            }
        }
    }

    fn report(&mut self, object: &LoadedObject, mut finding: Finding) {
        if let Some(pointer) = &object.manifest_pointer {
            finding.pointer.clone_from(pointer);
        }
        self.files[object.file_index].findings.push(finding);
    }

    /// Reports a finding on `object`, and on `other` for when only that file is checked.
    /// `create_finding` takes the quoted path of the opposite file.
    fn report_pair(
        &mut self,
        object: &LoadedObject,
        other: &LoadedObject,
        create_finding: &dyn Fn(&str) -> Finding,
    ) {
        let path = self.files[object.file_index].path.clone();
        let related = create_finding(&quote(&slash_path(&path)));
        let other_file = &mut self.files[other.file_index];
        other_file.related_findings.push((path, related));
        let finding = create_finding(&quote(&slash_path(&other_file.path)));
        self.report(object, finding);
    }
}
