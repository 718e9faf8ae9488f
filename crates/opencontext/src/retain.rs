//! Taking objects out of a bundle, with all that the resolver wrote about them.

use std::collections::{HashMap, HashSet};

use trueform_core::Findings;

use crate::rules::{self, UNTRUSTED_CONTENT};
use crate::{Bundle, ContextObject, Error, Lifecycle, Stats, Trust, Warning, builder};

impl Bundle {
    /// Removes the objects that `keep` or [`check_access`](Self::check_access) refuses, seals the
    /// bundle again, and returns those objects.
    ///
    /// Their provenance and their share of `stats` go too. The exclusions always go, since they
    /// name what the consumer was denied. A warning stays only if its id is that of a remaining
    /// object and its code concerns that object alone: `stale`, `missing-provenance` or
    /// `untrusted-content`. Its message is replaced with a fixed one. The remaining objects are
    /// completed as by a [`Builder`](crate::Builder).
    ///
    /// What authors wrote stays: the task, or another object's `references` or content, may have a
    /// removed id. [`find_references`](Self::find_references) finds those.
    ///
    /// The bundle does not change if no object is removed, it has no `excluded`, and nothing is left
    /// of an object that was taken out of `objects` by hand. This does not verify the bundle first,
    /// which [`Verified::filter`](crate::Verified::filter) does.
    ///
    /// ```
    /// use opencontext::{Bundle, Record};
    ///
    /// let mut bundle = Bundle::from_slice(&std::fs::read("samples/support.json")?)?;
    /// let removed = bundle.retain(|object| !object.id.starts_with("policy."))?;
    /// assert!(!String::from_utf8(bundle.to_vec())?.contains(removed[0].id.as_str()));
    /// assert!(bundle.check().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rest cannot be [sealed](Self::seal), or has a source that is not valid. The bundle is
    /// then as it was.
    pub fn retain(
        &mut self,
        keep: impl FnMut(&ContextObject) -> bool,
    ) -> Result<Vec<ContextObject>, Error> {
        let mut is_kept: Vec<_> = self.objects.iter().map(keep).collect();
        self.find_refused_indices().into_iter().for_each(|index| is_kept[index] = false);
        if !is_kept.contains(&false) && self.excluded.is_none() && self.leftovers().next().is_none()
        {
            return Ok(Vec::new());
        }
        let mut cut = self.clone();
        let mut verdicts = is_kept.iter();
        let removed: Vec<_> =
            cut.objects.extract_if(.., |_| verdicts.next() == Some(&false)).collect();
        if let Some(entries) = &mut cut.provenance {
            let mut verdicts = is_kept.iter();
            entries.retain(|_| verdicts.next() == Some(&true));
        }
        let removed_ids = removed.iter().map(|object| object.id.as_str());
        cut.retain_safe_warnings(&removed_ids.chain(self.leftovers().map(|(_, id)| id)).collect());
        cut.excluded = None;
        cut.restore_invariants()?;
        cut.seal()?;
        *self = cut;
        Ok(removed)
    }

    /// The pointer and the id of each entry that only an object which is gone can have caused.
    pub(crate) fn leftovers(&self) -> impl Iterator<Item = (String, &str)> {
        let mut counts = HashMap::<_, usize>::new();
        self.objects.iter().for_each(|object| *counts.entry(object.id.as_str()).or_default() += 1);
        let warnings = self.warnings.iter().flatten().enumerate();
        let flags: Vec<_> = warnings
            .filter(|(_, warning)| warning.code == UNTRUSTED_CONTENT)
            .filter_map(|(at, warning)| {
                Some((at, warning.id.as_deref().filter(|id| !counts.contains_key(id))?))
            })
            .map(|(at, id)| (format!("/warnings/{at}"), id))
            .collect();
        // Each version of an id has an entry of its own.
        let entries = self.provenance.iter().flatten().enumerate().filter(move |(_, entry)| {
            let left = counts.get_mut(entry.id.as_str()).filter(|left| **left > 0);
            left.map(|left| *left -= 1).is_none()
        });
        entries.map(|(at, entry)| (format!("/provenance/{at}"), entry.id.as_str())).chain(flags)
    }

    /// Keeps the warnings that concern one remaining object alone. A message is free text that could
    /// describe any object, so each is replaced.
    fn retain_safe_warnings(&mut self, removed_ids: &HashSet<&str>) {
        let mut versions_by_id = HashMap::<_, Vec<_>>::new();
        for object in &self.objects {
            versions_by_id.entry(object.id.as_str()).or_default().push(object);
        }
        let sanitize = |warning: Warning| {
            let (message, applies_to): (_, fn(&&ContextObject) -> bool) = match &*warning.code {
                "stale" => ("This object is stale.", |it| it.lifecycle == Some(Lifecycle::Stale)),
                "missing-provenance" => ("This object declares no source.", |_| false),
                UNTRUSTED_CONTENT => (builder::UNTRUSTED, |it| it.trust == Some(Trust::Untrusted)),
                _ => return None,
            };
            let id = warning.id.as_deref()?;
            let versions = versions_by_id.get(id)?;
            // If a version of `id` was removed, the warning must be true of a remaining one.
            let is_safe = !removed_ids.contains(id) || versions.iter().any(applies_to);
            is_safe.then_some(Warning { message: message.parse().ok()?, ..warning })
        };
        self.warnings =
            self.warnings.take().map(|all| all.into_iter().filter_map(sanitize).collect());
    }

    fn restore_invariants(&mut self) -> Result<(), Error> {
        let as_of = self.as_of.as_ref().unwrap_or(&self.generated_at).instant().unwrap_or_default();
        self.objects.iter_mut().for_each(|object| builder::complete(object, as_of));
        // An order that is right may be the manifest's own, and is kept.
        if is_broken(self, rules::order) {
            self.objects.sort_by(ContextObject::default_order);
        }
        if is_broken(self, rules::provenance) {
            self.provenance = Some(builder::all_provenance(&self.objects)?);
        }
        builder::flag_untrusted(self);
        let counted = builder::stats(self);
        self.stats = self.stats.map(|stated| Stats {
            considered: stated.considered.and(counted.considered),
            included: stated.included.and(counted.included),
            excluded: stated.excluded.and(counted.excluded),
            redacted: stated.redacted.min(counted.redacted),
            characters: stated.characters.and(counted.characters),
        });
        Ok(())
    }
}

fn is_broken(bundle: &Bundle, rule: fn(&Bundle, &mut Findings)) -> bool {
    let mut findings = Findings::default();
    rule(bundle, &mut findings);
    !findings.finish().is_empty()
}
