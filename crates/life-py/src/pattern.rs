//! The value inside a `life.Pattern`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use life_app::draw;
use life_app::source::LazyUnion;
use life_core::{Population, Rect, Topology, Universe};
use life_rle::Document;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::failure::{Result, invalid};

/// The x, y, width and height of a rectangle.
pub type View = (i128, i128, u128, u128);

#[pyclass(frozen, module = "life._native")]
pub struct Pattern {
    /// The rule, the grid and the generation, and the cells too unless they are in `union`.
    setting: Universe,
    union: Option<Union>,
    /// The name, author and comments, with no cells.
    text: Option<Arc<Document>>,
}

/// Cells that are united only when they are first needed.
struct Union {
    lazy_union: LazyUnion,
    whole: OnceLock<Universe>,
}

impl Pattern {
    pub fn new(document: Document) -> Result<Self> {
        Ok(Self {
            setting: document.universe()?,
            union: None,
            text: Some(Arc::new(document.with_universe(Universe::default()))),
        })
    }

    /// One with no text. `lazy_union` must fit the grid and the rule of `setting`.
    pub fn united(setting: Universe, lazy_union: LazyUnion) -> Self {
        let whole = OnceLock::new();
        Self {
            setting,
            union: Some(Union { lazy_union, whole }),
            text: None,
        }
    }

    /// The same text, on other cells.
    pub fn with_universe(&self, universe: Universe) -> Self {
        Self {
            setting: universe,
            union: None,
            text: self.text.clone(),
        }
    }

    /// Its cells mean nothing.
    pub fn setting(&self) -> &Universe {
        &self.setting
    }

    pub fn lazy_union(&self) -> LazyUnion {
        match &self.union {
            Some(union) => union.lazy_union.clone(),
            None => self.setting.pattern().clone().into(),
        }
    }

    pub fn universe(&self) -> &Universe {
        let Some(Union { lazy_union, whole }) = &self.union else {
            return &self.setting;
        };
        let unite = || self.setting.with_pattern(lazy_union.cells());
        whole.get_or_init(|| unite().expect("each part fits"))
    }

    pub fn document(&self) -> Document {
        let text = self.text.as_deref().cloned().unwrap_or_default();
        text.with_universe(self.universe().clone())
    }

    /// All that equal patterns have in common.
    fn likeness(&self) -> impl Hash + Eq {
        let universe = self.universe();
        let (rule, grid) = (universe.rule(), universe.topology());
        let has_live_background = self.background() && !grid.is_closed();
        (rule, grid, has_live_background, universe.true_pattern())
    }
}

#[pymethods]
impl Pattern {
    pub fn name(&self) -> Option<&str> {
        self.text.as_ref()?.name()
    }

    fn comments(&self) -> Vec<&str> {
        self.text.iter().flat_map(|text| text.comments()).collect()
    }

    fn rule(&self) -> String {
        self.setting.rule().to_string()
    }

    fn grid(&self) -> Option<String> {
        let grid = self.setting.topology();
        (grid != Topology::default()).then(|| grid.to_string())
    }

    fn generation(&self) -> u128 {
        self.setting.generation()
    }

    fn background(&self) -> bool {
        self.setting.rule().has_live_background(self.generation())
    }

    fn population<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        int_of(py, py.detach(|| self.universe().population()))
    }

    fn population_by_state<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let counts = py.detach(|| population_by_state(self.universe()));
        counts.into_iter().map(|count| int_of(py, count)).collect()
    }

    fn states(&self) -> u16 {
        self.setting.rule().states()
    }

    fn bounds(&self, py: Python) -> Option<View> {
        py.detach(|| self.universe().live_cells().bounds().map(view_of))
    }

    fn natural_view(&self, py: Python) -> Option<View> {
        py.detach(|| draw::natural_view(self.universe()).map(view_of))
    }

    fn caption(&self, py: Python) -> String {
        py.detach(|| draw::caption(self.universe()))
    }

    fn equals(&self, py: Python, other: &Self) -> bool {
        py.detach(|| self.likeness() == other.likeness())
    }

    fn hash(&self, py: Python) -> u64 {
        let mut hasher = DefaultHasher::new();
        py.detach(|| self.likeness().hash(&mut hasher));
        hasher.finish()
    }
}

/// For every state of its rule from 1 on.
pub fn population_by_state(universe: &Universe) -> Vec<Population> {
    let mut counts = universe.true_pattern().population_by_state();
    counts.resize(
        usize::from(universe.rule().states() - 1),
        Population::default(),
    );
    counts
}

fn int_of(py: Python, count: Population) -> PyResult<Bound<PyAny>> {
    match count.to_u128() {
        Some(count) => Ok(count.into_pyobject(py)?.into_any()),
        None => py.get_type::<PyInt>().call1((count.to_string(),)),
    }
}

fn view_of(rect: Rect) -> View {
    (rect.x(), rect.y(), rect.width(), rect.height())
}

pub fn rect_of((x, y, width, height): View) -> Result<Rect> {
    Rect::new(x, y, width, height)
        .ok_or_else(|| invalid("the view reaches past the limit of 2^122 from the origin"))
}
