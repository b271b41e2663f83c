//! Completion, mostly in files that are half typed.

use crate::editor::{CURSOR, Editor, apply};
use crate::{RULES, RULES_TEXT, SCRIPT, SIZES, SIZES_TEXT, beast, zoo};

fn offered(editor: &mut Editor, name: &str, marked: &str) -> String {
    let items = editor.at("completion", name, marked);
    let labels = items.as_array().into_iter().flatten().map(|item| item["label"].as_str().unwrap());
    labels.collect::<Vec<_>>().join(", ")
}

/// The text after a choice is taken.
fn taken(editor: &mut Editor, name: &str, marked: &str, label: &str) -> String {
    let items = editor.at("completion", name, marked);
    let item = items.as_array().unwrap().iter().find(|item| item["label"] == label).unwrap();
    apply(&marked.replace(CURSOR, ""), &item["textEdit"])
}

#[test]
fn a_script_is_offered_the_keys_and_rows_of_its_game() {
    let mut editor = zoo();
    let keys = "size, stats, level, trick, notes, expect, waive, without";
    for (entries, expected) in [
        ("▮", keys),
        ("level: 1, si▮", keys),
        ("stats { brawn: 1 }\n  ▮", keys),
        ("size:▮", "Small, Extra Large"),
        ("size: Extra ▮", "Small, Extra Large"),
        ("stats { brawn: 1, ▮", "Brawn, Quick Wits"),
        ("trick: Forest { ▮", "mastered, notes, expect"),
        ("trick: Forest { mastered: ▮ }", "yes, no"),
        ("trick: Forest { expect { ▮", "cost"),
        ("expect { ▮", "cost, health"),
        ("waive: ▮", "too-tough, expect-failed"),
        ("without ▮", "trick"),
        ("level: = size.▮", "health, flies, habitat, bonus"),
        ("level: ▮", ""),
        ("# si▮", ""),
        ("notes: \"si▮\"", ""),
    ] {
        let unclosed = format!("use zoo\ncreature \"A\" {{ trick {{\ncreature \"B\" {{\n{entries}");
        assert_eq!(offered(&mut editor, SCRIPT, &unclosed), expected, "{entries}");
        assert_eq!(offered(&mut editor, SCRIPT, &beast(entries)), expected, "{entries}");
    }
}

#[test]
fn a_phrase_is_offered_input_by_input() {
    let mut editor = zoo();
    for (phrase, expected) in [
        ("▮", "Forest, Open Sea"),
        ("Open S▮", "Forest, Open Sea"),
        ("Open▮ Sea Small", "Forest, Open Sea"),
        ("Open Sea ▮", "Small, Extra Large"),
        ("Forest (Ex▮)", "Small, Extra Large"),
        ("Forest Small ▮", ""),
    ] {
        assert_eq!(
            offered(&mut editor, SCRIPT, &beast(&format!("trick \"T\": {phrase}"))),
            expected,
            "{phrase}"
        );
    }
}

#[test]
fn a_choice_replaces_the_whole_of_what_is_typed() {
    let mut editor = zoo();
    for (typed, label, expected) in [
        ("notes: \"🦌\", lev▮", "level", "notes: \"🦌\", level: "),
        ("le▮vl: 2", "level", "level: 2"),
        ("size: extra l▮, level: 2", "Extra Large", "size: Extra Large, level: 2"),
        ("trick: Forest (Extra L▮)", "Extra Large", "trick: Forest (Extra Large)"),
        ("level: = stats[Qu▮]", "Quick_Wits", "level: = stats[Quick_Wits]"),
    ] {
        assert_eq!(taken(&mut editor, SCRIPT, &beast(typed), label), beast(expected));
    }
}

#[test]
fn games_files_and_parents_are_offered_outside_creatures() {
    let mut editor = zoo();
    assert_eq!(offered(&mut editor, SCRIPT, "▮"), "creature, archetype, extends, use, import");
    assert!(offered(&mut editor, SCRIPT, "use ▮").ends_with("monster-guide, srd-5e, zoo"));
    assert_eq!(offered(&mut editor, SCRIPT, "use zoo\nimport \"▮"), "\"base.creature\"");
    let heir = "use zoo\nimport \"base.creature\"\ncreature \"A\" extends ";
    assert_eq!(taken(&mut editor, SCRIPT, &format!("{heir}\"B▮"), "\"Brute\""), format!("{heir}\"Brute\""));
}

#[test]
fn a_half_typed_rule_is_offered_the_names_of_the_game_as_it_last_was() {
    let mut editor = zoo();
    editor.write(RULES, RULES_TEXT);
    editor.problems(RULES);
    for (rule, first) in [
        ("let a = ▮", "cost, health, size, level, "),
        ("let a = size.▮", "health, flies, habitat, bonus"),
        ("let a = sizes[Small].bonus[▮", "Brawn, Quick_Wits, "),
        ("let a = size.habitat == ▮", "Forest, Open_Sea, "),
        ("let a = rounding != ▮", "up, down, "),
        ("let a = sum(x.▮ for each x in trick)", "cost, where_used, prey, mastered"),
        ("let a = sum(x.▮ for each x in sizes) + sum(1 for each x in trick)", "health, flies, "),
        ("let a(x: sizes) = \"big: {x.▮", "health, flies, "),
        ("let a = count(x for each x in ▮", "x, trick, habitats, sizes, stats, "),
        ("input a: ▮", "habitats, sizes, stats, integer, "),
        ("extend part trick {\n  let a = ▮", "cost, where_used, prey, mastered, health, "),
        ("every creature { size: ▮", "Small, Extra Large"),
    ] {
        let found = offered(&mut editor, RULES, &format!("{RULES_TEXT}{rule}"));
        assert!(found.starts_with(first), "{rule}: {found}");
    }
    assert_eq!(offered(&mut editor, RULES, &format!("{RULES_TEXT}let a = \"si▮\"")), "");
}

#[test]
fn a_table_is_offered_its_columns_and_their_values() {
    let mut editor = zoo();
    editor.write(SIZES, SIZES_TEXT);
    editor.problems(SIZES);
    let columns = "health, flies, habitat, bonus, aliases";
    for (row, expected) in [
        ("  fl▮", columns),
        ("Tiny: { health: 1, ▮", columns),
        ("Tiny: { habitat: ▮ }", "Forest, Open Sea"),
        ("Tiny:\n  flies: ▮", "yes, no"),
        ("Tiny: { bonus: { ▮", "Brawn, Quick Wits"),
        ("Tiny: { health: = size.▮ }", "health, flies, habitat, bonus"),
        ("# ▮", ""),
    ] {
        assert_eq!(offered(&mut editor, SIZES, &format!("{SIZES_TEXT}{row}")), expected, "{row}");
    }
    assert_eq!(offered(&mut editor, "rules/zoo/rulings.yaml", "rounding:\n  answer: ▮"), "up, down");
}
