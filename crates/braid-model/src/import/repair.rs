use std::fmt;

use trueform_core::message::quote;

use crate::Text;

/// Something that an import changed or dropped.
///
/// A member of an edge or a comment is named like `dependencies.metadata`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "String"))]
#[non_exhaustive]
pub enum Repair {
    /// A header, or a record of another type, was skipped.
    NotAnIssue,
    /// A deleted issue was skipped. Edges to it dangle.
    Tombstone,
    /// The line was dropped for a newer one with its id.
    RepeatedId,
    /// The line differs from a later one with its id and its `updated_at`. Only its edges were kept.
    Tie,
    /// An edge or a comment was dropped for a later one with its key.
    RepeatedEntry,
    /// The status `completed` became `closed`.
    Completed,
    /// The target `external:PROJECT:ID` became `external/PROJECT/ID`.
    ExternalTarget,
    /// An edge type that was empty or had white space was respelt.
    EdgeType,
    /// A comment whose id was no string, or was empty, got a new one.
    CommentId,
    /// An edge or a comment was under the wrong key.
    Rekeyed,
    /// Labels were sorted, and empty and repeated ones dropped.
    Labels,
    /// This member was missing, and got its default.
    Defaulted(Text),
    /// This member was `null` or an empty collection, and was left out.
    Empty(Text),
    /// This member has no place in a strand, and was dropped.
    UnknownMember(Text),
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotAnIssue => "skipped a line that is not an issue",
            Self::Tombstone => "skipped a deleted issue",
            Self::RepeatedId => "dropped a record for a newer one with its id",
            Self::Tie => {
                "kept only the edges of a record that ties with a later one on id and updated_at"
            }
            Self::RepeatedEntry => "dropped an edge or a comment for a later one with its key",
            Self::Completed => "changed the status completed to closed",
            Self::ExternalTarget => "changed a target external:PROJECT:ID to external/PROJECT/ID",
            Self::EdgeType => "respelt an edge type that was empty or had white space",
            Self::CommentId => "gave a comment a new id",
            Self::Rekeyed => "corrected the key of an edge or a comment",
            Self::Labels => "sorted the labels, and dropped any empty or repeated one",
            Self::Defaulted(name) if name == "priority" => {
                "filled in the member \"priority\" as 2, as braid does, where beads means 0"
            }
            Self::Defaulted(name) => return write!(f, "filled in the member {}", quote(name)),
            Self::Empty(name) => return write!(f, "left out the empty member {}", quote(name)),
            Self::UnknownMember(name) => return write!(f, "dropped the member {}", quote(name)),
        })
    }
}

impl serde::Serialize for Repair {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
