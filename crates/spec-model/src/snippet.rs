use std::ops::Range;

use serde::Serialize;

/// The escapes that the bleve search library writes, which we infer the service uses, and the two
/// other common spellings of quotes.
const ESCAPES: [(&str, char); 7] = [
    ("&amp;", '&'),
    ("&lt;", '<'),
    ("&gt;", '>'),
    ("&#34;", '"'),
    ("&#39;", '\''),
    ("&quot;", '"'),
    ("&apos;", '\''),
];

/// A search hit's snippet, as plain text. Escape it before you put it into HTML.
///
/// ```
/// let snippet = spec_model::Snippet::from_html("a &lt;mark&gt; is a <mark>tag</mark>");
/// assert_eq!(snippet.text, "a <mark> is a tag");
/// assert_eq!(snippet.matches().collect::<Vec<_>>(), ["tag"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Snippet {
    /// The text, with no tags and no escapes.
    pub text: String,
    /// The bytes of each match in `text`, in order.
    pub marks: Vec<Range<usize>>,
}

impl Snippet {
    /// Reads a snippet. Any tag but `mark`, and any escape that is not known, stays as text.
    pub fn from_html(mut html: &str) -> Self {
        let (mut text, mut marks, mut open) = (String::new(), Vec::new(), None);
        while let Some(at) = html.find(['<', '&']) {
            text.push_str(&html[..at]);
            html = &html[at..];
            html = if let Some(rest) = html.strip_prefix("<mark>") {
                open.get_or_insert(text.len());
                rest
            } else if let Some(rest) = html.strip_prefix("</mark>") {
                marks.extend(open.take().map(|start| start..text.len()));
                rest
            } else {
                let unescaped =
                    ESCAPES.iter().find_map(|(escape, c)| Some((*c, html.strip_prefix(escape)?)));
                let (c, rest) = unescaped.unwrap_or((char::from(html.as_bytes()[0]), &html[1..]));
                text.push(c);
                rest
            };
        }
        text.push_str(html);
        marks.extend(open.map(|start| start..text.len()));
        Self { text, marks }
    }

    /// The text of each match.
    pub fn matches(&self) -> impl Iterator<Item = &str> {
        self.marks.iter().filter_map(|mark| self.text.get(mark.clone()))
    }
}
