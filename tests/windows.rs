//! What only Windows does: files that another program holds, wildcards, and its ways of writing a path.

#![cfg(windows)]

mod support;

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;
use support::{Run, Sandbox};

const UNTIDY: &str = "use monster-guide\ncreature \"Imp\" {template:Outsider,rank:1,size:Small}\n";

/// What a program that holds a file lets others do: nothing, read it, or write it too.
const SHARING: [u32; 3] = [0, 1, 3];

fn hold(sandbox: &Sandbox, name: &str, sharing: u32) -> File {
    File::options().read(true).share_mode(sharing).open(sandbox.path(name)).unwrap()
}

#[test]
fn a_file_that_is_held_for_a_moment_is_waited_for() {
    for sharing in SHARING {
        let sandbox = Sandbox::with(&[("imp.creature", UNTIDY)]);
        let held = hold(&sandbox, "imp.creature", sharing);
        let mut fmt = sandbox.command(&["fmt"]).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(500));
        drop(held);
        assert!(fmt.wait().unwrap().success());
        assert!(sandbox.read("imp.creature").contains("rank: 1"));
    }
}

#[test]
fn a_file_that_stays_held_is_named_and_left_whole() {
    for sharing in SHARING {
        let sandbox = Sandbox::with(&[("imp.creature", UNTIDY)]);
        let held = hold(&sandbox, "imp.creature", sharing);
        sandbox.run(&["fmt"]).ends_with(2).says("imp.creature: another program has it open");
        drop(held);
        assert_eq!(sandbox.read("imp.creature"), UNTIDY);
        assert_eq!(sandbox.root().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn wildcards_are_expanded_and_a_formula_keeps_its_star() {
    let sandbox =
        Sandbox::with(&[("a/one.creature", UNTIDY), ("a/two.creature", UNTIDY), ("b.creature", UNTIDY)]);
    sandbox.run(&["check", r"a\*.creature"]).says("2 creatures");
    sandbox.run(&["check", "*.CREATURE"]).says("1 creature");
    sandbox.run(&["odds", "2*3"]).ends_with(0).says("6");
}

#[test]
fn a_file_is_one_file_however_its_path_is_written() {
    let sandbox = Sandbox::with(&[("Mes Bêtes/Été [old].creature", UNTIDY)]);
    let verbatim = sandbox.path("Mes Bêtes").canonicalize().unwrap();
    let plain = sandbox.path("Mes Bêtes");
    let spellings = [
        r".\Mes Bêtes\",
        r"mes bêtes\été [OLD].creature",
        plain.to_str().unwrap(),
        verbatim.to_str().unwrap(),
    ];
    sandbox.run(&[&["check"], &spellings[..]].concat()).says("1 creature");
    sandbox.run(&["test", "--accept", spellings[0]]).ends_with(0);
    for spelling in spellings {
        sandbox.run(&["test", spelling]).ends_with(0);
    }
}

/// Windows PowerShell passes a folder that it has completed just so.
#[test]
fn a_backslash_that_swallows_its_quote_is_explained() {
    let sandbox = Sandbox::with(&[("My Beasts/imp.creature", UNTIDY)]);
    Run::of(sandbox.command(&["check"]).raw_arg(r#"".\My Beasts\""#)).ends_with(2).says("leave out the `\\`");
}
