use std::io;

/// Why a problem cannot be worked at, or no longer can.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The problem makes no sense, or is of a kind that cannot be searched.
    #[error("{0}")]
    InvalidProblem(String),
    /// The text of a template is malformed.
    #[error("{line}:{column}: {cause}")]
    #[non_exhaustive]
    InvalidTemplate {
        /// Counted from 1.
        line: usize,
        /// In characters, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The problem is past a limit on size.
    #[error("the problem is too large: it has {size} {unit}, and the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// How many it has.
        size: u128,
        /// What is counted.
        unit: &'static str,
        /// How many it may have.
        limit: u128,
    },
    /// Another program was to solve the clauses, and did not.
    #[error("the solver {program} {cause}")]
    #[non_exhaustive]
    Solver {
        /// Its name, as it was given.
        program: String,
        /// What went wrong.
        cause: String,
    },
    /// An engine ran a result, which did not do what was asked. This is a bug in `life-find`.
    #[error("a pattern that was found does not do what it should; please report this as a bug")]
    WrongResult,
    /// The clauses could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// An engine failed, or the memory ran out.
    #[error(transparent)]
    Core(#[from] life_core::Error),
}

impl Error {
    /// Whether a smaller problem, or another method, might do without it.
    pub(crate) fn is_about_size(&self) -> bool {
        use life_core::Error::MemoryLimit;
        matches!(self, Self::TooLarge { .. } | Self::Core(MemoryLimit { .. }))
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

pub(crate) fn invalid(cause: impl Into<String>) -> Error {
    Error::InvalidProblem(cause.into())
}

pub(crate) fn check_size(size: u128, unit: &'static str, limit: u128) -> Result<()> {
    if size > limit {
        return Err(Error::TooLarge { size, unit, limit });
    }
    Ok(())
}

pub(crate) fn out_of_memory(limit: u64) -> Error {
    let what = "the search";
    life_core::Error::MemoryLimit { what, limit }.into()
}
