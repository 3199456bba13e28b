//! The game in a browser's page.

use std::path::Path;
use std::process::ExitCode;

use bb_engine::backend::{report, web};
use bb_engine::files::FileError;

use crate::assets::MAPS;
use crate::level::{campaign, code};
use crate::play::{Recording, Summary};
use crate::screens::{self, Programme};

/// Starts at the title, or in the level of a link. With `?replays` in the address, it reports how each
/// stored solution ends instead.
pub fn main() -> ExitCode {
    let done = match &*web::query() {
        "replays" => replays().map_err(Into::into),
        _ => {
            let fragment = format!("#{}", web::fragment());
            let link = Some(fragment).filter(|it| it.starts_with(code::IN_LINK));
            screens::open(Programme { link, ..Programme::default() })
        }
    };
    done.inspect_err(|why| report(format_args!("{why:?}")))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn replays() -> Result<(), FileError> {
    for (place, map) in campaign::files().into_iter().enumerate() {
        let level = campaign::pack().load(place)?;
        for ending in ["replay", "gems.replay"] {
            let file = Path::new("solutions").join(map).with_extension(ending);
            let play = Recording::load(&MAPS, &file)?.run(&level, |_| Ok::<_, FileError>(()))?;
            report(format_args!("{} {}", file.display(), serde_json::json!(Summary::of(&play))));
        }
    }
    Ok(())
}
