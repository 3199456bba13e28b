//! Drop shadows, seen on a white background.

use bb_engine::draw::{Colour, Depth};
use bb_engine::prelude::*;
use serde_json::json;

use crate::art::*;

const FLOOR: &str = "..... ..... ..... ..... #####";

fn shaded(world: &World<()>) -> Vec<IVec2> {
    let mut list = blank(80, 80);
    list.begin(IVec2::ZERO, Colour::WHITE);
    list.shadows(world, Depth(0), Colour::BLACK);
    let image = list.to_image();
    let dark = image.enumerate_pixels().filter(|pixel| pixel.2.0 != [255; 4]);
    dark.map(|(x, y, _)| ivec2(x as i32, y as i32)).collect()
}

fn with_body(rows: &str, x: i32, y: i32, down: Dir) -> (World<()>, SpriteId) {
    let mut world = world(rows);
    let id =
        world.spawn(Sprite::new("body", Rect::new(x, y, 10, 10)).with_gravity(down.into()), ());
    (world, id)
}

#[test]
fn a_shadow_shrinks_with_height_and_a_sprite_can_turn_it_off() {
    let sizes = [54, 24, 0].map(|y| shaded(&with_body(FLOOR, 35, y, Dir::Down).0).len());
    assert!(sizes[0] > sizes[1] && sizes[1] > sizes[2] && sizes[2] > 0, "{sizes:?}");
    let (mut world, id) = with_body(FLOOR, 35, 54, Dir::Down);
    world[id].ghost = true;
    assert_eq!(shaded(&world).len(), sizes[0]);
    world[id].look.shadow = false;
    assert_eq!(shaded(&world), []);
}

#[test]
fn a_shadow_lies_only_on_ground_at_brinks_and_on_slopes_in_every_gravity() {
    for down in Dir::ALL {
        for (x, y) in [(11, 35), (35, 11), (35, 35), (43, 43)] {
            let (world, _) = with_body("##.## #...# #...# #.../ ##/##", x + 6, y + 6, down);
            let shadow = shaded(&world);
            assert!(!shadow.is_empty() || [x, y].contains(&35), "{down:?} {x} {y}");
            assert!(shadow.iter().all(|at| world.is_solid(Rect::new(at.x, at.y, 1, 1))));
        }
        let (world, id) = with_body("##### #...# #...# #...# #####", 35, 35, down);
        let (shadow, below) = (shaded(&world), world[id].rect().grown(3).beside(down, 40));
        assert!(!shadow.is_empty() && shadow.iter().all(|&at| below.contains(at)), "{down:?}");
    }
}

#[test]
fn a_shadow_on_a_carrier_darkens_only_the_carriers_own_pixels() {
    let (mut world, id) = with_body(FLOOR, 35, 10, Dir::Down);
    let deck = Layer::new(1);
    world.matrix.block(world[id].layer(), deck);
    let mut raft = Sprite::new("raft", Rect::new(20, 30, 40, 4)).on(deck);
    raft.look.shadow = false;
    world.spawn(raft.with_surface(Surface::Landing), ());

    // Its picture is narrower than the shadow, and than its own box.
    let tags = json!({"frameTags": [{"name": "idle", "from": 0, "to": 0}]});
    let files = with_sheet(Default::default(), "raft", &image("aa aa aa aa"));
    let mut list = list_of(files.with("raft.json", strip(ivec2(2, 4), &[100], tags)), 80, 80);
    list.begin(IVec2::ZERO, Colour::WHITE);
    list.shadows(&world, Depth(0), Colour::BLACK);
    let image = list.to_image();
    let dark: Vec<_> = image.enumerate_pixels().filter(|pixel| pixel.2.0 != [255; 4]).collect();
    assert_eq!(dark.len(), 8);
    assert!(dark.iter().all(|(x, y, _)| (39..41).contains(x) && (30..34).contains(y)));
}
