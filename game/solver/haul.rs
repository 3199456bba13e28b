//! Dirt gives way only to a bomb. So where the way leads through dirt, it leads first to behind a bomb.

use bb_engine::prelude::*;

use super::flood::Flood;
use super::ground::is_dug_by;
use super::mode::{Mode, Stance};
use super::reach::CELL;
use super::surroundings::{Shot, burns};
use crate::elements::bomb;
use crate::rules::{TILE, World};

/// The most that fetching a bomb adds, in ticks. There may be a way round the dirt.
const LONGEST: u32 = 60 * CELL;
/// He may be this many pixels over a bomb at no cost, since he has to jump it to get behind it.
const HOP: f32 = 3.0 * TILE as f32;
/// The most cells of a bomb's track that are followed, and what dirt in one seems to take, in ticks.
const TRACK: usize = 24;
const CLEARING: u32 = 6 * CELL;
/// What a wall on its track seems to take. A spring or a lift may yet get it over.
const DEAD_END: u32 = 30 * CELL;

/// The bringing of a bomb to the first dirt on the hero's way.
pub(super) struct Haul<'a> {
    pub world: &'a World,
    pub flood: &'a Flood,
    pub mode: &'a Mode,
    pub dirt: Cell,
}

impl Haul<'_> {
    /// The ticks to go by way of the handiest bomb, for one who would have `direct` to go without.
    pub(super) fn ticks(&self, shot: Option<Shot>, direct: u32) -> u32 {
        let (world, most) = (self.world, direct.saturating_add(LONGEST));
        let hauls = world.find_all(bomb::KIND.name).filter_map(|id| {
            let blast = bomb::next_blast(world, id, burns(world, id, shot))?;
            let is_there = is_dug_by(world, self.dirt, blast);
            if is_there { Some(direct) } else { self.by_way_of(&world[id], blast, most) }
        });
        hauls.min().map_or(direct, |haul| haul.clamp(direct, most))
    }

    fn ticks_from(&self, cell: Cell) -> u32 {
        let spot = self.mode.spot(cell);
        spot.settle(Stance::STANDING).map_or(u32::MAX, |stance| self.flood[spot.place(stance)])
    }

    /// The ticks to get behind a bomb, and on from there with it. One beyond the dirt is of no use.
    fn by_way_of(&self, bomb: &Sprite, blast: Circle, most: u32) -> Option<u32> {
        let (world, at) = (self.world, blast.centre.as_ivec2());
        let cell = world.tiles.cell_at(at);
        let onward = Some(self.ticks_from(cell)).filter(|&it| it > self.ticks_from(self.dirt))?;
        let sides = [Dir::Left, Dir::Right].map(|side| bomb.to_screen(side));
        let push = sides.into_iter().min_by_key(|&dir| self.ticks_from(cell.step(dir)))?;

        let behind = Rect::around(at - push.vec() * bomb::KIND.size.x, IVec2::ONE);
        let offset = world[world.state.hero].offset_to(behind).abs();
        let pushed = (at - world.tiles.cell_rect(cell).centre()).dot(push.vec());
        let pixels = (offset.x + (offset.y - HOP).max(0.0)) as i32 - pushed;
        let ticks = onward.saturating_add_signed(pixels * CELL as i32 / TILE);
        let delay = match () {
            () if ticks >= most => 0,
            () if self.ticks_from(cell.step(push)) > onward => DEAD_END,
            () => self.delay_on_track(blast, push, bomb.down()),
        };
        Some(ticks.saturating_add(delay))
    }

    /// The ticks for what a bomb would run into on its way. It drops into holes, and cannot climb.
    fn delay_on_track(&self, blast: Circle, push: Dir, down: Dir) -> u32 {
        let tiles = &self.world.tiles;
        let (mut cell, mut delay) = (tiles.cell_at(blast.centre.as_ivec2()), 0);
        for _ in 0..TRACK {
            let (below, at) = (cell.step(down), tiles.cell_rect(cell));
            let is_short = (tiles.cell_rect(self.dirt).min() - at.min()).dot(push.vec()) > 0
                && !is_dug_by(self.world, self.dirt, Circle { centre: at.middle(), ..blast });
            let drops = tiles.get(below).shape == Shape::Empty && !self.flood.is_dirt(below);
            let next = if drops { below } else { cell.step(push) };
            if !is_short {
                break;
            } else if self.mode.spot(next).settle(Stance::STANDING).is_none() {
                return delay + if tiles.get(cell).shape.is_slope() { 0 } else { DEAD_END };
            }
            (cell, delay) = (next, delay + if self.flood.is_dirt(next) { CLEARING } else { 0 });
        }
        delay
    }
}
