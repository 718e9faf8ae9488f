//! Restrictions that an author wrote, but that the reference does not apply. One that certainly
//! applies to the consumer fails the request. Any other is a warning outside the bundle.

use std::collections::HashSet;

use trueform_core::codec;
use trueform_core::message::quote;

use super::redaction::Rule;
use super::scope::Scope;
use super::{Identity, ResolveError};
use crate::access::Principals;
use crate::manifest::Redaction;
use crate::project::embedded::{TextStructure, collect_keys};
use crate::project::relations::get_id;
use crate::rules::{FRONT_MATTER, INEFFECTIVE_REDACTION, SHARED_FILE};
use crate::{Bundle, Finding, Map, Project, Value};

impl Project {
    /// The warnings about restrictions that had no effect on an object of `bundle`, which was resolved
    /// for `identity`. They name no other object, so its consumer may read them.
    pub fn list_exposures(&self, identity: &Identity, bundle: &Bundle) -> Vec<Finding> {
        let redactions = Scope::new(&self.manifest, identity).map(|scope| scope.redactions);
        let rules: Vec<_> = redactions.unwrap_or_default().into_iter().map(Rule::parse).collect();
        let keys =
            bundle.objects.iter().map(|it| (it.id.as_str(), it.version.map_or(1, u64::from)));
        let included: HashSet<_> = keys.collect();
        let mut findings = Vec::new();
        for entry in &self.entries {
            let id = entry.document.id();
            if !included.contains(&(id, entry.document.version())) {
                continue;
            }
            if !entry.ignored_restrictions.is_empty() {
                let message = format!(
                    "{} has front matter that is read as content, so it restricts nothing",
                    quote(id)
                );
                findings.push(FRONT_MATTER.at("", message));
            }
            if entry.has_stricter_alias {
                findings.push(create_shared_file_warning(id));
            }
            let object = entry.document.to_value();
            findings.extend(find_ineffective_rules(&object, &object["content"], &rules));
        }
        findings
    }
}

pub(in crate::project) fn create_shared_file_warning(id: &str) -> Finding {
    SHARED_FILE
        .at("", format!("a file of {} is also loaded with a higher classification", quote(id)))
}

/// The rules in `value`, or none if it is not a valid `redact` member.
pub(in crate::project) fn decode_redactions(value: &Value) -> Vec<Redaction> {
    value.as_array().and_then(|_| codec::convert(value).ok()).unwrap_or_default()
}

/// Warns of each own rule of `object` that selects nothing in `content`, and of each of `shared_rules`
/// that names a key in text.
pub(in crate::project) fn find_ineffective_rules(
    object: &Value,
    content: &Value,
    shared_rules: &[Rule<'_>],
) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut add_warning = |pointer: &str, rule: &Rule<'_>, cause: &str| {
        let (path, id) = (quote(rule.get_path()), quote(get_id(object)));
        let message = format!("the rule {path} redacts nothing in {id}, because {cause}");
        findings.push(INEFFECTIVE_REDACTION.at(pointer, message));
    };
    for (index, redaction) in decode_redactions(&object["redact"]).iter().enumerate() {
        let rule = Rule::parse(redaction);
        if !rule.matches_value(object, content) {
            let cause =
                content.as_str().map_or("`content` has no such path", |_| "the content is text");
            add_warning(&format!("/redact/{index}/path"), &rule, cause);
        }
    }
    if let Some(text) = content.as_str().filter(|_| !shared_rules.is_empty()) {
        let structure = TextStructure::parse(object, text);
        let pointer = object.get("content_uri").map_or("", |_| "/content_uri");
        for rule in shared_rules.iter().filter(|rule| rule.matches_text(object, &structure)) {
            add_warning(pointer, rule, "the content that has this key is text");
        }
    }
    findings
}

/// Fails if `restrictions`, the ignored front matter of `object`, would deny it to the consumer of
/// `scope`, or have a redaction rule that names a key in its text.
pub(super) fn check_ignored_restrictions(
    object: &Value,
    restrictions: &Map,
    scope: &Scope<'_>,
) -> Result<(), ResolveError> {
    let mut members = restrictions.clone();
    members.insert("id".into(), get_id(object).into());
    crate::project::file::fill(
        &mut members,
        [("classification", object["classification"].clone())],
    );
    let restricted = Value::Object(members);
    let principals = Principals::from_consumer(&scope.consumer);
    let keys = collect_keys(object["content"].as_str().unwrap_or_default());
    let redactions = decode_redactions(&restricted["redact"]);
    if scope.authorize_object(&restricted, principals.as_ref()).is_err()
        || redactions.iter().any(|it| Rule::parse(it).matches_keys(object, &keys))
    {
        return Err(ResolveError::IgnoredFrontMatter { id: get_id(object).into() });
    }
    Ok(())
}

/// Fails if the content of `object` is data in the form of text, and one of `rules` selects a value in it.
pub(super) fn check_text_content(object: &Value, rules: &[&Rule<'_>]) -> Result<(), ResolveError> {
    let Some(text) = object["content"].as_str().filter(|_| !rules.is_empty()) else {
        return Ok(());
    };
    let structure = TextStructure::parse(object, text);
    let is_data = !matches!(structure, TextStructure::Prose(_));
    let rule = rules.iter().find(|rule| is_data && rule.matches_text(object, &structure));
    rule.map_or(Ok(()), |rule| {
        Err(ResolveError::UnredactableContent {
            id: get_id(object).into(),
            path: rule.get_path().into(),
        })
    })
}
