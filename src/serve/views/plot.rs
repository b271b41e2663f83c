//! One measure against another. Creatures with the same two values are one point.

use super::list::{self, ListRow};
use super::{Answer, Paged, Workbench};
use crate::analysis::query::{self, Aspect, Key, Measure, Row, Selection, SortKey};
use crate::eval::Verdict;
use crate::project::Address;
use crate::value::Real;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct PlotQuery {
    game: String,
    x: String,
    y: String,
    /// The points whose creatures are wanted, by their places among the points, with commas between.
    points: Option<String>,
    page: Option<usize>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Plot {
    x: Axis,
    y: Axis,
    points: Vec<Point>,
    left_out: usize,
    chosen: Option<Paged<ListRow>>,
}

#[derive(Serialize, TS)]
struct Axis {
    label: String,
    names: Option<Vec<String>>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Point {
    x: f64,
    y: f64,
    x_text: String,
    y_text: String,
    count: usize,
    legal: usize,
    first: Address,
}

/// Numbers stand at their size, and anything else at its place in the order of all the values.
struct Scale<'a> {
    label: &'a str,
    names: Option<Vec<&'a Key>>,
}

pub fn plot(workbench: &Workbench, query: PlotQuery) -> Answer<Plot> {
    let project = workbench.shown();
    let ((id, game), bestiary, verdicts) =
        (project.game(&query.game)?, project.whole_bestiary(), project.verdicts());
    let (x, y) = (Measure::find(game, &query.x)?, Measure::find(game, &query.y)?);
    let keys = [&x, &y].map(Aspect::Measure);
    let by_point = query::Query::of_selection(&Selection { keys: &keys, ..Selection::default() }, game);
    let members = project.members_of(&bestiary, id);
    let mut rows = by_point.select(&bestiary, &members, verdicts);
    rows.retain(|row| row.keys.iter().all(|key| key.figure.is_some()));
    let points = by_point.groups(&rows);

    let across = Scale::new(&x, points.iter().map(|point| values(point).0));
    let up = Scale::new(&y, points.iter().map(|point| values(point).1));
    let drawn = points.iter().map(|point| {
        let (x, y) = values(point);
        Point {
            x: across.position(x),
            y: up.position(y),
            x_text: text(x),
            y_text: text(y),
            count: point.len(),
            legal: point.iter().filter(|row| verdicts[row.member].0 == Verdict::Legal).count(),
            first: Address::of(&bestiary, point[0].member),
        }
    });
    let chosen = query.points.map(|wanted| {
        let wanted = wanted.split(',').filter_map(|at| points.get(at.parse::<usize>().ok()?));
        let mut members: Vec<usize> = wanted.flat_map(|point| *point).map(|row| row.member).collect();
        members.sort_by_key(|&member| verdicts[member].0 == Verdict::Legal);
        Paged::of(&members, query.page, |&member| list::row(&project, &bestiary, member))
    });
    Ok(Plot {
        x: across.axis(),
        y: up.axis(),
        points: drawn.collect(),
        left_out: members.len() - rows.len(),
        chosen,
    })
}

fn values(point: &[Row]) -> (&Key, &Key) {
    (&point[0].keys[0], &point[0].keys[1])
}

fn text(key: &Key) -> String {
    key.figure.as_ref().map(ToString::to_string).unwrap_or_default()
}

impl<'a> Scale<'a> {
    fn new(measure: &'a Measure, keys: impl Iterator<Item = &'a Key>) -> Self {
        let distinct =
            || keys.map(|key| (&key.order, key)).collect::<BTreeMap<_, _>>().into_values().collect();
        Self { label: &measure.label, names: (!measure.is_numeric).then(distinct) }
    }

    fn position(&self, key: &Key) -> f64 {
        match (&self.names, &key.order) {
            (Some(names), order) => names.partition_point(|name| name.order < *order) as f64,
            (None, SortKey::Number(size)) => Real::from(*size).to_f64(),
            (None, _) => 0.0,
        }
    }

    fn axis(&self) -> Axis {
        let names = self.names.as_ref().map(|names| names.iter().map(|name| text(name)).collect());
        Axis { label: self.label.to_owned(), names }
    }
}
