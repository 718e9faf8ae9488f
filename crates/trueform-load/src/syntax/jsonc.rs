//! JSONC and JSON5, through the syntax tree of `jsonc-parser`.

use std::ops::Range;

use jsonc_parser::ast::{ObjectPropName, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use trueform_core::message::quote;
use trueform_core::source::is_conflict_marker;
use trueform_core::{Diagnostic, Finding, Limits, rules};

use super::number::{convert_radix, describe_excess_digits, normalize_decimal, split_sign};
use super::{
    Document, JSON5_NOT_JSON, JSON5_SYNTAX, JSONC_SYNTAX, ParseOptions, ParseResult, Syntax, json5,
};

/// `offset` is that of `text` in its file.
pub(super) fn parse(
    text: &str,
    offset: usize,
    syntax: Syntax,
    limits: Limits,
    options: ParseOptions,
) -> Result<Vec<ParseResult>, Box<Diagnostic>> {
    let is_json5 = syntax == Syntax::Json5;
    let rule = if is_json5 { JSON5_SYNTAX } else { JSONC_SYNTAX };
    let grammar = jsonc_parser::ParseOptions {
        allow_comments: true,
        allow_trailing_commas: true,
        allow_missing_commas: false,
        allow_loose_object_property_names: is_json5,
        allow_single_quoted_strings: is_json5,
        allow_hexadecimal_numbers: is_json5,
        allow_unary_plus_numbers: is_json5,
        allow_bare_decimal_point_numbers: is_json5,
        allow_non_finite_numbers: is_json5,
        allow_extended_string_escapes: is_json5,
    };
    let describe_error = |error: ParseError| {
        let (start, end) = (error.range().start, error.range().end);
        let before = text.get(..start).unwrap_or_default();
        let line_start = before.rfind('\n').map_or(0, |index| index + 1);
        let finding = match error.kind() {
            ParseErrorKind::NestingDepthExceeded => limits.too_deep().into(),
            _ if is_conflict_marker(&text.as_bytes()[line_start..]) => rules::CONFLICT_MARKER
                .at("", format!("found a merge-conflict marker, expected {syntax}")),
            kind => {
                let mut message = kind.to_string();
                message.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
                rule.at("", message)
            }
        };
        Diagnostic::new(finding, offset + start..offset + end)
    };
    let masked_text = is_json5.then(|| json5::mask_text(text));
    if let Some(span) = masked_text.as_deref().and_then(json5::find_comment_separator) {
        let message = "found U+2028 or U+2029 inside a `//` comment, expected a line feed";
        let span = offset + span.start..offset + span.end;
        return Err(Diagnostic::new(rule.at("", message), span).into());
    }
    let parsed_text = masked_text.as_deref().unwrap_or(text);
    let tree = jsonc_parser::parse_to_ast(parsed_text, &Default::default(), &grammar);
    let root = tree.map_err(describe_error)?.value.ok_or_else(|| {
        Diagnostic::new(rule.at("", format!("found no value, expected {syntax}")), offset..offset)
    })?;
    let write_document = |value, is_item| {
        let mut writer =
            Writer { document: Document::new(syntax), text, parsed_text, offset, limits };
        writer.document.is_item = is_item;
        writer.write_value(value, 0).map(|()| writer.document)
    };
    Ok(match &root {
        Value::Array(array) if options.splits_lists && !array.elements.is_empty() => {
            array.elements.iter().map(|item| write_document(item, true)).collect()
        }
        root => vec![write_document(root, false)],
    })
}

struct Writer<'a> {
    document: Document,
    text: &'a str,
    /// `text` as the parser saw it, which for JSON5 is masked.
    parsed_text: &'a str,
    offset: usize,
    limits: Limits,
}

impl Writer<'_> {
    fn write_value(&mut self, value: &Value<'_>, depth: usize) -> Result<(), Box<Diagnostic>> {
        let span = self.get_span(value);
        match value {
            Value::NullKeyword(_) => self.document.push_token("null", span),
            Value::BooleanLit(flag) => self.document.push_token(&flag.value.to_string(), span),
            Value::StringLit(string) => self.write_string(&string.value, string)?,
            Value::NumberLit(number) => match convert_number(number.value) {
                Ok(digits) => self.document.push_token(&digits, span),
                Err(finding) => return Err(Diagnostic::new(finding, span).into()),
            },
            _ if depth >= self.limits.depth() => {
                return Err(Diagnostic::new(self.limits.too_deep().into(), span).into());
            }
            Value::Array(array) => {
                self.document.push_token("[", span);
                for (index, item) in array.elements.iter().enumerate() {
                    self.document.push_separator(index);
                    self.write_value(item, depth + 1)?;
                }
                self.document.json.push(b']');
            }
            Value::Object(object) => {
                self.document.push_token("{", span);
                for (index, member) in object.properties.iter().enumerate() {
                    self.document.push_separator(index);
                    self.write_name(&member.name)?;
                    self.write_value(&member.value, depth + 1)?;
                }
                self.document.json.push(b'}');
            }
        }
        Ok(())
    }

    fn write_name(&mut self, name: &ObjectPropName<'_>) -> Result<(), Box<Diagnostic>> {
        match name {
            ObjectPropName::String(string) => self.write_string(&string.value, string)?,
            // The parser also takes numbers and hyphenated words, which JSON5 does not.
            ObjectPropName::Word(_) => {
                let source = self.text.get(name.start()..name.end()).unwrap_or_default();
                let decoded = json5::decode_name(source).ok_or_else(|| {
                    let message =
                        format!("the name {} is not an identifier; quote it", quote(source));
                    Diagnostic::new(JSON5_SYNTAX.at("", message), self.get_span(name))
                })?;
                self.document.push_string(&decoded, self.get_span(name));
            }
        }
        self.document.json.push(b':');
        Ok(())
    }

    /// Writes the string `node`, which the parser has read as `value` from `parsed_text`.
    fn write_string(&mut self, value: &str, node: &impl Ranged) -> Result<(), Box<Diagnostic>> {
        let (range, span) = (node.start()..node.end(), self.get_span(node));
        let source = self.text.get(range.clone()).unwrap_or_default();
        if self.parsed_text.get(range) == Some(source) {
            self.document.push_string(value, span);
        } else {
            let decoded = json5::decode_string(source).ok_or_else(|| {
                let message = r"the string has a `\u` escape that is malformed or half of a pair";
                Diagnostic::new(JSON5_SYNTAX.at("", message), span.clone())
            })?;
            self.document.push_string(&decoded, span);
        }
        Ok(())
    }

    fn get_span(&self, node: &impl Ranged) -> Range<usize> {
        self.offset + node.start()..self.offset + node.end()
    }
}

fn convert_number(text: &str) -> Result<String, Finding> {
    let (sign, unsigned) = split_sign(text);
    match unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")) {
        Some(digits) => {
            Ok(sign.to_owned() + &convert_radix(digits, 16).ok_or_else(describe_excess_digits)?)
        }
        None => normalize_decimal(text)
            .ok_or_else(|| JSON5_NOT_JSON.at("", format!("JSON has no number `{text}`"))),
    }
}
