//! Tools for writing Rust as text.
//!
//! Templates are written as the code that they produce, at any indentation. In them `@name` is an
//! item of the standard library or of core, and `@.Name` is a generated type. [`resolve_names`]
//! imports both.

use std::collections::{BTreeMap, BTreeSet};

use crate::naming::library::{IMPORTED, PRELUDE, find_module};

/// The module of every `@name` that is not public.
const PRIVATE_MODULE: &str = "trueform_core::__private";

/// The width of the lines of a list that does not fit on one line.
const LIST_WIDTH: usize = 84;

/// Stands for an `@` from the schema until the names are resolved.
const ESCAPED_AT: &str = "\u{1}";

pub(super) fn concat_map<T>(
    items: impl IntoIterator<Item = T>,
    emit: impl FnMut(T) -> String,
) -> String {
    items.into_iter().map(emit).collect()
}

pub(super) fn text_if(condition: bool, code: &str) -> &str {
    if condition { code } else { "" }
}

/// Keeps `text` from being read as a part of the template.
pub(super) fn escape(text: &str) -> String {
    text.replace('@', ESCAPED_AT)
}

/// Returns a string literal, which is raw where that saves escapes.
pub(super) fn quote(text: &str) -> String {
    let is_plain = text.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
    escape(&match text {
        _ if is_plain && text.contains('\\') && !text.contains('"') => format!("r\"{text}\""),
        _ if is_plain && text.contains('"') && !text.contains("\"#") => format!("r#\"{text}\"#"),
        _ => format!("{text:?}"),
    })
}

/// Returns what stands between the brackets of a list. `margin` is the width of the rest of its line.
pub(super) fn format_list(items: impl IntoIterator<Item = String>, margin: usize) -> String {
    let items: Vec<_> = items.into_iter().collect();
    let one_line = items.join(", ");
    if one_line.len() + margin <= LIST_WIDTH + 12 {
        return one_line;
    }
    // Fields with values are easier to read on a line each.
    let is_packed = !items.iter().any(|item| item.contains(": "));
    let mut lines = Vec::<String>::new();
    for item in items {
        match lines.last_mut().filter(|line| is_packed && line.len() + item.len() < LIST_WIDTH) {
            Some(line) => *line += &format!(" {item},"),
            None => lines.push(item + ","),
        }
    }
    format!("\n{}\n", lines.join("\n"))
}

/// Returns the fields of a struct in braces, with the space before them.
pub(super) fn format_fields(fields: impl IntoIterator<Item = String>, margin: usize) -> String {
    match format_list(fields, margin + 5) {
        fields if fields.is_empty() => " {}".into(),
        fields if fields.contains('\n') => format!(" {{{fields}}}"),
        fields => format!(" {{ {fields} }}"),
    }
}

pub(super) fn format_import<'n>(module: &str, names: impl IntoIterator<Item = &'n str>) -> String {
    let names: Vec<_> = names.into_iter().map(String::from).collect();
    match &names[..] {
        [] => String::new(),
        [only] => format!("use {module}::{only};\n"),
        _ => format!("use {module}::{{{}}};\n", format_list(names, module.len() + 5)),
    }
}

/// Returns `code`, which declares `own_types`, with its imports. Also returns the names that it
/// imports from the root of core.
pub(super) fn resolve_names(code: &str, own_types: &[String]) -> (String, Vec<String>) {
    fn get_name(part: &str) -> &str {
        part.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
    }
    let mut parts = code.split('@');
    let mut body = parts.next().unwrap_or_default().to_owned();
    let is_own = |name: &str| own_types.iter().any(|own| own == name);
    let generated = parts.clone().filter_map(|part| part.strip_prefix('.')).map(get_name);
    let siblings: BTreeSet<_> = generated.filter(|name| !is_own(name)).collect();

    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for part in parts {
        let (name, prelude) = (get_name(part), find_module(&PRELUDE, get_name(part)));
        let module = prelude.or(find_module(&IMPORTED, name)).unwrap_or(PRIVATE_MODULE);
        if siblings.contains(name) || is_own(name) {
            body += &format!("{module}::");
        } else if prelude.is_none() && !name.is_empty() {
            imports.entry(module).or_default().insert(name);
        }
        body += part.strip_prefix('.').unwrap_or(part);
    }
    let get_names = |module| imports.get(module).into_iter().flatten().copied();
    let [std, private, core] =
        ["std::num", PRIVATE_MODULE, "trueform_core"].map(|it| format_import(it, get_names(it)));
    let code = format!("{std}\n{private}{core}\n{}\n{body}", format_import("super", siblings));
    (code, get_names("trueform_core").map(String::from).collect())
}

/// Indents each line by the brackets that are open, and leaves single blank lines between items.
pub(super) fn indent(code: &str) -> String {
    let (mut text, mut depth, mut has_gap) = (String::new(), 0_usize, false);
    for line in code.lines().map(str::trim) {
        if line.is_empty() {
            has_gap = true;
            continue;
        }
        let (closes, is_after_opening) =
            (line.starts_with(['}', ')', ']']), text.is_empty() || text.ends_with("{\n"));
        text += text_if(std::mem::take(&mut has_gap) && !closes && !is_after_opening, "\n");
        depth = depth.saturating_sub(closes.into());
        let level = depth + usize::from(line.starts_with('.') && !line.starts_with(".."));
        text += &format!("{:1$}{line}\n", "", 4 * level);
        depth += usize::from(line.ends_with(['{', '(', '[']) && !line.starts_with("//"));
    }
    text.replace(ESCAPED_AT, "@")
}
