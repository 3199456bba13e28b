//! A reef that has grown over sunken ruins.

use bb_engine::draw::Colour;
use bb_engine::geom::Dir;

use crate::view::scenery::theme::{Interior, Site, Theme, layer, prop, screen};

pub(crate) const THEME: Theme = Theme {
    name: "water",
    sky: Colour::hex(0x4fabe3),
    gloom: Colour::hex(0x16303a),
    layers: &[
        layer("sky", 204, 0.02, 0.12).over(0xd0f3f5),
        layer("isles", 170, 0.08, 0.16).over(0x4fabe3),
        layer("stacks", 130, 0.2, 0.26).over(0x4fabe3),
        layer("swell", 30, 0.4, 0.36).over(0x2f76c4),
    ],
    grassy: false,
    hall: Some(Interior {
        air: Colour::hex(0x16303a),
        screens: &[
            screen("far", 0.12, 0.5),
            screen("rays", 0.2, 0.0).stacked().faded(0.05),
            screen("middle", 0.28, 0.55),
            screen("near", 0.5, 0.35).stacked(),
        ],
    }),
    deep: Some(Interior {
        air: Colour::hex(0x27468f).faded(0.0),
        screens: &[
            screen("far", 0.12, 0.0).faded(0.4),
            screen("rays", 0.2, 0.0).stacked().faded(0.1).drifting(3.0),
            screen("middle", 0.28, 0.4),
            screen("shoals", 0.35, 0.0).stacked().faded(0.45).drifting(9.0),
            screen("near", 0.5, 0.35).stacked(),
        ],
    }),
    props: &[
        prop("props", "ruin", Site::Bed, 10, 60).filling(3, 3),
        prop("props", "ruin", Site::Floor, 12, 50).filling(3, 3),
        prop("moving", "kelp", Site::Bed, 4, 60).filling(1, 4).moving(),
        prop("props", "coral", Site::Bed, 5, 70).filling(3, 2),
        prop("moving", "anemone", Site::Bed, 4, 50).moving(),
        prop("small", "coral", Site::Bed, 2, 60),
        prop("props", "driftwood", Site::Floor, 7, 50).filling(3, 2),
        prop("small", "shells", Site::Floor, 3, 50),
        prop("hanging", "weed", Site::Ceiling, 3, 50).filling(1, 2),
        prop("hanging", "weed", Site::Ceiling, 3, 50).filling(1, 2).sunken(),
        prop("small", "coral", Site::Face(Dir::Left), 1, 25).sunken(),
        prop("small", "coral", Site::Face(Dir::Right), 1, 25).sunken(),
        prop("buried", "shallow", Site::Buried { deep: false }, 6, 45),
        prop("buried", "deep", Site::Buried { deep: true }, 7, 30),
    ],
};
