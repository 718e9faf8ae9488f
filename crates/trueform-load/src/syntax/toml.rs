//! TOML, through the `toml` crate's tree with spans.

use std::ops::Range;

use toml::de::{DeTable, DeValue};
use trueform_core::source::is_conflict_marker;
use trueform_core::{Diagnostic, Finding, Limits, rules};

use super::number::{convert_radix, describe_excess_digits, normalize_decimal};
use super::{Document, ParseResult, Syntax, TOML_NOT_JSON, TOML_SYNTAX};

/// `offset` is that of `text` in its file.
pub(super) fn parse(text: &str, offset: usize, limits: Limits) -> ParseResult {
    let mut writer = Writer { document: Document::new(Syntax::Toml), offset, limits };
    let table = DeTable::parse(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        writer.create_error(describe_syntax_error(error.message(), text, span.start), span)
    })?;
    writer.write_value(&DeValue::Table(table.into_inner()), 0..text.len(), 0)?;
    Ok(writer.document)
}

/// Names a cause that is hard to see, if the line of `error_offset` has one.
fn describe_syntax_error(message: &str, text: &str, error_offset: usize) -> Finding {
    let before = text.get(..error_offset).unwrap_or_default();
    let line = text[before.rfind('\n').map_or(0, |index| index + 1)..].lines().next();
    match line.unwrap_or_default() {
        line if is_conflict_marker(line.as_bytes()) => {
            rules::CONFLICT_MARKER.at("", "found a merge-conflict marker, expected TOML")
        }
        line if line.starts_with("```") => {
            TOML_SYNTAX.at("", "found a Markdown code fence, expected TOML")
        }
        line if line.contains('\u{a0}') => TOML_SYNTAX.at(
            "",
            format!(
                "{message}; the line has a no-break space, which TOML does not take for a space"
            ),
        ),
        _ => TOML_SYNTAX.at("", message),
    }
}

struct Writer {
    document: Document,
    offset: usize,
    limits: Limits,
}

impl Writer {
    fn write_value(
        &mut self,
        value: &DeValue<'_>,
        span: Range<usize>,
        depth: usize,
    ) -> Result<(), Box<Diagnostic>> {
        let file_span = self.shift_span(span.clone());
        match value {
            DeValue::String(text) => self.document.push_string(text, file_span),
            DeValue::Datetime(datetime) => {
                // TOML 1.1 may omit the seconds, which RFC 3339 requires.
                let mut datetime = *datetime;
                if let Some(time) = &mut datetime.time {
                    time.second.get_or_insert(0);
                }
                self.document.push_string(&datetime.to_string(), file_span);
            }
            DeValue::Boolean(flag) => self.document.push_token(&flag.to_string(), file_span),
            DeValue::Integer(integer) => {
                let digits = match integer.radix() {
                    10 => normalize_decimal(integer.as_str())
                        .ok_or_else(|| TOML_SYNTAX.at("", "invalid integer")),
                    radix if integer.as_str().is_empty() => {
                        Err(TOML_SYNTAX.at("", format!("expected digits of radix {radix}")))
                    }
                    radix => {
                        convert_radix(integer.as_str(), radix).ok_or_else(describe_excess_digits)
                    }
                };
                let digits = digits.map_err(|finding| self.create_error(finding, span))?;
                self.document.push_token(&digits, file_span);
            }
            DeValue::Float(float) => {
                let digits = normalize_decimal(float.as_str()).ok_or_else(|| {
                    let message = format!("JSON has no number `{float}`");
                    self.create_error(TOML_NOT_JSON.at("", message), span)
                })?;
                self.document.push_token(&digits, file_span);
            }
            _ if depth >= self.limits.depth() => {
                return Err(self.create_error(self.limits.too_deep().into(), span));
            }
            DeValue::Array(items) => {
                self.document.push_token("[", file_span);
                for (index, item) in items.iter().enumerate() {
                    self.document.push_separator(index);
                    self.write_value(item.get_ref(), item.span(), depth + 1)?;
                }
                self.document.json.push(b']');
            }
            DeValue::Table(table) => {
                // The table's own order depends on the `toml` crate's features.
                let mut members = Vec::from_iter(table);
                members.sort_by_key(|(key, _)| key.span().start);
                self.document.push_token("{", file_span);
                for (index, (key, member)) in members.into_iter().enumerate() {
                    self.document.push_separator(index);
                    self.document.push_string(key.get_ref(), self.shift_span(key.span()));
                    self.document.json.push(b':');
                    self.write_value(member.get_ref(), member.span(), depth + 1)?;
                }
                self.document.json.push(b'}');
            }
        }
        Ok(())
    }

    fn shift_span(&self, span: Range<usize>) -> Range<usize> {
        self.offset + span.start..self.offset + span.end
    }

    fn create_error(&self, finding: Finding, span: Range<usize>) -> Box<Diagnostic> {
        Diagnostic::new(finding, self.shift_span(span)).into()
    }
}
