//! What GraphQL requires of a response around its data.

use trueform_core::message::quote;
use trueform_core::pointer;

use crate::rules::{NOT_A_RESPONSE, SERVER_ERROR};
use crate::{Finding, Value};

/// The faults around the data of `response`, and a warning for each error that it reports.
pub(super) fn check(response: &Value) -> Vec<Finding> {
    let Some(members) = response.as_object() else {
        return vec![expected(String::new(), response, "an object")];
    };
    let errors = response["errors"].as_array().unwrap_or_default();
    if response["data"].is_null() && errors.is_empty() {
        return vec![NOT_A_RESPONSE.at("", "found neither data nor errors")];
    }
    let faults = members.iter().filter_map(|(name, value)| {
        let message = match name.as_str() {
            "errors" if errors.is_empty() => {
                "expected a list of errors that is not empty, or no such member"
            }
            "data" | "errors" => return None,
            "extensions" => return extensions("", value),
            _ => "expected only data, errors and extensions",
        };
        Some(NOT_A_RESPONSE.at(pointer::member("", name), message))
    });
    let errors = errors.iter().enumerate();
    faults.chain(errors.flat_map(|(index, one)| error(&format!("/errors/{index}"), one))).collect()
}

fn error(at: &str, error: &Value) -> impl Iterator<Item = Finding> + use<> {
    let message = match error["message"].as_str() {
        Some(message) => {
            SERVER_ERROR.at(format!("{at}/message"), format!("the server says {}", quote(message)))
        }
        None => NOT_A_RESPONSE.at(at, "found an error with no text as its message"),
    };
    // A path is not followed through the query, since gqlgen also gives paths into variables.
    let is_step: fn(&Value) -> bool = |step| step.as_str().is_some() || step.as_u64().is_some();
    let is_location: fn(&Value) -> bool =
        |place| ["line", "column"].iter().all(|name| place[*name].as_u64() >= Some(1));
    let list = |name: &str, is_item: fn(&Value) -> bool, item: &str| {
        let value = error.get(name)?;
        let Some(items) = value.as_array() else {
            return Some(expected(format!("{at}/{name}"), value, "an array"));
        };
        let index = items.iter().position(|one| !is_item(one))?;
        Some(NOT_A_RESPONSE.at(format!("{at}/{name}/{index}"), format!("expected {item}")))
    };
    let findings = [
        Some(message),
        list("path", is_step, "a field's name, or an index from 0"),
        list("locations", is_location, "an object with a line and a column, both from 1"),
        error.get("extensions").and_then(|value| extensions(at, value)),
    ];
    findings.into_iter().flatten()
}

fn extensions(parent: &str, value: &Value) -> Option<Finding> {
    value
        .as_object()
        .is_none()
        .then(|| expected(format!("{parent}/extensions"), value, "an object"))
}

fn expected(at: String, found: &Value, expected: &str) -> Finding {
    NOT_A_RESPONSE.at(at, format!("found {}, expected {expected}", found.type_name()))
}
