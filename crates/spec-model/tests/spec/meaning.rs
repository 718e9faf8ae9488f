use serde_json::{Value, json};
use spec_model::{
    Addresses, AnyProposalState, DateTime, ProjectRef, Proposal, ProposalState, Record, Request,
    Revision, Scope, Snippet, SpaceRef, parse_duration,
};

fn vectors(group: &str) -> Vec<Value> {
    let mut all: Value = serde_json::from_str(include_str!("../cases/go-vectors.json")).unwrap();
    serde_json::from_value(all[group].take()).unwrap()
}

#[test]
fn durations_times_and_escapes_are_read_as_go_writes_them() {
    for vector in [vectors("duration_format"), vectors("duration_parse")].concat() {
        let nanos = parse_duration(vector["text"].as_str().unwrap())
            .map(|took| took.as_nanos().to_string())
            .map_err(|refusal| refusal.code());
        let expected = vector["nanos"].as_str().map(String::from).ok_or("spec/duration");
        assert_eq!(nanos, expected, "{vector}");
    }
    for vector in vectors("time_rfc3339nano") {
        let instant = DateTime::new(vector["text"].as_str().unwrap()).unwrap().instant();
        assert_eq!(
            json!([instant.as_second(), instant.subsec_nanosecond()]),
            json!([vector["unix"], vector["nanos"]])
        );
    }
    for vector in vectors("html_escape") {
        let snippet = Snippet::from_html(vector["escaped"].as_str().unwrap());
        assert_eq!((json!(snippet.text), snippet.marks.len()), (vector["plain"].clone(), 0));
    }
}

#[test]
fn references_parse_and_print() {
    assert_eq!("~a/+b".parse::<ProjectRef>().unwrap().to_string(), "~a/+b");
    for text in ["a/b", "~a", "~a/", "~/b", "~~a/b", "~a/b/c", "~a/+b", "~a/b "] {
        assert_eq!(text.parse::<SpaceRef>().unwrap_err().code(), "spec/reference", "{text}");
    }
    assert_eq!("~a/b".parse::<ProjectRef>().unwrap_err().code(), "spec/reference");
    assert_eq!(SpaceRef::new("~a", "b").unwrap_err().code(), "spec/reference");
    assert_eq!(Revision::new("AB".repeat(20)).unwrap(), *"ab".repeat(20));
    for text in ["main", &"a".repeat(39)] {
        assert_eq!(Revision::new(text).unwrap_err().code(), "spec/revision", "{text}");
    }
}

#[test]
fn an_empty_scope_is_sent_and_values_are_variables() {
    let sent = |scope| {
        serde_json::from_slice::<Value>(&Request::search("\") { x }", &scope).body()).unwrap()
    };
    assert_eq!(sent(Scope::Everything)["variables"], json!({"query": "\") { x }"}));
    assert_eq!(sent(Scope::Spaces(Vec::new()))["variables"]["spaces"], json!([]));
    assert!(!sent(Scope::Everything)["query"].as_str().unwrap().contains("{ x }"));
}

#[test]
fn a_response_keeps_a_newer_enum_value_and_the_object_type_does_not() {
    let proposal = json!({
        "id": 1, "space": "~a/b", "title": "", "rationale": "", "baseRev": "a".repeat(40), "branch": "proposals/1", "state": "DRAFT",
        "approval": "HUMAN", "mergedRev": null, "agent": "", "agentSession": "", "created": "2026-01-01T00:00:00Z", "resolved": null,
    });
    let request = Request::proposals(&"~a/b".parse().unwrap(), ProposalState::Open);
    let response =
        request.read(json!({"data": {"proposals": [proposal]}}).to_string().as_bytes()).unwrap();
    let entry = &response.data.unwrap().proposals[0];
    assert!(
        matches!(&entry.state, AnyProposalState::Other(state) if **state == *"DRAFT")
            && !entry.is_human_approved()
    );
    let text = proposal.to_string();
    assert_eq!(text.parse::<Proposal>().unwrap_err().code(), "schema/enum");
    assert_eq!(
        text.replace("DRAFT", "OPEN").parse::<Proposal>().unwrap().check()[0].code,
        "spec/proposal-state"
    );
    for (json, code) in [
        ("{}", "spec/not-a-response"),
        ("[]", "schema/type"),
        (r#"{"data":null}"#, "spec/not-a-response"),
        (r#"{"errors":[]}"#, "spec/not-a-response"),
        (r#"{"errors":["x"]}"#, "schema/type"),
        (r#"{"errors":[{}]}"#, "spec/not-a-response"),
    ] {
        assert_eq!(request.read(json.as_bytes()).unwrap_err().code(), code, "{json}");
    }
}

#[test]
fn an_id_that_is_also_anothers_path_leads_to_neither() {
    let space = Addresses::new([("a.md", Some("b")), ("b.md", None), ("c/d.md", None)]);
    assert_eq!(["b", "a", "c/d"].map(|id| space.resolve(id)), [None, None, Some("c/d.md")]);
    assert_eq!(Addresses::new([("S.md", Some("S")), ("copy.md", Some("S"))]).resolve("S"), None);
}

#[test]
#[ignore = "reads the corpus"]
fn the_schema_is_the_contract_but_for_its_descriptions() {
    let bare = |sdl: &str| {
        let parts = sdl.split(r#"""""#).step_by(2).collect::<String>();
        let lines = parts
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with(['#', '"']));
        lines.map(String::from).collect::<Vec<_>>()
    };
    let contract =
        std::fs::read_to_string(conformance::corpus().join("contracts/spec.graphqls")).unwrap();
    assert_eq!(bare(spec_model::SDL), bare(&contract));
}
