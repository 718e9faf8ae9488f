//! A web service that resolves an OpenContext project for its caller, and filters bundles.
//!
//! Its argument is the project. `AGENT_TOKENS` has `agent=token` pairs, separated by commas.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Context;
use axum::{
    Json, Router,
    extract::rejection::{JsonRejection, QueryRejection},
    extract::{Query, State},
    http::{HeaderMap, StatusCode, header::AUTHORIZATION},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use opencontext::project::{Identity, Request};
use opencontext::{Classification, Digest, Filter, Project, Trust, Verified};
use serde::Deserialize;
use serde_json::json;

const SAMPLE_PROJECT: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/opencontext/samples/project");

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let project_path = std::env::args().nth(1).unwrap_or_else(|| SAMPLE_PROJECT.into());
    let router = create_router(&project_path, &std::env::var("AGENT_TOKENS").unwrap_or_default())?;
    let listener = tokio::net::TcpListener::bind("127.0.0.1:3000").await?;
    println!("listening on http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, router).await?)
}

struct Service {
    project: Project,
    /// Keyed by the token's digest, so that the time of a look-up reveals nothing about a token.
    agents_by_token: HashMap<Digest, Identity>,
}

/// Loads the project once. A load error may quote any file, so it must never reach a caller.
fn create_router(project_path: &str, agent_tokens: &str) -> anyhow::Result<Router> {
    let mut agents_by_token = HashMap::new();
    for pair in agent_tokens.split_terminator(',') {
        let pair = pair.split_once('=').filter(|(_, token)| !token.is_empty());
        let (agent, token) = pair.context("AGENT_TOKENS must have `agent=token` pairs")?;
        agents_by_token.insert(Digest::of(token.as_bytes()), Identity::Agent(agent.into()));
    }
    let service = Service { project: Project::load(project_path)?, agents_by_token };
    let router = Router::new().route("/bundle", get(resolve_bundle)).route("/filter", post(filter));
    Ok(router.route("/schema", get(schema)).with_state(Arc::new(service)))
}

/// The query of `/bundle`. A caller cannot choose its identity, or ask what it was denied.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ResolveParameters {
    task: Option<String>,
    limit: Option<usize>,
}

async fn resolve_bundle(
    State(service): State<Arc<Service>>,
    headers: HeaderMap,
    query: Result<Query<ResolveParameters>, QueryRejection>,
) -> Result<Json<Verified>, Refusal> {
    let token = headers.get(AUTHORIZATION).and_then(|it| it.as_bytes().strip_prefix(b"Bearer "));
    let identity = token.and_then(|token| service.agents_by_token.get(&Digest::of(token)));
    let identity = identity.ok_or_else(|| {
        Refusal::Request(StatusCode::UNAUTHORIZED, "expected the bearer token of an agent".into())
    })?;
    let Query(parameters) =
        query.map_err(|error| Refusal::Request(error.status(), error.body_text()))?;
    let now =
        SystemTime::now().try_into().map_err(|error| Refusal::Internal(format!("{error}")))?;
    let mut request = Request::new(identity.clone(), now);
    request.task = parameters.task.map(Into::into);
    request.limit = parameters.limit;
    service
        .project
        .resolve(&request)
        .map(Json)
        .map_err(|error| Refusal::Internal(error.to_string()))
}

/// The query of `/filter`. A misspelt name is refused, since ignoring it would remove nothing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Parameters {
    max_classification: Option<Classification>,
    min_trust: Option<Trust>,
    max_chars: Option<usize>,
}

async fn filter(
    query: Result<Query<Parameters>, QueryRejection>,
    body: Result<Json<Verified>, JsonRejection>,
) -> Result<Json<Verified>, Refusal> {
    let Query(Parameters { max_classification, min_trust, max_chars }) =
        query.map_err(|error| Refusal::Request(error.status(), error.body_text()))?;
    let Json(bundle) = body.map_err(|error| Refusal::Request(error.status(), error.body_text()))?;
    let filter = Filter { max_classification, min_trust, max_chars };
    let (kept, _removed) = bundle.filter(&filter).map_err(Refusal::Filter)?;
    Ok(Json(kept))
}

async fn schema() -> Json<schemars::Schema> {
    Json(schemars::schema_for!(Verified))
}

/// Why a request failed. It is sent as a JSON object that has a `message`.
enum Refusal {
    /// The token, the query or the body is not valid.
    Request(StatusCode, String),
    /// The project could not be resolved.
    Internal(String),
    /// The bundle cannot be cut down as asked.
    Filter(opencontext::Error),
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        match self {
            Self::Request(status, message) => {
                (status, Json(json!({ "message": message }))).into_response()
            }
            Self::Internal(message) => {
                Self::Request(StatusCode::INTERNAL_SERVER_ERROR, message).into_response()
            }
            Self::Filter(error) => (StatusCode::UNPROCESSABLE_ENTITY, Json(error)).into_response(),
        }
    }
}

#[cfg(test)]
mod tests {
    use anyhow::Result;
    use axum::{body, http::Request};
    use serde_json::Value;
    use tower::ServiceExt;

    use super::*;

    const BUNDLE: &str = include_str!("../../../crates/opencontext/samples/support.json");

    async fn send(method: &str, uri: &str, json: &str) -> Result<(StatusCode, Value)> {
        send_with_token("", method, uri, json).await
    }

    async fn send_with_token(
        token: &str,
        method: &str,
        uri: &str,
        json: &str,
    ) -> Result<(StatusCode, Value)> {
        let request = Request::builder()
            .method(method)
            .uri(uri)
            .header("content-type", "application/json")
            .header(AUTHORIZATION, format!("Bearer {token}"))
            .body(json.to_owned())?;
        let response =
            create_router(SAMPLE_PROJECT, "helpdesk=h1,finance=f2")?.oneshot(request).await?;
        let status = response.status();
        let bytes = body::to_bytes(response.into_body(), usize::MAX).await?;
        Ok((status, serde_json::from_slice(&bytes)?))
    }

    #[tokio::test]
    async fn resolves_for_the_agent_of_the_token() -> Result<()> {
        for (token, expects_margins) in [("h1", false), ("f2", true)] {
            let (status, body) = send_with_token(token, "GET", "/bundle?task=refunds", "").await?;
            assert_eq!(status, StatusCode::OK);
            assert_eq!(body.to_string().contains("policies.margins"), expects_margins);
            let bundle: Verified = serde_json::from_value(body)?;
            assert!(bundle.to_markdown().contains(r#""card": "[REDACTED]""#));
        }
        Ok(())
    }

    #[tokio::test]
    async fn refuses_an_unknown_token_and_a_chosen_identity() -> Result<()> {
        for (token, uri, expected) in [
            ("", "/bundle", StatusCode::UNAUTHORIZED),
            ("finance", "/bundle", StatusCode::UNAUTHORIZED),
            ("h1", "/bundle?agent=finance", StatusCode::BAD_REQUEST),
            ("h1", "/bundle?explain=true", StatusCode::BAD_REQUEST),
        ] {
            assert_eq!(send_with_token(token, "GET", uri, "").await?.0, expected);
        }
        Ok(())
    }

    #[tokio::test]
    async fn returns_the_trusted_objects_under_a_new_seal() -> Result<()> {
        let (status, body) = send("POST", "/filter?min_trust=trusted", BUNDLE).await?;
        assert_eq!(status, StatusCode::OK);
        let bundle: Verified = serde_json::from_value(body)?;
        let ids: Vec<_> = bundle.objects.iter().map(|object| object.id.as_str()).collect();
        assert_eq!(ids, ["policy.refunds"]);
        Ok(())
    }

    #[tokio::test]
    async fn refuses_a_changed_bundle() -> Result<()> {
        let changed = BUNDLE.replace("policy.refunds", "policy.returns");
        let (status, body) = send("POST", "/filter", &changed).await?;
        assert_eq!(status, StatusCode::UNPROCESSABLE_ENTITY);
        assert!(body["message"].as_str().unwrap().contains("[opencontext/digest-mismatch]"));
        Ok(())
    }

    #[tokio::test]
    async fn refuses_a_query_that_is_misspelt_or_cannot_be_met() -> Result<()> {
        let (status, body) = send("POST", "/filter?min_trus=trusted", BUNDLE).await?;
        assert_eq!(status, StatusCode::BAD_REQUEST);
        assert!(body["message"].as_str().unwrap().contains("unknown field `min_trus`"));

        let (status, body) = send("POST", "/filter?max_chars=1", BUNDLE).await?;
        assert_eq!(status, StatusCode::UNPROCESSABLE_ENTITY);
        assert_eq!(body["code"], "opencontext/prompt-too-long");
        Ok(())
    }

    #[tokio::test]
    async fn serves_the_schema() -> Result<()> {
        let (status, body) = send("GET", "/schema", "").await?;
        assert_eq!(status, StatusCode::OK);
        assert_eq!(body["properties"]["objects"]["items"]["$ref"], "#/$defs/ContextObject");
        Ok(())
    }
}
