//! One version of a project, saved or not.

use crate::creature::{Bestiary, Choices};
use crate::diagnostic::{Code, Problem, quote};
use crate::eval::{Tally, Verdict};
use crate::limits;
use crate::project::games::{LoadedGame, Location};
use crate::project::paths::{relative, shown};
use crate::project::{Files, Games, RuleOptions, Scripts};
use crate::rulebook::Game;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

static EVERY_CREATURE: Choices = Choices { creatures: Vec::new(), inputs: Vec::new() };

pub struct Edition {
    pub scripts: Arc<Scripts>,
    pub games: Games,
    verdicts: OnceLock<Vec<(Verdict, Tally)>>,
    faults: OnceLock<Vec<Problem>>,
}

/// What finds a creature again after its script has changed.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Address {
    pub file: String,
    pub name: String,
}

impl Edition {
    pub(super) fn read(files: &dyn Files, paths: &[PathBuf], options: &RuleOptions) -> Arc<Self> {
        Self::of(Arc::new(Scripts::read(files, paths)), files, options)
    }

    pub(super) fn of(scripts: Arc<Scripts>, files: &dyn Files, options: &RuleOptions) -> Arc<Self> {
        let games = Games::load(files, &scripts, options);
        Arc::new(Self { scripts, games, verdicts: OnceLock::new(), faults: OnceLock::new() })
    }

    pub fn bestiary(&self) -> Bestiary<'_> {
        self.games.bestiary(&self.scripts, &EVERY_CREATURE)
    }

    /// One for each member of the bestiary.
    pub fn verdicts(&self) -> &[(Verdict, Tally)] {
        self.verdicts.get_or_init(|| {
            let bestiary = self.bestiary();
            (0..bestiary.len()).into_par_iter().map(|member| bestiary.judge(member)).collect()
        })
    }

    /// The bestiary, and a creature's place in it.
    pub fn find(&self, address: &Address) -> Result<(Bestiary<'_>, usize), Problem> {
        let bestiary = self.bestiary();
        let member = (0..bestiary.len()).map(|member| bestiary.declared(member)).position(|declared| {
            declared.name() == address.name && declared.entry.source().name() == address.file
        });
        let missing = || {
            Code::UnknownName.says(format!(
                "{} has no creature called {}",
                address.file,
                quote(&address.name)
            ))
        };
        Ok((bestiary, member.ok_or_else(missing)?))
    }

    /// The game with this [`LoadedGame::id`], and its place among those that are loaded.
    pub fn game(&self, id: &str) -> Result<(usize, &Game), Problem> {
        let index = self.games.loaded.iter().position(|loaded| loaded.id() == id);
        let found = index.and_then(|index| Some((index, self.games.loaded[index].game.as_ref()?)));
        found.ok_or_else(|| Code::UnknownName.says(format!("the project has no game at {}", quote(id))))
    }

    /// The members of the bestiary that use one of the loaded games.
    pub fn members(&self, bestiary: &Bestiary, game: usize) -> Vec<usize> {
        (0..bestiary.len())
            .filter(|&member| self.games.of_script[bestiary.script_of(member)] == Some(game))
            .collect()
    }

    /// The scripts that use one of the loaded games.
    pub fn scripts_of(&self, game: usize) -> impl Iterator<Item = usize> {
        (0..self.games.of_script.len()).filter(move |&script| self.games.of_script[script] == Some(game))
    }

    /// What cannot be read, apart from single creatures.
    pub(super) fn faults_of_files(&self) -> Vec<Problem> {
        self.bestiary().problems.into_iter().filter(Problem::is_fatal).collect()
    }

    /// All that cannot be read or worked out.
    pub(super) fn faults(&self) -> &[Problem] {
        self.faults.get_or_init(|| {
            let (bestiary, verdicts) = (self.bestiary(), self.verdicts());
            let unreadable = (0..verdicts.len()).filter(|&member| verdicts[member].0 == Verdict::Unreadable);
            let own =
                unreadable.take(limits::PROBLEMS_KEPT).flat_map(|member| bestiary.sheet(member).problems);
            bestiary.problems.iter().cloned().chain(own).filter(Problem::is_fatal).collect()
        })
    }
}

impl Address {
    pub fn of(bestiary: &Bestiary, member: usize) -> Self {
        let declared = bestiary.declared(member);
        Self { file: declared.entry.source().name().to_owned(), name: declared.name().into_owned() }
    }
}

impl LoadedGame {
    /// Tells it from another game of the same name.
    pub fn id(&self) -> String {
        match &self.locations[0] {
            Location::Folder(path) => shown(&relative(path)),
            Location::BuiltIn(name) => format!("built-in/{name}"),
        }
    }

    /// A built-in game has none.
    pub fn folder(&self) -> Option<&Path> {
        if let Location::Folder(path) = &self.locations[0] { Some(path) } else { None }
    }
}
