//! Whether one version of a schema accepts every document that another does.
//!
//! The solver searches for a document that one version accepts and the other rejects. Finding one
//! shows incompatibility, and refuting it proves compatibility. A change is breaking if such a
//! document is also rejected when that change alone is applied.

mod analysis;
mod definitions;
mod diff;
mod equivalence;

use std::fmt;

use crate::{Graph, Id, Instance};

/// Which documents must stay valid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// The new version accepts all that the old one does.
    #[default]
    Backward,
    /// The old version accepts all that the new one does.
    Forward,
    /// Both.
    Full,
}

/// One of the two schemas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are self-explanatory")]
pub enum Version {
    Old,
    New,
}

/// The result of a comparison, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It is proved that no document becomes invalid.
    Compatible,
    /// There is neither a proof nor a counterexample.
    Unknown,
    /// There is a counterexample.
    Incompatible,
}

/// What a [`Change`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// A new entry of `properties`. In an open object it rejects the documents that already use its
    /// name for another kind of value.
    MemberAdded,
    /// An entry of `properties` is gone.
    MemberRemoved,
    /// Only one version has a definition of this name.
    Definition,
    /// `default`, `deprecated`, or a `format` that asserts nothing.
    Annotation,
    /// Any other keyword.
    Assertion,
}

/// A document that one version accepts and the other rejects.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counterexample<V> {
    /// The document.
    pub document: V,
    /// The version that rejects it.
    pub rejected_by: Version,
    /// The definition that it is a value of, if definitions are compared by name.
    pub definition: Option<String>,
    /// The subschema that rejects it, in the graph of `rejected_by`. `None` if that lacks the definition.
    pub rejecting_id: Option<Id>,
}

/// One difference between the versions. Titles, descriptions and examples are not compared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change<V> {
    /// What it is about.
    pub kind: ChangeKind,
    /// What changed, in English.
    pub description: String,
    /// The JSON Pointer to it in the old document. Its last steps may be absent there.
    pub old_pointer: String,
    /// The same in the new document.
    pub new_pointer: String,
    /// Whether it makes a document invalid.
    pub verdict: Verdict,
    /// Such a document, if `verdict` is `Incompatible`.
    pub counterexample: Option<Counterexample<V>>,
}

/// The result of [`compare`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison<V> {
    /// The verdict on all changes together.
    pub verdict: Verdict,
    /// The differences.
    pub changes: Vec<Change<V>>,
    /// It is present exactly if `verdict` is `Incompatible`.
    pub counterexample: Option<Counterexample<V>>,
    /// The name and the verdict of each definition, if definitions are compared by name.
    pub definitions: Vec<(String, Verdict)>,
}

/// Compares the entries of `old` and `new`. If neither asserts anything, as in an OpenAPI document,
/// it compares their definitions by name, and a version that lacks one rejects all its values.
/// A whole OpenAPI document is never found compatible unless it is built by [`Graph::with_messages`].
///
/// `validate` returns whether a subschema of one version accepts a value, or `None` if that is
/// undecided. It confirms each counterexample. `trueform_core::validate::Validator::compare` supplies it.
pub fn compare<V: Instance + 'static>(
    old: &Graph<V>,
    new: &Graph<V>,
    direction: Direction,
    validate: impl Fn(Version, Id, &V) -> Option<bool>,
) -> Comparison<V> {
    let mut analysis = analysis::Analysis::new([old, new], &validate);
    if direction != Direction::Forward {
        analysis.check_inclusion(Version::New);
    }
    if direction != Direction::Backward {
        analysis.check_inclusion(Version::Old);
    }
    let mut comparison = analysis.finish();
    let lacks_messages = |graph: &Graph<V>| {
        graph.kind.is_openapi() && graph.entry == Graph::<V>::ROOT && !graph.has_messages
    };
    if lacks_messages(old) || lacks_messages(new) {
        comparison.verdict = comparison.verdict.max(Verdict::Unknown);
    }
    comparison
}

macro_rules! impl_as_str {
    ($($type:ident { $($variant:ident => $name:literal),+ })+) => {$(
        impl $type {
            /// Its name in lower case.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }
    )+};
}

impl_as_str! {
    Direction { Backward => "backward", Forward => "forward", Full => "full" }
    Version { Old => "old", New => "new" }
    Verdict { Compatible => "compatible", Unknown => "unknown", Incompatible => "incompatible" }
    ChangeKind {
        MemberAdded => "member-added", MemberRemoved => "member-removed", Definition => "definition",
        Annotation => "annotation", Assertion => "assertion"
    }
}
