//! Every answer is the one that a plain bitmap gives.

use bb_engine::geom::Area;
use bb_engine::hash;
use bb_engine::prelude::*;
use bb_engine::terrain::{Brush, Fill};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Each cell's pixels, and whether it is dirt.
struct Bitmap(Vec<(Rect, bool)>);

impl Bitmap {
    fn new(width: i32, height: i32) -> Self {
        let row = |y| (0..width).step_by(2).map(move |x| (Rect::new(x, y, 2, 2), false));
        Self((0..height).step_by(2).flat_map(row).collect())
    }

    fn paint(&mut self, brush: Brush, solid: bool) -> bool {
        let touched = self.0.iter_mut().filter(|(cell, _)| match brush {
            Brush::Rect(rect) => rect.overlaps(*cell),
            Brush::Circle(circle) => circle.meets(*cell),
        });
        touched.map(|(_, dirt)| std::mem::replace(dirt, solid)).filter(|&was| was != solid).count()
            > 0
    }

    fn dirt(&self) -> impl Iterator<Item = Rect> {
        self.0.iter().filter(|cell| cell.1).map(|cell| cell.0)
    }
}

fn rect() -> impl Strategy<Value = Rect> {
    let side = || prop_oneof![3 => 0..40, 1 => 0..600];
    (-60..520, -60..320, side(), side()).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h))
}

/// Whole numbers make ties, with circles and rays that only just touch a cell.
fn point() -> impl Strategy<Value = Vec2> {
    let any = (-60.0..560.0_f32, -60.0..360.0_f32).prop_map(Vec2::from);
    (any, prop::bool::ANY).prop_map(|(point, whole)| if whole { point.round() } else { point })
}

fn strokes() -> impl Strategy<Value = Vec<(Brush, bool)>> {
    let radius = prop_oneof![0.0..300.0_f32, (0..60).prop_map(|radius| radius as f32)];
    let circle = (point(), radius).prop_map(|(centre, radius)| Circle { centre, radius }.into());
    prop::collection::vec((prop_oneof![rect().prop_map(Brush::Rect), circle], any::<bool>()), 1..24)
}

fn painted(width: i32, height: i32, strokes: &[(Brush, bool)]) -> (Terrain, Bitmap) {
    let (mut terrain, mut bitmap) = (Terrain::new(width, height), Bitmap::new(width, height));
    for (turn, &(brush, solid)) in strokes.iter().enumerate() {
        // Some strokes meet shared parts, and digests that have been worked out.
        let held = (turn % 3 == 0).then(|| terrain.clone());
        let (before, changes) = (hash::of(&terrain), bitmap.paint(brush, solid));
        assert_eq!(if solid { terrain.add(brush) } else { terrain.remove(brush) }, changes);
        assert_eq!(hash::of(&terrain) != before, changes);
        assert!(held.is_none_or(|held| (held != terrain) == changes));
    }
    (terrain, bitmap)
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_cells_and_the_hash_are_those_of_the_bitmap_however_they_came_about(
        width in 1..560, height in 1..300, strokes in strokes(),
    ) {
        let (terrain, bitmap) = painted(width, height, &strokes);
        for &(cell, dirt) in &bitmap.0 {
            prop_assert_eq!(terrain.is_solid(Rect::new(cell.x + 1, cell.y, 1, 1)), dirt, "{:?}", cell);
        }
        let mut cell_by_cell = Terrain::new(width, height);
        bitmap.dirt().for_each(|cell| assert!(cell_by_cell.add(cell)));
        prop_assert_eq!(hash::of(&cell_by_cell), hash::of(&terrain));
        prop_assert_eq!(&cell_by_cell, &terrain);
        prop_assert_eq!(terrain.is_empty(), bitmap.dirt().next().is_none());

        let mut from_squares = Terrain::new(width, height);
        terrain.visit(terrain.bounds(), |square, fill| {
            assert_eq!(terrain.is_solid(square), fill != Fill::Empty);
            assert!(fill != Fill::Solid || from_squares.add(square));
        });
        prop_assert_eq!(from_squares, terrain);
    }

    #[test]
    fn boxes_sweeps_and_rays_stop_where_they_do_in_the_bitmap(
        width in 200..560, height in 100..300, strokes in strokes(),
        probes in prop::collection::vec((rect(), 0..400, point(), point()), 20),
    ) {
        let (terrain, bitmap) = painted(width, height, &strokes);
        for (rect, reach, from, to) in probes {
            prop_assert_eq!(terrain.is_solid(rect), bitmap.dirt().any(|cell| cell.overlaps(rect)));
            for dir in Dir::ALL {
                let ahead = bitmap.dirt().filter(|cell| cell.overlaps(rect.beside(dir, reach)));
                let first = ahead.map(|cell| rect.gap_to(cell, dir)).filter(|&gap| gap >= 0).min();
                prop_assert_eq!(terrain.first_solid(rect, dir, reach), first, "{:?} {:?}", rect, dir);
            }
            for ray in [to, vec2(from.x, to.y), vec2(to.x, from.y)].map(|to| Ray { from, to }) {
                let hits = bitmap.dirt().filter_map(|cell| Some(ray.through(cell)?.0));
                prop_assert_eq!(terrain.cast(ray), hits.min_by(f32::total_cmp), "{:?}", ray);
            }
        }
    }
}

#[test]
fn shapes_and_sizes_that_make_no_sense_change_nothing() {
    let mut terrain = Terrain::solid(101, 7);
    assert_eq!(terrain.bounds(), Rect::new(0, 0, 102, 8));
    for (x, radius) in [(4.0, 0.0), (4.0, -9.0), (4.0, f32::NAN), (f32::NAN, 9.0), (f32::MAX, 9.0)]
    {
        assert!(!terrain.remove(Circle { centre: vec2(x, 3.0), radius }), "{x} {radius}");
    }
    for (at, side) in [(5, 0), (5, -3), (i32::MAX, i32::MAX), (i32::MIN, i32::MIN)] {
        let rect = Rect::new(at, at, side, side);
        assert!(!terrain.remove(rect) && !terrain.is_solid(rect), "{rect:?}");
    }
    assert_eq!(terrain.cast(Ray { from: Vec2::ONE, to: Vec2::NAN }), None);
    assert!(terrain.remove(Circle { centre: Vec2::ZERO, radius: f32::INFINITY }));
    assert!(terrain.is_empty());
    assert_eq!(Terrain::solid(-5, 100), Terrain::default());
}
