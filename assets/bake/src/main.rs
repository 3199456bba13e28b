//! The command that bakes the sources under `assets/src`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bb_engine::backend::report;
use clap::Parser;
use hbf_bake::{Baked, Job, PARTS, contact_sheet, sprites};

/// Bakes the sources under assets/src into the files that the game loads.
#[derive(Parser)]
struct Args {
    /// Parts (such as `sprites`) or single assets (such as `hero`) [default: everything]
    names: Vec<String>,
    /// The assets folder
    #[arg(long, value_name = "DIR", default_value = "assets")]
    assets: PathBuf,
    /// Also write the chosen sprites as an enlarged contact sheet, and list its rows
    #[arg(long, value_name = "PNG")]
    preview: Option<PathBuf>,
    /// How many times the preview is enlarged
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(i32).range(1..=16))]
    zoom: i32,
    /// The palette characters to show the preview on, one panel each
    #[arg(long, value_name = "COLOURS", default_value = "q1")]
    ground: String,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(args: &Args) -> Result<()> {
    let files = if args.names.is_empty() {
        bake(&Job::new(&args.assets, &[])?)?
    } else {
        // One name at a time, so that a misspelt one is not lost among the others.
        let mut files = Vec::new();
        for name in &args.names {
            let baked = bake(&Job::new(&args.assets, std::slice::from_ref(name))?)?;
            ensure!(!baked.is_empty(), "there is no part or asset called `{name}`");
            files.extend(baked);
        }
        files
    };
    for file in files.iter().filter(|file| file.is_stale(&args.assets)) {
        file.write(&args.assets)?;
        say(format_args!("wrote {}", args.assets.join(&file.path).display()));
    }
    args.preview.as_ref().map_or(Ok(()), |path| preview(args, path))
}

/// The baking goes on when nothing reads its news any more.
fn say(line: std::fmt::Arguments<'_>) {
    _ = writeln!(io::stdout(), "{line}");
}

fn bake(job: &Job) -> Result<Vec<Baked>> {
    let mut files = Vec::new();
    for (_, part) in PARTS {
        files.extend(part(job)?);
    }
    Ok(files)
}

fn preview(args: &Args, path: &Path) -> Result<()> {
    let job = Job::new(&args.assets, &args.names)?;
    let sheets = sprites::load(&job)?;
    ensure!(!sheets.is_empty(), "only sprites have a preview, and none was chosen");
    let page = contact_sheet(&sheets, args.ground.as_bytes(), args.zoom);
    Baked::png(path, &page, &job.palette)?.write(Path::new(""))?;
    for sheet in &sheets {
        let tags: Vec<_> = sheet.tags.iter().map(|tag| tag.name.as_str()).collect();
        say(format_args!("{}: {}", sheet.name, tags.join(", ")));
    }
    Ok(())
}
