//! The ideas that a level can be about, and the order in which one level shows its own: each alone
//! at first, then again, and at last two crossed.

use bb_engine::Kiss;

use super::hops::Hop;
use super::monsters::{self, Home};
use super::pen::Pen;
use super::wish::{Difficulty, MACHINES, Shape, Wish};
use super::{barriers, crossings, machines};

/// Draws a piece of a width, with both ends at one height.
pub(crate) type SetPiece = fn(&mut Pen, i32);

#[derive(Clone, Copy)]
pub(crate) struct Idea {
    /// The kinds in it. The first is its name.
    pub kinds: &'static [&'static str],
    /// It has footholds, a set piece, or both.
    pub hop: Option<Hop>,
    pub set_piece: Option<SetPiece>,
    /// Whether it works only in ordinary gravity.
    pub is_upright: bool,
    /// Whether the way back over it may be shut.
    pub is_one_way: bool,
    /// The tiles by which it is wider than others, in shapes that have the room.
    pub stretch: i32,
}

const fn idea(kinds: &'static [&str], hop: Option<Hop>, set_piece: Option<SetPiece>) -> Idea {
    Idea { kinds, hop, set_piece, is_upright: false, is_one_way: false, stretch: 0 }
}

const fn upright(idea: Idea) -> Idea {
    Idea { is_upright: true, ..idea }
}

const fn one_way(idea: Idea) -> Idea {
    Idea { is_one_way: true, ..idea }
}

const JUMPS: Idea = idea(&["jump"], Some(Hop::Block), None);
const HOLLOW: Idea = idea(&["hollow"], None, Some(crossings::hollow));
const TERRACES: Idea = idea(&["terraces"], None, Some(crossings::terraces));
const POND: Idea = upright(idea(&["water"], None, Some(crossings::pond)));
const LAVA: Idea = idea(&["lava"], None, Some(crossings::lava_lake));

/// A kind that is named gets the first that has it.
const IDEAS: &[Idea] = &[
    JUMPS,
    POND,
    idea(&["spring"], Some(Hop::Spring), Some(crossings::spring_wall)),
    idea(&["bubble"], Some(Hop::Bubble), Some(crossings::bubble_wall)),
    idea(&["bubble_source"], None, Some(crossings::geyser_wall)),
    idea(&["trap_door"], Some(Hop::TrapDoor), Some(crossings::trap_bridge)),
    idea(&["crumble"], Some(Hop::Crumble), Some(crossings::crumbling_bridge)),
    idea(&["wind"], Some(Hop::Gust), Some(crossings::updraft_wall)),
    idea(&["platform"], Some(Hop::Lift), Some(crossings::ferries)),
    idea(&["black_hole"], Some(Hop::Orbit), None),
    idea(&["spike"], Some(Hop::Hearth("spike")), Some(crossings::thorns)),
    idea(&["flame"], Some(Hop::Hearth("flame")), Some(crossings::gauntlet)),
    idea(&["ball"], None, Some(crossings::ball_run)),
    idea(&["gravity"], None, Some(crossings::overhead)),
    idea(&["weightless", "gravity"], None, Some(crossings::drift)),
    idea(&["cannon"], None, Some(machines::barrage)),
    idea(&["crusher"], None, Some(machines::presses)),
    idea(&["spawner"], None, Some(crossings::hollow)),
    idea(&["secret", "life"], None, Some(barriers::secret)),
    upright(idea(&["ladder"], Some(Hop::Ladder), Some(crossings::ladder_wall))),
    upright(idea(&["air_vent", "water"], None, Some(crossings::pond))),
    upright(idea(&["flood"], None, Some(crossings::cistern))),
    one_way(Idea { stretch: 16, ..idea(&["grinder"], None, Some(machines::chase)) }),
    one_way(idea(&["color_block", "color_switch"], Some(Hop::Colour), Some(barriers::colour_gate))),
    one_way(idea(&["lever", "gate"], None, Some(barriers::lever_gate))),
    one_way(idea(&["timer", "plate", "gate"], None, Some(barriers::race))),
    one_way(idea(&["lock", "key"], None, Some(barriers::lock))),
    one_way(upright(idea(&["bomb"], None, Some(barriers::dig)))),
    one_way(upright(idea(&["crate", "plate", "gate"], None, Some(barriers::weight)))),
];

/// One piece of a level.
#[derive(Clone, Copy)]
pub(crate) struct Beat {
    pub idea: Idea,
    /// How often its idea has come before.
    pub turn: usize,
    /// Other footholds to mix with its own.
    pub twist: Option<Hop>,
}

impl Idea {
    fn name(&self) -> &'static str {
        self.kinds[0]
    }

    fn suits(&self, wish: &Wish) -> bool {
        self.kinds.iter().all(|kind| wish.allows(kind))
    }
}

/// The ideas that the named kinds need: those to be played with, and the homes of monsters.
fn named(wish: &Wish) -> (Vec<Idea>, Vec<Idea>) {
    let (mut leads, mut homes) = (Vec::<Idea>::new(), Vec::<Idea>::new());
    let is_wet = wish.shape.is_wet();
    for &(kind, _) in &wish.named {
        let is_given = match kind {
            "water" | "air_vent" => is_wet,
            "lock" => wish.shape == Shape::Loop,
            "key" | "life" => true,
            _ => false,
        };
        let (list, idea) = match monsters::named(kind).map(|monster| monster.homes[0]) {
            Some(Home::Water | Home::Seabed) => (&mut homes, Some(POND).filter(|_| !is_wet)),
            Some(Home::Floor) => (&mut homes, Some(TERRACES)),
            Some(Home::Pit | Home::Air) => (&mut homes, Some(HOLLOW)),
            None if kind == "monster" => (&mut homes, Some(HOLLOW)),
            // It fills the pits of the other ideas, and so is no lead itself.
            None if kind == "lava" => (&mut homes, Some(LAVA)),
            None => {
                let has_it = |idea: &&Idea| idea.kinds.contains(&kind) && idea.suits(wish);
                let is_shown = is_given
                    || leads.iter().any(|idea| idea.name() != "weightless" && has_it(&idea));
                (&mut leads, IDEAS.iter().find(has_it).copied().filter(|_| !is_shown))
            }
        };
        let is_new = |idea: &Idea| list.iter().all(|known| known.name() != idea.name());
        list.extend(idea.filter(is_new));
    }
    (leads, homes)
}

/// At least `count` beats, among them all that the named kinds need.
pub(crate) fn programme(wish: &Wish, count: usize, random: &mut Kiss) -> Vec<Beat> {
    let (mut leads, homes) = named(wish);
    let count = count.max(leads.len() + homes.len());
    let can_stand =
        |idea: &Idea| idea.suits(wish) && !(idea.is_upright && wish.shape == Shape::Gravity);
    let is_tense = wish.grade() >= Difficulty::Hard;
    // Only plain jumps have the spikes that ask for the finest control.
    let is_fiendish = wish.grade() == Difficulty::VeryHard;
    let is_own = |idea: &Idea| wish.style.ideas.contains(&idea.name()) && can_stand(idea);
    let mut own = Vec::from_iter(IDEAS.iter().copied().filter(is_own));
    own.retain(|idea| idea.hop.is_some() || !is_tense);
    if wish.named.iter().any(|named| monsters::named(named.0).is_some()) {
        own.retain(|idea| !MACHINES.contains(&idea.name()));
    }
    if leads.is_empty() {
        own.retain(|idea| !is_fiendish || idea.name() != JUMPS.name());
        for _ in 0..(2 + count / 6 - usize::from(is_fiendish)).min(own.len()) {
            leads.push(own.remove(random.range(0..own.len() as i32) as usize));
        }
    }
    // Plain jumps keep one or two ideas from coming round too often.
    let is_thin =
        leads.iter().all(|idea| idea.hop.is_none()) || 2 * leads.len() + homes.len() < count;
    let has_room = count > leads.len() + homes.len();
    let has_jumps = leads.iter().any(|idea| idea.name() == JUMPS.name());
    if (is_thin || is_fiendish) && has_room && !has_jumps && JUMPS.suits(wish) {
        leads.push(JUMPS);
    } else if leads.is_empty() {
        leads.push(TERRACES);
    }

    // Between the leads come the monsters' homes, which are also a rest.
    let usual = [HOLLOW, TERRACES, POND].into_iter().filter(can_stand);
    let mut rests = if homes.is_empty() { Vec::from_iter(usual) } else { homes.clone() };
    let first = random.range(0..rests.len() as i32) as usize;
    rests.rotate_left(first);
    let share = match (homes.is_empty(), is_tense) {
        (false, false) => count * 2 / 5,
        (_, true) => count / 6,
        _ => count / 3,
    };
    let resting =
        share.min(count.saturating_sub(leads.len().min(count - homes.len()))).max(homes.len());
    let hops = Vec::from_iter(leads.iter().copied().filter(can_stand).filter_map(|idea| idea.hop));
    let (mut beats, mut rested) = (Vec::<Beat>::new(), 0);
    for at in 0..count {
        let is_rest = rested < resting && (at + 1) * (resting + 1) > (rested + 1) * count
            || count - at == resting - rested;
        let (idea, led) = match is_rest {
            true => (rests[rested % rests.len()], 0),
            false => (leads[(at - rested) % leads.len()], at - rested),
        };
        rested += usize::from(is_rest);
        let is_test = led >= leads.len() && (at + 1 == count || is_tense && led % 3 == 0);
        // A switch makes one colour solid, so colours mix with nothing.
        let mixes = |hop: &Hop| {
            *hop != Hop::Colour && idea.hop.is_some_and(|own| own != *hop && own != Hop::Colour)
        };
        let twist = hops.iter().copied().find(mixes).filter(|_| is_test);
        let turn = beats.iter().filter(|beat| beat.idea.name() == idea.name()).count();
        beats.push(Beat { idea, turn, twist });
    }
    beats
}
