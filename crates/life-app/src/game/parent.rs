//! The task of finding a parent.

use std::num::NonZeroUsize;
use std::task::Poll;
use std::time::Duration;

use life_core::{Options, Pattern, Universe};
use life_find::{Ending, Finder, Problem};
use web_time::Instant;

/// Nobody watches a screen for longer.
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct ParentSearch {
    child: Universe,
    finder: Option<Finder>,
    began: Instant,
}

/// The true cells of a parent, or a sentence on why there is none.
pub(super) type Parentage = Result<Pattern, String>;

impl ParentSearch {
    pub fn new(child: Universe) -> Self {
        Self {
            child,
            finder: None,
            began: Instant::now(),
        }
    }

    pub fn poll(&mut self, options: &Options) -> Poll<Parentage> {
        let ending = match self.advance(options) {
            Ok(ending) => ending,
            Err(error) => return Poll::Ready(Err(format!("No parent was found: {error}."))),
        };
        let found = self.finder.as_ref().map_or(&[][..], Finder::found);
        // A still life is its own parent, which shows nothing.
        let other = found
            .iter()
            .find(|one| one.pattern() != self.child.pattern());
        if other.is_none() && ending.is_none() && self.began.elapsed() < PATIENCE {
            return Poll::Pending;
        }
        Poll::Ready(match (other.or(found.first()), ending) {
            (Some(parent), _) => Ok(parent.true_pattern()),
            (None, Some(Ending::GardenOfEden)) => {
                Err("This is a Garden of Eden: no pattern can become it.".into())
            }
            _ => Err("No parent was found in time, though there may be one.".into()),
        })
    }

    fn advance(&mut self, options: &Options) -> Result<Option<Ending>, life_find::Error> {
        let finder = match &mut self.finder {
            Some(finder) => finder,
            None => {
                let problem =
                    Problem::parent(self.child.clone(), 1, None).count(NonZeroUsize::new(2));
                self.finder.insert(Finder::new(&problem, options)?)
            }
        };
        finder.advance(|| false)
    }
}
