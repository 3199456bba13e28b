//! What sets one theme apart, besides its sheets.

use bb_engine::draw::Colour;
use bb_engine::geom::{Dir, IVec2, Vec2, ivec2, vec2};

/// A theme's table. Its sheets are named `NAME_part`.
pub(crate) struct Theme {
    pub name: &'static str,
    /// What shows above all the layers.
    pub sky: Colour,
    /// What pits fade into: the darkest colour of the back wall.
    pub gloom: Colour,
    /// What is seen outdoors, from far to near. With none, the whole level is indoors.
    pub layers: &'static [Layer],
    /// Whether it has a `turf` sheet for its dry floors.
    pub grassy: bool,
    /// What is seen indoors, where the back wall is broken. With none, the wall is whole.
    pub hall: Option<Interior>,
    /// What is seen under water.
    pub deep: Option<Interior>,
    /// From back to front.
    pub props: &'static [Prop],
}

/// A picture that repeats sideways behind the level.
pub(crate) struct Layer {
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

/// A backdrop for part of a level.
pub(crate) struct Interior {
    /// What lies behind the screens. Unless it is opaque, the outdoors or the pool shows through.
    pub air: Colour,
    /// From far to near.
    pub screens: &'static [Screen],
}

/// A layer of an [`Interior`].
pub(crate) struct Screen {
    pub part: &'static str,
    /// The share of the camera's movement that it follows.
    pub parallax: f64,
    /// Whether it repeats upward. If not, it moves so slowly that it lasts the level's height.
    pub stacks: bool,
    /// Pixels a second that it moves to the right.
    pub drift: f64,
    /// How far its colours are taken toward the air's, from 0 to 1.
    pub haze: f32,
    pub opacity: f32,
}

/// Something that is scattered over the level. The frames of its tag are its variants.
pub(crate) struct Prop {
    pub part: &'static str,
    pub tag: &'static str,
    pub site: Site,
    /// The empty cells that it needs: an odd number across, and any number away from the ground.
    pub room: IVec2,
    /// The odd number of level floor tiles that it needs under it.
    pub footing: i32,
    /// Each row is divided into plots this many tiles wide, which hold at most one.
    pub plot: i32,
    /// Its column in the plot, if that is not left to luck. This keeps large props apart.
    pub column: Option<i32>,
    /// How many plots in a hundred try to grow one.
    pub percent: u32,
    /// Whether its tag plays as an animation instead.
    pub moves: bool,
    /// Whether its room is water, and not air.
    pub wet: bool,
    /// The colour of its halo, and how many pixels from the ground that is centred.
    pub glow: Option<(Colour, i32)>,
}

/// Where a prop is found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    /// On a floor under the sky.
    Outdoors,
    /// On a floor in a cave or a pit.
    Indoors,
    /// On the back wall, just above a floor.
    Wall,
    /// On any dry floor.
    Floor,
    /// On any dry floor, in front of the sprites.
    Tuft,
    /// On ground under water, below the surface row.
    Bed,
    /// Under ground that has air below it.
    Ceiling,
    /// On ground that has air on this side, turned to stand on it.
    Face(Dir),
    /// In the ground: one tile in, or deeper.
    Buried { deep: bool },
}

pub(crate) const fn layer(part: &'static str, height: i32, across: f32, up: f32) -> Layer {
    Layer { part, height, parallax: vec2(across, up), drift: 0.0, below: None, repeats_up: None }
}

pub(crate) const fn screen(part: &'static str, parallax: f64, haze: f32) -> Screen {
    Screen { part, parallax, stacks: false, drift: 0.0, haze, opacity: 1.0 }
}

pub(crate) const fn prop(
    part: &'static str,
    tag: &'static str,
    site: Site,
    plot: i32,
    percent: u32,
) -> Prop {
    Prop {
        part,
        tag,
        site,
        room: IVec2::ONE,
        footing: 1,
        plot,
        column: None,
        percent,
        moves: false,
        wet: matches!(site, Site::Bed),
        glow: None,
    }
}

impl Layer {
    pub(crate) const fn over(self, below: u32) -> Self {
        Self { below: Some(Colour::hex(below)), ..self }
    }
}

impl Screen {
    pub(crate) const fn stacked(self) -> Self {
        Self { stacks: true, ..self }
    }

    pub(crate) const fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub(crate) const fn drifting(self, drift: f64) -> Self {
        Self { drift, ..self }
    }
}

impl Prop {
    /// It needs this room, and level floor under all of it.
    pub(crate) const fn filling(self, across: i32, up: i32) -> Self {
        Self { room: ivec2(across, up), footing: across, ..self }
    }

    pub(crate) const fn at(self, column: i32) -> Self {
        Self { column: Some(column), ..self }
    }

    pub(crate) const fn moving(self) -> Self {
        Self { moves: true, ..self }
    }

    pub(crate) const fn sunken(self) -> Self {
        Self { wet: true, ..self }
    }

    pub(crate) const fn glowing(self, colour: u32, height: i32) -> Self {
        Self { glow: Some((Colour::hex(colour), height)), ..self }
    }
}
