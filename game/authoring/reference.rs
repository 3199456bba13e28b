//! The manual's page of kinds, with its pictures.

use bb_engine::prelude::*;
use image::{RgbaImage, imageops};

use super::tilesets::{self, Entry};
use super::{Made, pictures, xml};
use crate::level::{self, About, Meaning, TURN};
use crate::registry;
use crate::rules::{EnemyType, Kind, Placing, Spec, Stomp, Thing};
use crate::view;

/// Browsers blur what they enlarge, so the pictures are enlarged beforehand.
const ZOOM: u32 = 3;

const OPENING: &str = "# Kinds

Everything that a level can hold. In Tiled a kind is an object's class, and has a picture in the
`things` tileset. In a sketch it is a character, or an entry of the legend such as
`m = { kind = \"mummy\", speed = 3 }`. Every kind works with no properties set. Letter case and
spaces in a name do not matter. [tiled.md](tiled.md) tells how to place them, and
[signals.md](signals.md) how to link them with `sends` and `needs`.

This page is made from the registry by `cargo run -- project --source`.
";

pub(crate) fn files(entries: &[Entry]) -> Vec<Made> {
    let mut page = Page { text: OPENING.into(), files: Vec::new() };
    let groups: [(&str, Vec<&Kind>); 2] = [
        (
            "The hero and the elements",
            registry::placeable().filter(|kind| kind.enemy.is_none()).collect(),
        ),
        (
            "Enemies and hazards",
            registry::placeable().filter(|kind| kind.enemy.is_some()).collect(),
        ),
    ];
    page.text += "\n| Section | Holds |\n|---|---|\n";
    for (title, kinds) in &groups {
        let links = Vec::from_iter(kinds.iter().map(|kind| format!("[{0}](#{0})", kind.name)));
        page.text += &format!("| {title} | {} |\n", links.join(", "));
    }
    page.text += "| The rest | [Terrain](#terrain), [shared properties](#shared-properties), [a level's properties](#a-levels-properties) |\n";

    for (title, kinds) in groups {
        page.text += &format!("\n## {title}\n");
        kinds.into_iter().for_each(|kind| page.kind(kind, entries));
    }
    page.text +=
        "\n## Shared properties\n\nEvery kind has these, unless it fills its cell or object.\n";
    page.properties(&Thing::SHARED);
    page.terrain();
    page.text += "\n## A level's properties\n\nThey go in a sketch's header, or under Map > Map Properties in Tiled.\n";
    page.properties(&About::PROPERTIES);
    page.files.push(("kinds.md".into(), page.text.into()));
    page.files
}

struct Page {
    text: String,
    files: Vec<Made>,
}

impl Page {
    /// Adds a picture's file, and gives the text that shows it.
    fn picture(&mut self, name: &str, image: &RgbaImage) -> String {
        let file = format!("kinds/{}.png", name.replace(' ', "-"));
        let large =
            imageops::resize(image, image.width() * ZOOM, image.height() * ZOOM, imageops::Nearest);
        self.files.push((file.as_str().into(), pictures::png(&large)));
        format!("![{name}]({file})")
    }

    fn kind(&mut self, kind: &Kind, entries: &[Entry]) {
        let own = entries.iter().filter(|entry| entry.thing.kind.name == kind.name);
        let shown =
            Vec::from_iter(own.map(|entry| self.picture(&entry.key, &entry.portrait.image)));
        let mut facts = Vec::from_iter(kind.enemy.map(|enemy| enemy_type(kind, enemy)));
        facts.push(match kind.placing {
            Placing::Fills => "Fills its cell or object.".into(),
            _ => format!("Box: {} x {} px.", kind.size.x, kind.size.y),
        });
        let spelt = characters(
            |meaning| matches!(meaning, Meaning::Thing(thing) if thing.kind.name == kind.name),
        );
        facts.push(format!(
            "In a sketch: {}.",
            if spelt.is_empty() { "by the legend" } else { &spelt }
        ));
        self.text += &format!(
            "\n### {}\n\n{}\n\n{}\n\n{}\n",
            kind.name,
            shown.join(" "),
            kind.help,
            facts.join(" ")
        );
        let specs = kind.properties.iter().copied().chain(Thing::enemy_properties(kind));
        let specs = Vec::from_iter(specs);
        if !specs.is_empty() {
            self.properties(&specs);
        }
    }

    fn properties(&mut self, specs: &[Spec]) {
        self.text += "\n| Property | Takes | Default | Meaning |\n|---|---|---|---|\n";
        for spec in specs {
            let default = spec
                .default_value()
                .map_or("not set".into(), |value| format!("`{}`", xml::spelt(&value)));
            let help = spec.help.replace('|', r"\|");
            self.text += &format!("| `{}` | {} | {default} | {help} |\n", spec.name, spec.allowed);
        }
    }

    fn terrain(&mut self) {
        self.text += "\n## Terrain\n\nPaint it on tile layers. The level's theme dresses it.\n";
        self.text += "\n| Picture | Class | In a sketch | What it is |\n|---|---|---|---|\n";
        let mut list = view::draw_list();
        for terrain in tilesets::terrain_tiles().filter(|terrain| terrain.turn.is_none()) {
            let picture = self.picture(terrain.class, &pictures::terrain(terrain.tile, &mut list));
            let turns = [0, 1].map(|quarters| Tile {
                shape: terrain.tile.shape.turned(quarters),
                ..terrain.tile
            });
            let spelt = characters(
                |meaning| matches!(meaning, Meaning::Tile(tile) if turns.contains(tile)),
            );
            self.text += &format!(
                "| {picture} | `{}` | {spelt} | {} |\n",
                terrain.class,
                terrain_help(terrain.tile)
            );
        }
        self.text += "\nA slope or a one-way tile is turned by flipping it in Tiled, or by this property in a legend or a tileset.\n";
        self.properties(&[TURN.spec]);
    }
}

fn characters(stands_for: impl Fn(&Meaning) -> bool) -> String {
    let found = level::characters().filter(|(_, meaning)| stands_for(meaning));
    Vec::from_iter(found.map(|(character, _)| format!("`{character}`"))).join(" or ")
}

fn enemy_type(kind: &Kind, enemy: EnemyType) -> String {
    let hits = if kind.hits == 1 {
        "one hit kills it".into()
    } else {
        format!("{} hits kill it", kind.hits)
    };
    let stomp = if kind.stomp == Stomp::Stings { ", and it stings a stomp" } else { "" };
    match enemy {
        EnemyType::Organic => format!("Type: organic; {hits}{stomp}."),
        EnemyType::Mechanical => format!("Type: mechanical; {hits}{stomp}."),
        EnemyType::Indestructible => "Type: indestructible.".into(),
        EnemyType::Boss => "Type: [boss](bosses.md).".into(),
    }
}

fn terrain_help(tile: Tile) -> &'static str {
    match tile.shape {
        Shape::Solid if tile == Tile::SOLID => "Ground, wall and ceiling.",
        Shape::Solid => "Ground that a bomb digs away.",
        Shape::OneWay(_) => {
            "A ledge. Bodies pass it from below, and the hero drops through with down and jump."
        }
        Shape::Slope(_) => "Half a tile of ground, cut at 45 degrees.",
        Shape::Half(_) => "Half a tile of ground.",
        Shape::Ramp(_) => "A piece of a gentle slope.",
        Shape::Ladder => "The hero climbs it, and its top is a ledge.",
        Shape::Empty => {
            "The hero swims in it, and his air runs out. On a layer of its own it can lie behind other terrain."
        }
    }
}
