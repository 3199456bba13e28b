//! The sky and the sea. It is morning at the Falls, and night at the other end of the map.

use bb_engine::draw::{Backdrop, Depth, DrawList};
use bb_engine::prelude::*;

const DEPTH: Depth = Depth(-100);
const HORIZON: i32 = 50;
/// The first row of each band: three of sky, and three of sea.
const BANDS: [i32; 6] = [0, 20, 40, HORIZON, 74, 206];
/// The height of the streaks that a band frays into.
const FRAY: i32 = 15;

/// The colours of the bands, then the tints of what is far and of what is near.
type Hour = [u32; 8];
const DAY: Hour = [0x4fabe3, 0x8fd6f0, 0xd0f3f5, 0x4fabe3, 0x2f76c4, 0x27468f, 0xffffff, 0xffffff];
const DUSK: Hour = [0xa35bc7, 0xf27fb2, 0xffd9b8, 0xdc9be6, 0x4a5fb0, 0x27468f, 0xf0a0b8, 0xffe4d8];
const NIGHT: Hour =
    [0x14101f, 0x1c2459, 0x27468f, 0x27468f, 0x1c2459, 0x14101f, 0x4a5590, 0xc4ccff];
/// The shares of the way across the map over which day turns to dusk, and dusk to night.
const SUNSET: [f32; 2] = [0.3, 0.42];
const NIGHTFALL: [f32; 2] = [0.62, 0.74];

/// The light over a part of the map.
#[derive(Clone, Copy)]
pub(super) struct Daylight {
    dusk: f32,
    night: f32,
}

impl Daylight {
    pub(super) fn at(share: f32) -> Self {
        let past = |[from, to]: [f32; 2]| ((share - from) / (to - from)).clamp(0.0, 1.0);
        Self { dusk: past(SUNSET), night: past(NIGHTFALL) }
    }

    fn colour(self, nth: usize) -> Colour {
        let [day, dusk, night] = [DAY, DUSK, NIGHT].map(|hour| Colour::hex(hour[nth]));
        day.mixed(dusk, self.dusk).mixed(night, self.night)
    }

    /// What the land is multiplied by.
    pub(super) fn tint(self) -> Colour {
        self.colour(BANDS.len() + 1)
    }

    pub(super) fn draw(self, list: &mut DrawList, time: Ticks) {
        let (view, far) = (list.view(), self.colour(BANDS.len()));
        let layer = |list: &mut DrawList, sheet, [x, y]: [i32; 2], parallax, drift, tint| {
            let picture = list.sheets.picture(sheet, "idle", time);
            let (offset, drift) = (ivec2(x, y), vec2(drift, 0.0));
            let plain = Backdrop::new(picture, vec2(parallax, 0.0));
            list.world(DEPTH).backdrop(&Backdrop { offset, drift, tint, ..plain }, time);
        };
        for (nth, top) in BANDS.into_iter().enumerate() {
            let colour = self.colour(nth);
            if top == HORIZON {
                layer(list, "castle_stars", [0, -90], 0.05, 0.0, Colour::WHITE.faded(self.night));
                self.sun_and_moon(list);
                layer(list, "map_clouds", [0, 4], 0.12, -3.0, far);
                layer(list, "map_peaks", [0, HORIZON - 26], 0.25, 0.0, far);
            } else if top > 0 {
                let near = top as f32 / view.h as f32;
                layer(list, "map_band", [top * 7, top - FRAY], near, 6.0 * near, colour);
            }
            list.world(DEPTH).rect(Rect { y: top, ..view }, colour);
        }
    }

    fn sun_and_moon(self, list: &mut DrawList) {
        let corner = list.view().min();
        let sun = corner + ivec2(300, -20 + (62.0 * self.dusk + 26.0 * self.night) as i32);
        let moon = corner + ivec2(170, 64 - (42.0 * self.night) as i32);
        let pen = &mut list.world(DEPTH);
        pen.circle(sun, 17, Colour::hex(0xffe873).faded(0.35));
        pen.circle(sun, 13, Colour::hex(0xffe873));
        pen.circle(moon, 9, Colour::hex(0xd0f3f5));
        for (crater, radius) in [(ivec2(-3, -3), 2), (ivec2(4, 1), 1), (ivec2(-1, 4), 1)] {
            pen.circle(moon + crater, radius, Colour::hex(0xb0cbe6));
        }
    }
}
