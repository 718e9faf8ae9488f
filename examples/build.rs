//! Generates the types that trueform.toml lists, and the query types of `spec_query`.

use std::path::PathBuf;
use std::{env, error::Error};

use trueform_codegen::{Config, Generator, GraphqlApi};

fn main() -> Result<(), Box<dyn Error>> {
    let output_directory = PathBuf::from(env::var("OUT_DIR")?);
    let config = Config::from_file("trueform.toml")?;
    let mut sources = vec![config.path().to_owned()];
    for (entry, module) in config.generate()? {
        module.write(output_directory.join(&entry.out))?;
        sources.extend_from_slice(module.sources());
    }
    let api = GraphqlApi::new(spec_model::SDL).operation_trait("spec_model::Operation");
    let queries =
        Generator::new().generate_graphql_queries("queries/open_proposals.graphql", &api)?;
    queries.write(output_directory.join("queries.rs"))?;
    for source in sources.iter().chain(queries.sources()) {
        println!("cargo::rerun-if-changed={}", source.display());
    }
    Ok(())
}
