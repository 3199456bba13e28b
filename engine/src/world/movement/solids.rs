//! A straight move, and what it does to the sprites that the mover blocks: carry, push and crush.

use super::Obstacle;
use super::probe::stops;
use crate::geom::{Dir, Rect, Vec2};
use crate::world::hooks::Call;
use crate::world::{Game, SpriteId, Surface, World};

/// How far a pushed sprite may slip sideways to escape being crushed, in pixels.
const ESCAPE: i32 = 4;
/// The longest chain of sprites that push or carry each other. The last of them does not move.
const LONGEST_CHAIN: u32 = 64;

#[derive(Default)]
pub(super) struct Shifted {
    pub distance: i32,
    /// What stopped it. A pinched sprite holds it back but is no obstacle.
    pub obstacle: Option<Obstacle>,
    pub pinched: Option<SpriteId>,
}

impl<G: Game> World<G> {
    /// The sprites that stand on this one.
    pub fn riders(&self, id: SpriteId) -> impl Iterator<Item = SpriteId> {
        self.watchers(id).filter(move |&watcher| self[watcher].carrier() == Some(id))
    }

    /// The speed of the sprite that this one rides, in this one's frame. Zero if it rides none.
    pub fn carrier_vel(&self, id: SpriteId) -> Vec2 {
        let speed = |rider: &crate::Sprite| {
            Some(rider.down.to_local(self.get(rider.carrier()?)?.screen_vel()))
        };
        self.get(id).and_then(speed).unwrap_or_default()
    }

    /// Moves up to `pixels` along `dir`. `chain` counts the sprites whose moves led to this one.
    #[inline]
    pub(super) fn shift(&mut self, id: SpriteId, dir: Dir, pixels: i32, chain: u32) -> Shifted {
        let hit = self.probe(id, dir, pixels);
        let distance = hit.map_or(pixels, |hit| hit.distance);
        let free = Shifted { distance, obstacle: hit.map(|hit| hit.obstacle), pinched: None };
        if distance == 0 {
            return free;
        }
        let sprite = &self[id];
        if sprite.surface == Surface::Open
            || !self.index.holds_any(self.matrix.blocked(sprite.layer))
        {
            self.set_rect(id, sprite.rect.moved(dir.vec() * distance));
            return free;
        }
        if sprite.shoving || chain >= LONGEST_CHAIN {
            return Shifted::default();
        }
        self[id].shoving = true;
        let shoved = self.shove(id, dir, distance, chain + 1);
        self[id].shoving = false;
        if shoved.distance < distance { shoved } else { free }
    }

    /// Pushes first, moves as far as that made room for, and then carries. So at no point is
    /// anything inside it.
    fn shove(&mut self, id: SpriteId, dir: Dir, pixels: i32, chain: u32) -> Shifted {
        let (start, blocked) = (self[id].rect, self.matrix.blocked(self[id].layer));
        let mut shoved = Shifted { distance: pixels, ..Shifted::default() };
        self.each_at(start.beside(dir, pixels), blocked, |world, body| {
            let path = start.beside(dir, shoved.distance);
            if world.is_in_the_way(body, id, path, dir) && !world.push(body, id, path, dir, chain) {
                (shoved.distance, shoved.pinched) =
                    (start.gap_to(world[body].rect, dir), Some(body));
            }
        });
        // One push can knock another sprite into the path.
        let path = start.beside(dir, shoved.distance);
        let strays =
            self.sprites_at(path, blocked).filter(|&body| self.is_in_the_way(body, id, path, dir));
        let room =
            strays.map(|body| start.gap_to(self[body].rect, dir)).min().unwrap_or(shoved.distance);
        let own_room =
            self.probe(id, dir, room).filter(|_| room > 0).map_or(room, |hit| hit.distance);
        shoved.distance = own_room;
        self.set_rect(id, start.moved(dir.vec() * shoved.distance));

        if let Some(body) = shoved.pinched.filter(|_| self[id].surface == Surface::Solid) {
            self.enqueue(body, Call::Crush(id));
        }
        self.each_of(
            |world, list| list.extend(world.riders(id)),
            |world, rider| {
                if world[rider].down != dir.opposite() && !world[rider].shoving {
                    world.shift(rider, dir, shoved.distance, chain);
                }
                world.check_ground(rider);
            },
        );
        self.each_at(self[id].rect.beside(dir, 1), blocked, |world, body| {
            world.scoop(body, id, dir)
        });
        shoved
    }

    fn is_in_the_way(&self, body: SpriteId, solid: SpriteId, path: Rect, dir: Dir) -> bool {
        let (body, solid) = (&self[body], &self[solid]);
        let ahead = solid.rect.gap_to(body.rect, dir) >= 0 && body.rect.overlaps(path);
        ahead && !body.ghost && stops(solid, body, dir.opposite())
    }

    /// Gets a body out of `path` by pushing it along `dir`, with a nudge if it catches on something.
    fn push(&mut self, body: SpriteId, by: SpriteId, path: Rect, dir: Dir, chain: u32) -> bool {
        let needed = |rect: Rect| if rect.overlaps(path) { -path.gap_to(rect, dir) } else { 0 };
        self.shift(body, dir, needed(self[body].rect), chain);
        let gets_clear =
            |world: &Self, rect| world.probe_from(body, rect, dir, needed(rect)).is_none();
        if needed(self[body].rect) > 0
            && self.nudge(body, [dir.turned(1), dir.turned(-1)], ESCAPE, chain, gets_clear)
        {
            self.shift(body, dir, needed(self[body].rect), chain);
        }
        // A rider that is being lifted has not left its carrier, which is about to come after it.
        if self[body].carrier() != Some(by) || self[body].down != dir.opposite() {
            self.check_ground(body);
        }
        needed(self[body].rect) == 0
    }

    /// A body that a rising solid has met from below has landed on it.
    fn scoop(&mut self, body: SpriteId, solid: SpriteId, dir: Dir) {
        let sprite = &self[body];
        let falls_on_it = sprite.gravity.dir() == Some(dir.opposite()) && sprite.vel.y >= 0.0;
        if falls_on_it && !sprite.ghost && self[solid].rect.gap_to(sprite.rect, dir) == 0 {
            self.set_ground(body, self.probe(body, dir.opposite(), 1).map(|hit| hit.obstacle));
        }
    }

    /// Slips a sprite the least distance, up to `most`, toward either side at which `clear` holds.
    pub(super) fn nudge(
        &mut self,
        id: SpriteId,
        sides: [Dir; 2],
        most: i32,
        chain: u32,
        clear: impl Fn(&Self, Rect) -> bool,
    ) -> bool {
        let room =
            sides.map(|side| (side, self.probe(id, side, most).map_or(most, |hit| hit.distance)));
        let mut tries = (1..=most).flat_map(|by| {
            room.into_iter().filter(move |room| by <= room.1).map(move |room| (room.0, by))
        });
        let found = tries.find(|&(side, by)| clear(self, self[id].rect.moved(side.vec() * by)));
        found.is_some_and(|(side, by)| self.shift(id, side, by, chain).distance == by)
    }
}
