//! The menus and cards. Each is a [`Page`], which answers a command by saying where to [`Go`].

mod choices;
mod complete;
mod ending;
mod game_over;
mod options;
mod pause;
mod rebinding;
mod shelf;
mod spell;
mod title;

use bb_engine::draw::DrawList;
use bb_engine::input::Source;
use bb_engine::prelude::*;

pub use self::complete::Complete;
pub use self::ending::Ending;
pub use self::game_over::GameOver;
pub use self::pause::Pause;
pub use self::title::Title;
use super::attempt::Origin;
use super::commands::Command;
use super::context::Context;
use super::diorama::Acting;
use crate::elements::gem;
use crate::level::{Level, campaign};
use crate::store::{Progress, Record};

/// What a session has on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The logo and the first menu.
    Title,
    /// The campaign's levels.
    Levels,
    /// The maps in the player's own folder.
    MyLevels,
    /// A sentence being typed, or made into a level.
    Spell,
    /// The options.
    Options,
    /// The bindings.
    Controls,
    /// A level, with nothing over it.
    Playing,
    /// The menu over a level.
    Pause,
    /// The card of a level that has been won.
    Complete,
    /// The card of a level that has been lost.
    GameOver,
    /// The princess, and the credits.
    Ending,
    /// The view is being covered, for a change of scene.
    Changing,
}

/// Where a page sends the player.
pub enum Go {
    Stay,
    Open(Box<dyn Page>),
    Back,
    /// Back into the level, at its last checkpoint.
    Retry,
    Change(Change),
}

/// A change of scene, which is made behind a wipe.
pub enum Change {
    /// To the campaign's level in this place, from 0.
    Campaign(usize),
    Play(Box<Level>, Origin),
    Restart,
    /// Out of the level, to the page that led to it.
    Leave,
    Ending,
    Title,
    Quit,
}

/// A level that runs behind a page.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub level: &'a Level,
    /// How long it has run when it is first seen.
    pub lead: Ticks,
    pub acting: Acting,
}

pub trait Page {
    fn screen(&self) -> Screen;

    fn command(&mut self, command: Command, context: &mut Context) -> Go;

    fn draw(&self, context: &Context, list: &mut DrawList);

    /// With none, the scene is that of the page before.
    fn scene(&self) -> Option<Scene<'_>> {
        None
    }

    /// It has come to the top, for the first time or again.
    fn shown(&mut self, _context: &mut Context) {}

    /// The campaign's level in this place has just been left.
    fn was_playing(&mut self, _place: usize) {}

    /// Sees a press first, and keeps it from being a command by answering.
    fn press(&mut self, _source: Source, _context: &mut Context) -> Option<Go> {
        None
    }

    fn typed(&mut self, _character: char, _context: &mut Context) {}

    /// A sixtieth of a second has passed.
    fn tick(&mut self, _context: &mut Context) -> Go {
        Go::Stay
    }

    /// Does a frame's share of a long job.
    fn work(&mut self) -> Go {
        Go::Stay
    }
}

/// The record of each of the campaign's levels, if it has been won.
fn campaign_records(progress: &Progress) -> Vec<Option<&Record>> {
    let record = |file: &std::path::Path| progress.of(file.file_stem()?.to_str()?);
    campaign::files().into_iter().map(record).collect()
}

fn gems_in(level: &Level) -> u32 {
    level.count_kind(gem::KIND.name)
}

/// The way out of a level, and what it is called.
fn way_out(origin: Origin) -> (&'static str, fn() -> Go) {
    match origin {
        Origin::CommandLine => ("Quit", || Go::Change(Change::Quit)),
        _ => ("Leave level", || Go::Change(Change::Leave)),
    }
}
