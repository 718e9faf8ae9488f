//! Which block or sentence of the old version is which of the new: one diff, and then the moves.
//!
//! A diff is content to match a unit with any equal one. Here a match can mean an all-clear, so each
//! must have evidence that it is the same unit and not a copy.

use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Diff, InternedInput, Interner, Token};

use super::repetition;

pub(super) struct Alignment {
    /// For each old unit, the new one that is the same.
    pub(super) forward: Vec<Option<usize>>,
    /// For each new unit, whether it is the same as an old one.
    pub(super) is_taken: Vec<bool>,
    /// Each run of old units that are not in their place, and the new ones that stand there.
    pub(super) gaps: Vec<(Range<usize>, Range<usize>)>,
}

pub(super) fn align<Key: Eq + Hash>(
    old: impl Iterator<Item = Key>,
    new: impl Iterator<Item = Key>,
) -> Alignment {
    let interner = Interner::new(old.size_hint().0);
    let mut input = InternedInput { before: Vec::new(), after: Vec::new(), interner };
    input.update_before(old);
    input.update_after(new);
    let mut matches = Matches::new(&input);
    matches.follow_diff(&repetition::diff(&input));
    let gaps = gaps(&matches.forward, input.after.len());
    matches.follow_moves();
    Alignment { forward: matches.forward, is_taken: matches.is_taken, gaps }
}

struct Matches<'a> {
    old: &'a [Token],
    new: &'a [Token],
    /// How often each token occurs, in the old version and in the new.
    counts: Vec<[usize; 2]>,
    forward: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Matches<'a> {
    fn new<Key>(input: &'a InternedInput<Key>) -> Self {
        let (old, new) = (&input.before[..], &input.after[..]);
        let mut counts = vec![[0; 2]; input.interner.num_tokens() as usize];
        for (side, tokens) in [old, new].into_iter().enumerate() {
            tokens.iter().for_each(|token| counts[token.0 as usize][side] += 1);
        }
        Self { old, new, counts, forward: vec![None; old.len()], is_taken: vec![false; new.len()] }
    }

    fn counts(&self, from: usize) -> [usize; 2] {
        self.counts[self.old[from].0 as usize]
    }

    fn join(&mut self, from: usize, to: usize) -> bool {
        let is_free =
            self.forward.get(from) == Some(&None) && self.is_taken.get(to) == Some(&false);
        let is_joined = is_free && self.old[from] == self.new[to];
        if is_joined {
            (self.forward[from], self.is_taken[to]) = (Some(to), true);
        }
        is_joined
    }

    /// Takes the diff's runs of equal units. Where a unit has lost a copy, the diff may
    /// have picked the wrong one, so its run must also have an anchor: a unit that occurs
    /// once, or an end of the text.
    fn follow_diff(&mut self, diff: &Diff) {
        let ends = (self.old.len(), self.new.len());
        let hunks = diff.hunks().map(|hunk| {
            let [before, after] =
                [hunk.before, hunk.after].map(|r| r.start as usize..r.end as usize);
            (before, after)
        });
        let (mut from, mut to) = (0, 0);
        for (before, after) in hunks.chain([(ends.0..ends.0, ends.1..ends.1)]) {
            let run = from..before.start;
            let is_anchored = (from, to) == (0, 0)
                || (before.start, after.start) == ends
                || run.clone().any(|from| self.counts(from) == [1, 1]);
            for (from, to) in run.zip(to..) {
                let [old_copies, new_copies] = self.counts(from);
                if is_anchored || old_copies == new_copies || old_copies == 1 {
                    self.join(from, to);
                }
            }
            (from, to) = (before.end, after.end);
        }
    }

    /// Matches each unit that occurs once on either side, and the equal ones next to those.
    fn follow_moves(&mut self) {
        let mut places = vec![0; self.counts.len()];
        self.new.iter().enumerate().for_each(|(to, token)| places[token.0 as usize] = to);
        for from in 0..self.old.len() {
            let to = places[self.old[from].0 as usize];
            if self.counts(from) == [1, 1] && self.join(from, to) {
                (1..).take_while(|step| self.join(from + step, to + step)).count();
                (1..=from.min(to)).take_while(|step| self.join(from - step, to - step)).count();
            }
        }
    }
}

/// Each run of old units with no match, and the new ones that stand between its neighbours'.
fn gaps(forward: &[Option<usize>], new_length: usize) -> Vec<(Range<usize>, Range<usize>)> {
    let matched = forward.iter().enumerate().filter_map(|(from, to)| Some((from, (*to)?)));
    let mut gaps = Vec::new();
    let mut next = (0, 0);
    for (from, to) in matched.chain([(forward.len(), new_length)]) {
        if next.0 < from {
            gaps.push((next.0..from, next.1..to));
        }
        next = (from + 1, to + 1);
    }
    gaps
}
