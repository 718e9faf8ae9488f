//! Generates strings that are likely to have a format. The caller checks each string.

use std::net::{Ipv4Addr, Ipv6Addr};

use fastrand::Rng;

use super::words::pick_noun;
use crate::{Annotations, Draft, Format};

/// The standard format that `name` stands for in the latest draft.
pub(super) fn find_format(name: &str) -> Option<Format> {
    Format::from_name(name, Draft::default())
}

/// The `format` of `annotations`, or a name for the content that they describe.
pub(super) fn get_annotated_format<V>(annotations: &Annotations<V>) -> Option<&str> {
    let is_json = annotations.content_media_type.as_deref().is_some_and(|it| it.ends_with("json"));
    let content = match annotations.content_encoding.as_deref() {
        Some("base64") if is_json => Some("base64-json"),
        None if is_json => Some("json"),
        encoding => encoding,
    };
    annotations.format.as_deref().or(content)
}

/// The formats that every string with `format` has too.
pub(super) fn list_wider_formats(format: Format) -> &'static [Format] {
    match format {
        Format::Uri => &[Format::UriReference, Format::Iri, Format::IriReference],
        Format::UriReference | Format::Iri => &[Format::IriReference],
        Format::Hostname => &[Format::HostnameRfc1034],
        _ => &[],
    }
}

/// A regular expression that every string with `format` matches, in the syntax of the `regex` crate.
pub(super) fn get_superset_regex(format: Format) -> Option<&'static str> {
    match format {
        Format::Date => Some("^[0-9]{4}-[0-9]{2}-[0-9]{2}$"),
        Format::DateTime => Some("^[0-9]{4}-[0-9]{2}-[0-9]{2}(?s:.){10}"),
        Format::Time => Some("^(?s:.){9}"),
        Format::Email | Format::IdnEmail => Some("(?s).@."),
        Format::Ipv4 => Some(r"^[0-9]{1,3}(\.[0-9]{1,3}){3}$"),
        Format::Uri | Format::Iri => Some("^[A-Za-z][-+.0-9A-Za-z]*:"),
        Format::Uuid => Some("^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$"),
        _ => None,
    }
}

/// The text that gives the format `name` to many matches of an unanchored pattern.
pub(super) fn get_prefix(name: &str) -> Option<&'static str> {
    match name {
        "uri" | "iri" => Some("https://example.com/"),
        "email" | "idn-email" => Some("user"),
        _ => None,
    }
}

/// Generates a string for the format `name`, whose length is if possible within the inclusive bounds
/// `lengths`. Returns `None` for an unknown format.
pub(super) fn generate(
    rng: &mut Rng,
    name: &str,
    lengths: (usize, usize),
    is_extreme: bool,
) -> Option<String> {
    let noun = pick_noun(rng);
    let word = if is_extreme { format!("{noun}{}", rng.u32(..)) } else { noun.into() };
    // Each format has a usual template and a short one, in which `_` is text of any length.
    let templates = match name {
        "date" => return Some(generate_date(rng, is_extreme)),
        "time" => return Some(generate_time(rng, is_extreme)),
        "date-time" => {
            let separator = if is_extreme && rng.bool() { 't' } else { 'T' };
            let (date, mut time) = (generate_date(rng, is_extreme), generate_time(rng, is_extreme));
            if time.len() == 9 && (22..=64).contains(&lengths.0) {
                time.insert_str(8, &format!(".{}", "5".repeat(lengths.0 - 21)));
            }
            return Some(format!("{date}{separator}{time}"));
        }
        "duration" => {
            let [first, second] = [rng.u8(1..30), rng.u8(1..24)];
            return rng.choice([
                format!("P{first}D"),
                format!("PT{first}M"),
                format!("P{first}DT{second}H"),
                format!("P{first}W"),
            ]);
        }
        "ipv4" if is_extreme => return Some(Ipv4Addr::from(rng.u32(..)).to_string()),
        "ipv4" => return Some(Ipv4Addr::new(192, 0, 2, rng.u8(1..255)).to_string()),
        "ipv6" if is_extreme => {
            return Some(Ipv6Addr::from(rng.u128(..) >> rng.u8(..128)).to_string());
        }
        "ipv6" => return Some(format!("2001:db8::{:x}", rng.u16(1..))),
        "uuid" => {
            let [a, b, c, d] = [
                rng.u64(..1 << 32),
                rng.u64(..1 << 16),
                rng.u64(..1 << 12),
                rng.u64(0x8000..0xc000),
            ];
            return Some(format!("{a:08x}-{b:04x}-4{c:03x}-{d:04x}-{:012x}", rng.u64(..1 << 48)));
        }
        "byte" | "base64" => {
            return Some(
                (0..lengths.0.next_multiple_of(4).max(8)).map(|_| rng.alphanumeric()).collect(),
            );
        }
        "base64-json" => return rng.choice(["e30=", "eyJpZCI6MX0="]).map(String::from),
        "json" => [r#"{"name":"_"}"#, r#""_""#],
        "int32" | "int64" | "uint32" | "uint64" => return Some(rng.u16(..).to_string()),
        "email" | "idn-email" => ["_@example.com", "_@a.io"],
        "hostname" | "idn-hostname" => ["_.example.com", "_"],
        "uri" | "iri" | "url" if is_extreme => ["http://user@[::1]:8080/%7E?q=_#top", "urn:_"],
        "uri" | "iri" | "url" => ["https://example.com/_", "a:_"],
        "uri-reference" | "iri-reference" => {
            [if rng.bool() { "https://example.com/_" } else { "../_" }, "_"]
        }
        "uri-template" => ["https://example.com/_/{id}", "_"],
        "json-pointer" => ["/_/0", "/_"],
        "relative-json-pointer" => ["1/_", "0/_"],
        "regex" => ["^_[0-9]+$", "_"],
        _ => return None,
    };
    let template = templates.into_iter().find(|it| it.len() <= lengths.1).unwrap_or(templates[1]);
    let fixed_length = template.len() - 1;
    let word_length = word
        .len()
        .max(lengths.0.saturating_sub(fixed_length))
        .min(lengths.1.saturating_sub(fixed_length));
    let mut filler: Vec<_> = word.chars().cycle().take(word_length).collect();
    let mut template = template;
    // A label has at most 63 characters, and the local part of an address at most 64.
    if name.ends_with("email") && word_length > 60 {
        (template, filler) =
            ("user@_.com", word.chars().cycle().take(word_length + fixed_length - 9).collect());
    }
    if name.ends_with("email") || name.ends_with("hostname") {
        let end = filler.len().saturating_sub(1);
        (60..end).step_by(60).for_each(|index| filler[index] = '.');
    }
    Some(template.replace('_', &String::from_iter(filler)))
}

fn generate_date(rng: &mut Rng, is_extreme: bool) -> String {
    let (year, last_day) =
        if is_extreme { (rng.u16(..10_000), 31) } else { (rng.u16(2020..2030), 28) };
    format!("{year:04}-{:02}-{:02}", rng.u8(1..=12), rng.u8(1..=last_day))
}

fn generate_time(rng: &mut Rng, is_extreme: bool) -> String {
    let time = format!("{:02}:{:02}:{:02}", rng.u8(..24), rng.u8(..60), rng.u8(..60));
    if !is_extreme {
        return time + "Z";
    }
    let digits: String = (0..rng.usize(..=12)).map(|_| rng.digit(10)).collect();
    let fraction = if digits.is_empty() { digits } else { format!(".{digits}") };
    match rng.u8(..16) {
        0 => "23:59:60Z".into(),
        1..4 => format!("{time}{fraction}z"),
        4..8 => format!("{time}{fraction}Z"),
        number => format!(
            "{time}{fraction}{}{:02}:{:02}",
            ['+', '-'][usize::from(number % 2)],
            rng.u8(..24),
            rng.u8(..60)
        ),
    }
}
