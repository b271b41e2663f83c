//! What a game's rules allow, with the build behind each finding.

use super::{Answer, OfGame, Workbench};
use crate::creature::{Nothing, Script};
use crate::diagnostic::Problems;
use crate::report::audit::{sentence, setting_name, stat_name, summary, value};
use crate::search;
use crate::serve::building::timed;
use crate::source::Source;
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Audit {
    summary: String,
    findings: Vec<Exhibit>,
    settings: Vec<Setting>,
}

/// The best values for one combination of inputs.
#[derive(Serialize, TS)]
struct Setting {
    name: String,
    extremes: Vec<Exhibit>,
}

/// A claim, and the creatures that show it.
#[derive(Serialize, TS)]
struct Exhibit {
    words: String,
    /// The name of the first.
    name: String,
    text: String,
}

pub fn audit(workbench: &Workbench, query: OfGame) -> Answer<Audit> {
    let project = workbench.shown();
    let nothing = Nothing::new(project.game(&query.game)?.1, &[]).map_err(Problems)?;
    let audit = timed(|control| search::audit(&nothing.creature(""), &[], control)).map_err(Problems)?;
    let setting = |setting: &search::Setting| {
        let extremes =
            setting.extremes.iter().map(|it| exhibit(format!("{} {}", stat_name(it), value(it)), &it.script));
        Setting { name: setting_name(setting), extremes: extremes.collect() }
    };
    Ok(Audit {
        summary: summary(&audit),
        findings: audit.findings.iter().map(|it| exhibit(sentence(&it.kind), &it.script)).collect(),
        settings: audit.settings.iter().map(setting).collect(),
    })
}

fn exhibit(words: String, script: &str) -> Exhibit {
    let script = Script::parse(Source::new("", script));
    let creatures: Vec<_> = (0..script.len()).map(|index| script.declared(index)).collect();
    let name = creatures.first().map(|first| first.name().into_owned()).unwrap_or_default();
    Exhibit { words, name, text: creatures.iter().map(|it| it.text()).collect::<Vec<_>>().join("\n\n") }
}
