//! Choosing how an arcade looks.

use std::fmt::Display;
use std::path::PathBuf;

use super::any_world::AnyWorld;
use super::map_art::MapArt;
use super::view::{Painter, SCENERY};
use super::{Arcade, Effect, cards};
use crate::draw::{Backdrop, Camera, Colour, DrawList};
use crate::files::FileError;
use crate::geom::{IVec2, ivec2, vec2};
use crate::tiled::Map;
use crate::world::{Game, World};

/// What is drawn at one depth is stacked in the order of these calls.
impl<G: Game<Event = Effect>> Arcade<G> {
    /// Sets the size of the view in pixels, at first 320 x 180.
    ///
    /// # Panics
    /// If a side is under 1 or over [`IMAGE_SIDE`](crate::limits::IMAGE_SIDE).
    pub fn view(self, size: IVec2) -> Self {
        self.configure(|app| app.view(size)).with_round(|round| {
            round.view.camera = Camera::new(size);
            round.view.cut_to(round.timeline.state());
        })
    }

    /// Sets the colour behind everything.
    pub fn background(self, background: Colour) -> Self {
        self.with_round(|round| round.view.background = background)
    }

    /// Repeats a sheet's first frame along the bottom of the view. It scrolls sideways by `parallax`
    /// of the camera's move.
    pub fn backdrop(self, sheet: &'static str, parallax: f32) -> Self {
        self.paint(move |world, list| {
            let sheet = list.sheets.get(sheet);
            let picture = list.sheets.frame(sheet, 0);
            let offset = ivec2(0, list.view().h - picture.size().y);
            let backdrop = Backdrop { offset, ..Backdrop::new(picture, vec2(parallax, 0.0)) };
            list.world(SCENERY).backdrop(&backdrop, world.tick());
        })
    }

    /// Draws the world's tiles from a sheet, as [`Pen::tile_map`](crate::draw::Pen::tile_map) does.
    /// With neither this nor [`Self::map`], they are plain shapes.
    pub fn tiles(self, sheet: &'static str) -> Self {
        self.with_round(|round| round.view.has_scenery = true).paint(move |world, list| {
            let sheet = list.sheets.get(sheet);
            list.world(SCENERY).tile_map(&world.tiles, sheet, world.tick());
        })
    }

    /// Draws a map from this game's files behind the sprites, on its background colour. Objects that
    /// have a class are left for the game to spawn. A plain game stays plain.
    pub fn map(mut self, map: &Map) -> Result<Self, FileError> {
        if self.round().view.is_plain {
            return Ok(self);
        }
        let files = self.app.context().shared_files();
        let art = MapArt::of(map, &*files, &mut self.app.list_mut().sheets)?;
        Ok(self.with_round(|round| {
            round.view.background = map.background.unwrap_or(round.view.background);
            round.view.add(Painter::Map(Box::new(art), None));
        }))
    }

    /// As [`Self::map`], for a game of several [rooms](World::change_room): it draws the map whose
    /// file `room` names.
    pub fn map_of<P: Into<PathBuf>>(self, room: impl Fn(&World<G>) -> P + 'static) -> Self {
        let room = Box::new(move |world: &AnyWorld| (room(world.get()).into(), None));
        self.with_round(|round| round.view.add(Painter::Map(Box::default(), Some(room))))
    }

    /// As [`Self::map_of`], for rooms that are the levels of one LDtk project or Tiled world.
    pub fn level_of(
        self,
        file: impl Into<PathBuf>,
        room: impl Fn(&World<G>) -> &str + 'static,
    ) -> Self {
        let file = file.into();
        let room = Box::new(move |world: &AnyWorld| (file.clone(), Some(room(world.get()).into())));
        self.with_round(|round| round.view.add(Painter::Map(Box::default(), Some(room))))
    }

    /// Shows a line of text in the top left corner.
    pub fn hud<T: Display>(self, text: impl Fn(&World<G>) -> T + 'static) -> Self {
        let hud = move |world: &AnyWorld, list: &mut DrawList| cards::hud(list, text(world.get()));
        self.with_round(|round| round.view.add(Painter::Hud(Box::new(hud))))
    }

    /// Draws more in each frame. Backdrops and tiles are at depth -100, sprites at that of their
    /// look (at first 0), effects at 100, and the HUD at 1000.
    pub fn paint(self, mut painter: impl FnMut(&World<G>, &mut DrawList) + 'static) -> Self {
        let painter = move |world: &AnyWorld, list: &mut DrawList| painter(world.get(), list);
        self.with_round(|round| round.view.add(Painter::Own(Box::new(painter))))
    }
}
