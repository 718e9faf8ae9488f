//! The values of a query's variables, against their declarations.

use std::collections::HashMap;

use trueform_core::message::{hint, quote};
use trueform_core::pointer;

use super::{Query, validator};
use crate::rules::UNUSED_VARIABLE;
use crate::{Finding, Map, Value};

/// How many unknown variables are compared with all declared ones.
const HINTS: usize = 20;

impl Query {
    /// Every way in which `variables` do not fit their declarations. Pointers are into `variables`.
    pub fn check_variables(&self, variables: &Map) -> Vec<Finding> {
        let declarations: HashMap<_, _> =
            self.operation.variables.iter().map(|one| (one.name.as_str(), one)).collect();
        let (mut findings, mut declared) = (Vec::new(), Map::new());
        for (name, value) in variables {
            let Some(declaration) = declarations.get(name.as_str()) else {
                let hint = if findings.len() < HINTS {
                    hint(name, declarations.keys().copied())
                } else {
                    String::new()
                };
                let message = format!("the query has no variable {}{hint}", quote(name));
                findings.push(UNUSED_VARIABLE.at(pointer::member("", name), message));
                continue;
            };
            // GraphQL takes one value for a list of one.
            let is_single =
                declaration.ty.is_list() && !matches!(value, Value::Array(_) | Value::Null);
            declared.insert(
                name.clone(),
                if is_single { Value::from_iter([value.clone()]) } else { value.clone() },
            );
        }
        match validator(|lowering| lowering.variables("Variables", None, &self.operation)) {
            Ok(validator) => {
                findings.extend(validator.findings(&declared.into(), crate::Limits::DEFAULT))
            }
            Err(failure) => findings.push(failure.into()),
        }
        findings
    }
}
