//! Reads tilesets, and finds the tile that a number stands for. Only tiles that are used are made.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;

use super::{Reader, class};
use crate::files::{FileError, without_dots};
use crate::geom::{IVec2, Rect, Vec2, ivec2, vec2};
use crate::tiled::cells::NUMBER_BITS;
use crate::tiled::classes::Use;
use crate::tiled::read::format::Format;
use crate::tiled::read::syntax::{COUNT, Element, PIXELS, TILE_SIDE};
use crate::tiled::{Frame, Image, ImagePart, Object, Origin, Properties, TileDef, Tileset};
use crate::{limits, names};

const ANCHORS: [(&str, Vec2); 10] = [
    ("unspecified", vec2(0.0, 1.0)),
    ("topleft", vec2(0.0, 0.0)),
    ("top", vec2(0.5, 0.0)),
    ("topright", vec2(1.0, 0.0)),
    ("left", vec2(0.0, 0.5)),
    ("center", vec2(0.5, 0.5)),
    ("right", vec2(1.0, 0.5)),
    ("bottomleft", vec2(0.0, 1.0)),
    ("bottom", vec2(0.5, 1.0)),
    ("bottomright", vec2(1.0, 1.0)),
];

/// The tilesets of a map or template in order: the number of each one's first tile, and its place
/// among the reader's.
#[derive(Default)]
pub(crate) struct Numbering(Vec<(u32, usize)>);

/// A tileset that has been read.
pub(crate) struct Set {
    shared: Arc<Tileset>,
    /// What all the tiles are cut from, unless this is a collection of images.
    sheet: Option<Sheet>,
    described: BTreeMap<u32, Described>,
    made: HashMap<u32, Arc<TileDef>>,
}

struct Sheet {
    image: Arc<Image>,
    tile: IVec2,
    margin: i32,
    spacing: i32,
}

/// What a tileset says about one of its tiles.
struct Described {
    origin: Origin,
    class: Arc<str>,
    properties: Properties,
    /// Its own image, and the part of it that is asked for.
    image: Option<(Arc<Image>, Rect)>,
    /// The tile and the milliseconds of each frame.
    animation: Vec<(u32, u32)>,
    collision: Vec<Object>,
}

impl Reader<'_> {
    /// Reads the tilesets of a map or template.
    pub(super) fn numbering<'e>(
        &mut self,
        tilesets: impl Iterator<Item = Element<'e>>,
    ) -> Result<Numbering, FileError> {
        let mut firsts = Vec::new();
        for tileset in tilesets {
            let first = tileset.needed("firstgid", 1..=NUMBER_BITS.into())? as u32;
            let place = match tileset.text("source") {
                Some(source) => self.external_tileset(tileset, source)?,
                None => self.tileset(tileset)?,
            };
            firsts.push((first, place));
        }
        firsts.sort_by_key(|&(first, _)| first);
        Ok(Numbering(firsts))
    }

    fn external_tileset(&mut self, from: Element<'_>, source: &str) -> Result<usize, FileError> {
        let path = from.path(source);
        if let Some(&place) = self.tileset_files.get(&without_dots(&path)) {
            return Ok(place);
        }
        let document = self.sources.document(&from.origin_of("source"), &path, "tileset")?;
        let place =
            document.read(|root| Format::Tileset.expect(root).and_then(|()| self.tileset(root)))?;
        self.tileset_files.insert(without_dots(&path), place);
        Ok(place)
    }

    /// Reads a tileset, and gives its place among the reader's.
    pub(super) fn tileset(&mut self, tileset: Element<'_>) -> Result<usize, FileError> {
        let side = i64::from(limits::IMAGE_SIDE);
        let offset = |axis| match tileset.child("tileoffset") {
            Some(offset) => offset.needed(axis, -side..=side).map(|pixels| pixels as i32),
            None => Ok(0),
        };
        let own_class = tileset.text("class").unwrap_or_default();
        let shared = Tileset {
            name: tileset.text("name").unwrap_or_default().into(),
            class: own_class.into(),
            properties: self.classes.under(self.properties().of(tileset)?, own_class, Use::Tileset),
            origin: tileset.origin(),
            offset: ivec2(offset("x")?, offset("y")?),
            anchor: tileset.choice("objectalignment", &ANCHORS)?.unwrap_or(ANCHORS[0].1),
            fits_grid: tileset.choice("tilerendersize", &[("tile", false), ("grid", true)])?
                == Some(true),
            keeps_aspect: tileset
                .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?
                == Some(true),
        };
        let (sheet, described) = (self.sheet(tileset)?, self.tiles(tileset)?);
        self.sets.push(Set { shared: Arc::new(shared), sheet, described, made: HashMap::new() });
        Ok(self.sets.len() - 1)
    }

    fn sheet(&mut self, tileset: Element<'_>) -> Result<Option<Sheet>, FileError> {
        let pixels = |name| tileset.whole(name, PIXELS).map(|pixels| pixels.unwrap_or(0) as i32);
        let (margin, spacing) = (pixels("margin")?, pixels("spacing")?);
        _ = (pixels("tilewidth")?, pixels("tileheight")?);
        let Some(image) = self.image(tileset)? else { return Ok(None) };
        let side = |name| tileset.needed(name, TILE_SIDE).map(|pixels| pixels as i32);
        let tile = ivec2(side("tilewidth")?, side("tileheight")?);
        if (margin + tile).cmpgt(image.size).any() {
            return Err(tileset.error(format!(
                "no tile of {} x {} px with a margin of {margin} px fits in the image of {} x {} px; \
                 mend the tile size or the margin",
                tile.x, tile.y, image.size.x, image.size.y
            )));
        }
        Ok(Some(Sheet { image, tile, margin, spacing }))
    }

    fn tiles(&mut self, tileset: Element<'_>) -> Result<BTreeMap<u32, Described>, FileError> {
        let mut tiles = BTreeMap::new();
        for tile in tileset.all("tile", "tiles") {
            tiles.insert(tile.needed("id", COUNT)? as u32, self.tile(tile)?);
        }
        // Before Tiled 1.2, JSON had tables by id, and the properties apart from the rest.
        let by_id = |key| {
            let entries = tileset.child(key).into_iter().flat_map(Element::entries);
            entries.filter_map(|(id, entry)| Some((id.parse::<u32>().ok()?, entry)))
        };
        for (id, tile) in by_id("tiles") {
            tiles.insert(id, self.tile(tile)?);
        }
        let types: HashMap<_, _> = by_id("tilepropertytypes").collect();
        for (id, table) in by_id("tileproperties") {
            let own = self.properties().table(table, types.get(&id).copied(), None, 0)?;
            let tile = tiles.entry(id).or_insert_with(|| Described::plain(table.origin()));
            tile.properties = own.over(&tile.properties);
        }
        Ok(tiles)
    }

    fn tile(&mut self, tile: Element<'_>) -> Result<Described, FileError> {
        let pixels =
            |name, usual| tile.whole(name, PIXELS).map(|it| it.map_or(usual, |it| it as i32));
        let image = self.image(tile)?.map(|image| {
            let (x, y) = (pixels("x", 0)?, pixels("y", 0)?);
            let (w, h) = (pixels("width", image.size.x)?, pixels("height", image.size.y)?);
            Ok::<_, FileError>((image, Rect::new(x, y, w, h)))
        });
        let in_xml = tile.child("animation").into_iter().flat_map(|it| it.all("frame", ""));
        let frames = in_xml.chain(tile.list("animation")).map(|frame| {
            Ok((frame.needed("tileid", COUNT)? as u32, frame.needed("duration", COUNT)? as u32))
        });
        let class = class(tile).unwrap_or_default();
        let shapes = tile.child("objectgroup").map(|group| self.collision_shapes(group));
        Ok(Described {
            origin: tile.origin(),
            class: class.into(),
            properties: self.classes.under(self.properties().of(tile)?, class, Use::Tile),
            image: image.transpose()?,
            animation: frames.collect::<Result<_, FileError>>()?,
            collision: shapes.transpose()?.unwrap_or_default(),
        })
    }

    /// The image of a tileset, a tile or a layer, if it has one.
    pub(super) fn image(&mut self, owner: Element<'_>) -> Result<Option<Arc<Image>>, FileError> {
        let (image, path, key) = match owner.child("image") {
            Some(image @ Element::Xml(_)) => (image, "source", "trans"),
            _ => (owner, "image", "transparentcolor"),
        };
        if path == "source" && image.text(path).is_none() && image.child("data").is_some() {
            let cause = "an image inside the file is not supported; save it as a PNG and use that";
            return Err(image.error(cause));
        }
        let key = image.colour(key)?.map(|key| [key.r, key.g, key.b]);
        self.sources.image(image, path, key)
    }

    /// The tile with this number. `blame` places the fault if there is none, given a phrase for it.
    pub(super) fn find_tile(
        &mut self,
        Numbering(firsts): &Numbering,
        number: u32,
        blame: impl FnOnce(String) -> FileError,
    ) -> Result<Arc<TileDef>, FileError> {
        let after = firsts.partition_point(|&(first, _)| first <= number);
        let Some(&(first, place)) = firsts[..after].last() else {
            return Err(blame(format!(
                "tile number {number}, which is in no tileset; add the tileset, or use another tile"
            )));
        };
        let (set, id) = (&mut self.sets[place], number - first);
        set.tile(id)?.ok_or_else(|| {
            let (name, origin) = (names::quoted(&set.shared.name), &set.shared.origin);
            blame(format!(
                "tile {id} of tileset {name} ({origin}), which has no such tile; \
                 use another, or put the tile's picture back"
            ))
        })
    }
}

impl Described {
    fn plain(origin: Origin) -> Self {
        let (class, properties, animation, collision) = Default::default();
        Self { origin, class, properties, image: None, animation, collision }
    }
}

impl Sheet {
    /// The real image says how many tiles there are.
    fn grid(&self) -> IVec2 {
        (self.image.size - self.margin + self.spacing) / (self.tile + self.spacing)
    }
}

impl Set {
    /// One more than the greatest id that it has.
    pub(crate) fn span(&self) -> u32 {
        match &self.sheet {
            Some(sheet) => sheet.grid().element_product() as u32,
            None => self.described.keys().last().map_or(0, |id| id.saturating_add(1)),
        }
    }

    /// The tiles that it says something about, in order of id.
    pub(crate) fn described(&mut self) -> Result<Vec<Arc<TileDef>>, FileError> {
        let ids = Vec::from_iter(self.described.keys().copied());
        ids.into_iter().filter_map(|id| self.tile(id).transpose()).collect()
    }

    fn tile(&mut self, id: u32) -> Result<Option<Arc<TileDef>>, FileError> {
        if let Some(tile) = self.made.get(&id) {
            return Ok(Some(tile.clone()));
        }
        let Some(picture) = self.picture(id)? else { return Ok(None) };
        let mut tile = TileDef::plain(id, self.shared.clone(), picture);
        if let Some(described) = self.described.get(&id) {
            tile.class = described.class.clone();
            tile.properties = described.properties.clone();
            tile.origin = described.origin.clone();
            tile.collision = described.collision.clone();
            for &(shown, millis) in &described.animation {
                let picture = self.picture(shown)?.ok_or_else(|| {
                    described.origin.error(format!(
                        "the animation of tile {id} shows tile {shown}, which is not in the tileset; \
                         remove that frame in the Tile Animation Editor"
                    ))
                })?;
                tile.animation.push(Frame { picture, millis });
            }
        }
        Ok(Some(self.made.entry(id).or_insert(Arc::new(tile)).clone()))
    }

    fn picture(&self, id: u32) -> Result<Option<ImagePart>, FileError> {
        if let Some(sheet) = &self.sheet {
            return Ok((id < self.span()).then(|| {
                let place = ivec2(id as i32 % sheet.grid().x, id as i32 / sheet.grid().x);
                let corner = sheet.margin + place * (sheet.tile + sheet.spacing);
                let region = Rect::between(corner, corner + sheet.tile);
                ImagePart { image: sheet.image.clone(), region }
            }));
        }
        let Some(Described { image: Some((image, part)), origin, .. }) = self.described.get(&id)
        else {
            return Ok(None);
        };
        let whole = Rect::between(IVec2::ZERO, image.size);
        let region = part.intersection(whole).ok_or_else(|| {
            origin.error(format!(
                "tile {id} lies outside its image of {} x {} px; mend its Image Rect",
                whole.w, whole.h
            ))
        })?;
        Ok(Some(ImagePart { image: image.clone(), region }))
    }
}
