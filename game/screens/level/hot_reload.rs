//! Reading a level again as its author saves it.

use bb_engine::app::Context;
use bb_engine::files::FileError;

use super::LevelScene;
use crate::level::Level;
use crate::rules::buttons;
use crate::view::{LiveRun, Soundtrack};

/// Watches all that a level is made of, and shows the first thing that is wrong with it.
pub(super) fn watch(level: &Level, context: &mut Context) {
    let hot_reload = &mut context.hot_reload;
    hot_reload.enable();
    let parts = level.source.iter().flat_map(|source| &source.map.sources);
    let tune = level.theme().map(|theme| theme.tune).ok();
    let tune = tune.iter().filter_map(|tune| tune.file());
    let files = parts.chain([&level.file]).map(AsRef::as_ref).chain(tune);
    let (home, folders) = (&level.home, level.home.folders());
    files.filter_map(|file| home.on_disk(file)).for_each(|file| hot_reload.watch_file(&file));
    folders.iter().filter_map(|it| home.on_disk(it)).for_each(|it| hot_reload.watch_folder(&it));
    level.warnings().iter().rev().for_each(|warning| hot_reload.complain(warning));
}

impl LevelScene {
    /// All stays as it was if the level, or art that is in use, has been broken.
    pub(super) fn read_again(&mut self, context: &mut Context) -> Result<(), FileError> {
        let level = self.live.run.level.reopen()?;
        watch(&level, context);
        let goes_on = self.live.run.goes_on_in(&level);
        let is_same = level.hash() == self.live.run.level.hash();
        let mut live = LiveRun::new(self.live.run.reloaded(level))?;
        let LiveRun { run, view, list, .. } = &mut live;
        view.take_over_from(&self.live.view);
        let shown = &self.live.list.sheets;
        for name in shown.requested().filter(|&name| shown.decoded().any(|it| it == name)) {
            let sheet = list.sheets.get(name);
            list.sheets.prefetch(sheet);
        }
        view.draw(run.play(), &buttons::controls(), list);
        list.sheets.take_errors().into_iter().next().map_or(Ok(()), Err)?;
        self.soundtrack = Soundtrack::of(&run.level)?;
        if !goes_on {
            // Its clock starts again with the hero part of the way along, which is a help.
            run.assisted = self.listed.is_some() && !self.live.run.is_over();
            self.finish_recording(context);
        }
        self.rival.take_if(|_| !is_same);
        self.live = live;
        Ok(())
    }
}
