//! References to another part of the page: `subject to clause 5.2`, `see Refunds`, and hyperlinks.

use std::collections::HashMap;
use std::ops::Range;

use super::Extent;
use crate::page::Page;

/// The number of words that are read as a title, or as a list of clause numbers.
const MAX_WORDS: usize = 8;

/// The number of targets that are kept for an ambiguous number or title.
const MAX_TARGETS: usize = 4;

const DIVISIONS: [&str; 10] = [
    "section",
    "clause",
    "article",
    "paragraph",
    "part",
    "chapter",
    "appendix",
    "annex",
    "schedule",
    "§",
];

/// The blocks of each clause number or title.
type Targets = HashMap<String, Vec<Range<usize>>>;

#[derive(Default)]
pub(super) struct References {
    /// For each sentence, in order, what it refers to.
    pub(super) outgoing: Vec<(usize, Extent)>,
    /// For each block, the sentences that override it, as in `Clause 2.3 does not apply`.
    pub(super) overrides: Vec<(usize, Extent)>,
}

/// `scope_ends` has, for each block, the end of the blocks that it introduces or contains.
pub(super) fn find_references(page: &Page, scope_ends: &[usize]) -> References {
    let (numbers, titles) = (index_numbers(page, scope_ends), index_titles(page, scope_ends));
    let mut references = References::default();
    let mut add = |sentence: usize, targets: &[Range<usize>], is_override: bool| {
        for blocks in targets.iter().filter(|it| !it.contains(&page.sentences[sentence].1)) {
            references.outgoing.push((sentence, Extent::Blocks(blocks.clone())));
            if is_override {
                references.overrides.push((blocks.start, Extent::Sentence(sentence)));
            }
        }
    };
    let mut words = Vec::new();
    for sentence in (0..page.sentences.len()).filter(|_| numbers.len() + titles.len() > 0) {
        words.clear();
        words.extend(page.sentence_text(sentence).split(' '));
        for (index, word) in words.iter().enumerate() {
            let following = &words[index + 1..words.len().min(index + 1 + MAX_WORDS)];
            if is_division(word) {
                let is_override = index == 0 || is_any(words[index - 1], &["notwithstanding"]);
                for number in read_numbers(following) {
                    add(sentence, numbers.get(&number).map_or(&[], |it| it), is_override);
                }
                // As in `the Refunds section`.
                let mut preceding = (index.saturating_sub(MAX_WORDS)..index)
                    .filter(|start| is_title_start(words[*start]));
                let targets = preceding.find_map(|it| titles.get(&create_key(&words[it..index])));
                add(sentence, targets.map_or(&[], |it| it), false);
            } else if let Some(number) = word.trim_start_matches('(').strip_prefix('§') {
                add(sentence, numbers.get(&trim_number(number)).map_or(&[], |it| it), index == 0);
            } else if !is_any(word, &["see"]) {
                continue;
            }
            let title = following.strip_prefix(&["the"]).unwrap_or(following);
            if title.first().is_some_and(|word| is_title_start(word)) {
                let mut lengths = (1..=title.len()).rev();
                let targets = lengths.find_map(|it| titles.get(&create_key(&title[..it])));
                add(sentence, targets.map_or(&[], |it| it), false);
            }
        }
    }
    let anchors: HashMap<_, _> =
        page.markup.anchors.iter().rev().map(|(id, blocks)| (&**id, blocks)).collect();
    for link in page.markup.hyperlinks.iter().filter(|_| !page.sentences.is_empty()) {
        let Some(id) = link.target.strip_prefix('#') else { continue };
        let heading = (anchors.get(id).map(|blocks| blocks.start))
            .filter(|start| page.blocks.get(*start).is_some_and(|block| block.level.is_some()));
        let section = heading.map(|start| start..scope_ends[start]);
        let targets = titles.get(&create_key(&[id])).filter(|_| section.is_none());
        add(page.sentence_at(link.offset), targets.map_or(section.as_slice(), |it| it), false);
    }
    references.outgoing.sort_by_key(|pair| pair.0);
    references.outgoing.dedup();
    references
}

/// The clause numbers at the start of `words`, unless they are those of another document.
fn read_numbers(words: &[&str]) -> Vec<String> {
    let is_number = |(index, word): &(usize, &&str)| {
        *index == 0
            || word.starts_with(|c: char| c.is_ascii_digit())
            || is_any(word, &["and", "or"])
    };
    let (numbers, rest) = words.split_at(words.iter().enumerate().take_while(is_number).count());
    let is_external = matches!(rest, ["of", owner, name, ..]
        if !is_any(owner, &["this", "these", "our"]) && !is_any(name, &["agreement", "terms"]));
    numbers.iter().filter(|_| !is_external).map(|word| trim_number(word)).collect()
}

/// A clause includes its subclauses, and the unnumbered paragraphs that follow it.
fn index_numbers(page: &Page, scope_ends: &[usize]) -> Targets {
    let (mut targets, mut current) = (Targets::new(), String::new());
    for (index, block) in page.blocks.iter().enumerate() {
        // The block's own range omits its number.
        let line_start = index.checked_sub(1).map_or(0, |it| page.blocks[it].text.end);
        let line = page.text()[line_start..block.text.end].trim_start();
        let has_prefix = line.len() > block.text.len();
        let mut words = line.split([' ', '\t']);
        let first = words.next().unwrap_or_default();
        let is_named = block.level.is_some() && is_division(first);
        let word = if is_named { words.next().unwrap_or_default() } else { first };
        let is_numeric = word.starts_with(|c: char| c.is_ascii_digit() || c == '§');
        let end = scope_ends[index].max(block.item.end);
        if word.len() <= 2 * MAX_WORDS
            && (is_named || has_prefix && (is_numeric || block.level.is_some()))
        {
            current = trim_number(word);
            add_target(&mut targets, current.clone(), index..end);
        } else if block.level.is_some() {
            current.clear();
        }
        let parents = current.match_indices('.').map(|(length, _)| &current[..length]);
        for number in parents.chain([&*current]).filter(|_| current.contains('.')) {
            match targets.get_mut(number).and_then(|ranges| ranges.last_mut()) {
                Some(blocks) if blocks.end >= index => blocks.end = blocks.end.max(end),
                _ => add_target(&mut targets, number.to_owned(), index..end),
            }
        }
    }
    targets
}

fn index_titles(page: &Page, scope_ends: &[usize]) -> Targets {
    let mut targets = Targets::new();
    for index in (0..page.blocks.len()).filter(|index| page.blocks[*index].level.is_some()) {
        add_target(&mut targets, create_key(&[page.block_text(index)]), index..scope_ends[index]);
    }
    targets
}

fn add_target(targets: &mut Targets, key: String, blocks: Range<usize>) {
    if !key.is_empty() {
        let ranges = targets.entry(key).or_default();
        ranges.extend((ranges.len() < MAX_TARGETS).then_some(blocks));
    }
}

/// The letters of a title or of its slug, in lower case, and any digits after the first letter.
fn create_key(words: &[&str]) -> String {
    let characters = words.iter().flat_map(|word| word.chars()).filter(|c| c.is_alphanumeric());
    characters.skip_while(char::is_ascii_digit).flat_map(char::to_lowercase).collect()
}

/// `5.2` for `5.2(a),`.
fn trim_number(word: &str) -> String {
    let number = word.trim_start_matches(['(', '§']).split('(').next().unwrap_or_default();
    number.trim_end_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}

fn is_title_start(word: &str) -> bool {
    word.starts_with(|c: char| c.is_uppercase() || matches!(c, '"' | '\''))
}

fn is_division(word: &str) -> bool {
    let word = word.trim_end_matches(['.', ',', ')', ';']);
    is_any(word.strip_suffix(['s', 'S']).unwrap_or(word), &DIVISIONS)
}

fn is_any(word: &str, candidates: &[&str]) -> bool {
    let word = word.strip_prefix('(').unwrap_or(word);
    candidates.iter().any(|candidate| candidate.eq_ignore_ascii_case(word))
}
