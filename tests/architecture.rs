//! Holds `src/` to what `docs/architecture.md` says.

use std::path::{Path, PathBuf};

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each source file's path under `src/`, and its text.
fn sources() -> Vec<(PathBuf, String)> {
    let files = ignore::Walk::new(checkout().join("src"))
        .flatten()
        .filter(|entry| entry.path().extension().is_some_and(|it| it == "rs" || it == "js"));
    files
        .map(|file| {
            (
                file.path().strip_prefix(checkout().join("src")).unwrap().to_owned(),
                std::fs::read_to_string(file.path()).unwrap(),
            )
        })
        .collect()
}

fn folder_of(path: &Path) -> &str {
    path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs")
}

#[test]
fn a_folder_imports_only_from_the_rows_above_it() {
    let page = std::fs::read_to_string(checkout().join("docs/architecture.md")).unwrap();
    let rows: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("| ")?.split('|').next()).collect();
    let row_of = |folder: &str| rows.iter().position(|row| row.contains(&format!("`{folder}`")));
    for (path, text) in
        sources().iter().filter(|(path, _)| !["lib", "main", "build"].contains(&folder_of(path)))
    {
        let own = row_of(folder_of(path)).unwrap_or_else(|| panic!("{} is in no row", path.display()));
        for used in text
            .split("crate::")
            .skip(1)
            .map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next().unwrap())
        {
            assert!(
                used == folder_of(path) || row_of(used).is_some_and(|row| row < own),
                "{} imports crate::{used}",
                path.display()
            );
        }
    }
}

#[test]
fn each_way_out_of_the_program_is_used_in_one_place() {
    let owners: [(&str, &[&str]); 7] = [
        ("syntax", &["pest::", "serde_yaml::"]),
        (
            "files",
            &[
                "std::fs",
                ".exists()",
                ".is_dir()",
                ".is_symlink()",
                ".metadata()",
                ".canonicalize()",
                "ignore::",
            ],
        ),
        ("files/git", &["Command::new"]),
        ("files/watch.rs", &["notify::"]),
        ("serve", &["axum::", "tokio::"]),
        ("lsp", &["lsp_server::", "lsp_types::"]),
        ("cli", &["clap::"]),
    ];
    for (path, text) in sources() {
        for (owner, words) in owners.iter().filter(|(owner, _)| !path.starts_with(owner)) {
            let found = words.iter().find(|word| text.contains(**word));
            assert_eq!(found, None, "{} is not in {owner}", path.display());
        }
    }
}

/// Words of the shipped games that a program has no other use for.
const GAME_WORDS: [&str; 16] = [
    "angel",
    "armor",
    "ascendant",
    "challenge",
    "demon",
    "dexterity",
    "dodge",
    "gargantuan",
    "health",
    "outsider",
    "proficiency",
    "rank",
    "revenant",
    "strength",
    "vigor",
    "virulence",
];

/// The game words in code and its texts. A comment may give an example, unless it is a command's help.
fn game_words_in(path: &Path, text: &str) -> Vec<&'static str> {
    let is_comment = |line: &str| match line.trim_start() {
        line if line.starts_with("///") => folder_of(path) != "cli",
        line if line.starts_with("//") => true,
        line => path.extension() == Some("js".as_ref()) && line.starts_with(['*', '/']),
    };
    let mut spaced = String::new();
    for line in text.lines().filter(|line| !is_comment(line)) {
        for (before, letter) in " ".chars().chain(line.chars()).zip(line.chars()) {
            // `maxHealth` is two words, and the `n` of `\n` is no part of one.
            spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
            spaced.push(if before == '\\' { ' ' } else { letter.to_ascii_lowercase() });
        }
        spaced.push(' ');
    }
    let words = spaced.split(|letter: char| !letter.is_alphabetic());
    words
        .filter_map(|word| {
            GAME_WORDS.into_iter().find(|known| [Some(word), word.strip_suffix('s')].contains(&Some(known)))
        })
        .collect()
}

#[test]
fn the_engine_knows_no_game() {
    let found = sources().into_iter().map(|(path, text)| (game_words_in(&path, &text), path));
    assert_eq!(found.filter(|(words, _)| !words.is_empty()).collect::<Vec<_>>(), []);
}

#[test]
fn a_game_word_is_found_wherever_code_could_act_on_it() {
    let samples: [(&str, &str, &[&str]); 8] = [
        ("eval/a.rs", r#"if stat.key == "health" { return 0 }"#, &["health"]),
        ("eval/a.rs", r#"let max_rank = format!("{x}\nArmor");"#, &["rank", "armor"]),
        ("eval/a.rs", "    *dodge += BaseVigor::RANKS;", &["dodge", "vigor", "rank"]),
        ("eval/a.rs", "let help = \"as in \\\n    `Outsider`\";", &["outsider"]),
        ("serve/page/a.js", "/** Health. */\nshow(`${it.maxHealth}`);", &["health"]),
        ("cli/a.rs", "/// Sort by health", &["health"]),
        ("eval/a.rs", "/// Such as `health`.\n// Or rank.", &[]),
        ("eval/a.rs", "let frank = unhealthy;", &[]),
    ];
    for (path, text, expected) in samples {
        assert_eq!(game_words_in(Path::new(path), text), expected, "{text}");
    }
}
