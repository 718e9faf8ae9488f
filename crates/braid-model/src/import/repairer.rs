//! Makes a strand of a beads issue, and records the repairs.

use super::Repair;
use super::reshape::Reshaping;
use crate::beads::{self, CommentId, Issue, Maybe};
use crate::versions::Version;
use crate::{
    Comment, Dependency, DependencyKey, Error, Finding, Limits, Map, NonEmpty, NonEmptyText, Set,
    Status, Strand, StrandId, Text, Timestamp, Value, Violation,
};

/// To braid, a non-empty string in any of these marks a deleted issue.
pub(crate) const DELETION_MARKERS: [&str; 3] = ["deleted_at", "deleted_by", "delete_reason"];

const UNKNOWN: &str = "unknown";

/// Reads a line as braid's import does. There is no version if the line is to be skipped.
pub(crate) fn line(
    json: &[u8],
    now: &Timestamp,
    limits: Limits,
) -> Result<(Option<Version>, Vec<Repair>), Error> {
    let mut reshaping = Reshaping::default();
    let issue = match Issue::read(json, limits) {
        Ok(Some(issue)) => Ok(issue),
        Ok(None) => {
            return Ok((None, Vec::from_iter(json.contains(&b'{').then_some(Repair::NotAnIssue))));
        }
        Err(error) if error.kind() == trueform_core::ErrorKind::Limit => return Err(error),
        Err(error) => match reshaping.read(json, limits) {
            Some(issue) => issue,
            None => return Err(Value::from_slice_with(json, limits).err().unwrap_or(error)),
        },
    };
    let repairs = Some(std::mem::take(&mut reshaping.repairs));
    let mut repair = Repairer { now, reshaping: &reshaping, repairs };
    match issue.and_then(|issue| repair.version(issue)) {
        Ok(version) => Ok((version, repair.repairs.unwrap_or_default())),
        Err(finding) => Err(Error::at_pointer(reshaping.restore(finding), json)),
    }
}

/// Converts `issue` as [`line`] does, without recording the repairs.
pub(crate) fn convert_issue(issue: Issue, now: &Timestamp) -> Result<Option<Version>, Finding> {
    Repairer { now, reshaping: &Reshaping::default(), repairs: None }.version(issue)
}

/// Converts the target of `edge` to an id, in which `external:` targets have `/` for `:`.
pub(crate) fn convert_target(edge: &beads::Dependency) -> Result<StrandId, Finding> {
    match edge.is_external() {
        true => StrandId::importable(&edge.depends_on_id.replace(':', "/")),
        false => StrandId::importable(&edge.depends_on_id),
    }
}

struct Repairer<'a> {
    now: &'a Timestamp,
    reshaping: &'a Reshaping,
    /// `None` if repairs are not recorded.
    repairs: Option<Vec<Repair>>,
}

impl Repairer<'_> {
    /// `None` for a tombstone with an id that no strand can have.
    fn version(&mut self, issue: Issue) -> Result<Option<Version>, Finding> {
        let id = StrandId::importable(&issue.id).map_err(|finding| finding.under("/id"));
        let updated = issue.updated();
        if self.is_deleted(&issue)? {
            self.repairs = Some(vec![Repair::Tombstone]);
            return Ok(id.ok().map(|id| Version::new(id, updated, None)));
        }
        let strand = self.strand(id?, issue)?;
        Ok(Some(Version::new(strand.id.clone(), updated, Some(strand))))
    }

    fn is_deleted(&mut self, issue: &Issue) -> Result<bool, Finding> {
        let mut is_deleted = issue.is_deleted();
        for marker in DELETION_MARKERS {
            match issue.extra.get(marker) {
                None => {}
                Some(Value::String(text)) if !text.is_empty() => is_deleted = true,
                Some(Value::String(_) | Value::Null) => self.note(|| Repair::Empty(marker.into())),
                Some(other) => {
                    let wrong = Violation::wrong_type(other.type_name(), "a string");
                    return Err(Finding::from(wrong).under(&format!("/{marker}")));
                }
            }
        }
        Ok(is_deleted)
    }

    fn strand(&mut self, id: StrandId, issue: Issue) -> Result<Strand, Finding> {
        self.note_dropped(&issue);
        let status = self.status(&issue).map_err(|cause| Finding::from(cause).under("/status"))?;
        let issue_type = issue.issue_type().as_str().parse()?;
        let given_type = self.optional("issue_type", issue.issue_type).filter(|name| *name != "");
        if given_type.is_none() {
            self.note(|| Repair::Defaulted("issue_type".into()));
        }
        Ok(Strand {
            id,
            title: issue.title,
            description: self.optional("description", issue.description),
            design: self.optional("design", issue.design),
            acceptance_criteria: self.optional("acceptance_criteria", issue.acceptance_criteria),
            notes: self.optional("notes", issue.notes),
            status,
            priority: self.or("priority", issue.priority, || Strand::DEFAULT_PRIORITY),
            issue_type,
            assignee: self.optional("assignee", issue.assignee),
            created_at: self.or_now("created_at", issue.created_at),
            created_by: self.or("created_by", issue.created_by, || UNKNOWN.into()),
            updated_at: self.or_now("updated_at", issue.updated_at),
            closed_at: self.optional("closed_at", issue.closed_at),
            close_reason: self.optional("close_reason", issue.close_reason),
            defer_until: self.optional("defer_until", issue.defer_until),
            external_ref: self.optional("external_ref", issue.external_ref),
            labels: NonEmpty::new(self.labels(issue.labels)).ok(),
            dependencies: NonEmpty::new(self.edges(issue.dependencies)?).ok(),
            comments: NonEmpty::new(self.comments(issue.comments)?).ok(),
        })
    }

    fn status(&mut self, issue: &Issue) -> Result<Status, Violation> {
        match issue.status.get() {
            Some(status) if *status == "completed" => {
                self.note(|| Repair::Completed);
                Ok(Status::Closed)
            }
            Some(status) => status.as_str().parse(),
            None => {
                self.note(|| Repair::Defaulted("status".into()));
                issue.status().as_str().parse()
            }
        }
    }

    fn labels(&mut self, given: Maybe<Vec<Text>>) -> Set<NonEmptyText> {
        let given = self.list("labels", given);
        if given.iter().any(|label| label.is_empty()) || !given.is_sorted_by(|a, b| a < b) {
            self.note(|| Repair::Labels);
        }
        given.iter().flat_map(NonEmptyText::new).collect()
    }

    fn edges(
        &mut self,
        given: Maybe<Vec<beads::Dependency>>,
    ) -> Result<Map<DependencyKey, Dependency>, Finding> {
        let mut edges = Map::new();
        for (index, edge) in self.list("dependencies", given).into_iter().enumerate() {
            let known = [
                ("issue_id", is_there(&edge.issue_id)),
                ("metadata", is_there(&edge.metadata)),
                ("thread_id", is_there(&edge.thread_id)),
            ];
            self.note_unknown("dependencies.", &known, &edge.extra);
            let depends_on_id = convert_target(&edge).map_err(|finding| {
                finding.under(&format!("/dependencies/{index}/depends_on_id"))
            })?;
            if edge.is_external() {
                self.note(|| Repair::ExternalTarget);
            }
            let mut type_ = Text::new(edge.type_.as_str());
            if type_.is_empty() || type_.contains(is_space) {
                // No well-known type has an underscore, so the edge does not start to block.
                type_ = match type_.is_empty() {
                    true => UNKNOWN.into(),
                    false => type_.replace(is_space, "_").into(),
                };
                self.note(|| Repair::EdgeType);
            }
            let edge = Dependency {
                depends_on_id,
                type_: type_.parse()?,
                created_at: self.or_now("dependencies.created_at", edge.created_at),
                created_by: self.or("dependencies.created_by", edge.created_by, || UNKNOWN.into()),
            };
            self.insert_entry(&mut edges, edge.key()?, edge, self.reshaping.edge_keys.get(index));
        }
        Ok(edges)
    }

    fn comments(
        &mut self,
        given: Maybe<Vec<beads::Comment>>,
    ) -> Result<Map<StrandId, Comment>, Finding> {
        let ids =
            given.get().into_iter().flatten().zip(1_usize..).map(
                |(comment, position)| match comment.id.get() {
                    Some(CommentId::String(id)) if !id.is_empty() => (false, id.to_string()),
                    Some(CommentId::Integer(number)) => (true, numbered(*number)),
                    _ => (true, format!("c-n{position:07}")),
                },
            );
        let ids: Vec<_> = ids.collect();
        let mut entries: Vec<_> =
            ids.into_iter().zip(self.list("comments", given)).enumerate().collect();
        // Ids that were given go first, so that a new one can make way for them.
        entries.sort_by_key(|(_, ((is_new, _), _))| *is_new);
        let mut comments = Map::new();
        for (index, ((is_new, mut id), comment)) in entries {
            let known = [("issue_id", is_there(&comment.issue_id))];
            self.note_unknown("comments.", &known, &comment.extra);
            if is_new {
                self.note(|| Repair::CommentId);
                while comments.contains_key(&id) {
                    id += &format!("-{:07}", index + 1);
                }
            }
            let comment = Comment {
                id: StrandId::importable(&id)
                    .map_err(|finding| finding.under(&format!("/comments/{index}/id")))?,
                author: self.or("comments.author", comment.author, || UNKNOWN.into()),
                created_at: self.or_now("comments.created_at", comment.created_at),
                text: comment.text.into_option().ok_or_else(|| {
                    Finding::from(Violation::missing("text")).under(&format!("/comments/{index}"))
                })?,
            };
            let given_key = self.reshaping.comment_keys.get(index);
            self.insert_entry(&mut comments, comment.id.clone(), comment, given_key);
        }
        Ok(comments)
    }

    /// Puts an edge or a comment under its key.
    fn insert_entry<K: AsRef<str>, V>(
        &mut self,
        map: &mut Map<K, V>,
        key: K,
        value: V,
        given: Option<&Text>,
    ) {
        if given.is_some_and(|given| given != key.as_ref()) {
            self.note(|| Repair::Rekeyed);
        }
        if map.insert(key, value).is_some() {
            self.note(|| Repair::RepeatedEntry);
        }
    }

    fn note_dropped(&mut self, issue: &Issue) {
        let known = [
            ("spec_id", is_there(&issue.spec_id)),
            ("owner", is_there(&issue.owner)),
            ("estimated_minutes", is_there(&issue.estimated_minutes)),
            ("started_at", is_there(&issue.started_at)),
            ("due_at", is_there(&issue.due_at)),
            ("metadata", issue.metadata.is_some()),
            ("ephemeral", is_there(&issue.ephemeral)),
            ("wisp", is_there(&issue.wisp)),
            ("no_history", is_there(&issue.no_history)),
            ("pinned", is_there(&issue.pinned)),
            ("is_template", is_there(&issue.is_template)),
        ];
        self.note_unknown("", &known, &issue.extra);
    }

    /// `known` are beads' own members, each with whether it is there.
    fn note_unknown(&mut self, prefix: &str, known: &[(&str, bool)], extra: &Map) {
        let Some(repairs) = &mut self.repairs else { return };
        let known = known.iter().filter(|(_, is_there)| *is_there).map(|(name, _)| *name);
        let is_read = |name: &&str| prefix.is_empty() && DELETION_MARKERS.contains(name);
        let names = known.chain(extra.keys().map(Text::as_str).filter(|name| !is_read(name)));
        repairs.extend(names.map(|name| Repair::UnknownMember(Text::new(prefix) + name)));
    }

    fn list<T>(&mut self, name: &str, member: Maybe<Vec<T>>) -> Vec<T> {
        if member.get().is_some_and(Vec::is_empty) {
            self.note(|| Repair::Empty(name.into()));
        }
        self.optional(name, member).unwrap_or_default()
    }

    fn optional<T>(&mut self, name: &str, member: Maybe<T>) -> Option<T> {
        if matches!(member, Maybe::Null) {
            self.note(|| Repair::Empty(name.into()));
        }
        member.into_option()
    }

    fn or_now(&mut self, name: &str, member: Maybe<Timestamp>) -> Timestamp {
        let now = self.now;
        self.or(name, member, || now.clone())
    }

    fn or<T>(&mut self, name: &str, member: Maybe<T>, default: impl FnOnce() -> T) -> T {
        self.optional(name, member).unwrap_or_else(|| {
            self.note(|| Repair::Defaulted(name.into()));
            default()
        })
    }

    fn note(&mut self, repair: impl FnOnce() -> Repair) {
        if let Some(repairs) = &mut self.repairs {
            repairs.push(repair());
        }
    }
}

/// Whether `character` matches ECMA-262's `\s`, which the schema forbids in the key of an edge.
fn is_space(character: char) -> bool {
    character == '\u{feff}' || character.is_whitespace() && character != '\u{85}'
}

fn is_there<T>(member: &Maybe<T>) -> bool {
    !matches!(member, Maybe::Absent)
}

/// An id for beads' comment `number`. Such ids sort as their numbers do.
fn numbered(number: i64) -> String {
    match number {
        ..0 => format!("c--{:020}", number.abs_diff(i64::MIN)),
        0..100_000_000 => format!("c-{number:08}"),
        _ => format!("c-a{number:020}"),
    }
}
