//! Makes a scope for each kind of part and for the matchup, so that any declaration can name them.

use super::{Declarer, stat_key};
use crate::diagnostic::{Code, quote};
use crate::rulebook::{CREATURE, Scope, ScopeId, ScriptKey, Symbol};
use crate::source::normal_name;
use crate::syntax::formula::Name;
use crate::syntax::rules::{Content, Declaration};

impl<'d> Declarer<'_, 'd> {
    /// Gives each new scope with its declaration, every part after the one that it is declared in.
    pub(super) fn declare_scopes(
        &mut self,
        declarations: &'d [Declaration],
    ) -> Vec<(ScopeId, &'d Declaration)> {
        self.game.scopes.push(Scope {
            name: "creature".to_owned(),
            key: "creature".to_owned(),
            ..Scope::default()
        });
        let mut declared = Vec::new();
        self.add_scopes(CREATURE, declarations, &mut declared);
        for &(part, declaration) in &declared {
            if let Some(Content::Part { owners, .. }) = &declaration.content {
                self.give_owners(part, declaration, owners);
            }
        }
        for scope in self.game.scopes.indices() {
            let mut parts = std::mem::take(&mut self.game.scopes[scope].parts);
            parts.sort_by_key(|&part| &self.game.scopes[part].key);
            self.game.scopes[scope].parts = parts;
        }
        declared
    }

    fn add_scopes(
        &mut self,
        outer: ScopeId,
        body: &'d [Declaration],
        declared: &mut Vec<(ScopeId, &'d Declaration)>,
    ) {
        let mut sorted: Vec<&Declaration> = body.iter().collect();
        sorted.sort_by_cached_key(|it| stat_key(&it.name.text));
        for declaration in sorted {
            let scope = || Scope {
                name: normal_name(&declaration.name.text).into_owned(),
                key: stat_key(&declaration.name.text),
                doc: declaration.doc.clone(),
                place: Some(declaration.place.clone()),
                ..Scope::default()
            };
            match declaration.content {
                Some(Content::Part { once, stacks, ref body, .. }) => {
                    let part = self.game.scopes.push(Scope { parent: Some(outer), once, stacks, ..scope() });
                    self.refer(Symbol::Part(part), declaration.name_place());
                    declared.push((part, declaration));
                    self.add_scopes(part, body, declared);
                }
                Some(Content::Matchup { .. }) if outer == CREATURE => {
                    declared.push((self.game.scopes.push(scope()), declaration))
                }
                _ => {}
            }
        }
    }

    fn give_owners(&mut self, part: ScopeId, declaration: &Declaration, named: &[Name]) {
        let parent = self.game.scopes[part].parent.unwrap_or(CREATURE);
        let mut owners = Vec::from_iter(named.is_empty().then_some(parent));
        for name in named {
            // One that `extend` adds is written in another file.
            let is_here = !name.span.range().is_empty();
            let place = if is_here { declaration.at(name.span) } else { declaration.name_place() };
            match self.game.kind_named(&name.text, CREATURE) {
                _ if parent != CREATURE => {
                    let problem =
                        Code::Syntax.says("a part that names its owners cannot be declared inside another");
                    return self.problems.push(problem.at(place).help("move it out of the braces"));
                }
                Some(owner) => {
                    if is_here && owner != CREATURE {
                        self.refer(Symbol::Part(owner), place);
                    }
                    owners.push(owner);
                }
                None => {
                    let problem =
                        Code::UnknownName.says(format!("{} is no kind of part", quote(&name.text))).at(place);
                    self.problems
                        .push(problem.suggest(&name.text, self.game.scopes.iter().map(|it| &it.key)));
                }
            }
        }
        owners.sort_unstable();
        owners.dedup();
        for &owner in &owners {
            self.game.scopes[owner].parts.push(part);
            self.add_script_key(
                owner,
                &declaration.name.text,
                ScriptKey::Part(part),
                declaration.name_place(),
            );
        }
        self.game.scopes[part].owners = owners;
    }
}
