//! A cursor over JSON text. It steps over punctuation, white space, literals, plain decimals and
//! strings with no escapes, and gives escapes and other numbers to jiter.
//!
//! It does not say what is wrong with malformed text: the caller reads that again for a message.

use std::borrow::Cow;

use jiter::{Jiter, Peek};
use wide::u8x16;

use crate::{Violation, rules};

/// An integer with at most this many digits fits in a `u64`.
const SMALL_DIGITS: usize = 19;

#[derive(Debug)]
pub(crate) struct Cursor<'a> {
    pub(crate) text: &'a str,
    /// How many bytes have been read.
    pub(crate) at: usize,
    /// The buffer in which jiter replaces escapes.
    unescaped: Vec<u8>,
}

/// A placeholder for the fault, which is described later.
#[cold]
fn malformed() -> Violation {
    Violation::new(&rules::SYNTAX, "")
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0, unescaped: Vec::new() }
    }

    /// The length of the whole text.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.text.len()
    }

    #[inline]
    fn bytes_from(&self, at: usize) -> &'a [u8] {
        self.text.as_bytes().get(at..).unwrap_or_default()
    }

    /// Moves to the next byte that is not white space, and returns it. At the end it is 0.
    #[inline]
    pub(crate) fn peek(&mut self) -> u8 {
        match self.text.as_bytes().get(self.at) {
            Some(&byte) if byte > b' ' => byte,
            _ => self.skip_space(),
        }
    }

    #[inline(never)]
    fn skip_space(&mut self) -> u8 {
        loop {
            match self.bytes_from(self.at) {
                [b' ' | b'\n' | b'\t' | b'\r', rest @ ..] => {
                    // A line break is mostly followed by a run of spaces.
                    self.at += 1 + rest.first_chunk().map_or(0, |chunk| leading_spaces(*chunk));
                }
                rest => return rest.first().copied().unwrap_or(0),
            }
        }
    }

    /// Steps over `byte` if it comes next.
    #[inline]
    pub(crate) fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == byte;
        if is_next {
            self.at += 1;
        }
        is_next
    }

    /// Fails unless only white space is left.
    #[inline]
    pub(crate) fn finish(&mut self) -> Result<(), Violation> {
        self.peek();
        if self.at == self.text.len() { Ok(()) } else { Err(malformed()) }
    }

    /// Moves to the next item of an array, and says whether there is one.
    #[inline]
    pub(crate) fn next_item(&mut self, is_first: bool) -> Result<bool, Violation> {
        if self.eat(b']') {
            return Ok(false);
        }
        if is_first || self.eat(b',') { Ok(true) } else { Err(malformed()) }
    }

    /// Reads the comma, the name and the colon of the next member, if the name is short, has no escape,
    /// and has the usual white space around it. Also gives the value's place less the name's length.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn usual_name(&mut self, is_first: bool) -> Option<(&'a str, usize)> {
        let window: &[u8; 64] = self.text.as_bytes().get(self.at..)?.first_chunk()?;
        if !is_first && window[0] != b',' {
            return None;
        }
        let mut offset = usize::from(!is_first);
        if matches!(window[offset], b'\n' | b' ') {
            offset += 1 + leading_spaces(*window[offset + 1..].first_chunk()?);
        }
        if window[offset] != b'"' {
            return None;
        }
        let at = self.at + offset;
        let mut ends = ends_in(*window[offset + 1..].first_chunk()?);
        if ends == 0 {
            ends = ends_in(*window[offset + 17..].first_chunk()?) << 16;
        }
        let length = ends.trailing_zeros() as usize;
        let [b'"', b':', next] = *window[offset + 1 + length..].first_chunk()? else { return None };
        let name = self.text.get(at + 1..at + 1 + length)?;
        let mut base = at + 3;
        if next == b' ' {
            // This keeps it a branch, which the processor predicts.
            std::hint::cold_path();
            base += 1;
        }
        self.at = at + 3 + length;
        Some((name, base))
    }

    /// Reads the comma, the name and the colon of the next member, however they are spelt.
    pub(crate) fn name(&mut self, is_first: bool) -> Result<Cow<'a, str>, Violation> {
        if !(is_first || self.eat(b',')) || self.peek() != b'"' {
            return Err(malformed());
        }
        let name = match self.plain_string() {
            Some(name) => Cow::Borrowed(name),
            None => Cow::Owned(self.escaped_string(|name| Ok(name.to_owned()))?),
        };
        if !self.eat(b':') {
            return Err(malformed());
        }
        Ok(name)
    }

    /// Steps over `true`, `false` or `null`.
    #[inline]
    pub(crate) fn literal(&mut self, word: &str) -> Result<(), Violation> {
        if !self.bytes_from(self.at).starts_with(word.as_bytes()) {
            return Err(malformed());
        }
        self.at += word.len();
        Ok(())
    }

    /// Reads the string whose quote is next, unless it has an escape or a fault.
    #[inline]
    pub(crate) fn plain_string(&mut self) -> Option<&'a str> {
        let (bytes, start) = (self.text.as_bytes(), self.at + 1);
        let end = find_plain_end(bytes, start);
        if bytes.get(end) != Some(&b'"') {
            return None;
        }
        self.at = end + 1;
        self.text.get(start..end)
    }

    /// Reads any string whose quote is next, and lends it to `convert`.
    #[cold]
    #[inline(never)]
    pub(crate) fn escaped_string<T>(
        &mut self,
        convert: impl FnOnce(&str) -> Result<T, Violation>,
    ) -> Result<T, Violation> {
        let mut jiter =
            Jiter::with_tape(self.bytes_from(self.at), std::mem::take(&mut self.unescaped));
        let converted = convert(jiter.known_str().map_err(|_| malformed())?);
        self.at += jiter.current_index();
        self.unescaped = jiter.into_tape();
        converted
    }

    /// Reads the number that is next, if it is a plain integer that is small and not negative.
    #[inline]
    pub(crate) fn small_integer(&mut self) -> Option<u64> {
        let (rest, mut value, mut digits) = (self.bytes_from(self.at), 0, 0);
        while let Some(digit @ b'0'..=b'9') = rest.get(digits).filter(|_| digits < SMALL_DIGITS) {
            (value, digits) = (10 * value + u64::from(digit - b'0'), digits + 1);
        }
        let goes_on = matches!(rest.get(digits), Some(b'0'..=b'9' | b'.' | b'e' | b'E'));
        if digits == 0 || goes_on || digits > 1 && rest[0] == b'0' {
            return None;
        }
        self.at += digits;
        Some(value)
    }

    /// Reads the text of any number that is next, and whether it has no fraction and no exponent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn number(&mut self) -> Result<(&'a str, bool), Violation> {
        let start = self.at;
        let measurement = self.bytes_from(start).first_chunk().and_then(measure_plain_decimal);
        let (length, is_integer) = measurement.map_or_else(|| self.measure_number(), Ok)?;
        self.at += length;
        Ok((self.text.get(start..self.at).ok_or_else(malformed)?, is_integer))
    }

    #[inline(never)]
    fn measure_number(&self) -> Result<(usize, bool), Violation> {
        let rest = self.bytes_from(self.at);
        let (mut jiter, first) = (Jiter::new(rest), *rest.first().ok_or_else(malformed)?);
        let text = jiter.known_number_bytes(Peek::new(first)).map_err(|_| malformed())?;
        Ok((text.len(), !text.iter().any(|byte| matches!(byte, b'.' | b'e' | b'E'))))
    }

    /// Passes over the string, number or literal that is next.
    #[inline]
    pub(crate) fn skip_scalar(&mut self) -> Result<(), Violation> {
        match self.peek() {
            b'"' if self.plain_string().is_some() => Ok(()),
            b'"' => self.skip_escaped_string(),
            b't' => self.literal("true"),
            b'f' => self.literal("false"),
            b'n' => self.literal("null"),
            _ if self.small_integer().is_some() => Ok(()),
            _ => self.number().map(drop),
        }
    }

    fn skip_escaped_string(&mut self) -> Result<(), Violation> {
        let mut jiter = Jiter::new(self.bytes_from(self.at));
        jiter.known_skip(Peek::String).map_err(|_| malformed())?;
        self.at += jiter.current_index();
        Ok(())
    }
}

#[inline]
fn leading_spaces(bytes: [u8; 16]) -> usize {
    (u8x16::from_array(bytes).simd_eq(u8x16::splat(b' ')).to_bitmask() as u16).trailing_ones()
        as usize
}

/// A bit for each quote, backslash and control character.
#[inline]
fn ends_in(bytes: [u8; 16]) -> u32 {
    let bytes = u8x16::from_array(bytes);
    let is_control = bytes.min(u8x16::splat(0x1F)).simd_eq(bytes);
    (bytes.simd_eq(u8x16::splat(b'"')) | bytes.simd_eq(u8x16::splat(b'\\')) | is_control)
        .to_bitmask()
}

/// The bits that `classify` gives for both halves of `bytes`.
#[inline]
fn classify_halves(bytes: &[u8; 32], classify: impl Fn([u8; 16]) -> u32) -> u32 {
    let halves = bytes.as_chunks().0;
    classify(halves[0]) | classify(halves[1]) << 16
}

/// The index of the first quote, backslash or control character from `start` on, or else of the end.
#[inline]
fn find_plain_end(bytes: &[u8], mut start: usize) -> usize {
    while let Some(chunk) = bytes.get(start..start + 32).and_then(<[u8]>::first_chunk) {
        let ends = classify_halves(chunk, ends_in);
        if ends != 0 {
            return start + ends.trailing_zeros() as usize;
        }
        start += 32;
    }
    find_last_plain_end(bytes, start)
}

/// As [`find_plain_end`], where fewer than 32 bytes are left.
#[inline(never)]
fn find_last_plain_end(bytes: &[u8], start: usize) -> usize {
    let rest = bytes.get(start..).unwrap_or_default();
    let length = match bytes.last_chunk() {
        Some(chunk) => {
            let ends = u64::from(classify_halves(chunk, ends_in)) | 1 << 32;
            (ends >> (32 - rest.len())).trailing_zeros() as usize
        }
        None => rest.iter().take_while(|byte| !matches!(byte, b'"' | b'\\' | ..b' ')).count(),
    };
    start + length
}

/// The length of the number at the start of `window` and whether it has no fraction, if it is well
/// formed, has no exponent, and ends within `window`.
#[inline]
fn measure_plain_decimal(window: &[u8; 32]) -> Option<(usize, bool)> {
    let digits = classify_halves(window, |bytes| {
        let values = u8x16::from_array(bytes) - u8x16::splat(b'0');
        values.min(u8x16::splat(9)).simd_eq(values).to_bitmask()
    });
    let find_end = |start: usize| start + (u64::from(digits) >> start).trailing_ones() as usize;
    let start = usize::from(window[0] == b'-');
    let point = find_end(start);
    let is_integer = *window.get(point)? != b'.';
    let end = if is_integer { point } else { find_end(point + 1) };
    let has_leading_zero = window[start] == b'0' && point > start + 1;
    let is_plain = point > start && end != point + 1 && !matches!(window.get(end)?, b'e' | b'E');
    (is_plain && !has_leading_zero).then_some((end, is_integer))
}
