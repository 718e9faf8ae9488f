//! The small parsers: each prints what it read, or agrees with another reader.
#![cfg_attr(fuzzing, no_main)]

use spec_model::{ProjectRef, Revision, Snippet, SpaceRef, parse_duration};
use trueform_core::{DateTime, Digest, Timestamp, jiff};
use xyntherium::Fact;

fuzz::fuzz_target!(|text: &str| {
    let printed = [
        text.parse::<SpaceRef>().map(|space| space.to_string()),
        text.parse::<ProjectRef>().map(|project| project.to_string()),
        text.parse::<Digest>().map(|digest| digest.to_string()),
        Ok(Fact::from(text).to_string()),
    ];
    assert!(printed.iter().flatten().all(|printed| printed == text));
    assert!(Revision::new(text).iter().all(|revision| revision.eq_ignore_ascii_case(text)));

    let snippet = Snippet::from_html(text);
    assert_eq!(snippet.matches().count(), snippet.marks.len());
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;");
    assert!(Snippet::from_html(&format!("<mark>{escaped}</mark>")).matches().eq([text]));

    if let Ok(duration) = parse_duration(text) {
        assert_eq!(parse_duration(&format!("{}ns", duration.as_nanos())), Ok(duration));
    }
    if let (Ok(ours), Ok(theirs)) = (DateTime::new(text), text.parse::<jiff::Timestamp>()) {
        assert!(ours.instant() == theirs || text.contains(":60"));
    }
    if let Some(instant) = Timestamp::from(text).instant() {
        assert_eq!(braid_model::parse_time(text, Default::default()), Ok(instant));
    }
});
