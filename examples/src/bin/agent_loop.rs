//! Works through the ready issues of a braid or beads tracker that other processes change too.

use std::{env, path::Path};

use anyhow::{Result, bail};
use braid_model::{FileError, Filter, Strand, StrandId, TrackerFile, jiff::Timestamp};

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [path, agent] = &arguments[..] else { bail!("usage: agent_loop TRACKER AGENT") };
    let work = |issue: &Strand| format!("Looked into: {}", issue.title);
    for id in run(path.as_ref(), agent, Timestamp::now, work)? {
        println!("closed {id}");
    }
    Ok(())
}

/// Does each issue that `agent` can claim, and returns their ids. `work` returns its report.
fn run(
    path: &Path,
    agent: &str,
    now: impl Fn() -> Timestamp,
    mut work: impl FnMut(&Strand) -> String,
) -> Result<Vec<StrandId>> {
    let mut tracker = TrackerFile::open(path)?;
    let mut closed = Vec::new();
    loop {
        // The claim is saved before the work starts, so that no other agent takes the issue.
        let claimed = commit(&mut tracker, |tracker| {
            let issue = tracker.pick(&Filter::default(), now()).cloned();
            if let Some(issue) = &issue {
                tracker.claim(&issue.id, agent, now())?;
            }
            Ok(issue)
        })?;
        let Some(issue) = claimed else { return Ok(closed) };

        let report = work(&issue);
        commit(&mut tracker, |tracker| {
            tracker.comment(&issue.id, &report, agent, now())?;
            Ok(tracker.close(&issue.id, Some("Done"), now())?)
        })?;
        closed.push(issue.id);
    }
}

/// Edits and saves. If another process has changed the file, opens it again and repeats the edit.
fn commit<T>(
    tracker: &mut TrackerFile,
    mut edit: impl FnMut(&mut TrackerFile) -> Result<T>,
) -> Result<T> {
    loop {
        let outcome = edit(tracker)?;
        match tracker.save() {
            Ok(()) => return Ok(outcome),
            Err(FileError::Changed(path)) => *tracker = TrackerFile::open(path)?,
            Err(error) => return Err(error.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closes_what_is_ready_and_keeps_the_edits_of_another_agent() -> Result<()> {
        let issues = concat!(
            r#"{"id":"a-1","title":"Dig","status":"open","priority":1}"#,
            "\n",
            r#"{"id":"a-2","title":"Sow","status":"open","priority":2}"#,
            "\n",
            r#"{"id":"a-3","title":"Water","status":"open","priority":3}"#,
            "\n",
        );
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("issues.jsonl");
        std::fs::write(&path, issues)?;
        let now = "2026-03-10T09:00:00Z".parse()?;

        let work = |issue: &Strand| {
            let mut other = TrackerFile::open(&path).unwrap();
            other.claim("a-2", "bob", now).unwrap();
            other.save().unwrap();
            format!("{} is done.", issue.title)
        };
        assert_eq!(run(&path, "ana", || now, work)?, ["a-1", "a-3"]);

        let tracker = TrackerFile::open(&path)?;
        let first = tracker.find("a-1")?;
        let comments: Vec<_> = first.comments().iter().map(|comment| &comment.text).collect();
        assert_eq!(comments, ["Dig is done."]);
        assert!(first.is_closed() && tracker.find("a-3")?.is_closed());
        assert_eq!(tracker.find("a-2")?.assignee.as_deref(), Some("bob"));
        Ok(())
    }

    #[test]
    fn leaves_a_parent_until_its_children_are_closed() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("tracker.jsonl");
        std::fs::write(&path, include_str!("../../../crates/braid-model/samples/tracker.jsonl"))?;
        let now = "2026-03-10T09:00:00Z".parse()?;

        // shop-1 is ready, but one of its children waits for an issue that another agent has.
        assert_eq!(run(&path, "ana", || now, |_| "Done.".into())?, ["shop-6"]);
        assert!(!TrackerFile::open(&path)?.find("shop-1")?.is_assigned());
        Ok(())
    }
}
