//! Starts a project.

use super::RuleOptions;
use super::locate::{Location, Locator};
use crate::diagnostic::{Code, Problems, quote};
use crate::files::{Disk, Files, absolute, built_in, file_name, shown, write};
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

/// What was written.
pub struct Started {
    pub rules: PathBuf,
    pub script: PathBuf,
    pub count: usize,
}

const GITIGNORE: &str = "# Results that `statwright test` found, and that nobody has accepted.\n*.snap.new\n";
const BLANK_RULES: &str = "\
# An input is what a script says. A stat is worked out from the inputs.

## How dangerous the creature is.
input danger: integer = 1

stat grit = 5 + 2 * danger
";
const BLANK_CREATURES: &str = "\ncreature \"Rat\" {\n  danger: 1\n}\n";

/// Writes the project's files. If one of them exists already, it writes none.
pub fn init(folder: &Path, start: &Start, options: &RuleOptions) -> Result<Started, Problems> {
    let locator = Locator::new(&Disk, options.folder.as_deref());
    let read = |game: &str, from: &Path| {
        let location = locator.find(game, from, None).map_err(|problem| {
            let choices = problem.help.clone().unwrap_or_default();
            problem.help(format!("{choices} (to start a game of your own, leave out `--game`)"))
        })?;
        Ok::<_, Problems>((location.read(&Disk).map_err(Problems)?, starter(&location)))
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

    let mut paths: Vec<PathBuf> = files.iter().map(|(file, _)| folder.join(file)).collect();
    if let Some(taken) = paths.iter().find(|path| Disk.kind(path).is_some()) {
        return Err(Code::File
            .says(format!("{} exists already, so nothing was written", shown(taken)))
            .help("choose another folder")
            .into());
    }
    for (path, (_, text)) in paths.iter().zip(&files) {
        write::create(path, text.as_bytes())?;
    }
    let script = paths.pop().unwrap_or_default();
    let mut count = paths.len() + 1;
    // One that is there is the user's own.
    if Disk.kind(&folder.join(".gitignore")).is_none() {
        write::create(&folder.join(".gitignore"), GITIGNORE.as_bytes())?;
        count += 1;
    }
    Ok(Started { rules: folder.join("rules").join(name), script, count })
}

pub fn overlay_files(name: &str, parent: &str) -> Result<Vec<(String, String)>, Problems> {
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
    let script = published.and_then(|game| built_in::text(&format!("{game}/bestiary/starter.creature")));
    let creatures = script.and_then(|script| Some(script.split_once('\n')?.1));
    creatures.unwrap_or("\n# creature \"Name\" { key: value }\n")
}
