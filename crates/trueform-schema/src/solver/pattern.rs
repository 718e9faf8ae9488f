//! Generates strings that are likely to match a pattern. Lookarounds and word boundaries are not
//! enforced, so the caller checks each string.

use fancy_regex::{Assertion, Expr, LookAround};
use fastrand::Rng;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

use super::words::pick_noun;

/// How many more times than it must a repetition typically repeats, at most.
const MAX_EXTRA_REPETITIONS: usize = 6;

/// Generating stops after this many nodes, which nested repetitions could otherwise multiply.
const MAX_STEPS: usize = 1 << 21;

/// A parsed pattern.
#[derive(Debug)]
pub(super) struct Generator {
    root: Node,
    expression: Expr,
}

#[derive(Debug)]
struct Node {
    kind: NodeKind,
    /// Bounds on the number of characters that it matches.
    minimum: usize,
    maximum: usize,
}

#[derive(Debug)]
enum NodeKind {
    Text(String),
    /// A class, with its preferred characters.
    Class(ClassUnicode, Vec<char>),
    Sequence(Vec<Node>),
    Alternatives(Vec<Node>),
    Repetition(Box<Node>, usize, usize),
    Group(usize, Box<Node>),
    Backreference(usize),
    Anchor {
        is_start: bool,
    },
}

impl Node {
    fn new(kind: NodeKind) -> Self {
        let (minimum, maximum) = match &kind {
            NodeKind::Text(text) => (text.chars().count(), text.chars().count()),
            NodeKind::Class(..) => (1, 1),
            NodeKind::Sequence(nodes) => nodes.iter().fold((0_usize, 0_usize), |sum, node| {
                (sum.0.saturating_add(node.minimum), sum.1.saturating_add(node.maximum))
            }),
            NodeKind::Alternatives(nodes) => nodes
                .iter()
                .fold((usize::MAX, 0), |all, it| (all.0.min(it.minimum), all.1.max(it.maximum))),
            NodeKind::Repetition(node, low, high) => {
                (node.minimum.saturating_mul(*low), node.maximum.saturating_mul(*high))
            }
            NodeKind::Group(_, node) => (node.minimum, node.maximum),
            NodeKind::Backreference(_) => (0, usize::MAX),
            NodeKind::Anchor { .. } => (0, 0),
        };
        Self { kind, minimum, maximum }
    }

    fn from_class(syntax: &str) -> Option<Self> {
        let class = match regex_syntax::parse(syntax).ok()?.into_kind() {
            HirKind::Class(Class::Unicode(class)) => class,
            HirKind::Class(Class::Bytes(class)) => class.to_unicode_class()?,
            HirKind::Literal(literal) => {
                return Some(Self::new(NodeKind::Text(String::from_utf8(literal.0.into()).ok()?)));
            }
            _ => return None,
        };
        let tiers: [&[(char, char)]; 3] = [&[('0', '9'), ('a', 'z')], &[('A', 'Z')], &[(' ', '~')]];
        let mut tiers = tiers.iter().map(|ranges| {
            let mut tier = ClassUnicode::new(
                ranges.iter().map(|(start, end)| ClassUnicodeRange::new(*start, *end)),
            );
            tier.intersect(&class);
            tier.iter().flat_map(|range| range.start()..=range.end()).collect::<Vec<_>>()
        });
        let mut preferred = tiers.next().unwrap_or_default();
        if preferred.len() <= 10 {
            preferred.extend(tiers.next().unwrap_or_default());
        }
        if preferred.is_empty() {
            preferred.extend(tiers.flatten());
        }
        Some(Self::new(NodeKind::Class(class, preferred)))
    }

    /// `group_count` is the number of capture groups that open before `expression`.
    fn from_expression(expression: &Expr, group_count: &mut usize) -> Option<Self> {
        let mut convert_all = |all: &[Expr]| {
            all.iter().map(|it| Self::from_expression(it, group_count)).collect::<Option<Vec<_>>>()
        };
        Some(Self::new(match expression {
            Expr::Any { .. } => return Self::from_class("."),
            Expr::Delegate { inner, .. } => return Self::from_class(inner),
            Expr::Literal { val, .. } => NodeKind::Text(val.clone()),
            Expr::Concat(all) => NodeKind::Sequence(convert_all(all)?),
            Expr::Alt(all) => NodeKind::Alternatives(convert_all(all)?),
            Expr::Repeat { child, lo, hi, .. } => {
                NodeKind::Repetition(Box::new(Self::from_expression(child, group_count)?), *lo, *hi)
            }
            Expr::Group(child) => {
                *group_count += 1;
                NodeKind::Group(*group_count, Box::new(Self::from_expression(child, group_count)?))
            }
            Expr::Backref { group, .. } => NodeKind::Backreference(*group),
            // The translator writes a backreference as a conditional on its group.
            Expr::Conditional { true_branch, .. } => {
                return Self::from_expression(true_branch, group_count);
            }
            Expr::Assertion(Assertion::StartText) => NodeKind::Anchor { is_start: true },
            Expr::Assertion(Assertion::EndText) => NodeKind::Anchor { is_start: false },
            Expr::LookAround(child, _) => {
                Self::from_expression(child, group_count);
                NodeKind::Text(String::new())
            }
            _ => NodeKind::Text(String::new()),
        }))
    }
}

/// The characters that are drawn from a class. Each is a fallback for the one before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Alphabet {
    Preferred,
    PrintableAscii,
    Unicode,
}

/// The state of generating one string.
struct Writer<'r> {
    rng: &'r mut Rng,
    alphabet: Alphabet,
    text: Vec<char>,
    /// The range in `text` of each capture group that has matched, by its number.
    groups: Vec<(usize, std::ops::Range<usize>)>,
    has_start_anchor: bool,
    has_end_anchor: bool,
    remaining_steps: usize,
}

impl Writer<'_> {
    /// Appends a match of `node`, which if possible has from `minimum` to `maximum` characters.
    fn write(&mut self, node: &Node, minimum: usize, maximum: usize) {
        let Some(remaining_steps) = self.remaining_steps.checked_sub(1) else { return };
        self.remaining_steps = remaining_steps;
        let start = self.text.len();
        match &node.kind {
            NodeKind::Text(text) => self.text.extend(text.chars()),
            NodeKind::Class(class, preferred) => {
                let is_any =
                    preferred.is_empty() || self.alphabet != Alphabet::Preferred && self.rng.bool();
                let character = match is_any {
                    true if self.alphabet == Alphabet::PrintableAscii && !preferred.is_empty() => {
                        let ranges = class.ranges().iter().take_while(|it| it.start() <= '~');
                        let printable =
                            ranges.flat_map(|it| it.start().max(' ')..=it.end().min('~'));
                        self.rng.choice(Vec::from_iter(printable))
                    }
                    true => self.rng.choice(class.ranges()).map(|it| {
                        // Wide ranges start with their most common characters.
                        let ascii_end = it.end().min('~').max(it.start());
                        let end = if self.rng.u8(..4) == 0 { it.end() } else { ascii_end };
                        self.rng.char(it.start()..=end)
                    }),
                    false => self.rng.choice(preferred).copied(),
                };
                self.text.extend(character);
            }
            NodeKind::Sequence(nodes) => {
                let mut rests = vec![(0_usize, 0_usize); nodes.len()];
                for index in (1..nodes.len()).rev() {
                    let (rest, next) = (rests[index], &nodes[index]);
                    rests[index - 1] =
                        (rest.0.saturating_add(next.minimum), rest.1.saturating_add(next.maximum));
                }
                for (node, rest) in nodes.iter().zip(rests) {
                    self.write_part(node, start, (minimum, maximum), rest);
                }
            }
            NodeKind::Alternatives(nodes) => {
                let fitting: Vec<_> = nodes
                    .iter()
                    .filter(|it| it.minimum <= maximum && it.maximum >= minimum)
                    .collect();
                if let Some(node) = self.rng.choice(fitting).or_else(|| self.rng.choice(nodes)) {
                    self.write(node, minimum, maximum);
                }
            }
            NodeKind::Repetition(node, low, high) => {
                let noun = pick_noun(self.rng);
                if let NodeKind::Class(_, preferred) = &node.kind
                    && self.alphabet == Alphabet::Preferred
                    && (minimum.max(*low)..=maximum.min(*high)).contains(&noun.len())
                    && noun.chars().all(|it| preferred.contains(&it))
                    && self.rng.u8(..8) > 0
                {
                    return self.text.extend(noun.chars());
                }
                let least =
                    minimum.div_ceil(node.maximum.max(1)).max(*low).min(*high).min(MAX_STEPS);
                let most = (maximum / node.minimum.max(1)).min(*high).max(least);
                let spread = if node.maximum == 1 { MAX_EXTRA_REPETITIONS } else { 2 };
                let count = self.rng.usize(least..=most.min(least + spread));
                for rest_count in (0..count).rev() {
                    let rest = (
                        node.minimum.saturating_mul(rest_count),
                        node.maximum.saturating_mul(rest_count),
                    );
                    self.write_part(node, start, (minimum, maximum), rest);
                    if self.remaining_steps == 0 {
                        break;
                    }
                }
            }
            NodeKind::Group(number, node) => {
                self.write(node, minimum, maximum);
                self.groups.retain(|(other, _)| other != number);
                self.groups.push((*number, start..self.text.len()));
            }
            NodeKind::Backreference(number) => {
                if let Some((_, range)) = self.groups.iter().find(|(other, _)| other == number) {
                    self.text.extend_from_within(range.clone());
                }
            }
            NodeKind::Anchor { is_start: true } => self.has_start_anchor = true,
            NodeKind::Anchor { is_start: false } => self.has_end_anchor = true,
        }
        self.remaining_steps = if self.text.len() > MAX_STEPS { 0 } else { self.remaining_steps };
    }

    /// Writes one part of a match that began at `start`. `rest` bounds the length of the later parts.
    fn write_part(
        &mut self,
        node: &Node,
        start: usize,
        total: (usize, usize),
        rest: (usize, usize),
    ) {
        let written = self.text.len() - start;
        let minimum = total.0.saturating_sub(written).saturating_sub(rest.1);
        self.write(node, minimum, total.1.saturating_sub(written).saturating_sub(rest.0));
    }
}

impl Generator {
    /// Returns `None` if the ECMA-262 pattern `source` cannot be parsed.
    pub(super) fn new(source: &str, has_unicode_flag: bool) -> Option<Self> {
        // Without the `u` flag, a property escape is plain text.
        let source = if has_unicode_flag { source } else { &source.replace(r"\p{", r"p\{") };
        let translated = jsonschema_regex::to_rust_regex(source).unwrap_or(source.into());
        let expression = Expr::parse_tree(&translated).ok()?.expr;
        Some(Self { root: Node::from_expression(&expression, &mut 0)?, expression })
    }

    /// Generates a string whose length is, if possible, within the inclusive bounds `lengths`.
    pub(super) fn generate(
        &self,
        rng: &mut Rng,
        lengths: (usize, usize),
        alphabet: Alphabet,
    ) -> String {
        let mut writer = Writer {
            rng,
            alphabet,
            text: Vec::new(),
            groups: Vec::new(),
            has_start_anchor: false,
            has_end_anchor: false,
            remaining_steps: MAX_STEPS,
        };
        writer.write(&self.root, lengths.0, lengths.1);
        let Writer { text, has_start_anchor, has_end_anchor, .. } = writer;
        // A pattern matches anywhere, so text may be added on a side that has no anchor.
        let noun = pick_noun(rng);
        let extra_count =
            if rng.u8(..4) < if has_start_anchor { 3 } else { 1 } { noun.len() } else { 0 };
        let padded_length = (text.len() + extra_count).clamp(lengths.0, lengths.1.max(lengths.0));
        let padding = noun.chars().cycle().take(padded_length.saturating_sub(text.len()));
        match (has_start_anchor, has_end_anchor) {
            (true, true) => text.iter().collect(),
            (false, true) => padding.chain(text.iter().copied()).collect(),
            (_, false) => text.iter().copied().chain(padding).collect(),
        }
    }

    /// Returns regular expressions with no lookaround, each with whether it must match, that together
    /// are about equivalent to the outcome `is_match` of the pattern.
    pub(super) fn approximate(&self, is_match: bool) -> Vec<(String, bool)> {
        let format_regex = |expression: &Expr| {
            let is_irregular = |it: &Expr| {
                use Expr::{Alt, Any, Concat, Delegate, Empty, Group, Literal, Repeat};
                !matches!(
                    it,
                    Empty
                        | Any { .. }
                        | Literal { .. }
                        | Concat(_)
                        | Alt(_)
                        | Group(_)
                        | Repeat { .. }
                        | Delegate { .. }
                ) && !matches!(it, Expr::Assertion(Assertion::StartText | Assertion::EndText))
            };
            // `to_str` panics on any other expression.
            (!expression.has_descendant_or_self(is_irregular)).then(|| {
                let mut regex = String::new();
                expression.to_str(&mut regex, 1);
                regex
            })
        };
        let parts = match &self.expression {
            Expr::Concat(parts) if is_match => parts,
            whole => return Vec::from_iter(format_regex(whole).map(|regex| (regex, is_match))),
        };
        // A lookahead is tested after a match of all that precedes it.
        let (mut regexes, mut prefix) = (Vec::new(), String::new());
        for part in parts {
            match part {
                Expr::LookAround(
                    child,
                    kind @ (LookAround::LookAhead | LookAround::LookAheadNeg),
                ) => {
                    regexes.extend(
                        format_regex(child)
                            .map(|it| (format!("{prefix}{it}"), *kind == LookAround::LookAhead)),
                    );
                }
                Expr::LookAround(child, LookAround::LookBehind) if prefix.is_empty() => {
                    prefix.extend(format_regex(child));
                }
                _ => prefix.extend(format_regex(part)),
            }
        }
        regexes.push((prefix, true));
        regexes
    }
}
