//! Caverns of crystal and glowing fungus.

use bb_engine::draw::Colour;
use bb_engine::geom::Dir;

use crate::view::scenery::theme::{Interior, Site, Theme, prop, screen};

pub(crate) const THEME: Theme = Theme {
    name: "cave",
    sky: Colour::hex(0x16303a),
    gloom: Colour::hex(0x14101f),
    layers: &[],
    grassy: false,
    hall: Some(Interior {
        air: Colour::hex(0x16303a),
        screens: &[
            screen("far", 0.1, 0.6),
            screen("middle", 0.25, 0.5),
            screen("motes", 0.35, 0.0).stacked().faded(0.45).drifting(2.0),
            screen("near", 0.5, 0.4).stacked(),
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
        prop("props", "crystals", Site::Floor, 12, 65).at(1).filling(3, 2).glowing(0x2f76c4, 12),
        prop("props", "toadstool", Site::Floor, 12, 65).at(7).filling(3, 3).glowing(0x127f86, 28),
        prop("props", "stalagmite", Site::Floor, 6, 55).at(4).filling(1, 2),
        prop("small", "fungi", Site::Floor, 4, 60).glowing(0x127f86, 6),
        prop("small", "moss", Site::Tuft, 2, 50),
        prop("hanging", "stalactite", Site::Ceiling, 3, 55).filling(1, 2),
        prop("hanging", "threads", Site::Ceiling, 5, 55).filling(1, 3),
        prop("small", "crystals", Site::Face(Dir::Down), 5, 45),
        prop("small", "crystals", Site::Face(Dir::Left), 1, 16),
        prop("small", "crystals", Site::Face(Dir::Right), 1, 16),
        prop("buried", "shallow", Site::Buried { deep: false }, 6, 45),
        prop("buried", "deep", Site::Buried { deep: true }, 7, 30),
    ],
};
