use super::support::Sandbox;
use super::{SCHOOL, legal};
use serde_json::Value;

fn audit(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    sandbox
        .run(&[&["audit", "--format", "json", "--time-limit", "600"], arguments].concat())
        .ends_with(0)
        .json()
}

fn findings<'a>(audit: &'a Value, code: &str) -> Vec<&'a Value> {
    audit["findings"].as_array().unwrap().iter().filter(|it| it["code"] == code).collect()
}

fn best<'a>(setting: &'a Value, stat: &str) -> &'a Value {
    setting["best"].as_array().unwrap().iter().find(|it| it["stat"] == stat).unwrap()
}

#[test]
fn stacked_natural_armor_is_found() {
    let sandbox = Sandbox::new();
    let audit = audit(&sandbox, &["monster-guide", "--with", "rank=5"]);
    let settings = audit["settings"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(settings.iter().map(|it| &it["inputs"]["template"])),
        ["Outsider", "Spirit", "Revenant"]
    );
    let found = best(&settings[0], "physical_dr");
    assert_eq!((&found["value"], &found["proved"]), (&33.into(), &true.into()));
    assert_eq!(legal(&sandbox, found["script"].as_str().unwrap(), true)[0]["stats"]["physical_dr"], 33);
    assert_eq!(best(&settings[1], "physical_dr")["value"], 5);
    assert_eq!(findings(&audit, "unusable-row").len() + findings(&audit, "never-better").len(), 0);
}

#[test]
fn the_medium_shield_and_the_junk_attack_are_found() {
    let sandbox = Sandbox::new();
    let printed = audit(&sandbox, &["building-creatures", "--with", "budget=10"]);
    let shield = |audit| findings(audit, "never-better").into_iter().find(|it| it["row"] == "Medium Shield");
    let found = shield(&printed).unwrap();
    assert_eq!((&found["cheaper"], &found["saving"]), (&"Small Shield".into(), &"1/4".into()));
    let pair = legal(&sandbox, found["script"].as_str().unwrap(), true);
    assert_eq!(
        (&pair[0]["stats"]["dodge"], pair[0]["stats"]["dice_total"] == pair[1]["stats"]["dice_total"]),
        (&pair[1]["stats"]["dodge"], false)
    );

    let refunds = findings(&printed, "endless-refund");
    let junk =
        refunds.iter().find(|it| it["growing"][0].as_str().unwrap().starts_with("attack.level")).unwrap();
    let cost = &legal(&sandbox, junk["script"].as_str().unwrap(), true)[0]["parts"]["attack"][1]["cost"];
    assert!(cost.to_string().contains('-'), "{cost}");
    assert!(
        findings(&printed, "no-bound")
            .iter()
            .any(|it| it["stats"].as_array().unwrap().contains(&"Might".into()))
    );

    let corrected = audit(
        &sandbox,
        &["building-creatures", "--with", "budget=10", "--ruling", "misprinted equipment=corrected"],
    );
    assert_eq!(shield(&corrected), None);
}

#[test]
fn an_audit_that_runs_out_of_time_says_that_findings_may_be_missing() {
    let arguments = ["audit", "building-creatures", "--with", "budget=20", "--time-limit", "0"];
    Sandbox::new().run(&arguments).ends_with(0).says("left open, so a longer time limit may find more");
}

#[test]
fn a_row_out_of_reach_is_found_and_a_prerequisite_is_not_called_useless() {
    let sandbox = Sandbox::with(&SCHOOL);
    let audit = audit(&sandbox, &["school"]);
    assert_eq!(best(&audit["settings"][0], "might")["value"], 12);
    // Lore 8 costs 36, and the third year has 30.
    let unusable = findings(&audit, "unusable-row");
    assert_eq!(Vec::from_iter(unusable.iter().map(|it| &it["row"])), ["Mastery"]);
    sandbox.write("a.creature", unusable[0]["script"].as_str().unwrap());
    sandbox.run(&["check"]).ends_with(1);
    // Flourish is a dearer Lunge, but one may have both.
    assert_eq!(findings(&audit, "never-better").len(), 0);
}

#[test]
fn names_stay_text_in_the_page() {
    let sandbox = Sandbox::with(&SCHOOL);
    sandbox.edit("rules/school/feats.yaml", "Mastery:", "\"<script>x\":");
    let page =
        sandbox.run(&["audit", "school", "--format", "html"]).ends_with(0).says("&lt;script&gt;x").stdout;
    assert!(!page.contains("<script"));
}

#[test]
fn rows_that_grant_the_same_parts_are_compared() {
    let rules = "table items { price: integer, edge: integer, brings: list of perk }
part perk in gear { input size: integer = 1 }
part gear(item: items) {
  grant item.brings
}
stat spent = sum(g.item.price for each g in gear)
stat edge = sum(g.item.edge for each g in gear)
error overspent when spent > 6 \"\"
builder chooses gear up to 2
builder pays spent";
    let items = "Spear: { price: 2, edge: 1 }\nGold Spear: { price: 4, edge: 1 }\n";
    let sandbox = Sandbox::with(&[
        ("rules/g/game.yaml", ""),
        ("rules/g/g.rules", rules),
        ("rules/g/items.yaml", items),
    ]);
    let audit = audit(&sandbox, &["g"]);
    assert_eq!(Vec::from_iter(findings(&audit, "never-better").iter().map(|it| &it["row"])), ["Gold Spear"]);
}

#[test]
fn a_row_is_not_called_unusable_for_an_input_that_is_held_fixed() {
    let audit = audit(&Sandbox::new(), &["monster-guide", "--with", "template=Spirit", "--with", "rank=1"]);
    assert_eq!(findings(&audit, "unusable-row").len(), 0);
}
