//! The fourth stage: deciding what a file is checked against, before any of it is checked.
//!
//! What the caller or the config assigns is all that applies. Otherwise a file is checked against
//! both its format, which its path or its members show, and the schemas that it declares or,
//! if it declares none, the one that the catalog has for it.

mod declaration;
mod members;
mod reference;

use std::collections::HashSet;
use std::io::Read;
use std::sync::Arc;

use trueform_core::format::Format;
use trueform_core::source::Position;

use crate::config::Assignment;
use crate::input::{Batch, Batches, Split, Syntax};
use crate::{Error, Skip, Target};
pub(crate) use declaration::{Declaration, Declarations, scan_source};
pub(crate) use reference::{ReferenceCache, Resolution};

/// The most bytes of a file that are searched for a record that shows its format.
const MAX_SEARCHED_BYTES: usize = 32 << 20;

/// A file that is ready to be read from its start.
pub struct Opened<'a> {
    /// Its format, or why it has none.
    pub format: Result<Arc<dyn Format>, Skip>,
    /// All of its records.
    pub batches: Batches<'a>,
}

/// What a file's records are checked against.
pub(crate) struct Detection {
    pub(crate) format: Result<Arc<dyn Format>, Skip>,
    /// Whether `format` was inferred from the content.
    pub(crate) is_format_guessed: bool,
    /// `None` if declared schemas do not apply.
    pub(crate) declared: Option<DeclaredSchemas>,
    /// The schemas for the whole of a JSON array whose items `format` checks.
    pub(crate) array_schemas: Option<DeclaredSchemas>,
}

/// The declarations that have been seen in a file.
#[derive(Default)]
pub(crate) struct DeclaredSchemas {
    /// It also applies to the records that declare no schema.
    pub(crate) first: Option<Declaration>,
    /// Whether one of them names a local schema, even an invalid one.
    pub(crate) has_local_schema: bool,
    /// Those that are not available, while none is local.
    pub(crate) unavailable: Vec<Declaration>,
    /// The references of `unavailable`.
    listed: HashSet<String>,
}

impl DeclaredSchemas {
    pub(crate) fn add_batch(&mut self, batch: &Batch, target: &Target, cache: &ReferenceCache) {
        if !self.has_local_schema {
            self.add_declarations(Declarations::new(batch).list_all(), target, cache);
        }
    }

    /// Uses the catalog's schema for a file that declares none.
    fn add_catalog_schema(&mut self, target: &Target, cache: &ReferenceCache) {
        let reference = target.catalog_schema.clone().filter(|_| self.first.is_none());
        let declaration =
            reference.map(|it| Declaration { reference: it, position: Position::START });
        self.add_declarations(declaration, target, cache);
    }

    fn add_declarations(
        &mut self,
        declarations: impl IntoIterator<Item = Declaration>,
        target: &Target,
        cache: &ReferenceCache,
    ) {
        for declaration in declarations {
            self.first.get_or_insert_with(|| declaration.clone());
            match cache.resolve_reference(target, &declaration.reference) {
                Resolution::Local(_) | Resolution::Metaschema => {
                    return self.has_local_schema = true;
                }
                Resolution::Unavailable if self.listed.insert(declaration.reference.clone()) => {
                    self.unavailable.push(declaration);
                }
                Resolution::Unavailable | Resolution::Disabled => {}
            }
        }
    }
}

impl Target {
    /// Finds the format of the file: the assigned one, the one that owns its path, or the one that
    /// its members show. `bytes` come from [`Source::open`](crate::input::Source::open).
    ///
    /// # Errors
    ///
    /// If the file cannot be read.
    pub fn open<'a>(&self, bytes: impl Read + Send + 'a) -> Result<Opened<'a>, Error> {
        let (Detection { format, .. }, batches) = self.detect_format(bytes, |_| ())?;
        Ok(Opened { format, batches })
    }

    /// Finds the file's format and its declared schemas.
    pub(crate) fn detect(
        &self,
        cache: &ReferenceCache,
    ) -> Result<(Detection, Batches<'static>), Error> {
        let (source, limits) = (&self.source, self.policy.settings.options.limits);
        let follows_declarations =
            self.assignment.is_none() && !self.policy.settings.ignores_schemas;
        let (mut declared, mut searched_bytes, mut is_truncated) =
            (DeclaredSchemas::default(), 0, false);
        let (mut detection, mut batches) = self.detect_format(source.open()?, |batch| {
            searched_bytes += batch.memory();
            is_truncated |= batch.is_truncated();
            if follows_declarations {
                declared.add_batch(batch, self, cache);
            }
        })?;
        // The items of an array do not declare a schema for the file.
        if !follows_declarations || batches.is_array() && self.catalog_schema.is_none() {
            return Ok((detection, batches));
        }
        if batches.is_array() && source.size().is_some() {
            declared.add_catalog_schema(self, cache);
            // The catalog's schema is for the array as a whole, and a format is for its items.
            if detection.format.is_ok() {
                return Ok((Detection { array_schemas: Some(declared), ..detection }, batches));
            }
            let batches = source.batches(Split::Documents, limits)?;
            return Ok((Detection { declared: Some(declared), ..detection }, batches));
        }
        // A pipe cannot be read twice. It was named, so it fails unless it has been claimed by now.
        if let (Err(reason), Some(_)) = (&mut detection.format, source.size()) {
            if searched_bytes >= MAX_SEARCHED_BYTES && !declared.has_local_schema {
                for batch in source.batches(Split::Records, limits)? {
                    let batch = batch?;
                    is_truncated |= batch.is_truncated();
                    declared.add_batch(&batch, self, cache);
                    if declared.has_local_schema {
                        break;
                    }
                }
            }
            if is_truncated && !declared.has_local_schema {
                declared.add_declarations(declaration::scan_source(source)?, self, cache);
            }
            declared.add_catalog_schema(self, cache);
            match declared.unavailable.first() {
                // With only a schema, JSON is one document.
                _ if declared.has_local_schema && !source.is_converted() && !source.is_lines() => {
                    batches = source.batches(Split::Documents, limits)?;
                }
                _ if declared.has_local_schema => {}
                Some(first) => *reason = Skip::SchemaUnavailable(first.reference.clone()),
                None if let Some(pattern) = &self.undecided_pattern => {
                    *reason = Skip::CatalogUndecided(pattern.clone());
                }
                None => {}
            }
        }
        declared.add_catalog_schema(self, cache);
        Ok((Detection { declared: Some(declared), ..detection }, batches))
    }

    /// Passes each batch that it reads to `inspect_batch`.
    fn detect_format<'a>(
        &self,
        bytes: impl Read + Send + 'a,
        mut inspect_batch: impl FnMut(&Batch),
    ) -> Result<(Detection, Batches<'a>), Error> {
        let (formats, limits) =
            (&self.policy.settings.formats, self.policy.settings.options.limits);
        if let Some(assignment) = &self.assignment {
            let format = match assignment {
                Assignment::Format(format) => Ok(format.clone()),
                Assignment::Schema(schema) => match schema.load(&self.remote_scope) {
                    Ok(schema) => Ok(schema as Arc<dyn Format>),
                    Err(cause) => return Err(Error::Schema(Some(self.source.name.clone()), cause)),
                },
                Assignment::IgnoredSchema => Err(Skip::Unrecognised),
            };
            let splits = format.as_ref().is_ok_and(|format| format.splits_documents());
            let split = if splits { Split::Records } else { Split::Documents };
            let detection =
                Detection { format, is_format_guessed: false, declared: None, array_schemas: None };
            return Ok((detection, self.source.batches_of(bytes, split, limits)?));
        }
        let mut batches = self.source.batches_of(bytes, Split::Records, limits)?;
        // Front matter is never a whole record of a format.
        let formats =
            if self.source.syntax() == Some(Syntax::Markdown) { &[] } else { &formats[..] };
        let (owner, mut search) = (self.find_owner(), members::MemberSearch::new(formats));
        let (mut format, mut buffered, mut searched_bytes) = (owner, Vec::new(), 0);
        while let Some(batch) = batches.next().transpose()? {
            if !batches.is_array() {
                inspect_batch(&batch);
            }
            format = format.or_else(|| {
                let records: Vec<_> = batch.records().map(|record| record.json).collect();
                let claimant = formats.iter().find(|format| format.claims(&records, limits));
                claimant.or_else(|| search.add_batch(&batch))
            });
            searched_bytes += batch.memory();
            buffered.push(batch);
            if format.is_some() || searched_bytes >= MAX_SEARCHED_BYTES {
                break;
            }
        }
        let format = match format {
            Some(format) => Ok(format.clone()),
            None if buffered.is_empty() => Err(Skip::Empty),
            None => search.finish().cloned(),
        };
        batches.put_back(buffered);
        Ok((
            Detection {
                format,
                is_format_guessed: owner.is_none(),
                declared: None,
                array_schemas: None,
            },
            batches,
        ))
    }
}
