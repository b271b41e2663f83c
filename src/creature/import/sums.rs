//! Tells a row of totals or means from a creature that has such a name.

use super::numbers::Notation;
use crate::source::normal_name;
use crate::syntax::spreadsheet::Cell;
use crate::value::Number;

const LABELS: [(&str, Sum); 6] = [
    ("total", Sum::Total),
    ("totals", Sum::Total),
    ("grand total", Sum::Total),
    ("sum", Sum::Total),
    ("average", Sum::Mean),
    ("mean", Sum::Mean),
];
/// How far a spreadsheet's own arithmetic may stray, as a share of the result.
const DRIFT: f64 = 1e-12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sum {
    Total,
    Mean,
}

/// Takes off the last rows that call themselves totals or means. The first row is never one.
pub fn take_claims(rows: &mut Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
    let last = rows.iter().skip(1).rev().take(LABELS.len());
    let count = last.take_while(|row| claim(row).is_some()).count();
    rows.split_off(rows.len() - count)
}

/// Whether each of a row's numbers is what its label says, with either decimal mark.
pub fn adds_up(row: &[Cell], above: &[Vec<Cell>]) -> bool {
    let Some((sum, figures)) = claim(row).filter(|(sum, _)| *sum == Sum::Total || above.len() > 1) else {
        return false;
    };
    ['.', ','].into_iter().any(|mark| figures.iter().all(|figure| is_sum(figure, sum, above, mark)))
}

pub fn is_label(text: &str) -> bool {
    sum_called(text).is_some()
}

fn sum_called(text: &str) -> Option<Sum> {
    let label = normal_name(text);
    LABELS.iter().find(|(known, _)| *known == label.trim_end_matches(':')).map(|(_, sum)| *sum)
}

/// What a row says it is, and its numbers, if it has one label and no other words.
fn claim(row: &[Cell]) -> Option<(Sum, Vec<&Cell>)> {
    let mut words = row.iter().filter(|cell| cell.text.contains(char::is_alphabetic));
    let sum = sum_called(&words.next()?.text)?;
    let figures: Vec<&Cell> = row.iter().filter(|cell| cell.text.contains(char::is_numeric)).collect();
    (words.next().is_none() && !figures.is_empty()).then_some((sum, figures))
}

fn is_sum(figure: &Cell, sum: Sum, above: &[Vec<Cell>], mark: char) -> bool {
    let column = above.iter().filter_map(|row| row.iter().find(|cell| cell.column == figure.column));
    let values: Vec<f64> = column.filter_map(|cell| value(cell, mark)).collect();
    let wanted = values.iter().sum::<f64>() / if sum == Sum::Mean { values.len() as f64 } else { 1.0 };
    let decimals = figure.text.split_once(mark).map_or("", |(_, decimals)| decimals);
    let places =
        decimals.bytes().take_while(u8::is_ascii_digit).count() + 2 * usize::from(figure.text.ends_with('%'));
    // Any middling creature is close to the mean, so a whole number must be exactly that.
    let rounding = if sum == Sum::Mean && places == 0 { 0.0 } else { 0.5 / 10_f64.powf(places as f64) };
    value(figure, mark).is_some_and(|found| (found - wanted).abs() <= rounding + DRIFT * wanted.abs())
}

fn value(cell: &Cell, mark: char) -> Option<f64> {
    let (top, bottom) = Notation::with(mark).spell(&cell.text).ok()?.parse::<Number>().ok()?.terms();
    Some(top as f64 / bottom as f64)
}
