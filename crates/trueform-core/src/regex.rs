//! ECMA-262 patterns, matched within a budget.

use std::cell::Cell;
use std::sync::OnceLock;

use regress::BudgetedMatch;

use crate::message::quote;
use crate::{Violation, rules};

/// The backtracking steps that every match may take, and those for each byte of its text.
const FREE_STEPS: u64 = 10_000;
const FREE_STEPS_PER_BYTE: u64 = 32;

/// The further steps that the matches of one record share: about half a second.
pub(crate) const RESERVE_STEPS: u64 = 60_000_000;

/// How many bytes a pattern with `rescans_text` may read in one match.
const MAX_RESCANNED_BYTES: u64 = 1 << 30;

/// The engine compiles alternatives recursively.
pub(crate) const MAX_ALTERNATIVES: usize = 4000;

/// Each repetition of a group takes up to 100 bytes of the engine's stack.
const MAX_BYTES_FOR_REPEATED_GROUP: usize = 16 << 20;

/// A `pattern` in the source code, compiled on first use.
#[derive(Debug)]
pub struct Pattern {
    source: &'static str,
    regex: OnceLock<Option<Regex>>,
}

impl Pattern {
    /// Wraps `source` without compiling it.
    pub const fn new(source: &'static str) -> Self {
        Self { source, regex: OnceLock::new() }
    }

    /// Checks that it matches somewhere in `text`.
    pub fn check(&self, text: &str) -> Result<(), Violation> {
        let retry_match = |regex: &Regex| {
            let mut reserve = SHARED_RESERVE.get().unwrap_or(RESERVE_STEPS);
            let outcome = regex.retry_match(text, &mut reserve);
            SHARED_RESERVE.set(SHARED_RESERVE.get().and(Some(reserve)));
            outcome
        };
        let regex = self.regex.get_or_init(|| Regex::new(self.source).ok()).as_ref();
        match regex.and_then(|regex| regex.is_match(text).or_else(|| retry_match(regex))) {
            Some(true) => Ok(()),
            Some(false) => Err(Violation::mismatch(text, self.source)),
            None => Err(describe_exhaustion(text, self.source)),
        }
    }
}

thread_local! {
    /// The steps that are left for the record that this thread is decoding from text. A string type
    /// is given only its text, so the parser cannot pass them on.
    static SHARED_RESERVE: Cell<Option<u64>> = const { Cell::new(None) };
}

/// While it lives, all [`Pattern`]s of this thread share one reserve.
pub(crate) struct SharedReserve {
    is_outermost: bool,
}

impl SharedReserve {
    #[inline]
    pub(crate) fn enter() -> Self {
        let outer_steps = SHARED_RESERVE.get();
        SHARED_RESERVE.set(outer_steps.or(Some(RESERVE_STEPS)));
        Self { is_outermost: outer_steps.is_none() }
    }
}

impl Drop for SharedReserve {
    #[inline]
    fn drop(&mut self) {
        if self.is_outermost {
            SHARED_RESERVE.set(None);
        }
    }
}

/// A compiled `pattern`.
#[derive(Debug)]
pub(crate) struct Regex {
    engine: regress::Regex,
    pub(crate) is_unicode: bool,
    /// Whether one step can read the whole text. The engine counts only backtracking, and a
    /// lookaround or backreference that matches gives nothing back.
    rescans_text: bool,
    repeats_group: bool,
}

impl Regex {
    /// Compiles `source` with the `u` flag or, if it is invalid so, without.
    pub(crate) fn new(source: &str) -> Result<Self, regress::Error> {
        if source.matches('|').count() > MAX_ALTERNATIVES {
            return Err(regress::Error {
                text: format!("more than {MAX_ALTERNATIVES} alternatives, which is the limit"),
            });
        }
        let unicode = regress::Regex::with_flags(source, "u");
        let is_unicode = unicode.is_ok();
        let code_units: Vec<_> = source.encode_utf16().map(u32::from).collect();
        let engine =
            unicode.or_else(|_| regress::Regex::from_unicode(code_units.into_iter(), ""))?;
        let repeats_group = [")*", ")+", "){"].iter().any(|syntax| source.contains(syntax));
        Ok(Self { engine, is_unicode, rescans_text: rescans_text(source), repeats_group })
    }

    /// Whether it matches somewhere in `text`. `None` if that takes more than the free steps.
    pub(crate) fn is_match(&self, text: &str) -> Option<bool> {
        self.search(text, count_free_steps(text))
    }

    /// Retries a match with ever more steps, which it takes from `reserve`.
    pub(crate) fn retry_match(&self, text: &str, reserve: &mut u64) -> Option<bool> {
        let mut steps = count_free_steps(text);
        while steps < (*reserve).min(self.get_max_steps(text)) {
            steps = steps.saturating_mul(4).min(*reserve);
            *reserve -= steps;
            if let Some(is_match) = self.search(text, steps) {
                return Some(is_match);
            }
        }
        None
    }

    fn get_max_steps(&self, text: &str) -> u64 {
        if self.rescans_text { MAX_RESCANNED_BYTES / (text.len() as u64 + 1) } else { u64::MAX }
    }

    fn search(&self, text: &str, steps: u64) -> Option<bool> {
        if self.repeats_group && text.len() > MAX_BYTES_FOR_REPEATED_GROUP {
            return None;
        }
        let steps = steps.min(self.get_max_steps(text));
        // Without the `u` flag, a character past U+FFFF is two.
        let outcome = if self.is_unicode || text.is_ascii() {
            self.engine.find_from_budgeted(text, 0, steps)
        } else {
            self.engine.find_from_ucs2_budgeted(&Vec::from_iter(text.encode_utf16()), 0, steps)
        };
        match outcome {
            BudgetedMatch::BudgetExhausted => None,
            outcome => Some(!matches!(outcome, BudgetedMatch::NoMatch)),
        }
    }
}

#[cold]
pub(crate) fn describe_exhaustion(text: &str, source: &str) -> Violation {
    let message = format!("could not match {} against {source} within the budget", quote(text));
    Violation::new(&rules::PATTERN_BUDGET, message)
}

fn count_free_steps(text: &str) -> u64 {
    FREE_STEPS + FREE_STEPS_PER_BYTE * text.len() as u64
}

/// Whether the valid pattern `source` has a backreference, or a repetition in a lookaround.
fn rescans_text(source: &str) -> bool {
    // For each open group, whether it is a lookaround.
    let (mut open_groups, mut is_in_class) = (Vec::new(), false);
    let mut characters = source.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' if matches!(characters.next(), Some('1'..='9' | 'k')) => return true,
            '[' | ']' => is_in_class = character == '[',
            _ if is_in_class => {}
            '(' => {
                let rest = characters.as_str();
                open_groups
                    .push(["?=", "?!", "?<=", "?<!"].iter().any(|kind| rest.starts_with(kind)));
            }
            ')' => _ = open_groups.pop(),
            '*' | '+' | '{' if open_groups.contains(&true) => return true,
            _ => {}
        }
    }
    false
}
