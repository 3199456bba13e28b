//! Parallax layers that are seen only through some of the cells: those indoors, or those under water.

use bb_engine::draw::{Colour, Pen, Picture, Pose};
use bb_engine::geom::{Cell, IVec2, Rect, ivec2};
use bb_engine::sheets::Animation;
use bb_engine::time::{TICKS_PER_SECOND, Ticks};

use super::variants::ThemeSheets;
use super::visible_tiles::VisibleTiles;
use crate::level::theme::{Interior, Screen};
use crate::rules::TILE;

/// The height of the view that screens are composed for, in pixels.
const VIEW_HEIGHT: i32 = 270;

/// The art of an [`Interior`].
pub(crate) struct MaskedParallax {
    air: Colour,
    screens: Vec<(Screen, Animation)>,
    level: Rect,
}

impl MaskedParallax {
    pub(crate) fn new(interior: &Interior, level: Rect, art: &mut ThemeSheets) -> Self {
        let screens = interior.screens.iter().map(|it| (it.clone(), art.whole(&it.part)));
        Self { air: interior.air, screens: screens.collect(), level }
    }

    pub(crate) fn draw(
        &self,
        pen: &mut Pen,
        land: VisibleTiles,
        shows: impl Fn(Cell) -> bool,
        time: Ticks,
    ) {
        let span = land.span(0);
        for row in span.y..span.bottom() {
            let mut col = span.x;
            while col < span.right() {
                let run = (col..span.right()).take_while(|&col| shows(Cell { col, row })).count();
                if run > 0 {
                    self.fill(
                        pen,
                        Rect::new(col * TILE, row * TILE, run as i32 * TILE, TILE),
                        time,
                    );
                }
                col += run as i32 + 1;
            }
        }
    }

    fn fill(&self, pen: &mut Pen, area: Rect, time: Ticks) {
        pen.rect(area, self.air);
        for &(ref screen, animation) in &self.screens {
            let picture = pen.sheets().play(animation, time);
            let size = picture.size().max(IVec2::ONE);
            let origin = self.origin(screen, picture, pen.whole_view(), time);
            let first = area.min() - (area.min() - origin).rem_euclid(size);
            for y in (first.y..area.bottom()).step_by(size.y as usize) {
                for x in (first.x..area.right()).step_by(size.x as usize) {
                    let Some(seen) = Rect::new(x, y, size.x, size.y).intersection(area) else {
                        continue;
                    };
                    let part = || Pose::new(picture.part(seen.moved(-ivec2(x, y))), seen.min());
                    pen.sprite(part().faded(screen.opacity));
                    if screen.haze > 0.0 {
                        pen.sprite(
                            part().silhouette(Colour { a: u8::MAX, ..self.air }).faded(screen.haze),
                        );
                    }
                }
            }
        }
    }

    /// Where a top left corner of a screen lies in the world. Its foot is at the foot of the view
    /// when that is at the foot of the level.
    fn origin(&self, screen: &Screen, picture: Picture, view: Rect, time: Ticks) -> IVec2 {
        let spare = f64::from(picture.size().y - VIEW_HEIGHT);
        let fitted = spare / f64::from((self.level.h - VIEW_HEIGHT).max(1));
        let up = if screen.stacks { screen.parallax } else { screen.parallax.min(fitted) };
        let climb = f64::from((self.level.bottom() - view.bottom()).max(0));
        let drifted = screen.drift * f64::from(time.0) / f64::from(TICKS_PER_SECOND);
        let scrolled = f64::from(view.x) * screen.parallax - drifted;
        ivec2(view.x - scrolled.round() as i32, view.bottom() + (climb * up).round() as i32)
    }
}
