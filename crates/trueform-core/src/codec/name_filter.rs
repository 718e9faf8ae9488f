//! Avoids most searches for a repeated member name.

/// A Bloom filter over the names of one object. It reads only the length and three bytes of each.
#[derive(Default)]
pub(crate) struct NameFilter([u64; 4]);

impl NameFilter {
    /// Adds `name`. Returns `true` only if it is certain to be new.
    #[inline]
    pub(crate) fn insert(&mut self, name: &str) -> bool {
        let bytes = name.as_bytes();
        let Some(last) = bytes.len().checked_sub(1) else { return false };
        let sample = [bytes[0], bytes[last / 2], bytes[last], last as u8];
        let hash = u32::from_le_bytes(sample).wrapping_mul(0x9E37_79B1) >> 24;
        let (word, bit) = (&mut self.0[hash as usize / 64], 1 << (hash % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}
