//! Telling an arcade's camera what to show.

use super::any_world::AnyWorld;
use super::{Arcade, Effect};
use crate::draw::Camera;
use crate::world::{Game, World};

impl<G: Game<Event = Effect>> Arcade<G> {
    /// Has the camera follow the oldest sprite of a kind, within the tiles. Otherwise the view
    /// stays at the origin.
    pub fn follow(self, kind: &'static str) -> Self {
        self.watch(kind, false)
    }

    /// Has the camera follow all the sprites of a kind, and zoom out to keep them in view.
    pub fn frame(self, kind: &'static str) -> Self {
        self.watch(kind, true)
    }

    /// Draws the world this many times as large. The HUD and the menus keep their size.
    pub fn zoom(self, zoom: f32) -> Self {
        self.zoom_of(move |_| zoom)
    }

    /// Eases to the zoom that suits the world.
    pub fn zoom_of(self, zoom: impl Fn(&World<G>) -> f32 + 'static) -> Self {
        self.camera(move |world, camera| camera.zoom = zoom(world))
    }

    /// Takes the boxes of the sprites of a kind as the camera's [rooms](Camera::rooms).
    pub fn rooms(self, kind: &'static str) -> Self {
        self.camera(move |world, camera| {
            camera.rooms.clear();
            camera.rooms.extend(world.find_all(kind).map(|room| world[room].rect()));
        })
    }

    /// Sets anything of the camera's, such as its dead zone or its bounds, before each of its moves.
    pub fn camera(self, mut direct: impl FnMut(&World<G>, &mut Camera) + 'static) -> Self {
        let direct = move |world: &AnyWorld, camera: &mut Camera| direct(world.get(), camera);
        self.with_round(|round| {
            round.view.camera_hooks.push(Box::new(direct));
            round.view.cut_to(round.timeline.state());
        })
    }

    fn watch(self, kind: &'static str, frames_all: bool) -> Self {
        self.with_round(|round| {
            (round.view.followed, round.view.frames_all) = (Some(kind), frames_all);
            round.view.cut_to(round.timeline.state());
        })
    }
}
