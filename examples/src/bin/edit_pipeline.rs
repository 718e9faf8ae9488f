//! Upgrades the CI pipeline on standard input, and prints it. Each value is changed in place.

use std::io;

use anyhow::Result;

use pipeline::{Pipeline, Record, Step};

mod pipeline {
    include!(concat!(env!("OUT_DIR"), "/pipeline.rs"));
}

fn upgrade_pipeline(pipeline: &mut Pipeline) -> Result<()> {
    for job in pipeline.jobs.values_mut() {
        for action in job.steps_mut().iter_mut().filter_map(Step::as_action_mut) {
            action.uses = action.uses.replace("checkout@3", "checkout@4").into();
        }
        if let Some(labels) = job.labels_mut() {
            labels.edit_items(|labels| labels.iter_mut().for_each(|it| *it = it.to_lowercase()));
        }
        // Adding a member could break `dependentRequired`, so `edit` checks the job again.
        if job.timeout_minutes_or_default() < 45 {
            let timeout = 45.try_into()?;
            job.edit(|job| job.timeout_minutes = Some(timeout))?;
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    let mut pipeline = Pipeline::from_reader(io::stdin())?;
    upgrade_pipeline(&mut pipeline)?;
    Ok(pipeline.to_writer_pretty(io::stdout())?)
}

#[test]
fn only_the_edited_values_change() {
    let before = r#"{"version":2,"jobs":{"test":{"labels":["Linux","linux"],"steps":[{"uses":"checkout@3"},"make"],"x-owner":"qa"}}}"#;
    let after = r#"{"version":2,"jobs":{"test":{"labels":["linux"],"timeout-minutes":45,"steps":[{"uses":"checkout@4"},"make"],"x-owner":"qa"}}}"#;
    let mut pipeline: Pipeline = before.parse().unwrap();
    assert_eq!(pipeline.to_vec(), before.as_bytes());
    upgrade_pipeline(&mut pipeline).unwrap();
    assert_eq!(String::from_utf8(pipeline.to_vec()).unwrap(), after);
}
