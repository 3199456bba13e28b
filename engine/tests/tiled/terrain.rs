//! The tiles that bodies move among.

use bb_engine::geom::{Cell, Dir};
use bb_engine::tiled;
use bb_engine::tiles::{Corner, Shape, Tile, TileMap};

use crate::scene::*;

fn tiles(layers: &str) -> TileMap {
    let map = load(&with(layers));
    map.collision(&mut tiled::terrain, &tiled::terrain_class).unwrap().tiles
}

fn sketch(text: &str) -> TileMap {
    TileMap::from_text(text, 16, |c, _| Tile::from_char(c)).unwrap()
}

#[test]
fn the_usual_classes_give_the_tiles_of_a_sketch() {
    assert_eq!(tiles(&layer("", "1,2,3,4")), sketch("#=\n/H"));
    assert_eq!(tiles(&layer("", "5,6,7,0")), sketch("~.\n.."));
}

#[test]
fn flips_turn_ledges_and_slopes_with_the_diagonal_first() {
    use {Corner::*, Dir::*};
    // In the order of the three bits: horizontal, vertical, diagonal.
    let faces = [Up, Left, Down, Left, Up, Right, Down, Right];
    let corners =
        [BottomRight, BottomRight, TopRight, TopRight, BottomLeft, BottomLeft, TopLeft, TopLeft];
    for (bits, (face, corner)) in (0_u32..).zip(faces.into_iter().zip(corners)) {
        let map = tiles(&layer("", &format!("{},{},0,0", bits << 29 | 2, bits << 29 | 3)));
        let shape = |col| map.get(Cell { col, row: 0 }).shape;
        assert_eq!([shape(0), shape(1)], [Shape::OneWay(face), Shape::Slope(corner)], "{bits:03b}");
        let object = load(&with(&objects(&format!("<object gid='{}'/>", bits << 29 | 2))));
        assert_eq!(object.objects().next().unwrap().pointing(Up), face);
    }
}

#[test]
fn water_joins_a_ladder_or_slope_on_another_layer_in_either_order() {
    let (water, things) = (layer("", "5,5,5,5"), layer("", "4,3,1,7"));
    for map in [tiles(&(water.clone() + &things)), tiles(&(things + &water))] {
        let wet = |shape| Tile { water: true, ..Tile::of(shape) };
        let all: Vec<_> = map.cells_in(map.bounds()).map(|cell| map.get(cell)).collect();
        let slope = Shape::Slope(Corner::BottomRight);
        assert_eq!(all, [wet(Shape::Ladder), wet(slope), Tile::SOLID, Tile::WATER]);
    }
}

#[test]
fn the_shape_in_front_wins_and_a_mere_picture_hides_nothing() {
    assert_eq!(tiles(&(layer("", "1,1,4,0") + &layer("", "4,7,1,0"))), sketch("H#\n#."));
}

#[test]
fn hiding_a_layer_does_not_change_play() {
    let hidden =
        format!("<group visible='0'>{}</group>", layer("visible='0' opacity='0'", "1,0,0,1"));
    assert_eq!(tiles(&hidden), sketch("#.\n.#"));
}

#[test]
fn a_layer_with_parallax_is_scenery() {
    assert_eq!(tiles(&layer("parallaxx='0.5'", "1,1,1,1")), sketch("..\n.."));
}

#[test]
fn terrain_moves_with_its_layer_and_is_reported_if_that_leaves_it_off_the_grid() {
    assert_eq!(tiles(&layer("offsetx='16'", "1,2,0,0")), sketch(".#\n.."));
    assert_eq!(tiles(&layer("offsetx='5'", "7,7,7,7")), sketch("..\n.."));
    let map = load(&with(&layer("offsetx='2'", "1,0,0,0")));
    let collision = map.collision(&mut tiled::terrain, &tiled::terrain_class).unwrap();
    assert_eq!(collision.tiles, sketch("#.\n.."));
    assert_fault(&collision.warnings[0], MAP, 4, "off the grid");
}

#[test]
fn tiles_that_are_not_square_load_but_cannot_be_played() {
    let map = load(&files(&map("", "").replace("tileheight=\"16\"", "tileheight=\"8\"")));
    assert_fault(&map.tile_map(tiled::terrain).unwrap_err(), MAP, 2, "16 x 8 px");
}

#[test]
fn the_legend_is_asked_once_a_tile_and_its_error_names_the_cell_and_the_tile() {
    let mut asked = Vec::new();
    let fault = load(&with(&layer("name='rock'", "\n1,1,\n1,6"))).tile_map(|tile| {
        asked.push(tile.id);
        if tile.id == 0 { Ok(None) } else { Err("bats are objects".into()) }
    });
    let words = format!("cell (1, 1) of layer `rock` has tile 5 of {TILESET}:8: bats are objects");
    assert_fault(&fault.unwrap_err(), MAP, 6, &words);
    assert_eq!(asked, [0, 5]);
}
