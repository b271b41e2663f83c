//! The distribution of a roll, or of any formula of rolls.

use super::{Answer, Workbench};
use crate::analysis::odds;
use crate::diagnostic::Problems;
use crate::project::Address;
use crate::source::{Place, Source};
use crate::value::{Figure, Possibility};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Totals that are rarer than this, at either end, would not show.
const LEAST_DRAWN: f64 = 1e-5;

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct OddsQuery {
    game: String,
    formula: String,
    /// With `name`, the creature that the formula may read.
    file: Option<String>,
    name: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Odds {
    roll: Option<String>,
    /// The mean, or the chance that a condition holds.
    average: String,
    condition: bool,
    outcomes: Vec<Outcome>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Outcome {
    value: String,
    size: f64,
    chance: String,
    at_least: String,
}

pub fn odds(workbench: &Workbench, query: OddsQuery) -> Answer<Odds> {
    let (project, formula) =
        (workbench.shown(), Place::whole(&Source::argument("odds", query.formula.trim())));
    let odds = match query.file.zip(query.name) {
        Some((file, name)) => {
            let (bestiary, member) = project.creature(&Address { file, name })?;
            odds::Odds::of_creature(&formula, &bestiary.creature(member).map_err(Problems)?)?
        }
        None => odds::Odds::in_game(&formula, project.game(&query.game)?.1, &[])?,
    };
    let (values, shows) = (&odds.spread.values, |it: &Possibility| it.chance.to_f64() >= LEAST_DRAWN);
    let drawn = values.iter().position(shows).zip(values.iter().rposition(shows));
    let outcome = |it: &Possibility| Outcome {
        value: it.value.to_string(),
        size: it.chance.to_f64(),
        chance: Figure::Chance(it.chance).to_string(),
        at_least: Figure::Chance(it.at_least).to_string(),
    };
    Ok(Odds {
        roll: odds.roll.as_ref().map(ToString::to_string),
        average: odds.average.to_string(),
        condition: odds.is_condition(),
        outcomes: drawn.map_or(&[][..], |(first, last)| &values[first..=last]).iter().map(outcome).collect(),
    })
}
