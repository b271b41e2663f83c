use super::SCHOOL;
use super::support::Sandbox;

#[test]
fn a_game_that_says_nothing_is_shown_what_to_add() {
    let rules = "table arts {}\ninput steps: integer for each a in arts = 0\nstat top = steps[Blade]\nerror high when top > 3 \"\"\n";
    let sandbox = Sandbox::with(&[
        ("rules/g/game.yaml", "title: G"),
        ("rules/g/g.rules", rules),
        ("rules/g/arts.yaml", "- Blade\n"),
    ]);
    sandbox
        .run(&["build", "--game", "g", "--maximize", "top"])
        .ends_with(2)
        .says("builder chooses steps from 0");
    sandbox
        .run(&["build", "--game", "g", "--maximize", "top", "--vary", "steps"])
        .ends_with(0)
        .says("top = 3");
}

#[test]
fn house_rules_replace_and_remove_lines() {
    let sandbox = Sandbox::with(&SCHOOL);
    sandbox.write("rules/mild/game.yaml", "extends: school\n");
    sandbox.write(
        "rules/mild/mild.rules",
        "replace builder chooses steps from 0 to year\nremove builder chooses feat\n",
    );
    sandbox.run(&["build", "--game", "mild", "--maximize", "might"]).ends_with(0).says("might = 3");
    sandbox.run(&["book", "mild"]).says("`builder pays spent out of allowance`");
}

#[test]
fn lines_are_formatted() {
    let sandbox = Sandbox::with(&[(
        "a.rules",
        "builder   chooses gear.level from -1   up  to 2\n  builder tries year 1,2\n",
    )]);
    sandbox.run(&["fmt", "a.rules"]).ends_with(0);
    assert_eq!(
        sandbox.read("a.rules"),
        "builder chooses gear.level from -1 up to 2\nbuilder tries year 1, 2\n"
    );
}

#[test]
fn each_mistake_is_reported_in_its_place() {
    for (line, words) in [
        ("builder chooses stepz", "did you mean `steps`"),
        ("builder chooses steps.sword", "unknown-name"),
        ("builder chooses feat.kind up to 2", "can have no range"),
        ("builder chooses year from yes", "wrong-type"),
        ("builder prefers low mihgt", "did you mean `might`"),
        ("builder tries feat 1", "only one plain input"),
        ("builder chooses feat", "declared twice"),
        ("builder wants steps", "syntax"),
    ] {
        let sandbox = Sandbox::with(&SCHOOL);
        sandbox.write("rules/school/z.rules", line);
        sandbox.run(&["book", "school"]).ends_with(2).says(words).says("z.rules:1");
    }
}
