//! The messages for the violations that only a validator reports.

use trueform_schema::{Id, TypeSet};

use super::Validator;

use crate::message::{abridged, quote, shown};
use crate::tape::Node;
use crate::{Finding, Value, Violation, pointer};

/// How many causes the message for a union lists.
const LISTED_CAUSES: usize = 4;

/// Adds the first violation of each branch to that of a union.
pub(super) fn with_causes(
    union: &Violation,
    value: Node<'_>,
    causes: impl Iterator<Item = Finding>,
) -> Violation {
    let (found, mut listed) = (format!("found {}, ", shown(&value.to_shallow_value())), Vec::new());
    for Finding { pointer, message, .. } in causes {
        let cause = match pointer.as_str() {
            "" => message.strip_prefix(&found).unwrap_or(&message).to_owned(),
            _ => format!("at .{}, {message}", abridged(&pointer)),
        };
        if !listed.contains(&cause) {
            listed.push(cause);
        }
    }
    let mut finding = Finding::from(union.clone());
    if !listed.is_empty() {
        let more = if listed.len() > LISTED_CAUSES { " | …" } else { "" };
        listed.truncate(LISTED_CAUSES);
        finding.message = format!("{}: {}{more}", finding.message, listed.join(" | "));
    }
    finding.into()
}

pub(super) fn wrong_type(value: Node<'_>, expected: TypeSet) -> Violation {
    let value = &value.to_shallow_value();
    let found = match value {
        Value::Number(number) if expected.has_only_integers() => number.abridged(),
        _ => value.type_name().to_owned(),
    };
    match list_types(expected) {
        Some(names) => Violation::wrong_type(&found, &names),
        None => Violation::not_allowed(value),
    }
}

/// As in "a string or null". `None` for no types.
fn list_types(types: TypeSet) -> Option<String> {
    let add_article = |name| match name {
        "null" => name.into(),
        "integer" | "array" | "object" => format!("an {name}"),
        _ => format!("a {name}"),
    };
    let names = (types & !TypeSet::NULL).names().chain((types & TypeSet::NULL).names());
    (!types.is_empty()).then(|| names.map(add_article).collect::<Vec<String>>().join(" or "))
}

/// Adds `clause`, which starts with a lower-case letter, to the message.
fn append_clause(violation: Violation, mut clause: String) -> Violation {
    let mut finding = Finding::from(violation);
    let is_new_sentence = finding.message.ends_with('?');
    clause.get_mut(..1).filter(|_| is_new_sentence).into_iter().for_each(str::make_ascii_uppercase);
    finding.message += if is_new_sentence { " " } else { "; " };
    finding.message += &clause;
    finding.into()
}

/// Adds to the violation of one branch of a union the types of the other branches, unless that is
/// only null.
pub(super) fn with_other_types(violation: Violation, types: TypeSet) -> Violation {
    match list_types(types).filter(|_| types != TypeSet::NULL) {
        Some(names) => append_clause(violation, format!("{names} is also allowed")),
        None => violation,
    }
}

/// Adds to the violation of an unknown member the patterns that its name does not match.
pub(super) fn with_name_patterns<'a>(
    violation: Violation,
    patterns: impl Iterator<Item = &'a String>,
) -> Violation {
    let mut patterns = patterns.map(|pattern| abridged(pattern));
    let mut listed = Vec::from_iter(patterns.by_ref().take(LISTED_CAUSES));
    listed.extend(patterns.next().map(|_| "…".into()));
    match listed.is_empty() {
        true => violation,
        false => {
            append_clause(violation, format!("other names must match {}", listed.join(" or ")))
        }
    }
}

/// For a value that matches two `branches` of a `oneOf`, each with its number. They are named by the
/// members that only one of them requires, or else by their titles or definitions.
pub(super) fn overlap(
    validator: &Validator,
    value: Node<'_>,
    branches: [(usize, Id); 2],
) -> Violation {
    let [(first_number, first), (second_number, second)] = branches;
    let find_own_member = |id, other| {
        let shared = &validator.get_signature(other).required;
        let mut names = validator.get_signature(id).required.iter();
        names.find(|name| !shared.contains(*name) && value.has_member(name))
    };
    let describe_branch = |number, id: Id, other| {
        let subschema = &validator.graph[id];
        let definition = subschema.reference.map(|id| &validator.graph[id].pointer);
        let name =
            subschema.annotations.title.clone().or_else(|| pointer::steps(definition?).last());
        let member = find_own_member(id, other).map(|name| format!("with {}", quote(name)));
        let label = name.map(|name| quote(&name)).or(member);
        label.map(|label| format!("alternative {number} ({label})")).ok_or(number)
    };
    let mut finding = Finding::from(Violation::overlap(first_number, second_number));
    let descriptions = [
        describe_branch(first_number, first, second),
        describe_branch(second_number, second, first),
    ];
    if let Some((one, other)) = find_own_member(first, second).zip(find_own_member(second, first)) {
        finding.message =
            format!("found both {} and {}, expected just one of them", quote(one), quote(other));
    } else if descriptions.iter().any(Result::is_ok) {
        let [one, other] =
            descriptions.map(|it| it.unwrap_or_else(|number| format!("alternative {number}")));
        finding.message = format!("matches {one} and {other}, expected just one");
    }
    finding.into()
}
