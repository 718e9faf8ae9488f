//! HTML, as a whole source or a part of Markdown.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Token, Tokenizer};

use super::builder::{Builder, Role};

/// Reads `html`, which starts at the byte `start` of the source. Returns whether it ends in a comment.
pub(super) fn read(html: &str, start: usize, builder: &mut Builder) -> bool {
    let (mut tag, mut attribute, mut is_in_comment) = (StartTag::default(), Vec::new(), false);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        let (raw, at) = (html.get(span.start..span.end).unwrap_or_default(), start + span.start);
        match event {
            CallbackEvent::OpenStartTag { name } => {
                let is_hidden = name == b"dialog";
                tag = StartTag { name: name.into(), start: at, is_hidden, ..StartTag::default() };
            }
            CallbackEvent::AttributeName { name } => {
                let opens_dialog = tag.name == b"dialog" && name == b"open";
                tag.is_hidden = name == b"hidden" || tag.is_hidden && !opens_dialog;
                attribute = name.into();
            }
            CallbackEvent::AttributeValue { value } => tag.set_attribute(&attribute, value),
            CallbackEvent::CloseStartTag { .. } => tag.open(at..at + raw.len(), builder),
            CallbackEvent::EndTag { name } if strikes(name) => {
                builder.striking = builder.striking.saturating_sub(1);
            }
            CallbackEvent::EndTag { name } => builder.close_html(&[name], &[], at),
            CallbackEvent::String { .. } => text(raw, at, builder),
            CallbackEvent::Comment { .. } => {
                builder.comments.push(at..at + raw.len());
                is_in_comment = raw.starts_with("<!--") && !raw.ends_with("->")
            }
            _ => {}
        }
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
    is_in_comment
}

/// A start tag, with the attributes that affect the visible text or its structure.
#[derive(Default)]
struct StartTag {
    name: Vec<u8>,
    start: usize,
    is_hidden: bool,
    id: Option<String>,
    href: Option<String>,
    /// The text alternative of an image or an icon.
    alternative: Option<String>,
}

impl StartTag {
    fn set_attribute(&mut self, name: &[u8], value: &[u8]) {
        let decode = || Some(String::from_utf8_lossy(value).into_owned());
        match (&self.name[..], name) {
            (_, b"style") => self.is_hidden |= style_hides(value),
            (_, b"id") | (b"a", b"name") => self.id = decode(),
            (b"a", b"href") => self.href = decode(),
            (b"img", b"alt") | (b"svg" | b"i" | b"span", b"aria-label") => {
                self.alternative = decode();
            }
            _ => {}
        }
    }

    /// `bracket` is the source range of the closing `>`.
    fn open(&self, bracket: Range<usize>, builder: &mut Builder) {
        let is_open = open(&self.name, self.is_hidden, bracket.start, builder);
        if let Some(id) = self.id.as_ref().filter(|_| is_open) {
            builder.set_id(id);
        }
        if let Some(href) = &self.href {
            builder.add_hyperlink(href, self.start..bracket.end);
        }
        // In a table or a list, an icon is often the only statement of "yes" or "no".
        let is_content = !self.is_hidden && (builder.is_in_row() || builder.is_in_item());
        if let Some(text) = self.alternative.as_ref().filter(|_| is_content) {
            builder.decoded(&format!(" {text} "), self.start..bracket.end);
        }
    }
}

/// Returns whether an element was left open.
fn open(name: &[u8], hides: bool, at: usize, builder: &mut Builder) -> bool {
    let role = role(name);
    // These end tags may be left out, and so may the start of a row.
    match name {
        b"li" => builder.close_html(&[b"li"], &[b"ul", b"ol", b"menu"], at),
        b"dt" | b"dd" => builder.close_html(&[b"dt", b"dd"], &[b"dl"], at),
        b"td" | b"th" if !builder.is_in_row() => builder.open(Some(b"tr"), Role::Row, false, at),
        b"td" | b"th" => builder.close_html(&[b"td", b"th"], &[b"table"], at),
        b"tr" => builder.close_html(&[b"tr"], &[b"table"], at),
        b"tbody" | b"tfoot" => builder.close_html(&[b"thead", b"tbody"], &[b"table"], at),
        _ if !matches!(role, Role::Inline | Role::Strong) => {
            builder.close_html(&[b"p"], &[b"table"], at)
        }
        _ => {}
    }
    match name {
        _ if strikes(name) => builder.striking += 1,
        b"br" => builder.decoded("\n", at..at),
        b"hr" => {
            builder.open(Some(name), Role::Paragraph, false, at);
            builder.close_html(&[name], &[], at);
        }
        b"area" | b"base" | b"col" | b"embed" | b"img" | b"input" | b"link" | b"meta"
        | b"source" | b"track" | b"wbr" => {}
        _ => {
            let is_unseen = matches!(
                name,
                b"script" | b"style" | b"template" | b"title" | b"noscript" | b"iframe"
            );
            builder.open(Some(name), role, hides || is_unseen, at);
            // Otherwise the mark of a footnote would be a digit of the number before it.
            if name == b"sup" {
                builder.decoded("^", at..at);
            }
            return true;
        }
    }
    false
}

fn role(name: &[u8]) -> Role {
    match name {
        [b'h', level @ b'1'..=b'6'] => Role::Heading(level - b'0'),
        b"ul" | b"ol" | b"menu" | b"dl" => Role::List,
        b"li" => Role::Item,
        b"dt" => Role::Term,
        b"dd" => Role::Definition,
        b"b" | b"strong" => Role::Strong,
        b"blockquote" | b"aside" => Role::Quote,
        b"details" | b"fieldset" => Role::Group,
        b"caption" | b"summary" | b"legend" => Role::Caption,
        b"table" => Role::Table,
        b"thead" => Role::TableHead,
        b"tr" => Role::Row,
        b"td" | b"th" => Role::Cell { is_header: name == b"th" },
        b"p" | b"div" | b"pre" | b"hr" | b"section" | b"article" | b"header" | b"footer"
        | b"main" | b"nav" | b"address" | b"figure" | b"figcaption" | b"form" | b"center"
        | b"tbody" | b"tfoot" | b"body" | b"option" => Role::Paragraph,
        _ => Role::Inline,
    }
}

fn strikes(name: &[u8]) -> bool {
    matches!(name, b"del" | b"s" | b"strike")
}

fn style_hides(style: &[u8]) -> bool {
    let style = String::from_utf8_lossy(style).to_lowercase().replace(char::is_whitespace, "");
    ["display:none", "visibility:hidden", "line-through"].iter().any(|it| style.contains(it))
}

/// The tokenizer decodes a whole run of text at once, so each reference is given to it again alone,
/// to keep the place of every character.
fn text(raw: &str, mut at: usize, builder: &mut Builder) {
    let mut rest = raw;
    while let Some(ampersand) = rest.find('&') {
        builder.text(&rest[..ampersand], at);
        let after = rest[ampersand + 1..]
            .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
        let after = after.strip_prefix(';').unwrap_or(after);
        let (reference, end) =
            (&rest[ampersand..rest.len() - after.len()], at + rest.len() - after.len());
        if let Some(Ok(Token::String(decoded))) =
            Tokenizer::new(reference).find(|it| matches!(it, Ok(Token::String(_))))
        {
            builder.decoded(&String::from_utf8_lossy(&decoded), at + ampersand..end);
        }
        (rest, at) = (after, end);
    }
    builder.text(rest, at);
}
