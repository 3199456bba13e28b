//! The card that gives the level as a code, a link or a download.

use std::path::Path;

use bb_engine::app::{Context, Go, Scene};
use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::ui::{ROW, Ui, baseline};

use super::{IN_BROWSER, WIDTH, back};
use crate::authoring::{self, Shared};
use crate::editor::Editor;
use crate::level::code::IN_LINK;
use crate::store::{MyLevels, Wins};
use crate::view::lettering::THEME;

/// Many chat programs take no longer message, in characters.
const LONGEST_MESSAGE: usize = 2000;

/// It says whether the level has been cleared, and copies its code.
pub struct ShareCard {
    name: String,
    shared: Shared,
    link: Option<String>,
    /// The name and the text of its download.
    sketch: (String, String),
    /// What has just been done.
    done: &'static str,
}

impl ShareCard {
    pub(super) fn new(editor: &Editor, context: &Context) -> Result<Self, FileError> {
        let (document, level) = (editor.document(), editor.document().level());
        let stored = context.store.get::<Wins>().of(&level);
        let runs = stored.into_iter().chain(document.run.iter().map(|run| run.replay.clone()));
        let shared = authoring::to_code(&level, runs)?;
        let link = address().map(|page| format!("{page}{IN_LINK}{}", shared.code));
        let file = MyLevels::of(&context.store)
            .map(|my| my.free_path(Path::new(""), &level.about.name, "txt"));
        let file = file.unwrap_or("level.txt".into()).display().to_string();
        let sketch = (file, if IN_BROWSER { authoring::to_sketch(&level)? } else { String::new() });
        Ok(Self { name: level.about.name, shared, link, sketch, done: "" })
    }

    /// The code, and what it holds.
    pub fn shared(&self) -> &Shared {
        &self.shared
    }

    fn about(&self, ui: &mut Ui<'_>) {
        let (quiet, text) =
            (THEME.style(THEME.quiet), self.link.as_ref().unwrap_or(&self.shared.code));
        ui.styled(ui.fitted(&self.name, WIDTH - 24), THEME.style(THEME.gauge));
        match self.shared.time {
            Some(time) => ui.styled(
                format_args!("✓ Cleared in {time}. Friends can race your ghost."),
                THEME.style(THEME.accent),
            ),
            None => ui.label("Not cleared yet. Win it to set a time to beat."),
        }
        let row = ui.row(ROW + 6).grown(-2);
        ui.paint(|pen| pen.rect(row, THEME.ink));
        ui.text(ui.fitted(text, row.w - 8), baseline(row) + ivec2(4, 0), quiet);
        match text.len() {
            _ if !self.done.is_empty() => ui.styled(self.done, THEME.style(THEME.accent)),
            length @ ..=LONGEST_MESSAGE => ui.styled(format_args!("{length} characters"), quiet),
            length => {
                ui.styled(format_args!("{length} characters: too long for some chats"), quiet)
            }
        }
        if self.shared.lacks_art {
            ui.styled("A code holds no art of your own. A pack does.", quiet);
        }
    }

    fn buttons(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        if let Some(link) = self.link.as_ref().filter(|_| ui.button("Copy the link")) {
            context.clipboard.copy(link);
            self.done = "Copied. Paste the link into a message.";
        }
        if ui.button("Copy the code") {
            context.clipboard.copy(&self.shared.code);
            self.done = "Copied. A friend pastes it under Enter a code.";
        }
        if IN_BROWSER && ui.button("Download") {
            download(&self.sketch.0, self.sketch.1.as_bytes());
            self.done = "It is among your downloads.";
        }
        if self.shared.time.is_none() && ui.button("Win it first") {
            return back(Editor::playtest_from_start);
        }
        if ui.button("Back") { Go::Back } else { Go::Stay }
    }
}

impl Scene for ShareCard {
    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        let go = ui.card("Share", WIDTH, |ui| {
            self.about(ui);
            ui.rule();
            self.buttons(ui, context)
        });
        ui.footer("Choose", "Back");
        if ui.back() { Go::Back } else { go }
    }
}

#[cfg(target_family = "wasm")]
pub(super) use bb_engine::backend::web::download;

#[cfg(not(target_family = "wasm"))]
pub(super) fn download(_name: &str, _bytes: &[u8]) {}

/// That of the page, if the game is in one.
fn address() -> Option<String> {
    #[cfg(target_family = "wasm")]
    return Some(bb_engine::backend::web::address());
    #[cfg(not(target_family = "wasm"))]
    None
}
