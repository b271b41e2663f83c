//! One measure against another. Creatures with the same two values are one point.

use super::{Answer, Workbench, list, page};
use crate::analysis::query::{self, Aspect, Key, Measure, Row, Selection, SortKey};
use crate::eval::Verdict;
use crate::project::Address;
use crate::value::Real;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub struct Query {
    game: String,
    x: String,
    y: String,
    /// The point whose creatures are wanted, by its two values.
    at_x: Option<String>,
    at_y: Option<String>,
    #[serde(default)]
    page: usize,
}

/// Numbers stand at their size, and anything else at its place in the order of all the values.
struct Axis<'a> {
    label: &'a str,
    names: Option<Vec<&'a Key>>,
}

pub fn plot(workbench: &Workbench, query: Query) -> Answer {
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

    let across = Axis::new(&x, points.iter().map(|point| values(point).0));
    let up = Axis::new(&y, points.iter().map(|point| values(point).1));
    let drawn = points.iter().map(|point| {
        let (x, y) = values(point);
        json!({
            "x": across.position(x), "xText": text(x), "y": up.position(y), "yText": text(y),
            "count": point.len(),
            "legal": point.iter().filter(|row| verdicts[row.member].0 == Verdict::Legal).count(),
            "first": Address::of(&bestiary, point[0].member),
        })
    });
    let chosen = points
        .iter()
        .find(|point| query.at_x == text(values(point).0) && query.at_y == text(values(point).1));
    let chosen =
        chosen.map(|point| page(point, query.page, |row| list::row(&project, &bestiary, row.member)));
    Ok(json!({
        "x": across.describe(), "y": up.describe(),
        "points": drawn.collect::<Vec<_>>(), "leftOut": members.len() - rows.len(), "chosen": chosen,
    }))
}

fn values(point: &[Row]) -> (&Key, &Key) {
    (&point[0].keys[0], &point[0].keys[1])
}

fn text(key: &Key) -> Option<String> {
    key.figure.as_ref().map(ToString::to_string)
}

impl<'a> Axis<'a> {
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

    fn describe(&self) -> Value {
        let names = self.names.as_ref().map(|names| names.iter().map(|name| text(name)).collect::<Vec<_>>());
        json!({"label": self.label, "names": names})
    }
}
