//! Lists the differences in the assertions that have no subschema.

use foldhash::HashSet;

use super::{ChangeKind, Differ, abridge, describe_operands, format_types, format_values, quote};
use crate::json::join_pointer;
use crate::{Instance, Subschema};

impl<'a, V: Instance + 'static> Differ<'a, V> {
    pub(super) fn compare_types(&mut self) {
        let [old, new] = self.get_versions();
        if old.types != new.types {
            let description = format!(
                "changed the type from {} to {}",
                format_types(old.types),
                format_types(new.types)
            );
            self.add_keyword_difference("type", description, |this, other| {
                (this.types, this.draft) = (other.types, other.draft)
            });
        } else if old.requires_integer_literal() != new.requires_integer_literal() {
            let outcome = if new.requires_integer_literal() { "no longer" } else { "now" };
            let description = format!("1.0 {outcome} counts as an integer, as the draft changed");
            self.add_keyword_difference("type", description, |this, other| {
                this.draft = other.draft
            });
        }
    }

    pub(super) fn compare_listed_values(&mut self) {
        let versions = self.get_versions();
        let pointers = versions.map(|it| {
            join_pointer(&it.pointer, if it.const_.is_some() { "const" } else { "enum" })
        });
        let list_values = |it: &Subschema<V>| {
            let values = it.get_listed_values()?.iter().filter(|value| {
                it.const_.is_none() || it.enum_.as_ref().is_none_or(|all| all.contains(value))
            });
            Some(Vec::from_iter(values.cloned()))
        };
        let copy = |this: &mut Subschema<V>, other: &Subschema<V>| {
            (this.const_, this.enum_) = (other.const_.clone(), other.enum_.clone())
        };
        let description = match versions.map(list_values) {
            [None, None] => return,
            [None, Some(new)] => format!("now allows only {}", format_values(new.iter())),
            [Some(old), None] => format!("no longer allows only {}", format_values(old.iter())),
            [Some(old), Some(new)] => {
                for (own, other, verb) in
                    [(&old, &new, "no longer allows"), (&new, &old, "now also allows")]
                {
                    let other = HashSet::from_iter(other);
                    let changed: Vec<_> =
                        own.iter().filter(|value| !other.contains(value)).cloned().collect();
                    if changed.is_empty() {
                        continue;
                    }
                    let description = format!("{verb} {}", format_values(changed.iter()));
                    self.add_difference(
                        ChangeKind::Assertion,
                        description,
                        pointers.clone(),
                        move |this, other| {
                            let mut values = list_values(this).unwrap_or_default();
                            let changed_set = HashSet::from_iter(&changed);
                            values.retain(|value| !changed_set.contains(value));
                            values.extend(
                                list_values(other)
                                    .into_iter()
                                    .flatten()
                                    .filter(|value| changed_set.contains(value)),
                            );
                            (this.const_, this.enum_) = (None, Some(values));
                        },
                    );
                }
                return;
            }
        };
        self.add_difference(ChangeKind::Assertion, description, pointers, copy);
    }

    pub(super) fn compare_scalar_keywords(&mut self) {
        let versions @ [old, new] = self.get_versions();
        macro_rules! compare {
            ($keyword:literal, $($field:ident).+, $format:expr) => {
                if old.$($field).+ != new.$($field).+
                    && let Some(description) = describe_operands($keyword, versions.map(|it| $format(&it.$($field).+)))
                {
                    self.add_keyword_difference($keyword, description, |this, other| this.$($field).+.clone_from(&other.$($field).+));
                }
            };
        }
        let format_number =
            |number: &Option<V::Number>| number.as_ref().map(|it| abridge(it.to_string()));
        let format_minimum = |count: &u64| (*count > 0).then(|| count.to_string());
        let format_maximum = |count: &Option<u64>| count.map(|it| it.to_string());
        compare!("minimum", minimum, format_number);
        compare!("maximum", maximum, format_number);
        compare!("exclusiveMinimum", exclusive_minimum, format_number);
        compare!("exclusiveMaximum", exclusive_maximum, format_number);
        compare!("multipleOf", multiple_of, format_number);
        compare!("minLength", length.minimum, format_minimum);
        compare!("maxLength", length.maximum, format_maximum);
        compare!("pattern", pattern, |it: &Option<String>| it.as_deref().map(quote));
        compare!("minItems", item_count.minimum, format_minimum);
        compare!("maxItems", item_count.maximum, format_maximum);
        compare!("uniqueItems", unique_items, |it: &bool| it.then(|| "true".into()));
        compare!("minProperties", member_count.minimum, format_minimum);
        compare!("maxProperties", member_count.maximum, format_maximum);
        if old.asserted_format != new.asserted_format {
            let names = versions.map(|it| it.annotations.format.as_deref().map(quote));
            let description = match (&names, new.asserted_format) {
                ([Some(old), Some(new)], asserted) if old == new => Some(match asserted {
                    Some(_) => format!("the format {new} is now asserted, as the draft changed"),
                    None => format!("the format {new} is no longer asserted, as the draft changed"),
                }),
                _ => describe_operands("format", names),
            };
            self.add_keyword_difference(
                "format",
                description.unwrap_or_default(),
                |this, other| this.asserted_format = other.asserted_format,
            );
        }
    }

    pub(super) fn compare_required_members(&mut self) {
        let [old, new] = self.get_versions();
        for name in old.required.symmetric_difference(&new.required) {
            let name = name.clone();
            let outcome = if new.required.contains(&name) { "now" } else { "no longer" };
            let description = format!("the member {} is {outcome} required", quote(&name));
            self.add_keyword_difference("required", description, move |this, _| {
                _ = this.required.shift_remove(&name) || this.required.insert(name.clone());
            });
        }
        let list_dependencies = |it: &'a Subschema<V>| {
            it.dependent_required
                .iter()
                .flat_map(|(name, others)| others.iter().map(move |other| (name, other)))
        };
        for (own, other, outcome) in [(old, new, "no longer"), (new, old, "now")] {
            let is_absent = |(name, required): &(&String, &String)| {
                other.dependent_required.get(*name).is_none_or(|it| !it.contains(*required))
            };
            for (name, required) in list_dependencies(own).filter(is_absent) {
                let description =
                    format!("the member {} {outcome} requires {}", quote(name), quote(required));
                let (name, required) = (name.clone(), required.clone());
                self.add_keyword_difference("dependentRequired", description, move |this, _| {
                    let names = this.dependent_required.entry(name.clone()).or_default();
                    _ = names.shift_remove(&required) || names.insert(required.clone());
                });
            }
        }
    }
}
