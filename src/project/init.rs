//! Starts a project.

use super::files::write_new;
use super::games::{Loader, Location};
use super::paths::{absolute, file_name, shown};
use super::{Disk, RuleOptions, built_in};
use crate::diagnostic::{Code, Problems, quote};
use crate::source::{same_name, title_case};
use std::path::{Path, PathBuf};

/// What a new project's rules are.
pub enum Start<'a> {
    /// The seed of a new game.
    Blank,
    /// An editable copy of a game.
    Copy { game: &'a str },
    /// House rules for a game.
    Overlay { game: &'a str, name: &'a str },
}

const BLANK_RULES: &str = "\
# An input is what a script says. A stat is worked out from the inputs.

## How dangerous the creature is.
input danger: integer = 1

stat grit = 5 + 2 * danger
";
const BLANK_CREATURES: &str = "\ncreature \"Rat\" {\n  danger: 1\n}\n";

/// Writes the project's files, and gives their paths. If one of them exists already, it writes none.
pub fn init(folder: &Path, start: &Start, options: &RuleOptions) -> Result<Vec<PathBuf>, Problems> {
    let loader = Loader::new(&Disk, options);
    let read = |game: &str, from: &Path| {
        let location = loader.find(game, from, |problem| problem).map_err(|problem| {
            let choices = problem.help.clone().unwrap_or_default();
            problem.help(format!("{choices} (to start a game of your own, leave out `--game`)"))
        })?;
        Ok::<_, Problems>((loader.read(&location).map_err(Problems)?, starter(&location)))
    };
    let (name, mut files, creatures) = match *start {
        Start::Blank => {
            let name = name_after(folder);
            let files = blank_files(&name);
            (name, files, BLANK_CREATURES)
        }
        Start::Copy { game } => {
            // A copy must not be made from the files that it would replace.
            let (rules, creatures) = read(game, Path::new(""))?;
            let files = rules.files.iter().map(|(file, source)| (file.clone(), source.text().to_owned()));
            (rules.name.clone(), files.collect(), creatures)
        }
        Start::Overlay { game, name } => {
            let (rules, creatures) = read(game, &absolute(folder))?;
            (name.to_owned(), overlay_files(name, &rules.name)?, creatures)
        }
    };
    files.iter_mut().for_each(|(file, _)| *file = format!("rules/{name}/{file}"));
    files.push((format!("{name}.creature"), format!("use {name}\n{creatures}")));

    let paths: Vec<PathBuf> = files.iter().map(|(file, _)| folder.join(file)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Code::File
            .says(format!("{} exists already, so nothing was written", shown(taken)))
            .help("choose another folder")
            .into());
    }
    for (path, (_, text)) in paths.iter().zip(&files) {
        write_new(path, text.as_bytes())?;
    }
    Ok(paths)
}

pub(super) fn overlay_files(name: &str, parent: &str) -> Result<Vec<(String, String)>, Problems> {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | ' '));
    if !is_plain || same_name(name, parent) {
        let problem = Code::BadValue.says(format!("house rules cannot be called {}", quote(name)));
        return Err(problem.help("choose a name of their own, made of letters, digits and hyphens").into());
    }
    let manifest = format!(
        "title: {name}\nextends: {parent}\n\n\
         # Keep only what differs from {parent} in this folder:\n\
         #   a table's file, with just the rows and cells that change\n\
         #   rulings.yaml, with lines such as `name of the ruling: answer`\n\
         #   a .rules file, with new rules, and `replace` or `remove` for old ones\n"
    );
    Ok(vec![("game.yaml".to_owned(), manifest)])
}

/// A new game is called as its project's folder is, in words that are safe after `use`.
fn name_after(folder: &Path) -> String {
    let called = file_name(&absolute(folder)).to_lowercase();
    let words: Vec<&str> = called.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    if words.is_empty() { "my-game".to_owned() } else { words.join("-") }
}

fn blank_files(name: &str) -> Vec<(String, String)> {
    let manifest = format!("title: {}\n", title_case(&name.replace('-', " ")));
    vec![("game.yaml".to_owned(), manifest), ("stats.rules".to_owned(), BLANK_RULES.to_owned())]
}

/// What follows `use` in a first script: the starter of a built-in game's bestiary, or else a hint.
fn starter(location: &Location) -> &'static str {
    let published = match location {
        Location::BuiltIn(game) => Some(*game),
        Location::Folder(path) => path.file_name().and_then(|game| built_in::find(&game.to_string_lossy())),
    };
    let script = published
        .into_iter()
        .flat_map(built_in::bestiary)
        .find(|file| file.path().ends_with("starter.creature"));
    let creatures = script.and_then(|file| Some(file.contents_utf8()?.split_once('\n')?.1));
    creatures.unwrap_or("\n# creature \"Name\" { key: value }\n")
}
