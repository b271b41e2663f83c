//! A creature's stats and inputs, as columns of the list and axes of the plot.

use crate::creature::Bestiary;
use crate::diagnostic::{Code, Problem, quote};
use crate::eval::{Evaluator, NoTrace};
use crate::rulebook::{CREATURE, Game, Op, SlotId, Type};
use crate::source::title_case;
use crate::value::{Figure, Number};
use serde::Serialize;

#[derive(Serialize)]
pub struct Measure {
    /// A stat and an input may share a name, so an input's starts with `input.`.
    pub id: String,
    pub label: String,
    /// `Stats`, `Inputs`, or the name of a group of inputs.
    group: String,
    pub numeric: bool,
    /// Whether every script has to give it, which makes it a fair first axis.
    required: bool,
    /// Its place among the stats that the game's stat block shows plainly.
    prominence: Option<usize>,
    #[serde(skip)]
    slot: SlotId,
}

/// One creature's value of a measure.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample {
    /// A number, the average of a roll, or a row's place in its table.
    pub size: Option<Number>,
    pub text: String,
}

impl Measure {
    pub fn all(game: &Game) -> Vec<Self> {
        let creature = &game.scopes[CREATURE];
        let lines: Vec<_> = game.layout.sections.iter().flat_map(|section| &section.lines).collect();
        let measure = |id: String, label: String, group: &str, slot: SlotId| {
            let definition = creature.slots[slot].definition;
            Self {
                id,
                label,
                group: group.to_owned(),
                numeric: matches!(game.definitions[definition].ty, Type::Integer | Type::Number | Type::Dice),
                required: creature.required.contains(&definition),
                prominence: lines
                    .iter()
                    .position(|line| matches!(line.value.op, Op::Slot(shown) if shown == slot)),
                slot,
            }
        };
        let stats = creature
            .stats
            .iter()
            .map(|stat| measure(stat.key.clone(), stat.label.clone(), "Stats", stat.slot));
        let inputs = creature.slots.iter_enumerated().filter_map(|(index, slot)| {
            let input =
                Some(&game.definitions[slot.definition]).filter(|it| it.is_input() && !slot.is_stat)?;
            let (id, name) = (format!("input.{}", game.slot_name(CREATURE, index)), title_case(&input.name));
            Some(match slot.row {
                Some(row) => measure(id, format!("{name}: {}", game.tables.rows[row].name), &name, index),
                None => measure(id, name, "Inputs", index),
            })
        });
        stats.chain(inputs).collect()
    }

    pub fn find(game: &Game, id: &str) -> Result<Self, Problem> {
        let found = Self::all(game).into_iter().find(|measure| measure.id == id);
        found.ok_or_else(|| Code::UnknownName.says(format!("{} is not a stat or an input", quote(id))))
    }

    /// There is none if it does not apply, or the creature cannot be read.
    pub fn read(&self, bestiary: &Bestiary, member: usize) -> Option<Sample> {
        let creature = bestiary.creature(member).ok()?;
        let mut evaluator = Evaluator::<NoTrace>::new(creature.game);
        let instance = evaluator.add(&creature);
        let value = evaluator.read(instance, self.slot);
        let sample = Sample::of(&evaluator.figure(value)?);
        let position = value.as_row().map(|row| Number::from(creature.game.tables.rows[row].position as i64));
        Some(Sample { size: position.or(sample.size), ..sample })
    }
}

impl Sample {
    pub fn of(figure: &Figure) -> Self {
        Self { size: figure.measure(), text: figure.to_string() }
    }

    /// Only for drawing.
    pub fn position(&self) -> Option<f64> {
        self.size.map(Number::terms).map(|(top, bottom)| top as f64 / bottom as f64)
    }
}
