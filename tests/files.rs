//! Finding, reading and writing files: nothing is skipped in silence, read twice or lost.

mod support;

use support::Sandbox;

const SCRIPT: &str = "use building-creatures\ncreature \"Höhlenbär\" { budget: 1 }\n";

fn cave() -> Sandbox {
    Sandbox::with(&[("bear.creature", SCRIPT), ("bears.csv", "name,budget\nHöhlenbär,1\n")])
}

#[test]
fn every_document_can_be_saved_as_it_would_be_printed() {
    let commands = [
        "show",
        "show --format html",
        "check --format json",
        "list --format csv",
        "explain --creature Höhlenbär --stat budget",
        "diff --set armors.Aura.cost=1 --format markdown",
        "versus --attacker Höhlenbär --target Höhlenbär",
        "book building-creatures",
        "import bears.csv --game building-creatures",
        "completions bash",
    ];
    for command in commands {
        let (cave, arguments) = (cave(), command.split(' ').collect::<Vec<_>>());
        let printed = cave.run(&arguments).ends_with(0);
        let mut saving = cave.command(&[&arguments[..], &["--output", "out/saved.txt"]].concat());
        let saved = support::Run::of(saving.env("CLICOLOR_FORCE", "1")).ends_with(0);
        assert!(!printed.stdout.is_empty() && saved.stdout.is_empty(), "{command}");
        assert_eq!(cave.read("out/saved.txt"), printed.stdout, "{command}");
    }
}

#[test]
fn output_replaces_a_document_but_no_source_unasked() {
    let cave = cave();
    cave.write("page.md", "old");
    cave.run(&["show", "--format", "markdown", "-o", "page.md"]).ends_with(0);
    assert!(cave.read("page.md").contains("Höhlenbär"));

    for source in ["old.Creature", "a.rules", "sizes.yaml", "bear.snap"] {
        cave.write(source, "# mine");
        let show = ["show", "bear.creature", "--output", source];
        cave.run(&show).ends_with(2).says("was not replaced").says("--overwrite");
        assert_eq!(cave.read(source), "# mine");
        cave.run(&[&show[..], &["--overwrite"]].concat()).ends_with(0);
        assert!(cave.read(source).contains("Höhlenbär"));
    }
    cave.run(&["import", "bears.csv", "--game", "building-creatures", "-o", "bears.csv"]).ends_with(2);
    assert!(cave.read("bears.csv").starts_with("name,budget"));
}

#[test]
fn a_command_that_fails_leaves_its_output_as_it_was() {
    let sandbox = Sandbox::with(&[("out/book.md", "old")]);
    sandbox.run(&["book", "nothing", "--output", "out/book.md"]).ends_with(2);
    sandbox.run(&["book", "monster-guide", "--output", "out"]).ends_with(2).says("it is not a plain file");
    assert_eq!(sandbox.read("out/book.md"), "old");
    assert_eq!(std::fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
}

#[test]
fn init_has_git_ignore_pending_snapshots_and_keeps_a_gitignore_that_is_there() {
    let sandbox = Sandbox::with(&[("old/.gitignore", "mine\n")]);
    ["new", "old"].iter().for_each(|folder| drop(sandbox.run(&["init", folder]).ends_with(0)));
    assert!(sandbox.read("new/.gitignore").lines().any(|line| line == "*.snap.new"));
    assert_eq!(sandbox.read("old/.gitignore"), "mine\n");
}

#[test]
fn a_search_skips_what_is_hidden_or_ignored() {
    let sandbox = Sandbox::new();
    for name in ["a", ".hidden/b", "drafts/c", "lair/d.old", "lair/e.old", "lair/f", "lair/deep/f"] {
        sandbox.write(&format!("{name}.creature"), SCRIPT);
    }
    sandbox.write(".gitignore", "drafts/\n*.old.creature\n");
    sandbox.write("lair/.gitignore", "!e.old.creature\n/f.creature\n");
    sandbox.write(".git/HEAD", "");
    let found = |path: &str| sandbox.run(&["list", path, "--columns", "file", "--format", "csv"]).stdout;
    for path in [".", sandbox.root().to_str().unwrap()] {
        let start = if path == "." {
            "Höhlenbär,".to_owned()
        } else {
            format!("Höhlenbär,{}/", path.replace('\\', "/"))
        };
        assert_eq!(
            found(path).replace(&start, ""),
            "name,file\na.creature\nlair/deep/f.creature\nlair/e.old.creature\n"
        );
    }
    assert!(found("drafts").contains("drafts/c.creature"));
}

#[cfg(unix)]
mod unix {
    use super::{SCRIPT, cave};
    use crate::support::{BINARY, Run, Sandbox};
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    const NOBODY: u32 = 65534;

    fn is_root(sandbox: &Sandbox) -> bool {
        sandbox.root().metadata().unwrap().uid() == 0
    }

    #[test]
    fn a_broken_link_is_an_error_wherever_something_is_read() {
        for link in ["lost.creature", "rules", "rules/building-creatures"] {
            let cave = cave();
            std::fs::create_dir_all(cave.path(link).parent().unwrap()).unwrap();
            symlink("nowhere", cave.path(link)).unwrap();
            let message = format!("cannot read {link}: it is a link to something that is not there");
            cave.run(&["check"]).ends_with(2).says("error[file]").says(&message);
        }
    }

    #[test]
    fn a_broken_link_that_may_have_led_to_scripts_is_a_warning_and_keeps_their_snapshots() {
        let (cave, shared) =
            (cave(), Sandbox::with(&[("bats/bat.creature", &SCRIPT.replace("Höhlenbär", "Bat"))]));
        symlink(shared.path("bats"), cave.path("bats")).unwrap();
        for (target, link) in [("nobody@here", ".#bear.creature"), ("nowhere", "notes.txt"), (".", "circle")]
        {
            symlink(target, cave.path(link)).unwrap();
        }
        cave.run(&["test", "--accept"]).ends_with(0).says("2 new");
        drop(shared);
        cave.run(&["test", "--accept"]).ends_with(0).says("warning[file]").says("1 snapshot: 1 unchanged");
        assert!(cave.path("snapshots/building-creatures/bat.snap").exists());
    }

    #[test]
    fn a_rules_folder_that_cannot_be_read_is_no_reason_to_take_the_built_in_game() {
        let sandbox = Sandbox::new();
        sandbox.run(&["init", ".", "--game", "monster-guide"]).ends_with(0);
        set_permissions(sandbox.root(), Permissions::from_mode(0o755)).unwrap();
        // Root reads every folder, and nobody else may be able to reach the binary where it is.
        std::fs::hard_link(BINARY, sandbox.path("statwright"))
            .or_else(|_| symlink(BINARY, sandbox.path("statwright")))
            .unwrap();
        for folder in ["rules", "rules/monster-guide"] {
            set_permissions(sandbox.path(folder), Permissions::from_mode(0o000)).unwrap();
            let mut command = Command::new(sandbox.path("statwright"));
            if is_root(&sandbox) {
                command.uid(NOBODY);
            }
            let run = Run::of(command.args(["check", "monster-guide.creature"]).current_dir(sandbox.root()));
            set_permissions(sandbox.path(folder), Permissions::from_mode(0o755)).unwrap();
            run.ends_with(2).says("error[file]").says(&format!("cannot read {folder}: Permission denied"));
        }
    }

    #[test]
    fn a_file_that_is_imported_by_two_paths_is_one_script() {
        let imports = "import \"base/a.creature\"\nimport \"other/a.creature\"";
        let sandbox = Sandbox::with(&[
            ("base/a.creature", "use building-creatures\narchetype \"A\" { budget: 1 }"),
            ("b.creature", &format!("use building-creatures\n{imports}\ncreature \"B\" extends \"A\" {{}}")),
        ]);
        symlink("base", sandbox.path("other")).unwrap();
        sandbox.run(&["check", "b.creature"]).ends_with(0).says("1 legal");
    }

    #[test]
    fn a_rewritten_file_keeps_its_owner_and_mode() {
        let sandbox = Sandbox::with(&[("a.creature", "use   a\n")]);
        let path = sandbox.path("a.creature");
        set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
        if is_root(&sandbox) {
            chown(&path, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let facts = || path.metadata().map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let before = facts();
        sandbox.run(&["fmt"]).ends_with(0).says("1 changed");
        assert_eq!(facts(), before);
    }

    #[test]
    fn output_does_not_reach_a_script_through_a_link() {
        let cave = cave();
        symlink("bear.creature", cave.path("page.md")).unwrap();
        cave.run(&["show", "--output", "page.md"]).ends_with(2).says("page.md is a script");
        assert_eq!(cave.read("bear.creature"), SCRIPT);
    }
}
