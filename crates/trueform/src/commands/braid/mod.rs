//! `trueform braid`

mod input;
mod show;

use std::path::Path;

use anyhow::{Result, bail};
use braid_model::{Diagram, Filter, IssueType, Kind, Status, Statuses, Strand, Tracker};
use trueform_core::Limits;

use super::{print, stream, stream_records};
use crate::Outcome;
use crate::input::Source;
use crate::report::{count, note};
use input::{Input, ReadOptions};

/// By default, Mermaid draws nothing past this many characters, or this many edges.
const MERMAID_CHARS: usize = 50_000;
const MERMAID_EDGES: usize = 500;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Query(Box<Query>),
    /// Write a beads or braid file as a braid export; the report of changes goes to stderr
    Import {
        /// A braid export, a beads file or a repository; - is standard input [default: the tracker
        /// of this repository]
        file: Option<Source>,

        #[command(flatten)]
        reading: ReadOptions,
    },
}

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Query {
    /// List the issues that can be worked on now, most urgent first
    Ready(Listing),
    /// List the issues that wait for others
    Blocked(Listing),
    /// Say why an issue is not ready
    #[command(override_usage = "trueform braid why [OPTIONS] [FILE] <ID>")]
    Why(IssueArgs),
    /// Show an issue with its children, and theirs; with no id, show all
    Tree(IssueArgs),
    /// List the issues that depend on each other; exit with 1 if there are any
    Cycles(Input),
    /// Draw the issues and their edges
    Graph {
        #[command(flatten)]
        input: Input,

        /// Draw only this issue, what is below it, and what those wait for
        #[arg(long, value_name = "ID")]
        root: Option<String>,

        /// The language of the drawing
        #[arg(long, value_name = "FORM", default_value = "mermaid")]
        output: Language,
    },
}

#[derive(Debug, clap::Args)]
pub(crate) struct IssueArgs {
    #[command(flatten)]
    input: Input,

    /// An issue's id, or a part that only one id has
    id: Option<String>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Listing {
    #[command(flatten)]
    input: Input,

    /// How to print the issues
    #[arg(long, value_name = "FORM", default_value = "text")]
    output: ListForm,

    /// List at most this many; 0 is no limit
    #[arg(long, short = 'n', value_name = "N")]
    limit: Option<usize>,

    /// Only issues with this label; repeat it to require several
    #[arg(long, short, help_heading = "Filters")]
    label: Vec<String>,

    /// Only issues assigned to this name
    #[arg(long, value_name = "NAME", help_heading = "Filters")]
    assignee: Option<String>,

    /// Only issues that are assigned to nobody
    #[arg(long, short, conflicts_with = "assignee", help_heading = "Filters")]
    unassigned: bool,

    /// Only issues of this type
    #[arg(long = "type", short = 't', value_name = "TYPE", help_heading = "Filters")]
    issue_type: Option<IssueType>,

    /// Only issues of this priority; repeat it to allow several
    #[arg(long, short, value_name = "N", value_delimiter = ',', help_heading = "Filters")]
    priority: Vec<i64>,

    /// Only issues with this status
    #[arg(long, help_heading = "Filters")]
    status: Option<Status>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum ListForm {
    /// For people
    Text,
    /// JSON Lines
    Json,
    /// An id on each line
    Ids,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Language {
    /// A Mermaid flowchart
    Mermaid,
    /// Graphviz
    Dot,
}

impl Listing {
    fn filter(&self) -> Filter {
        Filter {
            statuses: self.status.clone().map_or(Statuses::All, Statuses::Only),
            labels: self.label.clone(),
            assignee: self.assignee.clone(),
            issue_type: self.issue_type.clone(),
            priorities: self.priority.clone(),
        }
    }

    /// Those of `all` that are to be shown, and how many, as in "5 ready (2 shown)".
    fn select<T>(
        &self,
        mut all: Vec<T>,
        strand: fn(&T) -> &Strand,
        what: &str,
    ) -> (Vec<T>, String) {
        all.retain(|one| !self.unassigned || !strand(one).is_assigned());
        let total = all.len();
        all.truncate(self.limit.filter(|limit| *limit > 0).unwrap_or(total));
        let shown =
            if all.len() < total { format!(" ({} shown)", all.len()) } else { String::new() };
        (all, format!("{total} {what}{shown}"))
    }
}

impl IssueArgs {
    /// The file and the id. A lone argument is the id, unless it looks like a path or names one.
    fn arguments(&self) -> (Option<&Source>, Option<&str>) {
        let is_path = |path: &Path| {
            let text = path.to_string_lossy();
            path.exists()
                || text.contains(std::path::is_separator)
                || text.starts_with('.')
                || text.contains(".json")
        };
        match (&self.input.file, &self.id) {
            (Some(lone), None) if !lone.path().is_none_or(is_path) => (None, Some(&lone.name)),
            (file, id) => (file.as_ref(), id.as_deref()),
        }
    }
}

impl Command {
    pub(crate) fn run(&self, limits: Limits) -> Result<Outcome> {
        match self {
            Self::Query(query) => query.run(limits),
            Self::Import { file, reading } => {
                let (skein, outcome) = reading.import(file.as_ref(), limits)?;
                if let Some(skein) = skein.map(std::mem::ManuallyDrop::new) {
                    stream_records(|out| skein.to_writer(out))?;
                }
                Ok(outcome)
            }
        }
    }
}

impl Query {
    fn run(&self, limits: Limits) -> Result<Outcome> {
        let (input, (file, id)) = match self {
            Self::Ready(Listing { input, .. })
            | Self::Blocked(Listing { input, .. })
            | Self::Cycles(input) => (input, (input.file.as_ref(), None)),
            Self::Graph { input, root, .. } => (input, (input.file.as_ref(), root.as_deref())),
            Self::Why(args) | Self::Tree(args) => (&args.input, args.arguments()),
        };
        if matches!(self, Self::Why(_)) && id.is_none() {
            bail!("`why` needs the id of an issue");
        }
        let (tracker, outcome) = input.load(file, limits)?;
        // Freeing a large tracker takes as long as the query, and the process is about to end.
        let Some(tracker) = tracker.map(std::mem::ManuallyDrop::new) else { return Ok(outcome) };
        let subject = id.map(|id| tracker.find(id)).transpose()?;
        let (found, answered) = self.answer(&tracker, subject, input)?;
        let (noun, rules) = match tracker.kind() {
            Kind::Braid => ("strand", "braid's"),
            Kind::Beads => ("issue", "beads'"),
        };
        let found = found.map(|found| found + " of ").unwrap_or_default();
        note(format_args!("{found}{}, by {rules} rules", count(tracker.skein().len(), noun)));
        Ok(answered.max(outcome))
    }

    /// Prints the answer. A listing also says how many it found.
    fn answer(
        &self,
        tracker: &Tracker,
        subject: Option<&Strand>,
        input: &Input,
    ) -> Result<(Option<String>, Outcome)> {
        let (skein, now) = (tracker.skein(), input.reading.at);
        match self {
            Self::Ready(listing) => {
                let (ready, found) =
                    listing.select(tracker.ready(&listing.filter(), now), |one| one, "ready");
                stream(|out| {
                    ready.iter().try_for_each(|one| show::entry(out, listing.output, one, None))
                })?;
                return Ok((Some(found), Outcome::Fine));
            }
            Self::Blocked(listing) => {
                let all = tracker.blocked(&listing.filter(), now);
                let (all, found) = listing.select(all, |one| one.strand, "blocked");
                stream(|out| {
                    all.iter()
                        .try_for_each(|one| show::entry(out, listing.output, one.strand, Some(one)))
                })?;
                return Ok((Some(found), Outcome::Fine));
            }
            Self::Why(_) => {
                stream(|out| {
                    subject.iter().try_for_each(|strand| show::why(out, tracker, strand, now))
                })?;
            }
            Self::Tree(_) => {
                let tree = subject.map_or_else(|| skein.forest(), |root| skein.tree(root));
                stream(|out| show::tree(out, &tree))?;
            }
            Self::Cycles(_) => {
                let cycles = tracker.cycles();
                stream(|out| cycles.iter().try_for_each(|cycle| show::cycle(out, cycle)))?;
                return Ok((None, Outcome::faulty_if(!cycles.is_empty())));
            }
            Self::Graph { output, .. } => {
                let diagram =
                    subject.map_or_else(|| skein.diagram(), |root| tracker.diagram_of(root));
                match output {
                    Language::Mermaid => print_mermaid(&diagram)?,
                    Language::Dot => _ = print(diagram.to_dot())?,
                }
            }
        }
        Ok((None, Outcome::Fine))
    }
}

fn print_mermaid(diagram: &Diagram<'_>) -> Result<()> {
    let text = diagram.to_mermaid();
    let (chars, edges) = (text.encode_utf16().count(), diagram.edge_count());
    print(text)?;
    if chars > MERMAID_CHARS || edges > MERMAID_EDGES {
        note(format_args!(
            "warning: the diagram has {chars} characters and {}, and Mermaid stops at \
             {MERMAID_CHARS} and {MERMAID_EDGES}; draw a part with --root ID, or use --output dot",
            count(edges, "edge")
        ));
    }
    Ok(())
}
