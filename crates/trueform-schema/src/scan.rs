//! Compiles a `pattern` to steps that `trueform-core` can match with no regex engine.
//!
//! A scan never backtracks. That is correct when the next character always decides whether a
//! repetition continues, which is proved here. Other patterns need the regex engine.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look};

use crate::pattern::translate_exactly;

/// A class with more ranges would be pages of code.
const MAX_RANGES: usize = 24;

/// A longer pattern would be a chain of calls too long to read.
const MAX_BYTES: usize = 200;

/// Each level of groups doubles the work of the proof.
const MAX_GROUPS: usize = 8;

/// A pattern that is anchored at the start, and needs no backtracking.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// As the schema has it, in the syntax of ECMA-262.
    pub source: String,
    /// What must match from the start of a text, in order.
    pub steps: Vec<Step>,
}

/// One part of a [`Pattern`].
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Exactly this text.
    Literal(String),
    /// Characters of a class.
    Class(ClassUnicode, Count),
    /// Repetitions of a group, which never matches the empty string.
    Group(Vec<Step>, Count),
    /// The end of the text.
    End,
}

/// Inclusive bounds on a number of repetitions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names are self-explanatory")]
pub struct Count {
    pub min: u32,
    pub max: Option<u32>,
}

impl Pattern {
    /// Returns `None` if no scan matches `source` as ECMA-262 does, with the `u` flag if `is_unicode`.
    pub fn parse(source: &str, is_unicode: bool) -> Option<Self> {
        (source.len() <= MAX_BYTES && source.matches('(').count() <= MAX_GROUPS).then_some(())?;
        let translated = translate(source, is_unicode)?;
        let hir = regex_syntax::parse(&translated).ok()?;
        let HirKind::Concat(parts) = hir.kind() else { return None };
        let is_look = |part: &Hir, look| *part.kind() == HirKind::Look(look);
        let (middle, end) = match &parts[..] {
            [start, ..] if !is_look(start, Look::Start) => return None,
            [_, middle @ .., end] if is_look(end, Look::End) => (middle, Some(Step::End)),
            [_, middle @ ..] => (middle, None),
            [] => return None,
        };
        let mut steps = compile_steps(middle)?;
        find_first_chars(&steps, ClassUnicode::empty())?;
        (is_unicode || steps.iter().all(is_same_in_utf16)).then_some(())?;
        steps.extend(end);
        Some(Self { source: source.into(), steps })
    }

    /// Returns the text that each match starts with.
    pub fn get_prefix(&self) -> &str {
        if let Some(Step::Literal(text)) = self.steps.first() { text } else { "" }
    }

    /// Returns `true` only if no string matches both patterns, by their first characters.
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.list_leading_classes().zip(other.list_leading_classes()).any(|(mut left, right)| {
            left.intersect(&right);
            left.ranges().is_empty()
        })
    }

    /// Returns a class for each character of the prefix, and for the next if that is known.
    fn list_leading_classes(&self) -> impl Iterator<Item = ClassUnicode> {
        let prefix = self.get_prefix();
        let next = match self.steps.get(usize::from(!prefix.is_empty())) {
            Some(Step::Class(class, Count { min: 1.., .. })) => Some(class.clone()),
            _ => None,
        };
        prefix.chars().map(|c| ClassUnicode::new([ClassUnicodeRange::new(c, c)])).chain(next)
    }
}

/// Returns `true` only if `source` matches every string, with the `u` flag if `is_unicode`.
pub fn matches_every_string(source: &str, is_unicode: bool) -> bool {
    translate(source, is_unicode)
        .is_some_and(|regex| jsonschema_regex::matches_every_string(&regex))
}

/// Returns `source` in the syntax of the `regex` crate, if its literals mean the same there.
fn translate(source: &str, is_unicode: bool) -> Option<String> {
    translate_exactly(source).filter(|_| is_unicode || source.chars().all(|c| c.len_utf16() == 1))
}

/// Whether `step` matches the same strings when a character past U+FFFF counts as two surrogates.
fn is_same_in_utf16(step: &Step) -> bool {
    match step {
        Step::Class(class, count) => {
            let contains = |c| class.iter().any(|range| (range.start()..=range.end()).contains(&c));
            let membership = ['\u{d7ff}', '\u{e000}', '\u{10000}'].map(contains);
            membership == [false; 3]
                || membership == [true; 3] && count.min <= 1 && count.max.is_none()
        }
        Step::Group(group, _) => group.iter().all(is_same_in_utf16),
        Step::Literal(_) | Step::End => true,
    }
}

fn compile_steps(parts: &[Hir]) -> Option<Vec<Step>> {
    const ONCE: Count = Count { min: 1, max: Some(1) };
    let mut steps = Vec::new();
    for part in parts {
        let next = match part.kind() {
            HirKind::Literal(literal) => {
                vec![Step::Literal(String::from_utf8(literal.0.to_vec()).ok()?)]
            }
            HirKind::Class(Class::Unicode(class))
                if (1..=MAX_RANGES).contains(&class.ranges().len()) =>
            {
                vec![Step::Class(class.clone(), ONCE)]
            }
            HirKind::Capture(group) => compile_steps(std::slice::from_ref(&group.sub))?,
            HirKind::Concat(parts) => compile_steps(parts)?,
            HirKind::Repetition(repetition) => {
                let count = Count { min: repetition.min, max: repetition.max };
                match &compile_steps(std::slice::from_ref(&repetition.sub))?[..] {
                    [Step::Class(class, ONCE)] => vec![Step::Class(class.clone(), count)],
                    group => vec![Step::Group(group.to_vec(), count)],
                }
            }
            _ => return None,
        };
        for step in next {
            match (steps.last_mut(), step) {
                (Some(Step::Literal(last)), Step::Literal(more)) => last.push_str(&more),
                (_, step) => steps.push(step),
            }
        }
    }
    Some(steps)
}

/// The characters that can start `steps` and what follows them, which starts with one of `follow`.
/// `None` if some repetition could both continue and stop at one character.
fn find_first_chars(steps: &[Step], mut follow: ClassUnicode) -> Option<ClassUnicode> {
    for step in steps.iter().rev() {
        let (first, count) = match step {
            Step::End => continue,
            Step::Literal(text) => {
                follow =
                    ClassUnicode::new(text.chars().take(1).map(|c| ClassUnicodeRange::new(c, c)));
                continue;
            }
            Step::Class(class, count) => (class.clone(), count),
            Step::Group(group, count) => {
                (!group.iter().all(can_match_empty)).then_some(())?;
                let first = find_first_chars(group, ClassUnicode::empty())?;
                let mut after_group = follow.clone();
                if count.max != Some(1) {
                    after_group.union(&first);
                }
                find_first_chars(group, after_group)?;
                (first, count)
            }
        };
        let mut overlap = first.clone();
        overlap.intersect(&follow);
        let is_decided = count.max == Some(count.min) || overlap.ranges().is_empty();
        is_decided.then_some(())?;
        if count.min == 0 {
            follow.union(&first);
        } else {
            follow = first;
        }
    }
    Some(follow)
}

fn can_match_empty(step: &Step) -> bool {
    matches!(step, Step::Class(_, count) | Step::Group(_, count) if count.min == 0)
}
