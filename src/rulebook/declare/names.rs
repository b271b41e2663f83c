//! Enters names for scripts, formulas and reports, and refuses those that are taken.

use super::Declarer;
use crate::diagnostic::{Code, quote};
use crate::rulebook::{CREATURE, Definition, DefinitionId, Named, RowId, ScopeId, ScriptKey, SlotId, Stat};
use crate::source::{NameMap, Place, normal_name, same_name, title_case};
use crate::syntax::rules::Declaration;

/// The keys that scripts keep for themselves.
const SCRIPT_WORDS: [&str; 9] =
    ["use", "import", "archetype", "creature", "extends", "without", "notes", "expect", "waive"];

/// `{realm}_size` and `Mental` give `Mental_size`.
pub fn fill_pattern(pattern: &str, row: &str) -> String {
    match (pattern.split_once('{'), pattern.split_once('}')) {
        (Some((before, _)), Some((_, after))) => format!("{before}{row}{after}"),
        _ => row.to_owned(),
    }
}

/// Whether some row would make this name of a pattern. A pattern with no braces is a name itself.
pub fn fits_pattern(pattern: &str, name: &str) -> bool {
    let name = normal_name(name);
    match (pattern.split_once('{'), pattern.split_once('}')) {
        (Some((before, _)), Some((_, after))) => {
            name.starts_with(&*normal_name(before)) && name.ends_with(&*normal_name(after))
        }
        _ => same_name(pattern, &name),
    }
}

pub fn stat_key(name: &str) -> String {
    normal_name(name).replace(' ', "_")
}

impl Declarer<'_, '_> {
    pub(super) fn add_script_key(&mut self, scope: ScopeId, name: &str, key: ScriptKey, place: Place) {
        let normal = normal_name(name);
        if SCRIPT_WORDS.contains(&&*normal) || normal.starts_with("without ") {
            self.problems.push(
                Code::Duplicate
                    .says(format!("{} is a word of the script language", quote(name)))
                    .at(place)
                    .help("choose another name"),
            );
        } else if self.game.scopes[scope].script_keys.insert(name, key).is_some() {
            self.problems.push(
                Code::Duplicate.says(format!("{} is already an input or a part here", quote(name))).at(place),
            );
        }
    }

    /// Lets formulas read a definition by this name.
    pub(super) fn name(&mut self, named: Named, name: &str) {
        let definition = &self.game.definitions[named.definition];
        let other = self.game.scopes[definition.scope]
            .names
            .insert(name, named)
            .map(|other| &self.game.definitions[other.definition].place);
        let ruling = self
            .game
            .ruling_names
            .get(name)
            .filter(|_| definition.scope == CREATURE)
            .map(|ruling| &self.game.rulings[ruling].place);
        if let Some(other) = other.or(ruling) {
            let problem = Code::Duplicate
                .says(format!("{} is declared twice", quote(name)))
                .at(definition.place.first_line());
            self.problems.push(
                problem
                    .label(other.first_line(), "also here")
                    .help("rename one, or leave the row out with `except`"),
            );
        }
    }

    /// Lists a definition among its scope's stats, once for each row if it has rows.
    pub(super) fn name_stats(
        &mut self,
        id: DefinitionId,
        except: &[RowId],
        overridden: &NameMap<()>,
        stand_ins: &mut Vec<&Declaration>,
    ) {
        let Definition { scope, keys, slot, ref name, .. } = self.game.definitions[id];
        let pattern = name.clone();
        let Some(table) = keys else {
            return self.add_stat(scope, id, &pattern, slot);
        };
        for (position, row) in self
            .game
            .tables
            .rows_of(table)
            .to_vec()
            .into_iter()
            .enumerate()
            .filter(|(_, row)| !except.contains(row))
        {
            let name = fill_pattern(&pattern, &self.game.tables.rows[row].name);
            if overridden.get(&name).is_some() {
                stand_ins.retain(|declaration| !same_name(&declaration.name.text, &name));
                continue;
            }
            self.name(Named { definition: id, position: Some(position) }, &name);
            self.add_stat(scope, id, &name, slot + position);
        }
    }

    fn add_stat(&mut self, scope: ScopeId, id: DefinitionId, name: &str, slot: SlotId) {
        let definition = &self.game.definitions[id];
        if definition.is_function() {
            return;
        }
        let (scope, key) = (&mut self.game.scopes[scope], stat_key(name));
        let taken = scope.stat_names.insert(&key, scope.stats.next_idx()).is_some_and(|other| {
            self.game.definitions[scope.slots[scope.stats[other].slot].definition].is_input()
        });
        if taken || matches!(&*key, "name" | "parts" | "notes") {
            self.problems.push(
                Code::Duplicate
                    .says(format!(
                        "a stat cannot be called {}, as reports use that name already",
                        quote(name)
                    ))
                    .at(definition.place.first_line()),
            );
        }
        scope.results.push(slot);
        scope.slots[slot].is_stat = true;
        scope.stats.push(Stat { key, label: title_case(name), slot });
    }
}
