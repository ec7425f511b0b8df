//! Replacing a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

/// Whether `path` is a pipe, a device or a name for an open file, none of which can be replaced.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
        .iter()
        .any(|prefix| path.starts_with(prefix))
        || cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("NUL")
        || fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// Gives `path` what `write` writes, if that succeeds. Returns what to warn the user of.
pub fn write_whole<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&File) -> Result<(), E>,
) -> Result<Option<String>, E> {
    if is_stream(path) {
        return write(&File::options().append(true).open(path)?).map(|()| None);
    }
    let replacement = Replacement::new(path)?;
    write(replacement.file())?;
    Ok(replacement.finish()?)
}

/// A temporary file beside the one that it will replace.
pub struct Replacement {
    file: NamedTempFile,
    target: PathBuf,
    keeps_owner: bool,
}

impl Replacement {
    pub fn new(path: &Path) -> io::Result<Self> {
        // Renaming would get past a file's write protection. Opening finds that, and any fault in
        // the name.
        let old = match File::options().write(true).open(path) {
            Ok(old) => Some(old.metadata()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !names_a_folder(path) => None,
            Err(error) => return Err(error),
        };
        // A link stays a link, and the file behind it changes or is made.
        let mut target = path.to_owned();
        while let Ok(next) = fs::read_link(&target) {
            target.pop();
            target.push(next);
        }
        let folder = target.parent().unwrap_or(&target);
        // Made as any new file is, so that it gets the usual permissions and not private ones.
        let file = tempfile::Builder::new()
            .prefix(".life-")
            .make_in(folder, |path| File::create_new(path))?;
        let mut keeps_owner = true;
        if let Some(old) = old {
            keeps_owner = copy_owner(&old, file.as_file()).is_ok();
            // A file system that has no permissions, such as FAT, may refuse to set any.
            if file.as_file().metadata()?.permissions() != old.permissions() {
                file.as_file().set_permissions(old.permissions())?;
            }
        }
        Ok(Self {
            file,
            target,
            keeps_owner,
        })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Puts it in the place of the old file. Returns what to warn the user of.
    fn finish(self) -> io::Result<Option<String>> {
        sync(self.file())?;
        self.file.persist(&self.target)?;
        Ok((!self.keeps_owner).then(|| {
            format!(
                "{} now has you as its owner, since only root can give a file away",
                self.target.display()
            )
        }))
    }

    /// Puts it in place, unless there is an old file.
    pub fn finish_as_new(self) -> io::Result<()> {
        sync(self.file())?;
        self.file.persist_noclobber(&self.target)?;
        Ok(())
    }
}

/// Waits until `file` is on the disk, if its file system can tell. Some shared and virtual ones
/// cannot. Any other failure, such as a full disk, means that the bytes may be lost.
fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if means_unsupported(&error) => Ok(()),
        outcome => outcome,
    }
}

#[cfg(unix)]
fn means_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno;

    let refusals = [
        Errno::INVAL,
        Errno::NOSYS,
        Errno::NOTSUP,
        Errno::NOTTY,
        Errno::OPNOTSUPP,
    ];
    Errno::from_io_error(error).is_some_and(|code| refusals.contains(&code))
}

#[cfg(not(unix))]
fn means_unsupported(error: &io::Error) -> bool {
    // These are the codes of Windows.
    const INVALID_FUNCTION: i32 = 1;
    const NOT_SUPPORTED: i32 = 50;
    matches!(error.raw_os_error(), Some(INVALID_FUNCTION | NOT_SUPPORTED))
}

fn names_a_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(path::is_separator)
}

/// The group comes first, since any of its members may set that.
#[cfg(unix)]
fn copy_owner(old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let own = new.metadata()?;
    let if_other = |old: u32, own: u32| Some(old).filter(|&old| old != own);
    fchown(new, None, if_other(old.gid(), own.gid()))?;
    fchown(new, if_other(old.uid(), own.uid()), None)
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// A replacement whose handle answers a sync as a file system without one does.
    fn unable_to_sync(target: &Path) -> Replacement {
        let mut replacement = Replacement::new(target).unwrap();
        io::Write::write_all(&mut replacement.file(), b"new").unwrap();
        *replacement.file.as_file_mut() = File::open("/dev/null").unwrap();
        assert!(replacement.file().sync_all().is_err());
        replacement
    }

    #[test]
    fn a_file_that_cannot_be_synced_is_still_put_in_place() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
        fs::write(&old, "old").unwrap();

        unable_to_sync(&old).finish().unwrap();
        unable_to_sync(&new).finish_as_new().unwrap();

        assert_eq!(fs::read_to_string(old).unwrap(), "new");
        assert_eq!(fs::read_to_string(new).unwrap(), "new");
    }

    #[test]
    fn a_sync_that_fails_for_another_reason_is_an_error() {
        use rustix::io::Errno;

        for code in [Errno::IO, Errno::NOSPC, Errno::DQUOT] {
            assert!(!means_unsupported(&code.into()));
        }
    }
}
