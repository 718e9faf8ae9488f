/// `Display`, comparison with every `Primitive`, and arithmetic, for a newtype over a number whose
/// method `get` returns `$plain`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_number {
    ([$($generics:tt)*] $type:ty, $plain:ty) => {
        impl<$($generics)*> ::core::fmt::Display for $type {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.0, f)
            }
        }

        impl<P: $crate::Primitive, $($generics)*> ::core::cmp::PartialEq<P> for $type {
            fn eq(&self, other: &P) -> bool {
                ::core::cmp::PartialOrd::partial_cmp(self, other) == Some(::core::cmp::Ordering::Equal)
            }
        }

        impl<P: $crate::Primitive, $($generics)*> ::core::cmp::PartialOrd<P> for $type {
            fn partial_cmp(&self, other: &P) -> ::core::option::Option<::core::cmp::Ordering> {
                other.order_number(&$crate::Number::from(::core::clone::Clone::clone(&self.0)))
            }
        }

        $crate::__private::impl_number!(@operator [$($generics)*] $type, $plain, Add::add);
        $crate::__private::impl_number!(@operator [$($generics)*] $type, $plain, Sub::sub);
        $crate::__private::impl_number!(@operator [$($generics)*] $type, $plain, Mul::mul);
        $crate::__private::impl_number!(@operator [$($generics)*] $type, $plain, Div::div);
    };
    (@operator [$($generics:tt)*] $type:ty, $plain:ty, $trait:ident::$method:ident) => {
        impl<$($generics)*> ::core::ops::$trait<$plain> for $type {
            type Output = $plain;

            #[inline]
            fn $method(self, operand: $plain) -> $plain {
                ::core::ops::$trait::$method(self.get(), operand)
            }
        }
    };
}

/// A newtype over a number, with the `Bound`s that it must meet.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_checked_number {
    ($type:ident($inner:ty) $(as $double:ident)?, |$number:ident| $checks:block) => {
        impl $type {
            /// Checks the number.
            pub fn new(inner: $inner) -> ::core::result::Result<Self, $crate::Violation> {
                let $number = &$crate::Number::from(::core::clone::Clone::clone(&inner));
                $checks
                Ok(Self(inner))
            }
        }

        impl $crate::codec::Decode for $type {
            fn decode<I: $crate::codec::Input>(input: I) -> ::core::result::Result<Self, I::Error> {
                Self::new($crate::codec::Decode::decode(input)?).map_err(I::error)
            }
        }

        $crate::__private::impl_guarded!($type($inner));
        $crate::__private::impl_checked_number!(@plain $type($inner) $($double)?);
    };
    (@plain $type:ident($inner:ty)) => {
        impl $type {
            /// The integer.
            #[inline]
            pub const fn get(self) -> $inner {
                self.0
            }
        }

        $crate::__private::impl_number!([] $type, $inner);
    };
    (@plain $type:ident($inner:ty) $double:ident) => {
        impl $type {
            /// The nearest double.
            #[inline]
            pub fn get(&self) -> $double {
                self.0.as_f64()
            }
        }

        impl ::core::convert::TryFrom<$double> for $type {
            type Error = $crate::Violation;

            #[inline]
            fn try_from(double: $double) -> ::core::result::Result<Self, $crate::Violation> {
                Self::new(::core::convert::TryFrom::try_from(double)?)
            }
        }

        $crate::__private::impl_number!([] $type, $double);
    };
}
