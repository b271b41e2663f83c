//! The parser of rules and formulas, and its errors in a designer's words.

use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::source::{Place, Source, Span};
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pair;
use std::iter::Peekable;
use std::sync::Arc;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/text.pest"]
#[grammar = "../grammar/formula.pest"]
#[grammar = "../grammar/rules.pest"]
struct RulesParser;

pub type Tree<'s> = Pair<'s, Rule>;

/// Enough for pest to reach past the nesting limit, on any thread and in any build.
const PARSER_STACK: usize = 16 << 20;

/// Runs `read` with enough stack for the most deeply nested text that is allowed.
pub fn with_room<T>(read: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(PARSER_STACK / 4, PARSER_STACK, read)
}

pub fn parse(rule: Rule, source: &Arc<Source>, span: Span) -> Result<Tree<'_>, Problem> {
    let error = match RulesParser::parse(rule, source.slice(span)).map(|mut trees| trees.next()) {
        Ok(Some(tree)) => return Ok(tree),
        Ok(None) => return Err(Code::Syntax.says("nothing is written here").at(Place::new(source, span))),
        Err(error) => error,
    };
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let ErrorVariant::ParsingError { positives, .. } = error.variant else {
        return Err(too_deep(Place::new(source, Span { start: span.start, end: span.start })));
    };
    let (before, rest) = source.slice(span).split_at(offset);
    let word = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().filter(|word| !word.is_empty());
    let found = word.unwrap_or(&rest[..rest.ceil_char_boundary(1)]);
    let (found, place) = match found {
        "" => ("the end".to_owned(), &before[before.trim_end().len()..][..0]),
        "\n" | "\r" => ("the end of the line".to_owned(), &found[..0]),
        _ => (quote(found), found),
    };
    let problem = Code::Syntax.says(format!("expected {}, and found {found}", expectation(&positives)));
    Err(problem.at(Place::new(source, Span::of(place, source.text()))))
}

pub fn too_deep(place: Place) -> Problem {
    let problem = Code::TooLarge.says(format!("this is nested more than {} deep", limits::NESTING));
    problem.at(place).help("give some of the steps names of their own, with `let`")
}

/// The children of a tree, read from left to right.
pub struct Children<'s>(Peekable<pest::iterators::Pairs<'s, Rule>>);

impl<'s> Children<'s> {
    pub fn of(tree: Tree<'s>) -> Self {
        Self(tree.into_inner().peekable())
    }

    /// The next child, if it is of this rule.
    pub fn take(&mut self, rule: Rule) -> Option<Tree<'s>> {
        self.0.next_if(|tree| tree.as_rule() == rule)
    }

    pub fn skip_if(&mut self, rule: Rule) -> bool {
        self.take(rule).is_some()
    }

    /// The child after a word or sign, if that comes next.
    pub fn after(&mut self, marker: Rule) -> Option<Tree<'s>> {
        self.take(marker).and_then(|_| self.0.next())
    }

    /// The next child, which the grammar requires.
    pub fn required(&mut self) -> Tree<'s> {
        self.0.next().expect("the grammar requires another child")
    }

    /// The required child after the next, which is a word or sign.
    pub fn second(&mut self) -> Tree<'s> {
        self.required();
        self.required()
    }

    /// The remaining children that are of this rule.
    pub fn all(self, rule: Rule) -> impl Iterator<Item = Tree<'s>> {
        self.0.filter(move |tree| tree.as_rule() == rule)
    }

    pub fn optional(&mut self) -> Option<Tree<'s>> {
        self.0.next()
    }
}

fn expectation(rules: &[Rule]) -> String {
    let mut words: Vec<&str> = rules.iter().filter_map(|&rule| designers_word(rule)).collect();
    // A value may start with a sign or a bracket, which only distracts.
    if words.contains(&VALUE) {
        words.retain(|word| !matches!(*word, OPERATOR | NAME | TEXT | "`(`"));
    } else if words.contains(&OPERATOR) {
        words.retain(|word| !matches!(*word, "`(`" | "`in`"));
    }
    words.sort_by_key(|word| (*word == OPERATOR, !word.starts_with('`'), *word));
    words.dedup();
    match words.split_last() {
        None => "something else".to_owned(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    }
}

const VALUE: &str = "a value";
const NAME: &str = "a name";
const TEXT: &str = "text in quotes";
const OPERATOR: &str = "more of the formula";

fn designers_word(rule: Rule) -> Option<&'static str> {
    use Rule as R;
    Some(match rule {
        R::conditional
        | R::either
        | R::both
        | R::denial
        | R::comparison
        | R::fallback
        | R::sum
        | R::product
        | R::signed
        | R::lookup
        | R::number
        | R::dice
        | R::spot
        | R::lone_formula => VALUE,
        R::plus
        | R::minus
        | R::times
        | R::divide
        | R::caret
        | R::comparator
        | R::and
        | R::or
        | R::is
        | R::otherwise
        | R::dot
        | R::open_square => OPERATOR,
        R::name | R::word | R::pattern | R::field | R::parameter => NAME,
        R::declaration | R::declaration_start | R::next_declaration => {
            "a declaration such as `input`, `stat`, `let` or `error`"
        }
        R::text | R::wording => TEXT,
        R::code => "a code such as `too-heavy`",
        R::end_quote | R::end_curly_quote => "a closing quote",
        R::EOI => "the end",
        R::equals => "`=`",
        R::colon => "`:`",
        R::comma => "`,`",
        R::open_round => "`(`",
        R::close_round => "`)`",
        R::close_square => "`]`",
        R::open_brace | R::entries => "`{`",
        R::close_brace => "`}`",
        R::then => "`then`",
        R::else_ => "`else`",
        R::when => "`when`",
        R::for_ => "`for each`",
        R::in_ => "`in`",
        R::given => "`given`",
        R::at => "`at`",
        R::of => "`of`",
        R::showing => "`showing`",
        R::show => "`show`",
        R::title => "`title`",
        R::section_style => "`section`, `list`, `grid`",
        R::input_ => "`input`",
        R::let_ => "`let`",
        R::stat => "`stat`",
        R::part_ => "`part`",
        R::table_ => "`table`",
        R::warning => "`error`, `warning`",
        _ => return None,
    })
}
