//! Constructors, which take just the members that have no obvious initial value. Where there are
//! several, a struct of them lets a caller give each by name.

use trueform_core::Value;

use super::Emitter;
use super::code::{concat_map, format_fields, format_list, quote, text_if};
use crate::identifier::{make_distinct, to_snake_case};
use crate::model::{
    Builtin, Choice, Definition, Generic, Member, Object, Role, Shape, Tagged, Type,
};

/// A variant's constructor must not hide a function of these names.
const RESERVED: &str = "arbitrary arbitrary_with canonical_json check clone content_digest decode deserialize from \
    from_file from_reader from_reader_with from_slice from_slice_with from_str from_value into new parse read \
    read_lines read_lines_with tag to_value to_vec to_vec_pretty to_writer to_writer_pretty try_from validate write_lines";

/// The constructor of a struct, or of one variant of an enum.
pub(super) struct Constructor<'a> {
    owner: &'a str,
    function: String,
    variant: Option<&'a str>,
    fields: Vec<Field<'a>>,
    /// How many of `fields` are members, and not `extra` or the enum inside a struct.
    member_count: usize,
    /// The name of the struct that gives its members by name, if it has one.
    pub(super) init_name: Option<String>,
}

#[derive(Default)]
struct Field<'a> {
    identifier: &'a str,
    /// Its type as an argument of the function, if it is one.
    argument_type: Option<String>,
    /// Its type as a field of the `Init` struct, if it is one.
    init_type: Option<String>,
    /// The expression that the function gives it, unless that is the argument itself.
    value: Option<String>,
    /// Whether the field boxes its argument.
    is_boxed: bool,
    is_defaulted_tag: bool,
}

impl Emitter<'_> {
    /// `try_claim_name` reserves a type name, and returns whether it was available.
    pub(super) fn plan_constructors<'a>(
        &self,
        Definition { name, shape, .. }: &'a Definition,
        mut try_claim_name: impl FnMut(&str) -> bool,
    ) -> Vec<Constructor<'a>> {
        let mut plans = Vec::new();
        let mut add = |owner, function, variant: Option<&'a str>, members: Vec<_>, last: Vec<_>| {
            let choices = shape.get_choices().iter().map(plan_choice);
            let member_count = choices.len() + members.len();
            let members = members.into_iter().map(|it| self.plan_field(it, variant.is_some()));
            let fields: Vec<Field<'a>> = choices.chain(members).chain(last).collect();
            let init_count = fields.iter().flat_map(|it| &it.init_type).count();
            let argument_count = fields.iter().flat_map(|it| &it.argument_type).count();
            let name = format!("{owner}{}Init", variant.unwrap_or_default());
            let mut names = [name.clone()].into_iter().chain((2..).map(|it| format!("{name}{it}")));
            let needs_init = init_count > 1 || init_count > argument_count;
            let init_name = needs_init.then(|| names.find(|it| try_claim_name(it))).flatten();
            if !fields.is_empty() {
                plans.push(Constructor {
                    owner,
                    function,
                    variant,
                    fields,
                    member_count,
                    init_name,
                });
            }
        };
        let plan_extra = |object: &'a Object| {
            let plan_map = |identifier| {
                let value = Some("@Extra::new()".into());
                Field {
                    identifier,
                    argument_type: None,
                    init_type: None,
                    value,
                    ..Field::default()
                }
            };
            object.list_map_fields().into_iter().map(plan_map).collect()
        };
        match shape {
            Shape::Struct(it) if self.needs_constructor(it) => {
                add(
                    &**name,
                    "new".into(),
                    None,
                    it.members_with(Role::Own).collect(),
                    plan_extra(it),
                );
            }
            Shape::Tagged(tagged @ Tagged { inner_name, variants, .. }) => {
                if inner_name.is_some() {
                    let (argument_type, init_type) = (inner_name.clone(), inner_name.clone());
                    let identifier = super::tagged::get_tag_field(tagged);
                    let inner = vec![Field {
                        identifier,
                        argument_type,
                        init_type,
                        value: None,
                        ..Field::default()
                    }];
                    add(
                        name,
                        "new".into(),
                        None,
                        tagged.members_with(Role::Shared).collect(),
                        inner,
                    );
                }
                let words: Vec<_> = variants.iter().map(|it| it.identifier.clone()).collect();
                let names =
                    make_distinct(&words, to_snake_case, &Vec::from_iter(RESERVED.split(' ')));
                let owner = inner_name.as_ref().unwrap_or(name);
                for (it, function) in variants.iter().zip(names) {
                    let members = it.content.1.members_with(Role::Own).collect();
                    add(owner, function, Some(&it.identifier), members, plan_extra(&it.content.1));
                }
            }
            _ => {}
        }
        plans
    }

    /// Rust has no `..` for a variant, so its function takes all required members, and its `Init` all.
    fn plan_field<'a>(&self, member: &'a Member, is_in_variant: bool) -> Field<'a> {
        let Member { identifier, is_required, ty, .. } = member;
        let only_value = match is_required {
            true => self.get_only_value(ty),
            false => self.get_defaulted_tag(member),
        };
        let is_defaulted_tag = only_value.is_some() && !is_required;
        let is_in_init = only_value.is_none() && (*is_required || is_in_variant);
        let preset = match is_required {
            true => only_value.or(get_initial_value(member).filter(|_| !is_in_variant)),
            false if only_value.is_some() => only_value,
            false => Some(if ty.is(Generic::Option) { "@Maybe::Absent" } else { "None" }.into()),
        };
        let is_boxed = *is_required && ty.is(Generic::Box);
        let name = match is_boxed {
            true => self.emit_type_name(ty.strip(Generic::Box)),
            false => self.emit_field_type(member),
        };
        let takes_any_text = matches!(ty, Type::Builtin(Builtin::Text | Builtin::Timestamp));
        let (argument_type, value) = match preset {
            Some(value) => (None, Some(value)),
            None if takes_any_text => {
                (Some(format!("impl @Into<{name}>")), Some(format!("{identifier}.into()")))
            }
            None => (Some(name.clone()), is_boxed.then(|| format!("@Box::new({identifier})"))),
        };
        Field {
            identifier,
            argument_type,
            init_type: is_in_init.then_some(name),
            value,
            is_boxed,
            is_defaulted_tag,
        }
    }

    /// Whether a derived `Default` would not do for `object`.
    pub(super) fn needs_constructor(&self, object: &Object) -> bool {
        object.has_required_field()
            || object.members_with(Role::Own).any(|it| self.get_defaulted_tag(it).is_some())
    }

    /// Returns the value of an optional member whose default is its only value. A union needs such
    /// a tag to be written.
    fn get_defaulted_tag(&self, member: &Member) -> Option<String> {
        member.annotations.default.as_ref().filter(|it| !it.is_null())?;
        Some(format!("Some({})", self.get_only_value(&member.ty)?))
    }

    /// Returns the value of `ty`, if it has only one.
    fn get_only_value(&self, ty: &Type) -> Option<String> {
        let Type::Named(id) = ty else { return (*ty == Type::NULL).then(|| "@Null".into()) };
        let Shape::Enumeration(it) = &self.definitions[*id].shape else { return None };
        let ([only], None) = (&it.variants[..], it.unlisted_min_length) else { return None };
        Some(format!("{}::{}", self.emit_type_name(ty), only.identifier))
    }
}

fn plan_choice(choice: &Choice) -> Field<'_> {
    let ty = choice.is_required().then(|| choice.name.clone());
    let value = ty.is_none().then(|| "None".into());
    Field {
        identifier: &choice.identifier,
        argument_type: ty.clone(),
        init_type: ty,
        value,
        ..Field::default()
    }
}

/// Returns null, an empty collection, or the schema's `default`.
fn get_initial_value(member: &Member) -> Option<String> {
    use Generic::{Map, Set, Vec};
    Some(match (&member.ty, &member.annotations.default) {
        (Type::Generic(Generic::Option, _), _) => "None".into(),
        (Type::Generic(generic @ (Vec | Set | Map), _), _) => format!("@{generic:?}::new()"),
        (Type::Builtin(Builtin::Bool), Some(Value::Bool(default))) => default.to_string(),
        (Type::Builtin(Builtin::Text), Some(Value::String(it))) => format!("{}.into()", quote(it)),
        _ => return None,
    })
}

/// Emits the functions, in one block for each type, and then the `Default`s and `Init` structs.
pub(super) fn emit_constructors(plans: &[Constructor<'_>]) -> String {
    let blocks = concat_map(plans.chunk_by(|left, right| left.owner == right.owner), |group| {
        format!("impl {} {{\n{}}}\n\n", group[0].owner, concat_map(group, emit_function))
    });
    blocks + &concat_map(plans, emit_conversions)
}

/// Emits the struct expression. `from_init` takes the fields that the `Init` has from `init`.
fn emit_value(plan: &Constructor<'_>, from_init: bool) -> String {
    let path = plan.variant.map_or("Self".into(), |variant| format!("Self::{variant}"));
    let mut fields: Vec<_> = plan.fields.iter().collect();
    fields.sort_by_key(|field| from_init && field.init_type.is_none());
    let values =
        fields.iter().map(|Field { identifier, init_type, value, is_boxed, .. }| match value {
            _ if from_init && *is_boxed => format!("{identifier}: @Box::new(init.{identifier})"),
            _ if from_init && init_type.is_some() => format!("{identifier}: init.{identifier}"),
            Some(value) => format!("{identifier}: {value}"),
            None => identifier.to_string(),
        });
    format!("{path}{}", format_fields(values, 8 + path.len()))
}

fn emit_function(plan @ Constructor { function, fields, .. }: &Constructor<'_>) -> String {
    let emit_argument =
        |it: &Field<'_>| Some(format!("{}: {}", it.identifier, it.argument_type.as_ref()?));
    let arguments: Vec<_> = fields.iter().filter_map(emit_argument).collect();
    let has_presets = fields[..plan.member_count].iter().any(|it| it.argument_type.is_none());
    let others = text_if(has_presets, "\n/// The others start out absent, null or empty.");
    let subject = plan.variant.map_or("A value".into(), |it| format!("A [`Self::{it}`]"));
    let docs = match arguments.len() {
        0 if plan.member_count == 0 => format!("{subject}."),
        0 => {
            format!("{subject} whose members are all absent, null or empty.")
        }
        1 => format!("{subject} with this member.{others}"),
        _ => format!("{subject} with these members.{others}"),
    };
    let tags = concat_map(fields.iter().filter(|it| it.is_defaulted_tag), |it| {
        format!("\n/// The exception is `{}`, which has its default.", it.identifier)
    });
    format!(
        "/// {docs}{tags}
        {}#[inline]
        pub fn {function}({}) -> Self {{
            {}
        }}\n\n",
        concat_map(&plan.init_name, |init| format!("/// [`{init}`] takes members by name.\n")),
        format_list(arguments, 21 + function.len()),
        emit_value(plan, false),
    )
}

fn emit_conversions(plan @ Constructor { owner, variant, fields, .. }: &Constructor<'_>) -> String {
    let has_default = variant.is_none() && fields.iter().all(|it| it.argument_type.is_none());
    let default =
        format!("impl @Default for {owner} {{\nfn default() -> Self {{\nSelf::new()\n}}\n}}\n\n");
    let Some(init) = &plan.init_name else { return text_if(has_default, &default).into() };
    let subject = match variant {
        Some(variant) => format!("fields of [`{owner}::{variant}`]"),
        None => format!("required members of [`{owner}`]"),
    };
    let emit_field =
        |it: &Field<'_>| Some(format!("pub {}: {},\n", it.identifier, it.init_type.as_ref()?));
    format!(
        "{}/// The {subject}, by name. Fill it in, and call `into`.
        #[allow(missing_docs)]
        pub struct {init} {{
            {}
        }}

        impl @From<{init}> for {owner} {{
            #[inline]
            fn from(init: {init}) -> Self {{
                {}
            }}
        }}\n\n",
        text_if(has_default, &default),
        String::from_iter(fields.iter().filter_map(emit_field)),
        emit_value(plan, true),
    )
}
