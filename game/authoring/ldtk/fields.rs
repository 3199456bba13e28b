//! Properties as fields.

use bb_engine::prelude::*;
use serde_json::{Value as Json, json};

use super::Ids;
use crate::authoring::xml;
use crate::rules::{Allowed, Route, Spec, TILE, Value};

/// The fields of a level or a kind.
pub(crate) struct Fields(Vec<Field>);

struct Field {
    spec: Spec,
    uid: u32,
    /// Its type as games are told it, and as the editor knows it.
    kind: (String, String),
}

impl Fields {
    /// Adds to `enums` any that these need.
    pub(crate) fn new(
        owner: &str,
        specs: impl Iterator<Item = Spec>,
        enums: &mut Vec<Json>,
        ids: &mut Ids,
    ) -> Self {
        let fields = specs.map(|spec| {
            let plain = |name: &str| (name.into(), format!("F_{name}"));
            let kind = match spec.allowed {
                Allowed::Flag => plain("Bool"),
                Allowed::Number(..) => plain("Float"),
                Allowed::Whole(..) => plain("Int"),
                Allowed::Text => ("String".into(), "F_Text".into()),
                Allowed::Signal | Allowed::Needs | Allowed::Sheet => plain("String"),
                Allowed::Route => ("Array<Point>".into(), "F_Point".into()),
                Allowed::Choice(choices) => {
                    let name = xml::enum_name(owner, &spec).unwrap_or_default().replace('.', "_");
                    let uid = enum_uid(&name, choices, enums, ids);
                    (format!("LocalEnum.{name}"), format!("F_Enum({uid})"))
                }
            };
            Field { spec, uid: ids.uid(), kind }
        });
        Self(fields.collect())
    }

    pub(crate) fn definitions(&self) -> Vec<Json> {
        self.0.iter().map(Field::definition).collect()
    }

    /// The fields of something that is in `cell`, and has set these values.
    pub(crate) fn instances(&self, values: &[(&str, Value)], cell: Cell) -> Vec<Json> {
        let instances = self.0.iter().map(|field| {
            let set = values.iter().find(|(name, _)| *name == field.spec.name).map(|set| &set.1);
            let (value, edited) = match (set, field.spec.allowed) {
                (Some(Value::Route(route)), _) => points(route, cell),
                (None, Allowed::Route) => (json!([]), Vec::new()),
                (Some(value), _) => (plain(value), vec![field.wrapped(value)]),
                (None, _) => (field.spec.default_value().as_ref().map(plain).into(), Vec::new()),
            };
            json!({
                "__identifier": field.spec.name, "__type": field.kind.0, "__value": value,
                "__tile": null, "defUid": field.uid, "realEditorValues": edited,
            })
        });
        instances.collect()
    }
}

impl Field {
    fn definition(&self) -> Json {
        let Self { spec, uid, kind } = self;
        let (is_route, default) = (spec.allowed == Allowed::Route, spec.default_value());
        let range = match spec.allowed {
            Allowed::Number(least, most) => [least, most].map(|it| plain(&Value::Number(it))),
            Allowed::Whole(least, most) => [least, most].map(Json::from),
            _ => Default::default(),
        };
        json!({
            "identifier": spec.name, "doc": spec.help, "__type": kind.0, "uid": uid, "type": kind.1,
            "isArray": is_route, "canBeNull": spec.allowed.is_text(),
            "min": range[0], "max": range[1], "defaultOverride": default.map(|it| self.wrapped(&it)),
            "editorDisplayMode": if is_route { "PointPath" } else { "NameAndValue" },
            "editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow",
            "editorAlwaysShow": false, "editorShowInWorld": true, "editorCutLongValues": true,
            "useForSmartColor": false, "exportToToc": false, "searchable": false,
            "symmetricalRef": false, "autoChainRef": true, "allowOutOfLevelRef": true,
            "allowedRefs": "OnlySame", "allowedRefTags": [],
        })
    }

    /// A value as the editor keeps it.
    fn wrapped(&self, value: &Value) -> Json {
        let id = match self.spec.allowed {
            Allowed::Flag => "V_Bool",
            Allowed::Number(..) => "V_Float",
            Allowed::Whole(..) => "V_Int",
            _ => "V_String",
        };
        json!({ "id": id, "params": [plain(value)] })
    }
}

/// The `uid` of the enum with this name, which is added if it is new.
fn enum_uid(name: &str, choices: &[&str], enums: &mut Vec<Json>, ids: &mut Ids) -> Json {
    if let Some(known) = enums.iter().find(|known| known["identifier"] == name) {
        return known["uid"].clone();
    }
    let values =
        choices.iter().map(|id| json!({ "id": id, "tileRect": null, "color": 0x00a0_a0a0 }));
    let uid = ids.uid();
    enums.push(json!({
        "identifier": name, "uid": uid, "values": Vec::from_iter(values), "iconTilesetUid": null,
        "externalRelPath": null, "externalFileChecksum": null, "tags": [],
    }));
    uid.into()
}

fn plain(value: &Value) -> Json {
    match value {
        Value::Flag(flag) => json!(flag),
        // By way of its text, so that 1.4 does not become 1.399999976.
        Value::Number(number) => number.to_string().parse().unwrap_or_default(),
        other => json!(xml::spelt(other)),
    }
}

/// The cells that a route leads through from `cell`, as games and as the editor are told them.
fn points(route: &Route, cell: Cell) -> (Json, Vec<Json>) {
    let offsets = route.points.iter().skip(1).chain(route.closed.then_some(&Vec2::ZERO));
    let cells = offsets.map(|offset| cell.offset((*offset / TILE as f32).round().as_ivec2()));
    let both = cells.map(|Cell { col, row }| {
        let edited = json!({ "id": "V_String", "params": [format!("{col},{row}")] });
        (json!({ "cx": col, "cy": row }), edited)
    });
    let (cells, edited): (Vec<_>, _) = both.unzip();
    (cells.into(), edited)
}
