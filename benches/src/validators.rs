//! The fastest validators of JSON text, which build no value.

use corvus_json_schema::CompileOptions;
use jsonschema::json::JsonText;

pub struct TextValidators {
    corvus: corvus_json_schema::Validator,
    jsonschema: jsonschema::Validator<JsonText>,
}

impl TextValidators {
    /// Both assert formats up to draft 7, as we do.
    pub fn new(schema: &str) -> Self {
        let schema = serde_json::from_str(schema).unwrap();
        let options = CompileOptions { assert_format_in_legacy_drafts: true, ..Default::default() };
        Self {
            corvus: corvus_json_schema::compile_with(&schema, &options).unwrap(),
            jsonschema: jsonschema::options_for::<JsonText>().build(&schema).unwrap(),
        }
    }

    pub fn run_corvus(&self, json: &[u8]) -> bool {
        // It takes a `str`, so it gets the check of UTF-8 that we use.
        self.corvus.validate_json(simdutf8::basic::from_utf8(json).unwrap()).unwrap()
    }

    pub fn run_jsonschema(&self, json: &[u8]) -> bool {
        self.jsonschema.is_valid(JsonText::parse(json).unwrap().root())
    }
}
