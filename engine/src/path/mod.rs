//! Following a list of points.

mod follower;

use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize, Serializer};

pub use self::follower::Follower;
use crate::geom::Vec2;
use crate::hash::{self, StateHash};

/// What a [`Follower`] does at the last point of its [`Path`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PathEnd {
    /// It goes on for ever in the direction of its last leg.
    #[default]
    GoOn,
    /// It stays there.
    Stop,
    /// It heads for the first point, and goes round again.
    Loop,
    /// It goes back the way it came, and turns again at the first point.
    TurnBack,
}

/// Points joined by straight legs, in pixels, for a [`Follower`].
///
/// Clones share the points, and the state hash takes one number for them all, so a path of any
/// length is cheap to keep in a behaviour.
///
/// ```
/// use bb_engine::prelude::*;
///
/// let corners = [vec2(0.0, 0.0), vec2(30.0, 0.0), vec2(30.0, 40.0)];
/// assert_eq!(Path::new(corners, PathEnd::Stop).length(), 70.0);
/// assert_eq!(Path::new(corners, PathEnd::Loop).length(), 120.0);
/// ```
#[derive(Clone, Debug)]
pub struct Path(Arc<Legs>);

#[derive(Debug)]
struct Legs {
    points: Vec<Vec2>,
    /// How far along the path each point lies.
    marks: Vec<f64>,
    end: PathEnd,
    digest: StateHash,
}

impl Path {
    /// A path through any number of points. Those that are not finite are left out.
    pub fn new(points: impl IntoIterator<Item = Vec2>, end: PathEnd) -> Self {
        let mut points: Vec<_> = points.into_iter().filter(|point| point.is_finite()).collect();
        if end == PathEnd::Loop {
            points.extend(points.first().copied());
        }
        points.dedup();
        let mut marks = vec![0.0; points.len()];
        for leg in 1..points.len() {
            let length = points[leg].as_dvec2().distance(points[leg - 1].as_dvec2());
            marks[leg] = marks[leg - 1] + length;
        }
        let digest = hash::of(&(&points, end));
        Self(Arc::new(Legs { points, marks, end, digest }))
    }

    /// The line to draw: no point comes twice running, and a loop ends with its first point.
    pub fn points(&self) -> &[Vec2] {
        &self.0.points
    }

    /// What happens at the last point.
    pub fn end(&self) -> PathEnd {
        self.0.end
    }

    /// The sum of its legs, in pixels.
    pub fn length(&self) -> f32 {
        self.exact_length() as f32
    }

    fn exact_length(&self) -> f64 {
        self.0.marks.last().copied().unwrap_or(0.0)
    }

    /// The point `distance` along, or the last one. With no points it is the origin.
    fn at(&self, distance: f64) -> DVec2 {
        let Legs { points, marks, .. } = &*self.0;
        let next = marks.partition_point(|&mark| mark <= distance).max(1);
        let Some(to) = points.get(next) else {
            return points.last().map_or(DVec2::ZERO, Vec2::as_dvec2);
        };
        let from = points[next - 1].as_dvec2();
        from + (to.as_dvec2() - from) * (distance - marks[next - 1])
            / (marks[next] - marks[next - 1])
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.end() == other.end() && self.points() == other.points()
    }
}

/// As a hash of its points and its end.
impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0.digest.0)
    }
}
