/// A kind of pattern file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, the usual `.rle`.
    #[display("RLE")]
    Rle,
    /// A picture in `.` and `O`, the usual `.cells`. It is also read in any two symbols, in a
    /// letter or digit for each state, and as a plain PBM image.
    #[display("plaintext")]
    Plaintext,
    /// Life 1.05: placed pictures in `.` and `*`.
    #[display("Life 1.05")]
    Life105,
    /// Life 1.06: the coordinates of each live cell.
    #[display("Life 1.06")]
    Life106,
    /// Golly's quadtree, the usual `.mc`. It holds patterns of any size.
    #[display("macrocell")]
    Macrocell,
    /// The format of Mirek's Cellebration, the usual `.mcl`. It can only be read.
    MCell,
    /// A code such as `xq4_153`. Only a pattern that repeats has one.
    #[display("apgcode")]
    Apgcode,
    /// Rows of 0 and 1, or of more states, parted by commas. It is also read in any two symbols,
    /// and with semicolons, tabs or spaces.
    #[display("CSV")]
    Csv,
    /// A list of rows in brackets, as JSON and many programming languages write one.
    #[display("JSON")]
    Json,
    /// The x and y of each live cell, below the header `x,y`. It is also read with none.
    #[display("a list of cells")]
    List,
    /// A PNG or a binary PBM image, with one pixel for each cell. Dark pixels are alive. It can only
    /// be read.
    #[display("an image")]
    Image,
}

impl Format {
    /// Whether a file keeps rule, grid, position and generation, so that a run can go on from it.
    pub fn is_complete(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }

    /// Whether it is rows of numbers, with no position.
    pub(crate) fn is_matrix(self) -> bool {
        matches!(self, Self::Csv | Self::Json)
    }

    /// Whether a file keeps the rule and the grid.
    pub(crate) fn holds_rule(self) -> bool {
        self.holds_text() || self == Self::Life106
    }

    /// Whether a file keeps the name, the author and the comments.
    pub(crate) fn holds_text(self) -> bool {
        self.is_complete() || matches!(self, Self::Plaintext | Self::Life105)
    }
}
