//! Answers one MCP request from standard input. Its one tool turns a bundle into a prompt.

use std::io;

use anyhow::Result;
use opencontext::{Filter, Trust, Verified};
use schemars::JsonSchema;
use serde::Deserialize;

use mcp::{
    Call, Envelope, Fault, Id, Record, Request, Response, ResponseAnswer, ResponseFailure,
    ResponseSuccess, TextBlock, Tool, ToolList, ToolListCacheScope, ToolOutput,
};

mod mcp {
    include!(concat!(env!("OUT_DIR"), "/mcp.rs"));
}

const TOOL: &str = "render_bundle";

// The error codes of JSON-RPC.
const PARSE_ERROR: i64 = -32700;
const INVALID_REQUEST: i64 = -32600;
const METHOD_NOT_FOUND: i64 = -32601;
const INVALID_PARAMS: i64 = -32602;

/// A bundle to render, and what to leave out of it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arguments {
    bundle: Verified,
    /// Leaves out the objects that are trusted less.
    min_trust: Option<Trust>,
}

fn main() -> Result<()> {
    let message = io::read_to_string(io::stdin())?;
    if let Some(response) = respond(message.as_bytes())? {
        println!("{}", serde_json::to_string(&response)?);
    }
    Ok(())
}

/// The reply to a message. A notification, which has no id, gets none.
fn respond(message: &[u8]) -> Result<Option<Response>> {
    // The id is read first, since the reply needs it even if the rest is refused.
    let id = match Envelope::from_slice(message) {
        Ok(Envelope { id: Some(id), .. }) => id,
        Ok(_) => return Ok(None),
        Err(error) => {
            let code = if error.kind() == trueform_core::ErrorKind::Syntax {
                PARSE_ERROR
            } else {
                INVALID_REQUEST
            };
            return Ok(Some(failure(None, code, error.to_string())));
        }
    };
    Ok(Some(match Request::from_slice(message) {
        Ok(Request::ToolsList { .. }) => success(id, list()?),
        Ok(Request::ToolsCall { params, .. }) if params.name == TOOL => success(id, call(params)),
        Ok(Request::ToolsCall { params, .. }) => {
            failure(Some(id), INVALID_PARAMS, format!("no tool is named {}", params.name))
        }
        Err(error) => {
            let code = if error.pointer() == "/method" { METHOD_NOT_FOUND } else { INVALID_PARAMS };
            failure(Some(id), code, error.to_string())
        }
    }))
}

fn list() -> Result<ToolList> {
    let tool = Tool {
        input_schema: serde_json::from_value(schemars::schema_for!(Arguments).into())?,
        ..Tool::new(TOOL, "Verifies an OpenContext bundle, and renders it as Markdown.")
    };
    Ok(ToolList { tools: vec![tool], ..ToolList::new(ToolListCacheScope::Public, 60_000) })
}

/// A tool's own failure is a result, so that the model can read it and try again.
fn call(params: Call) -> ToolOutput {
    let (text, is_error) = match render(params) {
        Ok(markdown) => (markdown, false),
        Err(error) => (error.to_string(), true),
    };
    ToolOutput { content: vec![TextBlock::new(text)], ..ToolOutput::new(is_error) }
}

fn render(params: Call) -> Result<String> {
    // Through text, since a `serde_json::Value` would round long numbers before they are verified.
    let arguments = serde_json::to_vec(&params.arguments.unwrap_or_default())?;
    let Arguments { bundle, min_trust } = serde_json::from_slice(&arguments)?;
    let (kept, _removed) = bundle.filter(&Filter { min_trust, ..Filter::default() })?;
    Ok(kept.to_markdown())
}

fn success(id: Id, answer: impl Into<ResponseAnswer>) -> Response {
    ResponseSuccess::new(id, answer.into()).into()
}

fn failure(id: Option<Id>, code: i64, message: String) -> Response {
    ResponseFailure { id, ..ResponseFailure::new(Fault::new(code, message)) }.into()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    const BUNDLE: &str = include_str!("../../../crates/opencontext/samples/support.json");

    fn ask(method: &str, params: Value) -> Result<Value> {
        let request = json!({ "jsonrpc": "2.0", "id": 7, "method": method, "params": params });
        let response = json!(respond(request.to_string().as_bytes())?);
        assert_eq!(response["id"], 7);
        Ok(response)
    }

    fn call_with(bundle: &str) -> Result<Value> {
        let bundle: Value = serde_json::from_str(bundle)?;
        let arguments = json!({ "bundle": bundle, "min_trust": "trusted" });
        Ok(ask("tools/call", json!({ "name": TOOL, "arguments": arguments }))?["result"].take())
    }

    #[test]
    fn lists_the_tool_with_its_schema() -> Result<()> {
        let tool = &ask("tools/list", json!({}))?["result"]["tools"][0];
        assert_eq!(tool["name"], "render_bundle");
        assert_eq!(tool["inputSchema"]["required"], json!(["bundle"]));
        assert_eq!(tool["inputSchema"]["$defs"]["ContextObject"]["type"], "object");
        Ok(())
    }

    #[test]
    fn renders_only_the_trusted_objects() -> Result<()> {
        let result = call_with(BUNDLE)?;
        assert_eq!(result["isError"], false);
        let prompt = result["content"][0]["text"].as_str().unwrap();
        assert!(prompt.contains("policy.refunds") && !prompt.contains("ticket.4711"), "{prompt}");
        Ok(())
    }

    #[test]
    fn reports_a_changed_bundle_as_the_tools_error() -> Result<()> {
        let result = call_with(&BUNDLE.replace("policy.refunds", "policy.returns"))?;
        assert_eq!(result["isError"], true);
        assert!(result["content"][0]["text"].as_str().unwrap().contains("digest"));
        Ok(())
    }

    #[test]
    fn refuses_other_methods_and_tools() -> Result<()> {
        assert_eq!(ask("prompts/list", json!({}))?["error"]["code"], -32601);
        assert_eq!(ask("tools/call", json!({ "name": "other" }))?["error"]["code"], -32602);
        Ok(())
    }
}
