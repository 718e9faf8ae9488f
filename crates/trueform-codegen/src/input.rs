//! Reads the input files that are no schemas: configs and GraphQL.

use std::io;
use std::path::Path;

use crate::error::Error;

/// Returns the text of a file in UTF-8, or in UTF-16 with a byte order mark, with LF line endings.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let read = || {
        let bytes = std::fs::read(path)?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed || text.contains('\0') {
            let message = "it is neither UTF-8 nor UTF-16 with a byte order mark";
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        Ok(text.replace("\r\n", "\n"))
    };
    read().map_err(|cause| Error::Read(path.into(), cause))
}

pub(crate) fn has_graphql_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("graphql") || extension.eq_ignore_ascii_case("gql")
}
