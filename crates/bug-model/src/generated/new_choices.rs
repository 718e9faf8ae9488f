// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/NewChoices

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

use super::Stack;

/// A person's answers about a new project.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewChoices {
    /// What it is to be.
    pub idea: Text,
    /// The language and tools, or none to take speccoder's suggestion.
    pub stack: Option<Stack>,
    /// `speckit` or `openspec`. None means the first.
    pub format: Option<Text>,
    /// The extensions of Spec Kit to install.
    pub extensions: Vec<Text>,
    /// Whether to do without speccoder's preset for Spec Kit.
    pub no_preset: bool,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl NewChoices {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(idea: impl Into<Text>) -> Self {
        Self {
            idea: idea.into(),
            stack: None,
            format: None,
            extensions: Vec::new(),
            no_preset: false,
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for NewChoices {
    const NAMES: &'static [&'static str] = &["idea", "stack", "format", "extensions", "no_preset"];
}

impl DecodeObject for NewChoices {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut idea = None;
        let mut stack = None;
        let mut format = None;
        let mut extensions = None;
        let mut no_preset = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "idea" => reader.fill(&member, &mut idea)?,
                "stack" => reader.fill(&member, &mut stack)?,
                "format" => reader.fill(&member, &mut format)?,
                "extensions" => reader.fill(&member, &mut extensions)?,
                "no_preset" => reader.fill(&member, &mut no_preset)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            idea: reader.require("idea", idea)?,
            stack: reader.require("stack", stack)?,
            format: reader.require("format", format)?,
            extensions: reader.require("extensions", extensions)?,
            no_preset: reader.require("no_preset", no_preset)?,
            extra,
        })
    }
}

trueform_core::impl_object!(NewChoices, object);

impl EncodeObject for NewChoices {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("idea", &self.idea)?;
        writer.member("stack", &self.stack)?;
        writer.member("format", &self.format)?;
        writer.member("extensions", &self.extensions)?;
        writer.member("no_preset", &self.no_preset)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("extensions", &self.extensions)?;
        writer.member("format", &self.format)?;
        writer.member("idea", &self.idea)?;
        writer.member("no_preset", &self.no_preset)?;
        writer.member("stack", &self.stack)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(NewChoices, super::SCHEMA, "/$defs/NewChoices");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { NewChoices:
    Self { idea, stack, format, extensions, no_preset, extra },
}
