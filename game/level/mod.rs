//! Levels: read from a sketch, a Tiled map, an LDtk project or the campaign, and made into a world.

mod about;
pub mod campaign;
pub mod code;
mod cut;
mod dirt;
mod faults;
mod file;
mod legend;
mod map;
pub mod pack;
mod picture;
mod places;
mod settle;
mod sketch;
pub(crate) mod theme;
mod toml_text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::{FileError, Files, Folder, Memory};
use bb_engine::hash::{self, StateHash};
use bb_engine::input::Replay;
use bb_engine::prelude::*;
use bb_engine::{limits, names, tiled};

use crate::assets::{Home, MAPS};
use crate::elements::color_switch;
use crate::hero;
use crate::registry::KINDS;
use crate::rules::{DIRT, Hbf, Property, TILE, Thing, World, layers};

pub use about::About;
pub(crate) use cut::spelling;
pub(crate) use dirt::is_rock;
pub use faults::Faults;
pub use file::ENDINGS;
pub(crate) use file::{LevelFile, has_level_ending};
pub(crate) use legend::route_through;
pub use legend::{Meaning, characters};
pub use map::{EDITOR_ONLY, HELP};
pub(crate) use map::{is_own_tile, plain, terrain_of};
pub use pack::{Medal, Pack};
pub use picture::OVERHANG;
pub(crate) use places::SECTION as PLACES;
pub(crate) use settle::make_room;
pub(crate) use sketch::{flood_row, header_of};
pub use theme::Theme;

/// The terrain that a level can name, beside the engine's.
const MORE_TERRAIN: [(&str, Tile); 2] =
    [("dirt", Tile { material: DIRT, ..Tile::SOLID }), ("empty", Tile::EMPTY)];

/// The one property of terrain, which turns a slope or a ledge.
pub const TURN: Property<Dir> =
    Property::choice("gravity", "down", "The gravity in which it is a floor.");

/// Each name of terrain, and the tile that it stands for when it is upright.
pub fn terrain() -> impl Iterator<Item = (&'static str, Tile)> {
    tiled::TERRAIN_CLASSES.into_iter().chain(MORE_TERRAIN)
}

/// The upright tile that a level means by a name, whatever its letter case and spacing.
pub fn terrain_named(name: &str) -> Option<Tile> {
    terrain().find(|(known, _)| names::same(known, name)).map(|(_, tile)| tile)
}

/// A map and the files it came from, kept for the layers of art that its author added.
#[derive(Clone)]
pub struct Source {
    /// The map, scaled to the game's tiles.
    pub map: Arc<tiled::Map>,
    /// Where its images are.
    pub files: Arc<dyn Files>,
    /// Its name as `--level` takes it, if its file has several.
    pub level: Option<String>,
    /// What was left out of it or changed, such as a collision shape that the grid cannot hold.
    pub warnings: Vec<FileError>,
    /// The places among the map's layers of those that gave terrain.
    pub terrain_layers: Vec<usize>,
}

/// A level that has been read and can be played.
#[derive(Clone)]
pub struct Level {
    /// Its file, for messages.
    pub file: PathBuf,
    /// Where its author's own sheets, themes and sounds are looked for.
    pub home: Home,
    /// Its name and theme.
    pub about: About,
    /// Its tiles as they were painted, dirt included, with walls at the sides.
    pub tiles: TileMap,
    /// The hero, and then all other things from the top left, row by row.
    pub things: Vec<Thing>,
    /// Its map, if it was made in Tiled or LDtk.
    pub source: Option<Source>,
    /// The run that came with it in a [code]. It need not win.
    pub authors_run: Option<Arc<Replay>>,
    /// Whether it comes from the editor, where marks show places and a tool joins signals, so that a
    /// message names neither.
    pub(crate) is_edited: bool,
    ground: dirt::Ground,
}

impl Level {
    /// Opens what the command line calls a map: a campaign level's number, a code, or a path on disk.
    pub fn open(map: &Path) -> Result<Self, FileError> {
        Self::open_named(map, None)
    }

    /// As [`Level::open`], for the level with this name in a pack or a file of several. Else it is the first.
    pub fn open_named(map: &Path, name: Option<&str>) -> Result<Self, FileError> {
        let (files, file) = Self::locate(map)?;
        if pack::is_pack(&*files, &file) {
            let pack = Pack::open(files, &file)?;
            return pack.load(pack.find(name)?);
        }
        let levels = LevelFile::open(files, &file)?;
        Self::strictly(|faults| levels.draft(levels.find(name)?, faults))
    }

    /// Reads it again from its files.
    pub fn reopen(&self) -> Result<Self, FileError> {
        let name = self.source.as_ref().and_then(|it| it.level.as_deref());
        let levels = LevelFile::open(self.home.files.clone(), &self.file)?;
        Self::strictly(|faults| levels.draft(levels.find(name)?, faults))
    }

    /// The file whose lines its things are on. For one level of several that may not be its `file`.
    pub fn text_file(&self) -> &Path {
        self.source.as_ref().map_or(&self.file, |source| &source.map.origin.file)
    }

    /// The files that hold what the command line calls a map, and its path among them.
    pub fn locate(map: &Path) -> Result<(Arc<dyn Files>, PathBuf), FileError> {
        if let Some(found) = code::in_argument(map) {
            let found = found.map_err(|why| FileError::whole(code::FILE, why))?;
            return Ok((Arc::new(Memory::default().with(code::FILE, found)), code::FILE.into()));
        }
        match map.to_str().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit())) {
            Some(number) => Ok((Arc::new(MAPS.clone()), campaign::file(number)?.into())),
            None => Ok((Arc::new(Folder::default()), map.into())),
        }
    }

    /// Reads a map, a sketch or the first level of a project. The error is its first fault.
    pub fn load(files: Arc<dyn Files>, file: &Path) -> Result<Self, FileError> {
        Self::strictly(|faults| LevelFile::open(files, file)?.draft(0, faults))
    }

    /// Reads the text of a sketch. `file` names it in messages.
    pub fn from_sketch(text: &str, file: &Path) -> Result<Self, FileError> {
        Self::from_sketch_at(text, &Home::alone(file))
    }

    /// The same for a sketch that may name its author's own theme and tune.
    pub fn from_sketch_at(text: &str, home: &Home) -> Result<Self, FileError> {
        Self::strictly(|faults| sketch::parse(text, home, faults))
    }

    /// Reads its theme. It fails only on an author's own.
    pub fn theme(&self) -> Result<Theme, FileError> {
        Theme::of(&self.about, &self.home)
    }

    /// As [`Self::from_sketch`], but what is at fault is left out and added to `faults`.
    pub(crate) fn draft_of_sketch(
        text: &str,
        home: &Home,
        faults: &mut Faults,
    ) -> Result<Self, FileError> {
        sketch::parse(text, home, faults)
    }

    /// Reads the level of a code, or of a link or a message that has one.
    pub fn from_code(text: &str) -> Result<Self, FileError> {
        Self::strictly(|faults| {
            Self::draft_of_code(text, &Home::alone(code::FILE.as_ref()), faults)
        })
    }

    pub(crate) fn draft_of_code(
        text: &str,
        home: &Home,
        faults: &mut Faults,
    ) -> Result<Self, FileError> {
        let read =
            code::Contents::decode(text).map_err(|why| FileError::whole(&home.level, why))?;
        let level = Self::draft_of_sketch(&read.sketch, home, faults)?;
        Ok(Self { authors_run: read.run.map(Arc::new), ..level })
    }

    /// A level that has been put together in memory. What is wrong with it is added to `faults`.
    pub fn from_parts(
        home: &Home,
        about: About,
        tiles: TileMap,
        things: Vec<Thing>,
        faults: &mut Faults,
    ) -> Result<Self, FileError> {
        let (file, no_hero) = (&home.level, "the level has no hero");
        let level = Self {
            home: home.clone(),
            is_edited: true,
            ..Self::listed(file, about, tiles, things)
        };
        level.finished(FileError::whole(file, no_hero), faults)
    }

    /// Whether it was typed, so that a message should speak of columns and characters.
    pub(crate) fn is_sketch(&self) -> bool {
        self.source.is_none() && !self.is_edited
    }

    fn strictly(
        read: impl FnOnce(&mut Faults) -> Result<Self, FileError>,
    ) -> Result<Self, FileError> {
        let mut faults = Faults::default();
        let draft = read(&mut faults);
        faults.into_iter().next().map_or(draft, Err)
    }

    /// A level as its file lists it, which has yet to be [`finished`](Self::finished).
    fn listed(file: &Path, about: About, tiles: TileMap, things: Vec<Thing>) -> Self {
        let ground = dirt::Ground { tiles: tiles.clone(), dirt: Terrain::default() };
        Self {
            file: file.into(),
            home: Home::alone(file),
            about,
            tiles,
            things,
            source: None,
            authors_run: None,
            is_edited: false,
            ground,
        }
    }

    /// Puts a level that has just been read in order. `no_hero` says how to add one in its kind of file.
    fn finished(mut self, no_hero: FileError, faults: &mut Faults) -> Result<Self, FileError> {
        if let Some(surplus) = self.things.get(limits::OBJECTS) {
            let cause = format!("the level is over the limit of {} things", limits::OBJECTS);
            return Err(FileError::at(self.text_file(), surplus.line, cause));
        }
        let is_hero = |thing: &mut Thing| thing.kind.name == hero::KIND.name;
        let mut heroes = self.things.extract_if(.., is_hero).collect::<Vec<_>>().into_iter();
        match heroes.next() {
            None => faults.add(no_hero),
            Some(first) => {
                for second in heroes {
                    let (line, place) = (first.line, self.place(second.sprite().rect()));
                    let cause = format!(
                        "this is a second hero, after the one on line {line}; a level has exactly one, so remove one [at {place}]"
                    );
                    faults.add(FileError::at(self.text_file(), second.line, cause));
                }
                self.things.push(first);
            }
        }
        let Self { tiles, things, .. } = &mut self;
        // Play follows this order, which must not depend on how an editor lists its objects.
        things.sort_by_cached_key(|thing| {
            let rect = thing.sprite().rect();
            (
                thing.kind.name != hero::KIND.name,
                tiles.cell_at(rect.max() - 1).row,
                rect.x,
                rect.y,
                thing.kind.name,
                hash::of(thing).0,
            )
        });
        self.tiles = self.tiles.with_walls(&[Dir::Left, Dir::Right]);
        self.ground = dirt::Ground::of(&self.tiles);
        let (world, buried) = self.build(0);
        if self.has_hero() && !world.is_alive(world.state.hero) {
            buried.into_iter().take(1).for_each(|hero| faults.add(hero));
        }
        Ok(self)
    }

    /// Only a draft can lack one.
    pub(crate) fn has_hero(&self) -> bool {
        self.things.first().is_some_and(|thing| thing.kind.name == hero::KIND.name)
    }

    /// How many things of a kind it starts with.
    pub(crate) fn count_kind(&self, kind: &str) -> u32 {
        self.things.iter().filter(|thing| thing.kind.name == kind).count() as u32
    }

    /// Where a box is, for a message: its cell as Tiled counts them, and in a sketch its column.
    pub fn place(&self, rect: Rect) -> String {
        let cell = self.tiles.cell_at(rect.edge(Dir::Down, rect.h.min(TILE)).centre());
        match self.is_sketch() {
            true => format!("{}, in column {}", self.cell_name(cell), cell.col + 1),
            false => self.cell_name(cell),
        }
    }

    /// A cell as its file counts them, as in "cell (3, 4)".
    pub(crate) fn cell_name(&self, cell: Cell) -> String {
        let first = self.source.as_ref().map(|source| source.map.first_cell).unwrap_or_default();
        format!("cell ({}, {})", cell.col + first.col, cell.row + first.row)
    }

    /// A fault of one of its things. `what` goes on from "the mummy at cell (3, 4)".
    pub fn fault(&self, thing: &Thing, what: impl std::fmt::Display) -> FileError {
        let (name, pause) = (thing.kind.name, if self.is_sketch() { "," } else { "" });
        let cause = match self.is_edited {
            true => format!("the {name} {what}"),
            false => format!("the {name} at {}{pause} {what}", self.place(thing.sprite().rect())),
        };
        FileError::at(self.text_file(), thing.line, cause)
    }

    /// The fault of a thing that has no room.
    pub(crate) fn inside_a_wall(&self, thing: &Thing) -> FileError {
        let Rect { w, h, .. } = thing.sprite().rect();
        self.fault(thing, format!("is inside a wall; move it, or give it {w} x {h} px of room"))
    }

    /// A hash of all in the level that decides play. Its name, theme and encoding do not.
    pub fn hash(&self) -> StateHash {
        hash::of(&(&self.tiles, &self.things))
    }

    /// The level at its start.
    pub fn world(&self, seed: u64) -> World {
        self.build(seed).0
    }

    /// What is wrong with the level but does not stop it being played.
    pub fn warnings(&self) -> Vec<FileError> {
        self.build(0).1
    }

    fn build(&self, seed: u64) -> (World, Vec<FileError>) {
        let dirt::Ground { tiles, dirt } = self.ground.clone();
        let (mut world, ids) = populated(tiles, dirt, &self.things, seed);
        let buried = self.things.iter().zip(ids).filter(|(_, id)| !make_room(*id, &mut world));
        let faults = buried.map(|(thing, _)| self.inside_a_wall(thing)).collect();
        // He is standing from the first tick, so he can jump in it.
        world.travel(world.state.hero);
        (world, faults)
    }
}

/// A world with some things in it, just where they are placed, and the sprite of each.
pub(crate) fn populated(
    tiles: TileMap,
    dirt: Terrain,
    things: &[Thing],
    seed: u64,
) -> (World, Vec<SpriteId>) {
    let mut world = World::new(Hbf::new(KINDS), tiles, seed);
    world.terrain = dirt;
    world.matrix = layers::matrix();
    world.state.hue = color_switch::first_hue(things);
    let ids = things.iter().map(|thing| thing.spawn(&mut world)).collect();
    (world, ids)
}
