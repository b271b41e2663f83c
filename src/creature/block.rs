//! What one block of a script says, with every name resolved and every value read.

use super::ancestry::Address;
use crate::rulebook::{CellId, DefinitionId, Expr, RowId, ScopeId, SlotId, StatId};
use crate::source::{Place, Source, Span};
use crate::value::{Figure, Number, Value};
use smallvec::SmallVec;
use std::borrow::Cow;
use std::sync::Arc;

/// A creature, an archetype or a part, without what it inherits.
pub struct Block<'s> {
    pub scope: ScopeId,
    pub name: Cow<'s, str>,
    pub source: &'s Arc<Source>,
    /// What a problem of the whole block underlines.
    pub head: Span,
    /// Its whole entry, with the braces.
    pub whole: Span,
    pub given: Vec<Given<'s>>,
    /// The key of each group that is written.
    pub groups: SmallVec<[(DefinitionId, Span); 2]>,
    pub parts: Vec<Block<'s>>,
    /// Whether every creature starts with it.
    pub is_starting: bool,
    /// The cell that lists it, if a row grants it.
    pub granted_by: Option<CellId>,
    /// Whether a number in it is written with a plus sign.
    pub has_plus: bool,
    /// A bit for each slot in `given`: the first 64, and the rest.
    filled: (u64, Vec<u64>),
    remarks: Option<Box<Remarks<'s>>>,
}

/// An input's value.
pub struct Given<'s> {
    pub slot: SlotId,
    /// The whole entry, or the words of a phrase.
    pub span: Span,
    pub value: Written<'s>,
}

#[derive(Clone)]
pub enum Written<'s> {
    Value(Value),
    Text(Cow<'s, str>),
    Rows(Vec<RowId>),
    Formula(Box<Expr>),
    /// The label of one of the creature's parts, or the name of a creature that is yet to be found.
    Name(Cow<'s, str>),
    Creature(Address),
}

/// The entries that belong to the script language. Most blocks have none.
#[derive(Default)]
pub struct Remarks<'s> {
    pub notes: Option<Cow<'s, str>>,
    pub expectations: Vec<Expectation>,
    pub waivers: Vec<Waiver>,
    pub removals: Vec<Removal<'s>>,
}

#[derive(Clone)]
pub struct Expectation {
    pub stat: StatId,
    pub figure: Figure,
    /// How far from it a result of odds may be: half of the last decimal that is written.
    pub leeway: Number,
    pub span: Span,
}

#[derive(Clone)]
pub struct Waiver {
    pub code: String,
    pub reason: String,
    pub place: Place,
}

/// `without`. With no name it removes every part of its kind.
pub struct Removal<'s> {
    pub scope: ScopeId,
    pub name: Option<Cow<'s, str>>,
    pub span: Span,
}

impl Given<'_> {
    pub fn formula(&self) -> Option<&Expr> {
        if let Written::Formula(formula) = &self.value { Some(formula) } else { None }
    }
}

static NO_REMARKS: Remarks =
    Remarks { notes: None, expectations: Vec::new(), waivers: Vec::new(), removals: Vec::new() };

impl<'s> Block<'s> {
    pub fn new(scope: ScopeId, name: Cow<'s, str>, source: &'s Arc<Source>, head: Span) -> Self {
        Self {
            scope,
            name,
            source,
            head,
            whole: head,
            given: Vec::new(),
            groups: SmallVec::new(),
            parts: Vec::new(),
            is_starting: false,
            granted_by: None,
            has_plus: false,
            filled: (0, Vec::new()),
            remarks: None,
        }
    }

    pub fn place(&self, span: Span) -> Place {
        Place::new(self.source, span)
    }

    pub fn remarks(&self) -> &Remarks<'s> {
        self.remarks.as_deref().unwrap_or(&NO_REMARKS)
    }

    pub(super) fn remarks_mut(&mut self) -> &mut Remarks<'s> {
        self.remarks.get_or_insert_default()
    }

    #[inline]
    pub fn has(&self, slot: SlotId) -> bool {
        let slot = slot.index();
        let bits = if slot < 64 { Some(&self.filled.0) } else { self.filled.1.get(slot / 64) };
        bits.is_some_and(|bits| bits >> (slot % 64) & 1 == 1)
    }

    #[inline]
    pub fn get(&self, slot: SlotId) -> Option<&Given<'s>> {
        self.has(slot).then(|| self.given.iter().find(|given| given.slot == slot)).flatten()
    }

    #[inline(always)]
    pub fn give(&mut self, given: Given<'s>) {
        let (first, rest) = &mut self.filled;
        let bits = match given.slot.index() / 64 {
            0 => first,
            word => {
                rest.resize(rest.len().max(word + 1), 0);
                &mut rest[word]
            }
        };
        *bits |= 1 << (given.slot.index() % 64);
        self.given.push(given);
    }
}
