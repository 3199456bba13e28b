//! Crates.

use super::*;

const CRATE: &str = "c = { kind = 'crate' }";

fn crates(scene: &Scene) -> Vec<Rect> {
    scene.world.find_all("crate").map(|id| scene.world[id].rect()).collect()
}

#[test]
fn a_crate_is_pushed_by_walking_into_it_and_stops_at_a_wall_unharmed() {
    let rows = ["########", "#......#", "#@c.c..#", "########"];
    for (mut scene, [on, _]) in in_every_gravity(CRATE, &rows) {
        let way = scene.hold(200, on).hero().ahead();
        let gap = |&rect: &Rect| scene.world.tiles.first_solid(rect, way, 99).unwrap().distance;
        let mut gaps = Vec::from_iter(crates(&scene).iter().chain([&scene.hero().rect()]).map(gap));
        gaps.sort();
        assert_eq!((gaps, scene.deaths()), (vec![0, 14, 28], 0));
    }
}

#[test]
fn the_hero_runs_as_he_pushes_and_stands_when_the_crate_has_stopped() {
    let mut scene = scene(CRATE, &["@c...#", "######"]);
    scene.hold(15, RIGHT);
    assert_eq!(scene.watch(20, RIGHT, |scene| scene.hero().look.animation), ["run"; 20]);
    scene.hold(60, RIGHT);
    assert_eq!(scene.watch(20, RIGHT, |scene| scene.hero().look.animation), ["idle"; 20]);
}

#[test]
fn crates_fall_stack_and_are_stood_on() {
    let rows = ["###", "#@#", "#.#", "#c#", "#.#", "#c#", "#.#", "###"];
    for (mut scene, _) in in_every_gravity(CRATE, &rows) {
        let top = scene.wait(90).hero().carrier().unwrap();
        let bottom = &scene.world[scene.world[top].carrier().unwrap()];
        assert!(bottom.kind() == "crate" && bottom.on_ground() && bottom.carrier().is_none());
    }
}

#[test]
fn a_crate_drops_into_a_hole_of_one_tile_and_the_hero_walks_over_it() {
    let rows = ["#########", "#.......#", "#@c.....#", "####.####", "#########"];
    for (mut scene, [on, _]) in in_every_gravity(CRATE, &rows) {
        let (hero, down) = (scene.hold(150, on).hero().rect(), scene.hero().down());
        assert_eq!(hero.gap_to(crates(&scene)[0], down), 0);
        assert!(scene.world.is_solid(hero.beside(scene.hero().ahead(), 1)));
    }
}

#[test]
fn a_crate_floats_still_with_or_without_a_rider_and_a_swimmer_moves_it() {
    let rows = ["#####", "#.@.#", "#...#", "#~~~#", "#~~~#", "#~c~#", "#####"];
    for (mut scene, _) in in_every_gravity(CRATE, &rows).into_iter().step_by(2) {
        let places = scene.wait(400).watch(60, NONE, |scene| crates(scene)[0]);
        let [top, foot] = [Dir::Up, Dir::Down].map(|side| {
            let side = scene.hero().to_screen(side);
            scene.world.tiles.touches_water(places[0].edge(side, 4))
        });
        assert!(!top && foot && places.iter().all(|&place| place == places[0]), "{places:?}");
        assert_eq!(scene.hero().carrier(), Some(scene.id("crate")));
    }
    let mut scene = scene(CRATE, &["#......#", "#~@~c~~#", "########"]);
    assert_eq!(crates(scene.wait(30).hold(200, RIGHT))[0].right(), 7 * 16);
}

#[test]
fn a_crate_stops_lasers_and_arrows_and_no_blast_moves_it() {
    let legend = format!(
        "{CRATE}\nd = {{ kind = 'droid', speed = 0, facing = 'left', every = 1 }}\nb = 'bomb'"
    );
    assert_eq!(scene(&legend, &["@.....d", "#######"]).wait(200).deaths(), 1);
    let mut covered = scene(&legend, &["@..c..d", "#######"]);
    let start = crates(&covered);
    (0..9).for_each(|_| _ = covered.hold(1, SHOOT).wait(30));
    assert_eq!((covered.deaths(), covered.count("droid"), crates(&covered)), (0, 1, start.clone()));

    let mut blasted = scene(&legend, &["...c....", "...#b..@", "########"]);
    blasted.hold(1, LEFT).hold(1, SHOOT).hold(30, RIGHT).until(NONE, |it| it.showed("explosion"));
    assert_eq!(crates(blasted.wait(60)), start);
}

#[test]
fn a_crate_crushes_an_enemy_that_it_falls_on_and_is_lost_off_the_map() {
    let mut scene =
        scene(&format!("{CRATE}\nm = 'blob'"), &["..c..c", "......", "@#m#..", "####.."]);
    assert_eq!((scene.wait(90).count("blob"), scene.count("crate")), (0, 1));
}

#[test]
fn a_new_bomb_waits_while_a_crate_is_in_its_place() {
    let mut scene = scene(&format!("{CRATE}\nb = 'bomb'"), &["@....b.c", "########"]);
    let (bomb, case) = (scene.wait(1).id("bomb"), scene.id("crate"));
    let home = scene.world[bomb].rect().stand(ivec2(14, 16), Dir::Down);
    scene.world.kill(bomb);
    scene.world.place(case, home);
    assert_eq!(scene.wait(200).the("bomb").layer(), hbf::rules::layers::APART);
    scene.world.kill(case);
    assert_ne!(scene.wait(2).the("bomb").layer(), hbf::rules::layers::APART);
}
