//! Valid and invalid documents for a [`Validator`]'s schema.

use std::sync::Arc;

use trueform_schema::TypeSet;
use trueform_schema::sample::{Error, FaultSequence, Sampler, Sequence, Solver};

use super::Validator;
use crate::{Finding, Limits, Value};

/// A document with exactly one violation of its schema.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(with = "SerializedInvalid")
)]
#[serde(into = "SerializedInvalid")]
#[non_exhaustive]
pub struct Invalid {
    /// The document.
    pub document: Value,
    /// The violation.
    pub finding: Finding,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct SerializedInvalid {
    pointer: String,
    code: &'static str,
    message: String,
    record: Value,
}

impl From<Invalid> for SerializedInvalid {
    fn from(Invalid { document, finding }: Invalid) -> Self {
        Self {
            pointer: finding.pointer,
            code: finding.code,
            message: finding.message,
            record: document,
        }
    }
}

impl Validator {
    /// An endless sequence of readable, valid documents, which depends only on the schema and `seed`.
    /// It uses the schema's examples and defaults, and seeks out each branch, member and bound.
    ///
    /// ```
    /// use serde_json::json;
    /// use trueform_core::validate::Validator;
    ///
    /// let validator = Validator::new(json!({"type": "string", "pattern": "^[A-Z]{3}$"}))?;
    /// for sample in validator.samples(7).take(10) {
    ///     assert_eq!(sample?.as_str().map(str::len), Some(3));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// An item is an error if no document is found. That names the subschema that is responsible.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = Result<Value, Error>> + '_ {
        let mut sequence = Sequence::new(self.create_sampler(), seed);
        let is_valid = |value: &Value| self.accepts(self.graph.entry(), value).unwrap_or(false);
        std::iter::repeat_with(move || sequence.draw(is_valid))
    }

    /// Documents with exactly one violation each. The sequence takes every assertion that can be
    /// violated alone before it repeats one, and is endless unless there is none.
    ///
    /// # Errors
    ///
    /// If no valid document is found.
    pub fn invalid_samples(&self, seed: u64) -> Result<impl Iterator<Item = Invalid> + '_, Error> {
        let mut sequence = FaultSequence::new(self.create_sampler(), seed)?;
        let find_fault = |document: Value| {
            let [finding] = self.findings(&document, Limits::DEFAULT).try_into().ok()?;
            finding.kind.is_schema_violation().then_some(Invalid { document, finding })
        };
        Ok(std::iter::from_fn(move || sequence.draw(find_fault)))
    }

    pub(crate) fn create_sampler(&self) -> Sampler<Value> {
        Sampler::new(Arc::new(Solver::new(&self.graph)), vec![self.graph.entry()], TypeSet::ALL)
    }
}
