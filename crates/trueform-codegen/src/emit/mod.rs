//! Writes the model as Rust: a file for each type, an index of them, and `mod.rs`.

mod accessors;
mod arbitrary;
mod attributes;
mod choices;
mod code;
mod constraints;
mod constructor;
mod conversions;
mod docs;
mod enums;
pub(crate) mod index;
mod json_schema;
mod objects;
mod predicates;
mod reuse;
mod scan;
pub(crate) mod single_file;
mod statements;
mod tagged;
mod types;
mod unions;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use heck::ToSnakeCase;
use trueform_core::message::printable;
use trueform_load::Schema;

use crate::error::Error;
use crate::ir::{Graph, Id};
use crate::model::{
    Definition, Element, Feature, Generic, Model, Shape, TextConstraints, Type, TypeId,
};
use crate::options::{Fingerprints, Options};
use crate::typify_adapter::is_valid_identifier;
use code::{concat_map, escape, quote, text_if};
use index::{HEADER, Index, SKIP_RUSTFMT};

/// Names that no module may have: ours, the crates that the code names, and Windows' devices.
const RESERVED_MODULES: &str =
    "index mod predicates strings std core trueform_core jiff kind aux con nul prn";

const DEFINITIONS_STATIC: &str = r#"#[cfg(feature = "schemars")]
    static DEFINITIONS: trueform_core::__private::Definitions = trueform_core::__private::Definitions::new(
        include_str!("definitions.json"),
    );"#;

struct Emitter<'a> {
    definitions: &'a [Definition],
    graph: &'a Graph,
    options: &'a Options,
    depends_on_spelling: bool,
    /// The type or the alias of each definition that has one.
    declared_types: HashMap<Id, TypeId>,
}

pub(crate) struct Output {
    /// The text of each file by its name.
    pub(crate) files: BTreeMap<String, String>,
    pub(crate) fingerprints: Fingerprints,
    pub(crate) features: BTreeSet<Feature>,
}

/// `max_bytes` is the limit on the total size of the files.
pub(crate) fn emit_files(
    model: &Model,
    schema: &Schema,
    options: &Options,
    max_bytes: usize,
) -> Result<Output, Error> {
    let (definitions, graph) = (&model.definitions[..], schema.graph());
    let mut type_names: HashSet<_> = definitions.iter().flat_map(list_type_names).collect();
    let mut requested = options.items.keys().chain(options.records.iter().flat_map(BTreeMap::keys));
    if let Some(name) = requested.find(|name| definitions.iter().all(|it| it.name != **name)) {
        return Err(Error::UnknownType(name.clone()));
    }
    let declared = definitions.iter().zip(0..).filter(|it| it.0.hint.is_declared());
    let emitter = Emitter {
        definitions,
        graph,
        options,
        depends_on_spelling: predicates::depends_on_spelling(graph),
        declared_types: declared.filter_map(|(it, id)| Some((it.source?, id))).collect(),
    };
    let mut compiler = predicates::Compiler::new(model, schema);
    let fingerprints = emitter.compute_fingerprints();
    let mut exporter = json_schema::Exporter::new(model, graph, max_bytes / 4);
    let mut module_names = RESERVED_MODULES.split(' ').map(String::from).collect();
    let mut files = BTreeMap::from([("schema.json".into(), schema.text())]);
    let mut index = Index::default();
    for definition @ Definition { name, shape, .. } in definitions {
        if let Some(path) = emitter.find_reused_module(name, &fingerprints)? {
            let choices = shape.get_choices().iter().map(|it| it.name.as_str());
            index.reused.entry(path).or_default().extend(choices.chain([name.as_str()]));
            continue;
        }
        let module = claim_module_name(name, &mut module_names);
        let markers = tagged::needs_markers(shape)
            .then(|| claim_module_name(&format!("{name}Variants"), &mut module_names));
        let constructors =
            emitter.plan_constructors(definition, |name| type_names.insert(name.into()));
        let mut own_types = list_type_names(definition);
        own_types.extend(constructors.iter().filter_map(|it| it.init_name.clone()));
        let own_schema = options.records.as_ref().and_then(|records| records.get(name));
        let schema_file = own_schema.map(|_| format!("{module}.schema.json"));
        files.extend(schema_file.clone().zip(own_schema.cloned()));

        let declaration =
            emitter.emit_type(definition, markers.as_deref().unwrap_or_default(), &constructors);
        let docs = emitter.emit_type_docs(definition);
        let mut items = vec![docs + &add_attributes(declaration, definition)];
        match shape {
            Shape::Checked(_, check) => {
                items.push(compiler.emit_check_function(check, definition.scope));
            }
            Shape::Struct(object) => {
                for source in object.pattern_fields.iter().flat_map(|it| &it.patterns) {
                    compiler.features.extend(TextConstraints::from_pattern(source).list_features());
                }
            }
            Shape::Text(constraints) => compiler.features.extend(constraints.list_features()),
            _ => {}
        }
        if !matches!(shape, Shape::Alias(_)) {
            items.extend(emitter.emit_record(definition, schema_file));
            items.extend(options.items.get(name).map(|code| escape(code)));
            items.extend(options.has_proptest.then(|| emitter.emit_arbitrary(definition)));
            items.extend(options.has_schemars.then(|| exporter.export(definition)));
        }
        let (code, core_names) = code::resolve_names(&items.join("\n\n"), &own_types);
        let source = concat_map(definition.source, |id| {
            format!("// Source: {}\n", format_location(schema, id))
        });
        files.insert(
            format!("{module}.rs"),
            format!("{HEADER}{source}{SKIP_RUSTFMT}\n{}", code::indent(&code)),
        );
        index.core_names.extend(core_names);
        index.exports.insert(module, own_types.into_iter().chain(markers).collect());
    }
    let shared_functions = compiler.emit_shared_functions();
    if !shared_functions.is_empty() {
        let code = code::indent(&code::resolve_names(&shared_functions, &[]).0);
        files.insert(
            format!("{}.rs", predicates::MODULE),
            format!("{HEADER}{SKIP_RUSTFMT}\n{code}"),
        );
        index.exports.insert(predicates::MODULE.into(), Vec::new());
    }
    files.extend(options.has_schemars.then(|| ("definitions.json".into(), exporter.into_json())));
    let definitions = text_if(options.has_schemars, DEFINITIONS_STATIC);
    let samples =
        concat_map(options.has_proptest.then_some(&emitter), Emitter::emit_embedded_schema);
    let statics = format!(
        "static SCHEMA: &str = include_str!(\"schema.json\");\n\n{definitions}\n\n{samples}"
    );
    index.add_files(&statics, &mut files);
    if let Some(path) = &options.runtime_path {
        let import = format!("{SKIP_RUSTFMT}\nuse {path} as trueform_core;\n");
        let sources = files.iter_mut().filter(|(name, _)| name.ends_with(".rs"));
        sources.for_each(|(_, text)| *text = text.replacen(SKIP_RUSTFMT, &import, 1));
    }
    let mut features = compiler.features;
    features.extend(model.definitions.iter().filter_map(|it| it.layout.format_feature));
    Ok(Output { files, fingerprints, features })
}

fn has_empty_value(ty: &Type) -> bool {
    [Generic::Map, Generic::Option, Generic::Set, Generic::Vec].into_iter().any(|it| ty.is(it))
}

/// Inserts the attributes of `definition` after the lines of docs that `declaration` may start with.
fn add_attributes(mut declaration: String, definition: &Definition) -> String {
    let lines =
        declaration.split_inclusive('\n').take_while(|it| it.trim_start().starts_with("///"));
    // The type that checks the JSON of a replaced one is an implementation detail.
    let attribute = attributes::format_deprecation(&definition.hint.annotations.deprecation)
        + text_if(definition.hint.path.contains(&Element::Json), "#[doc(hidden)]\n");
    declaration.insert_str(lines.map(str::len).sum(), &attribute);
    declaration
}

/// Returns the file and the pointer of the subschema `id`, as text for one line of a comment.
fn format_location(schema: &Schema, id: Id) -> String {
    let (file, pointer) = schema.origin(&schema.graph()[id].pointer);
    let location = format!("{file}{}{pointer}", text_if(!pointer.is_empty(), "#"));
    printable(&location).trim_end().into()
}

fn list_type_names(definition: &Definition) -> Vec<String> {
    let inner =
        if let Shape::Tagged(it) = &definition.shape { it.inner_name.clone() } else { None };
    let choices = definition.shape.get_choices().iter().map(|it| it.name.clone());
    [definition.name.clone()].into_iter().chain(inner).chain(choices).collect()
}

/// The names of modules must differ even on a file system that ignores case.
fn claim_module_name(type_name: &str, claimed: &mut HashSet<String>) -> String {
    let name = type_name.to_snake_case();
    let is_device = matches!(
        name.as_bytes(),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    let plain = (is_valid_identifier(&name) && !is_device).then(|| name.clone());
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    let mut candidates = plain.into_iter().chain([format!("{name}_")]).chain(numbered);
    candidates.find(|candidate| claimed.insert(candidate.clone())).unwrap_or_default()
}

impl Emitter<'_> {
    /// `markers` is the name of the module for the marker types of its variants.
    fn emit_type(
        &self,
        definition: &Definition,
        markers: &str,
        constructors: &[constructor::Constructor<'_>],
    ) -> String {
        let (name, constructors) = (&definition.name, constructor::emit_constructors(constructors));
        match &definition.shape {
            Shape::Alias(ty) => format!("pub type {name} = {};", self.emit_plain_type_name(ty)),
            Shape::Newtype(ty) => format!(
                "{1}
                pub struct {name}(pub {0});

                @impl_newtype!({name}({0}));",
                self.emit_type_name(ty),
                self.emit_comparable_derives(
                    definition.layout.compares_as_json,
                    if has_empty_value(ty) { "Clone, Debug, Default" } else { "Clone, Debug" }
                ),
            ),
            Shape::Checked(ty, check) => self.emit_checked(definition, ty, check),
            Shape::Text(text) => self.emit_text(name, text),
            Shape::Number(ty, limits) => self.emit_number(definition, ty, limits),
            Shape::Enumeration(enumeration) => self.emit_enumeration(name, enumeration),
            Shape::Struct(object) => self.emit_struct(definition, object, constructors),
            Shape::Tagged(tagged) => self.emit_tagged(definition, tagged, markers, constructors),
            Shape::Union(union) => self.emit_union(definition, union),
        }
    }

    fn emit_record(
        &self,
        Definition { name, record, shape, .. }: &Definition,
        schema_file: Option<String>,
    ) -> Option<String> {
        let is_root = *record == Some(self.graph.entry());
        let rules =
            self.options.rules_function.as_ref().filter(|_| is_root || schema_file.is_some());
        let schema = match schema_file {
            Some(file) => format!("include_str!({file:?});"),
            None if (*record)? == Graph::ROOT => "super::SCHEMA;".into(),
            None => format!(
                "super::SCHEMA;\nconst POINTER: &'static str = {};",
                quote(&self.graph[(*record)?].get_address())
            ),
        };
        let formats = concat_map(self.options.asserts_formats, |it| {
            format!("\nconst ASSERTS_FORMATS: @Option<bool> = Some({it});")
        });
        // The `FromStr` of a string type takes the string itself.
        let is_string = matches!(shape, Shape::Text(_))
            || matches!(shape, Shape::Enumeration(it) if it.has_only_strings());
        Some(format!(
            "impl @Record for {name} {{
                const FORMAT: &'static str = {};
                const SCHEMA: &'static str = {schema}{formats}

                {}
            }}

            {}",
            quote(self.options.format.as_ref().filter(|_| is_root).unwrap_or(name)),
            concat_map(rules, |it| format!(
                "fn check(&self) -> @Vec<@Finding> {{\n{}(self)\n}}",
                escape(it)
            )),
            text_if(!is_string, &format!("@impl_from_json!({name});")),
        ))
    }
}
