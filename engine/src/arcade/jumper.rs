//! Running and jumping that forgives a late or early press.

use serde::Serialize;

use super::{DOWN, JUMP, LEFT, RIGHT};
use crate::time::Ticks;
use crate::world::{Behaviour, Game, SpriteId, World};

/// For how long after leaving a ledge, and before landing, a press still makes a jump.
const GRACE: Ticks = Ticks(6);
/// The share of its upward speed that a jump keeps when the button is let go.
const CUT: f32 = 0.5;

/// Moves a sprite by [`LEFT`], [`RIGHT`] and [`JUMP`], in its own gravity. A held jump is higher,
/// and with [`DOWN`] it drops through a ledge.
///
/// It plays the tags `idle`, `run`, `jump` and `fall`. Spawn it as a behaviour, or keep it in one
/// and call [`advance`](Self::advance). At first it clears three tiles of 16 px in height and four
/// in length.
///
/// ```
/// use bb_engine::arcade::prelude::*;
///
/// let tiles = TileMap::from_text(".\n#", 16, |c, _| Tile::from_char(c)).unwrap();
/// let mut world = World::new((), tiles, 0);
/// let frog = world.spawn(Sprite::new("frog", Rect::new(4, 8, 8, 8)), Jumper::default());
/// (0..20).for_each(|_| world.step(JUMP));
/// assert!(world[frog].rect().bottom() < 16 - 48);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Jumper {
    /// Its top speed along the floor, in pixels a tick.
    pub speed: f32,
    /// The speed that it gains or loses in a tick.
    pub grip: f32,
    /// The speed at which it leaves the ground, in pixels a tick.
    pub jump: f32,
    footing: Ticks,
    wish: Ticks,
    /// Whether it is rising from a jump of its own, which letting go cuts short.
    rising: bool,
}

impl Default for Jumper {
    fn default() -> Self {
        let (footing, wish) = (Ticks::ZERO, Ticks::ZERO);
        Self { speed: 1.8, grip: 0.3, jump: 5.8, footing, wish, rising: false }
    }
}

impl Jumper {
    /// Moves a living sprite one tick. Returns true when it jumps.
    pub fn advance<G: Game>(&mut self, id: SpriteId, world: &mut World<G>) -> bool {
        let input = world.input();
        self.footing.count_down();
        self.wish.count_down();
        if world[id].on_ground() {
            self.footing = GRACE;
        }
        if input.pressed(JUMP) {
            self.wish = GRACE;
        }
        let mut jumps = self.footing.is_running() && self.wish.is_running();
        if jumps {
            (self.footing, self.wish) = (Ticks::ZERO, Ticks::ZERO);
            jumps = !(input.held(DOWN) && world.drop_through(id));
        }
        if jumps {
            world.launch(id, self.jump);
        }

        let (sprite, way) = (&mut world[id], input.axis(LEFT, RIGHT));
        self.rising = (self.rising || jumps) && sprite.vel.y < 0.0;
        if self.rising && !input.held(JUMP) {
            (sprite.vel.y, self.rising) = (sprite.vel.y * CUT, false);
        }
        sprite.vel.x += (way * self.speed - sprite.vel.x).min(self.grip).max(-self.grip);
        sprite.face(way);
        sprite.play(match (sprite.on_ground(), sprite.vel.y < 0.0) {
            (true, _) if way == 0.0 => "idle",
            (true, _) => "run",
            (false, true) => "jump",
            (false, false) => "fall",
        });
        world.fall(id);
        jumps
    }
}

impl<G: Game> Behaviour<G> for Jumper {
    fn update(&mut self, me: SpriteId, world: &mut World<G>) {
        self.advance(me, world);
    }
}
