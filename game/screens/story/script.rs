//! What a scene is written in. Places are pixels of the screen.

use bb_engine::prelude::*;

/// Who or what is on the stage, from the back to the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// A great one, placed by its middle. The others are placed by their feet.
    Bubble,
    Princess,
    Cage,
    Baron,
    Hero,
    Arrow,
}

pub(super) type At = (i32, i32);

/// A scene's land.
pub(super) struct Set {
    pub theme: &'static str,
    /// Its lowest rows of tiles, as in a sketch.
    pub ground: &'static str,
    /// What stands behind that: each one's sheet, tag and place.
    pub pieces: &'static [(&'static str, &'static str, At)],
}

/// A line of a script. Only `Wait` and `Say` take time: all else starts, and the next line follows at once.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Wait(u32),
    /// A balloon, which stays for as long as it takes to read.
    Say(Role, &'static str),
    /// Words under the picture, and large ones over it. Each stays until the next.
    Caption(&'static str),
    Heading(&'static str),
    /// Cuts to an empty stage.
    Cut(&'static Set),
    /// Lines that several scripts share.
    Do(&'static [Step]),

    /// Brings one on, in an animation of its sheet.
    Put(Role, &'static str, At),
    Hide(Role),
    Act(Role, &'static str),
    Face(Role, Facing),
    /// Moves one to a place in so many ticks.
    Move(Role, At, u32, Ease),
    /// The same in an arc, which is so many pixels high.
    Leap(Role, At, u32, i32),
    /// The first takes the second along, until that moves by itself.
    Carry(Role, Role),
    /// Has the great bubble swell to a radius.
    Swell(i32),

    /// A tag of the `fx` sheet, which plays once.
    Effect(&'static str, At),
    Sound(&'static str),
    /// With no name, silence.
    Tune(&'static str),
    Shake,
    /// Fades the land toward grey, or all of the picture toward black, by a percentage.
    Gloom(u8),
    Dark(u8),

    /// Starts or stops the bubbles of the Falls.
    Fizz(bool),
    /// Stops them, and pops all that there are, from a place outward.
    PopAll(At),
    /// Starts or stops a trail of bubbles from one's lips.
    Blow(Option<Role>),
    /// Hearts rise from a place, or no longer do.
    Hearts(Option<At>),
    Fireworks(bool),
    /// Gems rise from a place, into a ring in the sky.
    Gems(At),
}
