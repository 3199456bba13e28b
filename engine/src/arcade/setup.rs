//! Making an arcade, and choosing how it looks and is played.

use std::fmt::Display;

use super::cards::{self, Card};
use super::{Arcade, Effect, SCENERY, buttons};
use crate::audio::Audio;
use crate::draw::{Backdrop, Camera, Colour, DrawList};
use crate::files::{FileError, Files, Memory};
use crate::geom::{IVec2, ivec2, vec2};
use crate::input::{Controls, DeviceEvent};
use crate::sheets::AnimationOptimizer;
use crate::tiled::{Art, Map, Piece};
use crate::world::{Game, World};

const USUAL_VIEW: IVec2 = ivec2(320, 180);
const USUAL_BACKGROUND: Colour = Colour::hex(0x14101f);

/// What is drawn at one depth is stacked in the order of these calls.
impl<G: Game<Event = Effect>> Arcade<G> {
    /// A game whose `files` hold `sheets/NAME.png` with `sheets/NAME.json`, and `sounds/NAME.wav`
    /// or `.ogg`.
    pub fn new(title: &str, files: impl Files + Clone + 'static, world: World<G>) -> Self {
        let (audio, output) = Audio::new(files.clone());
        let sheets = AnimationOptimizer::new(files.clone(), "sheets");
        let start = world.clone();
        Self {
            world,
            title: title.into(),
            help: String::new(),
            card: Some(Card::Title),
            controls: buttons::controls(),
            camera: Camera::new(USUAL_VIEW),
            star: None,
            last_seen: USUAL_VIEW / 2,
            background: USUAL_BACKGROUND,
            list: DrawList::new(USUAL_VIEW, sheets).expect("the usual view is within the limits"),
            files: Some(Box::new(files)),
            audio,
            output: Some(output),
            has_scenery: false,
            painters: Vec::new(),
            listeners: Vec::new(),
            restart: Box::new(move |_| start.clone()),
            showing: Vec::new(),
        }
    }

    /// A game with no files yet. Its sprites are coloured boxes, and it is silent.
    pub fn plain(title: &str, world: World<G>) -> Self {
        Self { files: None, ..Self::new(title, Memory::default(), world) }
    }

    /// Sets the size of the view in pixels, at first 320 x 180.
    ///
    /// # Panics
    /// If a side is under 1 or over [`IMAGE_SIDE`](crate::limits::IMAGE_SIDE).
    pub fn view(mut self, size: IVec2) -> Self {
        self.list.resize(size).unwrap_or_else(|why| panic!("{why}"));
        self.camera = Camera::new(size);
        self.aim(Camera::snap);
        self
    }

    /// Has the camera follow the oldest sprite of a kind, within the tiles. Otherwise the view
    /// stays at the origin.
    pub fn follow(mut self, kind: &'static str) -> Self {
        self.star = Some(kind);
        self.aim(Camera::snap);
        self
    }

    /// Sets the text under the title, which says how to play.
    pub fn help(self, text: &str) -> Self {
        Self { help: text.into(), ..self }
    }

    /// Replaces the bindings of [`LEFT`](super::LEFT), [`JUMP`](super::JUMP) and the rest.
    pub fn controls(self, controls: Controls) -> Self {
        Self { controls, ..self }
    }

    /// Sets the colour behind everything.
    pub fn background(self, background: Colour) -> Self {
        Self { background, ..self }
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
        Self { has_scenery: true, ..self }.paint(move |world, list| {
            let sheet = list.sheets.get(sheet);
            list.world(SCENERY).tile_map(&world.tiles, sheet, world.tick());
        })
    }

    /// Draws a Tiled map from this game's files behind the sprites, on its background colour.
    /// Objects that have a class are left for the game to spawn. A plain game stays plain.
    pub fn map(mut self, map: &Map) -> Result<Self, FileError> {
        let Some(files) = &self.files else { return Ok(self) };
        let art = Art::picking(map, &**files, &mut self.list.sheets, |_, piece| match piece {
            Piece::Object(object) => object.class.is_empty(),
            Piece::Tile(_) | Piece::Image => true,
        })?;
        let background = map.background.unwrap_or(self.background);
        let dressed = Self { has_scenery: true, background, ..self };
        Ok(dressed.paint(move |world, list| art.draw(&mut list.world(SCENERY), world.tick())))
    }

    /// Shows a line of text in the top left corner.
    pub fn hud<T: Display>(self, text: impl Fn(&World<G>) -> T + 'static) -> Self {
        self.paint(move |world, list| cards::hud(list, text(world)))
    }

    /// Draws more in each frame. Backdrops and tiles are at depth -100, sprites at that of their
    /// look (at first 0), effects at 100, and the HUD at 1000.
    pub fn paint(mut self, painter: impl FnMut(&World<G>, &mut DrawList) + 'static) -> Self {
        self.painters.push(Box::new(painter));
        self
    }

    /// Hears each event of the keyboard and pads while no card is up, as for typed text. What it
    /// changes in the world is not in a replay of the buttons.
    pub fn on_event(mut self, listener: impl FnMut(&mut World<G>, DeviceEvent) + 'static) -> Self {
        self.listeners.push(Box::new(listener));
        self
    }

    /// Makes each new round from the world that has ended. Otherwise it is a clone of the first.
    pub fn on_restart(self, restart: impl FnMut(&World<G>) -> World<G> + 'static) -> Self {
        Self { restart: Box::new(restart), ..self }
    }
}
