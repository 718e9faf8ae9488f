//! Builds numbers, with exact arithmetic on integers that are scaled by a common power of ten.

use bigdecimal::num_bigint::BigInt;
use bigdecimal::{BigDecimal, One as _, Zero as _};
use num_integer::Integer as _;

use super::conjunction::{Conjunction, Fact};
use super::search::Position;
use super::value::Extent;
use super::{Cause, Failure, Outcome, Search, Style};
use crate::{Instance, TypeSet};

/// An operand with more digits before or after its point is not computed with.
const MAX_DIGITS: u64 = 2000;

/// How many more fraction digits than its operands a number may have.
const EXTRA_FRACTION_DIGITS: i64 = 3;

/// How many multiples around the preferred one are tried, beyond one for each excluded value.
const MAX_NEIGHBORS: usize = 128;

/// The margin of an exclusive bound is its magnitude divided by this.
const MARGIN_DIVISOR: u64 = 100_000_000_000_000;

/// The keywords and facts of a number, in units of `10^-scale`.
struct Constraints {
    scale: i64,
    /// The number 1.
    unit: BigInt,
    /// Inclusive bounds.
    lower: Option<BigInt>,
    upper: Option<BigInt>,
    /// The least common multiple of the divisors.
    step: Option<BigInt>,
    non_divisors: Vec<BigInt>,
}

#[derive(Clone, Copy)]
enum Role {
    Lower { is_exclusive: bool },
    Upper { is_exclusive: bool },
    Divisor,
    NonDivisor,
}

fn parse_decimal(number: &impl ToString) -> Option<BigDecimal> {
    let text = Some(number.to_string()).filter(|text| text.len() as u64 <= MAX_DIGITS)?;
    let decimal: BigDecimal = text.parse().ok()?;
    (decimal.fractional_digit_count().unsigned_abs() <= MAX_DIGITS).then_some(decimal)
}

fn parse_value<V: Instance>(text: &str) -> Option<V> {
    text.parse().ok().map(V::from_number)
}

/// Returns an integer `value` with and without a fraction of zero.
pub(super) fn list_integer_spellings<V: Instance>(value: &V) -> Vec<V> {
    let decimal =
        value.to_number().and_then(|it| parse_decimal(&it)).filter(BigDecimal::is_integer);
    let digits = decimal.map(|decimal| decimal.with_scale(0).to_plain_string());
    let texts = digits.into_iter().flat_map(|digits| [format!("{digits}.0"), digits]);
    texts.filter_map(|text| parse_value(&text)).collect()
}

impl Constraints {
    /// With `has_margin`, a number must differ from an exclusive bound even when both are rounded to doubles.
    fn new<V: Instance>(conjunction: &Conjunction<'_, '_, V>, has_margin: bool) -> Option<Self> {
        let from_keywords = conjunction.subschemas().flat_map(|it| {
            [
                (Role::Lower { is_exclusive: false }, &it.minimum),
                (Role::Lower { is_exclusive: true }, &it.exclusive_minimum),
                (Role::Upper { is_exclusive: false }, &it.maximum),
                (Role::Upper { is_exclusive: true }, &it.exclusive_maximum),
                (Role::Divisor, &it.multiple_of),
            ]
        });
        let from_facts = conjunction.facts.iter().filter_map(|fact| match *fact {
            Fact::Lower(bound, is_exclusive) => Some((Role::Lower { is_exclusive }, bound)),
            Fact::Upper(bound, is_exclusive) => Some((Role::Upper { is_exclusive }, bound)),
            Fact::NotMultipleOf(divisor) => Some((Role::NonDivisor, divisor)),
            _ => None,
        });
        let operands =
            from_keywords.filter_map(|(role, it)| Some((role, it.as_ref()?))).chain(from_facts);
        let mut operands: Vec<_> =
            operands.map(|(role, it)| Some((role, parse_decimal(it)?))).collect::<Option<_>>()?;
        match conjunction.types & TypeSet::NUMBER {
            TypeSet::INTEGER => operands.push((Role::Divisor, BigDecimal::one())),
            TypeSet::FRACTION => operands.push((Role::NonDivisor, BigDecimal::one())),
            _ => {}
        }
        let operand_scale =
            operands.iter().map(|(_, it)| it.fractional_digit_count()).fold(0, i64::max);
        let scale = operand_scale + EXTRA_FRACTION_DIGITS;
        let to_units =
            |decimal: &BigDecimal| decimal.with_scale(scale).into_bigint_and_exponent().0;
        let unit = to_units(&BigDecimal::one());
        let mut all =
            Self { scale, unit, lower: None, upper: None, step: None, non_divisors: Vec::new() };
        for (role, operand) in operands {
            let units = to_units(&operand);
            let get_gap = |is_exclusive| match (is_exclusive, has_margin) {
                (true, true) => BigInt::from(units.magnitude() / MARGIN_DIVISOR) + 1,
                _ => BigInt::from(u8::from(is_exclusive)),
            };
            match role {
                Role::Lower { is_exclusive } => {
                    all.lower = all.lower.max(Some(&units + get_gap(is_exclusive)))
                }
                Role::Upper { is_exclusive } => {
                    all.upper = all.upper.into_iter().chain([&units - get_gap(is_exclusive)]).min();
                }
                Role::Divisor | Role::NonDivisor if units.is_zero() => return None,
                Role::Divisor => all.step = Some(units.lcm(all.step.as_ref().unwrap_or(&units))),
                Role::NonDivisor => all.non_divisors.push(units),
            }
        }
        Some(all)
    }

    fn format_units(&self, units: BigInt) -> String {
        let decimal = BigDecimal::new(units, self.scale).normalized();
        decimal.with_scale(decimal.fractional_digit_count().max(0)).to_plain_string()
    }
}

impl<'a, V: Instance> Search<'a, V> {
    pub(super) fn build_number(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        position: Position<'_>,
        extent: Extent,
    ) -> Outcome<V> {
        // Other validators compute with doubles, and should agree where that is possible.
        let outcome = self.find_number(conjunction, position, extent, true);
        outcome.or_else(|_| self.find_number(conjunction, position, extent, false))
    }

    fn find_number(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        position: Position<'_>,
        extent: Extent,
        has_margin: bool,
    ) -> Outcome<V> {
        let needs_point = conjunction.facts.iter().any(|it| matches!(it, Fact::NotIntegerLiteral));
        if needs_point && conjunction.subschemas().any(|it| it.requires_integer_literal()) {
            return Err(Failure::proved(Cause::Number));
        }
        let constraints =
            Constraints::new(conjunction, has_margin).ok_or(Failure::unproved(Cause::SizeLimit))?;
        let Constraints { unit, lower, upper, step, .. } = &constraints;
        let is_unconstrained = lower.is_none() && upper.is_none() && step.is_none();
        if is_unconstrained
            && constraints.non_divisors.is_empty()
            && self.style == Style::Extreme
            && self.draw_chance(25)
            && let Some(value) = parse_value(&self.draw_extreme_number())
        {
            return Ok(value);
        }
        let find_multiple = |this: &mut Self, step: &BigInt| {
            this.find_multiple(conjunction, &constraints, step, position, extent, needs_point)
        };
        if let Some(step) = step {
            return find_multiple(self, step);
        }
        // Without a divisor, ever more fraction digits are tried. A bound may need all of them.
        let is_at_bound = extent != Extent::Typical && (lower.is_some() || upper.is_some());
        let fraction_digit_count = match self.prefers_smallest(position) {
            _ if is_at_bound => constraints.scale - EXTRA_FRACTION_DIGITS,
            true => 0,
            false => self.rng.i64(0..=2),
        };
        let mut step = unit / BigInt::from(10).pow(fraction_digit_count as u32);
        let mut failure = Failure::unproved(Cause::Number);
        while !step.is_zero() {
            match find_multiple(self, &step) {
                Ok(value) => return Ok(value),
                Err(other) => failure = other,
            }
            step /= 10;
        }
        // Operands are multiples of 1000 units, so a range that is this narrow is a point or empty.
        Err(failure.proved_if(
            lower.as_ref().zip(upper.as_ref()).is_some_and(|(lower, upper)| lower >= upper),
        ))
    }

    /// Finds a multiple of `step`. A proved failure means that no multiple meets the constraints.
    fn find_multiple(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        constraints: &Constraints,
        step: &BigInt,
        position: Position<'_>,
        extent: Extent,
        needs_point: bool,
    ) -> Outcome<V> {
        let first = constraints.lower.as_ref().map(|bound| bound.div_ceil(step));
        let last = constraints.upper.as_ref().map(|bound| bound.div_floor(step));
        let is_in_range = |factor: &BigInt| {
            first.as_ref().is_none_or(|it| factor >= it)
                && last.as_ref().is_none_or(|it| factor <= it)
        };
        let is_step_refused = constraints.non_divisors.iter().any(|it| step.is_multiple_of(it));
        if is_step_refused || first.as_ref().is_some_and(|it| !is_in_range(it)) {
            return Err(Failure::proved(Cause::Number));
        }
        let used_count = conjunction.used_values.map_or(0, |used_values| used_values.len());
        let is_violation =
            conjunction.facts.iter().any(|it| matches!(it, Fact::Lower(..) | Fact::Upper(..)));
        let start = match (extent, &first, &last) {
            (Extent::Minimum, Some(bound), _)
            | (Extent::Maximum | Extent::ShortMaximum, _, Some(bound))
                if !is_violation && used_count == 0 =>
            {
                bound.clone()
            }
            _ => {
                let mut factor = BigInt::zero();
                if !self.prefers_smallest(position) && !is_violation {
                    factor = self.draw_factor(
                        &(&constraints.unit / step),
                        used_count + position.extra_range,
                    );
                }
                fold_into_range(factor, first.as_ref(), last.as_ref())
            }
        };
        // A violated bound is missed by as little as possible.
        let start = conjunction.facts.iter().fold(start, |start, fact| match fact {
            Fact::Lower(..) => first.clone().unwrap_or(start),
            Fact::Upper(..) => last.clone().unwrap_or(start),
            _ => start,
        });
        for distance in 0..MAX_NEIGHBORS + used_count + conjunction.excluded_values().count() {
            let factors = [&start + distance, &start - distance];
            if !factors.iter().any(is_in_range) {
                return Err(Failure::proved(Cause::Number));
            }
            self.spend_steps(4)?;
            for units in factors.iter().filter(|it| is_in_range(it)).map(|factor| factor * step) {
                if constraints.non_divisors.iter().any(|divisor| units.is_multiple_of(divisor)) {
                    continue;
                }
                let text = constraints.format_units(units) + if needs_point { ".0" } else { "" };
                let value = parse_value(&text).ok_or(Failure::unproved(Cause::SizeLimit))?;
                if !conjunction.is_excluded(&value) {
                    return Ok(value);
                }
            }
        }
        Err(Failure::unproved(Cause::Number))
    }

    /// Draws the number of steps from 0, where `steps_per_unit` steps are 1.
    fn draw_factor(&mut self, steps_per_unit: &BigInt, used_count: usize) -> BigInt {
        if self.style == Style::Extreme && self.draw_chance(25) {
            return match self.rng.u8(..4) {
                0 => self.rng.choice([i64::MIN, i64::MAX, 1 << 53, 1 << 31, 0]).unwrap_or(0).into(),
                1 => self.rng.i64(-3..0).into(),
                _ => (self.rng.i64(..) >> self.rng.u8(..64)).into(),
            };
        }
        let magnitude = if self.rng.bool() { 10 } else { 100 };
        let limit = u64::try_from(steps_per_unit).unwrap_or(1).clamp(1, 1_000_000) * magnitude;
        self.rng.u64(0..=limit + 4 * used_count as u64).into()
    }

    /// Draws the text of a double of any magnitude, or of a number with more digits than one holds.
    fn draw_extreme_number(&mut self) -> String {
        let double = f64::from_bits(self.rng.u64(..));
        match self.rng.bool() && double.is_finite() {
            true => format!("{double:e}"),
            false => format!("{}.{}e{}", self.rng.i64(..), self.rng.u64(..), self.rng.i8(-40..20)),
        }
    }
}

/// Returns `factor` if it is within `first..=last`, and else a number that is as far inside that range.
fn fold_into_range(factor: BigInt, first: Option<&BigInt>, last: Option<&BigInt>) -> BigInt {
    let mut distance = BigInt::from(factor.magnitude().clone());
    if let Some((first, last)) = first.zip(last) {
        distance %= last - first + 1;
    }
    match (first, last) {
        (Some(first), _) if factor < *first => first + distance,
        (_, Some(last)) if factor > *last => last - distance,
        _ => factor,
    }
}
