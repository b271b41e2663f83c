//! A creature as a form, made from the inputs and parts that its game declares.

use super::{Answer, CHOICES_LISTED, Control, Workbench, owned};
use crate::creature::{Block, Creature, Script, Written};
use crate::diagnostic::{Problem, Severity};
use crate::eval::{Evaluator, InstanceId, Limited, Margin, NoTrace, ROOT};
use crate::project::Address;
use crate::rulebook::{CREATURE, DefinitionId, ScopeId, SlotId, Type};
use crate::source::{Span, title_case};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::sync::Arc;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct CreatureForm {
    /// Its whole declaration.
    script: String,
    /// After a syntax error there is none.
    form: Option<Form>,
    waivers: Vec<Waiver>,
    /// Its own `without`s.
    exclusions: Vec<Exclusion>,
}

#[derive(Serialize, TS)]
struct Waiver {
    code: String,
    reason: String,
    inherited: bool,
}

#[derive(Serialize, TS)]
struct Exclusion {
    kind: String,
    name: Option<String>,
}

#[derive(Serialize, TS)]
struct Form {
    inputs: Vec<Input>,
    kinds: Vec<PartKind>,
    /// The limits that concern no one input.
    limits: Vec<Limit>,
    notes: String,
    stats: Vec<Pinned>,
}

/// A stat, and what `expect` says of it.
#[derive(Serialize, TS)]
struct Pinned {
    key: String,
    label: String,
    value: String,
    expected: Option<String>,
}

#[derive(Serialize, TS)]
struct Limit {
    used: String,
    most: String,
    /// Below zero if the limit is passed.
    left: String,
    doc: String,
}

#[derive(Serialize, TS)]
struct Input {
    name: String,
    label: String,
    doc: String,
    control: Control,
    /// Whether it holds any number of its choices.
    list: bool,
    /// Whether it cannot be left out.
    fixed: bool,
    limits: Vec<Limit>,
    fields: Vec<Field>,
}

#[derive(Serialize, TS)]
struct Field {
    key: Option<String>,
    value: String,
    /// The rows of a list.
    items: Vec<String>,
    formula: Option<String>,
    written: bool,
    ancestor: Option<String>,
    blamed: bool,
    limits: Vec<Limit>,
}

#[derive(Serialize, TS)]
struct PartKind {
    name: String,
    label: String,
    doc: String,
    once: bool,
    /// For the one value that chooses a new part. With none, it is asked for by a name.
    control: Option<Control>,
    parts: Vec<Part>,
}

#[derive(Serialize, TS)]
struct Part {
    name: String,
    nth: usize,
    /// As it is written, which tells it from its namesakes.
    text: String,
    /// The ancestor or the row that it comes from.
    ancestor: Option<String>,
    /// Whether it takes the place of an inherited one.
    replaces: bool,
    blamed: bool,
    form: Form,
}

struct Maker<'a> {
    creature: &'a Creature<'a>,
    /// A creature that cannot be read has none, and its form shows only what is written.
    evaluator: Option<Evaluator<'a, NoTrace>>,
    problems: Vec<Problem>,
    /// Its own script, and those that it imports.
    scripts: Vec<&'a Script>,
}

/// The creature, or one of its parts.
#[derive(Clone, Copy)]
struct Holder<'a> {
    block: &'a Block<'a>,
    instance: Option<InstanceId>,
    /// The one that a part is inherited from.
    ancestor: Option<&'a str>,
}

pub fn form(workbench: &Workbench, address: Address) -> Answer<CreatureForm> {
    let project = workbench.shown();
    let (bestiary, member) = project.creature(&address)?;
    let script = bestiary.declared(member).text().to_owned();
    let (creature, problems) = match bestiary.creature(member) {
        Ok(creature) => (Ok(creature), None),
        Err(problems) => (bestiary.creature_as_written(member), Some(problems)),
    };
    let Ok(creature) = &creature else {
        return Ok(CreatureForm { script, form: None, waivers: Vec::new(), exclusions: Vec::new() });
    };
    let mut evaluator = problems.is_none().then(|| Evaluator::run(creature));
    let problems = problems.or_else(|| evaluator.as_mut().map(Evaluator::problems)).unwrap_or_default();
    let (set, own) = (&project.scripts.script_set, bestiary.script_of(member));
    let scripts = [&own].into_iter().chain(&set.imports[own]).map(|&it| &*set.scripts[it]).collect();
    let root = Holder { block: &creature.own, instance: evaluator.as_ref().map(|_| ROOT), ancestor: None };
    let remarks = creature.own.remarks();
    let waivers = creature.waivers.values().map(|it| Waiver {
        code: it.code.clone(),
        reason: it.reason.clone(),
        inherited: remarks.waivers.iter().all(|own| own.code != it.code),
    });
    let exclusions = remarks.removals.iter().map(|it| Exclusion {
        kind: creature.game.scopes[it.scope].name.clone(),
        name: it.name.as_deref().map(str::to_owned),
    });
    let form = Some(Maker { creature, evaluator, problems, scripts }.form(root));
    Ok(CreatureForm { script, form, waivers: waivers.collect(), exclusions: exclusions.collect() })
}

impl<'a> Maker<'a> {
    fn form(&mut self, holder: Holder<'a>) -> Form {
        let (block, scope) = (holder.block, &self.creature.game.scopes[holder.block.scope]);
        let margins = self.evaluator.as_mut().zip(holder.instance).map(|(it, instance)| it.margins(instance));
        let margins = margins.unwrap_or_default();
        let stats = scope.stats.iter_enumerated().map(|(id, stat)| {
            let expectation = block.remarks().expectations.iter().find(|it| it.stat == id);
            Pinned {
                key: stat.key.clone(),
                label: stat.label.clone(),
                value: self.value(holder, stat.slot).map(|(text, _)| text).unwrap_or_default(),
                expected: expectation.map(|it| block.written_at(it.span).to_owned()),
            }
        });
        Form {
            stats: stats.collect(),
            inputs: scope.inputs.iter().map(|&input| self.input(holder, input, &margins)).collect(),
            kinds: scope.parts.iter().map(|&kind| self.kind(holder, kind)).collect(),
            limits: margins.iter().filter(|it| it.subjects.is_empty()).map(limit).collect(),
            notes: block.remarks().notes.as_deref().unwrap_or_default().to_owned(),
        }
    }

    fn input(&mut self, holder: Holder<'a>, id: DefinitionId, margins: &[Margin]) -> Input {
        let game = self.creature.game;
        let (input, scope) = (&game.definitions[id], &game.scopes[holder.block.scope]);
        let limits = |subject: Option<Limited>| {
            margins
                .iter()
                .filter(|it| subject.is_some_and(|subject| it.subjects.contains(&subject)))
                .map(limit)
                .collect()
        };
        let keys: Vec<Option<&str>> =
            input.keys.map_or(vec![None], |keys| game.tables.row_names(keys).map(Some).collect());
        let fields = keys.into_iter().zip(input.slots(&game.tables).iter()).map(|(key, slot)| Field {
            key: key.map(str::to_owned),
            limits: limits(holder.instance.map(|instance| Limited::Slot(instance, slot))),
            ..self.field(holder, slot)
        });
        Input {
            fields: fields.collect(),
            name: input.name.clone(),
            label: title_case(&input.name),
            doc: input.doc.clone(),
            control: self.control(input.ty),
            list: matches!(input.ty, Type::Rows(_)),
            fixed: scope.required.contains(&id) || scope.phrase.contains(&id),
            limits: limits(holder.instance.map(|instance| Limited::Group(instance, id))),
        }
    }

    fn control(&self, ty: Type) -> Control {
        let mut names = Vec::new();
        match ty {
            Type::Rows(table) => return Control::of(&self.creature.game.tables, Type::Row(table)),
            Type::Instance(CREATURE) => {
                let declared =
                    self.scripts.iter().flat_map(|it| (0..it.len()).map(|index| it.declared(index)));
                names = owned(
                    declared.filter(|it| !it.is_archetype).map(|it| it.name()).take(CHOICES_LISTED + 2),
                );
                names.retain(|name| *name != self.creature.own.name);
            }
            Type::Instance(kind) => {
                let mut waiting: Vec<&Block> = self.creature.parts().map(|(part, _)| part).collect();
                while let Some(part) = waiting.pop() {
                    names.extend((part.scope == kind).then(|| part.name.to_string()));
                    waiting.extend(&part.parts);
                }
                names.sort();
                names.dedup();
            }
            _ => return Control::of(&self.creature.game.tables, ty),
        }
        Control { numeric: false, choices: (names.len() <= CHOICES_LISTED).then_some(names) }
    }

    fn field(&mut self, holder: Holder<'a>, slot: SlotId) -> Field {
        let layers = if holder.block.scope == CREATURE {
            self.creature.layers().collect()
        } else {
            vec![holder.block]
        };
        let given = layers.into_iter().rev().find_map(|layer| Some((layer, layer.get(slot)?)));
        let ancestor = given.and_then(|(block, _)| {
            if std::ptr::eq(block, holder.block) { holder.ancestor } else { Some(&*block.name) }
        });
        let as_written = given.map(|(block, given)| block.written_at(given.span).to_owned());
        let is_formula = given.is_some_and(|(_, given)| matches!(given.value, Written::Formula(_)));
        let (value, items) =
            self.value(holder, slot).unwrap_or((as_written.clone().unwrap_or_default(), Vec::new()));
        Field {
            key: None,
            value,
            items,
            formula: if is_formula { as_written } else { None },
            written: given.is_some(),
            ancestor: ancestor.map(str::to_owned),
            blamed: given.is_some_and(|(block, given)| self.is_blamed(block, given.span)),
            limits: Vec::new(),
        }
    }

    /// A slot in words and, if it holds a list, its rows.
    fn value(&mut self, holder: Holder, slot: SlotId) -> Option<(String, Vec<String>)> {
        let evaluator = self.evaluator.as_mut()?;
        let value = evaluator.read(holder.instance?, slot);
        let rows = evaluator.rows_of(value).unwrap_or_default().iter();
        let items = owned(rows.map(|&row| &evaluator.game.tables.rows[row].name));
        Some((evaluator.figure(value)?.to_string(), items))
    }

    fn kind(&mut self, holder: Holder<'a>, kind: ScopeId) -> PartKind {
        let (creature, scope) = (self.creature, &self.creature.game.scopes[kind]);
        let mut blocks: Vec<&Block> = match holder.block.scope {
            CREATURE => creature.parts().map(|(part, _)| part).collect(),
            _ => holder.block.parts.iter().collect(),
        };
        blocks.retain(|part| part.scope == kind);
        let instances =
            self.evaluator.as_ref().zip(holder.instance).map(|(it, instance)| it.parts(instance, kind));
        let (mut instances, mut seen) =
            (instances.unwrap_or_default().iter(), FxHashMap::<&str, usize>::default());
        let parts = blocks.into_iter().map(|block| {
            let mut others = creature.layers().filter(|layer| !std::ptr::eq(*layer, &creature.own));
            let layer = others.find(|layer| layer.parts.iter().any(|part| std::ptr::eq(part, block)));
            let row = block
                .granted_by
                .map(|cell| &*creature.game.tables.rows[creature.game.tables.locate(cell).0].name);
            let ancestor = row.or(layer.map(|layer| &*layer.name)).or(holder.ancestor);
            Part {
                name: block.name.to_string(),
                nth: *seen.entry(&block.name).and_modify(|nth| *nth += 1).or_default(),
                text: block.source.slice(block.whole).to_owned(),
                ancestor: ancestor.map(str::to_owned),
                replaces: ancestor.is_none() && creature.replaced_by(block).is_some(),
                blamed: self.is_blamed(block, block.head),
                form: self.form(Holder { block, instance: instances.next(), ancestor }),
            }
        });
        PartKind {
            parts: parts.collect(),
            name: scope.name.clone(),
            label: title_case(&scope.name),
            doc: scope.doc.clone(),
            once: scope.once,
            control: if let [only] = scope.phrase[..] {
                Some(self.control(creature.game.definitions[only].ty))
            } else {
                None
            },
        }
    }

    /// Whether an error underlines this entry, or its value.
    fn is_blamed(&self, block: &Block, span: Span) -> bool {
        let errors = self.problems.iter().filter(|problem| problem.severity >= Severity::Error);
        let mut places = errors.flat_map(|problem| &problem.labels).map(|label| &label.place);
        places.any(|it| {
            span.start <= it.span.start && it.span.end <= span.end && Arc::ptr_eq(&it.source, block.source)
        })
    }
}

fn limit(Margin { check, used, most, .. }: &Margin) -> Limit {
    let left = most.minus(*used).map(|left| left.to_string()).unwrap_or_default();
    Limit { used: used.to_string(), most: most.to_string(), left, doc: check.doc.clone() }
}
