//! From a file's bytes to UTF-8.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_rw::{DecodingReader, MalformedError};

/// U+D800 in the manner of UTF-8, which forbids it.
const SURROGATE: &[u8] = &[0xED, 0xA0, 0x80];

pub(super) type Text<'a> = Box<dyn Read + Send + 'a>;

/// The byte order mark of UTF-8 if `bytes` start with it, and the text that follows any mark.
///
/// Malformed input stays malformed, so that it is reported at its place.
pub(super) fn decode<'a>(mut bytes: impl Read + Send + 'a) -> io::Result<(Vec<u8>, Text<'a>)> {
    let mut mark = Vec::new();
    bytes.by_ref().take(3).read_to_end(&mut mark)?;
    let (encoding, length) = Encoding::for_bom(&mark).unwrap_or((UTF_8, 0));
    let rest = Cursor::new(mark.split_off(length)).chain(bytes);
    if encoding == UTF_8 {
        return Ok((mark, Box::new(rest)));
    }
    let reader =
        DecodingReader::new(BufReader::new(rest), encoding.new_decoder_without_bom_handling());
    Ok((Vec::new(), Box::new(Utf16 { reader, pending: &[] })))
}

/// Gives a [`SURROGATE`] for each half of a character, and reads on.
struct Utf16<R> {
    reader: R,
    pending: &'static [u8],
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.pending.is_empty() {
            match self.reader.read(buffer) {
                Err(error) if MalformedError::wrapped_in(&error).is_some() => {
                    self.pending = SURROGATE;
                }
                read => return read,
            }
        }
        self.pending.read(buffer)
    }
}
