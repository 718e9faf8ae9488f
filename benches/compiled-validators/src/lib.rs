//! A validator for each format, made at compile time.

#[jsonschema::validator(path = "../../schemas/strand.schema.json")]
pub struct Strand;

#[jsonschema::validator(path = "../../schemas/beads.schema.json")]
pub struct Beads;

#[jsonschema::validator(path = "../../schemas/bug.schema.json")]
pub struct Bug;

#[jsonschema::validator(path = "../../schemas/bundle.schema.json")]
pub struct Bundle;

#[jsonschema::validator(path = "../../schemas/link.schema.json")]
pub struct Link;

#[jsonschema::validator(path = "../../crates/spec-model/src/generated/document.schema.json")]
pub struct Document;
