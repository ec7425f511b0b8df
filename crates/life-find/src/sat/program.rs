//! Another program as the solver. It starts afresh for each model.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::formula::{Formula, Literal, Model};
use super::solver::{Answers, Solver};
use crate::error::{Error, Result};
use crate::method::SLICE;

const POLL_INTERVAL: Duration = Duration::from_millis(2);

pub struct Program {
    path: PathBuf,
    running: Option<Running>,
}

/// Dropping it kills the process.
struct Running {
    child: Child,
    /// A file and not a pipe, which would have to be read all the while.
    output: File,
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Program {
    pub fn new(path: PathBuf) -> Self {
        let running = None;
        Self { path, running }
    }

    fn start(&self, formula: &Formula) -> io::Result<Running> {
        let (mut input, output) = (tempfile::tempfile()?, tempfile::tempfile()?);
        formula.write_dimacs(&mut input)?;
        input.rewind()?;
        let mut command = Command::new(&self.path);
        let child = command.stdin(input).stdout(output.try_clone()?).spawn()?;
        Ok(Running { child, output })
    }

    fn failure(&self, cause: String) -> Error {
        let program = self.path.display().to_string();
        Error::Solver { program, cause }
    }

    fn poll(&mut self, formula: &Formula) -> io::Result<Option<(ExitStatus, Running)>> {
        let deadline = Instant::now() + SLICE;
        let mut running = match self.running.take() {
            Some(running) => running,
            None => self.start(formula)?,
        };
        loop {
            if let Some(status) = running.child.try_wait()? {
                return Ok(Some((status, running)));
            }
            if Instant::now() >= deadline {
                self.running = Some(running);
                return Ok(None);
            }
            thread::sleep(POLL_INTERVAL);
        }
    }
}

impl Solver for Program {
    fn advance(&mut self, formula: &Formula, _: &[Literal]) -> Result<Answers> {
        let ended = self.poll(formula);
        let ended = ended.map_err(|error| self.failure(format!("cannot be run: {error}")))?;
        let Some((status, running)) = ended else {
            return Ok(Answers::default());
        };
        match read_answers(&running.output, formula.variable_count())? {
            Some(answers) if answers.models.iter().all(|one| satisfies(one, formula)) => {
                Ok(answers)
            }
            Some(_) => Err(self.failure("gave values that do not satisfy the clauses".into())),
            None => Err(self.failure(format!(
                "ended ({status}) without the line \"s SATISFIABLE\" or \"s UNSATISFIABLE\""
            ))),
        }
    }

    fn share_done(&self) -> Option<f64> {
        None
    }
}

fn satisfies(model: &Model, formula: &Formula) -> bool {
    let mut clauses = (0..formula.clause_count()).map(|index| formula.clause(index));
    clauses.all(|clause| clause.iter().any(|&literal| model.holds(literal)))
}

/// In the SAT Competition's format, a line that starts with `s` has the verdict, and those that
/// start with `v` list the true literals.
fn read_answers(mut output: &File, variables: usize) -> io::Result<Option<Answers>> {
    output.rewind()?;
    let mut values = vec![false; variables + 1];
    let mut is_satisfiable = None;
    for line in BufReader::new(output).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let mut words = line.split_whitespace();
        match (words.next(), words.clone().next()) {
            (Some("s"), Some("SATISFIABLE")) => is_satisfiable = Some(true),
            (Some("s"), Some("UNSATISFIABLE")) => is_satisfiable = Some(false),
            (Some("v"), _) => {
                let positive = words.filter_map(|word| word.parse::<usize>().ok());
                for variable in positive.filter(|&variable| variable <= variables) {
                    values[variable] = true;
                }
            }
            _ => {}
        }
    }
    Ok(is_satisfiable.map(|is_satisfiable| Answers {
        models: Vec::from_iter(is_satisfiable.then_some(Model(values))),
        is_exhausted: !is_satisfiable,
    }))
}
