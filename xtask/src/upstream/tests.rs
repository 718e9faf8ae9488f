use trueform_core::Value;

use super::adopt;
use crate::files::{read_text, replace, workspace};
use crate::manifest::{read_manifest, strip_root};

#[test]
fn each_kind_of_difference_has_its_effect() {
    let pairs = [
        (
            r#"{"description": "a", "minimum": 1, "maxItems": 3}"#,
            r#"{"title": "b", "minimum": 0, "maxItems": 2}"#,
        ),
        (
            r#"{"pattern": "^a", "format": "uri"}"#,
            r#"{"minLength": 1, "format": "date", "default": 1}"#,
        ),
        (
            r#"{"enum": ["a", "b"], "type": "string"}"#,
            r#"{"enum": ["c", "b"], "type": ["string", "null"]}"#,
        ),
        (r#"{"required": ["a"]}"#, r#"{"required": ["b"], "additionalProperties": false}"#),
        (r#"{"properties": {"a": {}}}"#, r#"{"properties": {"title": {"type": "string"}}}"#),
        (
            r#"{"properties": {"a": {}}, "additionalProperties": false}"#,
            r#"{"properties": {"b": {}}, "additionalProperties": false}"#,
        ),
        (r#"{"additionalProperties": false}"#, r#"{"additionalProperties": {"type": "string"}}"#),
        (
            r#"{"oneOf": [{"const": "a"}, {"const": "b"}]}"#,
            r#"{"oneOf": [{"const": "c"}, {"const": "a"}]}"#,
        ),
        (r#"{"oneOf": [{"const": "a"}]}"#, r#"{"oneOf": [{"const": "a"}, {"type": "string"}]}"#),
    ];
    let report = pairs.map(|(old, new)| {
        let differences =
            super::list_changes(&old.parse().unwrap(), &new.parse().unwrap()).unwrap();
        differences.iter().fold(format!("{old} -> {new}\n"), |all, one| format!("{all}    {one}\n"))
    });
    insta::assert_snapshot!(report.concat());
}

#[test]
fn a_schema_is_adopted_with_our_words() {
    let ours = r#"{"description":"ours","oneOf":[{"description":"A","const":"a"}]}"#;
    let theirs = r#"{"title":"x","description":"x","oneOf":[{"const":"b","description":"x"},{"const":"a"}]}"#;
    let (adopted, undescribed) =
        adopt::with_our_prose(&ours.parse().unwrap(), &theirs.parse().unwrap());
    assert_eq!(
        adopted.to_string(),
        r#"{"description":"ours","oneOf":[{"const":"b"},{"description":"A","const":"a"}]}"#
    );
    assert_eq!(undescribed, ["/oneOf/0"]);
}

#[test]
fn our_words_are_kept_under_every_keyword() {
    let under = |keyword: &str, holder: &str, schema: &str| -> Value {
        format!(r#"{{"{keyword}":{}}}"#, holder.replace('_', schema)).parse().unwrap()
    };
    let holders = [
        ("allOf prefixItems items", "[_]"),
        ("not if then else contains unevaluatedProperties", "_"),
        ("patternProperties dependentSchemas", r#"{"a":_}"#),
    ];
    for (keywords, holder) in holders {
        for keyword in keywords.split(' ') {
            let ours = under(keyword, holder, r#"{"description":"ours","minimum":1}"#);
            let theirs = under(keyword, holder, r#"{"minimum":1}"#);
            assert_eq!(adopt::with_our_prose(&ours, &theirs).0, ours);
        }
    }
}

#[test]
fn only_what_the_generator_takes_is_written() {
    let root = tempfile::tempdir().unwrap();
    let manifest = read_manifest(&workspace()).unwrap();
    let schema_path = strip_root(&workspace(), &manifest.entries()[0].schema);
    for path in ["schemas/manifest.toml".into(), schema_path.to_owned()] {
        replace(root.path().join(&path), read_text(&workspace().join(path)).unwrap()).unwrap();
    }
    let (path, new) = (root.path().join(schema_path), root.path().join("new.json"));
    let ours = read_text(&path).unwrap();
    let follow = |member: &str| {
        replace(
            &new,
            ours.replacen(r#""properties": {"#, &format!(r#""properties": {{{member}"#), 1),
        )
        .unwrap();
        super::run(root.path(), &new, true)
    };
    assert!(follow("").unwrap().ends_with("no assertion differs\n"));
    assert!(follow(r#""size": {"pattern": "("},"#).is_err());
    assert_eq!(read_text(&path).unwrap(), ours);
    assert!(
        follow(r#""size": {"type": "integer"},"#)
            .unwrap()
            .contains("needs a description: #/properties/size")
    );
    assert_eq!(
        read_text(&path).unwrap().parse::<Value>().unwrap()["properties"]["size"]["type"],
        "integer".into()
    );
}
