//! Removes the types that are duplicates, or that no exported type contains.

use std::collections::HashMap;

use crate::identifier::to_type_name;
use crate::model::{Definition, Model, Origin, Shape, Type, TypeId};

/// Merges the scalar types with the same content that have the same title, or the same name in one
/// parent. Also drops an alias that has the name of the root and stands for it.
pub(super) fn merge_duplicates(model: &mut Model) {
    let mut ids_by_identity = HashMap::new();
    let find_original = |id: TypeId| {
        let Definition { hint, shape, .. } = &model.definitions[id];
        let content = match shape {
            Shape::Alias(Type::Named(target))
                if let root = &model.definitions[*target].hint
                    && root.origin == Origin::Root
                    && root.words == to_type_name(&hint.words) =>
            {
                return *target;
            }
            _ if hint.is_declared() || hint.origin == Origin::Unchecked => return id,
            Shape::Text(_) | Shape::Number(..) => format!("{shape:?}"),
            Shape::Enumeration(it) => {
                let variants = it.variants.iter().map(|it| (&it.identifier, &it.content.0));
                format!("{:?}", (it.unlisted_min_length, Vec::from_iter(variants)))
            }
            _ => return id,
        };
        let title = hint.title.as_ref().filter(|_| hint.may_omit_parent);
        let location = title.is_none().then_some((hint.parent, &hint.words));
        *ids_by_identity.entry((title, location, content)).or_insert(id)
    };
    let originals: Vec<_> = (0..model.definitions.len()).map(find_original).collect();
    for (id, original) in originals.iter().enumerate().filter(|(id, original)| id != *original) {
        model.definitions[*original].is_exported |=
            std::mem::take(&mut model.definitions[id].is_exported);
        // Without its title and its declared name, the duplicate competes for no name.
        let hint = &mut model.definitions[id].hint;
        (hint.origin, hint.title) = (Origin::Other, None);
    }
    replace_ids(model, &|id| originals[id]);
}

/// Returns whether each definition is exported, or contained in one that is.
pub(super) fn find_used(model: &mut Model) -> Vec<bool> {
    let definitions = &mut model.definitions;
    let mut is_used = vec![false; definitions.len()];
    let mut pending =
        Vec::from_iter((0..definitions.len()).filter(|id| definitions[*id].is_exported));
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_used[id], true) {
            pending.extend(definitions[id].list_children(false));
        }
    }
    is_used
}

/// Keeps the used definitions, sorted by name, so that no later stage depends on the order of lowering.
pub(super) fn retain_sorted(model: &mut Model, is_used: &[bool]) {
    let all = std::mem::take(&mut model.definitions).into_iter().enumerate();
    let mut kept: Vec<_> = all.filter(|(id, _)| is_used[*id]).collect();
    kept.sort_by(|left, right| left.1.name.cmp(&right.1.name));
    let new_ids: HashMap<_, _> = kept.iter().map(|(id, _)| *id).zip(0..).collect();
    for (_, mut definition) in kept {
        definition.hint.parent = definition.hint.parent.and_then(|id| new_ids.get(&id).copied());
        model.definitions.push(definition);
    }
    model.subschema_types.retain(|_, ty| ty.list_named(false).all(|id| is_used[id]));
    replace_ids(model, &|id| new_ids[&id]);
}

fn replace_ids(model: &mut Model, get_id: &dyn Fn(TypeId) -> TypeId) {
    let field_types = model.definitions.iter_mut().flat_map(|it| it.shape.types_mut(false));
    for ty in field_types.chain(model.subschema_types.values_mut()) {
        ty.replace_named(false, &|id| Type::Named(get_id(id)));
    }
}
