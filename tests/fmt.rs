//! `statwright fmt`

mod support;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use support::{Sandbox, checkout};

const UNTIDY: &str = "use srd-5e\ncreature\"Élan\"{challenge:1/2,hit dice :2}\n";
const TIDY: &str = "use srd-5e\ncreature \"Élan\" { challenge: 1/2, hit dice: 2 }\n";

#[track_caller]
fn formats(name: &str, written: &str, expected: &str) {
    let sandbox = Sandbox::with(&[(name, written)]);
    sandbox.run(&["fmt", name]).ends_with(0);
    assert_eq!(sandbox.read(name), expected);
    sandbox.run(&["fmt", "--check", name]).ends_with(0);
}

#[test]
fn a_script_keeps_its_line_breaks_comments_and_groups() {
    let written = r###"

# Demons.
use    monster-guide
import"base.creature"



creature "Baron"extends"A" ,"B"{

      rank :4,,size:Large,
	notes:"two  spaces, # and a hash"# why
spend:{health:12,attack:=max(core_max-1 ,-2)*1/2,}


  # A group of its own.
power:Word of Command: Stun{ }
without   power: Flight
        # The end.

    }
creature "Long"
extends "Baron"
    {
rank: 1          # lined
  size :Huge     # up
power: Natural Armor { bonus {
armor: 4
} }
}"###;
    let expected = r###"# Demons.
use monster-guide
import "base.creature"

creature "Baron" extends "A", "B" {
  rank: 4, size: Large,
  notes: "two  spaces, # and a hash" # why
  spend: { health: 12, attack: = max(core_max - 1, -2) * 1/2 }

  # A group of its own.
  power: Word of Command: Stun {}
  without power: Flight
  # The end.
}
creature "Long"
  extends "Baron"
{
  rank: 1        # lined
  size: Huge     # up
  power: Natural Armor { bonus {
    armor: 4
  } }
}
"###;
    formats("a.creature", written, expected);
}

#[test]
fn rules_indent_blocks_brackets_and_continuations() {
    let written = r###"   ## Sizes.
table sizes{
cost:number=1 1/2
        ranks : table { a:integer,b:list   of sizes }
}
stat {s}_cost for each s in sizes=
-s . cost/2+1/4
   # Half of it.
*sum ( x [ 1 ] for each x in y where not(x) )
part attack (
mode:modes
)at  most  once{
error too-big when a>=b^2
at a,b
"{a}  is   {a+b}"
let c = max(
1,
2
)
}
every creature{attack:Bite{level:=1+2}}
layout{
title "T"
section "S"{
show a as "A"
when a!=0
}
}
"###;
    let expected = r###"## Sizes.
table sizes {
  cost: number = 1 1/2
  ranks: table { a: integer, b: list of sizes }
}
stat {s}_cost for each s in sizes =
  -s.cost / 2 + 1/4
  # Half of it.
  * sum(x[1] for each x in y where not (x))
part attack(
  mode: modes
) at most once {
  error too-big when a >= b ^ 2
    at a, b
    "{a}  is   {a+b}"
  let c = max(
    1,
    2
  )
}
every creature { attack: Bite { level: = 1 + 2 } }
layout {
  title "T"
  section "S" {
    show a as "A"
      when a != 0
  }
}
"###;
    formats("a.rules", written, expected);
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Save; 5] = [
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| format!("\u{FEFF}{text}").into(),
        &|text| utf_16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        &|text| utf_16(text, u16::to_be_bytes),
    ];
    for save in ways {
        let sandbox = Sandbox::new();
        sandbox.write("a.creature", save(UNTIDY));
        sandbox.run(&["fmt"]).ends_with(0);
        assert_eq!(std::fs::read(sandbox.path("a.creature")).unwrap(), save(TIDY));
    }
}

#[test]
fn check_names_the_first_line_and_writes_nothing() {
    let sandbox = Sandbox::with(&[("a.creature", TIDY), ("b/c.creature", UNTIDY)]);
    let run = sandbox.run(&["fmt", "--check"]).ends_with(1);
    assert_eq!(run.text(), "b/c.creature:2: not formatted\n2 files: 1 to format\n");
    assert_eq!(sandbox.read("b/c.creature"), UNTIDY);
    assert_eq!(sandbox.run(&["fmt"]).ends_with(0).text(), "formatted b/c.creature\n2 files: 1 changed\n");
}

#[test]
fn a_file_with_a_syntax_error_is_untouched_and_hides_no_other() {
    let broken = [
        ("brace.creature", "creature   \"A\" {\n", "never closed"),
        ("formula.creature", "creature   \"A\" { a: = 1 + }\n", "expected a value"),
        ("hidden.creature", "creature \"A\" { a: \u{AD}=1 }\n", "invisible character"),
        ("game/a.rules", "let   a = (1\n", "expected `)`"),
        ("game/b.rules", "every   creature { : 1 }\n", "no key before it"),
    ];
    let sandbox = Sandbox::with(&[("good.creature", UNTIDY), ("game/game.yaml", "")]);
    broken.iter().for_each(|(name, text, _)| sandbox.write(name, text));
    let mut run = sandbox.run(&["fmt"]).ends_with(2).says("6 files: 1 changed, 5 left untouched");
    for (name, text, message) in broken {
        assert_eq!(sandbox.read(name), text);
        run = run.says(message);
    }
    assert_eq!(sandbox.read("good.creature"), TIDY);
}

#[test]
fn files_of_other_programs_are_left_alone() {
    let sandbox = Sandbox::with(&[("udev/a.rules", "let   a = 1"), ("a.yaml", "a:   1")]);
    sandbox.run(&["fmt"]).ends_with(2).says("there are no scripts or rules files in .");
    sandbox.run(&["fmt", "a.yaml"]).ends_with(2).says("a.yaml is not a script or a rules file");
    sandbox.run(&["fmt", "nowhere"]).ends_with(2).says("there is no such file or folder");
    assert_eq!(sandbox.read("udev/a.rules"), "let   a = 1");
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_only_to_a_script() {
    let sandbox = Sandbox::with(&[
        ("shared/a.creature", UNTIDY),
        ("settings.conf", "    a:b\n"),
        ("mine/b.creature", TIDY),
    ]);
    for (target, link) in [("shared/a.creature", "mine/a.creature"), ("settings.conf", "mine/c.creature")] {
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(link)).unwrap();
    }
    sandbox.run(&["fmt", "mine"]).ends_with(2).says("mine/c.creature is not a script");
    assert_eq!([sandbox.read("shared/a.creature"), sandbox.read("settings.conf")], [TIDY, "    a:b\n"]);
    assert!(sandbox.path("mine/a.creature").is_symlink());
}

#[test]
fn the_shipped_files_are_formatted() {
    let rules = checkout().join("rules");
    Sandbox::new().run(&["fmt", "--check", rules.to_str().unwrap()]).ends_with(0);
}

/// Changes the indents and blank lines of a text, and its spacing outside quotes, values and comments.
fn roughen(text: &str, noise: &mut impl Iterator<Item = usize>, signs: &[&str]) -> String {
    let mut blank = || ["", " ", "   ", "\t", "\u{A0}"][noise.next().unwrap()];
    let roughen_line = |line: &str| {
        if line.is_empty() {
            return format!("{}\n\n", blank());
        } else if line.trim_start().find('#').is_some_and(|at| at > 0) {
            return format!("{line}\n");
        }
        let (code, rest) = line.split_at(line.find(['"', '#']).unwrap_or(line.len()));
        let respace =
            |code: String, sign: &&str| code.replace(sign, &[blank(), sign.trim(), blank()].concat());
        let code = signs.iter().fold(code.trim_start().to_owned(), respace);
        format!("{}{code}{rest}{}\n", blank(), blank())
    };
    text.lines().map(roughen_line).collect()
}

fn soup(pieces: &'static [&'static str], ends: [&'static str; 2]) -> impl Strategy<Value = String> {
    let gap =
        prop::sample::select(&["", "", " ", " ", "   ", "\t", "\n", "\r\n", "\n\n\n", "     # note\n"][..]);
    prop::collection::vec((prop::sample::select(pieces), gap), 0..6).prop_map(move |pieces| {
        let middle: String = pieces.into_iter().flat_map(|(piece, gap)| [piece, gap]).collect();
        [ends[0], &middle, ends[1]].concat()
    })
}

#[rustfmt::skip]
const SCRIPT_PIECES: &[&str] = &[
    "a", "b c:", ": 1", ",", "{}", "d{e:2}", "{", "}", "\"x, #\"", "f:=1-g", "h:“é”", "extends", "\u{200B}", "\u{AD}",
];
#[rustfmt::skip]
const RULES_PIECES: &[&str] = &[
    "+1", "-1", "/4", "- -a", "*(2)", "^2", "-1 1/2", ".b", "[c]", "(d,e)", "<-1", " let f=1", "+\"{ g }\"", "+d6", "+½",
];

proptest! {
    #![proptest_config(Config { cases: 6, rng_seed: RngSeed::Fixed(8), max_shrink_iters: 50, failure_persistence: None, ..Config::default() })]

    #[test]
    fn roughened_games_mean_the_same_and_are_restored(noise in prop::collection::vec(0..5_usize, 1..200)) {
        let (sandbox, mut noise) = (Sandbox::new(), noise.into_iter().cycle());
        sandbox.copy_in("rules");
        let results = || {
            let mut creatures = sandbox.run(&["show", "--format", "json"]).json()["creatures"].take();
            for creature in creatures.as_array_mut().unwrap() {
                // Lines and columns move.
                creature["problems"] = creature["problems"].as_array().unwrap().len().into();
            }
            creatures
        };
        let (before, mut originals) = (results(), Vec::new());
        prop_assert!(!before.as_array().unwrap().is_empty());
        for path in ignore::Walk::new(sandbox.root()).flatten().map(ignore::DirEntry::into_path) {
            let signs: &[&str] = match path.extension().and_then(|ending| ending.to_str()) {
                Some("rules") => &[", ", " = ", " + ", " * ", " == ", "[", "]"],
                Some("creature") => &[", ", " { ", " }"],
                _ => continue,
            };
            let text = std::fs::read_to_string(&path).unwrap();
            std::fs::write(&path, roughen(&text, &mut noise, signs)).unwrap();
            originals.push((path, text));
        }
        prop_assert_eq!(results(), before);
        sandbox.run(&["fmt"]).ends_with(0);
        for (path, text) in originals {
            prop_assert_eq!(std::fs::read_to_string(path).unwrap(), text);
        }
    }

    #[test]
    fn any_text_settles_in_one_pass_and_loses_no_word_or_comment(
        scripts in prop::collection::vec(soup(SCRIPT_PIECES, ["creature \"A\" {", "}"]), 150),
        rules in prop::collection::vec(soup(RULES_PIECES, ["let a = 1", ""]), 150),
    ) {
        let sandbox = Sandbox::with(&[("game.yaml", "")]);
        let texts = scripts.iter().map(|text| ("creature", text)).chain(rules.iter().map(|text| ("rules", text)));
        let files: Vec<_> = texts.enumerate().map(|(at, (ending, text))| (format!("{at}.{ending}"), text)).collect();
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        let first = sandbox.run(&["fmt"]).stdout;
        prop_assert!(first.lines().count() > 100, "too few texts could be parsed");
        let second = sandbox.run(&["fmt", "--check"]).stdout;
        prop_assert!(second.starts_with("300 files: 0 to format"), "{}", second);
        let untouched = |summary: &str| summary.rsplit(", ").next().map(str::to_owned);
        prop_assert_eq!(untouched(&first), untouched(&second));
        let words = |text: &str| text.replace(|c: char| c.is_whitespace() || ",\u{200B}\u{AD}".contains(c), "");
        for (name, text) in files {
            match first.contains(&format!("formatted {name}\n")) {
                true => prop_assert_eq!(words(&sandbox.read(&name)), words(text)),
                false => prop_assert_eq!(&sandbox.read(&name), text),
            }
        }
    }
}
