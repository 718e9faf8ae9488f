//! Plans three issues, closes one, and prints what is ready before and after.

use std::hash::{BuildHasher, RandomState};

use braid_model::{DependencyType, Skein, Strand, jiff};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let now = jiff::Timestamp::now();
    let mut skein = Skein::new();
    let mut add = |title: &str| {
        let id = skein.fresh_id("shop", title, || RandomState::new().hash_one(0))?;
        skein.insert(Strand::create(id.clone(), title, "planner", now));
        Ok::<_, braid_model::SkeinError>(id)
    };
    let (design, build, ship) = (add("Design")?, add("Build")?, add("Ship")?);
    skein.add_dependency(&build, &design, DependencyType::Blocks, "planner", now)?;
    skein.add_dependency(&ship, &build, DependencyType::Blocks, "planner", now)?;
    skein.edit(&ship, |strand| strand.add_label("release", now))?;

    let titles = |skein: &Skein| {
        skein.ready(now).iter().map(|strand| strand.title.clone()).collect::<Vec<_>>()
    };
    println!("ready at first: {:?}", titles(&skein));
    skein.close(&[&design], Some("Agreed"), now)?;
    println!("ready now: {:?}", titles(&skein));
    Ok(skein.to_writer(std::io::stdout())?)
}
