//! Finds the parts of a valid schema that do not do what their author meant.

mod keywords;
mod satisfiability;

use std::fmt;

use crate::json::join_pointer;
use crate::{Graph, Id, Json};
pub use keywords::lint_keywords;

/// One suspect part of a schema.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lint {
    /// Its JSON Pointer in the document.
    pub pointer: String,
    /// Its class.
    pub kind: LintKind,
    /// What is wrong.
    pub message: String,
}

/// The class of a [`Lint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LintKind {
    /// An unknown keyword is near to a known one.
    MisspeltKeyword,
    /// An assertion has no effect where it stands.
    IgnoredKeyword,
    /// A subschema refuses its own `default`.
    InvalidDefault,
    /// A subschema refuses one of its own `examples`.
    InvalidExample,
    /// No value meets a subschema, and it is not written as `false`.
    Unsatisfiable,
}

/// The validator that the lints of values need.
pub trait Oracle<V> {
    /// Whether the subschema `id` is known to refuse `value`.
    fn refuses(&self, id: Id, value: &V) -> bool;

    /// Why the subschema `id` refuses `value`.
    fn explain_refusal(&self, id: Id, value: &V) -> String;
}

/// Lints the subschemas for which `is_selected` holds: their values, and whether any value meets them.
pub fn lint_subschemas<V: Json>(
    graph: &Graph<V>,
    oracle: &impl Oracle<V>,
    is_selected: impl Fn(Id) -> bool,
) -> Vec<Lint> {
    let mut lints = Vec::new();
    for (id, subschema) in graph.subschemas().iter().enumerate() {
        if !subschema.is_in_document() || subschema.copy_index > 0 || !is_selected(id) {
            continue;
        }
        if let Some(cause) = satisfiability::find_own_contradiction(graph, oracle, id) {
            lints.push(Lint::new(subschema.pointer.clone(), LintKind::Unsatisfiable, cause));
            continue;
        }
        let annotations = &subschema.annotations;
        let default = annotations.default.iter().map(|value| (None, value));
        let examples = annotations.examples.iter().enumerate().map(|(index, it)| (Some(index), it));
        for (index, value) in default.chain(examples).filter(|(_, it)| oracle.refuses(id, it)) {
            let cause = oracle.explain_refusal(id, value);
            lints.push(match index {
                None => Lint::new(
                    join_pointer(&subschema.pointer, "default"),
                    LintKind::InvalidDefault,
                    format_args!("the default violates its own schema: {cause}"),
                ),
                Some(index) => Lint::new(
                    format!("{}/examples/{index}", subschema.pointer),
                    LintKind::InvalidExample,
                    format_args!("the example violates its own schema: {cause}"),
                ),
            });
        }
    }
    lints
}

impl Lint {
    fn new(pointer: String, kind: LintKind, message: impl fmt::Display) -> Self {
        Self { pointer, kind, message: message.to_string() }
    }
}
