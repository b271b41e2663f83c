//! One creature, as the terms of a query read it.

use super::selection::searchable;
use super::terms::{Reading, Term};
use super::{Key, SortKey};
use crate::analysis::triage::is_troubled;
use crate::creature::{Bestiary, Creature};
use crate::eval::{Evaluator, NoTrace, ROOT, Tally, Verdict};
use crate::rulebook::RowId;
use crate::value::{Figure, Value};

pub struct Subject<'a> {
    pub bestiary: &'a Bestiary<'a>,
    pub member: usize,
    /// Which of the query's games it has.
    pub game: usize,
    pub verdict: Verdict,
    pub tally: Tally,
    /// There is none if the creature cannot be read, or no term needs one.
    pub evaluator: Option<Evaluator<'a, NoTrace>>,
}

/// The line under a creature's name in its stat block.
pub fn title(bestiary: &Bestiary, member: usize) -> Option<String> {
    lazy_evaluator(&bestiary.creature(member).ok()?).stat_block(ROOT).title
}

/// It works out only what it is asked for.
pub fn lazy_evaluator<'a>(creature: &'a Creature<'a>) -> Evaluator<'a, NoTrace> {
    let mut evaluator = Evaluator::new(creature.game);
    evaluator.add(creature);
    evaluator
}

impl<'a> Subject<'a> {
    pub fn figure(&mut self, term: &'a Term) -> Option<Figure> {
        self.read(term).0
    }

    pub fn key(&mut self, term: &'a Term) -> Key {
        let (figure, position) = self.read(term);
        Key { order: SortKey::of(position, figure.as_ref()), figure }
    }

    /// A term's figure and, if that names a row, its place among the rows.
    fn read(&mut self, term: &'a Term) -> (Option<Figure>, Option<usize>) {
        let Some(reading) = &term.readings[self.game] else { return (None, None) };
        match self.value(reading).zip(self.evaluator.as_ref()) {
            Some((value, evaluator)) => (evaluator.figure(value), value.as_row().map(RowId::index)),
            None => (self.fact(reading), None),
        }
    }

    /// What the rules work out.
    fn value(&mut self, reading: &'a Reading) -> Option<Value> {
        match reading {
            Reading::Formula(formula) => Some(self.evaluator.as_mut()?.evaluate(ROOT, formula)),
            Reading::Slot(slot) => Some(self.evaluator.as_mut()?.read(ROOT, *slot)),
            _ => None,
        }
    }

    /// What can be asked of a creature of any game.
    fn fact(&mut self, reading: &Reading) -> Option<Figure> {
        let declared = self.bestiary.declared(self.member);
        let file = declared.entry.source().name();
        Some(match reading {
            Reading::Formula(..) | Reading::Slot(_) => return None,
            Reading::Name => Figure::Text(declared.name().into_owned()),
            Reading::Game => Figure::Text(self.bestiary.game_name(self.member).to_owned()),
            Reading::File => Figure::Text(file.to_owned()),
            Reading::Notes => Figure::Text(
                self.evaluator.as_ref()?.instances[ROOT].block.remarks().notes.as_deref()?.to_owned(),
            ),
            Reading::Legal(wanted) => Figure::Flag((self.verdict == Verdict::Legal) == *wanted),
            Reading::Troubled => Figure::Flag(self.verdict != Verdict::Legal || is_troubled(self.tally)),
            Reading::Soundness => Figure::Number(match self.verdict {
                Verdict::Unreadable => 0.into(),
                Verdict::Illegal => 1.into(),
                Verdict::Legal if is_troubled(self.tally) => 2.into(),
                Verdict::Legal => 3.into(),
            }),
            Reading::Mentions(words) => {
                let title = self.evaluator.as_mut().and_then(|evaluator| evaluator.stat_block(ROOT).title);
                let text = format!("{} {} {file}", declared.name(), title.unwrap_or_default());
                let text = searchable(&text);
                Figure::Flag(words.split(' ').all(|word| text.contains(word)))
            }
        })
    }
}
