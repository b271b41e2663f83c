//! Rules that git keeps in a submodule, in LFS, or under another spelling.

use crate::old_rules::{commit, git, with_history};
use crate::support::{Run, Sandbox};
use crate::{HULLS, SHIPS, fleet};

/// The game is a submodule, in which the Skiff's plating is 1 and tagged `v1`.
fn with_submodule() -> Sandbox {
    let sandbox = fleet();
    std::fs::remove_dir_all(sandbox.path("old")).unwrap();
    for arguments in [&["init", "-q"][..], &["add", "-A"], &["commit", "-qm", "Rules"], &["tag", "v1"]] {
        git(&sandbox, &[&["-C", "rules/fleet"], arguments].concat());
    }
    git(&sandbox, &["init", "-q"]);
    git(&sandbox, &["submodule", "add", "-q", "./rules/fleet", "rules/fleet"]);
    sandbox
}

#[test]
fn a_submodule_is_read_at_the_commit_that_the_project_records() {
    let sandbox = with_submodule();
    commit(&sandbox);
    sandbox.edit(HULLS, "plating: 1", "plating: 2");
    git(&sandbox, &["-C", "rules/fleet", "commit", "-qam", "Thicker"]);
    sandbox.run(&["diff"]).ends_with(0).says("hulls.Skiff.plating  1 → 2").says("toughness  2 → 3  Gull");

    commit(&sandbox);
    sandbox.run(&["diff"]).ends_with(0).says("0 rule changes");
    for revision in ["HEAD~1", "v1"] {
        sandbox.run(&["diff", "--since", revision]).ends_with(0).says("hulls.Skiff.plating  1 → 2");
    }
    // Work that is all inside the submodule has the submodule's history.
    sandbox.edit(HULLS, "plating: 2", "plating: 3");
    git(&sandbox, &["-C", "rules/fleet", "commit", "-qam", "Thicker still"]);
    Run::of(sandbox.command(&["diff"]).current_dir(sandbox.path("rules/fleet"))).says("0 rule changes");
}

#[test]
fn house_rules_over_a_submodule_show_only_their_own_change() {
    let sandbox = with_submodule();
    sandbox.write("rules/navy/game.yaml", "extends: fleet\n");
    sandbox.write("rules/navy/hulls.yaml", "Hulk: { plating: 6 }\n");
    sandbox.edit(SHIPS, "use fleet", "use navy");
    commit(&sandbox);
    let unchanged = sandbox.run(&["diff", "--exit-code"]).ends_with(0).says("0 rule changes");
    assert_eq!(unchanged.stderr, "");
    sandbox.edit("rules/navy/hulls.yaml", "6", "7");
    sandbox.run(&["diff"]).says("hulls.Hulk.plating  6 → 7").says("1 rule change;");
}

#[test]
fn a_submodule_that_lacks_the_recorded_commit_is_an_error() {
    let sandbox = with_submodule();
    git(&sandbox, &["update-index", "--cacheinfo", &format!("160000,{},rules/fleet", "1".repeat(40))]);
    git(&sandbox, &["commit", "-qm", "Rules"]);
    sandbox.run(&["diff"]).ends_with(2).says("cannot read HEAD:rules/fleet");
}

#[test]
fn a_folder_that_git_spells_in_another_case_is_the_same_folder() {
    let sandbox = with_history();
    for (from, to) in [("rules", "Rules"), ("Rules", "rules")] {
        std::fs::rename(sandbox.path(from), sandbox.path("between")).unwrap();
        std::fs::rename(sandbox.path("between"), sandbox.path(to)).unwrap();
        if to == "Rules" {
            git(&sandbox, &["rm", "-rq", "--cached", "rules"]);
            commit(&sandbox);
        }
    }
    sandbox.edit(HULLS, "plating: 3", "plating: 4");
    let run = sandbox.run(&["diff"]).ends_with(0).says("hulls.Skiff.plating  3 → 4").says("1 rule change;");
    assert_eq!(run.stderr, "");
}

#[test]
fn a_table_in_lfs_is_read_through_its_filter_and_never_as_its_pointer() {
    let sandbox = fleet();
    let table = sandbox.read(HULLS);
    sandbox.write(".gitattributes", "hulls.yaml filter=store\n");
    let pointer =
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 9\n", "0".repeat(64));
    sandbox.write(HULLS, pointer);
    commit(&sandbox);
    sandbox.run(&["check", SHIPS]).ends_with(2).says("is only a pointer to a file in Git LFS");
    sandbox.write(HULLS, table.replace("plating: 1", "plating: 2"));
    sandbox.run(&["diff", SHIPS]).ends_with(2).says("HEAD:rules/fleet/hulls.yaml is only a pointer");

    // This stands in for Git LFS, which is such a filter too.
    git(&sandbox, &["config", "filter.store.smudge", "cat old/fleet/hulls.yaml"]);
    sandbox.run(&["diff", SHIPS]).ends_with(0).says("hulls.Skiff.plating  1 → 2");
}

#[test]
fn a_revision_may_be_named_by_its_message() {
    let sandbox = with_history();
    git(&sandbox, &["commit", "-qam", "Thicker skiffs"]);
    sandbox.edit(HULLS, "plating: 3", "plating: 4");
    commit(&sandbox);
    sandbox.run(&["diff", "--since", ":/skiffs"]).ends_with(0).says("hulls.Skiff.plating  3 → 4");
}
