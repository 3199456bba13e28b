//! The three bosses: what wounds them, what does not, and how they warn.

use std::collections::BTreeSet;
use std::path::Path;

use hbf::assets::MAPS;
use hbf::level::campaign;
use hbf::play::{Play, Recording};
use hbf::rules::buttons::{self, INVINCIBLE};
use hbf::rules::harm::{hits_left, hurt};
use hbf::rules::{Cause, Fate, layers};
use hbf::view::{self, View};

use crate::scene::*;

const BOSSES: [(&str, &str); 3] = [("mummy_king", "23"), ("iron_mole", "24"), ("baron", "25")];

/// A room of one screen with a boss in it. `things` are characters, each with its column and row.
fn room(boss: &str, phase: u32, legend: &str, things: &[(char, usize, usize)]) -> Scene {
    let mut rows = vec![vec!['.'; 28]; 15];
    (rows[0], rows[14]) = (vec!['#'; 28], vec!['#'; 28]);
    rows[if boss == "baron" { 7 } else { 13 }][16] = 'B';
    things.iter().for_each(|&(thing, col, row)| rows[row][col] = thing);
    let rows = Vec::from_iter(rows.into_iter().map(String::from_iter));
    let legend = format!("B = {{ kind = '{boss}', phase = {phase} }}\n{legend}");
    scene(&legend, &Vec::from_iter(rows.iter().map(String::as_str)))
}

fn every_phase() -> impl Iterator<Item = (&'static str, u32, Scene)> {
    let phases = BOSSES.into_iter().flat_map(|(boss, _)| (1..=3).map(move |phase| (boss, phase)));
    phases.map(|(boss, phase)| (boss, phase, room(boss, phase, "", &[('@', 7, 13)])))
}

fn tag(scene: &Scene, boss: &str) -> &'static str {
    scene.world.animation(scene.id(boss)).map_or("", |playing| playing.tag)
}

fn left(scene: &Scene, boss: &str) -> i32 {
    hits_left(&scene.world, scene.id(boss))
}

/// The tags that he plays until he is wounded, while the hero stands by.
fn until_wounded(scene: &mut Scene, boss: &str) -> Vec<&'static str> {
    let mut tags = Vec::new();
    while left(scene, boss) == 2 {
        assert!(tags.len() < 1500, "he was never wounded");
        tags.push(tag(scene, boss));
        scene.hold(1, INVINCIBLE);
    }
    tags.dedup();
    tags
}

#[test]
fn arrows_stomps_and_a_shield_wound_no_boss() {
    for (boss, phase, mut scene) in every_phase() {
        for tick in 0..900 {
            let id = scene.id(boss);
            hurt(&mut scene.world, id, [Cause::Arrow, Cause::Stomp, Cause::Shield][tick % 3]);
            scene.hold(1, INVINCIBLE | [SHOOT, JUMP][tick / 20 % 2]);
        }
        assert_eq!(left(&scene, boss), 2, "{boss} {phase}");
    }
}

#[test]
fn every_phase_kills_a_hero_who_stands_still_but_not_in_its_first_two_seconds() {
    for (boss, phase, mut scene) in every_phase() {
        let ticks = scene.until(NONE, |scene| scene.world.state.fate == Fate::Dying);
        assert!((120..900).contains(&ticks), "{boss} {phase}: {ticks}");
    }
}

#[test]
fn each_attack_follows_a_tell_of_half_a_second_that_is_seen_and_heard() {
    let tells = [
        ("mummy_king", "raise", "slam"),
        ("mummy_king", "paw", "charge"),
        ("mummy_king", "crouch", "leap"),
        ("iron_mole", "rev", "charge"),
        ("iron_mole", "load", "lob"),
        ("iron_mole", "rumble", "erupt"),
        ("baron", "aim", "lunge"),
    ];
    let mut seen = BTreeSet::new();
    for (boss, _, mut scene) in every_phase() {
        let (mut before, mut lasted, mut was_heard) = ("", 0, false);
        for _ in 0..900 {
            let now = tag(scene.hold(1, INVINCIBLE), boss);
            lasted += 1;
            if now == before {
                continue;
            }
            if let Some(tell) = tells.iter().find(|it| (it.0, it.2) == (boss, now)) {
                assert!(
                    before == tell.1 && lasted >= 30 && was_heard,
                    "{tell:?}: {before} {lasted}"
                );
                seen.insert(tell);
            }
            let mut events = scene.world.events().iter();
            was_heard = events.any(|it| it.source == scene.id(boss) && it.cue.sound.is_some());
            (before, lasted) = (now, 0);
        }
    }
    assert_eq!(seen.len(), tells.len(), "{seen:?}");
}

#[test]
fn what_falls_lands_on_a_mark_and_a_burr_is_held_up_before_it_is_thrown() {
    let mut seen = BTreeSet::new();
    for (boss, phase) in [("mummy_king", 1), ("iron_mole", 1), ("baron", 2)] {
        let mut scene = room(boss, phase, "", &[('@', 7, 10), ('=', 7, 11)]);
        let mut shots = Vec::new();
        for _ in 0..900 {
            let world = &scene.hold(1, INVINCIBLE).world;
            let all = world
                .find_all("boss_shot")
                .map(|id| (id, world.animation(id).unwrap(), world[id].rect()));
            let before = std::mem::replace(&mut shots, Vec::from_iter(all));
            for &(_, shot, place) in before.iter().filter(|it| !world.is_alive(it.0)) {
                let mut marks = before.iter().filter(|it| it.1.tag == "mark" && it.1.age.0 >= 45);
                if ["stone", "slag"].contains(&shot.tag) {
                    assert!(marks.any(|it| it.2.grown(12).overlaps(place)), "{}", shot.tag);
                    seen.insert(shot.tag);
                }
            }
            if shots.iter().any(|it| it.1.tag == "burr" && it.1.age.0 == 0) {
                let thrower = world.animation(world.find(boss).unwrap()).unwrap();
                assert!(thrower.tag == "throw" && thrower.age.0 >= 30);
                seen.insert("burr");
            }
        }
    }
    assert_eq!(Vec::from_iter(seen), ["burr", "slag", "stone"]);
}

#[test]
fn the_king_charges_under_a_crusher_which_wounds_him_and_breaks() {
    let mut scene = room("mummy_king", 1, "c = 'crusher'", &[('@', 5, 13), ('c', 1, 8)]);
    assert!(until_wounded(&mut scene, "mummy_king").ends_with(&["paw", "charge", "dazed"]));
    assert_eq!(scene.count("crusher"), 0);
}

#[test]
fn the_king_hops_a_titan_unless_he_is_stuck_or_flinching() {
    let start = room("mummy_king", 2, "t = 'titan'", &[('@', 5, 13), ('t', 1, 13)]);
    let mut scene = start.clone();
    scene.until(INVINCIBLE, |scene| tag(scene, "mummy_king") == "hop");
    let hopped = scene.ticks().0;
    assert_eq!(left(scene.hold(50, INVINCIBLE), "mummy_king"), 2);

    let mut scene = start;
    let king = scene.hold(hopped - 5, INVINCIBLE).id("mummy_king");
    hurt(&mut scene.world, king, Cause::Stomp);
    assert_eq!(until_wounded(&mut scene, "mummy_king"), ["flinch"]);
    assert_eq!(scene.count("titan"), 0);
}

#[test]
fn an_arrow_makes_the_king_flinch_only_in_his_face() {
    for jumps in [false, true] {
        let mut scene = room("mummy_king", 2, "", &[('@', 7, 13)]);
        scene.until(NONE, |scene| tag(scene, "mummy_king") == "walk");
        scene.hold(5, if jumps { JUMP.into() } else { NONE }).hold(1, SHOOT);
        assert_eq!(tag(scene.wait(30), "mummy_king") == "flinch", jumps);
    }
}

#[test]
fn a_spring_throws_the_king_into_spikes_which_break() {
    let things = [('@', 7, 13), ('s', 8, 13), ('v', 6, 1), ('v', 7, 1), ('v', 20, 1)];
    let mut scene =
        room("mummy_king", 3, "v = { kind = 'spike', gravity = 'up', hides = false }", &things);
    assert!(until_wounded(&mut scene, "mummy_king").ends_with(&["leap", "sprung"]));
    assert_eq!(scene.count("spike"), 1);
}

#[test]
fn the_mole_gulps_a_bomb_which_wounds_it_only_if_it_is_lit() {
    for lit in [false, true] {
        let mut scene = room("iron_mole", 1, "b = 'bomb'", &[('@', 5, 13), ('b', 9, 13)]);
        scene.until(NONE, |scene| tag(scene, "iron_mole") == "rev");
        let bomb = scene.id("bomb");
        scene.hold(1, if lit { SHOOT.into() } else { NONE }).hold(130, INVINCIBLE);
        assert!(!scene.world.is_alive(bomb));
        assert_eq!(left(&scene, "iron_mole"), 2 - i32::from(lit));
    }
}

#[test]
fn a_laser_wounds_the_mole_only_while_a_crate_has_jammed_it_and_its_back_can_be_stood_on() {
    let mut scene = room("iron_mole", 2, "c = 'crate'", &[('@', 8, 13), ('c', 9, 13)]);
    let mole = scene.id("iron_mole");
    while tag(&scene, "iron_mole") != "jammed" {
        hurt(&mut scene.world, mole, Cause::Laser);
        assert!(scene.wait(1).ticks().0 < 600);
    }
    assert_eq!((left(&scene, "iron_mole"), scene.count("crate")), (2, 0));
    scene.hold(25, RIGHT | JUMP).wait(20);
    assert_eq!(scene.hero().carrier().and_then(|deck| scene.world.owner(deck)), Some(mole));
    hurt(&mut scene.world, mole, Cause::Laser);
    assert_eq!(left(&scene, "iron_mole"), 1);
}

#[test]
fn the_mole_comes_up_under_the_hero_and_is_wounded_by_molten_metal_that_it_stays_in() {
    let mut scene = room("iron_mole", 3, "", &[('@', 7, 13)]);
    scene.until(INVINCIBLE, |scene| tag(scene, "iron_mole") == "cool");
    assert!((scene.the("iron_mole").foot().x - scene.hero().foot().x).abs() < 4.0);
    let mole = scene.id("iron_mole");
    let burnt = (1..60).find(|_| {
        hurt(&mut scene.world, mole, Cause::Burned);
        left(scene.hold(1, INVINCIBLE), "iron_mole") == 1
    });
    assert!(burnt.is_some_and(|ticks| ticks > 10));
}

#[test]
fn the_baron_pops_bubbles_until_his_needle_is_stuck_and_then_one_catches_him() {
    let source = "S = { kind = 'bubble_source', interval = 0.5 }";
    let mut scene = room("baron", 1, source, &[('@', 7, 13), ('S', 14, 13)]);
    let mut jabs = scene.watch(400, INVINCIBLE, |scene| {
        scene.world.find_all("boss_part").any(|id| scene.world.is_animating(id, "needle_jab"))
    });
    jabs.retain(|&jabs| jabs);
    assert!(!jabs.is_empty() && left(&scene, "baron") == 2);

    let mut scene = room("baron", 1, source, &[('@', 7, 13), ('S', 8, 13)]);
    assert!(until_wounded(&mut scene, "baron").ends_with(&["lunge", "stuck"]));
    assert_eq!(scene.count("bubble_source"), 0);
}

#[test]
fn a_shell_stuns_the_baron_only_from_behind() {
    let legend = "S = 'bubble_source'\nL = 'cannon'\nR = { kind = 'cannon', facing = 'left' }";
    let things = |cannon| [('@', 7, 13), ('S', 16, 13), cannon];
    let mut scene = room("baron", 2, legend, &things(('L', 0, 11)));
    assert!(!scene.watch(900, INVINCIBLE, |scene| tag(scene, "baron")).contains(&"dizzy"));
    let mut scene = room("baron", 2, legend, &things(('R', 27, 11)));
    assert_eq!(until_wounded(&mut scene, "baron").last(), Some(&"dizzy"));
}

#[test]
fn a_black_hole_holds_the_baron_who_lunges_into_it_and_does_not_swallow_him() {
    let legend = "S = 'bubble_source'\nO = { kind = 'black_hole', reach = 2 }";
    let mut scene = room("baron", 3, legend, &[('@', 7, 13), ('O', 10, 11), ('S', 10, 13)]);
    assert!(until_wounded(&mut scene, "baron").ends_with(&["lunge", "spun"]));
    assert_eq!((scene.count("baron"), scene.count("black_hole")), (1, 0));
}

/// A boss level's gold route, as it stands just after each wound.
fn wounds(boss: &str, number: &str) -> Vec<Play> {
    let level = campaign::level(number).unwrap();
    let file = Path::new("solutions").join(&level.file).with_extension("gold.replay");
    let mut wounds = Vec::new();
    let each_tick = |play: &Play| {
        let reels =
            |id| play.world.animation(id).is_some_and(|it| it.tag == "hurt" && it.age.0 == 1);
        wounds.extend(play.world.find_all(boss).any(reels).then(|| play.clone()));
        Ok::<_, ()>(())
    };
    Recording::load(&MAPS, &file).unwrap().run(&level, each_tick).unwrap();
    wounds
}

#[test]
fn a_checkpoint_gives_back_the_whole_of_the_phase_and_none_that_was_won() {
    for (boss, number) in BOSSES {
        let wounds = wounds(boss, number);
        let after_retry = wounds.into_iter().map(|mut play| {
            play.step(RETRY);
            assert_eq!(play.world.count_kind("boss_shot"), 0);
            play.world.find_all(boss).map(|id| hits_left(&play.world, id)).sum::<i32>()
        });
        assert_eq!(Vec::from_iter(after_retry), [7, 7, 5, 5, 3, 3, 3], "{boss}");
    }
}

#[test]
fn no_enemy_strays_over_a_flag_toward_the_next_room_however_long_the_hero_takes() {
    // A spawner starts as the phase is won. On the gold route that is when a mummy gets by the titan.
    for (boss, number, wound) in [("mummy_king", "23", 1), ("iron_mole", "24", 3)] {
        let mut play = wounds(boss, number).swap_remove(wound);
        let mut strays = BTreeSet::new();
        for _ in 0..40 * 60 {
            play.step(INVINCIBLE);
            let world = &play.world;
            strays.extend(
                ["mummy", "blob"]
                    .into_iter()
                    .flat_map(|kind| world.find_all(kind))
                    .map(|id| world[id].serial()),
            );
            for flag in world.find_all("checkpoint").map(|id| world[id].rect()) {
                assert_eq!(world.first_at(flag, layers::ENEMY), None, "{boss}, at {flag:?}");
            }
        }
        assert!(strays.len() > usize::from(boss == "mummy_king"), "{boss}: none was made");
    }
}

#[test]
fn the_hud_shows_what_is_left_of_the_phase_and_the_phases_to_come() {
    let (level, mut list) = (campaign::level("23").unwrap(), view::draw_list());
    let widths = Vec::from_iter(wounds("mummy_king", "23").into_iter().map(|play| {
        View::new(&level, &play, &mut list.sheets).unwrap().draw(
            &play,
            &buttons::controls(),
            &mut list,
        );
        let image = list.to_image();
        let is_red =
            |&x: &u32| matches!(image.get_pixel(x, 262).0, [0xf5, 0x30, ..] | [0xa8, 0x17, ..]);
        (0..480).filter(is_red).count()
    }));
    assert!(widths.is_sorted_by(|a, b| a > b) && widths.last() == Some(&0), "{widths:?}");
}

#[test]
fn a_level_with_no_boss_has_no_animations_in_play() {
    let has_clips =
        |number| campaign::level(number).unwrap().world(0).clips.get("baron", "aim").is_some();
    assert_eq!(["1", "25"].map(has_clips), [false, true]);
}
