//! The public entry point, which runs the stages in order.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use trueform_core::pointer;
use trueform_load::Schema;

use crate::identifier::{is_type_name, to_type_name};
use crate::model::{Feature, Shape};
use crate::options::Options;
use crate::{Error, Module, emit, layout, lower, naming};

/// The output is at most this many times the size of the schema, plus [`EXTRA_OUTPUT_BYTES`].
const MAX_OUTPUT_FACTOR: usize = 100;
const EXTRA_OUTPUT_BYTES: usize = 1_000_000;

/// After a pass with less than this budget, the last pass has none.
const MIN_BUDGET_BYTES: usize = 10_000;

/// Turns schemas into modules of Rust. See the [crate's page](crate) for an example.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Generator {
    options: Options,
    reference_directories: Vec<(String, PathBuf)>,
}

impl Generator {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the root type. By default it is named after the schema's title, or else its file.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.options.root_name = Some(name.into());
        self
    }

    /// Reads each referenced schema whose URI starts with `prefix` from `directory`, where the rest of
    /// the URI is its path. Nothing is ever fetched.
    pub fn refs(mut self, prefix: impl Into<String>, directory: impl Into<PathBuf>) -> Self {
        self.reference_directories.push((prefix.into(), directory.into()));
        self
    }

    /// Sets the root type's `Record::FORMAT`, which by default is the type's name.
    pub fn format(mut self, format: impl Into<String>) -> Self {
        self.options.format = Some(format.into());
        self
    }

    /// Has `Record::check` of the root type call this function, such as `crate::rules::check`. It
    /// takes the record by reference, and returns a `Vec<Finding>`.
    pub fn rules(mut self, function: impl Into<String>) -> Self {
        self.options.rules_function = Some(function.into());
        self
    }

    /// Makes the string with this `title` an enum of the values that its description lists, as
    /// ``- `value`: meaning``, with a variant for all others.
    pub fn vocabulary(mut self, title: impl Into<String>) -> Self {
        self.options.vocabularies.push(title.into());
        self
    }

    /// Marks enums `#[non_exhaustive]`, for a schema that gains variants over time.
    pub fn non_exhaustive(mut self) -> Self {
        self.options.is_non_exhaustive = true;
        self
    }

    /// Names every type after its `title`, where it has one, and not after its key or its parent.
    /// Scalar types with the same title and content become one. A name then depends on the other
    /// titles in the schema.
    pub fn prefer_titles(mut self) -> Self {
        self.options.prefers_titles = true;
        self
    }

    /// Keeps members of which at least or at most one must be present as plain optional fields in a
    /// checked wrapper. By default they share one field, whose type enforces that.
    pub fn prefer_predicates(mut self) -> Self {
        self.options.prefers_predicates = true;
        self
    }

    /// Keeps the object of an optional member inline. By default it is boxed, so that the size of a
    /// type follows what it must contain.
    pub fn inline_objects(mut self) -> Self {
        self.options.inlines_objects = true;
        self
    }

    /// Gives a required member with one valid value a field, whose type is an enum of that value.
    /// By default it is an associated constant.
    pub fn constant_fields(mut self) -> Self {
        self.options.keeps_constant_fields = true;
        self
    }

    /// Generates only the subschemas that this is called with, and what they need. `location` is
    /// the name of a definition, or `#/pointer`, or `FILE#/pointer` for a referenced file.
    pub fn only(mut self, location: impl Into<String>) -> Self {
        self.options.only.push(location.into());
        self
    }

    /// Derives this trait, such as `PartialOrd`, for every struct and enum.
    pub fn derive(mut self, path: impl Into<String>) -> Self {
        self.options.derives.push(path.into());
        self
    }

    /// Adds this attribute, such as `#[must_use]`, to every struct and enum.
    pub fn attribute(mut self, attribute: impl Into<String>) -> Self {
        self.options.attributes.push(attribute.into());
        self
    }

    /// Has the code use trueform-core through this path, such as `my_runtime::core` or `crate::rt`.
    pub fn runtime_path(mut self, path: impl Into<String>) -> Self {
        self.options.runtime_path = Some(path.into());
        self
    }

    /// Names a type, a field or a variant. `location` is as for [`only`](Self::only), or is the name
    /// that a type would get.
    ///
    /// A lowercase `name` is for the field of an entry of `properties`. A branch of a union, and a
    /// location that ends in `/enum/INDEX`, name a variant. Identical subschemas that are given one
    /// name become one type.
    pub fn rename(mut self, location: impl Into<String>, name: impl Into<String>) -> Self {
        self.options.renames.insert(location.into(), name.into());
        self
    }

    /// Uses the type `path` for the subschema at `location`, which is as for [`only`](Self::only).
    /// It needs `Clone`, `Debug` and serde's traits. The schema's assertions are checked when a value
    /// is read, and what is written is up to that type.
    pub fn replace(mut self, location: impl Into<String>, path: impl Into<String>) -> Self {
        self.options.replacements.insert(location.into(), path.into());
        self
    }

    /// As [`replace`](Self::replace), for every subschema with this `format` that lists no values.
    pub fn format_type(mut self, format: impl Into<String>, path: impl Into<String>) -> Self {
        self.options.format_types.insert(format.into(), path.into());
        self
    }

    /// As [`replace`](Self::replace), for every subschema whose `x-rust-type` names this crate.
    pub fn rust_type_crate(mut self, name: impl Into<String>) -> Self {
        self.options.rust_type_crates.push(name.into());
        self
    }

    /// Makes records only of the root and of these types, and writes no aliases for definitions.
    /// Each is given with the text of a schema for it alone, and gets the [`rules`](Self::rules). A
    /// root that asserts nothing gets no type.
    pub fn only_records(mut self, records: impl IntoIterator<Item = (String, String)>) -> Self {
        self.options.records = Some(records.into_iter().collect());
        self
    }

    /// Adds Rust items to the file of the type with this name.
    pub fn items(mut self, type_name: impl Into<String>, code: impl Into<String>) -> Self {
        self.options.items.insert(type_name.into(), code.into());
        self
    }

    /// Takes the types that this schema shares with another from that one's `module`, which your
    /// crate has at `path`, such as `crate::orders`. Types are shared if they have one name, so
    /// generating fails if two such types differ. Records, tagged unions and recursive types are
    /// never shared.
    pub fn reuse(mut self, path: impl Into<String>, module: &Module) -> Self {
        self.options.reused_modules.push((path.into(), module.fingerprints.clone()));
        self
    }

    /// Overrides the dialect, by which `format` asserts up to draft 7 and is an annotation from
    /// 2019-09 on. With `true` each standard format asserts, and with `false` none does.
    pub fn assert_formats(mut self, is_asserted: bool) -> Self {
        self.options.asserts_formats = Some(is_asserted);
        self
    }

    /// Implements `schemars::JsonSchema`, behind your crate's feature `schemars`. That must turn on
    /// `trueform-core/schemars`.
    pub fn schemars(mut self) -> Self {
        self.options.has_schemars = true;
        self
    }

    /// Implements proptest's `Arbitrary`, behind your crate's feature `proptest`. That must turn on
    /// `trueform-core/proptest`.
    pub fn proptest(mut self) -> Self {
        self.options.has_proptest = true;
        self
    }

    /// Generates types for the JSON or YAML file at `path`, and reads the files that it refers to.
    /// `FILE#/pointer` or `FILE#anchor` selects a subschema as the root.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, the schema is broken, or an option does not fit it.
    pub fn generate_file(&self, path: impl AsRef<Path>) -> Result<Module, Error> {
        self.run_stages(Schema::from_file(path.as_ref(), &self.reference_directories)?)
    }

    /// Generates types for the text of a schema. `file_name`, which may end in a fragment, is only
    /// what messages and the root type are named after: no file is read, except from the directories
    /// given to [`refs`](Self::refs).
    ///
    /// # Errors
    ///
    /// If the schema is broken, or an option does not fit it.
    pub fn generate(&self, file_name: &str, schema: &str) -> Result<Module, Error> {
        self.run_stages(Schema::from_text(file_name, schema, &self.reference_directories)?)
    }

    fn run_stages(&self, schema: Schema) -> Result<Module, Error> {
        let schema = &match self.options.asserts_formats {
            Some(is_asserted) => schema.with_format_assertion(is_asserted)?,
            None => schema,
        };
        let (options, graph) = (&self.options, schema.graph());
        if let Some(name) = options.root_name.as_ref().filter(|name| !is_type_name(name)) {
            return Err(Error::InvalidTypeName(name.clone(), to_type_name(name)));
        }
        options.validate()?;
        let schema_bytes: usize = schema.text().split_whitespace().map(str::len).sum();
        let max_bytes = MAX_OUTPUT_FACTOR * schema_bytes + EXTRA_OUTPUT_BYTES;
        // Lowering only estimates the output size, so it is repeated with less until the output fits.
        let mut budget = max_bytes;
        let (model, emit::Output { files, fingerprints, features }) = loop {
            if let Some(mut model) = lower::lower_schema(schema, options, budget)? {
                naming::assign_names(&mut model, options)?;
                layout::compute_layout(&mut model.definitions, options)?;
                let output = emit::emit_files(&model, schema, options, max_bytes)?;
                if budget == 0 || output.files.values().map(String::len).sum::<usize>() <= max_bytes
                {
                    break (model, output);
                }
            }
            budget = if budget > MIN_BUDGET_BYTES { budget / 3 } else { 0 };
        };
        let describe_check = |(id, keyword, reason): (usize, Option<&str>, &str)| {
            let parent = &graph[id].pointer;
            let pointer = keyword.map_or_else(|| parent.clone(), |it| pointer::member(parent, it));
            (pointer, format!("checked by a predicate: {reason}"))
        };
        let records = (model.definitions.iter())
            .filter_map(|it| Some((graph[it.record?].get_address(), it.name.clone())))
            .collect();
        let (mut checks, mut warnings) = (BTreeSet::new(), BTreeSet::new());
        for definition in &model.definitions {
            match &definition.shape {
                Shape::Checked(_, it) => {
                    checks.extend(it.reasons.iter().copied().map(describe_check))
                }
                Shape::Union(union) => warnings.extend(union.variants.iter().filter_map(|it| {
                    let ((id, reason), name) = (it.content.unreachable?, &definition.name);
                    let message = format!("no value becomes `{name}::{}`: {reason}", it.identifier);
                    Some((graph[id].pointer.clone(), message))
                })),
                _ => {}
            }
        }
        let root = model.definitions.into_iter().find(|it| it.record == Some(graph.entry()));
        Ok(Module {
            records,
            files,
            fingerprints,
            root: root.map(|definition| definition.name),
            coverage: model.coverage,
            checks: schema.diagnostics(checks),
            warnings: schema.diagnostics(warnings),
            features: features.into_iter().map(Feature::as_str).collect(),
            sources: schema.paths(),
        })
    }
}
