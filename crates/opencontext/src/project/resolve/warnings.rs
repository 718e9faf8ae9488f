//! The warnings of a bundle. They are computed from authorized objects only.

use super::selection::Candidate;
use crate::project::relations::{Conflict, describe_conflict, find_conflicts, get_id, get_version};
use crate::{Lifecycle, Manifest, Value, Warning, WarningSeverity};

/// The warnings about stale and conflicting `candidates`.
pub(super) fn collect_warnings(candidates: &[Candidate<'_>], manifest: &Manifest) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut add_warning = |code: &str, object: &Value, is_error: bool, message: String| {
        let severity = if is_error { WarningSeverity::Error } else { WarningSeverity::Warning };
        let (id, severity) = (Some(get_id(object).into()), Some(severity));
        let fields = code.parse().ok().zip(message.parse().ok());
        warnings.extend(fields.map(|(code, message)| Warning { code, message, id, severity }));
    };
    let stale_is_error = manifest.freshness.as_ref().and_then(|it| it.stale_is_error) == Some(true);
    for Candidate { object, lifecycle, is_superseded } in candidates {
        if *lifecycle == Lifecycle::Stale && !is_superseded {
            let message = format!("Version {} has outlived its time to live.", get_version(object));
            add_warning("stale", object, stale_is_error, message);
        }
    }
    let objects: Vec<_> = candidates.iter().map(|candidate| candidate.object).collect();
    // `find_conflicts` gives this directly before `MultipleVersions` for the same id.
    let mut has_duplicate_canonical = false;
    for conflict in find_conflicts(&objects) {
        match conflict {
            Conflict::DuplicateCanonical(indices) => {
                has_duplicate_canonical = true;
                let message = format!("{} versions of this id are canonical.", indices.len());
                add_warning("duplicate-canonical", objects[indices[0]], true, message);
            }
            Conflict::MultipleVersions(indices) => {
                let is_error = std::mem::take(&mut has_duplicate_canonical);
                let message = format!("{} versions of this id apply.", indices.len());
                add_warning("multiple-active-versions", objects[indices[0]], is_error, message);
            }
            Conflict::Declared { declarer, target, is_ambiguous, .. } => {
                let code = if is_ambiguous { "conflict-ambiguous" } else { "conflict-declared" };
                let message = describe_conflict(objects[declarer], objects[target]) + ".";
                add_warning(code, objects[declarer], is_ambiguous, message);
            }
        }
    }
    warnings
}

/// Sorts by code and id in the reference's collation, in which `_` precedes the other characters
/// of an id.
pub(super) fn sort_warnings(warnings: &mut [Warning]) {
    warnings.sort_by_cached_key(|warning| {
        format!("{}{}", warning.code, warning.id.as_deref().unwrap_or_default()).replace('_', " ")
    });
}
