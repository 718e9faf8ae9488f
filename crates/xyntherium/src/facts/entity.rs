//! Email addresses, URLs, phone numbers and street addresses.

use std::ops::Range;

use linkify::{LinkFinder, LinkKind};

use super::Stated;
use super::tokens::{Class, Token, Tokens};

/// Without a scheme or a path, any other suffix may be a file extension.
const GENERIC_DOMAINS: [&str; 6] = [".com", ".org", ".net", ".io", ".gov", ".edu"];

const STREET_SUFFIXES: &str = "street st avenue ave road rd boulevard blvd lane drive way square";

/// The maximum number of tokens in a street's name, and in a phone number.
const MAX_STREET_TOKENS: usize = 8;
const MAX_PHONE_TOKENS: usize = 16;

/// The entities in `tokens`, which are those of one block of `text`, in order and disjoint.
pub(crate) fn read_entities(text: &str, tokens: &[Token]) -> Vec<Stated> {
    let tokens = Tokens(tokens);
    let mut entities = Vec::new();
    if (0..tokens.0.len()).any(|index| tokens.joins(index, ".") || tokens.joins(index, "/")) {
        let block = tokens.bytes(0, tokens.0.len());
        entities.extend(find_addresses(&text[block.clone()]).map(|(key, bytes)| {
            create_entity(key, block.start + bytes.start..block.start + bytes.end)
        }));
    }
    for index in 0..tokens.0.len() {
        if let Some((key, end)) = read_phone(tokens, index).or_else(|| read_street(tokens, index)) {
            entities.push(create_entity(key, tokens.bytes(index, end)));
        }
    }
    entities.sort_by_key(|entity| entity.bytes.start);
    entities.dedup_by(|next, previous| next.bytes.start < previous.bytes.end);
    entities
}

/// The key and the bytes of each URL and email address in `text`.
pub(crate) fn find_addresses(text: &str) -> impl Iterator<Item = (String, Range<usize>)> {
    LinkFinder::new().url_must_have_scheme(false).links(text).filter_map(|link| {
        let address = link.as_str().to_lowercase();
        let key = if *link.kind() == LinkKind::Email {
            format!("entity:email:{address}")
        } else {
            let (scheme, rest) = address.split_once("://").unwrap_or(("", &address));
            let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
            let is_url = !scheme.is_empty()
                || host.starts_with("www.")
                || GENERIC_DOMAINS.iter().any(|domain| host.ends_with(domain))
                || path.contains(char::is_alphabetic) && host.ends_with(char::is_alphabetic);
            is_url.then_some(())?;
            format!("entity:url:{}", rest.trim_start_matches("www.").trim_end_matches('/'))
        };
        Some((key, link.start()..link.end()))
    })
}

/// The bytes of `url` after its host, in which letter case is significant.
pub(crate) fn find_url_path(url: &str) -> Range<usize> {
    let host = url.find("://").map_or(0, |index| index + "://".len());
    url[host..].find(['/', '?', '#']).map_or(url.len(), |index| host + index)..url.len()
}

fn create_entity(key: String, bytes: Range<usize>) -> Stated {
    Stated { key, bytes, number: None, modifiers: 0..0 }
}

/// As in `+44 20 7946 0000`, `(555) 010-0199` and `1-800-555-0199`.
fn read_phone(tokens: Tokens<'_>, start: usize) -> Option<(String, usize)> {
    let has_prefix = tokens.text(start) == "+";
    (has_prefix || tokens.text(start) == "(" || tokens.is(start, Class::Numeral)).then_some(())?;
    let (mut groups, mut end) = (Vec::new(), start);
    for index in start + usize::from(has_prefix)..start + MAX_PHONE_TOKENS {
        match tokens.text(index) {
            "-" | "(" | ")" => {}
            digits if tokens.is(index, Class::Numeral) && !digits.contains(',') => {
                groups.extend(digits.split('.'));
                end = index + 1;
            }
            _ => break,
        }
    }
    let digit_count: usize = groups.iter().map(|group| group.len()).sum();
    let lengths = || groups.iter().map(|group| group.len());
    let national = match lengths().eq([1, 3, 3, 4]) && groups[0] == "1" {
        true => &groups[1..],
        false if lengths().eq([3, 3, 4]) => &groups[..],
        false
            if has_prefix
                || groups.len() >= 3 && groups[0].len() >= 3 && groups[0].starts_with('0') =>
        {
            &groups[..]
        }
        false => return None,
    };
    (9..=15).contains(&digit_count).then(|| (format!("entity:phone:{}", national.concat()), end))
}

/// As in `88 Market Street`. The key omits the suffix, which is often abbreviated.
fn read_street(tokens: Tokens<'_>, start: usize) -> Option<(String, usize)> {
    (tokens.is(start, Class::Numeral) && tokens.is_capitalised(start + 1)).then_some(())?;
    let suffix = (start + 2..start + 2 + MAX_STREET_TOKENS)
        .take_while(|index| tokens.is_capitalised(*index) || tokens.text(*index) == ".")
        .find(|index| STREET_SUFFIXES.split(' ').any(|suffix| suffix == tokens.text(*index)))?;
    let words: Vec<_> =
        (start..suffix).map(|index| tokens.text(index)).filter(|word| *word != ".").collect();
    Some((format!("entity:address:{}", words.join(" ")), suffix + 1))
}
