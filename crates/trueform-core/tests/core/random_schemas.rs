//! The solver's proofs against brute force, on small random schemas that have every keyword.

use fastrand::Rng;
use serde_json::{Value as Json, json};
use trueform_core::Value;
use trueform_core::validate::{Direction, Validator, Verdict};

const NAMES: [&str; 4] = ["a", "b", "ab", "c1"];
const PATTERNS: [&str; 8] =
    ["^(?=.*b)(?!b)..", r"^a|\-", "^a", "b$", "^[ab]+$", r"\d", "^.?$", "^(?!a)"];
const TYPES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];
const SCALARS: &str = r#"[null, true, false, 0, 1, 1.0, 2, 3, -1, 0.5, 1.5, 6, "", "a", "b", "ab", "ba", "c1", "abc", "1.2.3.4"]"#;

fn pick<T: Clone>(rng: &mut Rng, all: &[T]) -> T {
    all[rng.usize(..all.len())].clone()
}

fn generate_value(rng: &mut Rng, scalars: &[Json], depth: usize) -> Json {
    match rng.usize(..if depth == 0 { 1 } else { 4 }) {
        0 => pick(rng, scalars),
        1 => (0..rng.usize(..4)).map(|_| generate_value(rng, scalars, depth - 1)).collect(),
        _ => (0..rng.usize(..4))
            .map(|_| {
                (pick(rng, &["a", "b", "ab", "c1", "x"]), generate_value(rng, scalars, depth - 1))
            })
            .collect(),
    }
}

/// `is_nested` is whether the schema applies to a part of the document, and so may refer to the root.
fn generate_schema(rng: &mut Rng, scalars: &[Json], depth: usize, is_nested: bool) -> Json {
    if rng.u8(..12) == 0 {
        return rng.bool().into();
    }
    (0..rng.usize(1..=2 + depth))
        .flat_map(|_| generate_keywords(rng, scalars, depth, is_nested))
        .collect()
}

fn generate_keywords(
    rng: &mut Rng,
    scalars: &[Json],
    depth: usize,
    is_nested: bool,
) -> Vec<(&'static str, Json)> {
    let child = |rng: &mut Rng, is_nested| generate_schema(rng, scalars, depth - 1, is_nested);
    let children =
        |rng: &mut Rng, is_nested| (0..rng.usize(1..4)).map(|_| child(rng, is_nested)).collect();
    let map = |rng: &mut Rng, keys: &[&str], is_nested| {
        (0..rng.usize(1..3)).map(|_| (pick(rng, keys), child(rng, is_nested))).collect()
    };
    let (keyword, operand) = match rng.usize(..if depth == 0 { 14 } else { 28 }) {
        0..3 => ("type", pick(rng, &TYPES).into()),
        3 => ("type", json!([pick(rng, &TYPES[..4]), pick(rng, &TYPES[4..])])),
        4 => ("const", generate_value(rng, scalars, 1)),
        5 => ("enum", (0..rng.usize(1..5)).map(|_| pick(rng, scalars)).collect()),
        6 => (
            pick(rng, &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]),
            pick(rng, &[json!(0), json!(1), json!(1.5), json!(3)]),
        ),
        7 => ("multipleOf", pick(rng, &[json!(0.5), json!(1), json!(2), json!(3)])),
        8 => (
            pick(
                rng,
                &[
                    "minLength",
                    "maxLength",
                    "minItems",
                    "maxItems",
                    "minProperties",
                    "maxProperties",
                ],
            ),
            rng.u8(..3).into(),
        ),
        9 => ("pattern", pick(rng, &PATTERNS).into()),
        10 => ("required", json!([pick(rng, &NAMES)])),
        11 => pick(rng, &[("uniqueItems", json!(true)), ("format", json!("ipv4"))]),
        12 => ("dependentRequired", json!({pick(rng, &NAMES): [pick(rng, &NAMES)]})),
        13 if is_nested => ("$ref", "#".into()),
        13 => ("required", json!(["a", "b"])),
        14..17 => ("properties", map(rng, &NAMES, true)),
        17 => ("patternProperties", map(rng, &PATTERNS, true)),
        18 => ("dependentSchemas", map(rng, &NAMES, is_nested)),
        19 => (
            pick(
                rng,
                &["additionalProperties", "unevaluatedProperties", "items", "unevaluatedItems"],
            ),
            false.into(),
        ),
        20 | 21 => (
            pick(
                rng,
                &[
                    "additionalProperties",
                    "unevaluatedProperties",
                    "propertyNames",
                    "items",
                    "unevaluatedItems",
                ],
            ),
            child(rng, true),
        ),
        22 => ("prefixItems", children(rng, true)),
        23 => {
            return vec![
                ("contains", child(rng, true)),
                (pick(rng, &["minContains", "maxContains"]), rng.u8(..3).into()),
            ];
        }
        24 => ("not", child(rng, is_nested)),
        25 => {
            return vec![
                ("if", child(rng, is_nested)),
                (pick(rng, &["then", "else"]), child(rng, is_nested)),
            ];
        }
        _ => (pick(rng, &["allOf", "anyOf", "oneOf"]), children(rng, is_nested)),
    };
    vec![(keyword, operand)]
}

/// Adds, replaces or removes a keyword of one of the subschemas of `schema`.
fn mutate_schema(rng: &mut Rng, scalars: &[Json], schema: &mut Json) {
    let Json::Object(keywords) = schema else {
        return *schema = generate_schema(rng, scalars, 1, false);
    };
    let keyword = rng.choice(Vec::from_iter(keywords.keys().cloned())).unwrap_or_default();
    let children: Vec<&mut Json> = match (keyword.as_str(), keywords.get_mut(&keyword)) {
        ("const" | "enum" | "type" | "required" | "dependentRequired" | "uniqueItems", _) => {
            Vec::new()
        }
        ("properties" | "patternProperties" | "dependentSchemas", Some(Json::Object(map))) => {
            map.values_mut().collect()
        }
        (_, Some(Json::Array(list))) => list.iter_mut().collect(),
        (_, Some(child @ (Json::Object(_) | Json::Bool(_)))) => vec![child],
        _ => Vec::new(),
    };
    match rng.choice(children).filter(|_| rng.u8(..4) > 0) {
        Some(child) => mutate_schema(rng, scalars, child),
        None if rng.bool() => _ = keywords.remove(&keyword),
        None => keywords.extend(
            generate_keywords(rng, scalars, 1, false)
                .into_iter()
                .map(|(name, it)| (name.into(), it)),
        ),
    }
}

/// Compiles `schema`, now and then in an earlier draft if it is valid there.
fn compile(rng: &mut Rng, schema: &mut Json) -> Validator {
    let mut earlier = schema.clone();
    if let Some(keywords) = earlier.as_object_mut().filter(|_| rng.u8(..6) == 0) {
        keywords.insert(
            "$schema".into(),
            format!("http://json-schema.org/draft-0{}/schema#", pick(rng, &[4, 7])).into(),
        );
    }
    match Validator::new(earlier.clone()) {
        Ok(validator) => {
            *schema = earlier;
            validator
        }
        Err(_) => Validator::new(schema.clone()).unwrap(),
    }
}

fn is_valid(validator: &Validator, value: &Value) -> bool {
    validator.accepts(validator.graph().entry(), value).unwrap()
}

/// The scalars, and documents that are independent of the solver.
fn create_documents() -> (Vec<Json>, Vec<Value>) {
    let (scalars, mut rng): (Vec<Json>, _) =
        (serde_json::from_str(SCALARS).unwrap(), Rng::with_seed(0));
    let generated = (0..600).map(|number| generate_value(&mut rng, &scalars, 1 + number % 3));
    let documents =
        scalars.iter().cloned().chain(generated).map(|json| json.try_into().unwrap()).collect();
    (scalars, documents)
}

/// `PROPTEST_CASES` asks for more.
fn get_case_count() -> u64 {
    std::env::var("PROPTEST_CASES").map_or(400, |count| count.parse().unwrap())
}

#[test]
fn no_document_contradicts_a_proof_of_compatibility() {
    let (scalars, documents) = create_documents();
    let mut counts = [0; 3];
    for seed in 0..get_case_count() {
        let rng = &mut Rng::with_seed(seed);
        let mut old_schema = generate_schema(rng, &scalars, 2, false);
        let mut new_schema = if seed % 4 == 0 {
            generate_schema(rng, &scalars, 1, false)
        } else {
            old_schema.clone()
        };
        (0..rng.usize(1..4)).for_each(|_| mutate_schema(rng, &scalars, &mut new_schema));
        let (old, new) = (compile(rng, &mut old_schema), compile(rng, &mut new_schema));
        let comparison = old.compare(&new, Direction::Backward);
        let context = format!("seed {seed}: {old_schema} -> {new_schema}");
        counts[comparison.verdict as usize] += 1;
        assert_eq!(
            comparison.counterexample.is_some(),
            comparison.verdict == Verdict::Incompatible
        );
        let of_changes =
            Vec::from_iter(comparison.changes.iter().filter_map(|it| it.counterexample.as_ref()));
        assert_eq!(of_changes.is_empty(), comparison.counterexample.is_none(), "{context}");
        for counterexample in of_changes.into_iter().chain(&comparison.counterexample) {
            assert!(
                is_valid(&old, &counterexample.document)
                    && !is_valid(&new, &counterexample.document),
                "{context}"
            );
        }
        if comparison.verdict == Verdict::Compatible {
            for document in
                old.samples(seed).take(20).map_while(Result::ok).chain(documents.iter().cloned())
            {
                assert!(
                    !is_valid(&old, &document) || is_valid(&new, &document),
                    "{context}: {document}"
                );
            }
        } else if comparison.verdict == Verdict::Unknown {
            println!("unknown: {context}");
        }
    }
    let [compatible_count, unknown_count, incompatible_count] = counts;
    println!(
        "{compatible_count} compatible, {incompatible_count} incompatible, {unknown_count} unknown"
    );
    assert!(compatible_count.min(incompatible_count) > 10 * unknown_count.max(5), "{counts:?}");
}

#[test]
fn a_schema_has_samples_unless_it_is_unsatisfiable() {
    let (scalars, documents) = create_documents();
    let mut missed_count = 0;
    for seed in 0..get_case_count() {
        let rng = &mut Rng::with_seed(seed);
        let mut schema = generate_schema(rng, &scalars, 2, false);
        if let Some(keywords) = schema.as_object_mut() {
            keywords.insert("type".into(), pick(rng, &TYPES[2..]).into());
        }
        let validator = compile(rng, &mut schema);
        let witness = || documents.iter().find(|document| is_valid(&validator, document));
        match validator.samples(seed).take(8).collect::<Result<Vec<_>, _>>() {
            Ok(samples) => assert!(samples.iter().all(|sample| is_valid(&validator, sample))),
            Err(error) if error.is_unsatisfiable => {
                assert_eq!(witness(), None, "seed {seed}: {schema}: {error}")
            }
            Err(error) => {
                println!(
                    "seed {seed}: {schema}: {error}, and {:?} is valid",
                    witness().map(Value::to_string)
                );
                missed_count += u64::from(witness().is_some());
            }
        }
    }
    assert!(missed_count <= get_case_count() / 200, "{missed_count}");
}
