//! The schemas and documents of a trial.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use heck::ToPascalCase;
use serde_json::Value as Json;
use trueform_core::strategy::proptest::strategy::Just;
use trueform_core::strategy::{Sampler, mutated};
use trueform_core::{Limits, Number, Value};

use trueform_load::Schema;
use trueform_load::syntax::{self, Syntax};
use trueform_schema::keywords::get_dialect_uri;
use trueform_schema::{DocumentKind, Draft, Json as _};

use super::examples::{collect_payload_examples, list_examples};
use super::generators::ROOT;
use super::random::Random;
use crate::files::read_text;

/// How many mutations are made of each valid document.
const MUTATIONS: usize = 30;

/// The same for an example from inside a schema, of which there can be thousands.
const EXAMPLE_MUTATIONS: usize = 3;

const RANDOM_DOCUMENTS: usize = 100;

pub(super) const STORE: &str = "SchemaStore";

pub(super) const CATALOG: &str = "well-known schemas";

const API_PREFIX: &str = "apis";
const CATALOG_PREFIX: &str = "catalog";
const FORMATS_PREFIX: &str = "formats";
const RANDOM_PREFIX: &str = "random";

const DRAFTS: [(&str, Draft); 5] = [
    ("draft4", Draft::Draft4),
    ("draft6", Draft::Draft6),
    ("draft7", Draft::Draft7),
    ("draft2019-09", Draft::Draft201909),
    ("draft2020-12", Draft::Draft202012),
];

/// Prefixes of URIs, each with the directory that stands for it.
type ReferenceDirectories = Vec<(String, PathBuf)>;

pub(super) struct Case {
    pub(super) name: String,
    /// `None` for a schema that has no file of its own.
    pub(super) path: Option<PathBuf>,
    pub(super) schema: Value,
    pub(super) references: ReferenceDirectories,
    /// Each with the definition that it is of, and its verdict where the suite gives one.
    pub(super) documents: Vec<(Option<String>, Value, Option<bool>)>,
}

pub(super) struct Document {
    pub(super) type_name: String,
    pub(super) value: Value,
    pub(super) is_valid: bool,
}

/// The sets of cases in `directory`, by name.
pub(super) fn load_published(directory: &Path) -> Result<Vec<(&'static str, Vec<Case>)>> {
    ensure!(directory.join("suite").is_dir(), "{} has no `suite/`", directory.display());
    Ok(vec![
        ("the official suite", load_suite(&directory.join("suite"))?),
        (
            "its optional patterns and numbers",
            load_tests(
                "optional",
                &directory.join("suite-optional"),
                Draft::Draft202012,
                &Vec::new(),
            )?,
        ),
        (
            "its optional formats",
            load_tests(
                FORMATS_PREFIX,
                &directory.join("suite-optional/format"),
                Draft::Draft202012,
                &Vec::new(),
            )?,
        ),
        (STORE, load_store(directory, "store")?),
        (CATALOG, load_store(directory, CATALOG_PREFIX)?),
        ("MCP", vec![load_protocol(&directory.join("protocols"), "mcp")?]),
        ("Agent Client Protocol", vec![load_protocol(&directory.join("protocols"), "acp")?]),
        (
            "API schemas",
            list_directory(&directory.join("apis"))
                .iter()
                .map(|it| load_api(it))
                .collect::<Result<_>>()?,
        ),
    ])
}

pub(super) fn build_edge_cases(root: &Path) -> Result<Vec<Case>> {
    let case = |(name, schema, [valid, invalid]): (_, _, [Json; 2])| {
        build_case(format!("edge/{name}"), schema, [(valid, Some(true)), (invalid, Some(false))])
    };
    let parse_case = |(index, [schema, valid, invalid]): (usize, &[&str; 3])| {
        let documents =
            vec![(None, valid.parse()?, Some(true)), (None, invalid.parse()?, Some(false))];
        Ok(Case {
            name: format!("edge/exact {index}"),
            path: None,
            schema: schema.parse()?,
            references: Vec::new(),
            documents,
        })
    };
    let exact_cases = super::edge_cases::EXACT_CASES.iter().enumerate().map(parse_case);
    let documents =
        list_directory(&root.join("xtask/templates/trial/documents")).into_iter().map(|path| {
            let (name, schema) = (format!("edge/{}", get_stem(&path)), read_document(&path)?);
            Ok(Case { name, path: None, schema, references: Vec::new(), documents: Vec::new() })
        });
    super::edge_cases::list_cases()
        .into_iter()
        .map(case)
        .chain(exact_cases)
        .chain(documents)
        .collect()
}

pub(super) fn build_random_cases(seeds: Range<u64>) -> Result<Vec<Case>> {
    let case = |seed| {
        let mut random = Random::new(seed);
        let schema = random.root();
        build_case(
            format!("{RANDOM_PREFIX}/{seed}"),
            schema,
            (0..RANDOM_DOCUMENTS).map(|_| (random.value(3), None)),
        )
    };
    seeds.map(case).collect()
}

fn build_case(
    name: String,
    schema: Json,
    documents: impl IntoIterator<Item = (Json, Option<bool>)>,
) -> Result<Case> {
    let documents =
        documents.into_iter().map(|(value, verdict)| Ok((None, value.try_into()?, verdict)));
    let documents = documents.collect::<Result<_>>()?;
    Ok(Case { name, path: None, schema: schema.try_into()?, references: Vec::new(), documents })
}

fn load_suite(directory: &Path) -> Result<Vec<Case>> {
    let references = vec![("http://localhost:1234/".into(), directory.join("remotes"))];
    let load_draft = |(name, draft): (&str, Draft)| {
        load_tests(
            &format!("suite/{name}"),
            &directory.join("tests").join(name),
            draft,
            &references,
        )
    };
    Ok(DRAFTS
        .into_iter()
        .map(load_draft)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect())
}

/// Loads the files of the official suite that are directly in `directory`.
fn load_tests(
    prefix: &str,
    directory: &Path,
    draft: Draft,
    references: &ReferenceDirectories,
) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for path in list_directory(directory)
        .iter()
        .filter(|path| path.extension().is_some_and(|it| it == "json"))
    {
        for (index, group) in read_document(path)?.as_array().unwrap_or_default().iter().enumerate()
        {
            let mut schema = group["schema"].clone();
            if let (None, Value::Object(members)) = (group["schema"].get("$schema"), &mut schema) {
                members.extend(get_dialect_uri(draft).map(|uri| ("$schema".into(), uri.into())));
            }
            let tests = group["tests"].as_array().unwrap_or_default().iter();
            let documents =
                tests.map(|test| (None, test["data"].clone(), test["valid"].as_bool())).collect();
            let name = format!("{prefix}/{}/{index}", get_stem(path));
            cases.push(Case {
                name,
                path: None,
                schema,
                references: references.clone(),
                documents,
            });
        }
    }
    Ok(cases)
}

/// Loads the subdirectory `prefix` of `parent`, which is laid out as SchemaStore's repository is.
fn load_store(parent: &Path, prefix: &str) -> Result<Vec<Case>> {
    let directory = parent.join(prefix);
    let hosts = ["https://json.schemastore.org/", "https://www.schemastore.org/"];
    let references = Vec::from(hosts.map(|host| (host.into(), directory.join("schemas"))));
    let case = |path: PathBuf| {
        let files = ["valid", "invalid"]
            .into_iter()
            .flat_map(|verdict| list_directory(&directory.join(verdict).join(get_stem(&path))));
        let documents =
            files.map(|file| Ok((None, read_document(&file)?, None))).collect::<Result<_>>()?;
        let name = format!("{prefix}/{}", get_stem(&path));
        Ok(Case {
            name,
            schema: read_document(&path)?,
            path: Some(path),
            references: references.clone(),
            documents,
        })
    };
    list_directory(&directory.join("schemas")).into_iter().map(case).collect()
}

fn load_protocol(directory: &Path, name: &str) -> Result<Case> {
    let path = directory.join(name).join("schema.json");
    // With one document of the root, all that the root leads to is compiled in full.
    let mut documents =
        vec![(None, r#"{"jsonrpc": "2.0", "id": 1, "method": "ping"}"#.parse()?, None)];
    for definition in list_directory(&directory.join(name).join("examples")) {
        for file in list_directory(&definition) {
            documents.push((Some(get_stem(&definition)), read_document(&file)?, Some(true)));
        }
    }
    let name = format!("protocols/{name}");
    Ok(Case {
        name,
        schema: read_document(&path)?,
        path: Some(path),
        references: Vec::new(),
        documents,
    })
}

/// The schema is the largest JSON file in `directory`, and the others are those that it refers to.
fn load_api(directory: &Path) -> Result<Case> {
    let schemas = list_directory(directory)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|it| it == "json"));
    let path = schemas.max_by_key(|path| path.metadata().map_or(0, |metadata| metadata.len()));
    let path = path.with_context(|| format!("{} has no schema", directory.display()))?;
    let mut documents = Vec::new();
    for file in list_directory(&directory.join("valid")) {
        documents.push((None, read_document(&file)?, Some(true)));
    }
    let name = format!("{API_PREFIX}/{}", get_stem(directory));
    Ok(Case {
        name,
        schema: read_document(&path)?,
        path: Some(path),
        references: Vec::new(),
        documents,
    })
}

impl Case {
    /// Whether every format asserts, whatever the dialect says.
    pub(super) fn asserts_formats(&self) -> bool {
        self.name.starts_with(FORMATS_PREFIX)
    }

    /// Whether its root is a schema, unlike that of an OpenAPI document or a CRD.
    pub(super) fn has_root(&self) -> bool {
        DocumentKind::detect(&self.schema.clone().into()) == DocumentKind::Schema
    }

    /// Whether the examples inside its schema are documents too.
    fn uses_examples(&self) -> bool {
        self.name.starts_with(API_PREFIX)
            || self.name.starts_with(CATALOG_PREFIX)
            || !self.has_root()
    }

    /// Whether its module is compiled and run.
    pub(super) fn has_documents(&self) -> bool {
        !self.documents.is_empty() || self.uses_examples()
    }

    /// Its documents and mutations of the valid ones, each with its verdict. `records` has the types of
    /// its module, and a published schema gives the examples of the first `record_count` of those.
    pub(super) fn collect_documents(
        &self,
        records: &BTreeMap<String, String>,
        record_count: usize,
    ) -> Result<Vec<Document>> {
        let schema = match &self.path {
            Some(path) => Schema::from_file(path, &self.references),
            None => Schema::from_text("schema.json", &self.schema.to_string(), &self.references),
        };
        let schema = schema.and_then(|it| {
            if self.asserts_formats() { it.with_format_assertion(true) } else { Ok(it) }
        });
        // Our validator shares the generator's model of a schema, so a random one has an independent oracle.
        let oracle = self
            .name
            .starts_with(RANDOM_PREFIX)
            .then(|| jsonschema::validator_for(&self.schema.clone().into()));
        let oracle = oracle.transpose().with_context(|| self.name.clone())?;
        let validator = schema.with_context(|| self.name.clone())?.validator;
        let graph = validator.graph();
        // Documents that were made for a test are small, and have few mutations that differ.
        let mutation_count = if self.path.is_some() { MUTATIONS } else { MUTATIONS / 6 };
        let mut originals = Vec::new();
        for (definition, value, verdict) in &self.documents {
            let (address, type_name) = match definition {
                Some(name) => (format!("/$defs/{name}"), name.to_pascal_case()),
                None => (String::new(), ROOT.into()),
            };
            let type_name = records.get(&address).cloned().unwrap_or(type_name);
            originals.push((address, type_name, value.clone(), *verdict, mutation_count));
        }
        if self.uses_examples() {
            let mut payload_examples = collect_payload_examples(&self.schema);
            let record_count = if self.path.is_some() { record_count } else { records.len() };
            for (address, type_name) in records.iter().take(record_count) {
                let own = graph.find(address).into_iter().flat_map(|id| list_examples(graph, id));
                // Published examples are not always valid, so the validator labels them.
                let values = own.chain(payload_examples.remove(address).unwrap_or_default());
                originals.extend(values.map(|value| {
                    (address.clone(), type_name.clone(), value, None, EXAMPLE_MUTATIONS)
                }));
            }
        }
        let (mut all, mut sampler) = (Vec::new(), Sampler::new(0));
        for (address, type_name, value, verdict, mutation_count) in originals {
            let id =
                graph.find(&address).with_context(|| format!("{}: no {address}", self.name))?;
            let label_document = |value: Value, verdict: Option<bool>| Document {
                type_name: type_name.clone(),
                is_valid: verdict
                    .or_else(|| {
                        Some(
                            oracle
                                .as_ref()
                                .filter(|_| fits_double(&value))?
                                .is_valid(&value.clone().into()),
                        )
                    })
                    .unwrap_or_else(|| validator.accepts(id, &value) == Ok(true)),
                value,
            };
            let original = label_document(value.clone(), verdict);
            let count = if original.is_valid { mutation_count } else { 0 };
            let strategy = mutated(Just(value));
            all.push(original);
            all.extend(
                (0..count)
                    .filter_map(|_| sampler.draw(&strategy))
                    .map(|value| label_document(value, None)),
            );
        }
        Ok(all)
    }
}

/// Whether `jsonschema`, which computes with doubles, sees each number of `value` exactly.
fn fits_double(value: &Value) -> bool {
    let is_exact = |number: Number| {
        number.as_f64().abs() < 1e15 && Number::try_from(number.as_f64()) == Ok(number)
    };
    value.as_number().is_none_or(is_exact)
        && value.items().iter().chain(value.members().map(|it| it.1)).all(fits_double)
}

fn read_document(path: &Path) -> Result<Value> {
    let text = read_text(path)?;
    let options = serde_saphyr::options! { strict_booleans: true };
    match Syntax::from_path(path).unwrap_or(Syntax::Yaml) {
        Syntax::Json => text.parse().map_err(anyhow::Error::from),
        Syntax::Yaml => {
            serde_saphyr::from_str_with_options(&text, options).map_err(anyhow::Error::from)
        }
        other => {
            syntax::Document::parse(text.as_bytes(), other, Limits::DEFAULT, Default::default())
                .and_then(|document| document.decode(Limits::DEFAULT))
                .map_err(|error| error.finding.into())
        }
    }
    .with_context(|| path.display().to_string())
}

/// What a directory has, in order. One that does not exist has nothing.
fn list_directory(directory: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        directory.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn get_stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.strip_suffix(".json").unwrap_or(&name).into()
}
