//! The formulas of a question, compiled for each game.

use super::measures::prominence;
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{CREATURE, Expr, Game, Op, SlotId, Type, stat_key};
use crate::source::{Place, Source, Span, normal_name, same_name, trim_blanks};
use crate::syntax::{quoted, split_outside_brackets};
use crate::value::Value;

/// A column, a condition, or something to sort by.
pub struct Term {
    /// A name in `snake_case`, or else the formula as it was written.
    pub heading: String,
    /// One for each game, if it suits that game.
    pub readings: Vec<Option<Reading>>,
    /// Whether it sorts with the most first.
    pub is_descending: bool,
    place: Place,
}

pub enum Reading {
    Formula(Expr),
    Name,
    /// Whether being legal is what is asked.
    Legal(bool),
    Game,
    File,
    Notes,
    Slot(SlotId),
    /// Whether it has a problem.
    Troubled,
    /// A number that is lower the worse its problems are.
    Soundness,
    /// Whether its name, title line and file hold all of these words between them.
    Mentions(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Condition,
    Column,
    Order,
}

type Compiled<T> = Result<T, Vec<Problem>>;

impl Term {
    /// The terms of one argument. Commas separate them, and each may end in `as` and a heading.
    pub fn parse_all(flag: &str, argument: &str, games: &[&Game], purpose: Purpose) -> Vec<Compiled<Self>> {
        let wanted = (purpose == Purpose::Condition).then_some(Type::Flag);
        let source = Source::argument(flag, argument);
        let terms = split_outside_brackets(source.text(), ",").into_iter().map(trim_blanks);
        let parse = |written: &str| {
            let (formula, heading) = match split_outside_brackets(written, " as ")[..] {
                [formula, heading] => (trim_blanks(formula), Some(trim_blanks(heading).trim_matches('"'))),
                _ => (written, None),
            };
            let compile =
                |formula| Self::compile(Place::new(&source, Span::of(formula, source.text())), games, wanted);
            // Only a number can be negated, but anything can be sorted the other way.
            let term = match (compile(formula), formula.strip_prefix(['-', '−', '–'])) {
                (Err(_), Some(rest)) if purpose == Purpose::Order => {
                    Self { is_descending: true, ..compile(trim_blanks(rest))? }
                }
                (term, _) => term?,
            };
            Ok(Self { heading: heading.map_or(term.heading, str::to_owned), ..term })
        };
        terms
            .enumerate()
            .filter(|(index, term)| *index == 0 || !term.is_empty())
            .map(|(_, term)| parse(term))
            .collect()
    }

    pub fn name(games: &[&Game]) -> Self {
        let readings = games.iter().map(|_| Some(Reading::Name)).collect();
        Self { heading: "name".to_owned(), readings, is_descending: false, place: made_up("name") }
    }

    /// A term that nobody typed, for a query of one game.
    pub fn plain(reading: Reading) -> Self {
        Self {
            heading: String::new(),
            readings: vec![Some(reading)],
            is_descending: false,
            place: made_up(""),
        }
    }

    pub fn needs_evaluator(&self) -> bool {
        let needs_one = |it: &Reading| {
            matches!(it, Reading::Formula(..) | Reading::Slot(_) | Reading::Notes | Reading::Mentions(_))
        };
        self.readings.iter().flatten().any(needs_one)
    }

    /// The inputs that a script must give, and then the stats, in the order of the stat block.
    pub fn usual(games: &[&Game]) -> impl Iterator<Item = Self> {
        let names = games.iter().flat_map(|game| {
            let scope = &game.scopes[CREATURE];
            let mut stats: Vec<_> = scope.stats.iter().collect();
            stats.sort_by_cached_key(|stat| prominence(game, stat.slot).unwrap_or(usize::MAX));
            let inputs = scope.required.iter().map(|&input| &game.definitions[input].name);
            inputs.chain(stats.into_iter().map(|stat| &stat.key))
        });
        names.filter_map(|name| Self::compile(made_up(name), games, None).ok())
    }

    /// The columns that show why a creature matches or sorts as it does: the values that the term names.
    pub fn ingredients(&self, games: &[&Game]) -> Vec<Self> {
        let is_named = |name: &&str| games.iter().any(|game| own_name(game, name).is_some());
        let outside_text = self.place.text().split('"').step_by(2);
        let words =
            outside_text.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.'));
        let is_one_name = Some(self.place.text()).filter(is_named);
        let names = is_one_name.into_iter().chain(words.filter(|_| is_one_name.is_none()).filter(is_named));
        names.filter_map(|name| Self::compile(made_up(name), games, None).ok()).collect()
    }

    /// Why the term has no least, median or most.
    pub fn why_not_a_measure(&self) -> Option<Problem> {
        let is_measure = |reading: &Reading| {
            matches!(reading, Reading::Formula(Expr { ty: Type::Number | Type::Dice, .. }))
        };
        let problem =
            Code::WrongType.says(format!("{} is not a number, so it has no median", quote(&self.heading)));
        (!self.readings.iter().flatten().any(is_measure) && !self.readings.is_empty())
            .then(|| problem.at(self.place.clone()).help("group by it instead, or leave it out"))
    }

    /// Why an earlier column with this heading cannot stand for this one.
    pub fn clash_with(&self, earlier: &Self) -> Option<Problem> {
        (!same_name(self.place.text(), earlier.place.text())).then(|| self.heading_is_taken())
    }

    pub fn heading_is_taken(&self) -> Problem {
        let problem = Code::Duplicate.says(format!("two columns are called {}", quote(&self.heading)));
        problem.at(self.place.clone()).help("give this one another heading, after `as`")
    }

    fn compile(place: Place, games: &[&Game], wanted: Option<Type>) -> Compiled<Self> {
        let results: Vec<_> = games.iter().map(|game| read(game, &place, wanted)).collect();
        if results.iter().all(Result::is_err) && !games.is_empty() {
            let nearest = results.into_iter().filter_map(Result::err).min_by_key(|problems| {
                (problems.len(), !problems.iter().any(|problem| problem.replacement.is_some()))
            });
            return Err(nearest.unwrap_or_default());
        }
        let written = place.text();
        let is_name = written.chars().all(|c| c.is_alphanumeric() || c == '_')
            || games.iter().any(|game| own_name(game, written).is_some());
        let heading = if is_name { stat_key(written) } else { written.to_owned() };
        Ok(Self {
            heading,
            readings: results.into_iter().map(Result::ok).collect(),
            is_descending: false,
            place,
        })
    }
}

fn made_up(formula: &str) -> Place {
    Place::whole(&Source::new("a column", formula))
}

/// The formula for a stat, an input, a group's key or a kind of part, spelt as a script or `--with` may.
fn own_name(game: &Game, written: &str) -> Option<String> {
    let scope = &game.scopes[CREATURE];
    let is_subtraction =
        || written.contains(['-', '−', '–']) && game.compile(CREATURE, &made_up(written), None).is_ok();
    if written.starts_with(|c: char| !c.is_alphabetic()) || is_subtraction() {
        return None;
    } else if let Some(stat) = scope.stat(written) {
        return Some(stat.key.clone());
    } else if let Some(part) = scope.part(written) {
        return Some(format!("join(it for each it in {})", game.scopes[part].key));
    }
    let (name, key) = written.split_once('.').map_or((written, None), |(name, key)| (name, Some(key)));
    let input = &game.definitions[scope.input(name)?];
    match (input.keys, key) {
        (None, None) => Some(input.name.clone()),
        (Some(table), Some(key)) => {
            let row = &game.tables.rows[game.tables.find(table, key)?].name;
            Some(format!("{}[{}]", input.name, quoted(row)))
        }
        _ => None,
    }
}

fn read(game: &Game, place: &Place, wanted: Option<Type>) -> Compiled<Reading> {
    let own = own_name(game, place.text()).map(|formula| made_up(&formula));
    let by_name = own.and_then(|own| game.compile(CREATURE, &own, wanted).ok());
    match (by_name.map_or_else(|| game.compile(CREATURE, place, wanted), Ok), &*normal_name(place.text())) {
        (Ok(formula), _) => {
            // A value that a creature lacks is an empty cell here, and no mistake.
            let blank = formula.with(Op::Constant(Value::BLANK));
            Ok(Reading::Formula(formula.with(Op::Otherwise(Box::new([formula.clone(), blank])))))
        }
        (Err(_), "legal") => Ok(Reading::Legal(true)),
        (Err(_), "not legal") => Ok(Reading::Legal(false)),
        (Err(_), "game") if wanted.is_none() => Ok(Reading::Game),
        (Err(_), "file") if wanted.is_none() => Ok(Reading::File),
        (Err(_), "notes") if wanted.is_none() => Ok(Reading::Notes),
        (Err(problems), _) => Err(problems),
    }
}
