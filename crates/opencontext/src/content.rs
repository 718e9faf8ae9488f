//! An object's content, as a type of the caller's.

use serde::Serialize;
use serde::de::DeserializeOwned;
use trueform_core::codec;

use crate::{Content, Violation};

impl Content {
    /// The JSON that serde_json writes for `value`.
    ///
    /// ```
    /// use opencontext::Content;
    ///
    /// #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    /// struct Plan {
    ///     seats: u32,
    /// }
    ///
    /// let content = Content::from_serde(&Plan { seats: 12 })?;
    /// assert_eq!(content.to_serde::<Plan>()?, Plan { seats: 12 });
    /// assert!(Content::from_serde(&12).is_err() && content.to_serde::<String>().is_err());
    /// # Ok::<(), opencontext::Violation>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it cannot be serialised, or is not a string, an object or an array.
    pub fn from_serde(value: &(impl Serialize + ?Sized)) -> Result<Self, Violation> {
        codec::from_serde(value)
    }

    /// The content as a `T`.
    ///
    /// # Errors
    ///
    /// If it does not fit that type.
    pub fn to_serde<T: DeserializeOwned>(&self) -> Result<T, Violation> {
        codec::to_serde(self)
    }
}
