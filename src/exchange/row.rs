//! One creature as a row of cells, with all that it inherits written in.

use super::grid::Datum;
use crate::creature::import::{self, Holds, Targets};
use crate::creature::{Block, Creature, Given, Written};
use crate::diagnostic::{Code, Problem};
use crate::eval::{Evaluator, InstanceId, NoTrace, ROOT};
use crate::rulebook::{CREATURE, Expr, Game, RowId, ScopeId, Type};
use crate::source::same_name;
use crate::syntax::quoted;
use crate::syntax::script::Piece;
use crate::value::{Figure, Number};
use std::collections::btree_map::{BTreeMap, Entry};

/// Each cell after its target.
pub type Row = Vec<(usize, Datum)>;

struct Writer<'c> {
    creature: &'c Creature<'c>,
    game: &'c Game,
    /// Only a creature with relative values needs one.
    evaluator: Option<Evaluator<'c, NoTrace>>,
}

pub fn row(creature: &Creature, targets: &Targets) -> Result<Row, Problem> {
    let (game, own) = (creature.game, &creature.own);
    let mut writer = Writer { creature, game, evaluator: None };
    let mut cells =
        BTreeMap::from([(targets.holding(Holds::Name), Datum::Text(import::exact_name(&own.name)))]);
    for layer in creature.layers().rev() {
        for given in &layer.given {
            if let Entry::Vacant(cell) = cells.entry(targets.of_slot(given.slot)) {
                cell.insert(writer.input(layer, given)?);
            }
        }
    }
    if let Some(notes) = &own.remarks().notes {
        cells.insert(targets.holding(Holds::Notes), Datum::Text(import::exact_text(notes)));
    }
    let mut lists: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    let mut list = |holds, entry| lists.entry(targets.holding(holds)).or_default().push(entry);
    for (part, is_inherited) in creature.parts().filter(|(part, _)| !comes_from_rules(part)) {
        let (piece, values) = (Piece::parse(&part.place(part.whole))?, writer.relative_values(part)?);
        for entry in piece.entries() {
            list(
                Holds::Parts(part.scope),
                import::part_cell(&game.scopes[part.scope], entry, is_inherited, &values),
            );
        }
    }
    for (kind, name) in removed_parts(creature) {
        list(Holds::Removals, format!("{} {}", game.scopes[kind].name, quoted(name)));
    }
    for waiver in creature.waivers.values() {
        list(Holds::Waivers, format!("{} {{ reason: {} }}", waiver.code, quoted(&waiver.reason)));
    }
    cells.extend(lists.into_iter().map(|(target, entries)| (target, Datum::Text(entries.join("; ")))));
    for expectation in &own.remarks().expectations {
        let target = targets.of_stat(expectation.stat);
        let written = own.source.slice(expectation.span).split_once(':').unwrap_or_default().1;
        let datum = match targets.all[target].holds {
            Holds::Figure(kind) if expectation.leeway == Number::from(0) => {
                datum(game, &expectation.figure, kind)
            }
            // The decimals that are written say how closely the figure is pinned.
            _ => Datum::Text(format!("={}", quoted(written.trim_matches([' ', '"'])))),
        };
        cells.insert(target, datum);
    }
    Ok(cells.into_iter().collect())
}

impl<'c> Writer<'c> {
    fn input(&mut self, layer: &Block, given: &Given) -> Result<Datum, Problem> {
        let (game, kind) = (self.game, self.game.definition_at(CREATURE, given.slot).ty);
        Ok(match &given.value {
            Written::Value(value) => {
                game.tables.figure(*value).map_or(Datum::Text(String::new()), |it| datum(game, &it, kind))
            }
            Written::Text(text) | Written::Name(text) => Datum::Text(import::exact_text(text)),
            Written::Rows(rows) => Datum::Text(list(game, rows)),
            Written::Creature(address) => {
                let named = self.creature.named.iter().find(|(other, _)| other == address);
                Datum::Text(import::exact_text(named.map_or("", |(_, named)| &named.own.name)))
            }
            Written::Formula(_) if is_relative(given) => match (self.work_out(ROOT, layer, given)?, kind) {
                (Figure::Text(names), Type::Rows(_)) => Datum::Text(names),
                (figure, _) => datum(game, &figure, kind),
            },
            Written::Formula(formula) => Datum::Text(import::formula_cell(kind, formula.place.text())),
        })
    }

    /// What a part's entries come to, where they build on the part that it replaces. Each follows its offset.
    fn relative_values(&mut self, part: &Block) -> Result<Vec<(u32, String)>, Problem> {
        if self.creature.replaced_by(part).is_none() {
            return Ok(Vec::new());
        }
        let mut values = Vec::new();
        for given in part.given.iter().filter(|given| is_relative(given)) {
            let instances = &self.evaluator().instances;
            let instance = instances.position(|it| std::ptr::addr_eq(it.block, part)).unwrap_or(ROOT);
            let figure = self.work_out(instance, part, given)?;
            values.push(match (figure, self.game.definition_at(part.scope, given.slot).ty) {
                (Figure::Text(names), Type::Rows(_)) if names != "[]" => {
                    (given.span.start, format!("[{names}]"))
                }
                (Figure::Text(text), kind) if !matches!(kind, Type::Rows(_)) => {
                    (given.span.start, quoted(&text))
                }
                (Figure::Decimal(number), _) => (given.span.start, number.to_string()),
                (figure, _) => (given.span.start, figure.to_string()),
            });
        }
        Ok(values)
    }

    /// A list is given as its cell.
    fn work_out(&mut self, instance: InstanceId, block: &Block, given: &Given) -> Result<Figure, Problem> {
        let (game, evaluator) = (self.game, self.evaluator());
        let value = evaluator.read(instance, given.slot);
        let figure = evaluator.rows_of(value).map(|rows| Figure::Text(list(game, rows)));
        figure.or_else(|| evaluator.figure(value)).ok_or_else(|| {
            Code::CannotEvaluate
                .says("this builds on what is inherited, and has no value to write in its place")
                .at(block.place(given.span))
                .help("`statwright check` says why")
        })
    }

    fn evaluator(&mut self) -> &mut Evaluator<'c, NoTrace> {
        self.evaluator.get_or_insert_with(|| Evaluator::run(self.creature))
    }
}

fn is_relative(given: &Given) -> bool {
    given.formula().is_some_and(Expr::reads_inherited)
}

fn list(game: &Game, rows: &[RowId]) -> String {
    import::list_cell(rows.iter().map(|&row| &*game.tables.rows[row].name))
}

fn datum(game: &Game, figure: &Figure, kind: Type) -> Datum {
    let number = match figure {
        Figure::Text(text) if import::is_words(kind) || text.is_empty() => {
            return Datum::Text(import::exact_text(text));
        }
        Figure::Text(name) if import::takes_numbers(game, kind) => name.parse::<Number>().ok(),
        Figure::Number(number) | Figure::Decimal(number) => Some(*number),
        _ => None,
    };
    match number {
        Some(number) if kind == Type::Number && import::is_day_count(&number.to_string()) => {
            Datum::Text(format!("+{number}"))
        }
        Some(number) => Datum::Number(number),
        None => Datum::Text(figure.to_string()),
    }
}

/// Whether the creature will have it again without being told.
fn comes_from_rules(part: &Block) -> bool {
    part.is_starting || part.granted_by.is_some()
}

/// The parts that the rules give, and that the creature or an ancestor is `without`.
fn removed_parts<'c>(creature: &'c Creature) -> Vec<(ScopeId, &'c str)> {
    let mut removed = Vec::new();
    for part in creature.layers().flat_map(|layer| &layer.parts).filter(|part| comes_from_rules(part)) {
        let removes = |layer: &&Block| {
            layer.remarks().removals.iter().any(|removal| {
                removal.scope == part.scope
                    && removal.name.as_ref().is_none_or(|name| same_name(name, &part.name))
            })
        };
        let is_removed_by_script = creature.layers().find(removes).is_some_and(|first| !first.is_starting);
        if is_removed_by_script && !removed.contains(&(part.scope, &*part.name)) {
            removed.push((part.scope, &*part.name));
        }
    }
    removed
}
