//! Runs the examples of the README and of each page under `docs/`.
//!
//! A page runs from top to bottom in an empty folder, or in a copy of `rules/` and `snapshots/`
//! if it holds `<!-- in the checkout -->`. A block fenced as `LANGUAGE file=PATH` is written there,
//! and one fenced as `LANGUAGE append=PATH` is added to that file. In a `console` block each `$`
//! line runs in `sh`, and must print the lines under it. A line `...` stands for any lines.

#![cfg(unix)]

mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use support::{BINARY, Run, Sandbox, checkout};

#[test]
fn every_example_prints_what_its_page_says() {
    let commands: usize = pages().iter().map(|page| run_page(page)).sum();
    assert!(commands > 0);
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(page.parent().unwrap().join(target).exists(), "{}: {target}", page.display());
        }
    }
}

/// `DOCS_PAGE=tutorial` picks the pages whose names hold that word.
fn pages() -> Vec<PathBuf> {
    let docs = ignore::Walk::new(checkout().join("docs")).flatten().map(ignore::DirEntry::into_path);
    let wanted = std::env::var("DOCS_PAGE").unwrap_or_default();
    let pages = docs.chain([checkout().join("README.md")]).filter(|path| path.is_file());
    pages
        .filter(|path| {
            path.extension().is_some_and(|it| it == "md")
                && path.file_name().unwrap().to_string_lossy().contains(&wanted)
        })
        .collect()
}

fn run_page(page: &Path) -> usize {
    let (text, sandbox) = (std::fs::read_to_string(page).unwrap(), Sandbox::new());
    if text.contains("<!-- in the checkout -->") {
        ["rules", "snapshots"].into_iter().for_each(|folder| sandbox.copy_in(folder));
    }
    let (mut lines, mut folder, mut commands) = (text.lines(), String::from("."), 0);
    while let Some(opening) = lines.find(|line| line.starts_with("```")) {
        let info = opening.trim_start_matches('`');
        let fence = &opening[..opening.len() - info.len()];
        let body: String =
            lines.by_ref().take_while(|line| *line != fence).map(|line| format!("{line}\n")).collect();
        let path = |key: &str| info.split_once(key).map(|(_, path)| format!("{folder}/{path}"));
        if let Some(path) = path(" file=") {
            sandbox.write(&path, body);
        } else if let Some(path) = path(" append=") {
            sandbox.write(&path, sandbox.read(&path) + &body);
        } else if info == "console" {
            for example in format!("\n{body}").split("\n$ ").skip(1) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                match command.strip_prefix("cd ") {
                    Some(next) => folder = format!("{folder}/{next}"),
                    None => check_output(page, command, expected, &sandbox.path(&folder)),
                }
                commands += 1;
            }
        }
    }
    commands
}

fn check_output(page: &Path, command: &str, expected: &str, folder: &Path) {
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("exec 2>&1; {command}")])
        .current_dir(folder)
        .env("PATH", path)
        .env_remove("CLICOLOR_FORCE");
    for role in ["AUTHOR", "COMMITTER"] {
        shell.env(format!("GIT_{role}_NAME"), "Test").env(format!("GIT_{role}_EMAIL"), "test@example.com");
    }
    let printed = Run::of(&mut shell).stdout;
    let [wanted, found] =
        [expected, &printed].map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
    assert!(matches(&wanted, &found), "{}: `{command}` printed:\n{printed}", page.display());
}

fn matches(wanted: &[&str], found: &[&str]) -> bool {
    match wanted.split_first() {
        None => found.is_empty(),
        Some((&"...", rest)) => (0..=found.len()).any(|skipped| matches(rest, &found[skipped..])),
        Some((line, rest)) => found.first() == Some(line) && matches(rest, &found[1..]),
    }
}
