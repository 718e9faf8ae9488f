//! Generates text that no pattern or format describes.

use fastrand::Rng;

const NOUNS: [&str; 24] = [
    "amber", "basket", "cedar", "delta", "ember", "falcon", "garden", "harbor", "island",
    "jasmine", "kernel", "lantern", "meadow", "nectar", "orbit", "parcel", "quartz", "river",
    "summit", "timber", "umber", "valley", "willow", "zephyr",
];

/// Characters that JSON escapes, or whose length differs in UTF-8 and UTF-16.
const SPECIAL_CHARACTERS: [char; 14] = [
    '"', '\\', '/', '\0', '\n', '\r', '\t', '\u{7f}', 'é', '\u{2028}', '\u{feff}', '\u{fffd}',
    '語', '😀',
];

pub(super) fn pick_noun(rng: &mut Rng) -> &'static str {
    NOUNS[rng.usize(..NOUNS.len())]
}

/// Generates text that is plausible for a member called `name`, with a length within the inclusive
/// bounds `lengths`. Unless `suffix_limit` is 0, a number below that makes repetitions less likely.
pub(super) fn generate_text(
    rng: &mut Rng,
    name: &str,
    lengths: (usize, usize),
    suffix_limit: usize,
) -> String {
    let lowercase = name.to_ascii_lowercase();
    let ends_with =
        |endings: &[&str]| endings.iter().any(|it| lowercase.trim_end_matches('s').ends_with(it));
    let [first, second] = [pick_noun(rng), pick_noun(rng)];
    let mut text = match () {
        () if ends_with(&["url", "uri", "homepage", "endpoint", "$schema"]) => {
            format!("https://example.com/{first}")
        }
        () if ends_with(&["email"]) => format!("{first}@example.com"),
        () if ends_with(&["version"]) => {
            format!("{}.{}.{}", rng.u8(..4), rng.u8(..20), rng.u8(..10))
        }
        () if ends_with(&["path", "file", "dir", "directory"]) => format!("{first}/{second}"),
        () if ends_with(&["description", "message", "summary", "comment", "text", "reason"]) => {
            format!("The {first} is next to the {second}.")
        }
        () if lowercase == "id" || lowercase.ends_with("_id") || name.ends_with("Id") => {
            format!("{first}-{}", rng.u16(1..1000))
        }
        () => first.into(),
    };
    if suffix_limit > 0 {
        text += &rng.usize(..suffix_limit).to_string();
    }
    while text.len() < lengths.0 {
        text = text + " " + pick_noun(rng);
    }
    // The end is what differs between candidates with a suffix.
    let excess = text.len().saturating_sub(lengths.1);
    let start = if suffix_limit > 0 { excess } else { 0 };
    let text = &text[start..start + text.len() - excess];
    text.strip_suffix(' ').map_or_else(|| text.into(), |text| format!("{text}s"))
}

/// Generates any characters, with a length within the inclusive bounds `lengths`.
pub(super) fn generate_characters(rng: &mut Rng, lengths: (usize, usize)) -> String {
    let spread = if rng.bool() { 4 } else { 32 };
    let length = rng.usize(lengths.0..=lengths.1.min(lengths.0 + spread));
    let draw_character = |_| match rng.u8(..8) {
        0 => rng.char(..),
        1 | 2 => SPECIAL_CHARACTERS[rng.usize(..SPECIAL_CHARACTERS.len())],
        _ => rng.char(' '..='~'),
    };
    (0..length).map(draw_character).collect()
}
