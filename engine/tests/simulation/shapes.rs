//! Half tiles and slopes of every steepness, against a model of their pixels.

use bb_engine::geom::Ray;
use bb_engine::prelude::*;
use bb_engine::tiles::{Corner, Fit, Ramp};

use crate::scene::{Walker, is_solid_pixel, run};

const SIZES: [i32; 5] = [5, 8, 16, 21, 24];

fn pixels(rect: Rect) -> impl Iterator<Item = IVec2> {
    (rect.y..rect.bottom()).flat_map(move |y| (rect.x..rect.right()).map(move |x| ivec2(x, y)))
}

fn is_buried(tiles: &TileMap, rect: Rect) -> bool {
    pixels(rect).any(|pixel| is_solid_pixel(tiles, pixel))
}

/// A map of one cell.
fn lone(shape: Shape, size: i32) -> TileMap {
    TileMap::from_text("?", size as u32, |_, _| Some(Tile::of(shape))).unwrap()
}

#[test]
fn the_solid_shapes_turn_and_mirror_into_each_other_as_their_pixels_do() {
    let all = Vec::from_iter(Shape::solids());
    assert_eq!(std::collections::HashSet::<_>::from_iter(&all).len(), 1 + 4 + 4 + 5 * 8);
    for (size, &shape) in SIZES.into_iter().flat_map(|size| all.iter().map(move |it| (size, it))) {
        let (turned, mirrored, tiles) = (shape.turned(1), shape.mirrored(), lone(shape, size));
        assert!(all.contains(&turned) && all.contains(&mirrored));
        let strips = Vec::from_iter(shape.strips(tiles.bounds()));
        for pixel @ IVec2 { x, y } in pixels(tiles.bounds().grown(1)) {
            let solid = is_solid_pixel(&tiles, pixel);
            let answers = [
                shape.is_solid_at(pixel, size),
                turned.is_solid_at(ivec2(size - 1 - y, x), size),
                mirrored.is_solid_at(ivec2(size - 1 - x, y), size),
                tiles.is_solid(Rect::new(x, y, 1, 1)),
            ];
            assert_eq!(answers, [solid; 4], "{shape:?} of {size} px at {pixel}");
            assert_eq!(
                strips.iter().filter(|strip| strip.contains(pixel)).count(),
                usize::from(solid)
            );
        }
        for side in Dir::ALL {
            let whole = pixels(tiles.bounds().edge(side, 1)).all(|at| is_solid_pixel(&tiles, at));
            assert_eq!(shape.covers(side), whole, "{shape:?} {side:?}");
        }
    }
}

#[test]
fn a_sweep_stops_at_the_first_solid_pixel_of_any_shape() {
    let (mut random, all) = (fastrand::Rng::with_seed(1), Vec::from_iter(Shape::solids()));
    for size in [1, 2].into_iter().chain(SIZES).cycle().take(350) {
        let tile = |_, _| Some(Tile::of(*all.get(random.usize(0..120)).unwrap_or(&Shape::Empty)));
        let tiles = TileMap::from_text(&"????\n".repeat(4), size as u32, tile).unwrap();
        for _ in 0..30 {
            let [x, y] = [(); 2].map(|()| random.i32(-size..4 * size));
            let rect = Rect::new(x, y, random.i32(1..size + 3), random.i32(1..size + 3));
            assert_eq!(tiles.is_solid(rect), is_buried(&tiles, rect));
            for dir in Dir::ALL.into_iter().filter(|_| !tiles.is_solid(rect)) {
                let line = |by: i32| rect.beside(dir, by + 1).edge(dir, 1);
                let model = (0..3 * size).find(|&by| is_buried(&tiles, line(by)));
                let wall = tiles.first_solid(rect, dir, 3 * size);
                assert_eq!(wall, tiles.sweep(rect, dir, 3 * size, true));
                assert_eq!(wall.map(|wall| wall.distance), model, "{rect:?} {dir:?} {tiles:?}");
            }
        }
    }
}

#[test]
fn a_ray_stops_where_it_first_enters_a_shape_from_any_side() {
    let mut random = fastrand::Rng::with_seed(2);
    for shape in Shape::solids() {
        let tiles = lone(shape, 24);
        for _ in 0..60 {
            let [from, to] = [(); 2].map(|()| vec2(random.f32(), random.f32()) * 48.0 - 12.0);
            let (ray, dot) =
                (Ray { from, to }, |at: Vec2| Rect::around(at.floor().as_ivec2(), IVec2::ONE));
            let hit = tiles.cast(ray);
            assert!(hit.is_none_or(|at| is_buried(&tiles, dot(ray.at(at)).grown(1))), "{shape:?}");
            for step in 0..50 {
                let around = dot(ray.at(hit.unwrap_or(1.0) * step as f32 / 50.0)).grown(1);
                let is_deep = pixels(around).all(|pixel| is_solid_pixel(&tiles, pixel));
                assert!(!is_deep || hit == Some(0.0), "{shape:?} {ray:?}");
            }
        }
    }
}

/// The shapes of a hill's rising side, column by column from the left and each from the bottom.
fn hillsides() -> Vec<Vec<Vec<Shape>>> {
    let (two, three) = (Ramp::TWO_TO_ONE.map(Shape::Ramp), Ramp::THREE_TO_ONE.map(Shape::Ramp));
    let gentle = |pieces: &[Shape]| Vec::from_iter(pieces.iter().map(|&piece| vec![piece]));
    let steep = |pieces: &[Shape]| {
        vec![Vec::from_iter(pieces.iter().rev().map(|piece| piece.mirrored().turned(-1)))]
    };
    let terraced = gentle(&[two[0], Shape::Half(Dir::Down), two[1]]);
    let diagonal = gentle(&[Shape::Slope(Corner::BottomRight)]);
    let storey = |lower: &[Vec<Shape>], upper: &[Vec<Shape>]| {
        let under = vec![Shape::Solid; lower[0].len()];
        let upper = upper.iter().map(|column| [&under[..], column].concat());
        Vec::from_iter(lower.iter().cloned().chain(upper))
    };
    let all = [gentle(&two), gentle(&three), terraced, diagonal, steep(&two), steep(&three)];
    Vec::from_iter(all.iter().flat_map(|lower| all.iter().map(|upper| storey(lower, upper))))
}

/// A box of a square map, with that map turned.
fn turned(rect: Rect, map: Rect, down: Dir) -> Rect {
    rect.turned(down.quarters()).moved(-map.turned(down.quarters()).min())
}

/// A floor along the bottom of a square map, with a hill that has three free cells on each side.
fn hill(side: &[Vec<Shape>], size: i32, down: Dir) -> TileMap {
    let top = vec![Shape::Solid; side[side.len() - 1].len()];
    let other = side.iter().rev().map(|column| column.iter().map(|it| it.mirrored()).collect());
    let flat = || std::iter::repeat_n(Vec::new(), 3);
    let columns = flat().chain(side.iter().cloned()).chain([top.clone(), top]).chain(other);
    let columns = Vec::from_iter(columns.chain(flat()));
    let count = columns.len() as i32;
    let mut tiles = TileMap::new(count as u32, count as u32, size as u32);
    for (col, column) in (0..).zip(columns) {
        for (row, shape) in (0..count).rev().zip([Shape::Solid].into_iter().chain(column)) {
            let rect = turned(tiles.cell_rect(Cell { col, row }), tiles.bounds(), down);
            tiles.set(tiles.cell_at(rect.min()), Tile::of(shape.turned(down.quarters())));
        }
    }
    tiles
}

#[test]
fn a_walker_crosses_any_hill_at_full_speed_on_the_ground_in_every_gravity() {
    let mut speeds = [0.5, 1.0, 2.5, 4.0, 1.75, 3.0, 5.0].into_iter().cycle();
    for (side, size) in hillsides().iter().flat_map(|side| SIZES.map(|size| (side, size))) {
        for (down, facing) in Dir::ALL.into_iter().zip([Facing::Left, Facing::Right].repeat(2)) {
            let (tiles, speed) = (hill(side, size, down), speeds.next().unwrap());
            let (map, mut world) = (tiles.bounds(), World::new((), tiles, 0));
            let start = if facing == Facing::Right { 0 } else { map.w - 6 };
            let body = turned(Rect::new(start, map.h - size - 9, 6, 9), map, down);
            let id =
                world.spawn(Sprite::new("body", body).with_gravity(down.into()), Walker(speed));
            world[id].facing = facing;
            let (ahead, case) = (world[id].ahead(), format!("{side:?} {size} px {down:?} {speed}"));
            let case = format!("{case} {facing:?}");
            for tick in 1..=((map.w - 6) as f32 / speed) as i32 {
                assert!(!world.is_at_wall(id, ahead), "{case}");
                run(&mut world, 1);
                let rect = world[id].rect();
                let gone = rect.front(ahead) - body.front(ahead);
                assert!(
                    (gone as f32 - speed * tick as f32).abs() < 1.0,
                    "held at {rect:?}: {case}"
                );
                assert!(world[id].on_ground(), "in the air at {rect:?}: {case}");
                assert!(!is_buried(&world.tiles, rect));
                assert!(
                    is_buried(&world.tiles, rect.beside(down, 1)),
                    "floats at {rect:?}: {case}"
                );
            }
            assert_eq!(world[id].rect().front(down), body.front(down), "{case}");
        }
    }
}

/// A square sketch with `shape` for each `?`, and walkers in it, all turned so that `down` is down.
fn turned_scene<const N: usize>(
    sketch: &str,
    shape: Shape,
    walkers: [(Rect, f32); N],
    down: Dir,
) -> (World<()>, [SpriteId; N]) {
    let legend = |c, _| Tile::from_char(c).or(Some(Tile::of(shape)));
    let upright = TileMap::from_text(sketch, 16, legend).unwrap();
    let (mut tiles, map) = (upright.clone(), upright.bounds());
    for cell in upright.cells_in(map) {
        let place = tiles.cell_at(turned(upright.cell_rect(cell), map, down).min());
        tiles.set(place, Tile::of(upright.get(cell).shape.turned(down.quarters())));
    }
    let mut world = World::new((), tiles, 0);
    let ids = walkers.map(|(rect, speed)| {
        let sprite = Sprite::new("walker", turned(rect, map, down));
        world.spawn(sprite.with_gravity(down.into()), Walker(speed))
    });
    (world, ids)
}

#[test]
fn a_half_tile_and_the_end_of_a_lone_ramp_are_walls_and_can_be_stood_on_in_every_gravity() {
    // Each with where a walker stops, and where a faller lands.
    let cases = [
        (Shape::Half(Dir::Down), 32, 24),
        (Shape::Half(Dir::Up), 32, 16),
        (Shape::Half(Dir::Left), 32, 16),
        (Shape::Half(Dir::Right), 40, 16),
        (Shape::Ramp(Ramp::TWO_TO_ONE[1]), 32, 19),
        (Shape::Ramp(Ramp::THREE_TO_ONE[2]), 32, 18),
    ];
    for ((shape, side, top), down) in cases.into_iter().flat_map(|it| Dir::ALL.map(|to| (it, to))) {
        let walkers = [(Rect::new(0, 18, 10, 14), 2.0), (Rect::new(32, -30, 10, 14), 0.0)];
        let (mut world, [walker, faller]) = turned_scene("...\n..?\n###", shape, walkers, down);
        run(&mut world, 40);
        let (map, case) = (world.tiles.bounds(), format!("{shape:?} {down:?}"));
        let ends = [Rect::new(side - 10, 18, 10, 14), Rect::new(32, top - 14, 10, 14)];
        let ends = ends.map(|end| turned(end, map, down));
        assert_eq!([walker, faller].map(|id| world[id].rect()), ends, "{case}");
        assert!(world.is_at_wall(walker, world[walker].ahead()), "{case}");
        let ground = Obstacle::Tile(shape.turned(down.quarters()));
        assert_eq!(world[faller].ground(), Some(ground), "{case}");
    }
}

#[test]
fn a_low_ceiling_over_a_steep_slope_stops_a_walker_and_does_not_shake_it_in_every_gravity() {
    let steep = Shape::Ramp(Ramp::THREE_TO_ONE[2]).mirrored().turned(-1);
    for down in Dir::ALL {
        let walkers = [(Rect::new(0, 21, 10, 11), 1.0)];
        let (mut world, [id]) = turned_scene("###\n..?\n###", steep, walkers, down);
        let end = turned(Rect::new(23, 18, 10, 11), world.tiles.bounds(), down);
        run(&mut world, 30);
        for _ in 0..20 {
            run(&mut world, 1);
            assert_eq!((world[id].rect(), world[id].on_ground()), (end, true), "{down:?}");
        }
    }
}

#[test]
fn each_shape_is_its_own_exact_fit() {
    for size in [8, 16, 21, 400] {
        for shape in Shape::solids().step_by(if size > 100 { 7 } else { 1 }) {
            let fit = Shape::nearest(size, |pixel| shape.is_solid_at(pixel, size));
            assert_eq!(fit.shape, shape);
            assert!(fit.exact || size > 100, "{shape:?} of {size} px");
        }
    }
    assert_eq!(Shape::nearest(16, |_| false), Fit { shape: Shape::Empty, exact: true });
}

#[test]
fn a_polygon_that_is_sampled_at_the_middles_of_pixels_fits_its_slope_exactly() {
    let pieces = Ramp::TWO_TO_ONE.into_iter().chain(Ramp::THREE_TO_ONE);
    let slopes = pieces.map(|ramp| (Shape::Ramp(ramp), ramp.piece(), ramp.run()));
    for (shape, piece, run) in slopes.chain([(Shape::Slope(Corner::BottomRight), 0, 1)]) {
        for size in [8, 16, 21, 70, 512] {
            let is_under =
                |at: IVec2| (2 * (size - at.y) - 1) * run < 2 * (piece * size + at.x) + 1;
            assert_eq!(Shape::nearest(size, is_under), Fit { shape, exact: true }, "{size} px");
        }
    }
}

#[test]
fn a_box_of_another_height_is_an_inexact_box_and_never_a_slope_or_nothing() {
    for top in (1..16).filter(|&top| top != 8) {
        let shape = if top <= 4 { Shape::Solid } else { Shape::Half(Dir::Down) };
        assert_eq!(Shape::nearest(16, |pixel| pixel.y >= top), Fit { shape, exact: false });
    }
}

#[test]
fn every_solid_shape_is_read_as_it_was_written_and_no_other_ramp_is() {
    for shape in Shape::solids() {
        let text = serde_json::to_string(&shape).unwrap();
        assert_eq!(serde_json::from_str(&text).ok(), Some(shape), "{text}");
    }
    let is_read = |number: &u8| serde_json::from_str::<Ramp>(&number.to_string()).is_ok();
    assert_eq!((0..=u8::MAX).filter(is_read).count(), 5 * 8);
}
