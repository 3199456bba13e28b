//! What each theme's levels are made of, where the sentence names nothing.

use super::wish::Shape::{self, Caves, Flooded, Gravity, Hills, Islands, Loop, Sea, Tower};

pub(crate) struct Style {
    pub theme: &'static str,
    /// Whether it has steps and level ceilings, in place of slopes and rough ones.
    pub built: bool,
    pub shapes: &'static [Shape],
    /// The names of ideas.
    pub ideas: &'static [&'static str],
    pub monsters: &'static [&'static str],
}

pub(crate) static STYLES: [Style; 8] = [
    Style {
        theme: "meadow",
        built: false,
        shapes: &[Hills],
        ideas: &["jump", "spring", "platform", "bubble", "spike"],
        monsters: &["blob", "hooper", "mummy", "fish", "bat"],
    },
    Style {
        theme: "tomb",
        built: true,
        shapes: &[Caves, Loop],
        ideas: &["jump", "trap_door", "spike", "ladder", "flame", "crumble"],
        monsters: &["mummy", "bat", "blob", "weird", "fish"],
    },
    Style {
        theme: "water",
        built: false,
        shapes: &[Hills, Sea],
        ideas: &["bubble", "platform", "jump", "water"],
        monsters: &["fish", "jellyfish", "crab", "puffer", "blob", "hooper"],
    },
    Style {
        theme: "cave",
        built: false,
        shapes: &[Caves, Flooded],
        ideas: &["jump", "spring", "bubble", "ladder", "spike", "crumble"],
        monsters: &["bat", "blob", "weird", "hooper", "moth", "jellyfish"],
    },
    Style {
        theme: "foundry",
        built: true,
        shapes: &[Loop, Caves, Tower],
        ideas: &["platform", "flame", "color_block", "trap_door", "spring", "crusher"],
        monsters: &["droid", "hover", "titan", "blob"],
    },
    Style {
        theme: "castle",
        built: true,
        shapes: &[Hills, Tower, Loop],
        ideas: &["trap_door", "ladder", "flame", "platform", "jump", "spring", "cannon"],
        monsters: &["mummy", "bat", "tom", "hooper", "fish"],
    },
    Style {
        theme: "sky",
        built: false,
        shapes: &[Islands],
        ideas: &["spring", "bubble", "platform", "jump", "wind", "crumble"],
        monsters: &["bat", "hooper", "blob", "hover", "puffer"],
    },
    Style {
        theme: "space",
        built: true,
        shapes: &[Gravity, Islands],
        ideas: &["black_hole", "platform", "weightless", "spring"],
        monsters: &["hover", "droid", "weird"],
    },
];
