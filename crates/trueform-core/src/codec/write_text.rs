//! The back end that writes compact or pretty JSON text.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::ops::{Deref, DerefMut};

use jiter::{JsonBuffer, JsonFormat, JsonWriter};

use super::encode::write_all;
use super::{Encode, EncodeObject, MemberWriter, Output};
use crate::types::Digits;
use crate::{Map, Number};

/// Any generated type, record or not, as compact JSON.
pub fn to_vec<T: Encode + ?Sized>(value: &T) -> Vec<u8> {
    let mut buffer = Buffer::new();
    write(value, JsonWriter::new(&mut buffer));
    buffer.0
}

/// Any generated type, record or not, as JSON indented by two spaces.
pub fn to_vec_pretty<T: Encode + ?Sized>(value: &T) -> Vec<u8> {
    let mut buffer = Buffer::new();
    write(value, JsonWriter::pretty(&mut buffer, 2));
    buffer.0
}

fn write<T: Encode + ?Sized, F: JsonFormat>(value: &T, writer: JsonWriter<'_, F, Buffer>) {
    let mut writer = Writer(writer);
    let Ok(()) = value.encode(&mut writer);
    writer.0.finish();
}

/// A `Vec` that grows as any other does, so that writing to it has no error to handle.
pub(crate) struct Buffer(pub(crate) Vec<u8>);

impl Buffer {
    #[inline]
    pub(crate) fn new() -> Self {
        Self(Vec::with_capacity(Self::MIN_LEN))
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl JsonBuffer for Buffer {
    type Error = Infallible;
    const MAX_STEP: NonZeroUsize = <Vec<u8>>::MAX_STEP;

    #[inline]
    fn extend_zeroed(&mut self, len: usize) -> Result<(), Infallible> {
        self.0.resize(len, 0);
        Ok(())
    }

    #[inline]
    fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.0.capacity()
    }
}

struct Writer<'a, F>(JsonWriter<'a, F, Buffer>);

impl<F: JsonFormat> Output for &mut Writer<'_, F> {
    type Ok = ();
    type Error = Infallible;

    #[inline]
    fn null(self) -> Result<(), Infallible> {
        self.0.write_null()
    }

    #[inline]
    fn boolean(self, value: bool) -> Result<(), Infallible> {
        self.0.write_bool(value)
    }

    fn number(self, value: &Number) -> Result<(), Infallible> {
        match &value.0 {
            Digits::Unsigned(value) => self.0.write_u64(*value),
            Digits::Negative(value) => self.0.write_i64(*value),
            Digits::Double(value) => self.0.write_f64(*value),
            Digits::Literal(literal) => self.0.write_raw(literal),
        }
    }

    fn text(self, value: &str) -> Result<(), Infallible> {
        self.0.write_str(value)
    }

    fn array<T: Encode>(self, items: &[T]) -> Result<(), Infallible> {
        self.0.start_array()?;
        items.iter().try_for_each(|item| item.encode(&mut *self))?;
        self.0.end_array_of(items.is_empty())
    }

    fn map<K: AsRef<str>, V: Encode>(self, map: &Map<K, V>) -> Result<(), Infallible> {
        self.0.start_object()?;
        self.members(map)?;
        self.0.end_object()
    }

    fn object<T: EncodeObject>(self, object: &T) -> Result<(), Infallible> {
        self.0.start_object()?;
        write_all(object, self)?;
        self.0.end_object()
    }
}

impl<F: JsonFormat> MemberWriter for Writer<'_, F> {
    type Error = Infallible;

    // Inlined, a known member's name is a constant, and needs no search for escapes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn member<T: Encode + ?Sized>(&mut self, name: &str, value: &T) -> Result<(), Infallible> {
        self.0.write_key(name)?;
        value.encode(self)
    }
}
