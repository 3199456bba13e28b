//! Green hills below the falls.

use bb_engine::draw::Colour;
use bb_engine::geom::ivec2;

use crate::view::scenery::theme::{Layer, Prop, Site, Theme, layer, prop};

pub(crate) const THEME: Theme = Theme {
    name: "meadow",
    sky: Colour::hex(0x4fabe3),
    gloom: Colour::hex(0x2a2540),
    layers: &[
        layer("sky", 204, 0.02, 0.12).over(0xd0f3f5),
        Layer { drift: -3.0, repeats_up: Some(110), ..layer("clouds", 200, 0.05, 0.14) },
        layer("mountains", 182, 0.08, 0.16),
        layer("cliffs", 164, 0.14, 0.24).over(0x8fd6f0),
        layer("hills", 64, 0.26, 0.3).over(0x86bfae),
        layer("woods", 56, 0.45, 0.4).over(0x3f7480),
    ],
    grassy: true,
    hall: None,
    deep: None,
    props: &[
        Prop { room: ivec2(5, 7), footing: 3, ..prop("trees", "oak", Site::Outdoors, 13, 80) },
        Prop { room: ivec2(3, 4), ..prop("trees", "sapling", Site::Outdoors, 9, 50) },
        Prop { room: ivec2(3, 2), footing: 3, ..prop("bushes", "wide", Site::Outdoors, 7, 55) },
        Prop { room: ivec2(3, 1), footing: 3, ..prop("props", "fence", Site::Outdoors, 12, 50) },
        Prop { room: ivec2(3, 1), ..prop("bushes", "small", Site::Outdoors, 6, 40) },
        prop("props", "stones", Site::Floor, 6, 55),
        prop("props", "flowers", Site::Outdoors, 2, 60),
        prop("props", "shade", Site::Indoors, 3, 65),
        Prop { room: ivec2(1, 2), ..prop("hanging", "vines", Site::Ceiling, 3, 55) },
        prop("hanging", "roots", Site::Ceiling, 2, 55),
        prop("buried", "shallow", Site::Buried { deep: false }, 5, 55),
        prop("buried", "clods", Site::Buried { deep: true }, 2, 55),
        prop("buried", "deep", Site::Buried { deep: true }, 8, 30),
        prop("weeds", "tall", Site::Bed, 3, 65).moving(),
        prop("weeds", "short", Site::Bed, 2, 40).moving(),
        prop("tufts", "short", Site::Tuft, 3, 60).moving(),
        prop("tufts", "tall", Site::Tuft, 4, 50).moving(),
    ],
};
