//! Describes each request and response of an OpenAPI document as a closed object, whose members are
//! its parameters, headers and body. Comparing those objects covers every schema of an operation,
//! and whether each part is present or required.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::{METHODS, Node, Walker, is_extension};
use crate::keywords::Operand;
use crate::{CountRange, Graph, Id, Json, NameMap, Subschema, TypeSet};

/// A message, or a part of one.
pub(in crate::builder) struct Part {
    pointer: String,
    is_required: bool,
    kind: PartKind,
}

enum PartKind {
    /// `None` if the document gives no schema.
    Schema(Option<Id>),
    Members(NameMap<Part>),
    /// Exactly one of these is present.
    MediaTypes(NameMap<Part>),
}

impl<'a, V: Json> Walker<'_, 'a, V> {
    /// Returns the messages of the operations, and then those of the shared components, by name.
    pub(super) fn list_messages(
        &mut self,
        root: &Node<'a>,
        components: &Node<'a>,
    ) -> NameMap<Part> {
        let mut messages = NameMap::default();
        // Each path item with its name, and whether it belongs to the callback of an operation.
        let mut queue = VecDeque::new();
        for (parent, member, prefix) in [
            (root, "paths", ""),
            (root, "webhooks", "webhooks."),
            (components, "pathItems", "components.pathItems."),
        ] {
            let mut entries = self.list_entries(parent, member);
            entries.retain(|(key, _)| member != "paths" || !is_extension(key));
            queue
                .extend(entries.into_iter().map(|(key, it)| (format!("{prefix}{key}"), it, false)));
        }
        for (name, item) in self.list_callback_items(components) {
            queue.push_back((format!("components.callbacks.{name}"), item, true));
        }
        while let Some((path, item, is_callback)) = queue.pop_front() {
            let items = self.list_reference_chain(item);
            for method in METHODS {
                let Some(item) = items.iter().find(|it| it.json[method].is_object()) else {
                    continue;
                };
                let operation = self.get_member(item, method);
                let name = format!("{} {path}", method.to_uppercase());
                messages
                    .insert(format!("{name} request"), self.describe_request(&items, &operation));
                for (status, response) in self.list_entries(&operation, "responses") {
                    if !is_extension(status) {
                        messages.insert(
                            format!("{name} {status} response"),
                            self.describe_response(response),
                        );
                    }
                }
                // Callbacks can refer to each other in a cycle.
                if !is_callback || self.visited.insert(operation.get_address()) {
                    let callbacks = self.list_callback_items(&operation).into_iter();
                    queue.extend(callbacks.map(|(key, it)| (format!("{key} of {name}"), it, true)));
                }
            }
        }
        for member in ["requestBodies", "responses", "parameters", "headers"] {
            for (key, node) in self.list_entries(components, member) {
                let part = match member {
                    "responses" => self.describe_response(node),
                    _ => self.describe_payload(node),
                };
                messages.insert(format!("components.{member}.{key}"), part);
            }
        }
        messages
    }

    /// Returns the path items in the `callbacks` of `parent`, each named by its key and expression.
    fn list_callback_items(&mut self, parent: &Node<'a>) -> Vec<(String, Node<'a>)> {
        let mut items = Vec::new();
        for (key, callback) in self.list_entries(parent, "callbacks") {
            let (callback, _) = self.follow_references(callback);
            for (expression, json) in self.builder.get_members(callback.json) {
                if !is_extension(expression) {
                    items.push((format!("{key} {expression}"), callback.with_json(json)));
                }
            }
        }
        items
    }

    /// Returns the path item `item` and those that it refers to, whose members count too.
    fn list_reference_chain(&mut self, item: Node<'a>) -> Vec<Node<'a>> {
        let (mut chain, mut addresses, mut next) = (Vec::new(), HashSet::default(), Some(item));
        while let Some(item) = next.filter(|it| addresses.insert(it.get_address())) {
            next = self.follow_reference(&item);
            chain.push(item);
        }
        chain
    }

    fn describe_request(&mut self, path_items: &[Node<'a>], operation: &Node<'a>) -> Part {
        let mut members = NameMap::default();
        // A parameter of the operation overrides that of its path item.
        for parent in path_items.iter().rev().chain([operation]) {
            let list = self.get_member(parent, "parameters");
            for json in list.json.items() {
                let (parameter, _) = self.follow_references(list.with_json(json));
                let [location, name] =
                    ["in", "name"].map(|it| parameter.json[it].as_str().unwrap_or_default());
                members.insert(
                    format_parameter_name(location, name),
                    self.describe_payload(parameter),
                );
            }
        }
        let body = self.get_member(operation, "requestBody");
        if body.json.is_object() {
            members.insert("body".into(), self.describe_payload(body));
        }
        self.create_part(operation, PartKind::Members(members))
    }

    fn describe_response(&mut self, response: Node<'a>) -> Part {
        let (response, _) = self.follow_references(response);
        let mut members = NameMap::default();
        for (name, header) in self.list_entries(&response, "headers") {
            members.insert(format_parameter_name("header", name), self.describe_payload(header));
        }
        if !self.list_entries(&response, "content").is_empty() {
            let body = Part { is_required: true, ..self.describe_payload(response.clone()) };
            members.insert("body".into(), body);
        }
        self.create_part(&response, PartKind::Members(members))
    }

    /// Describes an object that has a `schema`, or one for each media type in its `content`.
    fn describe_payload(&mut self, payload: Node<'a>) -> Part {
        let (payload, _) = self.follow_references(payload);
        let mut media_types = NameMap::default();
        for (media_type, content) in self.list_entries(&payload, "content") {
            let (content, _) = self.follow_references(content);
            media_types.insert(media_type.to_lowercase(), self.describe_schema(&content));
        }
        let part = match media_types.is_empty() {
            true => self.describe_schema(&payload),
            false => self.create_part(&payload, PartKind::MediaTypes(media_types)),
        };
        Part {
            is_required: payload.json["required"] == true || payload.json["in"] == "path",
            ..part
        }
    }

    fn describe_schema(&mut self, parent: &Node<'a>) -> Part {
        let schema = Some(&parent.json["schema"]).filter(|json| Operand::Schema.accepts(json));
        let id = schema.and_then(|json| self.add_schema(&parent.with_json(json)));
        self.create_part(parent, PartKind::Schema(id))
    }

    fn create_part(&self, node: &Node<'a>, kind: PartKind) -> Part {
        Part { pointer: self.builder.get_pointer(node), is_required: false, kind }
    }
}

/// The names of headers are case-insensitive.
fn format_parameter_name(location: &str, name: &str) -> String {
    match location {
        "header" => format!("header {}", name.to_lowercase()),
        _ => format!("{location} {name}"),
    }
}

impl<V: Json> Graph<V> {
    /// Adds the subschemas that `part` needs, and returns the id of its own.
    pub(in crate::builder) fn add_message_part(&mut self, part: Part) -> Id {
        let mut subschema = Subschema::new(part.pointer, self[Self::ROOT].draft);
        let members = match part.kind {
            PartKind::Schema(id) => return id.unwrap_or_else(|| self.add_subschema(subschema)),
            PartKind::Members(members) => members,
            PartKind::MediaTypes(members) => {
                subschema.member_count = CountRange { minimum: 1, maximum: Some(1) };
                members
            }
        };
        let false_schema = Subschema {
            types: TypeSet::NONE,
            ..Subschema::new(subschema.pointer.clone(), subschema.draft)
        };
        subschema.types = TypeSet::OBJECT;
        subschema.additional_properties = Some(self.add_subschema(false_schema));
        for (name, member) in members {
            subschema.required.extend(member.is_required.then(|| name.clone()));
            subschema.properties.insert(name, self.add_message_part(member));
        }
        self.add_subschema(subschema)
    }
}
