//! `life play`, into a pipe and through a pseudo-terminal.

use insta::assert_snapshot;

use crate::errors::assert_fails;
use crate::sandbox::{life, pipe};

#[test]
fn into_a_pipe_each_line_of_input_steps() {
    assert_snapshot!(pipe("\nq\n\n", "play blinker"), @r"
    generation 0, population 3, size 3x1 at 0,0
    OOO

    generation 1, population 3, size 1x3 at 1,-1
    O
    O
    O
    ");
    assert_fails(&life("play"), 2, "needs a terminal");
}

#[cfg(unix)]
mod terminal {
    use std::io::{Read, Write};
    use std::sync::mpsc::{self, Receiver};
    use std::time::{Duration, Instant};

    use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

    use crate::sandbox::{Sandbox, signal};

    /// Only a test that fails waits this long.
    const PATIENCE: Duration = Duration::from_secs(30);

    struct Terminal {
        sandbox: Sandbox,
        child: Box<dyn Child + Send + Sync>,
        master: Box<dyn MasterPty + Send>,
        keys: Box<dyn Write + Send>,
        output: Receiver<Vec<u8>>,
        parser: vt100::Parser,
    }

    impl Terminal {
        fn play(words: &str, no_color: &str) -> Self {
            let mut terminal = Self::start(&format!("play {words}"), no_color);
            terminal.wait_for("generation ");
            terminal
        }

        fn start(words: &str, no_color: &str) -> Self {
            let (sandbox, pair) = (
                Sandbox::new(),
                native_pty_system().openpty(PtySize::default()).unwrap(),
            );
            let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_life"));
            command.args(words.split_whitespace());
            command.cwd(sandbox.path(""));
            command.env("NO_COLOR", no_color);
            command.env("HOME", sandbox.path(""));
            let child = pair.slave.spawn_command(command).unwrap();
            let (mut reader, (sender, output)) =
                (pair.master.try_clone_reader().unwrap(), mpsc::channel());
            std::thread::spawn(move || {
                let mut bytes = [0; 4096];
                while let Ok(count @ 1..) = reader.read(&mut bytes)
                    && sender.send(bytes[..count].to_vec()).is_ok()
                {}
            });
            let keys = pair.master.take_writer().unwrap();
            Self {
                sandbox,
                child,
                master: pair.master,
                keys,
                output,
                parser: vt100::Parser::new(24, 80, 0),
            }
        }

        #[track_caller]
        fn wait_for(&mut self, text: &str) {
            let deadline = Instant::now() + PATIENCE;
            while !self.parser.screen().contents().contains(text) {
                let bytes = self.output.recv_timeout(PATIENCE);
                assert!(
                    bytes.is_ok() && Instant::now() < deadline,
                    "no {text:?} in\n{}",
                    self.parser.screen().contents()
                );
                self.parser.process(&bytes.unwrap());
            }
        }

        #[track_caller]
        fn press(&mut self, keys: &str, awaited: &str) {
            self.keys.write_all(keys.as_bytes()).unwrap();
            self.wait_for(awaited);
        }

        /// Answers the question of `s`, and confirms the answer once it is seen.
        #[track_caller]
        fn save_as(&mut self, name: &str, awaited: &str) {
            self.press(&format!("s{name}"), &format!(": {name}"));
            self.press("\r", awaited);
        }

        fn resize(&mut self, rows: u16, cols: u16) {
            self.parser.screen_mut().set_size(rows, cols);
            self.master
                .resize(PtySize {
                    rows,
                    cols,
                    ..PtySize::default()
                })
                .unwrap();
        }

        /// Waits for the end, checks that the terminal is as it was, and says how it ended.
        fn ending(&mut self) -> String {
            let deadline = Instant::now() + PATIENCE;
            while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
                assert!(Instant::now() < deadline, "it has not ended");
                self.parser.process(&bytes);
            }
            let screen = self.parser.screen();
            assert!(
                !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste()
            );
            assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
            self.child.wait().unwrap().to_string()
        }

        fn has_colour(&self) -> bool {
            let mut cells = (0..24).flat_map(|row| {
                (0..80).filter_map(move |column| self.parser.screen().cell(row, column))
            });
            cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
        }
    }

    impl Drop for Terminal {
        fn drop(&mut self) {
            if self.child.try_wait().is_ok_and(|status| status.is_none()) {
                let _ = self.child.kill();
            }
        }
    }

    #[test]
    fn the_details_of_an_answer_stand_apart_from_its_sentence() {
        let mut terminal = Terminal::play("r-pentomino", "");
        terminal.press("i", "generation 1103, with 116 cells. │ leaves 8 × Block");
    }

    #[test]
    fn a_learner_picks_a_glider_steps_it_and_saves_it() {
        let mut terminal = Terminal::play("", "");
        terminal.wait_for("Pick a pattern");
        // Ctrl-U clears what was typed.
        terminal.press("zz\x15glider\r", "Enter place");
        terminal.press("llr\r", "population 5");
        terminal.press("\r\r\r\r\r", "generation 5 ");
        terminal.press("b", "generation 4 ");
        terminal.press("i", "spaceship, period 4, c/4 diagonal");
        terminal.save_as("out.rle", "saved generation 4");
        // Turned clockwise it flies down and to the left, from a box whose middle was two cells
        // right of 0,0.
        assert_eq!(
            terminal.sandbox.read("out.rle"),
            "#CXRLE Pos=0,0 Gen=4\nx = 3, y = 3, rule = B3/S23\no$obo$2o!\n"
        );
        terminal.save_as("out.rle", "That file exists");
        terminal.press("\rq", "");
        assert_eq!(terminal.ending(), "Success");
    }

    #[test]
    fn keys_and_the_mouse_edit_and_travel() {
        let mut terminal = Terminal::play("block", "");
        terminal.press("?", "step back");
        terminal.press(" \x1b[<0;3;3M\x1b[<0;3;3m", "population 5");
        terminal.press("t", "population 4");
        terminal.press("u", "population 5");
        terminal.press("g1e12\r", "generation 1000000000000 │ population 4");
        terminal.press("r", "generation 0 │ population 5");
        terminal.press("+++ ", "│ steps of 2");
        assert!(terminal.has_colour());
        terminal.press("\x03", "Your edits are not saved");
        terminal.press("\x03", "");
        assert!(terminal.ending().starts_with("Terminated by Interrupt"));
    }

    #[test]
    fn saving_what_is_left_of_a_drawing_that_died_does_not_save_the_drawing() {
        let mut terminal = Terminal::play("--grid 9x9", "");
        terminal.press("\x1b", "Space run");
        terminal.press("t\r", "generation 1 ");
        terminal.save_as("~/art.rle", "what you drew");
        assert!(terminal.sandbox.path("art.rle").exists());
        terminal.press("q", "Your edits are not saved");
    }

    #[test]
    fn a_small_window_still_shows_every_key() {
        let mut terminal = Terminal::play("block", "");
        terminal.resize(12, 60);
        terminal.press("t", "population 3");
        terminal.wait_for("? keys   q quit");
        terminal.press("?", "↓ more");
        terminal.press(&"j".repeat(12), "open a file");
    }

    #[test]
    fn a_matrix_that_is_pasted_into_the_list_opens() {
        let mut terminal = Terminal::play("", "");
        terminal.press(
            "\x1b[200~[[0,1,0],[0,0,1],[1,1,1]]\x1b[201~",
            "population 5",
        );
    }

    #[test]
    fn a_paste_is_a_pattern_and_never_keys() {
        let mut terminal = Terminal::play("", "");
        assert!(terminal.parser.screen().bracketed_paste());
        terminal.press(
            "\x1b[200~#N squares\rx = 2, y = 2, rule = B36/S23\r2o$2o!\r\x1b[201~",
            "population 4 │ B36/S23",
        );
        terminal.press("\x1b[200~some words\rquit?\x1b[201~", "<pasted>:");
        terminal.press("\x1b[200~3o!\x1b[201~", "Enter place");
        terminal.press("jjj\r", "population 7");
        terminal.press("g\x1b[200~1,000\r\x1b[201~\r", "generation 1000 ");
        let files = std::fs::read_dir(terminal.sandbox.path("")).unwrap();
        let names: Vec<_> = files.map(|file| file.unwrap().file_name()).collect();
        assert_eq!(names, ["glider.rle"]);
    }

    #[test]
    fn a_paste_that_comes_as_keys_is_a_pattern_too() {
        for (text, awaited) in [
            (
                "#C see squares.rle\rx = 2, y = 2, rule = B36/S23\r2o$2o!\r",
                "population 4 │ B36/S23",
            ),
            ("bo$2bo$3o!", "population 5"),
            (".O.\n..O\nOOO\n", "population 5"),
            ("xq4_153", "population 5"),
            (
                "some words about the file notes.rle\rand quite a few more\r",
                "<pasted>:",
            ),
        ] {
            let mut terminal = Terminal::play("", "");
            terminal.press("\x1b", "Space run");
            terminal.press(text, awaited);
            assert_eq!(terminal.sandbox.files(), ["glider.rle"]);
        }
    }

    #[test]
    fn a_short_paste_that_comes_as_keys_neither_writes_nor_loses_work() {
        let mut terminal = Terminal::play("block", "");
        terminal.press("tqy", "not saved");
        terminal.press("n", "Space run");
        terminal.press("sketch.rle\r\r", ": ketch.rle");
        terminal.press("\x1b", "Space run");
        assert_eq!(terminal.sandbox.files(), ["glider.rle"]);

        let glider = terminal.sandbox.read("glider.rle");
        terminal.press("s", "Save");
        terminal.press("glider.rle\r\r", "That file exists");
        terminal.press("\x1b", "Space run");
        assert_eq!(terminal.sandbox.read("glider.rle"), glider);
    }

    #[test]
    fn a_selection_is_turned_moved_cut_and_pasted() {
        let mut terminal = Terminal::play("glider", "");
        terminal.press("Vrll\r", "");
        terminal.save_as("turned.rle", "saved");
        assert!(terminal.sandbox.read("turned.rle").contains("Pos=2,0"));
        assert!(terminal.sandbox.read("turned.rle").ends_with("o$obo$2o!\n"));
        terminal.press("Vd", "population 0");
        terminal.press("P\r", "population 5");
        terminal.press("jjjjvllja", "population 11");
        terminal.press("uu", "population 0");
        terminal.press("U", "population 5");
    }

    #[test]
    fn a_file_is_opened_and_the_rule_is_set() {
        let mut terminal = Terminal::play("block", "");
        std::fs::write(terminal.sandbox.path("row.rle"), "7o!").unwrap();
        terminal.press("Onone.rle\r", "cannot read none.rle");
        terminal.press(&format!("{}row.rle\r", "\x7f".repeat(8)), "population 7");
        terminal.press("RHighLife:T9,9\r", "B36/S23:T9,9");
        terminal.press("?", "3 or 6 live neighbours is born");
    }

    #[test]
    fn quitting_asks_only_while_edits_are_unsaved() {
        let mut terminal = Terminal::play("block", "");
        terminal.press("tq", "not saved");
        terminal.press("n", "Space run");
        terminal.press("q", "not saved");
        terminal.press("y", "");
        assert_eq!(terminal.ending(), "Success");

        let mut terminal = Terminal::play("block", "");
        terminal.press("tq", "not saved");
        terminal.save_as("out.rle", "saved generation");
        terminal.press("q", "");
        assert_eq!(terminal.ending(), "Success");

        let mut terminal = Terminal::play("", "");
        terminal.press("glider\r\r\rq", "");
        assert_eq!(terminal.ending(), "Success");
    }

    #[test]
    fn keys_answer_during_a_jump_that_could_never_end() {
        let mut terminal = Terminal::play("soup:30x30 --rule B2/S", "1");
        terminal.press("g1e15\r", "Working");
        assert!(!terminal.has_colour());
        terminal.press("?", "step back");
        terminal.press("q", "");
        assert_eq!(terminal.ending(), "Success");
    }

    #[test]
    fn a_tiny_window_is_survived_and_a_signal_restores_the_terminal() {
        let mut terminal = Terminal::play("glider --torus 9x9 --delay 1ms", "");
        terminal.wait_for("╱");
        terminal.resize(2, 2);
        terminal.press("pg", "");
        terminal.resize(3, 30);
        terminal.wait_for("Search: g");
        signal(terminal.child.process_id().unwrap(), "TERM");
        assert!(terminal.ending().starts_with("Terminated by Terminated"));
    }

    #[test]
    fn a_character_that_needs_altgr_is_typed() {
        let mut terminal = Terminal::play("block", "");
        // In the kitty keyboard protocol this is `^` with Control and Alt, which is how Windows
        // reports AltGr.
        terminal.press("g2\x1b[94;7u9\r", "generation 512 ");
    }

    #[test]
    fn on_a_terminal_frames_share_one_view() {
        let mut terminal = Terminal::start("render glider --ascii --frames 2 --every 4", "");
        terminal.wait_for(".O..\n..O.\nOOO.\n....\n\n....\n..O.\n...O\n.OOO");
    }
}
