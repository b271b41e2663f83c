//! Members of a line that have the same key as an earlier one.
//!
//! Where that is forbidden, one constraint for each key says so, not one for each pair.

use super::condition::Test;
use super::{Condition, Encoder};
use crate::search::solver::{Constraint, Linear, Range};

pub(super) struct Line {
    members: Vec<Member>,
    /// For each key, in order: the members that can have it, each with how many of it then do.
    holders: Vec<Vec<(usize, Linear)>>,
}

/// Each key that a member can have, and when.
type Keys = Vec<(usize, Condition)>;

struct Member {
    is_present: Condition,
    keys: Keys,
    must_be_first: bool,
}

impl Encoder {
    /// For each member, whether it repeats a key. A member is a count, whether that is above 0, and its
    /// keys, which are numbered from 0.
    pub fn repeats(&mut self, members: Vec<(Linear, Condition, Keys)>) -> Vec<Condition> {
        let (mut line, mut answers) = (Line { members: Vec::new(), holders: Vec::new() }, Vec::new());
        for (index, (count, is_present, keys)) in members.into_iter().enumerate() {
            for (key, when) in &keys {
                let when = self.indicator(when);
                line.holders.resize(line.holders.len().max(key + 1), Vec::new());
                line.holders[*key].push((index, self.times(&count, &when)));
            }
            let can_repeat = keys.iter().any(|(key, _)| line.holders[*key].len() > 1);
            answers.push(if can_repeat {
                Condition::of(Test::Repeats(self.lines.len(), index))
            } else {
                Condition::NEVER
            });
            line.members.push(Member {
                is_present,
                keys,
                must_be_first: !can_repeat && self.range(&count).hi <= 1,
            });
        }
        self.lines.push(line);
        answers
    }

    pub(super) fn spell_out_repeat(&mut self, line: usize, member: usize) -> Condition {
        let keys = self.lines[line].members[member].keys.clone();
        Condition::any(keys.into_iter().map(|(key, when)| {
            let earlier = self.lines[line].holders[key].iter().take_while(|holder| holder.0 < member);
            let earlier = earlier.map(|holder| holder.1.clone()).sum();
            when.and(&self.at_most_zero(earlier).not())
        }))
    }

    /// Notes that a member may not repeat a key, if `guards` say no more than that it is there.
    pub(super) fn forbid_repeat(&mut self, line: usize, member: usize, guards: &[Condition]) -> bool {
        let member = &mut self.lines[line].members[member];
        let is_unconditional = guards.iter().all(|guard| match (guard, &member.is_present) {
            (Condition::Open(a, x), Condition::Open(b, y)) => std::rc::Rc::ptr_eq(a, b) && x == y,
            _ => guard.fixed() == Some(true),
        });
        member.must_be_first |= is_unconditional;
        is_unconditional
    }

    pub(super) fn keep_lines_apart(&mut self) {
        for line in std::mem::take(&mut self.lines) {
            for holders in &line.holders {
                let mut later = Vec::new();
                for (member, count) in holders.iter().rev() {
                    if line.members[*member].must_be_first {
                        later.push(count.clone());
                    } else if !later.is_empty() {
                        let both = [count.clone(), later.iter().cloned().sum()]
                            .map(|it| self.at_most_zero(it).not());
                        self.forbid(&Condition::all(both));
                    }
                }
                self.model.require(Constraint::within(later.into_iter().sum(), Range::at_most(1)));
            }
        }
    }
}
