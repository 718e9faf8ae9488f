//! Refuses a document on which validation would take too much time or memory.
//!
//! apollo-compiler goes through a fragment again for each operation and field that spreads it,
//! searches the list of variables at each use, and compares the members of object values in pairs.
//! Its diagnostics copy names, types, and the arguments of the first field with the same key.

use std::collections::{HashMap, HashSet};

use graphql_lowering::apollo_compiler::ast::{
    Argument, Definition, DirectiveList, Document, FragmentDefinition, OperationDefinition,
    Selection, Value,
};
use graphql_lowering::apollo_compiler::parser::SourceSpan;
use graphql_lowering::apollo_compiler::{Name, Node};
use trueform_core::Diagnostic;
use trueform_core::message::quote;

use super::at;
use crate::rules::{QUERY, QUERY_LIMIT};

/// The most that is allowed, and of what.
struct Limit(usize, &'static str);

const SELECTIONS: Limit =
    Limit(100_000, "selections and uses of variables, with fragments written out");
const BYTES: Limit = Limit(16 << 20, "bytes, with fragments and repeated arguments written out");
const LEVELS: Limit = Limit(128, "levels of fields and fragments");
const VARIABLES: Limit = Limit(1000, "variables in one operation");
const MEMBERS: Limit = Limit(100, "members in one object");
const NAME: Limit = Limit(128, "bytes in one name or type");

impl Limit {
    fn check(&self, found: usize, place: Option<SourceSpan>) -> Result<(), Box<Diagnostic>> {
        let Self(most, what) = *self;
        if found <= most {
            return Ok(());
        }
        Err(at(place, QUERY_LIMIT.at("", format!("found more than the limit of {most} {what}")))
            .into())
    }
}

/// The first limit that `document` is past. A fragment that spreads itself is an error too.
pub(super) fn check(document: &Document) -> Result<(), Box<Diagnostic>> {
    let fragments = || document.definitions.iter().filter_map(Definition::as_fragment_definition);
    let mut by_name = HashMap::<_, Vec<_>>::new();
    fragments().for_each(|fragment| by_name.entry(&fragment.name).or_default().push(fragment));
    let mut size = Size::default();
    for operation in document.definitions.iter().filter_map(Definition::as_operation_definition) {
        size.operation(operation, &by_name)?;
    }
    for fragment in fragments() {
        if !size.used.contains(&fragment.name) {
            size.fragment(fragment, &by_name, 1)?;
        }
    }
    Ok(())
}

/// Before validation, one name may have several definitions.
type Fragments<'a> = HashMap<&'a Name, Vec<&'a Node<FragmentDefinition>>>;

#[derive(Default)]
struct Size<'a> {
    selections: usize,
    bytes: usize,
    /// For each response key, how many fields have it, and the bytes of their longest arguments.
    keys: HashMap<&'a Name, (usize, usize)>,
    /// The fragments that have been spread.
    used: HashSet<&'a Name>,
    /// The fragments that are being written out.
    open: HashSet<&'a Name>,
}

impl<'a> Size<'a> {
    fn operation(
        &mut self,
        operation: &'a Node<OperationDefinition>,
        fragments: &Fragments<'a>,
    ) -> Result<(), Box<Diagnostic>> {
        for (index, variable) in operation.variables.iter().enumerate() {
            VARIABLES.check(index + 1, variable.location())?;
            NAME.check(variable.ty.to_string().len(), variable.location())?;
        }
        self.add_bytes(length(operation), operation.location())?;
        self.directives(&operation.directives)?;
        self.selections(&operation.selection_set, fragments, 1)
    }

    fn fragment(
        &mut self,
        fragment: &'a Node<FragmentDefinition>,
        fragments: &Fragments<'a>,
        level: usize,
    ) -> Result<(), Box<Diagnostic>> {
        let name = &fragment.name;
        if !self.open.insert(name) {
            let message = format!("the fragment {} spreads itself", quote(name));
            return Err(at(name.location(), QUERY.at("", message)).into());
        }
        self.add_bytes(length(fragment), name.location())?;
        self.directives(&fragment.directives)?;
        self.selections(&fragment.selection_set, fragments, level)?;
        self.open.remove(name);
        Ok(())
    }

    fn selections(
        &mut self,
        selections: &'a [Selection],
        fragments: &Fragments<'a>,
        level: usize,
    ) -> Result<(), Box<Diagnostic>> {
        for selection in selections {
            let (place, directives) = match selection {
                Selection::Field(field) => (field.location(), &field.directives),
                Selection::InlineFragment(inline) => (inline.location(), &inline.directives),
                Selection::FragmentSpread(spread) => (spread.location(), &spread.directives),
            };
            LEVELS.check(level, place)?;
            self.add_selection(place)?;
            self.directives(directives)?;
            match selection {
                Selection::Field(field) => {
                    NAME.check(field.name.len(), place)?;
                    self.field(field.alias.as_ref().unwrap_or(&field.name), &field.arguments)?;
                    self.selections(&field.selection_set, fragments, level + 1)?;
                }
                Selection::InlineFragment(inline) => {
                    self.selections(&inline.selection_set, fragments, level + 1)?;
                }
                Selection::FragmentSpread(spread) => {
                    self.used.insert(&spread.fragment_name);
                    for fragment in fragments.get(&spread.fragment_name).into_iter().flatten() {
                        self.fragment(fragment, fragments, level + 1)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn field(
        &mut self,
        key: &'a Name,
        arguments: &[Node<Argument>],
    ) -> Result<(), Box<Diagnostic>> {
        NAME.check(key.len(), key.location())?;
        let (count, longest) = self.keys.entry(key).or_default();
        let before = *count * *longest;
        (*count, *longest) =
            (*count + 1, arguments.iter().map(length).sum::<usize>().max(*longest));
        let more = count.saturating_mul(*longest) - before;
        self.add_bytes(more, key.location())?;
        arguments.iter().try_for_each(|argument| self.value(&argument.value))
    }

    fn directives(&mut self, directives: &DirectiveList) -> Result<(), Box<Diagnostic>> {
        let mut arguments = directives.iter().flat_map(|directive| &directive.arguments);
        arguments.try_for_each(|argument| self.value(&argument.value))
    }

    fn value(&mut self, value: &Node<Value>) -> Result<(), Box<Diagnostic>> {
        match &**value {
            Value::Variable(_) => self.add_selection(value.location()),
            Value::List(items) => items.iter().try_for_each(|item| self.value(item)),
            Value::Object(members) => {
                MEMBERS.check(members.len(), value.location())?;
                members.iter().try_for_each(|(_, member)| self.value(member))
            }
            _ => Ok(()),
        }
    }

    fn add_selection(&mut self, place: Option<SourceSpan>) -> Result<(), Box<Diagnostic>> {
        self.selections += 1;
        SELECTIONS.check(self.selections, place)
    }

    fn add_bytes(
        &mut self,
        bytes: usize,
        place: Option<SourceSpan>,
    ) -> Result<(), Box<Diagnostic>> {
        self.bytes = self.bytes.saturating_add(bytes);
        BYTES.check(self.bytes, place)
    }
}

fn length<T>(node: &Node<T>) -> usize {
    node.location().map_or(0, |place| place.node_len())
}
