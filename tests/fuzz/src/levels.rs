//! Puts a level file through all that the game does with one.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use bb_engine::draw::DrawList;
use bb_engine::files::Files;
use bb_engine::prelude::*;
use hbf::level::Level;
use hbf::play::Play;
use hbf::rules::buttons::{self, DOWN, JUMP, LEFT, RETRY, RIGHT, SHOOT, UP};
use hbf::view::{self, View};

use crate::faults::assert_placed;

/// A level of more cells than this is played and not drawn.
const MOST_DRAWN: i32 = 2000;
const TICKS_A_MOVE: usize = 12;
/// A list is replaced after this many levels, since it keeps images that were made for each.
const LEVELS_A_LIST: u32 = 500;

thread_local! {
    /// A list and how often it has been used. Decoding the game's sheets takes longer than a run.
    static LIST: RefCell<(DrawList, u32)> = RefCell::new((view::draw_list(), 0));
}

/// Checks and loads a level. One that loads is played, drawn if it is small, and returned.
pub fn exercise(files: Arc<dyn Files>, file: &Path) -> Option<Level> {
    let faults = hbf::authoring::check(files.clone(), file);
    faults.iter().for_each(|fault| assert_placed(fault, &*files));
    let loaded = Level::load(files, file);
    let level = loaded
        .inspect_err(|fault| assert!(faults.contains(fault), "`check` leaves out {fault}"))
        .ok()?;
    LIST.with_borrow_mut(|(list, uses)| {
        *uses += 1;
        if *uses % LEVELS_A_LIST == 0 {
            *list = view::draw_list();
        }
        play(&level, !faults.is_empty(), list);
    });
    Some(level)
}

fn play(level: &Level, has_faults: bool, list: &mut DrawList) {
    let mut play = Play::new(level, 0);
    let mut view = (level.tiles.cols() * level.tiles.rows() <= MOST_DRAWN)
        .then(|| View::new(level, &play, &mut list.sheets))
        .and_then(|view| view.inspect_err(|_| assert!(has_faults, "`check` passes it")).ok());
    let moves: [Buttons; 4] = [RIGHT | SHOOT, RIGHT | JUMP, LEFT | UP, DOWN | JUMP];
    for held in moves.into_iter().flat_map(|held| [held; TICKS_A_MOVE]) {
        play.step(held);
        if let Some(view) = &mut view {
            view.tick(&play);
        }
    }
    if let Some(view) = view {
        view.draw(&play, &buttons::controls(), list);
        assert_eq!(list.sheets.take_errors(), []);
    }
    play.step(RETRY);
    for (_, sprite) in play.world.sprites() {
        assert!(sprite.vel.is_finite(), "its speed is not a number: {sprite:?}");
    }
}
