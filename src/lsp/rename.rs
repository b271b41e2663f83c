//! Find-references and rename, over the whole project and not only the open files.

use super::documents::Documents;
use super::positions::{offset, range};
use crate::diagnostic::{Code, Problems};
use crate::files::absolute;
use crate::project::{FileChange, Project, Target};
use crate::snapshots;
use crate::source::Place;
use lsp_types::{
    DocumentChangeOperation, DocumentChanges, Location, OneOf, OptionalVersionedTextDocumentIdentifier,
    PrepareRenameResponse, ReferenceParams, RenameFile, RenameParams, ResourceOp, TextDocumentEdit,
    TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};

fn target(documents: &Documents, at: &TextDocumentPositionParams) -> Option<(Project, Target, Place)> {
    let ((path, source), project) =
        (documents.document(&at.text_document.uri)?, documents.project().widened());
    let (target, place) = project.target_at(&path, offset(&source, at.position))?;
    Some((project, target, place))
}

pub fn references(documents: &Documents, asked: &ReferenceParams) -> Option<Vec<Location>> {
    let (project, target, _) = target(documents, &asked.text_document_position)?;
    let (mut places, declared) = (project.references(&target), &target.thing.place);
    let declaration =
        places.iter().position(|it| it.file() == declared.file() && it.span.start >= declared.span.start);
    if let Some(index) = declaration.filter(|_| !asked.context.include_declaration) {
        places.remove(index);
    }
    Some(places.iter().filter_map(|place| documents.location(place)).collect())
}

pub fn prepare(documents: &Documents, at: &TextDocumentPositionParams) -> Option<PrepareRenameResponse> {
    let (_, target, place) = target(documents, at)?;
    Some(PrepareRenameResponse::RangeWithPlaceholder {
        range: range(&place),
        placeholder: target.thing.spelling,
    })
}

pub fn rename(
    documents: &Documents,
    asked: &RenameParams,
    moves_files: bool,
) -> Result<WorkspaceEdit, Problems> {
    let nothing = || Code::UnknownName.says("there is nothing to rename here, or the rules have a mistake");
    let (project, target, _) = target(documents, &asked.text_document_position).ok_or_else(nothing)?;
    let renaming = project.rename(&target, &asked.new_name)?;
    let snapshots = snapshots::renamed(&project, &renaming, None)?;
    let files = renaming.files.iter().chain(&snapshots);
    let uri_of = |path| documents.uri_of(&absolute(path));
    let edits_of = |file: &FileChange| {
        Vec::from_iter(file.edits.iter().map(|it| TextEdit::new(range(&it.place), it.text.clone())))
    };
    if files.clone().all(|file| file.new_path.is_none()) {
        return Ok(WorkspaceEdit::new(
            files.filter_map(|file| Some((uri_of(&file.path)?, edits_of(file)))).collect(),
        ));
    } else if !moves_files {
        return Err(Code::File.says("this editor cannot rename files, so use `statwright rename`").into());
    }
    let mut operations = Vec::new();
    for (file, uri) in files.filter_map(|file| Some((file, uri_of(&file.path)?))) {
        if !file.edits.is_empty() {
            let version = documents.open.get(&absolute(&file.path)).map(|(_, version)| *version);
            let text_document = OptionalVersionedTextDocumentIdentifier { uri: uri.clone(), version };
            let edits = edits_of(file).into_iter().map(OneOf::Left).collect();
            operations.push(DocumentChangeOperation::Edit(TextDocumentEdit { text_document, edits }));
        }
        if let Some(new_uri) = file.new_path.as_deref().and_then(uri_of) {
            let rename = RenameFile { old_uri: uri, new_uri, options: None, annotation_id: None };
            operations.push(DocumentChangeOperation::Op(ResourceOp::Rename(rename)));
        }
    }
    Ok(WorkspaceEdit {
        document_changes: Some(DocumentChanges::Operations(operations)),
        ..WorkspaceEdit::default()
    })
}
