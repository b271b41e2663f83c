//! Odds for programs and spreadsheets, with every value that is listed.

use super::{chart, heading};
use crate::analysis::odds::Odds;
use crate::analysis::query::Listing;
use crate::report::{json, listing};
use crate::value::{Figure, Number, Real};
use serde::Serialize;

pub fn csv(all: &[Odds]) -> String {
    let mut headings = vec!["value".to_owned()];
    for odds in all {
        let whose = if all.len() > 1 { heading(odds) + " " } else { String::new() };
        headings.extend([format!("{whose}chance"), format!("{whose}at_least")]);
    }
    let row = |value: Number| {
        let chances = all.iter().map(|odds| odds.spread.at(value)).flat_map(|it| [it.chance, it.at_least]);
        std::iter::once(Figure::Number(value)).chain(chances.map(Figure::Chance)).map(Some).collect()
    };
    let rows = chart::values(all.iter().map(|odds| &odds.spread)).into_iter().map(row);
    listing::csv(&Listing::new(headings, rows))
}

pub fn json(all: &[Odds]) -> String {
    let mut out = String::new();
    json::write(&mut out, &serialised(all));
    out + "\n"
}

pub fn serialised(all: &[Odds]) -> impl Serialize {
    #[derive(Serialize)]
    struct Whole<'a> {
        format: u32,
        #[serde(flatten)]
        only: Option<Shape<'a>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        rolls: Option<Vec<Shape<'a>>>,
    }
    let (only, rolls) = match all {
        [only] => (Some(Shape::of(only)), None),
        _ => (None, Some(all.iter().map(Shape::of).collect())),
    };
    Whole { format: json::FORMAT, only, rolls }
}

#[derive(Serialize)]
struct Shape<'a> {
    formula: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    creature: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roll: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<&'a Figure>,
    average: &'a Figure,
    outcomes: Vec<Outcome>,
}

#[derive(Serialize)]
struct Outcome {
    value: Real,
    chance: Real,
    at_least: Real,
}

impl<'a> Shape<'a> {
    fn of(odds: &'a Odds) -> Self {
        let values = odds.spread.values.iter();
        Self {
            formula: &odds.formula,
            creature: odds.creature.as_deref(),
            roll: odds.roll.as_ref().map(ToString::to_string),
            chance: odds.is_condition().then_some(&odds.average),
            average: &odds.average,
            outcomes: values
                .map(|it| Outcome { value: it.value.into(), chance: it.chance, at_least: it.at_least })
                .collect(),
        }
    }
}
