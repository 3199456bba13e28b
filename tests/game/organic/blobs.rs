use super::*;

/// Whether it comes to stand with its feet on the top of this row of its sketch.
fn reaches(scene: &mut Scene, row: i32) -> bool {
    let stands = |blob: &Sprite| blob.on_ground() && blob.rect().bottom() == (20 + row) * 16;
    track(scene, "blob", 1500).iter().any(stands)
}

#[test]
fn a_blob_always_jumps_out_of_a_pit_that_traps_it() {
    for (depth, width) in [1, 2, 5, 12, 300].into_iter().flat_map(|d| [1, 2, 8].map(|w| (d, w))) {
        for dirt in [false, true] {
            let shaft = format!("####{}####", ".".repeat(width));
            let (bottom, floor) = (shaft.replacen('.', "e", 1), "#".repeat(shaft.len()));
            let mut scene =
                with("blob", "", &[vec![&*shaft; depth - 1], vec![&bottom, &floor]].concat());
            if dirt {
                to_dirt(&mut scene, 20);
            }
            assert!(reaches(&mut scene, 0), "{depth} deep and {width} wide, in dirt: {dirt}");
            let after = track(&mut scene, "blob", 400);
            assert!(after.iter().all(Sprite::on_ground), "{depth} deep and {width} wide");
        }
    }
}

#[test]
fn a_blob_leaves_a_pit_of_any_shape() {
    for (rows, top) in [
        (&["##.......##", "###.....###", "####...####", "#####e#####", "###########"][..], 0),
        (&["###....###", "###....###", "###\\e./###", "##########"], 0),
        (&["##\\...../##", "###..e..###", "###.....###", "###########"], 0),
        (&["####.####", "##.....##", "##e....##", "#########"], 0),
        (&["########", "#..#####", "#.......", "#..#####", "#e.#####", "########"], 3),
        (&["....####", "....####", "e...####", "########"], 0),
    ] {
        assert!(reaches(&mut with("blob", "", rows), top), "{rows:#?}");
    }
}

#[test]
fn a_blob_leaves_the_crater_that_is_blown_under_it() {
    let depths =
        |radius| (0..radius - 6).step_by(6).map(move |depth| (radius as f32, depth as f32));
    for (radius, depth) in (12..60).step_by(4).flat_map(depths) {
        let mut scene =
            with("blob", "", &[&[".......e......."][..], &["###############"; 8]].concat());
        to_dirt(&mut scene, 20);
        scene.world.terrain.remove(Circle { centre: vec2(120.0, 21.0 * 16.0 + depth), radius });
        assert!(scene.wait(25).the("blob").rect().bottom() > 21 * 16);
        assert!(reaches(&mut scene, 1), "{radius} round and {depth} down");
    }
}

#[test]
fn a_blob_crouches_before_it_jumps_in_any_gravity() {
    for (gravity, rows) in [
        ("up", &["#######", "###e###", "###.###", ".......", "......."][..]),
        ("left", &["###....", "###....", "#e.....", "###....", "###...."]),
        ("right", &["....###", "....###", ".....e#", "....###", "....###"]),
    ] {
        let seen = track(&mut with("blob", &format!("gravity = '{gravity}'"), rows), "blob", 200);
        let acts = acts(&seen);
        let jump = acts.iter().position(|act| act.0 == "jump").unwrap();
        assert!(acts[jump - 1].0 == "crouch" && acts[jump - 1].1 >= 24, "{acts:?}");
        assert!(acts[jump + 1..].iter().all(|act| act.0 != "jump"), "{acts:?}");
    }
}

#[test]
fn a_blob_that_is_not_trapped_or_has_no_way_out_never_jumps() {
    for rows in [
        &["#.e....", "#####.."][..],
        &["##\\.e./##", "#########"],
        &["#####", "#...#", "#.e.#", "#####"],
    ] {
        let seen = track(&mut with("blob", "", rows), "blob", 1500);
        assert!(seen.iter().all(Sprite::on_ground) && extent(&seen).w >= 48, "{rows:?}");
    }
}

#[test]
fn a_blob_leaves_a_wide_pit_too_unless_it_is_told_that_this_is_no_pit() {
    let rows = ["##.e...........##", "#################"];
    for (settings, jumps) in [("", true), ("pit = 8", false)] {
        let seen = track(&mut with("blob", settings, &rows), "blob", 1500);
        assert_eq!(seen.iter().any(|blob| blob.look.animation == "crouch"), jumps);
    }
}

#[test]
fn a_blob_that_drops_crosses_a_pit() {
    let rows = ["e........", "###..####", "###..####", "#########"];
    let seen = extent(&track(&mut with("blob", "drops = true", rows.as_slice()), "blob", 900));
    assert_eq!((seen.bottom(), seen.right()), (23 * 16, 9 * 16));
}
