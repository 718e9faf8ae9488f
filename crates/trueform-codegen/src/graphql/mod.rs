//! Lowers GraphQL queries to one JSON Schema, for the stages of the generator.
//!
//! A query `Name` becomes `NameQuery`, its variables, and `NameData`, in which enums are open. A
//! selection that is one fragment takes the fragment's name.

mod sources;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use graphql_lowering::apollo_compiler::executable::{Operation, Selection};
use graphql_lowering::apollo_compiler::schema::ExtendedType;
use graphql_lowering::apollo_compiler::validation::Valid;
use graphql_lowering::apollo_compiler::{ExecutableDocument, Name, Schema};
use graphql_lowering::{Lowering, select};
use heck::ToSnakeCase;
use trueform_core::{Map, Violation};

use crate::error::Error;
use crate::generator::Generator;
use crate::identifier::to_type_name;
use crate::module::Module;
use sources::Sources;

/// The copy of the GraphQL schema, beside the generated code.
const SDL_FILE: &str = "schema.graphqls";

/// A GraphQL schema that queries are written against. It may have object types, enums, the built-in
/// scalars and `Time`.
#[derive(Clone, Debug)]
pub struct GraphqlApi {
    sdl: Sources,
    pub(crate) operation_trait: Option<String>,
}

impl GraphqlApi {
    /// Returns the API with the schema `sdl`.
    pub fn new(sdl: impl Into<String>) -> Self {
        let sdl = Sources { text: sdl.into(), files: vec![(SDL_FILE.into(), 0)] };
        Self { sdl, operation_trait: None }
    }

    /// Reads the schema at `path`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { sdl: Sources::read(path.as_ref())?, operation_trait: None })
    }

    /// Has the variables of each query implement the trait at `path`, which has a type `Data` and the
    /// constants `NAME` and `DOCUMENT`. By default those two are inherent constants.
    #[must_use]
    pub fn operation_trait(self, path: impl Into<String>) -> Self {
        Self { operation_trait: Some(path.into()), ..self }
    }
}

impl Generator {
    /// Generates types for the variables and the data of each query in the file or directory at
    /// `path`. An unnamed query is named after its file.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, a query is not valid for `api`, or an option does not fit.
    pub fn generate_graphql_queries(
        &self,
        path: impl AsRef<Path>,
        api: &GraphqlApi,
    ) -> Result<Module, Error> {
        generate_module(self.clone(), path.as_ref(), api, false)
    }

    /// As [`generate_graphql_queries`](Self::generate_graphql_queries), with a record for each object
    /// type of `api`, and a copy of its schema.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, a query is not valid for `api`, or an option does not fit.
    pub fn generate_graphql_api(
        &self,
        path: impl AsRef<Path>,
        api: &GraphqlApi,
    ) -> Result<Module, Error> {
        generate_module(self.clone(), path.as_ref(), api, true)
    }
}

fn generate_module(
    mut generator: Generator,
    path: &Path,
    GraphqlApi { sdl, operation_trait }: &GraphqlApi,
    has_object_types: bool,
) -> Result<Module, Error> {
    let queries = Sources::read(path)?;
    let schema = Schema::parse_and_validate(&sdl.text, SDL_FILE)
        .map_err(|invalid| sdl.describe_errors(&invalid.errors))?;
    let document = ExecutableDocument::parse_and_validate(&schema, &queries.text, path)
        .map_err(|invalid| queries.describe_errors(&invalid.errors))?;
    let mut lowering = Lowering::new(&schema);
    let (mut files, mut records) = (BTreeMap::new(), Vec::new());
    if has_object_types {
        files.insert(SDL_FILE.to_owned(), sdl.text.clone());
        records = add_object_types(&mut lowering, &schema, sdl)?;
    }

    lowering.names_selections_by_path = true;
    for node in document.operations.iter() {
        let fail = |message| queries.locate_messages([(node.location(), message)]);
        let mut operation = Operation::clone(node);
        let file_stem = queries.find_file(node.location()).0.file_stem().unwrap_or_default();
        let file_name = Name::new(&to_type_name(&file_stem.to_string_lossy())).ok();
        operation.name = operation.name.or(file_name);
        let name = operation.name.as_ref().ok_or_else(|| fail("the query needs a name".into()))?;
        let type_name =
            to_type_name(&format!("{} query", name.strip_suffix("Query").unwrap_or(name)));
        let stem = type_name.strip_suffix("Query").filter(|it| !it.is_empty()).unwrap_or("Root");
        let file = format!("{}.graphql", stem.to_snake_case());
        if files.insert(file.clone(), print_operation(&document, &operation)).is_some() {
            return Err(fail(format!("another query has the type `{stem}Query` too; rename one")));
        }
        let [variables, data] = add_operation(&mut lowering, &document, &operation, stem)
            .map_err(|violation| fail(violation.message().into()))?;
        let items = emit_operation(&variables, &data, name, &file, operation_trait.as_deref());
        generator = generator.items(variables, items);
    }

    let lowered = lowering.finish(None);
    let definitions = lowered["definitions"].as_object().into_iter().flatten();
    let open_enums = definitions.filter(|(_, definition)| definition.get("minLength").is_some());
    generator = open_enums.fold(generator, |it, (name, _)| it.vocabulary(name.as_str()));
    let source = if has_object_types { &sdl.files[0].0 } else { path };
    let source_name = source.file_name().unwrap_or_default().to_string_lossy().replace('#', "_");
    let mut module = generator
        .only_records(records)
        .generate(&format!("{source_name} as JSON"), &format!("{lowered:#}\n"))?;
    files.into_iter().for_each(|(name, text)| module.add_file(name, text));
    let sdl_files = sdl.files.iter().map(|(path, _)| path).filter(|it| *it != Path::new(SDL_FILE));
    module.sources.extend(sdl_files.chain(queries.files.iter().map(|(path, _)| path)).cloned());
    Ok(module)
}

/// Adds each object type but the roots, and returns each one's name with a schema for it alone.
fn add_object_types(
    lowering: &mut Lowering<'_>,
    schema: &Schema,
    sdl: &Sources,
) -> Result<Vec<(String, String)>, Error> {
    let is_root =
        |name| schema.schema_definition.iter_root_operations().any(|it| it.1.name == name);
    let mut records = Vec::new();
    for (name, type_) in schema.types.iter().filter(|(_, type_)| !type_.is_built_in()) {
        if matches!(type_, ExtendedType::Object(_)) && !is_root(name.as_str()) {
            let mut alone = Lowering::new(schema);
            let root = lowering.object_type(name).and_then(|_| alone.object_type(name));
            let root =
                root.map_err(|it| sdl.locate_messages([(name.location(), it.message().into())]))?;
            records.push((name.to_string(), format!("{:#}\n", alone.finish(Some(&root)))));
        }
    }
    Ok(records)
}

/// Adds the variables and the data of `operation`, and returns the names of their types.
fn add_operation(
    lowering: &mut Lowering<'_>,
    document: &Valid<ExecutableDocument>,
    operation: &Operation,
    stem: &str,
) -> Result<[String; 2], Violation> {
    let name = operation.name.as_deref().unwrap_or(stem);
    let describe = |part: &str| format!("The {part} of the query `{name}`.");
    lowering.has_open_enums = false;
    let variables =
        lowering.variables(&format!("{stem}Query"), Some(&describe("variables")), operation)?;
    lowering.has_open_enums = true;
    let selected = select(document, operation, &Map::new())?;
    let type_name = &operation.selection_set.ty;
    let data = lowering.selection(
        &format!("{stem}Data"),
        Some(&describe("data")),
        type_name,
        &selected,
    )?;
    Ok([variables.to_string(), data.to_string()])
}

/// Returns the text of `operation`, with the fragments that it uses.
fn print_operation(document: &ExecutableDocument, operation: &Operation) -> String {
    let (mut names, mut pending) = (BTreeSet::new(), vec![&operation.selection_set]);
    while let Some(set) = pending.pop() {
        pending.extend(set.selections.iter().filter_map(|selection| match selection {
            Selection::Field(field) => Some(&field.selection_set),
            Selection::InlineFragment(fragment) => Some(&fragment.selection_set),
            Selection::FragmentSpread(spread) => {
                let name = &spread.fragment_name;
                names.insert(name).then(|| &document.fragments[name].selection_set)
            }
        }));
    }
    let fragments = names.into_iter().map(|name| format!("\n{}\n", document.fragments[name]));
    format!("{operation}\n{}", fragments.collect::<String>())
}

fn emit_operation(
    variables: &str,
    data: &str,
    name: &str,
    file: &str,
    operation_trait: Option<&str>,
) -> String {
    match operation_trait {
        Some(path) => format!(
            "impl {path} for {variables} {{
                type Data = super::{data};
                const NAME: &'static str = {name:?};
                const DOCUMENT: &'static str = include_str!({file:?});
            }}"
        ),
        None => format!(
            "impl {variables} {{
                /// The name of the query, whose response has a [`{data}`](super::{data}).
                pub const NAME: &'static str = {name:?};

                /// The text of the query, with the fragments that it uses.
                pub const DOCUMENT: &'static str = include_str!({file:?});
            }}"
        ),
    }
}
