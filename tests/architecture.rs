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

#[test]
fn the_engine_knows_no_game() {
    for (path, text) in sources() {
        // Comments and texts may give examples.
        let code = text
            .lines()
            .filter(|line| !line.trim_start().starts_with(['/', '*']) && !line.contains(['"', '`', '\\']));
        let mut words = code.flat_map(|line| line.split(|c: char| !c.is_alphabetic())).map(str::to_lowercase);
        let found = words.find(|word| {
            ["health", "rank", "outsider", "virulence", "ascendant", "armor", "dodge"].contains(&&**word)
        });
        assert_eq!(found, None, "{}", path.display());
    }
}
