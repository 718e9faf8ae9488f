/// Parsing, decoding and serde for a `FromText` that is an `Encode`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_from_text {
    ($type:ty) => {
        impl ::core::str::FromStr for $type {
            type Err = $crate::Violation;

            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::Violation> {
                $crate::codec::FromText::from_text(text)
            }
        }

        impl $crate::codec::Decode for $type {
            #[inline]
            fn decode<I: $crate::codec::Input>(input: I) -> ::core::result::Result<Self, I::Error> {
                input.text()
            }
        }

        $crate::__private::impl_serde!($type);
    };
}

/// All that follows from `FromText` and an `as_str` method.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_as_str {
    ($type:ty) => {
        impl ::core::convert::AsRef<str> for $type {
            #[inline]
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl ::core::fmt::Display for $type {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl ::core::cmp::PartialEq<str> for $type {
            fn eq(&self, other: &str) -> bool {
                self.as_str() == other
            }
        }

        impl ::core::cmp::PartialEq<&str> for $type {
            fn eq(&self, other: &&str) -> bool {
                self.as_str() == *other
            }
        }

        impl $crate::codec::Encode for $type {
            #[inline]
            fn encode<O: $crate::codec::Output>(
                &self,
                output: O,
            ) -> ::core::result::Result<O::Ok, O::Error> {
                output.text(self.as_str())
            }
        }

        $crate::__private::impl_from_text!($type);
    };
}

/// `TryFrom` for strings, through `FromText`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_try_from_text {
    ($type:ty) => {
        $crate::__private::impl_try_from_text!($type: &str, ::std::string::String);
    };
    ($type:ty: $($text:ty),+) => {$(
        impl ::core::convert::TryFrom<$text> for $type {
            type Error = $crate::Violation;

            fn try_from(text: $text) -> ::core::result::Result<Self, $crate::Violation> {
                $crate::codec::FromText::from_text(&text)
            }
        }
    )+};
}

/// A newtype over a string that acts as a `str`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_text {
    ($type:ty) => {
        impl $type {
            /// The text, as it is written in JSON.
            #[inline]
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl ::core::ops::Deref for $type {
            type Target = str;

            #[inline]
            fn deref(&self) -> &str {
                self.as_str()
            }
        }

        impl ::core::borrow::Borrow<str> for $type {
            fn borrow(&self) -> &str {
                self.as_str()
            }
        }

        impl ::core::fmt::Debug for $type {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(self.as_str(), f)
            }
        }

        impl ::core::convert::From<$type> for ::std::string::String {
            fn from(text: $type) -> Self {
                text.as_str().into()
            }
        }

        impl ::core::convert::From<$type> for $crate::Text {
            fn from(text: $type) -> Self {
                text.as_str().into()
            }
        }

        $crate::__private::impl_as_str!($type);
    };
}

/// A string newtype whose `FromText` can refuse.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_checked_text {
    ($type:ty) => {
        impl $type {
            /// Checks `text`, as `str::parse` does.
            pub fn new(
                text: impl ::core::convert::AsRef<str>,
            ) -> ::core::result::Result<Self, $crate::Violation> {
                $crate::codec::FromText::from_text(text.as_ref())
            }
        }

        $crate::__private::impl_text!($type);
        $crate::__private::impl_try_from_text!($type);
    };
}

/// An enum with a variant for each string that the schema allows.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_enum {
    ($type:ty { $($variant:ident = $text:literal,)+ }) => {
        impl $type {
            /// Every value, in the schema's order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The value, as it is written in JSON.
            #[inline]
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }

        impl $crate::codec::FromText for $type {
            #[inline]
            fn from_text(text: &str) -> ::core::result::Result<Self, $crate::Violation> {
                match text {
                    $($text => Ok(Self::$variant),)+
                    _ => Err($crate::Violation::not_listed(text, &[$($text),+])),
                }
            }
        }

        $crate::__private::impl_as_str!($type);
        $crate::__private::impl_try_from_text!($type);
    };
}

/// An enum with a variant for each well-known string, and `Other` for the rest.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_vocabulary {
    ($type:ident $(, allows_empty = $allows_empty:literal)? { $($variant:ident = $text:literal,)+ }) => {
        impl $type {
            /// Every well-known value.
            pub const KNOWN: &'static [Self] = &[$(Self::$variant),+];

            /// The value, as it is written in JSON.
            #[inline]
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $text,)+
                    Self::Other(other) => other,
                }
            }
        }

        impl $crate::codec::FromText for $type {
            #[inline]
            fn from_text(text: &str) -> ::core::result::Result<Self, $crate::Violation> {
                match text {
                    $($text => Ok(Self::$variant),)+
                    _ => $crate::Unlisted::wrap(text, Self::Other),
                }
            }
        }

        impl $crate::__private::Vocabulary for $type {
            const WORDS: &'static [&'static str] = &[$($text),+];
            $(const ALLOWS_EMPTY: bool = $allows_empty;)?
        }

        $crate::__private::impl_as_str!($type);
        $crate::__private::impl_try_from_text!($type);
    };
}
