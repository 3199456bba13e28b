//! The Tiled project: a class for each kind, with its properties, defaults and help.
//!
//! Tiled 1.9 and later keep the classes of objects in the project. Tiled 1.8 keeps them in a file
//! of their own, so they are written in both forms.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value as Json, json};

use super::Made;
use super::xml::{self, Element};
use crate::level::{About, HELP};
use crate::registry;
use crate::rules::{Allowed, Kind, Placing, Spec, Thing, Value};

/// The name of the project's file, beside the maps.
pub(crate) const PROJECT_FILE: &str = "hbf.tiled-project";
pub(crate) const OBJECT_TYPES_FILE: &str = "tilesets/objecttypes.xml";

pub(crate) fn files() -> [Made; 2] {
    let types = enums().chain(registry::placeable().map(class)).zip(1..).map(|(mut entry, id)| {
        entry["id"] = json!(id);
        entry
    });
    let project = json!({
        "automappingRulesFile": "",
        "commands": [command("Play", "play", "F5"), command("Check", "check", "F6")],
        "extensionsPath": "extensions",
        "folders": ["."],
        "objectTypesFile": OBJECT_TYPES_FILE,
        "propertyTypes": Vec::from_iter(types),
    });
    let object_types = Element::new("objecttypes").holding(registry::placeable().map(object_type));
    [
        (OBJECT_TYPES_FILE.into(), object_types.document()),
        (PROJECT_FILE.into(), format!("{project:#}\n").into()),
    ]
}

/// The session that opens the project on a map. Tiled 1.8 ignores a project on its command line
/// until that has a session. It is Tiled's to change afterwards, so it is never stale.
pub(crate) fn session(map: &Path) -> Made {
    let name = map.file_name().unwrap_or_default().to_string_lossy();
    let session = json!({ "activeFile": name, "openFiles": [name], "project": PROJECT_FILE });
    (Path::new(PROJECT_FILE).with_extension("tiled-session"), format!("{session:#}\n").into())
}

fn command(name: &str, word: &str, shortcut: &str) -> Json {
    json!({
        "arguments": format!("{word} %mapfile"),
        "command": "hbf",
        "enabled": true,
        "name": name,
        "saveBeforeExecute": true,
        "shortcut": shortcut,
        "showOutput": true,
        "workingDirectory": "%mappath",
    })
}

fn enums() -> impl Iterator<Item = Json> {
    let of_kinds = registry::placeable()
        .flat_map(|kind| Thing::properties(kind).map(|spec| (kind.name, spec)));
    let all = of_kinds.chain(About::PROPERTIES.map(|spec| ("level", spec)));
    let named = all.filter_map(|(owner, spec)| match spec.allowed {
        Allowed::Choice(values) => Some((xml::enum_name(owner, &spec)?, values)),
        _ => None,
    });
    BTreeMap::from_iter(named).into_iter().map(|(name, values)| {
        json!({ "name": name, "storageType": "string", "type": "enum", "values": values, "valuesAsFlags": false })
    })
}

fn class(kind: &Kind) -> Json {
    let member = |spec: Spec| {
        let value = match (spec.default_value(), spec.allowed) {
            (Some(Value::Flag(flag)), _) => json!(flag),
            // By way of its text, so that 1.4 does not become 1.399999976.
            (Some(Value::Number(number)), _) => number.to_string().parse().unwrap_or_default(),
            (None, Allowed::Route) => json!(0),
            (other, _) => json!(other.as_ref().map(xml::spelt).unwrap_or_default()),
        };
        let mut member =
            json!({ "name": spec.name, "type": xml::type_name(&spec), "value": value });
        if let Some(choices) = xml::enum_name(kind.name, &spec) {
            member["propertyType"] = json!(choices);
        }
        member
    };
    let help = json!({ "name": HELP, "type": "string", "value": help(kind) });
    json!({
        "color": colour(kind),
        "members": Vec::from_iter(Thing::properties(kind).map(member).chain([help])),
        "name": kind.name,
        "type": "class",
        "useAs": ["object", "tile"],
    })
}

fn object_type(kind: &Kind) -> Element {
    let properties = Thing::properties(kind).map(|spec| {
        let unset = if spec.allowed == Allowed::Route { "0" } else { "" };
        let default = spec.default_value().map_or(unset.into(), |value| xml::spelt(&value));
        let property =
            Element::new("property").with("name", spec.name).with("type", xml::type_name(&spec));
        let property = xml::enum_name(kind.name, &spec)
            .into_iter()
            .fold(property, |it, name| it.with("propertytype", name));
        property.with("default", default)
    });
    let help = Element::new("property")
        .with("name", HELP)
        .with("type", "string")
        .with("default", help(kind));
    Element::new("objecttype")
        .with("name", kind.name)
        .with("color", colour(kind))
        .holding(properties.chain([help]))
}

/// Tiled has no place for help, so a class has it as the default of one more property.
fn help(kind: &Kind) -> String {
    let lines = Thing::properties(kind)
        .map(|spec| format!("\n\n{} ({}): {}", spec.name, spec.allowed, spec.help));
    lines.fold(kind.help.into(), |help: String, line| help + &line)
}

/// The colour of a plain box or a name tag: red for danger, violet for zones and gold for the rest.
pub(crate) fn colour(kind: &Kind) -> &'static str {
    match (kind.enemy, kind.placing) {
        (Some(_), _) => "#e8434f",
        (_, Placing::Fills) => "#a35bc7",
        _ => "#f2b632",
    }
}
