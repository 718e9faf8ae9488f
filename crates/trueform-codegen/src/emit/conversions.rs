//! Conversions between a variant of a tagged enum and the struct of the definition that it narrows.

use super::Emitter;
use super::code::{concat_map, format_fields, quote, text_if};
use crate::model::{Generic, Member, Object, Role, Shape, Tagged, Type};

impl Emitter<'_> {
    pub(super) fn emit_variant_conversions(&self, name: &str, tagged: &Tagged) -> String {
        let emit_pair = |index: usize| {
            let (variant, source) = (&tagged.variants[index], tagged.bases[index]?);
            let is_unique = tagged.bases.iter().filter(|it| **it == Some(source)).count() == 1;
            let base = &self.definitions[*self.declared_types.get(&source)?];
            let (Shape::Struct(base_object), (tag_value, object)) = (&base.shape, &variant.content)
            else {
                return None;
            };
            (is_unique && tagged.inner_name.is_none() && have_same_fields(base_object, object))
                .then_some(())?;
            let tag = base_object.members_with(Role::Own).find(|it| it.name == tagged.tag);
            let tag_field = match tag {
                Some(tag) => {
                    Some(format!("{}: {}", tag.identifier, self.emit_tag_value(tag, tag_value)?))
                }
                None => None,
            };
            let identifiers =
                Vec::from_iter(object.members_with(Role::Own).map(|it| it.identifier.clone()));
            let extra = || object.extra.iter().map(|_| "extra".to_owned());
            let cast =
                |field: &str| object.extra.as_ref().map(|_| format!("extra: @cast_extra({field})"));
            let moved =
                identifiers.iter().map(|it| format!("{it}: value.{it}")).chain(cast("value.extra"));
            let bindings = identifiers.iter().cloned().chain(extra());
            let fields =
                tag_field.into_iter().chain(identifiers.iter().cloned()).chain(cast("extra"));
            let (base, variant) = (&base.name, &variant.identifier);
            Some(format!(
                "/// The variant determines the tag, whichever one the value has.
                impl @From<@.{base}> for {name} {{
                    fn from({}value: @.{base}) -> Self {{
                        Self::{variant}{}
                    }}
                }}

                /// Any other variant is returned as the error.
                impl @TryFrom<{name}> for @.{base} {{
                    type Error = {name};

                    fn try_from(value: {name}) -> @Result<Self, {name}> {{
                        match value {{
                            {name}::{variant}{} => Ok(Self{}),
                            other => Err(other),
                        }}
                    }}
                }}\n\n",
                text_if(identifiers.is_empty() && object.extra.is_none(), "_"),
                format_fields(moved, 14 + variant.len()),
                format_fields(bindings, 50),
                format_fields(fields, 60),
            ))
        };
        concat_map((0..tagged.variants.len()).filter_map(emit_pair), |code| code)
    }

    /// Emits the value of the field for `tag` that stands for `text`.
    fn emit_tag_value(&self, tag: &Member, text: &str) -> Option<String> {
        (!tag.ty.is(Generic::Option)).then_some(())?;
        let value = match tag.ty {
            Type::TEXT => format!("{}.into()", quote(text)),
            _ => self.find_variant(&tag.ty, &text.into())?,
        };
        Some(if tag.is_required { value } else { format!("Some({value})") })
    }
}

/// Whether `base` has exactly the members of `variant`, with the same fields apart from the tag.
fn have_same_fields(base: &Object, variant: &Object) -> bool {
    let is_same = |member: &Member| {
        base.members.iter().find(|it| it.name == member.name).is_some_and(|it| {
            member.role == Role::Tag
                || (it.role, &it.identifier, &it.ty, it.is_required)
                    == (member.role, &member.identifier, &member.ty, member.is_required)
        })
    };
    base.members.len() == variant.members.len()
        && base.choices.len() + base.pattern_fields.len() == 0
        && base.extra == variant.extra
        && variant.members.iter().all(is_same)
}
