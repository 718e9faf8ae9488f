/// The methods of an enum with a variant for each of several members that exclude each other.
/// `several` and `none` name the rules for too many and too few members.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_one_of {
    ($type:ident $(, none = $none:ident)?, several = $several:ident {
        $($name:literal => $variant:ident($member:ty), $get:ident;)+
    }) => {
        impl $type {
            const NAMES: &'static [&'static str] = &[$($name),+];

            /// The variant for the member that is `Some`.
            #[inline]
            pub fn new(
                $($get: ::core::option::Option<$member>),+
            ) -> ::core::result::Result<$crate::__private::impl_one_of!(@output $($none)?), $crate::Violation> {
                let members = [$($get.map(Self::$variant)),+];
                $crate::__private::select_member(&$crate::rules::$several, Self::NAMES, members)$(?
                    .ok_or_else(|| $crate::__private::describe_absence(&$crate::rules::$none, Self::NAMES)))?
            }

            $(
                #[doc = concat!("The value, if this is [`Self::", stringify!($variant), "`].")]
                #[inline]
                pub fn $get(&self) -> ::core::option::Option<&$member> {
                    if let Self::$variant(value) = self { Some(value) } else { None }
                }
            )+
        }
    };
    (@output) => { ::core::option::Option<Self> };
    (@output $none:ident) => { Self };
}

/// The methods of a struct of private `Option`s, of which at least one is `Some`. `none` names the
/// rule for that.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_any_of {
    ($type:ident, none = $none:ident {$(
        $(#[$docs:meta])*
        $name:literal => $get:ident: $member:ty,
        $from:ident($argument:ty), $get_mut:ident, $set:ident, $take:ident;
    )+}) => {
        impl $type {
            const NAMES: &'static [&'static str] = &[$($name),+];
            const EMPTY: Self = Self { $($get: None),+ };

            /// Checks that at least one member is `Some`.
            #[inline]
            pub fn new(
                $($get: ::core::option::Option<$member>),+
            ) -> ::core::result::Result<Self, $crate::Violation> {
                if $($get.is_none())&&+ {
                    return Err($crate::__private::describe_absence(&$crate::rules::$none, Self::NAMES));
                }
                Ok(Self { $($get),+ })
            }

            $(
                #[doc = concat!("A value with only [`Self::", stringify!($get), "`].")]
                #[inline]
                pub fn $from(value: $argument) -> Self {
                    Self { $get: Some(value.into()), ..Self::EMPTY }
                }

                $(#[$docs])*
                #[inline]
                pub fn $get(&self) -> ::core::option::Option<&$member> {
                    self.$get.as_ref()
                }

                #[doc = concat!("[`Self::", stringify!($get), "`], for changing the value.")]
                #[inline]
                pub fn $get_mut(&mut self) -> ::core::option::Option<&mut $member> {
                    self.$get.as_mut()
                }

                #[doc = concat!("Adds or replaces [`Self::", stringify!($get), "`].")]
                #[inline]
                pub fn $set(&mut self, value: $argument) {
                    self.$get = Some(value.into());
                }

                #[doc = concat!("Removes [`Self::", stringify!($get), "`]. Fails if it is the only member.")]
                #[inline]
                pub fn $take(
                    &mut self,
                ) -> ::core::result::Result<::core::option::Option<$member>, $crate::Violation> {
                    let value = self.$get.take();
                    if *self == Self::EMPTY {
                        self.$get = value;
                        return Err($crate::__private::describe_absence(&$crate::rules::$none, Self::NAMES));
                    }
                    Ok(value)
                }
            )+
        }
    };
}
