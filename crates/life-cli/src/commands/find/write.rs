//! Passing on the results: each as it comes, or all at the end.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Result, ensure};
use life_app::draw;
use life_app::finds::Gallery;
use life_app::verdict::Verdict;
use life_core::{Digest, Inquiry, Options, Universe};
use life_rle::{Document, Format};
use serde::Serialize;

use super::plan::Plan;
use crate::files::output::Output;
use crate::files::replace;
use crate::process::report::{Reporter, usage};
use crate::process::{interrupt, terminal};

const NUMBER: &str = "{n}";

pub struct Writer {
    has_json: bool,
    destination: Destination,
    /// There is one if the results may go on a sheet.
    gallery: Option<Gallery>,
    /// How many results have been taken.
    taken: usize,
    /// It has no cells, and knows the files that were read.
    origin: Document,
    options: Options,
    reporter: Reporter,
}

enum Destination {
    Nowhere,
    Terminal,
    OnePattern(Output),
    FileForEach(Output),
}

/// A line of `--json`.
#[derive(Serialize)]
struct Line {
    source: String,
    rle: String,
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    digest: Option<String>,
}

impl Writer {
    /// All that can be found wrong before the search is found here.
    pub fn new(plan: &Plan, reporter: Reporter) -> Result<Self> {
        let (path, format, has_json) = (
            plan.common.output.as_deref(),
            plan.common.to,
            plan.common.json,
        );
        let output = Output::new(path, format, plan.options.memory_limit())?;
        let is_asked_for = path.is_some() || format.is_some();
        ensure!(
            !has_json || !is_asked_for || output.path.is_some(),
            usage(
                "JSON and a pattern cannot share standard output; give the pattern a file with -o"
            )
        );
        if let Some(path) = numbered(&output, 1).file() {
            replace::check(path)?;
            replace::check_keeps(&plan.origin, path, Some(output.format))?;
        }
        let destination = match path.and_then(Path::to_str) {
            Some(name) if name.contains(NUMBER) => Destination::FileForEach(output),
            None if has_json && !is_asked_for => Destination::Nowhere,
            None if !is_asked_for && io::stdout().is_terminal() => Destination::Terminal,
            _ => Destination::OnePattern(output),
        };
        let is_one_pattern = matches!(destination, Destination::OnePattern(_));
        ensure!(
            !(plan.wants_several && plan.is_on_a_grid && is_one_pattern),
            usage(
                "several results cannot share a bounded grid; use --json, or a file for each, as in -o 'parent-{n}.rle'"
            )
        );
        let may_share = is_one_pattern || matches!(destination, Destination::Terminal);
        Ok(Self {
            has_json,
            destination,
            gallery: (plan.wants_several && may_share && !plan.is_on_a_grid).then(Gallery::default),
            taken: 0,
            origin: plan.origin.clone(),
            options: plan.options.clone().threads(NonZeroUsize::MIN),
            reporter,
        })
    }

    /// Takes the next of `found`, and returns whether there was one. Once `should_stop` says so, it
    /// is still written, but not analysed.
    pub fn take_next(
        &mut self,
        found: &[Universe],
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        let Some(result) = found.get(self.taken) else {
            return Ok(false);
        };
        self.taken += 1;
        if let Destination::FileForEach(output) = &self.destination {
            let file = numbered(output, self.taken);
            interrupt::to_save_work(|| self.save(result.clone().into(), &file))?;
        }
        if let Some(gallery) = &mut self.gallery {
            gallery.add(result, &self.options, should_stop)?;
        }
        if self.has_json {
            let line = serde_json::to_string(&self.line_for(result, should_stop)?)?;
            self.outlive_the_reader(writeln!(io::stdout(), "{line}"))?;
        }
        Ok(true)
    }

    fn save(&self, document: Document, output: &Output) -> Result<()> {
        output.write(&document.with_sources([&self.origin]), self.reporter)
    }

    /// If standard output is closed early, as by `head`, a file is still written.
    fn outlive_the_reader(&mut self, printed: io::Result<()>) -> io::Result<()> {
        let has_file = !matches!(self.destination, Destination::Nowhere);
        match printed {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && has_file => {
                self.has_json = false;
                Ok(())
            }
            other => other,
        }
    }

    fn line_for(&self, result: &Universe, should_stop: &mut dyn FnMut() -> bool) -> Result<Line> {
        let mut rle = Vec::new();
        Document::from(result.clone()).write(Format::Rle, &mut rle)?;
        let findings = Inquiry::default().run(result, &self.options, &mut *should_stop)?;
        let digest = Digest::of(result, &self.options, should_stop)?;
        Ok(Line {
            source: format!("result {}", self.taken),
            rle: String::from_utf8(rle)?,
            verdict: Verdict::new(findings, result),
            digest: digest.map(|digest| digest.to_string()),
        })
    }

    /// Writes what waits for the end. All of `found` has been taken.
    pub fn finish(&self, found: &[Universe]) -> Result<()> {
        let gallery = self.gallery.as_ref().filter(|_| found.len() > 1);
        match (&self.destination, gallery, found.first()) {
            (Destination::OnePattern(output), Some(gallery), _) => {
                self.save(gallery.sheet()?, output)
            }
            (Destination::OnePattern(output), _, Some(only)) => {
                self.save(only.clone().into(), output)
            }
            (Destination::Terminal, Some(gallery), _) if gallery.is_compact() => {
                print(&gallery.sheet()?.universe()?)
            }
            // On a sheet that keeps gliders apart, each result would be a speck.
            (Destination::Terminal, ..) => found.iter().try_for_each(print),
            _ => Ok(()),
        }
    }
}

fn print(universe: &Universe) -> Result<()> {
    let drawing = terminal::draw(universe, draw::natural_view(universe));
    Ok(io::stdout().write_all(drawing.as_bytes())?)
}

fn numbered(output: &Output, number: usize) -> Output {
    let name = output.path.as_deref().and_then(Path::to_str);
    let path = name.map(|name| name.replace(NUMBER, &number.to_string()).into());
    Output {
        path: path.or(output.path.clone()),
        ..output.clone()
    }
}
