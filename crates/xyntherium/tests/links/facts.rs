//! The values that are read from a text, by their keys.

use xyntherium::Document;

fn keys(text: &str) -> String {
    let document = Document::new(text);
    let span = document.span(document.offsets(0..text.len()).unwrap()).unwrap();
    document.values(&span).unwrap().join(" ")
}

fn assert_keys(cases: &[(&str, &str)]) {
    let wrong = cases.iter().map(|(text, expected)| (text, keys(text), expected));
    let wrong: Vec<_> = wrong.filter(|(_, found, expected)| found != *expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn durations_convert_only_within_their_base() {
    assert_keys(&[
        ("thirty (30) days", "duration:s:2592000"),
        ("720 hours", "duration:s:2592000"),
        ("a 30-day trial", "duration:s:2592000"),
        ("30 calendar days", "duration:s:2592000"),
        ("within a month", "duration:month:1"),
        ("thirty business days", "duration:business_day:30"),
        ("two working weeks", "duration:business_day:10"),
        ("eight quarters", "duration:month:24"),
        ("2 years and 6 months", "duration:month:30"),
        ("10 sick days or 3 trading days", "duration:s:864000 count:3:day"),
        ("1.5 hours", "duration:s:5400"),
        ("half an hour", "duration:s:1800"),
        ("one hundred and eighty days", "duration:s:15552000"),
        ("twenty-four hours", "duration:s:86400"),
        ("1-2 minutes", "duration:s:60 duration:s:120"),
    ]);
}

#[test]
fn amounts_keep_their_currency_and_every_digit() {
    assert_keys(&[
        ("$1,250.00", "money:usd:1250"),
        ("USD 1250 or 1,250 dollars", "money:usd:1250 money:usd:1250"),
        ("€4.50", "money:eur:4.5"),
        ("C$5, A$5 and £5", "money:cad:5 money:aud:5 money:gbp:5"),
        ("$1.2 million", "money:usd:1200000"),
        ("$5-10 million", "money:usd:5000000 money:usd:10000000"),
        ("99 cents or 50 euro cents", "money:usd:0.99 money:eur:0.5"),
        ("two dozen eggs of 5 pounds", "count:24:egg count:5:pound"),
        ("five percent (5%)", "percent:5"),
        ("99.95 per cent", "percent:99.95"),
        ("three delivery addresses", "count:3:address"),
        ("500 MB or 5 gigabytes", "count:500:mb count:5:gb"),
    ]);
}

#[test]
fn dates_keep_their_precision() {
    assert_keys(&[
        ("on March 1, 2026", "date:2026-03-01"),
        ("on the 1st of March 2026", "date:2026-03-01"),
        ("on 2026-03-01", "date:2026-03-01"),
        ("in Sept. 2026", "date:2026-09"),
        ("by May 5", "date:--05-05"),
        ("in Q1 2026", "date:2026-Q1"),
        ("since 2019", "date:2019"),
        ("on 25/12/2026", "date:2026-12-25"),
        ("on 3/1/2026", "date:3/1/2026"),
    ]);
}

#[test]
fn names_and_references_are_no_values() {
    assert_keys(&[
        ("see section 4.2", ""),
        ("version 1.2.3 of H264", ""),
        ("no one may do that", ""),
        ("~~30 days~~ <!-- $5 --> [here](a/30-days)", ""),
        ("thirty (40) days", ""),
        ("a 401(k) plan", ""),
        ("1 500 €", ""),
        ("HK$500 or $5 MXN", ""),
        ("half a million dollars", ""),
    ]);
}
