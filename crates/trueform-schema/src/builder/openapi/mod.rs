//! Finds the schemas of an OpenAPI document, and names those that are written inside operations.

pub(super) mod messages;

use foldhash::HashSet;
use serde_json::Value;

use super::scope::Scope;
use super::{Address, Builder, Node};
use crate::json::join_pointer;
use crate::keywords::{self, Operand};
use crate::references::get_target_name;
use crate::{Draft, Id, Json, Problem, ProblemKind};

const METHODS: [&str; 9] =
    ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

/// An object that has a `schema`, or one for each media type in its `content`.
#[derive(Clone, Copy, PartialEq)]
enum Payload {
    Request,
    Response,
    Parameter,
}

impl Payload {
    /// Returns the name for one that is shared under `key`, with no word repeated.
    fn get_shared_name(self, key: &str) -> String {
        let (suffix, synonym) = match self {
            Self::Request => ("request", "body"),
            Self::Response => ("response", "response"),
            Self::Parameter => ("parameter", "param"),
        };
        let lowercase = key.to_lowercase();
        match lowercase.ends_with(suffix) || lowercase.ends_with(synonym) {
            true => key.into(),
            false => format!("{key} {suffix}"),
        }
    }
}

impl<'a, V: Json> Builder<'a, V> {
    /// Returns `components.schemas`, and then the inline schemas of the operations. A graph for a
    /// comparison has messages instead of the latter.
    pub(super) fn add_openapi_definitions(&mut self, root: &Node<'a>) -> Vec<(String, Id)> {
        let mut walker =
            Walker { builder: self, visited: HashSet::default(), definitions: Vec::new() };
        walker.visit_document(root);
        walker.definitions
    }
}

struct Walker<'w, 'a, V> {
    builder: &'w mut Builder<'a, V>,
    /// The path items and payloads so far. References can lead to one several times, or in a cycle.
    visited: HashSet<Address>,
    definitions: Vec<(String, Id)>,
}

impl<'a, V: Json> Walker<'_, 'a, V> {
    fn visit_document(&mut self, root: &Node<'a>) {
        let components = self.get_member(root, "components");
        let schemas = self.get_member(&components, "schemas");
        for (name, schema) in self.list_entries(&components, "schemas") {
            if !Operand::Schema.accepts(schema.json) {
                let pointer = join_pointer(&self.builder.get_pointer(&schemas), name);
                let kind = ProblemKind::InvalidOperand(Operand::Schema);
                self.builder.problems.push(Problem { pointer, kind });
                continue;
            }
            let id = self.add_schema(&schema);
            self.definitions.extend(id.map(|id| (name.into(), id)));
        }
        if self.builder.has_messages {
            self.builder.extensions.messages = self.list_messages(root, &components);
            return;
        }
        for (member, payload) in [
            ("requestBodies", Payload::Request),
            ("responses", Payload::Response),
            ("parameters", Payload::Parameter),
        ] {
            for (key, node) in self.list_entries(&components, member) {
                let (node, _) = self.follow_references(node);
                self.visit_payload(node, payload, payload.get_shared_name(key));
            }
        }
        // Callbacks add to this queue, so their depth costs no stack.
        let mut path_items = Vec::new();
        for (parent, member) in [(root, "paths"), (root, "webhooks"), (&components, "pathItems")] {
            let entries = self.list_entries(parent, member).into_iter();
            let entries = entries.filter(|(key, _)| member != "paths" || !is_extension(key));
            path_items.extend(entries.map(|(key, node)| (key.to_owned(), node)));
        }
        let mut index = 0;
        while let Some((key, node)) = path_items.get(index).cloned() {
            self.visit_path_item(&key, node, &mut path_items);
            index += 1;
        }
    }

    /// `key` is a path, or the name of a webhook or callback.
    fn visit_path_item(&mut self, key: &str, node: Node<'a>, queue: &mut Vec<(String, Node<'a>)>) {
        if !self.visited.insert(node.get_address()) {
            return;
        }
        // The members beside the `$ref` of a path item count too.
        queue.extend(self.follow_reference(&node).map(|target| (key.into(), target)));
        self.visit_parameters(&node, key);
        for (method, json) in self.builder.get_members(node.json) {
            if !METHODS.contains(&method) {
                continue;
            }
            let (operation, _) = self.follow_references(node.with_json(json));
            let name = match operation.json["operationId"].as_str() {
                Some(id) if !id.is_empty() => id.to_owned(),
                _ if method == "post" && !key.starts_with('/') => key.to_owned(),
                _ => format!("{method} {key}"),
            };
            self.visit_operation(&operation, &name);
            for (key, callback) in self.list_entries(&operation, "callbacks") {
                let (callback, _) = self.follow_references(callback);
                let items = self.builder.get_members(callback.json).into_iter();
                queue.extend(
                    items
                        .filter(|(expression, _)| !is_extension(expression))
                        .map(|(_, json)| (format!("{name} {key}"), callback.with_json(json))),
                );
            }
        }
    }

    fn visit_operation(&mut self, operation: &Node<'a>, name: &str) {
        self.visit_parameters(operation, name);
        let body = operation.with_json(&operation.json["requestBody"]);
        self.visit_payload(body, Payload::Request, format!("{name} request"));
        let mut responses = self.list_entries(operation, "responses");
        responses.retain(|(status, _)| !is_extension(status));
        // Only the lowest successful status goes unnamed, so adding an error renames nothing.
        let statuses = responses.iter().map(|(status, _)| *status);
        let main_status = statuses.filter(|status| status.starts_with('2')).min();
        for (status, response) in responses {
            let name = match main_status == Some(status) {
                true => format!("{name} response"),
                false => format!("{name} {status} response"),
            };
            self.visit_payload(response, Payload::Response, name);
        }
    }

    fn visit_parameters(&mut self, parent: &Node<'a>, parent_name: &str) {
        let list = self.get_member(parent, "parameters");
        for json in list.json.items() {
            let [name, location] = ["name", "in"].map(|it| json[it].as_str().unwrap_or_default());
            let name = match location {
                "header" | "cookie" => format!("{parent_name} {name} {location}"),
                _ => format!("{parent_name} {name}"),
            };
            self.visit_payload(list.with_json(json), Payload::Parameter, name);
        }
    }

    fn visit_payload(&mut self, node: Node<'a>, payload: Payload, inline_name: String) {
        let (node, reference) = self.follow_references(node);
        if !self.visited.insert(node.get_address()) {
            return;
        }
        // A shared payload is not named after whichever operation happens to come first.
        let name =
            reference.map_or(inline_name, |it| payload.get_shared_name(&get_target_name(it)));
        let mut schemas = vec![("", node.with_json(&node.json["schema"]))];
        for (media_type, content) in self.list_entries(&node, "content") {
            let (content, _) = self.follow_references(content);
            schemas.push((media_type, content.with_json(&content.json["schema"])));
        }
        schemas.retain(|(_, schema)| schema.json.is_object());
        schemas.sort_by_key(|(it, _)| (*it != "application/json", !is_json(it), *it));
        for (index, (media_type, schema)) in schemas.iter().enumerate() {
            let is_document = payload != Payload::Parameter && is_json(media_type);
            let is_repeated = index > 0 && schemas[0].1.json == schema.json;
            if is_repeated || !is_document && is_plain_scalar(schema.json) {
                continue;
            }
            let id = self.add_schema(schema).filter(|_| !is_only_reference(schema));
            let subtype = media_type.split_once('/').map_or(*media_type, |(_, subtype)| subtype);
            let name = match index {
                0 => name.clone(),
                _ => format!("{name} {}", subtype.trim_start_matches("x-www-")),
            };
            self.definitions.extend(id.map(|id| (name, id)));
        }
    }

    fn add_schema(&mut self, schema: &Node<'a>) -> Option<Id> {
        let node = self.builder.enter_schema(schema, schema.json)?;
        Some(self.builder.add_node(node, &Scope::default()))
    }

    /// Returns the target of the `$ref` in `node`. One that does not resolve is reported.
    fn follow_reference(&mut self, node: &Node<'a>) -> Option<Node<'a>> {
        let result = node.lookup(node.json["$ref"].as_str()?);
        let pointer = join_pointer(&self.builder.get_pointer(node), "$ref");
        result.map_err(|kind| self.builder.problems.push(Problem { pointer, kind })).ok()
    }

    /// Returns the end of the chain of references at `node`, and the last reference in it.
    fn follow_references(&mut self, mut node: Node<'a>) -> (Node<'a>, Option<&'a str>) {
        let (mut chain, mut reference) = (HashSet::default(), None);
        while chain.insert(node.get_address())
            && let Some(target) = self.follow_reference(&node)
        {
            reference = node.json["$ref"].as_str();
            node = target;
        }
        (node, reference)
    }

    /// The specification allows no `$ref` for a whole map, but bundlers do, and split documents use it.
    fn get_member(&mut self, parent: &Node<'a>, name: &str) -> Node<'a> {
        self.follow_references(parent.with_json(&parent.json[name])).0
    }

    fn list_entries(&mut self, parent: &Node<'a>, name: &str) -> Vec<(&'a str, Node<'a>)> {
        let map = self.get_member(parent, name);
        let members = self.builder.get_members(map.json).into_iter();
        let members = members.filter(|(key, _)| *key != "$ref");
        members.map(|(key, json)| (key, map.with_json(json))).collect()
    }
}

fn is_extension(name: &str) -> bool {
    name.starts_with("x-")
}

fn is_json(media_type: &str) -> bool {
    media_type.split(';').next().is_some_and(|essence| essence.trim_end().ends_with("json"))
}

fn is_plain_scalar(schema: &Value) -> bool {
    let has_structure = |name: &str| {
        let keyword = keywords::find_in_any_draft(name);
        matches!(name, "enum" | "$ref") || keyword.is_some_and(|it| it.operand.has_schemas())
    };
    let mut types = schema["type"].items().iter().chain([&schema["type"]]);
    !types.any(|name| name == "object" || name == "array")
        && !schema.members().any(|(name, _)| has_structure(name))
}

fn is_only_reference(Node { json, draft, .. }: &Node<'_>) -> bool {
    let asserts = |name| keywords::find(name, *draft).is_some_and(|it| it.affects_validity());
    json["$ref"].is_string()
        && (*draft <= Draft::Draft7 || json.members().all(|(it, _)| it == "$ref" || !asserts(it)))
}
