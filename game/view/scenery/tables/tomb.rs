//! A sandstone tomb in the desert.

use bb_engine::draw::Colour;

use crate::view::scenery::theme::{Interior, Site, Theme, layer, prop, screen};

pub(crate) const THEME: Theme = Theme {
    name: "tomb",
    sky: Colour::hex(0x84a9cf),
    gloom: Colour::hex(0x2f1c2b),
    layers: &[
        layer("sky", 204, 0.02, 0.12).over(0xffd9b8),
        layer("pyramids", 190, 0.08, 0.16).over(0xf0cf94),
        layer("dunes", 96, 0.2, 0.26).over(0xd19b62),
        layer("oasis", 120, 0.4, 0.36).over(0xd19b62),
    ],
    grassy: false,
    hall: Some(Interior {
        air: Colour::hex(0x4f2d33).faded(0.4),
        screens: &[
            screen("far", 0.15, 0.55).stacked(),
            screen("middle", 0.3, 0.55).stacked(),
            screen("shafts", 0.4, 0.0).stacked().faded(0.09),
            screen("near", 0.55, 0.4).stacked(),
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
        prop("props", "palm", Site::Outdoors, 9, 60).filling(3, 4),
        prop("props", "frieze", Site::Wall, 7, 90).at(1).filling(3, 2),
        prop("props", "statue", Site::Floor, 14, 70).at(11).filling(3, 2),
        prop("props", "pillar", Site::Floor, 7, 40).at(6).filling(1, 3),
        prop("moving", "torch", Site::Wall, 14, 100)
            .at(4)
            .filling(1, 2)
            .moving()
            .glowing(0xe07f24, 24),
        prop("small", "urns", Site::Floor, 4, 55),
        prop("small", "drift", Site::Tuft, 2, 55),
        prop("hanging", "rags", Site::Ceiling, 7, 40).at(3).filling(1, 2),
        prop("small", "webs", Site::Ceiling, 4, 45),
        prop("buried", "shallow", Site::Buried { deep: false }, 6, 45),
        prop("buried", "deep", Site::Buried { deep: true }, 7, 30),
    ],
};
