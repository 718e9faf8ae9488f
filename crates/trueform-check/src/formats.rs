//! The formats that need no code of their own: a generated type, a schema, and a metaschema.

use std::marker::PhantomData;
use std::path::PathBuf;

use trueform_core::format::{Checked, Format, Options};
use trueform_core::{Record, Value};
use trueform_load::{FormatPolicy, LoadOptions, Schema, SchemaLocation, lint_schema};

/// The format of a generated type, with its rules. Nothing is detected as it, so
/// [require](crate::Checker::require) it or map files to it.
#[derive(Debug)]
pub struct Typed<T>(PhantomData<fn() -> T>);

impl<T> Default for Typed<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T: Record> Format for Typed<T> {
    fn name(&self) -> &str {
        T::FORMAT
    }

    fn check(&self, json: &[u8], options: Options) -> Checked {
        Checked::of::<T>(json, options).0
    }

    /// `Record::check` may have rules, and they are not listed.
    fn has_rules(&self) -> bool {
        true
    }

    fn splits_documents(&self) -> bool {
        false
    }
}

/// A schema that was loaded from files.
pub(crate) struct SchemaFormat {
    name: String,
    schema: Schema,
    /// The canonical paths of the schema's own files.
    pub(crate) files: Vec<PathBuf>,
}

impl SchemaFormat {
    pub(crate) fn load(
        location: &SchemaLocation,
        options: &LoadOptions,
        format_policy: FormatPolicy,
    ) -> Result<Self, trueform_load::Error> {
        let schema = Schema::load(location, options)?.with_version_selection()?;
        schema.ensure_assertions()?;
        let schema = schema.with_format_policy(format_policy)?;
        let files = schema.paths().iter().flat_map(|path| path.canonicalize()).collect();
        Ok(Self { name: location.path.to_string_lossy().into(), schema, files })
    }
}

impl Format for SchemaFormat {
    fn name(&self) -> &str {
        &self.name
    }

    fn check(&self, json: &[u8], options: Options) -> Checked {
        self.schema.validator.located(json, options.limits).into()
    }

    fn splits_documents(&self) -> bool {
        false
    }
}

/// The format of a file that is itself a schema.
pub(crate) struct MetaschemaFormat {
    /// The file.
    pub(crate) location: SchemaLocation,
    pub(crate) options: LoadOptions,
    /// The declared URI. It may come from a modeline or from an earlier record.
    pub(crate) metaschema_uri: String,
}

impl Format for MetaschemaFormat {
    fn name(&self) -> &str {
        "JSON Schema"
    }

    fn check(&self, json: &[u8], options: Options) -> Checked {
        Checked::from_findings(json, options, |schema| {
            let mut schema = schema.clone();
            if let Value::Object(members) = &mut schema
                && members.get("$schema").is_none()
            {
                members
                    .insert("$schema".into(), Value::String(self.metaschema_uri.as_str().into()));
            }
            lint_schema(&schema, &self.location, &self.options)
        })
    }
}
