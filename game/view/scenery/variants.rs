//! Finds a theme's art, and chooses among its variants by place.

use bb_engine::draw::Picture;
use bb_engine::geom::Cell;
use bb_engine::sheets::{Animation, AnimationOptimizer, Sheet};

use crate::level::Theme;

/// The sheets of one theme.
pub(crate) struct ThemeSheets<'a> {
    pub theme: &'a Theme,
    pub sheets: &'a mut AnimationOptimizer,
}

impl ThemeSheets<'_> {
    pub(crate) fn sheet(&mut self, part: &str) -> Sheet {
        self.sheets.get(self.theme.sheet(part).as_deref().unwrap_or(part))
    }

    pub(crate) fn animation(&mut self, part: &str, tag: &str) -> Animation {
        let sheet = self.sheet(part);
        self.sheets.animation(sheet, tag)
    }

    /// A part's first tag, which is all of it if it has none.
    pub(crate) fn first_tag(&mut self, part: &str) -> String {
        let sheet = self.sheet(part);
        self.sheets.tags(sheet).next().unwrap_or("idle").into()
    }

    /// A part that is one animation.
    pub(crate) fn whole(&mut self, part: &str) -> Animation {
        let tag = self.first_tag(part);
        self.animation(part, &tag)
    }

    /// The first frame of a tag.
    pub(crate) fn picture(&mut self, part: &str, tag: &str) -> Picture {
        let animation = self.animation(part, tag);
        self.sheets.play(animation, Default::default())
    }

    pub(crate) fn variants(&mut self, part: &str, tag: &str) -> Variants {
        let (sheet, animation) = (self.sheet(part), self.animation(part, tag));
        let first = self.picture(part, tag);
        let others = self.sheets.frames(animation).skip(1).map(|i| self.sheets.frame(sheet, i));
        Variants([first].into_iter().chain(others).collect())
    }
}

/// The frames of a tag, as pictures that can stand in for each other. There is at least one.
pub(crate) struct Variants(Vec<Picture>);

impl Variants {
    pub(crate) fn pick(&self, luck: u32) -> Picture {
        self.0[luck as usize % self.0.len()]
    }
}

/// A number that is always the same for a cell and a `purpose`, and unrelated to any other.
pub(crate) fn luck(cell: Cell, purpose: u32) -> u32 {
    let place = u64::from(cell.col as u32) << 32 | u64::from(cell.row as u32);
    let spread = fastrand::Rng::with_seed(place).u64(..);
    fastrand::Rng::with_seed(spread ^ u64::from(purpose)).u32(..)
}
