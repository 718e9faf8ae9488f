// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/AuthorClaim

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

/// A model's account of its own work, which nothing has checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AuthorClaim {
    /// The account.
    pub text: Text,
    /// Who gave it. speccoder knows only `author`.
    pub by: Text,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl AuthorClaim {
    /// A value with these members.
    pub fn new(text: impl Into<Text>, by: impl Into<Text>) -> Self {
        Self { text: text.into(), by: by.into(), extra: Extra::new() }
    }
}

impl KnownMembers for AuthorClaim {
    const NAMES: &'static [&'static str] = &["text", "by"];
}

impl DecodeObject for AuthorClaim {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut text = None;
        let mut by = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "text" => reader.fill(&member, &mut text)?,
                "by" => reader.fill(&member, &mut by)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self { text: reader.require("text", text)?, by: reader.require("by", by)?, extra })
    }
}

trueform_core::impl_object!(AuthorClaim, object);

impl EncodeObject for AuthorClaim {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("text", &self.text)?;
        writer.member("by", &self.by)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("by", &self.by)?;
        writer.member("text", &self.text)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(AuthorClaim, super::SCHEMA, "/$defs/AuthorClaim");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { AuthorClaim:
    Self { text, by, extra },
}
