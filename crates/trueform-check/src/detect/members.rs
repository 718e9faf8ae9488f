//! Detects a format from member names, so that invalid values do not matter.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::sync::Arc;

use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, Visitor};
use trueform_core::Value;
use trueform_core::format::{Confidence, Format, Signs};

use crate::Skip;
use crate::input::Batch;

/// With a marker among them, this many known names leave no doubt.
const MIN_KNOWN_NAMES: usize = 4;

/// How many of a file's records are shown to the formats that classify by values.
const MAX_CLASSIFIED_RECORDS: usize = 16;

pub(super) struct MemberSearch<'a> {
    formats: &'a [Arc<dyn Format>],
    signs: Vec<Signs>,
    /// The known names in the text that does not parse, if there is any.
    unparsed_names: Option<HashSet<&'static str>>,
    record_count: usize,
    /// The formats that a record could have.
    possible: BTreeSet<usize>,
}

impl<'a> MemberSearch<'a> {
    pub(super) fn new(formats: &'a [Arc<dyn Format>]) -> Self {
        Self {
            formats,
            signs: formats.iter().map(|format| format.signs()).collect(),
            unparsed_names: None,
            record_count: 0,
            possible: BTreeSet::new(),
        }
    }

    /// The format of the first record in `batch` that clearly has one.
    pub(super) fn add_batch(&mut self, batch: &Batch) -> Option<&'a Arc<dyn Format>> {
        for record in batch.records() {
            let mut counter = NameCounter {
                signs: &self.signs,
                names: 0,
                scores: vec![Score::default(); self.signs.len()],
            };
            let mut reader = serde_json::Deserializer::from_slice(record.json);
            let read = reader.deserialize_map(&mut counter).and_then(|()| reader.end());
            let NameCounter { names, scores, .. } = counter;
            let conclusive = find_best_score(&scores, &self.signs)
                .filter(|(index, score)| score.is_conclusive(names, &self.signs[*index]));
            if let Some(index) = conclusive
                .map(|(index, _)| index)
                .or_else(|| self.classify_by_values(record.json, names, &scores))
            {
                return self.formats.get(index);
            }
            if read.is_err() && serde_json::from_slice::<IgnoredAny>(record.json).is_err() {
                self.add_unparsed_text(record.json);
            }
        }
        if let Some(text) = batch.broken_text() {
            self.add_unparsed_text(text);
        }
        None
    }

    /// The first format that is certain of the record by its values.
    fn classify_by_values(&mut self, json: &[u8], names: usize, scores: &[Score]) -> Option<usize> {
        self.record_count += 1;
        let value = std::cell::LazyCell::new(|| Value::from_slice(json).unwrap_or_default());
        for (index, (signs, score)) in self.signs.iter().zip(scores).enumerate() {
            let is_candidate = self.record_count <= MAX_CLASSIFIED_RECORDS
                && score.known > 0
                && score.is_candidate(names, signs);
            match signs.classify_value.filter(|_| is_candidate).map(|classify| classify(&value)) {
                Some(Confidence::Certain) => return Some(index),
                Some(Confidence::Possible) => _ = self.possible.insert(index),
                Some(Confidence::Unlike) | None => {}
            }
        }
        None
    }

    /// The format that the broken text shows, if no record had one.
    pub(super) fn finish(self) -> Result<&'a Arc<dyn Format>, Skip> {
        let possible =
            Vec::from_iter(self.possible.iter().map(|index| self.formats[*index].name().into()));
        let reason =
            if possible.is_empty() { Skip::Unrecognised } else { Skip::Ambiguous(possible) };
        let names = self.unparsed_names.ok_or(reason)?;
        let score = |signs: &Signs| Score {
            known: signs.members.iter().filter(|name| names.contains(*name)).count(),
            has_marker: signs.markers.iter().any(|name| names.contains(name)),
            essential: 0,
        };
        let scores: Vec<_> = self.signs.iter().map(score).collect();
        let conclusive = find_best_score(&scores, &self.signs)
            .filter(|(_, score)| score.has_marker && score.known > MIN_KNOWN_NAMES);
        conclusive.map(|(index, _)| &self.formats[index]).ok_or(Skip::Unparsable)
    }

    /// Takes each word before a colon for a name.
    fn add_unparsed_text(&mut self, text: &[u8]) {
        let names = self.unparsed_names.get_or_insert_default();
        for before in
            text.split_inclusive(|byte| *byte == b':').filter_map(|part| part.strip_suffix(b":"))
        {
            let before = before.trim_ascii_end();
            let before = before.strip_suffix(b"\"").or(before.strip_suffix(b"'")).unwrap_or(before);
            let word = before
                .rsplit(|byte| !byte.is_ascii_alphanumeric() && !b"_-$".contains(byte))
                .next();
            names.extend(
                self.signs
                    .iter()
                    .flat_map(|signs| signs.members)
                    .find(|name| Some(name.as_bytes()) == word),
            );
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    known: usize,
    has_marker: bool,
    essential: usize,
}

impl Score {
    /// Whether it has all the essentials, and at least half of its names are known.
    fn is_candidate(self, names: usize, signs: &Signs) -> bool {
        self.essential == signs.essentials.len() && 2 * self.known >= names
    }

    /// With a marker, half of the names suffice, or many: a fork may have added dozens.
    fn is_conclusive(self, names: usize, signs: &Signs) -> bool {
        let enough = MIN_KNOWN_NAMES.min(signs.members.len());
        match self.has_marker {
            true => {
                self.known >= enough && 2 * self.known >= names
                    || self.known >= 2 * MIN_KNOWN_NAMES
                    || self.essential > 0 && self.is_candidate(names, signs)
            }
            false => {
                self.known == names
                    && self.essential > 0
                    && self.essential == signs.essentials.len()
                    || self.known >= 2 * MIN_KNOWN_NAMES - 1 && self.known + 1 >= names
            }
        }
    }
}

/// The best score of a format that goes by names, with its index. Of equals, the first wins.
fn find_best_score(scores: &[Score], signs: &[Signs]) -> Option<(usize, Score)> {
    let by_names = scores
        .iter()
        .copied()
        .enumerate()
        .filter(|(index, _)| signs[*index].classify_value.is_none());
    by_names.rev().max_by_key(|(_, score)| *score)
}

struct NameCounter<'a> {
    signs: &'a [Signs],
    names: usize,
    scores: Vec<Score>,
}

impl<'de> Visitor<'de> for &mut NameCounter<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(name) = members.next_key::<Cow<'de, str>>()? {
            self.names += 1;
            for (signs, score) in self.signs.iter().zip(&mut self.scores) {
                score.known += usize::from(signs.members.contains(&&*name));
                score.essential += usize::from(signs.essentials.contains(&&*name));
                score.has_marker |= signs.markers.contains(&&*name);
            }
            let mut matching = self.scores.iter().filter(|score| score.known == self.names);
            if self.names >= MIN_KNOWN_NAMES
                && matching.next().is_some_and(|score| score.has_marker)
                && matching.next().is_none()
            {
                return Err(A::Error::custom("no need to read on"));
            }
            members.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
