//! Joins the files of a module into one, with inline modules and string literals.

use std::collections::BTreeMap;

use super::index::{HEADER, INDEX_FILE, SKIP_RUSTFMT};

type Files = BTreeMap<String, String>;

/// Returns `mod.rs` with all that it declares and includes. Paths such as `super::` keep their meaning.
pub(crate) fn join_files(files: &Files) -> String {
    let mut output = String::from(HEADER);
    write_file(files, "mod.rs", "", &mut output);
    output
}

fn write_file(files: &Files, name: &str, indentation: &str, output: &mut String) {
    let text = files[name].strip_prefix(HEADER).unwrap_or(&files[name]);
    let is_kept =
        |line: &&str| *line != SKIP_RUSTFMT.trim_end() && !line.starts_with("// Includes: ");
    let mut lines = text.lines().filter(is_kept).peekable();
    if !indentation.is_empty() {
        lines.next_if(|line| line.is_empty());
    }
    for line in lines {
        let module = line.strip_prefix("mod ").and_then(|rest| rest.strip_suffix(';'));
        match module.map(|it| (it, format!("{it}.rs"))).filter(|it| files.contains_key(&it.1)) {
            Some((module, file)) => {
                *output += &format!("{indentation}mod {module} {{\n");
                write_file(files, &file, &format!("{indentation}    "), output);
                *output +=
                    &format!("{indentation}}}\n{}", if file == INDEX_FILE { "" } else { "\n" });
            }
            None if line == format!("#[path = \"{INDEX_FILE}\"]") => {
                *output += "#[rustfmt::skip]\n"
            }
            None if line.is_empty() && output.ends_with("\n\n") => {}
            None if line.is_empty() => output.push('\n'),
            None => {
                let inlined = inline_included_file(files, line);
                *output += &format!("{indentation}{}\n", inlined.as_deref().unwrap_or(line));
            }
        }
    }
}

/// Replaces the `include_str!` that ends `line`. The same text in a comment or inside a string literal
/// comes from the schema, and stays as it is.
fn inline_included_file(files: &Files, line: &str) -> Option<String> {
    let (prefix, rest) = line.split_once("include_str!(\"")?;
    let (name, suffix) = rest.split_once("\")")?;
    let text = files.get(name).filter(|_| !prefix.contains(['"', '/']))?;
    Some(format!("{prefix}{}{suffix}", quote_text(text)))
}

/// Returns a string literal, which is raw unless `text` has a character that rustc refuses there.
fn quote_text(text: &str) -> String {
    const MAX_HASH_COUNT: usize = 8;
    let needs_escape = |it| matches!(it, '\r' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut delimiters = (1..=MAX_HASH_COUNT).map(|count| "#".repeat(count));
    match delimiters.find(|hashes| !text.contains(&format!("\"{hashes}"))) {
        Some(hashes) if !text.contains(needs_escape) => format!("r{hashes}\"{text}\"{hashes}"),
        _ => format!("{text:?}"),
    }
}
