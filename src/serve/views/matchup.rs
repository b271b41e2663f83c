//! Every creature against every other, for a heat map.

use super::{Answer, Workbench};
use crate::analysis::query::{Query, Selection};
use crate::analysis::versus::{Contest, Entrant, size};
use crate::eval::{BoundMatchup, Verdict};
use crate::project::Address;
use crate::syntax::Key;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A map of more creatures than this could not be read.
const ENTRANTS: usize = 40;

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct MatchupQuery {
    game: String,
    stat: Option<String>,
    /// Which creatures meet, as the list finds them.
    search: Option<String>,
    /// Inputs of the matchup, as in `successes=3`, with commas between.
    with: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Matchup {
    stat: String,
    /// The key and the label of each stat that could decide.
    stats: Vec<(String, String)>,
    /// The one with the most wins first.
    rows: Vec<MatchupRow>,
    left_out: usize,
}

#[derive(Serialize, TS)]
struct MatchupRow {
    creature: Option<Address>,
    name: String,
    wins: usize,
    /// Against each creature, in the order of the rows.
    against: Vec<Option<Heat>>,
}

#[derive(Serialize, TS)]
struct Heat {
    text: String,
    size: f64,
}

pub fn matchup(workbench: &Workbench, query: MatchupQuery) -> Answer<Matchup> {
    let project = workbench.shown();
    let ((id, game), bestiary, verdicts) =
        (project.game(&query.game)?, project.whole_bestiary(), project.verdicts());
    let inputs = query.with.iter().flat_map(|with| with.split(',')).filter(|input| !input.trim().is_empty());
    let inputs: Vec<_> =
        inputs.map(|it| Key::assignment("with", it.trim(), "input=value")).collect::<Result<_, _>>()?;
    let matchup = BoundMatchup::new(game, &inputs)?;
    let selection = Selection { search: query.search.as_deref().unwrap_or_default(), ..Selection::default() };
    let found =
        Query::of_selection(&selection, game).select(&bestiary, &project.members_of(&bestiary, id), verdicts);
    let readable =
        found.iter().map(|row| row.member).filter(|&member| verdicts[member].0 != Verdict::Unreadable);
    let members: Vec<usize> = readable.take(ENTRANTS).collect();
    let creatures: Vec<_> = members.iter().filter_map(|&member| bestiary.creature(member).ok()).collect();
    let tournament = Contest::new(&matchup, query.stat.as_deref())?.run(&creatures, String::new(), &drop)?;
    let row = |Entrant { name, wins, against, .. }| {
        let sized = |figure| Some(Heat { size: size(&figure)?.to_f64(), text: figure.to_string() });
        let member = members.iter().find(|&&member| bestiary.declared(member).name() == name);
        let creature = member.map(|&member| Address::of(&bestiary, member));
        MatchupRow {
            creature,
            name,
            wins,
            against: against.into_iter().map(|it| it.and_then(sized)).collect(),
        }
    };
    let stats = matchup.stats().into_iter().filter(|stat| Contest::new(&matchup, Some(&stat.key)).is_ok());
    Ok(Matchup {
        stat: tournament.stat,
        stats: stats.map(|stat| (stat.key.clone(), stat.label.clone())).collect(),
        rows: tournament.entrants.into_iter().map(row).collect(),
        left_out: found.len() - members.len(),
    })
}
