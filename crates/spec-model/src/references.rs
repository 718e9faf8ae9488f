//! The names of spaces, projects and revisions.

use std::fmt;

use trueform_core::codec::{Encode, FromText, Output};
use trueform_core::message::quote;

use crate::rules::{REFERENCE, REVISION};
use crate::{Text, Violation};

/// A space, written `~owner/name`.
///
/// ```
/// use spec_model::SpaceRef;
///
/// let space: SpaceRef = "~acme/specs".parse()?;
/// assert_eq!((space.owner(), space.name()), ("acme", "specs"));
/// assert!("~acme/+platform".parse::<SpaceRef>().is_err(), "that is a project");
/// # Ok::<(), spec_model::Violation>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpaceRef {
    owner: Text,
    name: Text,
}

/// A project, written `~owner/+name`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProjectRef {
    owner: Text,
    name: Text,
}

/// Which characters a name may have is not published, so this refuses only what would make a
/// reference ambiguous.
pub(crate) fn parse_name(name: &str) -> Result<Text, Violation> {
    let is_forbidden = |c: char| c == '/' || c.is_whitespace() || c.is_control();
    if name.is_empty() || name.starts_with(['~', '+']) || name.contains(is_forbidden) {
        let message = format!(
            "found {}, expected a name with no ~ or + in front, no / and no space",
            quote(name)
        );
        return Err(Violation::new(&REFERENCE, message));
    }
    Ok(name.into())
}

macro_rules! reference {
    ($type:ident, $separator:literal) => {
        impl $type {
            /// From the two names, which have no `~` or `+`.
            pub fn new(owner: &str, name: &str) -> Result<Self, Violation> {
                Ok(Self { owner: parse_name(owner)?, name: parse_name(name)? })
            }

            /// The owner, with no `~`.
            pub fn owner(&self) -> &str {
                &self.owner
            }

            /// The name, with nothing in front.
            pub fn name(&self) -> &str {
                &self.name
            }
        }

        impl FromText for $type {
            fn from_text(text: &str) -> Result<Self, Violation> {
                let parts = text.strip_prefix('~').and_then(|rest| rest.split_once($separator));
                parts.and_then(|(owner, name)| Self::new(owner, name).ok()).ok_or_else(|| {
                    let message =
                        format!("found {}, expected ~owner{}name", quote(text), $separator);
                    Violation::new(&REFERENCE, message)
                })
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "~{}{}{}", self.owner, $separator, self.name)
            }
        }

        impl Encode for $type {
            fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
                output.text(&self.to_string())
            }
        }

        trueform_core::codec::impl_from_text!($type);

        #[cfg(feature = "schemars")]
        trueform_core::codec::impl_json_schema!($type, |generator| generator
            .subschema_for::<str>());
    };
}

reference!(SpaceRef, "/");
reference!(ProjectRef, "/+");

/// A commit, as 40 hex digits in lower case. It is never the name of a branch or a tag.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Revision(Text);

impl FromText for Revision {
    fn from_text(text: &str) -> Result<Self, Violation> {
        if text.len() != 40 || !text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(Violation::new(
                &REVISION,
                format!("found {}, expected 40 hex digits", quote(text)),
            ));
        }
        Ok(Self(text.to_ascii_lowercase().into()))
    }
}

trueform_core::codec::impl_checked_text!(Revision);

#[cfg(feature = "schemars")]
trueform_core::codec::impl_json_schema!(Revision, |generator| generator.subschema_for::<str>());
