//! A pattern, as a chain of calls to core's `Scan`.

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::code::{concat_map, escape, quote};
use crate::model::pattern::{Count, Pattern, Step};

/// Emits the expression that checks `text`.
pub(super) fn emit_expression(pattern: &Pattern) -> String {
    let steps = concat_map(&pattern.steps, |step| emit_calls(std::slice::from_ref(step)) + "\n");
    format!("@Scan::new(text)\n{steps}.verdict({})", quote(&pattern.source))
}

fn emit_calls(steps: &[Step]) -> String {
    concat_map(steps, |step| match step {
        Step::Literal(text) => format!(".literal({})", quote(text)),
        Step::Class(class, count) if class.is_ascii() => {
            format!(".ascii({}, |byte| {})", emit_range(*count), emit_ascii_test(class))
        }
        Step::Class(class, count) => {
            format!(".chars({}, {})", emit_range(*count), emit_char_test(class))
        }
        Step::Group(group, count) => {
            format!(".repeat({}, |scan| scan{})", emit_range(*count), emit_calls(group))
        }
        Step::End => ".end()".into(),
    })
}

fn emit_range(count: Count) -> String {
    count.max.map_or_else(|| format!("{}..", count.min), |max| format!("{}..={max}", count.min))
}

fn emit_ascii_test(class: &ClassUnicode) -> String {
    let byte = |c: char| escape(&format!("b'{}'", (c as u8).escape_ascii()));
    match emit_alternatives(class, byte).as_str() {
        "b'0'..=b'9'" => "byte.is_ascii_digit()".into(),
        "b'a'..=b'z'" => "byte.is_ascii_lowercase()".into(),
        "b'A'..=b'Z'" => "byte.is_ascii_uppercase()".into(),
        "b'A'..=b'Z' | b'a'..=b'z'" => "byte.is_ascii_alphabetic()".into(),
        "b'0'..=b'9' | b'A'..=b'F' | b'a'..=b'f'" => "byte.is_ascii_hexdigit()".into(),
        other => format!("matches!(byte, {other})"),
    }
}

fn emit_char_test(class: &ClassUnicode) -> String {
    let mut listed = class.clone();
    let is_negated = class.ranges().last().is_some_and(|last| last.end() == char::MAX);
    if is_negated {
        listed.negate();
    }
    let mut tests = Vec::new();
    let space = build_space_class();
    let mut with_space = listed.clone();
    with_space.union(&space);
    if with_space == listed {
        listed.difference(&space);
        tests.push("@is_space(c)".to_owned());
    }
    if !listed.ranges().is_empty() {
        let literal = |c: char| escape(&format!("'{}'", c.escape_default()));
        tests.push(format!("matches!(c, {})", emit_alternatives(&listed, literal)));
    }
    match (is_negated, tests.is_empty()) {
        (true, true) => "|_| true".into(),
        (true, false) => format!("|c| !{}", tests.join(" && !")),
        _ if tests == ["@is_space(c)"] => "@is_space".into(),
        _ => format!("|c| {}", tests.join(" || ")),
    }
}

/// What `\s` matches.
fn build_space_class() -> ClassUnicode {
    let spaces = ('\0'..='\u{ffff}').filter(|c| trueform_core::__private::is_space(*c));
    ClassUnicode::new(spaces.map(|c| ClassUnicodeRange::new(c, c)))
}

fn emit_alternatives(class: &ClassUnicode, emit_char: impl Fn(char) -> String) -> String {
    let ranges = class.iter().map(|range| match (range.start(), range.end()) {
        (start, end) if start == end => emit_char(start),
        (start, end) => format!("{}..={}", emit_char(start), emit_char(end)),
    });
    ranges.collect::<Vec<_>>().join(" | ")
}
