//! Turns the keywords of one schema object into the fields of a [`Subschema`].

mod extensions;

use referencing::{Vocabulary, VocabularySet};
use serde_json::Value;

use super::scope::{RECURSIVE_ANCHOR, Scope, declares_anchor};
use super::{Builder, Node};
use crate::json::join_pointer;
use crate::keywords::{self, Keyword, Operand, Role};
use crate::{
    Contains, CountRange, DocumentKind, Draft, Format, Id, Json, NameMap, NameSet, Problem,
    ProblemKind, Subschema, TypeSet,
};

impl<'a, V: Json> Builder<'a, V> {
    pub(super) fn parse_subschema(
        &mut self,
        id: Id,
        node: &Node<'a>,
        scope: &Scope,
    ) -> Subschema<V> {
        let pointer = self.get_pointer(node);
        let mut subschema = Subschema::new(pointer.clone(), node.draft);
        if pointer.is_empty() && self.kind == DocumentKind::Kubernetes {
            subschema.definitions = self.add_crd_definitions(node);
            return subschema;
        }
        let vocabularies = node.resolver.find_vocabularies(node.draft, node.json);
        let mut parser = Parser { builder: self, id, node, scope, pointer, operands: Vec::new() };
        match node.json {
            Value::Bool(true) => {}
            Value::Bool(false) => subschema.types = TypeSet::NONE,
            Value::Object(_) => {
                parser.select_keywords(&vocabularies);
                parser.parse_annotations(&mut subschema);
                parser.parse_definitions(&mut subschema);
                parser.parse_applicators(&mut subschema);
                parser.parse_assertions(&mut subschema, &vocabularies);
                parser.parse_extensions(&mut subschema);
            }
            _ => parser.report(None, ProblemKind::InvalidOperand(Operand::Schema)),
        }
        subschema
    }

    /// The members of the object `json` in document order, which `json` itself may have lost.
    pub(super) fn get_members(&self, json: &'a Value) -> Vec<(&'a str, &'a Value)> {
        match self.origins.get(&std::ptr::from_ref(json)) {
            Some((_, value)) => value.members().map(|(name, _)| (name, &json[name])).collect(),
            None => json.members().collect(),
        }
    }
}

struct Parser<'p, 'a, V> {
    builder: &'p mut Builder<'a, V>,
    id: Id,
    node: &'p Node<'a>,
    scope: &'p Scope,
    pointer: String,
    /// The keywords that count here, and whose values have the right form.
    operands: Vec<(&'static str, &'a Value)>,
}

fn is_enabled(keyword: &Keyword, draft: Draft, vocabularies: &VocabularySet) -> bool {
    let vocabulary = match keyword.role {
        _ if draft < Draft::Draft201909 => return true,
        Role::Unevaluated if draft > Draft::Draft201909 => Vocabulary::Unevaluated,
        Role::Unevaluated | Role::Applicator => Vocabulary::Applicator,
        Role::Assertion => Vocabulary::Validation,
        _ => return true,
    };
    vocabularies.contains(&vocabulary)
}

impl<'a, V: Json> Parser<'_, 'a, V> {
    fn report(&mut self, keyword: Option<&str>, kind: ProblemKind) {
        let pointer =
            keyword.map_or(self.pointer.clone(), |name| join_pointer(&self.pointer, name));
        self.builder.problems.push(Problem { pointer, kind });
    }

    fn select_keywords(&mut self, vocabularies: &VocabularySet) {
        let Node { json, draft, .. } = *self.node;
        if keywords::get_dialect_uri(draft).is_none() {
            let feature = "a dialect that builds on none of the drafts 4 to 2020-12";
            self.report(None, ProblemKind::Unsupported(feature.into()));
        }
        for uri in vocabularies.custom() {
            self.report(None, ProblemKind::Unsupported(format!("the required vocabulary {uri:?}")));
        }
        let ignores_siblings = draft <= Draft::Draft7 && json["$ref"].is_string();
        for (name, value) in json.members() {
            let Some(keyword) = keywords::find(name, draft) else { continue };
            let is_ignored = ignores_siblings && name != "$ref" && keyword.affects_validity();
            if is_ignored || !is_enabled(keyword, draft, vocabularies) {
                continue;
            }
            if keyword.operand.accepts(value) || keyword.role == Role::Definitions {
                self.operands.push((keyword.name, value));
            } else if keyword.affects_validity() {
                self.report(Some(name), ProblemKind::InvalidOperand(keyword.operand));
            }
        }
    }

    fn get(&self, keyword: &str) -> Option<&'a Value> {
        self.operands.iter().find(|(name, _)| *name == keyword).map(|(_, value)| *value)
    }

    fn get_string(&self, keyword: &str) -> Option<String> {
        self.get(keyword)?.as_str().map(String::from)
    }

    fn get_flag(&self, keyword: &str) -> bool {
        self.get(keyword).is_some_and(|value| *value == true)
    }

    /// The operand with all digits of its numbers.
    fn get_exact(&self, keyword: &str) -> Option<V> {
        let json = self.get(keyword)?;
        match self.builder.origins.get(&std::ptr::from_ref(self.node.json)) {
            Some((_, schema)) => {
                schema.members().find(|(name, _)| *name == keyword).map(|(_, value)| value.clone())
            }
            None => Some(V::from_serde(json)),
        }
    }

    fn get_number(&self, keyword: &str) -> Option<V::Number> {
        self.get_exact(keyword)?.to_number()
    }

    fn get_count_range(&self, [minimum, maximum]: [&str; 2], default_minimum: u64) -> CountRange {
        // The cast saturates, and no value is as long as a count that a double would round.
        let get_count = |keyword| Some(self.get(keyword)?.as_f64()? as u64);
        CountRange {
            minimum: get_count(minimum).unwrap_or(default_minimum),
            maximum: get_count(maximum),
        }
    }

    /// `None` if `json` is not a schema.
    fn add_child(&mut self, keyword: &str, json: &'a Value) -> Option<Id> {
        match self.node.enter(Some(json).filter(|json| Operand::Schema.accepts(json))?) {
            Ok(child) => Some(self.builder.add_node(child, self.scope)),
            Err(error) => {
                self.report(Some(keyword), ProblemKind::UnresolvedReference(error.to_string()));
                None
            }
        }
    }

    fn parse_schema(&mut self, keyword: &str) -> Option<Id> {
        self.add_child(keyword, self.get(keyword)?)
    }

    fn parse_schema_list(&mut self, keyword: &str) -> Vec<Id> {
        let schemas = self.get(keyword).map_or(&[][..], Json::items);
        schemas.iter().filter_map(|json| self.add_child(keyword, json)).collect()
    }

    fn parse_schema_map(&mut self, keyword: &str) -> NameMap<Id> {
        self.get(keyword).map(|json| self.add_children(keyword, json)).unwrap_or_default()
    }

    fn add_children(&mut self, keyword: &str, json: &'a Value) -> NameMap<Id> {
        let members = self.builder.get_members(json).into_iter();
        members
            .filter_map(|(name, json)| Some((name.into(), self.add_child(keyword, json)?)))
            .collect()
    }

    fn parse_reference(&mut self, keyword: &str) -> Option<Id> {
        let reference = self.get(keyword)?.as_str()?;
        let mut target =
            self.node.resolve(reference).map_err(|kind| self.report(Some(keyword), kind)).ok()?;
        let anchor = match keyword {
            "$recursiveRef" => Some(RECURSIVE_ANCHOR),
            "$dynamicRef" => {
                reference.split_once('#').map(|(_, name)| name).filter(|name| !name.is_empty())
            }
            _ => None,
        };
        // A dynamic reference is static unless its static target declares the anchor.
        if let Some(name) = anchor.filter(|name| declares_anchor(&target, name)) {
            self.builder.dynamic_references.push((self.id, name));
            target = self.builder.anchors.find_binding(self.scope, name).unwrap_or(target);
        }
        Some(self.builder.add_target(target, self.scope))
    }

    fn parse_annotations(&self, subschema: &mut Subschema<V>) {
        let annotations = &mut subschema.annotations;
        annotations.title = self.get_string("title");
        annotations.description = self.get_string("description");
        annotations.markdown_description = self.get_string("markdownDescription");
        annotations.enum_descriptions =
            self.get_exact("enumDescriptions").map(|all| all.items().to_vec()).unwrap_or_default();
        annotations.format = self.get_string("format");
        annotations.content_encoding = self.get_string("contentEncoding");
        annotations.content_media_type = self.get_string("contentMediaType");
        annotations.default = self.get_exact("default");
        annotations.examples =
            self.get_exact("examples").map(|all| all.items().to_vec()).unwrap_or_default();
        annotations.examples.extend(self.get_exact("example"));
        annotations.deprecation_message = self.get_string("deprecationMessage");
        annotations.deprecated =
            self.get_flag("deprecated") || annotations.deprecation_message.is_some();
        annotations.rust_type = self.get_exact("x-rust-type");
    }

    fn parse_definitions(&mut self, subschema: &mut Subschema<V>) {
        for keyword in ["$defs", "definitions"] {
            subschema.definitions.extend(self.parse_schema_map(keyword));
        }
        if self.pointer.is_empty() && self.builder.kind.is_openapi() {
            subschema.definitions.extend(self.builder.add_openapi_definitions(self.node));
            self.builder.components = subschema.definitions.iter().rev().cloned().collect();
        }
    }

    fn parse_applicators(&mut self, subschema: &mut Subschema<V>) {
        let references =
            ["$ref", "$dynamicRef", "$recursiveRef"].map(|name| self.parse_reference(name));
        let mut references = references.into_iter().flatten();
        subschema.reference = references.next();
        subschema.all_of.extend(references);

        let [prefix_keyword, items_keyword] = match self.get("items") {
            Some(Value::Array(_)) => ["items", "additionalItems"],
            _ => ["prefixItems", "items"],
        };
        subschema.items = self.parse_schema(items_keyword);
        subschema.not = self.parse_schema("not");
        subschema.additional_properties = self.parse_schema("additionalProperties");
        subschema.property_names = self.parse_schema("propertyNames");
        // Before 2019-09 a lone `if` has no effect, as nothing reads what it evaluated.
        let has_branch = self.get("then").or(self.get("else")).is_some();
        if self.get("if").is_some() && (has_branch || self.node.draft > Draft::Draft7) {
            [subschema.if_, subschema.then, subschema.else_] =
                ["if", "then", "else"].map(|keyword| self.parse_schema(keyword));
        }
        subschema.all_of.extend(self.parse_schema_list("allOf"));
        subschema.any_of = self.parse_schema_list("anyOf");
        subschema.one_of = self.parse_schema_list("oneOf");
        subschema.prefix_items = self.parse_schema_list(prefix_keyword);
        subschema.contains = self.parse_schema("contains").map(|schema| Contains {
            schema,
            count: self.get_count_range(["minContains", "maxContains"], 1),
            evaluates_items: self.node.draft >= Draft::Draft202012,
        });
        subschema.unevaluated_items = self.parse_schema("unevaluatedItems");
        subschema.unevaluated_properties = self.parse_schema("unevaluatedProperties");
        subschema.properties = self.parse_schema_map("properties");
        subschema.pattern_properties = self.parse_schema_map("patternProperties");
        subschema.dependent_schemas = self.parse_schema_map("dependentSchemas");
        for (name, id) in self.parse_schema_map("dependencies") {
            if subschema.dependent_schemas.insert(name.clone(), id).is_some() {
                let feature =
                    format!("a schema for {name:?} in both `dependencies` and `dependentSchemas`");
                self.report(Some("dependencies"), ProblemKind::Unsupported(feature));
            }
        }
    }

    fn parse_assertions(&self, subschema: &mut Subschema<V>, vocabularies: &VocabularySet) {
        let draft = self.node.draft;
        if let Some(types) = self.get("type") {
            let names = types.items().iter().chain([types]).filter_map(Value::as_str);
            subschema.types = names.filter_map(TypeSet::from_name).collect();
        }
        subschema.const_ = self.get_exact("const");
        subschema.enum_ = self.get_exact("enum").map(|values| values.items().to_vec());

        // In draft 4 the exclusive keyword is a flag on the inclusive one.
        let get_bounds = |inclusive, exclusive| match self.get_flag(exclusive) {
            true => (None, self.get_number(inclusive)),
            false => (self.get_number(inclusive), self.get_number(exclusive)),
        };
        (subschema.minimum, subschema.exclusive_minimum) =
            get_bounds("minimum", "exclusiveMinimum");
        (subschema.maximum, subschema.exclusive_maximum) =
            get_bounds("maximum", "exclusiveMaximum");
        subschema.multiple_of = self.get_number("multipleOf");

        subschema.length = self.get_count_range(["minLength", "maxLength"], 0);
        subschema.pattern = self.get_string("pattern");
        if draft <= Draft::Draft7 || vocabularies.contains(&Vocabulary::FormatAssertion) {
            let name = subschema.annotations.format.as_deref();
            subschema.asserted_format = name.and_then(|name| Format::from_name(name, draft));
        }

        subschema.item_count = self.get_count_range(["minItems", "maxItems"], 0);
        subschema.unique_items = self.get_flag("uniqueItems");

        subschema.member_count = self.get_count_range(["minProperties", "maxProperties"], 0);
        subschema.required = self.get("required").map(collect_names).unwrap_or_default();
        let dependencies = ["dependencies", "dependentRequired"].map(|keyword| self.get(keyword));
        for (name, names) in
            dependencies.into_iter().flatten().flat_map(|json| self.builder.get_members(json))
        {
            if names.is_array() {
                subschema
                    .dependent_required
                    .entry(name.into())
                    .or_default()
                    .extend(collect_names(names));
            }
        }
    }
}

fn collect_names(names: &Value) -> NameSet {
    names.items().iter().filter_map(Value::as_str).map(String::from).collect()
}
