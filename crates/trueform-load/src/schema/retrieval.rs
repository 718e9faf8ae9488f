//! The parts of a schema that have a URL and no file.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use jsonschema::Draft;
use trueform_core::Diagnostic;
use trueform_schema::references::{
    Reference, find_resource_uris, resolve_document_uri, strip_fragment,
};

use super::files::{Files, Source, get_document_uri};
use crate::retriever::is_same_origin;
use crate::{Request, Resource, RetrieveError, Retriever, is_http_url};

/// The URL that had the resource, with the resource.
type RetrieveResult = Result<(String, Arc<Resource>), Arc<RetrieveError>>;

impl Source {
    /// Parses `resource`, which `url` gave for a reference to `uri`.
    pub(super) fn parse_resource(
        url: &str,
        resource: &Resource,
        uri: &str,
        draft: Draft,
    ) -> Result<Self, Box<Diagnostic>> {
        let mut source = Self::parse(Path::new(url), &resource.bytes, false, uri, draft)?;
        let final_url = resource.redirect_url.as_deref().unwrap_or(url);
        source.url = Some(final_url.into());
        if final_url == uri || source.base != uri {
            return Ok(source);
        }
        // Without an `$id`, the base is where the redirects ended (RFC 3986, section 5.1.3).
        for reference in source.references.iter_mut().filter(|it| it.base_uri == uri) {
            let Some(path) = get_relative_path(reference) else { continue };
            reference.text = resolve_document_uri(final_url, path) + &reference.text[path.len()..];
            source.json.pointer_mut(&reference.pointer).into_iter().for_each(|written| {
                *written = reference.text.as_str().into();
            });
            source.has_normalized_references = true;
        }
        Ok(source)
    }
}

fn get_relative_path(reference: &Reference) -> Option<&str> {
    Some(strip_fragment(&reference.text))
        .filter(|path| !path.is_empty() && jsonschema::uri::is_relative(path))
}

impl Files {
    /// Retrieves `uri`. `None` if it is no URL, or there is no retriever. The error is that of the
    /// first URL that was tried.
    pub(super) fn retrieve_remote(&self, uri: &str) -> Option<RetrieveResult> {
        let retriever = self.options.retriever.as_deref()?;
        let mut first_error = None;
        for request in self.list_requests(uri, retriever) {
            let error = match retriever.retrieve(&request) {
                Ok(resource) => return Some(Ok((request.url, resource))),
                Err(error) => error,
            };
            if retriever.is_pinned(&request.url) || matches!(*error, RetrieveError::Timeout(_)) {
                return Some(Err(error));
            }
            first_error.get_or_insert(error);
        }
        first_error.map(Err)
    }

    /// The URLs that may have `uri`, in the order to try them: itself, the sibling of a document whose
    /// `$id` is not where it is served, and each of those with `.json`. A pinned one comes first.
    fn list_requests(&self, uri: &str, retriever: &dyn Retriever) -> Vec<Request> {
        let referrers = self.sources.iter().filter_map(|source| {
            let mut references = source.references.iter().filter(|it| !it.text.starts_with('#'));
            let reference = references.find(|it| get_document_uri(it) == uri)?;
            Some((source.url.as_deref()?, reference))
        });
        let referrers = Vec::from_iter(referrers);
        let siblings = referrers
            .iter()
            .filter_map(|(url, it)| Some(resolve_document_uri(url, get_relative_path(it)?)));
        let mut urls = Vec::from_iter(std::iter::once(uri.to_owned()).chain(siblings.take(1)));
        urls.dedup();
        urls.retain(|url| is_http_url(url));
        let bare = urls
            .iter()
            .filter(|url| !url.rsplit('/').next().is_some_and(|it| it.contains(['.', '?'])));
        urls.extend(Vec::from_iter(bare.map(|url| format!("{url}.json"))));
        urls.sort_by_key(|url| !retriever.is_pinned(url));
        let create_request = |url: String| {
            let is_trusted = referrers.iter().any(|(referrer, _)| self.is_trusted(&url, referrer));
            Request { url, is_trusted }
        };
        urls.into_iter().map(create_request).collect()
    }

    /// The trust in the root's URL extends to references that stay within its origin.
    fn is_trusted(&self, url: &str, referrer_url: &str) -> bool {
        let root_url = self.sources[0].path.to_str().filter(|_| self.options.trusts_root_url);
        root_url.is_some_and(|root| is_same_origin(root, url) && is_same_origin(root, referrer_url))
    }

    /// Starts on all that the latest source refers to, since the bundler asks for one at a time.
    pub(super) fn prefetch_references(&self) {
        let (Some(retriever), Some(source)) = (&self.options.retriever, self.sources.last()) else {
            return;
        };
        let external =
            source.references.iter().filter(|it| !it.is_dialect && !it.text.starts_with('#'));
        // A file's relative references lead to files.
        let external =
            external.filter(|it| source.url.is_some() || get_relative_path(it).is_none());
        let mut uris: BTreeSet<_> = external.map(get_document_uri).collect();
        if uris.len() < 2 {
            return;
        }
        for known in &self.sources {
            find_resource_uris(&known.json, &known.uri, known.draft).iter().for_each(|uri| {
                uris.remove(uri);
            });
        }
        uris.retain(|uri| {
            !uri.contains("://json-schema.org/") && matches!(self.options.find_path(uri), Ok(None))
        });
        let requests =
            uris.iter().filter_map(|uri| self.list_requests(uri, &**retriever).into_iter().next());
        retriever.prefetch(&Vec::from_iter(requests));
    }
}
