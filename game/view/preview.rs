//! A level at its start, as an editor shows it while it changes.

use bb_engine::draw::DrawList;
use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::sheets::AnimationOptimizer;

use super::effects::Effects;
use super::lighting;
use super::stage::Stage;
use crate::level::Level;
use crate::rules::World;

/// The scenery and the author's art of a level. A dark one is shown only dimly.
pub(crate) struct Preview {
    stage: Stage,
    effects: Effects,
}

impl Preview {
    /// It fails only on an author's own art.
    pub(crate) fn new(level: &Level, sheets: &mut AnimationOptimizer) -> Result<Self, FileError> {
        Ok(Self { stage: Stage::new(level, lighting::DUSK, sheets)?, effects: Effects::default() })
    }

    /// Takes in the cells that have changed, and the boxes that props are now to keep out of.
    pub(crate) fn update(&mut self, changes: Vec<(Cell, Tile)>, taken: &[Rect]) {
        self.stage.scenery.set_tiles(changes);
        self.stage.scenery.set_taken(taken);
    }

    /// `world` has the sprites. Its dirt is left in its tiles.
    pub(crate) fn draw(&self, world: &World, time: Ticks, list: &mut DrawList) {
        self.stage.scenery.draw_undug_dirt(list);
        self.stage.draw(world, &self.effects, time, list);
    }
}
