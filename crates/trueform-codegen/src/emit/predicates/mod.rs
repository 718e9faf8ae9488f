//! Compiles the assertions that no type enforces into Rust functions over core's `Instance`.
//!
//! A subschema that its own definition uses once is written in place. The others become functions in
//! `predicates.rs`, so no subschema is compiled once for each path to it, and the file of a type does
//! not depend on which other definitions share its subschemas.

mod inspection;
mod keywords;
mod unevaluated;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use heck::ToSnakeCase;
use trueform_core::pointer;
use trueform_load::Schema;

use super::code::{concat_map, escape, text_if};
use super::constraints::emit_text_checks;
use super::format_location;
use super::statements::{Statement, format_body, format_closure};
use crate::ir::{Graph, Id, TypeSet};
use crate::model::{Check, Feature, Keywords, Model, Residual, Shape, TextConstraints};
pub(super) use inspection::{depends_on_spelling, list_inspected_members};
pub(super) use keywords::format_strings;

/// The name of the module with the shared predicates.
pub(super) const MODULE: &str = "predicates";

/// How many characters of a subschema's pointer the name of its function has.
const MAX_NAME_LENGTH: usize = 40;

pub(super) struct Compiler<'a> {
    schema: &'a Schema,
    graph: &'a Graph,
    /// `None` in the first pass, which only fills `use_counts`.
    inlined: Option<HashSet<(Option<Id>, Residual)>>,
    /// The uses of each residual by the wrappers of a scope, or by the shared functions.
    use_counts: HashMap<(Option<Id>, Residual), usize>,
    scopes: &'a [Id],
    /// The scope of the wrapper that is being written, if any.
    scope: Option<Id>,
    function_names: HashMap<Residual, String>,
    /// The functions that are called and not written yet.
    pending: Vec<Residual>,
    /// The code of each shared function, by its name.
    functions: BTreeMap<String, String>,
    /// The last number that was appended to each name.
    name_suffixes: HashMap<String, usize>,
    /// The name of the function for each key of `patternProperties`.
    pattern_names: HashMap<&'a str, String>,
    pub(super) features: BTreeSet<Feature>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(model: &'a Model, schema: &'a Schema) -> Self {
        let create = |inlined| Self {
            schema,
            graph: schema.graph(),
            inlined,
            use_counts: HashMap::new(),
            function_names: HashMap::new(),
            pending: Vec::new(),
            functions: BTreeMap::new(),
            name_suffixes: HashMap::new(),
            pattern_names: HashMap::new(),
            scopes: &model.scopes,
            scope: None,
            features: BTreeSet::new(),
        };
        let mut counter = create(None);
        for definition in &model.definitions {
            if let Shape::Checked(_, check) = &definition.shape {
                counter.emit_check_function(check, definition.scope);
            }
        }
        counter.emit_shared_functions();
        create(Some(counter.use_counts.into_iter().filter(|it| it.1 == 1).map(|it| it.0).collect()))
    }

    /// Emits the function `check` of a wrapper's module.
    pub(super) fn emit_check_function(&mut self, check: &Check, scope: Id) -> String {
        self.scope = Some(scope);
        let literal =
            check.requires_literal.then(|| Statement::call("expect_integer_literal()".into()));
        let calls = check.residuals.iter().flat_map(|residual| self.emit_call(*residual));
        let statements = literal.into_iter().chain(calls).collect();
        format_function("fn check", statements)
    }

    /// Emits the content of [`MODULE`], which is empty if no function is shared.
    pub(super) fn emit_shared_functions(&mut self) -> String {
        self.scope = None;
        while let Some(residual) = self.pending.pop() {
            let (name, location) =
                (self.function_names[&residual].clone(), format_location(self.schema, residual.id));
            let function =
                format_function(&format!("pub(super) fn {name}"), self.emit_statements(residual));
            self.functions.insert(name, format!("// Source: {}\n{function}", escape(&location)));
        }
        concat_map(self.functions.values(), |function| format!("{function}\n\n"))
    }

    /// Returns the path of the function for `residual`, or `None` if that is written in place.
    fn get_function_path(&mut self, residual: Residual) -> Option<String> {
        let is_foreign = self.scope.is_some_and(|scope| self.scopes[residual.id] != scope);
        let count = self.use_counts.entry((self.scope, residual)).or_default();
        *count += 1 + usize::from(is_foreign);
        // The first pass assumes that a first use is the only one, so that it counts the nested uses.
        let is_assumed = self.scope.is_some() && *count == 1;
        if self.inlined.as_ref().map_or(is_assumed, |it| it.contains(&(self.scope, residual))) {
            return None;
        }
        if !self.function_names.contains_key(&residual) {
            let verb = match residual.keywords {
                Keywords::All => "check",
                Keywords::AnyOf => "check_any_of_in",
                Keywords::OneOf => "check_one_of_in",
                Keywords::MemberCount => "check_count_in",
                Keywords::Property(_) => "check_member_in",
                Keywords::Unenforced => "check_conditions_in",
            };
            let name = self.claim_name(verb, residual.id);
            self.function_names.insert(residual, name);
            self.pending.push(residual);
        }
        Some(self.format_path(&self.function_names[&residual]))
    }

    /// Returns the path of the shared function `name` from the module that is being written.
    fn format_path(&self, name: &str) -> String {
        format!("{}{name}", text_if(self.scope.is_some(), "@.predicates::"))
    }

    /// Returns an unused name for a function, after the end of the pointer of `id`.
    fn claim_name(&mut self, verb: &str, id: Id) -> String {
        let steps = pointer::steps(&self.graph[id].pointer);
        let steps = steps.filter(|step| !["$defs", "definitions", "properties"].contains(&&**step));
        let words = Vec::from_iter(steps)
            .join(" ")
            .replace(|it: char| !it.is_ascii_alphanumeric(), " ")
            .to_snake_case();
        let tail = match words.len().checked_sub(MAX_NAME_LENGTH) {
            Some(excess) => words[excess..].split_once('_').map_or("", |it| it.1),
            None => &words,
        };
        let base = format!("{verb}_{}", if tail.is_empty() { "schema" } else { tail });
        let (mut name, suffix) =
            (base.clone(), self.name_suffixes.entry(base.clone()).or_insert(1));
        while self.functions.contains_key(&name) {
            *suffix += 1;
            name = format!("{base}_{suffix}");
        }
        self.functions.insert(name.clone(), String::new());
        name
    }

    /// The target of a reference is never inlined: it has a name, and may start a long chain.
    fn forbid_inlining(&mut self, id: Id) {
        *self.use_counts.entry((self.scope, Residual::all(id))).or_default() += 2;
    }

    /// Returns the end of the chain of bare `$ref`s that starts at `id`.
    fn follow_references(&mut self, mut id: Id) -> Id {
        let mut visited = HashSet::new();
        while let subschema = &self.graph[id]
            && let Some(target) = subschema.reference
            && subschema.types == TypeSet::ALL
            && subschema.get_constrained_types().is_empty()
            && subschema.in_place_children().count() == 1
            && visited.insert(id)
        {
            id = target;
            self.forbid_inlining(id);
        }
        id
    }

    /// Emits the statements that apply `residual` to `value`.
    fn emit_call(&mut self, mut residual: Residual) -> Vec<Statement> {
        if residual.keywords == Keywords::All {
            residual.id = self.follow_references(residual.id);
        }
        match self.get_function_path(residual) {
            Some(path) => vec![Statement::call(format!("check({path})"))],
            None => self.emit_statements(residual),
        }
    }

    /// Emits an expression of the type `Predicate`.
    fn emit_predicate(&mut self, id: Id) -> String {
        let target = self.follow_references(id);
        match self.get_function_path(Residual::all(target)) {
            // A leaf calls no other predicate, so its verdict needs no memo.
            Some(path) if self.graph[target].children().next().is_none() => path,
            Some(path) => format!("|value| value.check({path})"),
            None => format_closure("value", self.emit_statements(Residual::all(target))),
        }
    }

    /// Emits an `Option<Predicate>` that is `None` for the schema `false`, which has its own error.
    fn emit_predicate_unless_false(&mut self, id: Id) -> String {
        if self.graph[id].is_false() {
            "None".into()
        } else {
            format!("Some({})", self.emit_predicate(id))
        }
    }

    /// Returns the path of a function that matches a member name against `source`, a pattern of `id`.
    fn emit_pattern(&mut self, id: Id, source: &'a str) -> String {
        if !self.pattern_names.contains_key(source) {
            let (name, constraints) =
                (self.claim_name("match_name_in", id), TextConstraints::from_pattern(source));
            self.features.extend(constraints.list_features());
            let statements = emit_text_checks(&constraints);
            let parameter = if statements.is_empty() { "_" } else { "text" };
            let head =
                format!("pub(super) fn {name}({parameter}: &str) -> @Result<(), @Violation>");
            self.functions
                .insert(name.clone(), format!("{head} {{\n{}\n}}", format_body(statements)));
            self.pattern_names.insert(source, name);
        }
        self.format_path(&self.pattern_names[source])
    }
}

fn format_function(head: &str, statements: Vec<Statement>) -> String {
    let parameter = if statements.is_empty() { "_" } else { "value" };
    format!("{head}({parameter}: @Instance<'_>) -> @Verdict {{\n{}\n}}", format_body(statements))
}
