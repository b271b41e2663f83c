//! Has the builder finish, scale, vary or mend creatures. What it finds is an edit like any other.

use super::Workbench;
use super::views::Answer;
use crate::creature::{Choices, Script};
use crate::diagnostic::{Code, Problem, Problems};
use crate::eval::Verdict;
use crate::project::{Address, Project};
use crate::report::{Palette, build as words, fix};
use crate::search::{self, Control, Fix, Fixes, Purpose, Request};
use crate::source::Source;
use crate::syntax::Key;
use crate::workspace::editing::{Edit, Rewrite};
use serde::Deserialize;
use std::time::Instant;
use ts_rs::TS;

#[derive(Deserialize, TS)]
#[serde(tag = "how", rename_all = "snake_case")]
pub enum BuildRequest {
    Finish {
        creature: Address,
    },
    /// Finishes it with an input at another value.
    Scale {
        creature: Address,
        input: String,
        value: String,
    },
    Random {
        creature: Address,
    },
    Mend {
        creature: Address,
    },
    /// Mends every creature that the what-if has made illegal.
    MendAll,
}

/// Gives what there is to say beyond the edit. The session is free while the search runs.
pub fn build(workbench: &Workbench, request: BuildRequest) -> Answer<Vec<String>> {
    let what_if = workbench.session().what_if.clone();
    let project = &*what_if.project;
    let mend = |members: &[usize]| {
        timed(|control| project.with_search_scripts(|scripts| search::fix(scripts, members, &[], control)))
    };
    let fixes = match request {
        BuildRequest::Finish { creature } => rebuild(project, &creature, Vec::new(), Purpose::Finish)?,
        BuildRequest::Scale { creature, input, value } => {
            let input = Key::assignment("Scale", &format!("{input}={value}"), "input=value")?;
            rebuild(project, &creature, vec![input], Purpose::Finish)?
        }
        BuildRequest::Random { creature } => {
            let seed = getrandom::u64().unwrap_or_default();
            rebuild(project, &creature, Vec::new(), Purpose::Random { count: 1, seed })?
        }
        BuildRequest::Mend { creature } => mend(&[project.creature(&creature)?.1]),
        BuildRequest::MendAll => {
            let illegal = what_if.harmed().into_iter().filter(|&(_, verdict)| verdict == Verdict::Illegal);
            mend(&illegal.map(|(member, _)| member).collect::<Vec<_>>())
        }
    };
    apply(workbench, project, fixes)
}

/// Runs a search on all threads, for as long as the commands would.
pub fn timed<R>(search: impl FnOnce(&Control) -> R) -> R {
    let started = Instant::now();
    search(&Control { clock: Some(&|| started.elapsed()), uses_threads: true, ..Control::default() })
}

fn rebuild(project: &Project, address: &Address, inputs: Vec<(Key, Key)>, purpose: Purpose) -> Answer<Fixes> {
    let (member, choices) = (project.creature(address)?.1, Choices { creatures: Vec::new(), inputs });
    let bestiary = project.bestiary(&choices);
    let with_causes = |problems: Vec<Problem>| Problems([&problems[..], &bestiary.problems].concat());
    let creature = bestiary.creature(member).map_err(with_causes)?;
    let keeps_expectations = matches!(purpose, Purpose::Finish);
    let (request, started) = (Request { purpose, keeps_expectations, ..Request::default() }, Instant::now());
    let refusal = match timed(|control| search::build(&creature, &request, control)).map_err(Problems)? {
        search::Answer::Built { builds, .. } => {
            let block = creature.edited(&builds[0].revision);
            return Ok(timed(|control| {
                project.with_search_scripts(|scripts| search::rewrite(scripts, member, block, &[], control))
            }));
        }
        search::Answer::Impossible(clash) => {
            format!("no legal build exists{}", words::clash(&clash, Palette::PLAIN))
        }
        search::Answer::Unbounded { growing, .. } => words::growth(&growing),
        search::Answer::NotFound(proof) => words::not_found(&proof, started.elapsed()),
    };
    Err(Code::BadValue.says(refusal.trim_end()).into())
}

/// Each declaration that differs becomes part of one edit, which conflicts with any made during the search.
fn apply(workbench: &Workbench, project: &Project, fixes: Fixes) -> Answer<Vec<String>> {
    let (mut creatures, mut seen) = (Vec::new(), Vec::new());
    for (&script, text) in &fixes.texts {
        let old = &project.scripts.script_set.scripts[script];
        let new = Script::parse(Source::new(old.source.name(), &**text));
        let pairs = (0..old.len().min(new.len())).map(|index| (old.declared(index), new.declared(index)));
        for (before, after) in pairs.filter(|(before, after)| before.text() != after.text()) {
            let creature = Address { file: old.source.name().to_owned(), name: before.name().into_owned() };
            creatures.push(Rewrite { creature, text: after.text().to_owned() });
            seen.push(before.text());
        }
    }
    let (bestiary, mut remarks, mut refusals) = (project.whole_bestiary(), Vec::new(), Vec::new());
    for (&member, outcome) in &fixes.creatures {
        let remark =
            fix::remark(&bestiary, member, outcome, Palette::PLAIN).map(|it| it.trim_end().to_owned());
        match outcome {
            Fix::Refused(problems) => refusals.extend(problems.iter().cloned()),
            _ if outcome.is_done() => remarks.extend(remark),
            _ => refusals.extend(remark.map(|remark| Code::BadValue.says(remark))),
        }
    }
    if !creatures.is_empty() {
        workbench.session().edit(vec![Edit::Rewrite { creatures }], Some(&seen.join("\n")))?;
    } else if refusals.is_empty() {
        remarks.push("Nothing needs to change".to_owned());
    }
    // Those that could be mended stay so.
    if refusals.is_empty() { Ok(remarks) } else { Err(Problems(refusals)) }
}
