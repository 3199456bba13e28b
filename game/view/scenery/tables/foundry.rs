//! Steel decks in the glow of furnaces.

use bb_engine::draw::Colour;
use bb_engine::geom::Dir;

use crate::view::scenery::theme::{Interior, Site, Theme, prop, screen};

pub(crate) const THEME: Theme = Theme {
    name: "foundry",
    sky: Colour::hex(0x2f1c2b),
    gloom: Colour::hex(0x14101f),
    layers: &[],
    grassy: false,
    hall: Some(Interior {
        air: Colour::hex(0x2f1c2b),
        screens: &[
            screen("far", 0.1, 0.4),
            screen("middle", 0.25, 0.3),
            screen("embers", 0.35, 0.0).stacked().faded(0.6).drifting(6.0),
            screen("near", 0.5, 0.35).stacked(),
        ],
    }),
    deep: Some(Interior {
        air: Colour::CLEAR,
        screens: &[
            screen("far", 0.15, 0.0).faded(0.12),
            screen("near", 0.5, 0.0).stacked().faded(0.2),
        ],
    }),
    props: &[
        prop("props", "boiler", Site::Floor, 14, 65).at(1).filling(3, 3).glowing(0xe07f24, 12),
        prop("props", "pipes", Site::Wall, 14, 90).at(5).filling(3, 2),
        prop("props", "rail", Site::Floor, 7, 50).at(5).filling(3, 1),
        prop("moving", "gears", Site::Wall, 14, 90).at(9).filling(3, 2).moving(),
        prop("small", "stores", Site::Floor, 5, 45),
        prop("hanging", "chain", Site::Ceiling, 7, 60).at(0).filling(1, 3),
        prop("small", "duct", Site::Face(Dir::Down), 4, 45),
        prop("small", "duct", Site::Face(Dir::Left), 1, 14),
        prop("small", "duct", Site::Face(Dir::Right), 1, 14),
        prop("buried", "shallow", Site::Buried { deep: false }, 6, 45),
        prop("buried", "deep", Site::Buried { deep: true }, 7, 30),
    ],
};
