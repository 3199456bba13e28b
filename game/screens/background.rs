//! A level that runs by itself behind the menus.

use bb_engine::draw::DrawList;
use bb_engine::files::FileError;
use bb_engine::prelude::*;

use crate::hero;
use crate::level::Level;
use crate::play::Play;
use crate::rules::buttons::{ENDLESS_AIR, INVINCIBLE, RIGHT};
use crate::view::{self, View};

/// What the hero does in a scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Acting {
    Standing,
    RunningRight,
    Cheering,
}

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
        (0..=lead.0).for_each(|_| background.tick(Acting::Standing));
        Ok(background)
    }

    /// One of a sketch that is built in.
    pub(crate) fn of_sketch(sketch: &str, name: &str, lead: Ticks) -> Self {
        let made =
            Level::from_sketch(sketch, name.as_ref()).and_then(|level| Self::new(&level, lead));
        made.expect("the game's own scenes are sound")
    }

    pub(crate) fn tick(&mut self, acting: Acting) {
        if acting == Acting::Cheering {
            hero::win(&mut self.play.world);
        }
        let held = if acting == Acting::RunningRight { RIGHT.into() } else { Buttons::NONE };
        self.play.step(held | INVINCIBLE | ENDLESS_AIR);
        self.view.tick(&self.play);
    }

    pub(crate) fn draw(&mut self) {
        self.view.draw_bare(&self.play, &mut self.list);
    }
}
