//! From a project to the bundle of one consumer.
//!
//! ```text
//! scope -> selection (filter, warnings, ranking, relevance) -> redaction -> seal
//! ```

pub(super) mod exposure;
mod ranking;
pub(super) mod redaction;
mod relevance;
mod request;
mod scope;
mod selection;
mod warnings;

use std::collections::HashMap;

use trueform_core::codec;

use super::Project;
use super::relations::{get_id, get_version};
use crate::manifest::Redaction;
use crate::{Bundle, ContextObject, Error, Number, Stats, Value, Verified, Violation, builder};
use ranking::Ranking;
use redaction::Rule;
pub use request::{Identity, Request, ResolveError};
use scope::Scope;
use selection::{Candidate, Selection};

impl Project {
    /// The bundle of the objects that are authorized for the consumer of `request`, current and
    /// approved, with their content redacted.
    ///
    /// ```
    /// use opencontext::Project;
    /// use opencontext::project::{Identity, Request};
    ///
    /// let project = Project::load("samples/project")?;
    /// let mut request = Request::new(Identity::Agent("helpdesk".into()), "2026-03-01T12:00:00Z".parse()?);
    /// request.task = Some("Answer a question about refunds".into());
    /// request.limit = Some(2);
    /// let bundle = project.resolve(&request)?;
    /// assert!(bundle.object("policies.refunds").is_some() && bundle.objects.len() == 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the manifest does not define the consumer, or an object that the consumer would get has a
    /// remote source or ignored front matter, or cannot be redacted or sealed.
    pub fn resolve(&self, request: &Request) -> Result<Verified, ResolveError> {
        let manifest = &self.manifest;
        let (scope, ranking) = (Scope::new(manifest, &request.identity)?, Ranking::new(manifest));
        let objects: Vec<_> = self.entries.iter().map(|entry| entry.document.to_value()).collect();
        let task = request.task.clone().filter(|task| !task.is_empty());

        let mut selection =
            Selection::filter_objects(objects.iter().collect(), manifest, &scope, request);
        let warnings = warnings::collect_warnings(&selection.candidates, manifest);
        if !request.historical {
            selection.remove_outranked(&ranking);
        }
        selection
            .apply_limit(request.limit.unwrap_or(usize::MAX), task.as_deref().unwrap_or_default());
        selection.check_sources()?;
        let Selection { mut candidates, mut exclusions } = selection;
        candidates.sort_by_cached_key(|candidate| ranking.get_sort_key(candidate.object));
        exclusions.sort_by(|left, right| left.id.cmp(&right.id));

        let rules: Vec<_> = scope.redactions.iter().map(|it| Rule::parse(it)).collect();
        let restricted = self.entries.iter().filter(|it| !it.ignored_restrictions.is_empty());
        let ignored_restrictions: HashMap<_, _> = restricted
            .map(|it| ((it.document.id(), it.document.version()), &it.ignored_restrictions))
            .collect();
        let mut bundle = builder::create_draft(scope.consumer.clone());
        for candidate in candidates {
            let object = candidate.object;
            if let Some(restrictions) =
                ignored_restrictions.get(&(get_id(object), get_version(object)))
            {
                exposure::check_ignored_restrictions(object, restrictions, &scope)?;
            }
            bundle.objects.push(compile_object(candidate, &rules)?);
        }
        bundle.generated_at = format!("{:.3}", request.now).into();
        bundle.as_of = Some(format!("{:.3}", request.as_of.unwrap_or(request.now)).into());
        bundle.namespace = Some(manifest.id.clone());
        bundle.task = task;
        bundle.permissions = Some(scope.permissions).filter(|it| !it.is_empty());
        bundle.stats = Some(Stats {
            considered: Some(objects.len() as u64),
            excluded: Some(exclusions.len() as u64),
            ..builder::stats(&bundle)
        });
        bundle.excluded = request.explain.then_some(exclusions);
        bundle.warnings = Some(warnings);
        builder::flag_untrusted(&mut bundle);
        warnings::sort_warnings(bundle.warnings.get_or_insert_default());
        seal_bundle(bundle)
    }
}

/// The object as a bundle has it. `shared_rules` apply before its own.
fn compile_object(
    Candidate { object, lifecycle, .. }: Candidate<'_>,
    shared_rules: &[Rule<'_>],
) -> Result<ContextObject, ResolveError> {
    let map_violation = |violation: Violation| ResolveError::Unsealable {
        id: Some(get_id(object).into()),
        source: violation.into(),
    };
    let own_rules = object.get("redact").map(codec::convert::<Vec<Redaction>>);
    let own_rules = own_rules.transpose().map_err(map_violation)?.unwrap_or_default();
    let own_rules: Vec<_> = own_rules.iter().map(Rule::parse).collect();
    let rules: Vec<_> = shared_rules.iter().chain(&own_rules).collect();
    exposure::check_text_content(object, &rules)?;

    let mut members = object.as_object().cloned().unwrap_or_default();
    members.remove("redact");
    members.insert("lifecycle".into(), lifecycle.as_str().into());
    if let Some((content, paths)) = redaction::redact_content(object, &rules) {
        members.insert("content".into(), content);
        members.insert("redacted".into(), paths.into_iter().collect());
    }
    members.values_mut().for_each(round_fractions);
    codec::convert(&members).map_err(map_violation)
}

/// Rounds each fraction to its nearest double, as the reference does, so that the seal covers every
/// digit. An integer may be an identifier, so it is never rounded.
fn round_fractions(value: &mut Value) {
    match value {
        Value::Number(number) if !number.is_integer() => {
            if let Ok(rounded) = Number::try_from(number.as_f64()) {
                *number = rounded;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(round_fractions),
        Value::Object(members) => members.values_mut().for_each(round_fractions),
        _ => {}
    }
}

/// Adds the provenance and the seal. `Bundle::seal` checks permissions and approval again.
fn seal_bundle(mut bundle: Bundle) -> Result<Verified, ResolveError> {
    let sealed =
        builder::all_provenance(&bundle.objects).map_err(Error::from).and_then(|provenance| {
            bundle.provenance = Some(provenance);
            bundle.seal()
        });
    if let Err(source) = sealed {
        let index = source.pointer().strip_prefix("/objects/").and_then(|it| it.split('/').next());
        let object = index.and_then(|index| bundle.objects.get(index.parse::<usize>().ok()?));
        return Err(ResolveError::Unsealable {
            id: object.map(|it| it.id.as_str().into()),
            source,
        });
    }
    Ok(Verified::from_sealed(bundle))
}
