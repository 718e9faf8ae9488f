//! The little that has to be known of English.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::Text;

/// Articles, prepositions, conjunctions, adverbs, pronouns and auxiliary verbs.
const FUNCTION_WORDS: &str = "a about above according across after again against all almost \
    along already also although always am among an and another any anyone anything apart \
    approximately are aren't around as at be because been before being below between beyond both \
    but by can can't cannot could currently despite did do does doesn't don't during each either \
    else even ever every everyone everything except few fewer for from further furthermore \
    generally had has have having he her here him his how however i if in instead into is isn't \
    it it's its itself just later least less many may me might more moreover most much must my \
    neither never no nor normally not now of off on once ones only onto or other otherwise our \
    out over per rather roughly same several shall she should since so some someone something \
    soon still such sure than that that's the their them then there there's thereafter therefore \
    these they this those though through throughout thus to too toward towards typically under \
    unless until up upon us usually versus very via was we we'll we're we've were what whatever \
    when whenever where whereas whether which while who whom whose will with within without \
    won't would yes yet you you'll you're you've your";

const IRREGULAR_VERBS: [(&str, &str); 12] = [
    ("paid", "pay"),
    ("payment", "pay"),
    ("payments", "pay"),
    ("kept", "keep"),
    ("held", "hold"),
    ("sent", "send"),
    ("bought", "buy"),
    ("sold", "sell"),
    ("left", "leave"),
    ("lost", "lose"),
    ("spent", "spend"),
    ("began", "begin"),
];

static FUNCTION_WORD_SET: LazyLock<HashSet<&str, foldhash::fast::FixedState>> =
    LazyLock::new(|| FUNCTION_WORDS.split(' ').collect());

/// `word` must be in lower case.
pub(crate) fn is_function_word(word: &str) -> bool {
    FUNCTION_WORD_SET.contains(word)
}

/// `word` must be in lower case.
pub(crate) fn is_negation(word: &str) -> bool {
    matches!(word, "no" | "not" | "non" | "never" | "cannot" | "neither" | "nor")
        || word.ends_with("n't")
}

/// The plain form of a word that no stemmer finds, and else the word itself.
pub(crate) fn regular(word: &str) -> &str {
    IRREGULAR_VERBS.iter().find(|(form, _)| *form == word).map_or(word, |(_, plain)| plain)
}

pub(crate) fn singular(word: &str) -> Text {
    let word = word.trim_end_matches("'s");
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    match word {
        "people" => "person".into(),
        "children" => "child".into(),
        _ if word.len() <= 2 || ends(&["ss", "us", "is"]) => word.into(),
        _ if word.len() > 4 && ends(&["ies"]) => Text::new(&word[..word.len() - 3]) + "y",
        _ if ends(&["sses", "xes", "ches", "shes"]) => word[..word.len() - 2].into(),
        _ => word.strip_suffix('s').unwrap_or(word).into(),
    }
}
