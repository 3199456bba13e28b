//! A document, the edit that is in hand, and those that can be undone.

use bb_engine::prelude::*;
use bb_engine::ui::History;

use super::Document;
use super::change::Change;

/// Every change goes through this, and so can be undone.
pub(super) struct Edits {
    document: Document,
    /// The document as the edit in hand found it.
    before: Option<Document>,
    history: History<Change>,
    revision: u64,
    /// It goes up whenever the document may have changed, within an edit too.
    version: u64,
}

impl Edits {
    pub(super) fn of(document: Document) -> Self {
        Self { document, before: None, history: History::default(), revision: 0, version: 0 }
    }

    /// Starts afresh on another document.
    pub(super) fn load(&mut self, document: Document) {
        let version = self.version + 1;
        *self = Self { revision: version, version, ..Self::of(document) };
    }

    pub(super) fn document(&self) -> &Document {
        &self.document
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn version(&self) -> u64 {
        self.version
    }

    pub(super) fn history(&self) -> &History<Change> {
        &self.history
    }

    /// The tiles as they were before the edit in hand.
    pub(super) fn tiles_before(&self) -> TileMap {
        self.before.as_ref().unwrap_or(&self.document).tiles.clone()
    }

    /// The document, to go on with the edit in hand or to begin one.
    pub(super) fn edit(&mut self) -> &mut Document {
        self.before.get_or_insert_with(|| self.document.clone());
        self.version += 1;
        &mut self.document
    }

    /// The same, with all that the edit has done so far taken back.
    pub(super) fn edit_afresh(&mut self) -> &mut Document {
        self.cancel();
        self.edit()
    }

    /// Takes back the edit in hand.
    pub(super) fn cancel(&mut self) {
        if let Some(before) = self.before.take() {
            (self.document, self.version) = (before, self.version + 1);
        }
    }

    /// Ends the edit in hand, which is then one step to undo.
    pub(super) fn finish(&mut self) {
        let before = self.before.take();
        if let Some(back) = before.and_then(|it| Change::between(&self.document, it, self.revision))
        {
            self.history.push(back);
            self.revision = self.version;
        }
    }

    /// Changes what undo leaves alone: where the document is kept, or its author's run.
    pub(super) fn amend(&mut self, is_unsaved: bool) -> &mut Document {
        self.finish();
        self.version += 1;
        self.revision = if is_unsaved { self.version } else { self.revision };
        &mut self.document
    }

    /// Undoes a step, or redoes one. If there was one, it gives a pixel that has changed, if any has.
    pub(super) fn step(&mut self, is_back: bool) -> Option<Option<IVec2>> {
        self.finish();
        let mut place = None;
        let apply = |change: Change| {
            place = change.place(&self.document);
            change.apply(&mut self.document, &mut self.revision)
        };
        let has_stepped = if is_back { self.history.undo(apply) } else { self.history.redo(apply) };
        self.version += u64::from(has_stepped);
        has_stepped.then_some(place)
    }
}
