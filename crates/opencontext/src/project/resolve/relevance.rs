//! How well an object matches the words of a task.

use std::collections::BTreeMap;

use crate::Value;
use crate::project::folder::is_remote;
use crate::project::relations::list_strings;

const STOP_WORDS: &str = "an and are at be been by can did do does for from how in is it its of on \
    or please that the these this those to was we were what when why with you";

/// The score that a word adds if it occurs in a member.
const MEMBER_WEIGHTS: [(&str, usize); 6] =
    [("applies_to", 6), ("tags", 4), ("title", 4), ("id", 3), ("summary", 2), ("type", 2)];

/// The number of UTF-16 code units of text content that are searched.
const SEARCHED_CONTENT_UNITS: usize = 4000;
const MAX_CONTENT_SCORE: usize = 4;

/// The words of a task, each with its count. A repeated word scores each time.
pub(super) struct TaskWords(BTreeMap<String, usize>);

impl TaskWords {
    pub(super) fn new(task: &str) -> Self {
        let mut counts = BTreeMap::new();
        for word in task.to_lowercase().split(|c: char| !c.is_ascii_alphanumeric()) {
            *counts.entry(word.to_owned()).or_default() += 1;
        }
        counts.retain(|word, _| word.len() > 1 && STOP_WORDS.split(' ').all(|it| it != word));
        Self(counts)
    }

    pub(super) fn score_object(&self, object: &Value) -> usize {
        let mut score = match object["layer"].as_str() {
            Some("L0") => 10,
            Some("L1") => 6,
            _ => 0,
        };
        for (member, weight) in MEMBER_WEIGHTS {
            let items = list_strings(&object[member]).map(|(_, item)| item);
            let texts: Vec<_> = items.chain(object[member].as_str()).collect();
            score += weight * self.count_matches(&texts.join(" "));
        }
        // Remote content is unknown. With its upper bound, a limit drops it only if any content would be.
        if object["content_uri"].as_str().is_some_and(is_remote) {
            return score + self.0.values().sum::<usize>().min(MAX_CONTENT_SCORE);
        }
        let content = object["content"].as_str().unwrap_or_default();
        let mut unit_count = 0;
        let end = content.find(|c: char| {
            unit_count += c.len_utf16();
            unit_count > SEARCHED_CONTENT_UNITS
        });
        score + self.count_matches(&content[..end.unwrap_or(content.len())]).min(MAX_CONTENT_SCORE)
    }

    fn count_matches(&self, text: &str) -> usize {
        let text = text.to_lowercase();
        self.0.iter().filter(|(word, _)| text.contains(*word)).map(|(_, count)| count).sum()
    }
}
