//! The bodies of functions that return a `Result<(), _>`.

use super::code::concat_map;

pub(super) enum Statement {
    /// An expression whose error ends the function.
    Check(String),
    /// A whole statement.
    Other(String),
}

impl Statement {
    /// A call of a method of the `Instance` named `value`.
    pub(super) fn call(method_and_arguments: String) -> Self {
        Self::Check(format!("value.{method_and_arguments}"))
    }
}

pub(super) fn format_statements(statements: Vec<Statement>) -> String {
    concat_map(statements, |statement| match statement {
        Statement::Check(expression) => format!("{expression}?;\n"),
        Statement::Other(statement) => format!("{statement}\n"),
    })
}

/// Returns a block with the value `()`.
pub(super) fn format_block(statements: Vec<Statement>) -> String {
    format!("{{\n{}}}", format_statements(statements))
}

/// Returns `statements`, and an expression for the result.
pub(super) fn format_body(mut statements: Vec<Statement>) -> String {
    let result = match statements.pop_if(|last| matches!(last, Statement::Check(_))) {
        Some(Statement::Check(expression)) => expression,
        _ => "Ok(())".into(),
    };
    format_statements(statements) + &result
}

pub(super) fn format_closure(parameter: &str, statements: Vec<Statement>) -> String {
    let parameter = if statements.is_empty() { "_" } else { parameter };
    match format_body(statements) {
        body if body.contains('\n') || body.len() > 50 => format!("|{parameter}| {{\n{body}\n}}"),
        body => format!("|{parameter}| {body}"),
    }
}
