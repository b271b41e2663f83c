//! Gathers the creatures that a creature names, as a summoner names her spirit.

use super::ancestry::Address;
use super::{Block, Creature, Written};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::source::Place;
use rustc_hash::FxHashSet;

type Bound<'b> = Result<Creature<'b>, Vec<Problem>>;

struct Search<'b, 'f> {
    bind: &'f dyn Fn(Address) -> Bound<'b>,
    /// The creatures that name one another down to here, with their names.
    path: Vec<(Address, String)>,
    seen: FxHashSet<Address>,
    found: Vec<(Address, Creature<'b>)>,
}

/// Binds the creature at an address, with all that it names.
pub(super) fn with_named<'b>(address: Address, bind: &dyn Fn(Address) -> Bound<'b>) -> Bound<'b> {
    let mut creature = bind(address)?;
    let mut search = Search { bind, path: Vec::new(), seen: FxHashSet::default(), found: Vec::new() };
    search.visit(address, &creature)?;
    search.found.sort_by_key(|(address, _)| *address);
    creature.named = search.found;
    Ok(creature)
}

impl<'b> Search<'b, '_> {
    fn visit(&mut self, address: Address, creature: &Creature<'b>) -> Result<(), Vec<Problem>> {
        self.path.push((address, creature.own.name.to_string()));
        for (named, place) in names_in(creature) {
            if let Some(first) = self.path.iter().position(|(outer, _)| *outer == named) {
                let round: Vec<&str> =
                    self.path[first..].iter().chain([&self.path[first]]).map(|(_, name)| &**name).collect();
                let problem =
                    Code::Loop.says(format!("{} names itself: {}", quote(round[0]), round.join(" → ")));
                return Err(vec![
                    problem.at(place).help("one of these must be worked out without the others"),
                ]);
            } else if !self.seen.insert(named) {
                continue;
            } else if self.path.len() > limits::NESTING || self.seen.len() > limits::NAMED_CREATURES {
                let message = format!(
                    "this names more than {} creatures, or names them more than {} deep",
                    limits::NAMED_CREATURES,
                    limits::NESTING
                );
                return Err(vec![Code::TooLarge.says(message).at(place)]);
            }
            let named_here =
                |problem: Problem| problem.met_for(place.clone(), format!("named by {}", creature.own.name));
            let other = (self.bind)(named)
                .map_err(|problems| problems.into_iter().map(named_here).collect::<Vec<_>>())?;
            self.visit(named, &other)?;
            self.found.push((named, other));
        }
        self.path.pop();
        Ok(())
    }
}

/// What a creature's entries name. An inherited entry that it overrides names nothing.
fn names_in(creature: &Creature) -> Vec<(Address, Place)> {
    let (mut names, mut filled) = (Vec::new(), FxHashSet::default());
    for layer in creature.layers().rev() {
        names.extend(layer.given.iter().filter(|given| filled.insert(given.slot)).filter_map(|given| {
            match given.value {
                Written::Creature(address) => Some((address, layer.place(given.span))),
                _ => None,
            }
        }));
    }
    creature.parts().for_each(|(part, _)| add_names(part, &mut names));
    names
}

fn add_names(part: &Block, names: &mut Vec<(Address, Place)>) {
    for given in &part.given {
        if let Written::Creature(address) = given.value {
            names.push((address, part.place(given.span)));
        }
    }
    part.parts.iter().for_each(|inner| add_names(inner, names));
}
