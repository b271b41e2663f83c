//! Where the old side of a diff comes from.

use crate::support::{Run, Sandbox};
use crate::{HULLS, diff_with_old, fleet};
use std::process::Command;

pub fn git(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]);
    Run::of(command.args(arguments).current_dir(sandbox.root())).ends_with(0).stdout
}

pub fn commit(sandbox: &Sandbox) {
    for arguments in [&["init", "-q"][..], &["add", "-A"], &["commit", "-qm", "Rules"]] {
        git(sandbox, arguments);
    }
}

/// The Skiff's plating is 1 in the first commit, 2 in the second, and 3 on the disk.
pub fn with_history() -> Sandbox {
    let sandbox = fleet();
    std::fs::remove_dir_all(sandbox.path("old")).unwrap();
    for (old, new) in [("plating: 1", "plating: 2"), ("plating: 2", "plating: 3")] {
        commit(&sandbox);
        sandbox.edit(HULLS, old, new);
    }
    sandbox
}

#[test]
fn the_old_side_is_the_latest_commit_or_any_other() {
    let sandbox = with_history();
    let before = (git(&sandbox, &["status", "--porcelain"]), sandbox.read(HULLS));
    sandbox.run(&["diff"]).ends_with(0).says("hulls.Skiff.plating  2 → 3").says("rules/fleet, since HEAD");
    sandbox.run(&["diff", "--since", "HEAD~1"]).says("hulls.Skiff.plating  1 → 3");
    sandbox.run(&["diff", "--set", "hulls.Skiff.plating=7"]).says("hulls.Skiff.plating  3 → 7");
    sandbox
        .run(&["diff", "--since", "HEAD", "--set", "hulls.Skiff.plating=7"])
        .says("hulls.Skiff.plating  2 → 7");
    assert_eq!((git(&sandbox, &["status", "--porcelain"]), sandbox.read(HULLS)), before);
}

#[test]
fn the_repository_is_that_of_the_rules_wherever_the_command_runs() {
    let (sandbox, elsewhere) = (with_history(), Sandbox::new());
    elsewhere.run(&["diff", sandbox.root().to_str().unwrap()]).says("toughness  3 → 4  Gull");
    Run::of(sandbox.command(&["diff", ".."]).current_dir(sandbox.path("rules")))
        .says("toughness  3 → 4  Gull");
    Run::of(sandbox.command(&["diff"]).env("GIT_DIR", ".git")).says("toughness  3 → 4  Gull");
}

#[cfg(unix)]
#[test]
fn a_link_to_the_rules_leads_to_their_past() {
    let (sandbox, linked) = (with_history(), Sandbox::new());
    linked.write(crate::SHIPS, sandbox.read(crate::SHIPS));
    std::os::unix::fs::symlink(sandbox.path("rules"), linked.path("rules")).unwrap();
    linked.run(&["diff"]).ends_with(0).says("toughness  3 → 4  Gull");
}

#[test]
fn a_revision_is_never_an_option_or_a_range() {
    let sandbox = with_history();
    for revision in ["--output=written", "--all", "-h", "HEAD~1..HEAD", "^HEAD", "HEAD:rules", "", "nowhere"]
    {
        let run = sandbox.run(&["diff", &format!("--since={revision}")]);
        assert_eq!(run.ends_with(2).says("git knows no such revision").stdout, "");
    }
    assert!(!sandbox.path("written").exists());
}

#[test]
fn without_a_past_it_says_what_to_do() {
    let sandbox = fleet();
    let ceiling = sandbox.root().parent().unwrap();
    let run = Run::of(sandbox.command(&["diff", "--format", "json"]).env("GIT_CEILING_DIRECTORIES", ceiling));
    assert_eq!(run.ends_with(2).says("is not in a git repository").json()["problems"][0]["code"], "file");
    Run::of(sandbox.command(&["diff"]).env("PATH", "")).ends_with(2).says("git is not installed");
    git(&sandbox, &["init", "-q"]);
    sandbox.run(&["diff"]).ends_with(2).says("nothing is committed yet");
}

#[test]
fn a_built_in_stand_in_for_uncommitted_rules_is_announced() {
    let sandbox = Sandbox::with(&[("notes.txt", "")]);
    commit(&sandbox);
    sandbox.run(&["init", ".", "--game", "monster-guide"]).ends_with(0);
    sandbox.edit("rules/monster-guide/sizes.yaml", "movement:  8", "movement: 9");
    let warning = "rules/monster-guide is not in HEAD, so the old rules are: built in";
    sandbox.run(&["diff"]).ends_with(0).says(warning).says("sizes.Draconian.movement  8 → 9");
    for format in ["json", "markdown", "html"] {
        assert!(sandbox.run(&["diff", "--format", format]).stdout.contains(warning), "{format}");
    }
}

#[test]
fn a_new_game_is_left_out_and_the_others_are_compared() {
    let sandbox = with_history();
    sandbox.write("rules/navy/game.yaml", "title: Navy\nextends: fleet\n");
    sandbox.write("navy.creature", "use navy\ncreature \"Petrel\" { hull: Skiff }");
    let run = sandbox.run(&["diff"]).ends_with(0);
    run.says("rules/navy is not in HEAD, so its creatures are not compared")
        .says("3 creatures compared: 1 changed");
    sandbox.run(&["diff", "navy.creature"]).ends_with(2).says("HEAD has no rules for `navy`");
}

#[test]
fn old_rules_that_cannot_be_read_are_named_with_their_revision() {
    let sandbox = with_history();
    let sound = sandbox.read(HULLS);
    sandbox.edit(HULLS, "berths: 2", "berths: two");
    commit(&sandbox);
    sandbox.write(HULLS, sound);
    sandbox.run(&["diff"]).ends_with(2).says("HEAD:rules/fleet/hulls.yaml:1");
}

#[test]
fn a_folder_without_the_game_is_never_compared_as_unchanged() {
    let sandbox = fleet();
    std::fs::rename(sandbox.path("old/fleet"), sandbox.path("old/backup")).unwrap();
    diff_with_old(&sandbox, &[]).ends_with(2).says("old holds no game called `fleet`");
    sandbox.run(&["diff", "--old-rules", "missing"]).ends_with(2).says("missing holds no game");
    sandbox.run(&["diff", "--old-rules", "rules"]).ends_with(2).says("both sides");
}

#[test]
fn rules_are_compared_before_they_have_creatures() {
    let sandbox = fleet();
    sandbox.edit(HULLS, "plating: 5", "plating: 6");
    diff_with_old(&sandbox, &["rules"])
        .ends_with(0)
        .says("hulls.Hulk.plating  5 → 6")
        .says("0 creatures compared");
}

#[test]
fn a_game_that_the_old_folder_lacks_is_todays_copy_even_as_a_parent() {
    let (sandbox, backup) = (Sandbox::new(), Sandbox::new());
    sandbox.run(&["init", ".", "--game", "monster-guide"]).ends_with(0);
    sandbox.edit("rules/monster-guide/sizes.yaml", "movement:  1, health:  1", "movement:  1, health:  5");
    sandbox.edit("monster-guide.creature", "use monster-guide", "use h");
    sandbox.write("rules/h/game.yaml", "extends: monster-guide\n");
    backup.write("bak/h/game.yaml", "extends: monster-guide\n");
    let old = backup.path("bak");
    let diff = ["diff", "monster-guide.creature", "--exit-code", "--old-rules", old.to_str().unwrap()];
    let warning = "holds no monster-guide, so its old rules are: rules/monster-guide";
    sandbox.run(&diff).ends_with(0).says("0 rule changes").says(warning);

    // Nor is it a copy that merely stands near the old folder.
    backup.copy_in("rules/monster-guide");
    sandbox.run(&diff).ends_with(0).says("0 rule changes");

    std::fs::rename(sandbox.path("rules"), sandbox.path("drafts")).unwrap();
    let diff = [&diff[..], &["--rules", "drafts"]].concat();
    sandbox.run(&diff).ends_with(0).says("0 rule changes");

    std::fs::rename(backup.path("rules/monster-guide"), old.join("monster-guide")).unwrap();
    std::fs::remove_dir_all(old.join("h")).unwrap();
    sandbox.run(&diff).says("sizes.Large.health  1 → 5");
}
