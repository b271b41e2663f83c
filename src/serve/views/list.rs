//! The bestiary as a list: searched, sorted, and a page at a time.

use super::{Answer, Workbench, page};
use crate::analysis::query::{self, Aspect, Measure, Selection, title};
use crate::creature::Bestiary;
use crate::eval::Verdict;
use crate::project::{Address, Project};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Query {
    game: String,
    search: String,
    troubled: bool,
    /// The measure to show beside each name.
    column: Option<String>,
    sort: Sort,
    descending: bool,
    page: usize,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sort {
    /// As in the scripts.
    #[default]
    File,
    Name,
    Verdict,
    Column,
}

pub fn creatures(workbench: &Workbench, query: Query) -> Answer {
    let project = workbench.shown();
    let ((id, game), bestiary, verdicts) =
        (project.game(&query.game)?, project.whole_bestiary(), project.verdicts());
    let measure = query.column.as_deref().map(|key| Measure::find(game, key)).transpose()?;
    let column = measure.as_ref().map(Aspect::Measure);
    let order = match query.sort {
        Sort::File => None,
        Sort::Name => Some(Aspect::Name),
        Sort::Verdict => Some(Aspect::Trouble),
        Sort::Column => column,
    };
    let select = |selection, members: &[usize]| {
        query::Query::of_selection(&selection, game).select(&bestiary, members, verdicts)
    };
    let selection = Selection {
        search: &query.search,
        only_troubled: query.troubled,
        keys: order.as_slice(),
        reverse: query.descending,
    };
    let rows = select(selection, &project.members_of(&bestiary, id));
    let mut list = page(&rows, query.page, |listed| {
        // The column is worked out only for the page that is sent.
        let alone = select(Selection { keys: column.as_slice(), ..Selection::default() }, &[listed.member]);
        let figure = alone.iter().flat_map(|row| &row.keys).find_map(|key| key.figure.as_ref());
        let mut row = row(&project, &bestiary, listed.member);
        row["value"] = json!(figure.map(ToString::to_string));
        row
    });
    list["legal"] = json!(rows.iter().filter(|row| verdicts[row.member].0 == Verdict::Legal).count());
    Ok(list)
}

pub fn row(project: &Project, bestiary: &Bestiary, member: usize) -> Value {
    let (verdict, tally) = project.verdicts()[member];
    json!({
        "creature": Address::of(bestiary, member),
        "title": title(bestiary, member),
        "verdict": verdict.word(),
        "warnings": tally.warnings,
    })
}
