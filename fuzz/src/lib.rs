//! Defines a fuzz target for libFuzzer under `cargo fuzz`, and otherwise as a test of its seeds.

use std::fs;
use std::path::Path;

pub use arbitrary;
#[cfg(fuzzing)]
pub use libfuzzer_sys::fuzz_target;

/// Defines a `main` and a test that run `$body` on each seed, decoded as libFuzzer's macro does.
#[cfg(not(fuzzing))]
#[macro_export]
macro_rules! fuzz_target {
    (|$input:ident: $type:ty| $body:expr) => {
        #[test]
        fn seeds_pass() {
            main();
        }

        fn main() {
            $crate::replay_seeds(env!("CARGO_BIN_NAME"), |seed| {
                let seed = $crate::arbitrary::Unstructured::new(seed);
                let $input: $type =
                    $crate::arbitrary::Arbitrary::arbitrary_take_rest(seed).unwrap();
                $body
            });
        }
    };
}

/// Calls `run_target` with the bytes of each file in `seeds/{target_name}`.
///
/// # Panics
///
/// If there is no such file, or one cannot be read.
pub fn replay_seeds(target_name: &str, run_target: fn(&[u8])) {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(target_name);
    let paths: Vec<_> = fs::read_dir(&directory).unwrap().map(|it| it.unwrap().path()).collect();
    assert!(!paths.is_empty(), "{} is empty", directory.display());
    for path in paths {
        println!("{}", path.display());
        run_target(&fs::read(path).unwrap());
    }
}
