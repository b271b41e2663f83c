//! Finds the part and the stats that a price list names.

use crate::diagnostic::{Code, Problem};
use crate::rulebook::{CREATURE, Game, PriceList, Reference, Symbol, Type};
use crate::syntax::formula::Name;
use crate::syntax::rules::Declaration;

pub fn price_list(
    game: &mut Game,
    declaration: &Declaration,
    part: &Name,
    stats: &[Name],
) -> Result<PriceList, Problem> {
    let unknown = |name: &Name, what: &str| {
        Code::UnknownName.says(format!("`{}` is not {what}", name.text)).at(declaration.at(name.span))
    };
    let parts = game.scopes[CREATURE].parts.iter().map(|&part| &game.scopes[part].key);
    let found = game.scopes[CREATURE]
        .part(&part.text)
        .ok_or_else(|| unknown(part, "a part").suggest(&part.text, parts))?;
    let scope = &game.scopes[found];
    if scope.phrase.is_empty()
        || scope.required.iter().any(|&input| {
            !scope.phrase.contains(&input) || !matches!(game.definitions[input].ty, Type::Row(_))
        })
    {
        let problem = Code::WrongType
            .says(format!("the forms of `{}` cannot be listed", part.text))
            .at(declaration.at(part.span));
        return Err(
            problem.help("a price list needs a part whose required inputs are all rows, in its phrase")
        );
    }
    let stat = |name: &Name| {
        scope.stat_names.get(&name.text).ok_or_else(|| {
            unknown(name, "a stat of this part").suggest(&name.text, scope.stats.iter().map(|stat| &stat.key))
        })
    };
    let found_stats: Vec<_> = stats.iter().map(stat).collect::<Result<_, _>>()?;
    let named =
        found_stats.iter().map(|&stat| Symbol::Definition(game.named_at(found, scope.stats[stat].slot)));
    let symbols: Vec<Symbol> = [Symbol::Part(found)].into_iter().chain(named).collect();
    for (name, symbol) in [part].into_iter().chain(stats).zip(symbols) {
        game.references.push(Reference { place: declaration.at(name.span), symbol });
    }
    Ok(PriceList {
        title: declaration.name.text.clone(),
        part: found,
        stats: found_stats,
        doc: declaration.doc.clone(),
    })
}
