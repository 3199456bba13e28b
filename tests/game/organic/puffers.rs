//! The puffer.

use hbf::rules::Fate;

use crate::scene::*;

#[test]
fn a_puffer_gulps_swells_and_is_winded_before_it_can_swell_again() {
    let mut scene = scene("p = 'puffer'", &["@.....p", "#######"]);
    assert!(!scene.watch(60, NONE, |it| it.heard("puffer_gulp")).contains(&true));
    scene.until(RIGHT, |it| it.heard("puffer_gulp"));
    let times = ["puffer_swell", "puffer_sigh", "puffer_gulp"]
        .map(|sound| scene.until(NONE, |it| it.heard(sound)));
    assert_eq!((times, scene.deaths()), ([24, 90, 61], 0));
}

#[test]
fn a_stomp_kills_a_puffer_only_before_it_has_swollen() {
    for (reach, fate, left) in [(1, Fate::Alive, 0), (8, Fate::Dying, 1)] {
        let legend = format!("p = {{ kind = 'puffer', reach = {reach} }}");
        let mut scene = scene(&legend, &["@", ".", ".", ".", ".", ".", ".", ".", "p", ".", "#"]);
        scene.wait(50);
        assert_eq!((scene.world.state.fate, scene.count("puffer")), (fate, left));
    }
}

#[test]
fn a_puffers_spines_pop_a_bubble_and_kill_a_blob_and_an_arrow_kills_it_all_the_same() {
    let legend = "p = 'puffer'\nO = { kind = 'bubble_source', interval = 60 }\nb = 'blob'";
    let mut scene = scene(legend, &[".", ".", "@......p", "###", ".", ".......O", "########"]);
    scene.until(NONE, |it| it.heard("bubble_pop"));
    assert_eq!(scene.the("puffer").look.animation, "swollen");
    assert_eq!(scene.hold(30, SHOOT).count("puffer"), 0);

    let mut scene = crate::scene::scene(legend, &["@#....#bp#", "##########"]);
    assert_eq!(scene.wait(90).count("blob"), 0);
}

#[test]
fn a_puffer_swims_home_after_a_gust_and_keeps_to_its_path() {
    let legend =
        "p = 'puffer'\nw = { kind = 'wind', gust = 1, lull = 8 }\n[places]\nw = [[5, 0, 10, 1]]";
    let mut blown = scene(legend, &["@.....p........", "###############"]);
    let home = blown.the("puffer").rect();
    assert!(blown.wait(545).the("puffer").rect().x > home.x + 60);
    assert_eq!(blown.wait(300).the("puffer").rect(), home);

    let legend = "p = { kind = 'puffer', path = [[3, 0]], speed = 3 }";
    let mut scene = scene(legend, &["@.....p........", "###############"]);
    let places = scene.watch(125, NONE, |it| it.the("puffer").rect().x - home.x);
    assert!(places[60] >= 45 && places[120] <= 3, "{places:?}");
}
