//! A JSON Pointer or an anchor selects the root.

use trueform_codegen::Generator;

const SCHEMA: &str = r##"{"title": "Shop", "type": "array", "$defs": {
    "pet": {"$anchor": "animal", "type": "object", "properties": {"size": {"$ref": "#/$defs/size"}}, "not": {"required": ["a"]}},
    "size": {"enum": ["small", "large"]},
    "order": {"type": "object", "properties": {"address": {"type": "object", "required": ["city"]}}}
}}"##;

#[test]
fn only_the_selected_subschema_and_its_dependencies_get_types() {
    for name in ["shop.json#/$defs/pet", "shop.json#animal"] {
        let module = Generator::new().generate(name, SCHEMA).unwrap();
        assert_eq!((module.root(), module.coverage().types), (Some("Pet"), 3));
        assert!(
            module.files()["pet.rs"].contains(r#"const POINTER: &'static str = "/$defs/pet";"#)
        );
    }
    let module = Generator::new().generate("shop.json#/$defs/order/properties/address", SCHEMA);
    assert_eq!(module.unwrap().root(), Some("Address"));
    assert!(Generator::new().generate("shop.json#/$defs/pets", SCHEMA).is_err());
}
