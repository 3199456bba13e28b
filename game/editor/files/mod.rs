//! Where the editor's level comes from, and where it goes.

use std::path::Path;

use bb_engine::app::{Context, Go};
use bb_engine::files::FileError;

use super::{Document, Editor};
use crate::level::Level;

/// What is known of where the level is kept.
#[derive(Default)]
pub struct Files {}

/// The editor, on a level or on a new one.
pub fn open_path(file: Option<&Path>, level: Option<&str>) -> Result<Editor, FileError> {
    let level = file.map(|file| Level::open_named(file, level)).transpose()?;
    Ok(Editor::of(level.as_ref().map_or_else(Document::new, Document::of), Files::default()))
}

pub(super) type Action = fn(&mut Editor, &mut Context) -> Go;

pub(super) const MENU: &[(&str, Action)] = &[("New level", new)];

fn new(editor: &mut Editor, _: &mut Context) -> Go {
    editor.load(Document::new());
    editor.set_file(editor.document().home.clone());
    editor.rename("My level");
    editor.files = Files::default();
    Go::Stay
}

pub(super) fn started(_: &mut Editor, _: &mut Context) -> Go {
    Go::Stay
}

pub(super) fn tick(_: &mut Editor, _: &mut Context) -> Go {
    Go::Stay
}

pub(super) fn suspended(_: &mut Editor, _: &mut Context) {}

pub(super) fn is_saved(editor: &Editor) -> bool {
    let Files {} = editor.files;
    editor.revision() == 0
}

pub(super) fn save(editor: &mut Editor, _: &mut Context) -> Go {
    editor.say("This editor cannot yet open, save or share a level.");
    Go::Stay
}

pub(super) use {save as open, save as share};

pub(super) fn leave(_: &mut Editor, _: &mut Context) -> Go {
    Go::Back.with_transition()
}
