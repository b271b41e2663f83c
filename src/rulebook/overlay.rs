//! Lays one folder's declarations over those it inherits. Their order in the files never matters.

use crate::diagnostic::{Code, Problem, quote};
use crate::source::{Place, Span, normal_name, same_name};
use crate::syntax::formula::Name;
use crate::syntax::rules::{Category, Change, Content, Declaration};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

type Identity = (Category, String);

/// Afterwards, a declaration that still says `replace` or `remove` is a `let` or `stat` that
/// matched nothing. It may yet match one stat of those that are made for each row.
pub fn overlay(merged: &mut Vec<Declaration>, mut incoming: Vec<Declaration>, problems: &mut Vec<Problem>) {
    incoming.sort_by_key(|declaration| declaration.change);
    let mut layer = Layer {
        held: Vec::new(),
        index: FxHashMap::default(),
        changed: FxHashMap::default(),
        bodies: BTreeMap::new(),
        problems,
    };
    for declaration in merged.drain(..) {
        layer.hold(declaration);
    }
    for declaration in incoming {
        layer.apply(declaration);
    }
    // All that one folder says about a part is merged at once.
    for (position, body) in layer.bodies {
        if let Some(held) = layer.held[position].as_mut().and_then(body_of) {
            overlay(held, body, layer.problems);
        }
    }
    merged.extend(layer.held.into_iter().flatten());
}

struct Layer<'a> {
    held: Vec<Option<Declaration>>,
    index: FxHashMap<Identity, Vec<usize>>,
    /// What this folder has changed so far.
    changed: FxHashMap<(Identity, Change), Place>,
    bodies: BTreeMap<usize, Vec<Declaration>>,
    problems: &'a mut Vec<Problem>,
}

impl Layer<'_> {
    fn apply(&mut self, mut new: Declaration) {
        let identity = identity(&new);
        let earlier = self.changed.insert((identity.clone(), new.change), new.name_place());
        let may_repeat = new.category == Category::Check
            || new.change == Change::Extend
                && !matches!(new.category, Category::Layout | Category::Beginning);
        if let Some(earlier) = earlier.as_ref().filter(|_| !may_repeat) {
            return self
                .problems
                .push(duplicate(&new, earlier.clone()).help("keep one of them, or rename one"));
        }
        let existing = self.index.get(&identity).and_then(|positions| positions.first().copied());
        // A game has one matchup, so writing another can only mean to replace it.
        if (new.category, new.change) == (Category::Matchup, Change::Add) && existing.is_some() {
            new.change = Change::Replace;
        }
        match (new.change, existing) {
            (Change::Remove, _) if new.category == Category::Check => {
                let inside = self
                    .held
                    .iter_mut()
                    .flatten()
                    .filter_map(body_of)
                    .fold(false, |found, body| remove_checks(body, &new.name.text) | found);
                if !self.release(&identity) && !inside && earlier.is_none() {
                    self.report_unmatched(&new);
                }
            }
            (Change::Replace, _) if earlier.is_some() => self.add(new),
            (Change::Remove | Change::Replace, None) if new.category == Category::Definition => {
                self.hold(new)
            }
            (Change::Remove | Change::Replace | Change::Extend, None) => self.report_unmatched(&new),
            (Change::Remove | Change::Replace, Some(position)) => {
                let stands_in =
                    self.held[position].as_ref().is_some_and(|held| held.change == Change::Replace);
                self.release(&identity);
                if stands_in {
                    self.hold(new);
                } else if new.change == Change::Replace {
                    self.add(new);
                }
            }
            (Change::Add, Some(position)) if new.category != Category::Check => {
                let inherited =
                    self.held[position].as_ref().map_or_else(|| new.name_place(), Declaration::name_place);
                self.problems
                    .push(duplicate(&new, inherited).help("to take its place, start this with `replace`"));
            }
            (Change::Add, _) => self.add(new),
            (Change::Extend, Some(position)) => match (
                new.content.as_mut(),
                self.held[position].as_mut().and_then(|held| held.content.as_mut()),
            ) {
                (Some(Content::Table(more)), Some(Content::Table(fields))) => fields.append(more),
                (
                    Some(Content::Part { phrase, owners, once: false, stacks, body }),
                    Some(Content::Part { owners: held, stacks: stacked, .. }),
                ) if phrase.is_empty() => {
                    if !owners.is_empty() && held.is_empty() {
                        held.push(Name { text: "creature".to_owned(), span: Span::default() });
                    }
                    // The names are in another file, so they keep no place in this one.
                    held.extend(owners.drain(..).map(|owner| Name { span: Span::default(), ..owner }));
                    *stacked |= *stacks;
                    self.bodies.entry(position).or_default().append(body)
                }
                (Some(Content::Matchup { each: None, body }), _) => {
                    self.bodies.entry(position).or_default().append(body)
                }
                (Some(Content::Layout { .. } | Content::Beginning(_)), _) => self.hold(new),
                _ => {
                    let problem =
                        Code::Syntax.says("`extend` only adds to what is inside braces").at(new.name_place());
                    self.problems.push(problem.help("use `replace` to change anything else"));
                }
            },
        }
    }

    fn add(&mut self, mut new: Declaration) {
        if let Some(body) = body_of(&mut new) {
            self.bodies.insert(self.held.len(), std::mem::take(body));
        }
        self.hold(Declaration { change: Change::Add, ..new });
    }

    fn hold(&mut self, declaration: Declaration) {
        self.index.entry(identity(&declaration)).or_default().push(self.held.len());
        self.held.push(Some(declaration));
    }

    fn release(&mut self, identity: &Identity) -> bool {
        self.index
            .remove(identity)
            .map(|positions| positions.into_iter().for_each(|position| self.held[position] = None))
            .is_some()
    }

    fn report_unmatched(&mut self, new: &Declaration) {
        let alike = self.held.iter().flatten().filter(|held| held.category == new.category);
        self.problems.push(unmatched(new).suggest(&new.name.text, alike.map(|held| &held.name.text)));
    }
}

pub fn unmatched(declaration: &Declaration) -> Problem {
    let verb = match declaration.change {
        Change::Remove => "remove",
        Change::Extend => "extend",
        Change::Add | Change::Replace => "replace",
    };
    Code::UnknownName
        .says(format!("there is no {} here to {verb}", quote(&declaration.name.text)))
        .at(declaration.name_place())
}

fn duplicate(new: &Declaration, first: Place) -> Problem {
    Code::Duplicate
        .says(format!("{} is declared twice", quote(&new.name.text)))
        .at(new.name_place())
        .label(first, "also here")
}

fn identity(declaration: &Declaration) -> Identity {
    (declaration.category, normal_name(&declaration.name.text).into_owned())
}

fn body_of(declaration: &mut Declaration) -> Option<&mut Vec<Declaration>> {
    match declaration.content.as_mut()? {
        Content::Part { body, .. } | Content::Matchup { body, .. } => Some(body),
        _ => None,
    }
}

fn remove_checks(body: &mut Vec<Declaration>, code: &str) -> bool {
    let before = body.len();
    body.retain(|held| held.category != Category::Check || !same_name(&held.name.text, code));
    let found = body.len() < before;
    body.iter_mut().filter_map(body_of).fold(found, |found, inner| remove_checks(inner, code) | found)
}
