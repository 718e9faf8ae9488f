//! A whole tracker: storing strands, and finding them.

mod diagram;
mod edit;
mod hierarchy;
mod readiness;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Read, Write};

use crate::dialect::{Attributes, Dialect};
use crate::versions::Version;
use crate::{
    Cycle, Dependency, DependencyType, Error, Filter, Kind, Record, SkeinError, Strand, StrandId,
    Text, cycles, rules,
};
pub use diagram::Diagram;
pub use hierarchy::{Occurrence, TreeNode};
pub(crate) use readiness::collect_reachable;
pub use readiness::{Blocked, Reason};

/// A set of strands, indexed by id and by the targets of their edges.
///
/// Its queries follow braid's rules, or beads' if it comes from a beads [`Tracker`](crate::Tracker).
/// No operation is recursive. With few parents per strand, none costs more than O((N + E) log N) for
/// N strands and E edges.
///
/// ```
/// let skein = braid_model::Skein::from_reader(std::fs::File::open("samples/tracker.jsonl")?)?;
/// let now = "2026-03-10T09:00:00Z".parse()?;
/// let ready: Vec<_> = skein.ready(now).iter().map(|strand| strand.id.as_str()).collect();
/// assert_eq!(ready, ["shop-3", "shop-1", "shop-6"]);
/// for blocked in skein.blocked(now) {
///     println!("{} waits for {}", blocked.strand.id, blocked.blockers[0].title);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Skein {
    strands: BTreeMap<StrandId, Box<Strand>>,
    /// The target, holder and type of every edge, dangling ones too.
    edges: BTreeSet<[Text; 3]>,
    kind: Kind,
    /// Omits empty attributes.
    attributes: foldhash::HashMap<StrandId, Attributes>,
}

impl Skein {
    /// An empty skein.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn with_kind(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// The tool whose rules the queries follow.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Reads a braid export, strictly. For anything else, use [`Import`](crate::import::Import).
    ///
    /// # Errors
    ///
    /// At the first line that is not a valid strand, or repeats an id.
    pub fn from_reader(reader: impl Read) -> Result<Self, Error> {
        let mut skein = Self::new();
        let mut lines = Strand::read_lines(reader);
        while let Some(strand) = lines.next() {
            if let Some(earlier) = skein.insert(strand?) {
                let error = Error::from(rules::repeated_id(&earlier.id));
                return Err(error.starting_on_line(lines.line()));
            }
        }
        Ok(skein)
    }

    /// Writes the bytes that `braid export` would, a line at a time.
    pub fn to_writer(&self, mut writer: impl Write) -> io::Result<()> {
        self.iter().try_for_each(|strand| writer.write_all(&line(strand)))
    }

    /// The bytes that `braid export` would write.
    pub fn to_vec(&self) -> Vec<u8> {
        self.iter().map(line).collect::<Vec<_>>().concat()
    }

    /// The number of strands.
    pub fn len(&self) -> usize {
        self.strands.len()
    }

    /// Whether there are no strands.
    pub fn is_empty(&self) -> bool {
        self.strands.is_empty()
    }

    /// All strands, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Strand> + DoubleEndedIterator {
        self.strands.values().map(Box::as_ref)
    }

    /// The strand with exactly this id.
    pub fn get(&self, id: &str) -> Option<&Strand> {
        self.strands.get(id).map(Box::as_ref)
    }

    /// The strand with this id, or else the only one whose id contains `text`.
    ///
    /// # Errors
    ///
    /// If there is none, or there are several.
    pub fn find(&self, text: &str) -> Result<&Strand, SkeinError> {
        if let Some(strand) = self.get(text) {
            return Ok(strand);
        }
        let matches: Vec<_> = self.iter().filter(|strand| strand.id.contains(text)).collect();
        match matches[..] {
            [] => Err(SkeinError::NoSuchStrand(text.into())),
            [only] => Ok(only),
            _ => Err(SkeinError::Ambiguous { text: text.into(), matches: ids(matches) }),
        }
    }

    /// The strands that pass `filter`, in listing order: [braid's](Strand::listing_order), or in
    /// beads by priority, then the oldest first, then by id.
    pub fn list(&self, filter: &Filter) -> Vec<&Strand> {
        self.list_where(|strand| filter.matches(strand))
    }

    /// The strands that mention `text` in any case, closed ones too, in listing order.
    ///
    /// As in braid, this looks at id, title, description, design, acceptance criteria, notes,
    /// assignee, external reference, labels and the texts of comments.
    pub fn search(&self, text: &str) -> Vec<&Strand> {
        let lower_case = text.to_lowercase();
        self.list_where(|strand| strand.mentions(&lower_case))
    }

    /// The holder and the type of every edge to `id`, by holder and then by type.
    pub fn dependents(&self, id: &str) -> impl Iterator<Item = (&Strand, &str)> {
        let from_id = self.edges.range([id, "", ""].map(Text::new)..);
        from_id
            .take_while(move |[target, ..]| target == id)
            .filter_map(|[_, holder, type_]| Some((self.get(holder)?, type_.as_str())))
    }

    /// Every group of strands that depend on each other, whatever their statuses.
    ///
    /// Each strand that is on any cycle is named, once. braid lists some of the paths instead.
    /// In beads, a parent that waits for its own descendant is no cycle, and neither is a gate.
    pub fn cycles(&self) -> Vec<Cycle<'_>> {
        self.get_dialect().find_cycles(self)
    }

    pub(crate) fn cycles_over(&self, is_ordering: fn(&DependencyType) -> bool) -> Vec<Cycle<'_>> {
        let ids: Vec<_> = self.strands.keys().collect();
        let numbers: HashMap<_, _> = ids.iter().copied().zip(0..).collect();
        let mut edges = Vec::new();
        for (holder, strand) in self.iter().enumerate() {
            let ordering = strand.dependencies().filter(|edge| is_ordering(&edge.type_));
            let targets = ordering.filter_map(|edge| numbers.get(&edge.depends_on_id));
            edges.extend(targets.map(|target| (holder, *target)));
        }
        cycles::find(&edges, |number| ids[number])
    }

    /// Adds a strand, or replaces and returns the one with its id.
    pub fn insert(&mut self, mut strand: Strand) -> Option<Strand> {
        let replaced = self.remove_strand(&strand.id);
        strand.sort_members();
        self.edges.extend(edges(&strand));
        self.strands.insert(strand.id.clone(), Box::new(strand));
        replaced
    }

    /// Takes a strand out. Edges to it stay, and dangle.
    pub fn remove(&mut self, id: &str) -> Option<Strand> {
        self.attributes.remove(id);
        self.remove_strand(id)
    }

    fn remove_strand(&mut self, id: &str) -> Option<Strand> {
        let strand = self.strands.remove(id)?;
        edges(&strand).for_each(|edge| _ = self.edges.remove(&edge));
        Some(*strand)
    }

    /// Replaces or deletes the issue of `version`.
    pub(crate) fn set_version(&mut self, version: Version) {
        self.remove(&version.id);
        self.extend(version.strand);
        if version.attributes != *Attributes::EMPTY {
            self.attributes.insert(version.id, version.attributes);
        }
    }

    pub(crate) fn get_dialect(&self) -> &'static dyn Dialect {
        self.kind.get_dialect()
    }

    pub(crate) fn get_attributes(&self, id: &str) -> &Attributes {
        self.attributes.get(id).unwrap_or(Attributes::EMPTY)
    }

    /// Iterates over the existing targets of the edges of `strand` that satisfy `predicate`.
    pub(crate) fn iter_targets<'a>(
        &'a self,
        strand: &Strand,
        predicate: impl FnMut(&&Dependency) -> bool,
    ) -> impl Iterator<Item = &'a Strand> {
        strand.dependencies().filter(predicate).filter_map(|edge| self.get(&edge.depends_on_id))
    }

    /// Lists the strands that satisfy `predicate`, in listing order.
    pub(crate) fn list_where<'a>(
        &'a self,
        predicate: impl Fn(&'a Strand) -> bool,
    ) -> Vec<&'a Strand> {
        let mut strands: Vec<_> = self.iter().filter(|strand| predicate(strand)).collect();
        self.get_dialect().sort_listing(&mut strands);
        strands
    }
}

fn line(strand: &Strand) -> Vec<u8> {
    let mut line = strand.to_vec();
    line.push(b'\n');
    line
}

fn edges(strand: &Strand) -> impl Iterator<Item = [Text; 3]> {
    let edges = strand.dependencies();
    edges.map(|edge| [&edge.depends_on_id, &strand.id, edge.type_.as_str()].map(Text::new))
}

pub(crate) fn ids<'a>(strands: impl IntoIterator<Item = &'a Strand>) -> Vec<StrandId> {
    strands.into_iter().map(|strand| strand.id.clone()).collect()
}

/// Of two strands with one id, the later is kept.
impl FromIterator<Strand> for Skein {
    fn from_iter<I: IntoIterator<Item = Strand>>(strands: I) -> Self {
        let mut skein = Self::new();
        skein.extend(strands);
        skein
    }
}

impl Extend<Strand> for Skein {
    fn extend<I: IntoIterator<Item = Strand>>(&mut self, strands: I) {
        strands.into_iter().for_each(|strand| _ = self.insert(strand));
    }
}
