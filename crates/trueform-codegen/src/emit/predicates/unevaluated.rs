//! `unevaluatedProperties` and `unevaluatedItems`.
//!
//! The subschemas that can evaluate a value are known when generating. Each gets a condition under
//! which it does, and what is evaluated becomes a boolean expression over those.

use std::collections::{HashMap, HashSet};

use super::Compiler;
use super::keywords::format_strings;
use crate::emit::code::quote;
use crate::emit::statements::Statement;
use crate::ir::{Graph, Id, Subschema};

/// What must hold for a subschema to evaluate the value along with its parent.
#[derive(Clone, Copy)]
enum Guard<'a> {
    Always,
    Matches(Id),
    Fails(Id),
    HasMember(&'a str),
}

/// Each subschema that evaluates something, with the variable that says whether it applies.
type Evaluators = Vec<(Id, Option<String>)>;

pub(super) fn emit_members(compiler: &mut Compiler<'_>, root: Id) -> Vec<Statement> {
    let graph = compiler.graph;
    let Some(schema) = graph[root].unevaluated_properties.filter(|id| !graph.asserts_nothing(*id))
    else {
        return Vec::new();
    };
    let evaluates_all = |id: Id| {
        graph[id]
            .additional_properties
            .or(graph[id].unevaluated_properties.filter(|_| id != root))
            .is_some()
    };
    let evaluates_some = |id: Id| {
        evaluates_all(id) || graph[id].properties.len() + graph[id].pattern_properties.len() > 0
    };
    let (mut statements, evaluators) = emit_conditions(compiler, root, evaluates_some);
    let (mut terms, mut parameter) = (Vec::new(), "_");
    for (id, condition) in evaluators {
        let tests = (!evaluates_all(id)).then(|| {
            let Subschema { properties, pattern_properties, .. } = &graph[id];
            let listed = (!properties.is_empty())
                .then(|| format!("{}.contains(&name)", format_strings(properties.keys())));
            let matched = pattern_properties.keys().map(|source| {
                format!("value.name_matches(name, {})", compiler.emit_pattern(id, source))
            });
            parameter = "name";
            listed.into_iter().chain(matched).collect()
        });
        let Some(guarded) = guard_tests(condition, tests) else { return Vec::new() };
        terms.extend(guarded);
    }
    let (is_evaluated, predicate) =
        (format_disjunction(parameter, &terms), compiler.emit_predicate_unless_false(schema));
    statements
        .push(Statement::call(format!("check_unevaluated_members({is_evaluated}, {predicate})")));
    statements
}

pub(super) fn emit_items(compiler: &mut Compiler<'_>, root: Id) -> Vec<Statement> {
    let graph = compiler.graph;
    let Some(schema) = graph[root].unevaluated_items.filter(|id| !graph.asserts_nothing(*id))
    else {
        return Vec::new();
    };
    let get_contains = |id: Id| graph[id].contains.filter(|it| it.evaluates_items);
    let evaluates_all =
        |id: Id| graph[id].items.or(graph[id].unevaluated_items.filter(|_| id != root)).is_some();
    let evaluates_some = |id: Id| {
        evaluates_all(id) || !graph[id].prefix_items.is_empty() || get_contains(id).is_some()
    };
    let (mut statements, evaluators) = emit_conditions(compiler, root, evaluates_some);
    let (mut terms, mut parameters) = (Vec::new(), ["_", "_"]);
    for (id, condition) in evaluators {
        let tests = (!evaluates_all(id)).then(|| {
            let mut tests = Vec::new();
            if let prefix_length @ 1.. = graph[id].prefix_items.len() {
                parameters[0] = "index";
                tests.push(format!("index < {prefix_length}"));
            }
            if let Some(contains) = get_contains(id) {
                parameters[1] = "item";
                tests.push(format!("item.matches({})", compiler.emit_predicate(contains.schema)));
            }
            tests
        });
        let Some(guarded) = guard_tests(condition, tests) else { return Vec::new() };
        terms.extend(guarded);
    }
    let (is_evaluated, predicate) = (
        format_disjunction(&parameters.join(", "), &terms),
        compiler.emit_predicate_unless_false(schema),
    );
    statements
        .push(Statement::call(format!("check_unevaluated_items({is_evaluated}, {predicate})")));
    statements
}

/// Puts each of `tests` under `condition`. `None` stands for `true`, in the result too.
fn guard_tests(condition: Option<String>, tests: Option<Vec<String>>) -> Option<Vec<String>> {
    match (condition, tests) {
        (Some(condition), Some(tests)) => {
            Some(tests.iter().map(|test| format!("{condition} && {test}")).collect())
        }
        (condition, tests) => tests.or_else(|| Some(vec![condition?])),
    }
}

fn format_disjunction(parameters: &str, terms: &[String]) -> String {
    match terms {
        [] => format!("|{parameters}| false"),
        _ => format!("|{parameters}| {{\n{}\n}}", terms.join("\n|| ")),
    }
}

fn list_edges(subschema: &Subschema) -> Vec<(Id, Guard<'_>)> {
    let conjuncts =
        subschema.reference.iter().chain(&subschema.all_of).map(|id| (*id, Guard::Always));
    let branches = subschema
        .any_of
        .iter()
        .chain(&subschema.one_of)
        .chain(&subschema.if_)
        .map(|id| (*id, Guard::Matches(*id)));
    let outcomes = [
        subschema.then.zip(subschema.if_.map(Guard::Matches)),
        subschema.else_.zip(subschema.if_.map(Guard::Fails)),
    ];
    let dependents =
        subschema.dependent_schemas.iter().map(|(name, id)| (*id, Guard::HasMember(name)));
    conjuncts.chain(branches).chain(outcomes.into_iter().flatten()).chain(dependents).collect()
}

/// Returns `root` and the subschemas that apply in place below it, each after all its children.
fn sort_in_postorder(graph: &Graph, root: Id) -> Vec<Id> {
    let (mut order, mut visited, mut pending) = (Vec::new(), HashSet::new(), vec![(root, false)]);
    while let Some((id, is_expanded)) = pending.pop() {
        if is_expanded {
            order.push(id);
        } else if visited.insert(id) {
            pending.push((id, true));
            pending.extend(list_edges(&graph[id]).into_iter().map(|(child, _)| (child, false)));
        }
    }
    order
}

/// Emits a variable for each subschema below `root` that applies only under a condition.
fn emit_conditions(
    compiler: &mut Compiler<'_>,
    root: Id,
    evaluates_some: impl Fn(Id) -> bool,
) -> (Vec<Statement>, Evaluators) {
    let graph = compiler.graph;
    let (mut order, mut relevant) = (sort_in_postorder(graph, root), HashSet::new());
    order.retain(|id| {
        let is_relevant = evaluates_some(*id)
            || list_edges(&graph[*id]).iter().any(|it| relevant.contains(&it.0));
        is_relevant && relevant.insert(*id)
    });
    let mut incoming = HashMap::from([(root, vec![(None::<String>, Guard::Always)])]);
    let (mut statements, mut evaluators) = (Vec::new(), Vec::new());
    for id in order.into_iter().rev() {
        let Some(edges) = incoming.remove(&id) else { continue };
        let condition = match &edges[..] {
            _ if edges.iter().any(|edge| matches!(edge, (None, Guard::Always))) => None,
            [(parent, Guard::Always)] => parent.clone(),
            _ => {
                let terms = edges.into_iter().map(|(parent, guard)| {
                    let test = match guard {
                        Guard::Always => None,
                        Guard::Matches(id) => {
                            Some(format!("value.matches({})", compiler.emit_predicate(id)))
                        }
                        Guard::Fails(id) => {
                            Some(format!("!value.matches({})", compiler.emit_predicate(id)))
                        }
                        Guard::HasMember(name) => {
                            Some(format!("value.has_member({})", quote(name)))
                        }
                    };
                    Vec::from_iter(parent.into_iter().chain(test)).join(" && ")
                });
                let variable = format!("applies_{}", statements.len() + 1);
                statements.push(Statement::Other(format!(
                    "let {variable} = {};",
                    Vec::from_iter(terms).join(" || ")
                )));
                Some(variable)
            }
        };
        for (child, guard) in list_edges(&graph[id]) {
            incoming.entry(child).or_default().push((condition.clone(), guard));
        }
        evaluators.extend(evaluates_some(id).then_some((id, condition)));
    }
    (statements, evaluators)
}
