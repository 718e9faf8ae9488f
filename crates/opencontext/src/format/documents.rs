//! The formats other than the bundle.
//!
//! Three start with the member `opencontext`. The others have names such as `id`, `type` and `title`,
//! which any JSON may have, so they are recognised by values that only OpenContext uses.

use std::path::Path;

use trueform_core::codec::{self, Decode, KnownMembers};
use trueform_core::format::{Checked, CheckedFile, Confidence, Format, Options, Signs};
use trueform_core::{Digest, Record, Rule, Value};

use crate::decision::DottedId;
use crate::provenance::UncheckedProvenanceRecord;
use crate::{
    AuditEvent, Authority, Classification, Decision, Diagnostic, Durability, Layer, Manifest,
    Object, ProvenanceRecord, Role, Trust, project, rules,
};

macro_rules! document_format {
    ($(#[$docs:meta])* $name:ident($record:ty), $signs:expr $(, $more:item)?) => {
        $(#[$docs])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl Format for $name {
            fn name(&self) -> &str {
                <$record>::FORMAT
            }

            fn check(&self, json: &[u8], options: Options) -> Checked {
                Checked::of::<$record>(json, options).0
            }

            fn signs(&self) -> Signs {
                $signs
            }

            fn rules(&self) -> &'static [Rule] {
                rules::ALL
            }

            fn merges_yaml_keys(&self) -> bool {
                false
            }

            $($more)?
        }
    };
}

document_format! {
    /// Manifests. One in a file that is named as upstream names it is checked with its project.
    Manifests(Manifest),
    Signs { manifests: &project::MANIFESTS, ..versioned(Manifest::NAMES, &["opencontext", "id"]) },
    fn check_project(&self, manifest: &Path, options: Options) -> Vec<CheckedFile> {
        project::check(manifest, options)
    }
}

document_format! {
    /// Reports of a validation.
    Diagnostics(Diagnostic), versioned(Diagnostic::NAMES, &["opencontext", "findings"])
}

document_format! {
    /// Audit events.
    AuditEvents(AuditEvent), versioned(AuditEvent::NAMES, &["opencontext", "event"])
}

document_format! {
    /// Objects that have their own `id` and `type`.
    Objects(Object), judged(Object::NAMES, &["id", "type"], object)
}

document_format! {
    /// Decisions.
    Decisions(Decision), judged(Decision::NAMES, &["id", "type"], decision)
}

document_format! {
    /// Roles.
    Roles(Role), judged(Role::NAMES, &[], role)
}

document_format! {
    /// Records of provenance.
    ProvenanceRecords(ProvenanceRecord), judged(UncheckedProvenanceRecord::NAMES, &["id"], provenance)
}

type Names = &'static [&'static str];

fn versioned(members: Names, essentials: Names) -> Signs {
    Signs { members, essentials, markers: &["opencontext"], ..Signs::NONE }
}

fn judged(members: Names, essentials: Names, classify_value: fn(&Value) -> Confidence) -> Signs {
    Signs { members, essentials, classify_value: Some(classify_value), ..Signs::NONE }
}

fn object(value: &Value) -> Confidence {
    match value["type"].as_str() {
        Some("decision") => Confidence::Unlike,
        _ => rate_confidence::<Object>(value, has_vocabulary(value)),
    }
}

fn decision(value: &Value) -> Confidence {
    match value["type"].as_str() {
        Some("decision") => {
            let is_typical = is::<DottedId>(&value["id"])
                && value.get("title").and(value.get("decision")).is_some()
                && has_only(value, Decision::NAMES);
            rate_confidence::<Decision>(
                value,
                is_typical || has_vocabulary(value) || is::<Digest>(&value["bundle"]["digest"]),
            )
        }
        _ => Confidence::Unlike,
    }
}

fn role(value: &Value) -> Confidence {
    rate_confidence::<Role>(value, is::<Classification>(&value["max_classification"]))
}

fn provenance(value: &Value) -> Confidence {
    let has_sign = value["canonical_source"].as_bool().is_some()
        || value.get("retrieved_at").is_some() && value["sources"][0].get("uri").is_some();
    rate_confidence::<ProvenanceRecord>(
        value,
        has_sign && has_only(value, UncheckedProvenanceRecord::NAMES),
    )
}

/// With no sign, a record may be a `T` only if it is a valid one.
fn rate_confidence<T: Decode>(value: &Value, has_sign: bool) -> Confidence {
    match has_sign {
        true => Confidence::Certain,
        false if is::<T>(value) => Confidence::Possible,
        false => Confidence::Unlike,
    }
}

/// Whether it has two of the members that describe an object, with OpenContext's values. One could
/// be chance, and so could a trust with a classification.
fn has_vocabulary(value: &Value) -> bool {
    let signs = [
        is::<Layer>(&value["layer"]),
        is::<Authority>(&value["authority"]),
        is::<Trust>(&value["trust"]) || is::<Classification>(&value["classification"]),
        is::<Durability>(&value["durability"]),
        value["canonical_source"].as_bool().is_some(),
    ];
    signs.into_iter().filter(|is_there| *is_there).count() >= 2
}

fn has_only(value: &Value, names: Names) -> bool {
    value.as_object().is_some_and(|members| members.keys().all(|name| names.contains(&&**name)))
}

fn is<T: Decode>(value: &Value) -> bool {
    codec::convert::<T>(value).is_ok()
}
