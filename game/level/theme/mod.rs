//! Themes: what sets one apart, and which sheets it is drawn with. `docs/themes.md` gives the file.

mod keys;
mod read;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use bb_engine::draw::Colour;
use bb_engine::files::FileError;
use bb_engine::geom::{Dir, IVec2, Vec2};
use bb_engine::names;

use super::About;
use crate::assets::{self, Home, Tune};

/// How a level is dressed, and its tune. Its sheets are named `NAME_part`.
#[derive(Clone, Debug)]
pub struct Theme {
    /// Its name, and then those of the themes that it is based on.
    names: Vec<String>,
    /// The names of the author's sheets.
    own_sheets: Vec<String>,
    pub(crate) tune: Tune,
    /// What shows above all the layers.
    pub(crate) sky: Colour,
    /// What pits fade into: the darkest colour of the back wall.
    pub(crate) gloom: Colour,
    /// How far ground from a template is taken toward the gloom at its deepest, from 0 to 1.
    pub(crate) shade: f32,
    /// Whether it draws only the terrain that a map shows, with no walls, pits or cliffs.
    pub(crate) bare: bool,
    /// Whether it has a `turf` sheet for its dry floors.
    pub(crate) grassy: bool,
    /// What is seen outdoors, from far to near. With none and a hall, the whole level is indoors.
    pub(crate) layers: Vec<Layer>,
    /// What is seen indoors, where the back wall is broken. With none, the wall is whole.
    pub(crate) hall: Option<Interior>,
    /// What is seen under water.
    pub(crate) deep: Option<Interior>,
    /// From back to front.
    pub(crate) props: Vec<Prop>,
}

/// The parts that any level may need. A theme that lacks one has the default theme's.
pub(crate) const PARTS: [&str; 8] =
    ["ground", "dirt", "wall", "pool", "turf", "ledge", "ladder", "water"];

impl Theme {
    /// Reads the theme of a level, with what the level changes in it. The error is its first fault.
    pub fn of(about: &About, home: &Home) -> Result<Self, FileError> {
        let mut faults = super::Faults::default();
        let theme = Self::draft(about, home, &mut faults);
        faults.into_iter().next().map_or(Ok(theme), Err)
    }

    /// As much of it as can be read. What is at fault is left out and added to `faults`.
    pub(crate) fn draft(about: &About, home: &Home, faults: &mut super::Faults) -> Self {
        let mut theme = read::theme(&about.theme, home, faults);
        if !about.props {
            theme.props.clear();
        }
        if !about.music.is_empty() {
            let tune = Tune::named(&about.music, home);
            let tune = faults.note(tune.map_err(|why| FileError::whole(&home.level, why)));
            theme.tune = tune.unwrap_or(theme.tune);
        }
        theme
    }

    /// One of the game's. A name that is not a theme's gives the default.
    pub fn built_in(name: &str) -> Self {
        let home = Home::alone(Path::new(""));
        let name = home.theme_named(name).unwrap_or(About::THEMES[0].into());
        read::theme(&name, &home, &mut Default::default())
    }

    /// The nearest of the game's themes that it is, or is based on.
    pub(crate) fn built_in_base(&self) -> Option<&'static str> {
        self.names.iter().find_map(|name| assets::names_in("themes").find(|ours| ours == name))
    }

    /// The name of the sheet for a part: its own, a base's, or a sheet that is named in full.
    pub(crate) fn sheet(&self, part: &str) -> Option<String> {
        let last = PARTS.contains(&part).then_some(About::THEMES[0]);
        let owners = self.names.iter().map(String::as_str).chain(last);
        let mut meant = owners.map(|theme| format!("{theme}_{part}")).chain([part.into()]);
        meant.find_map(|meant| {
            let ours = assets::sheet_names().map(|sheet| sheet as &str);
            let mut all = ours.chain(self.own_sheets.iter().map(String::as_str));
            all.find(|sheet| names::same(sheet, &meant)).map(Into::into)
        })
    }

    /// The names that the sheets of its parts may have.
    pub(crate) fn possible_sheets(&self) -> Vec<String> {
        let screens = self.hall.iter().chain(&self.deep).flat_map(|it| &it.screens);
        let named = (self.layers.iter().map(|it| &*it.part))
            .chain(screens.map(|it| &*it.part))
            .chain(self.props.iter().map(|it| &*it.part));
        let parts = PARTS.into_iter().chain(named);
        parts.flat_map(|part| self.names.iter().map(move |name| format!("{name}_{part}"))).collect()
    }
}

impl Home {
    /// The author's theme files.
    pub(crate) fn theme_files(&self) -> Vec<PathBuf> {
        let mut files = self.files_in("themes");
        files.retain(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")));
        files.retain(|file| !assets::stem(file).starts_with('.'));
        files
    }
}

/// A picture that repeats sideways behind the level.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer {
    pub part: String,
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
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Interior {
    /// What lies behind the screens. Unless it is opaque, the outdoors or the pool shows through.
    pub air: Colour,
    /// From far to near.
    pub screens: Vec<Screen>,
}

/// A layer of an [`Interior`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Screen {
    pub part: String,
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
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prop {
    pub part: String,
    /// With none, it is the sheet's first.
    pub tag: Option<String>,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
