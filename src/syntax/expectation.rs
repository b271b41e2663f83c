//! A syntax error of rules or a formula, in a designer's words.

use super::grammar::{Rule, starts_declaration};
use super::habits;
use crate::diagnostic::{Code, Problem, closest, quote};
use crate::source::{Place, Span};

const FIRST_WORDS: [&str; 13] = [
    "input", "shown", "stat", "let", "error", "warning", "part", "table", "matchup", "layout", "extend",
    "replace", "remove",
];

/// `offset` is where in `parsed` one of these rules should have matched.
pub fn explain(rules: &[Rule], parsed: Place, offset: usize) -> Problem {
    let (before, rest) = parsed.text().split_at(offset);
    let word = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().filter(|word| !word.is_empty());
    let found = word.unwrap_or(&rest[..rest.ceil_char_boundary(1)]);
    let starts_line = before.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']) || before.is_empty();
    let expected = expectation(rules);
    let at = |text: &str| Place::new(&parsed.source, Span::of(text, parsed.source.text()));
    // What is missing belongs at the end of the last thing written, not before the next.
    if found.is_empty() || starts_line && !before.trim().is_empty() && starts_declaration(rest) {
        let mut lines = before.rsplit(['\n', '\r']).map(str::trim);
        let last = lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or(before);
        return Code::Syntax.says(format!("expected {expected} after this")).at(at(&last[last.len()..]));
    } else if matches!(found, "\n" | "\r") {
        return Code::Syntax
            .says(format!("expected {expected} before the end of the line"))
            .at(at(&found[..0]));
    }
    let problem = Code::Syntax.says(format!("expected {expected}, and found {}", quote(found))).at(at(found));
    if let Some(advice) = habits::advice(before, rest) {
        return problem.help(advice);
    }
    let follows_word = before.trim_end_matches(' ').ends_with(char::is_alphabetic);
    match word {
        Some(word) if starts_line && closest(word, FIRST_WORDS).is_some() => {
            problem.suggest(word, FIRST_WORDS)
        }
        Some(_) if starts_line && expected.contains(DECLARATION) => {
            problem.help("a declaration starts with a word such as `input`, `stat`, `let` or `error`")
        }
        Some(word)
            if follows_word && word.starts_with(char::is_alphabetic) && !expected.contains("`when`") =>
        {
            problem.help("if these words are one name, join them with an underscore")
        }
        _ => problem,
    }
}

fn expectation(rules: &[Rule]) -> String {
    let mut words: Vec<&str> = rules.iter().filter_map(|&rule| designers_word(rule)).collect();
    // Much could follow at any point. Only what is most likely to be missing helps.
    if words.contains(&VALUE) {
        words.retain(|word| !matches!(*word, OPERATOR | NAME | TEXT | "`(`"));
    } else if words.contains(&OPERATOR) {
        let is_open = words.iter().any(|word| matches!(*word, "`)`" | "`]`" | "`then`" | "`else`"));
        let ends_here = is_open || words.iter().any(|word| matches!(*word, DECLARATION | "the end" | "`}`"));
        words.retain(|word| {
            !(matches!(*word, "`(`" | "`in`" | "the end")
                || *word == "`when`" && ends_here
                || *word == OPERATOR && is_open)
        });
    }
    words.sort_by_key(|word| (!word.starts_with('`'), *word != OPERATOR, *word));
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
const OPERATOR: &str = "an operator such as `+`";
const DECLARATION: &str = "a new declaration";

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
        | R::list
        | R::lookup
        | R::number
        | R::dice
        | R::highlight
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
        R::declaration | R::declaration_start | R::next_declaration => DECLARATION,
        R::text | R::wording => TEXT,
        R::granted => "an input and a column, as in `kind.bonuses`",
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
        R::like => "`like`",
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
