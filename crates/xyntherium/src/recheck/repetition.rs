//! Keeps long repetitive stretches from the diff, whose time grows with their square.

use std::collections::HashMap;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput, Token};

/// The diff is given at most this many units in a row that have no landmark among them.
const LONGEST_STRETCH: usize = 4096;

/// In a longer stretch, a unit matches only together with those after it: this many in all.
const CONTEXT: usize = 8;

/// The diff of `input`. It only ever matches equal units, but may leave more unmatched.
pub(super) fn diff<Key>(input: &InternedInput<Key>) -> Diff {
    let (old, new) = (&input.before[..], &input.after[..]);
    let is_equal = |(old, new): &(&Token, &Token)| old == new;
    // The ends that both share cost the diff nothing.
    let start = old.iter().zip(new).take_while(is_equal).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_equal).count();
    let mut sides = [old.to_vec(), new.to_vec()];
    let middles = sides.each_mut().map(|side| {
        let end = side.len() - end;
        &mut side[start..end]
    });

    let mut tokens = input.interner.num_tokens();
    let mut fresh = || {
        tokens += 1;
        Token(tokens - 1)
    };
    let mut contexts = HashMap::new();
    for (side, stretch) in long_stretches(&middles) {
        for at in stretch {
            let rest = &[old, new][side][start + at..];
            let context = &rest[..rest.len().min(CONTEXT)];
            middles[side][at] = *contexts.entry(context).or_insert_with(&mut fresh);
        }
    }
    // What repeats even so matches nothing, and its links alert.
    for (side, stretch) in long_stretches(&middles) {
        middles[side][stretch].fill(fresh());
    }

    let mut diff = Diff::default();
    diff.compute_with(Algorithm::Myers, &sides[0], &sides[1], tokens);
    diff
}

/// Each stretch that is too long, with its side. A landmark is on both sides, and rarer than what
/// the diff takes for common: about the square root of the length, up to 1024.
fn long_stretches(sides: &[&mut [Token]; 2]) -> Vec<(usize, Range<usize>)> {
    let highest = sides.iter().flat_map(|side| side.iter()).map(|token| token.0 as usize).max();
    let mut counts = vec![[0; 2]; highest.map_or(0, |highest| highest + 1)];
    for (side, tokens) in sides.iter().enumerate() {
        tokens.iter().for_each(|token| counts[token.0 as usize][side] += 1);
    }
    let rare = 1..=(sides[0].len().min(sides[1].len()).isqrt() / 2).clamp(1, 512);
    let is_landmark = |token: &Token| counts[token.0 as usize].iter().all(|n| rare.contains(n));
    let mut stretches = Vec::new();
    for (side, tokens) in sides.iter().enumerate() {
        let mut start = 0;
        for stretch in tokens.split(is_landmark) {
            if stretch.len() > LONGEST_STRETCH {
                stretches.push((side, start..start + stretch.len()));
            }
            start += stretch.len() + 1;
        }
    }
    stretches
}
