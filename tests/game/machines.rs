//! Hovers, titans and flames, and what the three types of enemy die of.

use bb_engine::prelude::*;
use hbf::rules::Cause;
use hbf::rules::harm::hurt;

use crate::scene::*;

fn kind(name: &str) -> String {
    format!("x = '{name}'\nm = {{ kind = 'mummy', jumps = false }}")
}

/// The animations that a kind plays in turn.
pub fn plays(scene: &mut Scene, kind: &str, ticks: u32) -> Vec<&'static str> {
    let mut seen = scene.watch(ticks, NONE, |scene| scene.the(kind).look.animation.as_str());
    seen.dedup();
    seen
}

fn span(scene: &mut Scene, ticks: u32, of: impl Fn(&Scene) -> i32) -> (i32, i32) {
    let seen = scene.watch(ticks, NONE, of);
    (*seen.iter().min().unwrap(), *seen.iter().max().unwrap())
}

#[test]
fn a_machine_takes_three_arrows_and_explodes() {
    for name in ["hover", "droid", "eye"] {
        let mut scene = scene(&kind(name), &["@.....x#", "########"]);
        for _ in 0..2 {
            scene.hold(1, SHOOT).until(NONE, |scene| scene.count("arrow") == 0);
            assert_eq!(scene.wait(5).count(name), 1, "{name}");
        }
        scene.hold(1, SHOOT).until(NONE, |scene| scene.count("arrow") == 0);
        assert_eq!((scene.count(name), scene.showed("explosion")), (0, true), "{name}");
    }
}

#[test]
fn a_stomp_bounces_off_a_machine_and_does_it_no_harm() {
    for name in ["hover", "droid", "eye"] {
        let mut scene = scene(&kind(name), &["#@#", "#.#", "#x#", "###"]);
        let rising = scene.watch(90, NONE, |scene| scene.hero().vel.y < 0.0);
        assert!(rising.windows(2).filter(|pair| pair == &[false, true]).count() >= 3, "{name}");
        assert_eq!(scene.count(name), 1);
    }
}

#[test]
fn nothing_harms_an_indestructible_enemy() {
    use Cause::*;
    for name in ["titan", "flame", "spike"] {
        let mut scene = scene(&kind(name), &["......", "@#..x.", "######"]);
        let id = scene.id(name);
        for cause in [Arrow, Stomp, Shield, Crushed, Laser, Blast, Burned].repeat(4) {
            hurt(&mut scene.world, id, cause);
        }
        assert_eq!(scene.wait(1).count(name), 1, "{name}");
    }
}

#[test]
fn a_hover_floats_to_and_fro_and_plays_another_animation_when_it_bumps() {
    let mut scene = scene(&kind("hover"), &["#x...#", "......", "@.....", "######"]);
    let height = scene.the("hover").rect().y;
    assert_eq!(plays(&mut scene, "hover", 220), ["float", "bump", "float", "bump", "float"]);
    assert_eq!(span(&mut scene, 400, |scene| scene.the("hover").rect().x), (16, 66));
    assert_eq!(scene.the("hover").rect().y, height);
}

#[test]
fn hovers_bump_into_each_other() {
    let legend = "x = 'hover'\ny = { kind = 'hover', facing = 'left' }";
    let mut scene = scene(legend, &["....x...y....", ".............", "@............", "#"]);
    assert_eq!(plays(&mut scene, "hover", 100), ["float", "bump", "float"]);
    assert_eq!(scene.the("hover").ahead(), Dir::Left);
}

#[test]
fn a_hover_keeps_to_its_range_without_a_bump() {
    let legend = "x = { kind = 'hover', range = 3, vertical = true }";
    let mut scene = scene(legend, &["..", "..", "..", "..", ".x", "..", "@.", "##"]);
    let start = scene.the("hover").rect().y;
    assert_eq!(plays(&mut scene, "hover", 2000), ["float"]);
    let (top, bottom) = span(&mut scene, 400, |scene| scene.the("hover").rect().y - start);
    assert!((top + 48).abs() <= 2 && bottom.abs() <= 2, "{top} to {bottom}");
}

#[test]
fn a_titan_rolls_over_organic_enemies_and_not_over_machines() {
    let legend = kind("titan") + "\nd = { kind = 'droid', speed = 0, every = 0 }";
    let mut scene = scene(&legend, &[".#..........", "@#.x...d..m.", "############"]);
    scene.until(NONE, |scene| scene.the("titan").rect().overlaps(scene.the("droid").rect()));
    assert_eq!(scene.the("titan").look.animation, "roll");
    scene.wait(400);
    assert_eq!((scene.count("mummy"), scene.count("droid")), (0, 1));
}

#[test]
fn a_titan_kills_the_hero_even_from_below() {
    let mut scene = scene(&kind("titan"), &["#@.#", "#..#", "#..#", "#x.#", "####"]);
    assert_eq!(scene.wait(30).deaths(), 1);
}

#[test]
fn a_patrol_turns_back_at_an_edge_unless_it_drops() {
    for name in ["droid", "titan"] {
        for (drops, floor) in [(false, 32), (true, 80)] {
            let legend = format!("x = {{ kind = '{name}', drops = {drops} }}");
            let rows = [".#........", "@#...x....", "##.#####..", ".#........", ".#", "##########"];
            assert_eq!(scene(&legend, &rows).wait(900).the(name).rect().bottom(), floor, "{name}");
        }
    }
}

#[test]
fn a_machine_or_a_titan_rides_a_bubble_calmly() {
    for name in ["hover", "droid", "titan"] {
        let rows = [vec![".#....."; 12], vec![".#..x..", "@#..o..", "#######"]].concat();
        let mut scene = scene(&kind(name), &rows);
        let start = scene.wait(10).the(name).rect();
        let seen =
            scene.watch(150, NONE, |scene| (scene.the(name).facing, scene.the(name).carrier()));
        assert!(seen.iter().all(|now| *now == (Facing::Right, Some(scene.id("bubble")))), "{name}");
        assert!(scene.the(name).rect().y < start.y - 100, "{name}");
    }
}

#[test]
fn all_but_the_eye_obey_a_gravity_zone() {
    for name in ["hover", "droid", "titan", "eye"] {
        for way in [Dir::Up, Dir::Left, Dir::Right] {
            let mut scene = scene(
                &format!("{}\nu = {{ kind = 'gravity', direction = '{way:?}' }}", kind(name)),
                &["#######", ".#.....", ".#.....", "@#..x.u", "#######"],
            );
            let (zone, start) = (scene.id("gravity"), scene.the(name).rect());
            scene.world.place(zone, start);
            let lands =
                scene.watch(90, NONE, |scene| scene.the(name).on_ground())[5..].contains(&true);
            let it = scene.the(name);
            if name == "eye" {
                assert_eq!((it.down(), it.rect()), (Dir::Down, start));
            } else {
                assert_eq!((it.down(), lands, it.tilt()), (way, true, 0.0), "{name}");
                assert!(!scene.world.is_solid(it.rect()));
            }
        }
    }
}

#[test]
fn a_flame_hides_and_shows_and_kills_only_while_it_is_out() {
    let mut scene = scene("", &["..", "@f", "##"]);
    let round = ["out", "sink", "hidden", "warn", "rise", "out"];
    assert_eq!(plays(&mut scene.clone(), "flame", 200), round);
    assert_eq!(scene.clone().hold(20, RIGHT).deaths(), 1);
    scene.until(NONE, |scene| scene.the("flame").look.animation == "hidden");
    scene.until(RIGHT, |scene| scene.the("flame").look.animation == "rise");
    assert_eq!((scene.deaths(), scene.wait(10).deaths()), (0, 1));
}
