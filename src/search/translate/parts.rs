//! Lays out the creature and its parts, and finds parts among one another.

use super::formula::instance;
use super::{Instance, Ratio, Term, Translator, View};
use crate::creature::{Block, granted_parts};
use crate::rulebook::{Expr, ScopeId};
use crate::search::encode::Condition;
use crate::search::plan::{Domain, Entry, Origin, Plan};
use crate::search::solver::{Constraint, Linear, Range, Var};
use crate::source::{normal_name, same_name};
use crate::value::{Tag, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::Rc;

impl<'a> Translator<'_, 'a> {
    /// Gives a plan its variables, and gives its instance. The creature comes first, and is its own parent.
    pub fn lay_out(&mut self, plan: &mut Plan, parent: usize) -> usize {
        self.lay_out_behind(plan, parent, None)
    }

    /// The gate is 0 when the parent is not there.
    fn lay_out_behind(&mut self, plan: &mut Plan, parent: usize, outer_gate: Option<Var>) -> usize {
        let (index, written) = (self.instances.len(), plan.written());
        let copies = if self.view == View::Whole { plan.copies } else { Range::only(1) };
        let own_gate =
            (!copies.is_fixed()).then(|| self.encoder.model.decision(copies, i64::from(written.is_some())));
        let (count, gate) = (own_gate.map_or(copies.lo.into(), Linear::from), own_gate.or(outer_gate));
        plan.count = gate.map_or(count.clone(), Linear::from);
        if plan.follows
            && let Some(&before) = self.instances[parent].parts.last()
            && let Some(before) = self.instances[before].count.as_var()
        {
            self.encoder.model.require(Constraint::when(before, false, count.clone(), Range::at_most(0)));
        }
        let is_present = self.encoder.at_most_zero(count.clone()).not();
        let hides_parts = match plan.origin {
            _ if index == parent && self.view != View::Whole => true,
            Origin::New => plan.granting_entries(self.game).any(|entry| entry.domain.only().is_none()),
            Origin::Written { .. } => plan.regrants,
        };
        let blank = Instance::new(self.game, plan.scope, parent, self.name_of(plan));
        self.instances.push(Instance { written, hides_parts, count, is_present, ..blank });
        if index != parent {
            self.instances[parent].parts.push(index);
        }
        for entry in &mut plan.entries {
            let term = self.variables(entry, gate);
            self.choose(index, entry.slot, term);
        }
        for part in &mut plan.parts {
            self.lay_out_behind(part, index, gate);
        }
        if written.is_none() && !hides_parts && !self.game.scopes[plan.scope].grants.is_empty() {
            let inputs = plan.entries.iter().filter_map(|entry| Some((entry.slot, entry.domain.only()?)));
            self.lay_out_granted(granted_parts(self.game, plan.scope, inputs.collect()), index);
        }
        plan.instance = index;
        index
    }

    fn lay_out_granted(&mut self, mut parts: Vec<Block<'a>>, parent: usize) {
        parts.sort_by_key(|part| part.scope);
        for mut part in parts {
            let (index, inner) = (self.instances.len(), std::mem::take(&mut part.parts));
            let blank = Instance::new(self.game, part.scope, parent, Term::Text(part.name.as_ref().into()));
            self.instances.push(Instance { granted: Some(Rc::new(part)), ..blank });
            self.instances[parent].parts.push(index);
            self.lay_out_granted(inner, index);
        }
    }

    fn variables(&mut self, entry: &mut Entry, gate: Option<Var>) -> Term {
        match &entry.domain {
            _ if let Some(only) = entry.domain.only() => only.into(),
            Domain::OneOf(values) => {
                let hinted = values.iter().position(|&value| value == entry.before);
                entry.first = self.encoder.alternatives(gate, values.len(), hinted);
                let case = |(index, &value): (usize, &Value)| {
                    (Condition::is_one((entry.first + index).into()), value.into())
                };
                self.merge(values.iter().enumerate().map(case).collect())
            }
            &Domain::Whole { range, may_be_blank } => {
                let is_given = may_be_blank.then(|| self.encoder.gated_decision(gate, Range::BINARY, 0));
                entry.first = self.encoder.gated_decision(
                    is_given.or(gate),
                    range,
                    entry.before.as_whole().unwrap_or(0),
                );
                let number = self.number(Some(Ratio::whole(entry.first.into())));
                let is_blank = is_given.map(|var| (Condition::is_one(var.into()).not(), Value::BLANK.into()));
                self.first_of(Vec::from_iter(is_blank), number)
            }
        }
    }

    fn name_of(&self, plan: &Plan) -> Term {
        let phrase = &self.game.scopes[plan.scope].phrase;
        let is_word =
            |entry: &Entry| phrase.iter().any(|&word| self.game.definitions[word].slot == entry.slot);
        match (plan.written(), plan.naming_row(self.game)) {
            (Some(part), _) if !plan.entries.iter().any(is_word) => {
                Term::Text(self.start.evaluator.instances[part].block.name.as_ref().into())
            }
            (None, Some(row)) => Term::Text(self.game.tables.rows[row].name.as_str().into()),
            _ => Term::Given,
        }
    }

    pub(super) fn block(&self, instance: usize) -> Option<&Block<'a>> {
        let Instance { written, granted, .. } = &self.instances[instance];
        written.map(|written| self.start.evaluator.instances[written].block).or(granted.as_deref())
    }

    /// Whether a part is one that every creature starts with, or that a row grants.
    pub fn is_free(&self, instance: usize) -> bool {
        self.block(instance).is_some_and(|block| block.is_starting || block.granted_by.is_some())
    }

    /// Whether an instance stands for more than one part.
    pub(super) fn is_several(&self, instance: usize) -> bool {
        self.way_down(0, instance)
            .into_iter()
            .any(|step| self.encoder.range(&self.instances[step].count).hi > 1)
    }

    /// A part and the parts that it is in, as far as they are inside an instance.
    pub(super) fn way_down(&self, owner: usize, part: usize) -> SmallVec<[usize; 2]> {
        let outwards = std::iter::successors(Some(part), |&part| Some(self.instances[part].parent));
        outwards.take_while(|&part| part != owner && part != self.instances[part].parent).collect()
    }

    /// An instance's parts of one kind, each before those inside it, unless some of them are not laid out.
    pub(super) fn parts(&self, owner: usize, scope: ScopeId, is_deep: bool) -> Option<Vec<usize>> {
        let (Instance { hides_parts: false, parts, .. }, mut found) = (&self.instances[owner], Vec::new())
        else {
            return None;
        };
        for &part in parts {
            found.extend((self.instances[part].scope == scope).then_some(part));
            found.extend(if is_deep { self.parts(part, scope, true)? } else { Vec::new() });
        }
        Some(found)
    }

    pub(super) fn find_part(
        &mut self,
        owner: &Expr,
        scope: ScopeId,
        key: Option<&Expr>,
        is_deep: bool,
    ) -> Term {
        let key = key.map(|key| self.translate(key));
        self.in_instance(owner, |it, owner| {
            let Some(parts) = it.parts(owner, scope, is_deep) else { return Term::Unknown };
            it.map(key.as_ref().unwrap_or(&Value::YES.into()), |it, key| {
                if key.absent().is_some() {
                    return key.clone();
                }
                let mut cases = Vec::new();
                for &part in &parts {
                    let matches = it.matches(part, key);
                    let is_present = Condition::all(
                        it.way_down(owner, part).iter().map(|&step| it.instances[step].is_present.clone()),
                    );
                    cases.push((is_present.and(&matches.when(|it| it.condition().is_none())), Term::Unknown));
                    cases.push((is_present.and(&matches.when_flag(true)), instance(part)));
                }
                it.first_of(cases, Value::BLANK.into())
            })
        })
    }

    /// Whether a part is found by a row or a name. `yes` finds any.
    fn matches(&mut self, part: usize, key: &Term) -> Term {
        match (key, &self.instances[part].name) {
            (Term::Known(Value::YES), _) => key.clone(),
            (Term::Known(row), _) if row.is(Tag::Row) => {
                let word = self.game.scopes[self.instances[part].scope].phrase[0];
                let word = self.read(part, self.game.definitions[word].slot);
                self.map(&word, |_, word| {
                    if word.gravity() > 1 { Term::Unknown } else { Value::flag(word.is_like(key)).into() }
                })
            }
            (Term::Text(a), Term::Text(b)) => Value::flag(same_name(a, b)).into(),
            _ => Term::Unknown,
        }
    }

    /// A term that is alike for all values that are equal, if this is one value.
    pub(super) fn identity(&self, term: &Term) -> Option<Term> {
        match term {
            Term::Text(words) => Some(Term::Text(normal_name(words).into())),
            Term::Known(value) if value.index(Tag::Instance).is_some_and(|it| self.is_several(it)) => None,
            Term::Known(value) if !value.is_absent() && !value.is(Tag::Rows) => {
                Some(value.exact().map_or(*value, Value::from).into())
            }
            _ => None,
        }
    }

    /// It is only known whether there is such a part, not which.
    pub(super) fn earlier_with_same(&mut self, compared: &Expr) -> Term {
        let Instance { parent, scope, .. } = self.instances[self.current];
        let Some(parts) = self.parts(parent, scope, false) else {
            let is_sure = self.view == View::Repeated && !self.start.repeats[scope].are_nested;
            let key = if is_sure { self.translate(compared) } else { Term::Unknown };
            return if self.identity(&key).is_some() && !key.known().is_some_and(|it| it.is(Tag::Instance)) {
                Term::Given
            } else {
                Term::Unknown
            };
        };
        let address = (std::ptr::from_ref(compared).addr(), parent);
        if !self.earlier.contains_key(&address) {
            self.earlier.insert(address, FxHashMap::default());
            let answers = self.repeats(&parts, compared).unwrap_or_default();
            self.earlier.insert(address, parts.into_iter().zip(answers).collect());
        }
        self.earlier[&address].get(&self.current).cloned().unwrap_or(Term::Unknown)
    }

    fn repeats(&mut self, parts: &[usize], compared: &Expr) -> Option<Vec<Term>> {
        let (mut known, mut members) = (Vec::<Term>::new(), Vec::new());
        for &part in parts {
            let key = self.inside(part, Vec::new(), |it| it.translate(compared));
            let mut keys = Vec::new();
            for (when, key) in
                self.spelt_out(&key).cases().filter(|it| !it.1.absent().is_some_and(Value::is_missing))
            {
                let key = self.identity(key).filter(|_| self.spend(1 + known.len() / 16))?;
                let number = known.iter().position(|it| it.is_like(&key)).unwrap_or(known.len());
                known.extend((number == known.len()).then_some(key));
                keys.push((number, when.clone()));
            }
            if self.is_several(part) && self.start.repeats[self.instances[part].scope].are_nested {
                return None;
            }
            members.push((self.instances[part].count.clone(), self.instances[part].is_present.clone(), keys));
        }
        let repeats = self.encoder.repeats(members).into_iter();
        Some(
            repeats.map(|repeats| self.first_of(vec![(repeats, Term::Given)], Value::BLANK.into())).collect(),
        )
    }
}
