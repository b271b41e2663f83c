//! Prices every form of a part that breaks no rule.

use crate::creature::{Block, Creature, Given, Written};
use crate::diagnostic::{Code, Problem, quote};
use crate::eval::{Evaluator, NoTrace};
use crate::limits;
use crate::rulebook::{CREATURE, Definition, Game, PriceList, RowId, ScopeId, Type};
use crate::source::{Source, Span};
use crate::value::{Figure, Value};
use rayon::prelude::*;
use std::borrow::Cow;

pub struct Prices<'g> {
    pub list: &'g PriceList,
    /// The inputs that a script must choose.
    pub inputs: Vec<&'g Definition>,
    /// The legal forms, in the order of the tables.
    pub forms: Vec<Form>,
}

pub struct Form {
    /// One for each input.
    pub rows: Vec<RowId>,
    /// One for each stat of the list. It has none if it does not apply, or depends on the creature.
    pub figures: Vec<Option<Figure>>,
}

impl<'g> Prices<'g> {
    pub fn work_out(game: &'g Game, list: &'g PriceList) -> Result<Self, Problem> {
        let scope = &game.scopes[list.part];
        let required = scope.phrase.iter().filter(|input| scope.required.contains(input));
        let inputs: Vec<&Definition> = required.map(|&input| &game.definitions[input]).collect();
        let choices: Vec<&[RowId]> = inputs
            .iter()
            .map(|input| if let Type::Row(table) = input.ty { game.tables.rows_of(table) } else { &[] })
            .collect();
        let count = choices.iter().fold(1_usize, |count, rows| count.saturating_mul(rows.len()));
        if count > limits::PRICE_LIST_FORMS {
            let message = format!(
                "the price list {} has more than {} forms",
                quote(&list.title),
                limits::PRICE_LIST_FORMS
            );
            let problem = scope.place.iter().cloned().fold(Code::TooLarge.says(message), Problem::at);
            return Err(
                problem.help("give some of this part's inputs a default, which the list then keeps to")
            );
        }
        let mut prices = Self { list, inputs, forms: Vec::new() };
        prices.forms =
            (0..count).into_par_iter().filter_map(|form| prices.price(game, nth(&choices, form))).collect();
        Ok(prices)
    }

    /// Tries the form as the only entry of a creature.
    fn price(&self, game: &Game, rows: Vec<RowId>) -> Option<Form> {
        let (source, span) = (Source::new("a price list", ""), Span::default());
        let [mut own, mut part] =
            [CREATURE, self.list.part].map(|scope| Block::new(scope, Cow::Borrowed(""), &source, span));
        for (input, &row) in self.inputs.iter().zip(&rows) {
            part.give(Given { slot: input.slot, span, value: Written::Value(Value::from(row)) });
        }
        part.name = rows.iter().map(|&row| &*game.tables.rows[row].name).collect::<Vec<_>>().join(" ").into();
        own.parts.push(part);
        let creature = Creature::new(game, Vec::new(), own, &[], &mut Vec::new());
        let mut evaluator = Evaluator::<NoTrace>::new(game);
        let root = evaluator.add(&creature);
        let part = evaluator.parts(root, self.list.part).iter().next()?;
        evaluator.finish(part);
        let is_legal = evaluator.tally().errors == 0;
        let figures = self.list.stats.iter().map(|&stat| {
            let value = evaluator.read(part, game.scopes[self.list.part].stats[stat].slot);
            evaluator.figure(value)
        });
        is_legal.then(|| Form { rows, figures: figures.collect() })
    }
}

/// The first words that make a part of several inputs legal on its own.
pub fn first_legal_phrase(game: &Game, part: ScopeId) -> Option<String> {
    if game.scopes[part].phrase.len() < 2 {
        return None;
    }
    let list = PriceList { title: String::new(), part, stats: Vec::new(), doc: String::new() };
    let form = Prices::work_out(game, &list).ok()?.forms.into_iter().next()?;
    Some(form.rows.iter().map(|&row| &*game.tables.rows[row].name).collect::<Vec<_>>().join(" "))
}

/// One row from each list. The last list changes fastest.
fn nth(choices: &[&[RowId]], mut form: usize) -> Vec<RowId> {
    let mut picked = vec![RowId::default(); choices.len()];
    for (pick, rows) in picked.iter_mut().zip(choices).rev() {
        (*pick, form) = (rows[form % rows.len()], form / rows.len());
    }
    picked
}
