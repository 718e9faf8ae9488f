//! Structure inside text content. The reference emits such text unchanged, so neither front matter
//! nor a redaction rule applies to it.

use std::collections::HashSet;
use std::path::Path;

use trueform_load::syntax::{self, ParseOptions, Syntax};

use crate::{Limits, Map, Value};

/// The members that restrict who gets an object, or when.
const RESTRICTING_MEMBERS: &str =
    "approval classification expires permissions redact status superseded_by trust valid_from";

/// The restricting members of a block like front matter at the start of `text`. The block may follow
/// blank lines and HTML comments, and need not be closed.
pub(super) fn find_restrictions(text: &str) -> Map {
    // UTF-16 without a byte order mark decodes as UTF-8 with NULs.
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\0' | '\u{feff}');
    let mut rest = text.trim_start_matches(is_padding);
    while let Some((_, tail)) = rest.strip_prefix("<!--").and_then(|it| it.split_once("-->")) {
        rest = tail.trim_start_matches(is_padding);
    }
    if !rest.starts_with("--") && !rest.starts_with("-\0-") {
        return Map::new();
    }
    let block = rest.replace('\0', "").replace("\r\n", "\n").replace('\r', "\n");
    let is_continuation =
        |line: &str| line.starts_with([' ', '\t', '#', '}', ']']) || line.starts_with("- ");
    let lines = block.lines().skip(1).filter(|line| !line.trim().is_empty());
    let lines = lines.take_while(|it| is_continuation(it) || it.contains(':') || *it == "{");
    // Each entry is parsed separately, so that a syntax error in one does not hide the others.
    let entries = Vec::from_iter(lines);
    let entries = entries.chunk_by(|_, next| is_continuation(next));
    let documents =
        entries.filter_map(|it| parse_yaml(&it.join("\n")).or_else(|| parse_yaml(it[0])));
    let documents = Vec::from_iter(documents.flatten());
    let members = documents.iter().filter_map(Value::as_object).flatten();
    let members =
        members.filter(|(name, _)| RESTRICTING_MEMBERS.split(' ').any(|it| it == name.as_str()));
    members.map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// What the text content of an object contains.
pub(super) enum TextStructure<'a> {
    /// The records of well-formed JSON, JSON Lines or YAML, or the columns of CSV.
    Records(Value),
    /// The keys in text that is declared as data, but does not parse.
    MalformedData(HashSet<&'a str>),
    /// The labels in any other text.
    Prose(HashSet<&'a str>),
}

impl<'a> TextStructure<'a> {
    /// The format of `text` follows from the `content_type` or `content_uri` of `object`. If `object`
    /// has its own redaction rules, undeclared text is tried as YAML.
    pub(super) fn parse(object: &Value, text: &'a str) -> Self {
        let uri = Path::new(object["content_uri"].as_str().unwrap_or_default());
        let extension = uri.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let media_type = object["content_type"].as_str().unwrap_or_default().to_lowercase();
        let has_format = |extensions: &[&str], subtype: &str| {
            extensions.contains(&extension.as_str()) || media_type.contains(subtype)
        };
        let records = if has_format(&["csv", "tsv"], "csv") {
            Some(parse_columns(text))
        } else if has_format(&["json", "jsonl", "ndjson"], "json") {
            let parse_json = |it: &str| Value::from_slice_with(it.as_bytes(), Limits::DEFAULT).ok();
            let lines = text.lines().filter(|line| !line.trim().is_empty());
            parse_json(text).map(|it| vec![it]).or_else(|| lines.map(parse_json).collect())
        } else if has_format(&["yaml", "yml"], "yaml") {
            parse_yaml(text)
        } else {
            let documents = object["redact"].as_array().and_then(|_| parse_yaml(text));
            match documents.filter(|it| it.iter().all(|it| it.as_object().is_some())) {
                Some(documents) => Some(documents),
                None => return Self::Prose(collect_keys(text)),
            }
        };
        match records {
            Some(mut records) if records.len() == 1 => Self::Records(records.remove(0)),
            Some(records) => Self::Records(Value::Array(records)),
            None => Self::MalformedData(collect_keys(text)),
        }
    }
}

fn parse_yaml(text: &str) -> Option<Vec<Value>> {
    let options = ParseOptions { merges_keys: false, splits_lists: false };
    let limits = syntax::compute_file_limits(Syntax::Yaml, Limits::DEFAULT);
    let documents = syntax::parse_documents(text.as_bytes(), Syntax::Yaml, limits, options);
    documents.into_iter().map(|it| it.ok()?.decode(Limits::DEFAULT).ok()).collect()
}

/// For CSV with a data row, a table of one record that has a member for each column.
fn parse_columns(text: &str) -> Vec<Value> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let Some((header, _)) = lines.next().zip(lines.next()) else { return Vec::new() };
    let names = header.split([',', ';', '\t']).map(|name| name.trim().trim_matches('"'));
    let record = Value::Object(names.map(|name| (name.into(), Value::Null)).collect());
    vec![Value::Array(vec![record])]
}

/// Each word or quoted name that precedes a colon or the `|` of a table, except in a `#` line.
pub(super) fn collect_keys(text: &str) -> HashSet<&str> {
    let mut keys = HashSet::new();
    for chunk in text.split_inclusive([':', '|']).filter_map(|it| it.strip_suffix([':', '|'])) {
        let chunk = chunk.trim_end().trim_end_matches(['"', '\'', '*', '`']);
        if !chunk.rsplit('\n').next().is_some_and(|line| line.trim_start().starts_with('#')) {
            keys.extend(
                chunk.rsplit(|c: char| !c.is_alphanumeric() && c != '_' && c != '-').next(),
            );
            keys.extend(chunk.rsplit(['\n', '"', '\'']).next().map(str::trim));
        }
    }
    keys
}
