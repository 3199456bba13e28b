//! Terrain as two IntGrid layers, with a rule for each value that shows its picture.

use bb_engine::prelude::*;
use serde_json::{Value as Json, json};

use super::{Ids, PICTURE_FILE, TILESET, joined, picture};
use crate::authoring::tilesets::{self, Terrain};
use crate::level::Level;
use crate::rules::TILE;

/// The definition and the instance of the ground, and of the water behind it.
pub(crate) fn layers(level: &Level, ids: &mut Ids) -> [(Json, Json); 2] {
    let ground = |tile| Tile { water: false, ..tile };
    let water = |tile: Tile| if tile.water { Tile::WATER } else { Tile::EMPTY };
    [layer(level, "Ground", ground, ids), layer(level, "Water", water, ids)]
}

/// `share` gives what of a tile belongs on this layer.
fn layer(level: &Level, name: &str, share: fn(Tile) -> Tile, ids: &mut Ids) -> (Json, Json) {
    let own = (0..).zip(tilesets::terrain_tiles()).filter(|(_, it)| share(it.tile) == it.tile);
    // Each with its value, the id of its tile and that of its rule.
    let own = Vec::from_iter(own.zip(1..).map(|((id, it), value)| (it, value, id, ids.uid())));
    let values = own.iter().map(|(Terrain { class, turn, tile }, value, id, _)| {
        json!({
            "value": value, "color": if tile.water { "#3B7DD8" } else { "#8F563B" }, "groupUid": 0,
            "identifier": turn.map_or(class.to_string(), |gravity| format!("{class}_{gravity}")),
            "tile": picture::part(Rect::new(id * TILE, 0, TILE, TILE)),
        })
    });
    let rules = own.iter().map(|(_, value, id, uid)| {
        json!({
            "uid": uid, "active": true, "size": 1, "tileRectsIds": [[id]], "alpha": 1, "chance": 1,
            "breakOnMatch": true, "pattern": [value], "flipX": false, "flipY": false, "xModulo": 1,
            "yModulo": 1, "xOffset": 0, "yOffset": 0, "tileXOffset": 0, "tileYOffset": 0,
            "tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0,
            "checker": "None", "tileMode": "Single", "pivotX": 0, "pivotY": 0,
            "outOfBoundsValue": null, "invalidated": false, "perlinActive": false, "perlinSeed": 0,
            "perlinScale": 0.2, "perlinOctaves": 2,
        })
    });
    let group = json!({
        "uid": ids.uid(), "name": "Pictures", "color": null, "icon": null, "active": true,
        "isOptional": false, "rules": Vec::from_iter(rules), "usesWizard": false,
        "requiredBiomeValues": [], "biomeRequirementMode": 0,
    });

    let (mut cells, mut shown) = (Vec::new(), Vec::new());
    for (place, cell) in level.tiles.cells_in(level.tiles.bounds()).enumerate() {
        let found = own.iter().find(|(it, ..)| it.tile == share(level.tiles.get(cell)));
        cells.push(found.map_or(0, |&(_, value, ..)| value));
        shown.extend(found.map(|(_, _, id, rule)| {
            let px = [cell.col * TILE, cell.row * TILE];
            json!({ "px": px, "src": [id * TILE, 0], "f": 0, "t": id, "d": [rule, place], "a": 1 })
        }));
    }
    let (definition, instance) = super::layer(level, name, "IntGrid", ids);
    let defined = json!({
        "intGridValues": Vec::from_iter(values), "autoRuleGroups": [group], "tilesetDefUid": TILESET,
    });
    let filled = json!({
        "intGridCsv": cells, "autoLayerTiles": shown,
        "__tilesetDefUid": TILESET, "__tilesetRelPath": PICTURE_FILE,
    });
    (joined(definition, defined), joined(instance, filled))
}
