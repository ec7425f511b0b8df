//! This package is the `life` command, and has nothing to call. It has this empty library because
//! Cargo lets `life-py` depend only on a package that has one.
