//! apollo-compiler's executor, serving the schema with a small fixed corpus.

use apollo_compiler::resolvers::{Execution, FieldError, ObjectValue, ResolveInfo, ResolvedValue};
use apollo_compiler::{ExecutableDocument, Schema};
use conformance::server::{Server, reply};
use serde_json::{Value, json};

pub(crate) const REV: &str = "0123456789abcdef0123456789abcdef01234567";
const TIME: &str = "2026-07-22T09:05:03.12+02:00";

pub(crate) fn start() -> Server {
    Server::start(|request, stream| {
        reply(stream, 200, "Content-Type: application/json\r\n", &execute(&request.body))
    })
}

pub(crate) fn execute(request: &Value) -> String {
    let schema = Schema::parse_and_validate(spec_model::SDL, "schema").unwrap();
    let document = ExecutableDocument::parse_and_validate(
        &schema,
        request["query"].as_str().unwrap(),
        "query",
    )
    .unwrap();
    let variables = serde_json::from_str(&request["variables"].to_string()).unwrap();
    let execution = Execution::new(&schema, &document)
        .operation_name(request["operationName"].as_str())
        .unwrap();
    let execution = execution.raw_variable_values(&variables).enable_schema_introspection(true);
    serde_json::to_string(&execution.execute_sync(&Object("Query", Value::Null)).unwrap()).unwrap()
}

fn root_field(name: &str, arguments: &Value) -> Value {
    let space = json!({"owner": "shop", "name": "specs", "ref": "~shop/specs", "created": TIME, "approvedRev": REV});
    let document = json!({
        "space": arguments["space"], "id": "S-1", "docId": "S-1", "path": "specs/a.md", "rev": REV, "blob": REV,
        "pinned": !arguments["rev"].is_null(), "title": "A", "status": "", "section": "specs", "summary": "", "type": "",
        "supersedes": "", "tags": ["t"], "owners": [], "markdown": "# A",
    });
    let project = |name: &Value| {
        let reference = format!("~shop/+{}", name.as_str().unwrap());
        let spaces = if name == "empty" { json!([]) } else { json!([space]) };
        json!({"owner": "shop", "name": name, "ref": reference, "meta": name == "everything", "spaces": spaces})
    };
    match name {
        "spaces" => json!([space]),
        "space" if arguments["owner"] == "shop" => space,
        "document" if arguments["id"] == "broken" => json!({"error": "the repository is damaged"}),
        "document" if arguments["id"] == "S-1" || arguments["path"] == "specs/a.md" => document,
        "documents" => json!([document]),
        "projects" => json!([project(&"web".into())]),
        "project" => project(&arguments["name"]),
        "proposals" => json!([{
            "id": 7, "space": arguments["space"], "title": "T", "rationale": "", "baseRev": REV, "branch": "proposals/7",
            "state": arguments["state"], "approval": "HUMAN", "mergedRev": REV, "agent": "a", "agentSession": "s",
            "created": TIME, "resolved": TIME,
        }]),
        "search" => {
            let total = if arguments["spaces"] == json!([]) { 0 } else { 25 };
            let hit = |number: u64| {
                json!({
                    "space": "~shop/specs", "id": number.to_string(), "rev": REV, "path": "a.md", "anchor": "", "title": "A",
                    "section": "", "lang": "en", "score": 1.234e-5, "snippet": "<mark>q</mark>",
                })
            };
            let page = (arguments["offset"].as_u64().unwrap_or(0)..total)
                .take(arguments["limit"].as_u64().unwrap_or(10) as usize);
            json!({"total": total, "took": "1.5ms", "hits": Value::from_iter(page.map(hit))})
        }
        _ => Value::Null,
    }
}

/// The name of a type, and its fields.
struct Object<'a>(&'a str, Value);

impl ObjectValue for Object<'_> {
    fn type_name(&self) -> &str {
        self.0
    }

    fn resolve_field<'a>(
        &'a self,
        info: &'a ResolveInfo<'a>,
    ) -> Result<ResolvedValue<'a>, FieldError> {
        let value = match self.0 {
            "Query" => {
                root_field(info.field_name(), &serde_json::to_value(info.arguments()).unwrap())
            }
            _ => self.1[info.field_name()].clone(),
        };
        match value["error"].as_str() {
            Some(message) => Err(FieldError { message: message.into() }),
            None => Ok(resolved(info.field_definition().ty.inner_named_type(), value)),
        }
    }
}

fn resolved(type_name: &str, value: Value) -> ResolvedValue<'_> {
    match value {
        Value::Array(items) => ResolvedValue::list(
            items.into_iter().map(|item| resolved(type_name, item)).collect::<Vec<_>>(),
        ),
        Value::Object(_) => ResolvedValue::object(Object(type_name, value)),
        leaf => ResolvedValue::leaf(leaf),
    }
}
