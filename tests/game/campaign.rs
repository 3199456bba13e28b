//! The levels that are built in, and their solutions.

use std::collections::BTreeSet;
use std::path::Path;

use bb_engine::prelude::*;
use hbf::assets::MAPS;
use hbf::level::campaign;
use hbf::play::{Outcome, Play, Recording};
use hbf::rules::buttons;
use hbf::view::{self, View};

#[test]
fn each_level_has_a_stored_solution_that_wins_without_dying() {
    assert!(!campaign::files().is_empty());
    for (number, file) in (1..).zip(campaign::files()) {
        let level = campaign::level(&format!("{number}")).unwrap();
        let solution =
            Recording::load(&MAPS, &Path::new("solutions").join(file).with_extension("replay"))
                .unwrap();
        let play = solution.run(&level, |_| Ok::<_, ()>(())).unwrap();
        assert_eq!(
            (play.outcome(), play.deaths(), play.returns()),
            (Outcome::Won, 0, 0),
            "{file:?}"
        );
        assert_eq!(level.warnings(), []);
    }
}

#[test]
fn starting_level_one_decodes_only_the_sheets_that_it_shows() {
    let level = campaign::level("1").unwrap();
    let (mut play, mut list) = (Play::new(&level, 0), view::draw_list());
    let mut view = View::new(&level, &play, &mut list.sheets).unwrap();
    assert_eq!(list.sheets.usage().decodes, 0);
    play.step(Buttons::NONE);
    view.tick(&play);
    view.draw(&play, &buttons::controls(), &mut list);

    let kinds = |keep: &dyn Fn(&Sprite) -> bool| -> BTreeSet<_> {
        play.world
            .sprites()
            .filter(|(_, sprite)| keep(sprite))
            .map(|(_, sprite)| sprite.look.sheet)
            .collect()
    };
    let (shown, all) = (kinds(&|sprite| sprite.rect().overlaps(list.view())), kinds(&|_| true));
    assert!(all.len() >= shown.len() + 5, "most of the level's kinds are out of sight");
    let (scenery, sprites): (BTreeSet<_>, BTreeSet<_>) =
        list.sheets.decoded().partition(|name| name.starts_with("meadow_"));
    let sprites: BTreeSet<_> =
        sprites.into_iter().filter(|name| !["hud", "font"].contains(name)).collect();
    assert_eq!(sprites, shown);
    assert!(
        scenery.contains("meadow_ground")
            && !scenery.contains("meadow_water")
            && !scenery.contains("meadow_dirt"),
        "{scenery:?}"
    );
}
