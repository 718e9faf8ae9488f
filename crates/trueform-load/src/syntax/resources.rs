//! A YAML stream of Kubernetes resources as one document.

use trueform_core::Limits;
use trueform_schema::document::is_crd;

use super::{Document, ParseOptions, ParseResult, Syntax, compute_file_limits, parse_documents};

/// Returns the only document in `text`, or else a Kubernetes `List` of its CRDs. The other resources
/// of the stream, which may be secrets, are dropped.
pub(crate) fn parse_schema_document(text: &[u8], syntax: Syntax) -> ParseResult {
    let limits = compute_file_limits(syntax, Limits::DEFAULT);
    let documents = parse_documents(text, syntax, limits, ParseOptions::default());
    let holds_crd = |it: &Document| serde_json::from_slice(it.json()).is_ok_and(|it| is_crd(&it));
    if documents.len() == 1 || !documents.iter().flatten().any(holds_crd) {
        return Document::take_only(documents);
    }
    let documents: Vec<_> = documents.into_iter().collect::<Result<_, _>>()?;
    let mut list = Document::new(syntax);
    list.merges_keys = true;
    list.push_token(r#"{"apiVersion":"v1","kind":"List","items":["#, 0..0);
    for (index, document) in documents.into_iter().filter(holds_crd).enumerate() {
        list.push_separator(index);
        list.push_document(document);
    }
    list.json.extend(b"]}");
    Ok(list)
}
