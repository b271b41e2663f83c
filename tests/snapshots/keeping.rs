//! No snapshot is lost, doubled or made from a what-if.

use crate::support::{Run, Sandbox};
use crate::{accepted_zoo, files_in, zoo};

const ALL: [&str; 3] = ["cat.snap", "horse.snap", "spider.snap"];

fn kept(zoo: &Sandbox) -> Vec<String> {
    files_in(zoo.path("snapshots/zoo"))
}

fn run_in(sandbox: &Sandbox, folder: &str, arguments: &[&str]) -> Run {
    Run::of(sandbox.command(arguments).current_dir(sandbox.path(folder)))
}

#[test]
fn a_snapshot_goes_only_when_its_creature_is_nowhere_in_the_project() {
    let elsewhere = [
        ("use zoo\ncreature \"spider\" { legs: 8 }\n", true),
        // A mistake may be hiding it.
        ("use zoo\ncreture \"Spider\" { legs: 8 }\n", true),
        ("use zoo\0", true),
        ("use zoo\narchetype \"Spider\" {}\n", false),
        ("use farm\ncreature \"Spider\" {}\n", false),
    ];
    for (script, is_kept) in elsewhere {
        for is_script_gone in [false, true] {
            let zoo = accepted_zoo();
            zoo.write("bugs/bugs.creature", "use zoo\n");
            if is_script_gone {
                std::fs::rename(zoo.path("bugs/bugs.creature"), zoo.path("bugs/none.creature")).unwrap();
            }
            zoo.write("webs/webs.creature", script);
            zoo.run(&["test", "bugs", "--accept"]).ends_with(0);
            assert_eq!(kept(&zoo), ALL[..2 + usize::from(is_kept)], "{script}");
        }
    }
}

#[test]
fn a_moved_creature_keeps_a_snapshot_that_is_outside_the_project() {
    let (zoo, outside) = (zoo(), Sandbox::new());
    let accept = ["test", ".", "--accept", "--snapshots", outside.root().to_str().unwrap()];
    zoo.run(&accept).ends_with(0);
    zoo.write("webs.creature", zoo.read("bugs/bugs.creature"));
    zoo.write("bugs/bugs.creature", "use zoo\n");
    run_in(&zoo, "bugs", &accept).ends_with(0);
    assert_eq!(files_in(outside.path("zoo")), ALL);
    zoo.write("webs.creature", "use zoo\n");
    run_in(&zoo, "bugs", &accept).ends_with(0).says("1 orphaned");
}

#[test]
fn snapshots_are_found_from_any_folder() {
    let (zoo, elsewhere) = (zoo(), Sandbox::new());
    run_in(&zoo, "bugs", &["test", "--accept"]).ends_with(0).says("../snapshots/zoo/spider.snap");
    zoo.run(&["test", "--accept"]).says("1 unchanged, 2 new");
    run_in(&zoo, "bugs", &["test"]).ends_with(0).says("1 unchanged");
    run_in(&zoo, "rules/zoo", &["test", "../.."]).ends_with(0).says("3 unchanged");
    elsewhere.run(&["test", zoo.root().to_str().unwrap()]).ends_with(0).says("3 unchanged");
    assert_eq!(kept(&zoo), ALL);
    assert!(!zoo.path("bugs/snapshots").exists() && !elsewhere.path("snapshots").exists());
}

#[test]
fn snapshots_are_found_above_the_scripts_of_a_built_in_game() {
    let sandbox =
        Sandbox::with(&[("a/b/rat.creature", "use building-creatures\ncreature \"Rat\" { budget: 1 }")]);
    sandbox.write("a/snapshots/photos/holiday.jpg", "");
    sandbox.run(&["test", "--accept"]).ends_with(0).says("  snapshots/building-creatures/rat.snap");
    run_in(&sandbox, "a/b", &["test"]).ends_with(0).says("1 unchanged");
}

#[test]
fn each_project_in_a_folder_keeps_its_own_snapshots() {
    let outer = accepted_zoo();
    outer.run(&["init", "inner"]).ends_with(0);
    run_in(&outer, "inner", &["test", "--accept"]).ends_with(0).says("  snapshots/inner/rat.snap");
    outer.run(&["test", "--accept"]).ends_with(0).says("4 snapshots: 4 unchanged");
    assert_eq!(files_in(outer.path("snapshots")), ["zoo"]);
}

#[test]
fn snapshots_that_were_made_from_above_the_project_are_still_its_own() {
    let sandbox = Sandbox::new();
    sandbox.run(&["init", "game"]).ends_with(0);
    sandbox.run(&["test", "game", "--accept"]).says("  snapshots/game/rat.snap");
    run_in(&sandbox, "game", &["test"]).ends_with(0).says("1 unchanged");
}

#[test]
fn a_what_if_is_compared_but_never_written() {
    let zoo = accepted_zoo();
    let before = zoo.read("snapshots/zoo/cat.snap");
    for what_if in [["--with", "legs=3"], ["--set", "sizes.Small.weight=2"]] {
        for command in [&["test", "--accept"][..], &["review"]] {
            zoo.run(&[command, &what_if].concat()).ends_with(2).says("a what-if cannot be accepted");
        }
        zoo.run(&[&["test"][..], &what_if].concat()).ends_with(1).says("changed  Spider, Cat");
    }
    assert_eq!(kept(&zoo), ALL);
    assert_eq!(zoo.read("snapshots/zoo/cat.snap"), before);
}

#[test]
fn a_read_only_snapshot_is_neither_replaced_nor_removed() {
    for (old, new) in [("\"Cat\" {}", "\"Cat\" { legs: 3 }"), ("\"Cat\"", "\"Lynx\"")] {
        let zoo = accepted_zoo();
        let (path, before) = (zoo.path("snapshots/zoo/cat.snap"), zoo.read("snapshots/zoo/cat.snap"));
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(path, permissions).unwrap();
        zoo.edit("mammals.creature", old, new);
        zoo.run(&["test", "--accept"]).ends_with(2).says("cat.snap: it is read-only");
        assert_eq!(kept(&zoo), ALL);
        assert_eq!(zoo.read("snapshots/zoo/cat.snap"), before);
    }
}

#[test]
fn a_script_has_one_snapshot_under_any_spelling() {
    let zoo = accepted_zoo();
    // Where the disk tells the two apart, a link stands in for the other spelling.
    #[cfg(unix)]
    if !zoo.path("Bugs").exists() {
        std::os::unix::fs::symlink("bugs", zoo.path("Bugs")).unwrap();
    }
    let before = zoo.read("snapshots/zoo/spider.snap");
    for paths in [&["Bugs"][..], &["bugs", "Bugs"], &["Bugs/bugs.creature"]] {
        zoo.run(&[&["test", "--accept"], paths].concat()).ends_with(0).says("1 snapshot: 1 unchanged");
    }
    assert_eq!(kept(&zoo), ALL);
    assert_eq!(zoo.read("snapshots/zoo/spider.snap"), before);
}
