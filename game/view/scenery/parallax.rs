//! The sky and the parallax layers, set at the height of the level's ground.

use bb_engine::draw::{Backdrop, Colour, DrawList};
use bb_engine::geom::{IVec2, Rect, ivec2, vec2};
use bb_engine::sheets::Animation;
use bb_engine::time::Ticks;

use super::BACKDROP;
use super::variants::ThemeSheets;
use crate::level::theme::{Layer, Theme};

/// Half the height of the view that the layers are composed for, in pixels.
const HALF_VIEW: i32 = 135;
/// How far the ground lies below the middle of that view, in pixels.
const EYE_HEIGHT: i32 = 64;
/// However far the eye climbs, layers move as if it had gone no further than this, in pixels.
const FURTHEST_CLIMB: f32 = 900.0;
/// The same for a descent, which would soon show only the fill under the nearest layer.
const FURTHEST_DESCENT: f32 = 200.0;
/// How far each repeat of a layer is shifted from the one below, in pixels.
const STAGGER: i32 = 290;

/// A theme's layers, from far to near.
pub(crate) struct Parallax {
    sky: Colour,
    layers: Vec<(Layer, Animation)>,
}

impl Parallax {
    pub(crate) fn new(theme: &Theme, art: &mut ThemeSheets) -> Self {
        let layers = theme.layers.iter().map(|it| (it.clone(), art.whole(&it.part)));
        Self { sky: theme.sky, layers: layers.collect() }
    }

    /// `ground` is the height in the world that the layers are set against.
    pub(crate) fn draw(&self, list: &mut DrawList, level: Rect, ground: i32, time: Ticks) {
        // From this height the layers look as they were composed.
        let rest = ground - EYE_HEIGHT;
        let view = list.whole_view();
        // A view taller than the game's is seen from the place in it that is nearest to rest.
        let slack = (view.h / 2 - HALF_VIEW).max(0);
        let eye = rest.clamp(view.centre().y - slack, view.centre().y + slack);
        let climb = (rest - eye) as f32;
        let furthest = if climb > 0.0 { FURTHEST_CLIMB } else { FURTHEST_DESCENT };
        let eased = climb / (1.0 + climb.abs() / furthest);
        // A level lower than the view is a window on the layers, and the camera never moves up or down.
        let is_strip = level.h < 2 * HALF_VIEW;
        // A backdrop is placed on the screen, which may start further down.
        let above = list.view().y - view.y;
        let mut pen = list.world(BACKDROP);
        pen.rect(view, self.sky);
        for &(ref layer, animation) in &self.layers {
            let picture = pen.sheets().play(animation, time).anchored(IVec2::ZERO);
            let sunk = if is_strip { climb } else { eased * layer.parallax.y };
            let top = eye - view.y + EYE_HEIGHT - layer.height + sunk.round() as i32;
            let mut backdrop = Backdrop {
                offset: ivec2(0, top - above),
                drift: vec2(layer.drift, 0.0),
                ..Backdrop::new(picture, vec2(layer.parallax.x, 0.0))
            };
            pen.backdrop(&backdrop, time);
            while let Some(pitch) = layer.repeats_up.filter(|_| backdrop.offset.y > -above) {
                backdrop.offset += ivec2(STAGGER, -pitch);
                pen.backdrop(&backdrop, time);
            }
            if let Some(colour) = layer.below {
                let bottom = top + picture.size().y;
                pen.rect(Rect::new(view.x, view.y + bottom, view.w, view.h - bottom), colour);
            }
        }
    }
}
