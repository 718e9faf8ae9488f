//! OpenAPI's `discriminator`, as assertions on the branches of its union.

use foldhash::{HashMap, HashSet};

use crate::{Graph, Id, Json, TypeSet};

/// A `discriminator` beside `oneOf` or `anyOf`.
pub(super) struct Discriminator {
    pub(super) union: Id,
    pub(super) property_name: String,
    /// The keys of `mapping`, each with its target.
    pub(super) mapping: Vec<(String, Id)>,
}

impl<V: Json> Graph<V> {
    /// Makes each branch require the tag values that select it. `names` has the definitions.
    pub(super) fn apply_discriminator(
        &mut self,
        discriminator: &Discriminator,
        names: &HashMap<Id, String>,
    ) {
        let Discriminator { union, property_name, .. } = discriminator;
        for branch in self.get_branches(*union).to_vec() {
            let signature = self.get_signature([branch]);
            let listed = signature.get_tag_values(property_name);
            let mut values = self.list_selecting_values(branch, discriminator, names);
            // A branch that accepts none of them is selected by the values that it lists itself.
            values.retain(|value| listed.is_none_or(|listed| listed.contains(value)));
            let narrows = !values.is_empty() && listed.is_none_or(|it| it.len() > values.len());
            let is_optional = listed.is_some() && !signature.required.contains(property_name);
            if !narrows && !is_optional {
                continue;
            }
            let tag = narrows.then(|| self.add_synthetic(branch, |tag| tag.enum_ = Some(values)));
            let constraint = self.add_synthetic(branch, |constraint| {
                constraint.required.insert(property_name.clone());
                constraint.properties.extend(tag.map(|tag| (property_name.clone(), tag)));
                if signature.types == TypeSet::ALL {
                    constraint.types = TypeSet::OBJECT;
                }
            });
            self.subschemas[branch].all_of.push(constraint);
        }
    }

    /// A branch may inherit from its own union through `allOf`. That cycle stands for the union's
    /// other keywords, so the branch gets a copy of the union without the branches.
    pub(super) fn break_inheritance_cycles(&mut self, union: Id) {
        let mut heirs = self.collect_conjuncts(self.get_branches(union).to_vec());
        heirs.retain(|id| self[*id].reference == Some(union));
        if heirs.is_empty() {
            return;
        }
        let mut base = self[union].clone();
        (base.one_of, base.any_of, base.definitions) = Default::default();
        let base = self.add_subschema(base);
        heirs.into_iter().for_each(|id| self.subschemas[id].reference = Some(base));
    }

    fn get_branches(&self, id: Id) -> &[Id] {
        if self[id].one_of.is_empty() { &self[id].any_of } else { &self[id].one_of }
    }

    /// Returns the keys that are mapped to `branch`, or else its name, unless that is a key.
    fn list_selecting_values(
        &self,
        branch: Id,
        Discriminator { property_name, mapping, .. }: &Discriminator,
        names: &HashMap<Id, String>,
    ) -> Vec<V> {
        let conjuncts = self.collect_conjuncts([branch]);
        let tags = conjuncts.iter().filter_map(|id| self[*id].properties.get(property_name));
        if !self.get_signature(tags.copied()).types.contains(TypeSet::STRING) {
            return Vec::new();
        }
        let aliases = self.collect_aliases(branch, names);
        let mapped = mapping.iter().filter(|(_, target)| aliases.contains(target));
        let mut values: Vec<_> = mapped.map(|(key, _)| key.as_str()).collect();
        // The name of a nested union is no tag: its own branches have those.
        let is_union = aliases.iter().any(|id| !self.get_branches(*id).is_empty());
        if values.is_empty() && !is_union {
            let name = aliases.iter().find_map(|id| names.get(id)).map(String::as_str);
            values.extend(name.filter(|name| mapping.iter().all(|(key, _)| key != name)));
        }
        values.into_iter().map(|value| V::from_serde(&value.into())).collect()
    }

    /// Returns `branch`, and what it stands for through `$ref`, or through the `allOf` of an inline
    /// branch. The `allOf` of a definition leads to its base, which is another schema.
    fn collect_aliases(&self, branch: Id, names: &HashMap<Id, String>) -> Vec<Id> {
        let (mut aliases, mut visited, mut next) = (Vec::new(), HashSet::default(), Some(branch));
        while let Some(id) = next.filter(|id| visited.insert(*id)) {
            aliases.push(id);
            let is_inline = id == branch && !names.contains_key(&id);
            let targets: Vec<_> =
                self[id].all_of.iter().flat_map(|it| self[*it].reference).collect();
            next = self[id].reference.or((is_inline && targets.len() == 1).then(|| targets[0]));
        }
        aliases
    }
}
