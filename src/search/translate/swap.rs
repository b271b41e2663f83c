//! Compares a creature with itself after one row is swapped for another.

use super::{Term, Translator};
use crate::rulebook::{Preference, RowId, SlotId};
use crate::search::encode::Condition;
use crate::search::task::Task;
use crate::value::{Comparison, Value};
use std::cmp::Ordering;

impl Translator<'_, '_> {
    /// When giving an instance's slot this row may break a rule, save nothing, or make one of the stats worse.
    /// Whatever is unknown counts as harm.
    pub fn harm_of_swap(
        &mut self,
        task: &Task,
        (instance, slot, row): (usize, SlotId, RowId),
        stats: &[(usize, SlotId, Preference)],
    ) -> Condition {
        let Some(cost) = &self.game.builder.cost else { return Condition::ALWAYS };
        let read = |it: &mut Self| {
            (
                it.formula(cost),
                stats.iter().map(|&(instance, slot, _)| it.read(instance, slot)).collect::<Vec<_>>(),
            )
        };
        let (cost_before, before) = read(self);
        self.choose(instance, slot, Value::from(row).into());
        if instance != 0 {
            self.instances[instance].name = Term::Text(self.game.tables.rows[row].name.as_str().into());
        }
        self.forget();
        let (cost_after, after) = read(self);
        let mut harms = vec![self.may_compare(Comparison::AtLeast, &cost_after, &cost_before)];
        for ((before, after), &(.., way)) in before.iter().zip(&after).zip(stats) {
            harms.push(self.may_compare(
                if way == Preference::High { Comparison::Less } else { Comparison::Greater },
                after,
                before,
            ));
        }
        self.is_wary = true;
        self.breaches(task, 0, &mut |_, breach, _| harms.push(breach));
        Condition::any(harms)
    }

    /// Drops all that has been worked out, so that the formulas run again.
    fn forget(&mut self) {
        self.earlier.clear();
        for instance in &mut self.instances {
            instance.slots.fill(None);
            instance.chosen.iter().for_each(|(slot, term)| instance.slots[slot.index()] = Some(term.clone()));
        }
    }

    /// When two terms compare so, or cannot be shown not to. Rolls compare by their means.
    fn may_compare(&mut self, comparison: Comparison, a: &Term, b: &Term) -> Condition {
        let (a, b) = (self.summed(a), self.summed(b));
        let (tables, mut conditions) = (&self.game.tables, Vec::new());
        let measure = |term: &Term| tables.figure(term.known()?)?.measure();
        for ((a_holds, a), (b_holds, b)) in a.cases().flat_map(|a| b.cases().map(move |b| (a, b))) {
            let holds = match (
                measure(a).zip(measure(b)),
                a.ratio().zip(b.ratio()),
                a.condition().zip(b.condition()),
            ) {
                (Some((a, b)), ..) => Condition::Fixed(comparison.holds(a.cmp(&b))),
                (_, Some((a, b)), _) => self.ordered(comparison, a, b).unwrap_or(Condition::ALWAYS),
                (.., Some((a, b))) => Condition::any([a.and(&b.not()), b.and(&a.not())]),
                _ => Condition::Fixed(!(a.is_fixed() && a.is_like(b)) || comparison.holds(Ordering::Equal)),
            };
            conditions.push(Condition::all([a_holds.clone(), b_holds.clone(), holds]));
        }
        Condition::any(conditions)
    }
}
