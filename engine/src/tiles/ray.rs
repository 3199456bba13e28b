//! Rays against the tiles.

use super::{Ramp, Shape, TileMap};
use crate::geom::{Cell, Dir, Ray, Rect};

impl TileMap {
    /// How far a ray gets, as a fraction of its length, before a solid tile, a slope or a wall round
    /// the map stops it. One-way tiles and ladders let it through.
    pub fn cast(&self, ray: Ray) -> Option<f32> {
        self.cast_at_walls(ray)
            .into_iter()
            .chain(self.cast_inside(ray, 0.0, 1.0))
            .min_by(f32::total_cmp)
    }

    #[inline]
    pub(crate) fn cast_at_walls(&self, ray: Ray) -> Option<f32> {
        let bounds = self.bounds();
        let walls = Dir::ALL.into_iter().filter(|&edge| self.has_wall(edge)).filter_map(|edge| {
            let [from, to] = [ray.from, ray.to].map(|end| end.dot(edge.vec().as_vec2()));
            let wall = bounds.front(edge) as f32;
            if from > wall { Some(0.0) } else { (to > wall).then(|| (wall - from) / (to - from)) }
        });
        walls.min_by(f32::total_cmp)
    }

    /// Walks the cells that the ray crosses between two fractions of its length, in order.
    pub(crate) fn cast_inside(&self, ray: Ray, from: f32, to: f32) -> Option<f32> {
        let bounds = Some(self.bounds()).filter(|bounds| !bounds.is_empty())?;
        let (enter, leave) = ray.through(bounds)?;
        let (enter, leave) = (enter.max(from), leave.min(to));
        if enter > leave {
            return None;
        }
        let cell_at = |fraction| {
            self.cell_at(
                ray.at(fraction).floor().as_ivec2().min(bounds.max() - 1).max(bounds.min()),
            )
        };
        let (mut cell, last) = (cell_at(enter), cell_at(leave));
        let travel = ray.to - ray.from;
        let across = if travel.x < 0.0 { Dir::Left } else { Dir::Right };
        let along = if travel.y < 0.0 { Dir::Up } else { Dir::Down };
        let (mut cols, mut rows) = (last.col.abs_diff(cell.col), last.row.abs_diff(cell.row));
        loop {
            let hit = self.cast_in(cell, ray);
            if hit.is_some() || cols + rows == 0 {
                return hit;
            }
            let exit = |dir: Dir| {
                let unit = dir.vec().as_vec2();
                (self.cell_rect(cell).front(dir) as f32 - ray.from.dot(unit)) / travel.dot(unit)
            };
            if rows == 0 || (cols > 0 && exit(across) < exit(along)) {
                (cell, cols) = (cell.step(across), cols - 1);
            } else {
                (cell, rows) = (cell.step(along), rows - 1);
            }
        }
    }

    fn cast_in(&self, cell: Cell, ray: Ray) -> Option<f32> {
        let rect = self.cell_rect(cell);
        match self.get(cell).shape {
            Shape::Empty => None,
            shape => match shape.incline() {
                Some(ramp) => cast_at_slope(ray, rect, ramp),
                None => Some(ray.through(shape.solid_part(rect, rect, Dir::Down)?)?.0),
            },
        }
    }
}

fn cast_at_slope(ray: Ray, cell: Rect, ramp: Ramp) -> Option<f32> {
    let (enter, leave) = ray.through(cell)?;
    let [first, last] = [enter, leave].map(|at| ramp.depth(cell, ray.at(at)));
    if first > 0.0 {
        return Some(enter);
    }
    (last > 0.0).then(|| enter + (leave - enter) * first / (first - last))
}
