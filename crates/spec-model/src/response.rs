//! What a GraphQL server sends back.

use std::fmt;

use serde::Serialize;
use trueform_core::codec::{
    self, Decode, DecodeObject, Encode, EncodeObject, Input, MemberReader, MemberWriter, Output,
};
use trueform_core::message::printable;

use crate::rules::NOT_A_RESPONSE;
use crate::{Error, Limits, Map, Text, Value, Violation};

/// A response whose `data` is a `D`. One that was read has data, errors, or both.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "{D}Response"))]
pub struct Response<D> {
    /// The data. Beside errors it is partial: a null in it may stand for a failure.
    pub data: Option<D>,
    /// What went wrong on the server.
    #[cfg_attr(feature = "schemars", schemars(with = "Option<Vec<ServerError>>"))]
    pub errors: Vec<ServerError>,
    /// Any further data from the server.
    pub extensions: Option<Map>,
}

/// One of a response's `errors`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ServerError {
    /// The server's message.
    pub message: Text,
    /// Its other members, such as `path`, `locations` and `extensions`.
    #[cfg_attr(feature = "schemars", schemars(skip))]
    pub details: Map,
}

/// All of a response's `errors`, as one error. It prints the first few.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct ServerErrors(pub Vec<ServerError>);

/// A response with whole data, as a mock server would send it.
impl<D> From<D> for Response<D> {
    fn from(data: D) -> Self {
        Self { data: Some(data), errors: Vec::new(), extensions: None }
    }
}

impl<D: Encode> Response<D> {
    /// Compact JSON.
    pub fn to_vec(&self) -> Vec<u8> {
        codec::to_vec(self)
    }
}

impl<D: Decode> Response<D> {
    /// Reads a response.
    ///
    /// # Errors
    ///
    /// If `json` is not JSON, has neither data nor errors, or has data that is not a `D`.
    pub fn from_slice(json: &[u8]) -> Result<Self, Error> {
        Self::from_slice_with(json, Limits::DEFAULT)
    }

    /// [`from_slice`](Self::from_slice) with other limits.
    pub fn from_slice_with(json: &[u8], limits: Limits) -> Result<Self, Error> {
        codec::from_slice(json, limits)
    }

    /// The data if it is whole, and else the errors.
    pub fn into_result(self) -> Result<D, ServerErrors> {
        self.data.filter(|_| self.errors.is_empty()).ok_or(ServerErrors(self.errors))
    }
}

impl ServerError {
    /// Its `extensions.code`, such as `GRAPHQL_VALIDATION_FAILED`.
    pub fn code(&self) -> Option<&str> {
        self.details.get("extensions")?["code"].as_str()
    }

    /// The names and indices that lead to the field that failed. It is empty if none did.
    pub fn path(&self) -> &[Value] {
        self.details.get("path").and_then(Value::as_array).unwrap_or_default()
    }
}

impl fmt::Display for ServerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.message))?;
        self.code().map_or(Ok(()), |code| write!(f, " [{}]", printable(code)))
    }
}

impl fmt::Display for ServerErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let printed: Vec<_> = self.0.iter().take(10).map(ServerError::to_string).collect();
        match self.0.len() - printed.len() {
            _ if printed.is_empty() => f.write_str("no message"),
            0 => f.write_str(&printed.join("; ")),
            more => write!(f, "{}; and {more} more", printed.join("; ")),
        }
    }
}

impl std::error::Error for ServerError {}

impl std::error::Error for ServerErrors {}

impl<D: Decode> DecodeObject for Response<D> {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let (mut data, mut errors, mut extensions) = (None, None::<Option<Vec<_>>>, None);
        while let Some(member) = reader.next_name()? {
            match &*member {
                "data" => reader.fill(&member, &mut data)?,
                "errors" => reader.fill(&member, &mut errors)?,
                "extensions" => reader.fill(&member, &mut extensions)?,
                _ => _ = reader.value::<Value>(&member)?,
            }
        }
        let response = Self {
            data: data.flatten(),
            errors: errors.flatten().unwrap_or_default(),
            extensions: extensions.flatten(),
        };
        if response.data.is_none() && response.errors.is_empty() {
            return Err(R::error(Violation::new(&NOT_A_RESPONSE, "found neither data nor errors")));
        }
        Ok(response)
    }
}

impl<D: Decode> Decode for Response<D> {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.object()
    }
}

impl<D: Encode> EncodeObject for Response<D> {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("data", &self.data)?;
        writer.optional("errors", &Some(&self.errors).filter(|errors| !errors.is_empty()))?;
        writer.optional("extensions", &self.extensions)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        self.write(writer)
    }
}

impl<D: Encode> Encode for Response<D> {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        output.object(self)
    }
}

impl Decode for ServerError {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        let mut details = Map::decode(input)?;
        match details.remove("message") {
            Some(Value::String(message)) => Ok(Self { message, details }),
            _ => Err(I::error(Violation::new(
                &NOT_A_RESPONSE,
                "found an error with no text as its message",
            ))),
        }
    }
}

impl Encode for ServerError {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        let mut members = self.details.clone();
        members.insert("message".into(), self.message.clone().into());
        output.map(&members)
    }
}

trueform_core::codec::impl_serde!([Data] Response<Data>);
trueform_core::codec::impl_serde!(ServerError);
