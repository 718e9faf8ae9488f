//! Decides which fields are boxed, and derives each [`Layout`] from how the types contain each other.

use std::collections::HashSet;

use crate::error::Error;
use crate::ir::find_components;
use crate::model::{
    Builtin, Definition, Feature, Generic, Layout, Object, Role, Shape, Type, TypeId,
};
use crate::options::Options;
use crate::typify_adapter::find_boxed_edges;

/// A type that has more structs inline is boxed wherever another contains it. Required members that
/// refer to the same definitions could otherwise make a type exponentially large.
const MAX_INLINE_STRUCTS: usize = 16;

pub(crate) fn compute_layout(
    definitions: &mut [Definition],
    options: &Options,
) -> Result<(), Error> {
    if !options.inlines_objects {
        box_optional_objects(definitions);
    }
    box_cycles(definitions)?;
    let mut counts = vec![0; definitions.len()];
    for id in find_components(&collect_edges(definitions, true)).into_iter().flat_map(|it| it.0) {
        let is_alias = matches!(definitions[id].shape, Shape::Alias(_));
        let is_too_large = |target: TypeId| !is_alias && counts[target] > MAX_INLINE_STRUCTS;
        box_fields(&mut definitions[id].shape, is_too_large);
        counts[id] = count_inline_structs(&mut definitions[id].shape, &counts);
        definitions[id].layout.is_copy = is_copy(&definitions[id].shape, definitions);
    }
    let edges = collect_edges(definitions, false);
    for (component, is_recursive) in find_components(&edges) {
        let contains_replaced = component.iter().any(|id| {
            edges[*id].iter().any(|child| definitions[*child].layout.contains_replaced)
                || definitions[*id].shape.types_mut(false).iter().any(|ty| ty.has_replaced())
        });
        for id in component {
            let compares_as_json = compares_as_json(&mut definitions[id].shape);
            let children = edges[id].clone();
            let format_feature = find_format_feature(&mut definitions[id].shape);
            let layout = &mut definitions[id].layout;
            *layout = Layout {
                children,
                is_recursive,
                contains_replaced,
                compares_as_json,
                format_feature,
                is_copy: layout.is_copy,
            };
        }
    }
    Ok(())
}

/// Boxes each struct in a member that may be absent or `null`. The size of a value then follows
/// what it must contain, and adding a member to a struct changes no field's type.
fn box_optional_objects(definitions: &mut [Definition]) {
    let (edges, mut has_object) =
        (collect_edges(definitions, true), vec![false; definitions.len()]);
    for (ids, _) in find_components(&edges) {
        let is_found = ids.iter().any(|id| {
            matches!(definitions[*id].shape, Shape::Struct(_) | Shape::Tagged(_))
                || edges[*id].iter().any(|child| has_object[*child])
        });
        ids.into_iter().for_each(|id| has_object[id] = is_found);
    }
    let objects = definitions.iter_mut().flat_map(|it| it.shape.objects_mut());
    for member in objects.flat_map(|object| &mut object.members) {
        let is_optional = !member.is_required || member.ty.is(Generic::Option);
        if is_optional && !matches!(member.role, Role::Chosen(_)) {
            box_type(&mut member.ty, |id| has_object[id]);
        }
    }
}

fn box_cycles(definitions: &mut [Definition]) -> Result<(), Error> {
    // Types outside a cycle must not affect where it is boxed.
    let mut edges = collect_edges(definitions, true);
    for (ids, _) in find_components(&edges) {
        let component = HashSet::<&TypeId>::from_iter(&ids);
        ids.iter().for_each(|id| edges[*id].retain(|target| component.contains(target)));
    }
    let boxed_edges = find_boxed_edges(&edges).map_err(Error::Layout)?;
    for (definition, targets) in definitions.iter_mut().zip(boxed_edges) {
        box_fields(&mut definition.shape, |target| targets.contains(&target));
    }
    Ok(())
}

/// Returns the definitions that each contains. `inline_only` omits those on the heap.
fn collect_edges(definitions: &mut [Definition], inline_only: bool) -> Vec<Vec<TypeId>> {
    definitions.iter_mut().map(|definition| definition.list_children(inline_only)).collect()
}

fn box_fields(shape: &mut Shape, needs_box: impl Fn(TypeId) -> bool) {
    shape.types_mut(true).into_iter().for_each(|ty| box_type(ty, &needs_box));
}

fn box_type(ty: &mut Type, needs_box: impl Fn(TypeId) -> bool) {
    ty.replace_named(true, &|id| {
        if needs_box(id) { Generic::Box.wrap(Type::Named(id)) } else { Type::Named(id) }
    });
}

/// Returns the greatest number of structs that a value of `shape` has inline, with itself.
fn count_inline_structs(shape: &mut Shape, counts: &[usize]) -> usize {
    let count_in = |ty: &Type| ty.list_named(true).map(|id| counts[id]).sum::<usize>();
    let count_members =
        |it: &mut Object| 1 + it.members.iter().map(|it| count_in(&it.ty)).sum::<usize>();
    let in_objects = shape.objects_mut().into_iter().map(count_members).max();
    in_objects
        .or_else(|| shape.types_mut(true).into_iter().map(|ty| count_in(ty)).max())
        .unwrap_or(0)
}

/// Whether `PartialEq` and `Hash` cannot be derived. A user's type need not have them.
fn compares_as_json(shape: &mut Shape) -> bool {
    let is_overlapping = matches!(shape, Shape::Union(union) if union.is_overlapping);
    let has_plain_fields = matches!(shape, Shape::Struct(_) | Shape::Tagged(_) | Shape::Union(_));
    is_overlapping || has_plain_fields && shape.types_mut(true).iter().any(|ty| ty.is_wrapper())
}

pub(crate) fn is_copy_type(ty: &Type, definitions: &[Definition]) -> bool {
    use Builtin::{DateTime, Formatted, NonEmptyText, Number, Text, Timestamp, Value};
    ty.flatten(false).into_iter().all(|ty| match ty {
        Type::Builtin(
            DateTime | Formatted(_) | NonEmptyText | Number | Text | Timestamp | Value,
        )
        | Type::Except(_)
        | Type::Replaced(..) => false,
        Type::Builtin(_) | Type::Bounded(..) => true,
        Type::Named(id) => definitions[*id].layout.is_copy,
        Type::Generic(generic, _) => matches!(generic, Generic::Option | Generic::IntegerLiteral),
    })
}

fn is_copy(shape: &Shape, definitions: &[Definition]) -> bool {
    let is_copy_type = |ty: &Type| is_copy_type(ty, definitions);
    match shape {
        Shape::Enumeration(enumeration) => enumeration.unlisted_min_length.is_none(),
        Shape::Number(ty, _) => is_copy_type(ty),
        Shape::Struct(it) => {
            let mut fields = it.members.iter().filter(|it| it.role != Role::Constant);
            it.list_map_fields().is_empty() && fields.all(|it| is_copy_type(&it.ty))
        }
        _ => false,
    }
}

fn find_format_feature(shape: &mut Shape) -> Option<Feature> {
    let find = |ty: &Type| {
        if let Type::Builtin(Builtin::Formatted(format)) = ty {
            Feature::for_format(*format)
        } else {
            None
        }
    };
    shape.types_mut(false).iter().flat_map(|ty| ty.flatten(false)).filter_map(find).max()
}
