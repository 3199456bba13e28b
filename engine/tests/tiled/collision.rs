//! Terrain from collision shapes, properties, and the classes of layers and shapes.

use bb_engine::files::Memory;
use bb_engine::geom::{Dir, Rect, vec2};
use bb_engine::tiled::{self, Collision, Map};
use bb_engine::tiles::{Corner, Ramp, Shape};

use crate::scene::*;
use Shape::{Empty, Half, Solid};

fn of_map(map: &Map) -> Collision {
    map.collision(&mut tiled::terrain, &tiled::terrain_class).unwrap()
}

/// The shape of each cell, and how many warnings there are.
fn shapes(files: &Memory) -> (Vec<Shape>, usize) {
    let Collision { tiles, warnings, .. } = of_map(&load(files));
    (tiles.cells_in(tiles.bounds()).map(|cell| tiles.get(cell).shape).collect(), warnings.len())
}

/// These layers, with a tileset whose first tile holds `inside`.
fn with_tile(inside: &str, layers: &str) -> Memory {
    with(layers).with(TILESET, tileset("", &format!("<tile id='0'>{inside}</tile>")))
}

fn drawn(shapes: &str) -> Memory {
    with_tile(&objects(shapes), &layer("", "1,0,0,0"))
}

fn polygon(points: &str) -> String {
    format!("<object><polygon points='{points}'/></object>")
}

#[test]
fn a_collision_shape_that_the_grid_can_hold_is_kept_with_no_warning() {
    let ([low, high], [first, second, third]) = (Ramp::TWO_TO_ONE, Ramp::THREE_TO_ONE);
    for (drawing, shape) in [
        ("<object width='16' height='16'/>".into(), Solid),
        ("<object width='16' height='8'/><object y='8' width='16' height='8'/>".into(), Solid),
        ("<object y='8' width='16' height='8'/>".into(), Half(Dir::Down)),
        ("<object x='16' width='16' height='8' rotation='90'/>".into(), Half(Dir::Right)),
        (polygon("0.1,15.9 16,0.1 15.9,16"), Shape::Slope(Corner::BottomRight)),
        (polygon("0,16 16,8 16,16"), Shape::Ramp(low)),
        (polygon("0,16 0,0 16,8 16,16"), Shape::Ramp(high).mirrored()),
        (polygon("0,16 16,10.667 16,16"), Shape::Ramp(first)),
        (polygon("0,16 0,10.667 16,5.333 16,16"), Shape::Ramp(second)),
        (polygon("0,16 0,5.333 16,0 16,16"), Shape::Ramp(third)),
        ("<object type='one-way' width='16' height='2'/>".into(), Shape::OneWay(Dir::Up)),
    ] {
        assert_eq!(shapes(&drawn(&drawing)), (vec![shape, Empty, Empty, Empty], 0), "{drawing}");
    }
}

#[test]
fn any_other_takes_the_nearest_shape_and_is_reported_once_at_its_tile() {
    for (drawing, shape) in [
        ("<object width='16' height='9'/>", Half(Dir::Up)),
        ("<object width='16' height='2'/>", Half(Dir::Up)),
        ("<object width='16' height='16'><ellipse/></object>", Solid),
        ("<object><polyline points='0,0 16,0'/></object>", Half(Dir::Up)),
        ("<object x='7' y='7' width='2' height='2'/>", Empty),
    ] {
        let files = with_tile(&objects(drawing), &layer("", "0,1,1,0"));
        assert_eq!(shapes(&files), (vec![Empty, shape, shape, Empty], 1), "{drawing}");
        assert_fault(&of_map(&load(&files)).warnings[0], TILESET, 3, "exactly, and cell (1, 0) is");
    }
}

#[test]
fn flips_turn_a_tiles_shapes() {
    let csv = [0_u32, 2, 1, 5].map(|bits| (bits << 29 | 1).to_string()).join(",");
    let files = with_tile(&objects("<object y='8' width='16' height='8'/>"), &layer("", &csv));
    assert_eq!(shapes(&files).0, [Dir::Down, Dir::Up, Dir::Right, Dir::Left].map(Half));
}

#[test]
fn the_shapes_of_a_large_tile_reach_the_cells_that_its_picture_does() {
    let tile = format!("<tile id='0'>{}</tile>", objects("<object y='8' width='32' height='24'/>"));
    let set = tileset("", &tile).replacen("\"16\"", "\"32\"", 2);
    let files = with(&layer("", "0,0,1,0")).with(TILESET, set);
    assert_eq!(shapes(&files), (vec![Half(Dir::Down), Half(Dir::Down), Solid, Solid], 0));
}

#[test]
fn a_property_makes_a_tile_solid_or_keeps_it_from_being_so() {
    let full = objects("<object width='16' height='16'/>");
    for (property, more, shape) in [
        ("name='collides' type='bool' value='true'", "", Solid),
        ("name='Solid' value='True'", "", Solid),
        ("name='oneWay' type='bool' value='true'", &full, Shape::OneWay(Dir::Up)),
        ("name='collides' type='bool' value='false'", &full, Empty),
    ] {
        let inside = properties(&format!("<property {property}/>")) + more;
        assert_eq!(shapes(&with_tile(&inside, &layer("", "1,0,0,0"))).0[0], shape, "{property}");
    }
}

#[test]
fn a_layer_makes_terrain_of_the_tiles_that_say_nothing() {
    let ladder = Shape::Ladder;
    for settings in ["class='Solid'", "name='Collisions' visible='0'"] {
        assert_eq!(
            shapes(&with(&layer(settings, "7,4,0,8"))),
            (vec![Solid, ladder, Empty, Solid], 0)
        );
    }
    let collides = properties("<property name='collides' type='bool' value='true'/>");
    let group = format!("<group>{collides}{}</group>", layer("", "7,0,0,0"));
    assert_eq!(shapes(&with(&group)).0[0], Solid);
    assert_eq!(shapes(&with(&layer("class='ladder'", "7,0,0,0"))).0[0], ladder);
}

#[test]
fn shapes_are_terrain_by_their_class_or_their_layers_and_join_each_other() {
    let halves = "<object type='solid' width='24' height='16'/><object type='solid' x='24' width='8' height='16'/>";
    assert_eq!(shapes(&with(&objects(halves))), (vec![Solid, Solid, Empty, Empty], 0));
    let ramp = polygon("0,32 32,16 32,32") + "<object type='coin' width='16' height='16'/>";
    let [low, high] = Ramp::TWO_TO_ONE.map(Shape::Ramp);
    let files = with(&format!("<objectgroup name='collision'>{ramp}</objectgroup>"));
    assert_eq!(shapes(&files), (vec![Empty, Empty, low, high], 0));
    assert_eq!(shapes(&with(&objects(&ramp))).0, [Empty; 4]);
}

#[test]
fn a_sloppy_rectangle_leaves_no_sliver_and_is_reported_at_its_line() {
    let files = with(&objects("\n<object type='solid' x='-1' y='14.5' width='18' height='40'/>"));
    assert_eq!(shapes(&files), (vec![Empty, Empty, Solid, Empty], 1));
    assert_fault(&of_map(&load(&files)).warnings[0], MAP, 5, "this shape cannot be kept exactly");
}

#[test]
fn a_map_with_tiles_and_no_terrain_says_so() {
    assert_fault(
        &of_map(&load(&with(&layer("", "7,7,7,7")))).warnings[0],
        MAP,
        4,
        "nothing in it is solid",
    );
}

#[test]
fn shapes_that_would_take_too_long_are_refused() {
    let whole = "<object type='solid' width='64000' height='64000'/>".repeat(2);
    let text = map("", &objects(&whole)).replace("=\"2\"", "=\"4000\"");
    assert_fault(
        &load(&files(&text)).tile_map(tiled::terrain).unwrap_err(),
        MAP,
        4,
        "over the limit",
    );
}

#[test]
fn a_map_of_any_tile_size_scales_to_square_tiles() {
    let body =
        layer("offsetx='24'", "1,0,0,0") + &objects("<object x='12' y='8' width='24' height='4'/>");
    let text = map("", &body)
        .replace("tilewidth=\"16\" tileheight=\"16\"", "tilewidth='24' tileheight='8'");
    let map = load(&files(&text)).scaled(16).unwrap();
    assert_eq!((map.bounds(), map.scale()), (Rect::new(0, 0, 32, 32), vec2(2.0 / 3.0, 2.0)));
    assert_eq!(map.objects().next().unwrap().bounds, Rect::new(8, 16, 16, 8));
    let Collision { tiles, warnings, .. } = of_map(&map);
    assert_eq!((tiles.tile_size(), tiles.at([20, 4].into()).shape, warnings), (16, Solid, vec![]));
}

#[test]
fn a_shape_classed_as_a_wall_in_the_usual_words_is_solid() {
    let classed =
        |class| with(&objects(&format!("<object type='{class}' width='32' height='16'/>")));
    for class in ["collision", "Collider", "Walls", "ground"] {
        assert_eq!(shapes(&classed(class)), (vec![Solid, Solid, Empty, Empty], 0), "{class}");
    }
    assert_eq!(shapes(&classed("wallet")), (vec![Empty; 4], 0));
}

#[test]
fn a_map_of_tile_objects_is_solid_by_their_own_property_or_else_is_reported() {
    let collides = "<properties><property name='collides' type='bool' value='true'/></properties>";
    let placed = |inside| {
        objects(&format!("<object gid='1' y='16' width='16' height='16'>{inside}</object>"))
    };
    assert_eq!(shapes(&with_tile("", &placed(collides))), (vec![Solid, Empty, Empty, Empty], 0));
    assert_eq!(shapes(&with_tile("", &placed(""))), (vec![Empty; 4], 1));
    assert_eq!(shapes(&with_tile(collides, &placed(""))), (vec![Empty; 4], 1));
}

#[test]
fn layers_called_platforms_and_ladders_are_terrain_only_where_nothing_else_is_marked() {
    let named = |name: &str, cells: &str| layer(&format!("name='{name}'"), cells);
    let hinted = named("Platforms", "1,0,0,0") + &named("Ladders", "0,1,0,0");
    assert_eq!(shapes(&with_tile("", &hinted)), (vec![Solid, Shape::Ladder, Empty, Empty], 0));
    let marked = hinted + &named("Collision", "0,0,1,0");
    assert_eq!(shapes(&with_tile("", &marked)), (vec![Empty, Empty, Solid, Empty], 0));
}
