//! What governs a sentence: the other text that a reader needs in order to interpret it.
//!
//! The linker ranks candidates by the words of their governors, and the recheck alerts when one
//! changes.

mod cards;
mod footnotes;
mod neighbors;
mod references;
mod terms;

use std::iter::successors;
use std::ops::Range;

use serde::Serialize;

use crate::page::{Block, BlockKind, GUESSED_LEVEL, Page};
pub(crate) use terms::Terms;

/// The number of lead-ins, and of header rows, that are listed for a block.
const MAX_CHAIN_LENGTH: usize = 16;

/// The number of footnotes, and of defined terms, that are listed for a block or a sentence.
const MAX_EXTENTS: usize = 64;

/// A part of a source, as seen from a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Part {
    /// The sentences that hold the span.
    Sentence,
    /// What introduces a list or a table that it is in.
    LeadIn,
    /// Its paragraph, list item or table row.
    Block,
    /// The header of its table.
    TableHeader,
    /// One of its ancestor headings, or a bold line or label that acts as one.
    Heading,
    /// The list or table that its sentence introduces.
    List,
    /// A footnote of its block, or of a lead-in, table header or heading. Also a clause or section
    /// that its sentence refers to, and a sentence that overrides its clause by number.
    Footnote,
    /// The definition of a term that its sentence uses.
    Definition,
    /// The rest of a price's card, apart from its feature list.
    Card,
    /// An adjacent block that limits it.
    Neighbor,
    /// The rest of its section, which counts only for [`AlertOn::Section`](crate::AlertOn).
    Section,
}

impl Part {
    /// Its name, such as `lead-in`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Sentence => "sentence",
            Self::LeadIn => "lead-in",
            Self::Block => "block",
            Self::TableHeader => "table-header",
            Self::Heading => "heading",
            Self::List => "list",
            Self::Footnote => "footnote",
            Self::Definition => "definition",
            Self::Card => "card",
            Self::Neighbor => "neighbor",
            Self::Section => "section",
        }
    }
}

/// A non-empty part of a page.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Extent {
    Blocks(Range<usize>),
    Sentence(usize),
}

impl Extent {
    fn from_block(block: usize) -> Self {
        Self::Blocks(block..block + 1)
    }

    /// Its bytes in the visible text.
    pub(crate) fn get_bytes(&self, page: &Page) -> Range<usize> {
        match self {
            Self::Blocks(blocks) => page.get_bytes(blocks.clone()),
            Self::Sentence(sentence) => page.sentences[*sentence].0.clone(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Governor {
    pub(crate) part: Part,
    pub(crate) extent: Extent,
}

/// The governors of every sentence of a page.
#[derive(Clone, Debug)]
pub(crate) struct Governance {
    pub(crate) terms: Terms,
    /// For each block, the end of the blocks that it introduces or, as a heading, contains.
    scope_ends: Vec<usize>,
    /// Each of these is a list of pairs, sorted by the index of the governed block.
    footnotes: Vec<(usize, Extent)>,
    cards: Vec<(usize, Extent)>,
    neighbors: Vec<(usize, Extent)>,
    /// Sorted by the index of the referring sentence.
    references: Vec<(usize, Extent)>,
}

impl Governance {
    pub(crate) fn new(page: &Page) -> Self {
        let mut scope_ends: Vec<_> = (1..=page.blocks.len()).collect();
        for (index, block) in page.blocks.iter().enumerate().rev() {
            for parent in [block.lead_in, block.heading].into_iter().flatten() {
                scope_ends[parent] = scope_ends[parent].max(scope_ends[index]);
            }
        }
        let references = references::find_references(page, &scope_ends);
        let mut footnotes = footnotes::find_footnotes(page);
        footnotes.extend(references.overrides);
        footnotes.sort_by_key(|pair| pair.0);
        Self {
            references: references.outgoing,
            terms: Terms::new(page),
            scope_ends,
            footnotes,
            cards: cards::find_cards(page),
            neighbors: neighbors::find_limiting_neighbors(page),
        }
    }

    /// The governors of `sentence`, nearest first within each part. Their number is bounded.
    pub(crate) fn list_governors(&self, page: &Page, sentence: usize) -> Vec<Governor> {
        let own = page.sentences[sentence].1;
        let mut governors = Vec::with_capacity(4);
        let mut add = |part, extent| governors.push(Governor { part, extent });
        add(Part::Block, Extent::Blocks(page.blocks[own].item.clone()));

        let list_ancestors = |get_parent: fn(&Block) -> Option<usize>| {
            successors(get_parent(&page.blocks[own]), move |it| get_parent(&page.blocks[*it]))
                .take(MAX_CHAIN_LENGTH)
        };
        let ancestors = (list_ancestors(|block| block.lead_in).map(|it| (Part::LeadIn, it)))
            .chain(list_ancestors(|block| block.header).map(|it| (Part::TableHeader, it)))
            .chain(list_ancestors(|block| block.heading).map(|it| (Part::Heading, it)));
        for (part, block) in ancestors {
            add(part, Extent::from_block(block));
            get_extents(&self.footnotes, block).for_each(|note| add(Part::Footnote, note));
            if part == Part::LeadIn {
                let last = page.get_sentences(block..block + 1).end - 1;
                get_extents(&self.references, last).for_each(|it| add(Part::Footnote, it));
            }
        }
        get_extents(&self.footnotes, own).for_each(|note| add(Part::Footnote, note));
        get_extents(&self.references, sentence).for_each(|it| add(Part::Footnote, it));
        get_extents(&self.cards, own).for_each(|block| add(Part::Card, block));
        get_extents(&self.neighbors, own).for_each(|limit| add(Part::Neighbor, limit));
        if let Some(list) = self.find_introduced_list(page, sentence) {
            add(Part::List, list);
        }
        for term in self.terms.list_used_terms(sentence) {
            add(Part::Definition, term.definition.clone());
            let last_sentence = page.sentence_at(term.definition.get_bytes(page).end - 1);
            if let Some(list) = self.find_introduced_list(page, last_sentence) {
                add(Part::Definition, list);
            }
        }
        governors
    }

    /// The blocks from the nearest heading of `block` to the end of that heading's subsections.
    /// A guessed heading counts only if the block has no other.
    pub(crate) fn get_section(&self, page: &Page, block: usize) -> Range<usize> {
        let headings = successors(Some(block), |block| page.blocks[*block].heading);
        (headings
            .filter_map(|block| Some((page.blocks[block].level?.max(GUESSED_LEVEL - 1), block))))
        .min_by_key(|(level, _)| *level)
        .map(|(_, heading)| heading)
        .map_or(0..page.blocks.len(), |heading| heading..self.scope_ends[heading])
    }

    fn find_introduced_list(&self, page: &Page, sentence: usize) -> Option<Extent> {
        let block = page.sentences[sentence].1;
        let next = page.blocks.get(block + 1)?;
        let is_last = page.get_sentences(block..block + 1).end == sentence + 1;
        let is_heading = page.blocks[block].level.is_some() && next.kind == BlockKind::Paragraph;
        (is_last && next.lead_in == Some(block) && !is_heading)
            .then(|| Extent::Blocks(block + 1..self.scope_ends[block]))
    }
}

/// The extents that `pairs`, which is sorted by block, has for `block`.
fn get_extents(pairs: &[(usize, Extent)], block: usize) -> impl Iterator<Item = Extent> {
    pairs[pairs.partition_point(|pair| pair.0 < block)..]
        .iter()
        .take_while(move |pair| pair.0 == block)
        .take(MAX_EXTENTS)
        .map(|pair| pair.1.clone())
}
