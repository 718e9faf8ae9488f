//! What the keywords of a schema hold, and which subschemas of two versions belong together.

use trueform_core::Value;
use trueform_schema::TypeSet;
use trueform_schema::keywords::{self, Keyword, Operand, Role};

pub(super) enum Holds {
    /// Documentation, which we write ourselves.
    Prose,
    /// Schemas by name.
    Named,
    /// Schemas whose order does not matter.
    Branches,
    /// One schema or a boolean, or a list of those by position.
    Schema,
    Assertion,
}

pub(super) fn holds(keyword: &str) -> Holds {
    let Some(Keyword { role, operand, constrained_types, .. }) =
        keywords::find_in_any_draft(keyword)
    else {
        return Holds::Assertion;
    };
    match operand {
        _ if operand.is_schema_map() => Holds::Named,
        Operand::Schemas if *constrained_types == TypeSet::ALL => Holds::Branches,
        _ if operand.has_schemas() => Holds::Schema,
        _ if *role == Role::Documentation => Holds::Prose,
        _ => Holds::Assertion,
    }
}

/// The members of an object, and none of anything else.
pub(super) fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> + Clone {
    value.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
}

/// The items of an array, and none of anything else.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_default()
}

/// The constant that selects a branch: its own, or that of its tag.
fn constant(branch: &Value) -> Option<&Value> {
    branch
        .get("const")
        .or_else(|| members(&branch["properties"]).find_map(|(_, member)| member.get("const")))
}

/// Where `others` has the branch that is another version of the one at `index` of `own`.
pub(super) fn counterpart(own: &[Value], index: usize, others: &[Value]) -> Option<usize> {
    fn identity(branch: &Value) -> Option<&Value> {
        constant(branch).or(branch.get("$ref")).or(branch.get("type"))
    }
    let is_same = |branch: &&Value| identity(branch) == identity(&own[index]);
    let mut same = (0..others.len()).filter(|at| is_same(&&others[*at]));
    same.nth(own[..index].iter().filter(is_same).count())
}
