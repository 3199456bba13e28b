//! The art of the map that an arcade shows, which is read again as the room or its files change.

use std::path::{Path, PathBuf};

use crate::app::Context;
use crate::draw::Colour;
use crate::files::{FileError, Files};
use crate::geom::Vec2;
use crate::sheets::AnimationOptimizer;
use crate::tiled::{Art, Map, Piece};

/// A file, and which of its levels. With no name, that is the first.
pub(super) type MapPlace = (PathBuf, Option<String>);

#[derive(Default)]
pub(super) struct MapArt {
    /// The last that could be read.
    pub art: Option<Art>,
    pub background: Option<Colour>,
    pub is_stale: bool,
    place: MapPlace,
    /// The side that the game has [scaled](Map::scaled) its tiles to.
    side: Option<u32>,
    /// What the app has not yet been told of.
    sources: Vec<PathBuf>,
    fault: Option<FileError>,
}

impl MapArt {
    pub(crate) fn of(
        map: &Map,
        files: &dyn Files,
        sheets: &mut AnimationOptimizer,
    ) -> Result<Self, FileError> {
        let art = Art::picking(map, files, sheets, |_, piece| match piece {
            Piece::Object(object) => object.class.is_empty(),
            Piece::Tile(_) | Piece::Image => true,
        })?;
        Ok(Self {
            art: Some(art),
            background: map.background,
            place: (map.sources.first().cloned().unwrap_or_default(), Some(map.name.clone())),
            side: (map.scale() != Vec2::ONE).then_some(map.tile_size.x as u32),
            sources: map.sources.clone(),
            ..Self::default()
        })
    }

    /// Reads the map at `place`, or its own, unless that is the one it has.
    pub(crate) fn refresh(
        &mut self,
        place: Option<MapPlace>,
        files: &dyn Files,
        sheets: &mut AnimationOptimizer,
    ) {
        if let Some(place) = place.filter(|place| *place != self.place) {
            *self = Self { place, is_stale: true, ..Self::default() };
        }
        if std::mem::take(&mut self.is_stale) {
            let map = match &self.place {
                (file, None) => Map::load(files, file),
                (file, Some(level)) => Map::load_level(files, file, level),
            };
            let side = self.side;
            let map = map.and_then(|map| side.into_iter().try_fold(map, Map::scaled));
            match map.and_then(|map| Self::of(&map, files, sheets)) {
                Ok(new) => *self = Self { place: std::mem::take(&mut self.place), side, ..new },
                Err(fault) => self.fault = Some(fault),
            }
        }
    }

    /// Has its files watched, and its fault shown.
    pub(crate) fn report(&mut self, context: &mut Context) {
        let folder = context.files().folder().map(Path::to_owned).unwrap_or_default();
        self.sources.drain(..).for_each(|file| context.hot_reload.watch_file(&folder.join(file)));
        self.fault.take().into_iter().for_each(|fault| context.hot_reload.complain(&fault));
    }
}
