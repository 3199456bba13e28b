//! What each theme's levels are made of, and which theme a sentence picks.

use super::monsters::{self as m, Monster};
use super::passages::{self as p, Passage};
use super::shafts::{self as s, Shaft};

pub(crate) struct Style {
    pub theme: &'static str,
    /// A sentence with one of these words, or its plural, gets this theme.
    words: &'static [&'static str],
    /// Whether the top storey is open to the sky.
    pub sky: bool,
    /// Whether it has steps and level ceilings, in place of slopes and rough ones.
    pub built: bool,
    /// The kind that hides and shows in its floors.
    pub trap: &'static str,
    pub passages: &'static [Passage],
    pub shafts: &'static [Shaft],
    pub monsters: &'static [Monster],
}

static STYLES: [Style; 6] = [
    Style {
        theme: "meadow",
        words: &["meadow", "field", "hill", "grass", "tree", "forest", "garden", "flower", "sun"],
        sky: true,
        built: false,
        trap: "spike",
        passages: &[
            p::hills,
            p::stepping_stones,
            p::spring_wall,
            p::lake,
            p::decks,
            p::ferry,
            p::hollow,
            p::bubble_wall,
        ],
        shafts: &[s::springs, s::ledges, s::bubble, s::ladders],
        monsters: &[m::BLOB, m::HOOPER, m::MUMMY, m::FISH, m::BLOB, m::BAT],
    },
    Style {
        theme: "tomb",
        words: &["tomb", "mummy", "pyramid", "sand", "desert", "grave", "bone", "curse", "dead"],
        sky: false,
        built: true,
        trap: "spike",
        passages: &[
            p::trap_bridge,
            p::gauntlet,
            p::ladder_wall,
            p::stepping_stones,
            p::hills,
            p::hollow,
            p::decks,
            p::sump,
        ],
        shafts: &[s::ladders, s::ledges, s::springs],
        monsters: &[m::MUMMY, m::BAT, m::MUMMY, m::BLOB, m::WEIRD, m::FISH],
    },
    Style {
        theme: "water",
        words: &[
            "water", "sea", "ocean", "fish", "river", "lake", "rain", "bubble", "swim", "wave",
        ],
        sky: true,
        built: false,
        trap: "spike",
        passages: &[
            p::sump,
            p::lake,
            p::bubble_wall,
            p::hills,
            p::lake,
            p::ferry,
            p::sump,
            p::decks,
        ],
        shafts: &[s::bubble, s::ledges, s::bubble, s::ladders],
        monsters: &[m::FISH, m::JELLYFISH, m::BLOB, m::FISH, m::HOOPER, m::JELLYFISH],
    },
    Style {
        theme: "cave",
        words: &["cave", "dark", "night", "bat", "mine", "deep", "rock", "stone", "crystal"],
        sky: false,
        built: false,
        trap: "flame",
        passages: &[
            p::hills,
            p::stepping_stones,
            p::sump,
            p::spring_wall,
            p::hollow,
            p::gauntlet,
            p::overhead,
            p::decks,
        ],
        shafts: &[s::ledges, s::bubble, s::springs, s::ladders],
        monsters: &[m::BAT, m::BLOB, m::WEIRD, m::BAT, m::HOOPER, m::JELLYFISH],
    },
    Style {
        theme: "foundry",
        words: &[
            "foundry", "robot", "machine", "factory", "iron", "steel", "fire", "laser", "engine",
        ],
        sky: false,
        built: true,
        trap: "flame",
        passages: &[
            p::ferry,
            p::gauntlet,
            p::colour_gate,
            p::overhead,
            p::hollow,
            p::decks,
            p::trap_bridge,
            p::hollow,
        ],
        shafts: &[s::lift, s::ladders, s::springs],
        monsters: &[m::DROID, m::HOVER, m::TITAN, m::BLOB, m::HOVER, m::MUMMY],
    },
    Style {
        theme: "castle",
        words: &["castle", "king", "queen", "princess", "knight", "tower", "dragon", "cat"],
        sky: true,
        built: true,
        trap: "flame",
        passages: &[
            p::trap_bridge,
            p::ladder_wall,
            p::colour_gate,
            p::hollow,
            p::lake,
            p::gauntlet,
            p::stepping_stones,
            p::decks,
            p::hills,
        ],
        shafts: &[s::ladders, s::lift, s::ledges, s::springs],
        monsters: &[m::MUMMY, m::BAT, m::TOM, m::HOOPER, m::FISH, m::HOVER],
    },
];

impl Style {
    /// That of the first word that has one, and otherwise one by the seed.
    pub(crate) fn of(sentence: &str, seed: u64) -> &'static Self {
        let sentence = sentence.to_lowercase();
        let named = sentence.split(|c: char| !c.is_alphabetic()).find_map(|word| {
            let forms = [word, word.strip_suffix('s').unwrap_or(word)];
            STYLES.iter().find(|style| forms.iter().any(|form| style.words.contains(form)))
        });
        named.unwrap_or(&STYLES[(seed % STYLES.len() as u64) as usize])
    }
}
