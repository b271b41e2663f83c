//! The count, least, median and most of each column, group by group.

use super::terms::Term;
use super::{Key, Listing, Query};
use crate::diagnostic::Problem;
use crate::value::{Figure, Number, Real};
use rustc_hash::FxHashSet;

const MEASURES: [&str; 7] = ["column", "count", "least", "median", "most", "has_least", "has_most"];

/// A problem for each key whose heading a measure or an earlier key has.
pub fn clashes(keys: &[Term]) -> Vec<Problem> {
    let mut taken = FxHashSet::from_iter(MEASURES);
    keys.iter().filter(|key| !taken.insert(&key.heading)).map(Term::heading_is_taken).collect()
}

/// A line for each column and group. A group is its keys, and its rows in the listing.
pub fn sum_up(query: &Query, listing: &Listing, groups: &[(&[Key], &[u32])]) -> Listing {
    let mut lines = Vec::new();
    for (column, term) in query.columns.iter().enumerate().skip(1) {
        for &(keys, rows) in groups {
            let mut values: Vec<(Number, u32)> =
                rows.iter().filter_map(|&row| Some((listing.cell(row, column)?.measure()?, row))).collect();
            values.sort_by_key(|(value, _)| *value);
            let (Some((least, lowest)), Some((most, highest))) = (values.first(), values.last()) else {
                continue;
            };
            let (below, above) = (values[(values.len() - 1) / 2].0, values[values.len() / 2].0);
            let median = Real::from(below).plus(above.into()).divided_by(2.into()).ok();
            let written = values.iter().filter_map(|&(_, row)| listing.cell(row, column)?.number());
            let notation = written.map(|(_, notation)| notation).max().unwrap_or_default();
            let numbers = [Some((*least).into()), median, Some((*most).into())];
            let keys = keys.iter().map(|key| key.figure.clone());
            lines.push(
                keys.chain([Some(Figure::Text(term.heading.clone()))])
                    .chain([Some(Figure::Number((values.len() as i64).into()))])
                    .chain(numbers.map(|number| number.map(|number| notation.figure(number))))
                    .chain([lowest, highest].map(|&row| listing.cell(row, 0).cloned()))
                    .collect(),
            );
        }
    }
    let headings: Vec<String> =
        query.keys.iter().map(|key| key.heading.clone()).chain(MEASURES.map(str::to_owned)).collect();
    Listing::new(headings, lines)
}
