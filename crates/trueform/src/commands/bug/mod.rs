//! `trueform bug`

mod status;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bug_model::output::{self, Output, RepairKind};
use trueform_core::source;
use trueform_core::{Diagnostic, Findings, Limits, Severity};

use super::verifying::{self, Judged};
use crate::input::Source;
use crate::{Outcome, report};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Show each bug's stage, confirmation, evidence and next steps
    Status(status::Args),
    /// Exit with 0 only if each bug is fixed and its evidence holds
    Verify {
        /// Bug records, or the output of `speccoder --json`; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<Source>,

        /// Also compare each reproduction's file under this folder with its digest
        #[arg(long, value_name = "DIR")]
        root: Option<PathBuf>,

        #[command(flatten)]
        report: report::Options,
    },
}

impl Command {
    pub(crate) fn run(&self, limits: Limits) -> Result<Outcome> {
        let (files, root, report) = match self {
            Self::Status(args) => return status::run(args, limits),
            Self::Verify { files, root, report } => (files, root, report),
        };
        if let Some(root) = root {
            ensure!(root.is_dir(), "{}: the root is not a folder", root.display());
        }
        let limits = report.limit(limits);
        verifying::run(files, limits, report, "bug", |json| verify(json, limits, root.as_deref()))
    }
}

fn verify(json: &[u8], limits: Limits, root: Option<&Path>) -> Result<Judged> {
    let (mut judged, mut findings, mut unwrapped) = (Judged::default(), Findings::default(), 0);
    for output in read(json, limits) {
        judged.records += 1;
        let output = match output {
            Ok(output) => output,
            Err(fault) => {
                judged.faults.push(*fault);
                continue;
            }
        };
        let mut errors = output.verify();
        if let Some(root) = root {
            let files = output.bug.check_files(root).with_context(|| root.display().to_string())?;
            errors.extend(files.into_iter().map(|finding| finding.under(&output.pointer)));
        }
        judged.passed += usize::from(errors.is_empty());
        findings.extend(errors);
        for repair in &output.repairs {
            match repair.kind {
                // As a warning it would fail all of speccoder's output under `--deny-warnings`.
                RepairKind::Envelope => unwrapped += 1,
                _ => findings.push(repair.finding()),
            }
        }
    }
    if unwrapped > 0 {
        report::note(format_args!(
            "took {} out of an envelope",
            report::count(unwrapped, "record")
        ));
    }
    // The findings are located in one call, since each call reads the whole text.
    judged.faults.extend(source::locate_within(json, findings.finish(), limits));
    judged.faults.sort_by_key(|fault| fault.span.start);
    Ok(judged)
}

/// Reads the records. An envelope with none is an error here, though `check` only warns.
fn read(json: &[u8], limits: Limits) -> impl Iterator<Item = Result<Output, Box<Diagnostic>>> {
    // The next steps are copied, and may be most of the record.
    output::read_all(json, limits.with_expansion(limits.expansion().div_ceil(2))).map(|read| {
        read.map_err(|mut fault| {
            fault.finding.severity = Severity::Error;
            fault
        })
    })
}
