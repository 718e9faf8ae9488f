/// `Deref`, `Encode` and serde for a newtype that is written as its field.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_wrapper {
    ($type:ident($inner:ty)) => {
        impl ::core::ops::Deref for $type {
            type Target = $inner;

            #[inline]
            fn deref(&self) -> &$inner {
                &self.0
            }
        }

        impl $crate::codec::Encode for $type {
            #[inline]
            fn encode<O: $crate::codec::Output>(
                &self,
                output: O,
            ) -> ::core::result::Result<O::Ok, O::Error> {
                $crate::codec::Encode::encode(&self.0, output)
            }
        }

        $crate::__private::impl_serde!($type);
    };
}

/// A newtype that only gives its field a name.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_newtype {
    ($type:ident($inner:ty)) => {
        impl ::core::ops::DerefMut for $type {
            #[inline]
            fn deref_mut(&mut self) -> &mut $inner {
                &mut self.0
            }
        }

        impl ::core::convert::From<$inner> for $type {
            #[inline]
            fn from(inner: $inner) -> Self {
                Self(inner)
            }
        }

        impl $crate::codec::Decode for $type {
            #[inline]
            fn decode<I: $crate::codec::Input>(input: I) -> ::core::result::Result<Self, I::Error> {
                $crate::codec::Decode::decode(input).map(Self)
            }
        }

        $crate::__private::impl_wrapper!($type($inner));
    };
}

/// What follows from a fallible `new` for a newtype.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_guarded {
    ($type:ident($inner:ty)) => {
        impl $type {
            /// The value, free of its checks.
            #[inline]
            pub fn into_inner(self) -> $inner {
                self.0
            }
        }

        impl ::core::convert::TryFrom<$inner> for $type {
            type Error = $crate::Violation;

            #[inline]
            fn try_from(inner: $inner) -> ::core::result::Result<Self, $crate::Violation> {
                Self::new(inner)
            }
        }

        $crate::__private::impl_wrapper!($type($inner));
    };
}

/// A newtype whose value a predicate checks. It may read the values of only some `members`, or
/// need the `spelling` of numbers.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_checked {
    ($type:ident($inner:ty), $predicate:ident, spelling) => {
        impl $crate::__private::Parse for $type {
            fn parse(
                parser: &mut $crate::__private::Parser<'_>,
            ) -> ::core::result::Result<Self, $crate::Violation> {
                $crate::__private::parse_checked($predicate, parser).map(Self)
            }
        }

        $crate::__private::impl_parsed!($type);
        $crate::__private::impl_checked!(@methods $type($inner), $predicate, None);
    };
    ($type:ident($inner:ty), $predicate:ident $(, members = $members:expr)?) => {
        impl $crate::codec::Decode for $type {
            #[inline]
            fn decode<I: $crate::codec::Input>(input: I) -> ::core::result::Result<Self, I::Error> {
                Self::new($crate::codec::Decode::decode(input)?).map_err(I::error)
            }
        }

        $crate::__private::impl_checked!(@methods $type($inner), $predicate, None$(.or(Some::<&[&str]>(&$members)))?);
    };
    (@methods $type:ident($inner:ty), $predicate:ident, $members:expr) => {
        impl $type {
            /// Checks the value against the schema.
            #[inline]
            pub fn new(inner: $inner) -> ::core::result::Result<Self, $crate::Violation> {
                $crate::__private::run_predicate($predicate, &inner, $members).map(|()| Self(inner))
            }

            /// Changes the value. If that breaks the schema, it stays as it was.
            pub fn edit<T>(
                &mut self,
                change: impl ::core::ops::FnOnce(&mut $inner) -> T,
            ) -> ::core::result::Result<T, $crate::Violation> {
                self.try_edit(|inner| Ok(change(inner)))
            }

            /// As [`edit`](Self::edit), for a change that can fail with an error of yours.
            pub fn try_edit<T, E: ::core::convert::From<$crate::Violation>>(
                &mut self,
                change: impl ::core::ops::FnOnce(&mut $inner) -> ::core::result::Result<T, E>,
            ) -> ::core::result::Result<T, E> {
                let mut inner = ::core::clone::Clone::clone(&self.0);
                let result = change(&mut inner)?;
                *self = Self::new(inner)?;
                Ok(result)
            }
        }

        $crate::__private::impl_guarded!($type($inner));
    };
}

/// A `&'static Constants` with these JSON texts.
#[doc(hidden)]
#[macro_export]
macro_rules! __constants {
    ($($text:literal),* $(,)?) => {{
        static CONSTANTS: $crate::__private::Constants = $crate::__private::Constants::new(&[$($text),*]);
        &CONSTANTS
    }};
}

/// A `&'static` to the value of a `default`, which is decoded on first use.
#[doc(hidden)]
#[macro_export]
macro_rules! __default_value {
    ($type:ty, $json:literal) => {{
        static DEFAULT: ::std::sync::LazyLock<$type> = ::std::sync::LazyLock::new(|| {
            $crate::__private::decode_literal($json).expect("the generator validated the default")
        });
        &*DEFAULT
    }};
}
