//! The lints of keywords as they are written. A graph has only those that count.

use serde_json::Value;

use super::{Lint, LintKind};
use crate::json::join_pointer;
use crate::keywords::{self, KEYWORDS, Keyword, Operand, Role};
use crate::{Draft, Json, TypeSet};

/// Names that other tools define, or that are harmless, although each is near to a keyword.
const ESTABLISHED_NAMES: [&str; 6] =
    ["comment", "$comments", "defaults", "descriptions", "example", "titles"];

/// The misspelt and the ignored keywords in `document`, whose draft is `draft` unless it names one.
pub fn lint_keywords(document: &Value, draft: Draft) -> Vec<Lint> {
    let mut lints = Vec::new();
    visit_schema(document, "", draft, &mut lints);
    lints
}

fn visit_schema(schema: &Value, pointer: &str, outer_draft: Draft, lints: &mut Vec<Lint>) {
    let draft = outer_draft.detect(schema);
    if keywords::get_dialect_uri(draft).is_none() {
        return;
    }
    for (name, value) in schema.members() {
        let pointer = join_pointer(pointer, name);
        let Some(keyword) = keywords::find(name, draft) else {
            lints.extend(lint_unknown_keyword(name, value, draft, pointer));
            continue;
        };
        if let Some(cause) = explain_ignoring(keyword, schema, draft) {
            let message = format_args!("{name:?} has no effect, since {cause}");
            lints.push(Lint::new(pointer.clone(), LintKind::IgnoredKeyword, message));
        }
        if keyword.operand.is_schema_map() {
            for (name, schema) in value.members() {
                visit_schema(schema, &join_pointer(&pointer, name), draft, lints);
            }
        } else if keyword.operand.has_schemas() {
            visit_schema(value, &pointer, draft, lints);
            for (index, schema) in value.items().iter().enumerate() {
                visit_schema(schema, &format!("{pointer}/{index}"), draft, lints);
            }
        }
    }
}

fn lint_unknown_keyword(name: &str, value: &Value, draft: Draft, pointer: String) -> Option<Lint> {
    if let Some(keyword) = keywords::find_in_any_draft(name) {
        let message = format_args!("{name:?} has no effect in {}", get_draft_name(draft));
        return keyword
            .affects_validity()
            .then(|| Lint::new(pointer, LintKind::IgnoredKeyword, message));
    }
    if name.starts_with("x-") || name.len() > 32 || ESTABLISHED_NAMES.contains(&name) {
        return None;
    }
    let lower_case = name.to_lowercase();
    // The form of the value must fit too, so that `"note": "text"` is no misspelling of `not`.
    let is_plausible = |keyword: &&Keyword| {
        keyword.drafts.contains(&draft)
            && keyword.operand.accepts(value)
            && (keyword.name.len() > 3 || keyword.operand != Operand::String)
    };
    let distances = KEYWORDS.iter().filter(is_plausible).map(|keyword| {
        (strsim::osa_distance(&lower_case, &keyword.name.to_lowercase()), keyword.name)
    });
    let (_, meant) =
        distances.filter(|(distance, it)| *distance <= (it.len() / 5).clamp(1, 3)).min()?;
    let message = format_args!("unknown keyword {name:?}; did you mean {meant:?}?");
    Some(Lint::new(pointer, LintKind::MisspeltKeyword, message))
}

/// Why `keyword`, which `draft` has, asserts nothing in `schema`.
fn explain_ignoring(keyword: &Keyword, schema: &Value, draft: Draft) -> Option<String> {
    let has = |name| schema.get(name).is_some();
    if !keyword.affects_validity() || keyword.name == "$ref" {
        return None;
    }
    if draft <= Draft::Draft7 && schema["$ref"].is_string() {
        return Some(format!("{} ignores what stands beside \"$ref\"", get_draft_name(draft)));
    }
    let missing = match keyword.name {
        "then" | "else" if !has("if") => "there is no \"if\"",
        "if" if !has("then") && !has("else") && draft <= Draft::Draft7 => {
            "there is no \"then\" or \"else\""
        }
        "minContains" | "maxContains" if !has("contains") => "there is no \"contains\"",
        // Generators write `false` on every array.
        "additionalItems"
            if !schema["items"].is_array() && schema["additionalItems"].is_object() =>
        {
            "\"items\" is not an array"
        }
        "additionalItems" if !has("items") && schema["additionalItems"] == false => {
            "\"items\" is not an array"
        }
        // `format` also describes numbers, as in `int32`.
        _ if keyword.role == Role::Format => return None,
        _ => {
            let declared = schema.get("type")?;
            let names = declared.items().iter().chain([declared]).filter_map(Value::as_str);
            let types: TypeSet = names.filter_map(TypeSet::from_name).collect();
            let constrained = keyword.constrained_types;
            let name = constrained.names().next()?;
            return (!types.is_empty() && !types.intersects(constrained))
                .then(|| format!("it applies only to {name}s, and \"type\" is {declared}"));
        }
    };
    Some(missing.into())
}

fn get_draft_name(draft: Draft) -> &'static str {
    match draft {
        Draft::Draft4 => "draft 4",
        Draft::Draft6 => "draft 6",
        Draft::Draft7 => "draft 7",
        Draft::Draft201909 => "draft 2019-09",
        _ => "draft 2020-12",
    }
}
