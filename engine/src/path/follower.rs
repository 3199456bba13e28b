//! A point that moves along a path.

use glam::DVec2;
use serde::Serialize;

use super::{Path, PathEnd};
use crate::geom::{IVec2, Vec2};

/// A place on a [`Path`], and a speed along it.
///
/// It starts anywhere and heads for the first point. Distance left over at a corner is spent on the
/// legs after it, so many small steps end where one big step does. [`Follower::advance`] takes a
/// sprite along, and [`Follower::step`] moves the bare point.
///
/// ```
/// use bb_engine::prelude::*;
///
/// let path = Path::new([vec2(10.0, 0.0), vec2(10.0, 20.0)], PathEnd::TurnBack);
/// let mut follower = Follower::new(path, Vec2::ZERO, 1.0);
/// assert_eq!(follower.step(4.0), vec2(4.0, 0.0));
/// assert_eq!(follower.step(11.0), vec2(10.0, 5.0));
/// assert_eq!(follower.step(18.0), vec2(10.0, 17.0));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Follower {
    /// In pixels a tick, for [`Follower::advance`].
    pub speed: f32,
    path: Path,
    /// Pixels from the first point. The way back of a path that turns counts on from its length.
    along: f64,
    /// Whether a wall has sent it the other way round.
    reversed: bool,
    /// From its place on the path to where it really is. It closes this gap before it goes on.
    astray: DVec2,
    /// The direction of the last leg, which on a path of one point is the way to that point.
    onward: DVec2,
    /// From its pixel to the centre of its sprite, which a wall may keep a little to one side.
    pub(crate) lean: IVec2,
}

impl Follower {
    /// A follower at `from`. On a path with no points it stays there.
    pub fn new(path: Path, from: Vec2, speed: f32) -> Self {
        let from = if from.is_finite() { from.as_dvec2() } else { path.at(0.0) };
        let last_leg = match path.points() {
            [] => DVec2::ZERO,
            [only] => only.as_dvec2() - from,
            [.., before, last] => last.as_dvec2() - before.as_dvec2(),
        };
        let (astray, onward) = (from - path.at(0.0), last_leg.normalize_or_zero());
        Self { speed, path, along: 0.0, reversed: false, astray, onward, lean: IVec2::ZERO }
    }

    /// Goes `distance` pixels further, and returns where it then is. A distance below zero, or that
    /// is not a number, counts as none. The time taken does not grow with the distance.
    pub fn step(&mut self, distance: f32) -> Vec2 {
        if distance > 0.0 && !self.path.points().is_empty() {
            let (distance, gap) = (f64::from(distance.min(f32::MAX)), self.astray.length());
            if distance < gap {
                self.astray -= self.astray * distance / gap;
            } else {
                self.astray = DVec2::ZERO;
                self.go_along(distance - gap);
            }
        }
        self.position()
    }

    /// Where it is, in pixels.
    pub fn position(&self) -> Vec2 {
        self.exact_position().as_vec2().clamp(Vec2::MIN, Vec2::MAX)
    }

    /// The path that it follows.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it has reached the last point. On a path that loops or turns back it never has.
    pub fn is_finished(&self) -> bool {
        let arrived = self.astray == DVec2::ZERO || self.path.points().is_empty();
        let length = self.path.exact_length();
        !self.repeats() && (self.along > length || (self.along == length && arrived))
    }

    pub(crate) fn exact_position(&self) -> DVec2 {
        self.place_on_path() + self.astray
    }

    /// Puts it somewhere else, from where it heads back to the place that it had reached.
    pub(crate) fn displace(&mut self, to: DVec2) {
        self.astray = to - self.place_on_path();
    }

    /// Whether its path repeats, and its next step would be along it.
    pub(crate) fn can_reverse(&self) -> bool {
        self.repeats() && self.astray.length() < f64::from(self.speed)
    }

    pub(crate) fn reverse(&mut self) {
        self.reversed = !self.reversed;
    }

    fn repeats(&self) -> bool {
        matches!(self.path.end(), PathEnd::Loop | PathEnd::TurnBack)
    }

    fn go_along(&mut self, distance: f64) {
        let length = self.path.exact_length();
        let along = self.along + if self.reversed { -distance } else { distance };
        self.along = match self.path.end() {
            PathEnd::GoOn => along,
            PathEnd::Stop => along.min(length),
            PathEnd::Loop | PathEnd::TurnBack if length == 0.0 => 0.0,
            PathEnd::Loop => along.rem_euclid(length),
            PathEnd::TurnBack => along.rem_euclid(2.0 * length),
        };
    }

    fn place_on_path(&self) -> DVec2 {
        let length = self.path.exact_length();
        let beyond = (self.along - length).max(0.0);
        match self.path.end() {
            PathEnd::TurnBack if beyond > 0.0 => self.path.at(length - beyond),
            _ => self.path.at(self.along) + self.onward * beyond,
        }
    }
}
