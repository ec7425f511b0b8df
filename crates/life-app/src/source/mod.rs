//! From files that have been found to the one document that they make: reading, placing, uniting and
//! fitting to a grid.

mod grid;
mod lazy_union;
mod placement;
mod reading;
mod rule;
mod unite;

pub use grid::{Grid, remark_on_size};
pub use lazy_union::LazyUnion;
pub use placement::{Placement, Runner};
pub use reading::{read_named, read_rule};
pub use rule::{GivenRule, RULE_EXTENSIONS, is_rule_file, rule_name_of};
pub use unite::{Source, shared_rule, shared_topology, unite};
