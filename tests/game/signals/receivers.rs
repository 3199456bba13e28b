//! The kinds that work only while their `needs` is met.

use hbf::play::Outcome;

use super::*;

/// `x` is the thing, and waits for a lever that is out of the way.
fn waiting(settings: &str, rows: &[&str]) -> Scene {
    let lever = format!("{:.<1$}", "L", rows[0].len());
    let roof = "#".repeat(lever.len());
    let rows = [&[&*lever, &*roof], rows].concat();
    wired(&format!("x = {{ needs = 'a', kind = {settings} }}"), &rows)
}

/// Whether `works` is seen at any time before the lever is pulled, after that, and once it is put back.
fn phases(mut scene: Scene, works: impl Fn(&Scene) -> bool) -> [bool; 3] {
    [false, true, true].map(|pulls| {
        if pulls {
            scene.pull().wait(2);
        }
        scene.watch(300, NONE, &works).contains(&true)
    })
}

#[test]
fn platforms_hazards_trap_doors_and_bubble_sources_work_only_while_their_needs_is_met() {
    let rows = ["..#......", "..#......", "@.#..x...", "#########"];
    let harms = |kind| move |scene: &Scene| scene.the(kind).layer() != hbf::rules::layers::APART;
    let blows = |scene: &Scene| scene.the("bubble_source").look.animation == "blow";
    let seen = [
        phases(waiting("'platform'", &rows), |scene| scene.the("platform").vel != Vec2::ZERO),
        phases(waiting("'spike'", &rows), harms("spike")),
        phases(waiting("'spike', hides = false", &rows), harms("spike")),
        phases(waiting("'flame'", &rows), harms("flame")),
        phases(waiting("'trap_door'", &rows), |it| it.the("trap_door").surface == Surface::Open),
        phases(waiting("'bubble_source'", &rows), blows),
        phases(waiting("'lamp'", &rows), |scene| scene.the("lamp").look.sheet == "lamp"),
        phases(waiting("'sign'", &rows), |scene| scene.the("sign").look.visible),
    ];
    assert_eq!(seen, [[false, true, false]; 8]);
}

#[test]
fn a_spike_that_is_switched_on_warns_first_and_one_that_never_hides_then_stays_out() {
    for hides in [true, false] {
        let mut scene = waiting(&format!("'spike', hides = {hides}"), &["@#x", "###"]);
        let mut poses = scene.wait(20).pull().watch(400, NONE, |it| it.the("spike").look.animation);
        poses.dedup();
        poses.retain(|pose| *pose != "hidden");
        assert_eq!(poses[..3], ["warn", "rise", "out"]);
        assert_eq!(poses.len() > 3, hides);
    }
}

#[test]
fn black_holes_gravity_zones_and_doors_work_only_while_their_needs_is_met() {
    let mut scene = waiting("'black_hole'", &["@.x", "###"]);
    assert_eq!((scene.hold(100, RIGHT).deaths(), scene.pull().wait(30).deaths()), (0, 1));

    let mut scene = waiting("'gravity'", &["...", "@.x", "###"]);
    assert_eq!(scene.hold(100, RIGHT).hero().gravity(), Gravity::Down);
    assert_eq!(scene.pull().hero().gravity(), Gravity::Up);

    let mut scene = waiting("'door'", &["...", "@.x", "###"]);
    assert_eq!(scene.hold(100, RIGHT).outcome(), Outcome::Playing);
    assert_eq!(scene.pull().outcome(), Outcome::Won);
}
