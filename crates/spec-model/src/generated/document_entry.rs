// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::Text;
use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

/// A Markdown file with YAML frontmatter, as one commit has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocumentEntry {
    /// Its space, as `~owner/name`.
    pub space: Text,
    /// Its address: `docId` if no other document of the space has that, and else its path with no
    /// `.md`.
    pub id: Text,
    /// The id in its frontmatter, unless that is missing or malformed.
    ///
    /// Its name in JSON is `docId`.
    pub doc_id: Option<Text>,
    /// Its path in the repository.
    pub path: Text,
    /// The commit that it was read at.
    pub rev: Text,
    /// The git object name of its content.
    pub blob: Text,
    /// Whether the request named the commit. If not, this is the approved text.
    pub pinned: bool,
    /// The title in its frontmatter, or else its first heading, or else its file's name.
    pub title: Text,
    /// The status in its frontmatter, or empty. Authors write it, and it says nothing about
    /// approval.
    pub status: Text,
    /// The first folder of its path.
    pub section: Text,
    /// The summary in its frontmatter, or empty.
    pub summary: Text,
    /// The type in its frontmatter, or empty.
    ///
    /// Its name in JSON is `type`.
    pub type_: Text,
    /// What its frontmatter says that it replaces, or empty.
    pub supersedes: Text,
    /// The tags in its frontmatter.
    pub tags: Vec<Text>,
    /// The owners in its frontmatter.
    pub owners: Vec<Text>,
    /// All of the file, with its frontmatter.
    pub markdown: Option<Text>,
}

impl DocumentEntry {
    /// A value with these members. The others start out absent, null or empty.
    #[expect(clippy::too_many_arguments)]
    pub fn new(
        space: impl Into<Text>,
        id: impl Into<Text>,
        path: impl Into<Text>,
        rev: impl Into<Text>,
        blob: impl Into<Text>,
        pinned: bool,
        title: impl Into<Text>,
        status: impl Into<Text>,
        section: impl Into<Text>,
        summary: impl Into<Text>,
        type_: impl Into<Text>,
        supersedes: impl Into<Text>,
    ) -> Self {
        Self {
            space: space.into(),
            id: id.into(),
            doc_id: None,
            path: path.into(),
            rev: rev.into(),
            blob: blob.into(),
            pinned,
            title: title.into(),
            status: status.into(),
            section: section.into(),
            summary: summary.into(),
            type_: type_.into(),
            supersedes: supersedes.into(),
            tags: Vec::new(),
            owners: Vec::new(),
            markdown: None,
        }
    }
}

impl KnownMembers for DocumentEntry {
    const NAMES: &'static [&'static str] = &[
        "space",
        "id",
        "docId",
        "path",
        "rev",
        "blob",
        "pinned",
        "title",
        "status",
        "section",
        "summary",
        "type",
        "supersedes",
        "tags",
        "owners",
        "markdown",
    ];
}

impl DecodeObject for DocumentEntry {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut space = None;
        let mut id = None;
        let mut doc_id = None;
        let mut path = None;
        let mut rev = None;
        let mut blob = None;
        let mut pinned = None;
        let mut title = None;
        let mut status = None;
        let mut section = None;
        let mut summary = None;
        let mut type_ = None;
        let mut supersedes = None;
        let mut tags = None;
        let mut owners = None;
        let mut markdown = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "space" => reader.fill(&member, &mut space)?,
                "id" => reader.fill(&member, &mut id)?,
                "docId" => reader.fill(&member, &mut doc_id)?,
                "path" => reader.fill(&member, &mut path)?,
                "rev" => reader.fill(&member, &mut rev)?,
                "blob" => reader.fill(&member, &mut blob)?,
                "pinned" => reader.fill(&member, &mut pinned)?,
                "title" => reader.fill(&member, &mut title)?,
                "status" => reader.fill(&member, &mut status)?,
                "section" => reader.fill(&member, &mut section)?,
                "summary" => reader.fill(&member, &mut summary)?,
                "type" => reader.fill(&member, &mut type_)?,
                "supersedes" => reader.fill(&member, &mut supersedes)?,
                "tags" => reader.fill(&member, &mut tags)?,
                "owners" => reader.fill(&member, &mut owners)?,
                "markdown" => reader.fill(&member, &mut markdown)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            space: reader.require("space", space)?,
            id: reader.require("id", id)?,
            doc_id: reader.require("docId", doc_id)?,
            path: reader.require("path", path)?,
            rev: reader.require("rev", rev)?,
            blob: reader.require("blob", blob)?,
            pinned: reader.require("pinned", pinned)?,
            title: reader.require("title", title)?,
            status: reader.require("status", status)?,
            section: reader.require("section", section)?,
            summary: reader.require("summary", summary)?,
            type_: reader.require("type", type_)?,
            supersedes: reader.require("supersedes", supersedes)?,
            tags: reader.require("tags", tags)?,
            owners: reader.require("owners", owners)?,
            markdown,
        })
    }
}

trueform_core::impl_object!(DocumentEntry, object);

impl EncodeObject for DocumentEntry {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("space", &self.space)?;
        writer.member("id", &self.id)?;
        writer.member("docId", &self.doc_id)?;
        writer.member("path", &self.path)?;
        writer.member("rev", &self.rev)?;
        writer.member("blob", &self.blob)?;
        writer.member("pinned", &self.pinned)?;
        writer.member("title", &self.title)?;
        writer.member("status", &self.status)?;
        writer.member("section", &self.section)?;
        writer.member("summary", &self.summary)?;
        writer.member("type", &self.type_)?;
        writer.member("supersedes", &self.supersedes)?;
        writer.member("tags", &self.tags)?;
        writer.member("owners", &self.owners)?;
        writer.optional("markdown", &self.markdown)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("blob", &self.blob)?;
        writer.member("docId", &self.doc_id)?;
        writer.member("id", &self.id)?;
        writer.optional("markdown", &self.markdown)?;
        writer.member("owners", &self.owners)?;
        writer.member("path", &self.path)?;
        writer.member("pinned", &self.pinned)?;
        writer.member("rev", &self.rev)?;
        writer.member("section", &self.section)?;
        writer.member("space", &self.space)?;
        writer.member("status", &self.status)?;
        writer.member("summary", &self.summary)?;
        writer.member("supersedes", &self.supersedes)?;
        writer.member("tags", &self.tags)?;
        writer.member("title", &self.title)?;
        writer.member("type", &self.type_)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(DocumentEntry, super::SCHEMA, "/definitions/DocumentEntry");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { DocumentEntry:
    Self { space, id, doc_id, path, rev, blob, pinned, title, status, section, summary, type_,
        supersedes, tags, owners, markdown },
}
