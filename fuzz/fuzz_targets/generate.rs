//! Any text gives a module or problems, and gives the same again.
#![cfg_attr(fuzzing, no_main)]

use trueform_codegen::Generator;

fuzz::fuzz_target!(|schema: &str| {
    let generate = || {
        let module = Generator::new().schemars().proptest().generate("schema", schema);
        module.map(|module| module.files().clone()).map_err(|error| error.to_string())
    };
    assert_eq!(generate(), generate());
});
