//! The land under the road: a plateau for each level in the colours of its theme, with hills behind
//! it and a beach round it. It is painted a strip at a time, as it comes into view.

use std::collections::HashMap;

use bb_engine::draw::{Picture, RgbaImage};
use bb_engine::prelude::*;
use bb_engine::sheets::AnimationOptimizer;

use super::road::Road;
use crate::level::campaign;

/// The width of a strip, and the rows that land can be in.
pub(super) const STRIP: i32 = 48;
const ROWS: std::ops::Range<i32> = 40..226;
/// No level has land further from its stop than this.
const REACH: i32 = 110;
/// Where the Falls stand.
pub(super) const FALLS: Rect = Rect::new(6, 66, 170, 92);
/// How far out from the land the beach, its foam, the surf and the shallows reach, in pixels.
const BEACH: f32 = -4.0;
const FOAM: f32 = -5.6;
const SURF: std::ops::Range<f32> = -9.6..-8.6;
const SHALLOWS: f32 = -14.0;
const SAND: [u32; 2] = [0xd19b62, 0xf0cf94];
const WHITE_WATER: Colour = Colour::hex(0xd0f3f5);
const SHALLOW_WATER: Colour = Colour::hex(0x8fd6f0).faded(0.3);
/// Props stand about one to a plot of this size.
const PLOT: IVec2 = ivec2(16, 11);

/// What a theme is on the map.
pub(super) struct Biome {
    pub theme: &'static str,
    /// Above the sea, in pixels.
    pub height: i32,
    pub ground: Footing,
}

#[derive(Clone, Copy)]
pub(super) enum Footing {
    /// The colours of its top and of its cliffs, from dark to light.
    Land([u32; 4], [u32; 4]),
    /// The picture that it floats on, and the stepping stones that lead there.
    Afloat(&'static str, &'static str),
}

#[rustfmt::skip]
const BIOMES: [Biome; 8] = {
    use Footing::{Afloat, Land};
    const fn biome(theme: &'static str, height: i32, ground: Footing) -> Biome {
        Biome { theme, height, ground }
    }
    [
        biome("meadow", 9, Land([0x1f5446, 0x2f8049, 0x5cad48, 0xa3d455], [0x2f1c2b, 0x4f2d33, 0x7a4639, 0xa86b45])),
        biome("tomb", 6, Land([0x7a4639, 0xa86b45, 0xd19b62, 0xf0cf94], [0x4f2d33, 0x7a4639, 0xa86b45, 0xd19b62])),
        biome("water", 4, Land([0x3f7480, 0x5c9a95, 0x86bfae, 0xe2f08c], [0x16303a, 0x1f5446, 0x3f7480, 0x5c9a95])),
        biome("cave", 13, Land([0x16303a, 0x1f5446, 0x3f7480, 0x5c9a95], [0x14101f, 0x3d1f57, 0x6a3391, 0xa35bc7])),
        biome("foundry", 11, Land([0x2f1c2b, 0x4f2d33, 0x7a4639, 0xa86b45], [0x14101f, 0x2a2540, 0x454263, 0x6b6d8c])),
        biome("castle", 15, Land([0x16303a, 0x1f5446, 0x2f8049, 0x5cad48], [0x2a2540, 0x454263, 0x6b6d8c, 0x9a9fb5])),
        biome("sky", 24, Afloat("cloud", "puff")),
        biome("space", 28, Afloat("asteroid", "star")),
    ]
};

/// That of the campaign's level in this place.
pub(super) fn biome(place: usize) -> &'static Biome {
    let theme = &campaign::label(place).theme;
    BIOMES.iter().find(|biome| biome.theme == theme).unwrap_or(&BIOMES[0])
}

/// An oval of land. Where several overlap, the highest is on top.
#[derive(Clone, Copy)]
struct Plateau {
    middle: IVec2,
    radii: Vec2,
    biome: &'static Biome,
    /// How much higher than its biome it is.
    rise: i32,
}

#[derive(Clone, Copy)]
struct Ground {
    /// Nothing on the beach or at sea.
    plateau: Option<Plateau>,
    /// How far it is in from the coast, or from its plateau's edge, in pixels.
    inland: f32,
}

impl Ground {
    fn height(self) -> i32 {
        self.plateau.map_or(0, |it| it.biome.height + it.rise)
    }
}

/// The plateaus that reach a part of the map.
pub(super) struct Relief(Vec<Plateau>);

impl Relief {
    pub(super) fn under(area: Rect, road: &Road) -> Self {
        let is_near = |at: IVec2| (area.x - REACH..area.right() + REACH).contains(&at.x);
        let plateau = |middle, radii: IVec2, biome, rise| Plateau {
            middle,
            radii: radii.as_vec2(),
            biome,
            rise,
        };
        let mut all = vec![plateau(ivec2(92, 158), ivec2(104, 42), &BIOMES[0], 0)];
        for (place, stop) in road.stops.iter().enumerate().filter(|(_, stop)| is_near(stop.at)) {
            let (biome, luck) = (biome(place), |nth| luck(ivec2(place as i32, nth)));
            if matches!(biome.ground, Footing::Afloat(..)) {
                continue;
            }
            if stop.between.is_some() {
                all.push(plateau(stop.at - ivec2(0, 8), ivec2(40, 21), biome, 0));
                continue;
            }
            all.push(plateau(stop.at - ivec2(0, 14), ivec2(63, 36), biome, 0));
            let cape = ivec2(luck(0) % 70 - 35, 8 + luck(1) % 8);
            all.push(plateau(stop.at + cape, ivec2(26, 15), biome, -biome.height / 2));
            let hill = stop.at + ivec2(luck(2) % 30 - 15, -50 - luck(3) % 8);
            let mut sides = road.stops.iter().filter(|stop| stop.between.is_some());
            if sides.all(|side| (side.at.x - hill.x).abs() > 70) {
                all.push(plateau(hill, ivec2(50 + luck(4) % 14, 24), biome, 7 + luck(5) % 5));
            }
        }
        Self(all)
    }

    fn ground(&self, at: IVec2) -> Ground {
        let ragged = 9.0 * noise(at, ivec2(17, 11)) + 3.0 * noise(at, ivec2(6, 4)) - 6.0;
        let mut best = Ground { plateau: None, inland: f32::MIN };
        for &plateau in &self.0 {
            let out = ((at - plateau.middle).as_vec2() / plateau.radii).length();
            let inland = (1.0 - out) * plateau.radii.y + ragged;
            let ground = Ground { plateau: (inland > 0.0).then_some(plateau), inland };
            if (ground.height(), inland) > (best.height(), best.inland) {
                best = ground;
            }
        }
        best
    }

    pub(super) fn is_land(&self, at: IVec2) -> bool {
        self.ground(at).plateau.is_some()
    }

    pub(super) fn is_open_sea(&self, at: IVec2) -> bool {
        self.ground(at).inland < SHALLOWS
    }
}

/// A tree, a rock or the like.
pub(super) struct Prop {
    pub foot: IVec2,
    /// The row at sea level, by which it is put in front or behind.
    pub south: i32,
    pub picture: Picture,
}

pub(super) struct Strip {
    pub land: Picture,
    pub surf: Picture,
    pub props: Vec<Prop>,
}

/// The strips that have been seen.
#[derive(Default)]
pub(super) struct Land(HashMap<i32, Strip>);

impl Land {
    /// The one whose left edge is at `nth` times their width.
    pub(super) fn strip(
        &mut self,
        nth: i32,
        road: &Road,
        sheets: &mut AnimationOptimizer,
    ) -> &Strip {
        self.0.entry(nth).or_insert_with(|| {
            let area = Rect::new(nth * STRIP, 0, STRIP, ROWS.end);
            let relief = Relief::under(area, road);
            let [land, surf] = paint(area, &relief)
                .map(|image| sheets.add_image("land", image).expect("it is within the limits"));
            Strip { land, surf, props: scatter(area, &relief, road, sheets) }
        })
    }
}

/// The land and the surf. Each column is painted from the north, so that cliffs hide what is behind.
fn paint(area: Rect, relief: &Relief) -> [RgbaImage; 2] {
    const EDGE: i32 = 3;
    let width = area.w + 2 * EDGE;
    let row = |y| (area.x - EDGE..area.right() + EDGE).map(move |x| relief.ground(ivec2(x, y)));
    let grounds = Vec::from_iter((ROWS.start - EDGE..ROWS.end + EDGE).flat_map(row));
    let ground =
        |at: IVec2| grounds[((at.y - ROWS.start + EDGE) * width + at.x - area.x + EDGE) as usize];
    let mut images = [(); 2].map(|()| RgbaImage::new(area.w as u32, area.h as u32));
    for at in ROWS.flat_map(|y| (area.x..area.right()).map(move |x| ivec2(x, y))) {
        let mut put = |image: usize, y: i32, Colour { r, g, b, a }| {
            images[image][((at.x - area.x) as u32, y as u32)].0 = [r, g, b, a];
        };
        let here = ground(at);
        let drop = |x, y| here.height() - ground(at + ivec2(x, y)).height();
        let is_shaded = drop(-3, -2) < 0 || drop(0, -2) < 0;
        let Some(Footing::Land(top, cliff)) = here.plateau.map(|it| it.biome.ground) else {
            match here.inland {
                out if out > BEACH => put(0, at.y, Colour::hex(SAND[usize::from(!is_shaded)])),
                out if out > FOAM => put(0, at.y, WHITE_WATER),
                out if out > SHALLOWS => put(0, at.y, SHALLOW_WATER),
                _ => {}
            }
            if SURF.contains(&here.inland) {
                put(1, at.y, WHITE_WATER);
            }
            continue;
        };
        let patch = noise(at, ivec2(14, 6)) + 0.07 * ((at.x + at.y) % 2) as f32;
        let is_speck = luck(ivec2(at.x.div_euclid(2), at.y)) % 31 == 0;
        let tone = match () {
            () if drop(0, -1) > 0 || drop(-1, 0) > 0 || drop(1, 0) > 0 => 0,
            () if is_shaded => 1,
            () if drop(0, -2) > 0 || drop(-2, 0) > 0 || drop(0, 1) > 0 => 3,
            () if patch > 0.8 => 1 + usize::from(is_speck),
            () if is_speck => 1 + 2 * usize::from(patch < 0.5),
            () => 2,
        };
        let brink = at.y - here.height();
        put(0, brink, Colour::hex(top[tone]));

        let slab = luck(ivec2((at.x + luck(ivec2(at.x / 7, 1)) % 3).div_euclid(3), here.height()));
        let lip = 1 + luck(ivec2(at.x.div_euclid(2), 2)) % 2;
        for down in 1..=drop(0, 1) {
            let colour = match () {
                () if down == drop(0, 1) => cliff[0],
                () if down <= lip => top[1],
                () if down == lip + 1 || down == 5 + slab % 9 || drop(1, 0) > 0 => cliff[1],
                () => cliff[[1, 2, 2, 3][slab as usize % 4]],
            };
            put(0, brink + down, Colour::hex(colour));
        }
    }
    images
}

/// None hides the road, or stands where a landmark does.
fn scatter(area: Rect, relief: &Relief, road: &Road, sheets: &mut AnimationOptimizer) -> Vec<Prop> {
    let sheet = sheets.get("map_props");
    let steps = Vec::from_iter(road.steps.iter().filter(|it| area.grown(STRIP).contains(it.at)));
    let plots = (ROWS.start / PLOT.y..ROWS.end / PLOT.y).flat_map(|row| {
        (area.x / PLOT.x..area.right() / PLOT.x).map(move |column| ivec2(column, row))
    });
    let prop = |plot: IVec2| {
        let luck = |nth: i32| luck(plot + ivec2(0, 100 * nth));
        let at = plot * PLOT + ivec2(luck(1) % PLOT.x, luck(2) % PLOT.y);
        let ground = relief.ground(at);
        let Plateau { biome, rise, .. } = ground.plateau.filter(|_| ground.inland > 3.0)?;
        let shadow = Rect::new(at.x - 10, at.y - 17, 20, 23);
        let is_built_on = |stop: IVec2| Rect::new(stop.x - 34, stop.y - 40, 68, 62).contains(at);
        let is_clear = !steps.iter().any(|step| shadow.contains(step.at))
            && !road.stops.iter().any(|stop| is_built_on(stop.at))
            && !FALLS.moved(ivec2(0, 16)).contains(at);
        let tag = format!("{}{}", biome.theme, if rise > 0 { "_high" } else { "" });
        let animation = sheets.animation(sheet, &tag);
        let frames = sheets.frames(animation);
        let picture = sheets.frame(sheet, frames.start + luck(3) as usize % frames.len());
        let foot = at - IVec2::Y * ground.height();
        (is_clear && luck(4) % 100 < 62).then_some(Prop { foot, south: at.y, picture })
    };
    plots.filter_map(prop).collect()
}

/// A number from 0 to 65535 that is always the same for a point.
pub(super) fn luck(at: IVec2) -> i32 {
    let mixed = (at.x as u32).wrapping_mul(0x9e37_79b1) ^ (at.y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as i32
}

/// Value noise from 0 to 1, whose features are about as large as `grain`.
fn noise(at: IVec2, grain: IVec2) -> f32 {
    let (cell, share) = (at.div_euclid(grain), at.rem_euclid(grain).as_vec2() / grain.as_vec2());
    let mix = |a: f32, b: f32, share: f32| a + (b - a) * share * share * (3.0 - 2.0 * share);
    let row = |y| mix(luck(cell + ivec2(0, y)) as f32, luck(cell + ivec2(1, y)) as f32, share.x);
    mix(row(0), row(1), share.y) / 65535.0
}
