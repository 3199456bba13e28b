//! Where the hero went in the last playtest.

use bb_engine::Look;
use bb_engine::draw::{Colour, Depth, DrawList, Pose};
use bb_engine::prelude::*;

use super::marks::BAD;
use crate::play::Play;
use crate::rules::Fate;

const DEPTH: Depth = Depth(310);
const DOTS: Colour = Colour::hex(0xfffbef).faded(0.8);
/// He is drawn each time that he has come this many pixels on.
const SPACING: i32 = 22;

/// The hero after one tick.
#[derive(Clone, Copy)]
struct Step {
    body: Rect,
    down: Dir,
    facing: Facing,
    look: Look,
    is_alive: bool,
}

#[derive(Default)]
pub(super) struct Trail(Vec<Step>);

impl Trail {
    /// Takes in the tick that has just been played, or gone back to.
    pub(super) fn follow(&mut self, play: &Play) {
        let (hero, fate) = (&play.world[play.world.state.hero], play.world.state.fate);
        let is_alive = matches!(fate, Fate::Alive | Fate::Won);
        self.0.truncate(play.ticks().0 as usize);
        self.0.push(Step {
            body: hero.rect(),
            down: hero.down(),
            facing: hero.facing,
            look: hero.look,
            is_alive,
        });
    }

    /// Where he was last seen alive.
    pub(super) fn end(&self) -> Option<IVec2> {
        self.0.iter().rfind(|step| step.is_alive).map(|step| step.body.centre())
    }

    /// Dots, his poses along them, and in red each place in which he died.
    pub(super) fn draw(&self, list: &mut DrawList) {
        let (view, mut last) = (list.view().grown(SPACING), None::<IVec2>);
        for (tick, pair) in self.0.windows(2).enumerate().filter(|(_, pair)| pair[0].is_alive) {
            let (step, dies, at) = (pair[0], !pair[1].is_alive, pair[0].body.centre());
            let is_due =
                dies || last.is_none_or(|last| (last - at).length_squared() >= SPACING * SPACING);
            last = if is_due { Some(at) } else { last };
            if is_due && view.contains(at) {
                let Look { sheet, animation, age, .. } = step.look;
                let picture = list.sheets.picture(&sheet, &animation, age);
                let pose = Pose::standing(picture, step.body, step.down)
                    .mirrored(step.facing == Facing::Left);
                list.world(DEPTH).sprite(if dies {
                    pose.silhouette(BAD)
                } else {
                    pose.faded(0.45)
                });
            } else if tick % 2 == 0 && step.body != pair[1].body {
                list.world(DEPTH).rect(Rect::around(at, IVec2::ONE), DOTS);
            }
        }
    }
}
