//! `hbf check`.

use std::fs;

use crate::command_line::{Desk, HBF, output_of};

/// Each line of the report starts as one of these, in this order, and the last counts them.
#[track_caller]
fn assert_report(desk: &Desk, path: &str, expected: &[&str]) {
    let report = desk.refused(&format!("check {path}"));
    assert_eq!(report.lines().count(), expected.len() + 1, "{report}");
    for (line, start) in report.lines().zip(expected) {
        let line = line.replace(std::path::MAIN_SEPARATOR, "/");
        assert!(line.starts_with(start), "{start}\n\n{report}");
    }
}

fn line_of(desk: &Desk, file: &str, text: &str) -> usize {
    1 + desk.read(file).lines().position(|line| line.contains(text)).unwrap()
}

#[test]
fn every_fault_of_a_sketch_is_reported_at_once_and_none_twice() {
    let text = "nmae = 'x'\n[legend]\nm = 'mumy'\nn = { kind = 'mummy', sped = 1, jumps = 7 }\n---\n\
                @.m.m.n.?\n.@..??..&\n#########";
    assert_report(
        &Desk::new().with("b.txt", text),
        "b.txt",
        &[
            "b.txt:1: unknown property `nmae`; did you mean `name`?",
            "b.txt:3: unknown kind `mumy`; did you mean `mummy`?",
            "b.txt:4: unknown property `sped`; did you mean `speed`?",
            "b.txt:4: `jumps` must be true or false",
            "b.txt:6: unknown character `?` in column 9",
            "b.txt:6: there is no way to finish",
            "b.txt:7: unknown character `?` in column 5",
            "b.txt:7: unknown character `&` in column 9",
            "b.txt:7: this is a second hero, after the one on line 6",
        ],
    );
}

#[test]
fn a_flag_over_nothing_is_not_reported_where_the_hero_can_be_weightless() {
    let map =
        "[legend]\nn = { kind = 'gravity', direction = 'none' }\n---\n.......\n@n.!..D\n##...##";
    Desk::new().with("b.txt", map).ok("check b.txt");
    let report = Desk::new().with("b.txt", &map.replace("@n", "@.")).refused("check b.txt");
    assert!(report.contains("can never be used"), "{report}");
}

#[test]
fn a_flag_that_can_never_be_used_is_reported_and_one_that_is_safe_at_times_is_not() {
    let legend = "[legend]\nO = { kind = 'black_hole', reach = 3 }\nT = 'trap_door'\n\
                  L = { kind = 'trap_door', shut = 6 }\nG = { kind = 'color_block', color = 'gold' }\n\
                  U = { kind = 'checkpoint', gravity = 'up' }\n---";
    let map = "@.!.!.!.!.U...!.O...D\n##.#T#L#G############";
    let desk = Desk::new().with("b.txt", &format!("{legend}\n{}\n{map}", ".".repeat(21)));
    let faults = [(2, 1), (4, 1), (14, 1)].map(|(col, row)| {
        format!(
            "b.txt:9: the checkpoint at cell ({col}, {row}), in column {}, can never be used",
            col + 1
        )
    });
    assert_report(&desk, "b.txt", &faults.each_ref().map(String::as_str));
}

#[test]
fn every_fault_of_a_map_is_reported_at_once_with_its_cell() {
    let desk = Desk::new();
    desk.ok("convert a.txt -o a.tmx");
    let line = line_of(&desk, "a.tmx", "</objectgroup>");
    let objects = [
        r#"<object id="11" type="dor" x="32" y="0" width="16" height="16"/>"#,
        r#"<object id="12" type="gem" x="48" y="32" width="16" height="16"/>"#,
        r#"<object id="13" type="key" x="900" y="0" width="16" height="16"/>"#,
        r#"<object id="14" type="hero" x="64" y="0" width="16" height="16"/>"#,
        r#"<object id="15" type="mummy" x="80" y="0" width="16" height="16"><properties><property name="sped" value="1"/></properties></object>"#,
        r#"<object id="16" x="0" y="0"><properties><property name="to" type="object" value="99"/></properties></object>"#,
    ];
    desk.edit("a.tmx", "</objectgroup>", &format!("{}\n</objectgroup>", objects.join("\n")));
    let expected = [
        "unknown kind `dor`; did you mean `door`? [at cell (2, 0)]",
        "the gem at cell (3, 2) is inside a wall",
        "the key at cell (56, 0) is outside the map",
        "this is a second hero",
        "unknown property `sped`; did you mean `speed`?",
        "the property `to` refers to object 99, which is not in the map; choose another object, or remove the property [at cell (0, 0)]",
    ];
    let expected =
        Vec::from_iter((line..).zip(expected).map(|(line, what)| format!("a.tmx:{line}: {what}")));
    assert_report(&desk, "a.tmx", &Vec::from_iter(expected.iter().map(String::as_str)));
}

#[test]
fn a_level_with_no_hero_is_still_checked() {
    let expected = ["b.txt:1: the level has no hero", "b.txt:1: there is no way to finish"];
    assert_report(&Desk::new().with("b.txt", "..k..\n#####"), "b.txt", &expected);
}

#[test]
fn a_goal_behind_rock_is_reported_and_one_behind_dirt_or_over_a_wall_is_not() {
    let desk = Desk::new()
        .with("b.txt", "#######\n#@#k#D#\n#######")
        .with("c.txt", "#######\n#@%k.D#\n#######")
        .with("d.txt", ".@#k.D\n######");
    let expected =
        ["b.txt:2: the key at cell (3, 1), in column 4, is walled off", "b.txt:2: the door"];
    assert_report(&desk, "b.txt c.txt d.txt", &expected);
}

#[test]
fn a_hero_who_starts_over_a_pit_is_reported() {
    let expected = ["b.txt:1: the hero at cell (1, 0), in column 2, dies within a second"];
    assert_report(&Desk::new().with("b.txt", ".@..D\n...##"), "b.txt", &expected);
}

#[test]
fn ground_that_is_only_a_picture_is_reported() {
    for (class, place, what) in
        [("soild", "1,1,1", "did you mean `solid`?"), ("", "\"Ground\"", "nothing in it is solid")]
    {
        let desk = Desk::new();
        desk.ok("convert a.txt -o a.tmx");
        desk.edit("tilesets/terrain.tsx", "solid", class);
        let (report, line) = (desk.refused("check a.tmx"), line_of(&desk, "a.tmx", place));
        let start = format!("a.tmx:{line}: ");
        assert!(
            report.lines().any(|line| line.starts_with(&start) && line.contains(what)),
            "{report}"
        );
    }
}

#[test]
fn a_stored_solution_must_still_win() {
    let desk = Desk::new();
    fs::create_dir(desk.at("solutions")).unwrap();
    fs::rename(desk.at("a.replay"), desk.at("solutions/a.replay")).unwrap();
    desk.ok("check a.txt");
    desk.edit("a.txt", "##########", "#######..#");
    let stale = "solutions/a.replay:1: this solution no longer wins a.txt";
    assert_report(&desk, "a.txt", &[stale]);
    desk.edit("a.txt", "[legend]", "theme = 'medow'\n[legend]");
    assert_report(&desk, "a.txt", &["a.txt:1: `theme` must be", stale]);
}

#[test]
fn a_stored_solution_with_gems_must_still_win_with_them_all() {
    let desk = Desk::new();
    fs::create_dir(desk.at("solutions")).unwrap();
    fs::rename(desk.at("a.replay"), desk.at("solutions/a.gems.replay")).unwrap();
    desk.ok("check a.txt");
    desk.edit("a.txt", ".@.k", "$@.k");
    assert_report(
        &desk,
        "a.txt",
        &["solutions/a.gems.replay:1: this solution leaves 1 of the gems"],
    );
    desk.edit("a.txt", "##########", "#######..#");
    assert_report(&desk, "a.txt", &["solutions/a.gems.replay:1: this solution no longer wins"]);
}

#[test]
fn a_misspelt_button_on_a_sign_is_reported_and_other_braces_are_not() {
    let text = "[legend]\ni = { kind = 'sign', text = '{Move}, {jmup} and {x}' }\n---\n@iD\n###";
    let expected = "b.txt:4: the sign at cell (1, 0), in column 2, shows `{jmup}` as it is; did you mean `{jump}`?";
    assert_report(&Desk::new().with("b.txt", text), "b.txt", &[expected]);
}

#[test]
fn a_name_gets_the_nearest_known_one_only_if_that_is_near() {
    let text = "theme = 'medow'\nweather = 1\n[legend]\na = 'Arrow'\nb = 'laser'\nc = 'unicorn'\n---\n@D\n##";
    assert_report(
        &Desk::new().with("b.txt", text),
        "b.txt",
        &[
            "b.txt:1: `theme` must be one of meadow, tomb, water, cave, foundry, castle, sky, space, none, not `medow`; did you mean `meadow`?",
            "b.txt:2: unknown property `weather`. The properties of a level are name, theme, dark, props, music",
            "b.txt:4: `arrow` is only made in play",
            "b.txt:5: `laser` is only made in play",
            "b.txt:6: unknown kind `unicorn`; use one of hero, mummy, blob",
        ],
    );
}

#[test]
fn a_folder_is_searched_for_levels_and_one_with_none_is_a_problem() {
    let desk = Desk::new().with("README.txt", "My levels.");
    assert!(desk.refused("check").starts_with("hbf: there is no folder `maps` here"));
    fs::create_dir(desk.at("maps")).unwrap();
    assert_report(&desk, "", &["maps:1: this folder holds no"]);
    desk.ok("new maps/deep/b.tmx");
    assert_eq!(desk.ok("check ."), "Checked 2 levels: no problems.\n");
}

#[test]
fn a_file_of_nothing_but_faults_gets_a_report_of_bounded_length() {
    let report = Desk::new().with("b.txt", &"?\n".repeat(5000)).refused("check b.txt");
    assert!(report.lines().count() < 210 && report.contains("there are more problems"), "{report}");
}

#[test]
fn a_route_that_leads_into_a_wall_is_reported() {
    let text = "[legend]\np = { kind = 'platform', path = [[2, 0], [2, 2]] }\n---\n...p....\n@......D\n########";
    let expected = "b.txt:4: the platform at cell (3, 0), in column 4, has point 2 of its `path` inside a wall, at cell (5, 2)";
    assert_report(&Desk::new().with("b.txt", text), "b.txt", &[expected]);
}

#[test]
fn the_games_own_maps_have_no_problems() {
    let desk = Desk::new();
    let said = output_of(desk.command(HBF).arg("check").current_dir(env!("CARGO_MANIFEST_DIR")));
    assert!(said.status.success(), "{}", String::from_utf8_lossy(&said.stderr));
}

#[test]
fn a_fish_out_of_water_is_reported() {
    let text = "[legend]\nF = 'fish'\n---\n@....F.D\n#~F~####\n########";
    let expected = ["b.txt:4: the fish at cell (5, 0), in column 6, is out of water; put a ~"];
    assert_report(&Desk::new().with("b.txt", text), "b.txt", &expected);
}

#[test]
fn what_lava_or_a_parked_grinder_destroys_where_it_starts_is_reported() {
    let desk = |thing: &str, zone: &str| {
        let legend =
            format!("b = '{thing}'\nZ = {{ {zone} }}\nL = {{ kind = 'lever', sends = 'a' }}");
        let rest = "G = { kind = 'gate', needs = 'a' }\n[places]\nZ = [[7, 0, 3, 2]]\n---";
        let grid = "............\n@.L.G.D.b...\n############";
        Desk::new().with("b.txt", &format!("[legend]\n{legend}\n{rest}\n{grid}"))
    };
    let (lava, grinder) =
        ("kind = 'flood', hot = true, full = true", "kind = 'grinder', needs = 'a'");
    let (to_come, water) =
        ("kind = 'flood', hot = true, needs = 'a'", "kind = 'flood', full = true");
    for (thing, zone, told) in [
        ("bomb", lava, "starts under lava"),
        ("crab", lava, "starts under lava"),
        ("bubble", grinder, "starts in a grinder"),
        ("crate", grinder, "starts in a grinder"),
        ("fish", lava, "is in a hot flood, which is lava and kills it"),
        ("jellyfish", to_come, "is in a hot flood, which is lava and kills it"),
    ] {
        let start = format!("b.txt:10: the {thing} at cell (8, 1), in column 9, {told}");
        assert_report(&desk(thing, zone), "b.txt", &[&start]);
    }
    for (thing, zone) in [("bomb", to_come), ("fish", water), ("crate", lava), ("titan", lava)] {
        desk(thing, zone).ok("check b.txt");
    }
}

#[test]
fn a_crusher_that_is_to_send_a_signal_is_reported() {
    let legend = "C = { kind = 'crusher', sends = 'a' }\nG = { kind = 'gate', needs = 'a' }";
    let map = format!("[legend]\n{legend}\n---\n........\n@.G.D.C.\n########");
    let report = Desk::new().with("b.txt", &map).refused("check b.txt");
    assert!(report.contains("never sends, since nothing kills it"), "{report}");
}
