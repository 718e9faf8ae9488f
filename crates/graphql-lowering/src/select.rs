//! The fields that a query selects, with fragments expanded and repeated fields merged.

use std::collections::HashSet;

use apollo_compiler::collections::IndexMap;
use apollo_compiler::executable::{DirectiveList, Field, Operation, Selection, SelectionSet};
use apollo_compiler::validation::Valid;
use apollo_compiler::{ExecutableDocument, Node, ast};
use trueform_core::{Limits, Map, Violation, rules};

/// Fragments can make a short query select exponentially many fields.
const MAX_SELECTIONS: usize = 100_000;

/// One member of a response.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selected<'a> {
    /// The field. If it is selected several times, this is the first.
    pub field: &'a Node<Field>,
    /// Whether its presence depends on a variable whose value is not known.
    pub is_conditional: bool,
    /// The fragment that makes up all of its selection, if one does.
    pub fragment: Option<&'a str>,
    /// Its own members.
    pub children: Vec<Self>,
}

/// The members of `operation`'s data, given the values of some or all of its variables.
///
/// Type conditions are not looked at: among object types, one that is valid always applies.
///
/// # Errors
///
/// If, with fragments expanded, it has over 100,000 selections or is nested over 128 deep.
pub fn select<'a>(
    document: &'a Valid<ExecutableDocument>,
    operation: &'a Operation,
    variables: &Map,
) -> Result<Vec<Selected<'a>>, Violation> {
    Selector { document, operation, variables, selections: 0 }
        .merge(vec![(&operation.selection_set, false)], 1)
}

/// Whether `@skip` and `@include` among `directives` leave a selection in. `None` if that depends
/// on a variable whose value is not known.
pub fn is_included(
    directives: &DirectiveList,
    operation: &Operation,
    variables: &Map,
) -> Option<bool> {
    let value_of = |condition: &ast::Value| {
        let Some(name) = condition.as_variable() else { return condition.to_bool() };
        if let Some(given) = variables.get(name) {
            return given.as_bool();
        }
        let declared = operation.variables.iter().find(|variable| variable.name == *name)?;
        declared.default_value.as_ref()?.to_bool()
    };
    let allows = |name: &str, wanted: bool| match directives.get(name) {
        None => Some(true),
        Some(directive) => Some(value_of(directive.specified_argument_by_name("if")?)? == wanted),
    };
    match (allows("skip", false), allows("include", true)) {
        (Some(false), _) | (_, Some(false)) => Some(false),
        (skip, include) => skip.and(include),
    }
}

struct Selector<'a, 'v> {
    document: &'a ExecutableDocument,
    operation: &'a Operation,
    variables: &'v Map,
    selections: usize,
}

impl<'a> Selector<'a, '_> {
    /// The specification's CollectFields, for selection sets that may be conditional.
    fn merge(
        &mut self,
        sets: Vec<(&'a SelectionSet, bool)>,
        depth: usize,
    ) -> Result<Vec<Selected<'a>>, Violation> {
        if depth > Limits::DEFAULT.depth() {
            return Err(Limits::DEFAULT.too_deep());
        }
        let mut by_key = IndexMap::<_, Vec<_>>::default();
        let mut spread = HashSet::new();
        let mut pending: Vec<_> =
            sets.into_iter().rev().map(|(set, maybe)| (set.selections.iter(), maybe)).collect();
        while let Some((selections, in_conditional)) = pending.last_mut() {
            let (Some(selection), in_conditional) = (selections.next(), *in_conditional) else {
                pending.pop();
                continue;
            };
            self.count()?;
            let included = is_included(selection.directives(), self.operation, self.variables);
            let is_conditional = match included {
                Some(false) => continue,
                _ => in_conditional || included.is_none(),
            };
            let set = match selection {
                Selection::Field(field) => {
                    by_key.entry(field.response_key()).or_default().push((field, is_conditional));
                    None
                }
                Selection::InlineFragment(fragment) => Some(&fragment.selection_set),
                Selection::FragmentSpread(used) => {
                    let is_new = spread.insert((&used.fragment_name, is_conditional));
                    used.fragment_def(self.document).filter(|_| is_new).map(|f| &f.selection_set)
                }
            };
            pending.extend(set.map(|set| (set.selections.iter(), is_conditional)));
        }
        by_key.into_values().map(|fields| self.member(&fields, depth)).collect()
    }

    fn member(
        &mut self,
        fields: &[(&'a Node<Field>, bool)],
        depth: usize,
    ) -> Result<Selected<'a>, Violation> {
        let (field, is_only) = (fields[0].0, fields.len() == 1);
        let fragment = match &field.selection_set.selections[..] {
            [Selection::FragmentSpread(used)] if is_only => Some(used.fragment_name.as_str()),
            _ => None,
        };
        // Where a field that is selected once is present, so is all that it selects.
        let sets = fields.iter().map(|(field, maybe)| (&field.selection_set, *maybe && !is_only));
        let children = self.merge(sets.collect(), depth + 1)?;
        Ok(Selected {
            field,
            is_conditional: fields.iter().all(|(_, maybe)| *maybe),
            fragment,
            children,
        })
    }

    fn count(&mut self) -> Result<(), Violation> {
        self.selections += 1;
        if self.selections > MAX_SELECTIONS {
            let message =
                format!("the query selects more than the limit of {MAX_SELECTIONS} fields");
            return Err(Violation::new(&rules::SIZE, message));
        }
        Ok(())
    }
}
