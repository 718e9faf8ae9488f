//! `trueform context resolve`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use opencontext::manifest::{IdPattern, Key};
use opencontext::project::{Identity, LoadError, Request, ResolveError, find_manifest};
use opencontext::{Project, Record, jiff};
use trueform_core::{Diagnostic, Limits};

use crate::commands::{print, stream_records};
use crate::report::{self, Reporter, note};
use crate::{Outcome, formats};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("consumer").required(true))]
#[command(
    override_usage = "trueform context resolve [PROJECT] <--agent <ID>|--role <NAME>...|--unrestricted> [OPTIONS]"
)]
pub(crate) struct Args {
    /// A manifest, or its directory [default: the current directory]
    project: Option<PathBuf>,

    /// Resolve for this agent of the manifest
    #[arg(long, value_name = "ID", group = "consumer")]
    agent: Option<String>,

    /// Resolve for these roles together
    #[arg(long = "role", value_name = "NAME", num_args = 1.., group = "consumer")]
    roles: Vec<String>,

    /// Apply no scope, permission or classification
    #[arg(long, group = "consumer")]
    unrestricted: bool,

    /// The task to record in the bundle; it ranks the objects for --limit
    #[arg(long, value_name = "TEXT")]
    task: Option<String>,

    /// Evaluate life cycles at this time: RFC 3339, or a date for the end of that day in UTC [default: now]
    #[arg(long, value_name = "TIME", value_parser = Request::parse_time)]
    at: Option<jiff::Timestamp>,

    /// Keep only ids that match, as in 'policies.*'; this never widens the scope
    #[arg(long, value_name = "PATTERN")]
    include: Vec<IdPattern>,

    /// Keep the N most relevant objects
    #[arg(long, value_name = "N")]
    limit: Option<usize>,

    /// Keep every version, and the superseded, expired and future objects
    #[arg(long)]
    historical: bool,

    /// List each excluded id with the reason; this reveals the ids of denied objects
    #[arg(long)]
    explain: bool,

    /// What to write
    #[arg(long, value_name = "FORMAT", default_value = "json")]
    output: OutputFormat,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum OutputFormat {
    /// The sealed bundle
    Json,
    /// The bundle as a prompt
    Markdown,
}

impl Args {
    /// The project's path and the roles. In `--role NAME PROJECT`, the parser takes both for roles.
    fn split_project_and_roles(&self) -> Result<(&Path, Vec<&str>)> {
        let mut roles: Vec<_> = self.roles.iter().map(String::as_str).collect();
        if let Some(path) = &self.project {
            return Ok((path, roles));
        }
        let is_name = |value: &str| value.parse::<Key>().is_ok();
        let is_path = |value: &str| !is_name(value) || find_manifest(Path::new(value)).is_some();
        let Some(index) = (1..roles.len()).rfind(|index| is_path(roles[*index])) else {
            return Ok((Path::new("."), roles));
        };
        let path = roles.remove(index);
        if is_name(path) && find_manifest(Path::new(".")).is_some() {
            bail!(
                "{path:?} may be a role or a project; put the project before --role, or `.` for this directory"
            );
        }
        Ok((Path::new(path), roles))
    }
}

pub(super) fn run(args: &Args, limits: Limits) -> Result<Outcome> {
    let (path, roles) = args.split_project_and_roles()?;
    let manifest_path = if path.is_file() { Some(path.into()) } else { find_manifest(path) };
    let manifest_path = manifest_path.with_context(|| {
        let hint = match roles.len() > 1 && path == Path::new(".") {
            true => "; no value of --role is a project either",
            false => "",
        };
        format!("found no opencontext.yaml, .yml or .json at {:?}{hint}", path.display())
    })?;
    let project = match Project::load_with(&manifest_path, limits) {
        Ok(project) => project,
        Err(error) => return report_load_error(error, &manifest_path),
    };
    let identity = match &args.agent {
        Some(id) => Identity::Agent(id.into()),
        None if args.unrestricted => Identity::Unrestricted,
        None => Identity::Roles(roles.into_iter().map(Into::into).collect()),
    };
    let mut request = Request::new(identity, std::time::SystemTime::now().try_into()?);
    request.as_of = args.at;
    request.task = args.task.as_ref().map(Into::into);
    request.include.clone_from(&args.include);
    request.limit = args.limit;
    request.historical = args.historical;
    request.explain = args.explain;
    let bundle = match project.resolve(&request) {
        Ok(bundle) => bundle,
        Err(
            error @ (ResolveError::UnknownAgent(_)
            | ResolveError::UnknownRole(_)
            | ResolveError::RemoteSource { .. }),
        ) => return Err(error.into()),
        Err(error) => {
            report::failure(&error.into());
            return Ok(Outcome::Faulty);
        }
    };
    for finding in project.list_exposures(&request.identity, &bundle) {
        note(format_args!("warning[{}]: {}", finding.code, finding.message));
    }
    match args.output {
        OutputFormat::Json => {
            let json = bundle.to_vec_pretty();
            stream_records(|out| out.write_all(&json).and_then(|()| out.write_all(b"\n")))?;
            Ok(Outcome::Fine)
        }
        OutputFormat::Markdown => {
            // A prompt never has the exclusions.
            for exclusion in bundle.excluded.iter().flatten() {
                note(format_args!("excluded {}: {}", exclusion.id, exclusion.reason));
            }
            print(bundle.to_markdown())
        }
    }
}

fn report_load_error(error: LoadError, manifest_path: &Path) -> Result<Outcome> {
    let errors = error.faults.into_iter().filter(|fault| fault.finding.is_error());
    let mut reporter = Reporter::to_stderr();
    reporter.report(errors.map(|error| remove_quoted_text(error, manifest_path)))?;
    reporter.finish()?;
    note("a project with errors is not resolved; `trueform check` shows them in full");
    Ok(Outcome::Faulty)
}

/// Standard error may reach the consumer, and a message about an object may quote text that it cannot
/// read, or suggest the id of another object.
fn remove_quoted_text(mut diagnostic: Diagnostic, manifest_path: &Path) -> Diagnostic {
    let finding = &mut diagnostic.finding;
    if Path::new(&*diagnostic.file) != manifest_path {
        let rule = formats::rules().into_iter().find(|rule| finding.is(rule));
        finding.message = rule.map_or("The file is not valid.", |rule| rule.summary).into();
        finding.pointer.clear();
    }
    (diagnostic.excerpt, diagnostic.note) = (None, None);
    diagnostic
}
