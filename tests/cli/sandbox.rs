use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

/// Only a test that fails waits this long for a command.
const PATIENCE: Duration = Duration::from_secs(180);

/// A scratch folder that starts with `glider.rle`.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap()).with("glider.rle", include_str!("../../patterns/glider.rle"))
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn command(&self, words: &str) -> Command {
        self.prepared(Command::new(env!("CARGO_BIN_EXE_life")), words)
    }

    /// The command with `wrapper`, such as `nohup`, in front of it.
    #[cfg(target_os = "linux")]
    pub fn wrapped(&self, wrapper: &[&str], words: &str) -> Command {
        let mut command = Command::new(wrapper[0]);
        command.args(&wrapper[1..]).arg(env!("CARGO_BIN_EXE_life"));
        self.prepared(command, words)
    }

    fn prepared(&self, mut command: Command, words: &str) -> Command {
        #[cfg(unix)]
        let_children_hear_hangups();
        command
            .args(words.split_whitespace())
            .current_dir(self.0.path())
            .env_remove("COLUMNS");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Runs the command that a message gives on its last line, and returns its transcript.
    pub fn follow_advice(&self, transcript: &str) -> String {
        let advice = transcript
            .lines()
            .rev()
            .find_map(|line| line.strip_prefix("  life "))
            .expect(transcript);
        self.life(&shell_words::split(advice).unwrap().join(" "))
    }

    pub fn life(&self, words: &str) -> String {
        self.pipe("", words)
    }

    pub fn pipe(&self, input: &str, words: &str) -> String {
        transcript_of(self.command(words), input)
    }

    /// The transcript of a command that runs after `ulimit` with these `flags`.
    #[cfg(target_os = "linux")]
    pub fn under_ulimit(&self, flags: &str, words: &str) -> String {
        let script = format!(r#"ulimit {flags} && exec "$0" "$@""#);
        transcript_of(self.wrapped(&["sh", "-c", &script], words), "")
    }
}

/// The standard output, then any standard error, then any status but 0.
fn transcript_of(mut command: Command, input: &str) -> String {
    let mut child = command.spawn().unwrap();
    let _deadline = Deadline::for_child(&child);
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let done = child.wait_with_output().unwrap();
    let mut transcript = String::from_utf8(done.stdout).unwrap();
    if !done.stderr.is_empty() {
        transcript += &format!("[stderr]\n{}", String::from_utf8(done.stderr).unwrap());
    }
    if !done.status.success() {
        transcript += &format!("[{}]\n", ending(done.status));
    }
    transcript
}

/// Such as `status 1` or `signal 2`.
pub fn ending(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return format!("signal {signal}");
    }
    format!("status {}", status.code().unwrap())
}

/// Kills a child that runs for too long, or whose test fails, so that nothing waits for it for ever.
/// Keep it until the child has been waited for.
pub struct Deadline {
    process: u32,
    _until_dropped: Sender<()>,
}

impl Deadline {
    pub fn for_child(child: &Child) -> Self {
        let process = child.id();
        let (_until_dropped, dropped) = mpsc::channel();
        thread::spawn(move || {
            if dropped.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                kill(process);
            }
        });
        Self {
            process,
            _until_dropped,
        }
    }
}

impl Drop for Deadline {
    fn drop(&mut self) {
        if thread::panicking() {
            kill(self.process);
        }
    }
}

/// It may have ended already.
fn kill(process: u32) {
    let _ = if cfg!(unix) {
        Command::new("sh")
            .args(["-c", &format!("kill -KILL {process}")])
            .output()
    } else {
        Command::new("taskkill")
            .args(["/F", "/PID", &process.to_string()])
            .output()
    };
}

/// A child inherits a signal that is ignored, as SIGHUP is under `nohup cargo test`. One that is
/// handled has its default action there again.
#[cfg(unix)]
fn let_children_hear_hangups() {
    static HANDLED: std::sync::Once = std::sync::Once::new();
    HANDLED.call_once(|| {
        signal_hook::flag::register(signal_hook::consts::SIGHUP, std::sync::Arc::default())
            .unwrap();
    });
}

pub fn life(words: &str) -> String {
    Sandbox::new().life(words)
}

pub fn pipe(input: &str, words: &str) -> String {
    Sandbox::new().pipe(input, words)
}

#[cfg(unix)]
pub fn signal(process: u32, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {process}")])
            .status()
            .unwrap()
            .success()
    );
}
