//! Readable strands that pass every rule, with the feature `proptest`.
//!
//! ```
//! use trueform_core::strategy::Sampler;
//!
//! let skein = Sampler::new(7).draw(&braid_model::strategy::skein()).unwrap();
//! assert!(skein.cycles().is_empty());
//! ```

use jiff::SignedDuration;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::{option, sample};
use trueform_core::strategy::{proptest, sample_text};

use crate::{DependencyType, IssueType, Skein, SkeinError, Status, Strand, beads, jiff};

/// How far back an edge can reach.
const REACH: u32 = 50;

/// A skein with no dangling edge and no cycle.
pub fn skein() -> impl Strategy<Value = Skein> {
    vec(plan(), 0..24).prop_filter_map("an edit was refused", |plans| {
        plans.into_iter().zip(0..).map(|(plan, number)| plan.build(number).ok()).collect()
    })
}

/// The strand with this number in an endless tracker. Ids sort as their numbers do, and edges
/// lead only to lower numbers, so the strands from 0 up to any number are a coherent export.
pub fn strand(number: u32) -> impl Strategy<Value = Strand> {
    plan().prop_filter_map("an edit was refused", move |plan| plan.build(number).ok())
}

/// The same strand as a line of a beads tracker.
pub fn beads_line(number: u32) -> impl Strategy<Value = beads::Line> {
    strand(number).prop_map(|strand| beads::Issue::from(&strand).into())
}

/// The parts of a strand that has no number yet.
#[derive(Debug)]
struct Plan {
    base: Strand,
    status: Status,
    labels: Vec<&'static str>,
    /// How far back each edge reaches, and its type.
    edges: Vec<(u32, DependencyType)>,
    comments: Vec<(String, &'static str, u64)>,
}

fn plan() -> impl Strategy<Value = Plan> {
    let origin = (sample_text::phrase(), sample_text::name(), sample_text::instant());
    let details = (
        option::weighted(0.8, sample_text::prose(8)),
        0..=4_i64,
        sample::select(IssueType::KNOWN),
        option::of(sample_text::name()),
    );
    let base = (origin, details).prop_filter_map("no id", |((title, author, now), details)| {
        let (description, priority, issue_type, assignee) = details;
        let (description, assignee) = (description.map(Into::into), assignee.map(Into::into));
        Some(Strand {
            description,
            priority,
            issue_type,
            assignee,
            ..Strand::create("x".parse().ok()?, title, author, now)
        })
    });
    let status = prop_oneof![2 => Just(Status::Open), 1 => Just(Status::Closed), 1 => sample::select(Status::KNOWN)];
    let edge_type = prop_oneof![
        Just(DependencyType::Blocks),
        Just(DependencyType::ParentChild),
        sample::select(DependencyType::KNOWN)
    ];
    let comment = (sample_text::prose(2), sample_text::name(), any::<u64>());
    (
        base,
        status,
        vec(sample_text::noun(), 0..4),
        vec((1..=REACH, edge_type), 0..3),
        vec(comment, 0..2),
    )
        .prop_map(|(base, status, labels, edges, comments)| Plan {
            base,
            status,
            labels,
            edges,
            comments,
        })
}

impl Plan {
    fn build(self, number: u32) -> Result<Strand, SkeinError> {
        let id = |number: u32| format!("shop-{number:010}");
        let mut strand = Strand { id: id(number).parse()?, ..self.base };
        let author = strand.created_by.clone();
        let now = strand.created_at.instant().unwrap_or_default() + SignedDuration::from_hours(3);
        self.labels.iter().try_for_each(|label| strand.add_label(label, now))?;
        for (back, type_) in self.edges.into_iter().filter(|_| number > 0) {
            strand.add_dependency(&id(number - 1 - (back - 1) % number), type_, &author, now)?;
        }
        for (text, author, mut random) in self.comments {
            strand.add_comment(text, author, now, || {
                random = random.wrapping_add(1);
                random
            });
        }
        match self.status {
            Status::Closed => strand.close(Some("Done"), now),
            Status::Deferred => {
                strand.defer(Some(now + SignedDuration::from_hours(24 * 14)), now)?
            }
            status => strand.set_status(status, now),
        }
        Ok(strand)
    }
}
