//! An explanation as JSON.

use crate::analysis::explain::{Basis, Explanation};
use crate::limits;
use crate::report::json::FORMAT;
use serde_json::{Value as Json, json};

/// The whole tree, down to `depth` levels under its root, with the rulings that it rests on.
pub fn to_json(explanation: &Explanation, depth: usize) -> Json {
    let mut tree = JsonTree { explanation, written: vec![false; explanation.reasons.len()], steps: 0 };
    let mut root = tree.step(0, depth.min(limits::EXPLANATION_DEPTH));
    root["format"] = FORMAT.into();
    root["rulings"] = explanation.rulings().map(|ruling| &*ruling.name).collect();
    root
}

struct JsonTree<'a> {
    explanation: &'a Explanation,
    written: Vec<bool>,
    steps: usize,
}

impl JsonTree<'_> {
    fn step(&mut self, index: usize, depth: usize) -> Json {
        let reason = &self.explanation.reasons[index];
        let (kind, detail) = match &reason.basis {
            Basis::Rule => ("rule", None),
            Basis::Condition => ("condition", None),
            Basis::Script(ancestor) => ("script", ancestor.as_ref().map(|name| ("inherited_from", name))),
            Basis::Default => ("default", None),
            Basis::Cell => ("cell", None),
            Basis::Ruling => ("ruling", None),
            Basis::Problem(problem) => (problem.severity.word(), Some(("message", &problem.message))),
        };
        let mut step = json!({"name": reason.name, "kind": kind, "file": reason.place.file(), "line": reason.place.line()});
        let texts = [
            reason.part.as_ref().map(|part| ("part", part)),
            Some(("about", &reason.doc)).filter(|(_, doc)| !doc.is_empty()),
            reason.working.as_ref().map(|working| ("formula", &working.written)),
            reason.working.as_ref().map(|working| ("filled", &working.filled)),
            detail,
        ];
        texts.into_iter().flatten().for_each(|(key, text)| step[key] = text.as_str().into());
        reason.value.iter().for_each(|value| step["value"] = json!(value));
        self.steps += 1;
        // Written out in full, a value that is read twice at each level would double at each level.
        let is_repeat = self.written[index] && self.steps > limits::EXPLANATION_STEPS;
        let is_cut = !reason.from.is_empty() && (depth == 0 || is_repeat);
        self.written[index] |= !is_cut;
        let from = reason.from.iter().filter(|_| !is_cut).map(|link| {
            let mut inner = self.step(link.reason, depth - 1);
            if link.is_folded {
                inner["folded"] = true.into();
            }
            inner
        });
        step["from"] = from.collect();
        if is_cut {
            step["cut"] = true.into();
        }
        step
    }
}
