//! Turns the elements that a parser reports into blocks, and notes what governs each.
//!
//! | a block in | has as its lead-in |
//! |---|---|
//! | a list | the paragraph before the list, or an item before it that ends in a colon |
//! | a list item | the item's block before it, or else that of the list |
//! | a quote or a table | its caption, or the paragraph before it if that ends in a colon |
//! | a paragraph like `(a) …` | the last paragraph that has no such mark, is numbered, or ends in a colon |
//! | a paragraph like `2. …` | the last paragraph with no mark, if that ends in a colon |

use std::ops::Range;

use super::visible::Visible;
use super::{Block, BlockKind, CELL, Hyperlink, Markup, numbering};

/// What an element means for the structure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Inline,
    /// Inline and bold.
    Strong,
    /// It only sets its text apart, as a paragraph or a `div` does.
    Paragraph,
    Heading(u8),
    List,
    Item,
    /// An item that introduces the definitions after it.
    Term,
    Definition,
    /// A block quote or an `aside`.
    Quote,
    /// Another container that a lead-in or a caption can govern.
    Group,
    /// It governs the rest of its container.
    Caption,
    Table,
    TableHead,
    Row,
    Cell {
        is_header: bool,
    },
}

/// What governs the blocks that come next in a container.
#[derive(Clone, Copy, Default)]
struct Scope {
    lead_in: Option<usize>,
    /// The last paragraph, which would introduce a list that starts here.
    previous: Option<usize>,
    /// The same for paragraphs that only look like items, as with `(a)`.
    opener: Option<usize>,
    /// The same for numbered paragraphs.
    clause_opener: Option<usize>,
    header: Option<usize>,
    is_item: bool,
    /// Whether the last item is a term. Several may share a definition.
    has_term: bool,
}

/// An element that is still open.
struct Element {
    /// Only HTML has one.
    name: Option<Box<[u8]>>,
    role: Role,
    hides_text: bool,
    /// How many elements struck out the text before it.
    striking: usize,
    id: Option<Box<str>>,
    first_block: usize,
}

impl Element {
    fn is_html_block(&self) -> bool {
        self.name.is_some() && !matches!(self.role, Role::Inline | Role::Strong)
    }
}

/// A list item that is still open.
struct Item {
    first_block: usize,
    own_blocks: Vec<usize>,
}

/// A row is one block, whatever its cells hold.
struct Row {
    /// How many elements are open around it.
    depth: usize,
    cells: usize,
    is_header: bool,
    /// A table that only lays out a page can have a heading in a cell.
    heading_level: Option<u8>,
}

#[derive(Default)]
pub(super) struct Builder {
    visible: Visible,
    blocks: Vec<Block>,
    /// Where the text of the next block starts.
    start: usize,
    open: Vec<Element>,
    scope: Scope,
    outer_scopes: Vec<Scope>,
    items: Vec<Item>,
    row: Option<Row>,
    markup: Markup,
    /// The number of open HTML block elements, and its minimum since the last block.
    depth: usize,
    minimum_depth: usize,
    quote_depth: usize,
    bold_depth: usize,
    /// Whether the current block has a word that is not bold.
    has_regular_word: bool,
    /// The role of the heading or caption that is open.
    title: Option<Role>,
    in_table_head: bool,
    hiding: usize,
    /// How many elements strike out what follows. As in a browser, they outlast their paragraph,
    /// but not their cell.
    pub(super) striking: usize,
    /// The bytes of each comment in the source.
    pub(super) comments: Vec<Range<usize>>,
}

/// An end tag is matched with a start tag at most this far out.
const SEARCHED_ELEMENTS: usize = 256;

impl Builder {
    /// Text that stands in the source from the byte `start`.
    pub(super) fn text(&mut self, text: &str, start: usize) {
        if self.hiding + self.striking == 0 {
            self.has_regular_word |= self.bold_depth == 0 && text.contains(char::is_alphanumeric);
            self.visible.push(text, start);
        }
    }

    /// Text that these bytes of the source stand for.
    pub(super) fn decoded(&mut self, text: &str, source: Range<usize>) {
        if self.hiding + self.striking == 0 {
            self.visible.push_decoded(text, source);
        }
    }

    /// `name` is that of an HTML element, and `at` its place in the source.
    pub(super) fn open(&mut self, name: Option<&[u8]>, role: Role, hides: bool, at: usize) {
        let role = match (&mut self.row, role) {
            (Some(row), Role::Cell { is_header }) if row.depth + 1 == self.open.len() => {
                row.is_header &= is_header || self.in_table_head;
                if row.cells > 0 {
                    self.visible.separate(CELL);
                }
                row.cells += 1;
                role
            }
            (_, Role::Inline | Role::Strong) => role,
            (Some(row), _) => {
                if let Role::Heading(level) = role {
                    row.heading_level = Some(level);
                }
                self.decoded(" ", at..at);
                Role::Paragraph
            }
            (None, Role::Cell { .. }) => self.enter(Role::Paragraph),
            (None, _) => self.enter(role),
        };
        self.hiding += usize::from(hides);
        self.bold_depth += usize::from(role == Role::Strong);
        self.quote_depth += usize::from(role == Role::Quote);
        let element = Element {
            name: name.map(Box::from),
            role,
            hides_text: hides,
            striking: self.striking,
            id: None,
            first_block: self.blocks.len(),
        };
        self.depth += usize::from(element.is_html_block());
        self.open.push(element);
    }

    /// Sets the `id` of the innermost open element.
    pub(super) fn set_id(&mut self, id: &str) {
        if let Some(element) = self.open.last_mut() {
            element.id = Some(id.into());
        }
    }

    /// Records a hyperlink whose label is the text that follows.
    pub(super) fn add_hyperlink(&mut self, target: &str, source: Range<usize>) {
        if self.hiding + self.striking == 0 {
            let offset = self.visible.text.len();
            self.markup.hyperlinks.push(Hyperlink { target: target.into(), offset, source });
        }
    }

    pub(super) fn is_in_item(&self) -> bool {
        !self.items.is_empty()
    }

    /// Closes the innermost element that is not HTML, and any HTML that is open in it.
    pub(super) fn close_unnamed(&mut self, at: usize) {
        let depth = self.open.iter().rposition(|element| element.name.is_none());
        self.close_to(depth.unwrap_or(self.open.len()), at);
    }

    /// Closes the innermost HTML element that has one of `names`, unless Markdown or an element with
    /// one of `limits` is open in it.
    pub(super) fn close_html(&mut self, names: &[&[u8]], limits: &[&[u8]], at: usize) {
        let inner = self.open.iter().enumerate().rev().take(SEARCHED_ELEMENTS);
        let mut inner = inner
            .map_while(|(depth, element)| Some((depth, element.name.as_deref()?)))
            .take_while(|(_, name)| !limits.contains(name));
        if let Some((depth, _)) = inner.find(|(_, name)| names.contains(name)) {
            self.close_to(depth, at);
        }
    }

    pub(super) fn is_in_row(&self) -> bool {
        self.row.is_some()
    }

    /// Keeps the paragraph that is open from taking the place of a lead-in, as a picture should not.
    pub(super) fn pass_over_paragraph(&mut self) {
        let scope = self.scope;
        self.end_block();
        self.scope = scope;
    }

    pub(super) fn finish(mut self) -> (Visible, Vec<Block>, Markup) {
        self.close_to(0, 0);
        self.end_block();
        (self.visible, self.blocks, self.markup)
    }

    fn close_to(&mut self, depth: usize, at: usize) {
        while self.open.len() > depth {
            let Some(element) = self.open.pop() else { break };
            let is_html_block = element.is_html_block();
            let Element { role, hides_text, striking, id, first_block, .. } = element;
            match role {
                Role::Inline => {}
                Role::Strong => self.bold_depth -= 1,
                Role::Cell { .. } => self.striking = self.striking.min(striking),
                Role::Paragraph if self.row.is_some() => self.decoded(" ", at..at),
                _ => self.leave(role),
            }
            self.hiding -= usize::from(hides_text);
            self.quote_depth -= usize::from(role == Role::Quote);
            self.depth -= usize::from(is_html_block);
            self.minimum_depth = self.minimum_depth.min(self.depth);
            // An inline or empty element stands for the block that is still open.
            let blocks = first_block..self.blocks.len().max(first_block + 1);
            if is_html_block && role == Role::Paragraph && blocks.len() > 1 {
                self.markup.containers.push(blocks.clone());
            }
            self.markup.anchors.extend(id.map(|id| (id, blocks)));
        }
    }

    fn enter(&mut self, role: Role) -> Role {
        // A heading may have a `div` in it.
        if self.title.is_some() && role == Role::Paragraph {
            return Role::Inline;
        }
        self.end_block();
        let Scope { lead_in, previous, .. } = self.scope;
        let inner = match role {
            Role::List => Scope { lead_in: previous.or(lead_in), ..Scope::default() },
            Role::Item | Role::Term | Role::Definition => {
                let first_block = self.blocks.len();
                self.items.push(Item { first_block, own_blocks: Vec::new() });
                let follows_term = role == Role::Definition || self.scope.has_term;
                let lead_in = previous.filter(|_| follows_term).or(lead_in);
                self.scope.has_term = role == Role::Term;
                Scope { lead_in, is_item: true, ..Scope::default() }
            }
            Role::Quote | Role::Group | Role::Table => {
                let lead_in = previous.filter(|it| self.ends_in_colon(*it)).or(lead_in);
                Scope { lead_in, previous, ..Scope::default() }
            }
            _ => {
                match role {
                    Role::Heading(_) | Role::Caption => self.title = Some(role),
                    Role::TableHead => self.in_table_head = true,
                    Role::Row => {
                        self.row = Some(Row {
                            depth: self.open.len(),
                            cells: 0,
                            is_header: true,
                            heading_level: None,
                        })
                    }
                    _ => {}
                }
                return role;
            }
        };
        self.outer_scopes.push(std::mem::replace(&mut self.scope, inner));
        role
    }

    fn leave(&mut self, role: Role) {
        self.end_block();
        match role {
            Role::Heading(_) | Role::Caption => self.title = None,
            Role::TableHead => self.in_table_head = false,
            Role::Row => self.row = None,
            Role::List
            | Role::Item
            | Role::Term
            | Role::Definition
            | Role::Quote
            | Role::Group
            | Role::Table => {
                let inner =
                    std::mem::replace(&mut self.scope, self.outer_scopes.pop().unwrap_or_default());
                match role {
                    // What follows `1. You may:` belongs to that item, however it is indented.
                    Role::List if inner.previous.is_some_and(|it| self.ends_in_colon(it)) => {
                        (self.scope.previous, self.scope.opener) = (inner.previous, inner.previous);
                    }
                    // A list that goes on after a change of bullet has the same lead-in.
                    Role::List => self.scope.opener = inner.previous.or(self.scope.opener),
                    Role::Definition => self.scope.has_term = false,
                    Role::Table => self.scope.previous = None,
                    _ => self.scope.previous = inner.previous,
                }
                if inner.is_item {
                    self.end_item();
                }
            }
            _ => {}
        }
    }

    fn end_item(&mut self) {
        let Some(Item { first_block, own_blocks }) = self.items.pop() else { return };
        for own in own_blocks {
            self.blocks[own].item = first_block..self.blocks.len();
        }
    }

    /// Makes a block of the text since the last one, if there is any.
    fn end_block(&mut self) {
        let all = self.start..self.visible.text.len();
        if all.is_empty() {
            return;
        }
        self.visible.separate('\n');
        self.start = self.visible.text.len();
        let text = &self.visible.text[all.clone()];
        if text.trim().is_empty() {
            return;
        }
        let marker = match self.title {
            _ if self.row.is_some() => None,
            Some(Role::Heading(_)) => numbering::of_heading(text),
            _ => numbering::of_item(text),
        };
        let is_clause = marker.is_some() && text.starts_with(|c: char| c.is_ascii_digit());
        let (index, bytes) = (self.blocks.len(), all.start + marker.unwrap_or(0)..all.end);
        let level = match self.title {
            Some(Role::Heading(level)) => Some(level),
            _ => self.row.as_ref().and_then(|row| row.heading_level),
        };
        let kind = match &self.row {
            Some(_) => BlockKind::Row,
            None if self.is_in_item() || marker.is_some() && !is_clause => BlockKind::Item,
            None => BlockKind::Paragraph,
        };
        self.blocks.push(Block {
            text: bytes,
            kind,
            is_quoted: self.quote_depth > 0,
            is_bold: !std::mem::take(&mut self.has_regular_word),
            depth: self.depth,
            minimum_depth: std::mem::replace(&mut self.minimum_depth, self.depth),
            item: index..index + 1,
            level,
            heading: None,
            lead_in: self.scope.lead_in,
            header: self.scope.header,
        });
        if let Some(item) = self.items.last_mut() {
            item.own_blocks.push(index);
        }
        self.govern_by(index, marker.is_some(), is_clause);
    }

    /// Notes what the block `index` does for those after it. A clause is a numbered paragraph.
    fn govern_by(&mut self, index: usize, has_marker: bool, is_clause: bool) {
        let own = Some(index);
        if let Some(row) = &self.row {
            // Many tables do not mark their header, so the first row counts as one.
            if row.is_header || self.scope.header.is_none() {
                self.scope.header = own;
            }
            return;
        }
        match self.title {
            Some(Role::Heading(_)) => {
                self.scope =
                    Scope { previous: None, opener: None, clause_opener: None, ..self.scope };
                return;
            }
            Some(_) => self.scope.lead_in = own,
            None if self.scope.is_item => self.scope.lead_in = own,
            None if has_marker => {
                let opener = if is_clause { self.scope.clause_opener } else { self.scope.opener };
                self.blocks[index].lead_in = opener.or(self.scope.lead_in);
            }
            None => {}
        }
        self.scope.previous = own;
        if !has_marker {
            self.scope.clause_opener = own.filter(|_| self.ends_in_colon(index));
        }
        if !has_marker || is_clause || self.ends_in_colon(index) {
            self.scope.opener = own;
        }
    }

    fn ends_in_colon(&self, block: usize) -> bool {
        self.visible.text[self.blocks[block].text.clone()].ends_with([':', '：'])
    }
}
