//! Finds a name, and works out its renaming, in all of a project's games and scripts. Writes nothing.

mod proof;

use super::{GameId, LoadedGame, Project, project_root};
use crate::analysis::rename::{Edit, Finder, Kind, Mention, Name, NewNames, Thing, edited};
use crate::analysis::respelling::Respelling;
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::files::{Hiding, Overlay, absolute, relative, shown};
use crate::source::{Place, Source, same_name};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Something of a project's that has a name.
#[derive(Clone, Debug)]
pub struct Target {
    pub thing: Thing,
    /// The game that it was found in. All that are built on the same published game are searched.
    game: GameId,
}

/// A rename that is known to change no creature's sheet but for the name.
pub struct Renaming {
    /// In the order of their paths.
    pub files: Vec<FileChange>,
    /// The project with those changes.
    pub project: Project,
    pub respelling: Respelling,
}

pub struct FileChange {
    pub path: PathBuf,
    /// A table's file is named after the table, and a snapshot after its creature.
    pub new_path: Option<PathBuf>,
    /// In order.
    pub edits: Vec<Edit>,
    /// The whole text, after the edits.
    pub text: String,
}

impl Project {
    /// With all that a rename must reach: every script of the projects that its paths lie in, the scripts that
    /// they import, and each game that house rules extend.
    pub fn widened(&self) -> Self {
        let absolutes: BTreeSet<PathBuf> = self.paths.iter().map(|path| absolute(path)).collect();
        let roots: BTreeSet<&Path> =
            absolutes.iter().filter_map(|path| project_root(&*self.files, path)).collect();
        let paths: Vec<PathBuf> = roots.into_iter().map(spelt).chain(self.paths.iter().cloned()).collect();
        let wider = self.reopen(Arc::clone(&self.files), paths.clone());
        let imported = wider.scripts.paths[wider.scripts.script_set.asked_for..].iter().cloned();
        let folders: BTreeSet<&Path> = wider.games.loaded.iter().flat_map(LoadedGame::folders).collect();
        let paths = paths.into_iter().chain(imported).chain(folders.into_iter().map(spelt)).collect();
        wider.reopen(Arc::clone(&self.files), paths)
    }

    /// What a user means by `powers.Web`, `input.speed` or `Toll Goblin`, in any game or in just one.
    pub fn target(&self, written: &str, game: Option<&str>) -> Result<Target, Problems> {
        self.refuse_mistakes()?;
        let mut all = self.targets();
        let is_in_game = |it: &Target| {
            self.games.loaded[it.game]
                .game
                .as_ref()
                .zip(game)
                .is_none_or(|(own, game)| same_name(own.name(), game))
        };
        all.retain(is_in_game);
        let (mut found, mut seen) =
            (Vec::from_iter(all.iter().filter(|it| it.thing.is_called(written))), FxHashSet::default());
        found.retain(|it| seen.insert((&it.thing.name, self.games.loaded[it.game].locations.last())));
        match found[..] {
            [only] => Ok(only.clone()),
            [] => {
                let problem = Code::UnknownName.says(format!("nothing is called {}", quote(written)));
                let in_part = all.iter().find(|it| same_name(&it.thing.spelling, written));
                Err(match in_part {
                    Some(meant) => problem.help(format!("did you mean {}?", quote(&meant.thing.path))),
                    None => problem.suggest(written, all.iter().map(|it| &it.thing.path)),
                }
                .into())
            }
            [first, second, ..] => {
                let (kinds, path) = ([first, second].map(|it| it.thing.name.kind.word()), &first.thing.path);
                let name_of = |it: &Target| self.games.loaded[it.game].game.as_ref().map(|game| game.name());
                let help = match kinds {
                    [a, b] if a != b => format!("write `{a}.{path}` or `{b}.{path}`"),
                    ["creature", _] => "change the name in its script, or with an editor's rename".to_owned(),
                    _ if name_of(first) == name_of(second) => {
                        "the project holds two copies of this game; move one out of it".to_owned()
                    }
                    _ => "name the game with `--game`".to_owned(),
                };
                let problem =
                    Code::Duplicate.says(format!("more than one thing is called {}", quote(written)));
                let problem = problem
                    .at(first.thing.place.first_line())
                    .label(second.thing.place.first_line(), "and this");
                Err(problem.help(help).into())
            }
        }
    }

    /// What is named at an offset in a file, and the place of that name.
    pub fn target_at(&self, path: &Path, offset: usize) -> Option<(Target, Place)> {
        let (source, mut found) = (self.text_at(path)?.name(), None::<(Mention, GameId)>);
        for game in self.games.loaded.indices() {
            self.find_in(game, &mut |mention| {
                let span = mention.place.span.range();
                let is_shorter =
                    found.as_ref().is_none_or(|(known, _)| span.len() < known.place.text().len());
                if is_shorter && (span.start..=span.end).contains(&offset) && mention.place.file() == source {
                    found = Some((mention, game));
                }
            });
        }
        let (mention, game) = found?;
        let is_it = |it: &Target| it.thing.name == mention.name && self.are_related(it.game, game);
        Some((self.targets().into_iter().find(is_it)?, mention.place))
    }

    /// Every place that names it, its declaration too, in the order of files and lines.
    pub fn references(&self, target: &Target) -> Vec<Place> {
        self.mentions(target, |name| *name == target.thing.name).into_iter().map(|it| it.place).collect()
    }

    /// Refuses a name that would change anything but the name. The project should be [`Self::widened`].
    pub fn rename(&self, target: &Target, new: &str) -> Result<Renaming, Problems> {
        self.refuse_mistakes()?;
        let (thing, new) = (&target.thing, new.trim());
        // `powers.Web powers.Snare` can only mean `Snare`.
        let new = new.strip_prefix(&thing.path[..thing.path.len() - thing.spelling.len()]).unwrap_or(new);
        let games = self.related(target).filter_map(|game| self.games.loaded[game].game.as_deref());
        let names = NewNames::of(thing, new, games)?;
        let mentions = self.mentions(target, |name| names.0.contains_key(name));
        let files = self.changed_files(target, new, mentions.iter().filter_map(|it| names.edit(it)))?;

        let moved = files.iter().filter(|file| file.new_path.is_some()).map(|file| file.path.as_path());
        let texts = files.iter().map(|file| {
            let path = file.new_path.as_ref().unwrap_or(&file.path);
            (path.as_path(), Source::new(shown(path), &file.text))
        });
        let project =
            self.reopen(Overlay::over(&Hiding::over(&self.files, moved), texts), self.paths.clone());
        let mut respelling = Respelling::default();
        names.0.values().for_each(|name| respelling.add(&name.old, &name.new));
        let renaming = Renaming { files, project, respelling };
        self.prove(target, &names, mentions.len(), &renaming).map_err(|Problems(reasons)| {
            let message = format!(
                "{} was not renamed, as {} would change more than its name",
                quote(&thing.path),
                quote(new)
            );
            Problems([Code::BadValue.says(message)].into_iter().chain(reasons).collect())
        })?;
        Ok(renaming)
    }

    fn changed_files(
        &self,
        target: &Target,
        new: &str,
        edits: impl Iterator<Item = Edit>,
    ) -> Result<Vec<FileChange>, Problem> {
        let mut files = BTreeMap::<&str, (&Arc<Source>, Vec<Edit>, Option<PathBuf>)>::new();
        let scripts = self.scripts.script_set.scripts.iter().map(|script| &script.source);
        files.extend(scripts.map(|source| (source.name(), (source, Vec::new(), None))));
        for loaded in self.related(target).map(|game| &self.games.loaded[game]) {
            let on_disk =
                loaded.texts().iter().rev().zip(&loaded.locations).filter(|(_, it)| it.folder().is_some());
            for (folder, _) in on_disk {
                files.extend(
                    folder.files.iter().map(|(_, source)| (source.name(), (source, Vec::new(), None))),
                );
                let is_its_file = |(stem, _): &(&str, _)| Name::top(Kind::Table, stem) == target.thing.name;
                for (stem, source) in folder.with_ending(&["yaml", "yml"]).filter(is_its_file) {
                    let (path, gap) = (Path::new(source.name()), if stem.contains('-') { "-" } else { "_" });
                    let name = Path::new(&new.replace([' ', '_', '-'], gap))
                        .with_added_extension(path.extension().unwrap_or_default());
                    files.insert(
                        source.name(),
                        (source, Vec::new(), Some(path.with_file_name(name)).filter(|new| new != path)),
                    );
                }
            }
        }
        for edit in edits.filter(|edit| edit.text != edit.place.text()) {
            let Some((_, edits, _)) = files.get_mut(edit.place.file()) else {
                let message = format!("{} is named where it cannot be changed", quote(&target.thing.path));
                let help = "a built-in game needs a copy of its own, which `statwright init` makes; \
                    a cell's formula must be written without escapes";
                return Err(Code::File.says(message).at(edit.place).help(help));
            };
            edits.push(edit);
        }
        let changed =
            files.into_values().filter(|(_, edits, new_path)| !edits.is_empty() || new_path.is_some());
        let change = |(source, edits, new_path): (&Arc<Source>, Vec<Edit>, _)| FileChange {
            path: source.name().into(),
            new_path,
            text: edited(source.text(), &edits),
            edits,
        };
        Ok(changed.map(change).collect())
    }

    /// What cannot be read may name anything.
    fn refuse_mistakes(&self) -> Result<(), Problems> {
        let fatal: Vec<Problem> =
            self.whole_bestiary().problems.into_iter().filter(Problem::is_fatal).collect();
        if fatal.is_empty() { Ok(()) } else { Err(Problems(fatal)) }
    }

    fn targets(&self) -> Vec<Target> {
        let mut all = Vec::new();
        for (game, loaded) in self.games.loaded.iter_enumerated() {
            let scripts = self.scripts_of(game).map(|script| &self.scripts.script_set.scripts[script]);
            let creatures =
                scripts.flat_map(|script| (0..script.len()).map(|it| Thing::creature(script.declared(it))));
            let things = loaded.game.iter().flat_map(|game| Thing::all_in(game)).chain(creatures);
            all.extend(things.map(|thing| Target { thing, game }));
        }
        all
    }

    fn are_related(&self, a: GameId, b: GameId) -> bool {
        self.games.loaded[a].locations.last() == self.games.loaded[b].locations.last()
    }

    fn related(&self, target: &Target) -> impl Iterator<Item = GameId> {
        self.games.loaded.indices().filter(|&game| self.are_related(game, target.game))
    }

    /// Each place once, in order.
    fn mentions(&self, target: &Target, is_wanted: impl Fn(&Name) -> bool) -> Vec<Mention> {
        let mut all = Vec::new();
        for game in self.related(target) {
            self.find_in(game, &mut |mention| all.extend(is_wanted(&mention.name).then_some(mention)));
        }
        all.sort_by(|a, b| (a.place.file(), a.place.span).cmp(&(b.place.file(), b.place.span)));
        all.dedup_by(|a, b| (a.place.file(), a.place.span) == (b.place.file(), b.place.span));
        all
    }

    fn find_in(&self, id: GameId, found: &mut dyn FnMut(Mention)) {
        let Some(game) = &self.games.loaded[id].game else { return };
        let mut finder = Finder { game, found };
        finder.in_game(self.games.loaded[id].texts());
        self.scripts_of(id).for_each(|script| finder.in_script(&self.scripts.script_set, script));
    }
}

/// An absolute path as a user would give it.
fn spelt(path: &Path) -> PathBuf {
    Path::new(".").join(relative(path)).components().collect()
}
