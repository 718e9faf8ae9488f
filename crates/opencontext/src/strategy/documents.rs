//! The documents other than bundles, with the feature `documents`.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use trueform_core::strategy::proptest;

use crate::audit::{EventKind, Outcome};
use crate::diagnostic::ProblemCode;
use crate::{
    AuditEvent, Authority, Classification, Decision, Diagnostic, Digest, Layer, Manifest, Object,
    ProvenanceRecord, Record, Role, Value, jiff,
};

/// What the documents are made of. Texts are JSON strings, and the others need no escapes.
#[derive(Debug)]
struct Fields {
    noun: &'static str,
    name: &'static str,
    title: Value,
    prose: Value,
    time: jiff::Timestamp,
    layer: Layer,
    authority: Authority,
    classification: Classification,
}

fn document<T: Record, Choices: Strategy>(
    choices: Choices,
    json: fn(Fields, Choices::Value) -> String,
) -> impl Strategy<Value = T> {
    use trueform_core::strategy::sample_text::{instant, name, noun, phrase, prose};
    let fields = (
        noun(),
        name(),
        phrase(),
        prose(4),
        instant(),
        any::<(Layer, Authority, Classification)>(),
    )
        .prop_map(|(noun, name, title, prose, time, (layer, authority, classification))| {
            let (title, prose) = (title.into(), prose.into());
            Fields { noun, name, title, prose, time, layer, authority, classification }
        });
    (fields, choices).prop_filter_map("it is not valid", move |(fields, choices)| {
        T::from_slice(json(fields, choices).as_bytes()).ok()
    })
}

/// A manifest with a collection, a role and an agent.
pub fn manifest() -> impl Strategy<Value = Manifest> {
    document(1..400_u32, |Fields { noun, title, layer, classification, .. }, days| {
        format!(
            r#"{{"opencontext": "1.0", "id": "{noun}-team", "name": {title},
            "context": {{"mission": "./context/mission.md"}},
            "collections": {{"notes": {{"source": "./context/{noun}/**", "layer": "{layer}"}}}},
            "roles": {{"reader": {{"include": ["notes.*"], "max_classification": "{classification}"}}}},
            "agents": {{"{noun}-agent": {{"roles": ["reader"]}}}},
            "freshness": {{"default_ttl": "{days}d"}}}}"#
        )
    })
}

/// An object with a title, content and a source.
pub fn object() -> impl Strategy<Value = Object> {
    document(1..9_u32, |fields, version| {
        let Fields { noun, name, title, prose, time, layer, authority, classification } = fields;
        format!(
            r#"{{"id": "note.{noun}", "type": "note", "layer": "{layer}", "authority": "{authority}",
            "classification": "{classification}", "title": {title}, "content": {prose},
            "owner": "{name}", "version": {version}, "updated": "{time}", "tags": ["{noun}"],
            "sources": [{{"uri": "file://notes/{noun}.md"}}]}}"#
        )
    })
}

/// A role that may see a part of the ids.
pub fn role() -> impl Strategy<Value = Role> {
    document(
        trueform_core::strategy::sample_text::noun(),
        |Fields { noun, title, classification, .. }, hidden| {
            format!(
                r#"{{"id": "{noun}-reader", "description": {title}, "include": ["mission", "{noun}.*"],
            "exclude": ["{noun}.{hidden}"], "max_classification": "{classification}"}}"#
            )
        },
    )
}

/// A decision that cites a bundle.
pub fn decision() -> impl Strategy<Value = Decision> {
    document(any::<Digest>(), |Fields { noun, name, title, prose, time, .. }, digest| {
        format!(
            r#"{{"id": "decision.{noun}", "type": "decision", "title": {title}, "decision": {prose},
            "status": "accepted", "approved_by": [{{"id": "{name}", "at": "{time}"}}],
            "bundle": {{"digest": "{digest}"}}}}"#
        )
    })
}

/// The origin of an object with one source.
pub fn provenance() -> impl Strategy<Value = ProvenanceRecord> {
    document(any::<Digest>(), |Fields { noun, name, time, .. }, digest| {
        format!(
            r#"{{"id": "note.{noun}", "retrieved_at": "{time}",
            "sources": [{{"uri": "file://notes/{noun}.md", "digest": "{digest}", "author": "{name}"}}]}}"#
        )
    })
}

/// A report with a few warnings.
pub fn diagnostic() -> impl Strategy<Value = Diagnostic> {
    document(vec(select(ProblemCode::ALL), 0..4), |Fields { noun, title, time, .. }, codes| {
        let finding = |code| {
            format!(
                r#"{{"code": "{code}", "severity": "warning", "message": {title}, "id": "note.{noun}"}}"#
            )
        };
        let findings = codes.iter().map(finding).collect::<Vec<_>>().join(",");
        format!(
            r#"{{"opencontext": "1.0", "ok": true, "generated_at": "{time}", "findings": [{findings}]}}"#
        )
    })
}

/// An event about one object.
pub fn audit_event() -> impl Strategy<Value = AuditEvent> {
    document(
        any::<(EventKind, Outcome)>(),
        |Fields { noun, name, title, time, .. }, (event, outcome)| {
            format!(
                r#"{{"opencontext": "1.0", "event": "{event}", "at": "{time}", "task": {title},
            "actor": {{"type": "human", "id": "{name}"}}, "objects": ["note.{noun}"], "outcome": "{outcome}"}}"#
            )
        },
    )
}
