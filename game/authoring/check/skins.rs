//! Enemies whose `skin` is not there, or cannot show all that they do.

use bb_engine::names;
use bb_engine::sheets::AnimationOptimizer;

use crate::assets;
use crate::level::{Faults, Level};
use crate::view;

/// Asks the level's `sheets` for each skin that is there, so that they have the faults of its files.
pub(super) fn check(level: &Level, sheets: &mut AnimationOptimizer, faults: &mut Faults) {
    let (files, mut usual) = (level.home.files_in("sheets"), view::draw_list().sheets);
    let own = files.iter().map(|file| assets::stem(file));
    for (thing, skin) in level.things.iter().filter_map(|thing| Some((thing, thing.skin()?))) {
        if faults.is_full() {
            break;
        }
        let is_there = own.clone().any(|it| names::same(it, skin))
            || assets::sheet_names().any(|it| it == skin);
        let lack = if is_there {
            let (sheet, model) = (sheets.get(skin), usual.get(thing.kind.name));
            let lacks = |tag: &&str| sheets.find_animation(sheet, tag).is_none();
            let missing = Vec::from_iter(usual.tags(model).filter(lacks));
            if missing.is_empty() || sheets.tags(sheet).next().is_none() {
                continue;
            }
            format!(
                "that sheet lacks the tags {}; add them, or give it no tags",
                missing.join(", ")
            )
        } else {
            let ours = assets::sheet_names().filter(|it| !assets::is_scenery(it));
            let advice = match names::nearest(skin, own.clone().chain(ours.map(|it| it as &str))) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("add {}", names::quoted(&format!("sheets/{skin}.png"))),
            };
            format!("there is no such sheet; {advice}")
        };
        faults.add_harmless(
            level.fault(thing, format!("has the `skin` {}, and {lack}", names::quoted(skin))),
        );
    }
}
