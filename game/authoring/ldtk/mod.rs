//! A level as an LDtk project, in the form of LDtk 1.5.3. The project defines every kind as an
//! entity and all terrain as values, so that it is ready to edit.

mod entities;
mod fields;
mod picture;
mod terrain;

use bb_engine::hash;
use serde_json::{Value as Json, json};

use crate::level::{About, EDITOR_ONLY, Level};
use crate::rules::TILE;
use fields::Fields;
use picture::Picture;

/// Where the picture of the terrain and the things is, from the project.
pub(crate) const PICTURE_FILE: &str = "tilesets/ldtk.png";

const VERSION: &str = "1.5.3";
const SKY: &str = "#8FC4E0";
const TILESET: u32 = 1;
const LEVEL: u32 = 2;

/// Gives out the numbers and the names that LDtk tells things apart by.
struct Ids {
    last: u32,
    seed: u64,
}

impl Ids {
    fn uid(&mut self) -> u32 {
        self.last += 1;
        self.last
    }

    /// It has the form of a UUID. The same level always gets the same ones.
    fn iid(&mut self) -> String {
        let (number, seed) = (self.uid(), self.seed);
        format!("{number:08x}-0000-4000-8{:03x}-{:012x}", seed >> 52, seed & 0xffff_ffff_ffff)
    }
}

/// The project's file, and its picture.
pub(crate) fn write(level: &Level) -> (Vec<u8>, Vec<u8>) {
    let mut ids = Ids { last: LEVEL, seed: hash::of(&(level.hash().0, &level.about.name)).0 };
    let (picture, mut enums) = (Picture::new(), Vec::new());
    let about = Fields::new("level", About::PROPERTIES.into_iter(), &mut enums, &mut ids);
    let (kinds, things) = entities::layer(level, &picture, &mut enums, &mut ids);
    // LDtk lists layers from the front.
    let layers = [things].into_iter().chain(terrain::layers(level, &mut ids));
    let (layer_defs, layers): (Vec<_>, Vec<_>) = layers.unzip();

    let (size, pixels) = (level.tiles.bounds().size(), picture.size());
    let tileset = json!({
        "__cWid": pixels.x / TILE, "__cHei": pixels.y / TILE, "identifier": "hbf", "uid": TILESET,
        "relPath": PICTURE_FILE, "embedAtlas": null, "pxWid": pixels.x, "pxHei": pixels.y,
        "tileGridSize": TILE, "spacing": 0, "padding": 0, "tags": [EDITOR_ONLY],
        "tagsSourceEnumUid": null, "enumTags": [], "customData": [], "savedSelections": [],
        "cachedPixelData": null,
    });
    let values =
        Vec::from_iter(level.about.values().into_iter().map(|(it, value)| (it.name, value)));
    let only_level = json!({
        "identifier": "Level_0", "iid": ids.iid(), "uid": LEVEL, "worldX": 0, "worldY": 0,
        "worldDepth": 0, "pxWid": size.x, "pxHei": size.y, "__bgColor": SKY, "bgColor": null,
        "useAutoIdentifier": true, "bgRelPath": null, "bgPos": null, "bgPivotX": 0.5,
        "bgPivotY": 0.5, "__smartColor": SKY, "__bgPos": null, "externalRelPath": null,
        "fieldInstances": about.instances(&values, Default::default()),
        "layerInstances": layers, "__neighbours": [],
    });
    let settings = json!({
        "__header__": {
            "fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": VERSION,
            "doc": "https://ldtk.io/json", "schema": "https://ldtk.io/files/JSON_SCHEMA.json",
        },
        "iid": ids.iid(), "dummyWorldIid": ids.iid(), "jsonVersion": VERSION, "appBuildId": 473_702,
        "nextUid": ids.uid(), "identifierStyle": "Free", "toc": [], "worlds": [],
        "worldLayout": "Free", "worldGridWidth": 256, "worldGridHeight": 256,
        "defaultLevelWidth": size.x, "defaultLevelHeight": size.y, "defaultGridSize": TILE,
        "defaultPivotX": 0.5, "defaultPivotY": 1,
        "defaultEntityWidth": TILE, "defaultEntityHeight": TILE,
    });
    let project = json!({
        "bgColor": "#40465B", "defaultLevelBgColor": SKY, "minifyJson": false,
        "externalLevels": false, "exportTiled": false, "simplifiedExport": false,
        "imageExportMode": "None", "exportLevelBg": true, "pngFilePattern": null,
        "backupOnSave": false, "backupLimit": 10, "backupRelPath": null,
        "levelNamePattern": "Level_%idx", "tutorialDesc": null, "customCommands": [], "flags": [],
        "defs": {
            "layers": layer_defs, "entities": kinds, "tilesets": [tileset], "enums": enums,
            "externalEnums": [], "levelFields": about.definitions(),
        },
        "levels": [only_level],
    });
    (format!("{:#}\n", joined(settings, project)).into(), picture.png())
}

/// The keys of both objects. Where both have one, the second's counts.
fn joined(mut first: Json, second: Json) -> Json {
    if let (Json::Object(first), Json::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

/// The definition and the instance of an empty layer of this type.
fn layer(level: &Level, name: &str, kind: &str, ids: &mut Ids) -> (Json, Json) {
    let uid = ids.uid();
    let definition = json!({
        "__type": kind, "type": kind, "identifier": name, "uid": uid, "doc": null, "uiColor": null,
        "gridSize": TILE, "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1,
        "inactiveOpacity": 1, "hideInList": false, "hideFieldsWhenInactive": true,
        "canSelectWhenInactive": true, "renderInWorldView": true, "pxOffsetX": 0, "pxOffsetY": 0,
        "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true, "requiredTags": [],
        "excludedTags": [], "uiFilterTags": [], "useAsyncRender": false, "intGridValues": [],
        "intGridValuesGroups": [], "autoRuleGroups": [], "autoSourceLayerDefUid": null,
        "tilesetDefUid": null, "tilePivotX": 0, "tilePivotY": 0,
    });
    let instance = json!({
        "__identifier": name, "__type": kind, "__cWid": level.tiles.cols(),
        "__cHei": level.tiles.rows(), "__gridSize": TILE, "__opacity": 1, "__pxTotalOffsetX": 0,
        "__pxTotalOffsetY": 0, "__tilesetDefUid": null, "__tilesetRelPath": null, "iid": ids.iid(),
        "levelId": LEVEL, "layerDefUid": uid, "pxOffsetX": 0, "pxOffsetY": 0, "visible": true,
        "optionalRules": [], "intGridCsv": [], "autoLayerTiles": [], "seed": 0,
        "overrideTilesetUid": null, "gridTiles": [], "entityInstances": [],
    });
    (definition, instance)
}
