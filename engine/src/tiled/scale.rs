//! A map at another tile size.

use super::object::{bounds, turn};
use super::{Content, Map, Object};
use crate::files::FileError;
use crate::geom::{IVec2, Rect, Vec2};
use crate::limits;

impl Map {
    /// The same map with square tiles of `side` pixels, for a game whose rules or view are made for
    /// that size. Objects and offsets are scaled now, and pictures when [`Art`](super::Art) takes them.
    ///
    /// # Errors
    /// If that would take anything past [`crate::limits`].
    pub fn scaled(mut self, side: u32) -> Result<Self, FileError> {
        let new = IVec2::splat(side.clamp(1, limits::IMAGE_SIDE) as i32);
        if new == self.tile_size {
            return Ok(self);
        }
        let by = new.as_vec2() / self.tile_size.as_vec2();
        let cells = IVec2::new(self.first_cell.col, self.first_cell.row).abs().as_vec2()
            + Vec2::new(self.cols as f32, self.rows as f32);
        let offsets = self.layers.iter().map(|layer| layer.offset.abs() * by);
        let furthest = offsets.fold(cells * new.as_vec2(), Vec2::max).max_element();
        if furthest > limits::COORDINATE as f32 {
            let limit = limits::COORDINATE;
            return Err(self.origin.error(format!(
                "with tiles of {side} px the map is over the limit of {limit} px; make it smaller"
            )));
        }
        self.tile_size = new;
        self.parallax_origin *= by;
        let scaled = |frame: Rect| bounds(&self.origin, Vec2::ZERO, frame.size().as_vec2() * by);
        self.frame = self.frame.map(scaled).transpose()?;
        for layer in &mut self.layers {
            layer.offset *= by;
            if let Content::Objects(layer) = &mut layer.content {
                layer.objects.iter_mut().try_for_each(|object| scale(object, by))?;
            }
        }
        Ok(self)
    }
}

fn scale(object: &mut Object, by: Vec2) -> Result<(), FileError> {
    let [min, max] = [object.bounds.min(), object.bounds.max()].map(|at| at.as_vec2() * by);
    object.bounds = bounds(&object.origin, min, max)?;
    object.centre *= by;
    let across = turn(object.rotation);
    object.size *= Vec2::new((across * by).length(), (across.perp() * by).length());
    object.shape.points_mut().unwrap_or_default().iter_mut().for_each(|point| *point *= by);
    Ok(())
}
