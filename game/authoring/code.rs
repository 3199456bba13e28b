//! A level as a code, with a run that is known to win it.

use std::path::PathBuf;

use bb_engine::files::FileError;
use bb_engine::input::Replay;
use bb_engine::prelude::*;

use super::sketch;
use crate::assets;
use crate::level::code::{Contents, LONGEST_RUN};
use crate::level::{Level, is_own_tile};
use crate::play::{Outcome, Play};
use crate::rules::Given;
use crate::rules::buttons::ASSISTS;

/// A level that is ready to be sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shared {
    /// Its code.
    pub code: String,
    /// The time of the run in it, if it has one.
    pub time: Option<Ticks>,
    /// Whether the level has art or sound of its author's own, which no code holds.
    pub lacks_art: bool,
}

/// The code of a level. It holds the first of `runs` that wins with no assist.
///
/// # Errors
/// If the level cannot be played, or is too large.
pub fn to_code(level: &Level, runs: impl IntoIterator<Item = Replay>) -> Result<Shared, FileError> {
    let portable = portable(level);
    let sketch = sketch::checked(&portable, sketch::bare(&portable))?;
    let received = Level::from_sketch(&sketch, &level.file)?;
    let run = runs.into_iter().find_map(|run| up_to_the_win(&received, &run));
    let time = run.as_ref().map(Replay::duration);
    let code =
        Contents { sketch, run }.encode().map_err(|why| FileError::whole(&level.file, why))?;
    Ok(Shared { code, time, lacks_art: has_art_layers(level) || has_own_files(level) })
}

/// A level as it is with none of its author's files: in the game's own theme, tune and sheets.
pub(crate) fn portable(level: &Level) -> Level {
    let mut portable = level.clone();
    (portable.about, portable.source) = (level.about.portable(&level.home), None);
    for thing in &mut portable.things {
        if thing.skin().is_some_and(|skin| !assets::sheet_names().any(|ours| ours == skin)) {
            _ = thing.set("skin", &Given::Text(String::new()));
        }
    }
    portable
}

/// Whether its author has sheets, themes or sounds beside it. Those of a checkout are the game's.
pub(crate) fn has_own_files(level: &Level) -> bool {
    let is_own = |file: &PathBuf| !file.starts_with(level.file.with_file_name("../assets"));
    level.home.own_files().iter().any(is_own)
}

fn up_to_the_win(level: &Level, run: &Replay) -> Option<Replay> {
    let (mut play, mut kept) = (Play::new(level, 0), Replay::default());
    for held in run.ticks().take(LONGEST_RUN.0 as usize) {
        if !play.goes_on_with(held) || ASSISTS.into_iter().any(|assist| held.has(assist)) {
            break;
        }
        play.step(held);
        kept.push(held);
    }
    (play.outcome() == Outcome::Won).then_some(kept)
}

/// Whether it has tiles that its author drew.
pub(crate) fn has_art_layers(level: &Level) -> bool {
    let layers = level.source.iter().flat_map(|source| &source.map.layers);
    layers.filter_map(|layer| layer.cells()).flat_map(|it| it.tiles()).any(|it| !is_own_tile(it))
}
