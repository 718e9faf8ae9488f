//! The constants and methods for single members: their only value, their default, and changing them.

use std::collections::BTreeSet;

use trueform_core::Value;

use super::Emitter;
use super::attributes::format_deprecation;
use super::code::{concat_map, quote, text_if};
use super::docs::{format_code_span, format_docs};
use crate::identifier::{make_distinct, to_snake_case};
use crate::layout::is_copy_type;
use crate::model::{Builtin, Generic, Member, Role, Shape, Type};

/// The constants of core's traits, which one of the same name would hide.
const TRAIT_CONSTANTS: [&str; 8] =
    ["asserts_formats", "format", "names", "patterns", "pointer", "schema", "tag", "variants"];

/// Returns the Rust literal for a string, a boolean or an integer.
pub(super) fn format_literal(value: &Value) -> String {
    match (value.as_str(), value.as_i64()) {
        (Some(text), _) => quote(text),
        (_, Some(integer)) if i32::try_from(integer).is_err() => format!("{integer}_i64"),
        (_, Some(integer)) => integer.to_string(),
        _ => value.to_string(),
    }
}

impl Emitter<'_> {
    /// Emits a constant or an accessor for each of `members` that needs one. They are fields of
    /// `Self`, or else of the variant that they come with.
    pub(super) fn emit_member_items<'m>(
        &self,
        owner: &str,
        members: impl Iterator<Item = (Option<&'m str>, &'m Member)>,
    ) -> String {
        let (constants, fields): (Vec<_>, Vec<_>) = members.partition(|it| it.1.constant.is_some());
        let get_words = |(variant, member): &(Option<&str>, &Member)| {
            format!("{} {}", variant.unwrap_or_default(), member.identifier)
        };
        let words = Vec::from_iter(constants.iter().map(get_words));
        let names = make_distinct(&words, to_constant_stem, &[]);
        let constants = concat_map(constants.iter().zip(names), |((_, member), name)| {
            self.emit_constant(member, &name.to_uppercase())
        });

        let has_default = |it: &(_, &Member)| {
            let is_field = matches!(it.1.role, Role::Own | Role::Shared) && !it.1.is_required;
            is_field && it.1.annotations.default.as_ref().is_some_and(|it| !it.is_null())
        };
        let fields = Vec::from_iter(fields.into_iter().filter(has_default));
        let words = Vec::from_iter(fields.iter().map(|it| get_words(it) + " or default"));
        let methods = concat_map(
            fields.iter().zip(make_distinct(&words, to_snake_case, &[])),
            |(it, name)| self.emit_default_accessor(it.1, it.0, &name).unwrap_or_default(),
        );
        let block = format!("impl {owner} {{\n{constants}{methods}}}");
        text_if(constants.len() + methods.len() > 0, &block).into()
    }

    fn emit_constant(&self, member: &Member, name: &str) -> String {
        let ty =
            if member.ty == Type::TEXT { "&str".into() } else { self.emit_type_name(&member.ty) };
        let text = format!(
            "The value of the member {}, which is always written.",
            format_code_span(&member.name)
        );
        let description = concat_map(&member.docs, |docs| format!("///\n{}", format_docs(docs, 1)));
        let value = concat_map(&member.constant, format_literal);
        format!("{}{description}pub const {name}: {ty} = {value};\n\n", format_docs(&text, 1))
    }

    fn emit_default_accessor(
        &self,
        member: &Member,
        variant: Option<&str>,
        name: &str,
    ) -> Option<String> {
        let (identifier, is_nullable) = (&member.identifier, member.ty.is(Generic::Option));
        let field =
            if variant.is_some() { identifier.clone() } else { format!("self.{identifier}") };
        let (ty, default) =
            (member.ty.strip(Generic::Option), member.annotations.default.as_ref()?);
        let contains_replaced = ty.has_replaced()
            || ty.list_named(false).any(|id| self.definitions[id].layout.contains_replaced);
        let (mut result, mut body) = if contains_replaced {
            // The user's type may refuse the default.
            (!is_nullable).then_some(())?;
            let unwrap = text_if(ty.is_wrapper(), ".map(@Wrapper::into_plain)");
            let (wrapper, json) = (self.emit_type_name(ty), quote(&default.to_string()));
            let default = format!("@decode_literal::<{wrapper}>({json}){unwrap}");
            let result = format!("@Result<{}, @Violation>", self.emit_plain_type_name(ty));
            (result, format!("{field}.clone().map_or_else(|| {default}, Ok)"))
        } else {
            let (result, [of_option, of_maybe], default) = self.plan_default(ty, default)?;
            match is_nullable {
                false => (result, format!("{field}{of_option}.unwrap_or({default})")),
                true => (
                    format!("@Option<{result}>"),
                    format!(
                        "match {field} {{\n@Maybe::Absent => Some({default}),\n_ => {field}{of_maybe},\n}}"
                    ),
                ),
            }
        };
        if let Some(variant) = variant {
            result = format!("@Option<{result}>");
            body = format!(
                "let Self::{variant} {{ {identifier}, .. }} = self else {{ return None }};\nSome({body})"
            );
        }
        let subject = concat_map(variant, |variant| format!(" of a [`Self::{variant}`]"));
        let text = format!(
            "The member {}{subject}, or its default if it is absent.",
            format_code_span(&member.name)
        );
        Some(format!(
            "{}{}pub fn {name}(&self) -> {result} {{\n{body}\n}}\n\n",
            format_docs(&text, 1),
            format_deprecation(&member.annotations.deprecation),
        ))
    }

    /// Returns the type that an accessor returns, the calls that give an `Option` of it from an
    /// `Option` and from a `Maybe`, and the expression for `default`.
    fn plan_default(&self, ty: &Type, default: &Value) -> Option<(String, [&str; 2], String)> {
        use Builtin::{Bool, I64, Narrow, U64};
        const COPIED: [&str; 2] = ["", ".get().copied()"];
        const DEREFERENCED: [&str; 2] = [".as_deref()"; 2];
        let name = self.emit_type_name(ty.strip(Generic::Box));
        let decoded = || {
            let json = quote(&default.to_string());
            has_only_small_integers(default).then(|| format!("@default_value!({name}, {json})"))
        };
        Some(match ty {
            Type::Builtin(Bool) => (name, COPIED, default.to_string()),
            Type::Builtin(I64 | Narrow(_)) => (name, COPIED, default.as_i64()?.to_string()),
            Type::Builtin(U64) => (name, COPIED, default.as_u64()?.to_string()),
            Type::Builtin(Builtin::Text) => ("&str".into(), DEREFERENCED, quote(default.as_str()?)),
            Type::Generic(Generic::Box, _) => (format!("&{name}"), DEREFERENCED, decoded()?),
            Type::Generic(Generic::Vec, items) => {
                let is_empty = default.as_array()?.is_empty();
                let default = if is_empty { "&[]".into() } else { decoded()? };
                (format!("&[{}]", self.emit_type_name(&items[0])), DEREFERENCED, default)
            }
            _ if is_copy_type(ty, self.definitions) => {
                let variant = self.find_variant(ty, default);
                (name.clone(), COPIED, variant.or_else(|| Some(format!("*{}", decoded()?)))?)
            }
            _ => (format!("&{name}"), [".as_ref()", ".get()"], decoded()?),
        })
    }

    /// Returns the path of the variant of the enum `ty` that stands for `value`.
    pub(super) fn find_variant(&self, ty: &Type, value: &Value) -> Option<String> {
        let Type::Named(id) = ty else { return None };
        let Shape::Enumeration(enumeration) = &self.definitions[*id].shape else { return None };
        let variant = enumeration.variants.iter().find(|it| it.content.0 == *value)?;
        Some(format!("{}::{}", self.emit_type_name(ty), variant.identifier))
    }

    /// Emits, for the checked wrapper `owner` around `inner`, a method that returns a mutable
    /// reference to each member whose value the predicate does not read.
    pub(super) fn emit_mutable_accessors(
        &self,
        owner: &str,
        inner: &Type,
        inspected: &BTreeSet<&str>,
    ) -> String {
        let Type::Named(id) = inner.strip(Generic::Box) else { return String::new() };
        let mut members = match &self.definitions[*id].shape {
            Shape::Struct(object) => Vec::from_iter(object.members_with(Role::Own)),
            Shape::Tagged(tagged) => Vec::from_iter(tagged.members_with(Role::Shared)),
            _ => Vec::new(),
        };
        members.retain(|it| !inspected.contains(it.name.as_str()) && it.ty != Type::NEVER);
        let words = Vec::from_iter(members.iter().map(|it| format!("{} mut", it.identifier)));
        let names = make_distinct(&words, to_snake_case, &["as_mut", "borrow_mut"]);
        let methods = concat_map(members.iter().zip(names), |(member, name)| {
            let (field, present) = (&member.identifier, member.ty.strip(Generic::Option));
            let (ty, is_boxed) =
                (self.emit_plain_type_name(present.strip(Generic::Box)), present.is(Generic::Box));
            let (result, body) = match (member.is_required, member.ty.is(Generic::Option)) {
                (true, false) => (format!("&mut {ty}"), format!("&mut self.0.{field}")),
                (true, true) => (
                    format!("&mut {}", self.emit_field_type(member)),
                    format!("&mut self.0.{field}"),
                ),
                (false, is_nullable) => {
                    let call = match (is_nullable, is_boxed) {
                        (false, false) => "as_mut()",
                        (false, true) => "as_deref_mut()",
                        (true, false) => "get_mut()",
                        (true, true) => "get_mut().map(|value| &mut **value)",
                    };
                    (format!("@Option<&mut {ty}>"), format!("self.0.{field}.{call}"))
                }
            };
            let text =
                format!("The member {}, for changing it in place.", format_code_span(&member.name));
            format!(
                "{}{}pub fn {name}(&mut self) -> {result} {{\n{body}\n}}\n\n",
                format_docs(&text, 1),
                format_deprecation(&member.annotations.deprecation),
            )
        });
        text_if(!methods.is_empty(), &format!("impl {owner} {{\n{methods}}}")).into()
    }
}

fn to_constant_stem(text: &str) -> String {
    let name = to_snake_case(text);
    let stem = name.trim_end_matches('_');
    // In uppercase, a single letter can also be the name of a variant.
    let is_taken =
        TRAIT_CONSTANTS.contains(&stem) || stem.matches(char::is_alphabetic).count() == 1;
    format!("{stem}{}", text_if(is_taken, "_value"))
}

/// An integer field refuses one past 64 bits, although the schema accepts it.
fn has_only_small_integers(value: &Value) -> bool {
    match value {
        Value::Number(number) => !number.is_integer() || number.as_i64().is_some(),
        Value::Array(items) => items.iter().all(has_only_small_integers),
        Value::Object(members) => members.values().all(has_only_small_integers),
        _ => true,
    }
}
