//! The crab.

use hbf::rules::Fate;

use crate::scene::*;

#[test]
fn an_arrow_glances_off_a_crabs_claws_and_holds_it_still_but_kills_it_from_behind() {
    for gravity in ["down", "up"] {
        for (facing, survives) in [("left", true), ("right", false)] {
            let legend = format!(
                "c = {{ kind = 'crab', facing = '{facing}', gravity = '{gravity}' }}
                '@' = {{ kind = 'hero', gravity = '{gravity}' }}"
            );
            let mut scene = scene(&legend, &["############", "@......c....", "############"]);
            scene.hold(1, SHOOT).until(NONE, |it| it.count("arrow") == 0);
            assert_eq!(scene.count("crab") == 1, survives, "{gravity} {facing}");
            if survives {
                let place = scene.the("crab").rect();
                assert!(
                    (60..=62).contains(&scene.until(NONE, |it| it.the("crab").rect() != place))
                );
            }
        }
    }
}

#[test]
fn a_stomp_kills_a_crab() {
    let mut scene = scene("c = { kind = 'crab', speed = 0 }", &["@", ".", "c", "#"]);
    assert_eq!((scene.wait(60).count("crab"), scene.world.state.fate), (0, Fate::Alive));
}

#[test]
fn a_crab_walks_into_water_and_along_its_bed() {
    let legend = "c = { kind = 'crab', drops = true }";
    let mut scene = scene(legend, &["@#c.......", "###~~~~~~~", "###~~~~~~~", "##########"]);
    scene.until(NONE, |it| it.the("crab").rect().right() == 160);
    assert_eq!(scene.the("crab").rect().bottom(), 48);
}

#[test]
fn a_crab_pushes_a_crate_off_a_ledge_onto_a_plate() {
    let legend = "c = 'crab'\nx = 'crate'\np = { kind = 'plate', sends = 'on' }";
    let mut scene = scene(legend, &["@#c.x..#", "######.#", "######p#", "########"]);
    assert!(scene.until(NONE, |it| it.heard("plate_down")) < 150);
    assert_eq!(scene.wait(60).the("crab").rect().bottom(), 16);
}
