//! A sprite's rotation, scale, tint and flash, tweens, and floating text.

use std::f32::consts::FRAC_PI_2;

use bb_engine::arcade::prelude::*;
use bb_engine::files::Memory;

use crate::art::*;

fn scene(rect: Rect, gravity: Gravity) -> (World<()>, SpriteId) {
    let mut world = World::new((), TileMap::default(), 0);
    let id = world.spawn(Sprite::new("tile", rect).with_gravity(gravity), ());
    (world, id)
}

fn drawn(world: &World<()>) -> DrawList {
    let mut list = list_of(with_sheet(Memory::default(), "tile", &image("ab cd")), 4, 4);
    list.sprites(world);
    list
}

fn shown(world: &World<()>) -> String {
    seen(&mut drawn(world))
}

#[test]
fn a_sprite_rotates_about_its_middle_and_stretches_from_its_feet_in_each_gravity() {
    for (gravity, rotated, stretched) in [
        (Gravity::Down, ".... .ca. .db. ....", ".ab. .cd. .cd. ...."),
        (Gravity::Up, ".... .bd. .ac. ....", ".... .dc. .dc. .ba."),
        (Gravity::Left, ".... .dc. .ba. ....", ".... .cca .ddb ...."),
    ] {
        let (mut world, id) = scene(Rect::new(1, 1, 2, 2), gravity);
        let (plain, hash) = (shown(&world), world.state_hash());
        world.style(id).rotation(FRAC_PI_2);
        assert_eq!(shown(&world), rotated);
        world.style(id).reset().scale(vec2(1.0, 2.0));
        assert_eq!((shown(&world).as_str(), world.state_hash()), (stretched, hash));
        world.style(id).reset();
        assert_eq!(shown(&world), plain);
    }
}

#[test]
fn a_flash_covers_a_tint_and_wears_off_and_a_clone_keeps_its_moment() {
    let (mut world, id) = scene(Rect::new(0, 0, 2, 2), Gravity::Down);
    let pixel = |world: &World<()>| drawn(world).to_image()[(0, 0)].0;
    world.step(Buttons::NONE);
    world.style(id).tint(Colour::hex(0xff0000)).flash(Colour::WHITE, Ticks(4));
    let (early, mut greens) = (world.clone(), Vec::new());
    for _ in 0..5 {
        greens.push(pixel(&world)[1]);
        world.step(Buttons::NONE);
    }
    assert!(greens.is_sorted_by(|a, b| a > b), "{greens:?}");
    assert_eq!([pixel(&early), pixel(&world)], [[255; 4], [b'a', 0, 0, 255]]);
}

#[test]
fn a_sprite_that_is_scaled_into_view_is_drawn_and_its_style_dies_with_it() {
    let (mut world, id) = scene(Rect::new(60, 4, 2, 2), Gravity::Down);
    world.style(id).scale(Vec2::splat(100.0));
    assert_eq!(shown(&world), "cccc cccc cccc cccc");
    world.kill(id);
    world.style(id).scale(Vec2::splat(100.0));
    world.spawn(Sprite::new("tile", Rect::new(0, 0, 2, 2)), ());
    assert_eq!(shown(&world), "ab.. cd.. .... ....");
}

#[test]
fn each_ease_goes_from_its_start_to_its_end_with_no_jump() {
    use Ease::*;
    let plain = [Linear, QuadIn, QuadOut, QuadInOut, CubicIn, CubicOut, CubicInOut, SineInOut];
    for ease in plain.into_iter().chain([BackIn, BackOut, ElasticOut, BounceOut]) {
        let way = Vec::from_iter((0..=1000).map(|time| ease.at(time as f32 / 1000.0)));
        assert_eq!([way[0], way[1000]], [0.0, 1.0]);
        assert!(way.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{ease:?}");
        assert_eq!(way.is_sorted(), plain.contains(&ease), "{ease:?}");
    }
    let lap = Tween::new(0.0, 8.0, Ticks(4));
    assert_eq!([lap, lap.looping(), lap.ping_pong()].map(|it| it.at(Ticks(5))), [8.0, 2.0, 6.0]);
    assert!(lap.is_done(Ticks(4)) && !lap.is_done(Ticks(3)) && !lap.looping().is_done(Ticks(9)));
}

#[test]
fn a_number_floats_up_from_its_point_at_one_size_under_any_zoom_and_goes() {
    let inks = [1.0, 2.0].map(|zoom| {
        let mut world = World::new(Score(0), TileMap::default(), 0);
        world.spawn_with(Sprite::unseen("rules"), |_, world| {
            if world.tick() == Ticks(1) {
                world.emit(Effect::Number(42, vec2(50.0, 50.0), Colour::WHITE));
            }
        });
        let mut arcade = Arcade::plain("", world).zoom(zoom);
        arcade.handle(DeviceEvent::Down(Key::Space.into()));
        let [first, later, last] = [1, 15, 30].map(|ticks| {
            (0..ticks).for_each(|_| arcade.tick());
            let frame = arcade.draw().to_image();
            let white = frame.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [255; 4]);
            Vec::from_iter(white.map(|(x, y, _)| vec2(x as f32, y as f32)))
        });
        assert!(first[0].distance(Vec2::splat(50.0 * zoom)) < 14.0);
        assert!(later[0].y < first[0].y - 8.0 && last.is_empty());
        first.len()
    });
    assert_eq!(inks[0], inks[1]);
}
