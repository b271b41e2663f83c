//! A matchup's results.

use super::table::write_table;
use super::{Ink, Palette, json, listing};
use crate::analysis::query::Listing;
use crate::eval::{MatchupResult, Part};
use crate::source::title_case;
use crate::value::Figure;
use serde::ser::{Serialize, SerializeMap, Serializer};

pub struct Json<'a>(pub &'a MatchupResult<'a>);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("format", &json::FORMAT)?;
        map.serialize_entry("attacker", &self.0.attacker)?;
        map.serialize_entry("target", &self.0.target)?;
        map.serialize_entry(self.0.key, &self.0.results.iter().map(json::Flat).collect::<Vec<_>>())?;
        map.serialize_entry("problems", &json::Problems(&self.0.problems))?;
        map.end()
    }
}

/// A row for each item, and a column for each stat that applies to any of them.
pub fn write_text(out: &mut String, matchup: &MatchupResult, palette: Palette) {
    palette.write(out, Ink::Strong, &format!("{} against {}", matchup.attacker, matchup.target));
    for (name, value) in &matchup.inputs {
        palette.write(out, Ink::Faint, &format!(", {name} {value}"));
    }
    out.push('\n');
    let keys = matchup
        .stats
        .iter()
        .filter(|key| matchup.results.iter().any(|result| result.stats.iter().any(|stat| stat.key == **key)));
    let header: Vec<String> =
        std::iter::once(&matchup.key).chain(keys.clone()).map(|key| title_case(key)).collect();
    let rows: Vec<Vec<String>> = matchup
        .results
        .iter()
        .map(|result| {
            let figure = |key: &&str| {
                result
                    .stats
                    .iter()
                    .find(|stat| stat.key == *key)
                    .map_or("–".to_owned(), |stat| stat.figure.to_string())
            };
            std::iter::once(result.name.clone()).chain(keys.clone().map(figure)).collect()
        })
        .collect();
    write_table(out, &header, &rows, |column| column > 0, palette);
}

pub fn csv(matchup: &MatchupResult) -> String {
    let headings = std::iter::once(&matchup.key).chain(&matchup.stats).map(|&key| key.to_owned()).collect();
    let row = |result: &Part| {
        let figures = matchup.stats.iter().map(|key| result.stat(key).cloned());
        std::iter::once(Some(Figure::Text(result.name.clone()))).chain(figures).collect()
    };
    listing::csv(&Listing::new(headings, matchup.results.iter().map(row)))
}
