//! From a file in any syntax to a typed record.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use trueform_core::{Error, Limits, Record, rules};

use super::{Document, ParseOptions, Syntax};

/// Reads the one record in the file at `path`, in the syntax that its name shows. With an unknown
/// name it is JSON if it starts with a bracket, and else YAML.
///
/// # Errors
///
/// If the file cannot be read, does not parse, or violates the schema of `T`. The error has the line
/// and column in the file's own text.
pub fn read_record<T: Record>(path: impl AsRef<Path>) -> Result<T, Error> {
    read_record_with(path, None, Limits::DEFAULT)
}

/// As [`read_record`], with other limits and optionally a given syntax.
///
/// # Errors
///
/// As for [`read_record`].
pub fn read_record_with<T: Record>(
    path: impl AsRef<Path>,
    syntax: Option<Syntax>,
    limits: Limits,
) -> Result<T, Error> {
    let path = path.as_ref();
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?
            .take((limits.bytes() as u64).saturating_add(1))
            .read_to_end(&mut bytes)?;
        if bytes.len() > limits.bytes() {
            return Err(Error::located(limits.too_large(), &[], 0..0));
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let finding = rules::ENCODING.at("", "found bytes that are not UTF-8 or UTF-16");
            return Err(Error::located(finding, text.as_bytes(), offset..offset));
        }
        let syntax = syntax.or(Syntax::from_path(path)).unwrap_or(Syntax::guess_from_text(&text));
        Document::parse(text.as_bytes(), syntax, limits, ParseOptions::default())
            .and_then(|document| document.decode(limits))
            .map_err(|error| Error::located(error.finding, text.as_bytes(), error.span))
    };
    read().map_err(|error| error.in_file(path))
}
