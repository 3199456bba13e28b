//! A level as it is being edited.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::prelude::*;
use bb_engine::tiled::Content;

use crate::assets::Home;
use crate::level::{About, Faults, Level, Source};
use crate::play::{Outcome, Recording};
use crate::rules::{TILE, Thing};
use crate::{authoring, hero};

/// All that an author has made. Unlike a [`Level`] it may be in any state, such as with the hero in a wall.
#[derive(Clone)]
pub struct Document {
    /// Its name and theme.
    pub about: About,
    /// Its tiles as they were painted, with walls at the sides.
    pub tiles: TileMap,
    /// Its things in any order, with exactly one hero.
    pub things: Vec<Thing>,
    /// Its file, for messages.
    pub file: PathBuf,
    /// Where its author's own sheets, themes and sounds are.
    pub home: Home,
    /// The map that it was read from, whose art layers are shown.
    pub source: Option<Source>,
    /// The cells that have been added at its left and its top since it was opened.
    pub shift: IVec2,
    /// The author's best win, which may be of an earlier state. See [`Self::winning_run`].
    pub run: Option<Recording>,
}

impl Default for Document {
    fn default() -> Self {
        Self::new()
    }
}

impl Document {
    /// Some ground, the hero and a door.
    pub fn new() -> Self {
        let level = Level::from_sketch(include_str!("blank.txt"), Path::new("my-level.txt"));
        Self::of(&level.expect("the blank level is sound"))
    }

    /// A level, to edit.
    pub fn of(level: &Level) -> Self {
        Self {
            about: level.about.clone(),
            tiles: level.tiles.clone(),
            things: level.things.clone(),
            file: level.file.clone(),
            home: level.home.clone(),
            source: level.source.clone(),
            shift: IVec2::ZERO,
            run: None,
        }
    }

    /// The level as it is now, whatever its faults.
    pub fn level(&self) -> Level {
        self.level_of(self.things.clone(), &mut Faults::default())
    }

    /// The level with other things in it.
    pub(super) fn level_of(&self, things: Vec<Thing>, faults: &mut Faults) -> Level {
        let level =
            Level::from_parts(&self.home, self.about.clone(), self.tiles.clone(), things, faults);
        let mut level = level.expect("no edit goes over the limit of things");
        level.file.clone_from(&self.file);
        level.source = self.source.clone();
        if self.shift != IVec2::ZERO {
            // A map with no art may have been saved since, and then has the move in it already.
            let has_art = authoring::has_art_layers(&level);
            level.source = level.source.filter(|_| has_art).map(|it| moved(it, self.shift * TILE));
        }
        level
    }

    /// The author's run, if it wins the level as it is now.
    pub fn winning_run(&self) -> Option<&Recording> {
        self.run.as_ref().filter(|run| {
            let Ok(end) = run.run(&self.level(), |_| Ok::<_, Infallible>(()));
            end.outcome() == Outcome::Won
        })
    }

    /// The place of the hero among its things.
    pub(super) fn hero(&self) -> usize {
        self.things.iter().position(is_hero).expect("the hero cannot be erased")
    }
}

/// A map with all its layers moved by some pixels.
fn moved(mut source: Source, by: IVec2) -> Source {
    let map = Arc::make_mut(&mut source.map);
    map.parallax_origin += by.as_vec2();
    for layer in &mut map.layers {
        layer.offset += by.as_vec2();
        let Content::Objects(layer) = &mut layer.content else { continue };
        for object in &mut layer.objects {
            (object.bounds, object.centre) =
                (object.bounds.moved(by), object.centre + by.as_vec2());
        }
    }
    source
}

pub(super) fn is_hero(thing: &Thing) -> bool {
    thing.kind.name == hero::KIND.name
}
