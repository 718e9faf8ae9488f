//! The keywords that OpenAPI and Kubernetes add, rewritten as standard ones once the graph is built.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::discriminator::Discriminator;
use super::openapi::messages::Part;
use crate::{Annotations, Graph, Id, Json, NameMap, Subschema, TypeSet};

/// The extensions whose meaning depends on other subschemas, or takes further ones.
#[derive(Default)]
pub(super) struct Extensions {
    pub(super) nullable: Vec<Id>,
    /// The subschemas of OpenAPI 3.0 with `readOnly` or `writeOnly`.
    pub(super) one_directional: HashSet<Id>,
    pub(super) discriminators: Vec<Discriminator>,
    /// The values of `apiVersion` and `kind` for the schema of each version of a CRD.
    pub(super) resources: BTreeMap<Id, [Vec<String>; 2]>,
    pub(super) embedded_resources: Vec<Id>,
    /// The targets of references that a split OpenAPI document declares in its other files.
    pub(super) external_definitions: BTreeMap<Id, String>,
    /// The requests and responses of an OpenAPI document, in a graph for a comparison.
    pub(super) messages: NameMap<Part>,
}

impl<V: Json> Graph<V> {
    pub(super) fn apply_extensions(&mut self, mut extensions: Extensions) {
        let component_count = self[Self::ROOT].definitions.len();
        self.add_external_definitions(&mut extensions);
        self.relax_one_directional_members(&extensions.one_directional);
        for discriminator in &extensions.discriminators {
            self.break_inheritance_cycles(discriminator.union);
        }
        if !extensions.discriminators.is_empty() {
            let definitions = self.subschemas.iter().flat_map(|it| &it.definitions);
            let names = definitions.map(|(name, id)| (*id, name.clone())).collect();
            extensions.discriminators.iter().for_each(|it| self.apply_discriminator(it, &names));
        }
        for (id, values) in extensions.resources {
            self.restrict_resource_type(id, values);
        }
        extensions.embedded_resources.into_iter().for_each(|id| self.require_resource_type(id));
        extensions.nullable.into_iter().for_each(|id| self.admit_null(id));
        if self.has_messages {
            // A schema in another file is compared where it is used, so moving it changes nothing.
            self.subschemas[Self::ROOT].definitions.truncate(component_count);
            for (name, message) in extensions.messages {
                let id = self.add_message_part(message);
                self.subschemas[Self::ROOT].definitions.push((name, id));
            }
        }
    }

    /// Adds a subschema that is not written in the document. It has the pointer of `origin`.
    pub(super) fn add_synthetic(&mut self, origin: Id, init: impl FnOnce(&mut Subschema<V>)) -> Id {
        let mut subschema = Subschema::new(self[origin].pointer.clone(), self[origin].draft);
        init(&mut subschema);
        self.add_subschema(subschema)
    }

    /// Makes a definition of each schema in another file. If a component refers to it, that is its
    /// definition already, and the other references are redirected to the component.
    fn add_external_definitions(&mut self, extensions: &mut Extensions) {
        let mut components = HashMap::default();
        for (_, id) in &self[Self::ROOT].definitions {
            extensions.external_definitions.remove(id);
        }
        for &(_, id) in &self[Self::ROOT].definitions {
            let subschema = &self[id];
            let is_alias = subschema.types == TypeSet::ALL
                && subschema.get_constrained_types().is_empty()
                && subschema.in_place_children().count() == 1;
            if let Some(target) = subschema.reference.filter(|_| is_alias)
                && extensions.external_definitions.remove(&target).is_some()
            {
                components.insert(target, id);
            }
        }
        for (id, subschema) in self.subschemas.iter_mut().enumerate() {
            let component = subschema.reference.and_then(|target| components.get(&target));
            subschema.reference = component.copied().filter(|it| *it != id).or(subschema.reference);
        }
        let definitions = std::mem::take(&mut extensions.external_definitions).into_iter();
        self.subschemas[Self::ROOT].definitions.extend(definitions.map(|(id, name)| (name, id)));
    }

    /// In OpenAPI 3.0, a `readOnly` member is required only in a response, and a `writeOnly` one only
    /// in a request. A schema serves both, so it requires neither.
    fn relax_one_directional_members(&mut self, one_directional: &HashSet<Id>) {
        if one_directional.is_empty() {
            return;
        }
        for id in 0..self.subschemas.len() {
            let mut required = std::mem::take(&mut self.subschemas[id].required);
            let conjuncts = self.collect_conjuncts(required.first().map(|_| id));
            required.retain(|name| {
                let members = conjuncts.iter().filter_map(|it| self[*it].properties.get(name));
                !self
                    .collect_conjuncts(members.copied())
                    .iter()
                    .any(|it| one_directional.contains(it))
            });
            self.subschemas[id].required = required;
        }
    }

    /// Applies `nullable: true`. An `enum` must still list `null`. `allOf`, `anyOf`, `oneOf` and `not`
    /// do not apply to it, as in Kubernetes. OpenAPI 3.0.3 says that they do, but 3.0 has no other
    /// way to make a reference nullable, so published documents rely on this one.
    fn admit_null(&mut self, id: Id) {
        let subschema = &mut self.subschemas[id];
        subschema.types = subschema.types | TypeSet::NULL;
        let lists_null = |values: &[V]| values.iter().any(|it| it.get_type() == TypeSet::NULL);
        if subschema.in_place_children().next().is_none()
            || !subschema.get_listed_values().is_none_or(lists_null)
        {
            return;
        }
        let mut union = Subschema::new(subschema.pointer.clone(), subschema.draft);
        union.copy_index = subschema.copy_index;
        union.annotations = std::mem::replace(&mut subschema.annotations, Annotations::new());
        union.definitions = std::mem::take(&mut subschema.definitions);
        subschema.annotations.format.clone_from(&union.annotations.format);
        subschema.types = subschema.types & !TypeSet::NULL;
        let non_null = std::mem::replace(subschema, union);
        let non_null = self.add_subschema(non_null);
        let null = self.add_synthetic(id, |null| null.types = TypeSet::NULL);
        self.subschemas[id].any_of = vec![non_null, null];
    }
}
