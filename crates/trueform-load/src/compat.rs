//! A comparison of two schemas, with the file, line and column of each change.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use trueform_core::source::Position;
use trueform_core::validate::{ChangeKind, Direction, Verdict, Version};
use trueform_core::{Finding, Value};
use trueform_schema::DocumentKind;

use crate::{Error, Schema};

/// The result of [`Schema::compare`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The verdict on all changes together.
    #[serde(serialize_with = "serialize_name")]
    pub verdict: Verdict,
    /// Which documents had to stay valid.
    #[serde(serialize_with = "serialize_name")]
    pub direction: Direction,
    /// The differences, in the order of the new files.
    pub changes: Vec<Change>,
    /// It is present exactly if `verdict` is `Incompatible`.
    #[serde(flatten)]
    pub counterexample: Option<Counterexample>,
    /// The verdict on each definition, if definitions are compared by name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub definitions: Vec<Definition>,
}

/// One difference between the versions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What it is about.
    #[serde(serialize_with = "serialize_name")]
    pub kind: ChangeKind,
    /// What changed, in English.
    pub description: String,
    /// Whether it makes a document invalid.
    #[serde(serialize_with = "serialize_name")]
    pub verdict: Verdict,
    /// The keyword in the old version, or the subschema that lacks it.
    pub old: Location,
    /// The same in the new version.
    pub new: Location,
    /// A document that it makes invalid.
    #[serde(flatten)]
    pub counterexample: Option<Counterexample>,
}

/// A value in one of a schema's files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The file, as it was named or found.
    pub file: Arc<str>,
    /// Where the value starts.
    #[serde(flatten)]
    pub start: Position,
    /// The JSON Pointer to it in that file.
    pub pointer: String,
}

/// A document that one version accepts and the other rejects. Both have validated it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The document.
    #[serde(rename = "counterexample")]
    pub document: Value,
    /// The version that rejects it.
    #[serde(serialize_with = "serialize_name")]
    pub rejected_by: Version,
    /// The definition that it is a value of, if definitions are compared by name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definition: Option<String>,
    /// Why it is rejected. It is empty if `rejected_by` lacks the definition.
    pub findings: Vec<Finding>,
}

/// The verdict on the definitions of one name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Definition {
    /// The name.
    pub name: String,
    /// Whether its values stay valid.
    #[serde(serialize_with = "serialize_name")]
    pub verdict: Verdict,
}

/// As in `a.json:3:5 #/type`.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{} #{}", self.file, self.start.line, self.start.column, self.pointer)
    }
}

fn serialize_name<S: Serializer>(
    value: &impl fmt::Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

impl Schema {
    /// Compares it, as the old version, with `new`, as
    /// [`Validator::compare`](trueform_core::validate::Validator::compare) does.
    ///
    /// # Errors
    ///
    /// If one is a whole OpenAPI document or CRD, and the other is a single schema. Also if they
    /// would be compatible only because their schemas are under members that are not keywords.
    pub fn compare(&self, new: &Self, direction: Direction) -> Result<Report, Error> {
        let schemas = [self, new];
        if !schemas.iter().all(|it| it.graph().asserts_nothing(it.graph().entry())) {
            let documents = schemas.iter().filter(|it| it.graph().kind() != DocumentKind::Schema);
            documents.into_iter().try_for_each(|it| it.ensure_assertions())?;
        }
        let [old_messages, new_messages] = [self.load_messages()?, new.load_messages()?];
        let old = old_messages.as_ref().unwrap_or(self);
        let new = new_messages.as_ref().unwrap_or(new);
        let comparison = old.validator.compare(&new.validator, direction);
        if comparison.verdict == Verdict::Compatible {
            old.ensure_equal_unknown_members(new)?;
        }
        let explain = |found: trueform_schema::compat::Counterexample<Value>| {
            let validator = &if found.rejected_by == Version::Old { old } else { new }.validator;
            let findings = found
                .rejecting_id
                .map(|id| validator.list_findings(id, &found.document, Default::default()));
            Counterexample {
                findings: findings.unwrap_or_default(),
                document: found.document,
                rejected_by: found.rejected_by,
                definition: found.definition,
            }
        };
        let old_locations =
            old.locate_pointers(comparison.changes.iter().map(|it| it.old_pointer.as_str()));
        let new_locations =
            new.locate_pointers(comparison.changes.iter().map(|it| it.new_pointer.as_str()));
        let located =
            comparison.changes.into_iter().zip(old_locations.into_iter().zip(new_locations));
        let mut changes: Vec<_> = located
            .map(|(change, (old, new))| Change {
                kind: change.kind,
                description: change.description,
                verdict: change.verdict,
                old,
                new,
                counterexample: change.counterexample.map(explain),
            })
            .collect();
        changes.sort_by(|left, right| (&left.new, &left.old).cmp(&(&right.new, &right.old)));
        Ok(Report {
            verdict: comparison.verdict,
            direction,
            changes,
            counterexample: comparison.counterexample.map(explain),
            definitions: comparison
                .definitions
                .into_iter()
                .map(|(name, verdict)| Definition { name, verdict })
                .collect(),
        })
    }

    /// Locates the JSON Pointer `pointer` into the document, such as that of a subschema.
    pub fn locate(&self, pointer: &str) -> Location {
        self.locate_pointers([pointer].into_iter()).swap_remove(0)
    }

    /// Locates each of `pointers` into the document, or else its longest prefix that exists.
    fn locate_pointers<'p>(&self, pointers: impl Iterator<Item = &'p str>) -> Vec<Location> {
        let pointers: Vec<_> = pointers.map(|pointer| self.find_existing_prefix(pointer)).collect();
        // The message carries the pointer, as the diagnostics come in the order of their files.
        let diagnostics = self.diagnostics(pointers.iter().map(|it| (it.clone(), it.clone())));
        let locations: HashMap<_, _> = (diagnostics.into_iter())
            .map(|it| {
                (
                    it.finding.message,
                    Location { file: it.file, start: it.start, pointer: it.finding.pointer },
                )
            })
            .collect();
        let create_unlocated =
            |pointer: String| Location { file: Arc::default(), start: Position::START, pointer };
        pointers
            .into_iter()
            .map(|it| locations.get(&it).cloned().unwrap_or_else(|| create_unlocated(it)))
            .collect()
    }
}
