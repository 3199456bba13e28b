//! What a Tiled map holds that would be lost if it were written again from its level.

use bb_engine::names;
use roxmltree::{Document, Node};

use super::TILESET_FILES;
use super::tmx::{BACKGROUND, LAYERS};
use crate::level::{HELP, OVERHANG};
use crate::registry;

/// Each element that is written again, with those of its attributes that are, or that say nothing.
const KEPT: [(&str, &str); 11] = [
    (
        "map",
        "version tiledversion orientation renderorder width height tilewidth tileheight infinite \
         backgroundcolor nextlayerid nextobjectid compressionlevel",
    ),
    ("tileset", "firstgid source"),
    ("properties", ""),
    ("property", "name type propertytype value"),
    ("layer", "id name width height"),
    ("data", "encoding compression"),
    ("objectgroup", "id name"),
    ("object", "id name type class gid x y width height rotation"),
    ("polyline", "points"),
    ("polygon", "points"),
    ("point", ""),
];

/// The first such part of a `.tmx` file, in words that go on from "it has".
pub(crate) fn unseen_part(map: &str) -> Option<String> {
    let Ok(document) = Document::parse(map) else { return Some("markup of its own".into()) };
    let references = document.descendants().filter(|it| it.attribute("type") == Some("object"));
    let routes =
        std::collections::BTreeSet::from_iter(references.filter_map(|it| it.attribute("value")));
    document.descendants().find_map(|node| match node {
        _ if node.is_comment() || node.is_pi() => Some("comments".into()),
        _ if node.is_element() => of_element(node, |id| routes.contains(id)),
        _ => None,
    })
}

fn of_element(node: Node<'_, '_>, is_route: impl Fn(&str) -> bool) -> Option<String> {
    let (tag, get) = (node.tag_name().name(), |name| node.attribute(name).unwrap_or_default());
    let (name, parent) = (get("name"), node.parent_element().map(|it| it.tag_name().name()));
    let own = match tag {
        "layer" | "objectgroup" if LAYERS.contains(&name) => None,
        "layer" | "objectgroup" | "imagelayer" | "group" => {
            Some(format!("a layer of its own, {}", names::quoted(name)))
        }
        "tileset" if !TILESET_FILES.contains(&get("source")) => Some("a tileset of its own".into()),
        "map" if get("infinite") == "1" => Some("no fixed size".into()),
        "map" if get("tilewidth") != "16" => Some("tiles of another size".into()),
        "map" if !["", BACKGROUND].contains(&get("backgroundcolor")) => {
            Some("a background colour".into())
        }
        "properties" if !matches!(parent, Some("map" | "object")) => {
            Some("properties on a layer".into())
        }
        "property" if [HELP, OVERHANG].contains(&name) => Some(format!("a `{name}` of its own")),
        "object" => {
            let is_thing = registry::named(node.attribute("class").unwrap_or(get("type")))
                .is_some()
                || node.has_attribute("gid");
            let is_line =
                is_route(get("id")) && !node.children().any(|it| it.has_tag_name("properties"));
            if !is_thing && !is_line {
                Some("an object that is not played, such as a note".into())
            } else {
                let is_usual = name.is_empty() || is_line && name.ends_with(" route");
                (!is_usual).then(|| format!("an object with a name, {}", names::quoted(name)))
            }
        }
        _ => None,
    };
    own.or_else(|| {
        let Some((_, kept)) = KEPT.iter().find(|kept| kept.0 == tag) else {
            return Some(format!("Tiled's {}", names::quoted(tag)));
        };
        let other = node.attributes().find(|it| !kept.split(' ').any(|kept| kept == it.name()))?;
        Some(format!("Tiled's setting {}", names::quoted(other.name())))
    })
}
