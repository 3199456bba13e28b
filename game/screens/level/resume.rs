//! Going on with the level that the player left, from the very tick.

use std::path::PathBuf;

use bb_engine::app::{Bookmark, Context, Go, Resuming};
use bb_engine::files::FileError;
use serde::{Deserialize, Serialize};

use super::{LevelScene, Origin};
use crate::level::{Level, campaign};

/// All that a run needs besides its buttons.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Place {
    file: PathBuf,
    is_in_campaign: bool,
    assisted: bool,
    rewound: bool,
}

impl Place {
    fn open(&self) -> Result<LevelScene, FileError> {
        let place = campaign::files().iter().position(|&file| file == self.file);
        match place.filter(|_| self.is_in_campaign) {
            Some(place) => LevelScene::of_campaign(place),
            None => LevelScene::new(Level::open(&self.file)?, Origin::MyLevels),
        }
    }
}

impl LevelScene {
    /// A run that has ended, or has been edited under the hero, leaves no bookmark.
    pub(super) fn store_bookmark(&self, context: &mut Context) {
        let (run, is_in_campaign) = (&self.run, matches!(self.origin, Origin::Campaign(_)));
        if is_in_campaign || self.origin == Origin::MyLevels {
            let (file, assisted, rewound) = (run.level.file.clone(), run.assisted, run.rewound);
            let mark =
                || Bookmark::of(run.timeline(), Place { file, is_in_campaign, assisted, rewound });
            let is_kept = !run.is_over() && run.is_from_the_start();
            *context.store.get_mut() = is_kept.then(mark).unwrap_or_default();
        }
    }

    pub(in crate::screens) fn can_resume(context: &Context) -> bool {
        context.store.get::<Bookmark<Place>>().about().is_some()
    }

    pub(in crate::screens) fn resume(context: &mut Context) -> Go {
        let bookmark = context.store.get::<Bookmark<Place>>().clone();
        let Some(place) = bookmark.about().cloned() else { return Go::Stay };
        let Ok(mut scene) = place.open().inspect_err(|fault| context.notify(fault.to_string()))
        else {
            *context.store.get_mut() = Bookmark::<Place>::default();
            return Go::Stay;
        };
        let start = scene.run.timeline().clone();
        Go::open(Resuming::new(&bookmark, start, move |timeline, _| {
            if let Some(timeline) = timeline {
                scene.run.skip_to(timeline);
                (scene.run.assisted, scene.run.rewound) = (place.assisted, place.rewound);
                scene.view.cut_to(scene.run.play());
                scene.is_waiting = true;
            }
            Go::replace(scene)
        }))
    }
}
