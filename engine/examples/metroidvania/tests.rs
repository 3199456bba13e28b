//! The game with no window.

use bb_engine::hash;
use bb_engine::input::Replay;
use bb_engine::search::{Puzzle, Search, Settings, Standing, Survey};

use super::*;

/// The search knows only where each prize lies, and nothing of how to get there.
#[derive(Clone)]
struct Keep;

impl Puzzle for Keep {
    type State = World<Quest>;

    fn step(&self, world: &mut World<Quest>, held: Buttons) -> Standing {
        world.step(held);
        match world.events().iter().any(|effect| matches!(effect, Effect::Win(_))) {
            true => Standing::Won,
            false if world.state.wounds > 0 => Standing::Lost,
            false => Standing::Open,
        }
    }

    fn choices(&self, world: &World<Quest>) -> Vec<Buttons> {
        let has = |power| world.state.powers.contains(&power);
        let mut choices = vec![RIGHT.into(), LEFT.into(), RIGHT | JUMP, LEFT | JUMP, Buttons::NONE];
        choices.extend(has(Power::Sword).then_some(Buttons::from(FIRE)));
        choices.extend([LEFT | DASH, RIGHT | DASH].into_iter().filter(|_| has(Power::Dash)));
        choices
    }

    fn survey(&self, world: &World<Quest>) -> Survey {
        let (Quest { room, powers, .. }, at) = (&world.state, self.position(world));
        let mouse = &world[world.find("mouse").unwrap()];
        let case =
            world.find("crate").filter(|_| powers.is_empty()).map(|id| world[id].rect().x / 16);
        let chapter = hash::of(&(room, powers)).0;
        let (goal, rooms_off): (_, u32) = match (powers.len(), room) {
            (0, Room::Hall) | (1, Room::Crypt) | (2, Room::Tower) => ("relic", 0),
            (3, Room::Tower) => ("bell", 0),
            (_, Room::Hall) => ("door", 1),
            _ => ("door", 2),
        };
        // Of the hall's doors, the crypt's is the higher and so the first.
        let mut goals = world.find_all(goal);
        let goal = if powers.len() < 2 { goals.next() } else { goals.last() };
        let way = (world[goal.unwrap()].rect().centre() - at).abs();
        let stages = (3 - powers.len() as u32) * 3 + rooms_off;
        Survey {
            region: hash::of(&(chapter, at / 16, case, world.count_kind("bramble"))).0,
            pose: hash::of(&(at / 4, mouse.vel.as_ivec2(), mouse.facing)).0,
            scene: hash::of(&world.find("needle").map(|id| world.is_animating(id, "slash"))).0,
            chapter,
            distance: stages * 400 + (way.x + 2 * way.y) as u32 / 2,
        }
    }

    fn position(&self, world: &World<Quest>) -> IVec2 {
        world[world.find("mouse").unwrap()].rect().centre()
    }

    fn bytes(&self, world: &World<Quest>) -> usize {
        world.footprint()
    }
}

fn hold(world: &mut World<Quest>, ticks: u32, held: impl Into<Buttons> + Copy) -> Vec<Effect> {
    let step = |_| {
        world.step(held.into());
        world.events().to_vec()
    };
    (0..ticks).flat_map(step).collect()
}

#[test]
fn a_search_rings_the_bell_unhurt_and_its_route_can_be_rolled_back_at_any_tick() {
    let mut search = Search::new(Keep, begin(Quest::default()), Settings::default());
    while search.advance() && search.progress().ticks < 3_000_000 {}
    let stuck =
        || (search.nearest().state.room, Keep.position(&search.nearest()), search.progress());
    let route: Replay = search.route().unwrap_or_else(|| panic!("it got to {:?}", stuck()));
    let mut world = begin(Quest::default());
    let standing = route.ticks().map(|held| Keep.step(&mut world, held)).last();
    assert_eq!(standing, Some(Standing::Won));
    assert_eq!(world.state.powers, [Power::Sword, Power::Dash, Power::WallJump]);
    bb_engine::sync_test(begin(Quest::default()), &route).unwrap();
}

#[test]
fn the_sentry_winds_up_for_half_a_second_and_falls_to_three_blows() {
    let mut world =
        begin(Quest { room: Room::Crypt, powers: vec![Power::Sword], ..Quest::default() });
    let [mouse, sentry] = ["mouse", "sentry"].map(|kind| world.find(kind).unwrap());
    let before = world[sentry].on_screen(Rect::new(-30, -14, 10, 14));
    world.place(mouse, before);
    let mut idle = world.clone();
    assert!(hold(&mut idle, 30, Buttons::NONE).contains(&Effect::Sound("wind_up")));
    assert_eq!(idle.state.wounds, 0);
    hold(&mut idle, 30, Buttons::NONE);
    assert_eq!(idle.state.wounds, 1);

    hold(&mut world, 1, Buttons::NONE);
    for blows in 0..3 {
        assert!(world.is_alive(sentry), "after {blows} blows");
        world.place(
            mouse,
            world[sentry].rect().stand(ivec2(10, 14), Dir::Down).moved(ivec2(-14, 0)),
        );
        hold(&mut world, 15, FIRE);
        hold(&mut world, 1, Buttons::NONE);
    }
    assert!(!world.is_alive(sentry));
}

#[test]
fn no_jump_clears_the_ooze_without_a_dash() {
    let start = begin(Quest { room: Room::Tower, from: Some(Room::Hall), ..Quest::default() });
    for run_up in 0..60 {
        let mut world = start.clone();
        let effects = [hold(&mut world, run_up, LEFT), hold(&mut world, 110, LEFT | JUMP)].concat();
        assert!(effects.contains(&Effect::Sound("squeak")), "after a run of {run_up} ticks");
    }
}

#[test]
fn the_shrine_heals_and_saves_and_a_saved_quest_starts_beside_it() {
    let hurt = Quest { room: Room::Crypt, from: Some(Room::Hall), wounds: 2, powers: Vec::new() };
    let mut world = begin(hurt);
    assert!(hold(&mut world, 30, RIGHT).contains(&Effect::Save));
    let loaded = begin(world.state.clone());
    let [mouse, shrine] = ["mouse", "shrine"].map(|kind| loaded[loaded.find(kind).unwrap()].rect());
    assert!(loaded.state.wounds == 0 && mouse.grown(16).overlaps(shrine));
}

#[test]
fn the_owl_talks_and_holds_the_game_until_he_is_done() {
    let mut arcade = game();
    let tap = |arcade: &mut Arcade<Quest>, key: Key, ticks| {
        arcade.handle(DeviceEvent::Down(key.into()));
        (0..ticks).for_each(|_| arcade.tick());
        arcade.handle(DeviceEvent::Up(key.into()));
        arcade.tick();
    };
    tap(&mut arcade, Key::Enter, 1);
    tap(&mut arcade, Key::Right, 20);
    tap(&mut arcade, Key::Up, 1);
    let held_at = arcade.world().tick();
    tap(&mut arcade, Key::Left, 30);
    assert!(arcade.app().top::<bb_engine::app::Dialogue>().is_some());
    assert_eq!(arcade.world().tick(), held_at);
    arcade.draw().to_image();
    assert_eq!(arcade.take_errors(), []);
}

#[test]
fn it_fits_in_250_lines() {
    assert!(include_str!("main.rs").lines().count() <= 250);
}
