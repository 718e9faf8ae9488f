//! Pairs the children of two subschemas, and lists those that only one has.

use foldhash::{HashMap, HashSet};

use super::{ChangeKind, Differ, abridge, format_types, quote};
use crate::json::join_pointer;
use crate::{CountRange, Id, Instance, NameMap, Subschema, TypeSet};

impl<V: Instance + 'static> Differ<'_, V> {
    pub(super) fn compare_named_children(
        &mut self,
        noun: &str,
        get: fn(&Subschema<V>) -> &NameMap<Id>,
        get_mut: fn(&mut Subschema<V>) -> &mut NameMap<Id>,
    ) {
        let maps @ [old, new] = self.get_versions().map(get);
        let is_property = std::ptr::eq(old, &self.get_versions()[0].properties);
        for name in old.keys().chain(new.keys().filter(|name| !old.contains_key(*name))) {
            let name = name.clone();
            let ids = maps.map(|map| map.get(&name).copied());
            let (verb, kind) = match ids {
                [Some(old), Some(new)] => {
                    self.add_child_pair([old, new]);
                    continue;
                }
                [None, _] => ("added", ChangeKind::MemberAdded),
                [_, None] => ("removed", ChangeKind::MemberRemoved),
            };
            let kind = if is_property { kind } else { ChangeKind::Assertion };
            let description = format!("{verb} the {noun} {}", quote(&name));
            self.add_difference(
                kind,
                description,
                self.get_child_pointers(ids),
                move |this, other| {
                    get_mut(this).shift_remove(&name);
                    get_mut(this).extend(get(other).get(&name).map(|id| (name.clone(), *id)));
                },
            );
        }
    }

    /// Pairs the children `ids` of `keyword`, or records that only one version has it.
    fn compare_child(
        &mut self,
        keyword: &str,
        ids: [Option<Id>; 2],
        edit: impl Fn(&mut Subschema<V>, &Subschema<V>) + 'static,
    ) {
        let is_closed =
            ids.map(|id| id.is_some_and(|id| self.subschemas[self.alias_targets[id]].is_false()));
        let noun = match keyword {
            "additionalProperties" | "unevaluatedProperties" => Some("undeclared members"),
            "items" | "unevaluatedItems" => Some("further items"),
            _ => None,
        };
        let description = match (ids, is_closed, noun) {
            (_, [false, true], Some(noun)) => format!("no longer allows {noun}"),
            (_, [true, false], Some(noun)) => format!("now allows {noun}"),
            ([Some(old), Some(new)], ..) => return self.add_child_pair([old, new]),
            ([None, Some(_)], ..) => format!("added `{keyword}`"),
            ([Some(_), None], ..) => format!("removed `{keyword}`"),
            ([None, None], ..) => return,
        };
        self.add_difference(ChangeKind::Assertion, description, self.get_child_pointers(ids), edit);
    }

    pub(super) fn compare_single_children(&mut self) {
        let versions @ [old, new] = self.get_versions();
        macro_rules! compare {
            ($keyword:literal, $field:ident) => {
                self.compare_child($keyword, versions.map(|it| it.$field), |this, other| {
                    this.$field = other.$field
                })
            };
        }
        compare!("additionalProperties", additional_properties);
        compare!("unevaluatedProperties", unevaluated_properties);
        compare!("propertyNames", property_names);
        compare!("items", items);
        compare!("unevaluatedItems", unevaluated_items);
        compare!("not", not);
        self.compare_child("if", versions.map(|it| it.if_), |this, other| {
            (this.if_, this.then, this.else_) = (other.if_, other.then, other.else_);
        });
        if old.if_.is_some() && new.if_.is_some() {
            compare!("then", then);
            compare!("else", else_);
        }
        let contains = versions.map(|it| it.contains);
        self.compare_child("contains", contains.map(|it| Some(it?.schema)), |this, other| {
            this.contains = other.contains
        });
        if let [Some(old), Some(new)] = contains
            && old.count != new.count
        {
            let format_range = |CountRange { minimum, maximum }| match maximum {
                Some(maximum) => format!("{minimum} to {maximum}"),
                None => format!("at least {minimum}"),
            };
            let description = format!(
                "`contains` must match {} items, and not {}",
                format_range(new.count),
                format_range(old.count)
            );
            self.add_keyword_difference("contains", description, |this, other| {
                this.contains
                    .iter_mut()
                    .zip(other.contains)
                    .for_each(|(this, other)| this.count = other.count);
            });
        }
        if let [Some(old), Some(new)] = contains
            && old.evaluates_items != new.evaluates_items
            && self.subschemas.iter().any(|it| it.unevaluated_items.is_some())
        {
            let outcome = if new.evaluates_items { "now" } else { "no longer" };
            let description = format!("items that match `contains` {outcome} count as evaluated");
            self.add_keyword_difference("contains", description, |this, other| {
                if let (Some(this), Some(other)) = (&mut this.contains, other.contains) {
                    this.evaluates_items = other.evaluates_items;
                }
            });
        }
        for (old, new) in old.prefix_items.iter().zip(&new.prefix_items) {
            self.add_child_pair([*old, *new]);
        }
        let [old_count, new_count] = versions.map(|it| it.prefix_items.len());
        if old_count != new_count {
            let description =
                format!("changed the number of positional items from {old_count} to {new_count}");
            let pointers = self.get_child_pointers(
                versions.map(|it| it.prefix_items.get(old_count.min(new_count)).copied()),
            );
            self.add_difference(ChangeKind::Assertion, description, pointers, |this, other| {
                this.prefix_items.truncate(other.prefix_items.len());
                this.prefix_items.extend(&other.prefix_items[this.prefix_items.len()..]);
            });
        }
    }

    /// What identifies a branch across versions: its constant, its tag, or the name of its definition.
    fn get_branch_label(&self, id: Id) -> Option<String> {
        let resolve = |id: Id| &self.subschemas[self.alias_targets[id]];
        let get_constant = |id| match resolve(id).get_listed_values() {
            Some([value]) => Some(abridge(value.to_string())),
            _ => None,
        };
        let name = resolve(id).pointer.rsplit_once('/').filter(|(parent, _)| {
            ["/$defs", "/definitions", "/components/schemas"].iter().any(|it| parent.ends_with(it))
        });
        let tag = || {
            resolve(id).properties.iter().find_map(|(name, id)| {
                Some(format!("with {}: {}", quote(name), get_constant(*id)?))
            })
        };
        get_constant(id).or_else(tag).or_else(|| Some(quote(name?.1)))
    }

    pub(super) fn compare_branches(
        &mut self,
        keyword: &str,
        get: fn(&Subschema<V>) -> &Vec<Id>,
        get_mut: fn(&mut Subschema<V>) -> &mut Vec<Id>,
    ) {
        let versions = self.get_versions();
        let [mut old, mut new] = versions.map(|it| get(it).clone());
        if keyword != "allOf" && old.is_empty() != new.is_empty() {
            let description =
                format!("{} `{keyword}`", if old.is_empty() { "added" } else { "removed" });
            return self.add_keyword_difference(keyword, description, move |this, other| {
                get_mut(this).clone_from(get(other))
            });
        }
        // Branches are matched if they are equivalent, then by their label, and then by their type.
        for round in 0..3 {
            let get_key = |this: &Self, id: Id| match round {
                0 => Some(this.representatives[id].to_string()),
                1 => this.get_branch_label(id),
                _ => Some(format_types(this.subschemas[this.alias_targets[id]].types))
                    .filter(|_| this.get_branch_label(id).is_none()),
            };
            let mut candidates = HashMap::<_, Vec<_>>::default();
            for &id in new.iter().rev() {
                get_key(self, id)
                    .into_iter()
                    .for_each(|key| candidates.entry(key).or_default().push(id));
            }
            let mut matched = HashSet::default();
            old.retain(|&id| {
                let other = get_key(self, id).and_then(|key| candidates.get_mut(&key)?.pop());
                other
                    .inspect(|other| self.add_child_pair([id, *other]))
                    .map(|other| matched.insert(other))
                    .is_none()
            });
            new.retain(|id| !matched.contains(id));
        }
        for (side, id) in old.into_iter().map(|id| (0, id)).chain(new.into_iter().map(|id| (1, id)))
        {
            let types = self.subschemas[self.alias_targets[id]].types;
            let label = match self.get_branch_label(id) {
                Some(label) => format!("the branch {label}"),
                None if types == TypeSet::ALL || types.is_empty() => "a branch".into(),
                None => format!("a branch of type {}", format_types(types)),
            };
            let description = format!(
                "{} {label} {} `{keyword}`",
                ["removed", "added"][side],
                ["from", "to"][side]
            );
            let mut pointers = self.get_child_pointers([Some(id); 2]);
            pointers[1 - side] = join_pointer(&versions[1 - side].pointer, keyword);
            let is_union = keyword != "allOf";
            self.add_difference(ChangeKind::Assertion, description, pointers, move |this, _| {
                let branches = get_mut(this);
                match branches.iter().position(|other| *other == id) {
                    // An empty list would stand for an absent keyword.
                    Some(_) if is_union && branches.len() == 1 => this.types = TypeSet::NONE,
                    Some(index) => _ = branches.remove(index),
                    None => branches.push(id),
                }
            });
        }
    }
}
