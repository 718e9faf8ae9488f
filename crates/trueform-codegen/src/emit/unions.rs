//! Enums that hold a type for each branch of a union.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Emitter;
use super::attributes::format_variant_docs;
use super::code::{concat_map, format_list, quote, text_if};
use super::types::list_kinds;
use crate::identifier::{make_distinct, to_snake_case};
use crate::ir::TypeSet;
use crate::model::{Branch, Definition, Generic, Shape, Type, Union, Variant};

impl Emitter<'_> {
    pub(super) fn emit_union(&self, definition: &Definition, union: &Union) -> String {
        let name = &definition.name;
        let variants =
            concat_map(&union.variants, |variant @ Variant { identifier, content, .. }| {
                let docs = format_variant_docs(variant, || self.describe_branch(content));
                format!("{docs}{identifier}({}),\n", self.emit_plain_type_name(&content.ty))
            });
        let overlap = "///\n/// Some values fit several variants, and are read as the narrowest. Two compare by their JSON.\n";
        let mut by_rank = Vec::from_iter(&union.variants);
        by_rank.sort_by_key(|variant| Reverse(variant.content.rank));
        format!(
            "{}{}
            {}pub enum {name} {{
                {}{variants}
            }}

            {}

            {}

            @impl_union!({name}{}{} {{
                {}
            }});

            {}",
            text_if(union.is_overlapping, overlap),
            self.emit_comparable_derives(definition.layout.compares_as_json, "Clone, Debug"),
            self.get_non_exhaustive_attribute(),
            text_if(union.has_null, "/// `null`.\nNull,\n"),
            self.emit_accessors(name, union),
            self.emit_conversions(name, union),
            concat_map(&union.tag, |tag| format!(", tag = {}", quote(tag))),
            text_if(union.has_null, ", null = Null"),
            concat_map(by_rank, |variant| self.emit_branch(variant)),
            self.emit_json_comparisons(definition, name),
        )
    }

    fn describe_branch(&self, Branch { ty, types, .. }: &Branch) -> String {
        match (ty.strip(Generic::Box), types.names().next().filter(|_| types.is_single())) {
            (Type::Named(id), _) => format!("See [`{}`].", self.definitions[*id].name),
            (_, None) => "Any other value.".into(),
            (_, Some(name)) => {
                format!("A{} {name}.", text_if(name.starts_with(['a', 'i', 'o']), "n"))
            }
        }
    }

    fn emit_accessors(&self, name: &str, union: &Union) -> String {
        let words = union.variants.iter().map(|variant| format!("as {}", variant.identifier));
        let words: Vec<_> = words.flat_map(|words| [words.clone(), words + " mut"]).collect();
        let methods = make_distinct(&words, to_snake_case, &["as_mut", "as_ref"]);
        let methods =
            concat_map(union.variants.iter().zip(methods.chunks(2)), |(variant, names)| {
                format!(
                    "/// The value, if this is [`Self::{0}`].
                pub fn {2}(&self) -> @Option<&{1}> {{
                    if let Self::{0}(value) = self {{ Some(value) }} else {{ None }}
                }}

                /// [`Self::{2}`], for changing the value.
                pub fn {3}(&mut self) -> @Option<&mut {1}> {{
                    if let Self::{0}(value) = self {{ Some(value) }} else {{ None }}
                }}\n\n",
                    variant.identifier,
                    self.emit_plain_type_name(variant.content.ty.strip(Generic::Box)),
                    names[0],
                    names[1],
                )
            });
        format!("impl {name} {{\n{methods}}}")
    }

    /// `From` for each type that only one variant holds.
    fn emit_conversions(&self, name: &str, union: &Union) -> String {
        const INTO: &str = "value.into()";
        let mut counts = HashMap::<_, usize>::new();
        for variant in &union.variants {
            *counts.entry(variant.content.ty.strip(Generic::Box)).or_default() += 1;
        }
        let from = concat_map(&union.variants, |Variant { identifier, content, .. }| {
            let ty = content.ty.strip(Generic::Box);
            let source = self.emit_type_name(ty);
            let conversions: &[_] = match *ty {
                // A user's type may be the same as that of another variant.
                _ if ty.is_wrapper() => &[],
                _ if counts[ty] > 1 || *ty == Type::ANY || source == format!("@.{name}") => &[],
                Type::TEXT => &[(&*source, "value"), ("&str", INTO), ("@String", INTO)],
                _ => &[(&*source, if *ty == content.ty { "value" } else { "@Box::new(value)" })],
            };
            concat_map(conversions, |(source, value)| {
                format!(
                    "impl @From<{source}> for {name} {{
                        fn from(value: {source}) -> Self {{
                            Self::{identifier}({value})
                        }}
                    }}\n\n"
                )
            })
        });
        format!(
            "{from}impl @TryFrom<@Value> for {name} {{
                type Error = @Violation;

                #[inline]
                fn try_from(value: @Value) -> @Result<Self, @Violation> {{
                    trueform_core::codec::convert(&value)
                }}
            }}"
        )
    }

    /// Emits the name of `variant` with the expression for core's `Branch`.
    fn emit_branch(&self, variant: &Variant<Branch>) -> String {
        let Branch { ty, types, tag_values, required, rank, .. } = &variant.content;
        let emit_kinds = |types| {
            let kinds = list_kinds(types).map(|kind| format!("@Kinds::{}", kind.to_uppercase()));
            kinds.reduce(|all, kind| format!("{all}.or({kind})")).unwrap_or_default()
        };
        let kinds = match TypeSet::ALL.iter().filter(|kind| !kind.intersects(*types)).collect() {
            TypeSet::NONE => "@Kinds::ANY".into(),
            others if others.iter().count() < 3 => emit_kinds(others) + ".others()",
            _ => emit_kinds(*types),
        };
        let lists =
            [("tagged", &tag_values[..]), ("requiring", required.as_deref().unwrap_or(&[]))];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let calls = lists.map(|(method, names)| {
            format!(".{method}(&[{}])", format_list(names.iter().map(|name| quote(name)), 24))
        });
        let owner = required.as_ref().and(self.find_struct(ty));
        let naming = owner.map(|name| format!(".naming(<@.{name} as @KnownMembers>::NAMES)"));
        // The order of the branches suffices for values that are not objects.
        let ranked = (*rank > 0 && required.is_some()).then(|| format!(".ranked({rank})"));
        let calls: Vec<_> = calls.chain(naming).chain(ranked).collect();
        let gap = text_if(calls.concat().len() > 40, "\n");
        let calls = concat_map(calls, |call| format!("{gap}{call}"));
        let wrapper = concat_map(ty.is_wrapper().then_some(ty), |ty| {
            format!(" as {}", self.emit_type_name(ty))
        });
        format!("{}{wrapper}: @Branch::of({kinds}){calls},\n", variant.identifier)
    }

    /// The struct that `ty` is, or wraps.
    pub(super) fn find_struct(&self, ty: &Type) -> Option<&str> {
        let Type::Named(id) = ty.strip(Generic::Box) else { return None };
        match &self.definitions[*id].shape {
            Shape::Struct(_) => Some(&self.definitions[*id].name),
            Shape::Checked(inner, _) => self.find_struct(inner),
            _ => None,
        }
    }
}
