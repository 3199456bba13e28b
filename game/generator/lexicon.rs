//! The words that the generator knows, and what each says.

use super::wish::{Amount, Difficulty, Shape};

/// One thing that a word says. A word may say several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sense {
    /// A kind, or one of `water`, `lava`, `ladder`, `jump`, `weightless`, `monster` and `hazard`.
    Kind(&'static str),
    /// A theme, and the shape that the place has unless another is asked for.
    Place(&'static str, Option<Shape>),
    Shape(Shape),
    /// These two count where no word is a place or a shape.
    ThemeHint(&'static str),
    ShapeHint(Shape),
    Flooded,
    Dark(bool),
    /// Up is 1 and down is -1.
    Slant(i32),
    Difficulty(Difficulty),
    /// From -2 for tiny to 2 for very long.
    Length(i32),
    Very,
    Amount(Amount),
    Not,
    /// A "no", unless it follows one, as in "no monsters except bats".
    Except,
    /// It carries a "no" on to the next kind.
    Or,
    /// It ends a "no" that has found its word.
    Article,
    /// It ends any "no".
    But,
}

use Sense::{Kind, Place, ShapeHint, ThemeHint};

/// Plurals in -s, -es and -ies are left out. A hyphen joins the two words of a phrase.
const WORDS: &[(&str, &[Sense])] = &[
    // Monsters
    ("mummy zombie skeleton undead ghoul pharaoh", &[Kind("mummy"), ThemeHint("tomb")]),
    ("blob slime goo ooze slug snail", &[Kind("blob")]),
    ("bat vampire", &[Kind("bat"), ThemeHint("cave")]),
    ("bird crow", &[Kind("bat")]),
    ("fish piranha shark eel", &[Kind("fish"), ThemeHint("water"), ShapeHint(Shape::Sea)]),
    (
        "jellyfish jelly-fish jelly medusa squid octopus",
        &[Kind("jellyfish"), ThemeHint("water"), ShapeHint(Shape::Sea)],
    ),
    ("weird weirdo spider crawler bug beetle", &[Kind("weird")]),
    ("hooper hopper frog toad rabbit bunny grasshopper", &[Kind("hooper")]),
    ("tom cat tomcat kitten kitty lion tiger", &[Kind("tom"), ThemeHint("castle")]),
    ("hover drone ufo saucer", &[Kind("hover"), ThemeHint("foundry")]),
    ("droid robot android bot", &[Kind("droid"), ThemeHint("foundry")]),
    ("laser", &[Kind("droid"), Kind("eye"), ThemeHint("foundry")]),
    ("eye eyeball turret sentry", &[Kind("eye")]),
    ("titan boulder roller juggernaut", &[Kind("titan")]),
    ("crab lobster", &[Kind("crab"), ThemeHint("water")]),
    ("puffer pufferfish puffer-fish blowfish urchin", &[Kind("puffer"), ThemeHint("water")]),
    ("moth butterfly firefly", &[Kind("moth"), ThemeHint("cave")]),
    ("cannon cannonball artillery mortar gun", &[Kind("cannon"), ThemeHint("castle")]),
    ("crusher piston smasher stomper hammer", &[Kind("crusher"), ThemeHint("foundry")]),
    // One "saw" is usually the verb.
    (
        "grinder saws sawblade saw-blade buzzsaw buzz-saw shredder chase chased",
        &[Kind("grinder"), ThemeHint("foundry")],
    ),
    ("monster enemy foe creature beast baddie critter", &[Kind("monster")]),
    // Other kinds
    ("spike spiky spiked thorn thorny needle spine", &[Kind("spike")]),
    ("flame flaming fire fiery burning inferno", &[Kind("flame"), ThemeHint("foundry")]),
    ("lava magma molten lava-flood", &[Kind("lava"), ThemeHint("foundry")]),
    ("flood flooding tide tidal deluge rising-water", &[Kind("flood"), ThemeHint("water")]),
    (
        "wind windy gale gust gusty breeze breezy storm stormy hurricane tornado updraft updraught",
        &[Kind("wind"), ThemeHint("sky")],
    ),
    (
        "crumble crumbling crumbly collapsing fragile brittle crumbling-platform falling-block",
        &[Kind("crumble")],
    ),
    ("hazard danger", &[Kind("spike"), Kind("flame"), Kind("hazard")]),
    ("bubble bubbly balloon", &[Kind("bubble"), ThemeHint("sky")]),
    ("bubble-source geyser fountain", &[Kind("bubble_source"), ThemeHint("water")]),
    ("spring springy trampoline bounce bouncy bouncing springboard", &[Kind("spring")]),
    ("platform moving-platform lift elevator ferry", &[Kind("platform")]),
    ("trap-door trapdoor trap", &[Kind("trap_door")]),
    (
        "black-hole blackhole vortex vortices singularity wormhole whirlpool",
        &[Kind("black_hole"), ThemeHint("space")],
    ),
    ("ball marble", &[Kind("ball")]),
    ("bomb dynamite explosive explosion tnt dig digging dirt", &[Kind("bomb")]),
    (
        "color colour colored coloured colorful colourful rainbow switch color-block colour-block",
        &[Kind("color_block"), Kind("color_switch")],
    ),
    ("ladder vine rope", &[Kind("ladder")]),
    ("jump jumping leap gap pit chasm pillar parkour stepping-stone", &[Kind("jump")]),
    ("gravity", &[Kind("gravity"), ShapeHint(Shape::Gravity)]),
    (
        "weightless no-gravity zero-gravity zero-g without-gravity",
        &[Kind("weightless"), ThemeHint("space"), ShapeHint(Shape::Gravity)],
    ),
    ("lever", &[Kind("lever")]),
    ("gate portcullis", &[Kind("gate")]),
    ("timer timed race clock countdown", &[Kind("timer")]),
    ("plate pressure-plate button", &[Kind("plate")]),
    ("crate box", &[Kind("crate")]),
    ("lock locked padlock unlock", &[Kind("lock"), ShapeHint(Shape::Loop)]),
    ("spawner nest hive", &[Kind("spawner")]),
    ("secret hidden", &[Kind("secret")]),
    ("key", &[Kind("key")]),
    ("door exit", &[Kind("door")]),
    ("princess damsel", &[Kind("princess"), ThemeHint("castle")]),
    ("gem jewel treasure diamond coin ruby", &[Kind("gem")]),
    ("life lives heart", &[Kind("life")]),
    ("shield armor armour", &[Kind("shield")]),
    ("checkpoint check-point flag", &[Kind("checkpoint")]),
    ("lamp lantern torch", &[Kind("lamp")]),
    ("sign signpost", &[Kind("sign")]),
    ("grass grassy flower", &[Kind("grass"), ThemeHint("meadow")]),
    ("vent air-vent", &[Kind("air_vent"), Kind("water")]),
    ("pond pool puddle moat", &[Kind("water")]),
    ("water wet swim swimming", &[Kind("water"), ThemeHint("water"), ShapeHint(Shape::Sea)]),
    // Places
    (
        "meadow field hill hilly hillside forest wood garden valley countryside jungle prairie park",
        &[Place("meadow", Some(Shape::Hills))],
    ),
    ("mountain peak summit cliff", &[Place("meadow", Some(Shape::Hills)), Sense::Slant(1)]),
    ("sea ocean reef seabed trench lagoon", &[Place("water", Some(Shape::Sea)), Kind("water")]),
    (
        "river lake beach shore waterfall swamp",
        &[Place("water", Some(Shape::Hills)), Kind("water")],
    ),
    ("cave cavern grotto mine tunnel underground", &[Place("cave", Some(Shape::Caves))]),
    ("tomb pyramid crypt grave temple catacomb ruin", &[Place("tomb", Some(Shape::Caves))]),
    ("desert dune", &[Place("tomb", Some(Shape::Hills))]),
    ("foundry factory forge furnace workshop lab laboratory", &[Place("foundry", None)]),
    ("volcano volcanic", &[Place("cave", Some(Shape::Caves)), Kind("lava")]),
    ("castle fortress fort palace rampart citadel", &[Place("castle", Some(Shape::Hills))]),
    ("dungeon prison", &[Place("castle", Some(Shape::Loop))]),
    ("space galaxy orbit spaceship cosmos", &[Place("space", Some(Shape::Islands))]),
    ("tree sun sunny", &[ThemeHint("meadow")]),
    ("rain wave", &[ThemeHint("water")]),
    ("sand bone curse dead", &[ThemeHint("tomb")]),
    ("rock stone crystal", &[ThemeHint("cave")]),
    ("machine iron steel engine", &[ThemeHint("foundry")]),
    ("king queen knight dragon", &[ThemeHint("castle")]),
    ("star moon planet", &[ThemeHint("space")]),
    // Shapes
    (
        "tower spire steeple lighthouse skyscraper",
        &[Sense::Shape(Shape::Tower), ThemeHint("castle")],
    ),
    (
        "island isle archipelago floating sky cloud heaven",
        &[Sense::Shape(Shape::Islands), ThemeHint("sky")],
    ),
    ("loop ring circuit maze labyrinth vault", &[Sense::Shape(Shape::Loop)]),
    (
        "upside-down topsy-turvy sideways inverted antigravity spiral",
        &[Sense::Shape(Shape::Gravity), Kind("gravity")],
    ),
    ("ceiling", &[Kind("gravity")]),
    ("flooded underwater under-water sunken submerged drowned dive diving", &[Sense::Flooded]),
    ("climb climbing tall vertical stair ascent", &[ShapeHint(Shape::Tower), Sense::Slant(1)]),
    ("up upward uphill high", &[Sense::Slant(1)]),
    ("down downward downhill", &[Sense::Slant(-1)]),
    ("deep deepest depth abyss descent descend", &[Sense::Slant(-1), ThemeHint("cave")]),
    (
        "dark darkness night midnight gloomy unlit pitch-black",
        &[Sense::Dark(true), ThemeHint("cave")],
    ),
    ("bright light daylight", &[Sense::Dark(false)]),
    // Difficulty and length
    (
        "easiest trivial effortless baby toddler tutorial",
        &[Sense::Difficulty(Difficulty::VeryEasy)],
    ),
    (
        "easy easier simple gentle calm relaxing relaxed peaceful beginner casual forgiving stroll",
        &[Sense::Difficulty(Difficulty::Easy)],
    ),
    ("normal medium moderate average", &[Sense::Difficulty(Difficulty::Normal)]),
    (
        "hard harder difficult tough tricky challenging challenge dangerous deadly perilous",
        &[Sense::Difficulty(Difficulty::Hard)],
    ),
    (
        "hardest toughest brutal impossible insane extreme expert nightmare fiendish cruel kaizo",
        &[Sense::Difficulty(Difficulty::VeryHard)],
    ),
    ("tiny shortest smallest mini", &[Sense::Length(-2)]),
    ("short shorter small little brief", &[Sense::Length(-1)]),
    ("long longer big large lengthy", &[Sense::Length(1)]),
    ("longest huge epic endless vast enormous marathon", &[Sense::Length(2)]),
    // Grammar
    ("very really super extremely ultra terribly incredibly insanely brutally", &[Sense::Very]),
    ("many lot plenty full swarm horde load ton countless dozen", &[Sense::Amount(Amount::Many)]),
    ("few couple", &[Sense::Amount(Amount::Exactly(2))]),
    ("single lone", &[Sense::Amount(Amount::Exactly(1))]),
    (
        "no not without never neither none zero minus avoid dont isnt free-of free-from",
        &[Sense::Not],
    ),
    ("except", &[Sense::Except]),
    ("nor", &[Sense::Not, Sense::Or]),
    ("or and", &[Sense::Or]),
    ("a an the some", &[Sense::Article]),
    ("but with just only yet instead no-one", &[Sense::But]),
];

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve";

/// What a word in small letters says, or a phrase of two with a hyphen between them.
pub(crate) fn senses(word: &str) -> Vec<Sense> {
    let spelt = || NUMBERS.split(' ').position(|number| number == word).map(|at| at + 1);
    match word.parse().ok().or_else(spelt) {
        Some(0) => return vec![Sense::Not],
        Some(number) => return vec![Sense::Amount(Amount::Exactly(number))],
        None => {}
    }
    let endings = [("", ""), ("s", ""), ("es", ""), ("ies", "y")];
    let mut forms =
        endings.iter().filter_map(|(end, bare)| Some(word.strip_suffix(end)?.to_owned() + bare));
    let row = forms.find_map(|form| {
        // "As" is not the plural of "a".
        let is_word = form == word || form.len() > 2;
        WORDS.iter().find(|(words, _)| is_word && words.split(' ').any(|known| known == form))
    });
    row.map_or(Vec::new(), |(_, senses)| senses.to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_is_listed_twice() {
        let mut seen = std::collections::BTreeSet::new();
        for word in WORDS.iter().flat_map(|(words, _)| words.split(' ')) {
            assert!(seen.insert(word), "{word}");
        }
    }
}
