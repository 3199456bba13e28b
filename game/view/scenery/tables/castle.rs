//! A castle under the moon.

use bb_engine::draw::Colour;
use bb_engine::geom::Dir;

use crate::view::scenery::theme::{Interior, Layer, Site, Theme, layer, prop, screen};

pub(crate) const THEME: Theme = Theme {
    name: "castle",
    sky: Colour::hex(0x1c2459),
    gloom: Colour::hex(0x14101f),
    layers: &[
        Layer { repeats_up: Some(200), ..layer("stars", 204, 0.01, 0.05) },
        layer("sky", 204, 0.02, 0.08).over(0x27468f),
        layer("crags", 130, 0.08, 0.16).over(0x1c2459),
        layer("towers", 176, 0.2, 0.26).over(0x2a2540),
        layer("ramparts", 80, 0.4, 0.36).over(0x2a2540),
    ],
    grassy: false,
    hall: Some(Interior {
        air: Colour::hex(0x1c2459).faded(0.0),
        screens: &[
            screen("far", 0.25, 0.4).stacked(),
            screen("beams", 0.25, 0.0).stacked().faded(0.06),
            screen("middle", 0.4, 0.5).stacked(),
            screen("near", 0.6, 0.4).stacked(),
        ],
    }),
    deep: Some(Interior {
        air: Colour::CLEAR,
        screens: &[
            screen("far", 0.15, 0.0).stacked().faded(0.12),
            screen("near", 0.5, 0.0).stacked().faded(0.2),
        ],
    }),
    props: &[
        prop("small", "merlon", Site::Outdoors, 1, 100),
        prop("moving", "pennant", Site::Outdoors, 11, 65).filling(3, 3).moving(),
        prop("props", "glass", Site::Wall, 6, 80).at(1).filling(1, 3).glowing(0x27468f, 28),
        prop("props", "armour", Site::Indoors, 12, 55).at(5).filling(1, 2),
        prop("moving", "candles", Site::Indoors, 12, 80)
            .at(11)
            .filling(1, 2)
            .moving()
            .glowing(0xe07f24, 24),
        prop("small", "rubble", Site::Floor, 6, 35),
        prop("hanging", "banner", Site::Ceiling, 6, 75).at(3).filling(1, 3),
        prop("hanging", "ivy", Site::Ceiling, 6, 30).at(0).filling(1, 2),
        prop("small", "ivy", Site::Face(Dir::Left), 1, 14),
        prop("small", "ivy", Site::Face(Dir::Right), 1, 14),
        prop("buried", "shallow", Site::Buried { deep: false }, 6, 45),
        prop("buried", "deep", Site::Buried { deep: true }, 7, 30),
    ],
};
