//! Checks a file element by element, and writes the copy that the `tiled` crate reads.
//!
//! A copy holds only what the engine uses, so the crate cannot stumble on the rest: terrain
//! brushes, collision shapes, editor settings and whatever later versions of Tiled add.

use super::attributes::{self as rules, COUNT, Kind, Rules, TILE_SIDE};
use super::notes::{NOTE, Note};
use super::reader::{Reader, Role};
use super::xml::Element;
use super::{data, properties};
use crate::files::FileError;
use crate::tiled::cells::NUMBER_BITS;
use crate::{limits, names};

type Checked<T = ()> = Result<T, FileError>;

/// The clean copy of the file whose root element this is.
pub fn of(root: Element<'_>, role: Role, reader: &mut Reader<'_>) -> Checked<String> {
    let mut copier = Copier { reader, out: String::new(), infinite: false };
    match role {
        Role::Map => copier.map(root)?,
        Role::Tileset => copier.tileset(root)?,
        Role::Template => copier.template(root)?,
    }
    Ok(copier.out)
}

struct Copier<'a, 'files> {
    reader: &'a mut Reader<'files>,
    out: String,
    infinite: bool,
}

impl Copier<'_, '_> {
    fn map(&mut self, map: Element<'_>) -> Checked {
        if let Some(other) = map.get("orientation").filter(|&o| !names::same(o, "orthogonal")) {
            return Err(map.error(format!(
                "this map is {}, and only orthogonal maps are supported; \
                 set Orientation to Orthogonal under Map > Map Properties",
                names::quoted(other)
            )));
        }
        self.infinite = map.get("infinite").and_then(rules::flag) == Some(true);
        self.check_limits(map)?;
        self.open(map, &rules::MAP, &[("version", "1.0"), ("orientation", "orthogonal")])?;
        let first_tiles = self.tilesets(map)?;
        self.note(map)?.first_tiles = first_tiles;
        self.layers(map)?;
        self.close(map)
    }

    /// Refuses a map that is too large before any of its cells are unpacked.
    fn check_limits(&self, map: Element<'_>) -> Checked {
        for (cells, pixels) in [("width", "tilewidth"), ("height", "tileheight")] {
            let side = COUNT.whole(map, cells)? * TILE_SIDE.whole(map, pixels)?;
            if !self.infinite && data::area(map).map(|_| side)? > limits::COORDINATE.into() {
                let limit = limits::COORDINATE;
                return Err(map.error(format!(
                    "the map's {cells} is over the limit of {limit} px; make the map smaller"
                )));
            }
        }
        let (mut cells, mut objects) = (0, 0);
        let layers = map.children().filter(|child| child.tag() != "tileset");
        for element in layers.flat_map(Element::descendants) {
            match element.tag() {
                "layer" => cells += data::declared(element, self.infinite)?,
                "object" => objects += 1,
                _ => continue,
            }
            let over = |limit: u64, what: &str, mend: &str| {
                element.error(format!("the map is over the limit of {limit} {what}; {mend}"))
            };
            if cells > limits::MAP_CELLS {
                return Err(over(limits::MAP_CELLS, "cells", "merge or remove some layers"));
            }
            if objects > limits::OBJECTS {
                return Err(over(limits::OBJECTS as u64, "objects", "remove some"));
            }
        }
        Ok(())
    }

    fn template(&mut self, template: Element<'_>) -> Checked {
        let Some(object) = template.child("object") else {
            return Err(template.error("this template has no object; save it again from Tiled"));
        };
        if object.get("template").is_some() {
            let cause = "a template cannot use a template; remove `template` from this object";
            return Err(object.error_in("template", cause));
        }
        if let Some(second) = template.all("tileset").nth(1) {
            return Err(second.error("a template can have only one tileset; remove the others"));
        }
        self.open(template, &rules::NONE, &[])?;
        let first_tiles = self.tilesets(template)?;
        self.object(object)?.first_tiles = first_tiles;
        self.close(template)
    }

    /// Copies the tilesets of a map or template, and gives the number of each one's first tile.
    fn tilesets(&mut self, owner: Element<'_>) -> Checked<Vec<u32>> {
        let mut firsts = Vec::new();
        for tileset in owner.all("tileset") {
            let least = firsts.last().map_or(1, |&last| i64::from(last));
            firsts.push(Kind::Whole(least, NUMBER_BITS.into()).whole(tileset, "firstgid")? as u32);
            match tileset.get("source") {
                Some(source) => {
                    let name = self.reader.refer(tileset, source, Role::Tileset)?;
                    self.out += &format!(r#"<tileset firstgid="1" source="{name}"/>"#);
                }
                None => self.tileset(tileset)?,
            }
        }
        Ok(firsts)
    }

    fn tileset(&mut self, tileset: Element<'_>) -> Checked {
        // The real image says how many tiles there are. The crate would allocate for each.
        let uncounted = [("firstgid", "1"), ("tilecount", "0"), ("columns", "0")];
        self.open(tileset, &rules::TILESET, &uncounted)?;
        self.note(tileset)?;
        if let Some(offset) = tileset.child("tileoffset") {
            self.leaf(offset, &rules::TILE_OFFSET, &[])?;
        }
        if let Some((width, height)) = self.image(tileset)? {
            let margin = tileset.get("margin").map_or(Ok(0), |_| COUNT.whole(tileset, "margin"))?;
            let tile_width = TILE_SIDE.whole(tileset, "tilewidth")?;
            let tile_height = TILE_SIDE.whole(tileset, "tileheight")?;
            if margin + tile_width > width.into() || margin + tile_height > height.into() {
                return Err(tileset.error(format!(
                    "no tile of {tile_width} x {tile_height} px with a margin of {margin} px fits \
                     in the image of {width} x {height} px; mend the tile size or the margin"
                )));
            }
        }
        for tile in tileset.all("tile") {
            self.open(tile, &rules::TILE, &[])?;
            self.note(tile)?;
            self.image(tile)?;
            if let Some(animation) = tile.child("animation") {
                self.open(animation, &rules::NONE, &[])?;
                animation
                    .all("frame")
                    .try_for_each(|frame| self.leaf(frame, &rules::FRAME, &[]))?;
                self.close(animation)?;
            }
            self.close(tile)?;
        }
        self.close(tileset)
    }

    /// Copies the image of `owner`, if it has one, and gives its real size.
    fn image(&mut self, owner: Element<'_>) -> Checked<Option<(u32, u32)>> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        let Some(source) = image.get("source") else {
            let cause = "an image inside the file is not supported; save it as a PNG and use that";
            return image.child("data").map_or(Ok(None), |_| Err(image.error(cause)));
        };
        let (number, width, height) = self.reader.image(image, source)?;
        let [name, w, h] = [number, width as usize, height as usize].map(|n| n.to_string());
        self.leaf(image, &rules::IMAGE, &[("source", &name), ("width", &w), ("height", &h)])?;
        Ok(Some((width, height)))
    }

    fn layers(&mut self, parent: Element<'_>) -> Checked {
        let is_layer =
            |e: &Element| ["layer", "imagelayer", "objectgroup", "group"].contains(&e.tag());
        for layer in parent.children().filter(is_layer) {
            self.open(layer, &rules::LAYER, &[("width", "0"), ("height", "0")])?;
            let infinite = self.infinite;
            let note = self.note(layer)?;
            match layer.tag() {
                "layer" => note.cells.set(Some(Box::new(data::read(layer, infinite)?))),
                "imagelayer" => drop(self.image(layer)?),
                "objectgroup" => layer.all("object").try_for_each(|o| self.object(o).map(drop))?,
                _ => {
                    layer.check_depth()?;
                    self.layers(layer)?;
                }
            }
            self.close(layer)?;
        }
        Ok(())
    }

    fn object(&mut self, object: Element<'_>) -> Checked<&mut Note> {
        let template = object.get("template").map(|t| self.reader.refer(object, t, Role::Template));
        let template = template.transpose()?;
        let reference = template.as_deref().map(|name| ("template", name));
        self.open(object, &rules::OBJECT, reference.as_slice())?;
        for shape in object.children() {
            match shape.tag() {
                "ellipse" | "capsule" | "point" => self.leaf(shape, &rules::NONE, &[])?,
                "polyline" | "polygon" => self.leaf(shape, &rules::LINE, &[])?,
                "text" => self.out += &format!("<text>{}</text>", escaped(&shape.text())),
                _ => {}
            }
        }
        let tile = object.get("gid").map(|_| COUNT.whole(object, "gid")).transpose()?;
        let number = self.reader.notes.list.len();
        self.note(object)?;
        self.close(object)?;
        let note = &mut self.reader.notes.list[number];
        note.tile = tile.map(|number| number as u32).filter(|number| number & NUMBER_BITS != 0);
        note.template = template.map(Into::into);
        Ok(note)
    }

    /// Starts a note on an element that is open in the copy.
    fn note(&mut self, element: Element<'_>) -> Checked<&mut Note> {
        let notes = &mut self.reader.notes;
        let number = notes.list.len();
        self.out += &format!(
            r#"<properties><property name="{NOTE}" type="int" value="{number}"/></properties>"#
        );
        notes.list.push(Note {
            origin: element.origin(),
            properties: properties::read(element, &mut notes.references)?,
            has_class: rules::class(element).is_some(),
            tile: None,
            template: None,
            first_tiles: Vec::new(),
            cells: None.into(),
        });
        Ok(&mut notes.list[number])
    }

    /// Writes a start tag with the element's checked attributes, its class, and those in `added`.
    fn open(&mut self, element: Element<'_>, rules: &Rules, added: &[(&str, &str)]) -> Checked {
        self.out.extend(["<", element.tag()]);
        let mut write = |name: &str, value: &str| {
            self.out.extend([" ", name, "=\"", &escaped(value), "\""]);
        };
        for &(name, kind) in rules.needed {
            write(name, &kind.needed(element, name)?);
        }
        for &(name, kind) in rules.optional {
            if let Some(value) = kind.optional(element, name)? {
                write(name, &value);
            }
        }
        let class = rules::class(element).map(|class| ("type", class));
        for (name, value) in added.iter().chain(&class) {
            write(name, value);
        }
        self.out.push('>');
        Ok(())
    }

    fn close(&mut self, element: Element<'_>) -> Checked {
        self.out.extend(["</", element.tag(), ">"]);
        Ok(())
    }

    fn leaf(&mut self, element: Element<'_>, rules: &Rules, added: &[(&str, &str)]) -> Checked {
        self.open(element, rules, added)?;
        self.close(element)
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
