//! The schemas that a file names for itself, in a `$schema` member, a YAML modeline or a TOML directive.

use std::io::{self, Read};
use std::sync::{Arc, LazyLock};

use memchr::memmem::Finder;
use regex::bytes::Regex;
use serde::Deserialize;
use serde::de::IgnoredAny;
use trueform_core::Diagnostic;
use trueform_core::source::Position;
use trueform_load::syntax::strip_markdown_body;

use crate::input::{Batch, RawRecord, Source, Syntax};
use crate::rules::SCHEMA_UNAVAILABLE;
use crate::{Error, Skip};

/// The comments that yaml-language-server honours: its own form, and that of JetBrains' editors.
static MODELINE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(
        r"(?-u)^#[ \t]*(?:(yaml-language-server)[ \t]*:.*?\$schema[ \t]*[=:]|\$schema:)[ \t]*(\S+)",
    )
    .ok()
});

/// A member or a modeline, in text that cannot be parsed.
static UNPARSED: LazyLock<Option<Regex>> = LazyLock::new(|| {
    compile_unparsed(r#""\$schema"\s*:\s*|[{,]\s*(?://.*\s*)*'?\$schema'?\s*:\s*|"#)
});

/// The same, where JSON is only embedded, as in a template of YAML.
static UNPARSED_UNINDENTED: LazyLock<Option<Regex>> = LazyLock::new(|| compile_unparsed(""));

/// `other_forms` is empty, or alternatives that each end in `|`.
fn compile_unparsed(other_forms: &str) -> Option<Regex> {
    let member = r#"^['"]?\$schema['"]?[ \t]*[:=][ \t]*|^#:schema[ \t]+"#;
    let modeline =
        r"^(?:---)?[ \t]*#[ \t]*(?:yaml-language-server[ \t]*:.*?)?\$schema[ \t]*[=:][ \t]*";
    Regex::new(&format!(r#"(?m-u)(?:{other_forms}{member}|{modeline})["']?([^"'\s]+)"#)).ok()
}

static KEYWORD: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("$schema"));
static ASCII_ESCAPE: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new(r"\u00"));

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    /// A path or a URL, as it is written.
    pub(crate) reference: String,
    /// The start of the modeline, or of the record.
    pub(crate) position: Position,
}

impl Declaration {
    /// The warning that the schema is not available, for a declaration in `file`.
    pub(crate) fn report_unavailable(&self, file: &Arc<str>) -> Diagnostic {
        let message = Skip::SchemaUnavailable(self.reference.clone()).to_string();
        Diagnostic::at(file, self.position, SCHEMA_UNAVAILABLE.at("", message))
    }
}

/// The declarations in one batch.
pub(crate) struct Declarations<'a> {
    batch: &'a Batch,
    /// The first line of each YAML document, with its modeline.
    modelines: Vec<(usize, Option<Declaration>)>,
}

impl<'a> Declarations<'a> {
    pub(crate) fn new(batch: &'a Batch) -> Self {
        let text = batch.text();
        let modelines = match batch.get_converted_syntax() {
            Some(Syntax::Yaml) if KEYWORD.find(text).is_some() => find_modelines(text),
            Some(Syntax::Markdown) => vec![(1, find_front_matter_modeline(text))],
            Some(Syntax::Toml) => vec![(1, find_toml_directive(text, 0))],
            _ => Vec::new(),
        };
        Self { batch, modelines }
    }

    /// The declaration of `record`. A modeline overrides a member.
    pub(crate) fn find_for_record(&self, record: RawRecord<'_>) -> Option<Declaration> {
        let index = self.modelines.partition_point(|(line, _)| *line <= record.start.line);
        let modeline = index.checked_sub(1).and_then(|index| self.modelines[index].1.clone());
        modeline.or_else(|| find_member(record))
    }

    /// Those of the records, and then those of documents that are empty or do not parse.
    pub(super) fn list_all(&self) -> impl Iterator<Item = Declaration> {
        let of_records = self.batch.records().filter_map(|record| self.find_for_record(record));
        let modelines = self.modelines.iter().filter_map(|(_, modeline)| modeline.clone());
        let unparsed = self.batch.broken_text().and_then(|text| {
            let is_markdown = self.batch.get_converted_syntax() == Some(Syntax::Markdown);
            let text = if is_markdown { get_front_matter(text) } else { text };
            let start = text.trim_ascii_start();
            let is_json = start.starts_with(b"{") && !start.starts_with(b"{{");
            let pattern = match self.batch.get_converted_syntax() {
                Some(Syntax::Yaml | Syntax::Toml | Syntax::Markdown) if !is_json => {
                    &UNPARSED_UNINDENTED
                }
                _ => &UNPARSED,
            };
            find_unparsed(pattern, text, Position::START)
        });
        of_records.chain(modelines).chain(unparsed)
    }
}

fn find_member(record: RawRecord<'_>) -> Option<Declaration> {
    #[derive(Deserialize)]
    struct Root {
        #[serde(rename = "$schema")]
        schema: Option<serde_json::Value>,
    }
    let json = record.json;
    // The name may be spelt with escapes for `$` and lower-case letters.
    let is_name_escape =
        |index: usize| matches!(json[index + 4..], [b'2', b'4', ..] | [b'6' | b'7', ..]);
    let may_have_member =
        KEYWORD.find(json).is_some() || ASCII_ESCAPE.find_iter(json).any(is_name_escape);
    if !may_have_member || record.is_list_item() {
        return None;
    }
    let root = match json.trim_ascii_start().starts_with(b"{") {
        true => serde_json::from_slice::<Root>(json).map(|root| root.schema),
        false => serde_json::from_slice::<IgnoredAny>(json).map(|_| None),
    };
    match root {
        Ok(schema) => {
            Some(Declaration { reference: schema?.as_str()?.into(), position: record.start })
        }
        Err(_) => find_unparsed(&UNPARSED, json, record.start),
    }
}

fn find_unparsed(
    pattern: &LazyLock<Option<Regex>>,
    text: &[u8],
    position: Position,
) -> Option<Declaration> {
    KEYWORD.find(text).or_else(|| memchr::memmem::find(text, b"#:schema"))?;
    let captures = pattern.as_ref()?.captures(text)?;
    Some(Declaration { reference: String::from_utf8_lossy(&captures[1]).into(), position })
}

/// The start of the Markdown `text`, up to its closing fence. An example in the body declares nothing.
fn get_front_matter(text: &[u8]) -> &[u8] {
    let utf8_prefix = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    strip_markdown_body(utf8_prefix).as_bytes()
}

fn find_front_matter_modeline(text: &[u8]) -> Option<Declaration> {
    let text = get_front_matter(text);
    match text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).starts_with(b"+++") {
        true => find_toml_directive(text, 1),
        false => find_modelines(text).into_iter().find_map(|(_, modeline)| modeline),
    }
}

/// The `#:schema` comment that taplo honours, among the comments before the first key.
fn find_toml_directive(text: &[u8], skipped_line_count: usize) -> Option<Declaration> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let lines = (1..).zip(text.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii));
    let mut header =
        lines.skip(skipped_line_count).take_while(|(_, line)| matches!(line, [] | [b'#', ..]));
    header.find_map(|(line_number, line)| {
        let operand = line.strip_prefix(b"#:schema")?;
        operand.first().is_some_and(u8::is_ascii_whitespace).then(|| Declaration {
            reference: String::from_utf8_lossy(operand.trim_ascii()).into(),
            position: Position { line: line_number, column: 1 },
        })
    })
}

/// The first line of each document of a YAML stream, with its first modeline.
///
/// A modeline is in the comments before a document's content. After that, a line may be part of a
/// block scalar, so only an unindented `# yaml-language-server:` counts. It belongs to the document
/// of the next content.
fn find_modelines(text: &[u8]) -> Vec<(usize, Option<Declaration>)> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let (mut documents, mut pending, mut is_in_header) = (vec![(1, None)], None, true);
    // YAML also breaks lines at CR, which positions do not count.
    let lines = (1..).zip(text.split(|byte| *byte == b'\n')).flat_map(|(number, line)| {
        line.split(|byte| *byte == b'\r').map(move |line| (number, line))
    });
    for (line_number, line) in lines {
        let is_marker = (line.starts_with(b"---") || line.starts_with(b"..."))
            && line.get(3).is_none_or(u8::is_ascii_whitespace);
        if is_marker {
            documents.push((line_number, None));
            is_in_header = true;
        }
        let content = line[if is_marker { 3 } else { 0 }..].trim_ascii_start();
        match content.first() {
            Some(b'#') if pending.is_none() && KEYWORD.find(content).is_some() => {
                let captures = MODELINE.as_ref().and_then(|pattern| pattern.captures(content));
                let captures =
                    captures.filter(|it| is_in_header || line[0] == b'#' && it.get(1).is_some());
                pending = captures.map(|captures| Declaration {
                    reference: String::from_utf8_lossy(&captures[2])
                        .trim_matches(['"', '\''])
                        .into(),
                    position: Position {
                        line: line_number,
                        column: 1 + line.len() - content.len(),
                    },
                });
            }
            None | Some(b'#') => {}
            Some(b'%') if is_in_header => {}
            Some(_) => {
                is_in_header = false;
                documents
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.1 = it.1.take().or(pending.take()));
            }
        }
    }
    documents.last_mut().into_iter().for_each(|it| it.1 = it.1.take().or(pending.take()));
    documents
}

/// The first declaration in the text of `source`, found without parsing it.
pub(crate) fn scan_source(source: &Source) -> Result<Option<Declaration>, Error> {
    const CHUNK_BYTES: usize = 1 << 20;
    /// Each chunk repeats this much of the previous one, so that no declaration is cut.
    const OVERLAP_BYTES: usize = 8 << 10;

    let (mut text, mut chunk) = (source.open_text()?, Vec::new());
    let mut scan = || -> io::Result<_> {
        loop {
            let is_last =
                text.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut chunk)? < CHUNK_BYTES;
            let found = UNPARSED.as_ref().and_then(|pattern| pattern.find(&chunk));
            if is_last || found.is_some_and(|found| found.end() < chunk.len()) {
                return Ok(find_unparsed(&UNPARSED, &chunk, Position::START));
            }
            chunk.drain(..chunk.len() - OVERLAP_BYTES);
        }
    };
    scan().map_err(|cause| Error::Read(source.name.clone(), cause))
}
