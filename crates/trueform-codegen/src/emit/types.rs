//! Type expressions.

use heck::ToPascalCase;

use super::Emitter;
use super::code::{format_list, text_if};
use crate::ir::{Id, TypeSet};
use crate::model::{Bounds, Builtin, Generic, Member, Shape, Type, TypeId};
use crate::naming::library::{PRELUDE, find_module};

impl Emitter<'_> {
    /// Emits the type that decodes and encodes a value of `ty`.
    pub(super) fn emit_type_name(&self, ty: &Type) -> String {
        self.emit_type_expression(ty, false)
    }

    /// Emits `ty` as a field or a variant has it: with a user's type unwrapped.
    pub(super) fn emit_plain_type_name(&self, ty: &Type) -> String {
        self.emit_type_expression(ty, ty.is_wrapper())
    }

    fn emit_type_expression(&self, ty: &Type, is_plain: bool) -> String {
        match ty {
            Type::Replaced(path, _) if is_plain => format_path(path),
            Type::Replaced(path, checker) => {
                format!("@Replaced<{}, {}>", format_path(path), self.emit_type_name(checker))
            }
            Type::Builtin(it @ (Builtin::Bool | Builtin::I64 | Builtin::U64)) => {
                format!("{it:?}").to_lowercase()
            }
            Type::Builtin(Builtin::Narrow(integer)) => integer.name.into(),
            Type::Builtin(Builtin::Formatted(format)) => format!("@strings::{format:?}"),
            Type::Builtin(builtin) => format!("@{builtin:?}"),
            Type::Named(id) => format!("@.{}", self.definitions[*id].name),
            Type::Generic(generic, parameters) => {
                let parameters =
                    parameters.iter().map(|it| self.emit_type_expression(it, is_plain));
                let parameters = Vec::from_iter(parameters).join(", ");
                match generic {
                    Generic::Tuple => format!("({parameters})"),
                    _ => format!("@{generic:?}<{parameters}>"),
                }
            }
            Type::Bounded(inner, Bounds { min, max }) => {
                let (is_collection, inner) = (
                    matches!(**inner, Type::Generic(..)),
                    self.emit_type_expression(inner, is_plain),
                );
                match max {
                    None if is_collection && *min == 1 => format!("@NonEmpty<{inner}>"),
                    None => format!("@Bounded<{inner}, {min}>"),
                    Some(max) if *min == i64::MIN => format!("@AtMost<{inner}, {max}>"),
                    Some(max) => format!("@Bounded<{inner}, {min}, {max}>"),
                }
            }
            Type::Except(types) => {
                let kinds = format_list(list_kinds(*types).map(|kind| format!("@kind::{kind}")), 0);
                if types.is_single() {
                    format!("@Except<{kinds}>")
                } else {
                    format!("@Except<({kinds})>")
                }
            }
        }
    }

    /// Absent and `null` stay distinct wherever `member` allows both.
    pub(super) fn emit_field_type(&self, member: &Member) -> String {
        // An alias of a user's type stands for it unwrapped.
        let can_use_alias =
            member.is_unwrapped() || !member.ty.flatten(false).iter().any(|it| it.is_wrapper());
        let aliased = self.insert_alias(&member.ty, member.alias.filter(|_| can_use_alias));
        let ty = aliased.unwrap_or_else(|| member.ty.clone());
        match (member.is_required, ty.is(Generic::Option)) {
            (true, _) => self.emit_plain_type_name(&ty),
            (false, true) => {
                format!("@Maybe<{}>", self.emit_plain_type_name(ty.strip(Generic::Option)))
            }
            (false, false) => format!("@Option<{}>", self.emit_plain_type_name(&ty)),
        }
    }

    /// Returns `ty` with the alias of the definition `source` in place of the type that it stands for.
    fn insert_alias(&self, ty: &Type, source: Option<Id>) -> Option<Type> {
        let id = *self.declared_types.get(&source?)?;
        match ty {
            // The `Option` of a member that may be `null` must stay visible.
            Type::Generic(Generic::Option, _) if self.is_alias_of(id, ty) => None,
            _ if self.is_alias_of(id, ty) => Some(Type::Named(id)),
            Type::Generic(generic, parameters) => {
                let (last, others) = parameters.split_last()?;
                Some(Type::Generic(
                    *generic,
                    [others, &[self.insert_alias(last, source)?]].concat(),
                ))
            }
            Type::Bounded(inner, bounds) if matches!(**inner, Type::Generic(..)) => {
                let inner = self
                    .insert_alias(inner, source)
                    .filter(|it| matches!(it, Type::Generic(..)))?;
                Some(Type::Bounded(inner.into(), *bounds))
            }
            _ => None,
        }
    }

    fn is_alias_of(&self, id: TypeId, ty: &Type) -> bool {
        matches!(&self.definitions[id].shape, Shape::Alias(target) if target == ty)
    }
}

/// Returns core's name for each of `types`, to which an integer is a number.
pub(super) fn list_kinds(types: TypeSet) -> impl Iterator<Item = String> {
    let kinds: TypeSet = TypeSet::ALL.iter().filter(|kind| kind.intersects(types)).collect();
    kinds.names().map(str::to_pascal_case)
}

/// Marks the names from the prelude in a user's type, since a generated type may shadow them.
fn format_path(path: &str) -> String {
    let tokens = path.split_inclusive(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
    let mark = |token: &str| {
        let name = token.trim_end_matches(|c: char| !c.is_alphanumeric());
        format!("{}{token}", text_if(find_module(&PRELUDE, name).is_some(), "@"))
    };
    tokens.map(mark).collect()
}
