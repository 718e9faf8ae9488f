//! OpenAPI documents, Kubernetes CRDs, and schemas that are found by their `$id`.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use trueform_core::validate::Validator;
use trueform_core::{Limits, Value};
use trueform_load::Schema;

pub(crate) fn write_files(files: &[(&str, &str)]) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = directory.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    directory
}

fn load_component(version: &str, schemas: &str, name: &str) -> Schema {
    let text = format!("openapi: {version}\ncomponents:\n schemas:{schemas}");
    Schema::from_text(&format!("api.yaml#{name}"), &text, &[]).unwrap()
}

fn list_definitions(schema: &Schema) -> Vec<&str> {
    schema.graph()[0].definitions.iter().map(|(name, _)| name.as_str()).collect()
}

fn list_messages(validator: &Validator, json: &str) -> Vec<String> {
    let diagnostics = validator.located(json.as_bytes(), Limits::DEFAULT).into_iter();
    diagnostics.map(|it| format!("{}: {}", it.finding.pointer, it.finding.message)).collect()
}

/// Also asserts that `Schema::text` alone gives the same graph.
#[track_caller]
fn assert_verdicts(schema: &Schema, valid: &[&str], invalid: &[&str]) {
    for json in valid {
        assert_eq!(list_messages(&schema.validator, json), [""; 0], "{json}");
    }
    for json in invalid {
        assert_ne!(list_messages(&schema.validator, json), [""; 0], "{json}");
    }
    let rebuilt = Validator::compile(&schema.text().parse::<Value>().unwrap(), "").unwrap();
    for subschema in schema.graph().subschemas().iter().filter(|it| !it.pointer.is_empty()) {
        let id = rebuilt.graph().find(&subschema.get_address()).unwrap();
        assert_eq!(format!("{:?}", rebuilt.graph()[id]), format!("{subschema:?}"));
    }
}

#[test]
fn nullable_admits_null_only_in_openapi_3_0() {
    let schemas = "
  Name: {type: string}
  Plain: {type: string, nullable: true}
  Unlisted: {type: string, nullable: true, enum: [a]}
  Listed: {type: string, nullable: true, enum: [a, null]}
  Wrapped: {nullable: true, allOf: [{$ref: '#/components/schemas/Name'}]}
  Union: {nullable: true, oneOf: [{type: string}, {type: integer, nullable: true}]}
  Sibling: {nullable: true, $ref: '#/components/schemas/Name'}";
    for name in ["Plain", "Listed", "Wrapped", "Union"] {
        assert_verdicts(&load_component("3.0.3", schemas, name), &["null", r#""a""#], &["[]"]);
    }
    assert_verdicts(&load_component("3.0", schemas, "Unlisted"), &[r#""a""#], &["null"]);
    for (version, name) in [("3.0.3", "Sibling"), ("3.1.0", "Plain")] {
        let messages = list_messages(&load_component(version, schemas, name).validator, "null");
        assert!(messages[0].ends_with(r#"this dialect ignores "nullable" here"#), "{messages:?}");
    }
}

#[test]
fn openapi_3_0_has_its_own_integers_and_required_members() {
    let schemas = "
  User:
   required: [id, password, age]
   properties:
    id: {type: string, readOnly: true}
    password: {type: string, writeOnly: true}
    age: {type: integer}";
    assert_verdicts(&load_component("3.0.3", schemas, "User"), &[r#"{"age": 1.0}"#], &["{}"]);
    assert_verdicts(&load_component("3.1.0", schemas, "User"), &[], &[r#"{"age": 1}"#]);
}

#[test]
fn openapi_3_1_has_identifiers_and_a_default_dialect() {
    let schemas = "
  Age: {$anchor: age, type: [integer, 'null'], exclusiveMinimum: 0}
  Name: {$id: 'https://example.com/name', type: string}
  Pair: {prefixItems: [{$ref: '#age', maximum: 9}, {$ref: 'https://example.com/name'}]}";
    let schema = load_component("3.1.0", schemas, "Pair");
    assert_verdicts(&schema, &[r#"[null, "a"]"#], &["[0]", "[10]", "[1, 1]"]);
    let version = "3.1.0\njsonSchemaDialect: 'http://json-schema.org/draft-07/schema#'";
    let schemas =
        "\n  Pair: {items: [{type: string}]}\n  Alias: {$ref: '#/components/schemas/Pair'}";
    for name in ["Alias", "/components/schemas/Pair"] {
        assert_verdicts(&load_component(version, schemas, name), &[r#"["a", 1]"#], &["[1]"]);
    }
}

#[test]
fn a_discriminator_selects_a_branch() {
    let schemas = "
  Cat: {type: object, properties: {kind: {type: string}, lives: {type: integer}}}
  Dog: {type: object, properties: {kind: {type: string}, tricks: {type: array}}}
  Fish: {type: object, properties: {kind: {enum: [fish]}}}
  Pet:
   oneOf:
   - $ref: '#/components/schemas/Cat'
   - $ref: '#/components/schemas/Dog'
   - $ref: '#/components/schemas/Fish'
   discriminator: {propertyName: kind, mapping: {dog: Dog, puppy: '#/components/schemas/Dog'}}";
    let valid = ["Cat", "dog", "puppy", "fish"].map(|kind| format!(r#"{{"kind": "{kind}"}}"#));
    let invalid = ["{}", r#"{"kind": "Dog"}"#, r#"{"kind": "Fish"}"#];
    for version in ["3.0.3", "3.1.0"] {
        let schema = load_component(version, schemas, "Pet");
        assert_verdicts(&schema, &valid.each_ref().map(String::as_str), &invalid);
        let messages = list_messages(&schema.validator, r#"{"kind": "Cat", "lives": "9"}"#);
        assert_eq!(messages, ["/lives: found a string, expected an integer"]);
        assert_verdicts(&load_component(version, schemas, "Cat"), &["{}"], &[]);
    }
}

#[test]
fn a_branch_may_inherit_from_its_union() {
    let schemas = "
  Pet:
   type: object
   required: [kind, name]
   properties: {kind: {type: string}}
   oneOf: [{$ref: '#/components/schemas/Cat'}, {$ref: '#/components/schemas/Dog'}]
   discriminator: {propertyName: kind}
  Cat: {allOf: [{$ref: '#/components/schemas/Pet'}, {required: [lives]}]}
  Dog: {allOf: [{$ref: '#/components/schemas/Pet'}]}";
    let valid = [r#"{"kind": "Cat", "name": "a", "lives": 9}"#, r#"{"kind": "Dog", "name": "a"}"#];
    let invalid = [r#"{"kind": "Cat", "name": "a"}"#, r#"{"kind": "Dog"}"#];
    assert_verdicts(&load_component("3.0.3", schemas, "Pet"), &valid, &invalid);
    assert_verdicts(&load_component("3.0.3", schemas, "Dog"), &valid[1..], &invalid[1..]);
}

#[test]
fn inline_schemas_are_named_after_their_operations() {
    let text = "
openapi: 3.1.0
paths:
 /pets:
  parameters: [{name: view, in: query, schema: {enum: [full]}}]
  get:
   operationId: listPets
   parameters:
   - {name: limit, in: query, schema: {type: integer, minimum: 1}}
   - {name: tags, in: query, schema: {type: array}}
   responses:
    '206': {content: {application/json: {schema: {type: object}}}}
    '200': {content: {text/csv: {schema: {type: string}}, application/json: {schema: {type: array}}}}
    '404': {$ref: '#/components/responses/NotFound'}
    default: {content: {application/json: {schema: {$ref: '#/components/schemas/Pet'}}}}
  post:
   requestBody:
    content:
     multipart/form-data: {schema: {type: object, required: [file]}}
     application/xml: {schema: {type: object}}
     application/json: {schema: {type: object}}
   callbacks: {done: {'{$url}': {post: {requestBody: {content: {application/json: {schema: {type: object}}}}}}}}
webhooks:
 petAdopted: {post: {requestBody: {content: {application/json: {schema: {type: object}}}}}}
components:
 schemas: {Pet: {type: object}}
 responses: {NotFound: {content: {application/problem+json: {schema: {type: object}}}}}";
    let schema = Schema::from_text("api.yaml", text, &[]).unwrap();
    let expected = [
        "Pet",
        "NotFound response",
        "/pets view",
        "listPets tags",
        "listPets 206 response",
        "listPets response",
        "post /pets request",
        "post /pets request form-data",
        "petAdopted request",
        "post /pets done request",
    ];
    assert_eq!(list_definitions(&schema), expected);
    let message = schema.ensure_assertions().unwrap_err().to_string();
    assert!(message.contains("api.yaml#listPetsResponse\n"), "{message}");
    let schema = Schema::from_text("api.yaml#ListPetsResponse", text, &[]).unwrap();
    assert_verdicts(&schema, &["[]"], &["{}"]);
}

#[test]
fn a_document_may_be_split_over_files() {
    for version in ["3.0.3", "3.1.0"] {
        let root = format!(
            "openapi: {version}
paths: {{/pets: {{$ref: paths/pets.yaml}}}}
x-samples: {{$ref: missing.yaml}}
components: {{schemas: {{Animal: {{$ref: ./schemas/pet.yaml}}, Id: {{type: integer}}}}}}"
        );
        let directory = write_files(&[
            ("api.yaml", &root),
            (
                "paths/pets.yaml",
                "get:
 operationId: listPets
 responses:
  '200': {content: {application/json: {schema: {items: {$ref: ../schemas/pet.yaml}}}}}
  default: {$ref: '../responses.json#/Failure'}",
            ),
            (
                "responses.json",
                r#"{"Failure": {"content": {"application/json": {"schema": {"required": ["code"]}}}}}"#,
            ),
            (
                "schemas/pet.yaml",
                "example: {$ref: missing.yaml}
properties:
 id: {$ref: '../api.yaml#/components/schemas/Id'}
 tag: {$ref: 'common.yaml#/Tag'}",
            ),
            ("schemas/common.yaml", "Tag: {type: string, nullable: true}"),
        ]);
        let load = |name| Schema::from_file(&directory.path().join(name), &[]).unwrap();
        let schema = load("api.yaml#listPetsResponse");
        let expected = ["Animal", "Id", "listPets response", "Failure response", "Tag"];
        assert_eq!(list_definitions(&schema), expected);
        assert_verdicts(&schema, &[r#"[{"id": 1, "tag": "a"}]"#], &[r#"[{"id": "a"}]"#]);
        let is_null_valid = list_messages(&schema.validator, r#"[{"tag": null}]"#).is_empty();
        assert_eq!((is_null_valid, schema.paths().len()), (version == "3.0.3", 5));
    }
}

#[test]
fn a_schema_may_refer_into_an_openapi_document() {
    let directory = write_files(&[
        ("s.json", r#"{"items": {"$ref": "api.yaml#/components/schemas/Age"}}"#),
        (
            "api.yaml",
            "openapi: 3.0.3
components: {schemas: {Age: {type: number, nullable: true, minimum: 0, exclusiveMinimum: true}}}",
        ),
    ]);
    let schema = Schema::from_file(&directory.path().join("s.json"), &[]).unwrap();
    assert_verdicts(&schema, &["[null, 1]"], &["[0]"]);
}

#[test]
fn problems_are_reported_at_their_positions() {
    let directory = write_files(&[
        (
            "api.yaml",
            "openapi: 3.0.3
components:
 schemas:
  Pet: {$ref: pet.yaml}
  Toy: {$ref: '#/components/schemas/Pett'}
  Bowl: {$ref: bowl.yaml}
  Any: {oneOf: [{}], discriminator: {propertyName: kind, mapping: {a: Cat}}}",
        ),
        ("pet.yaml", "properties:\n name: {type: strng}"),
        ("swagger.yaml", "swagger: '2.0'\ndefinitions: {Pet: {type: file}}"),
    ]);
    let load = |name| Schema::from_file(&directory.path().join(name), &[]).unwrap_err().to_string();
    let message = load("api.yaml");
    let expected = [
        ("api.yaml:5:15", r#"did you mean "Pet"?"#),
        ("api.yaml:6:16", "could not read"),
        ("api.yaml:7:71", r#"no component is named "Cat""#),
        ("pet.yaml:2:15", r#"did you mean "string"?"#),
    ];
    assert_eq!(message.lines().count(), expected.len(), "{message}");
    for (line, (position, text)) in message.lines().zip(expected) {
        assert!(line.contains(position) && line.contains(text), "{message}");
    }
    let message = load("swagger.yaml");
    assert!(
        message.contains("swagger.yaml:1:10: /swagger: Swagger 2.0 is not supported"),
        "{message}"
    );
}

const CRDS: &str = "
kind: Secret
stringData: {password: hunter2}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
 group: example.com
 names: {kind: Widget}
 versions:
 - name: v1alpha1
   schema: {openAPIV3Schema: {type: object, required: [size]}}
 - name: v1
   schema:
    openAPIV3Schema:
     type: object
     properties:
      port: {x-kubernetes-int-or-string: true, nullable: true, anyOf: [{type: integer}, {type: string}]}
      tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
      template: {type: object, x-kubernetes-embedded-resource: true}
      url: {type: string, format: uri}
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
spec:
 group: example.com
 names: {kind: Gadget}
 version: v2
 validation: {openAPIV3Schema: {properties: {size: {minimum: 0, exclusiveMinimum: true}}}}
";

#[test]
fn each_version_of_a_crd_is_a_definition() {
    let schema = Schema::from_text("crds.yaml#v1", CRDS, &[]).unwrap();
    assert_eq!(list_definitions(&schema), ["Widget v1alpha1", "Widget v1", "Gadget v2"]);
    assert!(!schema.text().contains("hunter2"));
    let valid = [
        r#"{"port": 80, "url": "/path", "template": {"apiVersion": "v1", "kind": "Pod"}}"#,
        r#"{"port": "http", "apiVersion": "example.com/v1", "kind": "Widget"}"#,
        r#"{"port": null}"#,
    ];
    let invalid = [
        r#"{"port": 1.5}"#,
        r#"{"tags": ["a", "a"]}"#,
        r#"{"template": {"kind": "Pod"}}"#,
        r#"{"kind": "Gadget"}"#,
    ];
    assert_verdicts(&schema, &valid, &invalid);
    let message = Schema::from_text("crds.yaml", &CRDS.replace("minimum: 0", "minimum: a"), &[]);
    assert!(message.unwrap_err().to_string().starts_with("crds.yaml:29:62: "));
}

#[test]
fn a_part_that_is_no_schema_is_refused() {
    let api = "openapi: 3.1.0\npaths: {/a: {get: {responses: {'200': {description: a}}}}}";
    for (name, text) in [
        ("api.yaml#/paths/~1a/get/responses/200", api),
        ("crds.yaml#/items/0/spec/versions/0/schema", CRDS),
    ] {
        let message = Schema::from_text(name, text, &[]).unwrap_err().to_string();
        assert!(message.ends_with("selects no schema"), "{message}");
    }
    let crd = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}";
    for text in [api, crd] {
        let schema = Schema::from_text("a.yaml", text, &[]).unwrap().with_version_selection();
        let message = schema.unwrap().ensure_assertions().unwrap_err().to_string();
        assert_eq!(message, "a.yaml asserts nothing, and has no definitions");
    }
    let error = Schema::from_text("a.yaml", "openapi: 3.1.0\ncomponents: {schemas: {A: 1}}", &[]);
    assert!(error.unwrap_err().to_string().starts_with("a.yaml:2:27: /components/schemas/A: "));
}

#[test]
fn the_patterns_of_a_crd_are_re2() {
    for (pattern, valid, invalid) in [
        (r"^(?i)(abort|warn)?$", "WARN", "warned"),
        (r"^a(?i)b$|^c$", "C", "Ab"),
        (r"^((?i)a)b$", "Ab", "AB"),
        (r"(?m)\A[[:alpha:]\_]+\z", "a_B", r"a\nb"),
        (r"^[[:^digit:]]$", "é", "1"),
        (r"^(?P<word>\pL+)\-\p{Greek}\x{e9}$", "é-αé", "é-aé"),
    ] {
        let text = CRDS.replace("format: uri", &format!("pattern: '{pattern}'"));
        let schema = Schema::from_text("crds.yaml#v1", &text, &[]).unwrap();
        let [valid, invalid] = [valid, invalid].map(|url| format!(r#"{{"url": "{url}"}}"#));
        assert_verdicts(&schema, &[&valid], &[&invalid]);
    }
}

#[test]
fn a_resource_selects_its_version() {
    let schema = Schema::from_text("crds.yaml", CRDS, &[]).unwrap();
    let schema = schema.with_version_selection().unwrap();
    let check = |version: &str, kind: &str| {
        let json = format!(r#"{{"apiVersion": "example.com/{version}", "kind": "{kind}"}}"#);
        list_messages(&schema.validator, &json).join("\n")
    };
    assert_eq!([check("v1", "Widget"), check("v2", "Gadget")], ["", ""]);
    assert!(check("v1alpha1", "Widget").contains("size"));
    assert!(check("v3", "Widget").starts_with("/apiVersion: "));
    assert!(!list_messages(&schema.validator, "{}").is_empty());
}

#[test]
fn a_directory_supplies_schemas_by_id() {
    let directory = write_files(&[
        (
            "root.json",
            r#"{"items": {"$ref": "urn:example:age"}, "contains": {"$ref": "parts#even"}}"#,
        ),
        ("all/a/age.yaml", "$id: urn:example:age\nminimum: 0"),
        ("all/p.json", r#"{"$id": "parts", "$defs": {"x": {"$anchor": "even", "multipleOf": 2}}}"#),
        ("all/broken.json", "{"),
        ("other/age.json", r#"{"$id": "urn:example:age"}"#),
    ]);
    let load = |names: &[&str]| {
        let directories: Vec<(String, PathBuf)> =
            names.iter().map(|name| (String::new(), directory.path().join(name))).collect();
        Schema::from_file(&directory.path().join("root.json"), &directories)
    };
    assert_verdicts(&load(&["all", "all"]).unwrap(), &["[2]"], &["[-2]", "[1]"]);
    let message = load(&["all", "other"]).unwrap_err().to_string();
    assert!(message.contains(r#"have the `$id` "urn:example:age""#), "{message}");
}
