//! Flags, and what a return keeps and gives back. Most rules are tried in each of the four gravities.

use bb_engine::prelude::*;
use hbf::play::{Outcome, Recording};
use hbf::rules::buttons::{ENDLESS_LIVES, INVINCIBLE};
use hbf::rules::{Fate, Hbf};

use crate::scene::*;

const GRAVITIES: [(Dir, &str); 4] =
    [(Dir::Down, "down"), (Dir::Up, "up"), (Dir::Left, "left"), (Dir::Right, "right")];

/// A scene that is written for ordinary gravity, between two walls, and the buttons that go right and left in that.
fn turned((down, name): (Dir, &str), rows: &[&str]) -> (Scene, Button, Button) {
    let rows = Vec::from_iter(rows.iter().map(|row| format!("#{row}#")));
    let cell = |col: usize, row: usize| rows[row].as_bytes()[col] as char;
    let (width, height) = (rows[0].len(), rows.len());
    let lines: Vec<String> = match down {
        Dir::Down => rows.clone(),
        Dir::Up => rows.iter().rev().cloned().collect(),
        Dir::Right => (0..width).map(|x| (0..height).map(|y| cell(x, y)).collect()).collect(),
        Dir::Left => (0..width).map(|x| (0..height).rev().map(|y| cell(x, y)).collect()).collect(),
    };
    let kinds = [
        "H = { kind = 'hero'",
        "F = { kind = 'checkpoint'",
        "x = { kind = 'spike', hides = false",
        "s = { kind = 'spike'",
        "T = { kind = 'trap_door'",
        "S = { kind = 'shield'",
        "O = { kind = 'black_hole', reach = 3",
    ];
    let legend = kinds.map(|kind| format!("{kind}, gravity = '{name}' }}")).join("\n");
    let scene = scene(&legend, &lines.iter().map(String::as_str).collect::<Vec<_>>());
    if down.is_horizontal() { (scene, DOWN, UP) } else { (scene, RIGHT, LEFT) }
}

fn in_each_gravity(rows: &[&str], test: impl Fn(Scene, Button, Button)) {
    for gravity in GRAVITIES {
        println!("gravity {}", gravity.1);
        let (scene, on, back) = turned(gravity, rows);
        test(scene, on, back);
    }
}

/// How far along the floor the hero is, in cells.
fn along(scene: &Scene) -> i32 {
    let centre = scene.hero().rect().centre() / 16 - 1;
    if scene.hero().down().is_horizontal() { centre.y } else { centre.x }
}

fn retry(scene: &mut Scene) -> &mut Scene {
    scene.wait(1).hold(1, RETRY)
}

fn saved(scene: &Scene) -> bool {
    scene.world.events().iter().any(|event| {
        let is_flag = scene.world.get(event.source).is_some_and(|it| it.kind() == "checkpoint");
        is_flag && event.cue.sound.is_some() && event.cue.effect.is_some()
    })
}

#[test]
fn a_flag_at_which_a_waiting_hero_would_die_within_three_seconds_is_not_taken() {
    let open = "............";
    let over_a_gap =
        [open, open, open, "H..F........", "###.########", "###.###...##", "###O########"];
    let on_a_trap_door =
        [open, open, open, "H..F........", "###T########", "###.###...##", "###O########"];
    for rows in [over_a_gap, on_a_trap_door] {
        in_each_gravity(&rows, |mut scene, on, _| {
            for delay in [0, 50, 100, 150] {
                scene.wait(delay).until(on, |scene| along(scene) == 1);
                scene.until(on | JUMP, |scene| along(scene) > 3);
                assert_eq!((scene.world.state.checkpoint, along(retry(&mut scene))), (None, 0));
            }
            assert_eq!(scene.wait(300).deaths(), 0);
        });
    }
}

#[test]
fn a_flag_beside_a_black_hole_is_not_taken_and_the_one_before_it_stays() {
    in_each_gravity(&["............", "H.F.....F.O.", "############"], |mut scene, on, _| {
        scene.until(on, |scene| scene.returns() == 1);
        assert_eq!((along(&scene), scene.wait(600).deaths()), (2, 1));
    });
}

#[test]
fn a_flag_that_becomes_safe_while_he_waits_at_it_is_taken_then() {
    let legend = "T = { kind = 'trap_door', shut = 8, open = 1, wave = 0 }";
    let mut scene = scene(legend, &["......", "@.!...", "##T###"]);
    // He waits on the very edge, where he touches the flag and does not fall with the door.
    scene.until(RIGHT, |scene| scene.hero().rect().right() > 30);
    assert!(scene.wait(20).hero().rect().overlaps(scene.the("checkpoint").rect()));
    assert_eq!(scene.world.state.checkpoint, None);
    scene.until(NONE, |scene| scene.world.state.checkpoint.is_some());
    assert_eq!(retry(&mut scene).wait(180).deaths(), 0);
}

#[test]
fn a_flag_rises_within_a_tenth_of_a_second_and_a_retry_before_then_comes_back_to_it() {
    in_each_gravity(&["......", "H..F..", "######"], |mut scene, on, _| {
        let flag = scene.the("checkpoint").rect();
        scene.until(on, |scene| scene.hero().rect().overlaps(flag));
        assert_eq!(scene.world.state.checkpoint, None);
        assert_eq!(along(scene.clone().hold(1, RETRY)), 3);
        assert!(scene.watch(5, on, saved).contains(&true));
    });
}

#[test]
fn a_flag_under_water_gives_a_full_breath() {
    let mut scene = scene("", &["~~~~~~", "~~~~~~", "~@~~!~", "######"]);
    scene.wait(630).until(RIGHT, |scene| scene.world.state.checkpoint.is_some());
    assert!(scene.world.state.air < Ticks::seconds(1.5));
    assert_eq!(retry(&mut scene).world.state.air, Hbf::FULL_AIR);
}

#[test]
fn he_comes_back_standing_at_the_flag_in_its_gravity_whichever_way_he_fell_when_he_took_it() {
    for fell in [Gravity::Down, Gravity::Up, Gravity::Left, Gravity::Right] {
        in_each_gravity(&[".......", ".......", "H...F..", "#######"], |mut scene, _, _| {
            let (hero, flag) = (scene.world.state.hero, scene.the("checkpoint").clone());
            let size = scene.hero().rect().size();
            scene.world.place(hero, Rect::around(flag.rect().centre(), size));
            scene.world.set_gravity(hero, fell);
            assert!(scene.watch(5, NONE, saved).contains(&true), "{fell:?}");
            for wait in [0, 200] {
                let hero = retry(&mut scene).wait(wait).hero();
                assert_eq!((hero.gravity(), hero.foot()), (flag.gravity(), flag.foot()));
                assert_eq!((hero.rect().size(), hero.on_ground(), hero.tilt()), (size, true, 0.0));
            }
        });
    }
}

#[test]
fn he_comes_back_on_the_ceiling_at_a_flag_there_that_was_not_turned() {
    let legend = "H = { kind = 'hero', gravity = 'up' }";
    for floor in ["########", "........", "~~~~~~~~"] {
        let open = "........";
        let mut scene = scene(legend, &["########", "H...!...", open, open, open, floor]);
        scene.until(RIGHT, saved);
        let hero = retry(&mut scene).wait(200).hero();
        assert_eq!(
            (hero.gravity(), hero.rect().y, hero.rect().x / 16),
            (Gravity::Up, 16, 4),
            "{floor}"
        );
    }
}

#[test]
fn a_flag_over_a_long_fall_a_long_sinking_or_fixed_spikes_is_not_taken() {
    let legend = "x = { kind = 'spike', hides = false }";
    for (fill, depth, end) in
        [("##.....", 70, "##....."), ("##~~~~~", 9, "##~~~~~"), ("##.....", 1, "##xxxxx")]
    {
        let floor = if end.contains('x') { "#######" } else { end };
        let rows = [&["@..!..."][..], &vec![fill; depth], &[end, floor]].concat();
        let mut scene = scene(legend, &rows);
        scene.until(RIGHT, |scene| scene.hero().rect().overlaps(scene.the("checkpoint").rect()));
        assert_eq!(scene.wait(30).world.state.checkpoint, None, "{fill} {end}");
    }
}

#[test]
fn a_weightless_hero_comes_back_weightless_and_the_same_way_up_as_the_flag() {
    let legend =
        "H = { kind = 'hero', gravity = 'none' }\nF = { kind = 'checkpoint', gravity = 'up' }";
    let mut scene = scene(legend, &["######", "H...F.", "......"]);
    scene.until(RIGHT, saved);
    let foot = scene.the("checkpoint").foot();
    let hero = retry(&mut scene).hero();
    assert_eq!((hero.gravity(), hero.down(), hero.foot()), (Gravity::None, Dir::Up, foot));
}

#[test]
fn he_comes_back_on_the_ground_at_a_flag_on_a_slope() {
    let mut scene = scene("", &["......", "...!..", "@../##", "######"]);
    scene.until(RIGHT | JUMP, saved);
    let flag = scene.the("checkpoint").foot();
    let hero = retry(&mut scene).hero();
    assert!(hero.on_ground() && hero.foot().x == flag.x);
}

#[test]
fn passing_over_a_flag_saves_once_raised_or_not_and_each_save_is_shown_and_heard() {
    let open = "............";
    in_each_gravity(
        &[open, open, open, open, "H....F.....k", "############"],
        |mut scene, on, back| {
            for (way, from, keys) in [(on, 2, 0), (back, 8, 1)] {
                scene.until(way, |scene| along(scene) == from);
                let flag = scene.the("checkpoint").rect();
                let seen =
                    scene.watch(45, way | JUMP, |s| (saved(s), s.hero().rect().overlaps(flag)));
                assert_eq!(seen.iter().filter(|tick| tick.0).count(), 1);
                assert!(!seen.iter().any(|tick| tick.1), "he touched it");
                assert_eq!(retry(&mut scene).world.state.keys, keys);
                assert!(!scene.watch(60, NONE, saved).contains(&true));
                scene.hold(60, on);
            }
        },
    );
}

#[test]
fn falling_back_to_an_earlier_flag_takes_it_only_if_he_has_gained_something_since() {
    for (prize, at) in [('.', 6), ('k', 2), ('$', 2), ('+', 2)] {
        let floor = format!("H.F.k.F..{prize}");
        in_each_gravity(&["..........", &floor, "##########"], |mut scene, on, back| {
            scene.hold(90, on).hold(1, JUMP);
            // He is put down past the later flag, as a fall would.
            let (hero, first) = (scene.world.state.hero, scene.the("checkpoint").rect());
            let place = Rect::around(first.centre(), scene.hero().rect().size());
            scene.world.place(hero, place);
            assert_eq!(along(retry(scene.hold(30, back))), at, "{prize}");
            assert_eq!(along(retry(scene.hold(45, on))), 6, "the later flag is always taken");
        });
    }
}

#[test]
fn a_shield_that_was_taken_before_the_flag_is_there_again() {
    in_each_gravity(&["......", "H.S.F.", "######"], |mut scene, on, back| {
        let place = scene.the("shield").rect();
        scene.hold(40, on);
        for _ in 0..2 {
            scene.until(NONE, |scene| !scene.world.state.shield.is_running());
            assert_eq!((retry(&mut scene).count("shield"), scene.the("shield").rect()), (1, place));
            scene.until(back, |scene| scene.world.state.shield == Hbf::FULL_SHIELD);
            scene.hold(40, on);
        }
    });
}

#[test]
fn a_gem_is_his_once_he_has_stood_safely_with_it() {
    in_each_gravity(&[".", "$", ".", "H", "#"], |scene, _, _| {
        for (lands, gems) in [(false, 0), (true, 1)] {
            let mut scene = scene.clone();
            scene.until(JUMP, |scene| scene.world.state.gems == 1);
            retry(scene.wait(if lands { 60 } else { 0 }));
            assert_eq!((scene.world.state.gems, scene.count("gem")), (gems, 1 - gems as usize));
        }
    });
}

#[test]
fn he_has_not_stood_safely_on_a_trap_door_a_hidden_spike_or_by_a_black_hole() {
    let ground = "######";
    for rows in
        [["$.....", "H.....", "T#####"], ["$.....", "Hs....", ground], ["$.....", "H..O..", ground]]
    {
        in_each_gravity(&[&[".....$"][..], &rows, &[ground]].concat(), |mut scene, _, _| {
            let (hero, size) = (scene.world.state.hero, scene.hero().rect().size());
            if scene.count("spike") > 0 {
                scene.until(NONE, |scene| scene.the("spike").layer() == hbf::rules::layers::APART);
                let (spike, down) = (scene.the("spike").rect(), scene.hero().down());
                scene.world.place(hero, spike.stand(size, down));
            }
            let (gem, rect) = (scene.id("gem"), scene.hero().rect());
            scene.world.place(gem, Rect::around(rect.centre(), ivec2(10, 10)));
            assert!(scene.wait(20).hero().on_ground() && scene.world.state.gems == 1);
            assert_eq!(
                (retry(&mut scene).world.state.gems, scene.count("gem")),
                (0, 2),
                "{rows:?}"
            );
        });
    }
}

#[test]
fn a_gem_on_the_sea_bed_is_his_only_when_he_has_air_again() {
    let mut scene = scene("", &["~~~~~", "~@~$~", "#####"]);
    assert_eq!(scene.hold(60, RIGHT).wait(60).world.state.gems, 1);
    assert_eq!(retry(&mut scene).world.state.gems, 0);
}

#[test]
fn a_flag_makes_a_gem_his_where_there_is_nothing_to_stand_on() {
    let legend =
        "H = { kind = 'hero', gravity = 'none' }\nF = { kind = 'checkpoint', gravity = 'none' }";
    let mut scene = scene(legend, &["........", "H.$.F.$.", "........"]);
    scene.until(RIGHT, |scene| scene.world.state.gems == 2);
    assert_eq!((retry(&mut scene).world.state.gems, scene.count("gem")), (1, 1));
    assert_eq!(scene.hero().gravity(), Gravity::None);
}

#[test]
fn an_assist_that_spares_lives_takes_a_lost_run_on_from_the_flag() {
    for assist in [ENDLESS_LIVES, INVINCIBLE] {
        let (mut scene, ..) = turned(GRAVITIES[0], &["H.F......x", "##########"]);
        scene.until(RIGHT, |scene| scene.outcome() == Outcome::Lost);
        scene.hold(1, assist);
        assert_eq!((scene.world.state.fate, along(&scene), scene.deaths()), (Fate::Alive, 2, 3));
    }
}

#[test]
fn a_replay_ends_where_it_is_lost_unless_its_next_tick_spares_lives() {
    let level = level("@\n.").unwrap();
    let end = |text: String| {
        let recording = Recording::parse(&text, "a.replay".as_ref()).unwrap();
        recording.run(&level, |_| Ok::<_, ()>(())).unwrap()
    };
    let lost = end("hbf-replay 1\n999\n1 endless_lives".into());
    let saved = end(format!("hbf-replay 1\n{}\n1 endless_lives", lost.ticks().0));
    assert_eq!([lost.outcome(), saved.outcome()], [Outcome::Lost, Outcome::Playing]);
}
