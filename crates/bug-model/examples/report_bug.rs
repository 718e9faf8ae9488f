//! Records a bug, and prints all that it still lacks to count as fixed.

use bug_model::{Bug, Home, HomeKind, Outcome, Record, Stage, Triad};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let triad = Triad::from_statements(
        "Saving an empty title crashes.",
        &["An empty title is refused."],
        &["Other titles are saved."],
    )?;
    let home =
        Home::new(HomeKind::StandingSpeckit, "specs/bugfixes", "the project has no bug folder");
    let title = triad.default_title();
    let bug = Bug::new(
        home,
        "bugfixes",
        "FR-001",
        "T001",
        title,
        triad,
        Stage::Reproduce,
        Outcome::Recorded,
        3,
    );

    let stored = bug_model::output::read(&bug.to_vec_pretty())?.bug;
    println!("{}: {}; next, {}", stored.key(), stored.title, stored.advice());
    for gap in stored.gaps() {
        println!("- {gap}");
    }
    Ok(())
}
