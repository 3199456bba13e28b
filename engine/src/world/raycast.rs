//! Following a ray to the first thing that stops it.

use super::SpriteId;
use super::space::Space;
use crate::collision::Layers;
use crate::geom::{Area, Ray, Vec2};

/// A ray is followed in stretches, so that it costs as much as it gets through. This is the length
/// of the first, in pixels, and how much longer each is than the one before.
const FIRST_STRETCH: f32 = 80.0;
const LENGTHENING: f32 = 1.5;

/// Where a ray stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// The point at which it stopped.
    pub at: Vec2,
    /// The sprite that stopped it, or `None` for a tile or dirt.
    pub sprite: Option<SpriteId>,
}

impl Space<'_> {
    pub(crate) fn cast(
        &self,
        ray: Ray,
        layers: Layers,
        stops: &dyn Fn(SpriteId) -> bool,
    ) -> Option<RayHit> {
        let Self { tiles, terrain, store, .. } = self;
        let length = Some((ray.to - ray.from).abs()).filter(|way| way.is_finite())?.max_element();
        // The fraction of the way at which it is stopped, and by which sprite. Ground wins a tie.
        let mut first = tiles.cast_at_walls(ray).map(|fraction| (fraction, None));
        let is_before = |hit: (f32, Option<u32>), first: Option<(f32, Option<u32>)>| {
            let age = |slot: Option<u32>| slot.map(|slot| store.turns.of(slot as usize));
            first.is_none_or(|first| {
                hit.0 < first.0 || hit.0 == first.0 && age(hit.1) < age(first.1)
            })
        };
        let (mut from, mut stretch) = (0.0_f32, FIRST_STRETCH);
        while from < first.map_or(1.0, |first| first.0.max(f32::MIN_POSITIVE)) {
            let mut to = (from + stretch / length).min(1.0);
            if let Some(fraction) = tiles.cast_inside(ray, from, to)
                && is_before((fraction, None), first)
            {
                first = Some((fraction, None));
            }
            to = first.map_or(to, |first| first.0.clamp(to.min(from), to));
            // The margin covers what the fractions lose by rounding.
            let margin = 1 + (length * f32::EPSILON * 4.0).min(1e6) as i32;
            let area = Ray { from: ray.at(from), to: ray.at(to) }.bounds().grown(margin);
            if let Some(fraction) = terrain.cast_within(ray, area)
                && is_before((fraction, None), first)
            {
                first = Some((fraction, None));
            }
            store.index.query(area, layers, &store.sprites).for_each(|(slot, rect)| {
                if let Some((fraction, _)) = ray.through(rect)
                    && is_before((fraction, Some(slot)), first)
                    && stops(store.turns.in_slot(slot))
                {
                    first = Some((fraction, Some(slot)));
                }
            });
            if first.is_some_and(|first| first.0 <= to) {
                break;
            }
            (from, stretch) = (to, stretch * LENGTHENING);
        }
        let (fraction, slot) = first?;
        Some(RayHit { at: ray.at(fraction), sprite: slot.map(|slot| store.turns.in_slot(slot)) })
    }
}
