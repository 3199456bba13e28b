use super::*;

/// The sides that it held, in order.
fn holds(track: &[Sprite]) -> Vec<Dir> {
    track.chunk_by(|a, b| a.down() == b.down()).map(|run| run[0].down()).collect()
}

#[test]
fn a_weird_attaches_to_the_nearest_wall_when_spawned() {
    for (rows, side) in [
        (["...#...", ".......", "#..e..#", ".......", ".......", "...#..."], Dir::Up),
        (["...#...", ".......", "#..e#..", ".......", ".......", "...#..."], Dir::Right),
        (["...#...", ".......", "..#e..#", ".......", ".......", "...#..."], Dir::Left),
        (["...#...", ".......", "#..e..#", ".......", "...#...", "......."], Dir::Down),
        ([".......", ".......", "e.....#", ".......", ".......", "......."], Dir::Right),
    ] {
        let mut scene = with("weird", "", &rows);
        let weird = scene.wait(1).the("weird");
        assert!(weird.down() == side && weird.on_ground(), "{rows:#?}");
    }
}

#[test]
fn a_weird_crawls_round_outer_and_inner_corners() {
    use Dir::*;
    for (rows, sides) in [
        (&["..e..", "..#..", "....."][..], [Down, Left, Up, Right, Down]),
        (&["..e...", "./##\\.", ".####.", "......"], [Down, Left, Up, Right, Down]),
        (&["####", "#..#", "#e.#", "####"], [Down, Right, Up, Left, Down]),
        (&["#####", "#...#", "#...#", "#\\e/#", "#####"], [Down, Right, Up, Left, Down]),
    ] {
        for dirt in [false, true] {
            let mut scene = with("weird", "", rows);
            if dirt {
                to_dirt(&mut scene, 20);
            }
            let seen = track(&mut scene, "weird", 900);
            assert_eq!(holds(&seen)[..5], sides, "{rows:#?}");
            assert_eq!(names(&seen), ["crawl"], "{rows:#?}");
        }
    }
}

#[test]
fn a_weird_keeps_its_hold_round_a_ball_of_dirt_and_inside_a_hollow() {
    for hollow in [false, true] {
        let mut scene = with("weird", "", &[&["...e..."][..], &["......."; 6]].concat());
        let (terrain, centre) = (&mut scene.world.terrain, vec2(56.0, 368.0));
        *terrain = Terrain::new(112, 432);
        if hollow {
            terrain.add(Rect::new(0, 300, 112, 130));
            terrain.remove(Circle { centre, radius: 50.0 });
        } else {
            terrain.add(Circle { centre, radius: 30.0 });
        }
        let seen = track(&mut scene, "weird", 1200);
        assert_eq!(names(&seen), ["crawl"]);
        assert!(Dir::ALL.iter().all(|side| holds(&seen).contains(side)) && extent(&seen).h >= 80);
    }
}

#[test]
fn a_weird_turns_back_at_the_end_of_a_ledge_and_of_the_map() {
    for rows in [["..e..", ".===."], ["..e..", "#####"]] {
        let seen = track(&mut with("weird", "", &rows), "weird", 600);
        assert!(holds(&seen) == [Dir::Down] && extent(&seen).w >= 48 && extent(&seen).h == 12);
    }
}

#[test]
fn a_weird_falls_when_its_wall_is_gone_and_crawls_on() {
    let mut scene = with("weird", "", &["..#..", "..e..", ".....", ".....", "#####"]);
    scene.wait(2).world.tiles.set(Cell { col: 2, row: 20 }, Tile::EMPTY);
    let seen = track(&mut scene, "weird", 100);
    assert_eq!((names(&seen[2..]), seen[99].rect().bottom()), (vec!["fall", "crawl"], 24 * 16));
}

#[test]
fn a_weird_rounds_corners_inside_a_gravity_zone() {
    let seen = track(&mut with("weird", "", &["#####", "#uuu#", "#ueu#", "#####"]), "weird", 600);
    assert!(holds(&seen).len() > 6 && names(&seen[60..]) == ["crawl"]);
}

#[test]
fn a_weird_gets_out_of_a_notch_and_rests_only_in_a_closed_cell() {
    let legend = "e = 'weird'\nc = { kind = 'slope', gravity = 'up' }";
    let notch = ["#######", "#@#.###", "###.c##", "#....##", "#e../##", "#######"];
    let seen = track(&mut scene(legend, &notch), "weird", 1500);
    assert_eq!(names(&seen), ["crawl"]);
    assert!(seen.chunks(300).all(|spell| extent(spell).w >= 24));
    let seen = track(&mut with("weird", "", &["###", "#e#", "###"]), "weird", 60);
    assert_eq!((names(&seen), extent(&seen).w), (vec!["idle"], 12));
}

#[test]
fn a_weird_on_a_narrow_ledge_or_ladder_climbs_the_wall_beside_it() {
    for perch in ["#=...#", "#H...#"] {
        let rows = ["######", "#....#", "#e...#", perch, "#....#", "######"];
        let seen = track(&mut with("weird", "", &rows), "weird", 600);
        assert!(holds(&seen).contains(&Dir::Left) && extent(&seen).w >= 48, "{perch}");
    }
}
