//! Narrows a plan by looking at the creature alone, and at each part alone, and lists the forms of new parts.
//!
//! The bounds that follow from the checks are found here, so a game need not repeat them.

use super::plan::{Domain, Entry, Plan};
use super::solver::{Model, Range, Solver, Var};
use super::space::Space;
use super::start::Start;
use super::task::Task;
use super::translate::{Translator, View};
use crate::eval::ROOT;
use crate::limits;
use crate::rulebook::ScopeId;

/// How many parts of one form get open inputs of their own, if the game sets no limit; and if it does.
const USUAL_COPIES: i64 = 3;
const MOST_COPIES: i64 = 12;
/// The most values of a position that each get a form.
const POSITIONS: usize = 64;

/// The creature with every part that it may have, unless no build can be legal.
pub fn survey<'a>(space: &Space<'_, 'a>, start: &mut Start<'a>) -> Option<Plan> {
    let mut root = space.written(start, ROOT, 0);
    let mut parts = std::mem::take(&mut root.parts);
    narrow_creature(space.task, start, &mut root)?;
    let mut surveyor = Surveyor { task: space.task, start, root };
    for part in &mut parts {
        let has_entries = part.all_entries().next().is_some();
        if has_entries && !surveyor.narrow(part, View::Alone) {
            (part.copies.lo == 0).then(|| part.rule_out())?;
        }
    }
    for scope in space.kinds() {
        let written = parts.iter().filter(|part| part.scope == scope && part.copies.lo == 0).count();
        let most = space.count(scope, written).hi;
        if let Some(blank) = space.new_part(surveyor.start, scope).filter(|_| most > 0) {
            for form in surveyor.forms(blank) {
                surveyor.add_copies(form, most, &mut parts);
            }
        }
    }
    parts.sort_by_key(|part| part.scope);
    Some(Plan { parts, ..surveyor.root })
}

/// For the creature's own inputs, whatever its parts.
pub fn narrow_creature<'a>(task: &Task<'a>, start: &mut Start<'a>, root: &mut Plan) -> Option<()> {
    has_values(root).then_some(())?;
    let mut translator = Translator::new(start, View::Alone);
    translator.lay_out(root, 0);
    translator.require_conditions(task);
    translator.require_legal(task, 0);
    let ranges = narrowest(&translator.encoder.finish(), root)?;
    root.narrow(&ranges);
    Some(())
}

/// The ranges that a model leaves, unless it leaves none. A bound may hold for each row of an input in turn.
pub fn narrowest(model: &Model, root: &Plan) -> Option<Vec<Range>> {
    let solver = Solver::new(model, &[], []);
    let mut domains = solver.start()?;
    for entry in &root.entries {
        let is_bounded = || model.decisions.iter().all(|&var| domains.of(var).is_bounded());
        if let Domain::OneOf(values) = &entry.domain
            && (2..=POSITIONS).contains(&values.len())
            && !is_bounded()
        {
            domains
                .probe(&(0..values.len()).map(|it| entry.first + it).collect::<Vec<Var>>())
                .then_some(())?;
        }
    }
    Some(domains.ranges)
}

fn has_values(plan: &Plan) -> bool {
    plan.all_entries().all(|(_, entry)| entry.domain != Domain::OneOf(Vec::new()))
}

struct Surveyor<'s, 'a> {
    task: &'s Task<'a>,
    start: &'s mut Start<'a>,
    /// The creature, with no parts.
    root: Plan,
}

impl Surveyor<'_, '_> {
    /// Gives whether the part can be legal.
    fn narrow(&mut self, part: &mut Plan, view: View) -> bool {
        if !has_values(part) {
            return false;
        }
        let mut translator = Translator::new(self.start, view);
        translator.lay_out(&mut self.root, 0);
        let first = translator.lay_out(part, 0);
        translator.require_legal(self.task, first);
        let model = translator.encoder.finish();
        let ranges = if model.is_impossible { None } else { narrowest(&model, part) };
        ranges.map(|ranges| part.narrow(&ranges)).is_some()
    }

    /// A form for each row, flag and position makes most of a part's formulas constants. A phrase of several
    /// words would have too many, and stays open.
    fn forms(&mut self, blank: Plan) -> Vec<Plan> {
        let (game, scope) = (self.task.creature.game, blank.scope);
        let mut forms = vec![blank];
        if game.scopes[scope].phrase.len() <= 1 {
            forms = split(forms, limits::PART_FORMS, |entry| matches!(entry.domain, Domain::OneOf(_)));
        }
        forms.retain_mut(|form| self.narrow(form, View::Alone));
        if game.scopes[scope].phrase.len() <= 1 {
            forms = split(forms, POSITIONS, |entry| self.is_position(scope, entry));
        }
        forms
    }

    fn is_position(&self, scope: ScopeId, entry: &Entry) -> bool {
        self.start.repeats[scope]
            .inputs
            .contains(&self.task.creature.game.scopes[scope].slots[entry.slot].definition)
    }

    fn add_copies(&mut self, form: Plan, most: i64, parts: &mut Vec<Plan>) {
        let are_sought = self.start.repeats[form.scope].are_sought;
        let has_one_key =
            form.entries.iter().all(|it| it.domain.only().is_some() || !self.is_position(form.scope, it));
        let is_unique =
            most == 1 || are_sought && has_one_key && !self.narrow(&mut form.clone(), View::Repeated);
        let first = Plan { copies: Range::BINARY, ..form };
        if is_unique {
            parts.push(first);
        } else if first.is_open() {
            let count = if most == i64::MAX { USUAL_COPIES } else { most.min(MOST_COPIES) };
            let copy = |index| Plan {
                follows: index > 1,
                is_last_tried: index == count && count < most,
                ..first.clone()
            };
            parts.extend((1..=count).map(copy));
        } else if are_sought {
            // The first differs from all the others in having no earlier one.
            parts.extend([first.clone(), Plan { copies: Range::new(0, most), follows: true, ..first }]);
        } else {
            parts.push(Plan { copies: Range::new(0, most), ..first });
        }
    }
}

/// A form for each value of the entries that are picked and have no more than so many, within the limit.
fn split(mut forms: Vec<Plan>, most: usize, picks: impl Fn(&Entry) -> bool) -> Vec<Plan> {
    loop {
        let choice_in = |form: &Plan| {
            let open =
                form.entries.iter().enumerate().filter(|it| it.1.domain.only().is_none() && picks(it.1));
            open.filter_map(|(index, entry)| Some((index, entry.domain.values(most)?))).next()
        };
        let choices: Vec<_> = forms.iter().map(choice_in).collect();
        let count: usize = choices.iter().map(|choice| choice.as_ref().map_or(1, |it| it.1.len())).sum();
        if count > limits::PART_FORMS || choices.iter().all(Option::is_none) {
            return forms;
        }
        let mut next = Vec::with_capacity(count);
        for (mut form, choice) in forms.into_iter().zip(choices) {
            let Some((index, values)) = choice else {
                next.push(form);
                continue;
            };
            for value in values {
                form.entries[index].domain = Domain::OneOf(vec![value]);
                next.push(form.clone());
            }
        }
        forms = next;
    }
}
