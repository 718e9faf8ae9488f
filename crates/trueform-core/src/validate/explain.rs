//! Lists the violations of a value that the engine has refused.
//!
//! `jsonschema` can list errors itself, but it builds them all before it returns the first, each
//! with a copy of its path, and for a union those of every branch. So this follows the value down
//! through the subschemas that refuse it, and checks one value's own assertions at a time.

use std::collections::{HashMap, HashSet};
use std::fmt::Write as _;

use trueform_schema::{CountRange, Id, NameSet, TypeSet};

use super::evaluation::{Evaluation, Visitor};
use super::unions::{Outcome, Union, admits_type};
use super::{Graph, describe};
use crate::message::{nearest, quote};
use crate::tape::{Entry, Node};
use crate::{Finding, Findings, Limits, Severity, Violation, pointer, rules};

/// How many names the spelling hints of one record may compare, so that the work stays linear.
const MAX_HINT_COMPARISONS: usize = 200_000;
/// How many branches of a union are asked why they refuse a value.
const MAX_EXPLAINED_BRANCHES: usize = 16;

pub(super) struct Explainer<'a> {
    evaluation: &'a Evaluation<'a>,
    graph: &'a Graph,
    limits: Limits,
    /// The pointer to the current value. Not updated once the limit on findings is reached.
    pointer: String,
    findings: Findings,
    remaining_comparisons: usize,
    /// As `remaining_comparisons`, but also spent on findings that are only counted, so that their
    /// number does not depend on the limit.
    remaining_suggestions: usize,
    /// Whether it explains one branch of a union. Unions within that are not taken apart, which
    /// would take exponential time.
    is_in_branch: bool,
}

/// The violations of `anyOf`, `oneOf` and `not` by one value.
#[derive(Default)]
struct CompositeViolations<'a> {
    wrong_type: Option<Violation>,
    others: Vec<Violation>,
    /// The unions in which no branch stands out.
    ambiguous_unions: Vec<Union<'a>>,
    /// For a scalar, the types of the unions' other branches, which the writer may have meant.
    other_types: TypeSet,
}

impl<'a> Explainer<'a> {
    pub(super) fn new(evaluation: &'a Evaluation<'a>, limits: Limits) -> Self {
        Self {
            evaluation,
            graph: &evaluation.validator.graph,
            limits,
            pointer: String::new(),
            findings: Findings::with_limit(limits.findings()),
            remaining_comparisons: MAX_HINT_COMPARISONS,
            remaining_suggestions: MAX_HINT_COMPARISONS,
            is_in_branch: false,
        }
    }

    /// The violations of the subschema `id` by `value`.
    pub(super) fn list_findings(mut self, id: Id, value: Node<'_>) -> Vec<Finding> {
        self.explain_value(&mut vec![id], value, |_| ());
        self.findings.finish()
    }

    fn is_full(&self) -> bool {
        self.findings.cap.is_full(Severity::Error)
    }

    fn count_violations(&self) -> usize {
        self.findings.cap.count_all()
    }

    fn report(&mut self, describe: impl FnOnce(&mut Self) -> Violation) {
        if self.is_full() {
            self.findings.cap.omit_errors(1);
        } else {
            let violation = describe(self).under(&self.pointer);
            self.findings.push(violation.into());
        }
    }

    /// `name_count` if a spelling hint may still compare that many names, and else 0.
    fn reserve_comparisons(&mut self, name_count: usize) -> usize {
        let granted = if name_count <= self.remaining_comparisons { name_count } else { 0 };
        self.remaining_comparisons -= granted;
        granted
    }

    /// Reports why `schemas` refuse `value`, and returns whether they do.
    fn explain_value(
        &mut self,
        schemas: &mut Vec<Id>,
        value: Node<'_>,
        extend_pointer: impl FnOnce(&mut String),
    ) -> bool {
        schemas.retain(|id| !self.evaluation.accepts(*id, value));
        if schemas.is_empty() {
            return false;
        }
        let (parent_length, previous_count) = (self.pointer.len(), self.count_violations());
        if !self.is_full() {
            extend_pointer(&mut self.pointer);
        }
        let composite = self.expand_schemas(schemas, value);
        let wrong_type = schemas
            .iter()
            .map(|id| self.graph[*id].types)
            .find(|types| !types.contains(value.get_type()));
        let is_type_right = wrong_type.is_none() && composite.wrong_type.is_none();
        let explain_nullable = |this: &mut Self, violation: Violation| {
            let mut annotations = schemas.iter().map(|id| &this.graph[*id].annotations);
            if !matches!(value.entry(), Entry::Null)
                || !annotations.any(|it| it.has_ignored_nullable)
            {
                return violation;
            }
            let hint = r#"this dialect ignores "nullable" here"#;
            Violation::new(&rules::TYPE, format!("{}; {hint}", violation.message()))
        };
        if let Some(expected) = wrong_type {
            self.report(|this| explain_nullable(this, describe::wrong_type(value, expected)));
        } else if let Some(violation) = composite.wrong_type.clone() {
            self.report(|this| explain_nullable(this, violation));
        }
        if is_type_right || self.limits.secondary_findings {
            let reported = self.explain_assertions(schemas, value, composite);
            match value.entry() {
                Entry::Object(_) => self.explain_object(schemas, value, &reported),
                Entry::Array(_) => self.explain_array(schemas, value),
                _ => {}
            }
        }
        // A refusal is never left without a finding, even in a cycle of references.
        if self.count_violations() == previous_count {
            self.report(|_| Violation::not_allowed(&value.to_shallow_value()));
        }
        self.pointer.truncate(parent_length);
        true
    }

    /// Adds the subschemas that apply to the same value and refuse it.
    fn expand_schemas(&self, schemas: &mut Vec<Id>, value: Node<'_>) -> CompositeViolations<'a> {
        let (evaluation, mut violations) = (self.evaluation, CompositeViolations::default());
        let mut next_index = 0;
        let signatures = schemas.iter().map(|id| evaluation.validator.get_signature(*id));
        let allowed_types = signatures.fold(TypeSet::ALL, |types, it| types & it.types);
        while let Some(subschema) = schemas.get(next_index).map(|id| &self.graph[*id]) {
            next_index += 1;
            let mut applied = Vec::from_iter(subschema.reference);
            applied.extend(&subschema.all_of);
            if let Some(condition) =
                subschema.if_.filter(|id| !self.tests_missing_member(*id, schemas, value))
            {
                applied.extend(if evaluation.accepts(condition, value) {
                    subschema.then
                } else {
                    subschema.else_
                });
            }
            let dependents = subschema.dependent_schemas.iter();
            applied.extend(dependents.filter(|(name, _)| value.has_member(name)).map(|(_, id)| id));
            for (branches, is_exclusive) in [(&subschema.any_of, false), (&subschema.one_of, true)]
            {
                let union = Union { branches, is_exclusive };
                let outcome = union.evaluate(evaluation, value);
                if self.limits.secondary_findings
                    && matches!(outcome, Outcome::WrongType(_) | Outcome::Unlisted(_))
                {
                    violations.others.push(union.describe_mismatch(value));
                }
                if value.is_scalar()
                    && matches!(
                        outcome,
                        Outcome::Branch(_) | Outcome::Unlisted(_) | Outcome::Ambiguous
                    )
                {
                    let types = union.collect_other_types(evaluation, value) & allowed_types;
                    violations.other_types = violations.other_types | types;
                }
                match outcome {
                    Outcome::Satisfied => {}
                    Outcome::Branch(id) => applied.push(id),
                    Outcome::WrongType(violation) => {
                        _ = violations.wrong_type.get_or_insert(violation)
                    }
                    Outcome::Overlap(violation) | Outcome::Unlisted(violation) => {
                        violations.others.push(violation)
                    }
                    Outcome::Ambiguous => violations.ambiguous_unions.push(union),
                }
            }
            if let Some(not) = subschema.not.filter(|not| evaluation.accepts(*not, value)) {
                let names =
                    self.graph.find_required_only(not).into_iter().flatten().map(String::as_str);
                violations
                    .others
                    .push(Violation::ruled_out(&value.to_shallow_value(), &Vec::from_iter(names)));
            }
            for id in applied {
                if !schemas.contains(&id) && !evaluation.accepts(id, value) {
                    schemas.push(id);
                }
            }
        }
        violations
    }

    /// Whether `condition` tests a member that `value` lacks and `schemas` require. Its outcome is
    /// then an accident, and the missing member is the violation to report.
    fn tests_missing_member(&self, condition: Id, schemas: &[Id], value: Node<'_>) -> bool {
        if !value.is_object() || self.limits.secondary_findings {
            return false;
        }
        let mut absent =
            self.graph[condition].properties.keys().filter(|name| !value.has_member(name));
        absent.any(|name| schemas.iter().any(|id| self.graph[*id].required.contains(name)))
    }

    /// Reports the violations that are not in a member or item, each once, and returns them.
    fn explain_assertions(
        &mut self,
        schemas: &[Id],
        value: Node<'_>,
        composite: CompositeViolations<'_>,
    ) -> Vec<Violation> {
        let mut violations = Vec::new();
        // One subschema repeats no violation, so past the limit they need no description.
        let is_only_counted = self.is_full() && schemas.len() == 1;
        let mut omitted_count = 0;
        for &id in schemas {
            self.check_assertions(id, value, &mut |describe| match is_only_counted {
                true => omitted_count += 1,
                false => violations.push(describe()),
            });
        }
        self.findings.cap.omit_errors(omitted_count);
        violations.extend(composite.others);
        for union in composite.ambiguous_unions {
            violations.push(self.explain_union(union, value));
        }
        let violations = Vec::from_iter(violations.into_iter().collect::<crate::Set<_>>());
        for violation in &violations {
            self.report(|_| describe::with_other_types(violation.clone(), composite.other_types));
        }
        violations
    }

    fn check_assertions(&self, id: Id, value: Node<'_>, visit: Visitor<'_>) {
        let subschema = &self.graph[id];
        self.evaluation.check_listed(id, value, visit);
        let (count, CountRange { minimum, maximum }, [too_few, too_many]) = match value.entry() {
            Entry::String(_) | Entry::Unescaped(_) => (
                value.get_text().chars().count(),
                subschema.length,
                [rules::MIN_LENGTH, rules::MAX_LENGTH],
            ),
            Entry::Array(_) => {
                (value.len(), subschema.item_count, [rules::MIN_ITEMS, rules::MAX_ITEMS])
            }
            Entry::Object(_) => (
                value.len(),
                subschema.member_count,
                [rules::MIN_PROPERTIES, rules::MAX_PROPERTIES],
            ),
            _ => return self.evaluation.check_scalar(id, value, visit),
        };
        if (count as u64) < minimum {
            visit(&|| Violation::out_of_bounds(&too_few, count, minimum));
        }
        if let Some(maximum) = maximum.filter(|maximum| count as u64 > *maximum) {
            visit(&|| Violation::out_of_bounds(&too_many, count, maximum));
        }
        self.evaluation.check_scalar(id, value, visit);
        if let Some(contains) = subschema.contains.filter(|_| value.is_array()) {
            let match_count = value
                .items()
                .filter(|item| self.evaluation.accepts(contains.schema, *item))
                .count() as u64;
            if !(contains.count.minimum..=contains.count.maximum.unwrap_or(u64::MAX))
                .contains(&match_count)
            {
                visit(&|| {
                    Violation::wrong_match_count(
                        match_count,
                        contains.count.minimum,
                        contains.count.maximum,
                    )
                });
            }
        }
        for (name, others) in
            subschema.dependent_required.iter().filter(|(name, _)| value.has_member(name))
        {
            for other in others.iter().filter(|other| !value.has_member(other)) {
                visit(&|| Violation::missing_dependent(other, name));
            }
        }
    }

    /// The violation of `union`, with why each branch for the type of `value` refuses it.
    fn explain_union(&mut self, union: Union<'_>, value: Node<'_>) -> Violation {
        let mismatch = union.describe_mismatch(value);
        if self.is_in_branch || self.is_full() {
            return mismatch;
        }
        let validator = self.evaluation.validator;
        let branches =
            union.branches.iter().filter(|id| admits_type(validator.get_signature(**id), value));
        let mut causes = Vec::new();
        for &id in branches.take(MAX_EXPLAINED_BRANCHES) {
            let mut branch = Self::new(self.evaluation, Limits::DEFAULT.with_findings(1));
            (branch.is_in_branch, branch.remaining_comparisons) =
                (true, self.remaining_comparisons);
            branch.remaining_suggestions = self.remaining_comparisons;
            branch.explain_value(&mut vec![id], value, |_| ());
            self.remaining_comparisons = branch.remaining_comparisons;
            let violation_count = branch.count_violations();
            causes.extend(
                branch.findings.finish().into_iter().next().map(|first| (violation_count, first)),
            );
        }
        // The branch with the fewest violations is the likeliest.
        causes.sort_by_key(|(other_count, _)| *other_count);
        describe::with_causes(&mismatch, value, causes.into_iter().map(|(_, first)| first))
    }

    /// `reported` has the violations of the object so far.
    fn explain_object(&mut self, schemas: &[Id], value: Node<'_>, reported: &[Violation]) {
        let (evaluation, graph) = (self.evaluation, self.graph);
        self.explain_missing_members(schemas, value, reported);
        // Each iterator yields in the order of the members, so only its next item can be the current one.
        let mut unevaluated: Vec<_> = schemas
            .iter()
            .filter_map(|&id| {
                let schema = graph[id].unevaluated_properties?;
                let names = evaluation.find_unevaluated_members(id, value).peekable();
                Some((
                    schema,
                    names,
                    (
                        evaluation.collect_declared_names(id, value),
                        evaluation.collect_name_patterns(id, value),
                    ),
                ))
            })
            .collect();
        let mut applied = Vec::new();
        for (name, member) in value.members() {
            let (mut closed_schema, mut evaluated_names) = (None, None);
            applied.clear();
            for &id in schemas {
                let previous_length = applied.len();
                applied.extend(graph[id].properties.get(name));
                applied.extend(evaluation.find_pattern_schemas(id, name));
                match graph[id].additional_properties.filter(|_| applied.len() == previous_length) {
                    Some(additional) if graph[additional].is_false() => {
                        closed_schema = Some(&graph[id])
                    }
                    additional => applied.extend(additional),
                }
                self.explain_name(graph[id].property_names, member.get_key());
            }
            for (schema, names, declared_names) in &mut unevaluated {
                match names.next_if(|(next, _)| *next == name) {
                    Some(_) if graph[*schema].is_false() => {
                        evaluated_names = Some(&*declared_names)
                    }
                    next => applied.extend(next.map(|_| *schema)),
                }
            }
            if let Some(subschema) = closed_schema {
                self.report(|this| {
                    let name_count = this.reserve_comparisons(subschema.properties.len());
                    let names: Vec<_> =
                        subschema.properties.keys().take(name_count).map(String::as_str).collect();
                    let violation = Violation::unknown_member(name, &names);
                    describe::with_name_patterns(violation, subschema.pattern_properties.keys())
                });
            }
            if let Some((names, patterns)) = evaluated_names {
                self.report(|this| {
                    let names = &names[..this.reserve_comparisons(names.len())];
                    describe::with_name_patterns(
                        Violation::unevaluated_member(name, names),
                        patterns.iter().copied(),
                    )
                });
            }
            self.explain_value(&mut applied, member, |pointer| pointer::push(pointer, name));
        }
    }

    fn explain_name(&mut self, schema: Option<Id>, key: Node<'_>) {
        let Some(id) = schema else { return };
        if !self.evaluation.accepts(id, key) {
            self.report(|this| {
                let explainer = Explainer::new(this.evaluation, Limits::DEFAULT.with_findings(1));
                let cause = explainer.list_findings(id, key).swap_remove(0);
                Violation::bad_name(key.get_text(), &cause.into())
            });
        }
    }

    /// The names that the findings about unknown members suggest. Such a finding also stands for the
    /// required member that is missing.
    fn collect_suggested_names(&mut self, schemas: &[Id], value: Node<'_>) -> HashSet<&'a str> {
        let (evaluation, graph, mut suggested) = (self.evaluation, self.graph, HashSet::new());
        let is_false = |id: Option<Id>| id.is_some_and(|id| graph[id].is_false());
        for &id in schemas.iter().filter(|_| !self.limits.secondary_findings) {
            let (unknown, declared): (Vec<_>, Vec<_>) = if is_false(graph[id].additional_properties)
            {
                let is_unknown = |name: &&str| {
                    !graph[id].properties.contains_key(*name)
                        && evaluation.find_pattern_schemas(id, name).next().is_none()
                };
                let unknown = Vec::from_iter(value.names().filter(is_unknown));
                let declared = graph[id].properties.keys().take_while(|_| !unknown.is_empty());
                let declared =
                    declared.take(self.remaining_suggestions + 1).map(String::as_str).collect();
                (unknown, declared)
            } else if is_false(graph[id].unevaluated_properties) {
                let unknown = evaluation.find_unevaluated_members(id, value);
                (
                    unknown.map(|(name, _)| name).collect(),
                    evaluation.collect_declared_names(id, value),
                )
            } else {
                continue;
            };
            let Some(remaining) =
                self.remaining_suggestions.checked_sub(unknown.len() * declared.len())
            else {
                self.remaining_suggestions = 0;
                break;
            };
            self.remaining_suggestions = remaining;
            suggested
                .extend(unknown.iter().filter_map(|name| nearest(name, declared.iter().copied())));
        }
        suggested
    }

    fn explain_missing_members(&mut self, schemas: &[Id], value: Node<'_>, reported: &[Violation]) {
        let graph = self.graph;
        let merged: NameSet;
        // Merging costs a pass for each object, so skip it when only one list has names.
        let lists = schemas.iter().map(|id| &graph[*id].required).filter(|list| !list.is_empty());
        let required = match (lists.clone().next(), lists.clone().count()) {
            (Some(only), 1) => only,
            _ => {
                merged = lists.flatten().cloned().collect();
                &merged
            }
        };
        // Counts the missing members without a pass over `required`, which may be long.
        let present_count = value.names().filter(|name| required.contains(*name)).count();
        let mut unreported_count = required.len() - present_count;
        if unreported_count == 0 {
            return;
        }
        let mut misspelt = self.collect_suggested_names(schemas, value);
        misspelt.retain(|name| required.contains(*name) && !value.has_member(name));
        unreported_count -= misspelt.len();
        let is_missing =
            |name: &&String| !value.has_member(name) && !misspelt.contains(name.as_str());
        for name in required.iter().filter(is_missing) {
            if self.is_full() && reported.is_empty() {
                break;
            }
            unreported_count -= 1;
            let violation = Violation::missing(name);
            if reported.contains(&violation) {
                continue;
            }
            // An open object accepts a misspelt member, so the hint goes here.
            self.report(|this| {
                let is_declared = |name: &&str| {
                    schemas.iter().any(|id| graph[*id].properties.contains_key(*name))
                };
                let names = value.names().take(this.reserve_comparisons(value.len()));
                match nearest(name, names.filter(|name| !is_declared(name))) {
                    Some(near) => {
                        let message =
                            format!("{}; is {} a misspelling?", violation.message(), quote(near));
                        Violation::new(&rules::REQUIRED, message)
                    }
                    None => violation,
                }
            });
        }
        self.findings.cap.omit_errors(unreported_count);
    }

    fn explain_array(&mut self, schemas: &[Id], value: Node<'_>) {
        let (evaluation, graph) = (self.evaluation, self.graph);
        let mut first_indices = schemas.iter().any(|id| graph[*id].unique_items).then(HashMap::new);
        let mut unevaluated: Vec<_> = schemas
            .iter()
            .filter_map(|&id| {
                Some((
                    graph[id].unevaluated_items?,
                    evaluation.find_unevaluated_items(id, value).peekable(),
                ))
            })
            .collect();
        let mut applied = Vec::new();
        for (index, item) in value.items().enumerate() {
            applied.clear();
            applied.extend(schemas.iter().filter_map(|id| graph[*id].get_item_schema(index)));
            let mut is_unevaluated = false;
            for (schema, indices) in &mut unevaluated {
                match indices.next_if(|(next, _)| *next == index) {
                    Some(_) if graph[*schema].is_false() => is_unevaluated = true,
                    next => applied.extend(next.map(|_| *schema)),
                }
            }
            if is_unevaluated {
                self.report(|_| Violation::unevaluated_item(index));
            }
            let is_invalid =
                self.explain_value(&mut applied, item, |pointer| _ = write!(pointer, "/{index}"));
            let first_indices =
                first_indices.as_mut().filter(|_| !is_invalid || self.limits.secondary_findings);
            let first_index = first_indices.map(|indices| *indices.entry(item).or_insert(index));
            if let Some(first_index) = first_index.filter(|first_index| *first_index != index) {
                self.report(|_| Violation::repeated_item(index, first_index));
            }
        }
    }
}
