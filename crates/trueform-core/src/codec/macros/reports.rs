/// `Serialize` and, with the calling crate's feature `schemars`, `JsonSchema`, for an error: as an
/// object whose `message` has each cause once. A derive cannot do this for an error that is not `Clone`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_error_report {
    ($type:ident) => {
        impl $crate::__private::serde::Serialize for $type {
            fn serialize<S: $crate::__private::serde::Serializer>(
                &self,
                serializer: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::message::ErrorMessage::new(self).serialize(serializer)
            }
        }

        #[cfg(feature = "schemars")]
        $crate::__private::impl_json_schema!($type, |generator| {
            <$crate::message::ErrorMessage as $crate::__private::schemars::JsonSchema>::json_schema(
                generator,
            )
        });
    };
}
