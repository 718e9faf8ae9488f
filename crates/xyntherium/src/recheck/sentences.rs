//! What became of each sentence of the blocks that were touched.
//!
//! This chooses between kinds of alert, and what a person is shown. It never gives an all-clear.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::alignment::align;
use super::blocks::Blocks;
use super::edits::{ALIKE, Edits, REACH, VERY_ALIKE};
use crate::Digest;
use crate::page::Page;

/// About how many pairs of sentences are compared to find those that were edited and moved.
const COMPARISONS: usize = 1 << 20;

/// An untouched block is one unit, which only holds the place of the sentences around it.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Untouched(usize),
    Sentence(Digest, Option<Digest>),
}

#[derive(Debug)]
pub(super) struct Sentences {
    /// For each old sentence, the new one that is it or an edit of it.
    pub(super) forward: Vec<Option<usize>>,
    /// For each old sentence, whether that is an edit.
    pub(super) is_edited: Vec<bool>,
    /// For each new sentence, whether it is an old one word for word.
    is_old: Vec<bool>,
    /// The same, for whether it is an edit of one.
    is_edit: Vec<bool>,
    /// For each old sentence that is not in its place, the first and last new one that stand there.
    pub(super) replacements: Vec<Option<(usize, usize)>>,
}

impl Sentences {
    pub(super) fn of(pages: [&Page; 2], blocks: &Blocks) -> Self {
        let mut origins = [vec![None; pages[0].blocks.len()], vec![None; pages[1].blocks.len()]];
        for (from, to) in
            blocks.same.iter().enumerate().filter_map(|(from, to)| Some((from, (*to)?)))
        {
            (origins[0][from], origins[1][to]) = (Some(from), Some(from));
        }
        let mut all = Self {
            forward: vec![None; pages[0].sentences.len()],
            replacements: vec![None; pages[0].sentences.len()],
            is_edit: vec![false; pages[1].sentences.len()],
            is_edited: vec![false; pages[0].sentences.len()],
            is_old: pages[1]
                .sentences
                .iter()
                .map(|(_, block)| origins[1][*block].is_some())
                .collect(),
        };
        // The sentence that each unit starts with.
        let units = [0, 1].map(|side| {
            let block = |at: usize| pages[side].sentences[at].1;
            let starts_unit = |at: &usize| {
                *at == 0 || block(*at) != block(at - 1) || origins[side][block(*at)].is_none()
            };
            (0..pages[side].sentences.len()).filter(starts_unit).collect::<Vec<_>>()
        });
        let key = |side: usize, at: usize| {
            let block = pages[side].sentences[at].1;
            let digest = || blocks.fingerprints[side].get_sentence_digest(pages[side], at);
            let sentence = || Key::Sentence(digest(), blocks.sections[side][block]);
            origins[side][block].map_or_else(sentence, Key::Untouched)
        };
        let [old, new] = [0, 1].map(|side| units[side].iter().map(move |at| key(side, *at)));
        let alignment = align(old, new);
        for (from, to) in
            alignment.forward.iter().enumerate().filter_map(|(from, to)| Some((from, (*to)?)))
        {
            (all.forward[units[0][from]], all.is_old[units[1][to]]) = (Some(units[1][to]), true);
        }
        // Case and commas affect the segmentation, so an untouched block is mapped by offset.
        for (at, (bytes, block)) in pages[0].sentences.iter().enumerate() {
            if origins[0][*block].is_some() {
                let found = blocks.offsets.map_range(pages, bytes);
                all.forward[at] = found.map(|found| pages[1].sentence_at(found.start));
            }
        }

        let gaps =
            alignment.gaps.into_iter().map(|(before, after)| (&units[0][before], &units[1][after]));
        let gaps: Vec<_> = gaps.collect();
        let section = |side: usize, at: usize| blocks.sections[side][pages[side].sentences[at].1];
        for (before, after) in &gaps {
            // An edit in its own section is likelier than a move to another.
            let mut by_section = BTreeMap::<_, [Vec<usize>; 2]>::new();
            for (side, all) in [before, after].into_iter().enumerate() {
                all.iter().for_each(|at| {
                    by_section.entry(section(side, *at)).or_default()[side].push(*at)
                });
            }
            for [old, new] in by_section.values() {
                all.match_equals(pages, blocks, old, new);
                all.match_edits(pages, old, new, REACH, VERY_ALIKE);
            }
            all.match_equals(pages, blocks, before, after);
            all.match_edits(pages, before, after, REACH, VERY_ALIKE);
        }
        // Then, from the surest to the least sure: moves, heavy edits in place, and edits that moved.
        all.match_equals(pages, blocks, &units[0], &units[1]);
        gaps.iter().for_each(|(before, after)| all.match_edits(pages, before, after, REACH, ALIKE));
        let gone = all.forward.iter().filter(|to| to.is_none()).count();
        all.match_edits(
            pages,
            &units[0],
            &units[1],
            REACH.max(COMPARISONS / gone.max(1)),
            VERY_ALIKE,
        );
        // One sentence in the place of one other is its edit, however little is left.
        for (before, after) in
            gaps.iter().filter(|(before, after)| before.len() == 1 && after.len() == 1)
        {
            all.match_edits(pages, before, after, REACH, 0.0);
        }
        for (before, after) in gaps.iter().filter(|(_, after)| !after.is_empty()) {
            let place = (after[0], after[after.len() - 1]);
            before.iter().for_each(|from| all.replacements[*from] = Some(place));
        }
        all
    }

    /// Whether a new sentence is neither an old one nor an edit of one.
    pub(super) fn is_new(&self, at: usize) -> bool {
        !self.is_old[at] && !self.is_edit[at]
    }

    /// Matches those of `before` and `after` that have no match yet, and the same canonical form.
    fn match_equals(
        &mut self,
        pages: [&Page; 2],
        blocks: &Blocks,
        before: &[usize],
        after: &[usize],
    ) {
        let get_digest =
            |side: usize, at| blocks.fingerprints[side].get_sentence_digest(pages[side], at);
        let mut free = HashMap::<_, VecDeque<_>>::new();
        for to in after.iter().filter(|to| !self.is_old[**to]) {
            free.entry(get_digest(1, *to)).or_default().push_back(*to);
        }
        for &from in before {
            if self.forward[from].is_none()
                && let Some(to) = free.get_mut(&get_digest(0, from)).and_then(VecDeque::pop_front)
            {
                (self.forward[from], self.is_old[to]) = (Some(to), true);
            }
        }
    }

    /// The same, for those that are at least so much alike.
    fn match_edits(
        &mut self,
        pages: [&Page; 2],
        before: &[usize],
        after: &[usize],
        reach: usize,
        least: f32,
    ) {
        let old = before.iter().filter(|from| self.forward[**from].is_none());
        let new = after.iter().filter(|to| !self.is_old[**to]);
        let edits = Edits::among(
            old.map(|from| (*from, pages[0].sentence_text(*from))),
            new.map(|to| (*to, pages[1].sentence_text(*to))),
        );
        for (from, to, _) in edits.likeliest(reach).filter(|(.., likeness)| *likeness >= least) {
            (self.forward[from], self.is_edited[from], self.is_edit[to]) = (Some(to), true, true);
        }
    }
}
