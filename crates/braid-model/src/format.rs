//! The formats, for `trueform-check`.

use trueform_core::codec::KnownMembers;
use trueform_core::format::{self, Checked, Format, Options, Signs};
use trueform_core::source::Position;
use trueform_core::{Finding, Limits, Record, Rule};

use crate::{Kind, Ledger, Outline, Strand, beads, recognise, rules};

/// A braid export, with the rules across its strands.
#[derive(Clone, Copy, Debug)]
pub struct Strands;

impl Format for Strands {
    fn name(&self) -> &str {
        Strand::FORMAT
    }

    fn check(&self, json: &[u8], options: Options) -> Checked {
        let (mut checked, strand) = Checked::of::<Strand>(json, options);
        checked.outline = strand
            .filter(|_| options.with_rules)
            .map(|strand| Box::new(Outline::from(strand)) as _);
        checked
    }

    fn signs(&self) -> Signs {
        Signs {
            members: Strand::NAMES,
            markers: &["issue_type"],
            essentials: &["id", "title", "status", "priority"],
            ..Signs::NONE
        }
    }

    fn rules(&self) -> &'static [Rule] {
        rules::ALL
    }

    fn ledger(&self) -> Option<Box<dyn format::Ledger>> {
        Some(Box::new(Ledger::<Position>::new()))
    }
}

impl format::Ledger for Ledger<Position> {
    fn add(&mut self, outline: format::Outline, start: Position) {
        if let Ok(outline) = outline.downcast::<Outline>() {
            Self::add(self, *outline, start);
        }
    }

    fn add_unreadable(&mut self) {
        Self::add_unreadable(self);
    }

    fn findings(&self) -> Vec<(Position, Finding)> {
        Self::findings(self)
    }
}

/// A beads tracker, with the rules across its lines.
#[derive(Clone, Copy, Debug)]
pub struct Beads;

impl Format for Beads {
    fn name(&self) -> &str {
        beads::Line::FORMAT
    }

    fn check(&self, json: &[u8], options: Options) -> Checked {
        let (mut checked, line) = Checked::of::<beads::Line>(json, options);
        checked.outline = line
            .filter(|_| options.with_rules)
            .map(|line| Box::new(beads::Outline::from(line)) as _);
        checked
    }

    fn signs(&self) -> Signs {
        Signs { paths: &[Kind::BEADS_PATH, Kind::BACKUP_PATH], ..Signs::NONE }
    }

    fn claims(&self, records: &[&[u8]], _: Limits) -> bool {
        // The export of another tracker is unlikely to have these names.
        let is_issue = |json: &&[u8]| {
            let has = |name| str::from_utf8(json).is_ok_and(|text| text.contains(name));
            (has(r#""issue_type""#) || has(r#""depends_on_id""#))
                && has(r#""id""#)
                && has(r#""title""#)
        };
        recognise::is_beads(records.iter().copied().filter(is_issue))
    }

    fn rules(&self) -> &'static [Rule] {
        beads::rules::ALL
    }

    fn ledger(&self) -> Option<Box<dyn format::Ledger>> {
        Some(Box::new(beads::Ledger::<Position>::new()))
    }
}

impl format::Ledger for beads::Ledger<Position> {
    fn add(&mut self, outline: format::Outline, start: Position) {
        if let Ok(outline) = outline.downcast::<beads::Outline>() {
            Self::add(self, *outline, start);
        }
    }

    fn add_unreadable(&mut self) {
        Self::add_unreadable(self);
    }

    fn findings(&self) -> Vec<(Position, Finding)> {
        Self::findings(self)
    }
}
