//! Depth, spaces, blending, and what a frame costs.

use bb_engine::draw::*;
use bb_engine::geom::{Cell, IVec2, Rect, Vec2, ivec2, vec2};
use bb_engine::time::Ticks;

use crate::art::*;

#[test]
fn larger_depths_are_in_front_and_ties_keep_their_order() {
    let mut list = blank(6, 1);
    for (depth, letter, width) in
        [(5, 'b', 2), (-3, 'f', 6), (0, 'd', 4), (5, 'a', 1), (-3, 'e', 5), (0, 'c', 3)]
    {
        list.world(Depth(depth)).rect(Rect::new(0, 0, width, 1), ink(letter));
    }
    assert_eq!(seen(&mut list), "abcdef");
    list.world(Depth(0)).rect(Rect::new(0, 0, 5, 1), ink('x'));
    assert_eq!(seen(&mut list), "abxxxf");
}

#[test]
fn the_camera_moves_the_world_and_not_the_screen() {
    let mut list = blank(3, 1);
    list.begin(ivec2(-100, 50), Colour::CLEAR);
    list.world(Depth(0)).rect(Rect::new(-98, 50, 1, 1), ink('w'));
    list.world(Depth(0)).rect(Rect::new(0, 0, 1, 1), ink('x'));
    list.world(Depth(0)).parallax(vec2(0.5, 0.0)).rect(Rect::new(-49, 0, 1, 1), ink('p'));
    list.screen(Depth(0)).rect(Rect::new(0, 0, 1, 1), ink('s'));
    assert_eq!((seen(&mut list), list.quad_count()), ("spw".into(), 3));
}

#[test]
fn each_blend_gives_its_sum() {
    let under = Colour::rgba(200, 100, 0, 255);
    for (under, blend, alpha, expected) in [
        (under, Blend::Normal, 51, [180, 131, 10, 255]),
        (under, Blend::Add, 255, [255, 255, 50, 255]),
        (under, Blend::Add, 51, [220, 151, 10, 255]),
        (under, Blend::Multiply, 255, [78, 100, 0, 255]),
        (under, Blend::Multiply, 51, [176, 100, 0, 255]),
        (under, Blend::Screen, 255, [222, 255, 50, 255]),
        (under, Blend::Overlay, 255, [188, 200, 0, 255]),
        (under, Blend::Darken, 255, [100, 100, 0, 255]),
        (under, Blend::Lighten, 51, [200, 131, 10, 255]),
        (under, Blend::ColourDodge, 255, [255, 255, 0, 255]),
        (under, Blend::ColourBurn, 255, [115, 100, 0, 255]),
        (under, Blend::HardLight, 255, [157, 255, 0, 255]),
        (under, Blend::SoftLight, 255, [191, 160, 0, 255]),
        (under, Blend::Difference, 255, [100, 155, 50, 255]),
        (under, Blend::Exclusion, 255, [143, 155, 50, 255]),
        (Colour::CLEAR, Blend::Multiply, 51, [100, 255, 50, 51]),
        (Colour::CLEAR, Blend::Normal, 51, [100, 255, 50, 51]),
        (under.faded(0.5), Blend::Normal, 128, [133, 203, 33, 192]),
    ] {
        let mut list = blank(1, 1);
        list.begin(IVec2::ZERO, under);
        list.world(Depth(0))
            .blend(blend)
            .rect(Rect::new(0, 0, 1, 1), Colour::rgba(100, 255, 50, alpha));
        assert_eq!(list.to_image()[(0, 0)].0, expected, "{blend:?} {alpha}");
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut list = blank(120, 80);
    let dot = picture(&mut list, "ab cd");
    let mut tiles = Tileset::default();
    let mut layer = TileLayer::new(9, 9, ivec2(2, 2)).unwrap();
    layer.set(Cell { col: 1, row: 1 }, tiles.add(dot), Flips::NONE);
    let mut target = RgbaImage::default();
    let mut frame = |tick: u32| {
        list.begin(IVec2::ZERO, Colour::BLACK);
        list.sheets.edit_image(dot).unwrap().fill(tick as u8);
        for n in 0..300 {
            list.world(Depth(n % 7)).sprite(Pose::new(dot, ivec2(n % 100, 9)));
        }
        let mut pen = list.world(Depth(2));
        pen.sprite(Pose::new(dot, ivec2(9, 9)).rotated(1.0, Vec2::ZERO).swayed(&|row| row));
        pen.tiles(&layer, &tiles, Ticks(tick));
        pen.backdrop(&Backdrop::new(dot, Vec2::ZERO), Ticks(tick));
        pen.circle(ivec2(40, 40), 20, Colour::WHITE);
        pen.text(format_args!("Gems {} of 3", 2), ivec2(0, 0), TextStyle::PLAIN.wrapped(30));
        list.draw_into(&mut target);
    };
    frame(0);
    assert_eq!(allocation_counter::measure(|| (1..10).for_each(&mut frame)).count_total, 0);
}

#[test]
fn a_view_outside_the_limits_is_refused() {
    for size in [ivec2(0, 5), ivec2(5, -1), ivec2(16_385, 5)] {
        let error = DrawList::new(size, Default::default()).err().unwrap();
        assert!(error.to_string().ends_with("outside the limit of 1 to 16384 px a side"));
    }
}

#[test]
fn a_frame_is_saved_as_a_png_or_says_why_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut list = blank(2, 1);
    list.world(Depth(0)).rect(Rect::new(1, 0, 1, 1), ink('a'));
    list.save_png(&folder.path().join("shot.png")).unwrap();
    assert!(image::open(folder.path().join("shot.png")).unwrap().into_rgba8() == image(".a"));
    assert!(
        list.save_png(&folder.path().join("shot.png/inside.png"))
            .unwrap_err()
            .cause
            .starts_with("cannot write it")
    );
}

#[test]
fn extreme_numbers_cost_no_more_than_the_view() {
    let mut list = blank(8, 8);
    let dot = picture(&mut list, "ab cd");
    let whole = [i32::MIN, -1, 0, 3, i32::MAX];
    let real = [f32::NAN, f32::INFINITY, -1e30, 1e-30, 0.5];
    for (a, b, c, f) in
        (0..625).map(|n| (whole[n % 5], whole[n / 5 % 5], whole[n / 25 % 5], real[n / 125]))
    {
        let mut tiles = Tileset::default();
        let mut layer = TileLayer::new(2, 2, ivec2(16_384, 1)).unwrap();
        layer.set(
            Cell { col: 1, row: 1 },
            tiles.add(TileArt::from(dot).offset(ivec2(b, c))),
            Flips::NONE,
        );
        (layer.offset, layer.parallax) = (ivec2(c, a), vec2(f, -1.0));
        let backdrop =
            Backdrop { offset: ivec2(a, b), drift: vec2(f, f), ..Backdrop::new(dot, vec2(1.0, f)) };

        list.begin(ivec2(c, b), Colour::CLEAR);
        let mut pen = list.world(Depth(a));
        let (at, area) = (ivec2(a, b), Rect::new(a, b, c, a));
        let sprite = Pose::new(dot.anchored(ivec2(c, c)), at).moved(at).turned(c).mirrored(true);
        pen.sprite(sprite.swayed(&|_| c));
        pen.sprite(sprite.scaled(vec2(f, 1.0)).rotated(f, vec2(f, 0.0)).faded(f));
        pen.picture(dot.part(area), at);
        pen.rect_outline(area, Colour::WHITE);
        pen.beam(at, ivec2(b, c), c, Colour::WHITE, Colour::BLACK);
        pen.circle_outline(at, c, Colour::WHITE);
        pen.iris(at, c, Colour::WHITE);
        pen.text("a b", at, TextStyle::PLAIN.scaled(c).wrapped(b).aligned(Align::Right));
        pen.tiles(&layer, &tiles, Ticks(u32::MAX));
        pen.backdrop(&backdrop, Ticks(u32::MAX));
        assert!(list.quad_count() < 200);
        list.to_image();
    }
}
