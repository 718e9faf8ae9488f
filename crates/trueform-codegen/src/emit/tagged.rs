//! Enums of objects that one member discriminates.

use super::Emitter;
use super::attributes::format_variant_docs;
use super::code::{concat_map, format_fields, format_list, quote, text_if};
use super::docs::{format_code_span, format_docs};
use super::objects::{self, emit_impl_object, emit_known_members};
use crate::identifier::{make_distinct, to_snake_case};
use crate::model::{Definition, Member, Object, Role, Shape, Tagged, Variant};

type Case = Variant<(String, Object)>;

/// The bindings and the body of a match arm.
type Arm = (Vec<String>, String);

/// Whether it needs a module of types that stand for its variants.
pub(super) fn needs_markers(shape: &Shape) -> bool {
    matches!(shape, Shape::Tagged(tagged) if tagged.variants.iter().any(|case| case.content.1.extra.is_some()))
}

impl Emitter<'_> {
    pub(super) fn emit_tagged(
        &self,
        definition: &Definition,
        tagged: &Tagged,
        markers: &str,
        constructors: String,
    ) -> String {
        let name = &definition.name;
        let owner = tagged.inner_name.as_ref().unwrap_or(name);
        let outer = concat_map(&tagged.inner_name, |inner| {
            let shared: Vec<_> = tagged.members_with(Role::Shared).collect();
            let (tag, identifier) = (format_code_span(&tagged.tag), get_tag_field(tagged));
            format!(
                "{}
                pub struct {name} {{
                    {}{}pub {identifier}: {inner},
                }}

                {}",
                self.emit_comparable_derives(definition.layout.compares_as_json, "Clone, Debug"),
                concat_map(&shared, |member| self.emit_field(member, "pub ", 1)),
                format_docs(&format!("The member {tag}, and the members that depend on it."), 1),
                format_docs(&format!("The part of a [`{name}`] that its {tag} selects."), 0),
            )
        });
        let items = [
            outer + &self.emit_declaration(owner, tagged, markers),
            constructors,
            self.emit_tagged_items(name, tagged),
            self.emit_variant_conversions(name, tagged),
            emit_marker_module(owner, tagged, markers),
            emit_decode(self, name, owner, tagged),
            emit_encode(self, name, tagged),
            emit_impl_object(definition, "tagged"),
            self.emit_json_comparisons(definition, name),
        ];
        items.join("\n\n")
    }

    /// Emits the constants that all variants share, and the accessors for defaults.
    fn emit_tagged_items(&self, name: &str, tagged: &Tagged) -> String {
        let is_common = |member: &&Member| {
            let has_same = |case: &Case| {
                let mut constants = case.content.1.members_with(Role::Constant);
                constants.any(|it| it.name == member.name && it.constant == member.constant)
            };
            tagged.variants.iter().all(has_same)
        };
        let common = tagged.members_with(Role::Constant).filter(is_common);
        let outer = common.chain(tagged.members_with(Role::Shared)).map(|it| (None, it));
        let own = tagged.variants.iter().flat_map(|case| {
            case.content.1.members_with(Role::Own).map(|it| (Some(&*case.identifier), it))
        });
        match &tagged.inner_name {
            Some(inner) => {
                self.emit_member_items(name, outer) + "\n\n" + &self.emit_member_items(inner, own)
            }
            None => self.emit_member_items(name, outer.chain(own)),
        }
    }

    fn emit_declaration(&self, name: &str, tagged: &Tagged, markers: &str) -> String {
        let variants =
            concat_map(&tagged.variants, |case @ Variant { identifier, content, .. }| {
                let (value, object) = content;
                let fields =
                    concat_map(object.members_with(Role::Own), |it| self.emit_field(it, "", 2))
                        + &self.emit_extra_field(object, "", &format!("{markers}::{identifier}"));
                let body = if fields.is_empty() { fields } else { format!(" {{\n{fields}}}") };
                let docs = format_variant_docs(case, || format!("{}.", format_code_span(value)));
                format!("{docs}{identifier}{body},\n")
            });
        let mut fields = tagged.variants.iter().flat_map(|it| it.content.1.members_with(Role::Own));
        let has_unwrapped_field = fields.any(Member::is_unwrapped);
        let tag = format_code_span(&tagged.tag);
        let arms = concat_map(&tagged.variants, |case| {
            format!("Self::{} => {},\n", emit_pattern(case, Vec::new()), quote(&case.content.0))
        });
        format!(
            "{}
            {}pub enum {name} {{
                {variants}
            }}

            impl {name} {{
                {}pub const fn tag(&self) -> &'static str {{
                    match self {{
                        {arms}
                    }}
                }}
            }}",
            self.emit_comparable_derives(has_unwrapped_field, "Clone, Debug"),
            self.get_non_exhaustive_attribute(),
            format_docs(&format!("The value of the member {tag}, which names the variant."), 1),
        )
    }
}

/// The field of the outer struct that holds the enum.
pub(super) fn get_tag_field(tagged: &Tagged) -> &str {
    tagged.members_with(Role::Tag).next().map_or("tag", |tag| &tag.identifier)
}

fn emit_marker_module(owner: &str, tagged: &Tagged, module: &str) -> String {
    let open = || tagged.variants.iter().filter(|case| case.content.1.extra.is_some());
    let markers = concat_map(open().map(|case| &case.identifier), |name| {
        format!("/// Stands for `{owner}::{name}`.\n#[derive(Debug)]\npub enum {name} {{}}\n\n")
    });
    let known = concat_map(open(), |case| {
        emit_known_members(&format!("{module}::{}", case.identifier), &case.content.1) + "\n\n"
    });
    let items = format!(
        "/// A type for each variant of [`{owner}`], which ties its `extra` to the names of its fields.
        #[doc(hidden)]
        pub mod {module} {{
            {markers}
        }}

        {known}"
    );
    text_if(!markers.is_empty(), &items).into()
}

/// The pattern that has `bindings` for a variant's fields.
fn emit_pattern(case: &Case, bindings: Vec<String>) -> String {
    let object = &case.content.1;
    let all = object.members_with(Role::Own).count() + usize::from(object.extra.is_some());
    let rest = (bindings.len() < all).then(|| "..".into());
    let fields = format_fields(bindings.into_iter().chain(rest), 24 + case.identifier.len())
        .replace("..,", "..");
    format!("{}{}", case.identifier, text_if(all > 0, &fields))
}

fn emit_decode(emitter: &Emitter<'_>, name: &str, owner: &str, tagged: &Tagged) -> String {
    let words: Vec<_> =
        tagged.variants.iter().map(|case| format!("read {}", case.identifier)).collect();
    let functions = make_distinct(&words, to_snake_case, &[]);
    let arms = concat_map(functions.iter().enumerate(), |(index, function)| {
        let index = if index + 1 == functions.len() { "_".into() } else { index.to_string() };
        format!("{index} => {function}(reader),\n")
    });
    let readers = concat_map(tagged.variants.iter().zip(&functions), |(case, function)| {
        let (mut value, object) = (format!("{owner}::{}", case.identifier), &case.content.1);
        let own = objects::list_initializers(object);
        if !own.is_empty() {
            value += &format_fields(own, 22 + value.len());
        }
        if tagged.inner_name.is_some() {
            let shared = object.members_with(Role::Shared).map(objects::emit_initializer);
            let shared = concat_map(shared, |field| field + ",\n");
            value = format!("{name} {{\n{shared}{}: {value},\n}}", get_tag_field(tagged));
        }
        format!(
            "fn {function}<R: @MemberReader>(reader: &mut R) -> @Result<{name}, R::Error> {{
                {}Ok({value})
            }}\n\n",
            emitter.emit_member_loop(object, &format!("&[{}]", objects::emit_names(object))),
        )
    });
    format!(
        "impl @DecodeTagged for {name} {{
            const TAG: &'static str = {};
            const VARIANTS: &'static [&'static str] = &[{}];

            fn read<R: @MemberReader>(variant: usize, reader: &mut R) -> @Result<Self, R::Error> {{
                match variant {{
                    {arms}
                }}
            }}
        }}

        {readers}",
        quote(&tagged.tag),
        format_list(tagged.variants.iter().map(|case| quote(&case.content.0)), 48),
    )
}

fn emit_encode(emitter: &Emitter<'_>, name: &str, tagged: &Tagged) -> String {
    let (subject, owner) = match &tagged.inner_name {
        Some(inner) => (format!("&self.{}", get_tag_field(tagged)), inner.as_str()),
        None => ("self".into(), "Self"),
    };
    let emit_match = |get_arm: &dyn Fn(&str, &Object) -> Arm| {
        let arms = concat_map(&tagged.variants, |case| {
            let (bindings, body) = get_arm(&case.content.0, &case.content.1);
            let body = if body.contains('\n') { format!("{{\n{body}\n}}") } else { body + "," };
            format!("{owner}::{} => {body}\n", emit_pattern(case, bindings))
        });
        format!("match {subject} {{\n{arms}}}")
    };
    let bodies = [false, true].map(|is_sorted| {
        emit_match(&|tag_value, object| {
            let body = emitter.emit_writes(object, is_sorted, |member| match member.role {
                Role::Own | Role::Chosen(_) | Role::Constant => objects::get_variable(member),
                Role::Shared => format!("&self.{}", member.identifier),
                Role::Tag => quote(tag_value),
            });
            (object.members_with(Role::Own).map(objects::emit_binding).collect(), body)
        })
    });
    let extra = emit_match(&|_, object| match object.extra {
        Some(_) => (vec!["extra".into()], "writer.members(extra)".into()),
        None => (Vec::new(), "Ok(())".into()),
    });
    let is_open = tagged.variants.iter().any(|case| case.content.1.extra.is_some());
    objects::emit_encode_object(name, bodies, Vec::from_iter(is_open.then_some(extra)))
}
