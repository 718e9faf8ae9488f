// Written by `cargo xtask codegen`. Do not edit.
// Source: strand.schema.json

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Finding, Map, NonEmpty, NonEmptyText, Record, Set, Text, Timestamp};

use super::{Comment, Dependency, DependencyKey, IssueType, Status, StrandId};

/// An issue in a braid tracker: one line of `braid export`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strand {
    /// Names the strand within its tracker. braid makes ids like `br-fix-login-k3x9a0qz`, and keeps
    /// those that it imports.
    pub id: StrandId,
    /// One line that says what the work is.
    pub title: Text,
    /// The work in full.
    pub description: Option<Text>,
    /// How it is to be done.
    pub design: Option<Text>,
    /// How to tell that it is done.
    pub acceptance_criteria: Option<Text>,
    /// Anything else worth keeping.
    pub notes: Option<Text>,
    /// Where a strand stands.
    pub status: Status,
    /// From 0, the most urgent, to 4. braid keeps any other integer too.
    pub priority: i64,
    /// What kind of work a strand is.
    pub issue_type: IssueType,
    /// Who is to do it.
    pub assignee: Option<Text>,
    /// When it was made. Listings sort by this text, not by the instant.
    pub created_at: Timestamp,
    /// Who made it.
    pub created_by: Text,
    /// When it was last edited.
    pub updated_at: Timestamp,
    /// When it was closed. A strand can be closed without one.
    pub closed_at: Option<Timestamp>,
    /// Why it was closed.
    pub close_reason: Option<Text>,
    /// When a deferred strand wakes. Under any other status it has no effect.
    pub defer_until: Option<Timestamp>,
    /// Its counterpart in another system.
    pub external_ref: Option<Text>,
    /// Its labels. braid sorts them by their bytes, and leaves the member out when there are none.
    pub labels: Option<NonEmpty<Set<NonEmptyText>>>,
    /// Its edges to other strands, each under the key `TARGET:TYPE`. Left out when there are none.
    pub dependencies: Option<NonEmpty<Map<DependencyKey, Dependency>>>,
    /// Its comments, each under its id. braid sorts them by id, which is not the order of time.
    /// Left out when there are none.
    pub comments: Option<NonEmpty<Map<StrandId, Comment>>>,
}

impl Strand {
    /// A value with these members. The others start out absent, null or empty.
    #[expect(clippy::too_many_arguments)]
    pub fn new(
        id: StrandId,
        title: impl Into<Text>,
        status: Status,
        priority: i64,
        issue_type: IssueType,
        created_at: impl Into<Timestamp>,
        created_by: impl Into<Text>,
        updated_at: impl Into<Timestamp>,
    ) -> Self {
        Self {
            id,
            title: title.into(),
            description: None,
            design: None,
            acceptance_criteria: None,
            notes: None,
            status,
            priority,
            issue_type,
            assignee: None,
            created_at: created_at.into(),
            created_by: created_by.into(),
            updated_at: updated_at.into(),
            closed_at: None,
            close_reason: None,
            defer_until: None,
            external_ref: None,
            labels: None,
            dependencies: None,
            comments: None,
        }
    }
}

impl Record for Strand {
    const FORMAT: &'static str = "strand";
    const SCHEMA: &'static str = super::SCHEMA;

    fn check(&self) -> Vec<Finding> {
        crate::rules::check(self)
    }
}

impl std::str::FromStr for Strand {
    type Err = trueform_core::Error;

    fn from_str(json: &str) -> Result<Self, Self::Err> {
        Self::from_slice(json.as_bytes())
    }
}

impl KnownMembers for Strand {
    const NAMES: &'static [&'static str] = &[
        "id",
        "title",
        "description",
        "design",
        "acceptance_criteria",
        "notes",
        "status",
        "priority",
        "issue_type",
        "assignee",
        "created_at",
        "created_by",
        "updated_at",
        "closed_at",
        "close_reason",
        "defer_until",
        "external_ref",
        "labels",
        "dependencies",
        "comments",
    ];
}

impl DecodeObject for Strand {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut id = None;
        let mut title = None;
        let mut description = None;
        let mut design = None;
        let mut acceptance_criteria = None;
        let mut notes = None;
        let mut status = None;
        let mut priority = None;
        let mut issue_type = None;
        let mut assignee = None;
        let mut created_at = None;
        let mut created_by = None;
        let mut updated_at = None;
        let mut closed_at = None;
        let mut close_reason = None;
        let mut defer_until = None;
        let mut external_ref = None;
        let mut labels = None;
        let mut dependencies = None;
        let mut comments = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "id" => reader.fill(&member, &mut id)?,
                "title" => reader.fill(&member, &mut title)?,
                "description" => reader.fill(&member, &mut description)?,
                "design" => reader.fill(&member, &mut design)?,
                "acceptance_criteria" => reader.fill(&member, &mut acceptance_criteria)?,
                "notes" => reader.fill(&member, &mut notes)?,
                "status" => reader.fill(&member, &mut status)?,
                "priority" => reader.fill(&member, &mut priority)?,
                "issue_type" => reader.fill(&member, &mut issue_type)?,
                "assignee" => reader.fill(&member, &mut assignee)?,
                "created_at" => reader.fill(&member, &mut created_at)?,
                "created_by" => reader.fill(&member, &mut created_by)?,
                "updated_at" => reader.fill(&member, &mut updated_at)?,
                "closed_at" => reader.fill(&member, &mut closed_at)?,
                "close_reason" => reader.fill(&member, &mut close_reason)?,
                "defer_until" => reader.fill(&member, &mut defer_until)?,
                "external_ref" => reader.fill(&member, &mut external_ref)?,
                "labels" => reader.fill(&member, &mut labels)?,
                "dependencies" => reader.fill(&member, &mut dependencies)?,
                "comments" => reader.fill(&member, &mut comments)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            id: reader.require("id", id)?,
            title: reader.require("title", title)?,
            description,
            design,
            acceptance_criteria,
            notes,
            status: reader.require("status", status)?,
            priority: reader.require("priority", priority)?,
            issue_type: reader.require("issue_type", issue_type)?,
            assignee,
            created_at: reader.require("created_at", created_at)?,
            created_by: reader.require("created_by", created_by)?,
            updated_at: reader.require("updated_at", updated_at)?,
            closed_at,
            close_reason,
            defer_until,
            external_ref,
            labels,
            dependencies,
            comments,
        })
    }
}

trueform_core::impl_object!(Strand, object);

impl EncodeObject for Strand {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("id", &self.id)?;
        writer.member("title", &self.title)?;
        writer.optional("description", &self.description)?;
        writer.optional("design", &self.design)?;
        writer.optional("acceptance_criteria", &self.acceptance_criteria)?;
        writer.optional("notes", &self.notes)?;
        writer.member("status", &self.status)?;
        writer.member("priority", &self.priority)?;
        writer.member("issue_type", &self.issue_type)?;
        writer.optional("assignee", &self.assignee)?;
        writer.member("created_at", &self.created_at)?;
        writer.member("created_by", &self.created_by)?;
        writer.member("updated_at", &self.updated_at)?;
        writer.optional("closed_at", &self.closed_at)?;
        writer.optional("close_reason", &self.close_reason)?;
        writer.optional("defer_until", &self.defer_until)?;
        writer.optional("external_ref", &self.external_ref)?;
        writer.optional("labels", &self.labels)?;
        writer.optional("dependencies", &self.dependencies)?;
        writer.optional("comments", &self.comments)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.optional("acceptance_criteria", &self.acceptance_criteria)?;
        writer.optional("assignee", &self.assignee)?;
        writer.optional("close_reason", &self.close_reason)?;
        writer.optional("closed_at", &self.closed_at)?;
        writer.optional("comments", &self.comments)?;
        writer.member("created_at", &self.created_at)?;
        writer.member("created_by", &self.created_by)?;
        writer.optional("defer_until", &self.defer_until)?;
        writer.optional("dependencies", &self.dependencies)?;
        writer.optional("description", &self.description)?;
        writer.optional("design", &self.design)?;
        writer.optional("external_ref", &self.external_ref)?;
        writer.member("id", &self.id)?;
        writer.member("issue_type", &self.issue_type)?;
        writer.optional("labels", &self.labels)?;
        writer.optional("notes", &self.notes)?;
        writer.member("priority", &self.priority)?;
        writer.member("status", &self.status)?;
        writer.member("title", &self.title)?;
        writer.member("updated_at", &self.updated_at)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Strand, super::SCHEMA, "");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Strand:
    Self { id, title, description, design, acceptance_criteria, notes, status, priority,
        issue_type, assignee, created_at, created_by, updated_at, closed_at, close_reason,
        defer_until, external_ref, labels, dependencies, comments },
}
