//! Each larger job at a usual size and at ten times that. The time should grow about tenfold.

use benches::Stopwatch;
use benches::inputs::draw;
use braid_model::import::Import;
use braid_model::{DependencyType, Filter, Skein, Strand, TrackerFile};
use opencontext::project::{self, Identity};
use opencontext::{Bundle, Project, Verified};
use spec_model::conformance::Query;
use spec_model::{Request, Scope};
use trueform_core::strategy::proptest::collection::vec;
use trueform_core::strategy::{invalid, sample_text};
use trueform_core::{Limits, Map, Record, Value, codec, jiff, validate};
use xyntherium::{Document, Fact, Link, LinkType, Linker, Recheck};

const NOW: jiff::Timestamp = jiff::Timestamp::UNIX_EPOCH;

/// Prepares its input for a size, and returns the work to time.
type Job = fn(usize) -> Box<dyn Fn() -> usize>;

const JOBS: &[(&str, usize, Job)] = &[
    ("import, beads lines", 10_000, import),
    ("open, pick, claim and save, beads lines", 10_000, agent_step),
    ("ready, tree and cycles, strands in a chain", 100_000, queries),
    ("bundle diff, objects", 500, diff),
    ("recheck, links (50 bytes of source each)", 10_000, recheck),
    ("make links, answers (50 bytes of source each)", 10_000, make_links),
    ("typed GraphQL response, hits", 1000, typed_response),
    ("GraphQL conformance, hits", 1000, conformance),
    ("validate, invalid strands", 1000, all_invalid),
    ("decode and check, labels in one strand", 100_000, labels),
    ("decode and digest, unknown members in one bug", 100_000, unknown_members),
    ("validate, findings in one strand", 100_000, findings),
    ("validate and show 50, findings in one strand", 100_000, few_shown),
    ("validate, unknown members under a comment key of 5 bytes each", 2000, long_comment_key),
    ("read and verify a bug, unknown members under a name of 5 bytes each", 2000, long_bug_name),
    ("decode and check, small numbers in one bundle", 1_000_000, small_numbers),
    ("bundle verify, objects", 5000, verify),
    ("bundle seal, objects", 5000, seal),
    ("bundle filter to half its prompt, objects", 500, filter),
    ("bundle decode and diff, objects", 5000, decode_and_diff),
    ("project resolve, objects", 1000, resolve_project),
    ("project load and resolve, files", 1000, load_and_resolve_project),
    ("GraphQL, aliases that conform", 4000, |size| aliases(size, object(size, "a"), true)),
    ("GraphQL, aliases and as many other names", 400, |size| {
        aliases(size, object(size, "b"), false)
    }),
    ("GraphQL, aliases and as many empty objects", 400, |size| {
        aliases(size, many(size, "{}"), false)
    }),
    ("GraphQL, operations that spread as many fields (refused)", 1000, operations),
    ("GraphQL, variables (refused)", 2000, variables),
    ("recheck, paragraphs drawn from 200", 20_000, repetitive),
];

fn main() {
    let mut watch = Stopwatch::default();
    let mut table = String::from(
        "| job, and what is counted | usual size | ms | ms at ten times | ratio |\n|---|--:|--:|--:|--:|\n",
    );
    for &(name, usual, job) in JOBS {
        let times = [usual, 10 * usual].map(|size| {
            let work = std::cell::LazyCell::new(|| job(size));
            watch.time(&format!("{name}/{size}"), || std::hint::black_box(work()))
        });
        if let [Some(small), Some(large)] = times {
            let (small, large, ratio) = (small * 1e3, large * 1e3, large / small);
            table += &format!("| {name} | {usual} | {small:.1} | {large:.1} | {ratio:.1} |\n");
        }
    }
    print!("{table}");
}

fn beads_lines(size: usize) -> String {
    let line = |(number, text): (usize, String)| {
        let edge = format!(
            r#"{{"issue_id":"bd-{number}","depends_on_id":"bd-{}","type":"blocks"}}"#,
            number / 2
        );
        let text = Value::from(text);
        format!(
            r#"{{"id":"bd-{number}","title":"t","description":{text},"status":"open","owner":"o","dependencies":[{edge}]}}"#
        ) + "\n"
    };
    (0..size).zip(draw(sample_text::prose(12))).map(line).collect()
}

fn agent_step(size: usize) -> Box<dyn Fn() -> usize> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, beads_lines(size) + r#"{"id":"free","title":"t"}"#).unwrap();
    Box::new(move || {
        let mut tracker = TrackerFile::open(&file).unwrap();
        let id = tracker.pick(&Filter::default(), NOW).unwrap().id.clone();
        tracker.claim(&id, "agent", NOW).unwrap();
        let next = tracker.skein().fresh_id("free", "", || 0).unwrap();
        tracker.insert(Strand::create(next, "t", "agent", NOW)).unwrap();
        tracker.save().unwrap();
        tracker.skein().len()
    })
}

fn import(size: usize) -> Box<dyn Fn() -> usize> {
    let lines = beads_lines(size);
    Box::new(move || {
        Import::from_reader(lines.as_bytes(), NOW).unwrap().into_skein().unwrap().len()
    })
}

fn queries(size: usize) -> Box<dyn Fn() -> usize> {
    let strand = |number: usize| {
        let mut strand = Strand::create(format!("s{number}").parse().unwrap(), "t", "a", NOW);
        for type_ in [DependencyType::Blocks, DependencyType::ParentChild] {
            strand.add_dependency(&format!("s{}", number + 1), type_, "a", NOW).unwrap();
        }
        strand
    };
    let skein: Skein = (0..size).map(strand).collect();
    Box::new(move || {
        let root = skein.get(&format!("s{}", size - 1)).unwrap();
        skein.ready(NOW).len() + skein.tree(root).len() + skein.cycles().len()
    })
}

fn diff(size: usize) -> Box<dyn Fn() -> usize> {
    let [old, new] = two_bundles(size);
    Box::new(move || old.diff(&new).changes.len())
}

fn filter(size: usize) -> Box<dyn Fn() -> usize> {
    let bundle = opencontext::Verified::try_from(bundle(size)).unwrap();
    let max_chars = Some(bundle.to_markdown().len() / 2);
    let filter = opencontext::Filter { max_chars, ..Default::default() };
    Box::new(move || bundle.filter(&filter).unwrap().1.len())
}

fn bundle(objects: usize) -> Bundle {
    use opencontext::strategy::{bundle_of, object};
    draw(bundle_of(vec(object(), objects))).next().unwrap()
}

fn two_bundles(objects: usize) -> [Bundle; 2] {
    let old = bundle(objects);
    let mut new = old.clone();
    new.objects.iter_mut().step_by(3).for_each(|object| object.title = None);
    [old, new]
}

fn decode_and_diff(size: usize) -> Box<dyn Fn() -> usize> {
    let [old, new] = two_bundles(size).map(|bundle| bundle.to_vec());
    let read = |json: &[u8]| Bundle::from_slice(json).unwrap();
    Box::new(move || read(&old).diff(&read(&new)).changes.len())
}

fn verify(size: usize) -> Box<dyn Fn() -> usize> {
    let json = bundle(size).to_vec();
    Box::new(move || Verified::from_slice(&json).unwrap().objects.len())
}

fn seal(size: usize) -> Box<dyn Fn() -> usize> {
    let json = bundle(size).to_vec();
    Box::new(move || Bundle::from_draft(&json, Limits::DEFAULT).unwrap().objects.len())
}

/// A project of `size` objects. The role's patterns, the supersessions and the conflicts grow with it.
fn write_project(size: usize) -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    std::fs::create_dir(directory.path().join("n")).unwrap();
    let excluded = many(size / 10, "notes.a#9");
    let manifest = format!(
        "opencontext: '1.0'\nid: bench\ncollections: {{notes: n/**}}\nroles:\n  staff:\n    \
         include: [notes.*]\n    exclude: [{excluded}]\n    redact: [{{path: 'crew[*].phone', mode: hash}}]"
    );
    std::fs::write(directory.path().join("opencontext.yaml"), manifest).unwrap();
    for (index, text) in (0..size).zip(draw(sample_text::prose(4))) {
        let members = match index % 10 {
            1 => format!("supersedes: [notes.a{}]", index - 1),
            3 => format!("authority: approved\nconflicts_with: [notes.a{}]", index - 1),
            4 => "trust: untrusted\nupdated: 1960-01-01T00:00:00Z\nttl: 1d".into(),
            5 | 6 => "content: {crew: [{name: a, phone: '1'}, {name: b, phone: '2'}]}".into(),
            _ => "permissions: {read: [staff]}".into(),
        };
        let file = format!("---\ntitle: Note {index}\n{members}\n---\n{text}\n");
        std::fs::write(directory.path().join(format!("n/a{index}.md")), file).unwrap();
    }
    directory
}

fn count_resolved_objects(project: &Project) -> usize {
    let mut request = project::Request::new(Identity::Agent("staff".into()), NOW);
    request.task = Some("find the note about refunds".into());
    request.limit = Some(project.entries.len() * 3 / 4);
    request.explain = true;
    project.resolve(&request).unwrap().objects.len()
}

fn resolve_project(size: usize) -> Box<dyn Fn() -> usize> {
    let project = Project::load(write_project(size)).unwrap();
    Box::new(move || count_resolved_objects(&project))
}

fn load_and_resolve_project(size: usize) -> Box<dyn Fn() -> usize> {
    let directory = write_project(size);
    Box::new(move || count_resolved_objects(&Project::load(&directory).unwrap()))
}

fn small_numbers(size: usize) -> Box<dyn Fn() -> usize> {
    let numbers = format!(r#""extensions":{{"x.y":[{}]}}"#, many(size, "0"));
    let json = with([numbers].into_iter(), Bundle { extensions: None, ..bundle(1) });
    let json = Bundle::from_draft(&json, Limits::DEFAULT).unwrap().to_vec();
    Box::new(move || Bundle::from_slice(&json).unwrap().check().len())
}

fn recheck(size: usize) -> Box<dyn Fn() -> usize> {
    let sentence = |(number, phrase): (usize, String)| {
        format!("{phrase} {number}.{}", if number % 5 == 4 { "\n\n" } else { " " })
    };
    let old: String = (0..size).zip(draw(sample_text::phrase())).map(sentence).collect();
    let new = old.replace("00.", "00, not.");
    recheck_links(old, new, size)
}

fn make_links(size: usize) -> Box<dyn Fn() -> usize> {
    let facts = (0..size).zip(draw(sample_text::phrase())).map(|(number, phrase)| {
        let words: Vec<_> = phrase.split(' ').take(4).collect();
        (format!("{} for item {number}", words.join(" ")), number % 90 + 2)
    });
    let facts: Vec<_> = facts.collect();
    let source: String =
        facts.iter().map(|(what, days)| format!("{what} lasts {days} days.\n\n")).collect();
    let answers: Vec<_> =
        facts.iter().map(|(what, days)| format!("Expect {days} days: {what}.")).collect();
    Box::new(move || {
        let linker =
            Linker::new("s".parse().unwrap(), Document::new(&source), NOW.try_into().unwrap());
        let links =
            answers.iter().map(|answer| linker.link("a", answer).unwrap().links.len()).sum();
        assert!(links >= size * 9 / 10, "only {links} links");
        links
    })
}

fn repetitive(size: usize) -> Box<dyn Fn() -> usize> {
    let mut numbers = draw(0..200);
    let mut text = || -> String {
        numbers.by_ref().take(size).map(|number| format!("See the rule {number}.\n\n")).collect()
    };
    recheck_links(text(), text(), size / 100)
}

fn recheck_links(old: String, new: String, links: usize) -> Box<dyn Fn() -> usize> {
    let source = Document::new(&old);
    let link = |(at, word): (usize, &str)| {
        let span = source.span(source.offsets(at..at + word.len()).unwrap()).unwrap();
        Link::confirmed("a", "s", Fact::Term("t"), LinkType::Entity, span, NOW).unwrap()
    };
    let links: Vec<_> = old.match_indices("the").take(links).map(link).collect();
    Box::new(move || {
        let recheck = Recheck::new(Document::new(&old), Document::new(&new));
        links.iter().filter(|link| recheck.check(link).outcome.is_alert()).count()
    })
}

fn search_response(hits: usize) -> String {
    let sample: Value =
        include_str!("../../crates/spec-model/samples/search.json").parse().unwrap();
    let hits = Value::from(std::vec![sample["data"]["search"]["hits"][0].clone(); hits]);
    format!(r#"{{"data":{{"search":{{"total":1000000,"took":"1ms","hits":{hits}}}}}}}"#)
}

fn typed_response(size: usize) -> Box<dyn Fn() -> usize> {
    let (request, json) = (Request::search("q", &Scope::Everything), search_response(size));
    Box::new(move || request.read(json.as_bytes()).unwrap().errors.len())
}

fn conformance(size: usize) -> Box<dyn Fn() -> usize> {
    let query =
        Query::parse(include_str!("../../crates/spec-model/samples/search.graphql"), None).unwrap();
    let json = search_response(size);
    Box::new(move || query.check_response(json.as_bytes(), &Map::new(), Limits::DEFAULT).len())
}

fn all_invalid(size: usize) -> Box<dyn Fn() -> usize> {
    let cases = draw(invalid(braid_model::strategy::strand(50))).take(size);
    let records: Vec<_> = cases.map(|case| codec::to_vec(&case.document)).collect();
    Box::new(move || records.iter().map(|json| Strand::validate(json).len()).sum())
}

/// `record` with more members in front.
fn with(members: impl Iterator<Item = String>, record: impl Record) -> Vec<u8> {
    [
        format!("{{{}", members.map(|member| member + ",").collect::<String>()).as_bytes(),
        &record.to_vec()[1..],
    ]
    .concat()
}

fn plain_strand() -> Strand {
    Strand::create("a".parse().unwrap(), "t", "a", NOW)
}

fn labels(size: usize) -> Box<dyn Fn() -> usize> {
    let labels = Value::from_iter((0..size).map(|number| number.to_string()));
    let json = with([format!(r#""labels":{labels}"#)].into_iter(), plain_strand());
    Box::new(move || Strand::from_slice(&json).unwrap().check().len())
}

fn unknown_members(size: usize) -> Box<dyn Fn() -> usize> {
    let json = with(
        (0..size).map(|number| format!(r#""m{number}":0"#)),
        draw(bug_model::strategy::bug()).next().unwrap(),
    );
    Box::new(move || {
        bug_model::Bug::from_slice(&json).unwrap().content_digest().unwrap().as_bytes().len()
    })
}

fn findings(size: usize) -> Box<dyn Fn() -> usize> {
    let json = with((0..size).map(|number| format!(r#""m{number}":0"#)), plain_strand());
    Box::new(move || Strand::validate(&json).len())
}

/// As the command's text output has them.
fn shown() -> Limits {
    Limits::DEFAULT.with_findings(50)
}

/// `count` copies of `part` between commas, each with its number for `#`.
fn many(count: usize, part: &str) -> String {
    let parts: Vec<_> = (0..count).map(|number| part.replace('#', &number.to_string())).collect();
    parts.join(",")
}

fn object(members: usize, prefix: &str) -> String {
    format!("{{{}}}", many(members, &format!(r#""{prefix}#":"n""#)))
}

fn few_shown(size: usize) -> Box<dyn Fn() -> usize> {
    let json = with([format!(r#""labels":[{}]"#, many(size, "0"))].into_iter(), plain_strand());
    Box::new(move || validate::located::<Strand>(&json, shown()).unwrap_err().len())
}

fn under_long_name(members: usize) -> String {
    format!(r#""{}":{}"#, "k".repeat(5 * members), object(members, "m"))
}

fn long_comment_key(size: usize) -> Box<dyn Fn() -> usize> {
    let comments = format!(r#""comments":{{{}}}"#, under_long_name(size));
    let json = with([comments].into_iter(), plain_strand());
    Box::new(move || Strand::validate(&json).len())
}

fn long_bug_name(size: usize) -> Box<dyn Fn() -> usize> {
    let mut bug: Value = include_str!("../../crates/bug-model/samples/fixed.json").parse().unwrap();
    // A record that needs a repair is read the slow way.
    if let Value::Object(members) = &mut bug {
        members.remove("run_id");
    }
    let json = format!("{{{},{}", under_long_name(size), &bug.to_string()[1..]);
    Box::new(move || bug_model::output::read(json.as_bytes()).unwrap().verify().len())
}

fn aliases(size: usize, spaces: String, conforms: bool) -> Box<dyn Fn() -> usize> {
    let query = format!("{{ spaces {{ {} }} }}", many(size, "a#: name"));
    let json = format!(r#"{{"data":{{"spaces":[{spaces}]}}}}"#);
    Box::new(move || {
        let query = Query::parse(&query, None).unwrap();
        let faults = query.check_response(json.as_bytes(), &Map::new(), shown());
        assert_eq!(faults.is_empty(), conforms);
        faults.len()
    })
}

fn operations(size: usize) -> Box<dyn Fn() -> usize> {
    let (operations, fields) = (many(size, "query Q# { spaces { ...F } }"), many(size, "a#: name"));
    refused(format!("{operations} fragment F on Space {{ {fields} }}"))
}

fn variables(size: usize) -> Box<dyn Fn() -> usize> {
    let (declared, used) = (many(size, "$v#:String!"), many(size, "$v#"));
    refused(format!(r#"query({declared}) {{ search(query: "q", spaces: [{used}]) {{ total }} }}"#))
}

fn refused(query: String) -> Box<dyn Fn() -> usize> {
    Box::new(move || {
        let faults = Query::parse(&query, None).unwrap_err();
        assert_eq!(faults[0].finding.code, "spec/query-limit");
        faults.len()
    })
}
