//! The level that comes after one that has been won.

use bb_engine::app::{Context, Go};

use super::{LevelScene, Origin};
use crate::level::Pack;
use crate::screens::story;
use crate::store::MyLevels;

impl LevelScene {
    /// The next main level of its pack or, for one that stands alone in "My levels", the next that does.
    /// Those that cannot be played are passed over.
    pub(in crate::screens) fn next(&self, context: &Context) -> Option<(Pack, usize)> {
        let (pack, place) = self.listed.as_ref()?;
        if pack.levels.len() > 1 {
            let mut later = std::iter::successors(pack.after(*place), |&next| pack.after(next));
            let next = later.find(|&next| pack.load(next).is_ok())?;
            return Some((pack.clone(), next));
        }
        let mine = MyLevels::of(&context.store).filter(|_| self.origin == Origin::MyLevels)?;
        let later = mine.list().into_iter().skip_while(|path| *path != pack.path).skip(1);
        let mut packs = later.filter_map(|path| mine.open(&path).ok());
        packs.find(|pack| pack.levels.len() == 1 && pack.load(0).is_ok()).map(|pack| (pack, 0))
    }

    /// Where the first row of a won level's card leads.
    pub(in crate::screens) fn onward(origin: Origin, next: Option<(Pack, usize)>) -> Go {
        match (origin, next) {
            (Origin::Campaign(place), _) => {
                let after = move |won: &mut Self, context: &mut Context| {
                    story::after(place, won.earlier.as_ref(), context)
                };
                Go::back_to(after).with_transition()
            }
            (_, Some((pack, place))) => Self::go_on_to(pack, place),
            (_, None) => origin.leave(),
        }
    }

    /// From a scene over one level to the level in this place of a pack.
    fn go_on_to(pack: Pack, place: usize) -> Go {
        let next = move |old: &mut Self, context: &mut Context| {
            Self::enter(Self::of_pack(pack, place, old.origin), Go::replace, context)
        };
        Go::back_to(next).with_transition()
    }
}
