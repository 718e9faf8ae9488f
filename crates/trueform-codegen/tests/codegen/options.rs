//! The options that name parts of a schema. `examples/tests/options.rs` runs the resulting code.

use trueform_codegen::Generator;

use crate::names::assert_contains;
use crate::shapes::outline;

const SCHEMA: &str = r##"{"type": "object", "properties": {
    "heating": {"type": "object", "description": "One.", "properties": {"scope": {"enum": ["site", "room"]}}},
    "cooling": {"type": "object", "description": "Two.", "properties": {"scope": {"enum": ["site", "room"]}}},
    "type": {"anyOf": [{"type": "string", "format": "uuid"}, {"$ref": "#/$defs/pet-v2"}]}
}, "$defs": {
    "pet-v2": {"type": "object", "properties": {"size": {"enum": ["s", "l"]}, "owner": {"$ref": "#/$defs/Owner"}}},
    "Owner": {"type": "object", "properties": {"name": {"type": "string"}}},
    "Unused": {"type": "string", "x-rust-type": {"crate": "std", "version": "1.0.0", "path": "std::a; fn b()"}}
}}"##;

fn get_outline(generator: Generator) -> String {
    outline(&generator.generate("root.json", SCHEMA).unwrap())
}

#[test]
fn only_keeps_a_definition_and_what_it_needs() {
    for location in ["pet-v2", "PetV2", "#/$defs/pet-v2", "root.json#/%24defs/pet-v2"] {
        let module = Generator::new().only(location).generate("root.json", SCHEMA).unwrap();
        let files = Vec::from_iter(module.files().keys().map(String::as_str));
        assert_eq!(
            files,
            ["index.rs", "mod.rs", "owner.rs", "pet_v2.rs", "pet_v2_size.rs", "schema.json"]
        );
    }
}

#[test]
fn rename_names_types_fields_and_variants() {
    let found = get_outline(
        Generator::new()
            .rename("#/$defs/pet-v2", "Pet")
            .rename("#/$defs/pet-v2/properties/size/enum/0", "Small")
            .rename("#/properties/type", "kind")
            .rename("#/properties/type/anyOf/0", "Id")
            .rename("PetSize", "Size")
            .rename("#/properties/heating", "Switch")
            .rename("#/properties/cooling", "Switch"),
    );
    assert_contains(
        &found,
        &[
            "heating: Option<Box<Switch>>, cooling: Option<Box<Switch>>, kind:",
            "enum SwitchScope",
            "enum Size { Small, L }",
            "Id(Text), Pet(Pet)",
        ],
    );
    assert!(!found.contains("Cooling") && !found.contains("Heating"), "{found}");
}

#[test]
fn a_replaced_definition_needs_none_of_its_types() {
    let found =
        get_outline(Generator::new().replace("pet-v2", "my::Pet").format_type("uuid", "my::Id"));
    assert_contains(&found, &["type PetV2 = my::Pet;", "String(my::Id), PetV2(my::Pet)"]);
    assert!(!found.contains("PetV2Size"), "{found}");
}

#[test]
fn an_object_that_extends_a_replaced_one_keeps_its_members() {
    let additions = [
        r#""required": ["y"]"#,
        r#""oneOf": [{"required": ["y"]}, {"required": ["z"]}]"#,
        r#""patternProperties": {"^y": {"type": "null"}}"#,
    ];
    for addition in additions {
        let schema = format!(
            r##"{{"$defs": {{"Base": {{"type": "object", "properties": {{"x": true}}}},
            "Extended": {{"allOf": [{{"$ref": "#/$defs/Base"}}], {addition}}}}}}}"##
        );
        let module =
            Generator::new().replace("Base", "Vec<u8>").generate("a.json", &schema).unwrap();
        assert_contains(&outline(&module), &["type Base = Vec<u8>;", "struct Extended"]);
    }
}

#[test]
fn options_reach_a_merged_schema() {
    let merge = || {
        Generator::new()
            .rename("#/properties/cooling", "Switch")
            .rename("#/properties/heating", "Switch")
    };
    assert_contains(&get_outline(merge().only("#/properties/heating")), &["struct Switch"]);
    assert_contains(
        &get_outline(merge().replace("#/properties/heating", "u8")),
        &["type Switch = u8;"],
    );
}

#[test]
fn an_option_that_does_not_fit_is_an_error() {
    let new = Generator::new;
    for (generator, expected) in [
        (new().only("Ownr"), r#"matches nothing in the schema; did you mean "Owner"?"#),
        (new().replace("#/$defs/Nope", "u8"), "matches nothing"),
        (new().replace("Owner", "u8; fn a()"), "not a Rust type"),
        (new().format_type("uid", "u8"), r#"did you mean "uuid"?"#),
        (new().rust_type_crate("serde"), "matches nothing"),
        (new().rust_type_crate("std"), "no path into its crate"),
        (new().rename("PetV2Sise", "Size"), r#"did you mean "PetV2Size"?"#),
        (new().rename("Owner", "owner"), "no field and no variant"),
        (new().rename("Owner", "An Owner"), "not a valid name"),
        (new().rename("pet-v2", "Owner"), "another type has that name"),
        (new().rename("pet-v2", "A1").rename("Owner", "A1"), "assertions differ"),
        (new().rename("#/properties/heating", "extra"), "beside it has that name"),
        (new().rename("#/properties/heating", "cooling"), "beside it has that name"),
        (new().derive("Default"), "already do"),
        (new().attribute("a b"), "not one Rust attribute"),
    ] {
        let message = generator.generate("root.json", SCHEMA).unwrap_err().to_string();
        assert_contains(&message, &[expected]);
    }
}
