//! Comparisons of OpenAPI documents and of other collections of schemas.

use trueform_core::validate::Direction;
use trueform_core::validate::Verdict::{self, Compatible, Incompatible, Unknown};
use trueform_load::compat::Report;
use trueform_load::{Error, Schema};

use crate::openapi::write_files;

fn compare_texts(old: &str, new: &str) -> Result<Report, Error> {
    let [old, new] = [old, new].map(|text| Schema::from_text("a.yaml", text, &[]).unwrap());
    old.compare(&new, Direction::Backward)
}

fn create_document(path_item: &str) -> String {
    format!(
        "openapi: 3.1.0\npaths: {{/p: {path_item}}}\ncomponents: {{schemas: {{Cat: {{type: string}}, Dog: {{type: integer}}}}}}"
    )
}

#[track_caller]
fn assert_verdict(old: &str, new: &str, expected: Verdict) {
    let report = compare_texts(&create_document(old), &create_document(new)).unwrap();
    assert_eq!(report.verdict, expected, "{old} {new}");
    assert_eq!(
        report.changes.iter().any(|it| it.verdict == Incompatible),
        expected == Incompatible,
        "{old} {new}"
    );
}

#[test]
fn each_schema_of_an_operation_is_compared() {
    let [cat, dog] = ["Cat", "Dog"].map(|name| format!("{{$ref: '#/components/schemas/{name}'}}"));
    for template in [
        "{post: {requestBody: {content: {application/json: {schema: @}}}}}",
        "{post: {requestBody: {content: {application/json: {schema: {}}, text/plain: {schema: @}}}}}",
        "{get: {parameters: [{name: q, in: query, schema: @}]}}",
        "{get: {parameters: [{name: q, in: query, content: {text/plain: {schema: @}}}]}}",
        "{parameters: [{name: q, in: path, schema: @}], get: {}}",
        "{get: {responses: {'404': {content: {text/plain: {schema: @}}}}}}",
        "{get: {responses: {'200': {headers: {X-Id: {schema: @}}}}}}",
        "{get: {callbacks: {c: {url: {post: {requestBody: {content: {text/plain: {schema: @}}}}}}}}}",
        "{get: {parameters: [{name: q, in: query, schema: @}], callbacks: {c: {url: {$ref: '#/paths/~1p'}}}}}",
    ] {
        for (old, new, expected) in [
            (cat.as_str(), dog.as_str(), Incompatible),
            (&cat, "{type: string, maxLength: 1}", Incompatible),
            ("{type: string}", "{type: string, maxLength: 1}", Incompatible),
            ("{type: string}", "false", Incompatible),
            ("{type: string}", &cat, Compatible),
            (&cat, "{}", Compatible),
        ] {
            assert_verdict(&template.replace('@', old), &template.replace('@', new), expected);
        }
    }
}

#[test]
fn the_parts_of_an_operation_are_compared() {
    let optional = "{get: {parameters: [{name: q, in: header}]}}";
    let required = "{get: {parameters: [{name: q, in: header, required: true}]}}";
    for (old, new, expected) in [
        ("{get: {}}", optional, Compatible),
        ("{get: {}}", required, Incompatible),
        (optional, required, Incompatible),
        (required, optional, Compatible),
        (optional, "{get: {}}", Incompatible),
        (optional, "{parameters: [{name: Q, in: header}], get: {operationId: other}}", Compatible),
        ("{get: {}, put: {}}", "{get: {}}", Incompatible),
        ("{put: {requestBody: {}}}", "{put: {requestBody: {required: true}}}", Incompatible),
        (
            "{put: {requestBody: {content: {a/b: {}, a/c: {}}}}}",
            "{put: {requestBody: {content: {a/b: {}}}}}",
            Incompatible,
        ),
    ] {
        assert_verdict(old, new, expected);
    }
}

#[test]
fn messages_use_other_files_and_the_format_override() {
    let root = |file| {
        create_document(&format!(
            "{{get: {{responses: {{'200': {{headers: {{X: {{$ref: {file}}}}}}}}}}}}}"
        ))
    };
    let directory = write_files(&[
        ("old.yaml", &root("a.yaml")),
        ("new.yaml", &root("b.yaml")),
        ("a.yaml", "schema: {type: string}"),
        ("b.yaml", "schema: {type: string, format: date}"),
    ]);
    for (is_asserted, expected) in [(true, Incompatible), (false, Compatible)] {
        let [old, new] = ["old.yaml", "new.yaml"].map(|name| {
            Schema::from_file(&directory.path().join(name), &[])
                .unwrap()
                .with_format_assertion(is_asserted)
                .unwrap()
        });
        assert_eq!(old.compare(&new, Direction::Backward).unwrap().verdict, expected);
        assert_eq!(old.validator.compare(&new.validator, Direction::Backward).verdict, Unknown);
    }
}

#[test]
fn schemas_under_unknown_members_are_never_called_compatible() {
    for (template, fragment) in [
        ("{Pet: {type: @}}", "/Pet"),
        ("{asyncapi: 2.6.0, components: {schemas: {Pet: {type: @}}}}", "/components/schemas/Pet"),
        ("{$defs: {v1: {Pet: {type: @}}}}", "/$defs/v1/Pet"),
        ("{list: [{type: @}]}", "/list/0"),
    ] {
        let [old, new] = ["string", "integer"].map(|name| template.replace('@', name));
        let result = compare_texts(&old, &new);
        assert!(
            matches!(&result, Err(Error::NoAssertions { fragments, .. }) if fragments == &[fragment]),
            "{result:?}"
        );
        assert_eq!(compare_texts(&old, &old).unwrap().verdict, Compatible);
    }
    assert_eq!(compare_texts("{}", "true").unwrap().verdict, Compatible);
}
