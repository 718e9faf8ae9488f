//! A pattern of a schema, which is matched as generated code would match it: by a [`Scan`] if it
//! allows one, and else by the regex engine.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use trueform_schema::scan;

use crate::codec::pattern::Scan;
use crate::regex::Regex;

#[derive(Debug)]
pub(super) struct Matcher {
    pub(super) source: Box<str>,
    pub(super) regex: Regex,
    /// Compiled on first use, as a document reaches few patterns of a large schema.
    steps: OnceLock<Option<Box<[Step]>>>,
}

/// A [`scan::Step`], with a table for the ASCII characters of a class.
#[derive(Debug)]
enum Step {
    Literal(String),
    Class {
        has_ascii: Box<[bool; 128]>,
        ranges: Box<[RangeInclusive<char>]>,
        count: RangeInclusive<usize>,
    },
    Group(Box<[Step]>, RangeInclusive<usize>),
    End,
}

impl Matcher {
    pub(super) fn new(source: &str, regex: Regex) -> Self {
        Self { source: source.into(), regex, steps: OnceLock::new() }
    }

    /// Whether the pattern matches `text`. `None` if it needs the regex engine.
    #[inline]
    pub(super) fn scan_text(&self, text: &str) -> Option<bool> {
        let steps = self.steps.get_or_init(|| {
            Some(compile_steps(&scan::Pattern::parse(&self.source, self.regex.is_unicode)?.steps))
        });
        Some(run_steps(steps.as_ref()?, Scan::new(text)).is_match())
    }
}

fn compile_steps(steps: &[scan::Step]) -> Box<[Step]> {
    let to_range =
        |it: &scan::Count| it.min as usize..=it.max.map_or(usize::MAX, |max| max as usize);
    let compile = |step: &scan::Step| match step {
        scan::Step::Literal(text) => Step::Literal(text.clone()),
        scan::Step::Class(class, count) => {
            let ranges: Box<[_]> = class.iter().map(|range| range.start()..=range.end()).collect();
            let has_ascii = std::array::from_fn(|byte| contains(&ranges, char::from(byte as u8)));
            Step::Class { has_ascii: Box::new(has_ascii), ranges, count: to_range(count) }
        }
        scan::Step::Group(group, count) => Step::Group(compile_steps(group), to_range(count)),
        scan::Step::End => Step::End,
    };
    steps.iter().map(compile).collect()
}

fn contains(ranges: &[RangeInclusive<char>], character: char) -> bool {
    ranges.iter().any(|range| range.contains(&character))
}

fn run_steps<'t>(steps: &[Step], mut scan: Scan<'t>) -> Scan<'t> {
    for step in steps {
        scan = match step {
            _ if !scan.is_match() => break,
            Step::Literal(text) => scan.literal(text),
            Step::Class { has_ascii, ranges, count } => scan.chars(count.clone(), |c| {
                has_ascii.get(c as usize).copied().unwrap_or_else(|| contains(ranges, c))
            }),
            Step::Group(group, count) => scan.repeat(count.clone(), |scan| run_steps(group, scan)),
            Step::End => scan.end(),
        };
    }
    scan
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compiled_patterns_agree_with_the_ecma_262_engine() {
        let atoms = r"a . \. \- \_ \< \a \z \A \d \D \w \W \s \S \x41 \u0041 \u{41} \U00000041 \pL \t \v 😀 ] [^a] [\s\d] [^\S] [\w-] [\w-.] [a-z-9] [--a] []a] [a&&b] [[:digit:]] [\b] [\u0080-\uFFFF] (a|A) (?i:a) (?:a.)";
        let texts = "|a|A|aa|z|-|.|_|<|1|٣|é|]|d]|&|\t|\n|\r|\u{b}|\u{7}|\u{8}|\u{85}|\u{a0}|\u{2028}|\u{feff}|😀|😀😀|a😀";
        let mut compiled_count = 0;
        // `\-` outside a class is valid only without the `u` flag.
        for (atom, prefix) in atoms.split(' ').flat_map(|atom| [(atom, "-"), (atom, r"\-")]) {
            for quantifier in ["", "?", "*", "+?", "{2}", "{1, 2}"] {
                let source = format!("^{prefix}{atom}{quantifier}$");
                let Ok(regex) = Regex::new(&source) else { continue };
                let matcher = Matcher::new(&source, regex);
                compiled_count += usize::from(matcher.scan_text("").is_some());
                for text in texts.split('|').map(|text| format!("-{text}")) {
                    let expected = matcher.regex.is_match(&text);
                    let actual = matcher.scan_text(&text).or(expected);
                    assert_eq!(actual, expected, "{source} on {text:?}");
                }
            }
        }
        assert!(compiled_count > 150, "{compiled_count}");
    }
}
