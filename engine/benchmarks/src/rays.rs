//! `cast` among the boxes of `pairs`, with short rays and with long ones that hit as early.

use bb_engine::prelude::*;
use fastrand::Rng;

use crate::race::{Plan, Race, Role, least};
use crate::spatial::Kind;
use crate::spatial::ours::Engine;
use crate::spatial::peers::{Parry, aabb};
use crate::spatial::scene::{Bounds, Edges, Scene};
use crate::spatial::work::{Batch, Live};

/// Each workload with the length of its rays, in pixels.
pub const WORKLOADS: [(&str, f32); 2] = [("cast-200", 200.0), ("cast-2000", 2000.0)];
/// The peer works in `f32`, so its hits may lie this many pixels off, and it may graze another box.
const SLACK: f32 = 0.1;
const GRAZES: f64 = 0.002;

pub fn run((workload, length): (&'static str, f32), n: usize, plan: &Plan) -> Race {
    let (frame, mut ours, mut random) =
        (Scene::new(Kind::Pairs, n).now(), Engine::default(), Rng::with_seed(9));
    let rects = Rect::all(&frame);
    (0..).zip(rects).for_each(|(number, &rect)| ours.insert(number, rect));
    let whole =
        |rect: &Rect| Edges { min: rect.min().as_vec2().into(), max: rect.max().as_vec2().into() };
    let edges: Vec<_> = rects.iter().map(whole).collect();
    let (peer, boxes) =
        (Parry::default().fixed(&edges), Vec::from_iter(edges.into_iter().map(aabb)));

    let field = rects.iter().copied().reduce(Rect::union).unwrap_or_default().size().as_vec2();
    let ray = |_| {
        let from = vec2(random.f32(), random.f32()) * field;
        Ray { from, to: from + heading(random.f32() * std::f32::consts::TAU) * length }
    };
    let rays: Vec<_> = (0..n).map(ray).collect();
    let (mut our_hits, mut their_hits) = (Vec::new(), Vec::new());
    let mut cast = || {
        our_hits.clear();
        our_hits
            .extend(rays.iter().map(|&ray| Some(ours.world.cast(ray, Layers::ALL, |_| true)?.at)));
    };
    let mut cast_by_peer = || {
        their_hits.clear();
        their_hits.extend(rays.iter().map(|ray| {
            let [from, way] = [ray.from, ray.to - ray.from].map(|point| point.to_array().into());
            Some(ray.at(peer.cast(&boxes, &parry2d::query::Ray::new(from, way))?.1))
        }));
    };
    let times = least(plan.rounds(7), [&mut cast, &mut cast_by_peer]).map(|ns| ns / n as f64);

    let differ = |(a, b): &(&Option<Vec2>, &Option<Vec2>)| {
        a.zip(**b).map_or(a != b, |(a, b)| a.distance(b) > SLACK)
    };
    let differing = our_hits.iter().zip(&their_hits).filter(differ).count();
    assert!(differing as f64 <= GRAZES * n as f64, "{differing} of {n} rays end elsewhere");
    let mut race = Race::new(workload, n, 2.0);
    race.record(Role::Ours, "bb-engine", times[0]);
    race.record(Role::Peer, "parry2d", times[1]);
    let hits = our_hits.iter().flatten().count() * 100 / n;
    race.note = format!("{hits}% hit; {differing} end elsewhere than parry2d's");
    race
}
