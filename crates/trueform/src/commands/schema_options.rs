//! The options by which `sample` and `compat` read a schema.

use std::path::Path;

use anyhow::Result;
use trueform_load::Schema;

use super::generate::FormatPolicy;
use super::selection::Refs;

#[derive(Debug, clap::Args)]
pub(super) struct SchemaOptions {
    #[command(flatten)]
    refs: Refs,

    /// Whether `format` is checked [default: up to draft 7, and not from 2019-09 on]
    #[arg(long, value_name = "POLICY")]
    formats: Option<FormatPolicy>,
}

impl SchemaOptions {
    pub(super) fn load_schema(&self, name: &Path) -> Result<Schema> {
        let schema = Schema::from_file(name, &self.refs.all)?;
        Ok(match self.formats {
            Some(policy) => schema.with_format_assertion(policy == FormatPolicy::Assert)?,
            None => schema,
        })
    }
}
