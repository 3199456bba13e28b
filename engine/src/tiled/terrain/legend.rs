//! The usual ways in which authors say what is terrain.

use crate::geom::Dir;
use crate::names;
use crate::tiled::{Layer, Object, ObjectShape, Properties, TileDef, Value};
use crate::tiles::{Corner, Shape, Tile};

/// The classes that [`terrain`] knows, and what each stands for when it is not flipped.
pub const TERRAIN_CLASSES: [(&str, Tile); 5] = [
    ("solid", Tile::SOLID),
    ("one_way", Tile::of(Shape::OneWay(Dir::Up))),
    ("slope", Tile::of(Shape::Slope(Corner::BottomRight))),
    ("ladder", Tile::of(Shape::Ladder)),
    ("water", Tile::WATER),
];

/// Properties that say whether something collides.
const COLLIDES: [&str; 5] = ["collides", "solid", "collide", "collidable", "collision"];
/// Names and classes of layers that hold nothing but what is solid. Each may be in the plural.
const COLLISION_LAYERS: [&str; 3] = ["collision", "collider", "solid"];
/// More names for what is solid and has no picture: shapes, values of an IntGrid and their groups.
const SOLID_VALUES: [&str; 2] = ["wall", "ground"];
/// Names of tile layers that hint at their terrain. Each may be in the plural.
const HINTS: [(&str, Tile); 2] = [("platform", Tile::SOLID), ("ladder", Tile::of(Shape::Ladder))];

/// The tile for one of the [`TERRAIN_CLASSES`], however it is capitalised or spaced.
pub fn terrain_class(class: &str) -> Option<Tile> {
    TERRAIN_CLASSES.iter().find(|(known, _)| names::same(known, class)).map(|&(_, tile)| tile)
}

/// A ready legend for [`Map::tile_map`](crate::tiled::Map::tile_map). The first of these that a tile
/// has decides, and a tile with none is only a picture.
///
/// 1. A class among the [`TERRAIN_CLASSES`].
/// 2. A property that is true and is called `one_way`, `ladder` or `water`.
/// 3. A property `collides` or `solid`. If that is false the tile is empty, on any layer.
/// 4. Collision shapes. They are solid, unless their class is other terrain.
/// 5. For a value of an IntGrid, a name or group that is terrain in the plural, or is `wall`,
///    `ground` or `collision`.
pub fn terrain(tile: &TileDef) -> Result<Option<Tile>, String> {
    let of_shapes = || {
        let shape = tile.collision.iter().find(|shape| is_collider(shape))?;
        terrain_class(&shape.class).or(flagged(&shape.properties)).or(Some(Tile::SOLID))
    };
    let of_value = || {
        let group = match tile.properties.value("group") {
            Some(Value::Text(group)) => group,
            _ => "",
        };
        [&tile.class, group].into_iter().filter(|_| !tile.has_picture()).find_map(|name| {
            one_of(&TERRAIN_CLASSES, name).or(means_solid(name).then_some(Tile::SOLID))
        })
    };
    Ok(terrain_class(&tile.class)
        .or(flagged(&tile.properties))
        .or_else(of_shapes)
        .or_else(of_value))
}

impl Object {
    /// Whether it shows no tile and has the class `collision`, `collider`, `wall` or `ground`, or
    /// the plural. Such a shape is solid terrain, and is not for the game to spawn.
    pub fn is_wall(&self) -> bool {
        self.tile.is_none() && means_solid(&self.class)
    }
}

/// Whether a collision shape has an outline and is meant to stop bodies.
pub(super) fn is_collider(shape: &Object) -> bool {
    let is_sensor =
        ["sensor", "is_sensor"].iter().any(|it| shape.properties.flag(it) == Some(true));
    !matches!(shape.shape, ObjectShape::Point | ObjectShape::Text(_))
        && shape.size != crate::geom::Vec2::ZERO
        && !is_sensor
        && flagged(&shape.properties) != Some(Tile::EMPTY)
}

/// The terrain that some properties ask for.
pub(super) fn flagged(properties: &Properties) -> Option<Tile> {
    let is_set =
        |class: &&str| !["solid", "slope"].contains(class) && properties.flag(class) == Some(true);
    let other = TERRAIN_CLASSES.into_iter().find(|(class, _)| is_set(class));
    let collides = || COLLIDES.iter().find_map(|name| properties.flag(name));
    other
        .map(|(_, tile)| tile)
        .or_else(|| Some(if collides()? { Tile::SOLID } else { Tile::EMPTY }))
}

/// What a layer makes of the tiles and shapes on it that say nothing themselves.
pub(super) fn of_layer(layer: &Layer, classes: &dyn Fn(&str) -> Option<Tile>) -> Option<Tile> {
    let is_collision = |name| COLLISION_LAYERS.iter().any(|known| is_one_or_many(known, name));
    let named = (is_collision(&layer.class) || is_collision(&layer.name)).then_some(Tile::SOLID);
    classes(&layer.class).or(flagged(&layer.properties)).or(named)
}

/// Whether a layer or any of its tiles says what is terrain, by a class or a property.
pub(super) fn is_marked(layer: &Layer, classes: &dyn Fn(&str) -> Option<Tile>) -> bool {
    let mut tiles = layer.cells().into_iter().flat_map(|cells| cells.tiles());
    of_layer(layer, classes).is_some()
        || tiles.any(|tile| classes(&tile.class).or(flagged(&tile.properties)).is_some())
}

/// What the name of a tile layer hints at. It may only be art, in a map that [`is_marked`] anywhere.
pub(super) fn hinted(layer: &Layer) -> Option<Tile> {
    layer.cells().and(one_of(&HINTS, &layer.name))
}

/// Whether a tile layer gives any terrain under the ready legend.
#[cfg(feature = "ldtk")]
pub(crate) fn is_terrain(layer: &Layer) -> bool {
    let of_layer = of_layer(layer, &terrain_class);
    let mut tiles = layer.cells().into_iter().flat_map(|cells| cells.tiles());
    tiles.any(|tile| terrain(tile).ok().flatten().or(of_layer).is_some_and(|it| it != Tile::EMPTY))
}

fn means_solid(name: &str) -> bool {
    SOLID_VALUES.iter().chain(&COLLISION_LAYERS).any(|known| is_one_or_many(known, name))
}

fn one_of(known: &[(&str, Tile)], name: &str) -> Option<Tile> {
    known.iter().find(|(known, _)| is_one_or_many(known, name)).map(|&(_, tile)| tile)
}

fn is_one_or_many(known: &str, typed: &str) -> bool {
    names::same(known, typed)
        || typed.strip_suffix(['s', 'S']).is_some_and(|it| names::same(known, it))
}
