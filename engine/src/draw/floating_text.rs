//! Words and numbers that rise from a point of the world and fade, such as damage.

use std::collections::VecDeque;
use std::fmt::{Display, Write};

use super::{Align, Colour, Depth, DrawList, TextStyle};
use crate::geom::{Vec2, ivec2};
use crate::time::Ticks;
use crate::tween::{Ease, Tween};

const LIFE: Ticks = Ticks(40);
/// In pixels of the screen.
const RISE: Tween<f32> = Tween::new(8.0, 24.0, LIFE).eased(Ease::CubicOut);
const OPACITY: Tween<f32> = Tween::new(4.0, 0.0, LIFE);
const OUTLINE: Colour = Colour::hex(0x14101f);
/// More than this many could not be read.
const MOST: usize = 128;

#[derive(Clone, Debug)]
struct Floater {
    text: String,
    at: Vec2,
    colour: Colour,
    age: Ticks,
}

/// The floating text of a view. It keeps its size at any zoom. Past 128, a new one replaces the oldest.
///
/// ```
/// use bb_engine::draw::{Colour, Depth, DrawList, FloatingText};
/// use bb_engine::geom::{ivec2, vec2};
///
/// let (mut list, mut texts) = (DrawList::new(ivec2(320, 180), Default::default())?, FloatingText::default());
/// texts.add(-12, vec2(100.0, 90.0), Colour::WHITE);
/// texts.step();
/// list.floating_text(&texts, Depth(100));
/// assert!(list.quad_count() > 0);
/// # Ok::<(), bb_engine::draw::SizeError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct FloatingText {
    /// Oldest first.
    floaters: VecDeque<Floater>,
    /// The room that old ones took, so that a steady stream allocates nothing.
    spare: Vec<String>,
}

impl FloatingText {
    /// Starts one over a point of the world.
    pub fn add(&mut self, text: impl Display, at: Vec2, colour: Colour) {
        if self.floaters.len() == MOST {
            self.drop_oldest();
        }
        let mut written = self.spare.pop().unwrap_or_default();
        written.clear();
        _ = write!(written, "{text}");
        self.floaters.push_back(Floater { text: written, at, colour, age: Ticks::ZERO });
    }

    /// Lets a tick pass.
    pub fn step(&mut self) {
        self.floaters.iter_mut().for_each(|floater| floater.age.count_up());
        while self.floaters.front().is_some_and(|oldest| oldest.age >= LIFE) {
            self.drop_oldest();
        }
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.floaters.clear();
    }

    fn drop_oldest(&mut self) {
        self.spare.extend(self.floaters.pop_front().map(|oldest| oldest.text));
    }
}

impl DrawList {
    /// Draws floating text, the newest in front.
    pub fn floating_text(&mut self, texts: &FloatingText, depth: Depth) {
        let (viewport, lag) = (self.viewport(), self.lag());
        let mut pen = self.screen(depth);
        for Floater { text, at, colour, age } in &texts.floaters {
            let (rise, opacity) = (RISE.before(*age, lag), OPACITY.before(*age, lag));
            let style = TextStyle::new(colour.faded(opacity)).outlined(OUTLINE.faded(opacity));
            let at = viewport.to_screen(at.as_ivec2()).saturating_sub(ivec2(0, rise as i32));
            pen.text(text, at, style.aligned(Align::Centre));
        }
    }
}
