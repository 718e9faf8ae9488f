//! The values of `format` that the drafts define.

use crate::Draft::{self, Draft4, Draft6, Draft7, Draft201909};

/// A standard format of strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the variants are named after the values of `format`")]
pub enum Format {
    Date,
    DateTime,
    Duration,
    Email,
    Hostname,
    /// `hostname` in drafts 4 and 6, which do not decode Punycode labels.
    HostnameRfc1034,
    IdnEmail,
    IdnHostname,
    Ipv4,
    Ipv6,
    Iri,
    IriReference,
    JsonPointer,
    Regex,
    RelativeJsonPointer,
    Time,
    Uri,
    UriReference,
    UriTemplate,
    Uuid,
}

/// Each format with its name and the first draft in which it counts. The first match wins.
const FORMATS: [(Format, &str, Draft); 20] = [
    (Format::Date, "date", Draft4),
    (Format::DateTime, "date-time", Draft4),
    (Format::Duration, "duration", Draft201909),
    (Format::Email, "email", Draft4),
    (Format::Hostname, "hostname", Draft7),
    (Format::HostnameRfc1034, "hostname", Draft4),
    (Format::IdnEmail, "idn-email", Draft4),
    (Format::IdnHostname, "idn-hostname", Draft7),
    (Format::Ipv4, "ipv4", Draft4),
    (Format::Ipv6, "ipv6", Draft4),
    (Format::Iri, "iri", Draft7),
    (Format::IriReference, "iri-reference", Draft7),
    (Format::JsonPointer, "json-pointer", Draft6),
    (Format::Regex, "regex", Draft4),
    (Format::RelativeJsonPointer, "relative-json-pointer", Draft7),
    (Format::Time, "time", Draft4),
    (Format::Uri, "uri", Draft4),
    (Format::UriReference, "uri-reference", Draft6),
    (Format::UriTemplate, "uri-template", Draft6),
    (Format::Uuid, "uuid", Draft201909),
];

impl Format {
    /// The format that `name` stands for in `draft`.
    pub fn from_name(name: &str, draft: Draft) -> Option<Self> {
        let row = FORMATS.iter().find(|(_, known, first)| *known == name && *first <= draft);
        row.map(|(format, ..)| *format)
    }

    /// The value of the keyword `format`.
    pub fn as_str(self) -> &'static str {
        FORMATS.iter().find(|(format, ..)| *format == self).map_or("", |(_, name, _)| name)
    }
}
