//! What an author has while playing a level from disk: reloading, and its messages.

use bb_engine::backend::report;
use bb_engine::draw::{Depth, DrawList};
use bb_engine::files::FileError;
use bb_engine::prelude::*;

use super::paint::FAULT;
use super::watch::Watch;
use crate::level::Level;
use crate::view::SIZE;
use crate::view::lettering::{CENTRED, GOLD, MIST, TEXT, panel};

/// How long it says that it has reloaded, in seconds.
const NOTICE: f64 = 1.2;
/// Where it says so, clear of the HUD and the inspector.
const RELOADED: IVec2 = ivec2(SIZE.x / 2, 36);
const MARGIN: i32 = 7;

pub struct Workshop {
    watch: Watch,
    /// What is wrong with the files as they were last saved.
    fault: Option<FileError>,
    notice_for: f64,
}

impl Workshop {
    /// Where files cannot be watched it says so, and the level is played as it is.
    pub fn open(level: &Level) -> Option<Self> {
        let watch = Watch::new(level).inspect_err(|why| cannot_watch(level, why)).ok()?;
        Some(Self { watch, fault: level.warnings().into_iter().next(), notice_for: 0.0 })
    }

    /// Lets `seconds` pass. If a save has finished, reads the level again and hands it to `take_up`.
    pub fn poll<T>(
        &mut self,
        seconds: f64,
        old: &Level,
        take_up: impl FnOnce(Level) -> Result<T, FileError>,
    ) -> Option<T> {
        self.notice_for -= seconds;
        if !self.watch.saved(seconds, self.fault.is_some()) {
            return None;
        }
        self.fault = None;
        let taken_up = old.reopen().and_then(|level| {
            level.warnings().into_iter().rev().for_each(|warning| self.complain(warning));
            self.watch.follow(&level).unwrap_or_else(|why| cannot_watch(&level, &why));
            take_up(level)
        });
        self.notice_for = if taken_up.is_ok() { NOTICE } else { 0.0 };
        taken_up.map_err(|fault| self.complain(fault)).ok()
    }

    /// Shows a fault until the next save, and prints it where an editor can jump to it.
    pub fn complain(&mut self, fault: FileError) {
        report(&fault);
        self.watch.add(&fault.file);
        self.fault = Some(fault);
    }

    pub fn draw(&self, list: &mut DrawList) {
        let style = TEXT.wrapped(SIZE.x - 4 * MARGIN);
        if let Some(fault) = &self.fault {
            let text = fault.to_string();
            let height = list.font.measure(&text, style).y.min(SIZE.y / 2) + 2 * MARGIN + 12;
            let area = Rect::new(MARGIN, SIZE.y - MARGIN - height, SIZE.x - 2 * MARGIN, height);
            let pen = &mut list.screen(Depth(800));
            panel(pen, area);
            pen.text("Mend this and save again:", area.min() + MARGIN, TEXT.coloured(MIST));
            pen.text(text, area.min() + MARGIN + ivec2(0, 12), style.coloured(FAULT));
        } else if self.notice_for > 0.0 {
            list.screen(Depth(800)).text("Reloaded", RELOADED, CENTRED.coloured(GOLD));
        }
    }
}

fn cannot_watch(level: &Level, why: &notify::Error) {
    report(format_args!(
        "{}: it will not be reloaded when it is saved: {why}",
        level.file.display()
    ));
}
