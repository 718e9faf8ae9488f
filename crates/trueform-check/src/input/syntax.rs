//! What a file's extension says about its syntax.

use std::borrow::Cow;
use std::path::Path;

use trueform_load::syntax::Syntax;

/// Ignores a final `.gz`.
pub(super) fn detect_syntax(path: &Path) -> Option<Syntax> {
    Syntax::from_path(&strip_gzip_extension(path))
}

/// The name of a syntax that has no parser here. No other is guessed for such a file.
pub(super) fn find_unsupported_syntax(path: &Path) -> Option<&'static str> {
    Some(match strip_gzip_extension(path).extension()?.to_str()?.to_lowercase().as_str() {
        "xml" => "XML",
        "html" | "htm" => "HTML",
        "ini" => "INI",
        "properties" => "a properties file",
        "hcl" | "tf" => "HCL",
        "csv" | "tsv" => "CSV",
        _ => return None,
    })
}

fn strip_gzip_extension(path: &Path) -> Cow<'_, Path> {
    match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("gz") => path.with_extension("").into(),
        _ => path.into(),
    }
}
