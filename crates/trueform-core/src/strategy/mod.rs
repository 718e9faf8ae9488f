//! Random values for property tests, with the feature `proptest`.
//!
//! Every generated type is [`Arbitrary`](proptest::arbitrary::Arbitrary): any value that its schema
//! allows, shrinking to simpler ones. [`valid`] gives the same for a schema that has no types. Data
//! that also passes a format's rules comes from the `strategy` module of that format's crate.

mod mutate;
pub mod sample_text;
pub(crate) mod schema;

pub use mutate::{invalid, mutated};
pub use proptest;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
pub use schema::valid;

use crate::__private::impl_arbitrary;
pub use crate::validate::Invalid;
use crate::{DateTime, Digest, HexDigest, NonEmptyText, Null, Number, Timestamp, Value};

/// Draws values outside a test. The same seed and strategies give the same values.
#[derive(Debug)]
pub struct Sampler(TestRunner);

impl Sampler {
    /// Starts the sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        let rng =
            TestRng::from_seed(RngAlgorithm::ChaCha, Digest::of(seed.to_le_bytes()).as_bytes());
        Self(TestRunner::new_with_rng(Config::default(), rng))
    }

    /// The next value, or `None` if the strategy's filters let none through.
    pub fn draw<S: Strategy>(&mut self, strategy: &S) -> Option<S::Value> {
        // A runner has one budget of rejections for all that it draws.
        let mut runner = TestRunner::new_with_rng(self.0.config().clone(), self.0.new_rng());
        Some(strategy.new_tree(&mut runner).ok()?.current())
    }
}

impl_arbitrary!(Value, schema = "true");
impl_arbitrary!(Null, schema = r#"{"type": "null"}"#);
impl_arbitrary!(Number, schema = r#"{"type": "number"}"#);
impl_arbitrary!(NonEmptyText, schema = r#"{"type": "string", "minLength": 1}"#);
impl_arbitrary!(Digest, schema = r#"{"type": "string", "pattern": "^sha256:[0-9a-f]{64}$"}"#);
impl_arbitrary!(HexDigest, schema = r#"{"type": "string", "pattern": "^[0-9a-f]{64}$"}"#);
impl_arbitrary!(DateTime, schema = r#"{"type": "string", "format": "date-time"}"#);
impl_arbitrary!(Timestamp, schema = r#"{"type": "string", "format": "date-time"}"#);
