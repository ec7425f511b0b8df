//! `life run`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use life_core::Simulation;
use life_rle::{Document, Format};

use crate::draw::plot::Plot;
use crate::draw::{self, terminal};
use crate::interrupt::Deferral;
use crate::output::{self, Output};
use crate::report::{self, Reporter, usage};
use crate::source::{self, SourceArgs};
use crate::stats::Stats;
use crate::stepping::{Journey, JourneyArgs};
use crate::{formats, rescue, values};

/// In the name of the output, this stands for the generation.
const GENERATION: &str = "{gen}";

const EXAMPLES: &str = "\
On a terminal the result is drawn. In a pipe it is written as RLE.

If Ctrl-C, --timeout or --memory ends a run with -o NAME.EXT, the last whole generation is saved as
NAME.gen-N.EXT, and --until goes on from it.

Examples:
  life run glider --generations 50                    see where a glider goes
  life run glider glider@30,0,rot90 -g 200            aim two gliders at each other
  life run acorn -g 6000 --plot acorn.svg             chart a population
  life run in.rle -g 1e6 -o out.rle                   save generation 1,000,000
  life run out.rle --until 2^21 --stats               go on, and print only numbers
  life run in.rle -g 100 --every 10 -o 'at-{gen}.rle' save every tenth generation
  life run soup:200x100 --torus 200x100 --rule B36/S23 -g 1000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "SOURCE", help = source::HELP)]
    sources: Vec<PathBuf>,

    /// How far to advance: 1000, 1_000, 1e12, 10^12 or 2^40
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = values::count)]
    generations: u128,

    /// Advance to this generation, counting from the one in the file
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with = "generations")]
    until: Option<u128>,

    /// Give the start, every K-th generation and the last: as rows, drawings, or files named with {gen}
    #[arg(long, value_name = "K", value_parser = values::positive_count)]
    every: Option<u128>,

    /// Print CSV in place of the pattern: generation,population,x,y,width,height
    #[arg(long)]
    stats: bool,

    /// Print those rows as JSON Lines
    #[arg(long)]
    json: bool,

    /// The file to write; {gen} in its name becomes the generation
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The format to write [default: from FILE's extension, or rle]
    #[arg(long, value_name = "FORMAT", value_parser = formats::writable(), ignore_case = true)]
    to: Option<Format>,

    /// Chart the population against the generation, in a .png or .svg file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    reading: SourceArgs,

    #[command(flatten)]
    engine: JourneyArgs,
}

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let mut results = Results::new(args, reporter)?;
    let plot = args.plot.as_deref().map(Plot::new).transpose()?;
    let document = args.reading.load(&args.sources, reporter)?;
    let universe = source::runnable(&document)?;
    // Only the text is kept, so that the engine's copy of the cells is the only one.
    results.document = document.with_universe(Default::default());

    let first = universe.generation();
    let last = args.until.unwrap_or(first.saturating_add(args.generations));
    ensure!(last >= first, "the pattern is already at generation {first}, which is past --until {last}");
    let files = results.output_for(first).and_then(|output| output.path).into_iter().chain(args.plot.clone());
    files.into_iter().try_for_each(|file| output::check(&file))?;
    results.plot = plot.map(|plot| plot.spanning(first..last, results.document.name()));
    let mut journey = Journey::new(universe, last, &args.engine, args.reading.memory()?, reporter)?;

    let has_file = results.output.as_ref().and_then(Output::file).is_some();
    let _deferral = has_file.then(Deferral::new);
    let error = match travel(&mut journey, args.every, &mut results) {
        Err(error) if rescue::is_called_for(&error) => error,
        outcome => return outcome,
    };
    let universe = journey.simulation.universe()?;
    // The engine may hold all the memory there is.
    drop(journey);
    let output = results.output_for(universe.generation());
    Err(rescue::save(&error, results.document, universe, last, output, reporter))
}

fn travel(journey: &mut Journey, every: Option<u128>, results: &mut Results) -> Result<()> {
    loop {
        if let Some(plot) = &mut results.plot {
            plot.sample(&journey.simulation)?;
        }
        if journey.is_over() || every.is_some() {
            results.give(journey)?;
        }
        if journey.is_over() {
            return results.plot.as_ref().map_or(Ok(()), |plot| plot.write(results.reporter));
        }
        journey.advance(every.or(results.plot.as_ref().map(Plot::stride)).unwrap_or(u128::MAX))?;
    }
}

/// What the flags ask to be done with a generation.
struct Results {
    stats: Option<Stats>,
    draws: bool,
    output: Option<Output>,
    plot: Option<Plot>,
    /// The name, author and comments to write.
    document: Document,
    reporter: Reporter,
}

impl Results {
    fn new(args: &Args, reporter: Reporter) -> Result<Self> {
        let stats = if args.json {
            Some(Stats::Json)
        } else {
            args.stats.then_some(Stats::Csv { has_header: false })
        };
        let is_asked_for = args.output.is_some() || args.to.is_some();
        let gives_numbers = stats.is_some() || args.plot.is_some();
        let draws = !gives_numbers && !is_asked_for && io::stdout().is_terminal();
        let writes = is_asked_for || !gives_numbers && !draws;
        let output = writes.then(|| Output::new(args.output.as_deref(), args.to)).transpose()?;
        let results = Self { stats, draws, output, plot: None, document: Document::default(), reporter };

        if results.stats.is_some() && results.output.as_ref().is_some_and(|output| output.path.is_none()) {
            return Err(usage(
                "rows and a pattern cannot share standard output; give the pattern a file with -o",
            ));
        }
        if args.every.is_some() && !gives_numbers && !draws && results.numbered_name().is_none() {
            return Err(usage(format!(
                "--every needs --stats, --plot, or a file for each generation, as in -o 'out-{GENERATION}.rle'"
            )));
        }
        Ok(results)
    }

    fn numbered_name(&self) -> Option<&str> {
        self.output.as_ref()?.path.as_ref()?.to_str().filter(|name| name.contains(GENERATION))
    }

    fn output_for(&self, generation: u128) -> Option<Output> {
        let mut output = self.output.clone()?;
        if let Some(name) = self.numbered_name() {
            output.path = Some(name.replace(GENERATION, &generation.to_string()).into());
        }
        Some(output)
    }

    fn give(&mut self, journey: &Journey) -> Result<()> {
        let simulation = &journey.simulation;
        if let Some(output) = self.output_for(simulation.generation())
            && (journey.is_over() || self.numbered_name().is_some())
        {
            output.write(&self.document.clone().with_universe(simulation.universe()?), self.reporter)?;
            // Each file would get the same warnings.
            self.reporter.quiet = true;
        }
        match journey.without_bar(|| self.print(simulation, journey.is_over())) {
            // The reader of the rows has gone, but the files are still wanted.
            Err(error) if report::is_closed_pipe(&error) && self.output.is_some() => self.stats = None,
            outcome => outcome?,
        }
        Ok(())
    }

    fn print(&mut self, simulation: &Simulation, is_last: bool) -> Result<()> {
        if self.draws {
            let universe = simulation.universe()?;
            let drawing = terminal::draw(&universe, draw::natural_view(&universe));
            write!(io::stdout(), "{drawing}{}", if is_last { "" } else { "\n" })?;
        }
        self.stats.as_mut().map_or(Ok(()), |stats| stats.write_row(simulation, &mut io::stdout()))
    }
}
