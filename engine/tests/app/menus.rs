//! An arcade with menus, saves, rooms, dialogue, rewind and recording.

use std::path::Path;

use bb_engine::app::{Dialogue, Go, Menu};
use bb_engine::arcade::prelude::*;
use bb_engine::input::Key::{Down, Enter, Escape, Right};
use bb_engine::input::Mouse;
use bb_engine::store::Folders;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::driver::Driver;

const ANSWER: InputValue = InputValue(0);
/// Longer than a transition, and than the wait for an ending's menu.
const A_WHILE: u32 = 45;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Walk {
    steps: u32,
    answer: Option<i32>,
}

impl Game for Walk {
    type Message = ();
    type Event = Effect;
}

impl Save for Walk {
    const NAME: &str = "walk";
}

/// Each tick to the right is a step. At one of them, `effect` is emitted.
fn walk(state: Walk, at: u32, effect: Effect) -> World<Walk> {
    let mut world = World::new(state, TileMap::default(), 0);
    world.spawn_with(Sprite::unseen("rules"), move |_, world| {
        world.state.answer = world.input().value(ANSWER).or(world.state.answer);
        if world.input().held(RIGHT) {
            world.state.steps += 1;
            if world.state.steps % 100 == at {
                world.emit(effect);
            }
        }
    });
    world
}

fn with_menus(home: impl AsRef<Path>, world: World<Walk>) -> Arcade<Walk> {
    let arcade = Arcade::plain("Walk", world).help("Hold right.").menus("walk");
    arcade.configure(|app| app.saves_in("walk", Folders::within(home.as_ref())))
}

fn race(home: &TempDir) -> Arcade<Walk> {
    with_menus(home, walk(Walk::default(), 20, Effect::Win("Home!")))
}

fn step(arcade: &mut Arcade<Walk>, steps: u32) {
    arcade.app().down(Right).wait(steps - 1).up(Right);
}

/// Chooses a row of the menu on top, counted from 0.
fn choose(arcade: &mut Arcade<Walk>, row: usize) {
    arcade.app().tap(&vec![Down; row]).tap(&[Enter]).wait(A_WHILE);
}

#[test]
fn a_win_is_saved_once_though_its_replay_is_watched() {
    let home = TempDir::new().unwrap();
    let mut arcade = race(&home).on_win(|_, store| {
        store.get_mut::<Walk>().steps += 1;
        "A record"
    });
    arcade.app().wait(20).look("title");
    choose(&mut arcade, 0);
    step(&mut arcade, 20);
    let won = arcade.world().state_hash();
    arcade.app().wait(A_WHILE).look("won");
    choose(&mut arcade, 1);
    assert_eq!(arcade.ending(), None);
    arcade.app().wait(200);
    assert!(arcade.ending().is_some() && arcade.world().state_hash() == won);
    assert_eq!(race(&home).app().context_mut().store.get::<Walk>().steps, 1);
}

#[test]
fn a_key_that_is_rebound_in_the_pause_works_at_once_and_in_the_next_run() {
    let home = TempDir::new().unwrap();
    let mut arcade = race(&home);
    choose(&mut arcade, 0);
    arcade.app().tap(&[Escape]).wait(20).look("pause");
    arcade.app().tap(&[Down, Down, Enter]).wait(20).look("options");
    arcade.app().tap(&[Enter, Down, Enter, Key::L]).wait(20).look("rebinding");
    arcade.app().tap(&[Escape; 3]).tap(&[Key::L, Right]);
    assert_eq!(arcade.world().state.steps, 1);
    assert_eq!(race(&home).app().context_mut().controls().labels(RIGHT), ["L", "D"]);
}

#[test]
fn continue_goes_on_where_the_player_quit_even_in_a_later_round() {
    let home = TempDir::new().unwrap();
    let game = || {
        race(&home).on_restart(|old| {
            walk(Walk { steps: old.state.steps + 80, answer: None }, 20, Effect::Win(""))
        })
    };
    let mut arcade = game();
    choose(&mut arcade, 0);
    step(&mut arcade, 20 + A_WHILE);
    choose(&mut arcade, 0);
    step(&mut arcade, 7);
    arcade.app().close().unwrap();

    let mut again = game();
    choose(&mut again, 0);
    assert_eq!(
        (again.world().state.steps, again.world().state_hash()),
        (107, arcade.world().state_hash())
    );
    assert!(again.app().top::<Menu>().is_some(), "it waits in its pause");
}

#[test]
fn rounds_that_have_been_won_are_not_lost_by_quitting_at_an_ending() {
    let (home, wins) = (TempDir::new().unwrap(), std::rc::Rc::new(std::cell::Cell::new(0)));
    let game = || {
        let wins = wins.clone();
        let count = move |_: &World<Walk>, _: &mut _| wins.replace(wins.get() + 1);
        race(&home).on_win(count).on_restart(|old| {
            walk(Walk { steps: old.state.steps + 80, answer: None }, 20, Effect::Lose(""))
        })
    };
    let mut arcade = game();
    choose(&mut arcade, 0);
    for next in [100, 200] {
        step(&mut arcade, 20 + A_WHILE);
        arcade.app().close().unwrap();
        let ending = arcade.ending();
        arcade = game();
        choose(&mut arcade, 0);
        assert!(ending.is_some() && arcade.ending() == ending);
        arcade.app().wait(A_WHILE);
        choose(&mut arcade, 0);
        assert_eq!((arcade.world().state.steps, wins.get()), (next, 1));
    }
}

#[test]
fn a_restart_goes_no_further_back_than_the_last_save_point() {
    let home = TempDir::new().unwrap();
    let build = |state| walk(state, 5, Effect::Save);
    let mut arcade = with_menus(&home, build(Walk::default())).save_points(build);
    choose(&mut arcade, 0);
    for (steps, back_at) in [(3, 0), (109, 105), (3, 105)] {
        step(&mut arcade, steps);
        arcade.app().tap(&[Escape]);
        choose(&mut arcade, 1);
        assert_eq!(arcade.world().state.steps, back_at);
    }
}

#[test]
fn all_that_is_said_asked_and_opened_in_one_tick_comes_in_turn() {
    let mut world = walk(Walk::default(), 1, Effect::Say("Owl", "Halt."));
    world.spawn_with(Sprite::unseen("owl"), |_, world| {
        if world.input().pressed(RIGHT) {
            world.emit(Effect::Ask(ANSWER, "Which way?", &["Left", "Right"]));
            world.emit(Effect::Say("Owl", "Go on."));
        }
    });
    let mut arcade = Arcade::plain("", world).on_tick(|world, _| match world.events() {
        [] => Go::Stay,
        _ => Go::open(Menu::new("Shop")),
    });
    arcade.app().tap(&[Right]);
    for keys in [&[Enter][..], &[Down, Enter], &[Enter]] {
        assert!(arcade.app().wait(A_WHILE).top::<Dialogue>().is_some());
        arcade.app().tap(keys);
    }
    assert!(arcade.app().top::<Menu>().is_some());
    arcade.app().tap(&[Escape]);
    assert_eq!(arcade.world().state.answer, Some(1));
}

#[test]
fn a_late_shot_does_not_dismiss_an_ending() {
    let mut arcade = Arcade::plain("", walk(Walk::default(), 1, Effect::Lose(""))).aiming();
    arcade.app().tap(&[Right]).click(9, 9);
    assert!(arcade.ending().is_some());
    arcade.app().wait(A_WHILE).click(9, 9);
    assert_eq!(arcade.ending(), None);
}

#[test]
fn a_second_players_key_does_not_pause() {
    let (home, keys) = (TempDir::new().unwrap(), Controls::default().bind(FIRE, [Key::P]));
    let mut arcade = race(&home).players(2).configure(|app| app.keys_of(Player(1), keys));
    choose(&mut arcade, 0);
    arcade.app().down(Key::P);
    assert!(arcade.world().input_of(Player(1)).pressed(FIRE));
}

#[test]
fn what_a_game_binds_twice_does_not_damage_its_settings() {
    let home = TempDir::new().unwrap();
    let controls = bb_engine::arcade::controls().bind(FIRE, [Mouse::Left]);
    let game = || race(&home).controls(controls.clone()).aiming();
    game().app().tap(&[Key::F11]).close().unwrap();
    assert_eq!(game().app().wait(1).notice(), None);
}

#[test]
fn a_bookmark_from_another_version_of_the_game_gives_way_to_the_last_save_point() {
    let home = TempDir::new().unwrap();
    let game = |at| {
        with_menus(&home, walk(Walk::default(), 0, Effect::Save)).save_points(move |state| {
            let mut world = walk(state, 5, Effect::Save);
            world.spawn(Sprite::new("rock", Rect::new(at, 0, 1, 1)), ());
            world
        })
    };
    let mut arcade = game(0);
    choose(&mut arcade, 0);
    step(&mut arcade, 9);
    arcade.app().close().unwrap();
    for (at, steps) in [(0, 9), (1, 5)] {
        let mut again = game(at);
        choose(&mut again, 0);
        assert_eq!((again.world().state.steps, again.app().notice().is_some()), (steps, at == 1));
    }
    let mut anew = game(0);
    choose(&mut anew, 1);
    anew.app().look("erase");
    assert_eq!(anew.app().context().store.get::<Walk>().steps, 5);
    choose(&mut anew, 1);
    assert_eq!((anew.world().state.steps, anew.app().context().store.get::<Walk>().steps), (0, 0));
}

#[test]
fn an_answer_is_in_the_replay_and_is_asked_for_again_after_a_rewind() {
    let (home, question) =
        (TempDir::new().unwrap(), Effect::Ask(ANSWER, "Which way?", &["Left", "Right"]));
    let (file, world) = (home.path().join("a.replay"), walk(Walk::default(), 3, question));
    let mut arcade = Arcade::plain("", world.clone()).rewind(Ticks(600)).record(&file);
    step(&mut arcade, 3);
    arcade.app().wait(A_WHILE).look("question");
    arcade.app().tap(&[Down, Enter]);
    assert_eq!((arcade.world().state.answer, arcade.world().tick()), (Some(1), Ticks(5)));
    arcade.app().down(Key::R).wait(1).up(Key::R).wait(A_WHILE);
    assert!(arcade.world().state.answer.is_none() && arcade.app().top::<Dialogue>().is_some());
    arcade.app().tap(&[Enter]).close().unwrap();

    let mut copy = Arcade::plain("", world).play_back(&file).unwrap();
    copy.app().wait(100);
    assert_eq!(
        (copy.world().state.answer, copy.world().state_hash()),
        (Some(0), arcade.world().state_hash())
    );
}

#[test]
fn a_loss_can_be_rewound_out_of_and_what_a_listener_wrote_is_rewound_too() {
    let count = |world: &mut World<Walk>, event| {
        world.state.steps += u32::from(event == DeviceEvent::Typed('x'))
    };
    let mut arcade = Arcade::plain("", walk(Walk::default(), 9, Effect::Lose("")))
        .rewind(Ticks(600))
        .on_event(count);
    arcade.app().tap(&[Key::Q]).paste("xx");
    step(&mut arcade, 20);
    assert!(arcade.ending().is_some());
    for steps in [8, 7, 6, 5, 4, 3, 2, 2, 0] {
        arcade.app().down(Key::R);
        assert_eq!((arcade.ending(), arcade.world().state.steps), (None, steps));
    }
    arcade.app().up(Key::R).tap(&[Enter]);
    assert_eq!(arcade.world().tick(), Ticks(4), "no card is left to take Enter");
}

#[test]
fn a_change_of_room_keeps_the_state_and_what_is_held_and_changes_the_tune() {
    let mut world = walk(Walk::default(), 99, Effect::Save);
    world.spawn_with(Sprite::unseen("door"), |_, world| {
        if world.state.steps == 4 {
            world.change_room(|world| _ = world.load_text(".\n#", |_, _, _| None));
        }
    });
    let files = bb_engine::files::Memory::default();
    let mut arcade = Arcade::new("", files, world)
        .music_of(|world| ["hall", "cave"][world.room_changes() as usize]);
    assert_eq!(arcade.app().down(Right).context().audio.music(), Some("hall"));
    assert_eq!(arcade.app().wait(4).context().audio.music(), Some("cave"));
    let (world, input) = (arcade.world(), arcade.world().input());
    assert!(
        world.state.steps == 4 && world.count() == 0 && input.held(RIGHT) && !input.pressed(RIGHT)
    );
}
