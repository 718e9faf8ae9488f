//! Sets of subschemas that apply to one value. Equal sets get the same type.

use trueform_core::validate::Validator;
use trueform_core::{Set, Value, Violation};
use trueform_schema::CountRange;

use super::TypeInferrer;
use super::definitions::is_extension;
use super::facts::has_date_time_format;
use crate::ir::{Id, Json as _, NameSet, Subschema, TypeSet};
use crate::model::{Bounds, Keywords};

/// All that a value must meet, with `$ref` and `allOf` followed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Conjunction {
    /// The subschemas that assert more than `types`.
    pub(super) parts: Vec<Part>,
    pub(super) types: TypeSet,
    /// Whether an integer must be written with no point or exponent, as in draft 4.
    pub(super) requires_literal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Part {
    pub(super) id: Id,
    /// The states of its `anyOf` and its `oneOf`.
    pub(super) unions: [UnionState; 2],
    /// Whether a wrapper around the value checks the keywords of this subschema that no type enforces.
    pub(super) is_checked: bool,
    /// Whether one also checks its `oneOf`, or all of it.
    pub(super) further_check: Option<Keywords>,
    /// Whether one checks what a struct leaves out: its count of members, and the types of `Loose` ones.
    pub(super) is_struct_checked: bool,
    /// Whether it is a definition that extends others. It then stays in a conjunction that has any
    /// other part, so that it has a type of its own.
    pub(super) is_extension: bool,
    /// Whether an option replaces its type, and that has not been applied yet.
    pub(super) is_replaced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum UnionState {
    Absent,
    /// It has not been split into its branches yet.
    Open,
    /// One of its branches is among the parts.
    Chosen,
    /// It does not affect the type, and is only checked.
    Checked,
}

/// The index of a union's part, and whether it is the `oneOf`.
pub(super) type UnionIndex = (usize, bool);

impl Conjunction {
    pub(super) const ANY: Self = Self::from_types(TypeSet::ALL);

    pub(super) const fn from_types(types: TypeSet) -> Self {
        Self { parts: Vec::new(), types, requires_literal: false }
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> + Clone {
        self.parts.iter().map(|part| part.id)
    }

    pub(super) fn contains(&self, id: Id) -> bool {
        self.ids().any(|own| own == id)
    }

    pub(super) fn open_unions(&self) -> impl Iterator<Item = UnionIndex> {
        let unions = (0..self.parts.len()).flat_map(|index| [(index, false), (index, true)]);
        unions.filter(|it| self.parts[it.0].unions[usize::from(it.1)] == UnionState::Open)
    }

    pub(super) fn set_state(&mut self, (index, is_one_of): UnionIndex, state: UnionState) {
        self.parts[index].unions[usize::from(is_one_of)] = state;
    }

    /// Returns it without the parts whose `oneOf` was split and that `is_shared`. Validating against
    /// such a part would reject the values that match two branches.
    pub(super) fn drop_split_unions(&self, is_shared: impl Fn(Id) -> bool) -> Self {
        let mut branch = self.clone();
        branch.parts.retain(|part| part.unions[1] != UnionState::Chosen || !is_shared(part.id));
        branch
    }

    pub(super) fn is_never(&self) -> bool {
        self.types.is_empty()
    }
}

impl<'a> TypeInferrer<'a> {
    pub(super) fn conjunction_of(&self, id: Id) -> Conjunction {
        self.conjoin(Conjunction::ANY, [id])
    }

    /// Returns `schemas` with the subschemas `ids` added.
    pub(super) fn conjoin(
        &self,
        mut schemas: Conjunction,
        ids: impl IntoIterator<Item = Id>,
    ) -> Conjunction {
        let previous_count = schemas.parts.len();
        let targets = ids.into_iter().map(|id| self.facts[id].target.unwrap_or(id));
        for id in self.graph.collect_conjuncts(targets) {
            self.budget.spend_steps(1 + previous_count / 8);
            let subschema = &self.graph[id];
            schemas.types = schemas.types & self.facts[id].possible_types;
            schemas.requires_literal |= subschema.requires_integer_literal();
            if subschema.is_in_document() && !schemas.ids().take(previous_count).any(|it| it == id)
            {
                let unions = [&subschema.any_of, &subschema.one_of].map(|branches| {
                    if branches.is_empty() { UnionState::Absent } else { UnionState::Open }
                });
                schemas.parts.push(Part {
                    id,
                    unions,
                    is_checked: false,
                    further_check: None,
                    is_struct_checked: false,
                    is_extension: self.definition_names.contains_key(&id)
                        && is_extension(self.graph, id),
                    is_replaced: self.overrides.replacements.contains_key(&id),
                });
            }
        }
        self.restrict(schemas, TypeSet::ALL)
    }

    /// Returns `schemas` for values of `types`, without the parts that do not constrain those.
    pub(super) fn restrict(&self, mut schemas: Conjunction, types: TypeSet) -> Conjunction {
        let types = schemas.types & types;
        let mut is_constrained = false;
        schemas.parts.retain(|part| {
            let affects_type = !types.is_empty() && self.affects_type(part, types);
            is_constrained |= affects_type;
            affects_type || part.is_extension
        });
        schemas.parts.retain(|_| is_constrained);
        schemas.requires_literal &= types.intersects(TypeSet::INTEGER);
        Conjunction { types, ..schemas }
    }

    fn affects_type(&self, part: &Part, types: TypeSet) -> bool {
        let (subschema, facts, non_null) =
            (&self.graph[part.id], &self.facts[part.id], types & !TypeSet::NULL);
        // A definition that only lists types is kept. Otherwise all that list the same types would
        // share one enum, and one name.
        let names_union = self.definition_names.contains_key(&part.id)
            && part.unions == [UnionState::Absent; 2]
            && subschema.types != TypeSet::ALL
            && non_null.iter().count() > 1;
        let names_map = types.contains(TypeSet::OBJECT)
            && self.definition_names.contains_key(&part.id)
            && part.id != self.graph.entry()
            && self.options.records.is_none()
            && subschema.types & !TypeSet::NULL == TypeSet::OBJECT;
        let constrains = match part.is_checked {
            true => {
                facts.shaped_types.intersects(types)
                    || !self.find_conditional_schemas(part).is_empty()
            }
            false => facts.constrained_types.intersects(types),
        };
        let is_vocabulary =
            subschema.annotations.title.iter().any(|it| self.options.vocabularies.contains(it));
        let names_string =
            non_null == TypeSet::STRING && (is_vocabulary || has_date_time_format(subschema));
        let is_replaced = part.is_replaced
            && self.overrides.replacements[&part.id]
                .format_types
                .is_none_or(|it| it.intersects(types));
        let is_open = part.unions.contains(&UnionState::Open);
        constrains || names_string || names_union || names_map || is_replaced || is_open
    }

    pub(super) fn subschemas(
        &self,
        schemas: &Conjunction,
    ) -> impl Iterator<Item = &'a Subschema> + Clone {
        schemas.ids().map(|id| &self.graph[id])
    }

    /// Returns `schemas` with each branch of `union` chosen, except those that no value can meet.
    pub(super) fn split_union(
        &self,
        schemas: &Conjunction,
        union: UnionIndex,
    ) -> Vec<(Id, Conjunction)> {
        let (subschema, mut base) = (&self.graph[schemas.parts[union.0].id], schemas.clone());
        base.set_state(union, UnionState::Chosen);
        // The extension has its own enum, whose variants hold the types of the branches.
        base.parts.iter_mut().for_each(|part| part.is_extension = false);
        let branches = if union.1 { &subschema.one_of } else { &subschema.any_of };
        let choices = branches.iter().map(|id| (*id, self.conjoin(base.clone(), [*id])));
        choices.filter(|(_, choice)| !choice.is_never()).collect()
    }

    /// After the first error, which ends generating, every result is the default.
    fn query_validator<T: Default>(
        &self,
        query: impl FnOnce(&Validator) -> Result<T, Violation>,
    ) -> T {
        let result = self.undecided.get().is_none().then(|| query(&self.schema.validator));
        result
            .and_then(|result| result.map_err(|violation| self.undecided.set(violation)).ok())
            .unwrap_or_default()
    }

    pub(super) fn accepts(&self, schemas: &Conjunction, value: &Value) -> bool {
        self.budget.spend_steps(schemas.parts.len());
        schemas.types.contains(value.get_type())
            && schemas.ids().all(|id| self.query_validator(|it| it.accepts(id, value)))
    }

    /// Returns the valid values of `schemas`, if one of its parts lists them.
    pub(super) fn list_values(&self, schemas: &Conjunction) -> Option<Vec<Value>> {
        let values = self.subschemas(schemas).find_map(Subschema::get_listed_values)?;
        // A listed `1.0` is tried as `1`, since in draft 4 only that is an integer.
        let values = values.iter().map(|it| respell_integers(it, &Value::from));
        let valid: Set<_> = values.filter(|value| self.accepts(schemas, value)).collect();
        Some(valid.into_iter().collect())
    }

    /// Returns the names under `properties`, in the order of the schema.
    pub(super) fn collect_declared(&self, schemas: &Conjunction) -> NameSet {
        let names: NameSet =
            self.subschemas(schemas).flat_map(|it| it.properties.keys()).cloned().collect();
        self.budget.spend_steps(names.len() / 8);
        names
    }

    pub(super) fn collect_required(&self, schemas: &Conjunction) -> NameSet {
        self.subschemas(schemas).flat_map(|it| &it.required).cloned().collect()
    }

    /// Returns the tightest bounds among the ranges that `get_range` selects.
    pub(super) fn intersect_counts(
        &self,
        schemas: &Conjunction,
        get_range: fn(&Subschema) -> CountRange,
    ) -> Bounds {
        self.subschemas(schemas).map(get_range).fold(Bounds::default(), Bounds::intersect)
    }

    /// Returns the subschemas for the member `name` of an object that meets `ids`.
    pub(super) fn find_member_schemas(
        &self,
        ids: impl IntoIterator<Item = Id>,
        name: &str,
    ) -> Vec<Id> {
        let find = |id| match self.query_validator(|it| it.find_member_schemas(id, name)) {
            named if named.is_empty() => Vec::from_iter(self.graph[id].additional_properties),
            named => named,
        };
        ids.into_iter().flat_map(find).collect()
    }

    pub(super) fn conjoin_member(&self, schemas: &Conjunction, name: &str) -> Conjunction {
        let mut name_schemas = self.subschemas(schemas).filter_map(|it| it.property_names);
        if !name_schemas.all(|id| self.accepts(&self.conjunction_of(id), &name.into())) {
            return Conjunction::from_types(TypeSet::NONE);
        }
        self.conjoin(Conjunction::ANY, self.find_member_schemas(schemas.ids(), name))
    }

    /// Returns the valid values of the member `name`, if they are listed and all strings.
    pub(super) fn list_tag_values(&self, schemas: &Conjunction, name: &str) -> Option<Vec<String>> {
        // A member that has a user's type stays a field.
        let member = Some(self.conjoin_member(schemas, name))
            .filter(|it| self.find_replacement(it).is_none())?;
        let values = self.list_values(&member).filter(|it| !it.is_empty())?;
        values.iter().map(|value| value.as_str().map(String::from)).collect()
    }
}

/// Returns `value` with each integer in it replaced by the result of `respell`.
pub(super) fn respell_integers(value: &Value, respell: &dyn Fn(i64) -> Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| respell_integers(item, respell)).collect(),
        Value::Object(members) => Value::Object(
            members
                .iter()
                .map(|(name, it)| (name.clone(), respell_integers(it, respell)))
                .collect(),
        ),
        _ => value.as_i64().map_or_else(|| value.clone(), respell),
    }
}
