//! Standard output, until its reader has had enough, as `head` does.

use std::io::{self, BufWriter, Write};

use super::Problem;

pub(crate) struct Stdout(Option<BufWriter<io::Stdout>>);

impl Stdout {
    pub(crate) fn new() -> Self {
        Self(Some(BufWriter::new(io::stdout())))
    }

    /// Prints all that a command has to.
    pub(crate) fn print_all(bytes: &[u8]) -> Result<(), Problem> {
        let mut out = Self::new();
        out.attempt(|out| out.write_all(bytes))?;
        out.flush()
    }

    /// Prints a line of JSON, which is made only if it has a reader.
    pub(crate) fn print_json<T: serde::Serialize>(
        &mut self,
        line: impl FnOnce() -> T,
    ) -> Result<(), Problem> {
        self.attempt(|out| {
            serde_json::to_writer(&mut *out, &line())?;
            writeln!(out)
        })
    }

    pub(crate) fn flush(&mut self) -> Result<(), Problem> {
        self.attempt(Write::flush)
    }

    fn attempt(
        &mut self,
        write: impl FnOnce(&mut BufWriter<io::Stdout>) -> io::Result<()>,
    ) -> Result<(), Problem> {
        match self.0.as_mut().map(write) {
            Some(Err(why)) if why.kind() == io::ErrorKind::BrokenPipe => self.0 = None,
            Some(Err(why)) => {
                return Err(Problem(format!("hbf: cannot write to standard output: {why}")));
            }
            _ => {}
        }
        Ok(())
    }
}
