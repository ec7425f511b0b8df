//! Files are written whole or not at all.

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life};

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let sandbox = Sandbox::new().with("out.cells", "old");
    assert_fails(&sandbox.pipe("bo$2b?!", "convert - out.cells"), 1, "unexpected '?'");
    assert_fails(&sandbox.pipe("o99999$99999bo!", "convert - out.cells"), 1, "too large");
    assert_eq!(sandbox.read("out.cells"), "old");
    assert_eq!(sandbox.files(), ["glider.rle", "out.cells"]);
}

#[test]
fn a_file_converts_onto_itself() {
    let sandbox = Sandbox::new().with("a.rle", "bob$bbo$ooo!");
    assert_eq!(sandbox.life("convert a.rle a.rle"), "");
    assert_eq!(sandbox.read("a.rle"), "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
}

#[test]
fn a_missing_folder_is_found_before_a_long_run() {
    assert_fails(&life("run soup:999x999 --torus 999x999 -g 1e30 -o nowhere/out.rle"), 1, "nowhere/out.rle");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for words in ["run glider.rle -g 1e30 --every 1 --stats", "convert soup:999x999", "render soup:999x999"] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command(words).spawn().unwrap();
        drop(child.stdout.take());
        let done = child.wait_with_output().unwrap();
        assert!(done.status.success() && done.stderr.is_empty(), "{words}: {done:?}");
    }
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_device_is_written_in_place() {
        assert_eq!(life("run glider.rle -o /dev/stdout"), life("run glider.rle"));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_disk_is_an_error() {
        assert_fails(&life("run glider.rle -o /dev/full"), 1, "No space left");
    }

    #[test]
    fn links_and_permissions_survive() {
        let sandbox = Sandbox::new().with("real.cells", "old");
        fs::set_permissions(sandbox.path("real.cells"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.cells", sandbox.path("link.cells")).unwrap();
        assert_eq!(sandbox.pipe("2o!", "convert - link.cells"), "");
        assert_eq!(sandbox.read("real.cells"), "OO\n");
        assert_eq!(fs::metadata(sandbox.path("real.cells")).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
