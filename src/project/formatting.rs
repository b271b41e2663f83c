//! Finds the files that the formatter knows, and writes them back in their own encodings.

use super::files::{file_problem, rewrite};
use super::paths::shown;
use super::scripts::walk;
use super::{Disk, Files};
use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::source::Source;
use crate::syntax::format::Language;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file that formatting would change.
pub struct Unformatted {
    path: PathBuf,
    pub source: Arc<Source>,
    formatted: String,
}

/// The scripts and rules files at these paths or under them, each once.
pub fn formattable(paths: &[PathBuf], problems: &mut Vec<Problem>) -> Vec<PathBuf> {
    // Other programs have `.rules` files too, so a search takes only those of a game.
    let is_in_game = |path: &Path| Disk.is_game(path.parent().unwrap_or(path));
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let known = found.len();
        found.extend(walk(path, problems).filter(|path| {
            Language::of(path).is_some_and(|language| language == Language::Script || is_in_game(path))
        }));
        found[known..].sort();
        if found.len() == known {
            problems.push(Code::File.says(format!("there are no scripts or rules files in {}", shown(path))));
        }
    }
    let mut seen = FxHashSet::default();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    found
}

impl Unformatted {
    /// There is none if the file is formatted already.
    pub fn read(path: &Path) -> Result<Option<Self>, Vec<Problem>> {
        // A link may lead to a file of any other kind, which must not be rewritten.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let Some(language) = Language::of(path).filter(|&language| Language::of(&target) == Some(language))
        else {
            let problem = match path.metadata() {
                Err(error) => file_problem("read", path, &error),
                Ok(_) => Code::File
                    .says(format!("{} is not a script or a rules file", shown(path)))
                    .help("only files that end in .creature or .rules are formatted"),
            };
            return Err(vec![problem]);
        };
        let limit = if language == Language::Script { limits::SCRIPT_BYTES } else { limits::RULES_BYTES };
        let source = Disk.read(path, limit).map_err(|problem| vec![problem])?;
        let formatted = language.format(&source)?;
        Ok((formatted != source.text()).then(|| Self { path: path.to_owned(), source, formatted }))
    }

    /// The first line that would change, counted from 1.
    pub fn first_line(&self) -> usize {
        let alike =
            self.source.text().bytes().zip(self.formatted.bytes()).take_while(|(old, new)| old == new);
        self.source.line_of(alike.count()) + 1
    }

    pub fn write(&self) -> Result<(), Problem> {
        rewrite(&self.path, &self.formatted)
    }
}
