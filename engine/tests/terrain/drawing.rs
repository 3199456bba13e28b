//! What is drawn, what is painted again, and what is kept.

use bb_engine::Kiss;
use bb_engine::draw::{Colour, Depth, DrawList, Flips, RgbaImage, TerrainArt};
use bb_engine::prelude::*;

fn list() -> DrawList {
    DrawList::new(ivec2(256, 192), Default::default()).unwrap()
}

/// Draws a frame, and returns how many chunks that painted.
fn frame(list: &mut DrawList, art: &mut TerrainArt, terrain: &Terrain, camera: IVec2) -> u64 {
    let before = art.chunks_painted();
    list.begin(camera, Colour::BLACK);
    list.world(Depth(0)).terrain(terrain, art);
    art.chunks_painted() - before
}

fn colours(list: &mut DrawList) -> Vec<(IVec2, Colour)> {
    let (corner, image) = (list.view().min(), list.to_image());
    let pixels = image.enumerate_pixels();
    pixels.map(|(x, y, pixel)| (corner + ivec2(x as i32, y as i32), pixel.0.into())).collect()
}

/// A colour that differs if any depth, or the diagonal neighbour, does.
fn code([down, left, up, right]: [i32; 4], diagonal: bool) -> Colour {
    Colour::hex(
        (1 << 23 | i32::from(diagonal) << 22 | (((down * 33 + left) * 33 + up) * 33 + right))
            as u32,
    )
}

#[test]
fn every_frame_is_right_to_the_pixel_through_digging_scrolling_and_rewinding() {
    for reach in [0, 1, 5, 32] {
        let mut art = TerrainArt::new(reach, move |dirt| {
            code(Dir::ALL.map(|dir| dirt.depth(dir)), dirt.is_dirt(ivec2(-99, reach)))
        });
        let (mut list, mut random) = (list(), Kiss::new(reach as u64));
        let mut history = vec![Terrain::solid(401, 300)];
        for _ in 0..12 {
            let mut terrain = history[random.range(0..history.len() as i32) as usize].clone();
            for paint in [Terrain::remove, Terrain::add, Terrain::remove] {
                let centre = vec2(random.unit() * 400.0, random.unit() * 300.0);
                paint(&mut terrain, Circle { centre, radius: random.unit() * 90.0 });
            }
            frame(
                &mut list,
                &mut art,
                &terrain,
                ivec2(random.range(-40..200), random.range(-40..140)),
            );
            let dirt = |at: IVec2| terrain.is_solid(Rect::new(at.x, at.y, 1, 1));
            for (at, colour) in colours(&mut list) {
                let depth =
                    |dir: Dir| (1..=reach).take_while(|&n| dirt(at + dir.vec() * n)).count() as i32;
                let expected = code(Dir::ALL.map(depth), dirt(at + ivec2(-reach, reach)));
                assert_eq!(colour, if dirt(at) { expected } else { Colour::BLACK }, "{reach} {at}");
            }
            history.push(terrain);
        }
    }
}

#[test]
fn only_chunks_in_view_that_a_change_reaches_are_painted_again_even_on_a_rewind() {
    let (mut list, mut art) = (list(), TerrainArt::new(4, |_| Colour::WHITE));
    let mut painted = |terrain: &Terrain| frame(&mut list, &mut art, terrain, IVec2::ZERO);
    let mut terrain = Terrain::solid(4096, 4096);
    assert_eq!([painted(&terrain), painted(&terrain)], [12, 0]);
    let older = terrain.clone();
    for (x, chunks) in [(1000, 0), (68, 1), (66, 2)] {
        terrain.remove(Rect::new(x, 90, 2, 2));
        assert_eq!(painted(&terrain), chunks, "{x}");
    }
    assert_eq!(painted(&older), 2);
    assert_eq!(painted(&Terrain::solid(4096, 4096)), 0);
}

#[test]
fn memory_follows_the_view_and_a_shaking_camera_paints_nothing_twice() {
    let (mut list, mut art) = (list(), TerrainArt::new(0, |_| Colour::WHITE));
    let terrain = Terrain::solid(100_000, 100_000);
    for step in 0..200 {
        frame(&mut list, &mut art, &terrain, IVec2::splat(step * 37));
        assert!((12..=7 * 6).contains(&list.sheets.usage().known));
    }
    let shake = [-3, 3, -3, 3].map(|by| frame(&mut list, &mut art, &terrain, ivec2(640 + by, 640)));
    assert_eq!(shake, [15, 3, 0, 0]);
    art.release(&mut list.sheets);
    assert_eq!(list.sheets.usage().bytes, 0);
    frame(&mut list, &mut art, &terrain, IVec2::ZERO);
    frame(&mut list, &mut art, &Terrain::new(999, 999), IVec2::ZERO);
    assert_eq!((list.quad_count(), list.sheets.usage().bytes), (0, 0));
}

#[test]
fn a_texture_repeats_from_the_origin_and_a_missing_one_is_magenta() {
    let (mut list, terrain) = (list(), Terrain::solid(999, 999));
    let shade = |x: i32, y: i32| Colour::rgba(x as u8, y as u8, 9, 255);
    let pixels = RgbaImage::from_fn(9, 9, |x, y| <[u8; 4]>::from(shade(x as i32, y as i32)).into());
    let picture = list.sheets.add_image("sheet", pixels).unwrap().part(Rect::new(2, 1, 5, 3));
    let mut art = TerrainArt::textured(picture.flipped(Flips::turned(2)));
    frame(&mut list, &mut art, &terrain, ivec2(77, 50));
    for (at, colour) in colours(&mut list) {
        assert_eq!(colour, shade(6 - at.x % 5, 3 - at.y % 3), "{at}");
    }

    let sheet = list.sheets.get("absent");
    let mut art = TerrainArt::textured(list.sheets.frame(sheet, 0));
    frame(&mut list, &mut art, &terrain, IVec2::ZERO);
    assert_eq!(colours(&mut list)[0].1, Colour::hex(0xff00ff));
}
