//! A text that has not changed raises no alert, and the link to a new version matches that.
#![cfg_attr(fuzzing, no_main)]

use xyntherium::{Document, Fact, Link, LinkType, Recheck, Syntax};

fuzz::fuzz_target!(|input: (u8, u8, u8, &str)| {
    let (syntax, start, length, both) = input;
    let syntax = [Syntax::Markdown, Syntax::Html, Syntax::Text][usize::from(syntax % 3)];
    let [old, new] = <[_; 2]>::from(both.split_once('@').unwrap_or((both, both)))
        .map(|text| Document::new(text).with_syntax(syntax));
    let Ok(span) = old.span(start.into()..u64::from(start) + u64::from(length)) else { return };
    let link =
        Link::confirmed("a", "s", Fact::Term("t"), LinkType::Entity, span, Default::default())
            .unwrap();
    let is_blank = link.verify(&old).unwrap().chars().all(|c| c.is_whitespace() || c == '\u{feff}');

    let result = Recheck::new(old.clone(), new.clone()).check(&link);
    match result.link {
        Some(moved) => assert!(moved.verify(&new).is_ok()),
        None => assert!(result.outcome.is_alert()),
    }
    assert!(!result.outcome.is_alert() || old.text() != new.text() || is_blank);
});
