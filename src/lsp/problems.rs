//! Problems as an editor underlines them, and their quick fixes.

use super::capabilities::Capabilities;
use super::documents::{Documents, file_of};
use super::positions::range;
use crate::analysis::triage::Triage;
use crate::creature::{Bestiary, Declared};
use crate::diagnostic::{Code, Label, Problem, Severity, quote};
use crate::limits;
use crate::project::{Project, is_script};
use crate::source::Place;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, Diagnostic,
    DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, TextEdit,
    WorkspaceEdit,
};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the editor was last told of each file.
#[derive(Default)]
pub struct Published(BTreeMap<PathBuf, PublishDiagnosticsParams>);

impl Published {
    /// What the editor must be told now.
    pub fn update(&mut self, documents: &Documents, editor: &Capabilities) -> Vec<PublishDiagnosticsParams> {
        let mut found = find(documents);
        for path in documents.open.keys().chain(self.0.keys()) {
            found.entry(path.clone()).or_default();
        }
        let mut news = Vec::new();
        for (path, mut problems) in found {
            let Some(uri) = documents.uri_of(&path) else { continue };
            problems.sort_by_key(|problem| Reverse(problem.severity));
            let shown = problems.iter().take(limits::PROBLEMS_KEPT).map(|it| diagnostic(documents, it));
            let version = documents.open.get(&path).map(|(_, version)| *version);
            let told = PublishDiagnosticsParams::new(uri, shown.collect(), version);
            if self.0.get(&path) != Some(&told) {
                let diagnostics = told.diagnostics.iter().map(|it| suited(it, editor)).collect();
                news.push(PublishDiagnosticsParams::new(told.uri.clone(), diagnostics, version));
                self.0.insert(path, told);
            }
        }
        self.0.retain(|_, told| told.version.is_some() || !told.diagnostics.is_empty());
        news
    }

    /// "Did you mean", for each problem that touches a range.
    pub fn fixes(
        &self,
        path: &Path,
        request: &CodeActionParams,
        editor: &Capabilities,
    ) -> Vec<CodeActionOrCommand> {
        let (Some(told), true, asked) = (self.0.get(path), wants_fixes(request, editor), request.range)
        else {
            return Vec::new();
        };
        let touching =
            told.diagnostics.iter().filter(|it| it.range.start <= asked.end && asked.start <= it.range.end);
        let fix = |diagnostic: &Diagnostic| {
            let meant = diagnostic.data.as_ref()?.as_str()?;
            let edit = TextEdit::new(diagnostic.range, meant.to_owned());
            Some(CodeActionOrCommand::CodeAction(CodeAction {
                title: format!("Change to {}", quote(meant)),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![suited(diagnostic, editor)]),
                edit: Some(WorkspaceEdit::new([(told.uri.clone(), vec![edit])].into())),
                is_preferred: editor.takes_preferred_actions.then_some(true),
                ..CodeAction::default()
            }))
        };
        touching.filter_map(fix).collect()
    }
}

pub fn wants_fixes(request: &CodeActionParams, editor: &Capabilities) -> bool {
    let is_fix = |kind: &CodeActionKind| [CodeActionKind::QUICKFIX, CodeActionKind::EMPTY].contains(kind);
    editor.takes_code_actions && request.context.only.as_ref().is_none_or(|it| it.iter().any(is_fix))
}

/// Without what the editor does not take.
fn suited(diagnostic: &Diagnostic, editor: &Capabilities) -> Diagnostic {
    let mut suited = diagnostic.clone();
    if !editor.takes_related_information {
        suited.related_information = None;
    }
    if !editor.takes_diagnostic_data {
        suited.data = None;
    }
    suited
}

/// Each problem, under the file of its first label.
fn find(documents: &Documents) -> BTreeMap<PathBuf, Vec<Problem>> {
    let project = documents.project();
    let bestiary = project.whole_bestiary();
    let fatal = || bestiary.problems.iter().filter(|problem| problem.is_fatal());
    let mut found: BTreeMap<PathBuf, Vec<Problem>> = BTreeMap::new();
    for path in documents.open.keys() {
        let script = project.script_at(path).map(|script| &project.scripts.script_set.scripts[script]);
        let of_game = fatal().filter(|problem| project.is_about_game_at(path, problem));
        let is_unplaced = |problem: &&Problem| problem.place().is_none();
        found.entry(path.clone()).or_default().extend(match script {
            Some(script) => {
                Vec::from_iter(script.game.as_ref().and_then(|game| unchecked(&game.place, of_game)))
            }
            // It is too large to read.
            None if is_script(path) => fatal().filter(is_unplaced).cloned().collect(),
            None => of_game.filter(is_unplaced).cloned().collect(),
        });
    }
    let of_creatures = troubled(project, &bestiary).flat_map(|member| {
        let (declared, problems) = (bestiary.declared(member), bestiary.sheet(member).problems);
        let problems = problems.into_iter().filter(|problem| problem.severity != Severity::Waived);
        problems.flat_map(move |problem| anchor(problem, declared))
    });
    let mut seen = FxHashSet::default();
    for problem in bestiary.problems.iter().cloned().chain(of_creatures) {
        let Some(place) = problem.place() else { continue };
        if seen.insert((place.file().to_owned(), place.span, problem.message.clone())) {
            found.entry(file_of(place)).or_default().push(problem);
        }
    }
    found
}

/// Says at a script's `use` that silence about its creatures does not mean that they are legal.
fn unchecked<'p>(game: &Place, causes: impl Iterator<Item = &'p Problem>) -> Option<Problem> {
    let mut causes = causes.take(limits::PROBLEMS_PRINTED).peekable();
    let problem =
        Code::CannotEvaluate.says("these creatures are not checked, because their rules have a mistake");
    let problem = problem.at(game.clone()).help(causes.peek()?.to_string());
    let labels = causes.filter_map(|cause| Some((cause.place()?.clone(), &cause.message)));
    Some(labels.fold(problem, |problem, (place, message)| problem.label(place, message)))
}

/// The creatures whose problems are worth putting into words: the worst of each script.
fn troubled(project: &Project, bestiary: &Bestiary) -> impl Iterator<Item = usize> + use<> {
    let mut by_script = BTreeMap::new();
    for (member, &(verdict, tally)) in project.verdicts().iter().enumerate() {
        let triage =
            by_script.entry(bestiary.script_of(member)).or_insert_with(|| Triage::new(limits::PROBLEMS_KEPT));
        triage.add(member, verdict, tally);
    }
    by_script.into_values().flat_map(Triage::worst_first)
}

/// Puts first a label inside the creature, or else its name, since its problem may lie in a parent or a rule.
/// What cannot be read in a parent is underlined there too.
fn anchor(mut problem: Problem, creature: Declared) -> Vec<Problem> {
    let whole = creature.entry.span();
    let is_inside = |label: &Label| {
        Arc::ptr_eq(&label.place.source, creature.entry.source())
            && (whole.start..=whole.end).contains(&label.place.span.start)
    };
    let inside = problem.labels.iter().position(is_inside);
    if inside == Some(0) {
        return vec![problem];
    }
    let label = match inside {
        Some(index) => problem.labels.remove(index),
        None => Label::new(creature.place(), String::new()),
    };
    let is_in_script = problem.place().is_some_and(|place| is_script(place.file()));
    let in_parent = (is_in_script && problem.is_fatal()).then(|| problem.clone());
    problem.labels.insert(0, label);
    in_parent.into_iter().chain([Problem { replacement: None, ..problem }]).collect()
}

fn diagnostic(documents: &Documents, problem: &Problem) -> Diagnostic {
    let related = |label: &Label| {
        let message = if label.text.is_empty() {
            label.place.first_line().text().to_owned()
        } else {
            label.text.clone()
        };
        Some(DiagnosticRelatedInformation { location: documents.location(&label.place)?, message })
    };
    let related: Vec<_> = problem.labels.iter().skip(1).filter_map(related).collect();
    let is_error = problem.severity >= Severity::Error;
    Diagnostic {
        range: problem.place().map(range).unwrap_or_default(),
        severity: Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        code: Some(NumberOrString::String(problem.code.to_string())),
        source: Some("statwright".to_owned()),
        message: problem
            .help
            .iter()
            .fold(problem.message.clone(), |message, help| format!("{message}\n{help}")),
        related_information: (!related.is_empty()).then_some(related),
        data: problem.replacement.as_deref().map(Into::into),
        ..Diagnostic::default()
    }
}
