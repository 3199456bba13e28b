//! The level with the route drawn over it, or with where the hero could get.

use std::convert::Infallible;

use bb_engine::draw::{Colour, Depth, DrawList, Pen};
use bb_engine::prelude::*;

use super::Solver;
use crate::rules::TILE;
use crate::rules::buttons::SHOOT;
use crate::view::lettering::INK;

const MARKS: Depth = Depth(500);
/// The route goes through these from its start to its end, so that two passes can be told apart.
const EARLY: Colour = Colour::hex(0xfff27a);
const LATE: Colour = Colour::hex(0xff5fd2);
const REACHED: Colour = Colour::hex(0x5cff8a).faded(0.38);
const UNREACHED: Colour = INK.faded(0.55);
const MISSED: Colour = Colour::hex(0xff4040);

impl Solver {
    /// What draws the route over the level if there is one, and otherwise lights the cells that the
    /// hero reached and rings the goals that he missed.
    pub fn marks(&self) -> Box<dyn Fn(&mut DrawList) + '_> {
        let Some(solution) = self.solution() else { return Box::new(self.reach()) };
        let mut points = Vec::new();
        let Ok(_) = solution.recording.run_from(self.origin.clone(), |play| {
            let at = play.world[play.world.state.hero].rect().centre();
            points.push((at, play.world.input().pressed(SHOOT)));
            Ok::<_, Infallible>(())
        });
        Box::new(move |list| draw_route(&points, &mut list.world(MARKS)))
    }

    fn reach(&self) -> impl Fn(&mut DrawList) {
        let (tiles, miss) = (&self.guide.level().tiles, self.miss());
        let mut reached = Grid::from_tiles(tiles, |_| false);
        for at in self.reached() {
            reached.get_mut(tiles.cell_at(at)).into_iter().for_each(|cell| *cell = true);
        }
        move |list| {
            let Some(miss) = &miss else { return };
            let pen = &mut list.world(MARKS);
            for cell in tiles.cells_in(pen.view()) {
                pen.rect(tiles.cell_rect(cell), if reached[cell] { REACHED } else { UNREACHED });
            }
            for &(_, cell) in &miss.goals {
                pen.ring(tiles.cell_rect(cell).centre(), TILE + 2, TILE - 1, MISSED);
            }
        }
    }
}

/// A line through each tick's place, with a dot for each second and a ring for each shot.
fn draw_route(points: &[(IVec2, bool)], pen: &mut Pen) {
    let colour = |tick: usize| EARLY.mixed(LATE, tick as f32 / points.len() as f32);
    points.windows(2).for_each(|pair| pen.thick_line(pair[0].0, pair[1].0, 4, INK));
    for (tick, pair) in points.windows(2).enumerate() {
        pen.thick_line(pair[0].0, pair[1].0, 2, colour(tick));
    }
    for (tick, &(at, shoots)) in points.iter().enumerate() {
        if tick.is_multiple_of(Ticks::seconds(1.0).0 as usize) {
            pen.circle(at, 4, INK);
            pen.circle(at, 3, colour(tick));
        }
        if shoots {
            pen.ring(at, 7, 5, Colour::WHITE);
        }
    }
}
