//! Strategies that sample a schema, and shrink its values while they stay valid.

use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

use proptest::prelude::{BoxedStrategy, Rng as _};
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use trueform_schema::sample::{Sampler, Shrinker, Solver};
use trueform_schema::{Id, TypeSet};

use crate::codec::{self, Decode};
use crate::validate::{self, Validator};
use crate::{Value, Violation};

/// Any document that `validator` accepts, with any characters and with numbers of any magnitude. It
/// shrinks to simpler valid documents.
///
/// ```
/// use proptest::prelude::*;
/// use trueform_core::strategy::valid;
/// use trueform_core::validate::Validator;
///
/// let validator = Validator::new(serde_json::json!({"type": "array", "maxItems": 3}))?;
/// proptest!(|(document in valid(validator))| {
///     prop_assert!(document.as_array().is_some_and(|items| items.len() <= 3));
/// });
/// # Ok::<(), trueform_core::Violation>(())
/// ```
pub fn valid(validator: impl Into<Arc<Validator>>) -> BoxedStrategy<Value> {
    let validator = validator.into();
    let source = Source {
        sampler: validator.create_sampler(),
        ids: vec![validator.graph().entry()],
        validator,
    };
    SchemaStrategy { source: Ok(Arc::new(source)), decode: |value| Some(value.clone()) }.boxed()
}

/// The values that the subschemas `ids` of `validator` all accept.
#[derive(Debug)]
struct Source {
    validator: Arc<Validator>,
    ids: Vec<Id>,
    sampler: Sampler<Value>,
}

impl Source {
    fn is_valid(&self, value: &Value) -> bool {
        self.ids.iter().all(|id| self.validator.accepts(*id, value).unwrap_or(false))
    }

    /// Returns the first drawn value that `is_decodable`. It is not generic, so it is compiled once.
    fn draw(
        &self,
        seed: u64,
        is_decodable: &mut dyn FnMut(&Value) -> bool,
    ) -> Result<Value, String> {
        let accept =
            |value| Some(value).filter(|value| self.is_valid(value) && is_decodable(value));
        self.sampler.draw(seed, accept).map_err(|error| error.to_string())
    }

    fn shrink(&self, shrinker: &mut Shrinker<Value>) -> Option<Value> {
        std::iter::from_fn(|| shrinker.propose(&self.sampler)).find(|value| self.is_valid(value))
    }
}

#[derive(Debug)]
struct SchemaStrategy<T> {
    source: Result<Arc<Source>, Violation>,
    decode: fn(&Value) -> Option<T>,
}

impl<T: Clone + Debug> Strategy for SchemaStrategy<T> {
    type Tree = SchemaTree<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let source = self.source.clone().map_err(|violation| violation.to_string())?;
        let mut decoded = None;
        let value = source.draw(runner.rng().next_u64(), &mut |value| {
            decoded = (self.decode)(value);
            decoded.is_some()
        })?;
        let failing = decoded.ok_or("the sample cannot be decoded")?;
        Ok(SchemaTree {
            source,
            decode: self.decode,
            shrinker: Shrinker::new(value),
            failing,
            candidate: None,
        })
    }
}

struct SchemaTree<T> {
    source: Arc<Source>,
    decode: fn(&Value) -> Option<T>,
    shrinker: Shrinker<Value>,
    /// The simplest value that is known to fail the test.
    failing: T,
    /// The simpler value that is being tested.
    candidate: Option<(Value, T)>,
}

impl<T> SchemaTree<T> {
    fn propose_candidate(&mut self) {
        let mut values = std::iter::from_fn(|| self.source.shrink(&mut self.shrinker));
        self.candidate =
            values.find_map(|value| (self.decode)(&value).map(|decoded| (value, decoded)));
    }
}

impl<T: Clone + Debug> ValueTree for SchemaTree<T> {
    type Value = T;

    fn current(&self) -> T {
        self.candidate.as_ref().map_or(&self.failing, |(_, decoded)| decoded).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some((value, decoded)) = self.candidate.take() {
            self.shrinker.adopt(value);
            self.failing = decoded;
        }
        self.propose_candidate();
        self.candidate.is_some()
    }

    fn complicate(&mut self) -> bool {
        let had_candidate = self.candidate.is_some();
        if had_candidate {
            self.propose_candidate();
        }
        had_candidate
    }
}

/// The schema of a generated module, which is compiled when the first strategy is created.
#[derive(Debug)]
pub struct EmbeddedSchema {
    text: &'static str,
    entry_pointer: &'static str,
    asserts_formats: Option<bool>,
    solver: OnceLock<Arc<Solver<Value>>>,
}

impl EmbeddedSchema {
    /// The arguments are as [`Record`](crate::Record)'s `SCHEMA`, `POINTER` and `ASSERTS_FORMATS`.
    pub const fn new(
        text: &'static str,
        entry_pointer: &'static str,
        asserts_formats: Option<bool>,
    ) -> Self {
        Self { text, entry_pointer, asserts_formats, solver: OnceLock::new() }
    }

    /// Any `T` whose JSON has one of `type_names`, or any type if that is empty, and is accepted by
    /// the subschema at each of `addresses`.
    pub fn create_strategy<T: Decode + Clone + Debug + 'static>(
        &self,
        type_names: &[&str],
        addresses: &[&str],
    ) -> BoxedStrategy<T> {
        let source = self.create_source(type_names, addresses);
        SchemaStrategy { source, decode: |value| codec::convert(value).ok() }.boxed()
    }

    fn create_source(
        &self,
        type_names: &[&str],
        addresses: &[&str],
    ) -> Result<Arc<Source>, Violation> {
        let validator =
            validate::get_or_compile(self.text, self.entry_pointer, self.asserts_formats)?;
        let solver = self.solver.get_or_init(|| Arc::new(Solver::new(validator.graph())));
        let ids: Vec<_> =
            addresses.iter().filter_map(|address| validator.graph().find(address)).collect();
        let types = type_names
            .iter()
            .filter_map(|name| TypeSet::from_name(name))
            .reduce(|left, right| left | right);
        let sampler = Sampler::new(solver.clone(), ids.clone(), types.unwrap_or(TypeSet::ALL));
        Ok(Arc::new(Source { validator, ids, sampler }))
    }
}

/// `Arbitrary` for a type, from its subschemas in an [`EmbeddedSchema`], from a schema of its own, or
/// from the values of a type that contains it.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_arbitrary {
    ($type:ty, $schema:path, $type_names:tt, $addresses:tt $(,)?) => {
        $crate::__private::impl_arbitrary!(
            $type = $schema.create_strategy(&$type_names, &$addresses)
        );
    };
    ($type:ty, schema = $text:expr) => {
        $crate::__private::impl_arbitrary!(
            $type = {
                static SCHEMA: $crate::__private::EmbeddedSchema =
                    $crate::__private::EmbeddedSchema::new($text, "", None);
                SCHEMA.create_strategy(&[], &[""])
            }
        );
    };
    ($type:ty, $owner:ident . $field:ident) => {
        $crate::__private::impl_arbitrary!(
            $type = $crate::strategy::proptest::strategy::Strategy::boxed(
                $crate::strategy::proptest::strategy::Strategy::prop_filter_map(
                    $crate::strategy::proptest::arbitrary::any::<$owner>(),
                    "the field is `None`",
                    |owner| ::core::convert::Into::<::core::option::Option<Self>>::into(
                        owner.$field
                    ),
                )
            )
        );
    };
    ($type:ty = $strategy:expr) => {
        impl $crate::strategy::proptest::arbitrary::Arbitrary for $type {
            type Parameters = ();
            type Strategy = $crate::strategy::proptest::strategy::BoxedStrategy<Self>;

            // Inlined, so that only a crate that calls this function compiles it.
            #[inline]
            fn arbitrary_with((): ()) -> Self::Strategy {
                $strategy
            }
        }
    };
}
