//! Builds the request for a spec.sr.ht query of our own, and reads a response to it.
//!
//! The build script generates one file from `queries/open_proposals.graphql`.

mod queries {
    include!(concat!(env!("OUT_DIR"), "/queries.rs"));
}

use std::io::{self, Read as _};

use anyhow::Result;
use queries::OpenProposalsQuery;
use spec_model::Request;

fn build_request() -> Request<OpenProposalsQuery> {
    Request::new(OpenProposalsQuery::new("~shop/specs", "refund"))
}

/// Returns a line for each proposal and each related document in `response`.
fn summarize_response(response: &[u8]) -> Result<Vec<String>> {
    let data = build_request().read(response)?.into_result()?;
    let proposals =
        data.proposals.iter().map(|it| format!("#{} {}: {}", it.id, it.state, it.title));
    let documents = data.related.hits.iter().map(|hit| format!("see {}", hit.path));
    Ok(proposals.chain(documents).collect())
}

/// Prints the body to post, and then summarizes the response on standard input, if there is one.
fn main() -> Result<()> {
    println!("{}", String::from_utf8(build_request().body())?);
    let mut response = Vec::new();
    if io::stdin().read_to_end(&mut response)? > 0 {
        summarize_response(&response)?.iter().for_each(|line| println!("{line}"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn the_request_has_the_query_and_its_variables() {
        let body: Value = serde_json::from_slice(&build_request().body()).unwrap();
        assert_eq!(body["operationName"], "OpenProposals");
        assert_eq!(body["variables"], json!({"space": "~shop/specs", "words": "refund"}));
        assert!(body["query"].as_str().unwrap().contains("related: search("));
    }

    #[test]
    fn a_response_has_exactly_the_selected_fields() {
        let response = r#"{"data": {
            "proposals": [{"id": 7, "title": "Refunds", "state": "DRAFT"}],
            "related": {"hits": [{"path": "refunds.md"}]}
        }}"#;
        let lines = summarize_response(response.as_bytes()).unwrap();
        assert_eq!(lines, ["#7 DRAFT: Refunds", "see refunds.md"]);
        assert!(summarize_response(response.replace("title", "name").as_bytes()).is_err());
    }
}
