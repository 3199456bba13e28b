//! LDtk's projects, and the files of levels that are saved apart.
//!
//! Keys that older versions lack have defaults here, so a project need not be saved again.

mod entities;
mod fields;
mod layers;
mod tilesets;

use std::sync::Arc;

use hashbrown::HashMap;

use super::format::Format;
use super::grid::{self, Totals};
use super::sources::Sources;
use super::syntax::{COUNT, Element, PLACE, Scalar, TILE_SIDE};
use crate::files::{FileError, Files};
use crate::geom::{IVec2, Rect, Vec2, ivec2};
use crate::limits;
use crate::tiled::{Content, Editor, ImageLayer, Layer, Map, Place};

/// Each level of a project, after its world. With one world, the project stands for that.
fn levels(project: Element<'_>) -> impl Iterator<Item = (Element<'_>, Element<'_>)> {
    let worlds = [project].into_iter().chain(project.list("worlds"));
    worlds.flat_map(|world| world.list("levels").map(move |level| (world, level)))
}

fn size(level: Element<'_>) -> Result<IVec2, FileError> {
    let side = |key| level.needed(key, 0..=*PLACE.end()).map(|pixels| pixels as i32);
    Ok(ivec2(side("pxWid")?, side("pxHei")?))
}

pub(crate) fn places(project: Element<'_>) -> Result<Vec<Place>, FileError> {
    let mut places = Vec::new();
    for world in [project].into_iter().chain(project.list("worlds")) {
        // A linear world stores no positions. Its levels follow one another.
        let along = match world.text("worldLayout") {
            Some("LinearHorizontal") => Some(IVec2::X),
            Some("LinearVertical") => Some(IVec2::Y),
            _ => None,
        };
        let (name, mut next) = (world.text("identifier").unwrap_or_default(), IVec2::ZERO);
        for level in world.list("levels") {
            let stored = level.pair(["worldX", "worldY"], 0.0)?.as_ivec2();
            places.push(Place {
                name: level.needed_text("identifier")?.into(),
                world: name.chars().take(LONGEST_NAME).collect(),
                position: along.map_or(stored, |_| next),
                depth: level.whole("worldDepth", PLACE)?.unwrap_or(0) as i32,
                origin: level.origin(),
            });
            let far = IVec2::splat(limits::COORDINATE);
            next = (next + along.unwrap_or_default() * size(level)?).min(far);
        }
    }
    Ok(places)
}

/// A world's name is copied for each of its levels, so it is cut to this many characters.
const LONGEST_NAME: usize = 256;

/// The level that has this index among the [`places`].
pub(crate) fn map(files: &dyn Files, project: Element<'_>, index: usize) -> Result<Map, FileError> {
    let (_, level) = levels(project).nth(index).expect("each place is that of a level");
    let mut sources = Sources::new(files, project.file());
    let Some(written) =
        level.text("externalRelPath").filter(|_| level.child("layerInstances").is_none())
    else {
        return Reader::new(sources, project)?.level(level);
    };
    let from = level.origin_of("externalRelPath");
    sources.document(&from, &level.path(written), "level")?.read(|level| {
        Format::LdtkLevel.expect(level)?;
        Reader::new(sources, project)?.level(level)
    })
}

/// What has been read for one level.
struct Reader<'a> {
    sources: Sources<'a>,
    /// Paths start at its folder, even in a level's own file.
    project: Element<'a>,
    /// The project's definitions, by their `uid`.
    layer_defs: HashMap<i64, Element<'a>>,
    entity_defs: HashMap<i64, Element<'a>>,
    tileset_defs: HashMap<i64, Element<'a>>,
    /// The tilesets that have been needed.
    sets: HashMap<i64, tilesets::Set>,
    /// The values of each definition of an IntGrid layer that has been needed.
    values: HashMap<i64, HashMap<u32, Arc<crate::tiled::TileDef>>>,
    /// The id of each entity of the level, by its `iid`.
    ids: HashMap<&'a str, u32>,
    last_id: u32,
    warnings: Vec<FileError>,
}

impl<'a> Reader<'a> {
    fn new(sources: Sources<'a>, project: Element<'a>) -> Result<Self, FileError> {
        let by_uid = |kind| {
            let defs = project.child("defs").into_iter().flat_map(|defs| defs.list(kind));
            defs.map(|def| Ok((def.needed("uid", COUNT)?, def))).collect::<Result<_, FileError>>()
        };
        let (sets, values, ids, last_id, warnings) = Default::default();
        Ok(Self {
            layer_defs: by_uid("layers")?,
            entity_defs: by_uid("entities")?,
            tileset_defs: by_uid("tilesets")?,
            sources,
            project,
            sets,
            values,
            ids,
            last_id,
            warnings,
        })
    }

    fn level(mut self, level: Element<'a>) -> Result<Map, FileError> {
        // The file lists them from the front.
        let layers = || level.list("layerInstances").rev();
        let (mut totals, mut entities) = (Totals::default(), 0);
        for layer in layers() {
            if layers::is_int_grid(layer) {
                totals
                    .add_cells(layer, grid::size(layer, layers::SIZE)?.element_product() as u64)?;
            }
            for entity in layer.list("entityInstances") {
                totals.add_object(entity)?;
                entities += 1;
                self.ids.extend(entity.text("iid").map(|iid| (iid, entities)));
            }
        }

        let mut all = Vec::from_iter(self.background(level)?);
        layers().try_for_each(|layer| self.layer(layer, &mut all))?;
        layers::hide_values_under_art(&mut all);
        let usual = self.project.whole("defaultGridSize", TILE_SIDE)?.unwrap_or(16) as i32;
        let (pixels, side) = (size(level)?, layers::cell_side(&all, usual));
        let cells = (pixels + side - 1) / side;
        let cells = grid::checked(level, cells.x as u64, cells.y as u64)?;
        let mut map = Map {
            name: level.needed_text("identifier")?.into(),
            properties: self.fields(level, IVec2::splat(side), Vec2::ZERO)?,
            background: level.colour("__bgColor")?,
            parallax_origin: pixels.as_vec2() / 2.0,
            layers: all,
            sources: self.sources.read,
            warnings: self.warnings,
            frame: Some(Rect::between(IVec2::ZERO, pixels)),
            ..Map::plain(Editor::Ldtk, level.origin(), cells, IVec2::splat(side))
        };
        map.index_objects();
        Ok(map)
    }

    /// The level's background image, as a layer behind all others.
    fn background(&mut self, level: Element<'_>) -> Result<Option<Layer>, FileError> {
        let Some(placing) = level.child("__bgPos") else { return Ok(None) };
        let Some(path) = level.text("bgRelPath").map(|it| self.project.path(it)) else {
            return Ok(None);
        };
        let image = self.sources.image_at(&level.origin_of("bgRelPath"), path, None);
        let Some(image) = image.map_err(|fault| self.warnings.push(fault)).ok() else {
            return Ok(None);
        };
        let [x, y, w, h] = numbers(placing, "cropRect")?.map(|number| number.round() as i32);
        let part = Rect::new(x, y, w, h).intersection(Rect::between(IVec2::ZERO, image.size));
        let scale = Vec2::from(numbers(placing, "scale")?);
        let repeats = level.text("bgPos") == Some("Repeat");
        Ok(part.map(|part| Layer {
            name: "Background".into(),
            offset: numbers(placing, "topLeftPx").map(Vec2::from).unwrap_or_default(),
            content: Content::Image(ImageLayer {
                image: Some(image),
                repeat_x: repeats,
                repeat_y: repeats,
                fitted: Some((part, scale)),
            }),
            ..Layer::plain(placing.origin(), IVec2::ONE)
        }))
    }
}

/// The numbers of a list such as `"px": [16, 32]`.
fn numbers<const N: usize>(owner: Element<'_>, key: &str) -> Result<[f32; N], FileError> {
    let wanted = || {
        format!("a list of {N} numbers, with no quotes, within the limit of {}", limits::COORDINATE)
    };
    let read = |_| {
        let mut words = owner.json()?.get(key)?.numbers()?.split(',');
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = Scalar::Text(words.next()?).coordinate()?;
        }
        words.next().is_none().then_some(numbers)
    };
    owner.typed(key, read, wanted)?.ok_or_else(|| owner.lacks(key, &wanted()))
}
