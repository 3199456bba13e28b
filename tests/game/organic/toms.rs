use super::*;

#[test]
fn tom_dozes_wakes_charges_and_is_dazed_by_a_wall() {
    let mut scene = with("tom", "", &["#.@..........e..", "################"]);
    assert_eq!(names(&track(&mut scene, "tom", 100)), ["doze"]);
    scene.until(RIGHT, |scene| scene.the("tom").look.animation == "wake");
    assert_eq!(scene.until(NONE, |scene| scene.the("tom").look.animation == "charge"), 36);
    scene.until(NONE, |scene| scene.the("tom").rect().x - scene.hero().rect().right() < 30);
    let seen = scene.watch(150, JUMP, |scene| scene.the("tom").clone());
    assert_eq!((names(&seen), scene.deaths()), (vec!["charge", "dazed"], 0));
}

#[test]
fn tom_stops_at_an_edge_unless_he_drops() {
    let rows = ["@.....e..", "#...#####"];
    let seen = track(&mut with("tom", "", &rows), "tom", 600);
    assert!(seen.iter().all(Sprite::on_ground) && names(&seen).contains(&"idle"));
    with("tom", "drops = true", &["@.....e..", "=...#####"])
        .until(NONE, |scene| scene.the("tom").rect().y > 8);
}

#[test]
fn tom_takes_three_hits_and_charges_between_them() {
    let mut scene = with("tom", "", &["@.............e..", "###....##########"]);
    let mut seen = Vec::new();
    for tick in 0..900 {
        scene.hold(1, if tick % 2 == 0 { SHOOT.into() } else { NONE });
        seen.extend(scene.world.find("tom").map(|tom| scene.world[tom].clone()));
    }
    let moods: Vec<_> =
        names(&seen).into_iter().filter(|name| ["hurt", "charge"].contains(name)).collect();
    assert_eq!((moods, scene.count("tom")), (vec!["hurt", "charge", "hurt", "charge"], 0));
}

#[test]
fn tom_walks_home_when_the_hero_is_gone() {
    let mut scene = with("tom", "", &[".", ".", ".", ".", ".", "#.....@....e..", "##############"]);
    let (home, hero) = (scene.wait(2).the("tom").rect(), scene.world.state.hero);
    let ledge = scene.hero().rect().moved(ivec2(0, -64));
    scene.world.place(hero, ledge);
    scene.world.set_gravity(hero, Gravity::None);
    let seen = track(&mut scene, "tom", 700);
    assert_eq!(names(&seen), ["wake", "charge", "dazed", "walk", "doze"]);
    assert!((seen[699].rect().x - home.x).abs() < 8);
}

#[test]
fn tom_charges_over_a_hill() {
    let rows = ["@.............", "=...../\\......", "#..../##\\..e..", "##############"];
    let mut scene = with("tom", "", &rows);
    let tom = scene.wait(1).id("tom");
    hbf::rules::harm::hurt(&mut scene.world, tom, hbf::rules::Cause::Arrow);
    assert_eq!(names(&track(&mut scene, "tom", 180)), ["hurt", "wake", "charge", "dazed"]);
}
