//! Makes a request for another HTTP stack to carry, and reads the reply of a mock server.

use spec_model::{Request, Response, SpaceEntry, SpaceRef, SpacesData};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let request = Request::spaces();
    println!("POST {}", String::from_utf8(request.body())?);

    let space = SpaceRef::new("shop", "specs")?;
    let entry = SpaceEntry::new(
        space.owner(),
        space.name(),
        space.to_string(),
        "2026-03-10T09:00:00Z".parse()?,
    );
    let reply = Response::from(SpacesData { spaces: vec![entry] }).to_vec();

    for space in request.read(&reply)?.into_result()?.spaces {
        println!("{} was made at {}", space.reference()?, space.created.instant());
    }
    Ok(())
}
