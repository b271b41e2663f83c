//! Finds scripts, and those that they import.

use crate::creature::{Script, ScriptSet};
use crate::diagnostic::{Code, Problem, Severity};
use crate::files::{EntryKind, FileId, Files, file_name, folder_of, is_same_text, shown, tidy, walk};
use crate::limits;
use crate::rulebook::Folder;
use crate::syntax::format::Language;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Fewer scripts than this are read sooner than threads are woken.
const WORTH_THREADS: usize = 8;

/// Parsed scripts. They can be bound to any version of the rules.
#[derive(Default)]
pub struct Scripts {
    pub script_set: ScriptSet,
    /// One for each script in the set.
    pub paths: Vec<PathBuf>,
    /// The games that were found among the paths, which are checked even if no script uses them.
    pub game_folders: Vec<PathBuf>,
    pub problems: Vec<Problem>,
}

struct Reader<'a> {
    files: &'a dyn Files,
    /// Scripts that need no parsing if their texts are the same.
    earlier: FxHashMap<&'a Path, &'a Arc<Script>>,
    /// Each file is one script, by however many paths it is reached.
    indices: FxHashMap<FileId, usize>,
    scripts: Scripts,
}

pub fn is_script(path: impl AsRef<Path>) -> bool {
    Language::of(path.as_ref()) == Some(Language::Script)
}

impl Scripts {
    /// The scripts at these paths, or under them.
    pub fn read(files: &dyn Files, paths: &[PathBuf], earlier: Option<&Self>) -> Self {
        let earlier =
            earlier.iter().flat_map(|it| it.paths.iter().map(PathBuf::as_path).zip(&it.script_set.scripts));
        let mut reader = Reader {
            files,
            earlier: earlier.collect(),
            indices: FxHashMap::default(),
            scripts: Self::default(),
        };
        let found = paths.iter().flat_map(|path| reader.search(path)).collect();
        reader.read_all(found);
        reader.read_imports();
        reader.scripts
    }

    /// Those that were named or found, and not only imported.
    pub fn asked_for(&self) -> impl Iterator<Item = (&Path, &Script)> {
        let scripts = self.paths.iter().zip(&self.script_set.scripts).take(self.script_set.asked_for);
        scripts.map(|(path, script)| (path.as_path(), &**script))
    }

    /// Whether a search takes an entry of a folder, or has something to say of it.
    pub fn is_sought(name: &str, kind: EntryKind) -> bool {
        is_script(name) || Folder::is_manifest(name) || is_misnamed_script(name) || may_be_folder(name, kind)
    }
}

fn is_misnamed_script(name: &str) -> bool {
    let name = Path::new(name);
    name.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt")) && is_script(name.with_extension(""))
}

fn may_be_folder(name: &str, kind: EntryKind) -> bool {
    kind == EntryKind::BrokenLink && !name.contains('.')
}

impl Reader<'_> {
    /// The scripts that a path stands for. Any games are noted.
    fn search(&mut self, path: &Path) -> Vec<PathBuf> {
        match self.files.kind(path) {
            Some(EntryKind::Folder) => self.search_folder(path),
            Some(_) if Folder::holds(&file_name(path)) => {
                self.scripts.game_folders.push(folder_of(path).to_owned());
                Vec::new()
            }
            _ => vec![path.to_owned()],
        }
    }

    fn search_folder(&mut self, folder: &Path) -> Vec<PathBuf> {
        let Scripts { problems, game_folders, .. } = &mut self.scripts;
        let (mut scripts, mut games, known_problems) = (Vec::new(), Vec::new(), problems.len());
        for file in walk(self.files, folder, &Scripts::is_sought, problems) {
            let name = file_name(&file);
            if is_script(&file) {
                scripts.push(file);
            } else if Folder::is_manifest(&name) {
                games.push(folder_of(&file).to_owned());
            } else if is_misnamed_script(&name) {
                let problem =
                    Code::File.says(format!("{} looks like a script, but would not be read", shown(&file)));
                problems.push(problem.help("rename it so that it ends in .creature"));
            } else {
                let message = format!("{} is a link to something that is not there", shown(&file));
                let problem = Code::File.says(message).help("if it led to scripts, they are left out");
                problems.push(Problem { severity: Severity::Warning, ..problem });
            }
        }
        if scripts.is_empty() && games.is_empty() && !problems[known_problems..].iter().any(Problem::is_fatal)
        {
            let name = if shown(folder) == "." { "this folder".to_owned() } else { shown(folder) };
            let problem = Code::File.says(format!("there are no .creature files in {name}"));
            problems
                .push(problem.help("name a script or its folder, or start a project with `statwright init`"));
        }
        games.sort();
        game_folders.extend(games);
        scripts
    }

    fn read_all(&mut self, paths: Vec<PathBuf>) {
        let mut seen = FxHashSet::default();
        let mut found: Vec<_> = paths.into_iter().map(|path| (self.files.id(&path), path)).collect();
        found.retain(|(id, _)| seen.insert(id.clone()));
        let read = |(_, path): &(FileId, PathBuf)| self.read(path);
        let scripts: Vec<_> = if found.len() < WORTH_THREADS {
            found.iter().map(read).collect()
        } else {
            found.par_iter().map(read).collect()
        };
        for ((id, path), script) in found.into_iter().zip(scripts) {
            match script {
                Ok(script) => drop(self.add(id, path, script)),
                Err(problem) => self.scripts.problems.push(problem),
            }
        }
        self.scripts.script_set.asked_for = self.scripts.paths.len();
    }

    fn read(&self, path: &Path) -> Result<Arc<Script>, Problem> {
        let source = self.files.read(path, limits::SCRIPT_BYTES)?;
        Ok(match self.earlier.get(path) {
            Some(&earlier) if is_same_text(&earlier.source, &source) => Arc::clone(earlier),
            _ => Arc::new(Script::parse(source)),
        })
    }

    fn add(&mut self, id: FileId, path: PathBuf, script: Arc<Script>) -> usize {
        let index = self.scripts.paths.len();
        self.indices.insert(id, index);
        self.scripts.paths.push(path);
        self.scripts.script_set.scripts.push(script);
        index
    }

    fn read_imports(&mut self) {
        while let Some(script) =
            self.scripts.script_set.scripts.get(self.scripts.script_set.imports.len()).cloned()
        {
            let folder = folder_of(&self.scripts.paths[self.scripts.script_set.imports.len()]).to_owned();
            let mut imported = Vec::new();
            for import in &script.imports {
                // Scripts travel between systems, so either slash separates folders.
                match self.import(tidy(&folder.join(import.text.replace('\\', "/")))) {
                    Ok(index) => imported.push(index),
                    Err(problem) => {
                        self.scripts.problems.push(problem.label(import.place.clone(), "imported here"))
                    }
                }
            }
            imported.sort_unstable();
            imported.dedup();
            self.scripts.script_set.imports.push(imported);
        }
    }

    fn import(&mut self, path: PathBuf) -> Result<usize, Problem> {
        let id = self.files.id(&path);
        if let Some(&index) = self.indices.get(&id) {
            return Ok(index);
        }
        // A problem quotes its line, so a shared script could otherwise print any file on the machine.
        if !is_script(&path) {
            let problem = Code::File.says(format!("{} is not a script", shown(&path)));
            return Err(problem.help("an imported file's name ends in .creature"));
        }
        let script = self.read(&path)?;
        Ok(self.add(id, path, script))
    }
}
