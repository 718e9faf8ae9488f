//! What lets a bounded integer be used like a plain one.

use super::Bounded;
use crate::Violation;

macro_rules! impl_for_integers {
    ($($integer:ty),+) => {$(
        impl<const MIN: i64, const MAX: i64> Bounded<$integer, MIN, MAX> {
            /// The integer.
            #[inline]
            pub const fn get(self) -> $integer {
                self.0
            }
        }

        impl<const MIN: i64, const MAX: i64> TryFrom<$integer> for Bounded<$integer, MIN, MAX> {
            type Error = Violation;

            #[inline]
            fn try_from(integer: $integer) -> Result<Self, Violation> {
                Self::new(integer)
            }
        }

        impl<const MIN: i64, const MAX: i64> From<Bounded<$integer, MIN, MAX>> for $integer {
            #[inline]
            fn from(bounded: Bounded<$integer, MIN, MAX>) -> Self {
                bounded.0
            }
        }

        crate::__private::impl_number!(
            [const MIN: i64, const MAX: i64] Bounded<$integer, MIN, MAX>, $integer
        );
    )+};
}

impl_for_integers!(i64, u64);
