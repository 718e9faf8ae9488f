//! Footnotes: Markdown's own, hyperlinks from a superscript, and plain markers such as `*`.

use std::collections::HashMap;

use super::Extent;
use crate::page::Page;

/// For each block, the footnotes that it refers to.
pub(super) fn find_footnotes(page: &Page) -> Vec<(usize, Extent)> {
    let mut pairs = find_hyperlinked_notes(page);
    pairs.extend(find_marked_notes(page));
    pairs.sort_by_key(|pair| pair.0);
    pairs
}

fn find_hyperlinked_notes(page: &Page) -> Vec<(usize, Extent)> {
    let anchors: HashMap<_, _> =
        page.markup.anchors.iter().rev().map(|(id, blocks)| (&**id, blocks)).collect();
    let notes = page.markup.hyperlinks.iter().filter_map(|link| {
        let note = *anchors.get(link.target.strip_prefix('#')?)?;
        let (before, label) = page.text().split_at(link.offset);
        let is_marker = before.ends_with('^')
            || label.trim_start_matches(' ').starts_with(|c| c == '[' || is_marker_character(c));
        (is_marker && note.end <= page.blocks.len())
            .then(|| (page.find_block(link.offset), Extent::Blocks(note.clone())))
    });
    notes.collect()
}

/// A marker after a word refers to the next block that starts with the same marker.
fn find_marked_notes(page: &Page) -> Vec<(usize, Extent)> {
    let (mut notes, mut pairs) = (HashMap::new(), Vec::new());
    for (index, block) in page.blocks.iter().enumerate().rev() {
        // The block's own range omits a leading `*`, which looks like a bullet.
        let line_start = page.text()[..block.text.start].rfind('\n').map_or(0, |it| it + 1);
        let line = &page.text()[line_start..block.text.end];
        let own_marker = read_marker(line);
        let mut rest = &line[own_marker.len()..];
        while !notes.is_empty()
            && let Some(start) = rest.find(is_marker_character)
        {
            let marker = read_marker(&rest[start..]);
            pairs.extend(
                notes
                    .get(marker.trim_start_matches('^'))
                    .map(|note| (index, Extent::from_block(*note))),
            );
            rest = &rest[start + marker.len()..];
        }
        if !own_marker.is_empty() {
            notes.insert(own_marker.trim_start_matches('^'), index);
        }
    }
    pairs
}

/// The marker at the start of `text`, which is empty if there is none. `^` stands for `<sup>`.
fn read_marker(text: &str) -> &str {
    let mut rest = text.trim_start_matches(is_marker_character);
    if text.starts_with('^') {
        rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    &text[..text.len() - rest.len()]
}

fn is_marker_character(c: char) -> bool {
    matches!(c, '^' | '*' | '†' | '‡' | '¹' | '²' | '³' | '⁴'..='⁹')
}
