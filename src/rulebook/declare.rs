//! Gives every declared name its scope and slots, before any formula is compiled.

use super::compile::Pending;
use super::overlay::unmatched;
use super::scope::Slot;
use super::tables::resolve_type;
use super::{
    CREATURE, Definition, DefinitionId, Game, Named, Role, Scope, ScopeId, ScriptKey, Stat, TableId, Type,
};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::source::{NameMap, Place, normal_name, same_name, title_case};
use crate::syntax::formula::{Formula, Name};
use crate::syntax::rules::{self, Category, Change, Content, Declaration, Field, FieldKind, Keys};

/// The keys that scripts keep for themselves.
const SCRIPT_WORDS: [&str; 9] =
    ["use", "import", "archetype", "creature", "extends", "without", "notes", "expect", "waive"];

pub struct Declarer<'a, 'd> {
    pub game: &'a mut Game,
    pub problems: &'a mut Vec<Problem>,
    /// For each definition, its formula.
    pub formulas: Vec<Option<Pending>>,
    /// Checks, layouts and the like, which are compiled once all names are known.
    pub later: Vec<(ScopeId, &'d Declaration)>,
    slots: usize,
}

/// `{realm}_size` and `Mental` give `Mental_size`.
pub fn fill_pattern(pattern: &str, row: &str) -> String {
    match (pattern.split_once('{'), pattern.split_once('}')) {
        (Some((before, _)), Some((_, after))) => format!("{before}{row}{after}"),
        _ => row.to_owned(),
    }
}

pub fn stat_key(name: &str) -> String {
    normal_name(name).replace(' ', "_")
}

impl<'a, 'd> Declarer<'a, 'd> {
    pub fn new(game: &'a mut Game, problems: &'a mut Vec<Problem>) -> Self {
        Self { game, problems, formulas: Vec::new(), later: Vec::new(), slots: 0 }
    }

    pub fn declare_game(&mut self, declarations: &'d [Declaration]) -> Result<(), Problem> {
        self.game.scopes.push(Scope {
            name: "creature".to_owned(),
            key: "creature".to_owned(),
            ..Scope::default()
        });
        self.declare_body(CREATURE, declarations)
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
                Content::Part { phrase, once, body }
                    if is_top_level || self.game.scopes[scope].parent.is_some() =>
                {
                    self.declare_part(scope, declaration, phrase, *once, body)?
                }
                Content::Matchup { each, body } if is_top_level => {
                    let matchup = self.add_scope(declaration, None);
                    let parties = [("attacker", Type::Holder(CREATURE)), ("target", Type::Holder(CREATURE))];
                    for (name, kind) in
                        parties.into_iter().chain(each.as_ref().map(|each| (&*each.item.text, Type::Unknown)))
                    {
                        let party = self.add(
                            matchup,
                            name,
                            Role::Party,
                            kind,
                            None,
                            (String::new(), declaration.name_place()),
                        )?;
                        self.name(Named { definition: party, position: None }, name);
                    }
                    self.later.push((matchup, declaration));
                    self.declare_body(matchup, body)?;
                }
                Content::Check(_) => self.later.push((scope, declaration)),
                Content::Table(_) if is_top_level => {}
                _ if is_top_level => self.later.push((scope, declaration)),
                _ => {
                    let problem = Code::Syntax
                        .says(format!("this cannot stand inside {}", quote(&self.game.scopes[scope].name)));
                    self.problems
                        .push(problem.at(declaration.name_place()).help("move it out of the braces"));
                }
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

    fn add_scope(&mut self, declaration: &Declaration, parent: Option<ScopeId>) -> ScopeId {
        let (name, key) =
            (normal_name(&declaration.name.text).into_owned(), stat_key(&declaration.name.text));
        self.game.scopes.push(Scope {
            name,
            key,
            parent,
            doc: declaration.doc.clone(),
            place: Some(declaration.place.clone()),
            ..Scope::default()
        });
        self.game.scopes.len() - 1
    }

    fn declare_part(
        &mut self,
        parent: ScopeId,
        declaration: &Declaration,
        phrase: &[Field],
        once: bool,
        body: &'d [Declaration],
    ) -> Result<(), Problem> {
        let part = self.add_scope(declaration, Some(parent));
        self.game.scopes[part].once = once;
        self.game.scopes[parent].parts.push(part);
        self.add_script_key(parent, &declaration.name.text, ScriptKey::Part(part), declaration.name_place());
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

    fn declare_input(
        &mut self,
        scope: ScopeId,
        field: &Field,
        place: Place,
    ) -> Result<DefinitionId, Problem> {
        let kind = match &field.kind {
            FieldKind::Named(name) if field.keys.as_ref().is_none_or(|keys| keys.except.is_empty()) => {
                resolve_type(&self.game.tables, name, field.at(name.span), self.problems)
            }
            _ => {
                let problem =
                    Code::WrongType.says("an input holds one value, or one for every row of a table");
                self.problems.push(
                    problem.at(field.place.clone()).help("for something that repeats, declare a `part`"),
                );
                Type::Unknown
            }
        };
        let keys = self.keys(field.keys.as_ref(), &place);
        let input = self.add(
            scope,
            &field.name.text,
            Role::Input { optional: field.optional },
            kind,
            keys,
            (field.doc.clone(), place),
        )?;
        self.add_script_key(scope, &field.name.text, ScriptKey::Input(input), field.at(field.name.span));
        self.game.scopes[scope].inputs.push(input);
        match &field.default {
            Some(default) => self.add_formula(input, default, field.keys.as_ref(), Vec::new()),
            None if !field.optional => self.game.scopes[scope].required.push(input),
            None => {}
        }
        Ok(input)
    }

    fn declare_definition(
        &mut self,
        scope: ScopeId,
        declaration: &Declaration,
        definition: &rules::Definition,
    ) -> Result<DefinitionId, Problem> {
        let name = &declaration.name.text;
        let typed = |(name, kind): &(Name, Option<Name>)| {
            let kind = kind.as_ref().map_or(Type::Number, |kind| {
                resolve_type(&self.game.tables, kind, declaration.at(kind.span), self.problems)
            });
            (name.text.clone(), kind)
        };
        let parameters: Vec<(String, Type)> = definition.parameters.iter().flatten().map(typed).collect();
        let role = match definition {
            rules::Definition { parameters: Some(_), .. } => {
                Role::Function(parameters.iter().map(|(_, kind)| *kind).collect())
            }
            rules::Definition { is_stat: true, .. } => Role::Stat,
            _ => Role::Let,
        };
        if let Some((message, help)) = misshapen(name, definition) {
            self.problems.push(Code::Syntax.says(message).at(declaration.name_place()).help(help));
        }
        let keys = self.keys(definition.keys.as_ref(), &declaration.place);
        let id = self.add(
            scope,
            name,
            role,
            Type::Unknown,
            keys,
            (declaration.doc.clone(), declaration.place.clone()),
        )?;
        self.add_formula(id, &definition.formula, definition.keys.as_ref(), parameters);
        if !name.contains('{') {
            self.name(Named { definition: id, position: None }, name);
        }
        Ok(id)
    }

    fn keys(&mut self, keys: Option<&Keys>, place: &Place) -> Option<TableId> {
        keys.and_then(|keys| {
            self.game.tables.resolve(&keys.table, Place::new(&place.source, keys.table.span), self.problems)
        })
    }

    fn exceptions(&mut self, id: DefinitionId, declaration: &Declaration, keys: Option<&Keys>) -> Vec<usize> {
        let (Some(table), Some(keys)) = (self.game.definitions[id].keys, keys) else { return Vec::new() };
        let find = |name: &Name| {
            let row = self.game.tables.find(table, &name.text);
            self.problems.extend(
                row.is_none()
                    .then(|| self.game.tables.unknown_row(table, &name.text, declaration.at(name.span))),
            );
            row
        };
        keys.except.iter().filter_map(find).collect()
    }

    fn add(
        &mut self,
        scope: ScopeId,
        name: &str,
        role: Role,
        kind: Type,
        keys: Option<TableId>,
        (doc, place): (String, Place),
    ) -> Result<DefinitionId, Problem> {
        let (definition, slots) = (self.game.definitions.len(), &mut self.game.scopes[scope].slots);
        let slot = slots.len();
        match keys {
            Some(table) => slots.extend(self.game.tables.rows_of(table).iter().map(|&row| Slot {
                definition,
                row: Some(row),
                is_stat: false,
                quick: None,
            })),
            None if matches!(role, Role::Function(_)) => {}
            None => slots.push(Slot { definition, row: None, is_stat: false, quick: None }),
        }
        self.slots += slots.len() - slot;
        if self.slots > limits::GAME_VALUES {
            return Err(Code::TooLarge
                .says(format!(
                    "this game has more than {} inputs, lets and stats, counting each row",
                    limits::GAME_VALUES
                ))
                .at(place));
        }
        self.game.definitions.push(Definition {
            name: name.to_owned(),
            scope,
            role,
            kind,
            keys,
            slot,
            body: None,
            quick: None,
            doc,
            place,
        });
        self.formulas.push(None);
        Ok(definition)
    }

    fn add_formula(
        &mut self,
        id: DefinitionId,
        formula: &Formula,
        keys: Option<&Keys>,
        mut locals: Vec<(String, Type)>,
    ) {
        let definition = &self.game.definitions[id];
        locals.extend(
            keys.map(|keys| (keys.item.text.clone(), definition.keys.map_or(Type::Unknown, Type::Row))),
        );
        self.formulas[id] =
            Some(Pending { formula: formula.clone(), source: definition.place.source.clone(), locals });
    }

    fn add_script_key(&mut self, scope: ScopeId, name: &str, key: ScriptKey, place: Place) {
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
    fn name(&mut self, named: Named, name: &str) {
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
    fn name_stats(
        &mut self,
        id: DefinitionId,
        except: &[usize],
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

    fn add_stat(&mut self, scope: ScopeId, id: DefinitionId, name: &str, slot: usize) {
        let definition = &self.game.definitions[id];
        if matches!(definition.role, Role::Function(_)) {
            return;
        }
        let (scope, key) = (&mut self.game.scopes[scope], stat_key(name));
        let taken = scope.stat_names.insert(&key, scope.stats.len()).is_some_and(|other| {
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
        scope.always.push(slot);
        scope.slots[slot].is_stat = true;
        scope.stats.push(Stat { key, label: title_case(name), slot });
    }
}

fn misshapen(name: &str, definition: &rules::Definition) -> Option<(&'static str, &'static str)> {
    let item = name.split(['{', '}']).nth(1);
    match (definition.is_stat, item, &definition.keys) {
        (true, ..) if definition.parameters.is_some() => {
            Some(("a stat takes no parameters", "make it a `let`"))
        }
        (true, None, Some(_)) => Some((
            "a stat for each row needs the row in its name",
            "write it as in `stat {realm}_size for each realm in realms = …`",
        )),
        (true, Some(item), keys) if keys.as_ref().is_none_or(|keys| !same_name(&keys.item.text, item)) => {
            Some((
                "the name in braces must be the one after `for each`",
                "write it as in `stat {realm}_size for each realm in realms = …`",
            ))
        }
        (false, item, keys)
            if item.is_some() || keys.as_ref().is_some_and(|keys| !keys.except.is_empty()) =>
        {
            Some((
                "a `let` has one name, for all of its rows",
                "write `let total for each row in table = …`, and read it as `total[row]`",
            ))
        }
        _ => None,
    }
}
