//! Price cards, in which a price, its unit and its small print are separate blocks.

use std::ops::Range;

use super::Extent;
use crate::page::{BlockKind, GUESSED_LEVEL, Page, has_price, is_price};

/// The number of paragraphs to either side of a price that an HTML container contributes.
const MAX_CONTAINED_BLOCKS: usize = 6;

/// The number of paragraphs after a price that count when it has no container.
const MAX_FOLLOWING_BLOCKS: usize = 3;

/// For each block of a card that has an amount of money, the other paragraphs of that card.
pub(super) fn find_cards(page: &Page) -> Vec<(usize, Extent)> {
    let is_paragraph = |block: &usize| page.blocks[*block].kind == BlockKind::Paragraph;
    let prices: Vec<_> = (0..page.blocks.len())
        .filter(|block| is_paragraph(block) && is_price(page.block_text(*block)))
        .collect();
    // The outermost container that has this price and no other.
    let mut containers: Vec<Option<&Range<usize>>> = vec![None; prices.len()];
    for container in &page.markup.containers {
        let [first, end] =
            [container.start, container.end].map(|end| prices.partition_point(|it| *it < end));
        if first + 1 == end {
            containers[first] = Some(container);
        }
    }

    let is_below_heading =
        |block: &usize| page.blocks[*block].level.is_none_or(|level| level >= GUESSED_LEVEL);
    let mut pairs = Vec::new();
    for (rank, (&price, container)) in prices.iter().zip(containers).enumerate() {
        let mut card = vec![price];
        if let Some(container) = container {
            let before = (container.start..price).rev().take_while(is_below_heading);
            // A card may start with its price, directly above its heading.
            let after = (price + 1..container.end)
                .take_while(|block| is_below_heading(block) || *block == container.start + 1);
            card.extend(before.filter(is_paragraph).take(MAX_CONTAINED_BLOCKS));
            card.extend(after.filter(is_paragraph).take(MAX_CONTAINED_BLOCKS));
        } else {
            let end = prices.get(rank + 1).copied().unwrap_or(page.blocks.len());
            let is_small_print = |block: &usize| {
                is_paragraph(block) && (*block == price + 1 || page.blocks[*block].level.is_none())
            };
            let after = (price + 1..end).take_while(is_below_heading).take_while(is_small_print);
            card.extend(after.take(MAX_FOLLOWING_BLOCKS));
        }
        for &block in card.iter().filter(|block| has_price(page.block_text(**block))) {
            let others = card.iter().filter(|other| **other != block);
            pairs.extend(others.map(|other| (block, Extent::from_block(*other))));
        }
    }
    pairs.sort_by_key(|pair| pair.0);
    pairs
}
