use super::*;

const CAVE: [&str; 7] = [
    "##############",
    "..............",
    ".......e......",
    "..............",
    "..............",
    "....@.........",
    "##############",
];

#[test]
fn a_bat_hangs_from_the_ceiling_while_the_hero_is_far_or_hidden() {
    for rows in [
        ["##########", "..........", "@........e", "##########"],
        ["#####", "..#..", "@.#e.", "#####"],
    ] {
        let seen = track(&mut with("bat", "", &rows), "bat", 200);
        assert_eq!((names(&seen), extent(&seen).y, extent(&seen).h), (vec!["hang"], 16, 10));
    }
}

#[test]
fn a_bat_warns_and_then_swoops_on_a_hero_who_stands_still() {
    let mut scene = with("bat", "", &CAVE);
    assert_eq!(names(&track(&mut scene, "bat", 30)), ["wake"]);
    assert_eq!(scene.wait(60).deaths(), 1);
}

#[test]
fn a_bat_misses_a_hero_who_moves_and_flies_home() {
    let mut scene = with("bat", "", &CAVE);
    let home = scene.wait(1).the("bat").rect();
    scene.wait(39).hold(60, RIGHT).until(NONE, |scene| scene.the("bat").look.animation == "hang");
    assert!(scene.deaths() == 0 && (scene.the("bat").rect().x - home.x).abs() <= 2);
}

#[test]
fn a_bat_flies_its_path_but_never_through_walls() {
    let flown = |row| {
        let mut scene = with("bat", "path = [[6, 0]]", &[row, row.replace('e', ".").as_str()]);
        extent(&track(&mut scene, "bat", 400)).right()
    };
    assert_eq!([flown("e......."), flown("e...#...")], [6 * 16 + 14, 4 * 16]);
}

#[test]
fn a_bat_never_swoops_through_a_wall_that_the_hero_hides_behind() {
    let mut scene = with("bat", "", &["#######", "....e..", ".......", "..@....", "#######"]);
    scene.wait(5);
    (1..4).for_each(|row| scene.world.tiles.set(Cell { col: 3, row }, Tile::SOLID));
    let seen = track(&mut scene, "bat", 200);
    assert_eq!((names(&seen), extent(&seen).x), (vec!["wake", "swoop", "fly", "hang"], 64));
}

#[test]
fn a_bat_in_a_gravity_zone_hangs_from_what_is_then_its_ceiling() {
    let mut scene = with("bat", "", &["###", "uuu", "ueu", "###"]);
    let bat = scene.wait(120).the("bat");
    assert_eq!(
        (bat.look.animation.as_str(), bat.down(), bat.rect().bottom()),
        ("hang", Dir::Up, 23 * 16)
    );
}

#[test]
fn ten_thousand_bats_on_one_spot_are_told_of_a_bounded_number_of_touches() {
    let level = level(&sketch("e = 'bat'", &["#####", "@#.e.", "#####"])).unwrap();
    let (mut world, bat) =
        (level.world(0), level.things.iter().find(|thing| thing.kind.name == "bat").unwrap());
    (1..10_000).for_each(|_| _ = bat.spawn(&mut world));
    (0..3).for_each(|_| world.step(NONE));
    assert_eq!(world.count_kind("bat"), 10_000);
    assert!(world.footprint() < 16 << 20, "{} bytes", world.footprint());
}
