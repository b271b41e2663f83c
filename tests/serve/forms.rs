//! The text that an edit in a creature's form writes.

use crate::client::{GAME, SCRIPT, Workbench, shipyard};
use serde_json::{Value, json};

const OPENING: &str = "use ships\narchetype \"Armed\" {\n  hull: Galleon, cargo: = 1 + 1\n  \
                       gun: Swivel { notes: \"Old\", count: 2, expect { load: 2 } }\n}\ncreature \"Wren\" extends \"Armed\" ";

fn set(input: &str, key: Option<&str>, value: &str) -> Value {
    json!({"do": "set", "input": input, "key": key, "value": value})
}

fn add(kind: &str, name: &str) -> Value {
    json!({"do": "add_part", "kind": kind, "name": name})
}

fn edit(part: Option<(&str, &str, usize)>, change: &Value) -> Value {
    let part = Vec::from_iter(part.map(|(kind, name, nth)| json!({"kind": kind, "name": name, "nth": nth})));
    json!({"edit": "creature", "creature": {"file": SCRIPT, "name": "Wren"}, "part": part, "change": change})
}

#[test]
fn only_the_edited_entry_changes() {
    let (remove, swivel, nine) =
        (json!({"do": "remove"}), Some(("gun", "Swivel", 0)), Some(("gun", "Long Nine", 1)));
    let cases = [
        ("{ Cargo:  4 } # full", None, set("cargo", None, "5"), "{ Cargo:  5 } # full"),
        ("{}", None, set("cargo", None, "= max(1, 2)"), "{ cargo: = max(1, 2) }"),
        ("{ cargo: 4 }", None, set("hull", None, "Sloop"), "{ cargo: 4, hull: Sloop }"),
        (
            "{\n\tcargo: 4 # full\n}",
            None,
            set("hull", None, "Sloop"),
            "{\n\tcargo: 4 # full\n\thull: Sloop\n}",
        ),
        ("{\n}", None, set("flag_text", None, "a, \"b\" } #"), "{\n  flag text: \"a, \\\"b\\\" } #\"\n}"),
        ("{}", None, set("sailors", Some("Day"), "2"), "{ sailors { day: 2 } }"),
        ("{ sailors { dark: 1 } }", None, set("sailors", Some("Night"), "2"), "{ sailors { dark: 2 } }"),
        (
            "{ sailors { dark: 1 } }",
            None,
            set("sailors", Some("Day"), "2"),
            "{ sailors { dark: 1, day: 2 } }",
        ),
        ("{ cargo: 1, sailors { dark: 1 } }", None, set("sailors", Some("Night"), ""), "{ cargo: 1 }"),
        ("{ cargo: 4, hull: Sloop }", None, set("cargo", None, ""), "{ hull: Sloop }"),
        ("{\n  cargo: 4\n  hull: Sloop\n}", None, set("cargo", None, ""), "{\n  hull: Sloop\n}"),
        ("{\n  cargo: 4 # full\n}", None, set("cargo", None, ""), "{\n  # full\n}"),
        (
            "{\n  gun: Long Nine {\n    count: 2\n  }\n}",
            Some(("gun", "Long Nine", 0)),
            remove.clone(),
            "{\n}",
        ),
        ("{}", None, add("gun", "Long Nine"), "{ gun: Long Nine }"),
        ("{}", None, add("battery", "Aft"), "{ battery \"Aft\": Swivel Day }"),
        ("{}", None, add("officer", "Mate"), "{ officer \"Mate\" { pay: 1 } }"),
        (
            "{ gun: Long Nine, gun: Long Nine }",
            nine,
            set("count", None, "2"),
            "{ gun: Long Nine, gun: Long Nine { count: 2 } }",
        ),
        ("{ gun: Long Nine, gun: long_nine {} }", nine, remove.clone(), "{ gun: Long Nine }"),
        (
            "{ battery \"Aft\": Swivel (Day) }",
            Some(("battery", "Aft", 0)),
            set("watch", None, "Night"),
            "{ battery \"Aft\": Swivel (Night) }",
        ),
        // An inherited part is replaced in the heir, never changed in the parent.
        ("{}", swivel, set("count", None, "3"), "{ gun: Swivel { count: 3 } }"),
        (
            "{}",
            swivel,
            set("kind", None, "Long Nine"),
            "{ without gun \"Swivel\", gun: Long Nine { count: 2 } }",
        ),
        ("{}", swivel, remove.clone(), "{ without gun \"Swivel\" }"),
        // Nor does it come back when the heir's own version of it goes.
        ("{ gun: Swivel }", swivel, remove.clone(), "{ without gun \"Swivel\" }"),
        ("{ gun: Swivel, gun: Swivel }", Some(("gun", "Swivel", 1)), remove.clone(), "{ gun: Swivel }"),
        ("{ gun: Swivel { count: 3 } }", swivel, json!({"do": "revert"}), "{ }"),
        (
            "{ without gun \"Swivel\" }",
            None,
            json!({"do": "restore", "kind": "gun", "name": "Swivel"}),
            "{ }",
        ),
        // Nor does a new part take its place.
        ("{}", None, add("gun", "Swivel"), "{ gun \"Swivel 2\": Swivel }"),
        (
            "{ gun: Long Nine }",
            Some(("gun", "Long Nine", 0)),
            set("kind", None, "Swivel"),
            "{ gun \"Swivel 2\": Swivel }",
        ),
        // Comments outlast what they stand in.
        (
            "{\n  sailors { # few\n    day: 1 # \"#1\"\n  }\n}",
            None,
            set("sailors", Some("Day"), ""),
            "{\n  # few\n  # \"#1\"\n}",
        ),
        (
            "{ cargo: 1, gun: Long Nine { # aft\n notes: \"# no\" }, hull: Sloop }",
            Some(("gun", "Long Nine", 0)),
            remove.clone(),
            "{ cargo: 1, # aft\nhull: Sloop }",
        ),
        ("{\n  gun: Swivel { # ours\n  }\n}", swivel, remove, "{\n  # ours\n  without gun \"Swivel\"\n}"),
        ("{}", None, json!({"do": "notes", "text": "A \"b\""}), "{ notes: \"A \\\"b\\\"\" }"),
        ("{}", None, json!({"do": "expect", "stat": "load", "value": "4"}), "{ expect { load: 4 } }"),
        (
            "{ cargo: 1, expect { load: 4 } }",
            None,
            json!({"do": "expect", "stat": "load", "value": ""}),
            "{ cargo: 1 }",
        ),
        (
            "{}",
            None,
            json!({"do": "waive", "code": "overloaded", "reason": "Brave"}),
            "{ waive: overloaded { reason: \"Brave\" } }",
        ),
        ("{}", None, set("cargo", None, "+= 2"), "{ cargo: += 2 }"),
        (
            "{ gun: Swivel }",
            swivel,
            set("kind", None, "Long Nine"),
            "{ without gun \"Swivel\", gun: Long Nine }",
        ),
    ];
    let mut wrong = Vec::new();
    for (before, part, change, after) in cases {
        let sandbox = shipyard();
        sandbox.write(SCRIPT, format!("{OPENING}{before}\n"));
        let bench = Workbench::on(&sandbox);
        let written = bench.post("edit", edit(part, &change)).and_then(|()| bench.press("save"));
        let written = written.map(|()| sandbox.read(SCRIPT).replace(OPENING, ""));
        wrong.extend((written != Ok(format!("{after}\n"))).then(|| format!("{before:?} became {written:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_value_that_cannot_be_read_is_refused() {
    let sandbox = shipyard();
    let bench = Workbench::on(&sandbox);
    let refusal = |input, value| bench.post("edit", edit(None, &set(input, None, value))).unwrap_err();
    assert_eq!(refusal("cargo", "1, hull: Galleon"), "`1, hull: Galleon` is not a number");
    assert_eq!(refusal("hull", ""), "`hull` is not given, and has no default");
    assert_eq!(refusal("mast", "1"), "there is no input called `mast`");
    assert_eq!(bench.get("project")["draft"]["edits"], 0);
}

#[test]
fn the_form_marks_what_is_inherited_a_formula_or_at_fault() {
    let sandbox = shipyard();
    sandbox.write(SCRIPT, format!("{OPENING}{{ hull: Sloop, gun: Long Nine }}\n"));
    let form = Workbench::on(&sandbox).get("form?file=fleet.creature&name=Wren")["form"].take();
    let field = |value, formula, ancestor, blamed| json!([{"key": null, "value": value, "items": [], "limits": [], "formula": formula, "written": true, "ancestor": ancestor, "blamed": blamed}]);
    assert_eq!(form["inputs"][0]["control"]["choices"], json!(["Sloop", "Galleon"]));
    assert_eq!(form["inputs"][0]["fields"], field("Sloop", None, None, false));
    assert_eq!(form["inputs"][1]["fields"], field("2", Some("= 1 + 1"), Some("Armed"), true));
    let guns = &form["kinds"][1]["parts"];
    assert_eq!([&guns[0]["ancestor"], &guns[1]["ancestor"]], [&json!("Armed"), &Value::Null]);
}

#[test]
fn a_new_creature_ends_its_script_or_starts_one() {
    let sandbox = shipyard();
    let create = |bench: &Workbench, file, name, parent: Option<&str>| {
        let edit = json!({"edit": "new_creature", "game": GAME, "creature": {"file": file, "name": name}, "parent": parent});
        bench.post("edit", edit).and_then(|()| bench.press("save"))
    };
    let (bench, before) = (Workbench::on(&sandbox), sandbox.read(SCRIPT));
    assert_eq!(create(&bench, SCRIPT, "wren", None).unwrap_err(), "`wren` is declared twice in this file");
    create(&bench, SCRIPT, "The \"Calf\"", Some("Ox")).unwrap();
    assert_eq!(sandbox.read(SCRIPT), before + "\ncreature \"The \\\"Calf\\\"\" extends \"Ox\" {\n}\n");

    std::fs::remove_file(sandbox.path(SCRIPT)).unwrap();
    create(&Workbench::on(&sandbox), "ships.creature", "Raft", None).unwrap();
    assert_eq!(sandbox.read("ships.creature"), "use ships\n\ncreature \"Raft\" {\n  hull: Sloop\n}\n");
}
