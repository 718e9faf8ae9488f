//! Every schema violation of a document, where decoding stops at the first.
//!
//! Valid input never gets as far as a [`Validator`], so none is compiled until something is wrong.

mod describe;
mod engine;
mod evaluation;
mod explain;
mod instance;
mod matcher;
mod samples;
mod unions;
mod validator;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use trueform_schema::Id;

use crate::findings::FindingCap;
use crate::source;
use crate::tape::Tape;
use crate::{Diagnostic, Error, ErrorKind, Finding, Limits, Record, Severity, Value, Violation};

pub use samples::Invalid;
pub use trueform_schema::compat::{ChangeKind, Direction, Verdict, Version};
pub use trueform_schema::sample::{Cause as SampleCause, Error as SampleError};
pub use validator::Validator;

/// The subschemas of a schema, with exact numbers.
pub type Graph = trueform_schema::Graph<Value>;

/// The result of [`Validator::compare`].
pub type Comparison = trueform_schema::compat::Comparison<Value>;

/// One subschema of a [`Graph`].
pub type Subschema = trueform_schema::Subschema<Value>;

/// The memory that an invalid record may take, whatever its size, while its faults are listed.
const FREE_MEMORY: usize = 384 << 20;

/// The total bytes by which pointers to repeated names may exceed a usual length. Each name in a
/// pointer is shortened, but a pointer can have a hundred names.
const MAX_EXCESS_POINTER_BYTES: usize = 1 << 20;

/// The record, or every reason why `json` is not one, in the order of the text.
///
/// Text that is not JSON has one finding. Text with repeated member names has one for each of
/// those and no others, since it is not clear which value the schema should judge. Past
/// [`Limits::findings`], one last finding counts the rest.
pub fn located<T: Record>(json: &[u8], limits: Limits) -> Result<T, Vec<Diagnostic>> {
    T::from_slice_with(json, limits).map_err(|first| explain::<T>(json, limits, first))
}

/// What [`located`] gives for `json`, to a caller who has the error of decoding it already.
pub fn explain<T: Record>(json: &[u8], limits: Limits, first: Error) -> Vec<Diagnostic> {
    if first.kind() == ErrorKind::DuplicateMember {
        return repetitions(json, limits);
    }
    let is_out_of_range = first.kind() == ErrorKind::IntegerRange;
    if !first.kind().is_schema_violation() && !is_out_of_range {
        return vec![first.into()];
    }
    let mut findings = match read(json, limits) {
        Ok(tape) => get_validator(T::SCHEMA, T::POINTER, T::ASSERTS_FORMATS).map_or_else(
            |_| Vec::new(),
            |(validator, id)| validator.list_node_findings(id, tape.root(), limits),
        ),
        Err(error) => return vec![error.into(), first.into()],
    };
    let is_covered = findings.iter().any(|finding| finding.pointer == first.pointer());
    if findings.is_empty() || is_out_of_range && !is_covered {
        findings.push(first.into());
    }
    source::locate(json, findings)
}

#[inline]
fn read(json: &[u8], mut limits: Limits) -> Result<Tape<'_>, Error> {
    limits.free_memory = FREE_MEMORY;
    Tape::read(json, limits)
}

fn repetitions(json: &[u8], limits: Limits) -> Vec<Diagnostic> {
    let (mut found, mut cap, mut long_bytes) = (Vec::new(), FindingCap::new(limits.findings()), 0);
    _ = source::walk(json, limits, |node| {
        if cap.is_full(Severity::Error) || long_bytes >= MAX_EXCESS_POINTER_BYTES {
            cap.omit_errors(node.repeats.is_some().into());
        } else if let Some(repetition) = node.repetition().filter(|it| cap.admit(&it.finding)) {
            long_bytes += node.pointer.len().saturating_sub(256);
            found.push(repetition);
        }
    });
    found.sort_by_key(|repetition| repetition.span.start);
    found.extend(source::locate(json, cap.summarize_omitted().collect()));
    Diagnostic::resolve_positions(&mut found, &Arc::default(), json, 0, source::Position::START);
    found
}

/// The validator for the text of a generated type's schema, compiled on first use, and the id of
/// the subschema at `address`.
fn get_validator(
    schema: &'static str,
    address: &'static str,
    asserts_formats: Option<bool>,
) -> Result<(Arc<Validator>, Id), Violation> {
    let whole = get_or_compile(schema, "", asserts_formats)?;
    match whole.graph.find(address) {
        Some(id) => Ok((whole, id)),
        // The root does not lead to it.
        None => get_or_compile(schema, address, asserts_formats)
            .map(|part| (part.clone(), part.graph.entry())),
    }
}

/// The validator whose entry is at `fragment` in the text `schema`, compiled on first use.
pub(crate) fn get_or_compile(
    schema: &'static str,
    fragment: &'static str,
    asserts_formats: Option<bool>,
) -> Result<Arc<Validator>, Violation> {
    type Cache =
        HashMap<(usize, usize, &'static str, Option<bool>), Result<Arc<Validator>, Violation>>;
    static COMPILED: LazyLock<RwLock<Cache>> = LazyLock::new(RwLock::default);

    let key = (schema.as_ptr().addr(), schema.len(), fragment, asserts_formats);
    if let Some(compiled) = COMPILED.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
        return compiled.clone();
    }
    let compile = || {
        let document =
            Value::from_slice_with(schema.as_bytes(), Limits::WIDEST).map_err(Finding::from)?;
        let mut graph = Graph::new(&document, &fragment.replace('%', "%25"))?;
        asserts_formats.inspect(|is_asserted| graph.set_format_assertion(*is_asserted));
        Ok(Arc::new(Validator::from_graph(graph)?))
    };
    COMPILED
        .write()
        .unwrap_or_else(PoisonError::into_inner)
        .entry(key)
        .or_insert_with(compile)
        .clone()
}
