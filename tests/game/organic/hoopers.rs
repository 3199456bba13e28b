use super::*;

#[test]
fn a_hooper_crouches_and_hops_toward_the_hero_in_arcs() {
    let mut scene = with("hooper", "", &["@......e.....", "#############"]);
    let seen = track(&mut scene, "hooper", 70);
    assert_eq!(names(&seen), ["idle", "crouch", "jump", "fall", "idle"]);
    assert_eq!(acts(&seen)[1].1, 24);
    let arc = extent(&seen);
    assert!((38..=42).contains(&(arc.h - 12)) && arc.x < 80 && arc.right() == 126, "{arc:?}");
    scene.until(NONE, |scene| scene.deaths() == 1);
}

#[test]
fn a_hooper_sits_while_the_hero_is_far() {
    let seen = track(&mut with("hooper", "", &["@...........e", "#############"]), "hooper", 200);
    assert_eq!(names(&seen), ["idle"]);
}

#[test]
fn a_hooper_goes_higher_on_a_spring() {
    let height =
        |row| extent(&track(&mut with("hooper", "", &[row, "#########"]), "hooper", 130)).h;
    assert!(height("@...s..e.") > height("@......e.") + 40);
}

#[test]
fn a_hooper_leaves_a_hole_but_never_hops_into_a_bottomless_gap() {
    let mut scene = with("hooper", "", &["@........", "#....##e#", "#....####"]);
    let seen = extent(&track(&mut scene, "hooper", 900));
    assert!((69..90).contains(&seen.x), "{seen:?}");
}
