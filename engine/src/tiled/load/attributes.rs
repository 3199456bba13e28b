//! What each attribute may hold. Only the attributes listed here reach the `tiled` crate.

use std::borrow::Cow;

use super::xml::Element;
use crate::files::FileError;
use crate::{limits, names};

/// What an attribute may hold.
#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    /// A whole number from the first to the second.
    Whole(i64, i64),
    /// A number that is no further from 0 than [`limits::COORDINATE`].
    Number,
    Flag,
    Colour,
    /// A colour that Tiled ignores if it has no `#`.
    Tint,
    Points,
    OneOf(&'static [&'static str]),
}

use Kind::{Colour, Flag, Number, OneOf, Points, Text, Tint, Whole};

const FAR: i64 = limits::COORDINATE as i64;
const SIDE: i64 = limits::IMAGE_SIDE as i64;
pub const COUNT: Kind = Whole(0, u32::MAX as i64);
pub const PLACE: Kind = Whole(-FAR, FAR);
pub const TILE_SIDE: Kind = Whole(1, SIDE);
const PIXELS: Kind = Whole(0, SIDE);

/// The attributes that an element must have, and those that it may have.
pub struct Rules {
    pub needed: &'static [(&'static str, Kind)],
    pub optional: &'static [(&'static str, Kind)],
}

pub const MAP: Rules = Rules {
    needed: &[
        ("width", COUNT),
        ("height", COUNT),
        ("tilewidth", TILE_SIDE),
        ("tileheight", TILE_SIDE),
    ],
    optional: &[
        ("infinite", Flag),
        ("backgroundcolor", Colour),
        ("parallaxoriginx", Number),
        ("parallaxoriginy", Number),
        ("renderorder", OneOf(&["right-down", "right-up", "left-down", "left-up"])),
    ],
};

pub const TILESET: Rules = Rules {
    needed: &[("tilewidth", PIXELS), ("tileheight", PIXELS)],
    optional: &[
        ("name", Text),
        ("margin", PIXELS),
        ("spacing", PIXELS),
        ("tilerendersize", OneOf(&["tile", "grid"])),
        ("fillmode", OneOf(&["stretch", "preserve-aspect-fit"])),
        ("objectalignment", OneOf(ALIGNMENTS)),
    ],
};

const ALIGNMENTS: &[&str] = &[
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
];

pub const TILE_OFFSET: Rules =
    Rules { needed: &[("x", Whole(-SIDE, SIDE)), ("y", Whole(-SIDE, SIDE))], optional: &[] };

pub const TILE: Rules = Rules {
    needed: &[("id", COUNT)],
    optional: &[("x", PIXELS), ("y", PIXELS), ("width", PIXELS), ("height", PIXELS)],
};

pub const FRAME: Rules = Rules { needed: &[("tileid", COUNT), ("duration", COUNT)], optional: &[] };

pub const IMAGE: Rules = Rules { needed: &[], optional: &[("trans", Colour)] };

/// For layers of every kind, and for groups.
pub const LAYER: Rules = Rules {
    needed: &[],
    optional: &[
        ("name", Text),
        ("visible", Flag),
        ("opacity", Number),
        ("tintcolor", Tint),
        ("offsetx", Number),
        ("offsety", Number),
        ("parallaxx", Number),
        ("parallaxy", Number),
        ("repeatx", Flag),
        ("repeaty", Flag),
        ("draworder", OneOf(&["topdown", "index"])),
    ],
};

pub const OBJECT: Rules = Rules {
    needed: &[],
    optional: &[
        ("id", COUNT),
        ("name", Text),
        ("x", Number),
        ("y", Number),
        ("width", Number),
        ("height", Number),
        ("rotation", Number),
        ("opacity", Number),
        ("visible", Flag),
    ],
};

pub const LINE: Rules = Rules { needed: &[("points", Points)], optional: &[] };

pub const NONE: Rules = Rules { needed: &[], optional: &[] };

impl Kind {
    /// A value in the one spelling that the crate takes, if it is of this kind.
    fn clean(self, value: &str) -> Option<Cow<'_, str>> {
        let number = |text: &str| text.parse().is_ok_and(|n: f64| n.abs() <= FAR as f64);
        let kept = |valid: bool| valid.then_some(value.into());
        match self {
            Text => kept(true),
            Whole(min, max) => value
                .parse()
                .ok()
                .filter(|n| (min..=max).contains(n))
                .map(|n: i64| n.to_string().into()),
            Number => kept(number(value)),
            Flag => flag(value).map(|set| if set { "1" } else { "0" }.into()),
            Colour => kept(value.parse::<tiled::Color>().is_ok()),
            Tint if value.starts_with('#') => Colour.clean(value),
            Tint => Colour.clean(value).map(|_| "#ffffff".into()),
            Points => {
                let points: Vec<_> = value.split_whitespace().collect();
                let valid =
                    |p: &&str| p.split_once(',').is_some_and(|(x, y)| number(x) && number(y));
                points.iter().all(valid).then(|| points.join(" ").into())
            }
            OneOf(words) => words.iter().find(|word| names::same(word, value)).map(|&w| w.into()),
        }
    }

    fn wanted(self) -> String {
        match self {
            Text => "some text".into(),
            Whole(min, max) => format!("a whole number from {min} to the limit of {max}"),
            Number => format!("a number within the limit of {FAR} either side of 0"),
            Flag => "0 or 1".into(),
            Colour | Tint => "a colour such as #ff8800".into(),
            Points => "a list of points such as `0,0 16,8`".into(),
            OneOf(words) => format!("one of {}", words.join(", ")),
        }
    }

    /// The clean value of an attribute, if the element has it.
    pub fn optional<'a>(
        self,
        of: Element<'a>,
        name: &str,
    ) -> Result<Option<Cow<'a, str>>, FileError> {
        let Some(value) = of.get(name) else { return Ok(None) };
        self.clean(value).map(Some).ok_or_else(|| {
            let (tag, value, wanted) = (of.tag(), names::quoted(value), self.wanted());
            of.error_in(name, format!("`{name}` of <{tag}> is {value}; make it {wanted}"))
        })
    }

    /// The clean value of an attribute that the element must have.
    pub fn needed<'a>(self, of: Element<'a>, name: &str) -> Result<Cow<'a, str>, FileError> {
        self.optional(of, name)?.ok_or_else(|| {
            of.error(format!("<{}> has no `{name}`; give it {}", of.tag(), self.wanted()))
        })
    }

    /// The value of a [`Kind::Whole`] attribute that the element must have.
    pub fn whole(self, of: Element<'_>, name: &str) -> Result<i64, FileError> {
        self.needed(of, name)?.parse().map_err(|why| of.error_in(name, why))
    }
}

pub fn flag(value: &str) -> Option<bool> {
    let is = |digit, word| value == digit || value.eq_ignore_ascii_case(word);
    if is("1", "true") { Some(true) } else { is("0", "false").then_some(false) }
}

/// An element's class. Tiled 1.9 calls it `class` everywhere, and the others `type` in places.
pub fn class(of: Element<'_>) -> Option<&str> {
    of.get("type").or(of.get("class"))
}
