use std::cmp::Ordering;

use crate::Number;

/// A number type of the language, which a bounded number can be compared with.
pub trait Primitive: Copy {
    /// Orders `number` relative to `self` by their exact values. Returns `None` for NaN.
    fn order_number(self, number: &Number) -> Option<Ordering>;
}

macro_rules! impl_for_integers {
    ($($integer:ty as $wide:ty),+) => {$(
        impl Primitive for $integer {
            #[inline]
            fn order_number(self, number: &Number) -> Option<Ordering> {
                Some(number.cmp(&Number::from(self as $wide)))
            }
        }
    )+};
}

impl_for_integers!(i8 as i64, i16 as i64, i32 as i64, i64 as i64, isize as i64);
impl_for_integers!(u8 as u64, u16 as u64, u32 as u64, u64 as u64, usize as u64);

impl Primitive for f64 {
    fn order_number(self, number: &Number) -> Option<Ordering> {
        Number::try_from(self).map_or(0.0.partial_cmp(&self), |other| Some(number.cmp(&other)))
    }
}
