//! The methods that every record type has.

use std::borrow::Borrow;
use std::fmt::Debug;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::canonical::Canonical;
use crate::codec::{self, Decode, Encode};
use crate::lines::Records;
use crate::{Digest, Error, Finding, Limits};

/// A type that is a whole JSON document: the root of a schema, or one of its definitions.
///
/// Decoding succeeds exactly when the schema accepts the document, except that a repeated member
/// name, a lone surrogate, an integer member beyond 64 bits and anything past the [`Limits`] are
/// refused. Writing gives back the same JSON value.
pub trait Record:
    Decode + Encode + Serialize + DeserializeOwned + Clone + Debug + PartialEq + Send + Sync + 'static
{
    /// Its name. For a built-in format, this is what the command's `--as` takes.
    const FORMAT: &'static str;

    /// The text of the JSON Schema.
    const SCHEMA: &'static str;

    /// Where this type stands in [`SCHEMA`](Self::SCHEMA), as a JSON Pointer. It is empty for the
    /// root.
    const POINTER: &'static str = "";

    /// Whether `format` asserts, if the type was generated with an option that overrides the dialect.
    const ASSERTS_FORMATS: Option<bool> = None;

    /// Every finding of the format's own rules: what the schema cannot state. Past 100,000 of a
    /// severity, one last finding counts the rest.
    fn check(&self) -> Vec<Finding> {
        Vec::new()
    }

    /// Reads one record from UTF-8, with or without a byte order mark.
    ///
    /// # Errors
    ///
    /// The first fault in the JSON itself, or else the first violation of the schema.
    fn from_slice(json: &[u8]) -> Result<Self, Error> {
        Self::from_slice_with(json, Limits::DEFAULT)
    }

    /// [`from_slice`](Self::from_slice) with other limits.
    fn from_slice_with(json: &[u8], limits: Limits) -> Result<Self, Error> {
        codec::from_slice(json, limits)
    }

    /// Reads one record, which is all that `reader` holds. The reader needs no buffering.
    ///
    /// # Errors
    ///
    /// As [`from_slice`](Self::from_slice), or `io/read` if the reader fails.
    fn from_reader(reader: impl Read) -> Result<Self, Error> {
        Self::from_reader_with(reader, Limits::DEFAULT)
    }

    /// [`from_reader`](Self::from_reader) with other limits.
    fn from_reader_with(reader: impl Read, limits: Limits) -> Result<Self, Error> {
        let mut json = Vec::new();
        // One byte more than the limit is enough to be refused.
        reader.take((limits.bytes() as u64).saturating_add(1)).read_to_end(&mut json)?;
        Self::from_slice_with(&json, limits)
    }

    /// Reads one record, which is all that the file at `path` holds.
    ///
    /// # Errors
    ///
    /// As [`from_reader`](Self::from_reader). The error names the file.
    fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let record = File::open(&path).map_err(Error::from).and_then(Self::from_reader);
        record.map_err(|error| error.in_file(path.as_ref()))
    }

    /// Reads a record from a value of serde_json.
    ///
    /// # Errors
    ///
    /// The first violation of the schema.
    fn from_value(value: &serde_json::Value) -> Result<Self, Error> {
        Ok(codec::from_serde(value)?)
    }

    /// Reads JSON Lines, holding one line at a time. Blank lines are skipped, and a bad line gives
    /// an error with its line number, after which reading goes on.
    fn read_lines<R: Read>(reader: R) -> Records<R, Self> {
        Self::read_lines_with(reader, Limits::DEFAULT)
    }

    /// [`read_lines`](Self::read_lines) with other limits for each line.
    fn read_lines_with<R: Read>(reader: R, limits: Limits) -> Records<R, Self> {
        Records::new(reader, limits)
    }

    /// Compact JSON, with no final newline. Known members come in the schema's order, and the
    /// others after them in the order in which they were read.
    fn to_vec(&self) -> Vec<u8> {
        codec::to_vec(self)
    }

    /// As [`to_vec`](Self::to_vec), indented by two spaces.
    fn to_vec_pretty(&self) -> Vec<u8> {
        codec::to_vec_pretty(self)
    }

    /// Writes [`to_vec`](Self::to_vec) in one piece.
    fn to_writer(&self, mut writer: impl Write) -> io::Result<()> {
        writer.write_all(&self.to_vec())
    }

    /// Writes [`to_vec_pretty`](Self::to_vec_pretty) in one piece.
    fn to_writer_pretty(&self, mut writer: impl Write) -> io::Result<()> {
        writer.write_all(&self.to_vec_pretty())
    }

    /// Writes JSON Lines, as [`read_lines`](Self::read_lines) reads them. The writer needs no buffering.
    fn write_lines(
        writer: impl Write,
        records: impl IntoIterator<Item: Borrow<Self>>,
    ) -> io::Result<()> {
        let mut writer = BufWriter::new(writer);
        for record in records {
            record.borrow().to_writer(&mut writer)?;
            writer.write_all(b"\n")?;
        }
        writer.flush()
    }

    /// The record as a value of serde_json. In that, a number that is no 64-bit integer becomes its
    /// nearest double.
    fn to_value(&self) -> serde_json::Value {
        codec::to_value(self).into()
    }

    /// The record as RFC 8785 writes it.
    ///
    /// # Errors
    ///
    /// `digest/inexact-integer` if RFC 8785 would change the value of a whole number, and
    /// `json/number-range` for one that is too large for a double.
    fn canonical_json(&self) -> Result<Vec<u8>, Error> {
        Canonical::RFC_8785.to_vec(self)
    }

    /// The SHA-256 of [`canonical_json`](Self::canonical_json), and fails when that does.
    fn content_digest(&self) -> Result<Digest, Error> {
        Canonical::RFC_8785.digest(self)
    }

    /// Every reason why `json` is not a valid record, in the order of the text. The list is empty
    /// exactly when [`from_slice`](Self::from_slice) succeeds. Past 100,000, one last finding counts
    /// the rest.
    ///
    /// [`validate::located`](crate::validate::located) also gives each finding's place in the text.
    #[cfg(feature = "validate")]
    fn validate(json: &[u8]) -> Vec<Finding> {
        let faults = crate::validate::located::<Self>(json, Limits::DEFAULT).err();
        faults.into_iter().flatten().map(|fault| fault.finding).collect()
    }
}
