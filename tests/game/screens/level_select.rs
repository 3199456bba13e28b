//! "My levels".

use super::*;

#[test]
fn my_levels_holds_only_the_level_under_the_cursor() {
    let map = format!("@D\n{}", format!("{}\n", "$".repeat(100)).repeat(20));
    let one = allocation_counter::measure(|| std::mem::forget(level(&map))).bytes_current;
    let names = Vec::from_iter((0..30).map(|number| format!("levels/{number}.txt")));
    let mut player = Player::new(&Vec::from_iter(names.iter().map(|name| (&**name, &*map))));
    player.tap(&MY_LEVELS).look("my-levels-many");
    let later = allocation_counter::measure(|| {
        (0..29).for_each(|_| _ = player.tap(&[Down]).look("my-levels-many"));
    });
    assert!(later.bytes_current < one, "{} bytes more, and a level is {one}", later.bytes_current);
}

#[test]
fn my_levels_lists_the_folder_and_shows_why_a_broken_map_cannot_be_played() {
    let maps = [("levels/a.txt", "@.?"), ("levels/B.TXT", WALK), ("levels/a.md", "")];
    let mut player = Player::new(&maps);
    let shows_fault = |player: &mut Player, name| {
        player
            .wait(20)
            .look(name)
            .pixels()
            .filter(|pixel| pixel.0 == [0xff, 0x85, 0x85, 255])
            .count()
            > 200
    };
    assert!(shows_fault(player.tap(&MY_LEVELS), "my-levels-broken"));
    assert_eq!(player.tap(&[Enter]).wait(30).screen(), Screen::MyLevels);
    assert!(!shows_fault(player.tap(&[Down]), "my-levels"));

    std::fs::write(player.home.path().join("levels/a.txt"), WALK).unwrap();
    player.tap(&[Down, Enter]).reach(Screen::Playing);
    assert!(player.run().unwrap().level.file.ends_with("a.txt"));
}

#[test]
fn an_empty_folder_says_where_maps_go_and_can_be_looked_in_again() {
    let mut player = Player::new(&[]);
    player.tap(&MY_LEVELS).see(Screen::MyLevels, "my-levels-empty");
    std::fs::write(player.home.path().join("levels/a.txt"), WALK).unwrap();
    player.tap(&[Enter, Enter]).reach(Screen::Playing);
    assert_eq!(player.run().unwrap().level.about.name, "A");
}

#[test]
fn a_best_time_is_marked_if_it_was_rewound_and_gems_add_up_over_wins() {
    let mut player = Player::new(&[("levels/walk.txt", WALK)]);
    player.tap(&MY_LEVELS).tap(&[Enter]).reach(Screen::Playing).wait(30);
    player.down(Right).reach(Screen::Complete).up(Right);
    let (slow, run) = (player.play().ticks().0, player.run().unwrap());
    let key = format!("walk.txt {}", run.level.hash());
    assert_eq!(player.progress().of(&key).unwrap().gems, [2].into());

    player.tap(&[Enter]).reach(Screen::Playing).wait(5).down(Key::V).wait(10).up(Key::V);
    player.down(Right).down(Key::Space).see(Screen::Complete, "new-best").up(Right);
    let record = player.progress().of(&key).unwrap();
    assert!(record.best.ticks < slow && record.best.rewind && !record.best.assist);
    assert_eq!((record.unaided_ticks, &record.gems), (Some(slow), &[1, 2].into()));
    player.tap(&[Escape, Enter]).see(Screen::MyLevels, "my-levels-won");
}

#[test]
fn a_key_that_is_bound_to_jump_plays_one_of_my_levels_and_does_not_edit_it() {
    let files = [("levels/a.txt", WALK), ("settings.toml", "[bindings.keys]\njump = \"E\"")];
    let mut player = Player::new(&files);
    player.tap(&MY_LEVELS).see(Screen::MyLevels, "my-levels-rebound");
    assert!(
        player.tap(&[Key::E]).reach(Screen::Playing).run().unwrap().level.file.ends_with("a.txt")
    );
}
