use life_core::{Pattern, Rect, Topology};
use life_rle::{Document, Format, Reader, WriteError};

use crate::errors::assert_refused;
use crate::{cells, glider, read, universe, written};

#[test]
fn every_way_to_draw_a_glider_is_the_glider() {
    for text in [
        ".O\n..O\nOOO",
        "!Name: g\n.*.\n..*\n***\n",
        "\n\n.o\n! aside\n..o\nooo\n\n",
        ".O\n    ..O\n    OOO",
    ] {
        assert_eq!(cells(text), glider(), "{text:?}");
    }
}

#[test]
fn an_empty_line_is_a_row_even_under_the_comments() {
    assert_eq!(cells("!c\n\nO\n\nO").bounds(), Rect::new(0, 1, 1, 3));
}

#[test]
fn a_grid_centres_a_picture_with_its_dead_margins() {
    let document = read("O...\n....\n....\n....\n\n").with_topology(Topology::grid(4, 4).unwrap());
    assert_eq!(
        document.universe().unwrap().pattern().bounds(),
        Rect::new(-2, -2, 1, 1)
    );
}

#[test]
fn writing_gives_full_rows_and_keeps_the_text() {
    let document = read("#N Name\n#O Author\n#C Comment\nx = 0, y = 0\nbo2$obo!");
    assert_eq!(
        written(&document, Format::Plaintext),
        "!Name: Name\n!Author: Author\n!Comment\n.O.\n...\nO.O\n"
    );
    assert!(document.warnings(Format::Plaintext).is_empty());
}

#[test]
fn another_rule_or_grid_is_carried_in_a_comment() {
    for (rle, text) in [
        ("rule = B2/S\no!", "!Rule: B2/S\nO\n"),
        (
            "#CXRLE Pos=1,-1\nrule = B3/S23:T4,3\no!",
            "!Rule: B3/S23:T4,3\n...O\n....\n....\n",
        ),
        (
            "#CXRLE Pos=1,0\nrule = B3/S23:P4,0\no!",
            "!Rule: B3/S23:P4,0\n...O\n",
        ),
        ("rule = /2/256\nA.A!", "!Rule: /2/256\nO.O\n"),
        // These comments would be taken for the rule.
        ("#C B36/S23\no!", "!B36/S23\n!Rule: B3/S23\nO\n"),
        ("#C Rule: none\no!", "!Rule: none\n!Rule: B3/S23\nO\n"),
    ] {
        assert_eq!(written(&read(rle), Format::Plaintext), text);
        assert_eq!(read(rle).warnings(Format::Plaintext), []);
        assert_eq!(universe(text), universe(rle), "{text}");
        assert!(read(text).comments().eq(read(rle).comments()), "{text}");
    }
}

#[test]
fn a_rule_file_is_carried_too() {
    let rle = "x = 2, y = 1, rule = Maze\n2A!\n\n@RULE Maze\n\n@TABLE\nn_states:3\n\
        neighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    for format in [Format::Plaintext, Format::Life105, Format::Life106] {
        let copy = read(&written(&read(rle), format));
        assert_eq!(written(&copy, Format::Rle), rle, "{format}");
    }
}

#[test]
fn a_comment_that_is_just_a_rule_is_obeyed() {
    for (comment, rule) in [
        ("!b36/s23", "B36/S23"),
        ("!23/36", "B36/S23"),
        ("! b36s23", "B36/S23"),
        ("! HighLife", "B36/S23"),
        ("!Day and Night", "B3678/S34678"),
        ("!345/2/4", "345/2/4"),
        ("#C B2-a/S12", "B2-a/S12"),
        ("B36/S23", "B36/S23"),
        ("#B36S23", "B36/S23"),
        ("!Rule: Maze", "B3/S12345"),
        ("# rule = 23/36", "B36/S23"),
        ("Rule: High Life (B36/S23)", "B36/S23"),
        ("x = 3, y = 2, rule = B36/S23", "B36/S23"),
    ] {
        let document = read(&format!("{comment}\n.O.\nOOO\n"));
        assert_eq!(document.rule().to_string(), rule, "{comment}");
        assert_eq!(document.notes().count(), 0);
    }
    assert_eq!(
        universe("!Rule: WireWorld\nBAC\n"),
        universe("rule = WireWorld\nBAC!")
    );
    assert!(read("!HighLife\nOO\n").comments().eq(["HighLife"]));
    assert_refused("!Rule: Nonesuch\nOO\n", "1:8", "Nonesuch");
    let overruled = Reader::default().rule(Default::default());
    assert!(overruled.read(&b"!Rule: Nonesuch\nOO\n"[..]).is_ok());
}

#[test]
fn a_name_a_size_or_a_date_is_no_rule() {
    for comment in [
        "Replicator",
        "Maze",
        "SEEDS",
        "B60",
        "b3",
        "2x2",
        "1/2",
        "12/25/23",
        "97",
        "/",
        "Still life",
    ] {
        let document = read(&format!("! {comment}\nOO\nOO\n"));
        assert_eq!(document.rule().to_string(), "B3/S23", "{comment}");
        assert!(document.comments().eq([comment]));
    }
}

#[test]
fn a_board_written_as_a_board_keeps_its_size() {
    let after = |text: &str, generations, format| {
        let later = universe(text).after(generations).unwrap();
        written(&read(text).with_universe(later), format)
    };
    let blinker = "0,0,0,0\n1,1,1,0\n0,0,0,0\n0,0,0,0\n";
    assert_eq!(after(blinker, 0, Format::Csv), blinker);
    assert_eq!(
        after(blinker, 1, Format::Plaintext),
        ".O..\n.O..\n.O..\n....\n"
    );
    assert_eq!(after("O.\n.O\n", 1, Format::Plaintext), "..\n..\n");
    assert_eq!(after("OOO.\n", 1, Format::Plaintext), ".O..\n.O..\n.O..\n");
    // With no margins, or when the cells have left, it is the box around them.
    assert_eq!(after("OOO\n", 1, Format::Plaintext), "O\nO\nO\n");
    assert_eq!(
        after(".O..\n..O.\nOOO.\n", 400, Format::Plaintext),
        ".O.\n..O\nOOO\n"
    );
}

#[test]
fn a_board_on_a_grid_has_the_true_cells_under_b0() {
    let anti_life = |document: Document| {
        let document = document.with_rule("B0123478/S01234678".parse().unwrap());
        document.with_topology(Topology::torus(3, 3).unwrap())
    };
    for board in [
        read(".O.\n..O\nOOO\n"),
        read("[[0,1,0],[0,0,1],[1,1,1]]"),
        read("P1 3 3 010001111"),
        read("x,y\n0,-1\n1,0\n-1,1\n0,1\n1,1\n"),
        Document::framed(glider(), 3, 3),
    ] {
        let board = anti_life(board);
        assert_eq!(written(&board, Format::Csv), "0,1,0\n0,0,1\n1,1,1\n");
        // As in Golly, RLE has the cells that differ from the background.
        assert!(written(&board, Format::Rle).ends_with("\nobo$2o!\n"));
    }
    let runs = anti_life(read("bo$2bo$3o!"));
    assert_eq!(written(&runs, Format::Csv), "1,0,1\n1,1,0\n0,0,0\n");
}

#[test]
fn a_run_under_b0_goes_on_from_any_generation_that_was_written() {
    for grid in ["", ":T7,6", ":P7,6", ":T0,6"] {
        let start = universe(&format!("x = 3, y = 3, rule = B017/S1{grid}\nbo$2bo$3o!"));
        let shape = |cells: Pattern| cells.states(cells.bounds().unwrap());
        for format in [Format::Plaintext, Format::Life105, Format::Life106] {
            for generation in 0..4 {
                let text = written(&start.after(generation).unwrap().into(), format);
                assert_eq!(
                    shape(
                        universe(&text)
                            .after(5 - generation)
                            .unwrap()
                            .true_pattern()
                    ),
                    shape(start.after(5).unwrap().true_pattern()),
                    "{text}"
                );
            }
        }
    }
    let odd = read("#CXRLE Gen=1\nrule = B017/S1\no!");
    let refusal = odd.write(Format::Csv, Vec::new());
    assert!(matches!(refusal, Err(WriteError::LiveBackground(_))));
}
