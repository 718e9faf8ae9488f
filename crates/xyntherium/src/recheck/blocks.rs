//! Which blocks are untouched. An all-clear requires this.

use std::collections::HashMap;
use std::ops::Range;

use super::alignment::align;
use super::canonical::{Fingerprints, OffsetMap, combine_digests};
use super::edits::{Edits, REACH, VERY_ALIKE};
use crate::Digest;
use crate::page::{BlockKind, Page};

#[derive(Debug)]
pub(super) struct Blocks {
    pub(super) fingerprints: [Fingerprints; 2],
    /// For each old block, the new one with the same text, item, lead-ins, header and headings.
    pub(super) same: Vec<Option<usize>>,
    /// For each block of each version, the digest of its ancestor headings.
    pub(super) sections: [Vec<Option<Digest>>; 2],
    /// For each block of each version, whether it is in `same`, or was only split or joined.
    pub(super) is_untouched: [Vec<bool>; 2],
    /// Covers the untouched blocks.
    pub(super) offsets: OffsetMap,
    /// The blocks of each version that are touched or reordered, in order.
    pub(super) edited: [Vec<usize>; 2],
}

impl Blocks {
    pub(super) fn new(pages: [&Page; 2]) -> Self {
        let fingerprints = Fingerprints::for_versions(pages);
        let sections = [0, 1].map(|side| compute_sections(pages[side], &fingerprints[side]));
        let contexts = [0, 1].map(|side| compute_contexts(pages[side], &fingerprints[side]));
        let [old_keys, new_keys] = [0, 1].map(|side| {
            let (fingerprints, contexts) = (&fingerprints[side], &contexts[side]);
            let blocks = pages[side].blocks.iter().zip(&sections[side]).enumerate();
            blocks.map(move |(index, (block, section))| {
                let item = fingerprints.hash_blocks(block.item.clone());
                (fingerprints.blocks[index], item, contexts[index], *section)
            })
        });
        let alignment = align(old_keys, new_keys);

        // A block that seems to have moved, while one very like it has come in its place, was edited
        // there. What stands elsewhere is a copy, and may be about something else.
        let mut same = alignment.forward;
        for (before, after) in alignment.gaps.iter().cloned() {
            if before.clone().all(|from| same[from].is_none()) {
                continue;
            }
            let added = after.filter(|to| !alignment.is_taken[*to]);
            let old = before.map(|from| (from, pages[0].block_text(from)));
            for (from, to, likeness) in
                Edits::among(old, added.map(|to| (to, pages[1].block_text(to)))).likeliest(REACH)
            {
                if likeness >= VERY_ALIKE && sections[0][from] == sections[1][to] {
                    same[from] = None;
                }
            }
        }

        let mut is_untouched = pages.map(|page| vec![false; page.blocks.len()]);
        let mut equal_texts = Vec::with_capacity(same.len());
        for (from, to) in same.iter().enumerate().filter_map(|(from, to)| Some((from, (*to)?))) {
            (is_untouched[0][from], is_untouched[1][to]) = (true, true);
            equal_texts
                .push([pages[0].blocks[from].text.clone(), pages[1].blocks[to].text.clone()]);
        }
        for (before, after) in alignment.gaps {
            let get_context = |side: usize, block: usize| {
                let own = &pages[side].blocks[block];
                let is_plain = own.kind == BlockKind::Paragraph && own.level.is_none();
                (is_plain && !is_untouched[side][block])
                    .then(|| (contexts[side][block], sections[side][block], own.is_quoted))
            };
            for pair in find_regrouped(pages, &fingerprints, [before, after], get_context) {
                let [old, new] = [0, 1].map(|side| &pages[side].sentences[pair[side]]);
                (is_untouched[0][old.1], is_untouched[1][new.1]) = (true, true);
                equal_texts.push([old.0.clone(), new.0.clone()]);
            }
        }

        let mut edited = is_untouched
            .each_ref()
            .map(|flags| (0..flags.len()).filter(|block| !flags[*block]).collect::<Vec<_>>());
        let is_reordered = |from: &usize| {
            pages[0].blocks[*from].level.is_none()
                && same[from - 1].zip(same[*from]).is_some_and(|(previous, to)| to < previous)
        };
        edited[0].extend((1..same.len()).filter(is_reordered));
        edited[0].sort_unstable();
        let offsets = OffsetMap::new(pages, equal_texts.into_iter());
        Self { fingerprints, same, sections, is_untouched, offsets, edited }
    }
}

/// The pairs of equal sentences in those paragraphs of `gap` that were only split or joined.
/// `get_context` gives what must be equal for two blocks, or `None` if a block does not qualify.
fn find_regrouped<Context: PartialEq>(
    pages: [&Page; 2],
    fingerprints: &[Fingerprints; 2],
    gap: [Range<usize>; 2],
    get_context: impl Fn(usize, usize) -> Option<Context>,
) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    if gap.iter().any(Range::is_empty) {
        return pairs;
    }
    let sentences = [0, 1].map(|side| pages[side].get_sentences(gap[side].clone()));
    let get_digest =
        |side: usize, at: usize| fingerprints[side].get_sentence_digest(pages[side], at);
    let starts_block = |side: usize, at: usize| {
        let all = &pages[side].sentences;
        at == 0 || all.get(at).is_none_or(|sentence| sentence.1 != all[at - 1].1)
    };
    let mut new_starts: HashMap<_, _> = (sentences[1].clone().rev())
        .filter(|at| starts_block(1, *at))
        .map(|at| (get_digest(1, at), at))
        .collect();
    let mut from = sentences[0].start;
    while from < sentences[0].end {
        let to = starts_block(0, from).then(|| new_starts.remove(&get_digest(0, from))).flatten();
        let Some(to) = to else {
            from += 1;
            continue;
        };
        let (mut length, mut is_regrouped) = (0, false);
        while from + length < sentences[0].end && to + length < sentences[1].end {
            let pair = [from + length, to + length];
            let [old, new] =
                [0, 1].map(|side| get_context(side, pages[side].sentences[pair[side]].1));
            if old.is_none() || old != new || get_digest(0, pair[0]) != get_digest(1, pair[1]) {
                break;
            }
            length += 1;
            let ends_block = [0, 1].map(|side| starts_block(side, pair[side] + 1));
            is_regrouped |= ends_block[0] != ends_block[1];
            if ends_block == [true, true] {
                pairs.extend(
                    (0..length).map(|step| [from + step, to + step]).filter(|_| is_regrouped),
                );
                break;
            }
        }
        from += length.max(1);
    }
    pairs
}

/// For each block, a digest of its ancestor headings, and of itself if it is a heading.
fn compute_sections(page: &Page, fingerprints: &Fingerprints) -> Vec<Option<Digest>> {
    let mut sections: Vec<Option<Digest>> = Vec::with_capacity(page.blocks.len());
    for (block, digest) in page.blocks.iter().zip(&fingerprints.blocks) {
        let ancestors = block.heading.and_then(|heading| sections[heading]);
        sections
            .push(block.level.map(|_| combine_digests([Some(*digest), ancestors])).or(ancestors));
    }
    sections
}

/// For each block, a digest of all of its lead-ins and header rows, if it has any.
fn compute_contexts(page: &Page, fingerprints: &Fingerprints) -> Vec<Option<Digest>> {
    let mut contexts: Vec<Option<Digest>> = Vec::with_capacity(page.blocks.len());
    for block in &page.blocks {
        let [lead_in, header] = [block.lead_in, block.header].map(|parent| {
            [parent.map(|it| fingerprints.blocks[it]), parent.and_then(|it| contexts[it])]
        });
        let digests = [lead_in[0], lead_in[1], header[0], header[1]];
        contexts.push(block.lead_in.or(block.header).map(|_| combine_digests(digests)));
    }
    contexts
}
