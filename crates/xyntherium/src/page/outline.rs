//! The heading hierarchy, including the bold lines and labels that act as headings.

use std::collections::HashMap;
use std::ops::Range;

use super::{Block, BlockKind, GUESSED_LEVEL};

const BOLD_LEVEL: u8 = GUESSED_LEVEL;
const LABEL_LEVEL: u8 = GUESSED_LEVEL + 1;

const MAX_BOLD_WORDS: usize = 16;
const MAX_LABEL_WORDS: usize = 6;

/// Bounds the ancestors of a block in deeply nested HTML.
const MAX_ANCESTORS: usize = 16;

const CURRENCY_SIGNS: [char; 5] = ['$', '€', '£', '¥', '₹'];

/// A heading that still governs the blocks that follow.
struct OpenHeading {
    block: usize,
    level: u8,
    depth: usize,
    /// The minimum HTML depth since the heading.
    minimum_depth: usize,
    /// For a label in an HTML container, the first block after that container.
    end: Option<usize>,
}

impl OpenHeading {
    fn contains(&self, inner: &Self) -> bool {
        // Pages use one tag for a group's title and for the titles of the cards inside the group.
        let wraps = inner.depth >= self.depth + 2 && self.minimum_depth + 1 >= self.depth;
        self.level < inner.level
            || self.level == inner.level && (wraps || self.end.is_some() && inner.end.is_some())
    }
}

/// Sets `level` and `heading` of each block. `containers` has inner elements first.
pub(super) fn assign_headings(text: &str, blocks: &mut [Block], containers: &[Range<usize>]) {
    let container_ends: HashMap<_, _> =
        containers.iter().rev().map(|container| (container.start, container.end)).collect();
    let mut open = Vec::<OpenHeading>::new();
    for index in 0..blocks.len() {
        let (block, mut end) = (&blocks[index], None);
        let title = &text[block.text.clone()];
        let introduces_next = blocks.get(index + 1).is_some_and(|next| next.lead_in == Some(index));
        let level = match block.level {
            // A price in a heading tag is only styled as one.
            _ if is_price(title) => None,
            Some(level) => Some(level),
            None if block.kind != BlockKind::Paragraph || index + 1 == blocks.len() => None,
            None if block.is_quoted || introduces_next && title.ends_with(':') => None,
            None if block.is_bold && is_bold_title(title) => Some(BOLD_LEVEL),
            None if !is_label(title) => None,
            None if block.depth == 0 || title.ends_with(':') => Some(LABEL_LEVEL),
            // Short blocks are common in HTML, so a label must start a container.
            None => {
                end = container_ends.get(&index).copied();
                end.map(|_| LABEL_LEVEL)
            }
        };
        open.retain(|heading| heading.end.is_none_or(|end| index < end));
        for heading in &mut open {
            heading.minimum_depth = heading.minimum_depth.min(block.minimum_depth);
        }
        let (depth, minimum_depth) = (block.depth, block.depth);
        let own = level.map(|level| OpenHeading { block: index, level, depth, minimum_depth, end });
        if let Some(own) = &own {
            open.retain(|heading| heading.contains(own));
            open.truncate(MAX_ANCESTORS - 1);
        }
        (blocks[index].level, blocks[index].heading) = (level, open.last().map(|it| it.block));
        open.extend(own);
        // A price that starts a card, above the card's heading, is not under the previous card's.
        if level.is_some_and(|level| level < GUESSED_LEVEL)
            && let Some(price) = index.checked_sub(1)
            && container_ends.contains_key(&price)
            && is_price(&text[blocks[price].text.clone()])
        {
            blocks[price].heading = blocks[index].heading;
        }
    }
}

fn is_bold_title(text: &str) -> bool {
    let word_count = text.split(' ').take(MAX_BOLD_WORDS + 1).count();
    text.contains(char::is_alphabetic)
        && word_count
            <= if text.ends_with(['.', '!']) { MAX_LABEL_WORDS / 2 } else { MAX_BOLD_WORDS }
}

/// Whether `text` is a short name such as `Free plan` or `Tier 2:`, and not a sentence or a field.
fn is_label(text: &str) -> bool {
    let name = text.strip_suffix(':').unwrap_or(text);
    name.split(' ').nth(MAX_LABEL_WORDS).is_none()
        && name.starts_with(char::is_uppercase)
        && name.ends_with(|c: char| c.is_alphanumeric() || c == ')')
        && !name.contains([':', ',', '.', '%', '@'])
        && !has_price(name)
        && name.bytes().filter(u8::is_ascii_digit).count() <= 1
}

pub(crate) fn has_price(text: &str) -> bool {
    text.contains(CURRENCY_SIGNS) && text.contains(|c: char| c.is_ascii_digit())
}

/// Whether `text` is little more than an amount of money, such as `$8` or `From €5/month`.
pub(crate) fn is_price(text: &str) -> bool {
    text.split(' ').nth(MAX_LABEL_WORDS).is_none()
        && !text.ends_with(['.', '!', '?', ':'])
        && text.split(' ').take(2).any(|word| word.contains(CURRENCY_SIGNS))
        && has_price(text)
}
