//! The example `survivors`, played with no window.

#[path = "../examples/survivors.rs"]
#[allow(dead_code, reason = "`main` opens a window")]
mod game;

use bb_engine::app::Dialogue;
use bb_engine::arcade::prelude::*;
use bb_engine::input::{PadAxis, PadEvent, PadId};
use bb_engine::sync_test;
use game::Night;

fn started(mut arcade: Arcade<Night>) -> Arcade<Night> {
    tap(&mut arcade, Key::Space);
    arcade
}

fn tap(arcade: &mut Arcade<Night>, key: Key) {
    arcade.handle(DeviceEvent::Down(key.into()));
    arcade.handle(DeviceEvent::Up(key.into()));
    arcade.tick();
}

fn nearest_imp(world: &World<Night>) -> Option<IVec2> {
    let witch = world[world.find("witch")?].rect().middle();
    let imps = world.swarms[world.state.imps].members().map(|imp| imp.at);
    imps.min_by_key(|imp| imp.distance_squared(witch) as u32).map(|imp| imp.as_ivec2())
}

/// Points the mouse at the nearest imp, and takes the second gift of each menu, up to a tick.
fn play(arcade: &mut Arcade<Night>, until: Ticks) {
    for _ in 0..until.0 * 2 {
        if arcade.app().top::<Dialogue>().is_some() {
            (0..120).for_each(|_| arcade.tick());
            [Key::Down, Key::Enter].into_iter().for_each(|key| tap(arcade, key));
        } else if arcade.world().tick() < until {
            let viewport = arcade.draw().viewport();
            let imp = nearest_imp(arcade.world()).unwrap_or_default();
            arcade.handle(DeviceEvent::Pointer(viewport.to_screen(imp)));
            arcade.tick();
        }
    }
    assert_eq!(arcade.world().tick(), until);
}

#[test]
fn a_round_with_a_mouse_and_a_level_up_is_recorded_replayed_and_rewound() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("night.replay");
    let mut arcade = started(game::arcade().unwrap().record(&file));
    play(&mut arcade, Ticks(400));
    let early = arcade.world().clone();
    play(&mut arcade, Ticks(900));
    let (night, hash) = (arcade.world().state.clone(), arcade.world().state_hash());
    assert!(night.level > early.state.level && night.taken == [0, night.level, 0, 0]);
    assert!(arcade.take_errors().is_empty());

    tap(&mut arcade, Key::Space);
    arcade.handle(DeviceEvent::FocusLost);
    let mut watched = game::arcade().unwrap().play_back(&file).unwrap();
    (0..900).for_each(|_| watched.tick());
    assert_eq!(watched.world().state_hash(), hash);

    let mut past = game::arcade().unwrap().world().clone();
    let inputs = arcade.replay().inputs();
    tap(&mut arcade, Key::Space);
    arcade.handle(DeviceEvent::Down(Key::R.into()));
    while arcade.world().tick() > Ticks(400) {
        let before = arcade.world().tick();
        arcade.tick();
        assert!(arcade.world().tick() < before);
    }
    inputs.take(arcade.world().tick().0 as usize).for_each(|input| past.step(input));
    assert_eq!(arcade.world().state_hash(), past.state_hash());
    assert!(arcade.world().state.level < night.level);
}

#[test]
fn a_pad_joins_as_a_second_witch_who_aims_by_its_stick_and_both_stay_in_view() {
    let mut arcade = started(game::arcade().unwrap());
    let pad = |event| DeviceEvent::Pad(PadId(0), event);
    arcade.handle(pad(PadEvent::Down(Pad::Left)));
    arcade.handle(pad(PadEvent::Axis(PadAxis::RightY, i16::MIN)));
    arcade.handle(DeviceEvent::Down(Key::D.into()));
    (0..150).for_each(|_| arcade.tick());
    let (viewport, world) = (arcade.draw().viewport(), arcade.world());
    assert_eq!(world.count_kind("witch"), 2);
    assert!(world.find_all("witch").all(|id| viewport.view().contains(world[id].rect().centre())));
    assert!(viewport.zoom() < 1.5);
    assert!(world.swarms[world.state.stars].members().any(|star| star.vel.y < -3.9));
    sync_test(game::arcade().unwrap().world().clone(), arcade.replay()).unwrap();
}

/// Plays to an ending with no arcade, and gives it with the most imps that there were.
fn night(is_aiming: bool) -> (Effect, usize) {
    let (mut world, mut most) = (game::arcade().unwrap().world().clone(), 0);
    loop {
        assert!(world.tick() < Ticks::seconds(180.0), "dawn never comes");
        let mut input = PlayerInput::default();
        if is_aiming {
            // Each peer may answer a menu, and only what is owed is given.
            let gift = [0, 2, 1][world.state.level as usize % 3];
            input = input.with_value(InputValue(0), gift);
            input.pointer = nearest_imp(&world);
        }
        world.step(input);
        most = most.max(world.swarms[world.state.imps].len());
        let is_end = |effect: &&Effect| matches!(effect, Effect::Win(_) | Effect::Lose(_));
        if let Some(&ending) = world.events().iter().find(is_end) {
            assert!(world.state.taken.iter().sum::<u32>() <= world.state.level);
            return (ending, most);
        }
    }
}

#[test]
fn a_witch_who_aims_lives_through_five_thousand_imps_and_an_idle_one_does_not() {
    assert!(matches!(night(false).0, Effect::Lose(_)));
    assert_eq!(night(true), (Effect::Win("Dawn!"), 5000));
}

#[test]
fn a_star_that_pierces_hurts_an_imp_once() {
    for way in [Vec2::X, Vec2::NEG_Y, Vec2::ONE.normalize()] {
        let mut world = game::arcade().unwrap().world().clone();
        let Night { imps, stars, .. } = world.state;
        let witch = world.find("witch").unwrap();
        let at = world[witch].rect().middle();
        while let Some(tomb) = world.find("tomb") {
            world.kill(tomb);
        }
        world.kill(witch);
        world.swarms[imps].spawn(Member::new(at, Vec2::ZERO).with_value(100));
        world.swarms[stars].spawn(Member::new(at - way * 12.0, way * 4.0).with_value(3));
        (0..8).for_each(|_| world.step(Buttons::NONE));
        assert_eq!(world.swarms[stars].members().next().map(|star| star.value), Some(2));
    }
}
