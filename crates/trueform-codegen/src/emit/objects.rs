//! Structs, and the parts that the variants of a tagged enum have in common with them.
//!
//! One `read` serves `Record::from_slice` and `Deserialize` alike. For the canonical writer the
//! members are sorted here, and not at run time.

use super::Emitter;
use super::accessors::format_literal;
use super::attributes::{format_deprecation, format_values};
use super::choices::{ChoiceView, list_choices};
use super::code::{concat_map, format_fields, format_list, quote, text_if};
use super::constraints::emit_text_checks;
use super::docs::{format_code_span, format_docs};
use super::statements::format_closure;
use crate::model::{
    Definition, Generic, Member, Object, PatternField, Role, TextConstraints, Type,
};

/// The variables that generated code has for itself.
const VARIABLES: [&str; 3] = ["member", "reader", "writer"];

impl Emitter<'_> {
    pub(super) fn emit_struct(
        &self,
        definition: &Definition,
        object: &Object,
        constructor: String,
    ) -> String {
        let name = &definition.name;
        let (choices, has_default) = (list_choices(object), !self.needs_constructor(object));
        let fields = concat_map(&choices, ChoiceView::emit_field)
            + &concat_map(object.members_with(Role::Own), |it| self.emit_field(it, "pub ", 1))
            + &concat_map(object.pattern_fields.iter().zip(1..), |(it, number)| {
                self.emit_pattern_field(it, number)
            })
            + &self.emit_extra_field(object, "pub ", "Self");
        let (copy, default) =
            (text_if(definition.layout.is_copy, ", Copy"), text_if(has_default, ", Default"));
        let derives = format!("Clone{copy}, Debug{default}");
        let declaration = format!(
            "{}
            pub struct {name} {{{}{fields}}}",
            self.emit_comparable_derives(definition.layout.compares_as_json, &derives),
            text_if(!fields.is_empty(), "\n"),
        );
        let read = format!(
            "impl @DecodeObject for {name} {{
                fn read<R: @MemberReader>(reader: &mut R) -> @Result<Self, R::Error> {{
                    {}Ok(Self{})
                }}
            }}",
            self.emit_member_loop(object, "<Self as @KnownMembers>::NAMES"),
            format_fields(list_initializers(object), 20),
        );
        let emit_value = |member: &Member| {
            let chosen = choices.iter().find_map(|choice| choice.emit_access(member));
            format!("&{}", chosen.unwrap_or_else(|| format!("self.{}", member.identifier)))
        };
        let bodies = [false, true].map(|is_sorted| self.emit_writes(object, is_sorted, emit_value));
        let maps =
            object.list_map_fields().into_iter().map(|it| format!("writer.members(&self.{it})"));
        let (names, write) =
            (emit_known_members(name, object), emit_encode_object(name, bodies, maps.collect()));
        let invocation = emit_impl_object(definition, "object");
        let choices = concat_map(&choices, |choice| self.emit_choice(definition, choice));
        let items = self.emit_member_items(name, object.members.iter().map(|it| (None, it)));
        let comparisons = self.emit_json_comparisons(definition, name);
        [declaration, constructor, items, choices, names, read, write, invocation, comparisons]
            .join("\n\n")
    }

    pub(super) fn emit_field(&self, member: &Member, visibility: &str, level: usize) -> String {
        let name = format_code_span(&member.name);
        let text = member.docs.clone().unwrap_or_else(|| format!("The member {name}."));
        let mut docs = format_docs(&text, level);
        if member.docs.is_some() && member.identifier != member.name {
            docs +=
                &format!("///\n{}", format_docs(&format!("Its name in JSON is {name}."), level));
        }
        docs += &format_values(&member.annotations, level);
        docs += &format_deprecation(&member.annotations.deprecation);
        format!("{docs}{visibility}{}: {},\n", member.identifier, self.emit_field_type(member))
    }

    fn emit_pattern_field(&self, field: &PatternField, number: usize) -> String {
        let patterns =
            Vec::from_iter(field.patterns.iter().map(|it| format_code_span(it))).join(" or ");
        let [key, value] = field.types.each_ref().map(|ty| self.emit_type_name(ty));
        format!(
            "{}pub {}: @Extra<Self, {key}, {value}, {number}>,\n",
            format_docs(&format!("The other members whose names match {patterns}."), 1),
            field.identifier,
        )
    }

    pub(super) fn emit_extra_field(
        &self,
        object: &Object,
        visibility: &str,
        owner: &str,
    ) -> String {
        concat_map(&object.extra, |types| {
            let shown = match types {
                _ if *types == [Type::TEXT, Type::ANY] => &[][..],
                [_, values] if *values == Type::ANY => &types[..1],
                _ => types,
            };
            format!(
                "/// The members that the schema does not name{}.
                {visibility}extra: @Extra<{owner}{}>,\n",
                text_if(!object.pattern_fields.is_empty(), ", and that match no pattern"),
                concat_map(shown, |ty| format!(", {}", self.emit_type_name(ty))),
            )
        })
    }
}

pub(super) fn emit_impl_object(Definition { name, layout, .. }: &Definition, read: &str) -> String {
    format!("@impl_object!({name}, {read}{});", text_if(layout.is_recursive, ", recursive"))
}

pub(super) fn emit_known_members(owner: &str, object: &Object) -> String {
    let patterns = concat_map(&object.pattern_fields, |field| {
        let checks =
            field.patterns.iter().map(|it| emit_text_checks(&TextConstraints::from_pattern(it)));
        format!("&[\n{}],\n", concat_map(checks, |it| format_closure("text", it) + ",\n"))
    });
    let declaration =
        format!("const PATTERNS: &'static [&'static [@TextCheck]] = &[\n{patterns}];\n");
    format!(
        "impl @KnownMembers for {owner} {{
            const NAMES: &'static [&'static str] = &[{}];
        {}}}",
        emit_names(object),
        text_if(!patterns.is_empty(), &declaration),
    )
}

pub(super) fn emit_names(object: &Object) -> String {
    format_list(object.members.iter().map(|member| quote(&member.name)), 44)
}

/// The variable for a member.
pub(super) fn get_variable(Member { identifier, .. }: &Member) -> String {
    // No field starts with an underscore.
    format!("{}{identifier}", text_if(VARIABLES.contains(&identifier.as_str()), "_"))
}

/// A field that is set from, or bound to, the member's variable.
pub(super) fn emit_binding(member: &Member) -> String {
    match get_variable(member) {
        variable if variable == member.identifier => variable,
        variable => format!("{}: {variable}", member.identifier),
    }
}

impl Emitter<'_> {
    /// Reads each member into a variable. `known` is the expression for the known names.
    pub(super) fn emit_member_loop(&self, object: &Object, known: &str) -> String {
        let maps = object.list_map_fields();
        if object.members.is_empty() && maps.is_empty() {
            return "if let Some(member) = reader.next_name()? {
            return Err(reader.unknown(&member, &[]));
        }\n"
            .into();
        }
        let fields = object.members.iter().filter(|member| member.role != Role::Tag);
        let variables = concat_map(fields.clone(), |member| {
            let wrapper = member.is_unwrapped().then(|| self.emit_type_name(&member.ty));
            let annotation = concat_map(wrapper, |wrapper| format!(": @Option<{wrapper}>"));
            format!("let mut {}{annotation} = None;\n", get_variable(member))
        });
        let conclusions = concat_map(fields, |member| match (member.role, get_variable(member)) {
            (Role::Constant, variable) => {
                format!("reader.require({}, {variable})?;\n", quote(&member.name))
            }
            (_, variable) if member.is_unwrapped() => {
                format!("let {variable} = {variable}.map(@Wrapper::into_plain);\n")
            }
            _ => String::new(),
        });
        let arms = concat_map(&object.members, |member| match (member.role, quote(&member.name)) {
            (Role::Tag, name) => format!("{name} => reader.skip_tag(&member)?,\n"),
            (Role::Constant, name) => format!(
                "{name} => reader.fill_constant(&member, &mut {}, {})?,\n",
                get_variable(member),
                concat_map(&member.constant, format_literal),
            ),
            (_, name) => format!(
                "{name} => reader.fill{}(&member, &mut {})?,\n",
                text_if(member.requires_literal, "_literal"),
                get_variable(member),
            ),
        });
        let mut otherwise = match object.extra {
            Some(_) => "reader.keep(&member, &mut extra)?".into(),
            None => format!("return Err(reader.unknown(&member, {known}))"),
        };
        if !object.pattern_fields.is_empty() {
            otherwise = format!(
                "match <Self as @KnownMembers>::match_patterns(&member).map_err(R::error)? {{
                {}_ => {otherwise},
            }}",
                concat_map(object.pattern_fields.iter().zip(1..), |(field, number)| {
                    format!("{number} => reader.keep(&member, &mut {})?,\n", field.identifier)
                }),
            );
        }
        if !arms.is_empty() || object.pattern_fields.is_empty() {
            otherwise = format!("match &*member {{\n{arms}_ => {otherwise},\n}}");
        }
        format!(
            "{variables}{}while let Some(member) = reader.next_name()? {{
            {otherwise}
        }}
        {conclusions}",
            concat_map(maps, |map| format!("let mut {map} = @Extra::new();\n")),
        )
    }

    pub(super) fn emit_writes(
        &self,
        object: &Object,
        is_sorted: bool,
        emit_value: impl Fn(&Member) -> String,
    ) -> String {
        let mut members: Vec<_> = object.members.iter().collect();
        if is_sorted {
            members.sort_by(|left, right| left.name.encode_utf16().cmp(right.name.encode_utf16()));
        }
        let emit_call = |member: &Member| {
            let (method, ty) = match (member.is_required, member.ty.is(Generic::Option)) {
                (true, _) => ("member", &member.ty),
                (false, true) if !matches!(member.role, Role::Chosen(_)) => {
                    ("maybe", member.ty.strip(Generic::Option))
                }
                (false, _) => ("optional", &member.ty),
            };
            let suffix = concat_map(member.is_unwrapped().then_some(ty), |ty| {
                format!("_as::<{}>", self.emit_type_name(ty))
            });
            let value = match &member.constant {
                Some(value) => {
                    format!("{}{}", text_if(member.ty != Type::TEXT, "&"), format_literal(value))
                }
                None => emit_value(member),
            };
            format!("writer.{method}{suffix}({}, {value})", quote(&member.name))
        };
        members.into_iter().map(emit_call).collect::<Vec<_>>().join("?;\n")
    }
}

/// A field with its value, once all members have been read.
pub(super) fn emit_initializer(member: &Member) -> String {
    let (identifier, variable) = (&member.identifier, get_variable(member));
    match (member.is_required, member.ty.is(Generic::Option)) {
        (true, _) => format!("{identifier}: reader.require({}, {variable})?", quote(&member.name)),
        (false, true) => format!("{identifier}: {variable}.into()"),
        (false, false) => emit_binding(member),
    }
}

pub(super) fn list_initializers(object: &Object) -> Vec<String> {
    let extra = object.list_map_fields().into_iter().map(String::from);
    let choices = list_choices(object).into_iter().map(|choice| choice.emit_initializer());
    choices.chain(object.members_with(Role::Own).map(emit_initializer)).chain(extra).collect()
}

/// `bodies` write the members in the schema's order and in sorted order. Each of `maps` writes
/// undeclared members.
pub(super) fn emit_encode_object(name: &str, bodies: [String; 2], maps: Vec<String>) -> String {
    let emit_method = |method: &str, body: &str| {
        let (writer, body) = if body.is_empty() { ("_", "Ok(())") } else { ("writer", body) };
        let signature = format!("(&self, {writer}: &mut W) -> @Result<(), W::Error>");
        format!("fn {method}<W: @MemberWriter>{signature} {{\n{body}\n}}\n\n")
    };
    let sorted = if bodies[0] == bodies[1] { "self.write(writer)" } else { &bodies[1] };
    let methods = emit_method("write", &bodies[0]) + &emit_method("write_sorted", sorted);
    let extra = concat_map(maps.first(), |_| emit_method("write_extra", &maps.join("?;\n")));
    let constant = text_if(maps.len() > 1, "const HAS_SEVERAL_MAPS: bool = true;\n\n");
    format!("impl @EncodeObject for {name} {{\n{constant}{methods}{extra}}}")
}
