//! No mangled script, rules file or table causes a panic.

use crate::{GAMES, copy_of, files_of, seeded};
use proptest::prelude::*;
use proptest::sample::Index;

const SCRAPS: [&str; 40] = [
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "“",
    ":",
    ",",
    "\n",
    "\r",
    "\t",
    "#",
    "=",
    "= ",
    "-",
    "−",
    "½",
    "é",
    "\u{A0}",
    "\u{1b}",
    "\\",
    ".",
    "/ 0",
    "0",
    "9223372036854775807",
    "d6",
    " when ",
    " otherwise ",
    " for each x in ",
    " extends \"Knight\" ",
    "without ",
    "creature \"",
    "remove",
    "&a ",
    "*a",
    "<<: ",
    "!",
    "yes",
];

#[derive(Clone, Debug)]
enum Damage {
    Insert(Index, &'static str),
    Delete(Index, usize),
    /// Puts one word of the file in the place of another, which often still parses.
    Swap(Index, Index),
}

fn damages() -> impl Strategy<Value = Vec<Damage>> {
    let damage = prop_oneof![
        (any::<Index>(), prop::sample::select(&SCRAPS[..])).prop_map(|(at, scrap)| Damage::Insert(at, scrap)),
        (any::<Index>(), 1..30_usize).prop_map(|(at, length)| Damage::Delete(at, length)),
        (any::<Index>(), any::<Index>()).prop_map(|(from, to)| Damage::Swap(from, to)),
    ];
    prop::collection::vec(damage, 1..4)
}

fn mangle(mut text: String, damages: &[Damage]) -> String {
    for damage in damages {
        let offset = |at: &Index| text.floor_char_boundary(at.index(text.len() + 1));
        match damage {
            Damage::Insert(at, scrap) => text.insert_str(offset(at), scrap),
            Damage::Delete(at, length) => {
                drop(text.drain(offset(at)..text.floor_char_boundary(offset(at) + length)))
            }
            Damage::Swap(from, to) => {
                let mut words: Vec<&str> = text.split(' ').collect();
                let (from, to) = (from.index(words.len()), to.index(words.len()));
                words[to] = words[from];
                text = words.join(" ");
            }
        }
    }
    text
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_mangled_file_gets_an_answer(game in prop::sample::select(&GAMES[..]), kind in 0..3_usize, file in any::<Index>(), damages in damages()) {
        let sandbox = copy_of(game);
        let mut files = files_of(game);
        files.push("cases.creature".to_owned());
        files.retain(|file| file.ends_with([".creature", ".rules", ".yaml"][kind]));
        let file = file.get(&files);
        sandbox.write(file, mangle(sandbox.read(file), &damages));
        let run = sandbox.run(&["show"]);
        prop_assert!(run.status == 0 || run.status == 2 && run.text().contains("error["), "{}", run.text());
    }
}
