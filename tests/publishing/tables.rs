//! `export --tables` and `import --tables`

use crate::support::{Run, Sandbox};
use calamine::{Data, Reader, Xlsx, open_workbook};
use rust_xlsxwriter::Workbook;
use std::collections::BTreeMap;

type Sheets = BTreeMap<String, Vec<Vec<Data>>>;

const RULES: &str = "\
table tags { }
table kinds {
  cost: number
  odds: number = 0
  label: text = \"\"
  tags: list of tags
  steps: table { gain: integer }
}
input kind: kinds
stat cost = kind.cost
";

const KINDS: &str = "\
# Prices are from the second printing.
Axe:  { cost: 1/8, odds: 25%, label: \"=sharp\", tags: [Big] }  # cheap
Bow:
  cost: 2   # was 3
  label: 1/2
  steps:
    1: { gain: 1 }
    # The last step.
    2: { gain: 2 }

# Rare.
Club: { cost: = 1 + 1,
        odds: 50% }
";

fn exported() -> Sandbox {
    let sandbox = Sandbox::with(&[
        ("rules/g/game.yaml", "format: 1"),
        ("rules/g/main.rules", RULES),
        ("rules/g/tags.yaml", "[Big, Odd]\n"),
        ("rules/g/kinds.yaml", KINDS),
        ("a.creature", "use g\ncreature \"A\" { kind: Axe }"),
    ]);
    sandbox.run(&["export", "--tables", "g", "--output", "t.xlsx"]).ends_with(0);
    sandbox
}

fn sheets(sandbox: &Sandbox) -> Sheets {
    let mut workbook: Xlsx<_> = open_workbook(sandbox.path("t.xlsx")).unwrap();
    let rows =
        |(name, range): (String, calamine::Range<Data>)| (name, range.rows().map(<[_]>::to_vec).collect());
    workbook.worksheets().into_iter().map(rows).collect()
}

/// Changes the workbook as a spreadsheet would, and brings it back.
fn bring_back(sandbox: &Sandbox, flags: &[&str], change: impl FnOnce(&mut Sheets)) -> Run {
    let (mut sheets, mut workbook) = (sheets(sandbox), Workbook::new());
    change(&mut sheets);
    for (name, rows) in sheets {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        for (row, cells) in (0..).zip(rows) {
            for (column, cell) in (0..).zip(cells) {
                match cell {
                    Data::Float(number) => sheet.write(row, column, number),
                    other => sheet.write(row, column, other.to_string()),
                }
                .unwrap();
            }
        }
    }
    workbook.save(sandbox.path("new.xlsx")).unwrap();
    sandbox.run(&[&["import", "new.xlsx", "--tables", "--game"], flags].concat())
}

fn rows<'s>(sheets: &'s mut Sheets, name: &str) -> &'s mut Vec<Vec<Data>> {
    sheets.get_mut(name).unwrap()
}

fn text(text: &str) -> Data {
    Data::String(text.to_owned())
}

#[test]
fn numbers_go_out_as_numbers_and_text_as_text() {
    let kinds = &sheets(&exported())["kinds"];
    assert_eq!(kinds[0], ["kinds", "cost", "odds", "label", "tags"].map(text));
    assert_eq!(kinds[1], [text("Axe"), Data::Float(0.125), Data::Float(0.25), text("=sharp"), text("Big")]);
    assert_eq!((&kinds[2][3], &kinds[3][1]), (&text("1/2"), &text("= 1 + 1")));
}

#[test]
fn an_untouched_workbook_changes_nothing_in_any_shipped_game() {
    for game in ["monster-guide", "building-creatures", "srd-5e"] {
        let sandbox = Sandbox::new();
        sandbox.copy_in(&format!("rules/{game}"));
        sandbox.run(&["export", "--tables", game, "--output", "t.xlsx"]).ends_with(0);
        let run = sandbox.run(&["import", "t.xlsx", "--tables", "--game", game]).ends_with(0);
        assert_eq!(run.text(), "the workbook changes nothing\n");
    }
}

#[test]
fn only_the_changed_cells_are_written_and_only_when_asked() {
    let sandbox = exported();
    let change = |sheets: &mut Sheets| {
        let kinds = rows(sheets, "kinds");
        kinds[1].splice(1.., [Data::Float(1.0 / 3.0), Data::Float(0.125), text("=blunt"), text("Big, Odd")]);
        (kinds[2][1], kinds[2][3]) = (Data::Float(2.5), text("a: b # c"));
        rows(sheets, "kinds.steps")[2][2] = Data::Float(7.0);
    };
    bring_back(&sandbox, &["g"], change).ends_with(0).says("1/8 → 1/3").says("1 changed");
    assert_eq!(sandbox.read("rules/g/kinds.yaml"), KINDS);
    bring_back(&sandbox, &["g", "--write"], change).ends_with(0).says("1/8 → 1/3");
    let wanted = KINDS
        .replace(
            "1/8, odds: 25%, label: \"=sharp\", tags: [Big]",
            "1/3, odds: 12.5%, label: \"=blunt\", tags: [Big, Odd]",
        )
        .replace("cost: 2 ", "cost: 2-1/2 ")
        .replace("label: 1/2", "label: \"a: b # c\"")
        .replace("gain: 2", "gain: 7");
    assert_eq!(sandbox.read("rules/g/kinds.yaml"), wanted);
}

#[test]
fn a_text_with_values_in_it_stays_one() {
    let sandbox = exported();
    sandbox.write("rules/g/more.rules", "extend table kinds { says: optional text of creature }");
    sandbox.edit("rules/g/kinds.yaml", "  label: 1/2", "  says: \"Costs {cost}\"");
    sandbox.run(&["export", "--tables", "g", "--output", "t.xlsx", "--overwrite"]).ends_with(0);
    assert_eq!(sheets(&sandbox)["kinds"][2][5], text("Costs {cost}"));
    bring_back(&sandbox, &["g", "--write"], |sheets| rows(sheets, "kinds")[2][5] = text("{cost} gold"))
        .ends_with(0);
    assert!(sandbox.read("rules/g/kinds.yaml").contains("  says: \"{cost} gold\"\n"));
}

#[test]
fn rows_come_and_go_and_comments_stay() {
    let sandbox = exported();
    let run = bring_back(&sandbox, &["g", "--write"], |sheets| {
        rows(sheets, "kinds")[3] = vec![text("Dart"), Data::Float(4.0)];
        rows(sheets, "kinds.steps")[1] = vec![text("Dart"), Data::Float(1.0), Data::Float(5.0)];
        rows(sheets, "kinds").push(vec![text("Total"), Data::Float(6.125)]);
        rows(sheets, "tags")[2] = vec![text("New")];
    });
    run.ends_with(0);
    let kept = KINDS.split_once("Club").unwrap().0.replace("    1: { gain: 1 }\n", "");
    assert_eq!(sandbox.read("rules/g/kinds.yaml"), kept + "Dart: { cost: 4, steps: { 1: { gain: 5 } } }\n");
    assert_eq!(sandbox.read("rules/g/tags.yaml"), "[Big, New]\n");
}

#[test]
fn what_changed_in_the_files_since_the_export_is_kept() {
    let sandbox = exported();
    sandbox.write("rules/g/kinds.yaml", KINDS.replace("1/8", "9") + "Dart: { cost: 1 }\n");
    let run =
        bring_back(&sandbox, &["g", "--write"], |sheets| rows(sheets, "kinds")[2][1] = Data::Float(6.0));
    run.ends_with(0).says("kinds.Axe.cost stays `9`");
    let wanted = KINDS.replace("1/8", "9").replace("cost: 2 ", "cost: 6 ") + "Dart: { cost: 1 }\n";
    assert_eq!(sandbox.read("rules/g/kinds.yaml"), wanted);
}

#[test]
fn house_rules_take_the_changes_and_their_game_is_left_alone() {
    let sandbox = exported();
    sandbox.write("rules/home/game.yaml", "extends: g");
    let run = bring_back(&sandbox, &["home", "--write"], |sheets| {
        rows(sheets, "kinds")[1][1] = Data::Float(3.0);
        rows(sheets, "kinds").pop();
    });
    run.ends_with(0);
    assert_eq!(sandbox.read("rules/home/kinds.yaml"), "Axe: { cost: 3 }\nClub: remove\n");
    assert_eq!(sandbox.read("rules/g/kinds.yaml"), KINDS);
}

#[test]
fn a_workbook_with_mistakes_changes_no_file() {
    let sandbox = exported();
    let run = bring_back(&sandbox, &["g", "--write"], |sheets| {
        let kinds = rows(sheets, "kinds");
        (kinds[0][2], kinds[1][1], kinds[2][1], kinds[3][0]) =
            (text("ods"), text("lots"), Data::Empty, text("axe"));
    });
    run.ends_with(2).says("did you mean `odds`").says("cell B2").says("has no `cost`").says("written twice");
    bring_back(&sandbox, &["g", "--write"], |sheets| rows(sheets, "kinds")[1][1] = text("= nothing"))
        .ends_with(2);
    assert_eq!(sandbox.read("rules/g/kinds.yaml"), KINDS);
}

#[test]
fn a_retyped_name_that_breaks_a_creature_fails_and_points_to_rename() {
    let sandbox = exported();
    let run = bring_back(&sandbox, &["g", "--write"], |sheets| rows(sheets, "kinds")[1][0] = text("Hatchet"));
    run.ends_with(2).says("1 now unreadable").says("use `statwright rename`");
    assert!(
        sandbox.read("rules/g/kinds.yaml").contains("Hatchet: { cost: 1/8, odds: 25%, label: \"=sharp\"")
    );
}
