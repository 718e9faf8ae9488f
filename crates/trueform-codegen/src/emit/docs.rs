//! Converts a schema's Markdown to doc comments that contain no HTML, image, script link or doctest.
//!
//! The text is parsed and written again with only the safe constructs. The result is then parsed
//! as rustdoc parses it. If it is still unsafe, the whole text becomes a code block.

use pulldown_cmark::{CodeBlockKind, CowStr, Event, LinkType, Options, Parser, Tag, TagEnd};
use trueform_core::message::printable;

use super::code::{concat_map, escape};

const LINE_WIDTH: usize = 100;

/// Each nesting level indents every line, so deeper text is written as a code block.
const MAX_NESTING: usize = 8;

/// `super` starts an intra-doc link.
const SAFE_SCHEMES: [&str; 4] = ["http", "https", "mailto", "super"];

/// The Markdown extensions that rustdoc enables and that affect the structure of a text.
const RUSTDOC_OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS);

/// Returns `markdown` as a doc comment, wrapped for `indent_level` levels of indentation.
pub(super) fn format_docs(markdown: &str, indent_level: usize) -> String {
    let markdown = markdown.replace("\r\n", "\n").replace('\r', "\n").replace('\t', "    ");
    let markdown =
        concat_map(markdown.trim().lines(), |line| format!("{}\n", printable(line.trim_end())));
    let writer =
        Writer { width: LINE_WIDTH - "/// ".len() - 4 * indent_level, ..Writer::default() };
    let lines = writer.rewrite(&markdown).filter(|lines| is_inert(&lines.join("\n")));
    concat_map(lines.unwrap_or_else(|| format_code_block(&markdown)), |line| {
        format!("/// {}", escape(&line)).trim_end().to_owned() + "\n"
    })
}

/// Returns `text` as inline code. It is quoted if it is empty or has characters that would be lost.
pub(super) fn format_code_span(text: &str) -> String {
    let is_plain = !text.is_empty()
        && text.trim() == text
        && !text.contains(|c: char| c == '`' || c.is_control());
    format!(
        "`{}`",
        if is_plain { text.into() } else { format!("{text:?}").replace('`', r"\u{60}") }
    )
}

/// Whether rustdoc renders `markdown` as formatted text, with no effect on the doc comments after it.
fn is_inert(markdown: &str) -> bool {
    const SENTINEL: &str = "\u{1}";
    let markdown = format!("{markdown}\n\n{SENTINEL}");
    // rustdoc parses summaries and searches for doctests with fewer extensions.
    [RUSTDOC_OPTIONS, Options::empty()].into_iter().all(|options| {
        let parser = Parser::new_ext(&markdown, options);
        let defines_links = parser.reference_definitions().iter().next().is_some();
        let events: Vec<_> = parser.collect();
        let is_safe = |event: &Event<'_>| match event {
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => false,
            Event::Start(Tag::Link { dest_url, .. }) => is_safe_url(dest_url),
            Event::Start(Tag::CodeBlock(kind)) => *kind == CodeBlockKind::Fenced("text".into()),
            _ => true,
        };
        let ending = [Event::Text(SENTINEL.into()), Event::End(TagEnd::Paragraph)];
        !defines_links && events.ends_with(&ending) && events.iter().all(is_safe)
    })
}

/// Whether `url` is relative or has one of [`SAFE_SCHEMES`].
fn is_safe_url(url: &str) -> bool {
    url.split_once(':').is_none_or(|(scheme, _)| {
        scheme.contains(['/', '?', '#'])
            || SAFE_SCHEMES.iter().any(|safe| scheme.eq_ignore_ascii_case(safe))
    })
}

/// Returns a run of at least `min_length` backticks that is longer than any in `code`.
fn choose_delimiter(code: &str, min_length: usize) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(min_length.max(longest_run + 1))
}

/// The language `text` keeps rustdoc from running the block as a doctest.
fn format_code_block(code: &str) -> Vec<String> {
    let fence = choose_delimiter(code, 3);
    [format!("{fence}text")]
        .into_iter()
        .chain(code.lines().map(Into::into))
        .chain([fence])
        .collect()
}

/// Writes parser events as Markdown.
#[derive(Default)]
struct Writer {
    width: usize,
    lines: Vec<String>,
    /// The inline content that has not been wrapped into `lines` yet.
    pending: String,
    /// For each open block quote or list item, the prefix of its next line.
    prefixes: Vec<String>,
    /// For each open list, the number of its next item if it is ordered.
    item_numbers: Vec<Option<u64>>,
    /// For each open link, the text that closes it.
    link_endings: Vec<String>,
    needs_blank_line: bool,
}

impl Writer {
    /// Returns `None` if `markdown` is nested deeper than [`MAX_NESTING`].
    fn rewrite(mut self, markdown: &str) -> Option<Vec<String>> {
        let mut events = Parser::new(markdown).into_offset_iter().peekable();
        while let Some((event, range)) = events.next() {
            let source = &markdown[range.clone()];
            match event {
                Event::Start(Tag::CodeBlock(_)) => {
                    let code = concat_map(events.by_ref().map_while(get_text), CowStr::into_string);
                    self.flush();
                    format_code_block(&code).iter().for_each(|line| self.push_line(line));
                    self.needs_blank_line = true;
                }
                Event::Start(Tag::Link {
                    link_type: LinkType::Autolink | LinkType::Email,
                    dest_url,
                    ..
                }) => {
                    events.by_ref().map_while(get_text).for_each(drop);
                    let is_safe = is_safe_url(&dest_url);
                    self.pending +=
                        &if is_safe { source.into() } else { format_code_span(&dest_url) };
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    self.open_link(&dest_url);
                }
                Event::End(TagEnd::Link | TagEnd::Image) => {
                    self.pending += &self.link_endings.pop()?
                }
                Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                    self.pending += source.get(..1)?;
                }
                Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => {
                    self.pending += source.get(..2)?;
                }
                Event::Start(tag) => self.open_block(&tag),
                Event::End(tag) => self.close_block(tag),
                Event::Code(code) => {
                    let delimiter = choose_delimiter(&code, 1);
                    let padding = if delimiter.len() > 1 { " " } else { "" };
                    self.pending += &[&delimiter, padding, &code, padding, &delimiter].concat();
                }
                Event::Text(_) => {
                    // The range of an escaped character excludes its backslash.
                    let backslashes =
                        markdown[..range.start].bytes().rev().take_while(|b| *b == b'\\');
                    if backslashes.count() % 2 == 1 && !source.starts_with('<') {
                        self.pending.push('\\');
                    }
                    self.pending += &source.replace('<', "&lt;");
                }
                Event::Html(html) | Event::InlineHtml(html) => {
                    self.pending += &html.replace('<', "&lt;");
                }
                Event::Rule => {
                    self.pending += "***";
                    self.close_block(TagEnd::Paragraph);
                }
                // A sentence that continues on the next line is wrapped as a whole.
                Event::SoftBreak
                    if events.peek().is_some_and(|(_, next)| {
                        markdown[next.start..].starts_with(char::is_lowercase)
                    }) =>
                {
                    self.pending.push(' ');
                }
                _ => self.flush(),
            }
            (self.prefixes.len() <= MAX_NESTING).then_some(())?;
        }
        Some(self.lines)
    }

    /// An image becomes a link. The URL of an unsafe link follows the link text as inline code.
    fn open_link(&mut self, url: &str) {
        if is_safe_url(url) && self.link_endings.is_empty() {
            let url = url.replace(' ', "%20").replace('<', "%3C").replace('>', "%3E");
            self.pending.push('[');
            self.link_endings.push(format!("]({url})"));
        } else {
            self.link_endings.push(format!(" ({})", format_code_span(url)));
        }
    }

    fn open_block(&mut self, tag: &Tag<'_>) {
        self.flush();
        self.write_blank_line();
        match tag {
            Tag::Heading { level, .. } => self.pending = "#".repeat(*level as usize) + " ",
            Tag::BlockQuote(_) => self.prefixes.push("> ".into()),
            Tag::List(first_number) => self.item_numbers.push(*first_number),
            Tag::Item => self.prefixes.push(match self.item_numbers.last_mut() {
                Some(Some(number)) => format!("{}. ", std::mem::replace(number, *number + 1)),
                _ => "- ".into(),
            }),
            _ => {}
        }
    }

    fn close_block(&mut self, tag: TagEnd) {
        self.flush();
        match tag {
            TagEnd::Item | TagEnd::BlockQuote(_) => _ = self.prefixes.pop(),
            TagEnd::List(_) => _ = self.item_numbers.pop(),
            _ => {}
        }
        let is_in_list =
            matches!(tag, TagEnd::Item | TagEnd::List(_)) && !self.item_numbers.is_empty();
        self.needs_blank_line |= !is_in_list;
    }

    /// Wraps `pending` into `lines`.
    fn flush(&mut self) {
        let text =
            std::mem::take(&mut self.pending).split_whitespace().collect::<Vec<_>>().join(" ");
        // A table row or a heading must stay on one line.
        let width = match text.chars().next() {
            None => return,
            Some('|' | '#') => text.len(),
            Some(_) => self.width.saturating_sub(self.prefixes.concat().len()),
        };
        let options = textwrap::Options::new(width)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false);
        textwrap::wrap(&text, options).iter().for_each(|line| self.push_line(line));
    }

    fn write_blank_line(&mut self) {
        if std::mem::take(&mut self.needs_blank_line) {
            self.lines.push(self.prefixes.concat());
        }
    }

    fn push_line(&mut self, line: &str) {
        self.write_blank_line();
        self.lines.push(self.prefixes.concat() + line);
        // Only the first line of a list item has its marker.
        for prefix in self.prefixes.iter_mut().filter(|prefix| *prefix != "> ") {
            *prefix = " ".repeat(prefix.len());
        }
    }
}

fn get_text<'a>((event, _): (Event<'a>, std::ops::Range<usize>)) -> Option<CowStr<'a>> {
    if let Event::Text(text) = event { Some(text) } else { None }
}
