//! A straight move, and what it does to the sprites that the mover blocks: carry, push and crush.

use super::mover::{InCompany, Mover, Shifted};
use super::probe::stops;
use crate::geom::{Dir, IVec2, Rect};
use crate::world::space::SpaceMut;
use crate::world::store::{Call, SpriteStore};
use crate::world::{SpriteId, Surface};

/// How far a pushed sprite may slip sideways to escape being crushed, in pixels.
const ESCAPE: i32 = 4;
/// An attached sprite that has further than this to go in a tick has been teleported, in pixels.
const LONGEST_DRAG: i32 = 32;
/// The longest chain of sprites that push or carry each other. The last of them does not move.
pub(super) const LONGEST_CHAIN: u32 = 64;

impl SpriteStore {
    pub(crate) fn riders(&self, id: SpriteId) -> impl Iterator<Item = SpriteId> {
        self.watchers(id).filter(move |&watcher| self[watcher].carrier() == Some(id))
    }
}

impl SpaceMut<'_> {
    /// See [`Mover::go`]. `chain` counts the sprites whose moves led to this one.
    pub(super) fn go(
        &mut self,
        id: SpriteId,
        dir: Dir,
        pixels: i32,
        chain: u32,
    ) -> Option<Shifted> {
        let sprite = &self[id];
        if pixels == 0 {
            return None;
        }
        if sprite.surface == Surface::Open
            || !self.store.index.holds_any(self.matrix.blocked(sprite.layer))
        {
            self.store.set_rect(id, sprite.rect.moved(dir.vec() * pixels));
            return None;
        }
        if sprite.shoving || chain >= LONGEST_CHAIN {
            return Some(Shifted { shoved: true, ..Shifted::default() });
        }
        self[id].shoving = true;
        let shoved = self.shove(id, dir, pixels, chain + 1);
        self[id].shoving = false;
        Some(shoved)
    }

    /// Moves a ghost by pixels on the screen, with what it carries and pushes. A leap takes nothing along.
    pub(in crate::world) fn drag(&mut self, id: SpriteId, by: IVec2) {
        if by.abs().max_element() <= LONGEST_DRAG {
            for axis in [self[id].to_screen(Dir::Right), self[id].down] {
                let pixels = by.dot(axis.vec());
                self.go(id, if pixels < 0 { axis.opposite() } else { axis }, pixels.abs(), 0);
            }
        }
    }

    /// Pushes first, moves as far as that made room for, and then carries. So at no point is
    /// anything inside it.
    fn shove(&mut self, id: SpriteId, dir: Dir, pixels: i32, chain: u32) -> Shifted {
        let (start, blocked) = (self[id].rect, self.matrix.blocked(self[id].layer));
        let ahead = |rect: Rect, depth| {
            move |store: &SpriteStore, list: &mut Vec<_>| {
                list.extend(store.at(rect.beside(dir, depth), blocked))
            }
        };
        let (mut shoved, mut pushed) =
            (Shifted { distance: pixels, shoved: true, ..Shifted::default() }, false);
        self.each_of(ahead(start, pixels), |space, body| {
            let path = start.beside(dir, shoved.distance);
            if space.is_in_the_way(body, id, path, dir) {
                pushed = true;
                if !space.push(body, id, path, dir, chain) {
                    (shoved.distance, shoved.pinched) =
                        (start.gap_to(space[body].rect, dir), Some(body));
                }
            }
        });
        if pushed {
            // One push can knock another sprite into the path.
            let path = start.beside(dir, shoved.distance);
            let strays = self
                .store
                .at(path, blocked)
                .filter(|&body| self.is_in_the_way(body, id, path, dir));
            let room = strays.map(|body| start.gap_to(self[body].rect, dir)).min();
            shoved.distance = self.view().probe(id, dir, room.unwrap_or(shoved.distance)).distance;
        }
        self.store.set_rect(id, start.moved(dir.vec() * shoved.distance));

        if let Some(body) = shoved.pinched
            && self[id].surface == Surface::Solid
            && (self.push_speed(id).is_none() || self[id].falls(dir))
        {
            self.store.calls.push_back((body, Call::Crush(id)));
        }
        self.each_of(
            |store, list| list.extend(store.riders(id)),
            |space, rider| {
                if space[rider].down != dir.opposite() && !space[rider].shoving {
                    space.mover(rider, chain).shift(dir, shoved.distance);
                }
                space.check_ground(rider);
            },
        );
        self.each_of(ahead(self[id].rect, 1), |space, body| space.scoop(body, id, dir));
        shoved
    }

    /// Visits the sprites that `gather` adds to a list, oldest first.
    fn each_of(
        &mut self,
        gather: impl FnOnce(&SpriteStore, &mut Vec<SpriteId>),
        mut visit: impl FnMut(&mut Self, SpriteId),
    ) {
        let places = self.store.stack(gather);
        places.clone().for_each(|at| visit(self, self.store.scratch[at]));
        self.store.scratch.truncate(places.start);
    }

    fn is_in_the_way(&self, body: SpriteId, solid: SpriteId, path: Rect, dir: Dir) -> bool {
        let (body, solid) = (&self[body], &self[solid]);
        let ahead = solid.rect.gap_to(body.rect, dir) >= 0 && body.rect.overlaps(path);
        ahead && !body.ghost && stops(solid, body, dir.opposite())
    }

    /// Gets a body out of `path` by pushing it along `dir`, with a nudge if it catches on something.
    fn push(&mut self, body: SpriteId, by: SpriteId, path: Rect, dir: Dir, chain: u32) -> bool {
        let needed = |rect: Rect| if rect.overlaps(path) { -path.gap_to(rect, dir) } else { 0 };
        let gets_clear = |mover: &InCompany<'_, '_>, rect| {
            !mover.probe_from(rect, dir, needed(rect)).met.is_some()
        };
        let mut mover = self.mover(body, chain);
        mover.shift(dir, needed(mover.body().rect));
        if needed(mover.body().rect) > 0
            && mover.nudge([dir.turned(1), dir.turned(-1)], ESCAPE, gets_clear)
        {
            mover.shift(dir, needed(mover.body().rect));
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
        let falls_on_it = sprite.falls(dir.opposite()) && sprite.vel.y >= 0.0;
        if falls_on_it && !sprite.ghost && self[solid].rect.gap_to(sprite.rect, dir) == 0 {
            self.store.set_ground(body, self.view().probe(body, dir.opposite(), 1).met);
        }
    }
}
