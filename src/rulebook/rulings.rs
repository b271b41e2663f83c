//! Rulings: the questions that a rule text leaves open, and their answers.

use super::entries::{entries_of, read_keys, text_of, texts_of};
use super::{RulingId, Tables, Type};
use crate::diagnostic::{Code, Problem, quote};
use crate::source::{NameMap, Place};
use crate::syntax::Key;
use crate::syntax::yaml::{Content, Node};
use crate::value::{Number, Roll, Value, parse_flag};
use index_vec::IndexVec;

#[derive(Debug)]
pub struct Ruling {
    pub name: String,
    pub question: String,
    pub reason: String,
    /// With options in words, a row of the table that lists them.
    pub ty: Type,
    /// With none, any value of its type is allowed.
    pub options: Vec<String>,
    pub answer: Value,
    /// Where the answer is written.
    pub place: Place,
}

/// The rulings as written, with those of house rules and `--ruling` laid over them.
#[derive(Default)]
pub struct WrittenRulings {
    rulings: IndexVec<RulingId, Written>,
    names: NameMap<RulingId>,
}

struct Written {
    name: Key,
    question: Option<Key>,
    reason: Option<Key>,
    options: Vec<Key>,
    /// The first decides the type, and the last is the answer.
    answers: Vec<Key>,
}

impl WrittenRulings {
    pub fn merge(&mut self, node: &Node, problems: &mut Vec<Problem>) {
        for (name, node) in entries_of(node, "name: answer", problems) {
            if !matches!(node.content, Content::Map(_)) {
                let answer = text_of(node, problems)
                    .unwrap_or_else(|| Key { text: String::new(), place: node.place.clone() });
                problems.extend(self.answer(name, answer).err());
                continue;
            }
            let [answer, question, options, reason] =
                read_keys(node, ["answer", "question", "options", "reason"], problems);
            if question.is_none() && self.names.get(&name.text).is_none() {
                problems
                    .push(self.unknown(name).label(name.place.clone(), "a new ruling needs a `question`"));
                continue;
            }
            let index = self.names.insert(&name.text, self.rulings.next_idx()).unwrap_or_else(|| {
                self.rulings.push(Written {
                    name: name.clone(),
                    question: None,
                    reason: None,
                    options: Vec::new(),
                    answers: Vec::new(),
                })
            });
            let ruling = &mut self.rulings[index];
            let mut text = |node: Option<&Node>| text_of(node?, problems);
            ruling.question = text(question).or(ruling.question.take());
            ruling.reason = text(reason).or(ruling.reason.take());
            ruling.answers.extend(text(answer));
            if let Some(options) = options {
                ruling.options = texts_of(options, problems);
            }
        }
    }

    pub fn answer(&mut self, name: &Key, answer: Key) -> Result<(), Problem> {
        let index = self.names.get(&name.text).ok_or_else(|| self.unknown(name))?;
        self.rulings[index].answers.push(answer);
        Ok(())
    }

    pub fn build(
        self,
        tables: &mut Tables,
        problems: &mut Vec<Problem>,
    ) -> (IndexVec<RulingId, Ruling>, NameMap<RulingId>) {
        (self.rulings.into_iter().map(|written| written.build(tables, problems)).collect(), self.names)
    }

    fn unknown(&self, name: &Key) -> Problem {
        let problem = Code::UnknownName.says(format!("{} is not a ruling", quote(&name.text)));
        problem
            .at(name.place.clone())
            .suggest(&name.text, self.rulings.iter().map(|ruling| &ruling.name.text))
    }
}

impl Written {
    fn build(self, tables: &mut Tables, problems: &mut Vec<Problem>) -> Ruling {
        let first = self.answers.first().map_or("", |answer| &answer.text);
        let options = || self.options.iter().map(|option| &option.text);
        let plain = [Type::Number, Type::Flag, Type::Dice].into_iter().find(|ty| {
            options().map(String::as_str).chain([first]).all(|text| match ty {
                Type::Number => text.parse::<Number>().is_ok(),
                Type::Flag => parse_flag(text).is_some(),
                _ => text.parse::<Roll>().is_ok(),
            })
        });
        let listed = (!self.options.is_empty()).then(|| {
            Type::Row(tables.add_options(
                format!("options of {}", self.name.text),
                &self.options,
                self.name.place.clone(),
                problems,
            ))
        });
        // Options that are all numbers, flags or dice limit the answer, which formulas read as such.
        let ty = plain.or(listed).unwrap_or(Type::Number);
        let answer = self
            .answers
            .last()
            .ok_or_else(|| {
                Code::Missing
                    .says(format!("{} has no `answer`", quote(&self.name.text)))
                    .at(self.name.place.clone())
            })
            .and_then(|answer| {
                let read =
                    |ty| tables.read(ty, &answer.text, || answer.place.clone()).map_err(|problem| *problem);
                if ty != Type::Flag {
                    listed.map(read).transpose()?;
                }
                read(ty)
            });
        let text = |key: Option<Key>| key.map(|key| key.text).unwrap_or_default();
        Ruling {
            place: self.answers.last().unwrap_or(&self.name).place.clone(),
            name: self.name.text,
            question: text(self.question),
            reason: text(self.reason),
            ty,
            options: self.options.into_iter().map(|option| option.text).collect(),
            answer: answer.map_err(|problem| problems.push(problem)).unwrap_or(Value::FAILED),
        }
    }
}
