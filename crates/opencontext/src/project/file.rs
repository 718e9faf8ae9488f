//! One file of a project: its members, and the way from a pointer to its place in the text.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use trueform_core::format::CheckedFile;
use trueform_core::{Diagnostic, codec};
use trueform_load::syntax::{self, Document, ParseOptions};
use trueform_load::yaml;

use super::{embedded, secrets};
use crate::rules::{FRONT_MATTER, SECRET_DETECTED};
use crate::{Finding, Limits, Map, Value, Violation};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Syntax {
    Json,
    Yaml,
    Markdown,
}

impl Syntax {
    /// `None` for an extension that a collection does not pick up unasked.
    pub(super) fn from_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "json" => Some(Self::Json),
            "yaml" | "yml" => Some(Self::Yaml),
            "md" | "markdown" => Some(Self::Markdown),
            _ => None,
        }
    }
}

pub(super) struct File {
    pub(super) path: PathBuf,
    text: String,
    syntax: Syntax,
    /// All of the file, or its front matter. `None` if it does not parse.
    document: Option<Document>,
    /// `None` if it does not parse, or is no object.
    pub(super) members: Option<Map>,
    /// The restricting members of front matter that is read as content.
    pub(super) ignored_restrictions: Map,
    /// Findings that have no position in the text yet.
    pub(super) findings: Vec<Finding>,
    /// See `CheckedFile::related_findings`.
    pub(super) related_findings: Vec<(PathBuf, Finding)>,
    faults: Vec<Diagnostic>,
    /// Whether excerpts of `text` must be masked.
    has_secret: bool,
}

impl File {
    pub(super) fn parse(path: PathBuf, text: String, syntax: Syntax, limits: Limits) -> Self {
        let (findings, related_findings, faults) = Default::default();
        let mut file = Self {
            path,
            text,
            syntax,
            document: None,
            members: None,
            ignored_restrictions: Map::new(),
            findings,
            related_findings,
            faults,
            has_secret: false,
        };
        match file.read(limits) {
            Ok(members) => file.members = Some(members),
            Err(fault) => file.faults.push(*fault),
        }
        file
    }

    /// A file that has no text.
    pub(super) fn broken(path: PathBuf, finding: Finding) -> Self {
        let (text, findings, faults) = (String::new(), vec![finding], Vec::new());
        Self {
            path,
            text,
            syntax: Syntax::Markdown,
            document: None,
            members: None,
            ignored_restrictions: Map::new(),
            findings,
            related_findings: Vec::new(),
            faults,
            has_secret: false,
        }
    }

    pub(super) fn has_array_root(&self) -> bool {
        self.document.as_ref().is_some_and(|it| it.json().trim_ascii_start().starts_with(b"["))
    }

    /// Reports each kind of secret in `content`, which the member at `pointer` gives.
    pub(super) fn check_secrets(&mut self, content: &Value, pointer: &str) {
        let detected = match content {
            Value::String(text) => secrets::find_secrets(text.as_bytes()),
            structured => secrets::find_secrets(&codec::to_vec(structured)),
        };
        for (kind, _) in detected {
            self.has_secret = true;
            let finding = SECRET_DETECTED.at(pointer, format!("the content seems to have {kind}"));
            let mut in_source = secrets::find_secrets(self.text.as_bytes()).into_iter();
            match in_source.find(|(other_kind, _)| *other_kind == kind) {
                Some((_, span)) => self.faults.push(Diagnostic::new(finding, span)),
                None => self.findings.push(finding),
            }
        }
    }

    pub(super) fn finish(mut self, limits: Limits) -> CheckedFile {
        // A file that the manifest names twice is checked twice.
        let mut seen = HashSet::new();
        self.findings.retain(|it| seen.insert((it.code, it.pointer.clone(), it.message.clone())));
        let findings = std::mem::take(&mut self.findings);
        let faults = self.document.take().unwrap_or_default().locate_findings(findings, limits);
        self.faults.extend(faults);
        self.faults.sort_by_key(|fault| fault.span.start);
        let text = match self.faults.is_empty() {
            true => String::new(),
            false if self.has_secret => secrets::mask_tokens(&self.text),
            false => self.text,
        };
        CheckedFile {
            path: self.path,
            text,
            faults: self.faults,
            related_findings: self.related_findings,
            skip_reason: None,
        }
    }

    fn read(&mut self, limits: Limits) -> Result<Map, Box<Diagnostic>> {
        let (text, syntax, body) = match self.syntax {
            Syntax::Json => (&self.text[..], syntax::Syntax::Json, None),
            Syntax::Yaml => (&self.text[..], syntax::Syntax::Yaml, None),
            Syntax::Markdown => match front_matter(&self.text) {
                Some((end, body)) => {
                    let body = Some(body).filter(|body| !body.chars().all(is_javascript_space));
                    (&self.text[..end], syntax::Syntax::Yaml, body)
                }
                None => {
                    self.ignored_restrictions = embedded::find_restrictions(&self.text);
                    let warning = near_front_matter(&self.text).or_else(|| {
                        let message = "this front matter is read as content, since the first line is not exactly `---`, or no such line closes it";
                        let has_restrictions = !self.ignored_restrictions.is_empty();
                        has_restrictions.then(|| Diagnostic::new(FRONT_MATTER.at("", message), 0..0))
                    });
                    self.faults.extend(warning);
                    ("", syntax::Syntax::Yaml, Some(self.text.as_str()))
                }
            },
        };
        let body = body.map(Value::from);
        let options = ParseOptions { merges_keys: false, splits_lists: false };
        let file_limits = syntax::compute_file_limits(syntax, limits);
        let documents = syntax::parse_documents(text.as_bytes(), syntax, file_limits, options);
        let documents: Vec<_> = documents.into_iter().take(2).collect::<Result<_, _>>()?;
        let first = documents.into_iter().next().unwrap_or_default();
        if let Some(offset) = first.get_second_document_offset() {
            let message = "found a second document, expected one in this file";
            self.faults.push(Diagnostic::new(yaml::SYNTAX.at("", message), offset..offset));
        }
        let document = self.document.insert(first);
        let value = document.decode(limits)?;
        let mut members = match value {
            Value::Object(members) => members,
            Value::Null if self.syntax == Syntax::Markdown => Map::new(),
            other => {
                let finding = Violation::wrong_type(other.type_name(), "an object").into();
                return Err(document.locate_findings(vec![finding], limits).swap_remove(0).into());
            }
        };
        fill(&mut members, body.map(|body| ("content", body)));
        Ok(members)
    }
}

fn is_javascript_space(c: char) -> bool {
    c == '\u{feff}' || c.is_whitespace() && c != '\u{85}'
}

/// Adds those of `defaults` that `members` lacks.
pub(super) fn fill<'a>(members: &mut Map, defaults: impl IntoIterator<Item = (&'a str, Value)>) {
    for (name, value) in defaults {
        if !members.contains_key(name) {
            members.insert(name.into(), value);
        }
    }
}

/// Where the front matter ends, and the body after it, without one blank line at its start.
pub(super) fn front_matter(text: &str) -> Option<(usize, &str)> {
    let is_fence = |line: &str| matches!(line, "---\n" | "---\r\n" | "---");
    let mut lines = text.split_inclusive('\n');
    let mut end = lines.next().filter(|first| is_fence(first))?.len();
    for line in lines {
        if is_fence(line) {
            let body = &text[end + line.len()..];
            return Some((
                end,
                body.strip_prefix("\r\n").or(body.strip_prefix('\n')).unwrap_or(body),
            ));
        }
        end += line.len();
    }
    None
}

/// A warning if a text with no front matter starts with `---` and a line like `name: value`.
fn near_front_matter(text: &str) -> Option<Diagnostic> {
    let start = text.len() - text.trim_start().len();
    let mut lines =
        text[start..].split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let first = lines.next().filter(|line| *line == "---")?;
    lines
        .find(|line| !line.starts_with('#'))?
        .split_once(':')
        .filter(|(name, _)| !name.contains(' '))?;
    let cause = match &text[start + first.len()..] {
        _ if start > 0 => "it is not at the very start of the file",
        rest if !rest.starts_with('\n') && !rest.starts_with("\r\n") => {
            "its line does not end right after it"
        }
        _ => "no line of just `---` closes it",
    };
    let message =
        format!("this `---` starts no front matter, since {cause}; all that follows is content");
    Some(Diagnostic::new(FRONT_MATTER.at("", message), start..start + first.len()))
}
