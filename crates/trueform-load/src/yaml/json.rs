//! Writing a tree as JSON, with its aliases and merge keys written out.

use std::collections::HashSet;

use trueform_core::message::quote;
use trueform_core::{Diagnostic, Finding, Limits, Violation};

use super::scalar::{self, Scalar};
use super::tree::{Kind, Tree};
use super::{ALIASES, NOT_JSON};
use crate::syntax::number::describe_excess_digits;
use crate::syntax::{Document, ParseOptions, Syntax};

/// The bytes of the budget that an entry in the source map takes.
const SOURCE_MAP_ENTRY_COST: usize = 12;

/// A name, with the nodes of its key and its value.
type Member<'a> = (&'a str, usize, usize);

pub(super) struct Writer<'a> {
    tree: &'a Tree<'a>,
    limits: Limits,
    /// The bytes that the rest of the stream may still take.
    budget: &'a mut usize,
    document: Document,
}

impl<'a> Writer<'a> {
    pub(super) fn new(
        tree: &'a Tree<'a>,
        limits: Limits,
        options: ParseOptions,
        budget: &'a mut usize,
    ) -> Self {
        let mut document = Document::new(Syntax::Yaml);
        document.merges_keys = options.merges_keys;
        Self { tree, limits, budget, document }
    }

    pub(super) fn document(mut self, root: usize) -> Result<Document, Box<Diagnostic>> {
        self.document.is_item = root != 0;
        self.value(root, 0)?;
        Ok(self.document)
    }

    fn value(&mut self, node: usize, depth: usize) -> Result<(), Box<Diagnostic>> {
        match self.tree.kind(node) {
            Kind::Plain(text) => match scalar::resolve(text) {
                Scalar::Literal(json) => self.start(node, &json),
                Scalar::String => self.string(node, text),
                Scalar::TooLong => Err(self.fault(node, describe_excess_digits())),
                Scalar::Unwritable => Err(self.fault(
                    node,
                    NOT_JSON.at(
                        "",
                        format!("JSON has no number {}; quote it to make it a string", quote(text)),
                    ),
                )),
            },
            Kind::String(text) => self.string(node, text),
            _ if depth >= self.limits.depth() => Err(self.fault(node, self.limits.too_deep())),
            Kind::Sequence(items) => {
                self.start(node, "[")?;
                for (index, item) in items.iter().enumerate() {
                    self.document.push_separator(index);
                    self.value(*item, depth + 1)?;
                }
                self.document.json.push(b']');
                Ok(())
            }
            Kind::Mapping(_) | Kind::Alias(_) => {
                self.start(node, "{")?;
                for (index, (name, key, value)) in
                    self.members(node, depth)?.into_iter().enumerate()
                {
                    self.document.push_separator(index);
                    self.string(key, name)?;
                    self.document.json.push(b':');
                    self.value(value, depth + 1)?;
                }
                self.document.json.push(b'}');
                Ok(())
            }
        }
    }

    /// A mapping's own members, and then those that it merges and does not have yet.
    fn members(&mut self, node: usize, depth: usize) -> Result<Vec<Member<'a>>, Box<Diagnostic>> {
        let tree = self.tree;
        let Kind::Mapping(children) = tree.kind(node) else {
            return Err(
                self.fault(node, NOT_JSON.at("", "`<<` takes a mapping, or a list of them"))
            );
        };
        if depth >= self.limits.depth() {
            return Err(self.fault(node, self.limits.too_deep()));
        }
        let (mut members, mut merged) = (Vec::new(), None);
        for &[key, value] in children.as_chunks().0 {
            match tree.kind(key) {
                Kind::Plain(name) if name == "<<" && merged.is_some() => {
                    return Err(self.fault(key, Violation::repeated_member(name)));
                }
                Kind::Plain(name) if name == "<<" && self.document.merges_keys => {
                    merged = Some(if let Kind::Sequence(all) = tree.kind(value) {
                        all.clone()
                    } else {
                        vec![value]
                    });
                }
                Kind::Plain(name) | Kind::String(name) => members.push((&**name, key, value)),
                other => {
                    let message = match other {
                        Kind::Sequence(_) => "found a list as a key, expected a scalar",
                        _ => "found a mapping as a key; if this is a `{{ template }}`, quote it",
                    };
                    return Err(self.fault(key, NOT_JSON.at("", message)));
                }
            }
        }
        let Some(merged) = merged else { return Ok(members) };
        let mut names: HashSet<_> = members.iter().map(|(name, ..)| *name).collect();
        for source in merged {
            let more = self.members(source, depth + 1)?;
            self.spend(source, 1 + more.iter().map(|(name, ..)| 1 + name.len()).sum::<usize>())?;
            // A name that the source repeats stays repeated, so that it is reported.
            let from = members.len();
            members.extend(more.into_iter().filter(|(name, ..)| !names.contains(name)));
            names.extend(members[from..].iter().map(|(name, ..)| *name));
        }
        Ok(members)
    }

    fn string(&mut self, node: usize, text: &str) -> Result<(), Box<Diagnostic>> {
        self.document.push_string(text, self.tree.nodes[node].span.clone());
        self.spend(node, text.len() + SOURCE_MAP_ENTRY_COST)
    }

    fn start(&mut self, node: usize, token: &str) -> Result<(), Box<Diagnostic>> {
        self.document.push_token(token, self.tree.nodes[node].span.clone());
        self.spend(node, token.len() + SOURCE_MAP_ENTRY_COST)
    }

    fn spend(&mut self, node: usize, bytes: usize) -> Result<(), Box<Diagnostic>> {
        *self.budget = self.budget.saturating_sub(bytes);
        if *self.budget == 0 {
            let message = "with its aliases expanded, the file exceeds the size limit";
            return Err(self.fault(node, ALIASES.at("", message)));
        }
        Ok(())
    }

    fn fault(&self, node: usize, finding: impl Into<Finding>) -> Box<Diagnostic> {
        Diagnostic::new(finding.into(), self.tree.nodes[node].span.clone()).into()
    }
}
