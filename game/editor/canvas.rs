//! The level as it will be played, kept up with its document.

use bb_engine::draw::{Colour, Depth, DrawList, Picture, Pose};
use bb_engine::files::FileError;
use bb_engine::geom::Viewport;
use bb_engine::prelude::*;

use super::document::is_hero;
use super::edits::Edits;
use super::palette::Palette;
use super::{Document, things};
use crate::level::{self, About, Faults};
use crate::rules::buttons::INVINCIBLE;
use crate::rules::{TILE, Thing, World, layers};
use crate::view::{self, Preview, Soundtrack};

/// Things this far outside the view are shown too, so that a little panning poses none afresh.
const MARGIN: i32 = 8 * TILE;
/// What play would lose in its first tick, such as an enemy in a wall, is drawn here.
const LOST: Depth = Depth(300);

/// All that scenery is made for, and cannot follow a change of.
#[derive(PartialEq)]
struct Setting {
    about: About,
    bounds: Rect,
    shift: IVec2,
}

impl Setting {
    fn of(document: &Document) -> Self {
        let about = About { name: String::new(), ..document.about.clone() };
        Self { about, bounds: document.tiles.bounds(), shift: document.shift }
    }
}

/// The things round the view, after their first tick.
struct Posed {
    /// The version of the document, and the part of it, that they are from.
    version: u64,
    area: Rect,
    world: World,
    lost: Vec<Thing>,
}

pub(super) struct Canvas {
    /// It has the level's own sheets.
    pub list: DrawList,
    /// The picture of each part of the palette that is a thing.
    pub portraits: Vec<Option<Picture>>,
    /// What is wrong with the author's own art, until it has been told.
    pub fault: Option<FileError>,
    pub soundtrack: Option<Soundtrack>,
    setting: Setting,
    preview: Preview,
    /// Those that the preview has.
    tiles: TileMap,
    posed: Option<Posed>,
}

impl Canvas {
    pub(super) fn new(document: &Document, palette: &Palette) -> Self {
        // Its things are posed apart from the scenery, and a secret is not to hide any.
        let mut level = document
            .level_of(vec![document.things[document.hero()].clone()], &mut Faults::default());
        let (mut list, mut fault) = (view::draw_list_for(&level), None);
        let preview = Preview::new(&level, &mut list.sheets).unwrap_or_else(|why| {
            (level.source, level.about, fault) = (None, About::new(&level.file), Some(why));
            (level.home, list) = (crate::assets::Home::alone(&level.file), view::draw_list());
            Preview::new(&level, &mut list.sheets).expect("the game's own art is sound")
        });
        let images = palette.parts.iter().map(|part| part.image.clone());
        let portraits =
            images.map(|image| list.sheets.add_image("portrait", image?).ok()).collect();
        let (setting, tiles) = (Setting::of(document), document.tiles.clone());
        let soundtrack = Soundtrack::of(&level).ok();
        Self { list, portraits, fault, soundtrack, setting, preview, tiles, posed: None }
    }

    /// Begins a frame with the level. Its cost goes by what is in view, and by what has changed.
    pub(super) fn draw(
        &mut self,
        edits: &Edits,
        palette: &Palette,
        viewport: Viewport,
        time: Ticks,
    ) {
        let (document, view) = (edits.document(), viewport.view());
        if self.setting != Setting::of(document) {
            *self = Self::new(document, palette);
        }
        self.posed.take_if(|it| it.version != edits.version() || it.area.union(view) != it.area);
        let posed = self.posed.get_or_insert_with(|| {
            let posed = Posed::of(edits, view.grown(MARGIN));
            let taken = Vec::from_iter(posed.world.sprites().map(|(_, sprite)| sprite.rect()));
            self.preview.update(document.tiles.changes_from(&self.tiles), &taken);
            self.tiles = document.tiles.clone();
            posed
        });
        for id in Vec::from_iter(posed.world.sprites().map(|(id, _)| id)) {
            posed.world[id].look.age = time;
        }

        self.list.begin_zoomed(view.min(), viewport.zoom(), Colour::BLACK);
        self.preview.draw(&posed.world, time, &mut self.list);
        for thing in &posed.lost {
            if let Some(picture) = palette.place_of_thing(thing).and_then(|it| self.portraits[it]) {
                let feet = ivec2(picture.size().x / 2, picture.size().y);
                let pose =
                    Pose::standing(picture.anchored(feet), thing.area, thing.sprite().down());
                self.list.world(LOST).sprite(pose.faded(0.8));
            }
        }
    }
}

impl Posed {
    fn of(edits: &Edits, area: Rect) -> Self {
        let document = edits.document();
        // A switch or a sender decides how things elsewhere start, and a path may come into view.
        let matters = |thing: &&Thing| {
            let acts_afar = || thing.kind.layer == layers::SWITCH || thing.sends().is_some();
            things::is_near(thing, area) || acts_afar() || things::route(thing).is_some()
        };
        let others = document.things.iter().filter(matters).filter(|thing| !is_hero(thing));
        let hero = &document.things[document.hero()];
        let things = Vec::from_iter([hero].into_iter().chain(others).cloned());
        let (mut world, ids) =
            level::populated(document.tiles.clone(), Terrain::default(), &things, 0);
        ids[1..].iter().for_each(|&id| _ = level::make_room(id, &mut world));
        world.step(Buttons::from(INVINCIBLE));
        let lost = things.into_iter().zip(ids).filter(|(_, id)| !world.is_alive(*id));
        let lost = lost.map(|(thing, _)| thing).collect();
        Self { version: edits.version(), area, world, lost }
    }
}
