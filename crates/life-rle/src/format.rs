use std::fmt;

/// A kind of pattern file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, the usual `.rle`.
    Rle,
    /// A picture in `.` and `O`, the usual `.cells`.
    Plaintext,
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Rle => "RLE",
            Self::Plaintext => "plaintext",
        })
    }
}
