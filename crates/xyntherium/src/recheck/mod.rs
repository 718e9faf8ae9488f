//! What an edit of a source means for each link to it.

mod alignment;
mod blocks;
mod canonical;
mod edits;
mod excerpt;
mod governors;
mod outcome;
mod repetition;
mod sentences;
mod unlinked;

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use crate::page::Page;
use crate::words::find_whole;
use crate::{DateTime, Document, Link, NonEmptyText, Part, SpanError, Text};
use blocks::Blocks;
use canonical::OffsetMap;
pub use excerpt::Excerpt;
use governors::Difference;
pub use outcome::{AlertOn, Outcome, Rechecked};
use sentences::Sentences;
use unlinked::UnlinkedWatch;

/// A span's text is looked for within this many bytes of its old place in a sentence or a line.
const SEARCHED_BYTES: usize = 4096;

/// Or else in this many of the sentences that have come in its place.
const SEARCHED_SENTENCES: usize = 16;

/// Two versions of a source, aligned once, against which any number of links are checked.
///
/// It compares what a reader sees, by the [syntax](Document::with_syntax) of each. A link is
/// [unchanged](Outcome::Unchanged) only if its paragraph, list item or table row is the same, and so
/// is every other [`Part`] that governs it.
///
/// Text that is struck out, commented out or hidden is gone. Wrapping, paragraph breaks, bullets, the
/// numbers of clauses, emphasis, link targets, other attributes, letter case, commas, the spelling of
/// a value, and the shape of quotes and dashes do not count. Where thousands of blocks in a row are all
/// repeats, it alerts too often.
#[derive(Debug)]
pub struct Recheck<'a> {
    versions: [Document<'a>; 2],
    blocks: Blocks,
    sentences: Sentences,
    /// Covers the intact sentences of the blocks that were touched.
    sentence_offsets: OffsetMap,
    unlinked_watch: OnceLock<UnlinkedWatch>,
    /// Where each old line starts, and where its equal does in the new version.
    lines: OnceLock<Vec<(usize, Option<usize>)>>,
    new_version: Option<Text>,
    checked_at: Option<DateTime>,
    reach: AlertOn,
}

/// What became of some visible text.
#[derive(Default)]
struct Followed {
    /// The alert, if there is one.
    alert: Option<Outcome>,
    /// Its bytes in the new version, if it is still there. They are those of the visible text until
    /// `follow_cited` or `follow_unseen` maps them to the source.
    found: Option<Range<usize>>,
    /// The governor that differs. `None` stands for the sentence.
    part: Option<Part>,
    /// That part in each version.
    shown: [Option<Shown>; 2],
}

#[derive(Clone)]
enum Shown {
    /// Bytes of the visible text.
    Visible(Range<usize>),
    /// Bytes of the source, for text that is not visible.
    Source(Range<usize>),
}

impl Followed {
    fn get_alert(&self) -> Option<Outcome> {
        if self.found.is_some() { self.alert.clone() } else { Some(Outcome::Changed) }
    }

    fn with_difference(self, alert: Outcome, Difference { part, bytes }: Difference) -> Self {
        let shown = bytes.map(|bytes| bytes.map(Shown::Visible));
        Self { alert: Some(alert), part: Some(part), shown, ..self }
    }
}

impl<'a> Recheck<'a> {
    /// Aligns the two versions.
    pub fn new(old: Document<'a>, new: Document<'a>) -> Self {
        let pages = [old.page(), new.page()];
        let blocks = Blocks::new(pages);
        let sentences = Sentences::of(pages, &blocks);
        let intact = pages[0].sentences.iter().enumerate().filter_map(|(from, (bytes, block))| {
            let is_intact = blocks.same[*block].is_none() && !sentences.is_edited[from];
            let to = sentences.forward[from].filter(|_| is_intact)?;
            Some([bytes.clone(), pages[1].sentences[to].0.clone()])
        });
        let sentence_offsets = OffsetMap::new(pages, intact);
        let (versions, lines) = ([old, new], OnceLock::new());
        Self {
            versions,
            blocks,
            sentences,
            sentence_offsets,
            unlinked_watch: OnceLock::new(),
            lines,
            new_version: None,
            checked_at: None,
            reach: AlertOn::Block,
        }
    }

    /// Sets the `version_id` of the links to the new version. Without this it is null.
    #[must_use]
    pub fn new_version(self, id: impl Into<Text>) -> Self {
        Self { new_version: Some(id.into()), ..self }
    }

    /// Sets the `checked_at` of the links to the new version. Without this it stays as it is.
    #[must_use]
    pub fn checked_at(self, now: DateTime) -> Self {
        Self { checked_at: Some(now), ..self }
    }

    /// Sets what counts for [`Rechecked::is_alert`].
    #[must_use]
    pub fn alert_on(self, reach: AlertOn) -> Self {
        Self { reach, ..self }
    }

    /// What became of `link`, which must be one to this source.
    pub fn check(&self, link: &Link) -> Rechecked<'a> {
        let bare = |outcome: Outcome| {
            self.create_result(&link.answer_id, &link.fact_key, outcome, &Followed::default())
        };
        let [old, new] = &self.versions;
        let cited = match link.span.ok_or(SpanError::Missing).and_then(|span| old.locate(&span)) {
            _ if !link.is_confirmed() => return bare(Outcome::Skipped),
            Ok(cited) if !old.text()[cited.clone()].trim_matches(is_blank).is_empty() => cited,
            located => {
                return bare(Outcome::Unverifiable(located.err().unwrap_or(SpanError::Empty)));
            }
        };
        let followed = self.follow_source_bytes(&cited);
        // The same digits may now count weeks.
        let states_another = |found: &Range<usize>| {
            new.contradicts(&link.fact_key, found.clone())
                && !old.contradicts(&link.fact_key, cited.clone())
        };
        let found = followed
            .found
            .clone()
            .filter(|found| followed.alert.is_none() || !states_another(found));
        let moved = found.and_then(|found| new.span_of(found)).map(|span| Link {
            span: Some(span),
            version_id: self.new_version.clone(),
            checked_at: self.checked_at.as_ref().unwrap_or(&link.checked_at).clone(),
            ..link.clone()
        });
        let outcome = match &moved {
            Some(moved) => followed
                .alert
                .clone()
                .unwrap_or_else(|| Outcome::Unchanged(Box::new(moved.clone()))),
            None => Outcome::Changed,
        };
        let result = self.create_result(&link.answer_id, &link.fact_key, outcome, &followed);
        Rechecked { link: moved, ..result }
    }

    fn create_result(
        &self,
        answer_id: &NonEmptyText,
        fact_key: &NonEmptyText,
        outcome: Outcome,
        followed: &Followed,
    ) -> Rechecked<'a> {
        // The source bytes and the visible text of each version's part.
        let parts = [0, 1].map(|side| {
            let (source, page) = (self.versions[side].text(), self.versions[side].page());
            Some(match followed.shown[side].clone()? {
                Shown::Visible(bytes) => {
                    (page.source_bytes(bytes.clone()), page.text().get(bytes)?)
                }
                Shown::Source(bytes) => (bytes.clone(), source.get(bytes)?),
            })
        });
        let [before, after] =
            [0, 1].map(|side| self.versions[side].text().get(parts[side].as_ref()?.0.clone()));
        let visible = match outcome {
            Outcome::Unchanged(_) => [None, None],
            _ => excerpt::create_excerpts([0, 1].map(|side| {
                let (bytes, text) = parts[side].as_ref()?;
                Some((self.versions[side].find_line(bytes.start), *text))
            })),
        };
        Rechecked {
            answer_id: answer_id.clone(),
            fact_key: fact_key.clone(),
            is_linked: true,
            is_alert: outcome.is_alert_on(self.reach),
            outcome,
            link: None,
            part: followed.part.unwrap_or(Part::Sentence),
            before,
            after,
            visible,
        }
    }

    /// What became of the bytes `cited` of the old source.
    fn follow_source_bytes(&self, cited: &Range<usize>) -> Followed {
        match self.versions[0].page().visible_bytes(cited.clone()) {
            Some(visible) => self.follow_cited(cited, visible),
            None => self.follow_unseen(cited),
        }
    }

    fn pages(&self) -> [&Page; 2] {
        self.versions.each_ref().map(Document::page)
    }

    /// As [`follow`](Self::follow), with `found` in the source. The span keeps any white space and
    /// markup at its ends, if that is still there.
    fn follow_cited(&self, cited: &Range<usize>, visible: Range<usize>) -> Followed {
        let ([old, new], pages) = (self.versions.each_ref().map(Document::text), self.pages());
        let (inner, mut followed) = (pages[0].source_bytes(visible.clone()), self.follow(visible));
        followed.found = followed.found.map(|found| {
            let found = pages[1].source_bytes(found);
            let start = (found.start + cited.start).saturating_sub(inner.start);
            let padded = start..start + cited.len();
            if new.get(padded.clone()) == old.get(cited.clone()) { padded } else { found }
        });
        followed
    }

    /// For a span that shows nothing, such as a link's target, a list number or front matter. It shares
    /// the fate of any text on its line. With none, the line itself must be the same.
    fn follow_unseen(&self, cited: &Range<usize>) -> Followed {
        let ([old, new], pages) = (self.versions.each_ref().map(Document::text), self.pages());
        let line = lines_around(old, cited.clone());
        let Some(visible) = pages[0].visible_bytes(line.clone()) else {
            let start = self.same_line(cited.start).map(|(from, to)| to + cited.start - from);
            let found = start.map(|start| start..start + cited.len());
            let found = found.filter(|found| {
                new.get(found.clone()) == old.get(cited.clone())
                    && pages[1].is_in_comment(found.start) == pages[0].is_in_comment(cited.start)
            });
            let shown = [Some(line), found.clone().map(|found| lines_around(new, found))];
            let shown = shown.map(|bytes| bytes.map(Shown::Source));
            return Followed { found, shown, ..Followed::default() };
        };
        let (anchor, mut followed) = (pages[0].source_bytes(visible.clone()), self.follow(visible));
        followed.found = followed.found.and_then(|found| {
            let found = pages[1].source_bytes(found);
            let expected = (found.start + cited.start).saturating_sub(anchor.start);
            let there = lines_around(new, found);
            let places = new[there.clone()]
                .match_indices(&old[cited.clone()])
                .map(|(at, _)| there.start + at);
            let start = Some(expected)
                .filter(|at| new.get(*at..at + cited.len()) == old.get(cited.clone()));
            start
                .or_else(|| places.min_by_key(|at| at.abs_diff(expected)))
                .map(|at| at..at + cited.len())
        });
        followed
    }

    /// Where the line with this byte starts, and where its equal does in the new version.
    fn same_line(&self, byte: usize) -> Option<(usize, usize)> {
        let lines = self.lines.get_or_init(|| {
            let mut lines = HashMap::<_, [Vec<usize>; 2]>::new();
            for (side, version) in self.versions.iter().enumerate() {
                let mut start = 0;
                for line in version.text().split_inclusive('\n') {
                    lines.entry(line.trim_end()).or_default()[side].push(start);
                    start += line.len();
                }
            }
            let pairs = lines.into_values().flat_map(|[old, new]| {
                let is_clear = old.len() == new.len();
                old.into_iter().enumerate().map(move |(at, from)| (from, is_clear.then(|| new[at])))
            });
            let mut pairs: Vec<_> = pairs.collect();
            pairs.sort_unstable();
            pairs
        });
        let (from, to) = *lines[..lines.partition_point(|(start, _)| *start <= byte)].last()?;
        Some((from, to?))
    }

    /// What became of these bytes of the old visible text.
    fn follow(&self, cited: Range<usize>) -> Followed {
        let [old, new] = self.pages();
        let (first, last) = (old.sentence_at(cited.start), old.sentence_at(cited.end - 1));
        let sentences = |page: &Page, first: usize, last: usize| {
            page.sentences[first].0.start..page.sentences[last].0.end
        };
        let before = Some(Shown::Visible(sentences(old, first, last)));
        let mut followed = Followed { shown: [before, None], ..Followed::default() };

        if let Some(found) =
            self.map_untouched(&cited, old.sentences[first].1..=old.sentences[last].1)
        {
            let after =
                sentences(new, new.sentence_at(found.start), new.sentence_at(found.end - 1));
            followed.shown[1] = Some(Shown::Visible(after));
            let mut pairs = (first..=last).filter_map(|from| {
                let bytes = &old.sentences[from].0;
                let inside = bytes.start.max(cited.start)..bytes.end.min(cited.end);
                Some([
                    from,
                    new.sentence_at(self.blocks.offsets.map_range([old, new], &inside)?.start),
                ])
            });
            let followed = Followed { found: Some(found), ..followed };
            return match pairs.find_map(|pair| self.find_difference(pair)) {
                Some(difference) => followed.with_difference(Outcome::NearbyChanged, difference),
                None => followed,
            };
        }

        let counterparts = self.sentences.forward[first..=last].iter().flatten().copied();
        let Some((new_first, new_last)) = counterparts.clone().min().zip(counterparts.max()) else {
            return self.follow_rewritten(first, &old.text()[cited], followed);
        };
        followed.shown[1] = Some(Shown::Visible(sentences(new, new_first, new_last)));
        let is_intact = new_last - new_first == last - first
            && (first..=last).zip(new_first..).all(|(from, to)| {
                self.sentences.forward[from] == Some(to) && !self.sentences.is_edited[from]
            });
        if !is_intact {
            let words = &old.text()[cited.clone()];
            let expected =
                new.sentences[new_first].0.start + cited.start - old.sentences[first].0.start;
            return match nearest(new.text(), sentences(new, new_first, new_last), words, expected) {
                // With no value in its place, a part of the sentence may have become a new one.
                None if self.versions[1]
                    .stated_in(&sentences(new, new_first, new_last))
                    .is_empty() =>
                {
                    self.follow_rewritten(first, words, followed)
                }
                found => Followed { alert: Some(Outcome::ContextChanged), found, ..followed },
            };
        }
        let get_offsets = |sentence: usize| match self.blocks.same[old.sentences[sentence].1] {
            Some(_) => &self.blocks.offsets,
            None => &self.sentence_offsets,
        };
        let [head, tail] = [first, last].map(|sentence| {
            let bytes = &old.sentences[sentence].0;
            let inside = bytes.start.max(cited.start)..bytes.end.min(cited.end);
            get_offsets(sentence).map_range([old, new], &inside)
        });
        let found = head.zip(tail).map(|(head, tail)| head.start..tail.end);
        let followed = Followed { alert: Some(Outcome::NearbyChanged), found, ..followed };
        match governors::find_difference(&self.versions, &self.blocks, [first, new_first]) {
            Some(difference) if self.continues_lead_in(&difference) => {
                followed.with_difference(Outcome::ContextChanged, difference)
            }
            Some(difference) => followed.with_difference(Outcome::NearbyChanged, difference),
            None => followed,
        }
    }

    /// The new bytes of `cited`, if all of its `blocks` are untouched and still adjacent.
    fn map_untouched(
        &self,
        cited: &Range<usize>,
        blocks: RangeInclusive<usize>,
    ) -> Option<Range<usize>> {
        let pages @ [old, new] = self.pages();
        blocks.clone().all(|block| self.blocks.is_untouched[0][block]).then_some(())?;
        for block in *blocks.start()..*blocks.end() {
            let [left, right] = [block, block + 1]
                .map(|block| self.blocks.offsets.map_range(pages, &old.blocks[block].text));
            let (end, start) = (left?.end, right?.start);
            (end <= start && new.find_block(start) <= new.find_block(end) + 1).then_some(())?;
        }
        self.blocks.offsets.map_range(pages, cited)
    }

    /// What differs, within the reach, around the old and the new one of two equal `sentences`.
    fn find_difference(&self, sentences: [usize; 2]) -> Option<Difference> {
        governors::find_difference(&self.versions, &self.blocks, sentences).or_else(|| {
            (self.reach == AlertOn::Section).then(|| {
                governors::find_section_difference(&self.versions, &self.blocks, sentences)
            })?
        })
    }

    /// Looks for `words` in the wholly new sentences that stand in the place of the old one, `sentence`.
    fn follow_rewritten(&self, sentence: usize, words: &str, followed: Followed) -> Followed {
        let [old, new] = self.pages();
        let section = self.blocks.sections[0][old.sentences[sentence].1];
        let is_candidate = |at: &usize| {
            self.sentences.is_new(*at) && self.blocks.sections[1][new.sentences[*at].1] == section
        };
        let candidates = self.sentences.replacements[sentence]
            .into_iter()
            .flat_map(|(first, last)| first..=last);
        let found = candidates.take(SEARCHED_SENTENCES).filter(is_candidate).find_map(|at| {
            let bytes = new.sentences[at].0.clone();
            nearest(new.text(), bytes.clone(), words, bytes.start).zip(Some(bytes))
        });
        let Some((found, bytes)) = found else {
            return Followed { alert: Some(Outcome::Changed), ..followed };
        };
        let shown = [followed.shown[0].clone(), Some(Shown::Visible(bytes))];
        Followed { alert: Some(Outcome::ContextChanged), found: Some(found), shown, ..followed }
    }

    /// Whether `difference` is in the last sentence of a lead-in that ends in a colon, which is the
    /// start of each item's sentence.
    fn continues_lead_in(&self, difference: &Difference) -> bool {
        let pages = self.pages();
        let last_sentences = [0, 1].map(|side| {
            let bytes =
                difference.bytes[side].as_ref().filter(|_| difference.part == Part::LeadIn)?;
            let sentence = pages[side].sentence_at(bytes.end - 1);
            let digest = self.blocks.fingerprints[side].get_sentence_digest(pages[side], sentence);
            Some((digest, pages[side].sentence_text(sentence).ends_with([':', '：'])))
        });
        last_sentences[0] != last_sentences[1]
            && last_sentences.iter().flatten().any(|(_, ends_in_colon)| *ends_in_colon)
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// The whole `words` in `range` of `text` that are nearest to the byte `expected`.
fn nearest(text: &str, range: Range<usize>, words: &str, expected: usize) -> Option<Range<usize>> {
    let start = text
        .floor_char_boundary(expected.saturating_sub(SEARCHED_BYTES).clamp(range.start, range.end));
    let end =
        text.floor_char_boundary((expected + words.len() + SEARCHED_BYTES).clamp(start, range.end));
    let places =
        find_whole(&text[start..end], words).map(|found| start + found.start..start + found.end);
    places.min_by_key(|found| found.start.abs_diff(expected))
}

/// `bytes` with the rest of their lines, as far as is searched.
fn lines_around(text: &str, bytes: Range<usize>) -> Range<usize> {
    let from = text.floor_char_boundary(bytes.start.saturating_sub(SEARCHED_BYTES));
    let to = text.floor_char_boundary(bytes.end + SEARCHED_BYTES);
    let (start, end) = (text.floor_char_boundary(bytes.start), text.floor_char_boundary(bytes.end));
    text[from..start].rfind('\n').map_or(from, |at| from + at + 1)
        ..text[end..to].find('\n').map_or(to, |at| end + at)
}
