// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/CommentAnchor

use trueform_core::codec::{DecodeTagged, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

/// The place that a review comment is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a pattern cannot look inside a box")]
#[non_exhaustive]
pub enum CommentAnchor {
    /// Some lines of a document.
    Passage {
        /// The document, from the project's root.
        path: Text,
        /// The first of the lines, from 1.
        start_line: u64,
        /// The last of the lines.
        end_line: u64,
        /// The selected text, as it stands.
        quote: Text,
        /// The digest of that text with white space normalised. Empty until the comment is stored.
        quote_sha256: Text,
        /// The headings above it.
        section: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 0>,
    },
    /// A line in the diff of a spec.
    DiffLine {
        /// The document, from the project's root.
        path: Text,
        /// Which version has the line: `old` or `new`.
        side: Text,
        /// Its number in that version, from 1.
        line: u64,
        /// Its text.
        quote: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 1>,
    },
    /// A line of a test.
    TestLine {
        /// The id of the test's requirement.
        req: Text,
        /// The test's file.
        path: Text,
        /// Its number, from 1.
        line: u64,
        /// Its text.
        quote: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 2>,
    },
    /// A remark that an analysis or a review made.
    Finding {
        /// Which of them: `analyze` or `review`.
        source: Text,
        /// The remark's id.
        id: Text,
        /// The remark.
        text: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 3>,
    },
}

impl CommentAnchor {
    /// The value of the member `kind`, which names the variant.
    pub const fn tag(&self) -> &'static str {
        match self {
            Self::Passage { .. } => "passage",
            Self::DiffLine { .. } => "diff_line",
            Self::TestLine { .. } => "test_line",
            Self::Finding { .. } => "finding",
        }
    }
}

impl DecodeTagged for CommentAnchor {
    const TAG: &'static str = "kind";
    const VARIANTS: &'static [&'static str] = &["passage", "diff_line", "test_line", "finding"];

    fn read<R: MemberReader>(variant: usize, reader: &mut R) -> Result<Self, R::Error> {
        match variant {
            0 => read_passage(reader),
            1 => read_diff_line(reader),
            2 => read_test_line(reader),
            _ => read_finding(reader),
        }
    }
}

trueform_core::impl_object!(CommentAnchor, tagged);

impl KnownMembers<0> for CommentAnchor {
    const NAMES: &'static [&'static str] =
        &["kind", "path", "start_line", "end_line", "quote", "quote_sha256", "section"];
}

fn read_passage<R: MemberReader>(reader: &mut R) -> Result<CommentAnchor, R::Error> {
    let mut path = None;
    let mut start_line = None;
    let mut end_line = None;
    let mut quote = None;
    let mut quote_sha256 = None;
    let mut section = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "path" => reader.fill(&member, &mut path)?,
            "start_line" => reader.fill(&member, &mut start_line)?,
            "end_line" => reader.fill(&member, &mut end_line)?,
            "quote" => reader.fill(&member, &mut quote)?,
            "quote_sha256" => reader.fill(&member, &mut quote_sha256)?,
            "section" => reader.fill(&member, &mut section)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(CommentAnchor::Passage {
        path: reader.require("path", path)?,
        start_line: reader.require("start_line", start_line)?,
        end_line: reader.require("end_line", end_line)?,
        quote: reader.require("quote", quote)?,
        quote_sha256: reader.require("quote_sha256", quote_sha256)?,
        section: reader.require("section", section)?,
        extra,
    })
}

impl KnownMembers<1> for CommentAnchor {
    const NAMES: &'static [&'static str] = &["kind", "path", "side", "line", "quote"];
}

fn read_diff_line<R: MemberReader>(reader: &mut R) -> Result<CommentAnchor, R::Error> {
    let mut path = None;
    let mut side = None;
    let mut line = None;
    let mut quote = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "path" => reader.fill(&member, &mut path)?,
            "side" => reader.fill(&member, &mut side)?,
            "line" => reader.fill(&member, &mut line)?,
            "quote" => reader.fill(&member, &mut quote)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(CommentAnchor::DiffLine {
        path: reader.require("path", path)?,
        side: reader.require("side", side)?,
        line: reader.require("line", line)?,
        quote: reader.require("quote", quote)?,
        extra,
    })
}

impl KnownMembers<2> for CommentAnchor {
    const NAMES: &'static [&'static str] = &["kind", "req", "path", "line", "quote"];
}

fn read_test_line<R: MemberReader>(reader: &mut R) -> Result<CommentAnchor, R::Error> {
    let mut req = None;
    let mut path = None;
    let mut line = None;
    let mut quote = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "req" => reader.fill(&member, &mut req)?,
            "path" => reader.fill(&member, &mut path)?,
            "line" => reader.fill(&member, &mut line)?,
            "quote" => reader.fill(&member, &mut quote)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(CommentAnchor::TestLine {
        req: reader.require("req", req)?,
        path: reader.require("path", path)?,
        line: reader.require("line", line)?,
        quote: reader.require("quote", quote)?,
        extra,
    })
}

impl KnownMembers<3> for CommentAnchor {
    const NAMES: &'static [&'static str] = &["kind", "source", "id", "text"];
}

fn read_finding<R: MemberReader>(reader: &mut R) -> Result<CommentAnchor, R::Error> {
    let mut source = None;
    let mut id = None;
    let mut text = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "source" => reader.fill(&member, &mut source)?,
            "id" => reader.fill(&member, &mut id)?,
            "text" => reader.fill(&member, &mut text)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(CommentAnchor::Finding {
        source: reader.require("source", source)?,
        id: reader.require("id", id)?,
        text: reader.require("text", text)?,
        extra,
    })
}

impl EncodeObject for CommentAnchor {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        match self {
            Self::Passage { path, start_line, end_line, quote, quote_sha256, section, .. } => {
                writer.member("kind", "passage")?;
                writer.member("path", path)?;
                writer.member("start_line", start_line)?;
                writer.member("end_line", end_line)?;
                writer.member("quote", quote)?;
                writer.member("quote_sha256", quote_sha256)?;
                writer.member("section", section)
            }
            Self::DiffLine { path, side, line, quote, .. } => {
                writer.member("kind", "diff_line")?;
                writer.member("path", path)?;
                writer.member("side", side)?;
                writer.member("line", line)?;
                writer.member("quote", quote)
            }
            Self::TestLine { req, path, line, quote, .. } => {
                writer.member("kind", "test_line")?;
                writer.member("req", req)?;
                writer.member("path", path)?;
                writer.member("line", line)?;
                writer.member("quote", quote)
            }
            Self::Finding { source, id, text, .. } => {
                writer.member("kind", "finding")?;
                writer.member("source", source)?;
                writer.member("id", id)?;
                writer.member("text", text)
            }
        }
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        match self {
            Self::Passage { path, start_line, end_line, quote, quote_sha256, section, .. } => {
                writer.member("end_line", end_line)?;
                writer.member("kind", "passage")?;
                writer.member("path", path)?;
                writer.member("quote", quote)?;
                writer.member("quote_sha256", quote_sha256)?;
                writer.member("section", section)?;
                writer.member("start_line", start_line)
            }
            Self::DiffLine { path, side, line, quote, .. } => {
                writer.member("kind", "diff_line")?;
                writer.member("line", line)?;
                writer.member("path", path)?;
                writer.member("quote", quote)?;
                writer.member("side", side)
            }
            Self::TestLine { req, path, line, quote, .. } => {
                writer.member("kind", "test_line")?;
                writer.member("line", line)?;
                writer.member("path", path)?;
                writer.member("quote", quote)?;
                writer.member("req", req)
            }
            Self::Finding { source, id, text, .. } => {
                writer.member("id", id)?;
                writer.member("kind", "finding")?;
                writer.member("source", source)?;
                writer.member("text", text)
            }
        }
    }

    fn extra(&self) -> Option<&Map> {
        match self {
            Self::Passage { extra, .. } => Some(extra),
            Self::DiffLine { extra, .. } => Some(extra),
            Self::TestLine { extra, .. } => Some(extra),
            Self::Finding { extra, .. } => Some(extra),
        }
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(CommentAnchor, super::SCHEMA, "/$defs/CommentAnchor");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { CommentAnchor:
    Self::Passage { path, start_line, end_line, quote, quote_sha256, section, extra },
    Self::DiffLine { path, side, line, quote, extra },
    Self::TestLine { req, path, line, quote, extra },
    Self::Finding { source, id, text, extra },
}
