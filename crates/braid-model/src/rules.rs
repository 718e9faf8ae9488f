//! What a braid export must be like beyond its schema.
//!
//! [`Record::check`](crate::Record::check) applies the rules for one strand, and a
//! [`Ledger`](crate::Ledger) those across strands.

use trueform_core::Findings;
use trueform_core::message::quote;
use trueform_core::pointer;

use crate::{DependencyType, Finding, IssueType, Rule, Status, Strand, StrandId, Timestamp};

trueform_core::catalogue! {
    KEY_MISMATCH = Error "braid/key-mismatch":
        "The key of an edge or a comment disagrees with its entry.",
        "An edge belongs under `TARGET:TYPE`, and a comment under its id. A reader that trusts the \
         key sees another tracker than one that trusts the entry. `trueform braid import` \
         rebuilds the keys.";
    REPEATED_ID = Error "braid/repeated-id":
        "Two strands have one id.",
        "This is usually left by a merge. braid would keep the later line, even if it is the older \
         record; `trueform braid import` keeps the one that was updated last.";
    TIE_LIMIT = Error "braid/tie-limit":
        "Over 100 different lines have one id and one `updated_at`.",
        "Queries and imports merge the edges of such lines, and take no more. Delete the copies.";
    UNSORTED_LABELS = Warning "braid/unsorted-labels":
        "The labels are not sorted.",
        "braid sorts them by their UTF-8 bytes, so its next export will differ from this one.";
    UNSORTED_LINES = Warning "braid/unsorted-lines":
        "The strands are not sorted by id.",
        "braid sorts them by the UTF-8 bytes of their ids, so its next export will differ from \
         this one. Only the first line that is out of order is reported.";
    UNREADABLE_TIMESTAMP = Warning "braid/unreadable-timestamp":
        "A timestamp names no instant.",
        "braid keeps any text that it imports, but reads only RFC 3339. A deferred strand whose \
         `defer_until` is unreadable never wakes.";
    PRIORITY_RANGE = Warning "braid/priority-range":
        "A priority is outside 0 to 4.",
        "braid keeps it and sorts by it, but its filters cannot select it.";
    MISSPELLED_VALUE = Warning "braid/misspelled-value":
        "A status, issue type or edge type is nearly a well-known value.",
        "Matching is exact, so this is a custom value: a strand whose status is `Open` is never \
         ready, and a `Blocks` edge does not block. Correct it, unless it is intended.";
    SELF_EDGE = Warning "braid/self-edge":
        "A strand has an edge to itself.",
        "braid refuses to add one, but imports it. If its type blocks, the strand is never ready.";
    DANGLING_EDGE = Warning "braid/dangling-edge":
        "The target of an edge is not in the file.",
        "The target was deleted, or belongs to another tracker. The edge blocks nothing. This is \
         not reported while the file has a record that cannot be read.";
    CYCLE = Warning "braid/cycle":
        "Strands depend on each other in a circle.",
        "Blocking and `parent-child` edges count, whatever the statuses. Open strands on a circle \
         of blocking edges never become ready. `trueform braid cycles` names them all.";
}

pub(crate) fn check(strand: &Strand) -> Vec<Finding> {
    let mut findings = Findings::default();
    if !(0..=4).contains(&strand.priority) {
        let message = format!("found {}, expected 0 to 4", strand.priority);
        findings.push(PRIORITY_RANGE.at("/priority", message));
    }
    for (pointer, time) in [
        ("/created_at", Some(&strand.created_at)),
        ("/updated_at", Some(&strand.updated_at)),
        ("/closed_at", strand.closed_at.as_ref()),
        ("/defer_until", strand.defer_until.as_ref()),
    ] {
        findings.extend(
            time.and_then(|time| unreadable(&UNREADABLE_TIMESTAMP, time, || pointer.into())),
        );
    }
    let (rule, status, issue_type) = (&MISSPELLED_VALUE, &strand.status, &strand.issue_type);
    findings.extend(check_spelling(rule, status, Status::KNOWN, || "/status".into()));
    findings.extend(check_spelling(rule, issue_type, IssueType::KNOWN, || "/issue_type".into()));
    let mut pairs = strand.labels().zip(strand.labels().enumerate().skip(1));
    if let Some((earlier, (index, label))) = pairs.find(|(earlier, (_, label))| earlier > label) {
        let message = format!("found {} after {}", quote(label), quote(earlier));
        findings.push(UNSORTED_LABELS.at(format!("/labels/{index}"), message));
    }

    for (key, edge) in strand.dependencies.iter().flatten() {
        let at = || pointer::member("/dependencies", key);
        let (target, type_) = (edge.depends_on_id.as_str(), edge.type_.as_str());
        if key.split_once(':') != Some((target, type_)) {
            findings.push(key_mismatch(at(), key, &format!("{target}:{type_}")));
        }
        findings
            .extend(check_spelling(rule, &edge.type_, DependencyType::KNOWN, || at() + "/type"));
        if strand.id == target {
            findings.push(SELF_EDGE.at(at(), format!("{} depends on itself", quote(target))));
        }
        findings
            .extend(unreadable(&UNREADABLE_TIMESTAMP, &edge.created_at, || at() + "/created_at"));
    }
    for (key, comment) in strand.comments.iter().flatten() {
        let at = || pointer::member("/comments", key);
        if *key != comment.id {
            findings.push(key_mismatch(at(), key, &comment.id));
        }
        findings.extend(unreadable(&UNREADABLE_TIMESTAMP, &comment.created_at, || {
            at() + "/created_at"
        }));
    }
    findings.finish()
}

pub(crate) fn unreadable(
    rule: &Rule,
    time: &Timestamp,
    pointer: impl FnOnce() -> String,
) -> Option<Finding> {
    let message = || format!("found {}, expected an RFC 3339 date-time", quote(time));
    (!time.is_readable()).then(|| rule.at(pointer(), message()))
}

/// Reports a custom `value` that, ignoring case and punctuation, has the first letter of one of
/// `known_values` and is at most one edit from it. A wider distance would match deliberate custom
/// values, such as `planned` for `pinned`.
pub(crate) fn check_spelling<T: AsRef<str> + PartialEq>(
    rule: &Rule,
    value: &T,
    known_values: &[T],
    get_pointer: impl FnOnce() -> String,
) -> Option<Finding> {
    if known_values.contains(value) {
        return None;
    }
    let normalize_value =
        |value: &T| value.as_ref().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let found = normalize_value(value);
    let expected = known_values.iter().find(|known| {
        let known = normalize_value(known);
        known.len().abs_diff(found.len()) <= 1
            && known.get(..1) == found.get(..1)
            && strsim::osa_distance(&known, &found) <= 1
    })?;
    let [found, expected] = [value, expected].map(|value| quote(value.as_ref()));
    Some(rule.at(get_pointer(), format!("found {found}; did you mean {expected}?")))
}

fn key_mismatch(pointer: String, found: &str, expected: &str) -> Finding {
    KEY_MISMATCH
        .at(pointer, format!("found the key {}, expected {}", quote(found), quote(expected)))
}

pub(crate) fn repeated_id(id: &StrandId) -> Finding {
    REPEATED_ID.at("/id", format!("an earlier strand has the id {} too", quote(id)))
}
