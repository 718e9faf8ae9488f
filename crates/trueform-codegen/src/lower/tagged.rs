//! Unions of objects that one member discriminates, as enums whose variants have fields.

use super::alternatives::Alternative;
use super::constraints::{COUNT_REASON, LOOSE_REASON};
use super::object::DEPENDS_ON_NAME;
use super::{Conjunction, TypeInferrer};
use crate::ir::{Id, NameSet, TypeSet};
use crate::model::{Role, Shape, Tagged, TypeId};

/// A variant's value of the tag, its schemas, and the branch that it comes from.
type Case = (String, Conjunction, Option<Id>);

pub(super) struct TaggedPlan {
    tag: String,
    cases: Vec<Case>,
    /// The members beside the union that no branch constrains further.
    shared: NameSet,
}

impl TypeInferrer<'_> {
    /// Returns why the fields of some variant of `plan` are not exact, if they are not.
    pub(super) fn find_inexact_case(&self, plan: &TaggedPlan) -> Option<&'static str> {
        plan.cases.iter().map(|case| self.plan_object(&case.1)).find_map(|plan| {
            let reason = plan.inexact_reason.or(plan.needs_count_check.then_some(COUNT_REASON));
            let reason = reason.or(plan.loose_members.first().map(|_| LOOSE_REASON));
            reason.or(DEPENDS_ON_NAME.filter(|_| plan.has_pattern_fields()))
        })
    }

    /// Returns `None` unless each alternative is a plain object with one value for a tag. Where all
    /// of them are definitions, the variants hold those types instead.
    pub(super) fn plan_tagged(
        &self,
        whole: &Conjunction,
        alternatives: &[Alternative],
    ) -> Option<TaggedPlan> {
        let is_struct = |it: &&Conjunction| {
            it.types == TypeSet::OBJECT
                && self.is_plain(it)
                && !self.needs_wrapper(it)
                && !self.plan_object(it).has_pattern_fields()
        };
        let objects: Vec<_> =
            alternatives.iter().map(|it| it.schemas().filter(is_struct)).collect::<Option<_>>()?;
        objects.iter().find(|it| !self.declarations.contains_key(it))?;
        let tag = self.find_selecting_tag(&objects)?;
        let to_case = |alternative: &Alternative| {
            let Alternative::Schemas(schemas, branch) = alternative else { return None };
            let [value] = self.list_tag_values(schemas, &tag)?.try_into().ok()?;
            Some((value, schemas.clone(), *branch))
        };
        let cases = alternatives.iter().map(to_case).collect::<Option<_>>()?;
        Some(self.plan_variants(whole, tag, cases))
    }

    pub(super) fn plan_variants(
        &self,
        whole: &Conjunction,
        tag: String,
        cases: Vec<Case>,
    ) -> TaggedPlan {
        let plans: Vec<_> = cases.iter().map(|(_, schemas, _)| self.plan_object(schemas)).collect();
        let mut shared = self.collect_declared(whole);
        shared.retain(|name| {
            let mut fields = plans.iter().map(|plan| plan.fields.get(name).map(|(field, _)| field));
            let first = fields.next().flatten();
            *name != tag && first.is_some() && fields.all(|field| field == first)
        });
        TaggedPlan { tag, cases, shared }
    }

    pub(super) fn infer_tagged(
        &mut self,
        TaggedPlan { tag, cases, shared }: TaggedPlan,
        owner: TypeId,
    ) -> Shape {
        let get_role = |name: &str| match name {
            _ if name == tag => Role::Tag,
            _ if shared.contains(name) => Role::Shared,
            _ => Role::Own,
        };
        let bases = cases.iter().map(|case| self.graph[case.2?].reference).collect();
        let infer_variant = |(index, (value, schemas, branch)): (usize, Case)| {
            let object =
                self.infer_fields(self.plan_object(&schemas), owner, Some(index), &get_role);
            self.create_variant(branch, (value, object))
        };
        let variants = cases.into_iter().enumerate().map(infer_variant).collect();
        Shape::Tagged(Tagged { tag, variants, bases, inner_name: None })
    }
}
