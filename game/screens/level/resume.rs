//! Going on with the level that the player left, from the very tick.

use std::path::PathBuf;
use std::sync::Arc;

use bb_engine::app::{Bookmark, Context, Go, Resuming};
use bb_engine::files::FileError;
use bb_engine::store::UserFiles;
use serde::{Deserialize, Serialize};

use super::{LevelScene, Origin};
use crate::level::{Pack, campaign};

/// All that a run needs besides its buttons.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Place {
    /// A level of the campaign, or a file or a pack of "My levels".
    file: PathBuf,
    /// Which of that one's levels. With none it is the first.
    #[serde(default)]
    level: Option<String>,
    is_in_campaign: bool,
    assisted: bool,
    rewound: bool,
}

impl Place {
    fn open(&self) -> Result<LevelScene, FileError> {
        let place = campaign::files().iter().position(|&file| file == self.file);
        match place.filter(|_| self.is_in_campaign) {
            Some(place) => LevelScene::of_campaign(place),
            None => {
                let pack = Pack::open(Arc::new(UserFiles), &self.file)?;
                let place = pack.find(self.level.as_deref())?;
                LevelScene::of_pack(pack, place, Origin::MyLevels)
            }
        }
    }
}

impl LevelScene {
    /// A run that has ended, or has been edited under the hero, leaves no bookmark.
    pub(super) fn store_bookmark(&self, context: &mut Context) {
        let (run, is_in_campaign) = (&self.live.run, matches!(self.origin, Origin::Campaign(_)));
        if is_in_campaign || self.origin == Origin::MyLevels {
            let (file, level) = match self.listed.as_ref().filter(|_| !is_in_campaign) {
                Some((pack, place)) => (pack.path.clone(), Some(pack.spelling(*place))),
                None => (run.level.file.clone(), None),
            };
            let (assisted, rewound) = (run.assisted, run.rewound);
            let mark = || {
                Bookmark::of(
                    run.timeline(),
                    Place { file, level, is_in_campaign, assisted, rewound },
                )
            };
            let is_kept = !run.is_over() && run.is_from_the_start();
            *context.store.get_mut() = is_kept.then(mark).unwrap_or_default();
        }
    }

    pub(in crate::screens) fn can_resume(context: &Context) -> bool {
        context.store.get::<Bookmark<Place>>().about().is_some()
    }

    /// Into a level of the campaign: where it was left, if it was.
    pub(in crate::screens) fn go_on_in_campaign(place: usize) -> Go {
        let enter = move |context: &mut Context| {
            let left = context.store.get::<Bookmark<Place>>().about();
            let is_left =
                left.is_some_and(|it| it.is_in_campaign && it.file == campaign::files()[place]);
            match is_left {
                true => Self::resume(context),
                false => Self::enter(Self::of_campaign(place), Go::open, context),
            }
        };
        Go::later(enter).with_transition()
    }

    pub(in crate::screens) fn resume(context: &mut Context) -> Go {
        let bookmark = context.store.get::<Bookmark<Place>>().clone();
        let Some(place) = bookmark.about().cloned() else { return Go::Stay };
        let Ok(mut scene) = place.open().inspect_err(|fault| context.notify(fault.to_string()))
        else {
            *context.store.get_mut() = Bookmark::<Place>::default();
            return Go::Stay;
        };
        let start = scene.live.run.timeline().clone();
        Go::open(Resuming::new(&bookmark, start, move |timeline, _| {
            if let Some(timeline) = timeline {
                scene.live.run.skip_to(timeline);
                (scene.live.run.assisted, scene.live.run.rewound) = (place.assisted, place.rewound);
                scene.live.view.cut_to(scene.live.run.play());
                scene.is_waiting = true;
            }
            Go::replace(scene)
        }))
    }
}
