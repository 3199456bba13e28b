//! Tiles that look as if they would be played, and are only pictures.

use bb_engine::names;
use bb_engine::prelude::*;
use bb_engine::tiled::{Layer, Origin, Painted};

use crate::level::{self, Faults, Level, is_own_tile, terrain_of};
use crate::registry;

pub(crate) fn check(level: &Level, faults: &mut Faults) {
    let Some(source) = &level.source else { return };
    source.warnings.iter().for_each(|warning| faults.add_harmless(warning.clone()));
    let report = |layer: &Layer, painted: Painted<'_>, what: &str| {
        let (place, name) =
            (level.place(level.tiles.cell_rect(painted.cell)), names::quoted(&layer.name));
        Origin { line: painted.line, ..layer.origin.clone() }
            .error(format!("{place} of layer {name} {what}"))
    };
    let layers = || source.map.layers.iter().filter_map(|layer| Some((layer, layer.cells()?)));

    for (layer, cells) in layers() {
        for tile in cells.tiles().iter().filter(|tile| terrain_of(tile) == Ok(None)) {
            if let Some(meant) = misspelt(&tile.class)
                && let Some(painted) =
                    cells.iter().find(|painted| std::ptr::eq(painted.tile, &**tile))
            {
                let (class, origin) = (names::quoted(&tile.class), &tile.origin);
                let what = format!(
                    "is only a picture, since its class {class} is unknown; did you mean `{meant}`? Mend it at {origin}"
                );
                faults.add(report(layer, painted, &what));
            }
        }
        if layer.parallax != Vec2::ONE
            && let Some(painted) =
                cells.iter().find(|it| is_own_tile(it.tile) && terrain_of(it.tile) != Ok(None))
        {
            let what = "is neither played nor drawn, since the layer has parallax; set its Parallax Factor to 1, or move the tiles to another layer";
            faults.add(report(layer, painted, what));
        }
    }
}

/// The name that a class is a slip of the fingers away from. Authors have classes of their own too.
fn misspelt(class: &str) -> Option<&'static str> {
    let kinds = registry::placeable().map(|kind| kind.name).filter(|name| name.len() >= LONG_NAME);
    level::terrain().map(|(name, _)| name).chain(kinds).find(|name| is_slip_of(class, name))
}

/// A name of this many letters may be typed with two slips.
const LONG_NAME: usize = 7;

/// Whether what was typed is so near a name that it can hardly be meant as another.
pub(crate) fn is_slip_of(typed: &str, name: &str) -> bool {
    let (typed, slips) = (names::normal(typed), if name.len() < LONG_NAME { 1 } else { 2 });
    typed.len().abs_diff(name.len()) <= slips && strsim::damerau_levenshtein(&typed, name) <= slips
}
