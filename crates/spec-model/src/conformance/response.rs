//! A response, against the query that it answers.

use std::collections::HashMap;

use graphql_lowering::{Selected, select};
use trueform_core::{Diagnostic, Findings, source};

use super::{Query, envelope, validator};
use crate::checks::{Member, Object};
use crate::{Finding, Limits, Map, Value, Violation};

impl Query {
    /// Every way in which `json` is not a response to this query, by its place in `json`.
    ///
    /// A field whose `@skip` or `@include` has a variable with no value and no default may be
    /// present or absent.
    pub fn check_response(&self, json: &[u8], variables: &Map, limits: Limits) -> Vec<Diagnostic> {
        let response = match Value::from_slice_with(json, limits) {
            Ok(response) => response,
            Err(error) => return vec![error.into()],
        };
        let mut findings = Findings::default();
        findings.extend(envelope::check(&response));
        let violations = match response["data"].is_null() {
            true => Ok(Vec::new()),
            false => self.check_data(&response, variables, limits, &mut findings),
        };
        let mut findings = findings.finish();
        findings.extend(violations.unwrap_or_else(|failure| vec![failure.into()]));
        source::locate_within(json, findings, limits)
    }

    /// Adds the findings of the rules, and returns those of the schema.
    fn check_data(
        &self,
        response: &Value,
        variables: &Map,
        limits: Limits,
        findings: &mut Findings,
    ) -> Result<Vec<Finding>, Violation> {
        let selected = select(&self.document, &self.operation, variables)?;
        let root = &self.operation.selection_set.ty;
        Shape::new(root, &selected).check(&response["data"], "/data", findings);
        let validator = validator(|lowering| lowering.response(root, &selected))?;
        Ok(validator.findings(response, limits))
    }
}

/// A selection by response key, so that checking an object visits only the members it has.
struct Shape<'a> {
    type_name: &'a str,
    /// Each field's name in the schema, and its own selection.
    fields: HashMap<&'a str, (&'a str, Self)>,
}

impl<'a> Shape<'a> {
    fn new(type_name: &'a str, selected: &[Selected<'a>]) -> Self {
        let fields = selected.iter().map(|Selected { field, children, .. }| {
            let inner = Self::new(field.ty().inner_named_type(), children);
            (field.response_key().as_str(), (field.name.as_str(), inner))
        });
        Self { type_name, fields: fields.collect() }
    }

    /// Applies the rules to each object in `value`, which has this shape or is a list of such.
    fn check(&self, value: &Value, at: &str, findings: &mut Findings) {
        for (index, item) in value.as_array().unwrap_or_default().iter().enumerate() {
            if item.as_object().is_some_and(|members| !members.is_empty()) {
                self.check(item, &format!("{at}/{index}"), findings);
            }
        }
        let mut members = Vec::new();
        for (key, value) in value.as_object().into_iter().flatten() {
            let Some((field, inner)) = self.fields.get(key.as_str()) else { continue };
            members.push(Member { field, key, value });
            if !inner.fields.is_empty() {
                inner.check(value, &format!("{at}/{key}"), findings);
            }
        }
        findings.extend(Object::new(at, members).check(self.type_name));
    }
}
