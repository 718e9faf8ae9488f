//! Checks of any query, its variables and its response, with the feature `conformance`.
//!
//! ```
//! use spec_model::conformance::Query;
//! use spec_model::{Limits, Map};
//!
//! let query = Query::parse(r#"{ open: proposals(space: "~a/b", state: OPEN) { state } }"#, None).unwrap();
//! let response = br#"{"data": {"open": [{"state": "DRAFT"}]}}"#;
//! let fault = &query.check_response(response, &Map::new(), Limits::DEFAULT)[0].finding;
//! assert_eq!((fault.code, &*fault.pointer), ("schema/enum", "/data/open/0/state"));
//! ```

mod arguments;
mod envelope;
mod response;
mod size;
mod variables;

use std::sync::LazyLock;

use graphql_lowering::Lowering;
use graphql_lowering::apollo_compiler::diagnostic::ToCliReport;
use graphql_lowering::apollo_compiler::executable::Operation;
use graphql_lowering::apollo_compiler::parser::SourceSpan;
use graphql_lowering::apollo_compiler::validation::{DiagnosticList, Valid};
use graphql_lowering::apollo_compiler::{ExecutableDocument, Node, Schema, ast};
pub use trueform_core::Diagnostic;
use trueform_core::message::quote;
use trueform_core::validate::Validator;

use crate::rules::QUERY;
use crate::{Finding, Map, SDL, Text, Violation, request};

/// A parsed query takes hundreds of times its size in memory, so it has a limit of its own.
const MAX_BYTES: usize = 1 << 20;

static SCHEMA: LazyLock<Valid<Schema>> = LazyLock::new(|| {
    Schema::parse_and_validate(SDL, "schema").expect("the generator has validated it")
});

/// One operation of a document that is valid for the schema.
#[derive(Clone, Debug)]
pub struct Query {
    text: String,
    document: Valid<ExecutableDocument>,
    operation: Node<Operation>,
}

impl Query {
    /// Validates a document. `operation` must be given if it has several.
    ///
    /// # Errors
    ///
    /// Every fault, by its place in `text`. It may have 1 MiB, and
    /// [`QUERY_LIMIT`](crate::rules::QUERY_LIMIT) has the other limits.
    pub fn parse(text: &str, operation: Option<&str>) -> Result<Self, Vec<Diagnostic>> {
        let whole = |finding: Finding| vec![at(None, finding)];
        if text.len() > MAX_BYTES {
            return Err(whole(crate::Limits::DEFAULT.with_bytes(MAX_BYTES).too_large().into()));
        }
        let syntax = ast::Document::parse(text, "query").map_err(|bad| faults(&bad.errors))?;
        size::check(&syntax).map_err(|refusal| vec![*refusal])?;
        let document = syntax.to_executable_validate(&SCHEMA).map_err(|bad| faults(&bad.errors))?;
        let Ok(chosen) = document.operations.get(operation).cloned() else {
            let names = document
                .operations
                .named
                .keys()
                .map(|name| name.as_str())
                .collect::<Vec<_>>()
                .join(", ");
            return Err(whole(QUERY.at(
                "",
                match operation {
                    Some(name) => {
                        format!("no operation is named {}; found {}", quote(name), quote(&names))
                    }
                    None => format!(
                        "found the operations {}, expected one, or a choice by name",
                        quote(&names)
                    ),
                },
            )));
        };
        Ok(Self { text: text.into(), document, operation: chosen })
    }

    /// The JSON to post. `variables` are sent as they are given.
    pub fn body(&self, variables: Map) -> Vec<u8> {
        request::body(&self.text, self.operation.name.as_deref(), variables)
    }
}

/// A validator for the definition that `lower` adds.
fn validator(
    lower: impl FnOnce(&mut Lowering<'_>) -> Result<Text, Violation>,
) -> Result<Validator, Violation> {
    let mut lowering = Lowering::new(&SCHEMA);
    let root = lower(&mut lowering)?;
    Validator::new(lowering.finish(Some(&root)).into())
}

fn faults(errors: &DiagnosticList) -> Vec<Diagnostic> {
    sorted(
        errors
            .iter()
            .map(|fault| at(fault.error.location(), QUERY.at("", fault.error.to_string()))),
    )
}

fn at(place: Option<SourceSpan>, finding: Finding) -> Diagnostic {
    Diagnostic::new(finding, place.map_or(0..0, |place| place.offset()..place.end_offset()))
}

fn sorted(faults: impl Iterator<Item = Diagnostic>) -> Vec<Diagnostic> {
    let mut faults: Vec<_> = faults.collect();
    faults.sort_by_key(|fault| fault.span.start);
    faults
}
