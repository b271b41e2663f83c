//! Gives every declared name its scope and slots, before any formula is compiled.

mod definitions;
mod names;
mod references;
mod scopes;

use crate::syntax::formula::Each;
pub use names::{fill_pattern, fits_pattern, stat_key};

use super::compile::Pending;
use super::overlay::unmatched;
use super::{CREATURE, DefinitionId, Game, Named, Role, ScopeId, Type};
use crate::diagnostic::{Code, Problem, quote};
use crate::source::{NameMap, same_name};
use crate::syntax::rules::{Category, Change, Content, Declaration, Field};
use index_vec::IndexVec;

pub struct Declarer<'a, 'd> {
    pub game: &'a mut Game,
    pub problems: &'a mut Vec<Problem>,
    /// For each definition, its formula.
    pub formulas: IndexVec<DefinitionId, Option<Pending>>,
    /// Checks, layouts and the like, which are compiled once all names are known.
    pub later: Vec<(ScopeId, &'d Declaration)>,
    slots: usize,
}

impl<'a, 'd> Declarer<'a, 'd> {
    pub fn new(game: &'a mut Game, problems: &'a mut Vec<Problem>) -> Self {
        Self { game, problems, formulas: IndexVec::new(), later: Vec::new(), slots: 0 }
    }

    pub fn declare_game(&mut self, declarations: &'d [Declaration]) -> Result<(), Problem> {
        let scopes = self.declare_scopes(declarations);
        self.declare_body(CREATURE, declarations)?;
        for (scope, declaration) in scopes {
            match &declaration.content {
                Some(Content::Part { phrase, body, .. }) => self.declare_part(scope, phrase, body)?,
                Some(Content::Matchup { each, body }) => {
                    self.declare_matchup(scope, declaration, each.as_ref(), body)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn declare_body(&mut self, scope: ScopeId, body: &'d [Declaration]) -> Result<(), Problem> {
        let is_input = |declaration: &&Declaration| declaration.category == Category::Input;
        let mut sorted: Vec<&Declaration> = body.iter().collect();
        // Inputs keep their order, for forms. All else goes by name, so that moving it changes no output.
        sorted.sort_by_cached_key(|it| (!is_input(it), (!is_input(it)).then(|| stat_key(&it.name.text))));
        let mut stand_ins: Vec<&Declaration> =
            body.iter().filter(|it| matches!(it.change, Change::Remove | Change::Replace)).collect();
        let mut overridden = NameMap::default();
        for declaration in &stand_ins {
            overridden.insert(&declaration.name.text, ());
        }
        for declaration in sorted {
            let Some(content) = &declaration.content else { continue };
            let is_top_level = scope == CREATURE;
            match content {
                Content::Input { field, shown } => {
                    let input = self.declare_input(scope, field, declaration.place.clone())?;
                    if *shown {
                        self.name_stats(input, &[], &overridden, &mut stand_ins);
                    }
                }
                Content::Definition(definition) => {
                    let id = self.declare_definition(scope, declaration, definition)?;
                    if definition.is_stat {
                        let except = self.exceptions(id, declaration, definition.keys.as_ref());
                        self.name_stats(id, &except, &overridden, &mut stand_ins);
                    }
                }
                Content::Part { .. } | Content::Grant { .. }
                    if !is_top_level && self.game.scopes[scope].parent.is_none() =>
                {
                    self.report_misplaced(scope, declaration)
                }
                Content::Part { .. } => {}
                Content::Matchup { .. } if is_top_level => {}
                Content::Check(_) | Content::Grant { .. } => self.later.push((scope, declaration)),
                Content::Table(fields) if is_top_level => self.refer_to_table(declaration, fields),
                _ if is_top_level => self.later.push((scope, declaration)),
                _ => self.report_misplaced(scope, declaration),
            }
        }
        let stats = || self.game.scopes[scope].stats.iter().map(|stat| &stat.key);
        let others = || {
            stand_ins.iter().map(|it| {
                unmatched(it).suggest(&it.name.text, stats().filter(|key| !same_name(key, &it.name.text)))
            })
        };
        self.problems.extend(others());
        Ok(())
    }

    fn report_misplaced(&mut self, scope: ScopeId, declaration: &Declaration) {
        let problem =
            Code::Syntax.says(format!("this cannot stand inside {}", quote(&self.game.scopes[scope].name)));
        self.problems.push(problem.at(declaration.name_place()).help("move it out of the braces"));
    }

    fn declare_matchup(
        &mut self,
        matchup: ScopeId,
        declaration: &'d Declaration,
        each: Option<&Each>,
        body: &'d [Declaration],
    ) -> Result<(), Problem> {
        let parties = [("attacker", Type::Instance(CREATURE)), ("target", Type::Instance(CREATURE))];
        for (name, ty) in parties.into_iter().chain(each.map(|each| (&*each.item.text, Type::Unknown))) {
            let party =
                self.add(matchup, name, Role::Party, ty, None, (String::new(), declaration.name_place()))?;
            self.name(Named { definition: party, position: None }, name);
        }
        self.later.push((matchup, declaration));
        self.declare_body(matchup, body)
    }

    fn declare_part(
        &mut self,
        part: ScopeId,
        phrase: &[Field],
        body: &'d [Declaration],
    ) -> Result<(), Problem> {
        for field in phrase {
            if field.keys.is_some() {
                self.problems.push(
                    Code::Syntax
                        .says("a group cannot be part of a phrase")
                        .at(field.place.clone())
                        .help("declare it as an `input` inside the braces"),
                );
            }
            let input = self.declare_input(part, field, field.place.clone())?;
            self.game.scopes[part].phrase.push(input);
        }
        self.declare_body(part, body)
    }
}
