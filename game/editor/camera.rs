//! The part of the level that is in view, between the toolbars.

use std::ops::{Deref, DerefMut};

use bb_engine::prelude::*;
use bb_engine::ui::{FOOTER, PanZoom};

use super::Document;
use crate::view::SIZE;

/// The side of a toolbar's button. On a phone it is about 35 CSS pixels.
pub(super) const BUTTON: i32 = 24;
/// The part of the view that the toolbars and the status line leave.
pub(super) const WINDOW: Rect =
    Rect::new(BUTTON, BUTTON, SIZE.x - 2 * BUTTON, SIZE.y - BUTTON - FOOTER);
const ZOOMS: [f32; 4] = [0.25, 0.5, 1.0, 2.0];
/// How far past an edge of the level the view goes, in pixels of the screen.
const MARGIN: i32 = 40;
/// Where the hero is at first.
const HERO: IVec2 = ivec2(100, 176);
/// The size of the tab by which an edge is dragged, when that edge is at a side.
const TAB: IVec2 = ivec2(14, 28);

/// It derefs to its [`PanZoom`].
pub(super) struct Camera(PanZoom);

impl Camera {
    pub(super) fn at_start_of(document: &Document) -> Self {
        let mut camera = Self(PanZoom::new(SIZE));
        camera.put(document.things[document.hero()].area.centre(), HERO);
        camera.stay_on(document.tiles.bounds());
        camera
    }

    pub(super) fn stay_on(&mut self, level: Rect) {
        self.keep(level, WINDOW.grown(-MARGIN));
    }

    pub(super) fn to_world(&self, pixel: IVec2) -> IVec2 {
        self.viewport().to_world(pixel)
    }

    pub(super) fn to_screen(&self, point: IVec2) -> IVec2 {
        self.viewport().to_screen(point)
    }

    /// The part of the level's plane that no toolbar hides.
    pub(super) fn seen(&self) -> Rect {
        Rect::between(self.to_world(WINDOW.min()), self.to_world(WINDOW.max()))
    }

    /// Brings a point to the middle, unless it is well in view.
    pub(super) fn reveal(&mut self, point: IVec2) {
        if !WINDOW.grown(-4).contains(self.to_screen(point)) {
            self.put(point, WINDOW.centre());
        }
    }

    /// Moves no more than it must to have a point well in view.
    pub(super) fn follow(&mut self, point: IVec2) {
        self.keep(Rect::between(point, point), WINDOW.grown(-MARGIN + 8));
    }

    pub(super) fn can_zoom(&self, way: i32) -> bool {
        self.zoom() != ZOOMS[if way > 0 { ZOOMS.len() - 1 } else { 0 }]
    }

    /// Zooms in or out by some steps, from the step that is nearest.
    pub(super) fn step_zoom(&mut self, about: IVec2, steps: i32) {
        let nearest = ZOOMS.iter().position(|&zoom| self.zoom() < zoom * std::f32::consts::SQRT_2);
        let step = nearest.unwrap_or(ZOOMS.len() - 1).saturating_add_signed(steps as isize);
        self.zoom_about(about, ZOOMS[step.min(ZOOMS.len() - 1)]);
    }

    pub(super) fn pinch(&mut self, about: IVec2, by: IVec2, scale: f32) {
        let zoom = (self.zoom() * scale).clamp(ZOOMS[0], ZOOMS[ZOOMS.len() - 1]);
        self.pan(by);
        self.zoom_about(about, zoom);
    }

    /// The tab of each edge that is in view, on the screen.
    pub(super) fn tabs(&self, level: Rect) -> impl Iterator<Item = (Dir, Rect)> + use<> {
        let level = self.on_screen(level);
        Dir::ALL.into_iter().filter_map(move |edge| {
            let band = level.beside(edge, TAB.x + 4);
            let seen = band.intersection(WINDOW)?;
            let middle = if edge.is_horizontal() {
                ivec2(band.centre().x, seen.centre().y)
            } else {
                ivec2(seen.centre().x, band.centre().y)
            };
            Some((
                edge,
                Rect::around(middle, if edge.is_horizontal() { TAB } else { ivec2(TAB.y, TAB.x) }),
            ))
        })
    }
}

impl Deref for Camera {
    type Target = PanZoom;

    fn deref(&self) -> &PanZoom {
        &self.0
    }
}

impl DerefMut for Camera {
    fn deref_mut(&mut self) -> &mut PanZoom {
        &mut self.0
    }
}
