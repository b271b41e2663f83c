//! Adds, copies, changes and deletes the creatures of a project's scripts.

use super::edit::Texts;
use crate::analysis::prices::first_legal_phrase;
use crate::creature::{Change, PartStep, new_creature};
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::files::{Overlay, relative, shown};
use crate::project::{Address, Project};
use crate::rulebook::CREATURE;
use crate::source::Source;
use crate::syntax::edit::Splice;
use crate::syntax::edit::script::{changed, remove};
use crate::syntax::quoted;
use crate::workspace::Boundary;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;
use ts_rs::TS;

/// A creature's whole declaration, written anew.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Rewrite {
    pub creature: Address,
    pub text: String,
}

type Edited = (PathBuf, String);

/// A creature that can be read at once: each input that it neither inherits nor can leave out gets a first value.
pub fn create(
    project: &Project,
    key: &str,
    address: &Address,
    parent: Option<&str>,
    boundary: &Boundary,
) -> Result<Edited, Problems> {
    let game = project.game(key)?.1;
    let with = |text: String| append(project, key, &address.file, &text, boundary);
    let (path, bare) = with(new_creature(game, &address.name, parent, |_| true))?;
    let files = Overlay::over(&project.files, [(&*path, Source::new(shown(&path), bare))]);
    let trial = project.reopen(files, project.paths.iter().cloned().chain([path]).collect());
    let (bestiary, member) = trial.creature(address)?;
    let heir = bestiary.creature_as_written(member).map_err(Problems)?;
    Ok(with(new_creature(game, &address.name, parent, |slot| heir.layers().any(|layer| layer.has(slot))))?)
}

/// Adds a declaration to the end of a script. A game that has no script gets one.
pub fn append(
    project: &Project,
    key: &str,
    file: &str,
    declaration: &str,
    boundary: &Boundary,
) -> Result<Edited, Problem> {
    let (id, game) = project.game(key)?;
    let source = |script: usize| &project.scripts.script_set.scripts[script].source;
    let (path, text) = match project.scripts_of(id).find(|&script| source(script).name() == file) {
        Some(script) => (project.scripts.paths[script].clone(), source(script).text().to_owned()),
        None => {
            let path = boundary.first_script(game.name());
            if shown(&path) != file || project.files.kind(&path).is_some() {
                return Err(Code::File.says(format!("{} is not a script for {}", quote(file), game.name())));
            }
            (path, format!("use {}\n", game.name()))
        }
    };
    Ok((path, Splice::append(&text, &format!("\n{}", declaration.trim())).apply(&text)))
}

/// The path of a new script. Its name is cut down to what is safe on every system.
pub fn free_script(project: &Project, name: &str, boundary: &Boundary) -> Result<PathBuf, Problem> {
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let path = boundary.first_script(&if words.is_empty() { "imported".to_owned() } else { words.join("-") });
    if project.files.kind(&path).is_some() {
        return Err(Code::File
            .says(format!("{} is there already", shown(&path)))
            .help("give the file another name"));
    }
    Ok(path)
}

pub fn duplicate(project: &Project, address: &Address, name: &str) -> Result<Edited, Problem> {
    let (bestiary, member) = project.creature(address)?;
    let declared = bestiary.declared(member);
    let copy = changed(declared.entry, &Splice::new(declared.name_span().range(), quoted(name)));
    let text = declared.entry.source().text();
    let path = project.scripts.paths[bestiary.script_of(member)].clone();
    Ok((path, Splice::append(text, &format!("\n{copy}")).apply(text)))
}

pub fn delete(project: &Project, address: &Address) -> Result<Edited, Problem> {
    let (bestiary, member) = project.creature(address)?;
    let entry = bestiary.declared(member).entry;
    Ok((
        project.scripts.paths[bestiary.script_of(member)].clone(),
        remove(entry).apply(entry.source().text()),
    ))
}

pub fn rewrite(project: &Project, rewrites: &[Rewrite]) -> Result<Texts, Problem> {
    let bestiary = project.whole_bestiary();
    let members = Address::find_all(&bestiary, rewrites.iter().map(|it| &it.creature))?;
    let mut by_script = BTreeMap::<usize, BTreeMap<usize, &str>>::new();
    for (member, rewrite) in members.into_iter().zip(rewrites) {
        by_script.entry(bestiary.script_of(member)).or_default().insert(member, rewrite.text.trim());
    }
    let rewritten = |(script, texts): (usize, BTreeMap<usize, &str>)| {
        let whole = project.scripts.script_set.scripts[script].source.text();
        let splice = |(member, text)| Splice::new(bestiary.declared(member).entry.span().range(), text);
        (
            project.scripts.paths[script].clone(),
            Some(Splice::apply_all(&Vec::from_iter(texts.into_iter().map(splice)), whole)),
        )
    };
    Ok(by_script.into_iter().map(rewritten).collect())
}

/// The creatures as they are written, if all are there.
pub fn declarations<'a>(
    project: &Project,
    addresses: impl IntoIterator<Item = &'a Address>,
) -> Option<String> {
    let bestiary = project.whole_bestiary();
    let members = Address::find_all(&bestiary, addresses).ok()?;
    Some(members.into_iter().map(|member| bestiary.declared(member).text()).collect::<Vec<_>>().join("\n"))
}

pub fn change(
    project: &Project,
    address: &Address,
    part: &[PartStep],
    change: &Change,
) -> Result<Edited, Problems> {
    let (bestiary, member) = project.creature(address)?;
    let (creature, mut change) = (bestiary.creature_as_written(member).map_err(Problems)?, change.clone());
    if let (Change::AddPart { kind, phrase: phrase @ None, .. }, []) = (&mut change, part) {
        *phrase = creature.game.scopes[CREATURE]
            .part(kind)
            .and_then(|kind| first_legal_phrase(creature.game, kind));
    }
    let text = change.apply(&creature, bestiary.declared(member), part)?;
    Ok((project.scripts.paths[bestiary.script_of(member)].clone(), text))
}

impl Boundary {
    /// Where the first creature of a game goes.
    pub fn first_script(&self, game: &str) -> PathBuf {
        relative(&self.home(None).join(format!("{game}.creature")))
    }
}
