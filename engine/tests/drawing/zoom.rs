//! Zoom, rooms and framing, and the pointer under them.

use bb_engine::arcade::prelude::*;
use bb_engine::draw::{Camera, Darkness, Flips, Light};
use bb_engine::geom::Viewport;
use proptest::prelude::*;

use crate::art::*;

#[test]
fn the_world_is_zoomed_and_the_screen_is_not_whatever_their_order() {
    let mut list = blank(6, 4);
    let picture = picture(&mut list, "ab");
    list.begin_zoomed(ivec2(10, 10), 2.0, Colour::CLEAR);
    let view = list.view();
    assert_eq!((view.size(), list.size()), (ivec2(4, 2), ivec2(6, 4)));
    list.screen(Depth(1)).picture(picture, ivec2(1, 0));
    list.world(Depth(0)).picture(picture, ivec2(11, 10));
    list.screen(Depth(-1)).picture(picture, ivec2(4, 3));
    list.world(Depth(0)).rect(Rect::new(12, 11, 1, 1), ink('z'));
    for _ in 0..2 {
        assert_eq!(seen(&mut list), ".abbb. .aabb. ...zz. ...zzb");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// So tiles have no seams, and the pointer is on what it seems to be on.
    #[test]
    fn each_pixel_shows_the_pixel_of_the_world_that_the_viewport_names(
        zoom in prop_oneof![0.125..4.0_f32, Just(0.5), Just(2.0), Just(16.0)],
        (width, height) in (9..24, 9..24),
        corner in [-40..40, -40..40],
    ) {
        let draw = |list: &mut DrawList| {
            let tile = list.sheets.add_image("", unique(13, 13)).unwrap();
            for (x, y) in (-4..18).flat_map(|x| (-4..18).map(move |y| (x, y))) {
                let flips = Flips { horizontal: x & 1 != 0, vertical: y & 1 != 0, diagonal: x & 2 != 0 };
                list.world(Depth(0)).picture(tile.flipped(flips), ivec2(x, y) * 13);
            }
            let world = World::new((), TileMap::default(), 0);
            let dusk = Darkness { ambient: Colour::hex(0x808080), depth: Depth(1), haze: None };
            list.lights(&world, dusk, Ticks(0), [(ivec2(9, 9), Light::new(Colour::WHITE, 40))]);
            list.to_image()
        };
        let mut zoomed = blank(width, height);
        zoomed.begin_zoomed(corner.into(), zoom, Colour::BLACK);
        let (viewport, view) = (zoomed.viewport(), zoomed.view());
        let mut plain = blank(view.w, view.h);
        plain.begin(view.min(), Colour::BLACK);
        let plain = draw(&mut plain);
        for (x, y, pixel) in draw(&mut zoomed).enumerate_pixels() {
            let point = viewport.to_world(ivec2(x as i32, y as i32));
            let at = (point - view.min()).as_uvec2();
            prop_assert_eq!(pixel, &plain[(at.x, at.y)], "at {}, {}", x, y);
            prop_assert_eq!(viewport.to_world(viewport.to_screen(point)), point);
        }
    }
}

#[test]
fn a_wild_zoom_is_held_to_the_limits() {
    for (zoom, held) in [(f32::NAN, 1.0), (0.0, 0.125), (-3.0, 0.125), (f32::INFINITY, 16.0)] {
        assert_eq!(Viewport::new(IVec2::MAX, ivec2(320, 180), zoom).zoom(), held);
        let mut camera = Camera::new(ivec2(320, 180));
        camera.zoom = zoom;
        (0..200).for_each(|_| camera.follow(IVec2::ZERO));
        assert_eq!(camera.shown_zoom(), held);
    }
}

#[test]
fn a_camera_zooms_about_its_middle_and_stays_in_its_bounds() {
    let mut camera = Camera::new(ivec2(320, 180));
    let bounds = Rect::new(0, 0, 2000, 400);
    camera.bounds = Some(bounds);
    camera.snap(ivec2(500, 300));
    for zoom in [3.0, 1.0, 0.5] {
        camera.zoom = zoom;
        for _ in 0..120 {
            camera.follow(ivec2(500, 300));
            assert_eq!(camera.view().intersection(bounds), Some(camera.view()));
            assert_eq!(camera.view().centre().x, 500);
        }
        assert_eq!(camera.shown_zoom(), zoom);
    }
    assert_eq!(camera.view().size(), ivec2(640, 360));
}

#[test]
fn a_camera_keeps_to_a_room_and_slides_to_the_next() {
    let mut camera = Camera::new(ivec2(320, 180));
    camera.rooms = vec![Rect::new(0, 0, 320, 180), Rect::new(330, 0, 320, 180)];
    camera.snap(ivec2(200, 90));
    let lefts = Vec::from_iter((200..400).map(|x| {
        camera.follow(ivec2(x, 90));
        camera.corner().x
    }));
    assert_eq!((lefts[129], lefts[160], lefts[199]), (0, 330, 330));
    assert!(lefts.windows(2).all(|pair| (0..30).contains(&(pair[1] - pair[0]))));
}

fn arena() -> World<Score> {
    let mut world = World::new(Score(0), TileMap::new(200, 200, 16), 0);
    world.spawn(Sprite::new("hero", Rect::new(1000, 1000, 8, 8)), ());
    world
}

#[test]
fn an_arcade_keeps_two_players_in_view_as_they_part() {
    let mut world = arena();
    world.spawn_with(Sprite::new("hero", Rect::new(1000, 1000, 8, 8)), |me, world| {
        _ = world.move_by(me, ivec2(2, 1) * i32::from(world.tick() < Ticks(200)));
    });
    let mut arcade = Arcade::plain("", world).zoom(2.0).frame("hero");
    assert_eq!(arcade.draw().viewport().zoom(), 2.0);
    arcade.handle(DeviceEvent::Down(Key::Space.into()));
    for _ in 0..300 {
        arcade.tick();
        let view = arcade.draw().view();
        assert!(arcade.world().sprites().all(|(_, hero)| view.contains(hero.rect().centre())));
    }
    assert_eq!(arcade.draw().viewport().zoom(), 0.5);
}

#[test]
fn under_zoom_the_pointer_is_on_what_it_points_at_and_the_hud_keeps_its_size() {
    let huds = [1.0, 3.0, 0.5].map(|zoom| {
        let mut arcade =
            Arcade::plain("", arena()).aiming().follow("hero").zoom(zoom).hud(|_| "HUD");
        arcade.handle(DeviceEvent::Down(Key::Space.into()));
        arcade.tick();
        let frame = arcade.draw().to_image();
        arcade.handle(DeviceEvent::Pointer(ivec2(160 + 60, 90 - 30)));
        arcade.tick();
        let offset = (arcade.world().input().pointer().unwrap() - 1004).as_vec2();
        assert!(offset.distance(vec2(60.0, -30.0) / zoom) < 2.0, "{offset} at {zoom}");
        image::imageops::crop_imm(&frame, 0, 0, 60, 20).to_image()
    });
    assert!(huds[0].pixels().any(|pixel| pixel.0 == [255; 4]));
    assert!(huds[0] == huds[1] && huds[0] == huds[2]);
}

#[test]
fn an_arcade_takes_its_rooms_from_sprites() {
    let mut world = arena();
    world.spawn(Sprite::new("room", Rect::new(990, 900, 320, 180)), ());
    let mut arcade = Arcade::plain("", world).follow("hero").rooms("room");
    assert_eq!(arcade.draw().view(), Rect::new(990, 900, 320, 180));
}
