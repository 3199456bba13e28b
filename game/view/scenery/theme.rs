//! What sets one theme apart, besides its sheets.

use bb_engine::draw::Colour;
use bb_engine::geom::{IVec2, Vec2, ivec2, vec2};

/// A theme's table. Its sheets are named `NAME_part`.
pub struct Theme {
    pub name: &'static str,
    /// What shows above all the layers.
    pub sky: Colour,
    /// What pits fade into: the darkest colour of the back wall.
    pub gloom: Colour,
    /// From far to near.
    pub layers: &'static [Layer],
    /// From back to front.
    pub props: &'static [Prop],
}

/// A picture that repeats sideways behind the level.
pub struct Layer {
    pub part: &'static str,
    /// Pixels from the usual ground up to its top.
    pub height: i32,
    /// The share of the camera's movement that it follows.
    pub parallax: Vec2,
    /// Pixels a second that it moves to the right.
    pub drift: f32,
    /// Fills the view beneath it.
    pub below: Option<Colour>,
    /// It comes again every so many pixels, all the way up.
    pub repeats_up: Option<i32>,
}

/// Something that is scattered over the level. The frames of its tag are its variants.
pub struct Prop {
    pub part: &'static str,
    pub tag: &'static str,
    pub site: Site,
    /// The empty cells that it needs: an odd number across, and any number away from the ground.
    pub room: IVec2,
    /// The odd number of level floor tiles that it needs under it.
    pub footing: i32,
    /// Each row is divided into plots this many tiles wide, which hold at most one.
    pub plot: i32,
    /// How many plots in a hundred try to grow one.
    pub percent: u32,
}

/// Where a prop is found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    /// On grass under the sky.
    Outdoors,
    /// On grass in a cave or a pit.
    Indoors,
    /// On any grass.
    Floor,
    /// On any grass, in front of the sprites. Its tag plays as an animation.
    Tuft,
    /// On ground under water, below the surface row. Its tag plays as an animation.
    Bed,
    /// Under ground that has air below it.
    Ceiling,
    /// In the ground: one tile in, or deeper.
    Buried { deep: bool },
}

const fn layer(part: &'static str, height: i32, across: f32, up: f32) -> Layer {
    Layer { part, height, parallax: vec2(across, up), drift: 0.0, below: None, repeats_up: None }
}

const fn prop(part: &'static str, tag: &'static str, site: Site, plot: i32, percent: u32) -> Prop {
    Prop { part, tag, site, room: IVec2::ONE, footing: 1, plot, percent }
}

/// Every theme. The first is the default.
pub static THEMES: [Theme; 1] = [MEADOW];

const MEADOW: Theme = Theme {
    name: "meadow",
    sky: Colour::hex(0x4fabe3),
    gloom: Colour::hex(0x2a2540),
    layers: &[
        Layer { below: Some(Colour::hex(0xd0f3f5)), ..layer("sky", 204, 0.02, 0.12) },
        Layer { drift: -3.0, repeats_up: Some(110), ..layer("clouds", 200, 0.05, 0.14) },
        layer("mountains", 182, 0.08, 0.16),
        Layer { below: Some(Colour::hex(0x8fd6f0)), ..layer("cliffs", 164, 0.14, 0.24) },
        Layer { below: Some(Colour::hex(0x86bfae)), ..layer("hills", 64, 0.26, 0.3) },
        Layer { below: Some(Colour::hex(0x3f7480)), ..layer("woods", 56, 0.45, 0.4) },
    ],
    props: &[
        Prop { room: ivec2(5, 7), footing: 3, ..prop("trees", "oak", Site::Outdoors, 13, 80) },
        Prop { room: ivec2(3, 4), ..prop("trees", "sapling", Site::Outdoors, 9, 50) },
        Prop { room: ivec2(3, 2), footing: 3, ..prop("bushes", "wide", Site::Outdoors, 7, 55) },
        Prop { room: ivec2(3, 1), footing: 3, ..prop("props", "fence", Site::Outdoors, 12, 50) },
        Prop { room: ivec2(3, 1), ..prop("bushes", "small", Site::Outdoors, 6, 40) },
        prop("props", "stones", Site::Floor, 6, 55),
        prop("props", "flowers", Site::Outdoors, 2, 60),
        prop("props", "shade", Site::Indoors, 3, 65),
        Prop { room: ivec2(1, 2), ..prop("hanging", "vines", Site::Ceiling, 3, 55) },
        prop("hanging", "roots", Site::Ceiling, 2, 55),
        prop("buried", "shallow", Site::Buried { deep: false }, 5, 55),
        prop("buried", "clods", Site::Buried { deep: true }, 2, 55),
        prop("buried", "deep", Site::Buried { deep: true }, 8, 30),
        prop("weeds", "tall", Site::Bed, 3, 65),
        prop("weeds", "short", Site::Bed, 2, 40),
        prop("tufts", "short", Site::Tuft, 3, 60),
        prop("tufts", "tall", Site::Tuft, 4, 50),
    ],
};
