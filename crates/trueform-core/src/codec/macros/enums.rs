/// An enum with a variant for each value that the schema lists, given as JSON text.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_constants {
    ($type:ident { $($variant:ident = $json:literal,)+ }) => {
        impl $type {
            /// Every value, in the schema's order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The value, as it is in JSON.
            pub fn value(self) -> &'static $crate::Value {
                &Self::constants().values()[self as usize]
            }

            fn constants() -> &'static $crate::__private::Constants {
                static CONSTANTS: $crate::__private::Constants = $crate::__private::Constants::new(&[$($json),+]);
                &CONSTANTS
            }
        }

        impl $crate::codec::Decode for $type {
            fn decode<I: $crate::codec::Input>(input: I) -> ::core::result::Result<Self, I::Error> {
                Self::constants().decode(input).map(|index| Self::ALL[index])
            }
        }

        impl $crate::codec::Encode for $type {
            fn encode<O: $crate::codec::Output>(&self, output: O) -> ::core::result::Result<O::Ok, O::Error> {
                Self::constants().encode(*self as usize, output)
            }
        }

        $crate::__private::impl_serde!($type);
    };
}

/// An enum with a variant for each branch of a union. Each is given with its `Branch`. `null` names
/// a variant with no field. `as` gives the `Wrapper` of a variant that holds a replaced type.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_union {
    ($type:ident $(, tag = $tag:literal)? $(, null = $null:ident)? { $($variant:ident $(as $wrapper:ty)?: $branch:expr,)+ }) => {
        impl $crate::__private::Parse for $type {
            #[inline]
            fn parse(parser: &mut $crate::__private::Parser<'_>) -> ::core::result::Result<Self, $crate::Violation> {
                type Read = fn(&mut $crate::__private::Parser<'_>) -> ::core::result::Result<$type, $crate::Violation>;
                let branches = const {
                    &[$($crate::__private::impl_union!(@null $null),)? $($branch),+]
                };
                let tags: &[&str] = &[$($tag)?];
                parser.union(tags.first().copied(), branches, |branch, parser| {
                    let readers: &[Read] = &[
                        $(|parser| <$crate::Null as $crate::codec::Decode>::decode(parser).map(|_| Self::$null),)?
                        $(|parser| $crate::codec::Decode::decode(parser)$(.map(<$wrapper as $crate::__private::Wrapper>::into_plain))?.map(Self::$variant),)+
                    ];
                    readers[branch](parser)
                })
            }
        }

        impl $crate::codec::Encode for $type {
            fn encode<O: $crate::codec::Output>(&self, output: O) -> ::core::result::Result<O::Ok, O::Error> {
                match self {
                    $(Self::$null => output.null(),)?
                    $(Self::$variant(value) => $crate::__private::impl_union!(@encode $($wrapper)?)(value, output),)+
                }
            }
        }

        $crate::__private::impl_parsed!($type);
        $crate::__private::impl_serde!($type);
    };
    (@encode) => { $crate::codec::Encode::encode };
    (@encode $wrapper:ty) => { <$wrapper as $crate::__private::Wrapper>::encode_plain };
    (@null $null:ident) => {
        $crate::__private::Branch::of($crate::__private::Kinds::NULL)
    };
}

/// `Eq`, `Hash` and optionally `Ord`, for a type that cannot derive them: a union in which two
/// variants can stand for the same JSON, or a type that holds a replaced one.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_eq_as_json {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> ::core::cmp::PartialEq for $type {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                $crate::codec::to_value(self) == $crate::codec::to_value(other)
            }
        }

        impl<$($generics)*> ::core::cmp::Eq for $type {}

        impl<$($generics)*> ::core::hash::Hash for $type {
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                ::core::hash::Hash::hash(&$crate::codec::to_value(self), state);
            }
        }
    };
    ([$($generics:tt)*] $type:ty, ordered) => {
        $crate::__private::impl_eq_as_json!([$($generics)*] $type);

        impl<$($generics)*> ::core::cmp::Ord for $type {
            fn cmp(&self, other: &Self) -> ::core::cmp::Ordering {
                ::core::cmp::Ord::cmp(&$crate::codec::to_value(self), &$crate::codec::to_value(other))
            }
        }

        impl<$($generics)*> ::core::cmp::PartialOrd for $type {
            fn partial_cmp(&self, other: &Self) -> ::core::option::Option<::core::cmp::Ordering> {
                Some(::core::cmp::Ord::cmp(self, other))
            }
        }
    };
    ($type:ident $(, $option:ident)?) => {
        $crate::__private::impl_eq_as_json!([] $type $(, $option)?);
    };
}
