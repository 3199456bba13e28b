//! Black holes.

use bb_engine::prelude::*;
use hbf::rules::Fate;

use crate::scene::*;
use crate::view::show;

const LEGEND: &str = "O = 'black_hole'\nS = 'shield'\nm = 'mummy'\nB = 'ball'
h = { kind = 'hero', gravity = 'none' }";
const FLOOR: &str = "##############";

#[test]
fn a_black_hole_pulls_an_idle_hero_more_strongly_when_near() {
    let drift = |row| {
        let mut scene = scene(LEGEND, &[row, FLOOR]);
        let start = scene.hero().rect().x;
        scene.wait(16).hero().rect().x - start
    };
    let [beyond, rim, middle, near] = ["@.....O", "@....O", "@..O", "@.O"].map(drift);
    assert!(beyond == 0 && rim >= 3 && middle > 2 * rim && near > middle, "{rim} {middle} {near}");
}

#[test]
fn a_black_hole_swallows_the_hero_at_its_centre_shield_and_all() {
    let mut scene = scene(LEGEND, &["@S..O", FLOOR]);
    scene.until(NONE, |scene| scene.world.state.shield.is_running());
    assert!(scene.until(NONE, |scene| scene.world.state.fate == Fate::Dying) < 120);
    assert!(scene.hero().rect().overlaps(scene.the("black_hole").rect()));
}

#[test]
fn he_escapes_from_its_outer_half_on_foot_or_afloat() {
    for rows in [["......@..O", FLOOR], ["......h..O", "."]] {
        let mut scene = scene(LEGEND, &rows);
        assert_eq!((scene.hold(180, LEFT).hero().rect().x, scene.deaths()), (0, 0));
    }
}

#[test]
fn a_black_hole_swallows_enemies_and_balls_and_leaves_keys_doors_and_markers() {
    let mut scene = scene(LEGEND, &["........$k+", "@#.....BmOD!", FLOOR]);
    let ball = scene.id("ball");
    let places = |scene: &Scene| {
        ["gem", "key", "life", "door", "checkpoint"].map(|kind| scene.the(kind).rect())
    };
    let before = places(&scene);
    assert_eq!(places(scene.wait(600)), before);
    assert_eq!(
        (scene.count("mummy"), scene.world.is_alive(ball), scene.count("ball")),
        (0, false, 1)
    );
}

#[test]
fn a_black_hole_bends_an_arrow_that_passes_and_swallows_one_that_hits() {
    let mut passes = scene(LEGEND, &[".......O", ".", ".", "@", FLOOR]);
    let height = passes.hold(1, SHOOT).the("arrow").rect().y;
    assert!(passes.wait(25).the("arrow").rect().y < height - 10);
    assert_eq!(scene(LEGEND, &["@......O", FLOOR]).hold(1, SHOOT).wait(20).count("arrow"), 0);
}

#[test]
fn a_black_hole_overhead_lifts_him_only_from_close_by() {
    let mut far = scene(LEGEND, &["O", ".", "@", "#"]);
    assert!(!far.watch(120, NONE, |scene| scene.hero().on_ground()).contains(&false));
    assert_eq!(scene(LEGEND, &["O", "@", "#"]).wait(20).deaths(), 1);
}

#[test]
fn a_black_hole_pulls_nobody_into_a_wall() {
    let mut scene = scene(LEGEND, &["@.#O", FLOOR]);
    assert_eq!((scene.wait(300).hero().rect().right(), scene.deaths()), (32, 0));
}

#[test]
fn a_sleeping_black_hole_stands_out_in_space_and_hides_none_that_is_awake() {
    const LIGHT: [u32; 2] = [0xa35bc7, 0xdc9be6];
    const RED: [u32; 2] = [0xf5304f, 0xff8585];
    let seen = |places: &str| {
        let legend = format!(
            "O = 'black_hole'\nz = {{ kind = 'black_hole', needs = 'a' }}\n[places]\n{places}"
        );
        let mut show = show("theme = 'space'\n", &legend, &[".", ".", ".", "@", FLOOR]);
        [LIGHT, RED].map(|colours| show.count(Rect::new(144, 0, 48, 48), &colours))
    };
    let [asleep, awake, both] =
        ["z = [[10, 1]]", "O = [[10, 1]]", "O = [[10, 1]]\nz = [[10, 1]]"].map(seen);
    assert!(asleep[0] > 100 && asleep[1] == 0, "{asleep:?}");
    assert!(awake[1] > 50 && both[1] > awake[1] * 3 / 4, "{awake:?} {both:?}");
}
