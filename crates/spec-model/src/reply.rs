//! What comes back over HTTP, which need not be a GraphQL response.

use trueform_core::codec::Decode;

use crate::{ClientError, Limits, Response, ServerErrors, Value};

pub(crate) struct Reply<'a> {
    pub(crate) status: u16,
    pub(crate) content_type: Option<String>,
    pub(crate) body: std::borrow::Cow<'a, [u8]>,
}

impl Reply<'_> {
    /// The response, if the status is one of success and the data is a `D`.
    pub(crate) fn read<D: Decode>(&self, limits: Limits) -> Result<Response<D>, ClientError> {
        let status = self.status;
        let misfit = match Response::from_slice_with(&self.body, limits) {
            Ok(response) if self.is_success() => return Ok(response),
            decoded => decoded.err(),
        };
        let errors = match Response::<Value>::from_slice_with(&self.body, limits) {
            Ok(response) => response.errors,
            Err(cause) => {
                let text = String::from_utf8_lossy(&self.body).trim().to_owned();
                let text = Some(text).filter(|text| !text.starts_with('<'));
                let content_type = self.content_type.clone();
                return Err(ClientError::NotGraphQl { status, content_type, text, cause });
            }
        };
        let misfit = misfit.filter(|_| errors.is_empty() && self.is_success());
        Err(misfit.map_or(
            ClientError::Server { status, errors: ServerErrors(errors) },
            ClientError::Data,
        ))
    }

    fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }
}
