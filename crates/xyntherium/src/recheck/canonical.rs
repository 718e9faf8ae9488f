//! The canonical form of visible text, which ignores commas, the spelling of values and rates, and
//! letter case outside the path of a URL.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use crate::facts;
use crate::facts::entity::{find_addresses, find_url_path};
use crate::facts::tokens::{Class, Token, Tokens, tokens};
use crate::governance::Extent;
use crate::page::Page;
use crate::{Digest, Text};

/// A longer segment is no respelled value, so its text need not be compared.
const MAX_VALUE_BYTES: usize = 128;

/// The canonical tokens of `bytes`, each with its own bytes. A value is one token.
fn canonicalize(page: &Page, bytes: Range<usize>) -> Vec<(Text, Range<usize>)> {
    let mut tokens = tokens(page.text(), bytes.clone());
    let mut values = facts::read_tokens(&tokens).into_iter().peekable();
    normalize_rates(&mut tokens);
    let mut paths = list_url_paths(page, bytes).into_iter().peekable();
    let mut canonical = Vec::<(Text, Range<usize>)>::with_capacity(tokens.len());
    for token in tokens {
        let previous = canonical.last();
        let is_in_value = previous.is_some_and(|(_, bytes)| token.bytes.start < bytes.end);
        // The period of `p.m.` may also end the sentence.
        let ends_time = token.text == "." && previous.is_some_and(|it| it.0.starts_with("time:"));
        if let Some(value) = values.next_if(|value| value.bytes.start <= token.bytes.start) {
            let mut text = Text::from(value.key);
            text.push_str(&page.text()[value.modifiers].to_lowercase());
            text.extend(page.text()[value.bytes.clone()].matches('+'));
            canonical.push((text, value.bytes));
        } else if !is_in_value && !ends_time && token.text != "," {
            canonical.push((token.text, token.bytes));
        }
        // The last token of a path also has the whole path, in its own letter case.
        if let Some((text, bytes)) = canonical.last_mut()
            && let Some(path) = paths.next_if(|path| path.end <= bytes.end)
        {
            text.push_str(&page.text()[path]);
        }
    }
    canonical
}

/// The visible bytes of the path of each URL in `bytes`.
fn list_url_paths(page: &Page, bytes: Range<usize>) -> Vec<Range<usize>> {
    let text = &page.text()[bytes.clone()];
    if !text.contains(['/', '?']) {
        return Vec::new();
    }
    let paths = find_addresses(text).map(|(_, url)| {
        let (start, path) = (bytes.start + url.start, find_url_path(&text[url]));
        start + path.start..start + path.end
    });
    paths.filter(|path| !path.is_empty()).collect()
}

/// Gives `/mo`, `per month` and, after a number, `a month` the same tokens.
fn normalize_rates(tokens: &mut [Token]) {
    for index in 1..tokens.len().saturating_sub(1) {
        let pair = Tokens(&tokens[index..index + 2]);
        let opens_rate = match pair.text(0) {
            "/" | "per" => pair.is(1, Class::Word),
            "a" | "an" => {
                tokens[index - 1].class == Class::Numeral && facts::period(pair, 0).is_some()
            }
            _ => false,
        };
        if opens_rate {
            if let Some((base, size)) = facts::period(pair, 0) {
                tokens[index + 1].text = format!("{base}:{size}").into();
            }
            tokens[index].text = "per".into();
        }
    }
}

fn compute_digest(page: &Page, bytes: Range<usize>) -> Digest {
    let tokens = canonicalize(page, bytes);
    Digest::of(tokens.iter().flat_map(|(text, _)| ["\n", text]).collect::<String>())
}

pub(super) fn combine_digests<const N: usize>(digests: [Option<Digest>; N]) -> Digest {
    Digest::of(digests.map(|digest| digest.map_or([0; 32], |it| *it.as_bytes())).as_flattened())
}

fn truncate_digest(digest: Digest) -> u128 {
    u128::from_le_bytes(digest.as_bytes().as_chunks().0[0])
}

/// Digests of one version's blocks and sentences. Equal digests mean equal canonical forms.
#[derive(Debug)]
pub(super) struct Fingerprints {
    pub(super) blocks: Vec<Digest>,
    /// Prefix sums of a hash of each adjacent pair of blocks, so that a range takes constant time.
    pair_sums: Vec<u128>,
    sentences: Vec<OnceLock<Digest>>,
}

impl Fingerprints {
    pub(super) fn for_versions(pages: [&Page; 2]) -> [Self; 2] {
        // Text that occurs equally often in both versions need not be canonicalized.
        let mut balances = HashMap::<_, isize, foldhash::fast::RandomState>::default();
        for (page, step) in pages.into_iter().zip([1, -1]) {
            for block in 0..page.blocks.len() {
                *balances.entry(page.block_text(block)).or_default() += step;
            }
        }
        let mut digests = HashMap::<_, _, foldhash::fast::RandomState>::default();
        pages.map(|page| {
            let get_digest = |block: usize| match page.block_text(block) {
                text if balances[text] == 0 => Digest::of(text),
                text => *digests
                    .entry(text)
                    .or_insert_with(|| compute_digest(page, page.blocks[block].text.clone())),
            };
            let blocks: Vec<_> = (0..page.blocks.len()).map(get_digest).collect();
            let mut pair_sums = vec![0_u128];
            for (index, pair) in blocks.array_windows::<2>().enumerate() {
                let [left, right] = pair.map(truncate_digest);
                let hash = (left | 1).wrapping_mul(right.rotate_left(64) | 1);
                pair_sums.push(pair_sums[index].wrapping_add(hash));
            }
            Self { blocks, pair_sums, sentences: vec![OnceLock::new(); page.sentences.len()] }
        })
    }

    pub(super) fn get_sentence_digest(&self, page: &Page, sentence: usize) -> Digest {
        *self.sentences[sentence]
            .get_or_init(|| compute_digest(page, page.sentences[sentence].0.clone()))
    }

    /// `blocks` must not be empty.
    pub(super) fn hash_blocks(&self, blocks: Range<usize>) -> u128 {
        truncate_digest(self.blocks[blocks.start])
            .wrapping_add(self.pair_sums[blocks.end - 1])
            .wrapping_sub(self.pair_sums[blocks.start])
    }

    pub(super) fn hash_extent(&self, page: &Page, extent: &Extent) -> u128 {
        match extent {
            Extent::Blocks(blocks) => self.hash_blocks(blocks.clone()),
            Extent::Sentence(sentence) => {
                truncate_digest(self.get_sentence_digest(page, *sentence))
            }
        }
    }
}

/// Maps old visible offsets to new ones, within texts whose canonical forms are equal.
#[derive(Debug)]
pub(super) struct OffsetMap {
    /// Corresponding ranges, sorted. If their lengths are equal, they correspond byte by byte.
    segments: Vec<[Range<usize>; 2]>,
}

impl OffsetMap {
    pub(super) fn new(pages: [&Page; 2], pairs: impl Iterator<Item = [Range<usize>; 2]>) -> Self {
        let mut segments = Vec::new();
        for [old, new] in pairs {
            if pages[0].text()[old.clone()] == pages[1].text()[new.clone()] {
                segments.push([old, new]);
                continue;
            }
            // The empty segments at both ends cover a leading or trailing comma.
            segments.push([old.start..old.start, new.start..new.start]);
            let (old_tokens, new_tokens) =
                (canonicalize(pages[0], old.clone()), canonicalize(pages[1], new.clone()));
            segments
                .extend(old_tokens.into_iter().zip(new_tokens).map(|(old, new)| [old.1, new.1]));
            segments.push([old.end..old.end, new.end..new.end]);
        }
        segments.sort_by_key(|[old, _]| (old.start, old.end));
        Self { segments }
    }

    /// The new bytes for `bytes`, whose ends must lie in mapped texts. A token that was respelled
    /// is taken whole. `None` if nothing corresponds, as for a comma that was removed.
    pub(super) fn map_range(
        &self,
        pages: [&Page; 2],
        bytes: &Range<usize>,
    ) -> Option<Range<usize>> {
        let first = self.segments.partition_point(|[old, _]| old.end <= bytes.start);
        let end = self.segments.partition_point(|[old, _]| old.start < bytes.end);
        let segments = self.segments.get(first..end)?;
        let get_inset = |[old, new]: &[Range<usize>; 2], inset: usize| {
            let is_literal = old.len() == new.len()
                && (old.len() > MAX_VALUE_BYTES
                    || pages[0].text()[old.clone()]
                        .eq_ignore_ascii_case(&pages[1].text()[new.clone()]));
            if is_literal { inset } else { 0 }
        };
        let (first, last) = (segments.first()?, segments.last()?);
        let start = first[1].start + get_inset(first, bytes.start.saturating_sub(first[0].start));
        let end = last[1].end - get_inset(last, last[0].end.saturating_sub(bytes.end));
        let text = pages[1].text();
        Some(text.floor_char_boundary(start)..text.ceil_char_boundary(end))
            .filter(|bytes| !bytes.is_empty())
    }
}
