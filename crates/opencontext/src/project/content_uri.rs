//! Content that an object keeps in another file or at a remote URI.

use std::path::Path;

use trueform_core::ErrorKind;
use trueform_core::message::quote;

use super::file::fill;
use super::folder::{Folder, get_scheme};
use crate::rules::{DISABLED_ADAPTER, UNKNOWN_SCHEME, UNREADABLE_FILE, UNTRUSTED_CANONICAL};
use crate::{Finding, Limits, Map, Trust, Value};

/// The schemes other than `file` for which upstream has an adapter.
const REMOTE_SCHEMES: [&str; 4] = ["git", "http", "https", "sqlite"];

/// Loads the `content_uri` of the objects of one project.
pub(super) struct ContentLoader<'a> {
    pub(super) folder: &'a Folder,
    /// The manifest's `adapters`.
    pub(super) adapters: &'a Value,
    pub(super) limits: Limits,
}

impl ContentLoader<'_> {
    /// Sets the content in `members` if `uri` is local, and then returns its entry for `sources`.
    /// A remote `uri` is only checked.
    pub(super) fn load_content(
        &self,
        uri: &str,
        members: &mut Map,
    ) -> Result<Option<Map>, Finding> {
        let scheme = get_scheme(uri);
        let adapter = scheme.as_ref().map_or(&Value::Null, |it| &self.adapters[it.as_str()]);
        let adapter_trust = parse_trust(&adapter["trust"]);
        match scheme.as_deref() {
            Some(scheme) if scheme != "file" && !REMOTE_SCHEMES.contains(&scheme) => {
                let message = format!(
                    "found {}, expected a file, git, http, https or sqlite URI",
                    quote(uri)
                );
                Err(UNKNOWN_SCHEME.at("", message))
            }
            Some(scheme) if adapter["enabled"].as_bool() == Some(false) => {
                let message =
                    format!("{} needs `adapters.{scheme}`, which is disabled", quote(uri));
                Err(DISABLED_ADAPTER.at("", message))
            }
            None | Some("file") => self.read_file(uri, adapter_trust, members).map(Some),
            Some(scheme) => {
                let default_trust = scheme.starts_with("http").then_some(Trust::Untrusted);
                let is_canonical = members["authority"].as_str() == Some("canonical");
                if is_canonical && adapter_trust.or(default_trust) == Some(Trust::Untrusted) {
                    let message = format!("this is canonical, but {} is untrusted", quote(uri));
                    return Err(UNTRUSTED_CANONICAL.at("", message));
                }
                Ok(None)
            }
        }
    }

    fn read_file(
        &self,
        uri: &str,
        trust: Option<Trust>,
        members: &mut Map,
    ) -> Result<Map, Finding> {
        let path = self.folder.relative(uri)?;
        let contents = self.folder.read(&path, self.limits)?;
        let (text, mut source, media_type) =
            (contents.text?, contents.source, get_media_type(&path));
        let is_json = media_type == "application/json";
        let content = match is_json.then(|| Value::from_slice_with(text.as_bytes(), self.limits)) {
            Some(Ok(value)) => value,
            // Upstream parses such a file, so passing it on as text would skip its redaction.
            Some(Err(error)) if error.kind() != ErrorKind::Syntax => {
                let (line, code) = (error.line().unwrap_or(1), error.code());
                let message = format!("cannot read {} as JSON: {code} on line {line}", quote(uri));
                return Err(UNREADABLE_FILE.at("", message));
            }
            _ => text.into(),
        };
        members.insert("content".into(), content);
        fill(members, [("content_type", media_type.into())]);
        source.insert("uri".into(), uri.into());
        if let Some(trust) = trust {
            source.insert("trust".into(), trust.as_str().into());
            // `Trust` is ordered from the most trusted to the least.
            if parse_trust(&members["trust"]).is_some_and(|declared| declared < trust) {
                members.insert("trust".into(), trust.as_str().into());
            }
        }
        Ok(source)
    }
}

fn parse_trust(value: &Value) -> Option<Trust> {
    value.as_str()?.parse().ok()
}

/// The `content_type` that upstream derives from the extension of `path`.
pub(super) fn get_media_type(path: &Path) -> &'static str {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "csv" => "text/csv",
        "htm" | "html" => "text/html",
        "json" => "application/json",
        "txt" => "text/plain",
        "yaml" | "yml" => "application/yaml",
        _ => "text/markdown",
    }
}
