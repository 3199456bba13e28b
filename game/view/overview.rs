//! A whole level in one picture.

use std::io::{self, Write};

use bb_engine::draw::{Colour, DrawList};
use bb_engine::files::FileError;
use bb_engine::prelude::*;

use super::effects::Effects;
use super::lighting;
use super::stage::Stage;
use crate::level::Level;
use crate::play::Play;

/// A level at its start, with no HUD, and a dark one only dimly.
pub(crate) struct Overview {
    stage: Stage,
    play: Play,
    area: Rect,
}

impl Overview {
    /// A picture to be drawn with `list`.
    pub(crate) fn new(level: &Level, list: &mut DrawList) -> Result<Self, FileError> {
        let area = level.tiles.bounds();
        list.resize(area.size()).map_err(|why| {
            FileError::whole(&level.file, format!("the level is too large for one picture: {why}"))
        })?;
        let mut stage = Stage::new(level, lighting::DUSK, &mut list.sheets)?;
        stage.give_secrets_away();
        // After one tick every sprite has taken its first pose.
        let mut play = Play::new(level, 0);
        play.step(Buttons::NONE);
        Ok(Self { stage, play, area })
    }

    /// `mark` draws over the level, and is called for one part of it at a time.
    pub(crate) fn write_png(
        &self,
        list: &mut DrawList,
        out: impl Write,
        mark: impl Fn(&mut DrawList),
    ) -> io::Result<()> {
        list.write_png_of(self.area, Colour::BLACK, out, |list| {
            self.stage.draw(&self.play.world, &Effects::default(), Ticks::ZERO, list);
            mark(list);
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::About;
    use crate::view::draw_list;

    /// As wide as a picture can be, so that its 20 rows are drawn in two bands.
    fn strewn(theme: &str) -> Level {
        let mut random = fastrand::Rng::with_seed(3);
        let mut rows = vec![[b'.'; 1024]; 20];
        for _ in 0..900 {
            let (col, row, fill) = (random.usize(..1016), random.usize(2..19), random.usize(..12));
            for row in &mut rows[row..row + 2] {
                row[col..col + random.usize(1..8)].fill(b"#####%%~=Hkf"[fill]);
            }
        }
        rows[0][0] = b'@';
        let (grid, dark) = (rows.join(&b'\n'), theme == "cave");
        let text = format!("theme = '{theme}'\ndark = {dark}\n---\n{}", grid.escape_ascii());
        Level::from_sketch(&text.replace("\\n", "\n"), "a.txt".as_ref()).unwrap()
    }

    #[test]
    fn a_level_that_is_drawn_in_bands_shows_no_seam() {
        for theme in About::THEMES {
            let (mut list, mut png) = (draw_list(), Vec::new());
            let overview = Overview::new(&strewn(theme), &mut list).unwrap();
            list.begin(IVec2::ZERO, Colour::BLACK);
            overview.stage.draw(&overview.play.world, &Effects::default(), Ticks::ZERO, &mut list);
            let whole = list.to_image();
            let in_bands = |list: &mut DrawList| assert!(list.view().h < list.whole_view().h);
            overview.write_png(&mut list, &mut png, in_bands).unwrap();
            let banded = image::load_from_memory(&png).unwrap().into_rgba8();
            let differs = |&(x, y, pixel): &(_, _, &_)| whole.get_pixel(x, y) != pixel;
            assert_eq!(banded.enumerate_pixels().find(differs), None, "{theme}");
        }
    }

    #[test]
    fn twice_the_dirt_takes_no_more_memory_to_draw() {
        let peak = |rows: usize| {
            let text = format!("@\n{}", format!("{}\n", "%".repeat(1024)).repeat(rows));
            let (level, mut list) = (Level::from_sketch(&text, "a.txt".as_ref()), draw_list());
            let overview = Overview::new(&level.unwrap(), &mut list).unwrap();
            let draw = || overview.write_png(&mut list, io::sink(), |_| {}).unwrap();
            allocation_counter::measure(draw).bytes_max
        };
        let (less, more) = (peak(32), peak(64));
        assert!(more < less + less / 10 && more < 64 << 20, "{less} {more}");
    }
}
