//! Going along a floor that rises and falls: slopes, and the steps that dirt is made of.

use super::{Moved, Obstacle};
use crate::geom::Dir;
use crate::terrain::CELL;
use crate::tiles::Shape;
use crate::world::{Game, SpriteId, World};

/// The tallest step of dirt that is walked up or down, in pixels. Anything taller is a wall or a
/// drop. At two cells, a round hollow can be followed until it is steeper than 63 degrees.
pub(super) const STEP: i32 = 2 * CELL;

impl<G: Game> World<G> {
    /// Goes along the floor: up the slopes that it meets and, if it was standing, down them too.
    #[inline]
    pub(super) fn go_along(
        &mut self,
        id: SpriteId,
        dir: Dir,
        pixels: i32,
        standing_on: Option<Obstacle>,
        moved: &mut Moved,
    ) {
        let mut floor = standing_on.filter(|_| self[id].follows_slopes);
        let mut left = pixels;
        while left > 0 && moved.wall.is_none() && moved.pinched.is_none() {
            // Dirt is taken a cell at a time, or at speed a cliff would pass for a flight of steps.
            let stride = if floor == Some(Obstacle::Terrain) { left.min(CELL) } else { left };
            self.stride(id, dir, stride, moved);
            floor = floor.and_then(|before| self.keep_to_floor(id, before, stride));
            left -= stride;
        }
    }

    #[inline]
    fn stride(&mut self, id: SpriteId, dir: Dir, pixels: i32, moved: &mut Moved) {
        let mut left = pixels;
        while left > 0 {
            let shifted = self.shift(id, dir, left, 0);
            (moved.wall, moved.pinched) = (shifted.obstacle, shifted.pinched);
            left -= shifted.distance;
            let obstacle = shifted.obstacle.filter(|_| self[id].follows_slopes);
            let way = obstacle.and_then(|obstacle| self.way_past(id, obstacle, dir));
            if way.is_none_or(|(aside, by)| self.shift(id, aside, by, 0).distance < by) {
                break;
            }
        }
    }

    /// The way and the pixels by which the slope or step that has stopped a body turns it aside.
    fn way_past(&self, id: SpriteId, obstacle: Obstacle, dir: Dir) -> Option<(Dir, i32)> {
        let (rect, down) = (self[id].rect, self[id].down);
        let clears =
            |aside: Dir, by| self.probe_from(id, rect.moved(aside.vec() * by), dir, 1).is_none();
        if let Some(aside) = deflection(obstacle, dir).filter(|&aside| clears(aside, 1)) {
            return Some((aside, 1));
        }
        if self.terrain.is_empty() || obstacle.sprite().is_some() {
            return None;
        }
        [down.opposite(), down].into_iter().find_map(|aside| {
            // A step rises from a floor or hangs from a roof. The lip of a cliff has neither near.
            let tread = self.probe(id, aside.opposite(), STEP)?.obstacle;
            if tread != Obstacle::Terrain && obstacle != Obstacle::Terrain {
                return None;
            }
            let room = self.probe(id, aside, STEP).map_or(STEP, |hit| hit.distance);
            (1..=room).find(|&by| clears(aside, by)).map(|by| (aside, by))
        })
    }

    /// Brings a body down the slope or step that it has just walked off, and returns that floor.
    #[inline]
    fn keep_to_floor(&mut self, id: SpriteId, before: Obstacle, stride: i32) -> Option<Obstacle> {
        let down = self[id].down;
        let reach = if self.terrain.is_empty() { stride } else { stride.max(STEP) };
        let hit = self.probe(id, down, reach + 1)?;
        let floors = [before, hit.obstacle];
        let slopes = floors.into_iter().any(Obstacle::is_slope) && hit.distance <= stride;
        let steps = floors.contains(&Obstacle::Terrain) && hit.distance <= STEP;
        let follows =
            (slopes || steps) && self.shift(id, down, hit.distance, 0).distance == hit.distance;
        follows.then_some(hit.obstacle)
    }
}

/// The way that a slope turns aside a body that walks into it along `dir`.
fn deflection(obstacle: Obstacle, dir: Dir) -> Option<Dir> {
    let Obstacle::Tile(Shape::Slope(corner)) = obstacle else { return None };
    match corner.sides() {
        [front, side] | [side, front] if front == dir => Some(side.opposite()),
        _ => None,
    }
}
