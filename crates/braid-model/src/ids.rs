//! New ids, in braid's form.

use trueform_core::message::quote;
use trueform_core::rules::PATTERN;

use crate::{Digest, Finding, StrandId, Violation};

const SLUG_BYTES: usize = 48;
const SUFFIX_DIGITS: u32 = 8;

impl StrandId {
    /// `PREFIX-SLUG-SUFFIX`, where the slug is made from `words` and the suffix is eight base-36
    /// digits of `random`. With no ASCII letter or digit in `words` there is no slug.
    ///
    /// ```
    /// use braid_model::StrandId;
    ///
    /// assert_eq!(StrandId::generate("br", "Fix the login!", 35)?, "br-fix-the-login-0000000z");
    /// assert_eq!(StrandId::generate("br", "", 36)?, "br-00000010");
    /// # Ok::<(), braid_model::Violation>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `prefix` has white space or a colon.
    pub fn generate(prefix: &str, words: &str, random: u64) -> Result<Self, Violation> {
        let digit = |place| char::from_digit((random / 36_u64.pow(place) % 36) as u32, 36);
        let suffix: String = (0..SUFFIX_DIGITS).rev().filter_map(digit).collect();
        match slug(words).as_str() {
            "" => format!("{prefix}-{suffix}").parse(),
            slug => format!("{prefix}-{slug}-{suffix}").parse(),
        }
    }

    /// The schema and braid's import disagree on two characters, and an id must satisfy both.
    pub(crate) fn importable(id: &str) -> Result<Self, Finding> {
        Self::new(id).ok().filter(|_| !id.contains(char::is_whitespace)).ok_or_else(|| {
            PATTERN.at("", format!("found {}, expected an id with no colon or space", quote(id)))
        })
    }

    /// [`generate`](Self::generate), drawing again while the id is taken.
    pub(crate) fn fresh(
        prefix: &str,
        words: &str,
        mut random: impl FnMut() -> u64,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<Self, Violation> {
        // Counting the draws makes this end even if `random` is constant, as in a test.
        let mut draws = 0;
        loop {
            let id = Self::generate(prefix, words, random().wrapping_add(draws))?;
            if !is_taken(&id) {
                return Ok(id);
            }
            draws += 1;
        }
    }
}

/// Returns the first 128 bits of `digest`, from which an id is derived without randomness.
pub(crate) fn derive_seed(digest: Digest) -> u128 {
    u128::from_be_bytes(std::array::from_fn(|index| digest.as_bytes()[index]))
}

fn slug(words: &str) -> String {
    let runs = words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|run| !run.is_empty());
    let mut slug = runs.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    slug.truncate(SLUG_BYTES);
    slug.trim_end_matches('-').into()
}
