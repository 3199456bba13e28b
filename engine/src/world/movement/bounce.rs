//! Going to and fro between limits.

use serde::Serialize;

use crate::geom::{Dir, Rect};
use crate::world::space::SpaceMut;
use crate::world::{Game, SpriteId, Surface, World};

/// A straight run that turns back at its limits and at whatever is in the way. Keep one in a
/// behaviour and advance it each tick. Ledges, such as one-way tiles, are in the way only of a
/// sprite that runs along its floor.
///
/// ```
/// use bb_engine::prelude::*;
///
/// let mut world = World::new((), TileMap::default(), 0);
/// let lift = world.spawn(Sprite::new("lift", Rect::new(0, 0, 10, 4)), ());
/// let mut run = Bounce { heading: Dir::Right, speed: 4.0, limits: Some(Rect::new(0, 0, 20, 4)) };
/// let stops = [(); 4].map(|()| (run.advance(lift, &mut world), world[lift].rect().x));
/// assert_eq!(stops, [(false, 4), (false, 8), (true, 10), (false, 6)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounce {
    /// The way it is going, on the screen.
    pub heading: Dir,
    /// In pixels a tick.
    pub speed: f32,
    /// The box that the sprite's own stays inside, along the line of travel.
    pub limits: Option<Rect>,
}

impl Bounce {
    /// Moves a sprite one tick, facing the way it goes. Returns true when it turns back.
    pub fn advance<G: Game>(&mut self, id: SpriteId, world: &mut World<G>) -> bool {
        world.in_space(|space| self.run(id, space))
    }

    fn run(&mut self, id: SpriteId, space: &mut SpaceMut<'_>) -> bool {
        let Some(sprite) = space.store.get_mut(id) else { return false };
        let (heading, start) = (self.heading, sprite.rect);
        let room = self
            .limits
            .map_or(i32::MAX, |limits| (limits.front(heading) - start.front(heading)).max(0));
        let unit = sprite.down.to_local(heading.vec().as_vec2());
        let to_limit = room as f32 - sprite.remainder.dot(unit);
        sprite.vel = unit * self.speed.min(to_limit);
        sprite.face(unit.x);
        let side = sprite.down.dir_to_local(heading);
        let yields = sprite.surface != Surface::Solid;

        let runs_on_floor = sprite.gravity.dir().is_some() && side.is_horizontal();
        let moved = space.on_rails(id, !runs_on_floor, |space| space.travel(id, false));
        let obstacle = match side {
            Dir::Up => moved.ceiling,
            Dir::Down => moved.floor,
            Dir::Left | Dir::Right => moved.wall,
        };
        let turns =
            to_limit <= self.speed || obstacle.is_some() || (yields && moved.pinched.is_some());
        if turns {
            self.heading = heading.opposite();
        }
        turns
    }
}
