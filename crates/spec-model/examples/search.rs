//! Searches a project, and prints the approved text of the best hit.
//!
//! `cargo run -p spec-model --features client --example search -- ENDPOINT '~owner/+name' WORDS`

use spec_model::client::Client;
use spec_model::{Address, Request};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, endpoint, project, words] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("expected an endpoint, a project and the words to search for".into());
    };
    let mut client = Client::new(endpoint)?;
    if let Ok(token) = std::env::var("TRUEFORM_SPEC_TOKEN") {
        client = client.with_token(&token)?;
    }
    let project =
        client.fetch(&Request::project(&project.parse()?))?.project.ok_or("no such project")?;
    let hit =
        client.search(Request::search(words, &project.scope()?)).next().ok_or("no hits")??;
    let request =
        Request::document(&hit.space.parse()?, Address::Path(&hit.path)).at(hit.rev.parse()?);
    println!("{}", client.fetch(&request)?.document.ok_or("the document is gone")?.markdown);
    Ok(())
}
