//! Adding to "My levels", editing what is there and, in a browser, where the player has no folder to do it in, removing from it.

use std::path::PathBuf;

use bb_engine::app::{Context, Go, Menu};
use bb_engine::audio::Sound;
use bb_engine::files::Dropped;
use bb_engine::input::{Key, Pad};
use bb_engine::ui::Ui;

use super::entry::Entry;
use super::{LevelSelect, List};
use crate::editor::files::open_listed;
use crate::screens::IN_BROWSER;
use crate::screens::level::Origin;
use crate::screens::shortcut::Shortcut;
use crate::store::MyLevels;

/// A row after the levels.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Add,
    Remove,
}

impl Action {
    pub(super) const ALL: &[Self] = if IN_BROWSER { &[Self::Add, Self::Remove] } else { &[] };

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Add => "Add a file...",
            Self::Remove => "Remove one...",
        }
    }

    pub(super) fn help(self) -> &'static str {
        match self {
            Self::Add => "Choose a level or a pack (.zip), or drop one on this page.",
            Self::Remove => "Take a level or a pack out of this browser. Its records stay.",
        }
    }
}

pub(super) fn pick_files() {
    #[cfg(target_family = "wasm")]
    bb_engine::backend::web::pick_files();
}

/// Asks before it removes a row's files.
pub(super) fn remove(entry: &Entry) -> Go {
    let path = entry.path().to_path_buf();
    let remove = move |context: &mut Context| {
        let removed = MyLevels::of(&context.store).map(|mine| mine.remove(&path));
        removed.and_then(Result::err).into_iter().for_each(|it| context.notify(it.to_string()));
        Go::Back
    };
    let words = format!("{} will be gone from this browser for good.", entry.file_name());
    Go::open(
        Menu::new("Remove it?").text(words).row("Keep it", |_| Go::Back).row("Remove it", remove),
    )
}

/// What opens a level in the editor.
pub(super) const EDIT: Shortcut = Shortcut(Key::E, Pad::RightShoulder);

impl LevelSelect {
    /// The row under the cursor, if it is one of the player's own levels.
    pub(super) fn editable(&self) -> Option<&Entry> {
        let entry = self.entries.get(self.cursor).filter(|_| !matches!(self.list, List::Removing));
        entry.filter(|entry| entry.origin == Origin::MyLevels && !entry.is_pack())
    }

    pub(super) fn edit(&self, context: &mut Context) -> Go {
        let Some(entry) = self.editable() else { return Go::Stay };
        match entry.open().and_then(|it| open_listed(&it.pack, it.place.unwrap_or(0))) {
            Ok(editor) => Go::open(editor).with_transition(),
            Err(fault) => {
                context.notify(fault.to_string());
                Go::Stay
            }
        }
    }

    /// Adds what has been dropped to "My levels", and goes to it there. What is refused is told of.
    pub(in crate::screens) fn add_dropped(dropped: &[Dropped], context: &mut Context) -> Go {
        let Some(mine) = MyLevels::of(&context.store) else {
            context.notify("There is no home folder to keep levels in. Set HBF_HOME.");
            return Go::Stay;
        };
        let (added, refused): (Vec<_>, Vec<_>) =
            mine.add_all(dropped).into_iter().partition(Result::is_ok);
        if !refused.is_empty() {
            let faults =
                refused.into_iter().filter_map(|it| Some(format!("Not added: {}", it.err()?)));
            context.notify(Vec::from_iter(faults).join("\n"));
        }
        let Some(first): Option<PathBuf> = added.into_iter().flatten().next() else {
            return Go::Stay;
        };
        context.audio.play(Sound::new("gem"));
        Go::open(Self { entries: vec![Entry::own(first)], ..Self::own() })
    }

    pub(super) fn say_how_to_add(&mut self, ui: &mut Ui<'_>, context: &mut Context) {
        let kinds = "Packs (.zip), maps from Tiled or LDtk, and sketches (.txt) are listed here.";
        let words = if IN_BROWSER {
            format!(
                "{kinds}\n\nDrop one on this page, or choose its file. This browser then keeps it."
            )
        } else {
            let mine = MyLevels::of(&context.store);
            let folder = mine.as_ref().map(|mine| mine.folder().to_string_lossy());
            format!(
                "{kinds} Drop one on this window, or put it in\n\n{}\n\n\
                 The command “hbf new FILE” writes one to start from.",
                folder.unwrap_or("the folder `levels` in HBF_HOME".into())
            )
        };
        ui.card("My levels", 330, |ui| ui.label(words));
        ui.footer(if IN_BROWSER { "Choose a file" } else { "Look again" }, "Back");
        if ui.confirmed() {
            pick_files();
            self.fill(context);
        }
    }
}
