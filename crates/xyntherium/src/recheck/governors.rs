//! Compares what governs a sentence in the two versions.

use std::ops::Range;

use super::blocks::Blocks;
use crate::Document;
use crate::governance::{Extent, Governor, Part};

/// A governor that differs, with its visible bytes in each version that has it.
pub(super) struct Difference {
    pub(super) part: Part,
    pub(super) bytes: [Option<Range<usize>>; 2],
}

/// The nearest governor that differs between the old and the new one of `sentences`.
pub(super) fn find_difference(
    versions: &[Document<'_>; 2],
    blocks: &Blocks,
    sentences: [usize; 2],
) -> Option<Difference> {
    let pages = versions.each_ref().map(Document::page);
    let old_block = pages[0].sentences[sentences[0]].1;
    // Splitting or joining paragraphs turns parts of a block into neighbors, and back.
    let is_regrouped = blocks.is_untouched[0][old_block] && blocks.same[old_block].is_none();
    let [old, new] = [0, 1].map(|side| {
        let is_compared = |governor: &Governor| match governor.part {
            Part::Block => !is_regrouped,
            Part::Neighbor if is_regrouped => {
                let start = governor.extent.get_bytes(pages[side]).start;
                !blocks.is_untouched[side][pages[side].find_block(start)]
            }
            _ => true,
        };
        let governors = versions[side].governance().list_governors(pages[side], sentences[side]);
        let add_key = |governor: Governor| {
            let hash = blocks.fingerprints[side].hash_extent(pages[side], &governor.extent);
            ((governor.part, hash), governor.extent)
        };
        governors.into_iter().filter(is_compared).map(add_key).collect::<Vec<_>>()
    });
    if old.iter().map(|it| it.0).eq(new.iter().map(|it| it.0)) {
        return None;
    }
    let unmatched = [(&old, &new), (&new, &old)].map(|(own, others)| {
        let mut other_keys: Vec<_> = others.iter().map(|it| it.0).collect();
        other_keys.sort_unstable();
        own.iter().filter(|it| other_keys.binary_search(&it.0).is_err()).min_by_key(|it| it.0.0)
    });
    let part = unmatched.iter().flatten().map(|it| it.0.0).min()?;
    let extents = match unmatched.map(|it| it.filter(|it| it.0.0 == part).map(|it| &it.1)) {
        [Some(Extent::Blocks(old)), Some(Extent::Blocks(new))] if part != Part::Block => {
            skip_common_prefix(blocks, [old.clone(), new.clone()])
        }
        extents => extents.map(|extent| extent.cloned()),
    };
    let bytes = [0, 1].map(|side| Some(extents[side].as_ref()?.get_bytes(pages[side])));
    Some(Difference { part, bytes })
}

/// The first edited block in the section of the old and the new one of `sentences`.
pub(super) fn find_section_difference(
    versions: &[Document<'_>; 2],
    blocks: &Blocks,
    sentences: [usize; 2],
) -> Option<Difference> {
    let bytes = [0, 1].map(|side| {
        let (page, edited) = (versions[side].page(), &blocks.edited[side]);
        let own = page.sentences[sentences[side]].1;
        let section = versions[side].governance().get_section(page, own);
        let first = *edited.get(edited.partition_point(|block| *block < section.start))?;
        section.contains(&first).then(|| page.blocks[first].text.clone())
    });
    bytes.iter().any(Option::is_some).then_some(Difference { part: Part::Section, bytes })
}

/// What remains of two ranges of blocks after their common prefix, which is found by bisection.
fn skip_common_prefix(blocks: &Blocks, ranges: [Range<usize>; 2]) -> [Option<Extent>; 2] {
    let (mut equal_length, mut upper_bound) = (0, ranges[0].len().min(ranges[1].len()));
    while equal_length < upper_bound {
        let length = (equal_length + upper_bound).div_ceil(2);
        let [old, new] = [0, 1].map(|side| {
            blocks.fingerprints[side].hash_blocks(ranges[side].start..ranges[side].start + length)
        });
        (equal_length, upper_bound) =
            if old == new { (length, upper_bound) } else { (equal_length, length - 1) };
    }
    ranges.map(|range| {
        let rest = range.start + equal_length..range.end;
        (!rest.is_empty()).then_some(Extent::Blocks(rest))
    })
}
