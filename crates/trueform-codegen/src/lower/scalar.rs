//! Strings and numbers: a built-in type where one is exact, and otherwise a newtype.

use std::cmp::Ordering;
use std::sync::LazyLock;

use trueform_core::Number;
use trueform_schema::Format;

use super::enumeration::split_bullets;
use super::facts::has_date_time_format;
use super::{Conjunction, TypeInferrer};
use crate::ir::TypeSet;
use crate::model::pattern::{Pattern, parse_pattern};
use crate::model::{
    Bounds, Builtin, Element, Generic, Hint, Limit, LimitKind, NarrowInteger, Shape,
    TextConstraints, Type,
};

/// The patterns that have a type in core.
static BUILTIN_PATTERNS: LazyLock<Vec<(Pattern, Builtin)>> = LazyLock::new(|| {
    let sources =
        [("^sha256:[0-9a-f]{64}$", Builtin::Digest), ("^[0-9a-f]{64}$", Builtin::HexDigest)];
    sources.into_iter().filter_map(|(source, ty)| Some((parse_pattern(source)?, ty))).collect()
});

impl TypeInferrer<'_> {
    /// `name_pattern` is a further pattern, from `patternProperties`.
    pub(super) fn infer_string(
        &mut self,
        schemas: &Conjunction,
        name_pattern: Option<String>,
        hint: Hint,
    ) -> Type {
        let mut constraints = TextConstraints::from_subschemas(self.subschemas(schemas));
        name_pattern.iter().for_each(|source| constraints.add_pattern(source));
        let TextConstraints { length, patterns, regexes, formats } = &constraints;
        let is_timestamp = self.subschemas(schemas).any(has_date_time_format);
        // A type of its own for each such member would be most of the types of an API.
        let has_only_length = patterns.len() + regexes.len() + formats.len() == 0
            && (length.max.is_some() || length.min > 1);
        if has_only_length && !hint.is_declared() && !self.options.prefers_titles {
            return Type::TEXT.with_length(*length);
        }
        let builtin = match (length.min, &patterns[..], &formats[..]) {
            _ if length.max.is_some() || !regexes.is_empty() => None,
            (0, [], [Format::DateTime]) => Some(Builtin::DateTime),
            (0, [], [format]) => Some(Builtin::Formatted(*format)),
            (0, [], []) if is_timestamp => Some(Builtin::Timestamp),
            (0 | 1, [], []) if let Some(ty) = self.infer_vocabulary(schemas, length.min, &hint) => {
                return ty;
            }
            (0, [], []) => Some(Builtin::Text),
            (1, [], []) => Some(Builtin::NonEmptyText),
            (0, [only], []) => {
                BUILTIN_PATTERNS.iter().find(|it| it.0.steps == only.steps).map(|it| it.1)
            }
            _ => None,
        };
        builtin.map_or_else(|| self.define(schemas, hint, Shape::Text(constraints)), Type::Builtin)
    }

    /// Returns an open enum of the values that the description lists, if the options ask for one.
    fn infer_vocabulary(
        &mut self,
        schemas: &Conjunction,
        min_length: i64,
        hint: &Hint,
    ) -> Option<Type> {
        let titles: Vec<_> = self
            .subschemas(schemas)
            .flat_map(|it| &it.annotations.title)
            .chain(&hint.title)
            .collect();
        let title = self.options.vocabularies.iter().find(|it| titles.contains(it))?;
        let values = Some(split_bullets(hint.docs.as_ref()?).1).filter(|it| !it.is_empty())?;
        self.used_vocabularies.insert(title);
        Some(self.define_enumeration(schemas, values, Some(min_length), hint.clone()))
    }

    /// Core's digests keep no text, so as the key of a map a string newtype replaces them.
    pub(super) fn convert_to_map_key(
        &mut self,
        ty: Type,
        schemas: &Conjunction,
        hint: Hint,
    ) -> Type {
        let Some((pattern, _)) = BUILTIN_PATTERNS.iter().find(|it| ty == Type::Builtin(it.1))
        else {
            return ty;
        };
        let constraints = TextConstraints { patterns: vec![pattern.clone()], ..Default::default() };
        self.define(schemas, hint, Shape::Text(constraints))
    }

    pub(super) fn infer_number(&mut self, schemas: &Conjunction, mut hint: Hint) -> Type {
        let limits: Vec<_> = self.subschemas(schemas).flat_map(Limit::list).collect();
        let range = (schemas.types == TypeSet::INTEGER).then(|| compute_integer_range(&limits));
        let has_divisor =
            limits.iter().any(|it| it.0 == LimitKind::MultipleOf && it.1.as_u64() != Some(1));
        let inner = Type::Builtin(match range {
            None => Builtin::Number,
            Some((0.., _)) => Builtin::U64,
            Some(_) => Builtin::I64,
        });
        let ty = match range.filter(|_| !has_divisor).and_then(choose_integer_type) {
            Some(ty) => ty,
            None if limits.is_empty() => inner,
            None => {
                if schemas.requires_literal && hint.is_declared() {
                    hint = hint.for_element(Element::Value);
                }
                self.define(schemas, hint, Shape::Number(inner, limits))
            }
        };
        if schemas.requires_literal { Generic::IntegerLiteral.wrap(ty) } else { ty }
    }
}

/// Returns the least and the greatest integer within `limits`, saturating just past 64 bits.
fn compute_integer_range(limits: &[Limit]) -> (i128, i128) {
    let (mut min, mut max) = (i128::MIN, i128::MAX);
    for Limit(kind, operand) in limits {
        match kind {
            LimitKind::Minimum => min = min.max(find_first_integer(operand, Ordering::is_ge)),
            LimitKind::ExclusiveMinimum => {
                min = min.max(find_first_integer(operand, Ordering::is_gt))
            }
            LimitKind::Maximum => max = max.min(find_first_integer(operand, Ordering::is_gt) - 1),
            LimitKind::ExclusiveMaximum => {
                max = max.min(find_first_integer(operand, Ordering::is_ge) - 1)
            }
            LimitKind::MultipleOf => {}
        }
    }
    (min, max)
}

/// Bisects for the least integer whose comparison with `operand` satisfies `predicate`. Rounding
/// a double would lose the digits of `operand` past the 17th.
fn find_first_integer(operand: &Number, predicate: fn(Ordering) -> bool) -> i128 {
    let (mut low, mut high) = (i128::from(i64::MIN), i128::from(u64::MAX) + 1);
    while low < high {
        let middle = (low + high).div_euclid(2);
        let number = u64::try_from(middle).map_or(Number::from(middle as i64), Number::from);
        (low, high) =
            if predicate(number.cmp(operand)) { (low, middle) } else { (middle + 1, high) };
    }
    low
}

/// An integer has 64 bits unless its bounds say otherwise. A `format` such as `uint32` asserts
/// nothing, so it narrows nothing.
fn choose_integer_type((min, max): (i128, i128)) -> Option<Type> {
    let (exceeds_i64, is_unbounded) = (max > i64::MAX.into(), max >= u64::MAX.into());
    let (min, max) =
        (min.max(i64::MIN.into()).try_into().ok()?, max.min(i64::MAX.into()).try_into().ok()?);
    let bounded = |builtin| {
        Type::Bounded(
            Type::Builtin(builtin).into(),
            Bounds { min, max: (max < i64::MAX).then_some(max) },
        )
    };
    Some(match (min, max) {
        (0, _) if is_unbounded => Type::Builtin(Builtin::U64),
        (1, _) if is_unbounded => Type::Builtin(Builtin::NonZeroU64),
        (2.., _) if is_unbounded => bounded(Builtin::U64),
        (0.., _) if exceeds_i64 => return None,
        (i64::MIN, i64::MAX) => Type::Builtin(Builtin::I64),
        _ if let Some(narrow) = NarrowInteger::find(min, max) => {
            Type::Builtin(Builtin::Narrow(narrow))
        }
        _ => bounded(Builtin::I64),
    })
}
