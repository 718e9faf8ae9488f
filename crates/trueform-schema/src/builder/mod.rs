//! Builds the graph: gives each subschema an id, and resolves references.

mod discriminator;
mod extensions;
mod kubernetes;
mod openapi;
mod parser;
mod registry;
mod scope;

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashMapExt as _, HashSet};
use referencing::Resolver;
use serde_json::Value;

use crate::document::{BUNDLE_MEMBER, detect_draft, get_version};
use crate::json::join_pointer;
use crate::keywords::Operand;
use crate::references::{get_target_name, resolve_document_uri};
use crate::{DocumentKind, Draft, Error, Graph, Id, Json, NameMap, Problem, ProblemKind};
use extensions::Extensions;
use scope::{DynamicAnchors, Scope};

/// Dynamic scopes can multiply subschemas exponentially, so their copies are limited.
const MAX_COPY_COUNT: usize = 100_000;

/// The identity of a value in the resolver's documents.
type Address = *const Value;

/// A schema in the resolver's documents, with what it inherits from the schemas around it.
#[derive(Clone)]
struct Node<'a> {
    json: &'a Value,
    resolver: Resolver<'a>,
    draft: Draft,
}

pub(crate) fn build_graph<V: Json>(
    document: &V,
    fragment: &str,
    has_messages: bool,
) -> Result<(Graph<V>, Vec<Problem>), Error> {
    let json = document.to_serde();
    let unresolved = |error: referencing::Error| Problem {
        pointer: String::new(),
        kind: ProblemKind::UnresolvedReference(error.to_string()),
    };
    ensure_supported_version(&json)?;
    let draft = detect_draft(&json, Draft::default());
    let (registry, base_uri) = registry::build_registry(&json, draft).map_err(unresolved)?;
    let resolver = registry.resolver(referencing::uri::from_str(base_uri).map_err(unresolved)?);

    let root = Node { json: &json, resolver, draft }.enter(&json).map_err(unresolved)?;
    let unknown_fragment =
        || Problem { pointer: String::new(), kind: ProblemKind::UnknownFragment(fragment.into()) };
    let entry = match fragment {
        "" => Some(root.clone()),
        _ => root.resolve(&format!("#{fragment}")).ok(),
    };
    let origins = index_origins(&json, document);
    let entry = entry.filter(|entry| {
        let pointer = origins.get(&entry.get_address()).map_or("", |(pointer, _)| pointer);
        DocumentKind::detect(&json).may_have_schema_at(pointer)
    });

    // The first pass finds the dynamic references, and the second resolves them.
    let mut builder = Builder::new(&origins, &json, DynamicAnchors::default(), has_messages);
    let mut graph = builder.build(&root, entry.as_ref().unwrap_or(&root))?;
    if !builder.dynamic_references.is_empty() {
        let anchors = DynamicAnchors::new(&graph, &builder.addresses, &builder.dynamic_references);
        builder = Builder::new(&origins, &json, anchors, has_messages);
        graph = builder.build(&root, entry.as_ref().unwrap_or(&root))?;
    }
    graph.apply_extensions(builder.extensions);
    if entry.is_none() {
        let Some(entry) = find_named_definition(&graph, fragment) else {
            // The definition may be in a missing document.
            builder.problems.retain(|it| matches!(it.kind, ProblemKind::MissingDocument(_)));
            builder.problems.push(unknown_fragment());
            return Err(Error(builder.problems));
        };
        graph.entry = entry;
    }
    Ok((graph, builder.problems))
}

fn ensure_supported_version(document: &Value) -> Result<(), Problem> {
    for (member, name) in [("swagger", "Swagger"), ("openapi", "OpenAPI")] {
        if let Some(version) = get_version(document, member)
            && !version.starts_with("3.")
            && document["$schema"].is_null()
        {
            let kind = ProblemKind::UnsupportedVersion(format!("{name} {version}"));
            return Err(Problem { pointer: format!("/{member}"), kind });
        }
    }
    Ok(())
}

/// In an OpenAPI document or a CRD, the name of a definition serves as an anchor, with or without
/// its spaces. So does the version of a CRD, if only one definition has it.
fn find_named_definition<V: Json>(graph: &Graph<V>, fragment: &str) -> Option<Id> {
    let definitions = &graph[Graph::<V>::ROOT].definitions;
    let find_unique = |is_match: &dyn Fn(&str) -> bool| {
        let mut matches = definitions.iter().filter(|(name, _)| is_match(name));
        matches.next().filter(|_| matches.next().is_none()).map(|(_, id)| *id)
    };
    let is_version = |name: &str| name.rsplit(' ').next() == Some(fragment);
    find_unique(&|name| name == fragment)
        .or_else(|| find_unique(&|name| name.replace(' ', "").eq_ignore_ascii_case(fragment)))
        .or_else(|| find_unique(&is_version).filter(|_| graph.kind == DocumentKind::Kubernetes))
        .filter(|_| graph.kind != DocumentKind::Schema)
}

impl<'a> Node<'a> {
    /// The node for `json`, which is written inside this one.
    fn enter(&self, json: &'a Value) -> Result<Self, referencing::Error> {
        let draft = self.resolver.detect_draft(self.draft, json);
        let resolver = self.resolver.in_subresource(draft.create_resource_ref(json))?;
        Ok(Self { json, resolver, draft })
    }

    /// The node for `json`, which is written inside this one and is not entered as a schema.
    fn with_json(&self, json: &'a Value) -> Self {
        Self { json, ..self.clone() }
    }

    fn get_address(&self) -> Address {
        self.json
    }

    /// The value that `reference` leads to, which need not be a schema.
    fn lookup(&self, reference: &str) -> Result<Self, ProblemKind> {
        let error = match self.resolver.lookup(reference).map(|target| target.into_inner()) {
            Ok((Value::Null, ..)) => format!("{reference:?} leads to null"),
            Ok((json, resolver, draft)) => {
                return Ok(Self { json, draft: resolver.detect_draft(draft, json), resolver });
            }
            Err(error) => error.to_string(),
        };
        let uri = resolve_document_uri(self.resolver.base_uri().as_str(), reference);
        let is_present = reference.starts_with('#')
            || self.resolver.lookup(&uri).is_ok_and(|it| !it.contents().is_null());
        Err(match is_present {
            true => ProblemKind::UnresolvedReference(error),
            false => ProblemKind::MissingDocument(uri),
        })
    }

    /// The static target of `reference`.
    fn resolve(&self, reference: &str) -> Result<Self, ProblemKind> {
        let target = self.lookup(reference)?;
        if !Operand::Schema.accepts(target.json) {
            let message = format!("{reference:?} leads to a value that is not a schema");
            return Err(ProblemKind::UnresolvedReference(message));
        }
        Ok(target)
    }
}

/// The pointer and the exact value of each object and boolean in the document.
type Origins<'a, V> = HashMap<Address, (String, &'a V)>;

fn index_origins<'a, V: Json>(json: &Value, document: &'a V) -> Origins<'a, V> {
    let (mut origins, mut pending) = (HashMap::new(), vec![(json, document, String::new())]);
    let may_hold_schema = |json: &Value| json.is_object() || json.is_array() || json.is_boolean();
    while let Some((json, value, pointer)) = pending.pop() {
        for (name, member) in value.members().filter(|(name, _)| may_hold_schema(&json[name])) {
            pending.push((&json[name], member, join_pointer(&pointer, name)));
        }
        for (index, (item_json, item)) in json.items().iter().zip(value.items()).enumerate() {
            if may_hold_schema(item_json) {
                pending.push((item_json, item, format!("{pointer}/{index}")));
            }
        }
        origins.insert(std::ptr::from_ref(json), (pointer, value));
    }
    origins
}

struct Builder<'a, V> {
    origins: &'a Origins<'a, V>,
    kind: DocumentKind,
    /// As in [`Graph`].
    has_messages: bool,
    /// The kind of each embedded file that is no JSON Schema, by its pointer.
    embedded_kinds: HashMap<String, DocumentKind>,
    /// The definitions of an OpenAPI document.
    components: HashMap<String, Id>,
    extensions: Extensions,
    anchors: DynamicAnchors<'a>,
    ids: HashMap<(Address, Scope), Id>,
    /// The address of each subschema, by its id.
    addresses: Vec<Address>,
    /// The subschemas that have an id and are not parsed yet, in the order of their ids.
    pending: VecDeque<(Node<'a>, Scope)>,
    /// Each subschema with a dynamic reference, and the name of that reference's anchor.
    dynamic_references: Vec<(Id, &'a str)>,
    problems: Vec<Problem>,
}

impl<'a, V: Json> Builder<'a, V> {
    fn new(
        origins: &'a Origins<'a, V>,
        document: &Value,
        anchors: DynamicAnchors<'a>,
        has_messages: bool,
    ) -> Self {
        let containers =
            [&document["$defs"], &document["definitions"], &document[BUNDLE_MEMBER]["files"]];
        let embedded_kinds =
            containers.into_iter().flat_map(Json::members).filter_map(|(_, file)| {
                let kind =
                    Some(DocumentKind::detect(file)).filter(|it| *it != DocumentKind::Schema)?;
                Some((origins.get(&std::ptr::from_ref(file))?.0.clone(), kind))
            });
        Self {
            origins,
            kind: DocumentKind::detect(document),
            has_messages,
            embedded_kinds: embedded_kinds.collect(),
            components: HashMap::new(),
            extensions: Extensions::default(),
            anchors,
            ids: HashMap::new(),
            addresses: Vec::new(),
            pending: VecDeque::new(),
            dynamic_references: Vec::new(),
            problems: Vec::new(),
        }
    }

    fn build(&mut self, root: &Node<'a>, entry: &Node<'a>) -> Result<Graph<V>, Error> {
        self.add_node(root.clone(), &Scope::default());
        let entry = self.add_node(entry.clone(), &Scope::default());
        let mut graph = Graph {
            subschemas: Vec::new(),
            ids_by_address: NameMap::default(),
            copy_counts: HashMap::new(),
            entry,
            kind: self.kind,
            has_messages: self.has_messages,
        };
        while let Some((node, scope)) = self.pending.pop_front() {
            graph.add_subschema(self.parse_subschema(graph.subschemas.len(), &node, &scope));
            if graph.subschemas.len() - graph.copy_counts.len() > MAX_COPY_COUNT {
                let feature = format!(
                    "a schema whose dynamic scopes need over {MAX_COPY_COUNT} copies of its subschemas"
                );
                return Err(Problem {
                    pointer: String::new(),
                    kind: ProblemKind::Unsupported(feature),
                }
                .into());
            }
        }
        let mut reported = HashSet::default();
        self.problems.retain(|problem| reported.insert(problem.to_string()));
        Ok(graph)
    }

    fn get_pointer(&self, node: &Node<'a>) -> String {
        match self.origins.get(&node.get_address()) {
            Some((pointer, _)) => pointer.clone(),
            None => node.resolver.base_uri().to_string(),
        }
    }

    /// The kind of the file that has the subschema at `pointer`. A fragment of an OpenAPI document
    /// does not say what it is, so the default is the kind of the root.
    fn get_document_kind(&self, pointer: &str) -> DocumentKind {
        let mut prefixes = pointer.match_indices('/').take(4).map(|(index, _)| &pointer[..index]);
        prefixes.find_map(|prefix| self.embedded_kinds.get(prefix)).copied().unwrap_or(self.kind)
    }

    /// The component of the OpenAPI document with this `name`.
    fn find_component(&self, name: &str) -> Option<Id> {
        self.components.get(name).copied()
    }

    /// The node for `json`, where the document `parent` has a schema. A failure is reported.
    fn enter_schema(&mut self, parent: &Node<'a>, json: &'a Value) -> Option<Node<'a>> {
        let report = |error: referencing::Error| {
            let kind = ProblemKind::UnresolvedReference(error.to_string());
            self.problems.push(Problem { pointer: self.get_pointer(parent), kind });
        };
        parent.enter(json).map_err(report).ok()
    }

    /// As [`add_node`](Self::add_node), for the target of a reference.
    fn add_target(&mut self, target: Node<'a>, scope: &Scope) -> Id {
        if !self.kind.is_openapi() {
            return self.add_node(target, scope);
        }
        let pointer = self.get_pointer(&target);
        let steps: Vec<_> = pointer.split('/').skip(1).collect();
        let name = match steps[..] {
            [BUNDLE_MEMBER, _, uri] => Some(get_target_name(&referencing::unescape_segment(uri))),
            [BUNDLE_MEMBER, _, _, name] | [BUNDLE_MEMBER, .., "schemas", name] => {
                Some(referencing::unescape_segment(name).into())
            }
            _ => None,
        };
        let id = self.add_node(target, scope);
        self.extensions.external_definitions.extend(name.map(|name| (id, name)));
        id
    }

    /// The id of `node` when it is reached from a subschema in `outer_scope`.
    fn add_node(&mut self, node: Node<'a>, outer_scope: &Scope) -> Id {
        let scope = self.anchors.extend_scope(outer_scope, &node);
        let address = std::ptr::from_ref(node.json);
        match self.ids.entry((address, scope.clone())) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                self.addresses.push(address);
                self.pending.push_back((node, scope));
                *entry.insert(self.addresses.len() - 1)
            }
        }
    }
}
