//! The stages that choose the objects of a bundle, and record why each other one is excluded.

use std::cmp::Reverse;

use super::ranking::Ranking;
use super::relevance::TaskWords;
use super::scope::{Rejection, Scope};
use super::{Request, ResolveError};
use crate::access::{Principals, check_approval};
use crate::lifecycle::Validity;
use crate::project::folder::is_remote;
use crate::project::patterns::PatternSet;
use crate::project::relations::{find_superseded, get_id};
use crate::{Exclusion, ExclusionReason, Lifecycle, Manifest, Value};

/// An object that the consumer may read.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) object: &'a Value,
    /// As in the reference, this is never `Superseded`.
    pub(super) lifecycle: Lifecycle,
    pub(super) is_superseded: bool,
}

pub(super) struct Selection<'a> {
    /// In the order of their ids, until `apply_limit`.
    pub(super) candidates: Vec<Candidate<'a>>,
    pub(super) exclusions: Vec<Exclusion>,
}

impl<'a> Selection<'a> {
    /// Keeps those of `objects` that are authorized, requested, current and approved. No later stage
    /// sees any other.
    pub(super) fn filter_objects(
        mut objects: Vec<&'a Value>,
        manifest: &Manifest,
        scope: &Scope<'_>,
        request: &Request,
    ) -> Self {
        objects.sort_by_key(|object| get_id(object));
        let principals = Principals::from_consumer(&scope.consumer);
        let requested = PatternSet::new(request.include.iter().map(|it| it.as_str()).collect());
        let freshness = manifest.freshness.as_ref();
        let default_ttl = freshness.and_then(|it| it.default_ttl.as_deref());
        let excludes_expired = freshness.and_then(|it| it.exclude_expired).unwrap_or(true);

        let admit_object = |object: &'a Value, is_superseded: bool| {
            scope.authorize_object(object, principals.as_ref())?;
            let validity = Validity {
                valid_from: object["valid_from"].as_str(),
                expires: object["expires"].as_str(),
                modified: object["updated"].as_str().or(object["created"].as_str()),
                ttl: object["ttl"].as_str().or(default_ttl),
            };
            let lifecycle = validity.compute_lifecycle(request.as_of.unwrap_or(request.now));
            let is_current_only = !request.historical;
            Err(if !requested.is_empty() && !requested.matches_id(get_id(object)) {
                (ExclusionReason::NotInScope, "no pattern of the request matches the id")
            } else if is_current_only && is_superseded {
                (ExclusionReason::Superseded, "another object supersedes it")
            } else if is_current_only && lifecycle == Lifecycle::Future {
                (ExclusionReason::NotYetValid, "`valid_from` is after `as_of`")
            } else if is_current_only && lifecycle == Lifecycle::Expired && excludes_expired {
                (ExclusionReason::Expired, "`expires` is not after `as_of`")
            } else if check_approval(&object["status"], &object["approval"]).is_err() {
                (ExclusionReason::Unapproved, "its `status` or `approval` does not approve it")
            } else {
                return Ok(Candidate { object, lifecycle, is_superseded });
            })
        };
        let mut selection = Self { candidates: Vec::new(), exclusions: Vec::new() };
        for (object, is_superseded) in objects.iter().zip(find_superseded(&objects)) {
            match admit_object(object, is_superseded) {
                Ok(candidate) => selection.candidates.push(candidate),
                Err(rejection) => selection.exclude_object(object, rejection),
            }
        }
        selection
    }

    /// Keeps one candidate for each id. Of equal ones, that is the first.
    pub(super) fn remove_outranked(&mut self, ranking: &Ranking<'_>) {
        let candidates = std::mem::take(&mut self.candidates);
        for versions in
            candidates.chunk_by(|left, right| get_id(left.object) == get_id(right.object))
        {
            let winner = versions
                .iter()
                .min_by(|left, right| ranking.compare_versions(left.object, right.object));
            self.candidates.extend(winner);
            for _ in 1..versions.len() {
                let rejection = (ExclusionReason::Outranked, "another version ranks higher");
                self.exclude_object(versions[0].object, rejection);
            }
        }
    }

    /// Fails if the content of a candidate is remote.
    pub(super) fn check_sources(&self) -> Result<(), ResolveError> {
        for Candidate { object, .. } in &self.candidates {
            if let Some(uri) = object["content_uri"].as_str().filter(|uri| is_remote(uri)) {
                return Err(ResolveError::RemoteSource {
                    id: get_id(object).into(),
                    uri: uri.into(),
                });
            }
        }
        Ok(())
    }

    /// Keeps the `limit` candidates that are most relevant to `task`. Ties go by id.
    pub(super) fn apply_limit(&mut self, limit: usize, task: &str) {
        if self.candidates.len() <= limit {
            return;
        }
        let words = TaskWords::new(task);
        self.candidates
            .sort_by_cached_key(|candidate| Reverse(words.score_object(candidate.object)));
        for Candidate { object, .. } in self.candidates.split_off(limit) {
            self.exclude_object(object, (ExclusionReason::NotRelevant, "it ranks below the limit"));
        }
    }

    fn exclude_object(&mut self, object: &Value, (reason, detail): Rejection) {
        let id = get_id(object);
        self.exclusions.extend(id.parse().ok().map(|parsed_id| Exclusion {
            id: parsed_id,
            reason,
            detail: Some(detail.into()),
            // Only another version of the same id can outrank an object.
            outranked_by: (reason == ExclusionReason::Outranked).then(|| id.into()),
        }));
    }
}
