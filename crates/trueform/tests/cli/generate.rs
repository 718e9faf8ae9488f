use crate::support::Sandbox;

const CONFIG: &str = "[[generate]]
schema = 'api/pet.json'
out = 'src/pet.rs'

[[generate]]
schema = 'api/spaces.graphql'
out = 'src/spaces'
";

#[test]
fn each_entry_of_the_nearest_config_is_generated() {
    let sandbox = Sandbox::new()
        .with("api/pet.json", r#"{"enum": ["cat", "dog"]}"#)
        .with("api/spaces.graphql", "{ spaces { name } }");
    let mut transcript = sandbox.transcript(&["generate"]);
    let sandbox = sandbox.with("trueform.toml", CONFIG);
    transcript += &sandbox.transcript(&["generate", "generate --check"]);
    assert!(sandbox.read("src/spaces/spaces.graphql").starts_with("query Spaces {"));
    assert_eq!(sandbox.pipe("\"cat\"", "check --schema api/pet.json -").status, 0);
    let mut nested = sandbox.command("generate --check");
    assert!(nested.current_dir(sandbox.path("src/spaces")).output().unwrap().status.success());

    let sandbox = sandbox.with("api/pet.json", r#"{"enum": ["cat"]}"#);
    transcript += &sandbox.transcript(&["generate --check"]);
    let sandbox = sandbox.with("api/spaces.graphql", "query Spaces {\n  spaces { name nmae }\n}");
    transcript += &sandbox.transcript(&["generate"]);
    assert!(sandbox.read("src/pet.rs").contains("Dog"));
    for option in ["nmae = 'Pet'", "name = 'a pet'"] {
        let config = CONFIG.replacen("\n\n", &format!("\n{option}\n"), 1);
        std::fs::write(sandbox.path("trueform.toml"), config).unwrap();
        transcript += &sandbox.transcript(&["generate"]);
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn generating_checking_and_refusing() {
    let sandbox = Sandbox::new()
        .with(
            "pet.yaml",
            "type: object\nproperties:\n  name: {$ref: 'https://example.com/name.json'}\n",
        )
        .with("lib/name.json", r#"{"type": "string", "not": {"const": ""}}"#)
        .with("plain.json", r#"{"type": "string"}"#)
        .with("src/mod.rs", "mine");
    insta::assert_snapshot!(sandbox.transcript(&[
        "generate pet.yaml --out pet",
        "generate pet.yaml --out pet --ref https://example.com/=lib",
        "generate pet.yaml --out pet --ref https://example.com/=lib --check",
        "generate pet.yaml --out pet --ref https://example.com/=lib --check --name Cat",
        "generate plain.json --out plain",
        "generate plain.json --out src",
    ]));
    assert!(sandbox.path("pet/pet.rs").exists() && !sandbox.path("pet/cat.rs").exists());
    assert_eq!(sandbox.read("src/mod.rs"), "mine");
}
