//! The doc comments, derives and other attributes of declarations.

use trueform_core::Value;

use super::Emitter;
use super::code::{concat_map, escape, quote, text_if};
use super::docs::{format_code_span, format_docs};
use crate::model::{Annotations, Definition, MAX_DOCUMENTED_BYTES, Origin, Variant};
use crate::options::strip_attribute;

/// The traits that every generated type has, whether derived or not.
const IMPLEMENTED: [&str; 7] =
    ["Clone", "Debug", "Deserialize", "Eq", "Hash", "PartialEq", "Serialize"];

const ORDERINGS: [&str; 2] = ["Ord", "PartialOrd"];

/// A longer note stays out of `#[deprecated]`, which repeats it in every warning.
const MAX_NOTE_LENGTH: usize = 200;

impl Emitter<'_> {
    /// Emits the derives `own`, which are separated by commas, and the options' derives and attributes.
    pub(super) fn emit_derives(&self, own: &str) -> String {
        self.emit_derives_except(own, &[])
    }

    /// As [`emit_derives`](Self::emit_derives), with the comparisons after `own` if they can be derived.
    pub(super) fn emit_comparable_derives(&self, compares_as_json: bool, own: &str) -> String {
        match compares_as_json {
            true => self.emit_derives_except(own, &ORDERINGS),
            false => self.emit_derives(&format!("{own}, PartialEq, Eq, Hash")),
        }
    }

    fn emit_derives_except(&self, own: &str, excluded: &[&str]) -> String {
        let is_new = |path: &&String| {
            let mut present = own.split(", ").chain(IMPLEMENTED).chain(excluded.iter().copied());
            !present.any(|name| name == get_trait_name(path))
        };
        let derives =
            concat_map(self.options.derives.iter().filter(is_new), |it| format!(", {it}"));
        let attributes =
            concat_map(&self.options.attributes, |it| format!("\n#[{}]", strip_attribute(it)));
        escape(&format!("#[derive({own}{derives})]{attributes}"))
    }

    /// Emits the comparisons of the type `name` of `definition`, if they cannot be derived.
    pub(super) fn emit_json_comparisons(&self, definition: &Definition, name: &str) -> String {
        let is_ordered =
            self.options.derives.iter().any(|it| ORDERINGS.contains(&get_trait_name(it)));
        let invocation = format!("@impl_eq_as_json!({name}{});", text_if(is_ordered, ", ordered"));
        text_if(definition.layout.compares_as_json, &invocation).into()
    }

    pub(super) fn get_non_exhaustive_attribute(&self) -> &'static str {
        let is_listed =
            self.options.attributes.iter().any(|it| strip_attribute(it) == "non_exhaustive");
        text_if(self.options.is_non_exhaustive && !is_listed, "#[non_exhaustive]\n")
    }

    /// Emits the docs of a type, which may be followed by further lines of docs.
    pub(super) fn emit_type_docs(&self, Definition { name, hint, .. }: &Definition) -> String {
        let parent =
            hint.parent.map(|id| format!("[`{0}`](super::{0})", self.definitions[id].name));
        let text = hint.docs.clone().unwrap_or_else(|| match (hint.origin, parent) {
            (Origin::Unchecked, Some(parent)) => {
                format!("The content of a {parent}, before it is checked.")
            }
            (Origin::Variant, Some(parent)) => format!("One form of a {parent}."),
            (_, Some(parent)) => format!("A part of a {parent}."),
            (_, None) => format!("The schema's `{name}`."),
        });
        format_docs(&text, 0) + &format_values(&hint.annotations, 0)
    }
}

fn get_trait_name(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

/// Returns the paragraphs of docs with the default and the examples.
pub(super) fn format_values(
    Annotations { default, examples, .. }: &Annotations,
    level: usize,
) -> String {
    let format_value = |value: &Value| format_code_span(&value.to_string());
    let default = default.iter().filter(|it| it.to_string().len() <= MAX_DOCUMENTED_BYTES);
    let default = default.map(|value| format!("Default: {}.", format_value(value)));
    let list = Vec::from_iter(examples.iter().map(format_value)).join(", ");
    let examples =
        examples.first().map(|_| format!("Example{}: {list}.", text_if(examples.len() > 1, "s")));
    concat_map(default.chain(examples), |text| format!("///\n{}", format_docs(&text, level)))
}

pub(super) fn format_deprecation(deprecation: &Option<String>) -> String {
    // rustdoc renders the note as Markdown.
    let is_plain = |note: &str| !note.contains(['<', '[', '\n']);
    concat_map(deprecation, |note| match note.len() {
        1..=MAX_NOTE_LENGTH if is_plain(note) => format!("#[deprecated = {}]\n", quote(note)),
        _ => "#[deprecated]\n".into(),
    })
}

/// Returns the docs and the attributes of `variant`. `fallback` is for one with no description.
pub(super) fn format_variant_docs<T>(
    variant: &Variant<T>,
    fallback: impl FnOnce() -> String,
) -> String {
    format_docs(&variant.docs.clone().unwrap_or_else(fallback), 1)
        + &format_deprecation(&variant.deprecation)
}
