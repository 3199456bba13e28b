//! Kinds as definitions of entities, and things as entities.

use bb_engine::prelude::*;
use serde_json::{Value as Json, json};

use super::fields::Fields;
use super::picture::Picture;
use super::{Ids, TILESET, joined};
use crate::authoring::project::colour;
use crate::level::Level;
use crate::rules::{Kind, Placing, TILE, Thing};
use crate::{hero, registry};

/// The definitions of all kinds, and the definition and the instance of the layer of things.
pub(crate) fn layer(
    level: &Level,
    picture: &Picture,
    enums: &mut Vec<Json>,
    ids: &mut Ids,
) -> (Vec<Json>, (Json, Json)) {
    let (mut definitions, mut entities) = (Vec::new(), Vec::new());
    for kind in registry::placeable() {
        let (uid, fields) =
            (ids.uid(), Fields::new(kind.name, Thing::properties(kind), enums, ids));
        definitions.push(definition(kind, uid, &fields, picture));
        for thing in level.things.iter().filter(|thing| thing.kind.name == kind.name) {
            let (area, pivot) = (thing.area, pivot(kind));
            let px = area.min() + (area.size().as_vec2() * pivot).as_ivec2();
            let cell = level.tiles.cell_at(area.centre());
            entities.push(json!({
                "__identifier": kind.name, "__grid": [cell.col, cell.row], "__pivot": pivot,
                "__tags": [tag(kind)], "__tile": picture.of(kind), "__smartColor": colour(kind),
                "iid": ids.iid(), "width": area.w, "height": area.h, "defUid": uid, "px": px,
                "fieldInstances": fields.instances(thing.values(), cell),
                "__worldX": px.x, "__worldY": px.y,
            }));
        }
    }
    let (definition, instance) = super::layer(level, "Things", "Entities", ids);
    (definitions, (definition, joined(instance, json!({ "entityInstances": entities }))))
}

fn definition(kind: &Kind, uid: u32, fields: &Fields, picture: &Picture) -> Json {
    let (stands, pivot) = (kind.placing == Placing::Stands, pivot(kind));
    json!({
        "identifier": kind.name, "uid": uid, "tags": [tag(kind)], "doc": kind.help,
        "exportToToc": false, "allowOutOfBounds": false, "width": TILE, "height": TILE,
        "resizableX": !stands, "resizableY": kind.placing == Placing::Fills,
        "keepAspectRatio": false, "tileOpacity": 1, "fillOpacity": 0.08, "lineOpacity": 0,
        "hollow": false, "color": colour(kind), "renderMode": "Tile", "showName": false,
        "tilesetId": TILESET, "tileRect": picture.of(kind), "nineSliceBorders": [],
        "tileRenderMode": if stands { "FullSizeUncropped" } else { "Stretch" },
        "maxCount": u8::from(kind.name == hero::KIND.name), "limitScope": "PerLevel",
        "limitBehavior": "MoveLastOne", "pivotX": pivot.x, "pivotY": pivot.y,
        "fieldDefs": fields.definitions(),
    })
}

/// What can be stretched is held by its corner, and the rest by its feet.
fn pivot(kind: &Kind) -> Vec2 {
    if kind.placing == Placing::Stands { vec2(0.5, 1.0) } else { Vec2::ZERO }
}

/// LDtk's palette is sorted under these.
fn tag(kind: &Kind) -> &'static str {
    if kind.enemy.is_some() { "enemies" } else { "elements" }
}
