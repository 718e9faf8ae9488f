//! The type of each [`Choice`] of a struct, which is in that struct's file.

use super::Emitter;
use super::attributes::{format_deprecation, format_values};
use super::code::{concat_map, format_list, quote, text_if};
use super::docs::{format_code_span, format_docs};
use super::objects::get_variable;
use crate::identifier::{make_distinct, to_pascal_case, to_snake_case};
use crate::model::{Builtin, Choice, Definition, Generic, Member, Object, Role, Type};

/// An accessor must not hide a function of these names.
const RESERVED: [&str; 4] = ["clone", "from", "into", "new"];

/// A choice with its members.
pub(super) struct ChoiceView<'a> {
    pub(super) choice: &'a Choice,
    pub(super) members: Vec<&'a Member>,
    /// The name of the method that returns each member.
    pub(super) getters: Vec<String>,
}

pub(super) fn list_choices(object: &Object) -> Vec<ChoiceView<'_>> {
    let create_view = |(index, choice)| {
        let members: Vec<_> = object.members_with(Role::Chosen(index)).collect();
        let names: Vec<_> = members.iter().map(|member| member.identifier.clone()).collect();
        ChoiceView { choice, members, getters: make_distinct(&names, to_snake_case, &RESERVED) }
    };
    object.choices.iter().enumerate().map(create_view).collect()
}

impl ChoiceView<'_> {
    fn describe(&self) -> String {
        let quantity = match (self.choice.is_required(), self.choice.is_exclusive()) {
            (true, true) => "Exactly",
            (true, false) => "At least",
            (false, _) => "At most",
        };
        let names: Vec<_> = self.members.iter().map(|it| format_code_span(&it.name)).collect();
        format!("{quantity} one of the members {}.", names.join(", "))
    }

    pub(super) fn emit_field(&self) -> String {
        let Choice { name, identifier, .. } = self.choice;
        let ty = if self.choice.is_required() { name.clone() } else { format!("@Option<{name}>") };
        format!("{}pub {identifier}: {ty},\n", format_docs(&self.describe(), 1))
    }

    /// Emits the field with its value, once all members have been read.
    pub(super) fn emit_initializer(&self) -> String {
        let Choice { name, identifier, .. } = self.choice;
        let variables = self.members.iter().map(|member| get_variable(member));
        let arguments = format_list(variables, 40 + name.len() + identifier.len());
        format!("{identifier}: {name}::new({arguments}).map_err(R::error)?")
    }

    /// Emits the `Option` of a reference to `member`, if that is among its members.
    pub(super) fn emit_access(&self, member: &Member) -> Option<String> {
        let getter = &self.getters[self.members.iter().position(|it| it.name == member.name)?];
        let Choice { name, identifier, .. } = self.choice;
        Some(match self.choice.is_required() {
            true => format!("self.{identifier}.{getter}()"),
            false => format!("self.{identifier}.as_ref().and_then({name}::{getter})"),
        })
    }

    pub(super) fn list_variants(&self) -> Vec<String> {
        let names: Vec<_> = self.members.iter().map(|member| member.identifier.clone()).collect();
        make_distinct(&names, to_pascal_case, &["NAMES"])
    }
}

impl Emitter<'_> {
    pub(super) fn emit_choice(&self, owner: &Definition, view: &ChoiceView<'_>) -> String {
        let Choice { name, rules, .. } = view.choice;
        let (keyword, invocation, (declarations, rows)) = match view.choice.is_exclusive() {
            true => ("enum", "@impl_one_of", self.emit_choice_variants(view)),
            false => ("struct", "@impl_any_of", self.emit_choice_fields(view)),
        };
        format!(
            "{}///
            /// It is a part of a [`{}`], and no JSON value of its own.
            {}
            {}pub {keyword} {name} {{
                {declarations}
            }}

            {invocation}!({name}{}{} {{
                {rows}
            }});\n\n",
            format_docs(&view.describe(), 0),
            owner.name,
            self.emit_derives(&format!(
                "Clone, {}Debug, PartialEq, Eq, Hash",
                text_if(owner.layout.is_copy, "Copy, ")
            )),
            text_if(view.choice.is_exclusive(), self.get_non_exhaustive_attribute()),
            concat_map(rules.none, |rule| format!(", none = {rule}")),
            concat_map(rules.several, |rule| format!(", several = {rule}")),
        )
    }

    /// Returns the variants, and the rows of core's macro.
    fn emit_choice_variants(&self, view: &ChoiceView<'_>) -> (String, String) {
        let members = view.members.iter().zip(view.list_variants()).zip(&view.getters);
        members
            .map(|((member, variant), getter)| {
                let variant = format!("{variant}({})", self.emit_type_name(&member.ty));
                let row = format!("{} => {variant}, {getter};\n", quote(&member.name));
                (format!("{}{variant},\n", format_member_docs(member)), row)
            })
            .unzip()
    }

    /// Returns the fields, and the rows of core's macro.
    fn emit_choice_fields(&self, view: &ChoiceView<'_>) -> (String, String) {
        let words = view.getters.iter().map(|getter| getter.trim_end_matches('_')).flat_map(|it| {
            [format!("from {it}"), format!("{it} mut"), format!("set {it}"), format!("take {it}")]
        });
        let getters: Vec<_> = view.getters.iter().map(String::as_str).collect();
        let methods = make_distinct(&Vec::from_iter(words), to_snake_case, &getters);
        let members = view.members.iter().zip(getters).zip(methods.chunks(4));
        members
            .map(|((member, getter), methods)| {
                let ty = self.emit_type_name(&member.ty);
                let argument = match member.ty {
                    Type::Builtin(Builtin::Text | Builtin::Timestamp) => {
                        format!("impl @Into<{ty}>")
                    }
                    _ => self.emit_type_name(member.ty.strip(Generic::Box)),
                };
                let row = format!(
                    "{}{} => {getter}: {ty},\n{}({argument}), {};\n\n",
                    format_member_docs(member),
                    quote(&member.name),
                    methods[0],
                    methods[1..].join(", "),
                );
                (format!("{getter}: @Option<{ty}>,\n"), row)
            })
            .unzip()
    }
}

fn format_member_docs(member: &Member) -> String {
    let fallback = || format!("The member {}.", format_code_span(&member.name));
    format_docs(&member.docs.clone().unwrap_or_else(fallback), 1)
        + &format_values(&member.annotations, 1)
        + &format_deprecation(&member.annotations.deprecation)
}
