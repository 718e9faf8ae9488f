//! The call of a method of core's `Instance` for each keyword.

use trueform_core::Value;
use trueform_schema::CountRange;

use super::{Compiler, unevaluated};
use crate::emit::code::{concat_map, format_list, quote};
use crate::emit::constraints::{emit_bound, emit_text_checks};
use crate::emit::statements::{Statement, format_block, format_closure};
use crate::emit::types::list_kinds;
use crate::ir::{Id, Subschema, TypeSet};
use crate::model::{Keywords, Limit, Residual, TextConstraints};

impl Compiler<'_> {
    pub(super) fn emit_statements(
        &mut self,
        Residual { id, keywords }: Residual,
    ) -> Vec<Statement> {
        let (graph, subschema, mut statements) = (self.graph, &self.graph[id], Vec::new());
        if keywords == Keywords::All {
            if subschema.is_false() {
                return vec![Statement::call("reject()".into())];
            }
            let calls = [
                self.emit_value_assertions(subschema),
                self.emit_object_shape(id),
                self.emit_array_shape(subschema),
            ];
            statements.extend(calls.concat().into_iter().map(Statement::call));
        }
        if keywords == Keywords::MemberCount {
            let call = format_count("expect_member_count", subschema.member_count);
            statements.extend(call.map(Statement::call));
        }
        if let Keywords::Property(_) = keywords {
            let calls = self.emit_properties(subschema, keywords);
            statements.extend(calls.into_iter().map(Statement::call));
        }
        for conjunct in keywords.select_conjuncts(graph, id) {
            if subschema.reference == Some(conjunct) {
                self.forbid_inlining(conjunct);
            }
            statements.extend(self.emit_call(Residual::all(conjunct)));
        }
        for (selection, method, branches) in [
            (Keywords::AnyOf, "check_any_of", &subschema.any_of),
            (Keywords::OneOf, "check_one_of", &subschema.one_of),
        ] {
            if keywords.includes(selection) && !branches.is_empty() {
                let branches = concat_map(branches, |id| self.emit_predicate(*id) + ",\n");
                statements.push(Statement::call(format!("{method}(&[\n{branches}])")));
            }
        }
        if keywords.includes(Keywords::Unenforced) {
            statements.extend(self.emit_unenforced(id));
        }
        statements
    }

    fn emit_value_assertions(&mut self, subschema: &Subschema) -> Vec<String> {
        let emit_kinds = |types| {
            let kinds = list_kinds(types).map(|kind| format!("@Kinds::{}", kind.to_uppercase()));
            kinds
                .reduce(|all, kind| format!("{all}.or({kind})"))
                .unwrap_or_else(|| "@Kinds::NONE".into())
        };
        let mut calls = Vec::from_iter(match subschema.types {
            TypeSet::ALL => None,
            types if types.has_only_integers() => {
                Some(format!("expect_integer_or({})", emit_kinds(types & !TypeSet::NUMBER)))
            }
            types => Some(format!("expect_type({})", emit_kinds(types))),
        });
        calls.extend(
            subschema.requires_integer_literal().then(|| "expect_integer_literal()".into()),
        );
        let lists =
            [subschema.const_.as_ref().map(std::slice::from_ref), subschema.enum_.as_deref()];
        for values in lists.into_iter().flatten() {
            calls.push(match values.iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
                Some(texts) => format!("expect_text_in(&{})", format_strings(texts)),
                None => format!(
                    "expect_value_in(@constants!{})",
                    format_strings(values.iter().map(Value::to_string))
                ),
            });
        }
        calls.extend(
            Limit::list(subschema).map(|limit| format!("expect_number({})", emit_bound(&limit))),
        );
        let constraints = TextConstraints::from_subschemas([subschema]);
        self.features.extend(constraints.list_features());
        let text_checks = Some(emit_text_checks(&constraints)).filter(|it| !it.is_empty());
        calls.extend(
            text_checks.map(|checks| format!("check_text({})", format_closure("text", checks))),
        );
        calls
    }

    fn emit_properties(&mut self, subschema: &Subschema, keywords: Keywords) -> Vec<String> {
        let graph = self.graph;
        keywords
            .select_properties(subschema)
            .filter(|(_, id)| !graph.asserts_nothing(**id))
            .map(|(name, id)| {
                format!("check_member({}, {})", quote(name), self.emit_predicate(*id))
            })
            .collect()
    }

    fn emit_object_shape(&mut self, id: Id) -> Vec<String> {
        let (graph, subschema) = (self.graph, &self.graph[id]);
        let asserts = |id: &Id| !graph.asserts_nothing(*id);
        let mut calls = Vec::from_iter(format_count("expect_member_count", subschema.member_count));
        calls.extend(
            (!subschema.required.is_empty())
                .then(|| format!("require(&{})", format_strings(&subschema.required))),
        );
        calls.extend(self.emit_properties(subschema, Keywords::All));
        for (source, member) in subschema.pattern_properties.iter().filter(|it| asserts(it.1)) {
            let (pattern, predicate) =
                (self.emit_pattern(id, source), self.emit_predicate(*member));
            calls.push(format!("check_matching_members({pattern}, {predicate})"));
        }
        if let Some(additional) = subschema.additional_properties.filter(asserts) {
            let patterns =
                subschema.pattern_properties.keys().map(|source| self.emit_pattern(id, source));
            let (names, patterns) =
                (format_strings(subschema.properties.keys()), format_list(patterns, 40));
            let predicate = self.emit_predicate_unless_false(additional);
            calls.push(format!("check_additional_members(&{names}, &[{patterns}], {predicate})"));
        }
        let names = subschema.property_names.filter(asserts);
        calls.extend(names.map(|id| format!("check_names({})", self.emit_predicate(id))));
        calls
    }

    fn emit_array_shape(&mut self, subschema: &Subschema) -> Vec<String> {
        let graph = self.graph;
        let asserts = |id: &Id| !graph.asserts_nothing(*id);
        let mut calls = Vec::from_iter(format_count("expect_item_count", subschema.item_count));
        for (index, id) in subschema.prefix_items.iter().enumerate().filter(|it| asserts(it.1)) {
            calls.push(format!("check_item({index}, {})", self.emit_predicate(*id)));
        }
        let (items, first_index) = (subschema.items.filter(asserts), subschema.prefix_items.len());
        calls.extend(
            items.map(|id| format!("check_items({first_index}, {})", self.emit_predicate(id))),
        );
        calls.extend(subschema.unique_items.then(|| "expect_unique_items()".into()));
        calls
    }

    /// Emits the keywords of [`Keywords::Unenforced`].
    fn emit_unenforced(&mut self, id: Id) -> Vec<Statement> {
        let (graph, subschema) = (self.graph, &self.graph[id]);
        let mut statements = Vec::from_iter(subschema.not.map(|id| {
            Statement::call(match graph.find_required_only(id) {
                Some(names) => format!("forbid_together(&{})", format_strings(names)),
                None => format!("check_not({})", self.emit_predicate(id)),
            })
        }));
        for (name, names) in &subschema.dependent_required {
            statements.push(Statement::call(format!(
                "require_with({}, &{})",
                quote(name),
                format_strings(names)
            )));
        }
        let mut emit_block = |id: Option<Id>| {
            id.filter(|id| !graph.asserts_nothing(*id))
                .map(|id| self.emit_call(Residual::all(id)))
                // `{"properties": {"a": true}}` evaluates a member, but has no statement.
                .filter(|statements| !statements.is_empty())
                .map(format_block)
        };
        for (name, id) in &subschema.dependent_schemas {
            let block = emit_block(Some(*id));
            statements.extend(block.map(|block| {
                Statement::Other(format!("if value.has_member({}) {block}", quote(name)))
            }));
        }
        let branches = [subschema.then, subschema.else_].map(emit_block);
        if let Some(condition) = subschema.if_.filter(|_| branches != [None, None]) {
            let mut test = format!("value.matches({})", self.emit_predicate(condition));
            if test.contains('\n') {
                let call = std::mem::replace(&mut test, "is_met".into());
                statements.push(Statement::Other(format!("let is_met = {call};")));
            }
            statements.push(Statement::Other(match branches {
                [Some(then), Some(else_)] => format!("if {test} {then} else {else_}"),
                [Some(then), None] => format!("if {test} {then}"),
                [None, else_] => format!("if !{test} {}", else_.unwrap_or_default()),
            }));
        }
        statements.extend(subschema.contains.map(|contains| {
            let (CountRange { minimum, maximum }, predicate) =
                (contains.count, self.emit_predicate(contains.schema));
            Statement::call(format!("check_contains({minimum}, {maximum:?}, {predicate})"))
        }));
        statements.extend(unevaluated::emit_members(self, id));
        statements.extend(unevaluated::emit_items(self, id));
        statements
    }
}

/// Returns an array of string literals.
pub(crate) fn format_strings(texts: impl IntoIterator<Item: AsRef<str>>) -> String {
    format!("[{}]", format_list(texts.into_iter().map(|text| quote(text.as_ref())), 40))
}

fn format_count(
    method: &str,
    range @ CountRange { minimum, maximum }: CountRange,
) -> Option<String> {
    (!range.is_unbounded()).then(|| format!("{method}({minimum}, {maximum:?})"))
}
