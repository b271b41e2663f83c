//! The order of declarations, and the files that they are in, never change a result.

use crate::{GAMES, copy_of, files_of, seeded};
use proptest::prelude::*;

/// A file's top-level declarations, each with the comments above it.
fn declarations(text: &str) -> Vec<String> {
    let mut declarations = vec![String::new()];
    let mut is_complete = false;
    for line in text.lines() {
        if is_complete && line.starts_with(|c: char| c.is_alphabetic() || c == '#') {
            declarations.push(String::new());
            is_complete = false;
        }
        is_complete |= line.starts_with(char::is_alphabetic);
        *declarations.last_mut().unwrap() += &format!("{line}\n");
    }
    declarations
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn shuffled_rules_give_the_same_output(game in prop::sample::select(&GAMES[..]), keys in prop::collection::vec(any::<u32>(), 200)) {
        let sandbox = copy_of(game);
        let outputs = || [&["show"][..], &["show", "--format", "json"]].map(|arguments| sandbox.run(arguments).ends_with(0).stdout);
        let before = outputs();
        let mut all = Vec::new();
        for file in files_of(game).iter().filter(|file| file.ends_with(".rules")) {
            all.extend(declarations(&sandbox.read(file)));
            std::fs::remove_file(sandbox.path(file)).unwrap();
        }
        prop_assert!((30..=keys.len()).contains(&all.len()));
        let mut shuffled: Vec<_> = keys.iter().zip(all).collect();
        shuffled.sort();
        for (file, some) in shuffled.chunks(17).enumerate() {
            sandbox.write(&format!("rules/{game}/{file}.rules"), some.iter().map(|(_, text)| &**text).collect::<String>());
        }
        prop_assert!(outputs() == before);
    }
}
