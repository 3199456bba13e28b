//! Reading files again as they are saved, and saying what is wrong with them.

use std::path::Path;

use super::App;
use crate::backend::report;
use crate::backend::watch::Watcher;
use crate::draw::{Align, Depth, DrawList};
use crate::files::FileError;
use crate::geom::{Rect, ivec2};
use crate::ui::{self, Theme};

const DEPTH: Depth = Depth(ui::DEPTH.0 + 200);
/// The folders of an app's files that it reloads by itself.
const ASSETS: [&str; 3] = ["sheets", "sounds", "music"];
/// How long it says that it has reloaded, in seconds.
const NOTICE: f64 = 1.2;
/// Where it says so, clear of a HUD.
const NOTICE_Y: i32 = 36;
const MARGIN: i32 = 7;

/// Watches files, and has each scene [reload](super::Scene::reload) when one is saved.
///
/// While it is enabled, the app's own sheets, sounds and music are read again as they change.
#[derive(Default)]
pub struct HotReload {
    watcher: Option<Watcher>,
    watches_assets: bool,
    /// What is wrong with the files as they were last saved, and what was before that.
    fault: Option<String>,
    last_fault: Option<String>,
    notice_for: f64,
}

impl HotReload {
    /// Starts watching, if it has not.
    pub fn enable(&mut self) {
        self.watcher.get_or_insert_default();
    }

    /// Stops watching, and forgets the files.
    pub fn disable(&mut self) {
        *self = Self::default();
    }

    /// Adds a file on disk, which need not exist. It does nothing unless it is enabled.
    pub fn watch_file(&mut self, file: &Path) {
        self.watcher.iter_mut().for_each(|watcher| watcher.add_file(file));
    }

    /// The same for all that is in a folder.
    pub fn watch_folder(&mut self, folder: &Path) {
        self.watcher.iter_mut().for_each(|watcher| watcher.add_folder(folder));
    }

    /// Shows a fault until the next save, and prints it where an editor can jump to it.
    pub fn complain(&mut self, fault: &FileError) {
        self.watch_file(&fault.file);
        self.show(fault.to_string());
    }

    fn show(&mut self, fault: String) {
        // The log may itself be a file beside those that are watched.
        if self.last_fault.as_ref() != Some(&fault) {
            report(&fault);
        }
        self.fault = Some(fault);
    }

    pub(super) fn draw(&mut self, list: &mut DrawList, theme: &Theme) {
        if self.watcher.is_some() {
            list.sheets.take_errors().iter().for_each(|fault| self.complain(fault));
        }
        let view = list.size();
        if let Some(fault) = &self.fault {
            let style = theme.outlined(theme.fault).wrapped(view.x - 4 * MARGIN);
            let height = list.font.measure(fault, style).y.min(view.y / 2) + 2 * MARGIN + 12;
            let area = Rect::new(MARGIN, view.y - MARGIN - height, view.x - 2 * MARGIN, height);
            let pen = &mut list.screen(DEPTH);
            theme.frame(pen, area);
            pen.text("Mend this and save again:", area.min() + MARGIN, theme.outlined(theme.quiet));
            pen.text(fault, area.min() + MARGIN + ivec2(0, 12), style);
        } else if self.notice_for > 0.0 {
            let style = theme.outlined(theme.accent).aligned(Align::Centre);
            list.screen(DEPTH).text("Reloaded", ivec2(view.x / 2, NOTICE_Y), style);
        }
    }
}

impl App {
    pub(super) fn reload(&mut self, seconds: f64) {
        let (reload, folder) = (&mut self.context.hot_reload, self.context.files.folder());
        reload.notice_for -= seconds;
        if reload.watcher.is_some() {
            self.context.audio.take_errors().iter().for_each(|fault| reload.complain(fault));
        }
        let Some(watcher) = &mut reload.watcher else { return };
        if let Some(folder) =
            folder.filter(|_| !std::mem::replace(&mut reload.watches_assets, true))
        {
            ASSETS.into_iter().for_each(|assets| watcher.add_folder(&folder.join(assets)));
        }
        // It is not known which files a broken map needs.
        if watcher.changes(reload.fault.is_some()).is_empty() {
            return;
        }
        (reload.last_fault, reload.notice_for) = (reload.fault.take(), NOTICE);
        if folder.is_some() {
            self.list.sheets.reload();
            self.context.audio.reload();
        }
        for entry in &mut self.stack.entries {
            if let Err(failure) = entry.scene.reload(&mut self.context) {
                match failure.downcast::<FileError>() {
                    Ok(fault) => self.context.hot_reload.complain(&fault),
                    Err(failure) => self.context.hot_reload.show(format!("{failure:?}")),
                }
            }
        }
    }
}
