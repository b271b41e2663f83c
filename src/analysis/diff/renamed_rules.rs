//! Tells a table, column, part, input or stat that was renamed from one that went and another that came.

use super::{Side, Sides};
use crate::analysis::respelling::Respelling;
use crate::rulebook::{Column, Definition, Game, ScopeId, Tables};
use crate::source::{normal_name, same_name};
use crate::syntax::one_line;
use rustc_hash::FxHashMap;

/// Something with a name. It is known again by where it stands and by all else that it says.
#[derive(Clone)]
struct Declared<'g> {
    name: &'g str,
    within: String,
    says: String,
}

/// Adds the names that have changed. One may stand in what another says, so it goes on until it finds no more.
pub fn respell_rules(games: Sides<&Game>, names: &mut Respelling) {
    let mut left = games.map(declared_in);
    loop {
        let address =
            |it: &Declared| (names.normal(&it.within).into_owned(), names.normal(it.name).into_owned());
        let pairs = Sides::pair_up(|side| &left[side], |_, it| address(it));
        let lone = |side| {
            Vec::from_iter(pairs.iter().filter(|it| it.both().is_none()).filter_map(|it| it[side].cloned()))
        };
        left = Sides::each(lone);
        let mut alike = FxHashMap::<_, Sides<Vec<&str>>>::default();
        for side in Side::BOTH {
            for it in &left[side] {
                let likeness = [&it.within, &it.says].map(|text| names.normal(text).into_owned());
                alike.entry(likeness).or_default()[side].push(it.name);
            }
        }
        let mut found: Vec<_> = alike
            .into_values()
            .filter_map(|it| {
                if let ([old], [new]) = (&it.old[..], &it.new[..]) { Some((*old, *new)) } else { None }
            })
            .collect();
        if found.is_empty() {
            return;
        }
        found.sort_unstable();
        for &(old, new) in &found {
            names.add(old, new);
        }
        left.old.retain(|it| found.iter().all(|(old, _)| it.name != *old));
        left.new.retain(|it| found.iter().all(|(_, new)| it.name != *new));
    }
}

fn declared_in(game: &Game) -> Vec<Declared<'_>> {
    let (tables, mut all) = (&game.tables, Vec::new());
    for id in tables.declared() {
        let (table, rows) = (&tables.tables[id], tables.row_names(id).collect::<Vec<_>>().join(", "));
        all.push(Declared { name: &table.name, within: "tables".to_owned(), says: rows });
        add_columns(tables, &table.columns.raw, &table.name, &mut all);
    }
    let within = |word: &str, scope: ScopeId| format!("{word} of {}", game.scopes[scope].key);
    for part in &game.scopes {
        let inputs = part.inputs.iter().map(|&input| &*game.definitions[input].name);
        let says = format!("{} stats of {}", part.stats.len(), Vec::from_iter(inputs).join(", "));
        all.extend(part.parent.map(|outer| Declared {
            name: &part.key,
            within: within("parts", outer),
            says,
        }));
    }
    // A name with braces stands for many stats, which would each need a new spelling.
    for definition in game.definitions.iter().filter(|it| !it.name.contains('{')) {
        let within = within(if definition.is_input() { "inputs" } else { "formulas" }, definition.scope);
        all.push(Declared { name: &definition.name, within, says: without_name(definition) });
    }
    all
}

fn add_columns<'g>(tables: &'g Tables, columns: &'g [Column], path: &str, all: &mut Vec<Declared<'g>>) {
    for column in columns {
        let written = one_line(column.place.text());
        let says = format!("{} {}", column.offset, written.split_once(':').map_or("", |it| it.1));
        all.push(Declared { name: &column.name, within: format!("columns of {path}"), says });
        if let Some(inner) = tables.inner_table(column) {
            add_columns(tables, &tables.tables[inner].columns.raw, &format!("{path}.{}", column.name), all);
        }
    }
}

fn without_name(definition: &Definition) -> String {
    let written = one_line(definition.place.text());
    let mut words: Vec<&str> = written.split(|c: char| " :(=".contains(c)).collect();
    let own = words.iter().position(|word| same_name(word, &definition.name));
    own.into_iter().for_each(|own| words[own] = "");
    normal_name(&words.join(" ")).into_owned()
}
