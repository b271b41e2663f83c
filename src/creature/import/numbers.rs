//! Numbers as spreadsheets save them: with either decimal mark, in thousands, or turned into dates.

use crate::diagnostic::{Code, Problem, quote};
use crate::syntax::spreadsheet::{Cell, CellKind};
use crate::value::Number;
use std::ops::RangeInclusive;

/// How the months start in English, German, French, Spanish, Italian, Portuguese and Dutch.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec mär mrz mai okt dez fév avr jui aoû déc \
                      ene abr ago dic gen mag giu lug set ott fev out mrt mei";
/// The years 2000 to 2049, as a spreadsheet counts days.
const DAY_COUNTS: RangeInclusive<i64> = 36_526..=54_788;
/// Past this, a decimal reads better than its fraction.
const LARGEST_DENOMINATOR: i64 = 64;

/// The decimal mark of a sheet, as far as it is known.
#[derive(Clone, Copy)]
pub struct Notation {
    mark: Option<char>,
}

impl Notation {
    /// `stated` is the user's word, and `columns` hold the sheet's numbers.
    pub fn of(stated: Option<char>, separator: u8, columns: &[Vec<&Cell>]) -> Self {
        let (usual, thousands) = if separator == b';' { (',', '.') } else { ('.', ',') };
        let cells = columns
            .iter()
            .flatten()
            .filter(|cell| cell.kind == CellKind::Text && cell.text.contains(['.', ',']));
        let mut marks = cells.filter_map(|cell| mark_shown_by(&cell.text));
        // `5,900` beside `450` is no decimal: a spreadsheet pads all of a column's decimals, or none.
        let has_thousands = |column: &Vec<&Cell>| {
            column.iter().any(|cell| cell.text.contains(thousands) && cell.text.ends_with('0'))
                && column.iter().any(|cell| cell.text.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let mark = stated.or_else(|| match marks.next() {
            Some(first) => marks.all(|mark| mark == first).then_some(first),
            None => columns.iter().any(has_thousands).then_some(usual),
        });
        Self { mark }
    }

    pub fn with(mark: char) -> Self {
        Self { mark: Some(mark) }
    }

    /// A workbook's own numbers are in no doubt.
    pub fn for_cell(self, cell: &Cell) -> Self {
        if cell.kind == CellKind::Number { Self::with('.') } else { self }
    }

    /// A cell as a script spells it. Text that is no number comes back as it is.
    pub fn spell(self, text: &str) -> Result<String, Problem> {
        if let Some(number) = read_formatted(text) {
            return Ok(number.to_string());
        } else if let Some(problem) = aside_problem(text) {
            return Err(problem);
        } else if is_date(text) {
            return Err(date_problem(text));
        }
        let plain = match (read(text, '.'), read(text, ',')) {
            (Some(point), Some(comma)) if point != comma => match self.mark {
                Some(',') => comma,
                None => {
                    let message = format!("{} could be {point} or {comma}", quote(text));
                    let help = "say which sign this sheet puts before decimals: `--decimal point` or `--decimal comma`";
                    return Err(Code::BadValue.says(message).help(help));
                }
                Some(_) => point,
            },
            (point, comma) => point.or(comma).unwrap_or_else(|| text.to_owned()),
        };
        let short = plain.parse::<Number>().ok().filter(|number| number.terms().1 <= LARGEST_DENOMINATOR);
        Ok(short.map_or(plain, |number| number.to_string()))
    }
}

/// Whether a cell may be a date whose format was then cleared.
pub fn is_day_count(text: &str) -> bool {
    text.len() == 5 && text.parse().is_ok_and(|days| DAY_COUNTS.contains(&days))
}

pub fn date_problem(text: &str) -> Problem {
    Code::BadValue
        .says(format!("{} is a date: the spreadsheet probably made it from a fraction", quote(text)))
        .help("format that column as text and type the fraction again, or type a decimal such as 0.25")
}

/// `14 (+2)` and `45 (6d10 + 12)`, as books print a number with what follows from it.
fn aside_problem(text: &str) -> Option<Problem> {
    let (number, aside) = text.strip_suffix(')')?.split_once('(')?;
    let number = number.trim();
    number.parse::<Number>().is_ok().then(|| {
        Code::BadValue.says(format!("{} is a number with a remark in brackets", quote(text))).help(format!(
            "keep only `{number}`; if the rules work {} out, an `expect` column can pin it",
            quote(aside)
        ))
    })
}

/// The decimal mark that a cell gives away, as `0,25` and `1,000,000` do and `1,125` does not.
fn mark_shown_by(text: &str) -> Option<char> {
    match (read(text, '.'), read(text, ',')) {
        (Some(_), None) => Some('.'),
        (None, Some(_)) => Some(','),
        _ => None,
    }
}

/// `1.8E+03`, and an accountant's `(2)`.
fn read_formatted(text: &str) -> Option<Number> {
    if let Some(owed) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        return Number::from(0).minus(owed.parse::<u32>().ok().map(i64::from)?.into()).ok();
    }
    let (digits, exponent) = text.split_once(['e', 'E'])?;
    let scale = Number::from(10).raised_to(exponent.parse::<i64>().ok()?.into()).ok()?;
    digits.replace(',', ".").parse::<Number>().ok()?.times(scale).ok()
}

/// The number with a point for its decimal mark and nothing between its thousands, if it can be read so.
fn read(text: &str, mark: char) -> Option<String> {
    let unsigned = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
    let digits = unsigned.strip_suffix('%').unwrap_or(unsigned).trim_end();
    let (whole, decimals) = digits.split_once(mark).unwrap_or((digits, ""));
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '.' | ',' | '\'' | '’') && c != mark;
    let groups: Vec<&str> = whole.split(is_gap).collect();
    let is_grouped = |first: &str, rest: &[&str]| {
        (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.iter().all(|group| group.len() == 3)
    };
    let fits = groups.iter().chain([&decimals]).all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (groups.len() == 1 || is_grouped(groups[0], &groups[1..]));
    let (sign, percent) =
        (&text[..text.len() - unsigned.len()], if unsigned.ends_with('%') { "%" } else { "" });
    let point = if decimals.is_empty() { "" } else { "." };
    (fits && digits.len() > usize::from(digits.contains(mark)))
        .then(|| [sign, &groups.concat(), point, decimals, percent].concat())
}

/// `8-Jan`, `1/8/2027`, `08.01.`, `01/08` and `1月8日`, but not `1-3/8` or `1.000.000`.
fn is_date(text: &str) -> bool {
    let numbers: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let is_month = |word: &str| MONTHS.split(' ').any(|month| word.to_lowercase().starts_with(month));
    let has_month = text.split(|c: char| !c.is_alphabetic()).any(|word| !word.is_empty() && is_month(word));
    let is_padded = |number: &str| number.len() == 2 && number.starts_with('0');
    match numbers[..] {
        [] => false,
        _ if has_month || text.contains(['月', '월']) => true,
        [first, second] => {
            second.len() <= 2
                && (is_padded(first) || text.ends_with('.') || is_padded(second) && text.contains('/'))
        }
        [_, second, _, ..] => {
            second.len() <= 2 && ['/', '-', '.'].iter().any(|&sign| text.matches(sign).count() == 2)
        }
        [_] => false,
    }
}
