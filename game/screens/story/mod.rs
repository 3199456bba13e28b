//! The story: its scenes, when each is shown, and where the player goes from there.

mod credits;
mod cutscene;
mod flourishes;
mod scenes;
mod script;
mod stage;

use bb_engine::app::{Context, Go, Menu};

pub use self::credits::Ending;
pub use self::cutscene::Cutscene;
pub(super) use self::flourishes::draw_bubble;
use self::script::Step;
use super::{LevelScene, Title, WorldMap};
use crate::level::campaign;
use crate::settings;
use crate::store::{Progress, Record, Standing};

/// What brings a scene on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum When {
    NewGame,
    /// A win of the level with this name.
    After(&'static str),
    Finale,
    /// The win that leaves no level unwon.
    AllWon,
    /// The win that leaves no gem unfound.
    AllGems,
}

struct Chapter {
    title: &'static str,
    when: When,
    script: &'static [Step],
}

#[rustfmt::skip]
static CHAPTERS: [Chapter; 7] = [
    Chapter { title: "Taken", when: When::NewGame, script: scenes::OPENING },
    Chapter { title: "Solid brass", when: When::After("23-mummy-king"), script: scenes::DUNES },
    Chapter { title: "No passengers", when: When::After("24-iron-mole"), script: scenes::FURNACE },
    Chapter { title: "So near", when: When::After("12-castle"), script: scenes::CASTLE },
    Chapter { title: "Home", when: When::Finale, script: scenes::ENDING },
    Chapter { title: "A visitor", when: When::AllWon, script: scenes::VISITOR },
    Chapter { title: "Every gem", when: When::AllGems, script: scenes::JEWELS },
];

impl When {
    /// The place of the level that it follows.
    fn level(self) -> Option<usize> {
        match self {
            Self::After(name) => campaign::place(name),
            Self::Finale => campaign::pack().main_levels().next_back(),
            _ => None,
        }
    }

    fn is_earned(self, standing: &Standing) -> bool {
        let has_won_all = standing.won() == campaign::pack().levels.len();
        match self {
            Self::NewGame => true,
            Self::AllWon => has_won_all,
            Self::AllGems => has_won_all && standing.gems() >= campaign::gems(),
            _ => self.level().is_some_and(|place| standing.record(place).is_some()),
        }
    }
}

/// Where the player is left after some scenes.
#[derive(Clone, Copy)]
enum Then {
    Level(usize),
    /// With the hero walking from one level to another.
    Map(usize, usize),
    Title,
}

/// The scenes that are yet to be shown, and what follows them. Each lies straight over the title.
#[derive(Clone)]
struct Itinerary(Vec<&'static Chapter>, Then);

impl Itinerary {
    fn follow(self) -> Go {
        self.cut_to().with_transition()
    }

    fn cut_to(self) -> Go {
        Go::back_to(|_: &mut Title, context| self.open(context))
    }

    fn open(mut self, context: &mut Context) -> Go {
        match self.1 {
            _ if !self.0.is_empty() => Go::open(Cutscene::new(self.0.remove(0), self)),
            Then::Level(place) => {
                LevelScene::enter(LevelScene::of_campaign(place), Go::open, context)
            }
            Then::Map(from, to) => Go::open(WorldMap::new(from, to, context)),
            Then::Title => Go::Stay,
        }
    }
}

/// Into the first level that is yet to be won, and through the opening for one who has won none
/// since there was a story.
pub(super) fn play(context: &Context) -> Go {
    let standing = Standing::in_campaign(&context.store);
    let is_back = context.store.get::<Progress>().is_returning();
    let is_new = (standing.won() == 0 || is_back) && !context.settings().get(settings::TIMER);
    let opening = CHAPTERS.iter().filter(|chapter| is_new && chapter.when == When::NewGame);
    Itinerary(opening.collect(), Then::Level(standing.next_to_win().unwrap_or(0))).follow()
}

/// To the map, with the hero at the level in a place.
pub(super) fn to_map(place: usize) -> Go {
    Itinerary(Vec::new(), Then::Map(place, place)).follow()
}

/// On from a level that has just been won, and had the `earlier` record until then.
pub(super) fn after(place: usize, earlier: Option<&Record>, context: &Context) -> Go {
    let (pack, standing) = (campaign::pack(), Standing::in_campaign(&context.store));
    // A speedrun has no map and no scene before its end.
    if let Some(next) = pack.after(place).filter(|_| context.settings().get(settings::TIMER)) {
        return Itinerary(Vec::new(), Then::Level(next)).cut_to();
    }
    let gems = |record: Option<&Record>| record.map(|record| record.gems.len());
    let is_due = |chapter: &&Chapter| match chapter.when {
        when @ When::AllWon => earlier.is_none() && when.is_earned(&standing),
        when @ When::AllGems => {
            gems(earlier) < gems(standing.record(place)) && when.is_earned(&standing)
        }
        when => when.level() == Some(place),
    };
    let then = match pack.after(place) {
        None if pack.is_finale(place) => Then::Title,
        next => Then::Map(place, next.unwrap_or(place)),
    };
    Itinerary(CHAPTERS.iter().filter(is_due).collect(), then).cut_to()
}

/// The list of the scenes that have been earned, over the map at a level.
pub(super) fn menu(place: usize, context: &Context) -> Go {
    let standing = Standing::in_campaign(&context.store);
    let earned = CHAPTERS.iter().filter(|chapter| chapter.when.is_earned(&standing));
    Go::open(earned.fold(Menu::new("The story"), |menu, chapter| {
        menu.row(chapter.title, move |_| Itinerary(vec![chapter], Then::Map(place, place)).follow())
    }))
}

#[cfg(test)]
mod tests {
    use bb_engine::files::Files;

    use super::stage::Stage;
    use super::*;
    use crate::assets::Assets;
    use crate::view;

    #[test]
    fn every_scene_ends_within_forty_seconds_and_has_all_its_pictures_and_sounds() {
        for chapter in &CHAPTERS {
            let (mut stage, mut list) = (Stage::new(chapter.script), view::draw_list());
            let is_over = (0..2400).any(|tick| {
                stage.tick();
                if tick % 8 == 0 {
                    stage.draw(&mut list, true);
                }
                stage.is_over()
            });
            assert!(is_over, "{}", chapter.title);
            assert_eq!(list.sheets.take_errors(), []);
            for name in stage.sounds {
                assert!(Assets.bytes(format!("sounds/{name}.ogg").as_ref()).is_ok(), "{name}");
            }
        }
    }
}
