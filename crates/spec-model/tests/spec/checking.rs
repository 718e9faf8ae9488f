use serde_json::json;
use spec_model::conformance::{Diagnostic, Query};
use spec_model::{Limits, Map, Record, SearchResults};

use crate::executor;

fn map(value: serde_json::Value) -> Map {
    serde_json::from_value(value).unwrap()
}

pub(crate) fn codes(faults: Vec<Diagnostic>) -> Vec<String> {
    faults
        .iter()
        .map(|fault| format!("{} {}", fault.finding.code, fault.finding.pointer).trim().into())
        .collect()
}

fn check(query: &str, variables: serde_json::Value, data: serde_json::Value) -> Vec<String> {
    let response = json!({"data": data}).to_string();
    let mut codes = codes(Query::parse(query, None).unwrap().check_response(
        response.as_bytes(),
        &map(variables),
        Limits::DEFAULT,
    ));
    codes.sort();
    codes
}

#[test]
fn whatever_an_executor_answers_conforms() {
    for text in [
        "{ __typename a: spaces { n: name } b: spaces { ...F ... on Space { name created } } } fragment F on Space { name ref __typename }",
        "query($x: Boolean!, $y: Boolean = true) { spaces { name @skip(if: $x) ... @include(if: $y) { ref } } spaces @skip(if: $y) { owner } }",
        "{ a: spaces { ...Space2 } b: spaces { name } c: spaces { owner } } fragment Space2 on Space { ref }",
        r#"{ __type(name: "Space") { kind fields { name type { kind ofType { name } } } } __schema { types { name } } }"#,
        r#"{ search(query: "q") { total took hits { score } } none: space(owner: "x", name: "y") { name } }"#,
    ] {
        let (query, variables) = (Query::parse(text, None).unwrap(), map(json!({"x": true})));
        let response =
            executor::execute(&serde_json::from_slice(&query.body(variables.clone())).unwrap());
        assert_eq!(
            query.check_response(response.as_bytes(), &variables, Limits::DEFAULT),
            [],
            "{response}"
        );
    }
}

#[test]
fn each_fault_of_a_response_is_found() {
    let query = r#"{ p: proposals(space: "s", state: OPEN) { n: id state title created __typename agent } }"#;
    let data = json!({"p": [{"n": 2147483648_u64, "state": "DRAFT", "title": null, "created": "today", "__typename": "Space", "id": 1}]});
    let expected = [
        "schema/additionalProperties /data/p/0/id",
        "schema/const /data/p/0/__typename",
        "schema/enum /data/p/0/state",
        "schema/format /data/p/0/created",
        "schema/maximum /data/p/0/n",
        "schema/required /data/p/0",
        "schema/type /data/p/0/title",
    ];
    assert_eq!(check(query, json!({}), data), expected);
    assert_eq!(check(query, json!({}), json!(null)), ["spec/not-a-response"]);
}

#[test]
fn a_directive_decides_only_where_its_variable_is_known() {
    let query = "query($x: Boolean!) { spaces { name ref @include(if: $x) } }";
    let [with, without] = [json!({"name": "n", "ref": "~o/n"}), json!({"name": "n"})]
        .map(|space| json!({"spaces": [space]}));
    assert_eq!(
        check(query, json!({"x": true}), without.clone()),
        ["schema/required /data/spaces/0"]
    );
    assert_eq!(
        check(query, json!({"x": false}), with.clone()),
        ["schema/additionalProperties /data/spaces/0/ref"]
    );
    assert!(
        check(query, json!({}), with).is_empty() && check(query, json!({}), without).is_empty()
    );
}

#[test]
fn the_rules_follow_aliases() {
    let query = r#"{ p: proposals(space: "s", state: OPEN) { id b: branch s: state approval resolved }
        projects { owner name ref spaces { owner name r: ref } } search(query: "q") { total took hits { id } }
        documents(space: "s") { id docId path } }"#;
    let data = json!({
        "p": [{"id": 1, "b": "proposals/2", "s": "REJECTED", "approval": "HUMAN", "resolved": null}],
        "projects": [{"owner": "o", "name": "n", "ref": "~o/n", "spaces": [{"owner": "o", "name": "n", "r": "o/n"}]}],
        "search": {"total": 0, "took": "1 s", "hits": [{"id": "a"}]},
        "documents": [{"id": "x", "docId": null, "path": "a.md"}, {"id": "b", "docId": "twice", "path": "b.md"}],
    });
    let expected = [
        "spec/branch /data/p/0/b",
        "spec/document-id /data/documents/0/id",
        "spec/duration /data/search/took",
        "spec/incomplete-proposal /data/p/0/resolved",
        "spec/proposal-state /data/p/0/approval",
        "spec/reference /data/projects/0/ref",
        "spec/reference /data/projects/0/spaces/0/r",
        "spec/total /data/search/total",
    ];
    assert_eq!(check(query, json!({}), data), expected);
}

#[test]
fn the_traps_of_the_contract_are_found_in_any_query() {
    let query = Query::parse(r#"query($id: String, $rev: String) { document(space: "s", id: $id, path: "p", rev: $rev) { id } }"#, None).unwrap();
    assert_eq!(
        codes(query.check_arguments(Some(&map(json!({"id": "x", "rev": "main"}))))),
        ["spec/address", "spec/revision"]
    );
    assert!(
        query.check_arguments(Some(&Map::new())).is_empty()
            && query.check_arguments(None).is_empty()
    );
    let findings = query.check_variables(&map(json!({"id": 7, "ref": "x"})));
    assert_eq!(
        findings.iter().map(|finding| finding.code).collect::<Vec<_>>(),
        ["spec/unused-variable", "schema/type"]
    );
}

#[test]
fn sigils_and_the_envelope_are_checked() {
    let query = Query::parse(r#"{ space(owner: "~a", name: "b") { ref } }"#, None).unwrap();
    assert_eq!(codes(query.check_arguments(None)), ["spec/reference"]);
    let response = br#"{"data":{"space":{"ref":"a/b"}},"errors":[],"ok":1}"#;
    let expected = [
        "spec/reference /data/space/ref",
        "spec/not-a-response /errors",
        "spec/not-a-response /ok",
    ];
    assert_eq!(codes(query.check_response(response, &Map::new(), Limits::DEFAULT)), expected);
}

#[test]
fn variables_are_sent_as_given() {
    let query = Query::parse("query($query: String!, $spaces: [String!]) { search(query: $query, spaces: $spaces) { total } }", None).unwrap();
    for variables in [
        json!({"query": "q"}),
        json!({"query": "q", "spaces": null}),
        json!({"query": "q", "spaces": []}),
    ] {
        assert_eq!(query.check_variables(&map(variables.clone())), []);
        let body: serde_json::Value =
            serde_json::from_slice(&query.body(map(variables.clone()))).unwrap();
        assert_eq!(body["variables"], variables);
        let typed: spec_model::SearchQuery = serde_json::from_value(variables.clone()).unwrap();
        assert_eq!(serde_json::to_value(typed).unwrap(), variables);
    }
}

#[test]
fn null_overrides_a_default_wherever_a_value_is_needed() {
    let null = ["spec/null-argument"].as_slice();
    for (text, expected) in [
        (r#"($v: String = "x") { search(query: $v) { total } }"#, null),
        (r#"($v: String = "x") { search(query: "q", spaces: [$v]) { total } }"#, null),
        (r#"($v: ProposalState = OPEN) { proposals(space: "s", state: $v) { id } }"#, null),
        ("($v: Boolean = true) { spaces { name @skip(if: $v) } }", null),
        ("($v: Boolean = true) { ... @include(if: $v) { __typename } }", null),
        (
            r#"($v: String = "x") { ...F ...F } fragment F on Query { __type(name: $v) { name } }"#,
            null,
        ),
        (r#"($v: String = "x") { search(query: $v) @skip(if: true) { total } }"#, &[]),
        (r#"($v: Int = 1) { search(query: "q", limit: $v) { total } }"#, &[]),
    ] {
        let query = Query::parse(&format!("query{text}"), None).unwrap();
        assert_eq!(
            codes(query.check_arguments(Some(&map(json!({"v": null}))))),
            expected,
            "{text}"
        );
        assert_eq!(query.check_arguments(Some(&Map::new())), [], "{text}");
    }
}

#[test]
fn a_variable_must_have_the_type_of_its_place() {
    for text in [
        "query($v: String = null) { search(query: $v) { total } }",
        r#"query($v: String) { search(query: "q", spaces: [$v]) { total } }"#,
        r#"query($v: [String!]!) { search(query: "q", spaces: [$v]) { total } }"#,
    ] {
        assert_eq!(codes(Query::parse(text, None).unwrap().check_arguments(None)), ["spec/query"]);
    }
}

#[test]
fn each_member_of_an_error_is_checked() {
    let query = Query::parse("{ spaces { name } }", None).unwrap();
    let faults = |members: &str| {
        let response = format!(r#"{{"data":null,"errors":[{{"message":"x",{members}}}]}}"#);
        let codes = codes(query.check_response(response.as_bytes(), &Map::new(), Limits::DEFAULT));
        assert_eq!(codes[0], "spec/server-error /errors/0/message");
        codes[1..].join(" ").replace("spec/not-a-response /errors/0/", "")
    };
    for (members, expected) in [
        (r#""path":["spaces",0,"name"],"locations":[{"line":1,"column":3}],"extensions":{}"#, ""),
        (
            r#""path":["nope",true,{}],"locations":[{"line":0},"x"],"extensions":5"#,
            "path/1 locations/0 extensions",
        ),
        (r#""path":[-1],"locations":[{"line":1,"column":0}]"#, "path/0 locations/0"),
        (r#""path":[0.5],"locations":[{"line":1}]"#, "path/0 locations/0"),
        (r#""path":"spaces","locations":{},"extensions":null"#, "path locations extensions"),
    ] {
        assert_eq!(faults(members), expected);
    }
    let response = br#"{"errors":["x",{"message":1}],"extensions":[]}"#;
    assert_eq!(
        codes(query.check_response(response, &Map::new(), Limits::DEFAULT)),
        ["/errors/0", "/errors/1", "/extensions"].map(|at| format!("spec/not-a-response {at}"))
    );
}

#[test]
fn revisions_and_spaces_in_a_response_have_their_form() {
    let query = r#"{ spaces { approvedRev } document(space: "~a/b", id: "x") { rev blob space }
        search(query: "q") { hits { rev } } proposals(space: "~a/b", state: MERGED) { baseRev mergedRev space } }"#;
    let data = |rev: &str, space: &str| {
        json!({
            "spaces": [{"approvedRev": rev}], "document": {"rev": rev, "blob": rev, "space": space},
            "search": {"hits": [{"rev": rev}]}, "proposals": [{"baseRev": rev, "mergedRev": rev, "space": space}],
        })
    };
    assert_eq!(check(query, json!({}), data(executor::REV, "~a/b")), [""; 0]);
    let expected = [
        "spec/object-name /data/document/blob",
        "spec/object-name /data/proposals/0/baseRev",
        "spec/object-name /data/proposals/0/mergedRev",
        "spec/reference /data/document/space",
        "spec/reference /data/proposals/0/space",
        "spec/revision /data/document/rev",
        "spec/revision /data/search/hits/0/rev",
        "spec/revision /data/spaces/0/approvedRev",
    ];
    assert_eq!(check(query, json!({}), data("main", "a/b")), expected);

    let stored = json!({"total": 1, "took": "1ms", "hits": [{
        "space": "~a/b", "id": "a", "rev": "main", "path": "a.md", "anchor": "", "title": "",
        "section": "", "lang": "en", "score": 1, "snippet": "",
    }]});
    let findings = stored.to_string().parse::<SearchResults>().unwrap().check();
    assert_eq!((findings[0].code, &*findings[0].pointer), ("spec/revision", "/hits/0/rev"));
}

#[test]
fn every_alias_of_a_field_is_checked() {
    let query = r#"{ spaces { owner o: owner name name2: name ref r: ref }
        search(query: "q") { took t: took total all: total hits { id } h: hits { id } }
        proposals(space: "s", state: OPEN) { id branch b: branch state state2: state approval a: approval }
        documents(space: "s") { path docId id i: id } }"#;
    let data = json!({
        "spaces": [{"owner": "a", "o": "~a", "name": "b", "name2": "c", "ref": "~a/x", "r": "~a/y"}],
        "search": {"took": "1s", "t": "soon", "total": 1, "all": 0, "hits": [], "h": [{"id": "a"}]},
        "proposals": [{"id": 1, "branch": "proposals/1", "b": "main", "state": "OPEN", "state2": "MERGED", "approval": null, "a": "HUMAN"}],
        "documents": [{"path": "a.md", "docId": null, "id": "a", "i": "b"}],
    });
    let expected = [
        "spec/alias /data/proposals/0/state2",
        "spec/alias /data/spaces/0/name2",
        "spec/branch /data/proposals/0/b",
        "spec/document-id /data/documents/0/i",
        "spec/duration /data/search/t",
        "spec/proposal-state /data/proposals/0/a",
        "spec/reference /data/spaces/0/o",
        "spec/reference /data/spaces/0/r",
        "spec/reference /data/spaces/0/ref",
        "spec/total /data/search/all",
    ];
    assert_eq!(check(query, json!({}), data), expected);
}
