use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use crate::engine::SLICE;
use crate::model::InstructionSet;

/// A way to step cells. Every engine gives the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, derive_more::Display)]
#[display(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is seen to be quickest, which can change during a run. It skips the cycles of a
    /// bounded grid.
    #[default]
    Auto,
    /// One bit or a few for every cell of a bounded grid. It runs [plain](crate::Rule::is_plain)
    /// rules, Generations, and History without walls.
    Dense,
    /// Small tiles that exist only near live cells, and sleep while those are quiet.
    Sparse,
    /// HashLife, which remembers what became of each square. It needs the infinite plane, and
    /// cannot run Larger than Life.
    Hash,
    /// A graphics card, for a grid with dead edges or a plain torus. It needs the crate's feature
    /// `gpu`.
    Gpu,
}

/// How a [`Simulation`](crate::Simulation) does its work. No option changes the cells.
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) engine: Engine,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) memory: u64,
    pub(crate) instructions: InstructionSet,
    /// Whether `auto` may hand over to a graphics card.
    pub(crate) may_use_a_gpu: bool,
    pub(crate) slice: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            threads: None,
            memory: 4 << 30,
            instructions: InstructionSet::default(),
            may_use_a_gpu: cfg!(feature = "gpu"),
            slice: SLICE,
        }
    }
}

impl Options {
    /// Sets the engine. The default is [`Engine::Auto`].
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the most threads to step with. The default is one for each core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }

    /// The most threads to step with.
    pub fn thread_count(&self) -> NonZeroUsize {
        // Asking the system reads several files.
        static CORES: LazyLock<NonZeroUsize> =
            LazyLock::new(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
        self.threads.unwrap_or_else(|| *CORES)
    }

    /// Sets the most bytes that the engine may store. The default is 4 GiB.
    pub fn memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// The most bytes that the engine may store.
    pub fn memory_limit(&self) -> u64 {
        self.memory
    }

    /// Sets how long an engine works before its caller gets a look. The default is a tenth of a
    /// second.
    pub fn slice(self, slice: Duration) -> Self {
        Self { slice, ..self }
    }

    /// Sets the vector instructions. The default is the fastest that the processor has.
    pub fn instructions(self, instructions: InstructionSet) -> Self {
        Self {
            instructions,
            ..self
        }
    }
}
