//! `init` with no game. The tutorial goes on from there, and the docs' test runs it.

use crate::support::Sandbox;

#[test]
fn a_new_game_works_at_once_and_is_named_after_its_folder() {
    for (folder, game) in [("skirmish", "skirmish"), ("Tom's #1, {Game}", "tom-s-1-game"), ("#", "my-game")] {
        let sandbox = Sandbox::new();
        sandbox.run(&["init", folder]).ends_with(0);
        assert!(sandbox.path(&format!("{folder}/rules/{game}/game.yaml")).exists());
        sandbox.run(&["show", folder, "--deny-warnings"]).ends_with(0).says("Grit 7");
        sandbox.run(&["fmt", "--check", folder]).ends_with(0);
    }
}

#[test]
fn nothing_is_overwritten() {
    let sandbox = Sandbox::with(&[("g/g.creature", "mine")]);
    sandbox.run(&["init", "g"]).ends_with(2).says("nothing was written");
    assert!(sandbox.read("g/g.creature") == "mine" && !sandbox.path("g/rules").exists());
}

#[test]
fn house_rules_need_a_game() {
    Sandbox::new().run(&["init", "g", "--overlay", "ours"]).ends_with(2).says("--game");
}
