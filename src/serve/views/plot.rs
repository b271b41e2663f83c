//! One measure against another. Creatures with the same two values are one point.

use super::measure::{Measure, Sample};
use super::{Answer, Workbench, list, page};
use crate::eval::Verdict;
use crate::project::Address;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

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
    names: Option<Vec<&'a Sample>>,
}

pub fn plot(workbench: &Workbench, query: Query) -> Answer {
    let project = workbench.shown();
    let ((index, game), bestiary) = (project.game(&query.game)?, project.whole_bestiary());
    let (x, y) = (Measure::find(game, &query.x)?, Measure::find(game, &query.y)?);
    let members = project.members_of(&bestiary, index);
    let locate = |&member: &usize| Some(((x.read(&bestiary, member)?, y.read(&bestiary, member)?), member));
    let located: Vec<_> = members.par_iter().filter_map(locate).collect();
    let left_out = members.len() - located.len();
    let mut points: BTreeMap<(Sample, Sample), Vec<usize>> = BTreeMap::new();
    located.into_iter().for_each(|(at, member)| points.entry(at).or_default().push(member));

    let across = Axis::new(&x, points.keys().map(|(x, _)| x));
    let up = Axis::new(&y, points.keys().map(|(_, y)| y));
    let drawn = points.iter().map(|((x, y), members)| {
        json!({
            "x": across.position(x), "xText": x.text, "y": up.position(y), "yText": y.text,
            "count": members.len(),
            "legal": members.iter().filter(|&&member| project.verdicts()[member].0 == Verdict::Legal).count(),
            "first": Address::of(&bestiary, members[0]),
        })
    });
    let is_chosen = |(x, y): &(Sample, Sample)| {
        query.at_x.as_ref() == Some(&x.text) && query.at_y.as_ref() == Some(&y.text)
    };
    let chosen = points.iter().find(|(at, _)| is_chosen(at));
    let chosen =
        chosen.map(|(_, members)| page(members, query.page, |&it| list::row(&project, &bestiary, it)));
    Ok(json!({
        "x": across.describe(), "y": up.describe(),
        "points": drawn.collect::<Vec<_>>(), "leftOut": left_out, "chosen": chosen,
    }))
}

impl<'a> Axis<'a> {
    fn new(measure: &'a Measure, samples: impl Iterator<Item = &'a Sample>) -> Self {
        let names = (!measure.numeric).then(|| samples.collect::<BTreeSet<_>>().into_iter().collect());
        Self { label: &measure.label, names }
    }

    fn position(&self, sample: &Sample) -> f64 {
        let among = |names: &Vec<&Sample>| names.partition_point(|name| *name < sample) as f64;
        self.names.as_ref().map(among).or(sample.position()).unwrap_or_default()
    }

    fn describe(&self) -> Value {
        let names = self.names.as_ref().map(|names| names.iter().map(|name| &name.text).collect::<Vec<_>>());
        json!({"label": self.label, "names": names})
    }
}
