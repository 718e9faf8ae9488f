//! What a beads tracker must be like beyond its schema.
//!
//! [`Record::check`](crate::Record::check) applies the rules for one line, and a
//! [`Ledger`](super::Ledger) those across lines. All are warnings: older versions of beads, and
//! merges, leave files that break them.

use trueform_core::Findings;
use trueform_core::message::quote;

use super::{DependencyType, Flag, Issue, IssueType, Line, Maybe, Status};
use crate::rules::{check_spelling, unreadable};
use crate::{Finding, StrandId, Timestamp};

const TITLE_BYTES: usize = 500;

trueform_core::catalogue! {
    TITLE_LENGTH = Warning "beads/title-length":
        "A title is empty, or has over 500 bytes.",
        "beads refuses such an issue. Move the details to `description`.";
    PRIORITY_RANGE = Warning "beads/priority-range":
        "A priority is outside 0 to 4.",
        "beads refuses such an issue.";
    NEGATIVE_ESTIMATE = Warning "beads/negative-estimate":
        "`estimated_minutes` is negative.",
        "beads refuses such an issue.";
    EPHEMERAL_WITHOUT_HISTORY = Warning "beads/ephemeral-without-history":
        "An issue has both `ephemeral` and `no_history`.",
        "They exclude each other, and beads refuses such an issue.";
    CLOSED_AT = Warning "beads/closed-at":
        "`closed_at` disagrees with the status.",
        "A closed issue must have it, and no other may. beads refuses such an issue.";
    UNREADABLE_TIMESTAMP = Warning "beads/unreadable-timestamp":
        "A timestamp names no instant.",
        "Write RFC 3339, which has a colon in the offset. An issue whose `defer_until` has other \
         text is never listed as ready.";
    MISSPELLED_VALUE = Warning "beads/misspelled-value":
        "A status, issue type or edge type is nearly a well-known value.",
        "Matching is exact, so this is a custom value: an issue whose status is `Open` is never \
         ready, and a `parent_child` edge makes no parent. Correct it, unless it is intended.";
    ODD_ID = Warning "beads/odd-id":
        "An id is empty, or has a colon or white space.",
        "`trueform braid` takes such a line for a broken one. Give the issue another id.";
    SELF_EDGE = Warning "beads/self-edge":
        "An issue has an edge to itself.",
        "beads refuses to add one. If its type is `blocks`, the issue is never ready.";
    REPEATED_ID = Warning "beads/repeated-id":
        "Two lines have one id.",
        "This is left by a merge. The line with the later `updated_at` counts. Delete the other.";
    TIE = Warning "beads/tie":
        "Two lines have one id and one `updated_at`, and differ.",
        "Adding an edge need not change `updated_at`, so neither is known to be newer. trueform \
         takes the later line, with the edges of both. Merge them into one.";
    DANGLING_EDGE = Warning "beads/dangling-edge":
        "The target of an edge is not in the file.",
        "The edge does nothing. This is not reported for a deleted target, for one like \
         `external:PROJECT:NAME`, or while the file has a line that cannot be read.";
    CYCLE = Warning "beads/cycle":
        "Issues depend on each other in a circle.",
        "`blocks`, `conditional-blocks`, `parent-child` and `also_blocks` edges count, whatever the \
         statuses. A parent that waits for its own descendant, down to four levels, is no cycle, \
         and neither is a `waits-for` gate. `trueform braid cycles` names them all.";
}

pub(crate) fn check(line: &Line) -> Vec<Finding> {
    let Some(issue) = line.as_issue().filter(|issue| !issue.is_note() && !issue.is_deleted())
    else {
        return Vec::new();
    };
    let mut findings = Findings::default();
    findings.extend(check_validity(issue));
    let (rule, status, issue_type) = (&MISSPELLED_VALUE, issue.status(), issue.issue_type());
    findings.extend(check_spelling(rule, status, Status::KNOWN, || "/status".into()));
    findings.extend(check_spelling(rule, issue_type, IssueType::KNOWN, || "/issue_type".into()));
    for (index, edge) in issue.dependencies().iter().enumerate() {
        let get_pointer = || format!("/dependencies/{index}/type");
        findings.extend(check_spelling(rule, &edge.type_, DependencyType::KNOWN, get_pointer));
    }
    findings.finish()
}

/// Applies the rules for which beads refuses an issue.
pub(crate) fn check_validity(issue: &Issue) -> Vec<Finding> {
    let mut findings = Vec::new();
    check_values(issue, &mut findings);
    let time = |time: &Maybe<Timestamp>, pointer: &dyn Fn() -> String| {
        unreadable(&UNREADABLE_TIMESTAMP, time.get()?, pointer)
    };
    for (pointer, member) in [
        ("/created_at", &issue.created_at),
        ("/updated_at", &issue.updated_at),
        ("/started_at", &issue.started_at),
        ("/closed_at", &issue.closed_at),
        ("/due_at", &issue.due_at),
        ("/defer_until", &issue.defer_until),
    ] {
        findings.extend(time(member, &|| pointer.into()));
    }
    for (index, edge) in issue.dependencies().iter().enumerate() {
        if edge.depends_on_id == issue.id {
            let message = format!("{} depends on itself", quote(&issue.id));
            findings.push(SELF_EDGE.at(format!("/dependencies/{index}"), message));
        }
        findings.extend(time(&edge.created_at, &|| format!("/dependencies/{index}/created_at")));
    }
    for (index, comment) in issue.comments().iter().enumerate() {
        findings.extend(time(&comment.created_at, &|| format!("/comments/{index}/created_at")));
    }
    findings
}

fn check_values(issue: &Issue, findings: &mut Vec<Finding>) {
    if let Err(finding) = StrandId::importable(&issue.id) {
        findings.push(ODD_ID.at("/id", finding.message));
    }
    if !(1..=TITLE_BYTES).contains(&issue.title.len()) {
        let message = format!("found {} bytes, expected 1 to {TITLE_BYTES}", issue.title.len());
        findings.push(TITLE_LENGTH.at("/title", message));
    }
    if !(0..=4).contains(&issue.priority()) {
        let message = format!("found {}, expected 0 to 4", issue.priority());
        findings.push(PRIORITY_RANGE.at("/priority", message));
    }
    if let Maybe::Present(minutes @ ..0) = issue.estimated_minutes {
        let message = format!("found {minutes}, expected 0 or more");
        findings.push(NEGATIVE_ESTIMATE.at("/estimated_minutes", message));
    }
    if issue.is_ephemeral() && issue.no_history.get().is_some_and(Flag::is_set) {
        findings.push(EPHEMERAL_WITHOUT_HISTORY.at("/no_history", "the issue is ephemeral too"));
    }
    match (issue.status(), issue.closed_at.get()) {
        (Status::Closed, None) => {
            findings.push(CLOSED_AT.at("/status", "the issue is closed, and has no \"closed_at\""));
        }
        (status, Some(_)) if *status != Status::Closed && !issue.is_deleted() => {
            let message = format!("the status is {}, not \"closed\"", quote(status.as_str()));
            findings.push(CLOSED_AT.at("/closed_at", message));
        }
        _ => {}
    }
}
