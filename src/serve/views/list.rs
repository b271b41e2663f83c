//! The bestiary as a list: searched, sorted, and a page at a time.

use super::{Answer, CHOICES_LISTED, OfGame, Paged, Standing, Workbench};
use crate::analysis::query::{self, Aspect, Measure, Selection, title};
use crate::creature::Bestiary;
use crate::eval::Verdict;
use crate::project::{Address, Project};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct ListQuery {
    game: String,
    search: Option<String>,
    troubled: Option<bool>,
    /// The measure to show beside each name.
    column: Option<String>,
    /// With none, the creatures stand as in their scripts.
    sort: Option<Sort>,
    descending: Option<bool>,
    page: Option<usize>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
enum Sort {
    Name,
    Verdict,
    Column,
}

#[derive(Serialize, TS)]
pub struct Roster {
    #[serde(flatten)]
    page: Paged<ListRow>,
    legal: usize,
}

#[derive(Serialize, TS)]
pub struct ListRow {
    creature: Address,
    title: Option<String>,
    #[serde(flatten)]
    standing: Standing,
    value: Option<String>,
}

pub fn creatures(workbench: &Workbench, query: ListQuery) -> Answer<Roster> {
    let project = workbench.shown();
    let ((id, game), bestiary, verdicts) =
        (project.game(&query.game)?, project.whole_bestiary(), project.verdicts());
    let measure = query.column.as_deref().map(|key| Measure::find(game, key)).transpose()?;
    let column = measure.as_ref().map(Aspect::Measure);
    let order = match query.sort {
        None => None,
        Some(Sort::Name) => Some(Aspect::Name),
        Some(Sort::Verdict) => Some(Aspect::Trouble),
        Some(Sort::Column) => column,
    };
    let select = |selection: &Selection, members: &[usize]| {
        query::Query::of_selection(selection, game).select(&bestiary, members, verdicts)
    };
    let selection = Selection {
        search: query.search.as_deref().unwrap_or_default(),
        only_troubled: query.troubled == Some(true),
        keys: order.as_slice(),
        reverse: query.descending == Some(true),
    };
    let mut rows = select(&selection, &project.members_of(&bestiary, id));
    selection.put_best_first(&bestiary, &mut rows);
    let page = Paged::of(&rows, query.page, |listed| {
        // The column is worked out only for the page that is sent.
        let alone = select(&Selection { keys: column.as_slice(), ..Selection::default() }, &[listed.member]);
        let figure = alone.iter().flat_map(|row| &row.keys).find_map(|key| key.figure.as_ref());
        ListRow { value: figure.map(ToString::to_string), ..row(&project, &bestiary, listed.member) }
    });
    Ok(Roster { page, legal: rows.iter().filter(|row| verdicts[row.member].0 == Verdict::Legal).count() })
}

/// What a new creature might extend: the archetypes, and then the creatures.
pub fn parents(workbench: &Workbench, query: OfGame) -> Answer<Vec<Address>> {
    let project = workbench.shown();
    let scripts =
        project.scripts_of(project.game(&query.game)?.0).map(|it| &project.scripts.script_set.scripts[it]);
    let mut all: Vec<_> =
        scripts.flat_map(|script| (0..script.len()).map(|index| script.declared(index))).collect();
    all.sort_by_key(|declared| !declared.is_archetype);
    let first = all.into_iter().take(CHOICES_LISTED);
    Ok(first
        .map(|it| Address { file: it.entry.source().name().to_owned(), name: it.name().into_owned() })
        .collect())
}

pub fn row(project: &Project, bestiary: &Bestiary, member: usize) -> ListRow {
    let (creature, standing) = (Address::of(bestiary, member), project.verdicts()[member].into());
    ListRow { creature, title: title(bestiary, member), standing, value: None }
}
