//! The promises of a record type, written once and run for each.

use std::collections::BTreeSet;

use conformance::{assert_canonical, assert_exact, check, reference_validator};
use proptest::prelude::*;
use trueform_core::strategy::{Sampler, invalid, mutated};
use trueform_core::{Record, Value, codec};

fn any_value_is_valid_and_comes_back<T: Record + Arbitrary>() {
    let judge = reference_validator::<T>();
    check(any::<T>(), |record| {
        let json = String::from_utf8(record.to_vec()).unwrap();
        assert_eq!(assert_exact::<T>(&judge, &json).as_ref(), Some(&record));
        // Whatever the rules find, they must not panic.
        record.check();
    });
}

fn a_mutated_document_gets_the_validators_verdict<T: Record + Arbitrary>() {
    let judge = reference_validator::<T>();
    check(mutated(any::<T>()), |document| _ = assert_exact::<T>(&judge, &document.to_string()));
}

fn the_digest_is_rfc_8785_however_the_text_is_spelt<T: Record + Arbitrary>() {
    check((any::<T>(), any::<u64>()), |(record, mut style)| {
        let value: Value = codec::convert(&record).unwrap();
        assert_canonical(&value, record.content_digest());
        let respelt = T::from_slice(respell(&value, &mut style).as_bytes()).unwrap();
        assert_eq!(respelt.content_digest().ok(), record.content_digest().ok());
    });
}

/// The same value, with the member order, spacing and escapes that `style` picks.
fn respell(value: &Value, style: &mut u64) -> String {
    *style = style.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    let choice = (*style >> 33) as usize;
    let text = match value {
        Value::String(text) if choice.is_multiple_of(3) => {
            format!(
                "\"{}\"",
                text.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect::<String>()
            )
        }
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(|item| respell(item, style)).collect::<Vec<_>>().join(",")
        ),
        Value::Object(members) if !members.is_empty() => {
            let member = |(name, value): (&trueform_core::Text, _)| {
                respell(&name.clone().into(), style) + ":" + &respell(value, style)
            };
            let mut members: Vec<_> = members.iter().map(member).collect();
            let by = choice % members.len();
            members.rotate_left(by);
            format!("{{{}}}", members.join(","))
        }
        other => other.to_string(),
    };
    let space = ["", "", " ", "\r\n\t"][choice / 3 % 4];
    format!("{space}{text}{space}")
}

macro_rules! for_each_record {
    ($($module:ident: $record:ty,)+) => {$(
        mod $module {
            #[test]
            fn any_value_is_valid_and_comes_back() {
                super::any_value_is_valid_and_comes_back::<$record>();
            }

            #[test]
            fn a_mutated_document_gets_the_validators_verdict() {
                super::a_mutated_document_gets_the_validators_verdict::<$record>();
            }

            #[test]
            fn the_digest_is_rfc_8785_however_the_text_is_spelt() {
                super::the_digest_is_rfc_8785_however_the_text_is_spelt::<$record>();
            }
        }
    )+};
}

for_each_record! {
    strand: braid_model::Strand,
    beads: braid_model::beads::Line,
    bug: bug_model::Bug,
    bundle: opencontext::Bundle,
    link: xyntherium::Link,
    space: spec_model::Space,
    document: spec_model::Document,
    project: spec_model::Project,
    search_results: spec_model::SearchResults,
    search_hit: spec_model::SearchHit,
    proposal: spec_model::Proposal,
    parcel: xtask_fixture::Parcel,
}

#[test]
fn every_variant_of_the_largest_union_is_reached() {
    use bug_model::Runnable;
    use trueform_core::__private::DecodeTagged;

    let (mut sampler, strategy) = (Sampler::new(1), any::<Runnable>());
    let reached: BTreeSet<_> = (0..1000).map(|_| sampler.draw(&strategy).unwrap().tag()).collect();
    assert_eq!(reached, Runnable::VARIANTS.iter().copied().collect());
}

#[test]
fn a_failing_value_shrinks_to_the_least() {
    let mut runner = conformance::runner();
    let failure = runner.run(&any::<braid_model::Strand>(), |strand| {
        prop_assert!(strand.labels.is_none());
        Ok(())
    });
    let Err(proptest::test_runner::TestError::Fail(_, least)) = failure else {
        panic!("{failure:?}")
    };
    assert_eq!((least.labels().count(), &*least.title, least.priority), (1, "", 0));
    assert!(least.comments.is_none() && least.dependencies.is_none() && least.notes.is_none());
}

#[test]
fn an_invalid_sample_fails_where_it_says() {
    fn fails<T: Record>(valid: impl Strategy<Value = T>) {
        let judge = reference_validator::<T>();
        check(invalid(valid), |case| {
            assert!(!judge.is_valid(&case.document.clone().into()));
            let error = T::from_slice(case.document.to_string().as_bytes()).unwrap_err();
            assert_eq!(error.pointer(), case.finding.pointer);
            // Where a schema lists strings and states no type, decoding still knows the type.
            let is_listed = matches!(case.finding.code, "schema/enum" | "schema/const");
            assert!(
                error.code() == case.finding.code || is_listed && error.code() == "schema/type"
            );
        });
    }
    fails(braid_model::strategy::strand(9));
    fails(bug_model::strategy::bug());
    fails(opencontext::strategy::bundle());
    fails(xyntherium::strategy::link());
}
