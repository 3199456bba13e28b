//! A sprite's picture is drawn while any of it is in view, wherever its box is.

use bb_engine::Name;
use bb_engine::draw::{Colour, DrawList, RgbaImage};
use bb_engine::files::Memory;
use bb_engine::prelude::*;
use image::imageops::crop_imm;
use serde_json::json;

use crate::art::*;

/// All that any scene here draws, and the side of the small views that it is cut into.
const WHOLE: Rect = Rect::new(-640, -640, 1280, 1280);
const PIECE: i32 = 64;

/// A `tree` of this size and anchor, and a `seed` of two pixels.
fn sheets(size: IVec2, pivot: IVec2) -> Memory {
    let key = json!({"frame": 0, "bounds": {}, "pivot": {"x": pivot.x, "y": pivot.y}});
    let tags = json!([{"name": "idle", "from": 0, "to": 0}]);
    let meta = json!({"frameTags": tags, "slices": [{"keys": [key]}]});
    let files = with_sheet(Memory::default(), "seed", &image("aa"));
    let files = files.with("seed.json", strip(ivec2(2, 1), &[100], json!({"frameTags": tags})));
    let files = files.with("tree.png", png(&unique(size.x as u32, size.y as u32)));
    files.with("tree.json", strip(size, &[100], meta))
}

fn tall_tree() -> Memory {
    sheets(ivec2(40, 448), ivec2(20, 448))
}

fn planted(kind: &str, down: Dir) -> (World<()>, SpriteId) {
    let mut world = World::new((), TileMap::default(), 0);
    let id = world.spawn(Sprite::new(kind, Rect::new(0, 0, 16, 16)).with_gravity(down.into()), ());
    (world, id)
}

/// Each small view must show just what a view of everything has there.
#[track_caller]
fn assert_no_piece_is_missing(files: Memory, draw: impl Fn(&mut DrawList)) {
    let mut list = list_of(files, WHOLE.w, WHOLE.h);
    let mut shot = |view: Rect| -> RgbaImage {
        list.resize(view.size()).unwrap();
        list.begin(view.min(), Colour::CLEAR);
        draw(&mut list);
        list.to_image()
    };
    let (whole, mut far_pieces) = (shot(WHOLE), 0);
    let along = || (0..WHOLE.w).step_by(PIECE as usize);
    for (x, y) in along().flat_map(|y| along().map(move |x| (x, y))) {
        let view = Rect::new(x, y, PIECE, PIECE).moved(WHOLE.min());
        let wanted = crop_imm(&whole, x as u32, y as u32, PIECE as u32, PIECE as u32).to_image();
        assert!(shot(view) == wanted, "{view:?}");
        let is_far = !view.overlaps(Rect::new(0, 0, 16, 16).grown(128));
        far_pieces += i32::from(is_far && wanted.pixels().any(|pixel| pixel.0[3] > 0));
    }
    assert!(far_pieces > 0, "the scene reaches no further than a usual picture");
}

#[test]
fn a_large_picture_is_whole_with_any_anchor_gravity_and_facing() {
    let shapes = [(ivec2(40, 448), ivec2(20, 448)), (ivec2(9, 9), ivec2(-400, 300))];
    for (size, pivot) in shapes {
        for (down, facing) in Dir::ALL.into_iter().zip([Facing::Left, Facing::Right].repeat(2)) {
            let (mut world, id) = planted("tree", down);
            world[id].facing = facing;
            assert_no_piece_is_missing(sheets(size, pivot), |list| list.sprites(&world));
        }
    }
}

#[test]
fn a_tilted_picture_is_whole() {
    let mut world = world("......# ......# ......#");
    let id = world.spawn(Sprite::new("tree", Rect::new(0, 8, 16, 16)), ());
    world.set_gravity(id, Gravity::Right);
    let is_nearly_upright = (0..99).any(|_| {
        world.fall(id);
        world[id].tilt().abs() <= 0.5
    });
    assert!(is_nearly_upright && world[id].tilt() != 0.0);
    let wide = sheets(ivec2(700, 350), ivec2(350, 350));
    assert_no_piece_is_missing(wide, |list| list.sprites(&world));
}

#[test]
fn a_distorted_picture_is_whole() {
    let sway = Distortion::Sway { amplitude: 20.0, period: Ticks(8), lean: -50.0 };
    let wave = Distortion::Wave { amplitude: 400.0, period: Ticks(8), wavelength: 30.0 };
    for distortion in [sway, wave] {
        let (mut world, id) = planted("tree", Dir::Down);
        world.distort(id, distortion);
        let shrub = sheets(ivec2(8, 48), ivec2(4, 48));
        assert_no_piece_is_missing(shrub, |list| list.sprites(&world));
    }
}

#[test]
fn a_picture_that_the_game_scales_and_moves_is_whole() {
    let (world, _) = planted("tree", Dir::Down);
    assert_no_piece_is_missing(sheets(ivec2(20, 120), ivec2(10, 120)), |list| {
        list.sprites_with(&world, |_, pose| pose.scaled(Vec2::splat(4.0)).moved(ivec2(0, -128)));
    });
}

#[test]
fn a_sprite_out_of_view_can_take_a_look_that_reaches_into_it() {
    let (mut world, id) = planted("seed", Dir::Down);
    let mut list = list_of(tall_tree(), 16, 16);
    let quads = ["seed", "tree"].map(|sheet| {
        world[id].look.sheet = Name::new(sheet);
        list.begin(ivec2(0, -400), Colour::CLEAR);
        list.sprites(&world);
        list.quad_count()
    });
    assert_eq!(quads, [0, 1]);
}

#[test]
fn a_sheet_out_of_view_is_neither_decoded_nor_reported() {
    let (mut world, _) = planted("tree", Dir::Down);
    world.spawn(Sprite::new("unheard_of", Rect::new(0, 0, 16, 16)), ());
    let mut list = list_of(tall_tree(), 16, 16);
    let seen = [100, 0].map(|x| {
        list.begin(ivec2(x, 0), Colour::CLEAR);
        list.sprites(&world);
        (list.sheets.usage().decodes, list.sheets.take_errors().len())
    });
    assert_eq!(seen, [(0, 0), (1, 1)]);
}

#[test]
fn a_younger_sprite_is_in_front_though_it_has_an_older_slot() {
    let (mut world, first) = planted("seed", Dir::Down);
    let spot = world[first].rect();
    let older = world.spawn(Sprite::new("seed", spot), ());
    world.kill(first);
    let younger = world.spawn(Sprite::new("seed", spot), ());
    let mut drawn = Vec::new();
    list_of(tall_tree(), 16, 16).sprites_with(&world, |id, pose| {
        drawn.push(id);
        pose
    });
    assert_eq!(drawn, [older, younger]);
}
