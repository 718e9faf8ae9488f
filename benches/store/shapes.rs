//! Documents for the schemas in `schemas/`, in shapes that real data has and test documents lack.

use fastrand::Rng;
use serde_json::{Value, json};

/// Each shape has documents until they are this large.
const TOTAL_BYTES: usize = 100_000;

const WORDS: &str = "alias browser cache compact debug entry export format global ignore index \
    library loader module output parser plugin preset quote runtime source strict target timeout";

/// The name of each schema, and its documents as compact JSON.
pub fn generate_shapes() -> [(&'static str, Vec<String>); 4] {
    [
        ("settings", generate_documents(generate_settings)),
        ("expression", generate_documents(|rng| generate_condition(rng, 3))),
        ("geometry", generate_documents(generate_features)),
        ("transcript", generate_documents(generate_transcript)),
    ]
}

fn generate_documents(generate: fn(&mut Rng) -> Value) -> Vec<String> {
    let (mut rng, mut documents, mut byte_count) = (Rng::with_seed(1), Vec::new(), 0);
    while byte_count < TOTAL_BYTES {
        let document = generate(&mut rng).to_string();
        byte_count += document.len();
        documents.push(document);
    }
    documents
}

fn generate_list<T>(
    rng: &mut Rng,
    count: std::ops::Range<usize>,
    generate: impl Fn(&mut Rng) -> T,
) -> Vec<T> {
    (0..rng.usize(count)).map(|_| generate(rng)).collect()
}

fn generate_words(rng: &mut Rng, count: std::ops::Range<usize>, separator: &str) -> String {
    let words = Vec::from_iter(WORDS.split(' '));
    generate_list(rng, count, |rng| words[rng.usize(..words.len())]).join(separator)
}

fn generate_object(rng: &mut Rng, max_count: usize, generate: impl Fn(&mut Rng) -> Value) -> Value {
    let generate_member = |rng: &mut Rng| (generate_words(rng, 1..3, "-"), generate(rng));
    generate_list(rng, 1..max_count + 1, generate_member).into_iter().collect()
}

fn generate_value(rng: &mut Rng, depth: usize) -> Value {
    match rng.u8(..if depth == 0 { 6 } else { 8 }) {
        0..2 => rng.bool().into(),
        2 => rng.u16(..200).into(),
        3..6 => generate_words(rng, 1..5, "/").into(),
        6 => generate_list(rng, 1..4, |rng| generate_value(rng, 0)).into(),
        _ => generate_object(rng, 3, |rng| generate_value(rng, depth - 1)),
    }
}

/// From about 100 bytes to 1 KB.
fn generate_settings(rng: &mut Rng) -> Value {
    let generate_plugin = |rng: &mut Rng| match generate_words(rng, 2..4, "-") {
        name if rng.bool() => json!(name),
        name => json!([name, generate_object(rng, 3, |rng| generate_value(rng, 1))]),
    };
    let mut settings = generate_object(rng, 4, |rng| generate_value(rng, 1));
    settings["name"] = generate_words(rng, 1..3, "-").into();
    settings["aliases"] = generate_object(rng, 4, |rng| generate_words(rng, 2..6, "/").into());
    settings["rules"] = generate_object(rng, 10, |rng| generate_value(rng, 2));
    settings["plugins"] = generate_list(rng, 0..3, generate_plugin).into();
    settings
}

fn generate_condition(rng: &mut Rng, depth: usize) -> Value {
    let generate_conditions =
        |rng: &mut Rng, count| generate_list(rng, count, |rng| generate_condition(rng, depth - 1));
    let (operator, arguments) = match rng.u8(..if depth == 0 { 2 } else { 5 }) {
        0..2 => (rng.choice(["=", "<", ">"]), generate_operands(rng, 2)),
        2..4 => (rng.choice(["and", "or"]), generate_conditions(rng, 2..4)),
        _ => (Some("not"), generate_conditions(rng, 1..2)),
    };
    json!({"op": operator, "args": arguments})
}

fn generate_operands(rng: &mut Rng, depth: usize) -> Vec<Value> {
    generate_list(rng, 2..3, |rng| match rng.u8(..if depth == 0 { 5 } else { 7 }) {
        0..3 => json!({"field": generate_words(rng, 1..3, "_")}),
        3 => rng.u16(..).into(),
        4 => generate_words(rng, 1..3, " ").into(),
        _ => {
            let operator = rng.choice(["+", "*", "-", "max"]);
            json!({"op": operator, "args": generate_operands(rng, depth - 1)})
        }
    })
}

/// About 3 MB. Half of the features have six fraction digits, and the others all that a double has.
fn generate_features(rng: &mut Rng) -> Value {
    let features = generate_list(rng, 400..401, |rng| {
        let is_rounded = rng.bool();
        let generate_degrees = |rng: &mut Rng| match 180.0 * rng.f64() - 90.0 {
            degrees if is_rounded => (degrees * 1e6).round() / 1e6,
            degrees => degrees,
        };
        let generate_position = |rng: &mut Rng| generate_list(rng, 2..3, generate_degrees);
        let rings = generate_list(rng, 1..3, |rng| generate_list(rng, 4..300, generate_position));
        json!({
            "properties": {"name": generate_words(rng, 1..4, " ")},
            "geometry": {"type": "Polygon", "coordinates": rings},
        })
    });
    json!({"features": features})
}

fn generate_transcript(rng: &mut Rng) -> Value {
    let generate_line = |rng: &mut Rng| match generate_words(rng, 3..14, " ") {
        line if rng.u8(..4) == 0 => format!("\tprint(\"{line}\")"),
        line => line,
    };
    let generate_message = |rng: &mut Rng| {
        let content = generate_list(rng, 1..60, generate_line).join("\n");
        json!({"role": rng.choice(["user", "assistant"]), "content": content})
    };
    generate_list(rng, 2..8, generate_message).into()
}
