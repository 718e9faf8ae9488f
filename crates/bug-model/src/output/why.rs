//! speccoder writes a `shell` or `words` step with two members named `why`: the step's reason,
//! and then the reason why it cannot be run.

use std::borrow::Cow;
use std::ops::Range;

use trueform_core::source;
use trueform_core::{Diagnostic, Violation};

use super::{Repair, RepairKind, Repaired};
use crate::{Error, Finding, How, Limits, NextStep, Value};

/// The name under which the second text is kept.
const KEPT_AS: &str = "how_why";

/// A member that tells something about the object that has it.
enum Mark {
    /// Its `how` is `shell` or `words`.
    IsShown,
    /// It repeats `why`, in the name at these bytes.
    Repeats(Range<usize>),
}

impl NextStep {
    /// Why a `shell` or `words` step cannot be run, if the [tolerant reader](crate::output) found
    /// that in a second `why`. It is kept as the extra member `how_why`.
    pub fn how_why(&self) -> Option<&str> {
        let extra: &crate::Map = match &self.how {
            How::Shell { extra, .. } => extra,
            How::Words { extra, .. } => extra,
            _ => return None,
        };
        extra.get(KEPT_AS)?.as_str()
    }
}

/// Each second `why` of a `shell` or `words` step, as a `json/duplicate-member` finding that names
/// the cause, in the order of the text.
pub fn repeated_whys(json: &[u8], limits: Limits) -> Vec<Diagnostic> {
    find(json, limits).into_iter().map(Repeat::describe).collect()
}

/// Finds each second `why`, without building its message.
pub(super) fn find(json: &[u8], limits: Limits) -> Vec<Repeat> {
    let (mut repeats, mut marks) = (Vec::new(), Vec::<(usize, Mark)>::new());
    _ = source::walk(json, limits, |node| {
        // Values are visited after those inside them, so these are the marks of its own members.
        let own = marks.partition_point(|(start, _)| *start < node.value.start);
        let is_step = marks[own..].iter().any(|(_, mark)| matches!(mark, Mark::IsShown));
        // speccoder never writes a third `why`, so only the second is taken.
        let second = marks.drain(own..).find_map(|(_, mark)| match mark {
            Mark::Repeats(name) => Some(name),
            Mark::IsShown => None,
        });
        if let Some(span) = second.filter(|_| is_step && is_short(node.pointer)) {
            repeats.push(Repeat { step: node.pointer.into(), span });
        }
        let Some(name) = node.name else { return };
        if node.repeats == Some("why") {
            marks.push((name.start, Mark::Repeats(name)));
        } else if node.pointer.ends_with("/how")
            && matches!(&json[node.value], br#""shell""# | br#""words""#)
        {
            marks.push((name.start, Mark::IsShown));
        }
    });
    repeats.sort_by_key(|repeat| repeat.span.start);
    repeats
}

/// speccoder's own names are short. An object under a long one, which its pointer may have cut
/// with `…`, is none of its steps, and so no long pointer is copied for each step.
fn is_short(pointer: &str) -> bool {
    pointer.len() <= 128 && !pointer.contains('…')
}

/// A second `why`.
pub(super) struct Repeat {
    /// The pointer to its step.
    step: String,
    pub(super) span: Range<usize>,
}

impl Repeat {
    pub(super) fn describe(self) -> Diagnostic {
        let mut finding = Finding::from(Violation::repeated_member("why"));
        finding.message += "; speccoder writes it so in `shell` and `words` steps, and cannot read \
                            such a record back, but `trueform bug` can";
        Diagnostic::new(finding.under(&self.step), self.span)
    }
}

/// Parses `json`, with each second `why` under a name of its own.
pub(super) fn parse(json: &[u8], limits: Limits) -> Result<Repaired<Value>, Error> {
    let (mut renamed, mut repairs, mut copied) = (Vec::new(), Vec::new(), 0);
    for Repeat { step, span } in find(json, limits) {
        renamed.extend([&json[copied..span.start], b"\"", KEPT_AS.as_bytes(), b"\""].concat());
        repairs.push(Repair::new(step + "/why", RepairKind::RepeatedWhy));
        copied = span.end;
    }
    let renamed = match copied {
        0 => Cow::Borrowed(json),
        _ => {
            renamed.extend(&json[copied..]);
            Cow::Owned(renamed)
        }
    };
    let limits =
        limits.with_bytes(limits.bytes().saturating_add(renamed.len().saturating_sub(json.len())));
    match Value::from_slice_with(&renamed, limits) {
        Ok(value) => Ok(Repaired { value, repairs }),
        Err(error) if repairs.is_empty() => Err(error),
        // The error's position must refer to the original text.
        Err(error) => Err(source::walk(json, limits, |_| ())
            .err()
            .unwrap_or_else(|| Error::at_pointer(error, json))),
    }
}
