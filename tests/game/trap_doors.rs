//! Trap doors.

use bb_engine::prelude::*;

use crate::scene::*;

fn bridge(doors: usize) -> Scene {
    scene("", &[".@", &format!("##{}##", "_".repeat(doors)), "."])
}

fn open_doors(scene: &Scene) -> Vec<bool> {
    let doors = scene.world.find_all("trap_door");
    doors.map(|id| scene.world[id].surface == Surface::Open).collect()
}

#[test]
fn each_trap_door_has_its_own_delay_so_a_row_is_never_in_step() {
    let film = bridge(40).watch(600, NONE, open_doors);
    let of = |door: usize| film[300..].iter().map(|open| open[door]).collect::<Vec<_>>();
    for door in 0..40 {
        assert!(of(door).contains(&true) && of(door).contains(&false));
        assert!((0..door).all(|other| of(other) != of(door)), "door {door}");
    }
}

#[test]
fn a_row_is_level_with_the_floor_and_can_be_walked_with_half_a_second_to_spare() {
    let mut scene = bridge(10);
    scene.wait(300);
    let crosses = |scene: &Scene| {
        let walk = scene.clone().watch(90, RIGHT, |scene| scene.hero().rect());
        walk.iter().all(|rect| rect.bottom() == 16) && walk[89].x > 12 * 16
    };
    let chances = scene.watch(400, NONE, crosses);
    assert!(chances.windows(30).any(|moments| !moments.contains(&false)));
    assert!(chances.contains(&false));
}

#[test]
fn a_trap_door_warns_and_then_drops_the_hero_and_enemies() {
    for (rider, row) in [("hero", ".@."), ("mummy", "@#m#")] {
        let floor = if rider == "hero" { "#_#" } else { "##_#" };
        let mut scene = scene("m = 'mummy'", &[row, floor, "....", "####"]);
        scene.until(NONE, |scene| scene.the("trap_door").look.animation == "warn");
        assert!(
            (30..40).contains(&scene.until(NONE, |scene| scene.the(rider).rect().bottom() > 16))
        );
    }
}

#[test]
fn a_trap_door_does_not_shut_on_a_body() {
    let mut scene = scene("", &["...", ".@.", "#_#", "###"]);
    scene.until(NONE, |scene| scene.hero().rect().bottom() == 48);
    assert!(scene.watch(400, NONE, open_doors).iter().all(|open| open[0]));
}
