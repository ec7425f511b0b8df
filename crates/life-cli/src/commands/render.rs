//! `life render`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use life_app::draw::animation::{self, Animation};
use life_app::draw::ascii::{self, Symbols};
use life_app::draw::picture::{self, Layout};
use life_app::draw::{self, svg};
use life_app::parse::{self, InvalidValue};
use life_core::{Rect, Universe};
use life_files::formats::{self, Picture};
use life_rle::Format;

use super::stepping::Runner;
use crate::files::output::{quoted, redirection_to};
use crate::files::{numbering, replace, sources};
use crate::flags::{PictureArgs, SOURCE_HELP, SourceArgs, SteppingArgs};
use crate::process::report::{Reporter, usage};
use crate::process::terminal;

const EXAMPLES: &str = "\
Examples:
  life render glider                                draw it to fit the terminal
  life render --ascii < out.rle                     print its cells as . and O
  life render --ascii big.rle --view 0,0,80,40      print a part
  life render board.txt --grid auto -g 1 --symbols '.#'
                                                    step a board, and print it in # and .
  life render pulsar --frames 3 -o pulsar.gif       make a looping animation
  life render glider --frames 30 --size 1920 --caption -o 'f{gen}.png'
                                                    make a large picture of each generation
  life render breeder -g 1e6 -o breeder.png         shade a huge pattern by density
  life render acorn -o acorn.svg --color black --background white";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "SOURCE", help = SOURCE_HELP)]
    sources: Vec<PathBuf>,

    /// Write a picture: a .png, .svg or .gif file. With {gen} in the name, each of the --frames
    /// gets a file of its own, with its generation number in that place
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print rows of . and O and nothing else [default when the output is not a terminal]
    #[arg(long)]
    ascii: bool,

    /// Print rows of these two characters, the first for dead cells and the second for live ones,
    /// such as '.#' or 01
    #[arg(long, value_name = "PAIR", allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// Advance by this many generations before drawing
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse::count)]
    generations: u128,

    /// Draw only the rectangle with this top-left corner, width and height; all makes the view
    /// large enough to hold every generation [default: all]
    #[arg(long, value_name = "X,Y,W,H|all", value_parser = View::parse, allow_hyphen_values = true)]
    view: Option<View>,

    /// Draw this many generations: as the frames of a GIF, as numbered files, or as text with an
    /// empty line between them
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse::positive_count)]
    frames: u128,

    /// Advance by this many generations from one frame to the next
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse::positive_count, requires = "frames")]
    every: u128,

    /// How long a GIF shows each frame
    #[arg(long, value_name = "DURATION", default_value = "100ms", value_parser = humantime::parse_duration)]
    delay: Duration,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    reading: SourceArgs,

    #[command(flatten)]
    stepping: SteppingArgs,
}

#[derive(Clone, Copy)]
enum View {
    All,
    Part(Rect),
}

impl View {
    fn parse(text: &str) -> Result<Self, InvalidValue> {
        if text.eq_ignore_ascii_case("all") {
            Ok(Self::All)
        } else {
            parse::view(text).map(Self::Part)
        }
    }
}

pub fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let file = match args.output.as_deref() {
        Some(path) if args.ascii || args.symbols.is_some() => {
            let advice = format!(
                "-o writes only pictures; `{}` saves text",
                redirection_to(path)
            );
            return Err(usage(advice));
        }
        Some(path) => Some((path, kind_for(path, args.frames)?)),
        None => None,
    };
    let paths = sources::or_standard_input(&args.sources)?;
    let document = sources::load(args.stepping.timeout, &paths, &args.reading, reporter)?;
    let mut first = document.universe()?;
    if args.symbols.is_some() {
        first = first.without_marks();
    }
    let origin = document.with_universe(Universe::default());
    if args.generations > 0 {
        let mut runner = args.runner(first, args.generations, reporter)?;
        runner.advance(args.generations)?;
        first = runner.simulation.universe()?;
    }
    // Only the parity matters, so the first two frames stand for all.
    let shown = (0..args.frames.min(2)).map(|frame| first.generation() + frame * (args.every % 2));
    reporter.note_inversion(&first, shown);
    let Some((path, kind)) = file else {
        return print_frames(&first, args, reporter);
    };
    let view = match args.fixed_view(&first) {
        Some(view) => view,
        None => draw::with_margin(args.cells_of_all_frames(&first, reporter)?),
    };
    ensure!(
        !args.picture.hex || first.rule().is_hexagonal(),
        usage(format!(
            "--hex needs a hexagonal rule, such as B2/S34H, and this is {}",
            first.rule()
        ))
    );
    let layout = Layout::new(view, first.rule(), &args.picture.style())?;
    // An animation's progress is that of its stepping.
    let writing = Reporter {
        quiet: reporter.quiet || args.frames > 1,
        ..reporter
    };
    let write = |path: &Path, start: &Universe, frames: u128| {
        replace::check_keeps(&origin, path, Some(Format::Image))?;
        replace::write_file(path, writing, |output| {
            match kind {
                Picture::Png => picture::write_png(start, &layout, output)?,
                Picture::Svg => svg::write(start, origin.name(), &layout, output)?,
                Picture::Gif => {
                    let mut animation = Animation::new(&layout, args.delay, output)?;
                    match frames {
                        1 => animation.add(start)?,
                        _ => args.for_each_frame(start, reporter, |one| Ok(animation.add(one)?))?,
                    }
                    animation.finish()?;
                }
            }
            Ok(())
        })
    };
    if !numbering::is_numbered(path) {
        return write(path, &first, args.frames);
    }
    args.for_each_frame(&first, reporter, |frame| {
        write(
            &numbering::for_generation(path, frame.generation()),
            frame,
            1,
        )
    })
}

fn kind_for(path: &Path, frames: u128) -> Result<Picture> {
    let kind = Picture::for_path(path).ok_or_else(|| {
        let advice = match path.extension() {
            Some(extension) if extension == "txt" => {
                format!("`{}` saves its text", redirection_to(path))
            }
            Some(_) if formats::for_path(path).is_ok() => {
                "`life convert` writes pattern files".into()
            }
            _ => format!("try -o {}", quoted(&path.with_extension("gif"))),
        };
        usage(format!(
            "render writes only .png, .svg or .gif files; {advice}"
        ))
    })?;
    ensure!(
        frames == 1 || kind == Picture::Gif || numbering::is_numbered(path),
        usage(
            "only a .gif file can hold several --frames; for a file of each, put {gen} in the \
             name, as in -o 'frame-{gen}.png'"
        )
    );
    animation::check_length(frames)?;
    replace::check(path).map(|()| kind)
}

impl Args {
    fn runner(&self, start: Universe, generations: u128, reporter: Reporter) -> Result<Runner> {
        let last = start.generation().saturating_add(generations);
        let memory = self.reading.memory.limit()?;
        Runner::new(start, last, &self.stepping, memory, reporter)
    }

    fn for_each_frame(
        &self,
        first: &Universe,
        reporter: Reporter,
        mut visit: impl FnMut(&Universe) -> Result<()>,
    ) -> Result<()> {
        if self.frames == 1 {
            return visit(first);
        }
        let generations = (self.frames - 1).saturating_mul(self.every);
        let mut runner = self.runner(first.clone(), generations, reporter)?;
        visit(first)?;
        while !runner.is_over() {
            runner.advance(self.every)?;
            runner.without_bar(|| visit(&runner.simulation.universe()?))?;
        }
        Ok(())
    }

    /// The view, if it does not depend on the cells.
    fn fixed_view(&self, first: &Universe) -> Option<Rect> {
        match self.view {
            Some(View::Part(view)) => Some(view),
            _ => first.topology().area(),
        }
    }

    /// Running the frames twice takes no memory, where keeping them could take any amount.
    fn cells_of_all_frames(&self, first: &Universe, reporter: Reporter) -> Result<Option<Rect>> {
        let mut cells: Option<Rect> = None;
        self.for_each_frame(first, reporter, |frame| {
            if let Some(more) = frame.pattern().bounds() {
                cells = Some(cells.map_or(more, |cells| cells.union(more)));
            }
            Ok(())
        })?;
        Ok(cells)
    }
}

fn print_frames(first: &Universe, args: &Args, reporter: Reporter) -> Result<()> {
    let is_terminal = io::stdout().is_terminal();
    let view = match args.fixed_view(first) {
        None => args.cells_of_all_frames(first, reporter)?,
        view => view,
    };
    args.for_each_frame(first, reporter, |frame| {
        let text = match view {
            view if is_terminal && !args.ascii && args.symbols.is_none() => {
                terminal::draw(frame, view)
            }
            Some(view) => {
                let cells = draw::cells_to_show(frame, args.symbols.is_none());
                ascii::draw(&cells, frame.rule(), view, args.symbols)?
            }
            None => String::new(),
        };
        if frame.generation() > first.generation() {
            writeln!(io::stdout())?;
        }
        Ok(io::stdout().write_all(text.as_bytes())?)
    })
}
