//! `import`

use crate::support::{Run, Sandbox};

const SHEET: &str = "\
name,challenge,hit dice,size,strength,skill,notes,expect xp
Gnat,1/8,1,Tiny,,\"Stealth { expert: yes }; Perception\",\"Small; and, cross\",25
Ogre,10,7,,19,,,5900
Wolf,2,3,,,,,450
";

const SCRIPT: &str = "\
use srd-5e

creature \"Gnat\" {
  challenge: 1/8
  hit dice: 1
  size: Tiny
  skill: Stealth { expert: yes }
  skill: Perception
  notes: \"Small; and, cross\"
  expect { xp: 25 }
}

creature \"Ogre\" {
  challenge: 10
  hit dice: 7
  abilities { strength: 19 }
  expect { xp: 5900 }
}

creature \"Wolf\" {
  challenge: 2
  hit dice: 3
  expect { xp: 450 }
}
";

fn import(game: &str, sheet: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("sheet.csv", sheet);
    sandbox.run(&[&["import", "sheet.csv", "--game", game], flags].concat())
}

#[track_caller]
fn refused(game: &str, sheet: &str) -> Run {
    let run = import(game, sheet, &[]).ends_with(2);
    assert_eq!(run.stdout, "");
    run
}

/// What a script says for one cell of a `budget` column, in a sheet with this separator.
fn budget(cell: &str, separator: char, flags: &[&str]) -> Run {
    import("building-creatures", format!("name{separator}budget\nA{separator}\"{cell}\"\n"), flags)
}

#[test]
fn a_sheet_becomes_a_tidy_script_that_checks() {
    let script = import("srd-5e", SHEET, &[]).ends_with(0).stdout;
    assert_eq!(script, SCRIPT);
    let sandbox = Sandbox::with(&[("a.creature", &script)]);
    sandbox.run(&["fmt", "--check"]).ends_with(0);
    sandbox.run(&["check"]).ends_with(0).says("3 creatures: 3 legal");
}

#[test]
fn every_way_to_save_a_sheet_gives_the_same_script() {
    let semicolons = "\
Name;Challenge;Hit_Dice;Size;Abilities.Strength;Skill;Notes;Expect XP
Gnat;0,125;1,0;tiny;;\"Stealth{expert:yes}\nPerception\";\"Small; and, cross\";25
Ogre;10;7;-;19;;;5.900
Wolf;2;3;;;;;4,5E+02";
    let tabs = "\
expect xp\tnotes\tskill\tskill\tstrength\tsize\thit dice\tchallenge\tname
25\tSmall; and, cross\tskill: Stealth { expert: yes }\tPerception\t\tTiny\t1\t⅛\tGnat
5\u{A0}900\t\t\t\t19\t\t7\t10\tOgre
450\t\t\t\t\t\t3\t2\tWolf
";
    let sheets = [
        semicolons.to_owned(),
        format!("sep=;\n{semicolons}"),
        tabs.to_owned(),
        format!("\u{FEFF}{}", SHEET.replace('\n', "\r\n")),
        SHEET.replace('\n', "\r"),
        format!("My monsters,,,\n,,,\n\n{}", SHEET.replace('\n', ",,\n,,,\n")),
        format!("```csv\n{SHEET}```\n"),
        format!("{SHEET}Total,12.125,11,,19,,,6375\n"),
        SHEET.replace("5900", "\"5,900\""),
        SHEET.replace(",\"", ", \""),
        SHEET.lines().map(|line| format!(",{line}\n")).collect(),
    ];
    for sheet in sheets {
        assert_eq!(import("srd-5e", &sheet, &[]).ends_with(0).stdout, SCRIPT, "{sheet}");
    }
    let utf16: Vec<u8> = format!("\u{FEFF}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(import("srd-5e", utf16, &[]).ends_with(0).stdout, SCRIPT);
}

#[test]
fn a_row_that_is_left_out_is_named() {
    import("srd-5e", format!("Bestiary\n{SHEET}Total,12,11\n"), &[])
        .says("line 1 is left out, as a title above the headings")
        .says("line 6 is left out, as a sum of the rows above");
}

#[test]
fn a_number_with_two_readings_is_never_guessed() {
    budget("1,125", ',', &[]).ends_with(2).says("`1,125` could be 1125 or 1.125").says("--decimal");
    budget("1.125", ';', &[]).ends_with(2).says("--decimal");
    budget("1,125", ';', &["--decimal", "comma"]).says("budget: 1-1/8\n");
    budget("1,125", ';', &["--decimal", "point"]).says("budget: 1125\n");
    let plain =
        [("1.25", "1-1/4"), ("1.234,5", "1234-1/2"), ("(2)", "-2"), ("1-3/8", "1-3/8"), ("0.333", "0.333")];
    for (cell, spelt) in plain {
        budget(cell, ',', &[]).ends_with(0).says(&format!("budget: {spelt}\n"));
    }
}

#[test]
fn points_between_thousands_are_never_taken_for_decimals() {
    for separator in [",", "\t"] {
        let sheet = "name|budget\nA|450\nB|5.900\nC|1.800\n".replace('|', separator);
        refused("building-creatures", &sheet).says("`5.900` could be 5.900 or 5900").says("--decimal");
        import("building-creatures", &sheet, &["--decimal", "comma"]).says("budget: 5900\n");
        import("building-creatures", format!("{sheet}D{separator}1.200.000"), &[]).says("budget: 5900\n");
        import("building-creatures", format!("{sheet}D{separator}0.5"), &[]).says("budget: 5-9/10\n");
    }
}

#[test]
fn a_fraction_that_became_a_date_is_explained() {
    for date in ["8-Jan", "Jan-08", "1/8/2027", "2027-01-08", "08.01.2027", "01. Aug", "08/01", "1月8日"] {
        budget(date, ',', &[]).ends_with(2).says(&format!("`{date}` is a date")).says("sheet.csv:2:3");
    }
    refused("srd-5e", &SHEET.replace("1/8", "46395")).says("`46395` is a date");
    import("building-creatures", "name,budget\nA,46395\nB,1200\n", &[]).ends_with(0).says("budget: 46395");
}

#[test]
fn a_column_that_is_not_understood_is_named_with_its_candidates() {
    let sheet = "name,template,rank,health,Powers,reach,Page\nImp,Outsider,1,3,Flight,0,12\n";
    refused("monster-guide", sheet)
        .says("`health` could mean more than one input")
        .says("`spend health` or `inherent health`")
        .says("--map \"Powers=power\"")
        .says("did you mean `expect reach`?")
        .says("`Page` is not an input or a part");
    let flags =
        ["--map", "health=spend.health", "--map", "E=power", "--map", "reach=expect reach", "--skip", "page"];
    import("monster-guide", sheet, &flags)
        .ends_with(0)
        .says("  spend { health: 3 }\n  power: Flight\n  expect { reach: 0 }\n}");
    import("monster-guide", sheet, &["--skip", "Pgae"]).ends_with(2).says("no column is called `Pgae`");
}

#[test]
fn nothing_is_dropped_in_silence() {
    let cases = [
        ("name,hands,hands\nA,1,2", "two columns give `hands`"),
        ("name,hands\nA,1,2", "column C, which has no heading"),
        ("name,hands\nA,1\n,2", "this row has no name"),
        ("name,hands\nA,1\na,2", "is declared twice"),
        ("type,hands\nA,1", "no column holds the creatures' names"),
        ("name,notes\nA,\"open\nB,shut", "does not end with one"),
        ("name,lacks\nA,\"Sight, hands: 9\"", "is more than one entry"),
        ("name,lacks\nA,Sight # and more", "is more than one entry"),
        ("name,lacks\nA,Sight } creature B {", "closes nothing"),
        ("name,hands\nA,\"=1, budget: 2\"", "is more than one entry"),
        (&format!("name\nA{}", ",1".repeat(20_000)), "16384 columns"),
        ("name,hands\n", "there are no rows"),
        ("", "sheet.csv is empty"),
    ];
    for (sheet, words) in cases {
        refused("building-creatures", sheet).says(words);
    }
}

#[test]
fn every_bad_cell_is_shown_in_the_sheet() {
    refused("srd-5e", "name,challenge,hit dice,size,skill\nA,1,1.5,Lrage,\nB,1,1,,Stelth\nC,1\n")
        .says("sheet.csv:2:5")
        .says("did you mean `Large`?")
        .says("sheet.csv:3:8")
        .says("`hit dice` is not given");
}

#[test]
fn parts_parents_waivers_and_formulas_come_through() {
    let sheet = "\
name,extends,budget,body,attack,sense,waive
Snake,,= 1 + 1,2,\"\"\"Bite; hard\"\": Direct Strike Physical Damage (Might)\",Heat,
Big Snake,Snake,0,,,,\"over-budget { reason: \"\"Boss\"\" }\"
";
    import("building-creatures", sheet, &[])
        .ends_with(0)
        .says("  budget: = 1 + 1\n  characteristics { vigor: 2 }\n")
        .says("  attack \"Bite; hard\": Direct Strike Physical Damage (Might)\n  sense \"Heat\"\n")
        .says("creature \"Big Snake\" extends \"Snake\" {\n  budget: 0\n  waive: over-budget { reason: \"Boss\" }\n");
}

#[test]
fn text_survives_import_and_the_way_back_from_list() {
    for text in ["<b>", "=1+1", "a | b", "}}", "```", "say \"no\", # \\n", "“so”", "-2", "two\nlines"] {
        let cell = format!("\"{}\"", text.replace('"', "\"\""));
        let script = import("building-creatures", format!("name,type,notes\n{cell},{cell},{cell}"), &[]);
        let sandbox = Sandbox::with(&[("a.creature", &script.ends_with(0).stdout)]);
        let row = &sandbox.run(&["list", "--columns", "type,notes", "--format", "json"]).json()["rows"][0];
        assert_eq!([&row["name"], &row["type"], &row["notes"]], [&text.replace('\n', " "), text, text]);
        let csv = sandbox.run(&["list", "--columns", "type,notes", "--format", "csv"]).stdout;
        assert_eq!(import("building-creatures", csv, &[]).stdout, sandbox.read("a.creature"));
    }
}

#[test]
fn no_cell_passes_a_terminal_escape() {
    let sheet = "name,type,notes,sense\nA\u{1B}[2J,\u{9B},\u{7},\u{1B}";
    let script = import("building-creatures", sheet, &[]).ends_with(0).stdout;
    assert_eq!(script.matches('\u{FFFD}').count(), 4, "{script}");
}

#[test]
fn a_broken_workbook_is_refused() {
    Sandbox::with(&[("a.xlsx", "PK\x03\x04")])
        .run(&["import", "a.xlsx", "--game", "srd-5e"])
        .ends_with(2)
        .says("cannot be read as a workbook");
}

#[test]
fn a_row_is_a_sum_only_if_its_numbers_are() {
    let cases = [
        ("Rat,1\nAverage,2", 2),
        ("Rat,1\nAverage,1", 2),
        ("Rat,1\nCat,2\nAverage,2", 3),
        ("Rat,1\nCat,2\nTotal,4", 3),
        ("Rat,1\nCat,3\nMean,4", 3),
        ("Rat,1\nAverage,2\nTotal,3", 2),
    ];
    for (rows, count) in cases {
        import("building-creatures", format!("name,budget\n{rows}\n"), &[])
            .ends_with(0)
            .says("is taken for a creature, as it does not sum up the rows above")
            .says(&format!("{count} creatures imported"));
    }
    for sums in ["Total:,4,3", "Average,1.33,1", "Mean,\"1,3\",-", "Sum,4\nAverage,1.333333333333333"] {
        let sheet = format!("name,budget,hands\nRat,1,1\nCat,1,1\nDog,2,1\n{sums}\n");
        import("building-creatures", sheet, &[]).ends_with(0).says("3 creatures imported");
    }
    import("building-creatures", "name,budget,hands\nRat,1,1\nCat,3,1\nAverage,2,2", &[])
        .says("creature \"Average\"");
}

#[test]
fn headings_are_never_a_creature() {
    let sheet = SHEET.replace("Wolf", &format!("{}\nWolf", SHEET.lines().next().unwrap().to_uppercase()));
    let run = import("srd-5e", sheet, &[]).ends_with(0);
    assert_eq!(run.says("line 4 is left out, as a repeat of the headings").stdout, SCRIPT);
    for other in ["name,notes", "type,name"] {
        refused("building-creatures", &format!("name,type\nRat,Beast\n{other}\nCat,Beast\n"))
            .says("this row holds headings")
            .says("sheet.csv:3:1");
    }
}
