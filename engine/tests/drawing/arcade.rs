//! An arcade with no window, and the plain ways of drawing that it uses.

use bb_engine::arcade::prelude::*;
use bb_engine::files::Memory;
use serde_json::json;

use crate::art::{blank, image, list_of, png, seen, strip};

fn field(text: &str) -> World<Score> {
    let fox = |world: &mut World<Score>, _, cell| {
        Some(world.spawn(Sprite::standing("fox", cell, 10, 12), Jumper::default()))
    };
    World::from_text(Score(0), text, fox).unwrap()
}

fn fox(world: &World<Score>) -> &Sprite {
    &world[world.find("fox").unwrap()]
}

fn hold(world: &mut World<Score>, ticks: u32, held: impl Into<Buttons> + Copy) {
    (0..ticks).for_each(|_| world.step(held));
}

fn tap(arcade: &mut Arcade<Score>, key: Key) {
    arcade.handle(DeviceEvent::Down(key.into()));
    arcade.handle(DeviceEvent::Up(key.into()));
    arcade.tick();
}

#[test]
fn a_round_waits_for_a_key_stops_at_its_first_ending_and_starts_again_on_enter() {
    let mut world = field("@\n#");
    world.spawn_with(Sprite::unseen("rules"), |_, world| {
        if world.tick() == Ticks(2) {
            world.emit(Effect::Lose("first"));
            world.emit(Effect::Win("second"));
        }
    });
    let mut arcade = Arcade::plain("", world);
    arcade.tick();
    assert_eq!(arcade.world().tick(), Ticks(0));
    (0..5).for_each(|_| tap(&mut arcade, Key::Q));
    assert_eq!((arcade.world().tick(), arcade.ending()), (Ticks(2), Some(Effect::Lose("first"))));
    tap(&mut arcade, Key::Enter);
    assert_eq!((arcade.world().tick(), arcade.ending()), (Ticks(1), None));
    arcade.handle(DeviceEvent::FocusLost);
    arcade.tick();
    assert_eq!(arcade.world().tick(), Ticks(1));
}

#[test]
fn the_key_that_lifts_the_title_types_nothing() {
    let count = |world: &mut World<Score>, event| {
        world.state.0 += u32::from(event == DeviceEvent::Typed('q'));
    };
    let mut arcade = Arcade::plain("", field("@\n#")).on_event(count);
    for _ in 0..3 {
        arcade.handle(DeviceEvent::Down(Key::Q.into()));
        arcade.handle(DeviceEvent::Typed('q'));
        arcade.tick();
    }
    assert_eq!(arcade.world().state, Score(2));
}

#[test]
fn the_camera_keeps_the_followed_sprite_in_view() {
    let world = field(&format!("{}@\n{}", ".".repeat(99), "#".repeat(100)));
    let mut arcade = Arcade::plain("", world).follow("fox");
    assert_eq!(arcade.draw().view().right(), 1600);
    arcade.handle(DeviceEvent::Down(Key::Left.into()));
    (0..500).for_each(|_| arcade.tick());
    let rect = fox(arcade.world()).rect();
    assert!(rect.x < 800 && arcade.draw().view().overlaps(rect));
}

#[test]
fn a_missing_sound_is_reported_but_a_missing_jingle_is_not() {
    let mut world = World::new(Score(0), TileMap::default(), 0);
    world.spawn_with(Sprite::unseen("rules"), |_, world| {
        world.emit(Effect::Sound("ping"));
        world.emit(Effect::Win(""));
    });
    let mut arcade = Arcade::new("", Memory::default(), world);
    tap(&mut arcade, Key::Q);
    let files: Vec<_> = arcade.take_errors().into_iter().map(|error| error.file).collect();
    assert_eq!(files, [std::path::Path::new("sounds/ping.wav")]);
}

#[test]
fn a_tapped_jump_is_lower_than_a_held_one() {
    let height = |held| {
        let mut world = field("@\n#");
        hold(&mut world, held, JUMP);
        let feet = (0..40).map(|_| {
            world.step(Buttons::NONE);
            fox(&world).rect().bottom()
        });
        16 - feet.min().unwrap()
    };
    assert!(height(3) < 32 && height(20) > 48);
}

#[test]
fn a_jump_just_after_a_ledge_counts_and_a_later_one_does_not() {
    for (late, jumps) in [(4, true), (8, false)] {
        let mut world = field("@....\n#");
        hold(&mut world, 2, RIGHT);
        while fox(&world).on_ground() {
            assert!(world.tick() < Ticks(99), "it never leaves the ledge");
            world.step(RIGHT);
        }
        hold(&mut world, late, RIGHT);
        world.step(JUMP);
        assert_eq!(fox(&world).vel.y < 0.0, jumps);
    }
}

#[test]
fn a_sketch_saved_on_windows_is_the_same_and_an_unknown_letter_is_named() {
    let windows = field("\u{feff}.@\r\n##\r\n\r\n");
    assert_eq!(windows.state_hash(), field(".@\n##").state_hash());
    let fault = World::from_text((), "..\n#?", |_, _, _| None).err().unwrap();
    assert_eq!(fault.to_string(), "unknown character '?' in row 2, column 2");
}

#[test]
fn a_tile_map_takes_its_edges_and_slopes_from_the_tags_of_a_sheet() {
    let tags = (0..).zip(["solid", "top", "slope"]);
    let tags: Vec<_> = tags.map(|(n, name)| json!({"name": name, "from": n, "to": n})).collect();
    let json = strip(ivec2(2, 2), &[100; 3], json!({"frameTags": tags}));
    let files = Memory::default().with("g.json", json).with("g.png", png(&image("sstt.r ss..rr")));
    let tiles = TileMap::from_text("...\n/#\\\n###", 2, |c, _| Tile::from_char(c)).unwrap();
    let mut list = list_of(files, 6, 6);
    let sheet = list.sheets.get("g");
    list.world(Depth(0)).tile_map(&tiles, sheet, Ticks(0));
    assert_eq!(seen(&mut list), "...... ...... .rttr. rrssrr ssssss ssssss");
    assert_eq!(list.sheets.take_errors(), []);
}

#[test]
fn plain_drawing_covers_exactly_the_solid_pixels_and_the_boxes() {
    let world = field("@/\\#\n.#..");
    let mut list = blank(64, 32);
    list.world(Depth(0)).tile_shapes(&world.tiles);
    list.boxes(&world);
    for (x, y, pixel) in list.to_image().enumerate_pixels() {
        let dot = Rect::new(x as i32, y as i32, 1, 1);
        let filled = world.is_solid(dot) || fox(&world).rect().overlaps(dot);
        assert_eq!(pixel[3] > 0, filled, "at {x}, {y}");
    }
}

#[test]
fn halves_and_ramps_are_drawn_on_their_solid_pixels_from_their_own_tags_or_from_solid() {
    let art = Vec::from_iter((0..6).map(|y| {
        let ramp = (0..6).map(|x| if x >= 2 * (5 - y) { 'r' } else { '.' });
        format!("ssssss{}{}", if y < 3 { "......" } else { "hhhhhh" }, String::from_iter(ramp))
    }));
    let tags = (0..).zip(["solid", "half", "ramp_1_of_2"]);
    let tags: Vec<_> = tags.map(|(n, name)| json!({"name": name, "from": n, "to": n})).collect();
    let json = strip(ivec2(6, 6), &[100; 3], json!({"frameTags": tags}));
    let files = Memory::default().with("g.json", json).with("g.png", png(&image(&art.join(" "))));
    let mut list = list_of(files, 6, 6);
    let sheet = list.sheets.get("g");
    for shape in Shape::solids().filter(|shape| !matches!(shape, Shape::Slope(_))) {
        let tiles = TileMap::from_text("?", 6, |_, _| Some(Tile::of(shape))).unwrap();
        let letter = match shape {
            Shape::Half(_) => 'h',
            Shape::Ramp(ramp) if (ramp.piece(), ramp.run()) == (0, 2) => 'r',
            _ => 's',
        };
        let solid = |letter| {
            let pixel = |x, y| if shape.is_solid_at(ivec2(x, y), 6) { letter } else { '.' };
            Vec::from_iter((0..6).map(|y| String::from_iter((0..6).map(|x| pixel(x, y))))).join(" ")
        };
        list.begin(IVec2::ZERO, bb_engine::draw::Colour::CLEAR);
        list.world(Depth(0)).tile_map(&tiles, sheet, Ticks(0));
        assert_eq!(seen(&mut list), solid(letter), "{shape:?}");
        list.begin(IVec2::ZERO, bb_engine::draw::Colour::CLEAR);
        list.world(Depth(0)).tile_shapes(&tiles);
        assert_eq!(seen(&mut list), solid('?'), "{shape:?}");
    }
    assert_eq!(list.sheets.take_errors(), []);
}
