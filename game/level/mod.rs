//! Levels: read from a sketch, a Tiled map or the campaign, and made into a world.

pub mod campaign;
mod dirt;
mod legend;
mod settle;
mod sketch;
mod tmx;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::{FileError, Files, Folder};
use bb_engine::hash::{self, StateHash};
use bb_engine::prelude::*;
use bb_engine::{limits, names, tiled};

use crate::elements::color_switch;
use crate::hero;
use crate::registry::{Given, Property, Spec, Thing, Value};
use crate::rules::{DIRT, Hbf, World, layers};

pub use tmx::{HELP, OVERHANG, is_own_tile};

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

/// What a level says about itself: a sketch's header, or a map's properties.
#[derive(Clone, Debug, PartialEq)]
pub struct About {
    /// Shown as the level starts. By default it is made from the file's name.
    pub name: String,
    /// Its scenery and tune.
    pub theme: &'static str,
    /// Whether only what is near a light can be seen.
    pub dark: bool,
}

impl About {
    /// The themes, each of which has scenery and a tune. The first is the default.
    pub const THEMES: &[&str] = &["meadow", "tomb", "water", "cave", "foundry", "castle"];
    const NAME: Spec = Property::text("name", "Shown as the level starts.").spec;
    const THEME: Spec = Spec::choice("theme", Self::THEMES, "Its scenery and tune.");
    const DARK: Spec = Property::flag("dark", false, "Only what is near a light can be seen.").spec;
    /// The properties of a level.
    pub const PROPERTIES: [Spec; 3] = [Self::NAME, Self::THEME, Self::DARK];

    /// What a level in this file is if it says nothing.
    pub fn new(file: &Path) -> Self {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let words = stem
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == '-')
            .replace(['-', '_'], " ");
        let mut letters = words.chars();
        let name = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Self { name, theme: Self::THEMES[0], dark: false }
    }

    /// Each of its properties, with its value.
    pub fn values(&self) -> Vec<(Spec, Value)> {
        vec![
            (Self::NAME, Value::Text(self.name.as_str().into())),
            (Self::THEME, Value::Choice(self.theme)),
            (Self::DARK, Value::Flag(self.dark)),
        ]
    }

    fn set(&mut self, name: &str, given: &Given) -> Result<(), String> {
        match Spec::find(Self::PROPERTIES.into_iter(), name, "a level")?.check(given)? {
            Value::Text(name) => self.name = name.to_string(),
            Value::Choice(theme) => self.theme = theme,
            Value::Flag(dark) => self.dark = dark,
            Value::Number(_) | Value::Route(_) => {}
        }
        Ok(())
    }
}

/// A Tiled map and the files it came from, kept for the layers of art that its author added.
#[derive(Clone)]
pub struct Source {
    /// The map.
    pub map: Arc<tiled::Map>,
    /// Where its images are.
    pub files: Arc<dyn Files>,
}

/// A level that has been read and can be played.
#[derive(Clone)]
pub struct Level {
    /// Its file, for messages.
    pub file: PathBuf,
    /// Its name and theme.
    pub about: About,
    /// Its tiles as they were painted, dirt included, with walls at the sides.
    pub tiles: TileMap,
    /// The hero, and then all other things from the top left, row by row.
    pub things: Vec<Thing>,
    /// Its map, if it was made in Tiled.
    pub source: Option<Source>,
    ground: dirt::Ground,
}

impl Level {
    /// Opens what the command line calls a map: a campaign level's number, or a path on disk.
    pub fn open(map: &Path) -> Result<Self, FileError> {
        match map.to_str().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit())) {
            Some(number) => campaign::level(number),
            None => Self::load(Arc::new(Folder::default()), map),
        }
    }

    /// Reads a `.tmx` map or a `.txt` sketch.
    pub fn load(files: Arc<dyn Files>, file: &Path) -> Result<Self, FileError> {
        match file.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "txt" => Self::from_sketch(&files.text(file)?, file),
            "tmx" | "tmj" | "json" | "xml" => tmx::load(files, file),
            _ => {
                files.bytes(file)?;
                Err(FileError::whole(
                    file,
                    "a level is a Tiled map ending in .tmx or a sketch ending in .txt",
                ))
            }
        }
    }

    /// Reads the text of a sketch. `file` names it in messages.
    pub fn from_sketch(text: &str, file: &Path) -> Result<Self, FileError> {
        sketch::parse(text, file)
    }

    /// `no_hero` says how to add one in this kind of file.
    fn new(
        file: &Path,
        about: About,
        tiles: TileMap,
        mut things: Vec<Thing>,
        no_hero: FileError,
    ) -> Result<Self, FileError> {
        if let Some(surplus) = things.get(limits::OBJECTS) {
            let cause = format!("the level is over the limit of {} things", limits::OBJECTS);
            return Err(FileError::at(file, surplus.line, cause));
        }
        let mut heroes = things.iter().filter(|thing| thing.kind.name == hero::KIND.name);
        let first = heroes.next().ok_or(no_hero)?;
        if let Some(second) = heroes.next() {
            let cause = format!(
                "this is a second hero, after the one on line {}; a level has exactly one",
                first.line
            );
            return Err(FileError::at(file, second.line, cause));
        }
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
        let tiles = tiles.with_walls(&[Dir::Left, Dir::Right]);
        let ground = dirt::Ground::of(&tiles);
        let level = Self { file: file.into(), about, tiles, things, source: None, ground };
        match level.build(0) {
            (world, faults) if !world.is_alive(world.state.hero) => Err(faults[0].clone()),
            _ => Ok(level),
        }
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
        let mut world = World::new(Hbf::default(), self.ground.tiles.clone(), seed);
        world.terrain = self.ground.dirt.clone();
        world.matrix = layers::matrix();
        world.state.hue = color_switch::first_hue(&self.things);
        let ids: Vec<_> =
            self.things.iter().map(|thing| (thing.kind.spawn)(thing, &mut world)).collect();
        let faults = self.things.iter().zip(ids).filter_map(|(thing, id)| {
            settle::make_room(id, &mut world)
                .err()
                .map(|cause| FileError::at(&self.file, thing.line, cause))
        });
        let faults = faults.collect();
        // He is standing from the first tick, so he can jump in it.
        world.travel(world.state.hero);
        (world, faults)
    }
}

/// Whether things of this kind belong in water.
pub fn lives_in_water(kind: &crate::registry::Kind) -> bool {
    ["fish", "jellyfish"].contains(&kind.name)
}
