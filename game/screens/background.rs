//! A level that runs by itself behind the menus.

use bb_engine::draw::DrawList;
use bb_engine::files::FileError;
use bb_engine::prelude::*;

use crate::level::Level;
use crate::play::Play;
use crate::rules::buttons::{ENDLESS_AIR, INVINCIBLE};
use crate::view::{self, View};

/// A level in which the hero is safe and nothing is heard.
pub(crate) struct MenuBackground {
    pub list: DrawList,
    play: Play,
    view: View,
}

impl MenuBackground {
    /// It starts `lead` into the level, so that it can be in full swing when first seen.
    pub(crate) fn new(level: &Level, lead: Ticks) -> Result<Self, FileError> {
        let (play, mut list) = (Play::new(level, 0), view::draw_list_for(level));
        let mut view = View::new(level, &play, &mut list.sheets)?;
        view.set_shake(false);
        view.set_flashes(false);
        view.set_blood(false);
        let mut background = Self { list, play, view };
        (0..=lead.0).for_each(|_| background.tick());
        Ok(background)
    }

    /// One of a sketch that is built in.
    pub(crate) fn of_sketch(sketch: &str, name: &str, lead: Ticks) -> Self {
        let made =
            Level::from_sketch(sketch, name.as_ref()).and_then(|level| Self::new(&level, lead));
        made.expect("the game's own scenes are sound")
    }

    pub(crate) fn tick(&mut self) {
        self.play.step(INVINCIBLE | ENDLESS_AIR);
        self.view.tick(&self.play);
    }

    pub(crate) fn draw(&mut self) {
        self.view.draw_bare(&self.play, &mut self.list);
    }
}
