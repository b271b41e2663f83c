//! Finds the files that the formatter knows, and writes them back in their own encodings.

use super::{is_game, is_script};
use crate::diagnostic::{Code, Problem};
use crate::files::{Files, file_problem, folder_of, real, shown, walk, write};
use crate::limits;
use crate::source::Source;
use crate::syntax::format::Language;
use rustc_hash::FxHashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file that formatting would change.
pub struct Unformatted {
    path: PathBuf,
    pub source: Arc<Source>,
    formatted: String,
}

/// The scripts and rules files at these paths or under them, each once.
pub fn formattable(files: &dyn Files, paths: &[PathBuf], problems: &mut Vec<Problem>) -> Vec<PathBuf> {
    // Other programs have `.rules` files too, so a search takes only those of a game.
    let is_ours = |path: &PathBuf| is_script(path) || is_game(files, folder_of(path));
    let mut found = Vec::new();
    for path in paths {
        if !files.is_folder(path) {
            found.push(path.clone());
            continue;
        }
        let known = found.len();
        let under = walk(files, path, &|name, _| Language::of(Path::new(name)).is_some(), problems);
        found.extend(under.into_iter().filter(is_ours));
        if found.len() == known {
            problems.push(Code::File.says(format!("there are no scripts or rules files in {}", shown(path))));
        }
    }
    // Two hard links part when one is rewritten, so here they are two files.
    let mut seen = FxHashSet::default();
    found.retain(|path| seen.insert(real(path)));
    found
}

impl Unformatted {
    /// There is none if the file is formatted already.
    pub fn read(files: &dyn Files, path: &Path) -> Result<Option<Self>, Vec<Problem>> {
        // A link may lead to a file of any other kind, which must not be rewritten.
        let language = Language::of(path).filter(|&language| Language::of(&real(path)) == Some(language));
        let Some(language) = language else {
            let problem = match files.kind(path) {
                None => file_problem("read", path, &ErrorKind::NotFound.into()),
                Some(_) => Code::File
                    .says(format!("{} is not a script or a rules file", shown(path)))
                    .help("only files that end in .creature or .rules are formatted"),
            };
            return Err(vec![problem]);
        };
        let limit = if language == Language::Script { limits::SCRIPT_BYTES } else { limits::RULES_BYTES };
        let source = files.read(path, limit).map_err(|problem| vec![problem])?;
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
        write::rewrite(&self.path, &self.formatted)
    }
}
