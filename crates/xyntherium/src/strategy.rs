//! Readable links that pass every rule, with the feature `proptest`.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use trueform_core::strategy::{proptest, sample_text};

use crate::{Document, Fact, Link, LinkType};

/// The text of the source `handbook`, and links whose spans verify against it.
pub fn source_and_links() -> impl Strategy<Value = (String, Vec<Link>)> {
    let plan = (any::<Index>(), any::<LinkType>(), 1..1000_u32, proptest::bool::weighted(0.85));
    let parts = (vec(sample_text::prose(4), 1..5), vec(plan, 1..4), sample_text::instant());
    parts.prop_filter_map("a link was refused", |(paragraphs, plans, now)| {
        let text = paragraphs.join("\n\n") + "\n";
        let source = Document::new(&text);
        let words: Vec<_> =
            text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 4).collect();
        let link = |(word, link_type, answer, is_confirmed): (Index, _, _, bool)| {
            let (word, answer) = (*word.get(&words), format!("answer-{answer}"));
            if !is_confirmed {
                return Link::suggestion(&answer, "handbook", link_type, now).ok();
            }
            let span = source.span(source.find(word)?).ok()?;
            let link = Link::confirmed(&answer, "handbook", Fact::Term(word), link_type, span, now)
                .ok()?;
            Some(Link { version_id: Some("v1".into()), ..link })
        };
        let links = plans.into_iter().map(link).collect::<Option<_>>()?;
        Some((text, links))
    })
}

/// One link of [`source_and_links`].
pub fn link() -> impl Strategy<Value = Link> {
    source_and_links().prop_filter_map("no links", |(_, mut links)| links.pop())
}
