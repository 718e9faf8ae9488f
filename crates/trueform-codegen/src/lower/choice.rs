//! Replaces a predicate that only counts which members are present with [`Choice`]s.

use super::alternatives::{Alternative, Alternatives};
use super::object::ObjectPlan;
use super::{Conjunction, TypeInferrer};
use crate::ir::{Id, NameSet, TypeSet};
use crate::model::{Choice, ChoiceRules, Hint, Keywords, Residual, Role, Shape, Type};

/// The constructor of a choice takes an argument for each member.
const MAX_MEMBERS: usize = 32;

/// `minProperties` hides all optional fields behind methods. With more, a wrapper is easier to use.
const MAX_COUNTED_MEMBERS: usize = 8;

type ChoicePlan = (NameSet, ChoiceRules);

impl TypeInferrer<'_> {
    /// Returns an exact type for `schemas`, which is `inner` with `residuals`, if choices can stand
    /// for all of those. Inside a wrapper, plain fields are easier to change than a choice.
    pub(super) fn infer_with_choices(
        &mut self,
        schemas: &Conjunction,
        inner: &Conjunction,
        residuals: &[Residual],
        hint: &Hint,
    ) -> Option<Type> {
        let object = self.restrict(inner.clone(), TypeSet::OBJECT);
        let is_struct = self.is_plain(&object) && self.plan_switch(&object).is_none();
        (is_struct && !self.options.prefers_predicates).then_some(())?;
        let plans = self.plan_choices(&object, residuals)?;
        if schemas.types != TypeSet::OBJECT {
            return self.infer_union_with_choices(schemas, inner, residuals, hint);
        }
        let chosen = plans.iter().flat_map(|plan| &plan.0).cloned().collect();
        let fields = self.plan_object_with(&object, &chosen);
        Some(self.define_later(schemas, hint.clone(), move |this, id| {
            let get_role = |name: &str| {
                plans.iter().position(|plan| plan.0.contains(name)).map_or(Role::Own, Role::Chosen)
            };
            let mut object = this.infer_fields(fields, id, None, &get_role);
            object.choices.extend(plans.iter().map(|&(_, rules)| Choice {
                name: String::new(),
                identifier: String::new(),
                rules,
            }));
            Shape::Struct(object)
        }))
    }

    /// Splits `schemas` by JSON type, if `residuals` constrain only its objects.
    fn infer_union_with_choices(
        &mut self,
        schemas: &Conjunction,
        inner: &Conjunction,
        residuals: &[Residual],
        hint: &Hint,
    ) -> Option<Type> {
        let constrains_only_objects = |it: &Residual| match it.keywords {
            Keywords::AnyOf => {
                let free_types =
                    self.graph[it.id].any_of.iter().map(|id| self.facts[*id].free_types);
                free_types.collect::<TypeSet>().contains(schemas.types & !TypeSet::OBJECT)
            }
            Keywords::Unenforced => self.facts[it.id].unenforced.is_empty(),
            _ => false,
        };
        let has_union = inner.open_unions().next().is_some();
        (!has_union && residuals.iter().all(constrains_only_objects)).then_some(())?;
        let mut found = Alternatives::default();
        self.split_alternatives(inner, None, 0, &mut found);
        let is_object =
            |it: &&mut Alternative| it.schemas().is_some() && it.types() == TypeSet::OBJECT;
        *found.items.iter_mut().find(is_object)? =
            Alternative::Schemas(self.restrict(schemas.clone(), TypeSet::OBJECT), None);
        Some(self.infer_alternatives(schemas, found, hint.clone()))
    }

    /// Returns disjoint choices that together assert what `residuals` do of `object`.
    fn plan_choices(
        &self,
        object: &Conjunction,
        residuals: &[Residual],
    ) -> Option<Vec<ChoicePlan>> {
        let (required, mut plans) = (self.collect_required(object), Vec::<ChoicePlan>::new());
        for &Residual { id, keywords } in residuals {
            let (names, rules) = match (keywords, &self.facts[id].unenforced[..]) {
                (Keywords::AnyOf, _) => {
                    self.plan_branches(object, &self.graph[id].any_of, false)?
                }
                (Keywords::OneOf, _) => self.plan_branches(object, &self.graph[id].one_of, true)?,
                (Keywords::MemberCount, _) => plan_count(&self.plan_object(object), &required)?,
                (Keywords::Unenforced, []) => continue,
                (Keywords::Unenforced, [("not", _)]) => {
                    let names = self.graph.find_required_only(self.graph[id].not?)?;
                    (names.len() == 2).then_some(())?;
                    (names.clone(), ChoiceRules { none: None, several: Some("NOT") })
                }
                _ => return None,
            };
            let is_optional = |name: &String| {
                !required.contains(name) && !self.conjoin_member(object, name).is_never()
            };
            ((2..=MAX_MEMBERS).contains(&names.len()) && names.iter().all(is_optional))
                .then_some(())?;
            match plans.iter_mut().find(|plan| !plan.0.is_disjoint(&names)) {
                Some((other, _)) if *other != names => return None,
                Some((_, other)) => {
                    other.none = other.none.or(rules.none);
                    other.several = other.several.or(rules.several);
                }
                None => plans.push((names, rules)),
            }
        }
        (!plans.is_empty()).then_some(plans)
    }

    /// Each branch must require one member, and either no branch forbids any, or each all others.
    fn plan_branches(
        &self,
        object: &Conjunction,
        branches: &[Id],
        is_one_of: bool,
    ) -> Option<ChoicePlan> {
        (branches.len() <= MAX_MEMBERS).then_some(())?;
        let branches: Vec<_> =
            branches.iter().map(|id| self.analyze_branch(object, *id)).collect::<Option<_>>()?;
        let names: NameSet = branches.iter().map(|(name, _)| name.clone()).collect();
        let forbids_others = branches.iter().all(|(name, forbidden)| {
            forbidden.len() + 1 == names.len()
                && forbidden.is_subset(&names)
                && !forbidden.contains(name)
        });
        let forbids_none = branches.iter().all(|(_, forbidden)| forbidden.is_empty());
        (names.len() == branches.len() && (forbids_others || forbids_none)).then_some(())?;
        let rule = if is_one_of { "ONE_OF" } else { "ANY_OF" };
        let several = (is_one_of || forbids_others).then_some(rule);
        Some((names, ChoiceRules { none: Some(rule), several }))
    }

    /// Returns the one member that `branch` requires and those that it forbids, if `object` implies
    /// all its other assertions.
    fn analyze_branch(&self, object: &Conjunction, branch: Id) -> Option<(String, NameSet)> {
        let branch = self.conjoin(Conjunction::from_types(TypeSet::OBJECT), [branch]);
        self.is_plain(&branch).then_some(())?;
        let mut forbidden = NameSet::default();
        for id in branch.ids() {
            let it = &self.graph[id];
            let constrains_others = !it.member_count.is_unbounded()
                || !it.pattern_properties.is_empty()
                || it.additional_properties.or(it.property_names).is_some();
            match &self.facts[id].unenforced[..] {
                _ if constrains_others => return None,
                [] => {}
                [("not", _)] => {
                    let names =
                        self.graph.find_required_only(it.not?).filter(|it| it.len() == 1)?;
                    forbidden.extend(names.iter().cloned());
                }
                _ => return None,
            }
            for (name, id) in &it.properties {
                let member = self.conjoin_member(object, name);
                match self.conjoin(member.clone(), [*id]) {
                    narrowed if narrowed == member => {}
                    narrowed if narrowed.is_never() => _ = forbidden.insert(name.clone()),
                    _ => return None,
                }
            }
        }
        let added = &self.collect_required(&branch) - &self.collect_required(object);
        let [name] = Vec::from_iter(added).try_into().ok()?;
        Some((name, forbidden))
    }
}

/// Returns the choice among the optional members of a closed object that its counts amount to.
fn plan_count(plan: &ObjectPlan, required: &NameSet) -> Option<ChoicePlan> {
    let names: NameSet = plan.fields.keys().filter(|it| !required.contains(*it)).cloned().collect();
    let (count, required_count) = (plan.member_count, required.len() as i64);
    let min = count.min - required_count;
    let max = count.max.map(|max| max - required_count).filter(|max| *max < names.len() as i64);
    let is_choice = match max {
        Some(max) => max == 1 && min <= 1,
        None => min == 1 && names.len() <= MAX_COUNTED_MEMBERS,
    };
    let rules = ChoiceRules {
        none: (min == 1).then_some("MIN_PROPERTIES"),
        several: max.map(|_| "MAX_PROPERTIES"),
    };
    (is_choice && plan.is_closed()).then_some((names, rules))
}
