//! Adding or reordering definitions changes no other type.

use std::collections::BTreeMap;

use proptest::prelude::*;
use trueform_codegen::Generator;

/// The names have no word in common, so no definition can take the name of another's inline type.
const NAMES: [&str; 5] = ["Delta", "Echo", "Kilo", "Lima", "Oscar"];

/// They sort before and after [`NAMES`].
const NEW_NAMES: [&str; 2] = ["Alpha", "Zulu"];

/// Returns schemas as text, which keeps the order of members. They refer to any of [`NAMES`].
fn schema_strategy() -> impl Strategy<Value = String> {
    let reference = proptest::sample::select(&NAMES[..])
        .prop_map(|it| format!(r##"{{"$ref": "#/$defs/{it}"}}"##));
    let scalar = proptest::sample::select(&[
        r#"{"enum": ["on", "off"]}"#,
        r#"{"title": "State", "enum": ["on", "off"]}"#,
        r#"{"const": "on"}"#,
        r#"{"type": "string", "pattern": "^a"}"#,
        r#"{"type": "string", "not": {"const": "b"}}"#,
        r#"{"type": "number", "minimum": 0}"#,
        r#"{"type": ["string", "integer"]}"#,
        r#"{"type": "object"}"#,
    ]);
    let base = reference.clone();
    prop_oneof![scalar.prop_map(String::from), reference].prop_recursive(3, 12, 3, move |inner| {
        let names = proptest::sample::select(&["id", "state", "tags"]);
        let members = proptest::collection::btree_map(names, inner.clone(), 1..3);
        let object = (members, any::<bool>()).prop_map(|(members, is_required)| {
            let required = Vec::from_iter(members.keys().filter(|_| is_required));
            let members = Vec::from_iter(members.iter().map(|(name, it)| format!("{name:?}: {it}")));
            let members = members.join(", ");
            format!(r#"{{"type": "object", "required": {required:?}, "properties": {{{members}}}}}"#)
        });
        prop_oneof![
            3 => object.clone(),
            2 => (base.clone(), object).prop_map(|(base, own)| format!(r#"{{"allOf": [{base}, {own}]}}"#)),
            1 => (base.clone(), base.clone()).prop_map(|(a, b)| format!(r#"{{"allOf": [{a}, {b}]}}"#)),
            1 => (inner.clone(), inner.clone()).prop_map(|(a, b)| format!(r#"{{"oneOf": [{a}, {b}]}}"#)),
            1 => inner.prop_map(|it| format!(r#"{{"type": "array", "items": {it}}}"#)),
        ]
    })
}

/// Returns the file of each type, or `None` if the schema is refused.
fn generate_types(root: &str, definitions: &[(&str, String)]) -> Option<BTreeMap<String, String>> {
    let definitions =
        Vec::from_iter(definitions.iter().map(|(name, it)| format!("{name:?}: {it}")));
    let schema =
        format!(r#"{{"properties": {{"top": {root}}}, "$defs": {{{}}}}}"#, definitions.join(", "));
    let mut files = Generator::new().generate("root.json", &schema).ok()?.files().clone();
    files.retain(|name, _| !["index.rs", "predicates.rs", "schema.json"].contains(&name.as_str()));
    Some(files)
}

proptest! {
    // A case generates two modules, so it takes a quarter of the usual number.
    #![proptest_config(ProptestConfig { cases: ProptestConfig::default().cases / 4, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn adding_or_reordering_definitions_changes_no_other_type(
        root in schema_strategy(),
        schemas in proptest::collection::vec(schema_strategy(), NAMES.len() + NEW_NAMES.len()),
        order in Just(Vec::from_iter(0..NAMES.len() + NEW_NAMES.len())).prop_shuffle(),
    ) {
        let definitions = Vec::from_iter(NAMES.into_iter().chain(NEW_NAMES).zip(schemas));
        let before = generate_types(&root, &definitions[..NAMES.len()]);
        prop_assume!(before.is_some());
        let shuffled = Vec::from_iter(order.into_iter().map(|index| definitions[index].clone()));
        let after = generate_types(&root, &shuffled).unwrap();
        for (name, text) in before.unwrap() {
            prop_assert_eq!(Some(&text), after.get(&name), "{}", name);
        }
    }
}
