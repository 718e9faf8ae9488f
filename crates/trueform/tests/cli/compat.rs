use crate::support::Sandbox;

const OLD: &str = r#"{
  "type": "object",
  "properties": {
    "age": {"type": "integer", "minimum": 0},
    "role": {"enum": ["admin", "guest"]}
  }
}"#;

const NEW: &str = "type: object
properties:
  age: {type: number, minimum: 18}
  role: {enum: [admin, guest, owner]}
  email: {type: string}
";

fn create_openapi(pet_required: &str, limit: u8) -> String {
    format!(
        "openapi: 3.0.3
info: {{title: Pets, version: '1'}}
paths:
  /pets:
    get:
      operationId: listPets
      responses:
        '200':
          description: ok
          content:
            application/json:
              schema: {{type: array, maxItems: {limit}, items: {{$ref: '#/components/schemas/Pet'}}}}
components:
  schemas:
    Pet: {{type: object, required: [{pet_required}], properties: {{id: {{type: integer}}, name: {{type: string}}}}}}
    Tag: {{type: string, nullable: true}}
"
    )
}

#[test]
fn changes_verdicts_and_errors() {
    let sandbox = Sandbox::new()
        .with("old.json", OLD)
        .with("new.yaml", NEW)
        .with("a.json", r#"{"pattern": "^(a+)b\\1$"}"#)
        .with("b.json", r#"{"pattern": "^(a*)b\\1$"}"#)
        .with("v1.yaml", create_openapi("id", 10))
        .with("v2.yaml", create_openapi("id, name", 20));
    insta::assert_snapshot!(sandbox.transcript(&[
        "compat old.json new.yaml",
        "compat old.json#/properties/role new.yaml#/properties/role",
        "compat old.json#/properties/role new.yaml#/properties/role --direction full --output json",
        "compat old.json old.json",
        "compat a.json b.json",
        "compat v1.yaml v2.yaml",
        "compat v1.yaml v2.yaml --direction forward",
        "compat v1.yaml old.json",
    ]));
}
