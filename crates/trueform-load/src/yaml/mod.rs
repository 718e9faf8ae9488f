//! YAML 1.2 as JSON text, and the rules for YAML. [`syntax`](crate::syntax) is the entry point.

mod events;
mod json;
mod scalar;
mod tree;

use trueform_core::{Diagnostic, Finding, Limits};

use crate::syntax::{Document, ParseOptions, Syntax};
use events::Events;
use json::Writer;
use tree::{Kind, Tree};

trueform_core::catalogue! {
    SYNTAX = Error(Syntax) "yaml/syntax":
        "The text is not YAML.",
        "Indent with spaces, and quote a string that has `: ` or ` #` in it. Nothing after this \
         place is read.";
    NOT_JSON = Error(Syntax) "yaml/not-json":
        "A YAML value has no counterpart in JSON.",
        "JSON has no `.inf` or `.nan`, and its keys are strings. `<<` merges only mappings.";
    TAG_MISMATCH = Error(Syntax) "yaml/tag-mismatch":
        "A value does not fit its tag.",
        "`!!null`, `!!bool`, `!!int`, `!!float`, `!!str`, `!!seq` and `!!map` take only the values \
         of YAML 1.2's core schema. Correct the value, or remove the tag.";
    ALIASES = Error(Limit) "yaml/alias-limit":
        "Aliases make the file too large.",
        "With its aliases and merge keys written out, a file may take 1,024 times its size, but at \
         least 4 MiB and at most 32 MiB, plus 16 times its size. Nothing after this place is read.";
}

/// The bytes that a stream of `size` bytes may take with its aliases expanded. Repeating one mapping
/// in every item grows a file by a large constant factor. An alias bomb is tiny, so it gets little.
fn compute_budget(size: usize) -> usize {
    size.saturating_mul(1024).clamp(4 << 20, 32 << 20).saturating_add(size.saturating_mul(16))
}

/// Says how to spell a scalar that has the wrong type, whose JSON is `json`, and explains a `<<`.
pub(crate) fn add_advice(finding: &mut Finding, json: &[u8], merges_keys: bool) {
    if let Some(advice) = scalar::advice(finding, json) {
        finding.message.push_str(advice);
    }
    if !merges_keys && finding.pointer.ends_with("/<<") {
        finding.message += "; this format does not support YAML merge keys";
    }
}

/// The documents in `text`, which is at `offset` in its file. Empty ones are left out, but a text
/// with no other is one `null`.
pub(crate) fn parse(
    text: &str,
    offset: usize,
    limits: Limits,
    options: ParseOptions,
) -> Vec<Result<Document, Box<Diagnostic>>> {
    let masked_text = events::mask_characters(text);
    let mut events = Events::new(text, &masked_text, offset);
    let (mut all, mut budget) = (Vec::new(), compute_budget(text.len()));
    let (mut tree_count, mut second_offset) = (0, None);
    while budget > 0 {
        let next = Tree::next(&mut events);
        tree_count += 1;
        if let (2, Ok(Some(tree))) = (tree_count, &next) {
            second_offset = Some(tree.nodes.first().map_or(offset, |root| root.span.start));
        }
        let tree = match next {
            Ok(None) => break,
            Ok(Some(Tree { tag_error: Some(error), .. })) => {
                all.push(Err(error));
                continue;
            }
            Ok(Some(tree)) if tree.is_empty() => continue,
            Ok(Some(tree)) => tree,
            Err(fault) => {
                all.push(Err(explain_invisible_cause(fault, text.as_bytes(), offset)));
                break;
            }
        };
        let roots = match tree.kind(0) {
            Kind::Sequence(items) if options.splits_lists && !items.is_empty() => &items[..],
            _ => &[0],
        };
        all.extend(roots.iter().map_while(|root| {
            (budget > 0).then(|| Writer::new(&tree, limits, options, &mut budget).document(*root))
        }));
    }
    if all.is_empty() {
        let mut document = Document::new(Syntax::Yaml);
        document.push_token("null", offset..offset);
        all.push(Ok(document));
    }
    if let Some(Ok(first)) = all.first_mut() {
        first.second_document_offset = second_offset;
    }
    all
}

/// Rewords a syntax error whose cause is hard to see. `text` is at `offset` in its file.
fn explain_invisible_cause(
    mut error: Box<Diagnostic>,
    text: &[u8],
    offset: usize,
) -> Box<Diagnostic> {
    let (before, after) = text.split_at(error.span.start.saturating_sub(offset).min(text.len()));
    let nearby_lines = before
        .rsplit(|byte| *byte == b'\n')
        .take(2)
        .chain(after.split(|byte| *byte == b'\n').take(1));
    if after.starts_with(b"```") {
        error.finding.message = "found a Markdown code fence, expected YAML".into();
    } else if nearby_lines.map(String::from_utf8_lossy).any(|line| line.contains('\u{a0}')) {
        error.finding.message +=
            "; there is a no-break space nearby, which YAML does not take for a space";
    }
    error
}
