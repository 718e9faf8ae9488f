//! What differs between two bundles, and whether it matters.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::num::NonZeroU64;

use serde::{Serialize, Serializer};
use trueform_core::codec::{self, Encode, EncodeObject, MemberWriter};

use crate::seal::UNSEALED;
use crate::{Bundle, ContextObject, Limits, Map, NonEmptyText, Text, Value};

/// The differences between two bundles.
///
/// Their seals differ exactly when some change [is sealed](Change::is_sealed).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "DiffReport"))]
#[non_exhaustive]
pub struct Diff {
    /// The changes to objects, by id, and then those to the bundle itself.
    pub changes: Vec<Change>,
}

/// One object that came or went, or one member that differs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "ChangeReport"))]
#[non_exhaustive]
pub struct Change {
    /// What sort of change it is.
    pub kind: ChangeKind,
    /// The object's id, or `None` for a member of the bundle itself.
    pub id: Option<NonEmptyText>,
    /// The object's version: the new one, if that changed.
    pub version: Option<NonZeroU64>,
    /// The member, or `None` if the whole object came or went.
    pub member: Option<Text>,
    /// The old value, unless it was absent.
    pub before: Option<Value>,
    /// The new value, unless it is absent.
    pub after: Option<Value>,
}

/// The sorts of [`Change`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChangeKind {
    /// An object is only in the new bundle.
    Added,
    /// An object is only in the old bundle.
    Removed,
    /// An object's content, title, summary, media type or redactions.
    Content,
    /// An object's trust.
    Trust,
    /// An object's authority.
    Authority,
    /// Any other member of an object.
    Metadata,
    /// The order of the objects that both bundles have.
    Order,
    /// The consumer, the task, or another member that says what the bundle is for.
    Request,
    /// The stats, warnings, provenance or exclusions.
    Bookkeeping,
    /// Nothing but when something was written, read or resolved.
    Timestamp,
}

impl ChangeKind {
    /// Its name in lower case.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Content => "content",
            Self::Trust => "trust",
            Self::Authority => "authority",
            Self::Metadata => "metadata",
            Self::Order => "order",
            Self::Request => "request",
            Self::Bookkeeping => "bookkeeping",
            Self::Timestamp => "timestamp",
        }
    }
}

impl Change {
    /// Whether it changes the seal. All do but the bundle's own two timestamps.
    pub fn is_sealed(&self) -> bool {
        self.id.is_some() || !self.member.as_deref().is_some_and(|name| UNSEALED.contains(&name))
    }
}

impl Diff {
    /// Whether anything but timestamps differs.
    pub fn is_material(&self) -> bool {
        self.changes.iter().any(|change| change.kind != ChangeKind::Timestamp)
    }
}

/// The serialized form of [`Diff`].
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct DiffReport<'a> {
    material: bool,
    changes: &'a [Change],
}

impl Serialize for Diff {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        DiffReport { material: self.is_material(), changes: &self.changes }.serialize(serializer)
    }
}

/// The serialized form of [`Change`].
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct ChangeReport<'a> {
    kind: ChangeKind,
    id: Option<&'a str>,
    version: Option<NonZeroU64>,
    member: Option<&'a str>,
    sealed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<&'a Value>,
}

impl Serialize for Change {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let report = ChangeReport {
            kind: self.kind,
            id: self.id.as_deref(),
            version: self.version,
            member: self.member.as_deref(),
            sealed: self.is_sealed(),
            before: self.before.as_ref(),
            after: self.after.as_ref(),
        };
        report.serialize(serializer)
    }
}

impl Bundle {
    /// What changed from this bundle to `new`. `digest` and `bundle_id` are not compared.
    ///
    /// Objects are paired by id and version. If that leaves one on each side for an id, those two
    /// are paired, so a new version is a change and not a removal and an addition.
    pub fn diff(&self, new: &Self) -> Diff {
        let mut changes = Vec::new();
        let mut kept = Vec::new();
        for (before, after) in pairs(&self.objects, &new.objects) {
            kept.extend(before.zip(after));
            changes.extend(compare_objects(
                before.map(|at| &self.objects[at]),
                after.map(|at| &new.objects[at]),
            ));
        }

        kept.sort_unstable();
        if !kept.is_sorted_by_key(|(_, after)| after) {
            let ids =
                |bundle: &Self| bundle.objects.iter().map(|object| object.id.as_str()).collect();
            let (before, after) = (Some(ids(self)), Some(ids(new)));
            let member = Some("objects".into());
            changes.push(Change {
                kind: ChangeKind::Order,
                id: None,
                version: None,
                member,
                before,
                after,
            });
        }

        let [before, after] =
            [self, new].map(|bundle| members(bundle, &["objects", "digest", "bundle_id"]));
        changes.extend(compare(before, after, None, |name| match name {
            "generated_at" | "as_of" => ChangeKind::Timestamp,
            "stats" | "warnings" | "provenance" | "excluded" => ChangeKind::Bookkeeping,
            _ => ChangeKind::Request,
        }));
        Diff { changes }
    }
}

/// The index of each object on the old side, the new side or both, in the order of the ids.
fn pairs(old: &[ContextObject], new: &[ContextObject]) -> Vec<(Option<usize>, Option<usize>)> {
    let mut by_id = BTreeMap::<_, BTreeMap<_, [Vec<usize>; 2]>>::new();
    for (side, objects) in [old, new].into_iter().enumerate() {
        for (index, object) in objects.iter().enumerate() {
            by_id.entry(&object.id).or_default().entry(object.version).or_default()[side]
                .push(index);
        }
    }
    let mut pairs = Vec::new();
    for versions in by_id.into_values() {
        let (both, single): (Vec<_>, Vec<_>) = versions
            .values()
            .flat_map(|[old, new]| {
                (0..old.len().max(new.len())).map(|n| (old.get(n).copied(), new.get(n).copied()))
            })
            .partition(|(old, new)| old.is_some() && new.is_some());
        pairs.extend(both);
        match single[..] {
            [(old @ Some(_), _), (_, new @ Some(_))] | [(_, new @ Some(_)), (old @ Some(_), _)] => {
                pairs.push((old, new));
            }
            _ => pairs.extend(single),
        }
    }
    pairs
}

fn compare_objects(old: Option<&ContextObject>, new: Option<&ContextObject>) -> Vec<Change> {
    let (kind, object) = match (old, new) {
        (Some(old), Some(new)) if old != new => {
            return compare(members(old, &[]), members(new, &[]), Some(new), |name| match name {
                "content" | "content_type" | "title" | "summary" | "redacted" => {
                    ChangeKind::Content
                }
                "trust" => ChangeKind::Trust,
                "authority" => ChangeKind::Authority,
                "updated" | "created" => ChangeKind::Timestamp,
                _ => ChangeKind::Metadata,
            });
        }
        (None, Some(new)) => (ChangeKind::Added, new),
        (Some(old), None) => (ChangeKind::Removed, old),
        _ => return Vec::new(),
    };
    let [before, after] = [old, new].map(|side| side.map(|object| read(&codec::to_vec(object))));
    vec![Change {
        kind,
        id: Some(object.id.clone()),
        version: object.version,
        member: None,
        before,
        after,
    }]
}

fn compare(
    before: Map<Text, Vec<u8>>,
    after: Map<Text, Vec<u8>>,
    object: Option<&ContextObject>,
    kind: impl Fn(&str) -> ChangeKind,
) -> Vec<Change> {
    let names: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let change = |name: &Text| {
        let [before, after] = [&before, &after].map(|side| side.get(name).map(|json| read(json)));
        let has_sources = matches!(name.as_str(), "sources" | "provenance");
        let both = before.as_ref().zip(after.as_ref());
        let is_noise =
            has_sources && both.is_some_and(|(old, new)| is_same_but_for_times(old, new));
        (before != after).then(|| Change {
            kind: if is_noise { ChangeKind::Timestamp } else { kind(name) },
            id: object.map(|object| object.id.clone()),
            version: object.and_then(|object| object.version),
            member: Some(name.clone()),
            before,
            after,
        })
    };
    names
        .into_iter()
        .filter(|name| before.get(name) != after.get(name))
        .filter_map(change)
        .collect()
}

/// Compares lists of sources, or of entries with sources, but not the times at which those were read.
fn is_same_but_for_times(old: &Value, new: &Value) -> bool {
    let is_same_entry = |(old, new): (&Value, &Value)| {
        let (Value::Object(old), Value::Object(new)) = (old, new) else { return old == new };
        old.keys().chain(new.keys()).all(|name| {
            match (name.as_str(), old.get(name), new.get(name)) {
                ("retrieved_at", ..) => true,
                ("sources", Some(old), Some(new)) => is_same_but_for_times(old, new),
                (_, old, new) => old == new,
            }
        })
    };
    match (old, new) {
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(is_same_entry)
        }
        _ => old == new,
    }
}

/// The JSON of each member. It takes far less memory than a [`Value`], which only a change needs.
fn members(object: &impl EncodeObject, leave_out: &[&str]) -> Map<Text, Vec<u8>> {
    struct Collector<'a>(Map<Text, Vec<u8>>, &'a [&'a str]);

    impl MemberWriter for Collector<'_> {
        type Error = Infallible;

        fn member<T: Encode + ?Sized>(&mut self, name: &str, value: &T) -> Result<(), Infallible> {
            if !self.1.contains(&name) {
                self.0.insert(name.into(), codec::to_vec(value));
            }
            Ok(())
        }
    }

    let mut collector = Collector(Map::new(), leave_out);
    let Ok(()) = object.write(&mut collector);
    let Ok(()) = object.write_extra(&mut collector);
    collector.0
}

/// Parses `json`. Returns null for a value that was built in code and is nested past any limit.
fn read(json: &[u8]) -> Value {
    let limits = Limits::DEFAULT.with_bytes(usize::MAX).with_depth(Limits::MAX_DEPTH);
    Value::from_slice_with(json, limits).unwrap_or_default()
}
