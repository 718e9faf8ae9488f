use braid_model::DependencyType::{Blocks, ParentChild};
use braid_model::{Filter, Occurrence, Reason, Skein, SkeinError, Status, Statuses, Strand};

use crate::{ids, now, skein, strand};

#[test]
fn filters_search_and_look_up() {
    let skein = skein("13-filters");
    let list = |filter: Filter| ids(skein.list(&filter));
    let labels = vec!["x".to_owned(), "y".into()];
    assert_eq!(list(Filter::default()), "f1 f2 f4 f44");
    assert_eq!(
        list(Filter { statuses: Statuses::Only(Status::Closed), ..Filter::default() }),
        "f3"
    );
    assert_eq!(list(Filter { statuses: Statuses::All, labels, ..Filter::default() }), "f1 f3");
    assert_eq!(list(Filter { assignee: Some("al".into()), ..Filter::default() }), "f1");
    assert_eq!(list(Filter { issue_type: "rfc".parse().ok(), ..Filter::default() }), "f2");
    assert_eq!(list(Filter { priorities: vec![0, 1], ..Filter::default() }), "f1 f2");
    assert_eq!(["needle", "école", "zed"].map(|text| ids(skein.search(text))), ["f4", "f2", ""]);
    assert_eq!(skein.find("44").unwrap().id, "f44");
    assert_eq!(skein.find("f4").unwrap().id, "f4");
    assert!(
        matches!(skein.find("f"), Err(SkeinError::Ambiguous { matches, .. }) if matches.len() == 5)
    );
    assert_eq!(skein.find("F1"), Err(SkeinError::NoSuchStrand("F1".into())));
}

#[test]
fn a_strand_has_reasons_exactly_when_it_is_not_ready() {
    for skein in ["04-defer", "07-statuses", "09-dep-types"].map(skein) {
        let free = skein.iter().filter(|strand| skein.reasons(strand, now()).is_empty());
        let mut ready = skein.ready(now());
        ready.sort_by_key(|strand| &strand.id);
        assert_eq!(ids(free), ids(ready));
    }
    let skein = skein("04-defer");
    let reasons = skein.reasons(skein.find("future-blocked").unwrap(), now());
    assert!(matches!(reasons[..], [Reason::Deferred(Some(_)), Reason::Blocker(_)]));
}

#[test]
fn transitive_blockers_stop_at_a_closed_strand() {
    let edges: [(_, &[_]); 5] =
        [("a", &["b", "c"]), ("b", &["d"]), ("c", &["e"]), ("d", &["a"]), ("e", &[])];
    let mut skein: Skein = edges.iter().map(|(id, targets)| strand(id, Blocks, targets)).collect();
    assert_eq!(ids(skein.transitive_blockers(skein.find("a").unwrap())), "b c d e a");
    skein.close(&["c"], None, now()).unwrap();
    assert_eq!(ids(skein.transitive_blockers(skein.find("a").unwrap())), "b d a");
}

#[test]
fn a_tree_shows_a_shared_subtree_once() {
    let skein = skein("12-hierarchy");
    let tree = |id| {
        let nodes = skein.tree(skein.find(id).unwrap()).into_iter();
        nodes
            .map(|n| format!("{}{}:{:?}", n.depth, n.strand.id, n.occurrence))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        tree("root"),
        "0root:First 1left:First 2shared:First 1odd:First 1right:First 2shared:Repeat 1sleep:First"
    );
    assert_eq!(tree("loop1"), "0loop1:First 1loop2:First 2loop1:Cycle");
    let shown = skein.forest().into_iter().filter(|node| node.occurrence == Occurrence::First);
    assert_eq!(shown.count(), skein.len());
    assert_eq!(ids(skein.parents(skein.find("shared").unwrap())), "left right");

    // Expanded in full, these 60 levels would have 2^60 nodes.
    let level = |n: usize| {
        ["a", "b"].map(|side| {
            strand(
                &format!("{n}{side}"),
                ParentChild,
                &[&format!("{}a", n - 1), &format!("{}b", n - 1)],
            )
        })
    };
    let ladder: Skein = (1..=60).flat_map(level).collect();
    let nodes = ladder.tree(ladder.find("1a").unwrap());
    assert_eq!(nodes.iter().filter(|node| node.occurrence == Occurrence::First).count(), 119);
}

#[test]
fn every_strand_on_a_cycle_is_named() {
    let edges: [(_, &[_]); 5] =
        [("a", &["b", "c"]), ("b", &["d"]), ("c", &["d"]), ("d", &["a"]), ("e", &["a"])];
    let skein: Skein = edges.iter().map(|(id, targets)| strand(id, Blocks, targets)).collect();
    let [cycle] = &skein.cycles()[..] else { panic!() };
    assert_eq!(cycle.members, ["a", "b", "c", "d"]);
    assert_eq!(cycle.path, ["a", "b", "d"]);
    assert_eq!(cycle.others(), ["c"]);
}

#[test]
fn a_long_chain_needs_no_stack() {
    const LENGTH: usize = 20_000;
    let link = |n: usize| {
        let next = ((n + 1) % LENGTH).to_string();
        let mut strand = strand(&n.to_string(), Blocks, &[&next]);
        strand.add_dependency(&next, ParentChild, "u", now()).unwrap();
        strand
    };
    let work = move || {
        let skein: Skein = (0..LENGTH).map(link).collect();
        let first = skein.find("0").unwrap();
        [
            skein.cycles()[0].path.len(),
            skein.transitive_blockers(first).len(),
            skein.tree(first).len() - 1,
        ]
    };
    let lengths =
        std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
    assert_eq!(lengths, [LENGTH; 3]);
}

#[test]
fn titles_stay_text_in_diagrams() {
    let title = "\"] --> x\n<b>`a` \\N &amp; %%{}";
    let mut hostile = Strand::create("a\"]".parse().unwrap(), title, "u", now());
    hostile.add_dependency("gone", "x|y".parse().unwrap(), "u", now()).unwrap();
    let skein = Skein::from_iter([hostile]);
    let (mermaid, dot) = (skein.diagram().to_mermaid(), skein.diagram().to_dot());
    assert_eq!(
        mermaid.lines().skip(3).collect::<Vec<_>>(),
        [
            "  n0[\"a#34;#93; · open<br>#34;#93; --#62; x#92;n#60;b#62;#96;a#96; #92;N #38;amp#59; #37;#37;#123;#125;\"]",
            "  n1[\"gone<br>missing\"]",
            "  class n1 missing",
            "  n0 -.->|\"x#124;y\"| n1",
        ]
    );
    assert!(
        dot.contains(r#"n0 [label="a\"] · open\n\"] --> x\\n<b>`a` \\N &amp;amp; %%{}"]"#),
        "{dot}"
    );
}
