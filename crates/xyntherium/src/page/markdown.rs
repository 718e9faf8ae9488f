//! Markdown, with the HTML in it.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::builder::{Builder, Role};
use super::html;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_TASKLISTS);

/// Reads `text`, which starts at the byte `start` of the source.
pub(super) fn read(text: &str, start: usize, builder: &mut Builder) {
    let skipped = front_matter(text).unwrap_or(0);
    let (text, start) = (&text[skipped..], start + skipped);
    // The lines of an HTML block, with spaces in place of what a quote or a list puts before them.
    let (mut block, mut block_start) = (String::new(), 0);
    // A comment that starts inside an HTML block can go on past its end.
    let (mut is_in_comment, mut is_in_heading) = (false, false);
    let mut events = Parser::new_ext(text, OPTIONS).into_offset_iter();
    while let Some((event, bytes)) = events.next() {
        let raw = text.get(bytes.clone()).unwrap_or_default();
        let source = start + bytes.start..start + bytes.end;
        match event {
            Event::Start(Tag::HtmlBlock) => (block, block_start) = (String::new(), source.start),
            Event::Html(_) => {
                block.extend(std::iter::repeat_n(
                    ' ',
                    source.start.saturating_sub(block_start + block.len()),
                ));
                block += raw;
            }
            Event::End(TagEnd::HtmlBlock) => {
                let from = if is_in_comment { block.find("-->").map(|at| at + 3) } else { Some(0) };
                if let Some(from) = from {
                    is_in_comment = html::read(&block[from..], block_start + from, builder);
                }
            }
            _ if is_in_comment => {}
            Event::Start(tag) => {
                is_in_heading |= matches!(tag, Tag::Heading { .. });
                // The cells of a header have no row around them.
                if tag == Tag::TableHead {
                    builder.open(None, Role::TableHead, false, source.start);
                }
                builder.open(None, role(&tag), tag == Tag::Strikethrough, source.start);
                match tag {
                    Tag::FootnoteDefinition(label) => builder.set_id(&get_footnote_id(&label)),
                    Tag::Link { dest_url, id, .. } => {
                        // The target of a reference link is written in its definition.
                        let definition = events.reference_definitions().get(&id);
                        let definition =
                            definition.map(|it| start + it.span.start..start + it.span.end);
                        builder.add_hyperlink(&dest_url, definition.unwrap_or(source));
                    }
                    _ => {}
                }
            }
            Event::End(tag) => {
                if tag == TagEnd::Paragraph && is_picture(raw.trim()) {
                    builder.pass_over_paragraph();
                }
                is_in_heading &= !matches!(tag, TagEnd::Heading(_));
                builder.close_unnamed(source.end);
                if tag == TagEnd::TableHead {
                    builder.close_unnamed(source.end);
                }
            }
            Event::Text(_) if is_in_heading && raw.ends_with('}') => {
                // An anchor, as in `Refunds {#refunds}`. The parser's own option would hide any braces.
                builder.text(raw.rsplit_once("{#").map_or(raw, |(title, _)| title), source.start);
            }
            Event::Text(decoded) if *decoded == *raw => builder.text(raw, source.start),
            Event::Text(decoded) => builder.decoded(&decoded, source),
            Event::Code(_) => {
                let ticks = raw.len() - raw.trim_start_matches('`').len();
                builder.text(raw[ticks..].trim_end_matches('`'), source.start + ticks);
            }
            Event::InlineHtml(_) => _ = html::read(raw, source.start, builder),
            Event::SoftBreak | Event::HardBreak => builder.decoded("\n", source),
            Event::FootnoteReference(label) => {
                builder.add_hyperlink(&format!("#{}", get_footnote_id(&label)), source.clone());
                builder.decoded("†", source);
            }
            Event::TaskListMarker(is_done) => {
                builder.decoded(if is_done { "☑ " } else { "☐ " }, source)
            }
            _ => {}
        }
    }
}

/// Footnote labels are case-insensitive, and the prefix keeps them apart from HTML ids.
fn get_footnote_id(label: &str) -> String {
    format!("^{}", label.to_lowercase())
}

fn is_picture(paragraph: &str) -> bool {
    paragraph.starts_with("![") && paragraph.find(')') == Some(paragraph.len() - 1)
}

fn role(tag: &Tag<'_>) -> Role {
    match tag {
        Tag::Paragraph | Tag::CodeBlock(_) | Tag::FootnoteDefinition(_) => Role::Paragraph,
        Tag::Heading { level, .. } => Role::Heading(*level as u8),
        Tag::Strong => Role::Strong,
        Tag::BlockQuote(_) => Role::Quote,
        Tag::List(_) => Role::List,
        Tag::Item => Role::Item,
        Tag::Table(_) => Role::Table,
        Tag::TableHead | Tag::TableRow => Role::Row,
        Tag::TableCell => Role::Cell { is_header: false },
        _ => Role::Inline,
    }
}

/// Its length. The parser's own option would also hide text between two rules further down.
fn front_matter(text: &str) -> Option<usize> {
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().filter(|line| matches!(line.trim_end(), "---" | "+++"))?;
    let is_key = |key: &str| key.chars().all(|c| c.is_alphanumeric() || "_-.$".contains(c));
    let entry = lines.clone().find(|line| !line.starts_with('#'))?;
    entry.split_once([':', '=']).filter(|(key, _)| is_key(key.trim_end()))?;
    let mut end = first.len();
    lines.inspect(|line| end += line.len()).find(|line| line.trim_end() == first.trim_end())?;
    Some(end)
}
