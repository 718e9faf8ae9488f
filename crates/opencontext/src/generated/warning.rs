// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/warning

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{NonEmptyText, Text};

use super::{WarningCode, WarningSeverity};

/// Something that the resolver noticed. Even an error does not keep a bundle from being made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The kind of a warning, such as `stale` or `untrusted-content`.
    pub code: WarningCode,
    /// What was noticed, for people.
    pub message: NonEmptyText,
    /// The object that it is about, which need not be in the bundle.
    pub id: Option<Text>,
    /// How much a warning matters.
    pub severity: Option<WarningSeverity>,
}

impl Warning {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(code: WarningCode, message: NonEmptyText) -> Self {
        Self { code, message, id: None, severity: None }
    }
}

impl KnownMembers for Warning {
    const NAMES: &'static [&'static str] = &["code", "message", "id", "severity"];
}

impl DecodeObject for Warning {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut code = None;
        let mut message = None;
        let mut id = None;
        let mut severity = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "code" => reader.fill(&member, &mut code)?,
                "message" => reader.fill(&member, &mut message)?,
                "id" => reader.fill(&member, &mut id)?,
                "severity" => reader.fill(&member, &mut severity)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            code: reader.require("code", code)?,
            message: reader.require("message", message)?,
            id,
            severity,
        })
    }
}

trueform_core::impl_object!(Warning, object);

impl EncodeObject for Warning {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("code", &self.code)?;
        writer.member("message", &self.message)?;
        writer.optional("id", &self.id)?;
        writer.optional("severity", &self.severity)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("code", &self.code)?;
        writer.optional("id", &self.id)?;
        writer.member("message", &self.message)?;
        writer.optional("severity", &self.severity)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Warning, super::SCHEMA, "/$defs/warning");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Warning:
    Self { code, message, id, severity },
}
