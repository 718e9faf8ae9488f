//! The JSON Lines file of answers that `make` and `recheck --answers` read.

use anyhow::{Result, ensure};
use trueform_core::{Diagnostic, Error, Finding, Limits, NonEmptyText, Text, Value, Violation};
use xyntherium::Answer;

use crate::input::{self, Source};
use crate::report::Reporter;

/// Calls `visit` with each valid answer and its line, and reports the invalid ones.
///
/// # Errors
///
/// If `answers` cannot be read or has no record, or `visit` fails.
pub(super) fn for_each_answer(
    answers: &Source,
    limits: Limits,
    reporter: &mut Reporter,
    mut visit: impl FnMut(&Answer<'_>, u64) -> Result<()>,
) -> Result<()> {
    let record_count = input::for_each_record(answers, limits, reporter, |record| {
        let (id, text, question) = match decode_answer(record.json, limits) {
            Ok(members) => members,
            Err(error) => return Ok(vec![Diagnostic::from(error)]),
        };
        let mut answer = Answer::new(&id, &text);
        answer.question = question.as_deref();
        visit(&answer, record.start.line as u64).map(|()| Vec::new())
    })?;
    ensure!(record_count > 0 || reporter.errors() > 0, "{}: found no answer", answers.name);
    Ok(())
}

/// The `id`, `text` and `question` of the answer in `json`.
fn decode_answer(json: &[u8], limits: Limits) -> Result<(NonEmptyText, Text, Option<Text>), Error> {
    let answer = Value::from_slice_with(json, limits)?;
    let locate = |violation: Violation, pointer: &str| {
        Error::at_pointer(Finding::from(violation).under(pointer), json)
    };
    let get_string = |name: &str| match answer.get(name) {
        Some(Value::String(text)) => Ok(text.clone()),
        Some(id @ Value::Number(_)) if name == "id" => Ok(id.to_string().into()),
        Some(other) => {
            Err(locate(Violation::wrong_type(other.type_name(), "a string"), &format!("/{name}")))
        }
        None if answer.as_object().is_some() => Err(locate(Violation::missing(name), "")),
        None => Err(locate(Violation::wrong_type(answer.type_name(), "an object"), "")),
    };
    let (id, text) = (get_string("id")?, get_string("text")?);
    let question = match answer.get("question") {
        None | Some(Value::Null) => None,
        Some(_) => Some(get_string("question")?),
    };
    Ok((id.parse().map_err(|violation| locate(violation, "/id"))?, text, question))
}
