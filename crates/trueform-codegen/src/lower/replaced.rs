//! Values for which an option names a type of the user's.

use trueform_core::Value;

use super::conjunction::UnionState;
use super::constraints::Constraints;
use super::overrides::Replacement;
use super::{Conjunction, TypeInferrer};
use crate::ir::{Id, TypeSet};
use crate::model::{Builtin, Element, Generic, Hint, Type};

impl TypeInferrer<'_> {
    /// Returns the user's type for `schemas`. An object that extends a replaced one has none.
    pub(super) fn find_replacement(&self, schemas: &Conjunction) -> Option<&Replacement> {
        let non_null = schemas.types & !TypeSet::NULL;
        let applies = |(id, replacement): &(Id, &Replacement)| match replacement.format_types {
            Some(types) => types.contains(non_null) && self.list_values(schemas).is_none(),
            None => !non_null.contains(TypeSet::OBJECT) || !self.extends_object(schemas, *id),
        };
        let ids = schemas.parts.iter().filter(|it| it.is_replaced && !non_null.is_empty());
        let candidates = ids.map(|part| (part.id, &self.overrides.replacements[&part.id]));
        candidates.filter(applies).map(|it| it.1).min_by_key(|it| it.format_types.is_some())
    }

    /// Whether `schemas` says more of an object than its part `base_id` does.
    fn extends_object(&self, schemas: &Conjunction, base_id: Id) -> bool {
        let base = self.conjunction_of(base_id);
        schemas.parts.iter().filter(|part| !base.contains(part.id)).any(|part| {
            part.unions != [UnionState::Absent; 2]
                || self.facts[part.id].constrained_types.contains(TypeSet::OBJECT)
        })
    }

    pub(super) fn drop_replacements(&self, mut schemas: Conjunction) -> Conjunction {
        schemas.parts.iter_mut().for_each(|part| part.is_replaced = false);
        self.restrict(schemas, TypeSet::ALL)
    }

    pub(super) fn infer_replaced(
        &mut self,
        schemas: &Conjunction,
        path: String,
        hint: &Hint,
    ) -> Type {
        let is_nullable = schemas.types != TypeSet::ALL && schemas.types.contains(TypeSet::NULL);
        let types = if is_nullable { !TypeSet::NULL } else { TypeSet::ALL };
        let original = self.drop_replacements(self.restrict(schemas.clone(), types));
        let hint = hint.for_element(Element::Json);
        let is_scalar = !original.types.intersects(TypeSet::ARRAY | TypeSet::OBJECT);
        // One predicate is less code than the types of a whole structure.
        let checker = match is_scalar || original.parts.is_empty() {
            true => self.infer_type(&original, hint),
            false => self.infer_checked(&original, Constraints::for_whole(&original, None), hint),
        };
        // The user's type decides how large an integer may be.
        let (narrow, wide) = (Type::Builtin(Builtin::I64), Type::Builtin(Builtin::AnyInteger));
        let checker = match checker {
            _ if checker == narrow => wide,
            _ if *checker.strip(Generic::IntegerLiteral) == narrow => {
                Generic::IntegerLiteral.wrap(wide)
            }
            _ => checker,
        };
        let ty = Type::Replaced(path, checker.into());
        let allows_null = is_nullable && self.accepts(schemas, &Value::Null);
        if allows_null { ty.or_null() } else { ty }
    }
}
