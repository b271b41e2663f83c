//! `statwright test`

use crate::support::{Run, Sandbox};
use crate::{accepted_zoo, files_in, zoo};

const CAT: &str = "\
---
source: mammals.creature
---
creature: Cat
verdict: legal

speed: 8
weight: 1

Body / Size: Small
";

fn kept(zoo: &Sandbox) -> Vec<String> {
    files_in(zoo.path("snapshots/zoo"))
}

#[test]
fn a_new_creature_fails_and_is_only_pending_until_accepted() {
    let zoo = zoo();
    zoo.run(&["test"]).ends_with(1).says("3 snapshots: 3 new\n");
    assert_eq!(kept(&zoo), ["cat.snap.new", "horse.snap.new", "spider.snap.new"]);
    assert_eq!(zoo.read("snapshots/zoo/cat.snap.new"), CAT);

    zoo.run(&["test", "--accept"]).ends_with(0).says("3 snapshots: 3 new; 3 accepted\n");
    assert_eq!(kept(&zoo), ["cat.snap", "horse.snap", "spider.snap"]);
    assert_eq!(zoo.read("snapshots/zoo/cat.snap"), CAT);
    assert_eq!(
        zoo.run(&["test"]).ends_with(0).text(),
        "rules for zoo: rules/zoo\n3 snapshots: 3 unchanged\n"
    );
}

#[test]
fn changed_new_and_orphaned_are_reported_and_nothing_is_overwritten() {
    let zoo = accepted_zoo();
    zoo.edit("mammals.creature", "\"Cat\" {}", "\"Cat\" { legs: 9 }");
    zoo.edit("mammals.creature", "Horse", "Mule");
    let expected = "\
changed  Cat  snapshots/zoo/cat.snap
  - verdict: legal
  + verdict: illegal
  + error[too-many-legs]: has 9 legs
  - speed: 8
  + speed: 18
new      Mule  snapshots/zoo/mule.snap
orphaned Horse  snapshots/zoo/horse.snap

rules for zoo: rules/zoo
4 snapshots: 1 unchanged, 1 changed, 1 new, 1 orphaned
`statwright review` steps through them, and `--accept` takes them all
";
    assert_eq!(zoo.run(&["test"]).ends_with(1).text(), expected);
    assert_eq!(zoo.read("snapshots/zoo/cat.snap"), CAT);

    zoo.run(&["test", "--accept"]).ends_with(0);
    assert_eq!(kept(&zoo), ["cat.snap", "mule.snap", "spider.snap"]);
    // An illegal creature passes once that is what its snapshot says.
    zoo.run(&["test"]).ends_with(0);
}

#[test]
fn undoing_a_change_removes_its_pending_files() {
    let zoo = accepted_zoo();
    let script = zoo.read("mammals.creature");
    zoo.write("mammals.creature", script.replace("{}", "{ legs: 3 }") + "creature \"Mule\" {}\n");
    zoo.run(&["test"]).ends_with(1);
    assert_eq!(kept(&zoo).len(), 5);
    zoo.write("mammals.creature", script);
    zoo.run(&["test"]).ends_with(0);
    assert_eq!(kept(&zoo), ["cat.snap", "horse.snap", "spider.snap"]);
}

#[test]
#[cfg(unix)]
fn a_pending_file_is_never_written_through_a_link() {
    let zoo = accepted_zoo();
    std::os::unix::fs::symlink("cat.snap", zoo.path("snapshots/zoo/cat.snap.new")).unwrap();
    zoo.run(&["test", "--with", "legs=3"]).ends_with(1);
    assert_eq!(zoo.read("snapshots/zoo/cat.snap"), CAT);
}

#[test]
fn part_of_a_project_has_only_its_own_orphans() {
    let zoo = accepted_zoo();
    for part in [&["mammals.creature"][..], &["bugs"], &["--creature", "Cat"], &["rules"]] {
        zoo.run(&[&["test", "--accept"], part].concat()).ends_with(0);
        assert_eq!(kept(&zoo).len(), 3, "{part:?}");
    }
    let mut from_inside = zoo.command(&["test", "--snapshots", "../snapshots"]);
    Run::of(from_inside.current_dir(zoo.path("bugs"))).ends_with(0).says("1 snapshot: 1 unchanged\n");

    zoo.edit("mammals.creature", "creature \"Horse\"", "archetype \"Horse\"");
    zoo.run(&["test", "bugs"]).ends_with(0);
    zoo.run(&["test", "mammals.creature"]).ends_with(1).says("orphaned Horse");
    std::fs::remove_dir_all(zoo.path("bugs")).unwrap();
    zoo.run(&["test", "mammals.creature"]).says("1 orphaned");
    zoo.run(&["test"]).says("2 orphaned");
}

#[test]
fn a_script_that_is_only_imported_or_ignored_has_no_orphans() {
    let zoo = accepted_zoo();
    zoo.edit("mammals.creature", "use zoo\n", "use zoo\nimport \"bugs/bugs.creature\"\n");
    zoo.write(".ignore", "bugs\n");
    zoo.run(&["test"]).ends_with(0).says("2 snapshots: 2 unchanged\n");
}

#[test]
fn a_creature_that_fails_to_load_keeps_its_snapshot() {
    let faults = [
        ("mammals.creature", "{}", "{ legs: many }"),
        ("mammals.creature", "{}", "{ legs: = 1 / 0 }"),
        ("mammals.creature", "{}", "{"),
        ("mammals.creature", "creature \"Cat\"", "creture \"Cat\""),
        ("mammals.creature", "\"Cat\"", "\"Cat"),
        ("mammals.creature", "use zoo", "use zo"),
        ("mammals.creature", "use zoo", ""),
        ("mammals.creature", "use zoo", "use zoo\0"),
        ("rules/zoo/sizes.yaml", "weight", "wieght"),
    ];
    for (file, old, new) in faults {
        let zoo = accepted_zoo();
        zoo.edit(file, old, new);
        zoo.run(&["test", "--accept"]).ends_with(2).says("error[");
        assert_eq!(kept(&zoo), ["cat.snap", "horse.snap", "spider.snap"], "{new}");
        assert_eq!(zoo.read("snapshots/zoo/cat.snap"), CAT, "{new}");
    }
}

#[test]
fn other_files_are_left_alone() {
    let zoo = accepted_zoo();
    let foreign = [
        ("snapshots/problems/syntax.snap", "---\nsource: tests/problems.rs\n---\ncreature: Cat\n"),
        ("snapshots/problems/syntax.snap.new", "---\nsource: tests/problems.rs\n---\nerror\n"),
        ("snapshots/zoo/page.snap", "---\nsource: a.rs\ninput_file: mammals.creature\n---\n<html>\n"),
        ("snapshots/zoo/empty.snap", ""),
        ("snapshots/README.md", "Ours.\n"),
    ];
    foreign.iter().for_each(|(file, text)| zoo.write(file, text));
    zoo.run(&["test", "--accept"]).ends_with(0).says("3 snapshots: 3 unchanged\n");
    foreign.iter().for_each(|(file, text)| assert_eq!(zoo.read(file), *text));
}

#[test]
fn moving_creatures_rows_or_the_project_changes_nothing() {
    let zoo = accepted_zoo();
    zoo.write(
        "mammals.creature",
        "use zoo\n\n# Big.\ncreature \"Horse\" { notes: \"Neighs.\", size: large }\n",
    );
    zoo.write("my pets/#1: cats.creature", "use zoo\ncreature \"Cat\" {}\n");
    zoo.write("rules/zoo/sizes.yaml", "Large: { weight: 9 }\nSmall: { weight: 1 }\n");
    zoo.run(&["test", zoo.root().to_str().unwrap()]).ends_with(0).says("3 unchanged");
    assert_eq!(zoo.read("snapshots/zoo/cat.snap"), CAT);

    zoo.run(&["test", "--accept"]).ends_with(0);
    assert_eq!(
        zoo.read("snapshots/zoo/cat.snap"),
        CAT.replace("mammals.creature", "\"my pets/#1: cats.creature\"")
    );
    zoo.write("my pets/#1: cats.creature", "use zoo\n");
    zoo.run(&["test", "my pets"]).ends_with(1).says("orphaned Cat");
}

#[test]
fn a_snapshot_reads_the_same_however_it_was_saved() {
    let zoo = accepted_zoo();
    let utf16 = format!("\u{FEFF}{CAT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let by_insta = CAT.replace("source: ", "source: tests/a.rs\ninput_file: ");
    let texts =
        [CAT.replace('\n', "\r\n"), format!("\u{FEFF}{CAT}\n\n"), CAT.trim_end().to_owned(), by_insta];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        zoo.write("snapshots/zoo/cat.snap", &bytes);
        zoo.run(&["test", "--accept"]).ends_with(0).says("3 unchanged");
        assert_eq!(std::fs::read(zoo.path("snapshots/zoo/cat.snap")).unwrap(), bytes);
    }
}

#[test]
fn a_damaged_snapshot_is_a_change_or_an_error() {
    let zoo = accepted_zoo();
    for damaged in [String::new(), "---\n".to_owned(), format!("<<<<<<< HEAD\n{CAT}")] {
        zoo.write("snapshots/zoo/cat.snap", damaged);
        zoo.run(&["test"]).ends_with(1).says("changed  Cat");
    }
    zoo.write("snapshots/zoo/cat.snap", b"\xFF\x00");
    zoo.run(&["test"]).ends_with(2).says("cat.snap").says("not UTF-8");
    zoo.run(&["test", "--snapshots", "mammals.creature"]).ends_with(2).says("cannot read the snapshots in");
}

#[test]
fn every_name_has_a_safe_file_of_its_own() {
    let long = "long ".repeat(150);
    let names = [
        "../../up",
        "a/b",
        "a\\\\b",
        "a b",
        "a.b",
        "a: b",
        "CON",
        "nul",
        "com1",
        ".",
        "..",
        "?",
        "竜",
        "龍",
        "Élan",
        "Elan",
        "-rf",
        "---x",
        "Imp",
        "Imp!",
        "two\\nlines",
        "\u{1b}[31mred",
        &long,
        &(long.clone() + "er"),
    ];
    let zoo = zoo();
    let creatures: String = names.iter().map(|name| format!("creature \"{name}\" {{}}\n")).collect();
    zoo.write("odd.creature", format!("use zoo\n{creatures}"));
    assert!(!zoo.run(&["test", "odd.creature", "--accept"]).ends_with(0).text().contains('\u{1b}'));
    assert_eq!(kept(&zoo).len(), names.len());
    for file in kept(&zoo) {
        let stem = file.strip_suffix(".snap").unwrap();
        assert!(stem.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')), "{file}");
        assert!(
            stem.len() < 100 && !stem.starts_with('-') && !["con", "nul", "com1"].contains(&stem),
            "{file}"
        );
    }
    // The fingerprint is FNV-1a, whose published value for "." no release may change.
    assert!(kept(&zoo).contains(&"name--af63a34c86018bb1.snap".to_owned()), "{:?}", kept(&zoo));
    zoo.run(&["test", "odd.creature"]).ends_with(0);
}

#[test]
fn namesakes_in_two_scripts_keep_a_snapshot_each() {
    for first_run in ["wild.creature", "."] {
        let zoo = accepted_zoo();
        zoo.write("wild.creature", "use zoo\ncreature \"CAT\" { size: Large }\n");
        zoo.run(&["test", first_run, "--accept"]).ends_with(0).says("1 new; 1 accepted");
        assert_eq!(zoo.read("snapshots/zoo/cat.snap"), CAT);
        for path in [".", "wild.creature", "mammals.creature"] {
            zoo.run(&["test", path]).ends_with(0);
        }
        zoo.edit("mammals.creature", "creature \"Cat\" {}", "");
        zoo.run(&["test"]).ends_with(1).says("3 unchanged, 1 orphaned");
    }
}

#[test]
fn the_report_is_the_same_for_any_number_of_threads() {
    let zoo = zoo();
    let herd: String = (0..300).map(|number| format!("creature \"Cow {number}\" {{}}\n")).collect();
    zoo.write("herd.creature", format!("use zoo\n{herd}"));
    zoo.run(&["test", "--accept"]).ends_with(0);
    let [one, four] = ["1", "4"].map(|threads| {
        let mut command = zoo.command(&["test", "--set", "sizes.Small.weight=2", "--coverage"]);
        Run::of(command.env("RAYON_NUM_THREADS", threads)).ends_with(1).says("302 changed").text()
    });
    assert_eq!(one, four);
}
