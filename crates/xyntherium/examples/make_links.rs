//! Links four answers to a policy, and prints the links. This is how `samples/links.jsonl` is made.

use xyntherium::{Document, Fact, Link, LinkType, Record};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let policy = Document::new(include_str!("../samples/policy-v1.md"));
    let now = "2026-03-10T09:00:00Z".parse()?;
    let mut links = Vec::new();
    for (answer, words, fact, link_type) in [
        ("refund-window", "30 days", Fact::Seconds(30 * 86_400), LinkType::DurationAnchor),
        ("sale-items", "store credit", Fact::Term("store credit"), LinkType::DefinedTerm),
        ("refund-speed", "Monday to Friday", Fact::Term("business day"), LinkType::DefinedTerm),
    ] {
        let span = policy.span(policy.find(words).ok_or("the policy does not say that")?)?;
        let link = Link::confirmed(answer, "returns", fact, link_type, span, now)?;
        links.push(Link { version_id: Some("v1".into()), ..link });
    }
    links.push(Link::suggestion("gift-cards", "returns", LinkType::Entity, now)?);

    for link in links {
        link.to_writer(std::io::stdout())?;
        println!();
    }
    Ok(())
}
