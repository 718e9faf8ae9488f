//! The options of one module, as a `[[generate]]` table has them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::generator::Generator;

/// One module to generate. Most fields stand for the method of [`Generator`] that they link to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entry {
    /// `FILE`, `FILE#/pointer` or `FILE#anchor`. A `.graphql` or `.gql` file holds queries, unless
    /// [`operations`](Self::operations) is set.
    pub schema: PathBuf,
    /// The module's directory, or a file that ends in `.rs`.
    pub out: PathBuf,
    /// [`Generator::name`]
    pub name: Option<String>,
    /// [`Generator::refs`], by prefix.
    #[serde(default)]
    pub refs: BTreeMap<String, PathBuf>,
    /// Directories whose schemas are found by their `$id`, as by `refs` with an empty prefix.
    #[serde(default)]
    pub schema_directories: Vec<PathBuf>,
    /// [`Generator::only`]
    #[serde(default)]
    pub only: Vec<String>,
    /// [`Generator::derive`]
    #[serde(default)]
    pub derive: Vec<String>,
    /// [`Generator::attribute`]
    #[serde(default)]
    pub attributes: Vec<String>,
    /// [`Generator::runtime_path`]
    pub runtime_path: Option<String>,
    /// [`Generator::rename`]
    #[serde(default)]
    pub rename: BTreeMap<String, String>,
    /// [`Generator::replace`]
    #[serde(default)]
    pub replace: BTreeMap<String, String>,
    /// [`Generator::format_type`]
    #[serde(default)]
    pub formats: BTreeMap<String, String>,
    /// [`Generator::rust_type_crate`]
    #[serde(default)]
    pub rust_type_crates: Vec<String>,
    /// [`Generator::inline_objects`]
    #[serde(default)]
    pub inline_objects: bool,
    /// [`Generator::constant_fields`]
    #[serde(default)]
    pub constant_fields: bool,
    /// [`Generator::non_exhaustive`]
    #[serde(default)]
    pub non_exhaustive: bool,
    /// [`Generator::schemars`]
    #[serde(default)]
    pub schemars: bool,
    /// [`Generator::proptest`]
    #[serde(default)]
    pub proptest: bool,
    /// [`Generator::assert_formats`]
    pub assert_formats: Option<bool>,
    /// [`Generator::prefer_titles`]
    #[serde(default)]
    pub prefer_titles: bool,
    /// [`Generator::prefer_predicates`]
    #[serde(default)]
    pub prefer_predicates: bool,
    /// [`Generator::only_records`], with no record but the root.
    #[serde(default)]
    pub only_root_record: bool,
    /// [`Generator::format`]
    pub record_format: Option<String>,
    /// [`Generator::rules`]
    pub rules: Option<String>,
    /// [`Generator::vocabulary`]
    #[serde(default)]
    pub vocabularies: Vec<String>,
    /// The path of the module in its crate, such as `crate::orders`, for the `reuse` of later entries.
    pub module: Option<String>,
    /// [`Generator::reuse`], by the `module` of an earlier entry. The nearest such entry counts.
    #[serde(default)]
    pub reuse: Vec<String>,
    /// A GraphQL file of queries, or a directory of such files. `schema` is then their GraphQL
    /// schema, each of whose object types becomes a record too.
    pub operations: Option<PathBuf>,
    /// The path of the trait that the variables of each GraphQL query implement.
    pub operation_trait: Option<String>,
}

impl Entry {
    /// Returns an entry with the default options.
    pub fn new(schema: impl Into<PathBuf>, out: impl Into<PathBuf>) -> Self {
        Self { schema: schema.into(), out: out.into(), ..Self::default() }
    }

    /// Returns a generator with its options, except `reuse`, which takes the modules of other entries.
    pub fn to_generator(&self) -> Generator {
        type Setter = fn(Generator) -> Generator;
        let flags: [(bool, Setter); 8] = [
            (self.inline_objects, Generator::inline_objects),
            (self.constant_fields, Generator::constant_fields),
            (self.non_exhaustive, Generator::non_exhaustive),
            (self.schemars, Generator::schemars),
            (self.proptest, Generator::proptest),
            (self.prefer_titles, Generator::prefer_titles),
            (self.prefer_predicates, Generator::prefer_predicates),
            (self.only_root_record, |generator| generator.only_records([])),
        ];
        let setters = flags.into_iter().filter(|(is_set, _)| *is_set);
        let mut generator = setters.fold(Generator::new(), |generator, (_, set)| set(generator));
        generator = self.name.iter().fold(generator, Generator::name);
        generator = self.refs.iter().fold(generator, |it, (prefix, path)| it.refs(prefix, path));
        generator = self.schema_directories.iter().fold(generator, |it, path| it.refs("", path));
        generator = self.only.iter().fold(generator, Generator::only);
        generator = self.derive.iter().fold(generator, Generator::derive);
        generator = self.attributes.iter().fold(generator, Generator::attribute);
        generator = self.runtime_path.iter().fold(generator, Generator::runtime_path);
        generator = self.rename.iter().fold(generator, |it, (key, name)| it.rename(key, name));
        generator = self.replace.iter().fold(generator, |it, (key, path)| it.replace(key, path));
        generator = self.formats.iter().fold(generator, |it, (key, ty)| it.format_type(key, ty));
        generator = self.rust_type_crates.iter().fold(generator, Generator::rust_type_crate);
        generator = self.assert_formats.into_iter().fold(generator, Generator::assert_formats);
        generator = self.record_format.iter().fold(generator, Generator::format);
        generator = self.rules.iter().fold(generator, Generator::rules);
        self.vocabularies.iter().fold(generator, Generator::vocabulary)
    }

    /// Makes its paths relative to the current directory, from being relative to `directory`.
    pub(super) fn resolve_paths(&mut self, directory: &Path) {
        let paths = [&mut self.schema, &mut self.out].into_iter().chain(&mut self.operations);
        for path in paths.chain(self.refs.values_mut()).chain(&mut self.schema_directories) {
            *path = directory.join(&path);
        }
    }
}
