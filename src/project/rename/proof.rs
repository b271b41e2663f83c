//! Holds a project against itself after a rename.

use super::{Renaming, Target};
use crate::analysis::rename::{Name, NewNames};
use crate::analysis::respelling::Respelling;
use crate::creature::Bestiary;
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::project::Project;
use crate::report::snapshot::snapshot_of;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

impl Project {
    /// `mentions` is how many places named what was renamed.
    pub(super) fn prove(
        &self,
        target: &Target,
        names: &NewNames,
        mentions: usize,
        renaming: &Renaming,
    ) -> Result<(), Problems> {
        let (before, after) = (self.whole_bestiary(), renaming.project.whole_bestiary());
        renaming.project.refuse_mistakes()?;
        // No creature need try the formula in which the new name means something else.
        let new_names: FxHashSet<Name> = names.0.iter().map(|(name, it)| name.respelt(&it.new)).collect();
        let is_taken = |name: &Name| new_names.contains(name) && !names.0.contains_key(name);
        if let Some(other) = self.mentions(target, is_taken).into_iter().next() {
            return Err(Code::Duplicate.says("that name is taken").at(other.place).into());
        } else if renaming.project.mentions(target, |name| new_names.contains(name)).len() != mentions
            || before.len() != after.len()
        {
            let problem = Code::Duplicate.says("somewhere, that name would mean something else");
            return Err(problem.help("choose another name").into());
        }
        let members: Vec<usize> =
            self.related(target).flat_map(|game| self.members_of(&before, game)).collect();
        let differs = |&member: &usize| same_sheet([&before, &after], member, &renaming.respelling).err();
        members.par_iter().find_map_first(differs).map_or(Ok(()), |problems| Err(Problems(problems)))
    }
}

fn same_sheet(
    bestiaries: [&Bestiary; 2],
    member: usize,
    respelling: &Respelling,
) -> Result<(), Vec<Problem>> {
    let [old, new] = bestiaries.map(|bestiary| snapshot_of(bestiary, member));
    let (old, new) = (old?, new?);
    if old == new {
        return Ok(());
    }
    let [old, new] = [&old, &new].map(|text| {
        let mut lines: Vec<_> = text.lines().map(|line| (respelling.words_of(line), line)).collect();
        lines.sort();
        lines
    });
    let Some(at) =
        (0..old.len().max(new.len())).find(|&at| old.get(at).map(|it| &it.0) != new.get(at).map(|it| &it.0))
    else {
        return Ok(());
    };
    let is_lost = old.get(at).is_some_and(|old| new.get(at).is_none_or(|new| old.0 < new.0));
    let (verb, line) = if is_lost { ("lose", old[at].1) } else { ("gain", new[at].1) };
    let declared = bestiaries[0].declared(member);
    let problem =
        Code::BadValue.says(format!("{} would {verb} {}", declared.name(), quote(line))).at(declared.place());
    Err(vec![problem.help("look for a formula that compares with the name as text")])
}
