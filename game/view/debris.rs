//! The particles of each kind of [`Debris`], and the light that some of them give off.

use bb_engine::draw::{Colour, Impact, Light, Medium, Speck, Spray};

use crate::rules::Debris;

/// Colours of the palette, in the order that a particle goes through them.
macro_rules! ramp {
    ($($rgb:literal),+) => {
        &[$(Colour::hex($rgb)),+]
    };
}

const BLOOD: Spray = Spray {
    count: 22,
    scatter: [4.0, 4.0],
    heading: [-75.0, 75.0],
    speed: [0.8, 3.2],
    life: [70.0, 130.0],
    size: [1.0, 2.4],
    gravity: 0.17,
    drag: 0.02,
    impact: Impact::Settles,
    ..Spray::new(ramp![0xf5304f, 0xa8173f, 0xa8173f, 0x5c1234])
};

const SPARKS: Spray = Spray {
    count: 7,
    speed: [1.2, 3.4],
    life: [10.0, 26.0],
    gravity: 0.12,
    drag: 0.06,
    speck: Speck::Streak,
    impact: Impact::Bounces(0.5),
    glows: true,
    ..Spray::new(ramp![0xfffbef, 0xffe873, 0xf9b933, 0xe07f24, 0x9c4a22])
};
const BLAST: Spray = Spray { count: 20, speed: [2.0, 5.5], life: [18.0, 44.0], ..SPARKS };

const SCRAP: Spray = Spray {
    count: 10,
    scatter: [4.0, 4.0],
    heading: [-70.0, 70.0],
    speed: [1.6, 3.8],
    life: [60.0, 110.0],
    size: [2.0, 3.4],
    gravity: 0.18,
    impact: Impact::Bounces(0.5),
    ..Spray::new(ramp![0xcdd1d9, 0x9a9fb5, 0x6b6d8c, 0x454263])
};

const CHIPS: Spray = Spray {
    count: 5,
    scatter: [0.0, 1.0],
    speed: [0.8, 2.0],
    life: [24.0, 48.0],
    size: [1.0, 2.0],
    colours: ramp![0xf0cf94, 0xd19b62, 0xa86b45],
    ..SCRAP
};

const DUST: Spray = Spray {
    count: 6,
    scatter: [5.0, 0.0],
    heading: [-70.0, 70.0],
    speed: [0.4, 1.2],
    life: [12.0, 26.0],
    size: [1.0, 2.0],
    gravity: 0.015,
    drag: 0.09,
    ..Spray::new(ramp![0xfffbef, 0xf0cf94, 0xf0cf94])
};

const DROPLETS: Spray = Spray {
    count: 14,
    scatter: [5.0, 1.0],
    heading: [-35.0, 35.0],
    speed: [1.4, 3.3],
    life: [35.0, 55.0],
    size: [1.0, 2.0],
    gravity: 0.16,
    impact: Impact::Vanishes,
    medium: Medium::Air,
    ..Spray::new(ramp![0xfffbef, 0xd0f3f5, 0x8fd6f0, 0x4fabe3])
};

const MIST: Spray = Spray {
    count: 12,
    scatter: [6.0, 6.0],
    heading: [-180.0, 180.0],
    speed: [0.7, 1.9],
    life: [16.0, 34.0],
    gravity: 0.07,
    drag: 0.04,
    ..DROPLETS
};

/// The hero's breath, and the air that a splash takes down.
pub(crate) const BUBBLES: Spray = Spray {
    count: 7,
    scatter: [3.0, 1.0],
    heading: [100.0, 260.0],
    speed: [0.1, 0.9],
    life: [90.0, 200.0],
    size: [1.0, 3.2],
    gravity: -0.035,
    drag: 0.06,
    wander: 0.12,
    speck: Speck::Ring,
    impact: Impact::Vanishes,
    medium: Medium::Water,
    ..Spray::new(ramp![0xd0f3f5, 0x8fd6f0])
};
const PLUNGE: Spray = Spray { count: 12, scatter: [5.0, 6.0], speed: [0.6, 2.4], ..BUBBLES };

const SPARKLES: Spray = Spray {
    count: 9,
    scatter: [3.0, 3.0],
    speed: [0.7, 2.2],
    life: [22.0, 48.0],
    size: [1.0, 3.0],
    gravity: -0.012,
    drag: 0.08,
    speck: Speck::Glint,
    glows: true,
    ..Spray::new(ramp![0xfffbef, 0xffe873, 0xfffbef, 0xffe873, 0xf9b933])
};

const EMBERS: Spray = Spray {
    count: 5,
    scatter: [4.0, 3.0],
    heading: [-30.0, 30.0],
    speed: [0.3, 1.0],
    life: [25.0, 60.0],
    gravity: -0.02,
    drag: 0.04,
    wander: 0.12,
    impact: Impact::Vanishes,
    glows: true,
    ..Spray::new(ramp![0xffe873, 0xf9b933, 0xe07f24, 0x9c4a22])
};

pub(crate) fn sprays(debris: Debris) -> &'static [Spray] {
    match debris {
        Debris::Blood => &[BLOOD],
        Debris::Sparks => &[SPARKS],
        Debris::Scrap => &[SCRAP, BLAST],
        Debris::Dust => &[DUST],
        Debris::Chips => &[CHIPS],
        Debris::Droplets => &[DROPLETS, PLUNGE],
        Debris::Spray => &[MIST],
        Debris::Bubbles => &[BUBBLES],
        Debris::Sparkles => &[SPARKLES],
        Debris::Embers => &[EMBERS],
    }
}

/// What it lights up in the dark, and the ticks in which that dies away.
pub(crate) fn flash(debris: Debris) -> Option<(Light, u32)> {
    match debris {
        Debris::Scrap => Some((Light::new(Colour::hex(0xffc890), 170).strength(2.2), 36)),
        Debris::Sparks => Some((Light::new(Colour::hex(0xffe0a0), 56), 12)),
        Debris::Sparkles => Some((Light::new(Colour::hex(0xfff0b0), 64).strength(0.8), 30)),
        _ => None,
    }
}
