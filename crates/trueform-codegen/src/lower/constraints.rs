//! Finds the assertions that no type enforces, and wraps the value that they constrain.

use std::collections::HashSet;

use trueform_core::Value;

use super::conjunction::{UnionIndex, UnionState, respell_integers};
use super::definitions::has_null_variant;
use super::object::ObjectPlan;
use super::{Conjunction, TypeInferrer};
use crate::ir::{Id, Subschema, TypeSet};
use crate::model::{Check, Hint, Keywords, Origin, Residual, Shape, Type};

/// Several unions on one value become one enum if they have at most this many combinations.
const MAX_COMBINATIONS: usize = 16;

/// How often an object's own members may be repeated in the variants of its union.
const MAX_REPEATED_MEMBERS: usize = 24;
const MAX_REPEATED_MEMBERS_WITH_TAG: usize = 600;

pub(super) const COUNT_REASON: &str = "a struct cannot count its members";
pub(super) const LOOSE_REASON: &str = "the shape of a member depends on a condition";

pub(super) struct Constraints {
    /// What remains for the type inside the wrapper.
    inner: Conjunction,
    /// What the wrapper checks.
    residuals: Vec<Residual>,
    /// Each subschema that needs the wrapper, with the keyword and the reason.
    reasons: Vec<(Id, Option<&'static str>, &'static str)>,
}

impl TypeInferrer<'_> {
    /// Returns `None` if a type can enforce all of `schemas` that is not checked already.
    pub(super) fn find_constraints(&self, schemas: &Conjunction) -> Option<Constraints> {
        if self.budget.is_exhausted() && !schemas.parts.is_empty() {
            let reason = "the schema has too many combinations for types";
            return Some(Constraints::for_whole(schemas, Some(reason)));
        }
        let mut constraints =
            Constraints { inner: schemas.clone(), residuals: Vec::new(), reasons: Vec::new() };
        if let Some(values) = self.list_values(schemas) {
            let rejects_point =
                |value| add_decimal_point(value).is_some_and(|it| !self.accepts(schemas, &it));
            let requires_literal = schemas.requires_literal || values.iter().any(rejects_point);
            if requires_literal && values.iter().any(|value| add_decimal_point(value).is_some()) {
                constraints.add_all("in draft 4 an integer cannot be written with a point");
            }
        } else {
            self.constrain_unions(schemas, &mut constraints);
            self.constrain_keywords(schemas, &mut constraints);
            let inner = self.restrict(constraints.inner.clone(), TypeSet::ALL);
            let reason = match inner.types {
                _ if !self.is_plain(&inner) => None,
                TypeSet::OBJECT => {
                    let plan = self.plan_object(&inner);
                    let reason = plan
                        .inexact_reason
                        .or_else(|| self.find_inexact_case(&self.plan_switch(&inner)?));
                    if reason.is_none() {
                        self.constrain_struct(&plan, &mut constraints);
                    }
                    reason
                }
                TypeSet::ARRAY => self.plan_array(&inner).inexact_reason,
                _ => None,
            };
            reason.into_iter().for_each(|reason| constraints.add_all(reason));
        }
        constraints.inner = self.restrict(constraints.inner, TypeSet::ALL);
        (constraints.inner != *schemas).then_some(constraints)
    }

    /// Whether `schemas` becomes a checked wrapper or a user's type.
    pub(super) fn needs_wrapper(&self, schemas: &Conjunction) -> bool {
        self.find_replacement(schemas).is_some() || self.find_constraints(schemas).is_some()
    }

    fn constrain_keywords(&self, schemas: &Conjunction, constraints: &mut Constraints) {
        for (index, part) in schemas.parts.iter().enumerate() {
            for &(keyword, types) in &self.facts[part.id].unenforced {
                // A keyword for only some of the types is checked after the split by type.
                let covers_all =
                    types.contains(schemas.types & !TypeSet::NULL) || schemas.types.is_single();
                if covers_all && types.intersects(schemas.types) {
                    constraints.add(
                        index,
                        Keywords::Unenforced,
                        keyword,
                        "no type can stand for this keyword",
                    );
                }
            }
        }
    }

    /// Has the wrapper check the single keywords that the struct of `plan` does not enforce.
    fn constrain_struct(&self, plan: &ObjectPlan, constraints: &mut Constraints) {
        for part in &mut constraints.inner.parts {
            if part.is_struct_checked || part.further_check == Some(Keywords::All) {
                continue;
            }
            let subschema = &self.graph[part.id];
            let has_count = plan.needs_count_check && !subschema.member_count.is_unbounded();
            let count = has_count.then_some((Keywords::MemberCount, part.id, COUNT_REASON));
            let loose = plan.loose_members.iter().filter_map(|name| subschema.properties.get(name));
            for (keywords, source, reason) in
                loose.map(|id| (Keywords::Property(*id), *id, LOOSE_REASON)).chain(count)
            {
                part.is_struct_checked = true;
                constraints.residuals.push(Residual { id: part.id, keywords });
                constraints.reasons.push((source, None, reason));
            }
        }
    }

    fn constrain_unions(&self, schemas: &Conjunction, constraints: &mut Constraints) {
        let mut combinations = 1;
        for union @ (index, is_one_of) in schemas.open_unions() {
            let (keywords, keyword) =
                if is_one_of { (Keywords::OneOf, "oneOf") } else { (Keywords::AnyOf, "anyOf") };
            let choices: Vec<_> =
                self.split_union(schemas, union).into_iter().map(|it| it.1).collect();
            let is_affordable =
                combinations == 1 || combinations * choices.len() <= MAX_COMBINATIONS;
            if !is_affordable || !self.needs_enum(schemas, union, &choices) {
                constraints.inner.set_state(union, UnionState::Checked);
                constraints.add(
                    index,
                    keywords,
                    keyword,
                    "its branches do not make types of their own",
                );
                continue;
            }
            combinations *= choices.len().max(1);
            if is_one_of
                && schemas.parts[index].further_check.is_none()
                && self.may_overlap(&choices)
            {
                constraints.add(index, keywords, keyword, "a value may match several branches");
            }
        }
    }

    /// Whether `union` is better represented by an enum than by one type with a check.
    fn needs_enum(
        &self,
        schemas: &Conjunction,
        union: UnionIndex,
        choices: &[Conjunction],
    ) -> bool {
        if self.facts[schemas.parts[union.0].id].is_cyclic {
            return false;
        }
        let member_count = self.collect_declared(schemas).len();
        let objects: Vec<_> =
            choices.iter().filter(|it| it.types.intersects(TypeSet::OBJECT)).collect();
        if member_count == 0 || objects.len() <= 1 {
            // A choice must change the kind of type, and not just add assertions.
            let changes_type = |choice: &Conjunction| {
                let mut added = choice.ids().filter(|id| !schemas.contains(*id));
                choice.types != schemas.types || added.any(|id| has_structure(&self.graph[id]))
            };
            return choices.len() <= 1 || choices.iter().any(changes_type);
        }
        let adds_member = |choice: &&Conjunction| {
            choice.open_unions().any(|(index, _)| !schemas.contains(choice.parts[index].id))
                || self.collect_declared(choice).len() > member_count
        };
        let repeated_count = member_count * objects.len();
        repeated_count <= MAX_REPEATED_MEMBERS_WITH_TAG
            && self.find_selecting_tag(&objects).is_some()
            || repeated_count <= MAX_REPEATED_MEMBERS && objects.iter().all(adds_member)
    }

    /// Returns the wrapper for `schemas`, or only its content if an enclosing value is checked.
    pub(super) fn infer_checked(
        &mut self,
        schemas: &Conjunction,
        Constraints { inner, mut residuals, reasons }: Constraints,
        hint: Hint,
    ) -> Type {
        if residuals.is_empty() {
            return self.infer_type(&inner, hint);
        }
        // Without `null`, a value of any type would become an enum of the other five.
        let is_nullable = schemas.types.contains(TypeSet::NULL)
            && ![TypeSet::NULL, TypeSet::ALL].contains(&schemas.types);
        if is_nullable && !self.budget.is_exhausted() {
            let allows_null = self.accepts(schemas, &Value::Null);
            if !allows_null || !has_null_variant(&hint, 1) {
                let ty = self.infer_type(&self.restrict(schemas.clone(), !TypeSet::NULL), hint);
                return if allows_null { ty.or_null() } else { ty };
            }
        }
        if let Some(ty) = self.infer_with_choices(schemas, &inner, &residuals, &hint) {
            return ty;
        }
        let checked_ids =
            residuals.iter().filter(|it| it.keywords == Keywords::All).map(|it| it.id);
        let (whole, implied) =
            (HashSet::<Id>::from_iter(checked_ids.clone()), self.collect_implied(checked_ids));
        residuals.retain(|it| {
            !implied.contains(&it.id)
                && match it.keywords {
                    Keywords::All => true,
                    Keywords::Unenforced if self.facts[it.id].unenforced.is_empty() => false,
                    _ => !whole.contains(&it.id),
                }
        });
        let (mut outer, implied) = (schemas.clone(), self.collect_implied(schemas.ids()));
        outer.parts.retain(|part| !implied.contains(&part.id));
        let requires_literal = schemas.requires_literal && !whole.is_empty();
        let check =
            Check { subschemas: outer.ids().collect(), residuals, requires_literal, reasons };
        self.define_later(&outer, hint, move |this, id| {
            Shape::Checked(
                this.infer_type(&inner, Hint::new(Origin::Unchecked, Some(id), "")),
                check,
            )
        })
    }

    /// Returns the subschemas that one of `ids` refers to, and so checks along with itself.
    fn collect_implied(&self, ids: impl Iterator<Item = Id>) -> HashSet<Id> {
        let mut implied = HashSet::new();
        for id in ids.filter(|id| !self.facts[*id].is_cyclic) {
            if !implied.contains(&id) {
                implied.extend(self.graph.collect_conjuncts([id]).into_iter().skip(1));
            }
        }
        implied
    }
}

fn has_structure(it: &Subschema) -> bool {
    it.get_item_schema(0).or(it.additional_properties).is_some()
        || it.get_listed_values().is_some()
        || it.properties.len() + it.pattern_properties.len() + it.any_of.len() + it.one_of.len() > 0
}

/// Returns `value` with each integer written as in `1.0`, which draft 4 does not count as one.
/// Returns `None` if it has no integer.
pub(super) fn add_decimal_point(value: &Value) -> Option<Value> {
    let respelt =
        respell_integers(value, &|integer| format!("{integer}.0").parse().unwrap_or_default());
    (respelt.to_string() != value.to_string()).then_some(respelt)
}

impl Constraints {
    /// Leaves all of `schemas` but its JSON types to the wrapper.
    pub(super) fn for_whole(schemas: &Conjunction, reason: Option<&'static str>) -> Self {
        Self {
            inner: Conjunction { parts: Vec::new(), ..schemas.clone() },
            residuals: schemas.ids().map(Residual::all).collect(),
            reasons: schemas.ids().filter_map(|id| Some((id, None, reason?))).collect(),
        }
    }

    /// Has the wrapper check `keywords` of the part at `index`, unless an enclosing one does.
    fn add(
        &mut self,
        index: usize,
        keywords: Keywords,
        keyword: &'static str,
        reason: &'static str,
    ) {
        let part = &mut self.inner.parts[index];
        let unenforced = Residual { id: part.id, keywords: Keywords::Unenforced };
        if !std::mem::replace(&mut part.is_checked, true) {
            self.residuals.push(unenforced);
        }
        let is_new = match keywords {
            Keywords::Unenforced => self.residuals.contains(&unenforced),
            _ => !part.further_check.is_some_and(|checked| checked.includes(keywords)),
        };
        if is_new {
            self.reasons.push((part.id, Some(keyword), reason));
            self.residuals.extend(
                (keywords != Keywords::Unenforced).then_some(Residual { keywords, ..unenforced }),
            );
        }
        // A union that is only checked is marked by its state.
        if is_new && keywords == Keywords::OneOf && part.unions[1] == UnionState::Open {
            part.further_check = Some(keywords);
        }
    }

    /// Has the wrapper check all of each part, for a reason that comes from their combination.
    fn add_all(&mut self, reason: &'static str) {
        for part in
            self.inner.parts.iter_mut().filter(|part| part.further_check != Some(Keywords::All))
        {
            (part.is_checked, part.further_check) = (true, Some(Keywords::All));
            self.residuals.push(Residual::all(part.id));
            self.reasons.push((part.id, None, reason));
        }
    }
}
