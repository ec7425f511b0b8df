use std::fmt;

/// A kind of pattern file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, the usual `.rle`.
    Rle,
    /// A picture in `.` and `O`, the usual `.cells`.
    Plaintext,
    /// Life 1.05: placed pictures in `.` and `*`.
    Life105,
    /// Life 1.06: the coordinates of each live cell.
    Life106,
    /// Golly's quadtree, the usual `.mc`. It holds patterns of any size.
    Macrocell,
    /// The format of Mirek's Cellebration, the usual `.mcl`. It can only be read.
    MCell,
    /// A code such as `xq4_153`. Only a pattern that repeats has one.
    Apgcode,
}

impl Format {
    /// Whether a file keeps rule, grid, position and generation, so that a run can go on from it.
    pub fn is_complete(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Rle => "RLE",
            Self::Plaintext => "plaintext",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
            Self::MCell => "MCell",
            Self::Apgcode => "apgcode",
        })
    }
}
