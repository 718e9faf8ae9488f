//! The parser's events for one document, as a tree.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use granit_parser::{Event, ScalarStyle, Tag};
use trueform_core::message::quote;
use trueform_core::{Diagnostic, Finding};

use super::events::Events;
use super::scalar::matches_tag;
use super::{SYNTAX, TAG_MISMATCH};

/// The nodes refer to each other by index. The first is the root.
pub(super) struct Tree<'a> {
    pub(super) nodes: Vec<Node<'a>>,
    /// The first tag that does not fit its node.
    pub(super) tag_error: Option<Box<Diagnostic>>,
}

pub(super) struct Node<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) span: Range<usize>,
}

pub(super) enum Kind<'a> {
    /// A scalar whose spelling decides its type.
    Plain(Cow<'a, str>),
    String(Cow<'a, str>),
    Sequence(Vec<usize>),
    /// Keys and values in turn.
    Mapping(Vec<usize>),
    Alias(usize),
}

impl<'a> Tree<'a> {
    pub(super) fn next(events: &mut Events<'a>) -> Result<Option<Self>, Box<Diagnostic>> {
        let (mut nodes, mut open, mut anchors) =
            (Vec::<Node<'a>>::new(), Vec::<usize>::new(), HashMap::new());
        let mut tag_error = None;
        for event in events {
            let (event, span) = event?;
            let (kind, anchor, tag) = match event {
                Event::Scalar { value, style, anchor_id, tag, .. } => {
                    (scalar(value, style, tag.as_deref()), anchor_id, tag)
                }
                Event::SequenceStart { anchor_id, tag, .. } => {
                    (Kind::Sequence(Vec::new()), anchor_id, tag)
                }
                Event::MappingStart { anchor_id, tag, .. } => {
                    (Kind::Mapping(Vec::new()), anchor_id, tag)
                }
                Event::Alias { anchor_id, .. } => match anchors.get(&anchor_id) {
                    Some(target) => (Kind::Alias(*target), 0, None),
                    None => {
                        return Err(Diagnostic::new(
                            SYNTAX.at("", "the anchor is not in this document"),
                            span,
                        )
                        .into());
                    }
                },
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    if let Some(closed) = open.pop() {
                        nodes[closed].span.end = nodes[closed].span.end.max(span.end);
                    }
                    continue;
                }
                Event::DocumentEnd { .. } => return Ok(Some(Self { nodes, tag_error })),
                _ => continue,
            };
            if let Some(finding) = tag.and_then(|tag| check_tag(&kind, &tag)) {
                tag_error.get_or_insert_with(|| Diagnostic::new(finding, span.clone()).into());
            }
            let index = nodes.len();
            if let Some(Kind::Sequence(children) | Kind::Mapping(children)) =
                open.last().map(|parent| &mut nodes[*parent].kind)
            {
                children.push(index);
            }
            open.extend(matches!(kind, Kind::Sequence(_) | Kind::Mapping(_)).then_some(index));
            anchors.extend((anchor != 0).then_some((anchor, index)));
            nodes.push(Node { kind, span });
        }
        Ok(None)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.nodes
            .first()
            .is_none_or(|root| root.span.is_empty() && matches!(root.kind, Kind::Plain(_)))
    }

    /// What the node is, looking through an alias.
    pub(super) fn kind(&self, index: usize) -> &Kind<'a> {
        match &self.nodes[index].kind {
            Kind::Alias(target) => &self.nodes[*target].kind,
            kind => kind,
        }
    }
}

/// A tag of the application's own, such as `!Ref`, says nothing about the JSON type.
fn scalar<'a>(text: Cow<'a, str>, style: ScalarStyle, tag: Option<&Tag>) -> Kind<'a> {
    let is_plain = match tag.and_then(Tag::core_suffix) {
        Some(name) => matches!(name, "null" | "bool" | "int" | "float"),
        None => {
            matches!(style, ScalarStyle::Plain { .. })
                && tag.is_none_or(|tag| tag.to_string() != "!")
        }
    };
    if is_plain { Kind::Plain(text) } else { Kind::String(text) }
}

/// Reports a tag of the core schema that does not fit its node.
fn check_tag(kind: &Kind<'_>, tag: &Tag) -> Option<Finding> {
    let name = tag.core_suffix()?;
    let found = match kind {
        Kind::Sequence(_) if name != "seq" => "a list".into(),
        Kind::Mapping(_) if name != "map" => "a mapping".into(),
        Kind::Plain(text) | Kind::String(text) if !matches_tag(text, name) => quote(text),
        _ => return None,
    };
    Some(TAG_MISMATCH.at("", format!("found {found}, which is not a valid `!!{name}`")))
}
