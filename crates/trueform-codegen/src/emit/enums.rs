//! Enums of listed values.

use super::Emitter;
use super::attributes::format_variant_docs;
use super::code::{concat_map, quote, text_if};
use super::docs::format_code_span;
use crate::model::{Constant, Enumeration};

impl Emitter<'_> {
    pub(super) fn emit_enumeration(&self, name: &str, enumeration: &Enumeration) -> String {
        let (variants, is_open) =
            (&enumeration.variants, enumeration.unlisted_min_length.is_some());
        let (has_default, has_only_strings) =
            (variants.len() == 1 && !is_open, enumeration.has_only_strings());
        let get_text = |Constant { content: (value, _), .. }: &Constant| {
            value
                .as_str()
                .filter(|_| has_only_strings)
                .map_or_else(|| value.to_string(), String::from)
        };
        let declarations = concat_map(variants, |it| {
            let docs = format_variant_docs(it, || format!("{}.", format_code_span(&get_text(it))));
            format!("{docs}{}{},\n", text_if(has_default, "#[default]\n"), it.identifier)
        });
        let invocation = match enumeration.unlisted_min_length {
            None if has_only_strings => format!("@impl_enum!({name}"),
            None => format!("@impl_constants!({name}"),
            Some(length) => {
                format!("@impl_vocabulary!({name}{}", text_if(length == 0, ", allows_empty = true"))
            }
        };
        format!(
            "{}
            {}pub enum {name} {{
                {declarations}{}
            }}

            {invocation} {{
                {}
            }});",
            self.emit_derives(&format!(
                "Clone, {}Debug, {}PartialEq, Eq, PartialOrd, Ord, Hash",
                text_if(!is_open, "Copy, "),
                text_if(has_default, "Default, "),
            )),
            self.get_non_exhaustive_attribute(),
            text_if(is_open, "/// Any other value, kept as it is.\nOther(@Unlisted<Self>),"),
            concat_map(variants, |it| format!("{} = {},\n", it.identifier, quote(&get_text(it)))),
        )
    }
}
