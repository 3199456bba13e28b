//! Bodies that give way to whoever walks into them, as a crate does.

use smallvec::SmallVec;

use super::along::go_along;
use super::mover::Mover;
use super::solids::LONGEST_CHAIN;
use super::travel::ALMOST_HALF;
use crate::geom::{Dir, Gravity, IVec2};
use crate::world::space::SpaceMut;
use crate::world::{Behaviour, Game, SpriteId, World};

/// The behaviour of a plain crate: it falls, and [can be pushed](World::set_pushable) at this speed.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Pushable(pub f32);

impl<G: Game> Behaviour<G> for Pushable {
    fn update(&mut self, me: SpriteId, world: &mut World<G>) {
        world.set_pushable(me, self.0);
        world.fall(me);
    }
}

impl<G: Game> World<G> {
    /// Lets the bodies that a solid sprite blocks push it, at up to `speed` pixels a tick. With `None`
    /// it stands firm again.
    ///
    /// A body pushes by walking into it on the ground or, with no gravity, from any side. It carries its
    /// riders, follows slopes, and pushes other pushable sprites. Against a wall it stops its pusher,
    /// and nothing is crushed. It falls only if its behaviour has it fall, as [`Pushable`] does.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// const CRATE: Layer = Layer::new(1);
    /// let mut world = World::from_text((), "....\n####", |_, _, _| None)?;
    /// world.matrix.block(Layers::ALL, CRATE);
    /// let sprite = Sprite::new("crate", Rect::new(16, 0, 16, 16)).on(CRATE);
    /// let case = world.spawn_with(sprite, |me, world| _ = world.fall(me));
    /// world.set_pushable(case, 0.5);
    /// world.spawn_with(Sprite::new("ox", Rect::new(0, 8, 8, 8)), |me, world| _ = world.walk(me, 2.0));
    /// (0..100).for_each(|_| world.step(Buttons::NONE));
    /// assert_eq!(world[case].rect().right(), 64);
    /// # Ok::<(), bb_engine::tiles::TextError>(())
    /// ```
    pub fn set_pushable(&mut self, id: SpriteId, speed: impl Into<Option<f32>>) {
        let Some(sprite) = self.get_mut(id) else { return };
        sprite.has_extras = true;
        let serial = sprite.serial;
        match speed.into().filter(|&speed| speed > 0.0) {
            Some(speed) => self.store.pushables.insert(serial, speed),
            None => self.store.pushables.remove(&serial),
        };
    }
}

impl SpaceMut<'_> {
    /// Pushes what is in the way of a move of `by` in a body's frame, and returns the move that the
    /// weight leaves it.
    pub(super) fn push_ahead(&mut self, id: SpriteId, mut by: IVec2) -> IVec2 {
        let body = &self[id];
        let axes = if body.gravity == Gravity::None { 2 } else { usize::from(body.on_ground()) };
        for (axis, forward) in [Dir::Right, Dir::Down].into_iter().enumerate().take(axes) {
            let (sign, forward) = (by[axis].signum(), self[id].to_screen(forward));
            let dir = if sign < 0 { forward.opposite() } else { forward };
            let Some((gap, _, speed)) = self.pushable_ahead(id, dir, by[axis].abs()) else {
                continue;
            };
            let body = &mut self[id];
            if gap > 0 {
                by[axis] = gap * sign;
                continue;
            }
            if body.vel[axis].abs() > speed {
                let slowed = speed.copysign(body.vel[axis]);
                let total = by[axis] as f32 + body.remainder[axis] - body.vel[axis] + slowed;
                by[axis] = (total + ALMOST_HALF.copysign(total)) as i32;
                (body.vel[axis], body.remainder[axis]) = (slowed, total - by[axis] as f32);
            }
            self.make_way(id, dir, by[axis] * sign, 1);
        }
        by
    }

    /// The gap to what would stop a body, if that can be pushed, with its handle and its top speed.
    fn pushable_ahead(&self, id: SpriteId, dir: Dir, reach: i32) -> Option<(i32, SpriteId, f32)> {
        let stop = self.view().probe(id, dir, reach);
        let other = stop.met.sprite()?;
        Some((stop.distance, other, self.push_speed(other)?))
    }

    pub(super) fn push_speed(&self, id: SpriteId) -> Option<f32> {
        self.store.pushables.get(&self.store.get(id)?.serial).copied()
    }

    /// Pushes all that can be pushed out of the next `pixels` of a body's way, as far as there is room.
    fn make_way(&mut self, id: SpriteId, dir: Dir, pixels: i32, chain: u32) {
        let path = self[id].rect.beside(dir, pixels);
        // A load that carries its pusher is in his way however far it goes, so each is pushed once.
        let mut pushed = SmallVec::<[SpriteId; 4]>::new();
        while chain < LONGEST_CHAIN
            && let Some((_, first, _)) = self.pushable_ahead(id, dir, pixels)
        {
            // A stack is pushed by its lowest, which carries the rest.
            let under = |&above: &SpriteId| {
                let carrier = self[above].carrier()?;
                self.push_speed(carrier).and(self[carrier].rect.overlaps(path).then_some(carrier))
            };
            let stack = std::iter::successors(Some(first), under).take(LONGEST_CHAIN as usize);
            let load = stack.last().unwrap_or(first);
            if pushed.contains(&load) || !self[load].rect.overlaps(path) {
                return;
            }
            pushed.push(load);
            let needed = -path.gap_to(self[load].rect, dir);
            self.make_way(load, dir, needed, chain + 1);
            let (down, ground) = (self[load].down, self[load].ground);
            if down.is_horizontal() == dir.is_horizontal() {
                self.mover(load, chain).shift(dir, needed);
            } else {
                go_along(&mut self.mover(load, chain), dir, needed, ground);
            }
            self.check_ground(load);
            if self[load].rect.overlaps(path) {
                return;
            }
        }
    }
}
