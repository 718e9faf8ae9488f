//! From files to one schema document that holds all that it refers to.

mod files;
mod identifiers;
mod lint;
mod location;
mod openapi;
mod problems;
mod retrieval;
mod unrecognized;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jsonschema::{Retrieve, Uri};
use trueform_core::message::hint;
use trueform_core::validate::{Graph, Validator};
use trueform_core::{Map, Value, pointer};
use trueform_schema::document::{BUNDLE_MEMBER, detect_draft};
use trueform_schema::keywords::get_dialect_uri;
use trueform_schema::{DocumentKind, Id, Problem, ProblemKind};

use trueform_core::Diagnostic;

use crate::rules::SCHEMA_NOTE;
use crate::{Error, Request, RetrieveError};
use files::{Files, Source};
pub use identifiers::IdIndex;
pub use lint::lint_schema;
pub(crate) use location::join_uri_path;
pub use location::{FormatPolicy, LoadOptions, SchemaLocation, path_for};

/// The base URI of a schema with no `$id`. It is deep enough for references that start with `..`,
/// and says nothing of the machine.
const BASE: &str = "file:///_/_/_/_/_/_/";

/// A valid schema, with all that it refers to.
#[derive(Debug)]
pub struct Schema {
    location: SchemaLocation,
    bundle: Bundle,
    options: LoadOptions,
    /// The last argument of [`with_format_assertion`](Self::with_format_assertion).
    format_assertion: Option<bool>,
    /// The compiled schema.
    pub validator: Validator,
}

/// The files of a schema as one document.
#[derive(Debug)]
struct Bundle {
    /// The root file with the others embedded, and all members in the order of their files.
    document: Value,
    /// The root file comes first.
    sources: Vec<Source>,
    /// The pointer of each embedded file, with its index in `sources`.
    embedded: Vec<(String, usize)>,
}

fn load_schema(
    location: SchemaLocation,
    bytes: &[u8],
    is_on_disk: bool,
    options: &LoadOptions,
) -> Result<Schema, Error> {
    let name = location.path.file_name().unwrap_or_default().to_string_lossy();
    let base = format!("{BASE}{}", files::uri_segment(&name));
    let root = Source::parse(&location.path, bytes, is_on_disk, &base, Default::default());
    load_root(location, root.map_err(|problem| Error::Broken(vec![*problem]))?, options)
}

fn load_root(
    location: SchemaLocation,
    root: Source,
    options: &LoadOptions,
) -> Result<Schema, Error> {
    // The graph refuses Swagger.
    let is_swagger = root.json.get("swagger").is_some() && root.json.get("$schema").is_none();
    if is_swagger || DocumentKind::detect(&root.json) != DocumentKind::Schema {
        return openapi::load_document(location, root, options, Graph::new_lenient);
    }
    let (json, draft, base) = (root.json.clone(), root.draft, root.uri.clone());
    let files = SharedFiles(Arc::new(Mutex::new(Files::new(root, options))));
    files.lock().prefetch_references();
    let bundler = jsonschema::options().with_base_uri(base).with_retriever(files.clone());
    let bundler = if json.get("$schema").is_none() && draft != Default::default() {
        bundler.with_draft(draft)
    } else {
        bundler
    };
    let bundled = bundler.bundle(&json);
    let Files { sources, mut problems, missing, .. } = std::mem::take(&mut *files.lock());
    problems.extend(sources.iter().flat_map(problems::check_against_metaschema));

    // A file that needs no other is kept as it is written.
    let json = bundled.as_ref().ok().filter(|_| sources.len() > 1).unwrap_or(&json);
    let bundle = Bundle::new(json, sources);
    let mut compile_problems = match Validator::compile(&bundle.document, &location.fragment) {
        Ok(validator) if problems.is_empty() => {
            return Ok(Schema::from_parts(location, bundle, validator, options));
        }
        Ok(_) => Vec::new(),
        Err(error) => error.0,
    };
    // The metaschema and the search for references word the other kinds better.
    problems.extend(problems::find_broken_references(&bundle.sources, &missing));
    problems.extend(bundle.sources.iter().flat_map(problems::find_unknown_dialects));
    compile_problems.retain(|problem| {
        problems.is_empty() || matches!(problem.kind, ProblemKind::InvalidPattern(_))
    });
    problems.extend(bundle.locate_problems(compile_problems));
    Err(problems::into_error(problems))
}

/// `jsonschema` takes ownership of its retriever, and we need the files back from that.
#[derive(Clone)]
struct SharedFiles(Arc<Mutex<Files>>);

impl SharedFiles {
    fn lock(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Retrieve for SharedFiles {
    fn retrieve(
        &self,
        uri: &Uri<String>,
    ) -> Result<serde_json::Value, Box<dyn std::error::Error + Send + Sync>> {
        // An empty schema stands in for an unreadable one, so that further problems are found.
        let mut json = self.lock().retrieve(uri.as_str()).unwrap_or_else(|| serde_json::json!({}));
        // Otherwise the bundler would give it the draft of the schema that refers to it.
        if DocumentKind::detect(&json) != DocumentKind::Schema {
            let draft = detect_draft(&json, Default::default());
            json["$schema"] = get_dialect_uri(draft).into();
        }
        Ok(json)
    }
}

impl Schema {
    fn from_parts(
        location: SchemaLocation,
        bundle: Bundle,
        validator: Validator,
        options: &LoadOptions,
    ) -> Self {
        Self { location, bundle, validator, options: options.clone(), format_assertion: None }
    }

    /// Reads a file or a URL in any syntax, and those that it refers to.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or the schema is broken.
    pub fn load(location: &SchemaLocation, options: &LoadOptions) -> Result<Self, Error> {
        if let Some(url) = location.get_url() {
            return Self::load_url(url, location, options);
        }
        let path = &location.path;
        let bytes = options.ensure_inside_root(path).and_then(|()| std::fs::read(path));
        load_schema(
            location.clone(),
            &bytes.map_err(|cause| Error::Read(path.clone(), cause))?,
            true,
            options,
        )
    }

    fn load_url(
        url: &str,
        location: &SchemaLocation,
        options: &LoadOptions,
    ) -> Result<Self, Error> {
        let path = options.find_path(url);
        if let Some(path) =
            path.map_err(|message| Error::Read(url.into(), std::io::Error::other(message)))?
        {
            return Self::load(&SchemaLocation { path, ..location.clone() }, options);
        }
        let request = Request { url: url.into(), is_trusted: options.trusts_root_url };
        let resource = (options.retriever.as_ref())
            .map_or_else(|| Err(RetrieveError::NotStored.into()), |it| it.retrieve(&request))
            .map_err(|cause| Error::Retrieve(url.into(), cause))?;
        let root = Source::parse_resource(url, &resource, url, Default::default());
        load_root(location.clone(), root.map_err(|problem| Error::Broken(vec![*problem]))?, options)
    }

    /// As [`load`](Self::load). `name` is read as a [`SchemaLocation`].
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or the schema is broken.
    pub fn from_file(
        name: &Path,
        reference_directories: &[(String, PathBuf)],
    ) -> Result<Self, Error> {
        let options = LoadOptions {
            reference_directories: reference_directories.into(),
            ..LoadOptions::default()
        };
        Self::load(&SchemaLocation::parse(name), &options)
    }

    /// As [`from_file`](Self::from_file), but no file is read except from `reference_directories`.
    ///
    /// # Errors
    ///
    /// If the schema is broken.
    pub fn from_text(
        name: &str,
        text: &str,
        reference_directories: &[(String, PathBuf)],
    ) -> Result<Self, Error> {
        let (path, fragment) = name.split_once('#').unwrap_or((name, ""));
        let options = LoadOptions {
            reference_directories: reference_directories.into(),
            ..LoadOptions::default()
        };
        load_schema(
            SchemaLocation { path: path.into(), fragment: fragment.into() },
            text.as_bytes(),
            false,
            &options,
        )
    }

    /// Overrides the dialects: each standard `format` then asserts, or none does.
    ///
    /// # Errors
    ///
    /// If the validator cannot be compiled again.
    pub fn with_format_assertion(mut self, is_asserted: bool) -> Result<Self, Error> {
        self.format_assertion = Some(is_asserted);
        let is_unaffected = |subschema: &trueform_schema::Subschema<Value>| {
            subschema.annotations.format.is_none()
                || subschema.asserted_format.is_some() == is_asserted
        };
        match self.graph().subschemas().iter().all(is_unaffected) {
            true => Ok(self),
            false => self.modify_graph(|graph| graph.set_format_assertion(is_asserted)),
        }
    }

    /// Sets what a string that lacks its `format` gives. Call it after any other change.
    ///
    /// # Errors
    ///
    /// If the validator cannot be compiled again.
    pub fn with_format_policy(self, policy: FormatPolicy) -> Result<Self, Error> {
        let schema = match policy {
            FormatPolicy::Assert => return self.with_format_assertion(true),
            FormatPolicy::Ignore => return self.with_format_assertion(false),
            FormatPolicy::Warn => self.with_format_assertion(false)?,
            FormatPolicy::Dialect => self,
        };
        match schema.validator.with_format_warnings() {
            Ok(validator) => Ok(Self { validator, ..schema }),
            Err(error) => Err(Error::Broken(schema.bundle.locate_problems(error.0))),
        }
    }

    /// If the schema is a whole file of CRDs, makes it validate each resource against the version
    /// that its `apiVersion` and `kind` select.
    ///
    /// # Errors
    ///
    /// If the validator cannot be compiled again.
    pub fn with_version_selection(self) -> Result<Self, Error> {
        match self.graph().kind() {
            DocumentKind::Kubernetes => self.modify_graph(Graph::select_any_version),
            _ => Ok(self),
        }
    }

    fn modify_graph(mut self, modify: impl FnOnce(&mut Graph)) -> Result<Self, Error> {
        let mut graph = self.validator.graph().clone();
        modify(&mut graph);
        let describe = |Problem { pointer, kind }| (pointer, kind.to_string());
        self.validator = Validator::from_graph(graph)
            .map_err(|error| Error::Broken(self.diagnostics(error.0.into_iter().map(describe))))?;
        Ok(self)
    }

    /// Guards against checking documents with a mere collection of definitions.
    ///
    /// # Errors
    ///
    /// If the schema accepts every document, and has definitions that were probably meant.
    pub fn ensure_assertions(&self) -> Result<(), Error> {
        let graph = self.validator.graph();
        let conjuncts = graph.collect_conjuncts([graph.entry()]);
        let definitions = conjuncts.iter().flat_map(|id| &graph[*id].definitions).map(|(_, id)| id);
        // A root that refers to one of its definitions has selected it.
        let is_collection = definitions.clone().next().is_some()
            && !definitions.clone().any(|id| conjuncts.contains(id));
        let entry = &graph[graph.entry()];
        let is_collection =
            is_collection || graph.kind() != DocumentKind::Schema && graph.entry() == Graph::ROOT;
        let members = self.list_member_schemas(&entry.pointer);
        if !graph.asserts_nothing(graph.entry()) || !is_collection && members.is_empty() {
            return Ok(());
        }
        let definitions =
            entry.definitions.iter().map(|(name, id)| self.choose_fragment(name, *id));
        let pointers = if is_collection { definitions.collect() } else { members };
        let fragments = (pointers.iter())
            .filter(|pointer| self.is_in_root(pointer))
            .map(|pointer| pointer.replace('%', "%25"));
        Err(Error::NoAssertions { location: self.location.clone(), fragments: fragments.collect() })
    }

    /// The pointer of the definition `id`, or its `name` where that selects it and is shorter to type.
    fn choose_fragment(&self, name: &str, id: Id) -> String {
        let graph = self.graph();
        let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || " ._-".contains(it));
        let has_anchor = graph.kind() != DocumentKind::Schema && graph.entry() == Graph::ROOT;
        if !has_anchor || !is_plain || graph[id].pointer.starts_with("/components/schemas/") {
            return graph[id].pointer.clone();
        }
        let mut words = name.split_whitespace();
        let capitalize = |word: &str| word[..1].to_uppercase() + &word[1..];
        words.next().map(String::from).into_iter().chain(words.map(capitalize)).collect()
    }

    /// The pointers of the members at `parent`, if that is below the root and all are objects, as
    /// in `/$defs`.
    fn list_member_schemas(&self, parent: &str) -> Vec<String> {
        let value =
            pointer::steps(parent).fold(&self.bundle.document, |value, step| &value[&*step]);
        let members = value.as_object().filter(|_| !parent.is_empty()).into_iter().flatten();
        let pointers =
            members.map(|(name, value)| value.as_object().map(|_| pointer::member(parent, name)));
        pointers.collect::<Option<_>>().unwrap_or_default()
    }

    /// The longest prefix of `pointer` at which the document has a value.
    pub(crate) fn find_existing_prefix(&self, pointer: &str) -> String {
        let (mut prefix, mut parent) = (String::new(), &self.bundle.document);
        for step in pointer::steps(pointer) {
            let item = || parent.as_array()?.get(step.parse::<usize>().ok()?);
            let Some(child) = parent.get(&step).or_else(item) else { break };
            (prefix, parent) = (pointer::member(&prefix, &step), child);
        }
        prefix
    }

    /// Its subschemas.
    pub fn graph(&self) -> &Graph {
        self.validator.graph()
    }

    /// The document, as one JSON text.
    pub fn text(&self) -> String {
        let has_base_uri = self.bundle.document.get(BUNDLE_MEMBER).is_some();
        match &self.bundle.sources[..] {
            [only]
                if only.document.is_verbatim()
                    && !has_base_uri
                    && !only.has_normalized_references =>
            {
                only.text.replace("\r\n", "\n")
            }
            _ => format!("{:#}\n", self.bundle.document),
        }
    }

    /// The name of the file that a pointer into the document leads to, and the pointer in that.
    pub fn origin<'p>(&self, pointer: &'p str) -> (String, &'p str) {
        let (source, pointer) = self.bundle.split(pointer);
        (
            self.bundle.sources[source]
                .path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            pointer,
        )
    }

    /// Whether the pointer leads into the root file.
    pub fn is_in_root(&self, pointer: &str) -> bool {
        self.bundle.split(pointer).0 == 0
    }

    /// Locates messages, each of which comes with a pointer into the document.
    pub fn diagnostics(
        &self,
        messages: impl IntoIterator<Item = (String, String)>,
    ) -> Vec<Diagnostic> {
        let mut notes = self.bundle.locate_messages(messages);
        for Diagnostic { finding, .. } in &mut notes {
            *finding = SCHEMA_NOTE.at(&finding.pointer, &finding.message);
        }
        notes
    }

    /// The files that were read.
    pub fn paths(&self) -> Vec<PathBuf> {
        let on_disk = self.bundle.sources.iter().filter(|source| source.is_on_disk);
        on_disk.map(|source| source.path.clone()).collect()
    }
}

impl Bundle {
    fn new(bundle: &serde_json::Value, sources: Vec<Source>) -> Self {
        let mut document = restore_order(bundle, &sources[0].value);
        let mut embedded = Vec::new();
        for (index, source) in sources.iter().enumerate().skip(1) {
            let locations = ["$defs", "definitions"]
                .into_iter()
                .flat_map(|keyword| [(keyword, &source.uri), (keyword, &source.base)]);
            for (keyword, uri) in locations {
                if let (Value::Object(root), Some(part)) = (&mut document, bundle[keyword].get(uri))
                    && let Some(Value::Object(definitions)) = root.get_mut(keyword)
                {
                    definitions.insert(uri.into(), restore_order(part, &source.value));
                    embedded.push((format!("/{keyword}/{}", pointer::escape(uri)), index));
                }
            }
        }
        Self { document, sources, embedded }
    }

    fn split<'p>(&self, pointer: &'p str) -> (usize, &'p str) {
        let within = |(prefix, source): &(String, usize)| {
            let rest = pointer.strip_prefix(prefix.as_str())?;
            (rest.is_empty() || rest.starts_with('/')).then_some((*source, rest))
        };
        self.embedded.iter().find_map(within).unwrap_or((0, pointer))
    }

    fn locate_messages(
        &self,
        messages: impl IntoIterator<Item = (String, String)>,
    ) -> Vec<Diagnostic> {
        let mut by_source = BTreeMap::<_, Vec<_>>::new();
        for (pointer, message) in messages {
            let (source, pointer) = self.split(&pointer);
            by_source.entry(source).or_default().push((pointer.to_owned(), message));
        }
        by_source
            .into_iter()
            .flat_map(|(source, all)| self.sources[source].diagnostics(all))
            .collect()
    }

    fn locate_problems(&self, problems: impl IntoIterator<Item = Problem>) -> Vec<Diagnostic> {
        self.locate_messages(problems.into_iter().map(|Problem { pointer, kind }| {
            let hint = match &kind {
                ProblemKind::UnknownFragment(fragment) => self.suggest_fragment(fragment),
                _ => String::new(),
            };
            (pointer, format!("{kind}{hint}").replace(BASE, ""))
        }))
    }

    /// The end of a message that names the member which the last step of `fragment` is nearest to.
    fn suggest_fragment(&self, fragment: &str) -> String {
        let (parent, name) = fragment.rsplit_once('/').unwrap_or(("/components/schemas", fragment));
        let parent = pointer::steps(parent).fold(&self.document, |value, step| &value[&*step]);
        if parent.get(name).is_some() {
            return String::new();
        }
        hint(name, parent.as_object().into_iter().flat_map(Map::keys).map(|name| name.as_str()))
    }
}

/// `json`, with the members that `model` has first and in its order, and the others by name.
fn restore_order(json: &serde_json::Value, model: &Value) -> Value {
    match json {
        serde_json::Value::Array(items) => {
            items.iter().enumerate().map(|(at, item)| restore_order(item, &model[at])).collect()
        }
        serde_json::Value::Object(members) => {
            let mut added: Vec<_> = members
                .keys()
                .map(String::as_str)
                .filter(|name| model.get(name).is_none())
                .collect();
            added.sort_unstable();
            let names = model
                .as_object()
                .into_iter()
                .flat_map(Map::keys)
                .map(|name| name.as_str())
                .chain(added);
            let member =
                |name: &str| Some((name.into(), restore_order(members.get(name)?, &model[name])));
            names.filter_map(member).collect::<Map>().into()
        }
        // The model has all of a number's digits.
        serde_json::Value::Number(_) if matches!(model, Value::Number(_)) => model.clone(),
        scalar => scalar.clone().try_into().unwrap_or_default(),
    }
}
