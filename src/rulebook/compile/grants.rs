//! `grant input.column`: the row that an input holds brings parts with it.

use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{Game, Grant, Named, Op, Reference, ScopeId, Symbol, Type};
use crate::syntax::formula::Name;
use crate::syntax::rules::Declaration;

/// The definitions must be compiled, as the input's default is looked at.
pub fn add_grant(
    game: &mut Game,
    scope: ScopeId,
    declaration: &Declaration,
    input: &Name,
    column: &Name,
) -> Result<(), Problem> {
    let (input_place, column_place) = (declaration.at(input.span), declaration.at(column.span));
    let id = game.scopes[scope].input(&input.text).ok_or_else(|| {
        let inputs = game.scopes[scope].inputs.iter().map(|&it| &game.definitions[it].name);
        Code::UnknownName
            .says(format!("{} is not an input here", quote(&input.text)))
            .at(input_place.clone())
            .suggest(&input.text, inputs)
    })?;
    let definition = &game.definitions[id];
    let (Type::Row(table) | Type::Rows(table), None) = (definition.ty, definition.keys) else {
        return Err(Code::WrongType
            .says("only an input that holds a row, or a list of rows, can grant parts")
            .at(input_place));
    };
    let is_fixed = |op: &Op| {
        matches!(op, Op::Constant(_))
            || matches!(op, Op::List(rows) if rows.iter().all(|(out, row)| !out && row.constant().is_some()))
    };
    if let Some(default) = definition.body.as_ref().filter(|default| !is_fixed(&default.op)) {
        let problem =
            Code::WrongType.says("a formula cannot choose a row that grants parts").at(default.place.clone());
        return Err(problem
            .label(declaration.name_place(), "it grants them here")
            .help("name a row as the default"));
    }
    let shape = &game.tables.tables[table];
    let listing = shape.column_names.get(&column.text).and_then(|id| Some((id, shape.columns[id].parts?)));
    let Some((listed, kind)) = listing else {
        let problem = Code::UnknownName.says(format!(
            "{} has no list of parts called {}",
            shape.name,
            quote(&column.text)
        ));
        return Err(problem
            .at(column_place)
            .help(format!("declare the column as in `{}: list of KIND`", column.text)));
    };
    if !game.scopes[kind].owners.contains(&scope) {
        let (kind, owner) = (&game.scopes[kind].key, &game.scopes[scope].key);
        let problem = Code::WrongType.says(format!("a {kind} cannot stand in a {owner}")).at(column_place);
        return Err(problem
            .help(format!("name its owners where it is declared, as in `part {kind} in {owner} {{ … }}`")));
    }
    game.references.push(Reference {
        place: input_place,
        symbol: Symbol::Definition(Named { definition: id, position: None }),
    });
    game.references.push(Reference { place: column_place, symbol: Symbol::Column(table, listed) });
    game.scopes[scope].grants.push(Grant { input: id, table, column: listed });
    Ok(())
}
