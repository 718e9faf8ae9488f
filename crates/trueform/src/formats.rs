//! The built-in formats, as one table that the generic commands work from.

use std::sync::LazyLock;

use clap::builder::PossibleValuesParser;
use opencontext::format as context;
use opencontext::strategy::documents;
use trueform_check::{Checker, Format};
use trueform_core::canonical::Canonical;
use trueform_core::codec::{self, Encode};
use trueform_core::source;
use trueform_core::strategy::proptest::strategy::Strategy;
use trueform_core::strategy::{Invalid, Sampler, invalid};
use trueform_core::{Diagnostic, Limits, Record, Rule, Value, validate};

pub(crate) static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    vec![
        BuiltIn::new(braid_model::format::Strands, braid_model::strategy::strand),
        BuiltIn {
            rewrite: rewrite_beads,
            ..BuiltIn::new(braid_model::format::Beads, braid_model::strategy::beads_line)
        },
        BuiltIn::new(bug_model::format::Bugs, |_| bug_model::strategy::bug()),
        BuiltIn::new(context::Bundles, |_| opencontext::strategy::bundle()),
        BuiltIn::new(context::Manifests, |_| documents::manifest()),
        BuiltIn::new(context::Objects, |_| documents::object()),
        BuiltIn::new(context::Roles, |_| documents::role()),
        BuiltIn::new(context::Decisions, |_| documents::decision()),
        BuiltIn::new(context::ProvenanceRecords, |_| documents::provenance()),
        BuiltIn::new(context::Diagnostics, |_| documents::diagnostic()),
        BuiltIn::new(context::AuditEvents, |_| documents::audit_event()),
        BuiltIn::new(xyntherium::format::Links, |_| xyntherium::strategy::link()),
    ]
});

/// Reads a record and writes it again. Faults are sorted by place.
pub(crate) type Rewrite = fn(&[u8], Limits, Style) -> Result<Vec<u8>, Vec<Diagnostic>>;

/// Draws the record with this number in a file of samples.
type Draw<T> = Box<dyn Fn(&mut Sampler, u32) -> Option<T> + Send + Sync>;

/// The ways to write a record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    Compact,
    Pretty,
    Canonical,
}

/// A format, with its record type erased.
pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    pub(crate) schema: &'static str,
    pub(crate) rewrite: Rewrite,
    pub(crate) samples: Samples,
    add_to: Box<dyn Fn(Checker) -> Checker + Send + Sync>,
}

/// Random records of one type.
pub(crate) struct Samples {
    pub(crate) valid: Draw<Vec<u8>>,
    /// Each has one violation of the schema.
    pub(crate) invalid: Draw<Invalid>,
}

impl Samples {
    pub(crate) fn new<S: Strategy<Value: Record> + 'static>(strategy: fn(u32) -> S) -> Self {
        Self {
            valid: Box::new(move |sampler, number| Some(sampler.draw(&strategy(number))?.to_vec())),
            invalid: Box::new(move |sampler, number| sampler.draw(&invalid(strategy(number)))),
        }
    }
}

impl BuiltIn {
    fn new<T: Record, S: Strategy<Value = T> + 'static>(
        format: impl Format + Copy + 'static,
        samples: fn(u32) -> S,
    ) -> Self {
        Self {
            name: T::FORMAT,
            schema: T::SCHEMA,
            rewrite: |json, limits, style| {
                write(&validate::located::<T>(json, limits)?, json, style)
            },
            samples: Samples::new(samples),
            add_to: Box::new(move |checker| checker.format(format)),
        }
    }
}

pub(crate) fn named(name: &str) -> Option<&'static BuiltIn> {
    ALL.iter().find(|format| format.name == name)
}

/// Parses an argument that names one of [`ALL`], or one of `more`.
pub(crate) fn names(more: &[&'static str]) -> PossibleValuesParser {
    PossibleValuesParser::new(ALL.iter().map(|format| format.name).chain(more.iter().copied()))
}

/// A checker that knows them all.
pub(crate) fn checker() -> Checker {
    ALL.iter().fold(Checker::new(), |checker, format| (format.add_to)(checker))
}

/// Every rule that the command can report, in the order of `docs/rules.md`.
pub(crate) fn rules() -> Vec<&'static Rule> {
    checker().rules().chain(spec_model::rules::ALL).collect()
}

/// The [`Rewrite`] of JSON with no schema.
pub(crate) fn rewrite_any(
    json: &[u8],
    limits: Limits,
    style: Style,
) -> Result<Vec<u8>, Vec<Diagnostic>> {
    write(&Value::from_slice_with(json, limits).map_err(|error| vec![error.into()])?, json, style)
}

/// Each version and fork of beads has its own order of members, and its own escapes. Changing those
/// would be undone by its next export, so only white space is touched.
fn rewrite_beads(json: &[u8], limits: Limits, style: Style) -> Result<Vec<u8>, Vec<Diagnostic>> {
    let line = validate::located::<braid_model::beads::Line>(json, limits)?;
    match style {
        Style::Compact => Ok(source::minify(json)),
        Style::Pretty => rewrite_any(json, limits, style),
        Style::Canonical => write(&line, json, style),
    }
}

/// Writes `value`, which was read from `json`.
fn write(value: &impl Encode, json: &[u8], style: Style) -> Result<Vec<u8>, Vec<Diagnostic>> {
    match style {
        Style::Compact => Ok(codec::to_vec(value)),
        Style::Pretty => Ok(codec::to_vec_pretty(value)),
        Style::Canonical => {
            Canonical::RFC_8785.to_vec(value).map_err(|e| source::locate(json, vec![e.into()]))
        }
    }
}
