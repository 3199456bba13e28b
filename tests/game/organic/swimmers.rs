use super::*;

#[test]
fn a_fish_bounces_between_the_limits_of_its_water() {
    for rows in
        [["..~~e~~~..", ".........."], ["##~~e~~~##", "##########"], ["..~~e~~~##", "##########"]]
    {
        let seen = track(&mut with("fish", "", &rows), "fish", 600);
        let extent = extent(&seen[300..]);
        assert_eq!((extent.x, extent.w, extent.h), (32, 96, 9), "{rows:?}");
        assert_eq!(names(&seen)[..4], ["swim", "turn", "swim", "turn"]);
    }
}

#[test]
fn a_fish_keeps_to_its_range() {
    let seen = track(&mut with("fish", "range = 2", &["~~~~~e~~~~~"]), "fish", 600);
    assert_eq!((extent(&seen).x, extent(&seen).w), (49, 78));
}

#[test]
fn a_fish_on_land_flops_to_the_water() {
    let mut scene = with("fish", "", &[".......e..", "..........", "#~~~######", "##########"]);
    let seen = track(&mut scene, "fish", 900);
    assert_eq!(names(&seen)[..2], ["flop", "swim"]);
    assert!(seen[600..].iter().all(|fish| scene.world.tiles.is_under_water(fish.rect())));
}

#[test]
fn a_jellyfish_pulses_up_and_sinks_smoothly_inside_water() {
    let (wet, placed) = ("~~~", "~e~");
    for (rows, least) in [
        (&[wet, wet, wet, wet, wet, placed, wet][..], 44),
        (&[placed, wet, wet, wet, wet], 40),
        (&[wet, placed], 12),
        (&["~e~", "###"], 0),
    ] {
        let mut scene = with("jellyfish", "", rows);
        let seen = track(&mut scene, "jellyfish", 3000);
        assert!(seen.iter().all(|now| scene.world.tiles.is_under_water(now.rect())), "{rows:?}");
        let travel = extent(&seen[2000..]).h - 14;
        assert!((least..72).contains(&travel), "{travel} in {rows:?}");
        assert!(extent(&seen).h - 14 < 80, "it drifts in {rows:?}");
        for pair in seen.windows(2) {
            let (step, change) =
                (pair[1].rect().y - pair[0].rect().y, pair[1].vel.y - pair[0].vel.y);
            assert!((-2..=1).contains(&step) && change.abs() < 0.5, "{step}, {change} in {rows:?}");
        }
        assert!(names(&seen[2000..]).contains(&"pulse"));
    }
}

#[test]
fn a_jellyfish_stings_a_stomp() {
    let mut scene = with("jellyfish", "", &[".@.", "...", "...", "~e~", "###"]);
    scene.until(NONE, |scene| scene.deaths() == 1);
    assert_eq!(scene.wait(1).the("jellyfish").look.animation, "sting");
}
