//! The arguments of a query, given the values of its variables.

use std::collections::{HashMap, HashSet};

use graphql_lowering::apollo_compiler::ast::{self, Type, VariableDefinition};
use graphql_lowering::apollo_compiler::executable::{Field, Selection};
use graphql_lowering::apollo_compiler::{Name, Node};
use graphql_lowering::is_included;
use trueform_core::Diagnostic;
use trueform_core::message::quote;

use super::{Query, SCHEMA, at, sorted};
use crate::references::parse_name;
use crate::rules::{ADDRESS, NULL_ARGUMENT, QUERY};
use crate::{Finding, Map, Revision, Value};

impl Query {
    /// The arguments that pass validation, but that the server refuses. Spans are in the query.
    ///
    /// With `None` for `variables`, the value of a variable is not judged.
    pub fn check_arguments(&self, variables: Option<&Map>) -> Vec<Diagnostic> {
        let mut checker = Checker {
            declared: self.operation.variables.iter().map(|one| (&one.name, &**one)).collect(),
            variables,
            refusals: HashMap::new(),
            faults: Vec::new(),
        };
        let none = Map::new();
        let mut spread = HashSet::new();
        let mut pending: Vec<_> = self.operation.selection_set.selections.iter().collect();
        while let Some(selection) = pending.pop() {
            let directives = selection.directives();
            for directive in directives {
                if let Some(definition) = SCHEMA.directive_definitions.get(&directive.name) {
                    checker.arguments(&directive.arguments, &definition.arguments);
                }
            }
            // The server does not look at the arguments of what it skips.
            if is_included(directives, &self.operation, variables.unwrap_or(&none)) == Some(false) {
                continue;
            }
            let inner = match selection {
                Selection::Field(field) => {
                    checker.field(field);
                    Some(&field.selection_set)
                }
                Selection::InlineFragment(fragment) => Some(&fragment.selection_set),
                Selection::FragmentSpread(used) => used
                    .fragment_def(&self.document)
                    .filter(|fragment| spread.insert(&fragment.name))
                    .map(|fragment| &fragment.selection_set),
            };
            pending.extend(inner.into_iter().flat_map(|set| &set.selections));
        }
        sorted(checker.faults.into_iter())
    }
}

struct Checker<'a> {
    declared: HashMap<&'a Name, &'a VariableDefinition>,
    variables: Option<&'a Map>,
    /// Cached by argument and value, so that a long variable is not read again at each use.
    refusals: HashMap<(&'static str, &'a ast::Value), Option<Finding>>,
    faults: Vec<Diagnostic>,
}

/// What is known of an argument's value.
enum Known<'a> {
    Nothing,
    Null,
    Text(&'a str),
    Other,
}

impl<'a> Checker<'a> {
    fn field(&mut self, field: &'a Field) {
        self.arguments(&field.arguments, &field.definition.arguments);
        if field.name == "document" {
            self.address(field);
        }
        if field.name.starts_with("__") {
            return;
        }
        for name in ["owner", "name", "rev"] {
            let Some(value) = field.specified_argument_by_name(name) else { continue };
            let Known::Text(text) = self.resolve(value) else { continue };
            let refusal = self.refusals.entry((name, value)).or_insert_with(|| {
                if name == "rev" { Revision::new(text).err() } else { parse_name(text).err() }
                    .map(Finding::from)
            });
            self.faults.extend(refusal.clone().map(|refusal| at(value.location(), refusal)));
        }
    }

    fn address(&mut self, field: &'a Field) {
        let values = ["id", "path"].map(|name| {
            field.specified_argument_by_name(name).map_or(Known::Null, |value| self.resolve(value))
        });
        let found = match values {
            [Known::Null, Known::Null] => "neither id nor path",
            [Known::Nothing | Known::Null, _] | [_, Known::Nothing | Known::Null] => return,
            _ => "both id and path",
        };
        let message = format!("found {found}, expected one");
        self.faults.push(at(field.name.location(), ADDRESS.at("", message)));
    }

    fn resolve(&self, value: &'a ast::Value) -> Known<'a> {
        match (value, self.variables) {
            (ast::Value::Null, _) => Known::Null,
            (ast::Value::String(text), _) => Known::Text(text),
            (ast::Value::Variable(_), None) => Known::Nothing,
            (ast::Value::Variable(name), Some(variables)) => match variables.get(name) {
                Some(Value::Null) => Known::Null,
                Some(given) => given.as_str().map_or(Known::Other, Known::Text),
                None => (self.declared.get(name).and_then(|one| one.default_value.as_ref()))
                    .map_or(Known::Null, |default| self.resolve(default)),
            },
            _ => Known::Other,
        }
    }

    fn arguments(
        &mut self,
        given: &[Node<ast::Argument>],
        definitions: &[Node<ast::InputValueDefinition>],
    ) {
        for definition in definitions {
            if let Some(argument) = given.iter().find(|one| one.name == definition.name) {
                self.uses(&argument.value, &definition.ty, definition.default_value.is_some());
            }
        }
    }

    /// Checks each variable in `value`, which stands where an `expected` goes.
    fn uses(&mut self, value: &Node<ast::Value>, expected: &Type, place_has_default: bool) {
        for item in value.as_list().unwrap_or_default() {
            self.uses(item, expected.item_type(), false);
        }
        let Some(variable) = value.as_variable().and_then(|name| self.declared.get(name)) else {
            return;
        };
        let (name, declared) = (&variable.name, &*variable.ty);
        let has_default =
            place_has_default || variable.default_value.as_ref().is_some_and(|one| !one.is_null());
        let allowed = if has_default { expected.clone().nullable() } else { expected.clone() };
        let is_null = self.variables.and_then(|all| all.get(name)).is_some_and(Value::is_null);
        // apollo-compiler does not compare the types inside a list, and takes null for a default.
        let finding = if !declared.is_assignable_to(&allowed) {
            QUERY.at("", format!("found {} of type {declared}, expected {expected}", quote(name)))
        } else if is_null && expected.is_non_null() && !declared.is_non_null() {
            let message = format!(
                "found null in {}, expected {expected}; null overrides the default",
                quote(name)
            );
            NULL_ARGUMENT.at("", message)
        } else {
            return;
        };
        self.faults.push(at(value.location(), finding));
    }
}
