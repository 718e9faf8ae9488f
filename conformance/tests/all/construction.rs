//! Values can be built without parsing, and only valid ones.

use braid_model::{Skein, SkeinError, Status, Strand, StrandId};
use bug_model::{Runnable, RunnableSkillInit, Statement, StatementInit, Verdict};
use serde_json::json;
use trueform_core::{DateTime, Digest, Number, Record, Text, Timestamp, jiff};

#[test]
fn an_unknown_member_cannot_shadow_a_known_one() {
    let mut statement = Statement::new("C", "It crashes.");
    assert_eq!(statement.extra.insert("id", "E1").unwrap_err().code(), "json/duplicate-member");
    statement.extra.insert("lang", "en").unwrap();
    let written = serde_json::to_string(&statement).unwrap();
    assert_eq!(written, r#"{"id":"C","text":"It crashes.","lang":"en"}"#);
}

#[test]
fn each_variant_has_its_own_known_members() {
    let mut verified = Verdict::verified();
    let Verdict::Verified { extra } = &mut verified else { unreachable!() };
    assert_eq!(extra.insert("verdict", "failed").unwrap_err().code(), "json/duplicate-member");
    assert!(extra.insert("reasons", 7).is_ok());

    let mut failed = Verdict::failed(Vec::new());
    let Verdict::Failed { extra, .. } = &mut failed else { unreachable!() };
    assert_eq!(extra.insert("reasons", 7).unwrap_err().code(), "json/duplicate-member");
}

#[test]
fn checked_values_refuse_what_the_schema_does() {
    assert_eq!(StrandId::new("a:b").unwrap_err().code(), "schema/pattern");
    assert_eq!("".parse::<Status>().unwrap_err().code(), "schema/minLength");
    assert_eq!(Number::try_from(f64::NAN).unwrap_err().code(), "json/number-range");
}

#[test]
fn a_vocabulary_keeps_unknown_values_apart_from_known_ones() {
    assert_eq!("open".parse(), Ok(Status::Open));
    let Ok(Status::Other(other)) = "Open".parse() else { panic!("matching is case-sensitive") };
    assert_eq!(&*other, "Open");
}

#[test]
fn members_can_be_given_by_name() {
    let statement = StatementInit { text: "It crashes.".into(), id: "C".into() };
    assert_eq!(Statement::from(statement), Statement::new("C", "It crashes."));
    let skill: Runnable = RunnableSkillInit { arguments: "-v".into(), name: "lint".into() }.into();
    assert_eq!(
        serde_json::Value::from(skill),
        json!({"kind": "skill", "name": "lint", "arguments": "-v"})
    );
}

fn strand() -> Strand {
    Strand::create("a-1".parse().unwrap(), "Ship it", "ana", jiff::Timestamp::UNIX_EPOCH)
}

#[test]
fn values_convert_in_one_call() {
    assert_eq!(Strand::from_value(&strand().to_value()).unwrap(), strand());
    let error = Strand::from_value(&json!({"id": "a:b"})).unwrap_err();
    assert_eq!((error.code(), error.pointer(), error.line()), ("schema/pattern", "/id", None));
    assert_eq!(Status::try_from(json!("open")), Ok(Status::Open));

    let digest = Digest::of("abc");
    assert_eq!(Digest::try_from(&*Text::from(digest)), Ok(digest));
    let instant = jiff::Timestamp::from_second(86_400).unwrap();
    assert_eq!(jiff::Timestamp::from(&DateTime::try_from(instant).unwrap()), instant);
    assert_eq!(jiff::Timestamp::try_from(&Timestamp::from(instant)), Ok(instant));
    assert!(jiff::Timestamp::try_from(&Timestamp::from("soon")).is_err());
}

#[test]
fn lines_and_files_are_read_as_they_were_written() {
    let file = tempfile::NamedTempFile::new().unwrap();
    Strand::write_lines(&file, [&strand()]).unwrap();
    assert_eq!(Strand::from_file(&file).unwrap(), strand());
    Strand::write_lines(&file, [strand()]).unwrap();
    assert_eq!(Strand::read_lines(file.reopen().unwrap()).flatten().count(), 2);

    let error = Strand::from_file(&file).unwrap_err();
    assert_eq!((error.file(), error.line()), (Some(file.path()), Some(2)));
    assert!(
        Strand::from_file("no-such-file").unwrap_err().to_string().starts_with("no-such-file: ")
    );
}

#[test]
fn an_edit_that_fails_with_the_callers_error_changes_nothing() {
    #[derive(Debug, PartialEq)]
    enum Own {
        Busy,
        Skein(SkeinError),
    }
    impl From<SkeinError> for Own {
        fn from(error: SkeinError) -> Self {
            Self::Skein(error)
        }
    }

    let mut skein = Skein::from_iter([strand()]);
    let change = |strand: &mut Strand| {
        strand.priority = 0;
        Err::<(), _>(Own::Busy)
    };
    assert_eq!(skein.try_edit("a-1", change), Err(Own::Busy));
    assert_eq!(skein.try_edit("b", change), Err(Own::Skein(SkeinError::NoSuchStrand("b".into()))));
    assert_eq!(skein.get("a-1"), Some(&strand()));
}

#[test]
fn a_record_past_the_depth_limit_converts_to_its_value() {
    let nested = (0..600).fold(trueform_core::Value::Null, |inner, _| vec![inner].into());
    let mut statement = Statement::new("C", "It crashes.");
    statement.extra.insert("deep", nested).unwrap();
    assert!(
        serde_json::Value::from(statement).pointer(&format!("/deep{}", "/0".repeat(600))).is_some()
    );
}
