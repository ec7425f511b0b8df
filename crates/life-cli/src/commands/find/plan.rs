//! From the flags to a problem.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use life_core::{Options, Pattern, Rule, Symmetry, Topology, Universe};
use life_files::SourceOptions;
use life_find::{Problem, Template};
use life_rle::Document;

use super::args::{Common, Count, Kind, Object, Setting, Solving};
use crate::files::sources;
use crate::process::report::{Reporter, usage};

const SHIP_CAVEAT: &str = "the speed gives the period too, so c/2 and 2c/4 differ, and an \
    orthogonal ship moves along the box's height";

pub struct Plan<'a> {
    pub problem: Problem,
    pub common: &'a Common,
    pub dimacs: Option<&'a Path>,
    pub options: Options,
    /// Whether more than one result is asked for, and whether they are on a bounded grid.
    pub wants_several: bool,
    pub is_on_a_grid: bool,
    /// What there is none of, as in "there is no …".
    pub wanted: String,
    /// How a user may have meant another problem, if there is no result.
    pub caveat: Option<&'static str>,
    /// Whether a result with no cells is likely to be a surprise.
    pub expects_cells: bool,
    /// It has no cells, and knows the files that were read, which must not lose anything.
    pub origin: Document,
}

/// What one kind of search adds to the flags that all have.
struct Part<'a> {
    problem: Problem,
    wanted: String,
    common: &'a Common,
    solving: Option<&'a Solving>,
    memory: u64,
    is_on_a_grid: bool,
    origin: Document,
}

impl<'a> Plan<'a> {
    pub fn new(kind: &'a Kind, reporter: Reporter) -> Result<Self> {
        let Part {
            mut problem,
            wanted,
            common,
            solving,
            memory,
            is_on_a_grid,
            origin,
        } = Part::of(kind, reporter)?;
        let dimacs = solving.and_then(|solving| solving.dimacs.as_deref());
        problem = problem.fewest(common.fewest);
        if let Some(cells) = &common.cells {
            problem = problem.cells(cells.clone());
        }
        let mut wants_several = matches!(kind, Kind::Collisions { .. });
        if let Some(Count(count)) = common.count {
            problem = problem.count(count);
            wants_several = count.is_none_or(|count| count.get() > 1);
        }
        if let Some(program) = solving.and_then(|solving| solving.solver.as_ref()) {
            problem = problem.solver(program);
        }
        let options = Options::default().memory(memory);
        let threads = common.threads.unwrap_or_else(|| options.thread_count());
        Ok(Self {
            problem,
            common,
            dimacs,
            options: options.threads(threads),
            wants_several,
            is_on_a_grid,
            wanted,
            caveat: matches!(kind, Kind::Spaceship { .. }).then_some(SHIP_CAVEAT),
            expects_cells: !matches!(kind, Kind::Parent { .. } | Kind::Collisions { .. }),
            origin,
        })
    }
}

impl<'a> Part<'a> {
    fn of(kind: &'a Kind, reporter: Reporter) -> Result<Self> {
        let in_box = |[width, height]: &[u32; 2]| format!("in a {width}x{height} box");
        match kind {
            Kind::Parent {
                sources,
                generations,
                margin,
                common,
                solving,
                reading,
            } => {
                let paths = sources::or_standard_input(sources)?;
                let document = sources::load(common.timeout, &paths, reading, reporter)?;
                let source = document.universe()?;
                let mut wanted = match generations {
                    1 => "parent".into(),
                    _ => format!("ancestor {generations} generations back"),
                };
                wanted.extend(margin.map(|margin| format!(" within a margin of {margin}")));
                let wanted = with_symmetry(wanted, reading.symmetry);
                Ok(Self {
                    is_on_a_grid: source.topology() != Topology::default(),
                    problem: Problem::parent(source, *generations, *margin)
                        .symmetry(reading.symmetry),
                    wanted,
                    common,
                    solving: Some(solving),
                    memory: reading.memory.limit()?,
                    origin: Document::default().with_sources([&document]),
                })
            }
            Kind::StillLife { size, object } => {
                let wanted = format!("still life {}", in_box(size));
                Self::of_object(object, wanted, |rule| Problem::still_life(rule, *size))
            }
            Kind::Oscillator {
                period,
                size,
                object,
            } => {
                let wanted = format!("oscillator of period {period} {}", in_box(size));
                Self::of_object(object, wanted, |rule| {
                    Problem::oscillator(rule, *period, *size)
                })
            }
            Kind::Spaceship {
                speed,
                size: Some(size),
                object,
                ..
            } => {
                let wanted = format!("spaceship of speed {speed} {}", in_box(size));
                Self::of_object(object, wanted, |rule| {
                    Problem::spaceship(rule, *speed, *size)
                })
            }
            Kind::Spaceship {
                speed,
                width,
                object,
                ..
            } => {
                let width = width.expect("clap asks for a box or a width");
                let wanted = format!("spaceship of speed {speed} within a width of {width}");
                Self::of_object(object, wanted, |rule| {
                    Problem::spaceship_of_width(rule, *speed, width)
                })
            }
            Kind::Template {
                file,
                common,
                solving,
                setting,
            } => {
                let (template, origin) = read_template(file)?;
                let problem = Problem::template(setting.rule()?, template);
                let wanted = "pattern that fits the template".into();
                Ok(Self {
                    origin,
                    ..Self::on_the_plane(problem, wanted, common, Some(solving), setting)?
                })
            }
            Kind::Collisions {
                first,
                second,
                leaves,
                common,
                setting,
            } => {
                let reading = setting.reading()?;
                let mut documents = Vec::new();
                let mut load = |path: &PathBuf| -> Result<Universe> {
                    let document = sources::load_with(
                        common.timeout,
                        std::slice::from_ref(path),
                        &reading,
                        reporter,
                    )?;
                    let universe = document.universe()?;
                    documents.push(document);
                    Ok(universe)
                };
                let ash = leaves.as_ref().map(|path| {
                    match path.as_os_str().eq_ignore_ascii_case("nothing") {
                        true => Ok(Pattern::default()),
                        false => load(path).map(|ash| ash.without_marks().pattern().clone()),
                    }
                });
                let problem = Problem::collisions([load(first)?, load(second)?], ash.transpose()?);
                let mut wanted = String::from("collision");
                wanted.extend(
                    leaves
                        .as_ref()
                        .map(|ash| format!(" that leaves {}", ash.display())),
                );
                Ok(Self {
                    origin: Document::default().with_sources(&documents),
                    ..Self::on_the_plane(problem, wanted, common, None, setting)?
                })
            }
        }
    }

    fn of_object(
        object: &'a Object,
        wanted: String,
        problem: impl FnOnce(Rule) -> Problem,
    ) -> Result<Self> {
        let problem = problem(object.setting.rule()?).symmetry(object.symmetry);
        let wanted = with_symmetry(wanted, object.symmetry);
        Self::on_the_plane(
            problem,
            wanted,
            &object.common,
            Some(&object.solving),
            &object.setting,
        )
    }

    fn on_the_plane(
        problem: Problem,
        wanted: String,
        common: &'a Common,
        solving: Option<&'a Solving>,
        setting: &Setting,
    ) -> Result<Self> {
        Ok(Self {
            problem,
            wanted,
            common,
            solving,
            memory: setting.memory.limit()?,
            is_on_a_grid: false,
            origin: Document::default(),
        })
    }
}

impl Setting {
    fn reading(&self) -> Result<SourceOptions> {
        Ok(SourceOptions {
            rule: self.rule.clone(),
            ..SourceOptions::within(self.memory.limit()?)
        })
    }

    fn rule(&self) -> Result<Rule> {
        let blank = self.reading()?.apply(Document::default())?;
        ensure!(
            blank.topology() == Topology::default(),
            usage(
                "only a parent can be found on a bounded grid, so give the rule without its suffix"
            )
        );
        Ok(blank.rule().clone())
    }
}

fn with_symmetry(wanted: String, symmetry: Symmetry) -> String {
    match symmetry == Symmetry::default() {
        true => wanted,
        false => format!("{symmetry} {wanted}"),
    }
}

/// Also gives a document that knows the file.
fn read_template(path: &Path) -> Result<(Template, Document)> {
    let name = if path == "-" {
        "<stdin>".into()
    } else {
        path.display().to_string()
    };
    let read = || -> io::Result<Vec<u8>> {
        let input: Box<dyn Read> = if path == "-" {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        input
            .take(Template::MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let bytes = read().with_context(|| format!("cannot read {name}"))?;
    let template = Template::parse(&bytes).map_err(|error| match error {
        life_find::Error::InvalidTemplate { .. } => anyhow::anyhow!("{name}:{error}"),
        other => other.into(),
    })?;
    Ok((template, Document::default().with_other_source(&bytes)))
}
