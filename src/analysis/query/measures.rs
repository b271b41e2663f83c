//! A creature's stats and inputs, as a list to choose columns and axes from.

use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{CREATURE, Game, Op, SlotId, Type};
use crate::source::title_case;

pub struct Measure {
    /// Tells it from the game's other measures. A stat and an input may share a name.
    pub key: String,
    pub label: String,
    pub kind: MeasureKind,
    pub is_numeric: bool,
    /// Whether every script has to give it.
    pub is_required: bool,
    /// Its place among the values that the game's stat block shows plainly.
    pub prominence: Option<usize>,
    pub(super) slot: SlotId,
}

pub enum MeasureKind {
    Stat,
    Input,
    /// One key of the group of inputs that has this label.
    InGroup(String),
}

impl Measure {
    /// The stats, and then the inputs.
    pub fn all(game: &Game) -> Vec<Self> {
        let creature = &game.scopes[CREATURE];
        let measure = |key, label, kind, slot: SlotId| {
            let definition = creature.slots[slot].definition;
            let is_numeric =
                matches!(game.definitions[definition].ty, Type::Integer | Type::Number | Type::Dice);
            let is_required = creature.required.contains(&definition);
            Self { key, label, kind, is_numeric, is_required, prominence: prominence(game, slot), slot }
        };
        let stats = creature.stats.iter();
        let mut all: Vec<Self> = stats
            .map(|stat| measure(stat.key.clone(), stat.label.clone(), MeasureKind::Stat, stat.slot))
            .collect();
        for (id, slot) in creature.slots.iter_enumerated() {
            let input = &game.definitions[slot.definition];
            if !input.is_input() || slot.is_stat {
                continue;
            }
            let (key, name) = (format!("input.{}", game.slot_name(CREATURE, id)), title_case(&input.name));
            all.push(match slot.row {
                Some(row) => measure(
                    key,
                    format!("{name}: {}", game.tables.rows[row].name),
                    MeasureKind::InGroup(name),
                    id,
                ),
                None => measure(key, name, MeasureKind::Input, id),
            });
        }
        all
    }

    pub fn find(game: &Game, key: &str) -> Result<Self, Problem> {
        let found = Self::all(game).into_iter().find(|measure| measure.key == key);
        found.ok_or_else(|| Code::UnknownName.says(format!("{} is not a stat or an input", quote(key))))
    }
}

/// The line of the stat block that shows a slot plainly.
pub(super) fn prominence(game: &Game, slot: SlotId) -> Option<usize> {
    let mut lines = game.layout.sections.iter().flat_map(|section| &section.lines);
    lines.position(|line| matches!(line.value.op, Op::Slot(shown) if shown == slot))
}
