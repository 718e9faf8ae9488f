//! A query on which validation would blow up is refused by name, and one at the limit is not.

use spec_model::conformance::Query;

use crate::checking::codes;

/// `count` copies of `part`, each with its number for `#`.
fn many(count: usize, part: &str) -> String {
    (0..count).map(|number| part.replace('#', &number.to_string()) + " ").collect()
}

#[track_caller]
fn assert_refused(text: &str, limit: &str) {
    let faults = Query::parse(text, None).unwrap_err();
    assert!(faults[0].finding.message.contains(limit), "{}", faults[0].finding);
    assert_eq!(codes(faults), ["spec/query-limit"]);
}

#[test]
fn fragments_count_wherever_they_are_spread() {
    let nested = format!(
        "{{ {} }} fragment P on Project {{ {} }} fragment S on Space {{ {} }}",
        many(60, "a#: projects { ...P }"),
        many(60, "a#: spaces { ...S }"),
        many(60, "a#: name")
    );
    assert_refused(&nested, "100000 selections");
    let operations = many(1000, "query Q# { ...F }");
    let with = |arguments: String| {
        format!("{operations} fragment F on Query {{ search({arguments}) {{ total }} }}")
    };
    assert_refused(&with(format!("spaces: [{}]", many(100, "$v"))), "uses of variables");
    assert_refused(&with(format!("query: {:?}", "q".repeat(20_000))), "16777216 bytes");
}

#[test]
fn what_a_diagnostic_would_copy_is_limited() {
    let conflicts =
        format!("{{ search(query: {:?}) {} }}", "q".repeat(20_000), many(1000, "search"));
    assert_refused(&conflicts, "16777216 bytes");
    let alias = |bytes| format!("{{ {}: __typename }}", "a".repeat(bytes));
    Query::parse(&alias(128), None).unwrap();
    assert_refused(&alias(129), "128 bytes");
    assert_refused(&format!("query($v: {}) {{ a }}", "T".repeat(129)), "128 bytes");
    let unused = format!("{{ a }} fragment F on Query {} a {}", many(129, "{ a"), many(129, "}"));
    assert_refused(&unused, "128 levels");
}

#[test]
fn lists_that_are_searched_are_limited() {
    let variables = |count| {
        let uses = many(count, "__typename @skip(if: $v#)");
        format!("query({}) {{ {uses} }}", many(count, "$v#: Boolean!"))
    };
    Query::parse(&variables(1000), None).unwrap();
    assert_refused(&variables(1001), "1000 variables");
    assert_refused(&format!("{{ search(query: {{ {} }}) }}", many(101, "a#: 1")), "100 members");
}

#[test]
fn other_refusals_keep_their_codes() {
    let refusal = |text: &str| codes(Query::parse(text, None).unwrap_err());
    assert_eq!(refusal(&" ".repeat((1 << 20) + 1)), ["limit/size"]);
    assert_eq!(refusal("{ ...F } fragment F on Query { ...F }"), ["spec/query"]);
    assert_eq!(refusal("{ spaces { name nmae } }"), ["spec/query"]);
    assert_eq!(refusal("{ spaces { name }"), ["spec/query"]);
}
