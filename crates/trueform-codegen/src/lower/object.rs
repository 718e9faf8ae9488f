//! Objects: a struct where members are declared, and otherwise a map.

use trueform_core::{Set, Value};

use super::budget::MEMBER_BYTES;
use super::constraints::LOOSE_REASON;
use super::overrides::Target;
use super::partition::Partition;
use super::{Conjunction, TypeInferrer};
use crate::ir::{Id, NameMap, NameSet, TypeSet};
use crate::model::pattern::{has_unicode_syntax, matches_every_string};
use crate::model::{
    Bounds, Builtin, Element, Generic, Hint, Member, Object, Origin, Role, Shape, Type, TypeId,
};

pub(super) const DEPENDS_ON_NAME: Option<&str> = Some("the type of a member depends on its name");

pub(super) struct ObjectPlan {
    /// Each field, with all subschemas that describe it.
    pub(super) fields: NameMap<(Field, Vec<Id>)>,
    /// `None` if no other members are allowed.
    extra: Option<Extra>,
    pub(super) member_count: Bounds,
    /// Whether the type allows objects whose count of members is outside `member_count`.
    pub(super) needs_count_check: bool,
    /// The members whose fields allow any value, although their `properties` have a `type`.
    pub(super) loose_members: Vec<String>,
    /// Any other reason why the type alone is not exact.
    pub(super) inexact_reason: Option<&'static str>,
}

impl ObjectPlan {
    pub(super) fn is_closed(&self) -> bool {
        self.extra.is_none()
    }

    /// Whether it is exact only as a struct, and not as a map or a variant.
    pub(super) fn has_pattern_fields(&self) -> bool {
        self.extra.as_ref().is_some_and(|extra| extra.partition.is_some())
    }
}

#[derive(PartialEq)]
pub(super) struct Field {
    schemas: Conjunction,
    /// Its schemas under each condition. They decide its type where `schemas` has no parts.
    conditional: Vec<Conjunction>,
    is_required: bool,
}

/// The members that are not declared.
struct Extra {
    names: Conjunction,
    /// A pattern that each name must match.
    pattern: Option<String>,
    /// A value meets one of these.
    values: Vec<Conjunction>,
    /// What a struct has instead of `values`, which is not exact then.
    partition: Option<Partition>,
}

impl TypeInferrer<'_> {
    pub(super) fn plan_object(&self, object: &Conjunction) -> ObjectPlan {
        self.plan_object_with(object, &NameSet::default())
    }

    /// Each of `chosen` gets a field, even if `object` does not declare it.
    pub(super) fn plan_object_with(&self, object: &Conjunction, chosen: &NameSet) -> ObjectPlan {
        let mut inexact_reason = None;
        let extra = self.plan_extra(object, &mut inexact_reason);
        let (required, conditional_members) =
            (self.collect_required(object), self.collect_conditional_members(object));
        let declared = &(&self.collect_declared(object) | &required) | chosen;

        let (mut fields, mut loose_members) = (NameMap::default(), Vec::new());
        for name in
            declared.iter().chain(conditional_members.keys().filter(|it| !declared.contains(*it)))
        {
            let (schemas, is_required) =
                (self.conjoin_member(object, name), required.contains(name));
            let conditional_ids = conditional_members.get(name).map_or(&[][..], Vec::as_slice);
            let is_shapeless = schemas.parts.is_empty()
                && schemas.types.intersects(TypeSet::OBJECT | TypeSet::ARRAY);
            let conditional = conditional_ids
                .iter()
                .filter(|_| is_shapeless)
                .map(|id| self.conjoin(schemas.clone(), [*id]));
            let conditional: Vec<_> =
                conditional.filter(|it| *it != schemas && !it.is_never()).collect();
            if !conditional.is_empty() && schemas != Conjunction::ANY {
                let declared_ids = self.subschemas(object).filter_map(|it| it.properties.get(name));
                match self.conjoin(Conjunction::ANY, declared_ids.copied()) == schemas {
                    true => loose_members.push(name.clone()),
                    false => inexact_reason = Some(LOOSE_REASON),
                }
            }
            // A closed object rejects a member without a field for it.
            let needs_field = match schemas.is_never() && !is_required {
                true => extra.is_some() && declared.contains(name),
                false => declared.contains(name) || is_shapeless,
            };
            if needs_field {
                let ids = [&self.find_member_schemas(object.ids(), name), conditional_ids].concat();
                fields.insert(name.clone(), (Field { schemas, conditional, is_required }, ids));
            }
        }

        let member_count = self.intersect_counts(object, |it| it.member_count);
        let is_count_implied = member_count.min <= required.len() as i64
            && member_count.max.is_none_or(|max| extra.is_none() && max >= fields.len() as i64);
        let is_map = fields.is_empty() && extra.as_ref().is_some_and(|it| it.partition.is_none());
        let needs_count_check = !is_map && !is_count_implied;
        ObjectPlan { fields, extra, member_count, needs_count_check, loose_members, inexact_reason }
    }

    fn plan_extra(
        &self,
        object: &Conjunction,
        inexact_reason: &mut Option<&'static str>,
    ) -> Option<Extra> {
        let (patterned, plain): (Vec<_>, Vec<_>) = object.ids().partition(|id| {
            let (patterns, additional) =
                (&self.graph[*id].pattern_properties, &self.graph[*id].additional_properties);
            !patterns.is_empty()
                && patterns
                    .values()
                    .chain(additional)
                    .any(|id| self.facts[*id].free_types != TypeSet::ALL)
        });
        let values = self.conjoin(
            Conjunction::ANY,
            plain.iter().filter_map(|id| self.graph[*id].additional_properties),
        );
        let any_string = Conjunction::from_types(TypeSet::STRING);
        let mut names = self.conjoin(
            any_string.clone(),
            self.subschemas(object).filter_map(|it| it.property_names),
        );
        let listed_names = self.list_values(&names);
        if values.is_never() || names.is_never() || listed_names.as_ref().is_some_and(Vec::is_empty)
        {
            return None;
        }
        if listed_names.is_none()
            && (!self.is_plain(&names) || self.find_constraints(&names).is_some())
        {
            (names, *inexact_reason) =
                (any_string, Some("no string type can stand for its `propertyNames`"));
        }
        let [id] = patterned[..] else {
            *inexact_reason = DEPENDS_ON_NAME.filter(|_| !patterned.is_empty()).or(*inexact_reason);
            return Some(Extra { names, pattern: None, values: vec![values], partition: None });
        };
        let patterns = &self.graph[id].pattern_properties;
        let matched: Set<_> =
            patterns.values().map(|id| self.conjoin(values.clone(), [*id])).collect();
        let unmatched = self.conjoin(values.clone(), self.graph[id].additional_properties);
        let matches_all = patterns.keys().any(|pattern| matches_every_string(pattern));
        let mut extra = Extra { names, pattern: None, values: matched.to_vec(), partition: None };
        match &matched[..] {
            [only] if matches_all || *only == unmatched => {}
            [_] if unmatched.is_never()
                && self.is_plain(&extra.names)
                && let Some(joined) = join_patterns(patterns) =>
            {
                extra.pattern = Some(joined);
            }
            _ => {
                extra.partition = self.partition_members(patterns, &values, &unmatched);
                *inexact_reason =
                    DEPENDS_ON_NAME.filter(|_| extra.partition.is_none()).or(*inexact_reason);
                extra.values.extend((!matches_all).then_some(unmatched));
            }
        }
        Some(extra)
    }

    pub(super) fn infer_object(&mut self, schemas: &Conjunction, hint: Hint) -> Type {
        if let Some(plan) = self.plan_switch(schemas) {
            return self.define_later(schemas, hint, move |this, id| this.infer_tagged(plan, id));
        }
        match self.plan_object(schemas) {
            ObjectPlan { extra: Some(extra), fields, member_count, .. }
                if fields.is_empty() && extra.partition.is_none() =>
            {
                let map = Type::Generic(Generic::Map, self.infer_extra(extra, &hint).into());
                let map = map.with_length(member_count);
                // An alias cannot implement `Record`.
                let is_record = hint.origin == Origin::Definition && self.options.records.is_none();
                let needs_newtype = is_record && self.find_cached(schemas).is_none();
                if needs_newtype { self.define(schemas, hint, Shape::Newtype(map)) } else { map }
            }
            plan => self.define_later(schemas, hint, move |this, id| {
                Shape::Struct(this.infer_fields(plan, id, None, &|_| Role::Own))
            }),
        }
    }

    fn infer_extra(
        &mut self,
        Extra { names, pattern, values, .. }: Extra,
        hint: &Hint,
    ) -> [Type; 2] {
        [
            self.infer_key(names, pattern, hint),
            self.infer_any_of(&values, hint.for_element(Element::Value)),
        ]
    }

    fn infer_key(&mut self, names: Conjunction, pattern: Option<String>, hint: &Hint) -> Type {
        // A key must have its text, which a user's type need not keep.
        let (names, key_hint) = (self.drop_replacements(names), hint.for_element(Element::Key));
        let key = if pattern.is_none()
            && (!self.is_plain(&names) || self.declarations.contains_key(&names))
        {
            self.infer_type(&names, key_hint.clone())
        } else {
            self.infer_string(&names, pattern, self.refine_hint(&names, key_hint.clone()))
        };
        self.convert_to_map_key(key, &names, key_hint)
    }

    /// Returns the members of the struct `owner`, or of its variant at the index `variant`.
    pub(super) fn infer_fields(
        &mut self,
        plan: ObjectPlan,
        owner: TypeId,
        variant: Option<usize>,
        get_role: &dyn Fn(&str) -> Role,
    ) -> Object {
        let infer_member = |(name, (field, ids)): (String, (Field, Vec<Id>))| {
            let role = get_role(&name);
            let variant = variant.filter(|_| role == Role::Own);
            let hint = Hint { variant, ..Hint::new(Origin::Member, Some(owner), name) };
            self.infer_member(&field, &ids, role, hint)
        };
        let members = plan.fields.into_iter().map(infer_member).collect();
        let hint = Hint { variant, ..Hint::new(Origin::Other, Some(owner), "extra") };
        let (pattern_fields, extra) = match plan.extra {
            Some(Extra { names, partition: Some(partition), .. }) if variant.is_none() => {
                let key = self.infer_key(names, None, &hint);
                self.infer_partition(partition, &key, &hint)
            }
            // A field for the pattern needs no type for its keys.
            Some(Extra { names, pattern: Some(pattern), mut values, .. }) if variant.is_none() => {
                let key = self.infer_key(names, None, &hint);
                self.infer_partition(Partition::closed(pattern, values.remove(0)), &key, &hint)
            }
            extra => (Vec::new(), extra.map(|extra| self.infer_extra(extra, &hint))),
        };
        Object { members, choices: Vec::new(), pattern_fields, extra }
    }

    /// `ids` are the subschemas that describe the member, whose name is in `hint`.
    fn infer_member(&mut self, field: &Field, ids: &[Id], role: Role, mut hint: Hint) -> Member {
        let Field { schemas, conditional, is_required } = field;
        let (name, docs) = (hint.words.clone(), self.find_description(ids));
        self.budget.spend_bytes(MEMBER_BYTES + name.len(), &docs);
        hint.docs = self.find_own_description(ids);
        let constant = self.find_constant(field).filter(|_| role != Role::Tag);
        let ty = match &constant {
            Some(Value::Bool(_)) => Type::Builtin(Builtin::Bool),
            Some(Value::Number(_)) => Type::Builtin(Builtin::I64),
            _ if constant.is_some() || role == Role::Tag => Type::TEXT,
            _ if conditional.is_empty() => self.infer_type(schemas, hint),
            _ => self.infer_loose(conditional, hint),
        };
        let is_typed = |id: &&Id| ty != Type::ANY || self.facts[**id].free_types == TypeSet::ALL;
        self.typed_properties.extend(ids.iter().filter(is_typed));
        let stripped = ty.strip_literals();
        Member {
            name,
            identifier: self.overrides.get_identifier(ids.iter().copied().map(Target::Subschema)),
            docs,
            annotations: self.collect_annotations(ids, schemas, true),
            role: if constant.is_some() { Role::Constant } else { role },
            is_required: *is_required,
            requires_literal: stripped.is_some(),
            ty: stripped.unwrap_or(ty),
            alias: ids.iter().find_map(|id| self.find_referenced_definition(*id)),
            constant,
        }
    }

    /// Returns the only valid value of a required member, if a Rust constant can hold it.
    fn find_constant(&self, field: &Field) -> Option<Value> {
        (field.is_required && !self.options.keeps_constant_fields).then_some(())?;
        let [value] = self.list_values(&field.schemas)?.try_into().ok()?;
        let is_literal =
            matches!(value, Value::Bool(_) | Value::String(_)) || value.as_i64().is_some();
        let declaration = self.declarations.get(&field.schemas);
        let is_renamed = declaration.is_some_and(|id| self.overrides.type_names.contains_key(id));
        (is_literal && !is_renamed && !self.needs_wrapper(&field.schemas)).then_some(value)
    }

    /// Infers the types of the members that `whole` declares beside its union. They are then named
    /// after `owner`, and not after the first variant that has them.
    pub(super) fn infer_common_members(&mut self, whole: &Conjunction, owner: TypeId) {
        let own = whole.ids().filter(|id| self.model.scopes[*id] == self.scope);
        let members: Vec<_> = own.flat_map(|id| &self.graph[id].properties).collect();
        for (name, id) in members {
            let docs = self.find_own_description(&[*id]);
            let hint = Hint { docs, ..Hint::new(Origin::Member, Some(owner), name) };
            self.infer_type(&self.conjoin_member(whole, name), hint);
        }
    }
}

/// Returns one pattern that matches what any of `patterns` does. Returns `None` if joining would
/// renumber a group that is referred to, or change whether a pattern has the `u` flag.
fn join_patterns(patterns: &NameMap<Id>) -> Option<String> {
    let patterns: Vec<_> = patterns.keys().map(String::as_str).collect();
    let refers_to_group = |pattern: &str| {
        pattern.contains("(?<")
            || pattern.split('\\').skip(1).any(|rest| rest.starts_with(char::is_numeric))
    };
    let joined = patterns.join("|");
    let is_unicode = has_unicode_syntax(&joined);
    let can_join =
        |pattern: &&str| !refers_to_group(pattern) && has_unicode_syntax(pattern) == is_unicode;
    (patterns.len() == 1 || patterns.iter().all(can_join)).then_some(joined)
}
