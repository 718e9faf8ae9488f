//! What upstream's validator asks of one document beyond its schema. It asserts `format`, which the
//! dialect of the schemas leaves as an annotation.

use trueform_core::message::quote;
use trueform_core::{DateTime, Findings};

use crate::manifest::Review;
use crate::rules::{TIME_FORMAT, UNTRUSTED_CANONICAL, is_date_time};
use crate::{
    AuditEvent, Authority, Decision, Diagnostic, Finding, Manifest, Object, ProvenanceRecord,
    Timestamp, Trust,
};

pub(crate) fn manifest(manifest: &Manifest) -> Vec<Finding> {
    let mut checks = Checks::default();
    checks.review(manifest.review.as_ref());
    crate::manifest_rules::check_manifest(manifest, &mut checks.0);
    checks.0.finish()
}

/// The members that objects and decisions have alike, with types that are partly their own.
macro_rules! check_object {
    ($checks:ident, $object:ident) => {
        $checks.time("/created", $object.created.as_ref());
        $checks.time("/updated", $object.updated.as_ref());
        $checks.time("/valid_from", $object.valid_from.as_ref());
        $checks.time("/expires", $object.expires.get());
        let sources = $object.sources.iter().flatten();
        $checks.times("/sources", "retrieved_at", sources.map(|it| &it.retrieved_at));
        let approvals = $object.approval.iter().flat_map(|it| it.approved_by.iter().flatten());
        $checks.times("/approval/approved_by", "at", approvals.map(|it| &it.at));
        $checks.review($object.review.as_ref());
        if ($object.authority, $object.trust)
            == (Some(Authority::Canonical), Some(Trust::Untrusted))
        {
            let message =
                format!("{} is canonical, but its trust is untrusted", quote(&$object.id));
            $checks.0.push(UNTRUSTED_CANONICAL.at("/authority", message));
        }
    };
}

pub(crate) fn object(object: &Object) -> Vec<Finding> {
    let mut checks = Checks::default();
    check_object!(checks, object);
    checks.0.finish()
}

pub(crate) fn decision(decision: &Decision) -> Vec<Finding> {
    let mut checks = Checks::default();
    check_object!(checks, decision);
    checks.times("/approved_by", "at", decision.approved_by.iter().flatten().map(|it| &it.at));
    checks.time(
        "/bundle/generated_at",
        decision.bundle.as_ref().and_then(|it| it.generated_at.as_ref()),
    );
    checks.0.finish()
}

pub(crate) fn provenance(record: &ProvenanceRecord) -> Vec<Finding> {
    let mut checks = Checks::default();
    checks.time("/retrieved_at", record.retrieved_at.as_ref());
    checks.times(
        "/sources",
        "retrieved_at",
        record.sources.iter().flatten().map(|it| &it.retrieved_at),
    );
    checks.0.finish()
}

pub(crate) fn diagnostic(report: &Diagnostic) -> Vec<Finding> {
    let mut checks = Checks::default();
    checks.time("/generated_at", report.generated_at.as_ref());
    checks.0.finish()
}

pub(crate) fn audit_event(event: &AuditEvent) -> Vec<Finding> {
    let mut checks = Checks::default();
    checks.time("/at", Some(&event.at));
    checks.0.finish()
}

#[derive(Default)]
struct Checks(Findings);

impl Checks {
    fn time(&mut self, pointer: &str, time: Option<&Timestamp>) {
        if let Some(time) = time.filter(|time| !is_date_time(time)) {
            let message =
                format!("found {}, expected a time like 2026-01-31T09:30:00Z", quote(time));
            self.0.push(TIME_FORMAT.at(pointer, message));
        }
    }

    /// The member `name` of each item of the array at `pointer`.
    fn times<'a>(
        &mut self,
        pointer: &str,
        name: &str,
        times: impl Iterator<Item = &'a Option<Timestamp>>,
    ) {
        for (index, time) in times.enumerate() {
            self.time(&format!("{pointer}/{index}/{name}"), time.as_ref());
        }
    }

    fn review(&mut self, review: Option<&Review>) {
        let Some(Review { next_review, last_review, .. }) = review else { return };
        for (name, date) in [("next_review", next_review), ("last_review", last_review)] {
            let is_date = |text: &str| DateTime::new(format!("{text}T00:00:00Z")).is_ok();
            if let Some(date) = date.as_deref().filter(|date| !is_date(date)) {
                let message = format!("found {}, expected a date like 2026-01-31", quote(date));
                self.0.push(TIME_FORMAT.at(format!("/review/{name}"), message));
            }
        }
    }
}
