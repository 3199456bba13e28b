//! A world whose game is not named, so that the arcade is compiled once and not in each game's crate.

use std::any::Any;
use std::ops::{Deref, DerefMut};

use super::Effect;
use crate::app;
use crate::draw::{Camera, Colour, DrawList};
use crate::geom::Rect;
use crate::hash::StateHash;
use crate::input::TickInput;
use crate::simulation::Simulation;
use crate::tiles::TileMap;
use crate::time::Ticks;
use crate::world::{Game, World};

const ONE_GAME: &str = "all of an arcade's worlds are of its own game";

pub(super) struct AnyWorld(Box<dyn DynWorld>);

impl AnyWorld {
    pub(crate) fn new<G: Game<Event = Effect>>(world: World<G>) -> Self {
        Self(Box::new(world))
    }

    pub(crate) fn get<G: Game>(&self) -> &World<G> {
        <dyn Any>::downcast_ref(&*self.0).expect(ONE_GAME)
    }

    pub(crate) fn get_mut<G: Game>(&mut self) -> &mut World<G> {
        <dyn Any>::downcast_mut(&mut *self.0).expect(ONE_GAME)
    }
}

impl Clone for AnyWorld {
    fn clone(&self) -> Self {
        self.0.copy()
    }
}

impl Deref for AnyWorld {
    type Target = dyn DynWorld;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl DerefMut for AnyWorld {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.0
    }
}

impl Simulation for AnyWorld {
    fn step(&mut self, input: TickInput) {
        self.0.step(&input);
    }

    fn state_hash(&self) -> StateHash {
        self.0.state_hash()
    }

    fn footprint(&self) -> usize {
        self.0.footprint()
    }
}

/// All that an arcade itself does with a world.
pub(super) trait DynWorld: Any {
    fn copy(&self) -> AnyWorld;
    fn step(&mut self, input: &TickInput);
    fn state_hash(&self) -> StateHash;
    fn footprint(&self) -> usize;
    fn events(&self) -> &[Effect];
    fn tick(&self) -> Ticks;
    fn tiles(&self) -> &TileMap;
    fn room_changes(&self) -> u32;
    /// The boxes of the sprites of a kind, oldest first.
    fn boxes<'a>(&'a self, kind: &'a str) -> Box<dyn Iterator<Item = Rect> + 'a>;
    fn begin_frame(&self, list: &mut DrawList, camera: &Camera, background: Colour);
    fn draw_sprites(&self, list: &mut DrawList, as_boxes: bool);
    fn inspect(&self, list: &mut DrawList) -> String;
    fn take_state(&mut self, other: &AnyWorld);
    /// Puts the oldest sprite of a kind where it is in the other, and returns whether there was room.
    fn take_place(&mut self, kind: &str, other: &AnyWorld) -> bool;
}

impl<G: Game<Event = Effect>> DynWorld for World<G> {
    fn copy(&self) -> AnyWorld {
        AnyWorld::new(self.clone())
    }

    fn step(&mut self, input: &TickInput) {
        self.step_with(input);
    }

    fn state_hash(&self) -> StateHash {
        self.state_hash()
    }

    fn footprint(&self) -> usize {
        self.footprint()
    }

    fn events(&self) -> &[Effect] {
        self.events()
    }

    fn tick(&self) -> Ticks {
        self.tick()
    }

    fn tiles(&self) -> &TileMap {
        &self.tiles
    }

    fn room_changes(&self) -> u32 {
        self.room_changes()
    }

    fn boxes<'a>(&'a self, kind: &'a str) -> Box<dyn Iterator<Item = Rect> + 'a> {
        Box::new(self.find_all(kind).map(|id| self[id].rect()))
    }

    fn begin_frame(&self, list: &mut DrawList, camera: &Camera, background: Colour) {
        list.begin_world(self, camera, background);
    }

    fn draw_sprites(&self, list: &mut DrawList, as_boxes: bool) {
        if as_boxes { list.boxes(self) } else { list.sprites(self) }
    }

    fn inspect(&self, list: &mut DrawList) -> String {
        app::inspect(self, list)
    }

    fn take_state(&mut self, other: &AnyWorld) {
        self.state = other.get::<G>().state.clone();
    }

    fn take_place(&mut self, kind: &str, other: &AnyWorld) -> bool {
        let other = other.get::<G>();
        let Some((id, old)) = self.find(kind).zip(other.find(kind)) else { return false };
        let old = &other[old];
        let fits = self.fits(id, old.rect());
        if fits {
            self.place(id, old.rect());
            (self[id].vel, self[id].facing) = (old.vel, old.facing);
        }
        fits
    }
}
