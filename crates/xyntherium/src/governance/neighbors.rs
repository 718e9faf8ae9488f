//! Adjacent blocks that limit a block, such as an exception in the next paragraph or a callout.

use std::ops::Range;

use super::Extent;
use crate::Text;
use crate::facts::english::{is_function_word, is_negation, singular};
use crate::facts::tokens::{Class, Token, Tokens, tokens};
use crate::page::{BlockKind, GUESSED_LEVEL, Page};

/// The number of bytes of a sentence that are examined.
const MAX_SENTENCE_BYTES: usize = 512;

/// For each block, the adjacent text that limits it. A list or a table is adjacent as a whole.
pub(super) fn find_limiting_neighbors(page: &Page) -> Vec<(usize, Extent)> {
    let mut pairs = Vec::new();
    let mut add = |blocks: Range<usize>, extent: Extent| {
        pairs.extend(blocks.map(|block| (block, extent.clone())));
    };
    let groups = list_groups(page);
    for [previous, next] in groups.array_windows() {
        let is_heading =
            |block: usize| page.blocks[block].level.is_some_and(|it| it < GUESSED_LEVEL);
        let (last, first) = (previous.end - 1, next.start);
        if is_heading(last) || is_heading(first) {
            continue;
        }
        let is_table_note = page.blocks[last].kind == BlockKind::Row
            && page.blocks[first].kind == BlockKind::Paragraph
            && page.blocks[first].level.is_none();
        if is_table_note || is_callout(page, next) {
            add(previous.clone(), Extent::Blocks(next.clone()));
        } else if page.blocks[first].level.is_none()
            && page.blocks[first].kind == BlockKind::Paragraph
            && limits_previous(page, first)
        {
            add(previous.clone(), Extent::Sentence(page.get_sentences(next.clone()).start));
        }
        let last_sentence = page.get_sentences(previous.clone()).end - 1;
        if is_callout(page, previous) && page.blocks[first].level.is_none() {
            add(next.clone(), Extent::Blocks(previous.clone()));
        } else if page.blocks[first].lead_in != Some(last) && refers_forward(page, last_sentence) {
            add(next.clone(), Extent::Sentence(last_sentence));
        }
    }
    // Within a list, only an item that refers back limits its sibling.
    for item in groups.iter().flat_map(|group| group.start + 1..group.end) {
        let sentence = page.get_sentences(item..item + 1).start;
        if page.blocks[item].kind == BlockKind::Item
            && refers_back(Tokens(&tokenize_sentence(page, sentence)))
        {
            add(item - 1..item, Extent::Sentence(sentence));
        }
    }
    pairs.sort_by_key(|pair| pair.0);
    pairs
}

/// Partitions the blocks into paragraphs, lists, tables and quotes.
fn list_groups(page: &Page) -> Vec<Range<usize>> {
    let groups = page.blocks.chunk_by(|left, right| {
        left.is_quoted && right.is_quoted
            || left.kind == right.kind
                && left.kind != BlockKind::Paragraph
                && left.level.or(right.level).is_none()
    });
    let mut end = 0;
    let get_range = |group: &[_]| {
        end += group.len();
        end - group.len()..end
    };
    groups.map(get_range).collect()
}

fn tokenize_sentence(page: &Page, sentence: usize) -> Vec<Token> {
    let bytes = &page.sentences[sentence].0;
    let end = page.text().floor_char_boundary(bytes.end.min(bytes.start + MAX_SENTENCE_BYTES));
    tokens(page.text(), bytes.start..end)
}

/// Whether `group` is a quote, or starts like `Note:` or `::: warning`.
fn is_callout(page: &Page, group: &Range<usize>) -> bool {
    let text = page.block_text(group.start);
    let label = text.split_once(':').map(|(label, _)| label).filter(|_| group.len() == 1);
    page.blocks[group.start].is_quoted
        || [":::", "!!!"].iter().any(|fence| text.starts_with(fence))
        || label.is_some_and(|label| {
            let word = label.rsplit(' ').next().unwrap_or_default();
            ["note", "important", "warning", "caution", "update"]
                .iter()
                .any(|keyword| word.eq_ignore_ascii_case(keyword))
        })
}

/// Whether the first sentence of `block` qualifies the block before it.
fn limits_previous(page: &Page, block: usize) -> bool {
    let sentence = page.get_sentences(block..block + 1).start;
    let words = tokenize_sentence(page, sentence);
    let tokens = Tokens(&words);
    let states_exception = (0..words.len()).any(|index| {
        let word = tokens.text(index);
        matches!(word, "above" | "foregoing" | "however" | "exception" | "exceptions")
            || ["exclude", "exempt"].iter().any(|stem| word.starts_with(stem))
            || matches!(word, "apply" | "applies" | "eligible" | "available" | "valid")
                && (is_restrictive(tokens.before(index, 1)) || tokens.text(index + 1) == "only")
    });
    // `Sale items cannot be returned`, after a paragraph about returning items.
    let restricts_topic = || {
        let previous = tokenize_sentence(page, sentence - 1);
        let previous: Vec<_> = list_content_words(&previous).collect();
        let is_shared = |word: &Text| {
            previous.iter().any(|other| word.starts_with(&**other) || other.starts_with(&**word))
        };
        let shared_count = list_content_words(&words).filter(is_shared).count();
        shared_count > 0 && shared_count * 3 >= list_content_words(&words).count()
    };
    refers_back(tokens)
        || states_exception
        || words.iter().any(|token| is_restrictive(&token.text)) && restricts_topic()
}

fn is_restrictive(word: &str) -> bool {
    is_negation(word) || matches!(word, "only" | "except" | "unless")
}

fn list_content_words(tokens: &[Token]) -> impl Iterator<Item = Text> {
    tokens
        .iter()
        .filter(|token| token.class == Class::Word && token.text.len() > 2)
        .filter(|token| !is_function_word(&token.text))
        .map(|token| singular(&token.text))
}

/// Whether a sentence starts with a demonstrative or a contrast.
fn refers_back(tokens: Tokens<'_>) -> bool {
    matches!(
        tokens.text(0),
        "this"
            | "these"
            | "that"
            | "such"
            | "but"
            | "however"
            | "except"
            | "unless"
            | "otherwise"
            | "notwithstanding"
    )
}

fn refers_forward(page: &Page, sentence: usize) -> bool {
    let text = page.sentence_text(sentence);
    text.ends_with(':') || [" below", "he following"].iter().any(|phrase| text.contains(phrase))
}
