//! How sources are read, and in what universe they live.

use std::path::{Path, PathBuf};

use life_app::Advice;
use life_app::source::{GivenRule, Grid};
use life_core::{Rule, Seed, Symmetry};
use life_rle::{Document, Format, Reader};

use crate::{Error, Result, RuleFolders};

#[derive(Clone)]
pub struct SourceOptions {
    /// It takes the place of a file's own, as the grid does.
    pub rule: Option<GivenRule>,
    pub rule_folders: Vec<PathBuf>,
    pub keeps_history: bool,
    pub grid: Option<Grid>,
    pub format: Option<Format>,
    pub seed: Seed,
    pub density: f64,
    pub symmetry: Symmetry,
    pub memory: u64,
}

impl SourceOptions {
    /// Those that leave a source as it is.
    pub fn within(memory: u64) -> Self {
        Self {
            rule: None,
            rule_folders: Vec::new(),
            keeps_history: false,
            grid: None,
            format: None,
            seed: Seed::default(),
            density: 0.5,
            symmetry: Symmetry::default(),
            memory,
        }
    }

    pub fn rule_folders(&self, pattern: &Path) -> RuleFolders {
        RuleFolders::new(pattern, &self.rule_folders, self.memory)
    }

    /// The rule that was given, whose file may be beside `pattern`.
    pub fn rule(&self, pattern: &Path) -> Result<Option<Rule>> {
        if let Some(missing) = self.rule_folders.iter().find(|folder| !folder.is_dir()) {
            let text = format!("{} is no folder of rule files", missing.display());
            return Err(Error::usage(text, Advice::GiveAsRule));
        }
        let folders = self.rule_folders(pattern);
        let open = |given: &GivenRule| given.open(|name| folders.open(name));
        match self.rule.as_ref().map(open).transpose()? {
            Some(rule) if self.keeps_history => Ok(Some(rule.with_history()?)),
            rule => Ok(rule),
        }
    }

    /// A reader for `pattern`, which puts `rule` in place of its own.
    pub fn reader(&self, pattern: &Path, rule: Option<&Rule>) -> Reader {
        let mut reader = Reader::default().memory(self.memory);
        if let Some(format) = self.format {
            reader = reader.format(format);
        }
        if let Some(rule) = rule {
            reader = reader.rule(rule.clone());
        }
        self.rule_folders(pattern).for_reader(reader)
    }

    /// The one grid that was asked for. `auto` needs a source that has no placement.
    pub fn grid(&self, has_unplaced_source: bool) -> Result<Option<Grid>> {
        let suffix = self.rule.as_ref().and_then(|given| given.grid);
        match (self.grid, suffix) {
            (Some(grid), Some(suffix)) if grid != Grid::Given(suffix) => {
                let text = format!("two grids were given: :{suffix} after the rule, and another");
                Err(Error::usage(text, None))
            }
            (Some(Grid::Auto { wraps }), _) if !has_unplaced_source => {
                let text = "only a source that has no @X,Y can give the grid its size";
                Err(Error::usage(text.into(), Advice::GiveGridSize { wraps }))
            }
            (grid, suffix) => Ok(grid.or(suffix.map(Grid::Given))),
        }
    }

    /// `document` under the rule and on the grid that were given.
    pub fn apply(&self, document: Document) -> Result<Document> {
        self.put_under(document, self.rule("".as_ref())?, self.grid(true)?)
    }

    /// `document`, under any `rule` and on any `grid`, and with a history if one is kept.
    pub(crate) fn put_under(
        &self,
        mut document: Document,
        rule: Option<Rule>,
        grid: Option<Grid>,
    ) -> Result<Document> {
        if let Some(rule) = rule {
            document = document.with_rule(rule);
        }
        if self.keeps_history {
            let rule = document.rule().with_history()?;
            document = document.with_rule(rule);
        }
        if let Some(grid) = grid {
            let topology = grid.topology_for(&document)?;
            document = document.with_topology(topology);
        }
        Ok(document)
    }
}
