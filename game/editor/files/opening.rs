//! Reading a level to edit, and finding whether its file may be written over.

use std::path::Path;
use std::sync::Arc;

use bb_engine::files::{FileError, Files as _};
use bb_engine::limits;
use bb_engine::prelude::*;
use bb_engine::store::UserFiles;

use super::drafts::Drafting;
use super::{Binding, Files, fingerprint, mark_clean};
use crate::assets::Home;
use crate::authoring::{self, ends_in};
use crate::editor::{Document, Editor};
use crate::hero;
use crate::level::{About, Faults, Level, Pack, code};
use crate::play::Recording;
use crate::rules::Thing;
use crate::store::Draft;

/// A level that is ready to go into the editor.
#[derive(Clone)]
pub(super) struct Opened {
    document: Document,
    binding: Binding,
    draft: Option<Draft>,
}

/// The editor on what the command line calls a map, or on a new level that is to be saved as `file`.
pub fn open_path(file: Option<&Path>, level: Option<&str>) -> Result<Editor, FileError> {
    let Some(path) = file else { return Ok(Editor::new()) };
    let (files, file) = Level::locate(path)?;
    if file != path {
        return Ok(open_copy(&Level::open_named(path, level)?));
    }
    let file = std::path::absolute(&file).unwrap_or(file);
    let opened = if files.exists(&file) {
        Opened::of_path(&file, level)?
    } else if ["txt", "tmx"].iter().any(|ending| ends_in(&file, ending)) {
        let mut opened = Opened::of(Document::new());
        (opened.document.about.name, opened.document.file) = (About::new(&file).name, file.clone());
        opened.document.home = Home::new(Arc::new(UserFiles), &file);
        opened.binding.file = Some(file);
        opened
    } else {
        let cause = "there is no such file; for a new level, give a name that ends in .txt or .tmx";
        return Err(FileError::whole(path, cause));
    };
    Ok(opened.into_editor())
}

/// The editor on a level that has no file of the author's, such as one from a code.
pub(crate) fn open_copy(level: &Level) -> Editor {
    Opened::copy_of(level).into_editor()
}

/// The editor on the level in this place of a pack, or of a file, among the player's own.
pub(crate) fn open_listed(pack: &Pack, place: usize) -> Result<Editor, FileError> {
    Opened::of_listed(pack, place).map(Opened::into_editor)
}

impl Opened {
    pub(super) fn of(document: Document) -> Self {
        Self { document, binding: Binding::default(), draft: None }
    }

    pub(super) fn copy_of(level: &Level) -> Self {
        let mut document = Document::of(level);
        if !level.has_hero() {
            let mut cells = level.tiles.cells_in(level.tiles.bounds());
            let open = cells.find(|&cell| level.tiles.get(cell).shape == Shape::Empty);
            let area = level.tiles.cell_rect(open.unwrap_or_default());
            document.things.push(Thing::new(&hero::KIND, area, 0));
        }
        document.run = level.authors_run.as_deref().map(|run| Recording::of(0, run.clone()));
        Self::of(document)
    }

    /// A level of a file or a pack among the player's files: the first, or the one with this name.
    pub(super) fn of_path(path: &Path, name: Option<&str>) -> Result<Self, FileError> {
        let pack = Pack::open(Arc::new(UserFiles), path)?;
        Self::of_listed(&pack, pack.find(name)?)
    }

    /// As much as can be read of the level in this place.
    pub(super) fn of_listed(pack: &Pack, place: usize) -> Result<Self, FileError> {
        let (files, file) = (&pack.files, &*pack.levels[place].file);
        // It is seen before it is read, so that a change between the two is not missed.
        let seen = UserFiles.open(file).ok().map(fingerprint);
        let ((levels, index), mut faults) = (pack.file_of(place)?, Faults::default());
        let level = levels.draft(index, &mut faults)?;
        if !level.has_hero() && level.things.len() >= limits::OBJECTS {
            let cause = format!("a hero would put it over the limit of {} things", limits::OBJECTS);
            return Err(FileError::whole(file, cause));
        }
        let obstacle = match seen {
            Some(_) => obstacle(&level, &files.text(file)?, faults),
            None => Some("This level is in a zip, which the editor does not change.".into()),
        };
        let binding = Binding { file: seen.map(|_| file.into()), seen, obstacle };
        Ok(Self { binding, ..Self::copy_of(&level) })
    }

    pub(super) fn of_draft(draft: &Draft) -> Result<Self, FileError> {
        let file = draft.file.as_deref().map(Path::new);
        let home = match file {
            Some(file) => Home::new(Arc::new(UserFiles), file),
            None => Document::new().home,
        };
        let level = Level::draft_of_code(&draft.code, &home, &mut Faults::default())?;
        let mut document = Self::copy_of(&level).document;
        let original = file.and_then(|file| Self::of_path(file, None).ok());
        document.source = original.and_then(|it| it.document.source);
        document.shift = draft.shift.into();
        let (seen, obstacle) = (draft.seen, draft.obstacle.clone());
        let binding = Binding { file: file.map(Into::into), seen, obstacle };
        Ok(Self { document, binding, draft: Some(draft.clone()) })
    }

    fn into_editor(self) -> Editor {
        Editor::of(
            self.document,
            Files { binding: self.binding, is_given: true, ..Files::default() },
        )
    }

    pub(super) fn load_into(self, editor: &mut Editor) {
        editor.load(self.document);
        let mut drafting = Drafting::default();
        (drafting.draft, drafting.revision) = (self.draft, Some(editor.revision()));
        editor.files = Files { binding: self.binding, is_given: true, clean: None, drafting };
        if editor.files.drafting.draft.is_none() {
            mark_clean(editor);
        }
    }
}

/// Why the file that has this text, and was read with these faults, is not to be written over.
fn obstacle(level: &Level, text: &str, faults: Faults) -> Option<String> {
    // A missing or buried hero is a fault of the level, and not a part that was left out of it.
    let (about, tiles, things) = (level.about.clone(), level.tiles.clone(), level.things.clone());
    let mut own = Faults::default();
    _ = Level::from_parts(&level.home, about, tiles, things, &mut own);
    let faults = Vec::from_iter(faults);
    let name = level.file.file_name().unwrap_or_default().display();
    let part = if faults.len() > own.into_iter().count() {
        format!("a part that cannot be read, on line {}", faults[0].line)
    } else if ends_in(&level.file, "txt") {
        code::begins(text).then_some("a code in it")?.into()
    } else if ends_in(&level.file, "tmx") {
        let art = authoring::has_art_layers(level).then(|| "art of its own".into());
        authoring::unseen_part(text).or(art)?
    } else {
        return Some(format!("The editor writes only .txt and .tmx, so {name} is left as it is."));
    };
    Some(format!("{name} has {part}. The editor would lose that, so it is left as it is."))
}
