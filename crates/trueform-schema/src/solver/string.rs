//! Builds strings.

use jsonschema_regex::StringSearch;

use super::conjunction::{Conjunction, Fact};
use super::pattern::Alphabet;
use super::search::Position;
use super::value::Extent;
use super::{Cause, Failure, Outcome, Search, Style, formats, words};
use crate::pattern::translate_conjuncts;
use crate::{Format, Instance};

/// The longest string that a value may need, in characters.
const MAX_REQUIRED_LENGTH: usize = 1 << 20;

/// How many random candidates are tried before a search of the patterns' automata.
const MAX_ATTEMPTS: usize = 64;

/// How many more, with any characters, are tried if that search is undecided.
const MAX_UNICODE_ATTEMPTS: usize = 32;

/// How many are tried for an optional name or unique item.
const MAX_OPTIONAL_ATTEMPTS: usize = 12;

/// The largest bound on the length, and the most excluded values, that the automata include.
const MAX_AUTOMATON_OPERAND: usize = 1500;

/// The most combinations of ways to fail the patterns that are searched.
const MAX_CASES: usize = 16;

/// What one search of the automata counts as.
const AUTOMATON_STEPS: usize = 2000;

/// Edits that make most strings violate a pattern or a format, each as a prefix and a suffix.
const CORRUPTIONS: [(&str, &str); 8] =
    [("", "!"), ("-", ""), ("", " %"), ("(", ""), ("", "{"), ("", "~"), (" ", ""), ("", "\n")];

/// The keywords and facts of a string.
struct Constraints<'a> {
    minimum: usize,
    maximum: usize,
    /// Each with whether it must match.
    patterns: Vec<(&'a str, bool)>,
    /// Each with whether the string must have it.
    formats: Vec<(Format, bool)>,
    /// A `format` that asserts nothing, or a kind of content. It is met where possible.
    annotated_format: Option<&'a str>,
}

fn has_contradiction<T: PartialEq>(outcomes: &[(T, bool)]) -> bool {
    outcomes.iter().any(|left| outcomes.iter().any(|right| left.0 == right.0 && left.1 != right.1))
}

impl<'a> Constraints<'a> {
    fn new<V: Instance>(conjunction: &Conjunction<'a, '_, V>) -> Self {
        let (minimum, maximum) = conjunction.intersect_counts(|it| it.length);
        let subschemas = || conjunction.subschemas();
        let mut constraints = Self {
            minimum,
            maximum,
            patterns: subschemas().filter_map(|it| Some((it.pattern.as_deref()?, true))).collect(),
            formats: subschemas().filter_map(|it| Some((it.asserted_format?, true))).collect(),
            annotated_format: subschemas()
                .find_map(|it| formats::get_annotated_format(&it.annotations)),
        };
        for fact in &conjunction.facts {
            match *fact {
                Fact::Pattern(pattern, is_match) => constraints.patterns.push((pattern, is_match)),
                Fact::NotFormat(format) => constraints.formats.push((format, false)),
                _ => {}
            }
        }
        constraints
    }

    /// Whether a format is required together with the absence of one that includes it.
    fn excludes_wider_format(&self) -> bool {
        let required = self.formats.iter().filter(|it| it.1);
        let mut wider = required.flat_map(|(format, _)| formats::list_wider_formats(*format));
        wider.any(|format| self.formats.contains(&(*format, false)))
    }
}

impl<'a, V: Instance> Search<'a, V> {
    pub(super) fn build_string(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        position: Position<'_>,
        extent: Extent,
    ) -> Outcome<V> {
        let constraints @ Constraints { minimum, maximum, .. } = &Constraints::new(conjunction);
        if minimum > maximum
            || has_contradiction(&constraints.patterns)
            || has_contradiction(&constraints.formats)
            || constraints.excludes_wider_format()
        {
            return Err(Failure::proved(Cause::String));
        }
        if *minimum > MAX_REQUIRED_LENGTH {
            return Err(Failure::unproved(Cause::SizeLimit));
        }
        let is_violation = conjunction.facts.iter().any(|it| matches!(it, Fact::Count(_)));
        let exact_length = match extent {
            _ if is_violation => Some(if *maximum < usize::MAX { *maximum } else { *minimum })
                .filter(|it| *it <= MAX_REQUIRED_LENGTH),
            Extent::Minimum if *minimum > 0 || self.style == Style::Extreme => Some(*minimum),
            Extent::Maximum if *maximum <= 10_000 => Some(*maximum),
            Extent::ShortMaximum if *maximum <= 64 => Some(*maximum),
            _ => None,
        };
        for attempt in 0..MAX_ATTEMPTS + MAX_UNICODE_ATTEMPTS {
            if attempt == MAX_ATTEMPTS {
                match self.search_automata(conjunction, constraints) {
                    Err(failure) if !failure.is_proved => {}
                    outcome => return outcome,
                }
            }
            // All strings may be taken, which is expensive to find out.
            if attempt == MAX_OPTIONAL_ATTEMPTS
                && self.is_optional
                && conjunction.used_values.is_some()
            {
                return Err(Failure::unproved(Cause::String));
            }
            let lengths =
                exact_length.filter(|_| attempt < 8).map_or((*minimum, *maximum), |it| (it, it));
            let text = self.propose_text(conjunction, constraints, lengths, position, attempt);
            self.spend_steps(2 + text.len() / 16)?;
            // At first a candidate must also have the preferred length and the annotated format.
            let annotated = constraints.annotated_format.filter(|_| {
                attempt < 24 && constraints.formats.is_empty() && self.style != Style::Extreme
            });
            let is_preferred = (lengths.0..=lengths.1).contains(&text.chars().count())
                && annotated
                    .and_then(formats::find_format)
                    .is_none_or(|it| V::has_format(&text, it));
            if is_preferred && let Some(value) = self.check_text(conjunction, constraints, &text) {
                return Ok(value);
            }
        }
        Err(Failure::unproved(Cause::String))
    }

    fn check_text(
        &self,
        conjunction: &Conjunction<'a, '_, V>,
        constraints: &Constraints<'_>,
        text: &str,
    ) -> Option<V> {
        let solver = self.view.solver;
        let is_valid = (constraints.minimum..=constraints.maximum).contains(&text.chars().count())
            && constraints
                .patterns
                .iter()
                .all(|(it, expected)| solver.is_match(it, text) == Some(*expected))
            && constraints
                .formats
                .iter()
                .all(|(it, expected)| V::has_format(text, *it) == *expected);
        is_valid.then(|| V::from_text(text)).filter(|value| !conjunction.is_excluded(value))
    }

    /// Draws a candidate from a format, a pattern or the word lists, depending on `attempt`.
    fn propose_text(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        constraints: &Constraints<'a>,
        lengths: (usize, usize),
        position: Position<'_>,
        attempt: usize,
    ) -> String {
        let alphabet = match attempt {
            _ if self.style == Style::Extreme && self.rng.bool() => Alphabet::Unicode,
            MAX_ATTEMPTS.. => Alphabet::Unicode,
            _ if attempt >= MAX_ATTEMPTS / 4 => Alphabet::PrintableAscii,
            _ => Alphabet::Preferred,
        };
        let is_extreme = alphabet == Alphabet::Unicode || attempt >= MAX_ATTEMPTS / 2;
        let asserted = constraints.formats.iter().find(|it| it.1).map(|it| it.0.as_str());
        let ignores_annotation =
            attempt >= 24 || self.style == Style::Extreme && self.draw_chance(20);
        let format = asserted.or(constraints.annotated_format.filter(|_| !ignores_annotation));
        let matching: Vec<_> = constraints.patterns.iter().filter(|it| it.1).collect();
        let generator =
            self.rng.choice(matching).and_then(|it| self.view.solver.get_generator(it.0));
        // Many patterns allow a word, which reads better than random characters.
        let tries_word =
            attempt == 0 && !is_extreme && (self.style == Style::Smallest || self.draw_chance(75));
        let prefers_pattern = if format.is_some() { attempt % 2 == 1 } else { !tries_word };
        let mut text = match generator.filter(|_| prefers_pattern) {
            Some(generator) => {
                let scheme = asserted
                    .filter(|_| attempt % 4 == 3)
                    .and_then(formats::get_prefix)
                    .unwrap_or_default();
                scheme.to_owned() + &generator.generate(&mut self.rng, lengths, alphabet)
            }
            None => match format
                .and_then(|it| formats::generate(&mut self.rng, it, lengths, is_extreme))
            {
                Some(text) => text,
                None if is_extreme => words::generate_characters(&mut self.rng, lengths),
                None => {
                    let suffix_limit = attempt
                        * (4 + conjunction.used_values.map_or(0, |it| it.len()))
                        + 4 * position.extra_range;
                    let name = if position.is_name || attempt > 3 { "" } else { position.name };
                    words::generate_text(&mut self.rng, name, lengths, suffix_limit)
                }
            },
        };
        let needs_mismatch = constraints.patterns.iter().any(|it| !it.1)
            || constraints.formats.iter().any(|it| !it.1);
        if needs_mismatch && attempt > 0 && self.rng.bool() {
            let (prefix, suffix) = CORRUPTIONS[self.rng.usize(..CORRUPTIONS.len())];
            text =
                text.chars().take(lengths.1.saturating_sub(prefix.len() + suffix.len())).collect();
            text = format!("{prefix}{text}{suffix}");
        }
        text
    }

    /// Searches the product of the patterns' automata for the shortest string. Constraints that they
    /// cannot express are left out, so a string must still be checked, but a refutation holds.
    fn search_automata(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        constraints: &Constraints<'a>,
    ) -> Outcome<V> {
        let solver = self.view.solver;
        let format_regexes = constraints
            .formats
            .iter()
            .filter(|it| it.1)
            .filter_map(|it| formats::get_superset_regex(it.0));
        // Every string that meets the constraints meets all regular expressions of one of `cases`.
        let mut cases = vec![Vec::from_iter(format_regexes.map(|regex| (regex.to_owned(), true)))];
        let mut approximate = Vec::new();
        for &(pattern, is_match) in &constraints.patterns {
            let conjuncts = translate_conjuncts(pattern, solver.has_unicode_flag(pattern));
            let is_exact = conjuncts.iter().all(|(regex, _)| regex.is_some());
            let exact = conjuncts
                .into_iter()
                .filter_map(|(regex, outcome)| Some((regex?, outcome == is_match)));
            let exact: Vec<_> = exact.collect();
            if is_match {
                cases.iter_mut().for_each(|case| case.extend_from_slice(&exact));
            } else if is_exact && cases.len() * exact.len() <= MAX_CASES {
                let extend = |case: &Vec<_>| {
                    Vec::from_iter(
                        exact.iter().map(|it| [&case[..], std::slice::from_ref(it)].concat()),
                    )
                };
                cases = cases.iter().flat_map(extend).collect();
            }
            let generator = solver.get_generator(pattern).filter(|_| !is_exact);
            approximate.extend(generator.into_iter().flat_map(|it| it.approximate(is_match)));
        }
        let excluded =
            conjunction.excluded_values().chain(conjunction.used_values.into_iter().flatten());
        let mut excluded: Vec<_> =
            excluded.filter_map(V::as_text).map(regex_syntax::escape).collect();
        excluded.sort_unstable();
        let mut bounds = Vec::new();
        if (1..=MAX_AUTOMATON_OPERAND).contains(&excluded.len()) {
            bounds.push((format!("^(?:{})$", excluded.join("|")), false));
        }
        if constraints.minimum > 0 {
            bounds.push((
                format!("^(?s:.){{{}}}", constraints.minimum.min(MAX_AUTOMATON_OPERAND)),
                true,
            ));
        }
        if constraints.maximum < MAX_AUTOMATON_OPERAND {
            bounds.push((format!("^(?s:.){{{}}}", constraints.maximum + 1), false));
        }
        let mut is_proved = true;
        for exact in cases {
            let searches = [
                (!approximate.is_empty())
                    .then(|| ([&exact[..], &bounds, &approximate].concat(), false)),
                Some(([&exact[..], &bounds].concat(), true)),
                (!bounds.is_empty()).then_some((exact, true)),
            ];
            let mut is_refuted = false;
            for (regexes, is_exact) in searches.into_iter().flatten() {
                self.spend_steps(AUTOMATON_STEPS)?;
                match solver.find_string(regexes.clone()) {
                    StringSearch::Found(text) => {
                        if text.chars().any(|it| !(' '..='~').contains(&it)) {
                            self.spend_steps(AUTOMATON_STEPS)?;
                            let printable = [regexes, vec![("^[ -~]*$".into(), true)]].concat();
                            if let StringSearch::Found(text) = solver.find_string(printable)
                                && let Some(value) =
                                    self.check_text(conjunction, constraints, &text)
                            {
                                return Ok(value);
                            }
                        }
                        if let Some(value) = self.check_text(conjunction, constraints, &text) {
                            return Ok(value);
                        }
                    }
                    StringSearch::NoString if is_exact => {
                        is_refuted = true;
                        break;
                    }
                    StringSearch::NoString | StringSearch::Undecided => {}
                }
            }
            is_proved &= is_refuted;
        }
        Err(Failure::proved(Cause::String).proved_if(is_proved))
    }
}
