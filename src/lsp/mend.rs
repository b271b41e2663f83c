//! The quick fix that mends an illegal creature, as `statwright fix` would.

use super::documents::{Documents, file_of};
use super::positions::{changed_lines, range};
use crate::eval::Verdict;
use crate::search::{self, Control, Fix};
use crate::source::Place;
use lsp_types::{CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, WorkspaceEdit};
use std::time::{Duration, Instant};

/// An editor asks whenever the cursor moves, so a hard mend is left to the command.
const PATIENCE: Duration = Duration::from_millis(300);

/// For the creature in which the range starts, if it is illegal.
pub fn mend(documents: &Documents, asked: &CodeActionParams) -> Option<CodeActionOrCommand> {
    let (project, (path, _)) = (documents.project(), documents.document(&asked.text_document.uri)?);
    let (script, bestiary) = (project.script_at(&path)?, project.whole_bestiary());
    let member = (0..bestiary.len()).find(|&member| {
        let is_illegal =
            bestiary.script_of(member) == script && project.verdicts()[member].0 == Verdict::Illegal;
        is_illegal && {
            let entry = bestiary.declared(member).entry;
            let block = range(&entry.place(entry.span()));
            (block.start..=block.end).contains(&asked.range.start)
        }
    })?;
    let started = Instant::now();
    let control = Control {
        time_limit: PATIENCE,
        clock: Some(&|| started.elapsed()),
        uses_threads: true,
        ..Control::default()
    };
    let fixes = project.with_search_scripts(|scripts| search::fix(scripts, &[member], &[], &control));
    fixes.creatures.get(&member).filter(|fix| matches!(fix, Fix::Mended(_)))?;
    let changes = fixes.texts.iter().map(|(&script, text)| {
        let old = &project.scripts.script_set.scripts[script].source;
        Some((documents.uri_of(&file_of(&Place::whole(old)))?, Vec::from_iter(changed_lines(old, text))))
    });
    Some(CodeActionOrCommand::CodeAction(CodeAction {
        title: format!("Mend {} with the smallest change", bestiary.declared(member).name()),
        kind: Some(CodeActionKind::QUICKFIX),
        edit: Some(WorkspaceEdit::new(changes.collect::<Option<_>>()?)),
        ..CodeAction::default()
    }))
}
