//! The engine, through its public API: whole sprites, with handles and layers.

use bb_engine::Phase;
use bb_engine::prelude::*;
use slotmap::Key;

use super::scene::{Bounds, Frame};
use super::work::{Answers, Live, Query, Tick, is_mover, put};
use super::{Kind, MOVER_EVERY};

const LAYER: Layer = Layer::new(3);

/// Sprites take slots in order, and one that respawns takes its own again, so a handle tells its
/// number. If that ever changes, the answers will disagree.
#[inline]
pub fn number_of(id: SpriteId) -> u32 {
    id.data().as_ffi() as u32 - 1
}

pub struct Engine {
    pub world: World<()>,
    ids: Vec<SpriteId>,
}

impl Default for Engine {
    fn default() -> Self {
        let mut world = World::new((), TileMap::default(), 0);
        world.matrix.touch(LAYER, LAYER);
        Self { world, ids: Vec::new() }
    }
}

impl Query for Engine {
    type Bounds = Rect;

    #[inline(always)]
    fn query(&mut self, area: Rect, hit: impl FnMut(u32)) {
        self.world.sprites_at(area, LAYER).map(number_of).for_each(hit);
    }
}

impl Live for Engine {
    fn insert(&mut self, number: u32, rect: Rect) {
        put(&mut self.ids, number, self.world.spawn(Sprite::new("box", rect).on(LAYER), ()));
    }

    fn remove(&mut self, number: u32) {
        self.world.kill(self.ids[number as usize]);
    }

    #[inline(always)]
    fn set(&mut self, number: u32, rect: Rect) {
        self.world.place(self.ids[number as usize], rect);
    }

    fn pairs(&mut self, _: &[Rect], out: &mut Answers) {
        self.world.each_pair(|a, b| out.push((number_of(a), number_of(b))));
    }
}

/// The same pairs from a whole [`World::step`], which also runs every sprite's hooks, puts the pairs
/// in order, and tells each whether it begins, stays or ends.
pub fn stepping(kind: Kind, start: &Frame) -> Tick {
    let mut engine = Engine::default();
    (0..).zip(Rect::all(start)).for_each(|(number, &rect)| engine.insert(number, rect));
    let all_move = kind != Kind::FewMove;
    Box::new(move |frame, out| {
        let rects = Rect::all(frame);
        for mover in (0..rects.len()).step_by(if all_move { 1 } else { MOVER_EVERY }) {
            engine.set(mover as u32, rects[mover]);
        }
        engine.world.step(Buttons::NONE);
        let touching = engine.world.contacts().iter().filter(|pair| pair.phase != Phase::End);
        let pairs = touching.map(|pair| (number_of(pair.a), number_of(pair.b)));
        out.extend(pairs.filter(|&(a, b)| all_move || is_mover(a) || is_mover(b)));
    })
}
