//! A document does not replace the file that it was read from with less.

use life_rle::{Document, Format, Reader};

use crate::{read, written};

const FADE: &str = "x = 1, y = 1, rule = Fade\nA!\n@RULE Fade\n@TABLE\nn_states:3\n\
    neighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";

fn refusal(document: &Document, file: impl AsRef<[u8]>, format: Format) -> Option<String> {
    let outcome = document.check_replacing(format, || Ok(file.as_ref()));
    outcome.err().map(|error| error.to_string())
}

#[test]
fn each_loss_is_named() {
    let described = FADE.replace("@TABLE", "Cells fade.\n@TABLE");
    let followed = format!("{FADE}@ICONS\nXPM\n");
    for (file, format, loss) in [
        ("3o!\nx = 2, y = 1\n2o!", Format::Rle, "second pattern"),
        (
            "rule = B3/S23\no!\n@RULE Unused\n",
            Format::Rle,
            "rule file",
        ),
        (&described, Format::Rle, "rule file"),
        (&followed, Format::Macrocell, "rule file"),
        (
            "[code]o![/code][code]2o![/code]",
            Format::Rle,
            "second code block",
        ),
        ("Look:\n```\n2o!\n```\n", Format::Rle, "text around"),
        ("[code]2o![/code] by me", Format::Rle, "text around"),
        ("[M2]\n#FRAMES 2\n*$\n**$\n", Format::Macrocell, "timeline"),
        ("#MCell 4\n#SPEED 20\n#L A\n", Format::Rle, "MCell"),
        ("!One\nOO\n!Two\nOOO\n", Format::Plaintext, "parts its rows"),
        ("2o! Enjoy", Format::Life106, "comments"),
        ("Block\n1,1,1\n", Format::Csv, "title"),
        (",0,1,2\n0,1,1,1\n", Format::Csv, "columns"),
        ("row = [[1,1,1]]", Format::Rle, "names"),
        ("!Rule: B2/S\nOOO\n", Format::Csv, "rule"),
        ("rule = B3/S23:T3,1\n3o!", Format::Csv, "grid"),
        ("#CXRLE Gen=4\n2o!", Format::Life105, "generation"),
        ("#CXRLE Pos=4,0\n2o!", Format::Plaintext, "position"),
        ("4,5\n4,6\n", Format::Csv, "position"),
        ("OO.\nOO.\n", Format::Rle, "margins"),
        ("x = 9, y = 9\n2o!", Format::Rle, "margins"),
        ("bo$2bo$3o!", Format::Apgcode, "orientation"),
    ] {
        let message = refusal(&read(file), file, format).expect(file);
        assert!(message.contains(loss), "{file:?} gave {message}");
        assert_eq!(refusal(&read(file), "3o!", format), None, "{file:?}");
    }
    let latin_1 = b"#O Ren\xe9e\n2o!";
    let document = Reader::default().read(&latin_1[..]).unwrap();
    assert!(
        refusal(&document, latin_1, Format::Rle)
            .unwrap()
            .contains("UTF-8")
    );
}

#[test]
fn what_is_all_kept_may_be_replaced() {
    let as_macrocell = written(&read(FADE), Format::Macrocell);
    for (file, format) in [
        (
            "#CXRLE Pos=1,2 Gen=3\nTitle\nx = 9, y = 9, rule = B2/S\n2o! Enjoy",
            Format::Rle,
        ),
        ("x = 0, y = 0\n2o!", Format::Rle),
        ("x = 9, y = 9, rule = B3/S23:T9,9\n2o!", Format::Rle),
        ("```rle\n2o!\n```\n", Format::Rle),
        ("[code=text]2o![/code]\n", Format::Macrocell),
        ("> x = 2, y = 1\n> 2o!\n", Format::Plaintext),
        (FADE, Format::Rle),
        (&as_macrocell, Format::Macrocell),
        ("!Name: Block\n!Rule: B2/S\n...\n.OO\n", Format::Plaintext),
        ("0,0,0\n0,1,1\n", Format::Csv),
        ("#Life 1.06\n#R 23/36\n4 5\n", Format::Life106),
        ("xq4_153\n", Format::Apgcode),
    ] {
        assert_eq!(refusal(&read(file), file, format), None, "{file:?}");
    }
}

#[test]
fn a_document_that_is_made_from_others_protects_their_files() {
    let (named, plain) = ("#N Dot\no!", "2o!");
    let whole = Document::default().with_sources(&[read(named), read(plain)]);
    assert!(
        refusal(&whole, named, Format::Rle)
            .unwrap()
            .contains("title")
    );
    assert_eq!(refusal(&whole, plain, Format::Rle), None);
}

#[test]
fn the_size_in_a_header_does_not_keep_other_cells_from_being_saved() {
    let file = "x = 9, y = 9\n3o!";
    let later = read(file).universe().unwrap().next().unwrap();
    assert_eq!(
        refusal(&read(file).with_universe(later), file, Format::Rle),
        None
    );
}
