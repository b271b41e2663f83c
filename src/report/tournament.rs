//! Every creature against every other, as text, CSV or JSON.

use super::table::{GAP, write_table};
use super::text::width;
use super::{COLUMNS, Ink, Palette, json, listing};
use crate::analysis::query::Listing;
use crate::analysis::versus::{Entrant, Tournament};
use crate::diagnostic::Problem;
use crate::source::title_case;
use crate::value::{Figure, Number};
use serde::Serialize;

/// The standings, and then each pair's figure if those fit. Gives whether they did.
pub fn write_text(out: &mut String, tournament: &Tournament, palette: Palette) -> bool {
    let Tournament { game, stat, group, entrants } = tournament;
    let among = if group.is_empty() { game } else { group };
    palette.write(out, Ink::Strong, &format!("{}, {among}", title_case(stat)));
    out.push('\n');
    let shown = |figure: &Option<Figure>| figure.as_ref().map_or("–".to_owned(), Figure::to_string);
    let standing = |(place, it): (usize, &Entrant)| {
        let counts = [place.to_string(), it.name.clone(), it.wins.to_string(), it.losses.to_string()];
        counts.into_iter().chain([&it.as_attacker, &it.as_target].map(shown)).collect()
    };
    let header = ["", "Name", "Wins", "Losses", "As Attacker", "As Target"].map(str::to_owned);
    let rows: Vec<Vec<String>> = (1..).zip(entrants).map(standing).collect();
    write_table(out, &header, &rows, |column| column != 1, palette);
    if entrants.len() < 2 || entrants.len() > COLUMNS / (GAP + 1) {
        return entrants.len() < 2;
    }

    let numbers = (1..=entrants.len()).map(|place| place.to_string());
    let header: Vec<String> = std::iter::once("Against".to_owned()).chain(numbers).collect();
    let pairs = |it: &Entrant| std::iter::once(it.name.clone()).chain(it.against.iter().map(shown)).collect();
    let rows: Vec<Vec<String>> = entrants.iter().map(pairs).collect();
    let widest =
        |column: usize| rows.iter().chain([&header]).map(|row| width(&row[column])).max().unwrap_or(0);
    let fits = (0..header.len()).map(|column| widest(column) + GAP).sum::<usize>() <= COLUMNS + GAP;
    if fits {
        out.push('\n');
        write_table(out, &header, &rows, |column| column > 0, palette);
    }
    fits
}

/// A table with a row for each attacker and a column for each target. An empty line stands between groups.
pub fn csv(tournaments: &[Tournament]) -> String {
    let table = |Tournament { game, stat, group, entrants }: &Tournament| {
        let columns = ["game", "group", "stat", "name", "wins", "losses", "as_attacker", "as_target"];
        let targets = entrants.iter().map(|it| it.name.clone());
        let headings: Vec<String> = columns.map(str::to_owned).into_iter().chain(targets).collect();
        let row = |it: &Entrant| {
            let texts = [game, group, stat, &it.name].map(|text| Figure::Text(text.clone()));
            let counts = [it.wins, it.losses].map(|count| Figure::Number(Number::from(count as i64)));
            let figures = [&it.as_attacker, &it.as_target].into_iter().chain(&it.against).cloned();
            texts.into_iter().chain(counts).map(Some).chain(figures).collect()
        };
        listing::csv(&Listing::new(headings, entrants.iter().map(row)))
    };
    tournaments.iter().map(table).collect::<Vec<_>>().join("\n")
}

/// `problems` say why a creature may be missing.
pub fn json(tournaments: &[Tournament], problems: &[Problem]) -> String {
    #[derive(Serialize)]
    struct Whole<'a> {
        format: u32,
        problems: json::Problems<'a>,
        groups: Vec<Group<'a>>,
    }
    #[derive(Serialize)]
    struct Group<'a> {
        game: &'a str,
        stat: &'a str,
        #[serde(skip_serializing_if = "str::is_empty")]
        group: &'a str,
        creatures: Vec<Row<'a>>,
    }
    #[derive(Serialize)]
    struct Row<'a> {
        name: &'a str,
        wins: usize,
        losses: usize,
        as_attacker: &'a Option<Figure>,
        as_target: &'a Option<Figure>,
        against: &'a [Option<Figure>],
    }
    let groups = tournaments.iter().map(|Tournament { game, stat, group, entrants }| {
        let rows = entrants.iter().map(|Entrant { name, wins, losses, as_attacker, as_target, against }| {
            Row { name, wins: *wins, losses: *losses, as_attacker, as_target, against }
        });
        Group { game, stat, group, creatures: rows.collect() }
    });
    let mut out = String::new();
    let whole = Whole { format: json::FORMAT, problems: json::Problems(problems), groups: groups.collect() };
    json::write(&mut out, &whole);
    out + "\n"
}
