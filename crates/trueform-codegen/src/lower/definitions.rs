//! The types that the schema names: its root and its definitions.

use std::collections::{BTreeMap, HashSet};

use trueform_core::pointer;
use trueform_load::Schema;
use trueform_schema::DocumentKind;

use super::TypeInferrer;
use crate::ir::{Graph, Id, Subschema, TypeSet};
use crate::model::{Generic, Hint, Origin, Shape, Type, TypeId, is_usable_title};
use crate::options::Options;

/// Returns the name of the entry, of each definition and of each file.
pub(super) fn collect_definition_names(schema: &Schema, options: &Options) -> BTreeMap<Id, String> {
    let graph = schema.graph();
    let choose_name = |id: Id, key: Option<&String>| {
        let title = graph[id].annotations.title.clone().filter(|title| is_usable_title(title));
        let (file_name, pointer) = schema.origin(&graph[id].pointer);
        match key.filter(|_| !pointer.is_empty()) {
            Some(key) => title.filter(|_| options.prefers_titles).unwrap_or_else(|| key.clone()),
            None => title.or(pointer::steps(pointer).last()).unwrap_or(get_stem(&file_name).into()),
        }
    };
    let in_document = graph.subschemas().iter().filter(|it| it.is_in_document());
    let definitions = in_document.flat_map(|it| &it.definitions).map(|(key, id)| (*id, Some(key)));
    let keys = [Graph::ROOT, graph.entry()].into_iter().chain(list_detached_targets(graph));
    let keys = keys.map(|id| (id, None)).chain(definitions);
    keys.map(|(id, key)| (id, choose_name(id, key))).collect()
}

fn get_stem(file_name: &str) -> &str {
    let suffixes = [".json", ".json5", ".jsonc", ".toml", ".yaml", ".yml", ".schema"].into_iter();
    suffixes.fold(file_name, |name, it| name.strip_suffix(it).unwrap_or(name))
}

/// Returns the subschemas that only references lead to, such as those under an unknown keyword.
fn list_detached_targets(graph: &Graph) -> Vec<Id> {
    let subschemas = graph.subschemas().iter();
    let nested = subschemas.flat_map(|it| it.children().filter(|id| it.reference != Some(*id)));
    let nested: HashSet<_> = nested.map(|id| &graph[id].pointer).collect();
    let targets = graph.subschemas().iter().filter_map(|it| it.reference);
    let is_original = |it: &Subschema| it.is_in_document() && it.copy_index == 0;
    targets.filter(|id| is_original(&graph[*id]) && !nested.contains(&graph[*id].pointer)).collect()
}

/// Whether the definition `id` extends others, and so keeps a type of its own even if it adds no
/// assertion. One that is only a `$ref` is an alias.
pub(super) fn is_extension(graph: &Graph, id: Id) -> bool {
    let it = &graph[id];
    id != graph.entry()
        && (!it.all_of.is_empty() || it.reference.is_some() && it.types != TypeSet::ALL)
}

/// Whether a type with `hint` gets a variant for `null`, instead of an `Option` around it.
pub(super) fn has_null_variant(hint: &Hint, other_variant_count: usize) -> bool {
    hint.origin == Origin::Root || hint.origin == Origin::Definition && other_variant_count > 1
}

impl TypeInferrer<'_> {
    pub(super) fn get_definition_hint(&self, id: Id) -> Hint {
        let origin = match id {
            _ if id == self.graph.entry() => Origin::Root,
            _ if self.selected_inline.contains(&id) => Origin::Selected,
            _ => Origin::Definition,
        };
        let pointer = &self.graph[id].pointer;
        let is_foreign = !self.schema.is_in_root(pointer);
        // An alias has the annotations of its target, and an extension only its own.
        let ids = Vec::from_iter([id].into_iter().chain(self.facts[id].target));
        Hint {
            docs: self.find_own_description(&ids),
            annotations: self.collect_annotations(&ids, &self.conjunction_of(id), false),
            qualifier: is_foreign.then(|| get_stem(&self.schema.origin(pointer).0).into()),
            is_renamed: self.overrides.type_names.contains_key(&id),
            ..Hint::new(origin, None, &self.definition_names[&id])
        }
    }

    /// Whether `id` gets a type even if nothing uses it. Unless an option or a fragment selects
    /// a part of the schema, that is so for the root and the definitions of the first file.
    pub(super) fn is_exported(&self, id: Id) -> bool {
        let (subschema, options) = (&self.graph[id], self.options);
        match &self.overrides.only {
            Some(ids) => ids.contains(&id),
            None if self.graph.kind() != DocumentKind::Schema
                && self.graph.entry() == Graph::ROOT =>
            {
                self.root_definitions.contains(&id)
            }
            // A root that only contains definitions would be a newtype around any JSON.
            None if id == self.graph.entry() => {
                let is_collection = options.records.is_some()
                    || !subschema.definitions.is_empty() && options.root_name.is_none();
                !is_collection || !self.graph.asserts_nothing(id)
            }
            None => {
                self.graph.entry() == Graph::ROOT
                    && subschema.copy_index == 0
                    && !self.selected_inline.contains(&id)
                    && self.schema.is_in_root(&subschema.pointer)
            }
        }
    }

    /// Returns the scope of the types for the root or the definition `id`.
    pub(super) fn get_scope(&self, id: Id) -> Id {
        self.model.scopes[self.facts[id].target.unwrap_or(id)]
    }

    /// Decides which of `ids` each conjunction is named after. A definition that is only a `$ref`
    /// has the conjunction of its target, and names nothing. The root does.
    pub(super) fn declare_definitions(&mut self, ids: &[Id]) {
        let root = Some(self.graph.entry()).filter(|id| self.is_exported(*id));
        for id in root.into_iter().chain(ids.iter().copied()) {
            let schemas = self.conjunction_of(id);
            let declares = |part| Some(id) == root || self.model.scopes[part] == id;
            if schemas.ids().any(declares) {
                self.declarations.entry(schemas).or_insert(id);
            }
        }
    }

    pub(super) fn infer_definition(&mut self, id: Id) {
        let (schemas, mut hint) = (self.conjunction_of(id), self.get_definition_hint(id));
        self.scope = self.get_scope(id);
        let ty = self.infer_type(&schemas, hint.clone());
        if !self.is_exported(id) && !hint.is_renamed {
            return;
        }
        let (is_root, is_exported) = (hint.origin == Origin::Root, self.is_exported(id));
        let can_be_record = is_root || is_exported && self.options.records.is_none();
        let is_map = schemas.types == TypeSet::OBJECT && !matches!(ty, Type::Named(_));
        let is_replaced = matches!(ty.strip(Generic::Option), Type::Replaced(..));
        let shape = match self.find_own_definition(ty.strip(Generic::Option), &hint) {
            Some(own_id) if !can_be_record || !ty.is(Generic::Option) => {
                let own = &mut self.model.definitions[own_id];
                own.is_exported |= is_exported;
                own.record = own.record.or(can_be_record.then_some(id));
                return;
            }
            _ if !can_be_record && !hint.is_renamed => return self.export_contents(&ty),
            // The type with the definition's name rejects `null`, so it cannot be the record.
            Some(own_id) => {
                hint = Hint::new(Origin::Other, Some(own_id), "or null");
                hint.docs = Some("A whole document of its definition, which may be `null`.".into());
                Shape::Newtype(ty)
            }
            None if is_root => Shape::Newtype(ty),
            // An alias cannot implement `Record`.
            None if can_be_record && !is_replaced && (is_map || ty.is(Generic::Option)) => {
                Shape::Newtype(ty)
            }
            None => Shape::Alias(ty),
        };
        let record = matches!(shape, Shape::Newtype(_)).then_some(id);
        self.define(&schemas, hint, shape);
        if let Some(it) = self.model.definitions.last_mut() {
            (it.source, it.record, it.is_exported) = (Some(id), record, true);
        }
    }

    /// Returns the first definition that `id` refers to, for itself or for its elements.
    pub(super) fn find_referenced_definition(&self, id: Id) -> Option<Id> {
        let get_next = |id: &Id| {
            let it = &self.graph[*id];
            let mut branches = it.all_of.iter().chain(&it.any_of).chain(&it.one_of).copied();
            let branch = branches.find(|id| self.graph[*id].types != TypeSet::NULL);
            it.reference.or(it.items).or(it.additional_properties).or(branch)
        };
        let mut chain = std::iter::successors(Some(id), get_next).take(super::MAX_NESTING);
        chain.find(|id| self.definition_names.contains_key(id))
    }

    fn export_contents(&mut self, ty: &Type) {
        ty.list_named(false).for_each(|id| self.model.definitions[id].is_exported = true);
    }

    /// Returns the id of `ty`, if it is the type that was named after `hint`.
    fn find_own_definition(&self, ty: &Type, hint: &Hint) -> Option<TypeId> {
        let Type::Named(id) = ty else { return None };
        let own = &self.model.definitions[*id].hint;
        (own.origin == hint.origin && own.words == hint.words).then_some(*id)
    }
}
