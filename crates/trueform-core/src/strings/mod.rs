//! A type for each standard `format`. Each keeps its text, and derefs to `str`.
//!
//! ```
//! use trueform_core::strings::{Email, Uri};
//!
//! let uri: Uri = "HTTPS://example.com/a%2fb".parse()?;
//! assert_eq!(uri, "HTTPS://example.com/a%2fb");
//! assert_eq!(Email::new("ida@").unwrap_err().code(), "schema/format");
//! # Ok::<(), trueform_core::Violation>(())
//! ```

mod host;
mod syntax;

use std::net::{Ipv4Addr, Ipv6Addr};

use crate::codec::FromText;
use crate::message::quote;
use crate::{DateTime, Text, Violation, rules};

/// A type for the strings that have a `format`.
pub trait Formatted {
    /// The value of `format`.
    const FORMAT: &'static str;

    /// Whether `text` has the format.
    fn is_valid(text: &str) -> bool;

    /// The violation by a `text` that lacks the format.
    #[cold]
    fn describe_violation(text: &str) -> Violation {
        let message = || format!("found {}, expected the format {:?}", quote(text), Self::FORMAT);
        Violation::new_lazy(&rules::FORMAT, message)
    }
}

impl Formatted for DateTime {
    const FORMAT: &'static str = "date-time";

    fn is_valid(text: &str) -> bool {
        Self::is_rfc_3339(text)
    }

    fn describe_violation(text: &str) -> Violation {
        Violation::not_date_time(text)
    }
}

macro_rules! define_formats {
    ($($(#[$attribute:meta])* $type:ident $name:literal $is_valid:expr;)+) => {$(
        $(#[$attribute])*
        #[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type(Text);

        impl Formatted for $type {
            const FORMAT: &'static str = $name;

            fn is_valid(text: &str) -> bool {
                let is_valid: fn(&str) -> bool = $is_valid;
                is_valid(text)
            }
        }

        impl FromText for $type {
            fn from_text(text: &str) -> Result<Self, Violation> {
                if Self::is_valid(text) { Ok(Self(text.into())) } else { Err(Self::describe_violation(text)) }
            }
        }

        #[cfg(feature = "schemars")]
        impl schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "string", "format": $name})
            }
        }

        #[cfg(feature = "proptest")]
        crate::__private::impl_arbitrary!($type, schema = concat!(r#"{"type": "string", "format": ""#, $name, r#""}"#));

        crate::__private::impl_checked_text!($type);
    )+};
}

define_formats! {
    /// An RFC 3339 `full-date`, such as `2026-01-31`.
    Date "date" |text| text.len() == 10 && DateTime::is_rfc_3339(&format!("{text}T00:00:00Z"));
    /// An RFC 3339 `full-time`, such as `09:30:00Z`.
    Time "time" |text| DateTime::is_rfc_3339(&format!("2000-01-01T{text}"));
    /// An RFC 3339 duration, such as `P1DT12H`.
    Duration "duration" syntax::is_duration;
    /// An RFC 5321 mailbox.
    Email "email" |text| text.is_ascii() && host::is_mailbox(text, host::is_hostname);
    /// An RFC 1123 host name, whose `xn--` labels are valid Punycode for IDNA 2008.
    Hostname "hostname" host::is_hostname;
    /// A host name in drafts 4 and 6, which do not decode `xn--` labels.
    HostnameRfc1034 "hostname" host::has_valid_ascii_labels;
    /// An IPv4 address in dotted-quad notation.
    Ipv4 "ipv4" |text| text.parse::<Ipv4Addr>().is_ok();
    /// An IPv6 address, with no zone.
    Ipv6 "ipv6" |text| text.parse::<Ipv6Addr>().is_ok();
    /// An RFC 3986 URI, which has a scheme.
    Uri "uri" |text| fluent_uri::Uri::parse(text).is_ok();
    /// An RFC 3986 URI or relative reference.
    UriReference "uri-reference" |text| fluent_uri::UriRef::parse(text).is_ok();
    /// An RFC 3987 IRI, which has a scheme.
    Iri "iri" |text| fluent_uri::Iri::parse(text).is_ok();
    /// An RFC 3987 IRI or relative reference.
    IriReference "iri-reference" |text| fluent_uri::IriRef::parse(text).is_ok();
    /// An RFC 6570 URI template.
    UriTemplate "uri-template" syntax::is_uri_template;
    /// An RFC 4122 UUID with hyphens, in either case.
    Uuid "uuid" syntax::is_uuid;
    /// An RFC 6901 JSON Pointer.
    JsonPointer "json-pointer" syntax::is_json_pointer;
    /// A relative JSON Pointer, such as `1/name` or `0#`.
    RelativeJsonPointer "relative-json-pointer" syntax::is_relative_json_pointer;
    /// An ECMA-262 regular expression that is valid with the `u` flag, except that it may escape any
    /// character that is not alphanumeric. Its groups nest at most 256 deep.
    Regex "regex" syntax::is_regex;
}

#[cfg(feature = "idna")]
define_formats! {
    /// An RFC 6531 mailbox.
    IdnEmail "idn-email" |text| host::is_mailbox(text, host::is_idn_hostname);
    /// An RFC 5890 host name.
    IdnHostname "idn-hostname" host::is_idn_hostname;
}

/// Checks `text` against a format that is known only at run time. The error describes the violation.
#[cfg(feature = "validate")]
pub(crate) fn check_format(
    format: trueform_schema::Format,
    text: &str,
) -> Result<(), fn(&str) -> Violation> {
    macro_rules! dispatch {
        ($($type:ident),+) => {
            match format {
                $(trueform_schema::Format::$type if !$type::is_valid(text) => Err($type::describe_violation),
                trueform_schema::Format::$type => Ok(()),)+
            }
        };
    }
    dispatch! {
        Date, DateTime, Duration, Email, Hostname, HostnameRfc1034, IdnEmail, IdnHostname, Ipv4, Ipv6,
        Iri, IriReference, JsonPointer, Regex, RelativeJsonPointer, Time, Uri, UriReference,
        UriTemplate, Uuid
    }
}
