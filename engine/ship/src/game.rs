//! The package that is being shipped, as Cargo knows it.

use std::collections::BTreeSet;
use std::env;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{DependencyKind, Message, Metadata, MetadataCommand, Package};

pub struct Game {
    pub package: Package,
    metadata: Metadata,
}

impl Game {
    /// The package of the current folder, with the dependencies that it has on `target`.
    pub fn here(target: &str) -> Result<Self> {
        let options = ["--filter-platform".into(), target.into()];
        let metadata = MetadataCommand::new().other_options(options).exec()?;
        let package = metadata.root_package().context("run this in the game's own folder")?;
        Ok(Self { package: package.clone(), metadata })
    }

    pub fn folder(&self) -> &Utf8Path {
        folder_of(&self.package)
    }

    /// Where the results go.
    pub fn out(&self) -> Utf8PathBuf {
        self.metadata.target_directory.join("ship")
    }

    /// The packages that are linked into it, by name. It is one of them.
    pub fn linked(&self) -> Vec<&Package> {
        let (mut seen, mut next) = (BTreeSet::new(), vec![&self.package.id]);
        while let Some(id) = next.pop() {
            let is_macro = self.metadata[id].targets.iter().any(|target| target.is_proc_macro());
            if !is_macro && seen.insert(id) {
                let needs = self.metadata.resolve.iter().flat_map(|graph| &graph[id].deps);
                let linked = needs.filter(|need| {
                    need.dep_kinds.iter().any(|way| way.kind == DependencyKind::Normal)
                });
                next.extend(linked.map(|need| &need.pkg));
            }
        }
        let mut linked: Vec<_> = seen.into_iter().map(|id| &self.metadata[id]).collect();
        linked.sort_by_key(|package| &package.name);
        linked
    }

    /// The folder that holds the source of a package that it links.
    pub fn source_of(&self, name: &str) -> Result<&Utf8Path> {
        let package = self.linked().into_iter().find(|package| package.name == name);
        package.map(folder_of).with_context(|| {
            format!("{} must depend on bb-engine, with its `window` feature", self.package.name)
        })
    }

    /// Builds its program or an example for release, and returns the file.
    pub fn build(&self, example: Option<&str>, options: &[&str]) -> Result<Utf8PathBuf> {
        let mut programs = self.package.targets.iter().filter(|target| target.is_bin());
        let program = self.package.default_run.as_ref().or(programs.next().map(|bin| &bin.name));
        let target = match example {
            Some(example) => ["--example", example],
            None => ["--bin", program.context("this package has no program")?],
        };
        let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args(["build", "--release", "--message-format=json-render-diagnostics"])
            .args(target)
            .args(options)
            .stderr(Stdio::inherit())
            .output()
            .context("cannot run cargo")?;
        ensure!(output.status.success(), "the build failed");
        let built = Message::parse_stream(&*output.stdout).find_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
            _ => None,
        });
        built.context("cargo named no program")
    }
}

pub fn folder_of(package: &Package) -> &Utf8Path {
    package.manifest_path.parent().expect("a manifest is in a folder")
}
