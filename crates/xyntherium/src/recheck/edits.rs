//! Which new block or sentence is most like an old one that has no equal.

/// How many units to either side of its expected place an edited one is looked for.
pub(super) const REACH: usize = 8;

/// From this likeness on, a unit is taken for an edit of the one in its place.
pub(super) const ALIKE: f32 = 0.3;

/// The same, for one that is in another place or has a copy there.
pub(super) const VERY_ALIKE: f32 = 0.6;

/// Old units, and the new ones that may be edits of them, each by its index.
pub(super) struct Edits {
    old: Vec<(usize, Trigrams)>,
    new: Vec<(usize, Trigrams)>,
}

impl Edits {
    pub(super) fn among<'a>(
        old: impl Iterator<Item = (usize, &'a str)>,
        new: impl Iterator<Item = (usize, &'a str)>,
    ) -> Self {
        let sketch = |(index, text)| (index, Trigrams::of(text));
        Self { old: old.map(sketch).collect(), new: new.map(sketch).collect() }
    }

    /// Each old unit, the new one most like it within `reach` of its rank, and their likeness.
    pub(super) fn likeliest(&self, reach: usize) -> impl Iterator<Item = (usize, usize, f32)> {
        self.old.iter().enumerate().filter_map(move |(rank, (from, own))| {
            let expected = rank * self.new.len() / self.old.len();
            let near =
                &self.new[expected.saturating_sub(reach)..self.new.len().min(expected + reach + 1)];
            let scored = near.iter().map(|(to, other)| (*from, *to, own.likeness(other)));
            scored.max_by(|left, right| left.2.total_cmp(&right.2))
        })
    }
}

/// The set of a text's runs of three bytes, hashed. It needs no notion of a word.
struct Trigrams([u64; 16]);

impl Trigrams {
    fn of(text: &str) -> Self {
        let mut bits = [0; 16];
        for &[a, b, c] in text.as_bytes().array_windows() {
            let hash = u32::from_le_bytes([a, b, c, 0]).wrapping_mul(0x9E37_79B1) >> 22;
            bits[hash as usize / 64] |= 1 << (hash % 64);
        }
        Self(bits)
    }

    /// From 0 to 1.
    fn likeness(&self, other: &Self) -> f32 {
        let (mut both, mut either) = (0, 0);
        for (own, other) in self.0.iter().zip(other.0) {
            both += (own & other).count_ones();
            either += (own | other).count_ones();
        }
        both as f32 / either.max(1) as f32
    }
}
