//! The names in a game's own files.

use super::mention::Setting;
use super::{Finder, Kind, Name};
use crate::rulebook::{CREATURE, Folder, ScopeId};
use crate::syntax::rules::{Category, Content, Declaration};

impl Finder<'_> {
    /// The folders are those that the game was made from. A place may be found more than once.
    pub fn in_game(&mut self, folders: &[Folder]) {
        let game = self.game;
        self.note_references(&game.references);
        game.beginning.iter().for_each(|piece| self.in_block(CREATURE, piece.entries(), None));
        for folder in folders {
            for (_, source) in folder.with_ending(&["rules"]) {
                self.in_declarations(&Declaration::parse_all(source).0, CREATURE);
            }
            folder.with_ending(&["yaml", "yml"]).for_each(|(name, source)| self.in_yaml(name, source));
        }
    }

    /// The compiler never meets the name after `remove` or `extend`, which overlays have dealt with.
    fn in_declarations(&mut self, declarations: &[Declaration], scope: ScopeId) {
        let (game, outer) = (self.game, Name::part(self.game, scope));
        for declaration in declarations {
            let written = &declaration.name.text;
            let name = match declaration.category {
                Category::Table => Some(Name::top(Kind::Table, written)),
                Category::Input => Some(outer.inside(Kind::Input, written)),
                Category::Definition => Some(outer.inside(Kind::Value, written)),
                Category::Part => Some(outer.inside(Kind::Part, written)),
                _ => None,
            };
            name.into_iter().for_each(|name| self.note(name, declaration.name_place(), Setting::Rules));
            match &declaration.content {
                Some(Content::Part { owners, body, .. }) => {
                    for owner in owners {
                        if let Some(kind) =
                            game.kind_named(&owner.text, scope).filter(|&kind| kind != CREATURE)
                        {
                            self.note(Name::part(game, kind), declaration.at(owner.span), Setting::Rules);
                        }
                    }
                    game.kind_named(written, scope)
                        .into_iter()
                        .for_each(|kind| self.in_declarations(body, kind));
                }
                Some(Content::Matchup { body, .. }) => {
                    game.matchup.iter().for_each(|matchup| self.in_declarations(body, matchup.scope))
                }
                _ => {}
            }
        }
    }
}
