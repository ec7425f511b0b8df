use life_core::Rule;
use serde_json::{Value, json};

use super::*;

/// A lone cell goes to state `next`.
fn fade(name: &str, next: u8) -> String {
    let table = "n_states:5\nneighborhood:vonNeumann\nsymmetries:none";
    format!("@RULE {name}\n@TABLE\n{table}\n1,0,0,0,0,{next}\n")
}

fn tab_with(start: Document) -> Tab {
    let settings = Settings {
        start,
        options: Options::default(),
        memory: 1 << 30,
    };
    Tab::new(settings).unwrap()
}

fn tab(rle: &str) -> Tab {
    tab_with(rle.parse().unwrap())
}

/// Gives the replies, as text.
fn send(tab: &mut Tab, action: Value, body: &str) -> Vec<String> {
    tab.receive(format!("{action}\n{body}").as_bytes());
    let replies = tab.take_replies().into_iter();
    replies
        .map(|reply| String::from_utf8_lossy(&reply.into_bytes()).into())
        .collect()
}

fn open(tab: &mut Tab, name: &str, file: &str) -> String {
    send(tab, json!({"do": "openFile", "name": name}), file).concat()
}

/// The state of a lone cell, one generation on.
fn next_state(tab: &Tab) -> usize {
    let next = tab.game.universe().next().unwrap();
    next.pattern().population_by_state().len()
}

#[test]
fn a_server_that_restarts_with_the_same_box_of_cells_shows_the_new_ones() {
    let wire = |cells| format!("x = 6, y = 1, rule = WireWorld\n{cells}!");
    let dot = |next| format!("x = 1, y = 1, rule = Fade\nA!\n{}", fade("Fade", next));
    for (first, second) in [(wire("BA4C"), wire("4CAB")), (dot(2), dot(3))] {
        let replies = send(
            &mut tab(&first),
            json!({"do": "resize", "size": [99, 99]}),
            "",
        );
        let kept = replies
            .iter()
            .find(|reply| reply.contains(r#""kind":"keep""#));
        let (_, work) = kept.unwrap().split_once('\n').unwrap();

        let mut restarted = tab(&second);
        send(
            &mut restarted,
            json!({"do": "resume", "asCopy": false}),
            work,
        );
        assert_eq!(restarted.game.universe(), tab(&second).game.universe());
    }
}

#[test]
fn an_edited_rule_file_takes_the_place_of_the_one_in_force() {
    let mut tab = tab(&format!(
        "x = 1, y = 1, rule = Fade\nA!\n{}",
        fade("Fade", 2)
    ));
    open(&mut tab, "Fade.rule", &fade("Fade", 3));
    assert_eq!(next_state(&tab), 3);
}

#[test]
fn a_rule_is_known_by_the_name_of_its_file_too() {
    let mut tab = tab("o!");
    open(&mut tab, "Foo.rule", &fade("Bar", 4));
    open(&mut tab, "dot.rle", "x = 1, y = 1, rule = Foo\nA!");
    assert_eq!(next_state(&tab), 4);
}

#[test]
fn an_unknown_rule_comes_with_advice() {
    let replies = send(&mut tab("o!"), json!({"do": "rule", "text": "Mine"}), "");
    assert!(replies[0].contains("open that"), "{replies:?}");
}

#[test]
fn marks_are_pasted_onto_a_history_board() {
    let history = Rule::default().with_history().unwrap();
    let mut tab = tab_with("o!".parse::<Document>().unwrap().with_rule(history));
    send(
        &mut tab,
        json!({"do": "paste"}),
        "x = 2, y = 1, rule = LifeHistory\nAB!",
    );
    send(&mut tab, json!({"do": "placeAt", "text": "5,5"}), "");
    let counts = tab.game.universe().pattern().population_by_state();
    assert_eq!(counts, [2.into(), 1.into()]);
}

#[test]
fn advice_names_the_pages_controls_and_no_flag() {
    let rule_file = open(&mut tab("o!"), "mine.txt", "@RULE Mine\n");
    assert!(
        rule_file.contains("ends in .rule") && !rule_file.contains("--"),
        "{rule_file}"
    );
    let ambiguous = open(&mut tab("o!"), "in.txt", "0,1\n1,0\n1,1\n");
    assert!(
        ambiguous.contains(r#""readings":["csv","list"]"#),
        "{ambiguous}"
    );
}

#[test]
fn a_line_that_an_error_quotes_is_not_reworded() {
    let reply = open(
        &mut tab("o!"),
        "in.rle",
        "x = 1, y = 1\n? give `--from list`",
    );
    assert!(
        reply.contains("give `--from list`") && reply.contains(r#""readings":[]"#),
        "{reply}"
    );
}

fn stored_by(release: &str, name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stored");
    std::fs::read_to_string(format!("{folder}/{release}/{name}")).unwrap()
}

#[test]
fn a_link_and_kept_work_from_0_3_0_open() {
    let stored = |name| stored_by("0.3.0", name);
    let start = tab("x = 5, y = 3, rule = LifeHistory\n4.F$ACA.F$4.F!");
    let start = start.game.universe();
    let next = start.next().unwrap();

    let mut linked = tab("o!");
    send(&mut linked, json!({"do": "openLink"}), &stored("link.txt"));
    assert_eq!(linked.game.universe(), &next);

    let mut tab = tab("!");
    send(
        &mut tab,
        json!({"do": "resume", "asCopy": false}),
        &stored("kept-work.json"),
    );
    assert_eq!(tab.game.universe(), &next);
    send(&mut tab, json!({"do": "reset"}), "");
    assert_eq!(tab.game.universe(), start);
    // The work has a rule file that its board does not use.
    open(&mut tab, "in.rle", "x = 1, y = 1, rule = Drift\nB!");
    assert_eq!(tab.game.universe().rule().colour_of(2), Some([250, 0, 10]));
}

#[test]
fn a_link_and_kept_work_from_0_2_0_open() {
    let stored = |name| stored_by("0.2.0", name);
    let start = tab(&stored("drift.rle")).game.universe().clone();
    let next = start.next().unwrap();

    let mut tab = tab("o!");
    send(&mut tab, json!({"do": "openLink"}), &stored("link.txt"));
    assert_eq!(tab.game.universe(), &next);
    send(
        &mut tab,
        json!({"do": "openKept"}),
        &stored("kept-work.json"),
    );
    assert_eq!(tab.game.universe(), &next);
    send(&mut tab, json!({"do": "reset"}), "");
    assert_eq!(tab.game.universe(), &start);
}

/// A tab whose page is ready for work to keep.
fn shown_tab(rle: &str) -> Tab {
    let mut tab = tab(rle);
    send(&mut tab, json!({"do": "resize", "size": [99, 99]}), "");
    tab
}

fn step(tab: &mut Tab) {
    tab.game.step();
    tab.tick();
    let mut task = tab.game.take_task().unwrap();
    loop {
        if let std::task::Poll::Ready(outcome) = task.poll() {
            return tab.game.finish(outcome);
        }
    }
}

/// Waits until the tab has nothing more to keep, and gives the replies up to then.
fn settle(tab: &mut Tab) -> Vec<String> {
    let mut replies = Vec::new();
    while let Some(wait) = tab.keeper.time_to_wait(&tab.game) {
        std::thread::sleep(wait);
        replies.extend(send(tab, json!({"do": "ready"}), ""));
    }
    replies
}

#[test]
fn the_kept_past_follows_edits_undo_and_reset() {
    let mut tab = shown_tab("x = 2, y = 2, rule = B/S012345678\n2o$2o!");
    let toggle = |x: u32| json!({"do": "toggle", "at": [x, 2]});
    let [undo, redo, reset] = ["undo", "redo", "reset"].map(|action| json!({"do": action}));
    let rule = json!({"do": "rule", "text": "B8/S012345678"});
    let actions = [
        toggle(2),
        toggle(20),
        undo.clone(),
        toggle(40),
        rule,
        reset,
        undo.clone(),
        redo,
        undo,
        toggle(60),
    ];
    for action in actions {
        tab.receive(action.to_string().as_bytes());
        step(&mut tab);
        let replies = settle(&mut tab);
        let kept = replies
            .iter()
            .rfind(|reply| reply.contains(r#""kind":"keep""#));
        let mut reloaded = self::tab("b!");
        let resume = json!({"do": "resume", "asCopy": false});
        send(
            &mut reloaded,
            resume,
            kept.unwrap().split_once('\n').unwrap().1,
        );
        assert!(reloaded.game.past().eq(tab.game.past()), "{action}");
        assert_eq!(reloaded.game.universe(), tab.game.universe());
    }
}

#[test]
fn an_edit_is_unkept_until_it_is_sent_even_while_the_game_runs() {
    let mut tab = shown_tab("2o$2o!");
    tab.game.run();
    tab.receive(br#"{"do":"toggle","at":[2,2]}"#);
    assert!(tab.keeper.unkept(&tab.game) == Unkept::Edits);
    assert!(settle(&mut tab).concat().contains(r#""population":"5""#));
    assert!(tab.keeper.unkept(&tab.game) == Unkept::Nothing);
    step(&mut tab);
    assert!(tab.keeper.unkept(&tab.game) == Unkept::Generations);
}

#[test]
fn a_board_is_kept_before_another_takes_its_place() {
    for replacing in [r#"{"do":"clear"}"#, "{\"do\":\"openLink\"}\npulsar"] {
        let mut tab = shown_tab("2o$2o!");
        tab.receive(br#"{"do":"toggle","at":[2,2]}"#);
        tab.receive(replacing.as_bytes());
        assert!(settle(&mut tab).concat().contains(r#""population":"5""#));
    }
}

#[test]
fn a_copy_pastes_back_as_it_was_on_a_cleared_grid() {
    for rule in ["B36/S23:T9,9", "B0/S8:T9,9", "W45:T9,1", "LifeSuper:P9,9"] {
        let mut tab = tab(&format!("x = 3, y = 1, rule = {rule}\nobo!"));
        let start = tab.game.universe().clone();
        tab.game.select_all();
        let copy = tab.game.copy().unwrap();
        let (_, cells_alone) = copy.split_once('\n').unwrap();
        for text in [&copy, cells_alone] {
            tab.game.clear();
            send(&mut tab, json!({"do": "paste"}), text);
            assert_eq!(tab.game.universe(), &start, "{rule}: {text}");
        }
    }
}

#[test]
fn a_file_that_names_no_rule_takes_the_one_that_was_chosen_for_a_blank_board() {
    let mut tab = tab("x = 0, y = 0, rule = WireWorld\n!");
    open(&mut tab, "wire.csv", "2,1,3,3,3");
    assert_eq!(tab.game.universe().rule().to_string(), "WireWorld");
    open(&mut tab, "block.cells", "OO\nOO");
    assert_eq!(tab.game.universe().rule(), &Rule::default());
}

#[test]
fn each_board_of_the_grids_size_keeps_the_rule_as_well_as_the_grid() {
    let mut tab = tab("x = 0, y = 0, rule = B36/S23:T3,2\n!");
    let rule_after = |tab: &mut Tab, file| {
        open(tab, "board.txt", file);
        tab.game.universe().rule().to_string()
    };
    assert_eq!(rule_after(&mut tab, "##.\n##."), "B36/S23");
    assert_eq!(rule_after(&mut tab, ".##\n.##"), "B36/S23");
    assert_eq!(rule_after(&mut tab, "x = 3, y = 2\n3o$o!"), "B3/S23");
}

#[test]
fn a_rule_that_a_pattern_carries_does_not_take_the_name_of_one_that_was_opened() {
    let mut tab = tab("o!");
    let dot = "x = 1, y = 1, rule = Fade\nA!\n";
    open(&mut tab, "Fade.rule", &fade("Fade", 2));
    open(&mut tab, "theirs.rle", &format!("{dot}{}", fade("Fade", 3)));
    assert_eq!(next_state(&tab), 3);
    open(&mut tab, "mine.rle", dot);
    assert_eq!(next_state(&tab), 2);
}

#[test]
fn a_library_pattern_keeps_the_grid_of_a_blank_board_if_it_fits() {
    for (id, is_kept) in [("glider", true), ("gosper-glider-gun", false)] {
        let mut tab = tab("x = 0, y = 0, rule = B3/S23:T20,20\n!");
        send(&mut tab, json!({"do": "openBuiltIn", "id": id}), "");
        assert!(!tab.game.is_blank());
        assert_eq!(tab.game.universe().topology().area().is_some(), is_kept);
    }
}
