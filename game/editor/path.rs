//! Drawing the path that a thing follows.

use bb_engine::prelude::*;

use super::things::{route, set_route};
use crate::rules::{Route, TILE, Thing};

/// The points of a thing's path in the level. With none, it has the one at which it would start.
pub(super) fn points(thing: &Thing) -> Vec<IVec2> {
    let route = current(thing);
    route.points.iter().map(|point| thing.origin_of(&route) + point.round().as_ivec2()).collect()
}

fn current(thing: &Thing) -> Route {
    let start = || Route { points: vec![Vec2::ZERO], relative: true, closed: false };
    route(thing).cloned().unwrap_or_else(start)
}

/// The number of the point at a pixel.
pub(super) fn point_at(thing: &Thing, pixel: IVec2) -> Option<usize> {
    points(thing).iter().rposition(|&point| (point - pixel).abs().max_element() <= TILE / 2 + 1)
}

/// Puts a point, or one more, a whole number of cells from the first. That one stays with its thing.
pub(super) fn put(thing: &mut Thing, number: usize, pixel: IVec2) {
    let mut route = current(thing);
    let cells = (pixel - points(thing)[0] + TILE / 2).div_euclid(IVec2::splat(TILE));
    let point = route.points[0] + (cells * TILE).as_vec2();
    match route.points.get_mut(number) {
        Some(_) if number == 0 => return,
        Some(old) => *old = point,
        None => route.points.push(point),
    }
    set_route(thing, route);
}

/// A tap on the first point closes the path or opens it, and one on any other takes that point away.
pub(super) fn tap(thing: &mut Thing, number: usize) {
    let mut route = current(thing);
    match number {
        0 => route.closed ^= true,
        _ => _ = route.points.remove(number),
    }
    route.closed &= route.points.len() > 2;
    set_route(thing, route);
}
