//! The type of a value that has several alternatives.

use std::collections::HashSet;

use trueform_core::Value;

use super::alternatives::{Alternative, Alternatives};
use super::definitions::has_null_variant;
use super::labels::get_type_label;
use super::precedence::Subsets;
use super::{Conjunction, TypeInferrer};
use crate::ir::TypeSet;
use crate::model::{Branch, Constant, Generic, Hint, Origin, Shape, Type, TypeId, Union};

impl TypeInferrer<'_> {
    pub(super) fn infer_union(&mut self, schemas: &Conjunction, mut hint: Hint) -> Type {
        let non_null = schemas.types & !TypeSet::NULL;
        // A bare list of types is one type wherever it occurs.
        let is_bare = schemas.parts.is_empty() && !non_null.is_single() && !hint.is_declared();
        if is_bare {
            if schemas.types != non_null {
                return self.infer_type(&self.restrict(schemas.clone(), non_null), hint).or_null();
            }
            if let Some(ty) = self.bare_unions.get(schemas) {
                return ty.clone();
            }
            let names: Vec<_> = non_null.iter().map(get_type_label).collect();
            hint = Hint::new(Origin::Other, None, names.join(" or "));
        }
        let mut alternatives = Alternatives::default();
        self.split_alternatives(schemas, None, 0, &mut alternatives);
        let ty = self.infer_alternatives(schemas, alternatives, hint);
        self.bare_unions.extend(is_bare.then(|| (schemas.clone(), ty.clone())));
        ty
    }

    /// Returns the type of a value that meets any of `choices`, which only a check can distinguish.
    pub(super) fn infer_any_of(&mut self, choices: &[Conjunction], hint: Hint) -> Type {
        match choices {
            [only] => self.infer_type(only, hint),
            _ if choices.contains(&Conjunction::ANY) => self.infer_loose(choices, hint),
            _ => {
                let mut alternatives = Alternatives::default();
                choices.iter().for_each(|it| self.add_choice(it, None, 0, &mut alternatives));
                self.infer_alternatives(&Conjunction::ANY, alternatives, hint)
            }
        }
    }

    /// As [`infer_any_of`](Self::infer_any_of), for a value that may also be anything else.
    pub(super) fn infer_loose(&mut self, choices: &[Conjunction], hint: Hint) -> Type {
        let (mut distinct, mut seen) = (Vec::new(), HashSet::new());
        for choice in choices {
            // The types that a schema with no `type` does not constrain go to `Loose::Other`.
            let is_untyped = choice.types == TypeSet::ALL && choice.open_unions().next().is_none();
            let constrained = choice.ids().map(|id| self.facts[id].constrained_types).collect();
            let choice =
                self.restrict(choice.clone(), if is_untyped { constrained } else { TypeSet::ALL });
            // Conditions often repeat one schema, which is then one type.
            let inline =
                |id| self.graph.inline_subschema(id, &|target| Some(target.into())).ok_or(id);
            let is_new = seen.insert((choice.types, Vec::from_iter(choice.ids().map(inline))));
            distinct.extend((is_new && !choice.is_never()).then_some(choice));
        }
        match self.infer_any_of(&distinct, hint) {
            ty if ty == Type::NEVER || ty == Type::ANY => Type::ANY,
            ty => Generic::Loose.wrap(ty),
        }
    }

    pub(super) fn infer_alternatives(
        &mut self,
        schemas: &Conjunction,
        mut found: Alternatives,
        hint: Hint,
    ) -> Type {
        self.simplify_alternatives(&mut found);
        let needs_option = found.has_null
            && (found.items.is_empty() || !has_null_variant(&hint, found.items.len()));
        found.has_null &= !needs_option;
        let ty = match &found.items[..] {
            [] => Type::NEVER,
            [only] if !found.has_null => {
                self.infer_alternative(schemas, only.clone(), found.has_unlisted_strings, hint)
            }
            [Alternative::Listed(constants)] if !found.has_unlisted_strings => {
                let constants =
                    [&constants[..], &[Constant::new(None, (Value::Null, None))]].concat();
                self.define_enumeration(schemas, constants, None, hint)
            }
            items => {
                let plan = self.plan_tagged(schemas, items).filter(|_| !found.has_null);
                let whole = schemas.clone();
                self.define_later(schemas, hint, move |this, id| match plan {
                    Some(plan) => this.infer_tagged(plan, id),
                    None => this.infer_variants(&whole, found, id),
                })
            }
        };
        if needs_option { ty.or_null() } else { ty }
    }

    fn infer_alternative(
        &mut self,
        whole: &Conjunction,
        alternative: Alternative,
        has_unlisted_strings: bool,
        hint: Hint,
    ) -> Type {
        match alternative {
            Alternative::Schemas(schemas, _) => self.infer_type(&schemas, hint),
            Alternative::Listed(constants) => {
                self.define_enumeration(whole, constants, has_unlisted_strings.then_some(0), hint)
            }
            Alternative::Unconstrained(TypeSet::ALL) => Type::ANY,
            Alternative::Unconstrained(types) => Type::Except(!types),
        }
    }

    fn infer_variants(&mut self, whole: &Conjunction, found: Alternatives, owner: TypeId) -> Shape {
        let Alternatives { items, has_null, has_unlisted_strings } = found;
        let choices: Vec<_> = items.iter().filter_map(Alternative::schemas).cloned().collect();
        let objects: Vec<_> =
            choices.iter().filter(|it| it.types.intersects(TypeSet::OBJECT)).collect();
        let (tag, needs_members) = self.find_best_tag(&objects);
        let count_sharing =
            |types: TypeSet| items.iter().filter(|it| it.types().intersects(types)).count();
        let is_overlapping = has_null && count_sharing(TypeSet::NULL) > 0
            || items.iter().any(|it| it.schemas().is_none() && count_sharing(it.types()) > 1)
            || self.may_overlap(&choices);

        let subsets = if is_overlapping { self.find_subsets(&items) } else { Subsets::new() };
        let ranks =
            if is_overlapping { self.rank_alternatives(&items, &subsets) } else { Vec::new() };
        self.infer_common_members(whole, owner);

        let mut variants = Vec::new();
        for (index, alternative) in items.iter().enumerate() {
            let types = alternative.types();
            let object = alternative.schemas().filter(|_| types.intersects(TypeSet::OBJECT));
            let tag_values = object.and_then(|it| self.list_tag_values(it, tag.as_ref()?));
            let tag_values = tag_values.unwrap_or_default();
            let required = object.filter(|_| needs_members).map(|it| self.collect_required(it));
            let required = required.map(Vec::from_iter);
            let labels = self.collect_labels(alternative, &items, &tag_values);
            let branch = if let Alternative::Schemas(_, id) = alternative { *id } else { None };
            let docs = self.find_own_description(branch.as_slice());
            let names = tag_values.iter().chain(required.iter().flatten());
            self.budget.spend_bytes(names.map(String::len).sum(), &docs);
            let hint = Hint::new(Origin::Variant, Some(owner), "");
            let qualifier = Some(labels.type_name.into());
            let hint = Hint { variant: Some(index), docs, qualifier, ..hint };
            let ty = self.infer_alternative(whole, alternative.clone(), has_unlisted_strings, hint);
            let rank = ranks.get(index).copied().unwrap_or(0);
            let unreachable = branch.zip(self.explain_unreachable(whole, &items, &subsets, index));
            let content = Branch { ty, types, tag_values, required, labels, rank, unreachable };
            variants.push(self.create_variant(branch, content));
        }
        Shape::Union(Union { tag, has_null, variants, is_overlapping })
    }
}
