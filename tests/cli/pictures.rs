//! Each picture is decoded, and compared with the cells that it should show.

use std::fs::File;
use std::io::BufReader;

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life};

const COLOURS: &str = "--color red --background white --line-color blue";
const GLIDER: &str = ".....\n..O..\n...O.\n.OOO.\n.....\n";

struct Image {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Every `step`-th pixel each way from `first`: `O` for red, `.` for white, `+` for blue and
    /// `?` for others.
    fn sampled(&self, first: usize, step: usize) -> String {
        let symbol = |pixel: &[u8; 4]| match pixel {
            [255, 0, 0, 255] => 'O',
            [255, 255, 255, 255] => '.',
            [0, 0, 255, 255] => '+',
            _ => '?',
        };
        let rows = self.pixels.chunks(self.width).skip(first).step_by(step);
        rows.flat_map(|row| {
            row.iter()
                .skip(first)
                .step_by(step)
                .map(symbol)
                .chain(['\n'])
        })
        .collect()
    }
}

fn png(sandbox: &Sandbox, words: &str) -> Image {
    assert_eq!(sandbox.life(&format!("{words} out.png")), "");
    decoded(sandbox, "out.png")
}

fn decoded(sandbox: &Sandbox, name: &str) -> Image {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(sandbox.path(name)).unwrap()));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    Image {
        width,
        pixels: bytes.as_chunks().0.to_vec(),
    }
}

fn svg(sandbox: &Sandbox, words: &str) -> String {
    assert_eq!(sandbox.life(&format!("{words} out.svg")), "");
    sandbox.read("out.svg")
}

#[test]
fn a_png_has_the_cells_and_a_margin() {
    let image = png(&Sandbox::new(), &format!("render glider {COLOURS} -o"));
    assert_eq!((image.width, image.sampled(10, 20)), (101, GLIDER.into()));
}

#[test]
fn grid_lines_lie_between_the_cells() {
    let draw = |flag| {
        png(
            &Sandbox::new(),
            &format!("render glider --view 0,0,2,1 --cell-size 3 {flag} {COLOURS} -o"),
        )
    };
    assert_eq!(
        draw("--grid-lines").sampled(0, 1),
        "+++++++\n+..+OO+\n+..+OO+\n+++++++\n"
    );
    assert_eq!(draw("").sampled(0, 1), "...OOO\n".repeat(3));
}

#[test]
fn a_huge_pattern_is_shaded_by_density() {
    // A full square of 2^40 cells each way, and one cell as far again to its right.
    let full = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let file = format!(
        "[M2]\n{}\n{}",
        "********$".repeat(8),
        full.collect::<String>()
    );
    let sandbox = Sandbox::new().with("full.mc", file).with("dot.rle", "o!");
    let words =
        format!("render full.mc@0,0 dot.rle@2^41,0 --view 0,0,2^42,2^40 --size 8 {COLOURS} -o");
    assert_eq!(png(&sandbox, &words).sampled(0, 1), "OO..?...\nOO......\n");
}

#[test]
fn a_gif_loops_and_keeps_one_frame_around_all_generations() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.life(&format!(
            "render glider --frames 2 --every 4 --delay 250ms {COLOURS} -o out.gif"
        )),
        ""
    );
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options
        .read_info(File::open(sandbox.path("out.gif")).unwrap())
        .unwrap();
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!(frame.delay, 25);
        frames.push(
            Image {
                width: frame.width.into(),
                pixels: frame.buffer.as_chunks().0.to_vec(),
            }
            .sampled(10, 20),
        );
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    assert_eq!(
        frames,
        [
            "......\n..O...\n...O..\n.OOO..\n......\n......\n",
            "......\n......\n...O..\n....O.\n..OOO.\n......\n"
        ]
    );
}

#[test]
fn a_transparent_gif_has_no_solid_lines_or_shades() {
    let colours_of = |words: &str| {
        let sandbox = Sandbox::new();
        assert_eq!(
            sandbox.life(&format!(
                "render {words} --color red --background transparent -o out.gif"
            )),
            ""
        );
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options
            .read_info(File::open(sandbox.path("out.gif")).unwrap())
            .unwrap();
        let pixels = decoder
            .read_next_frame()
            .unwrap()
            .unwrap()
            .buffer
            .as_chunks::<4>()
            .0
            .to_vec();
        pixels
            .into_iter()
            .filter(|pixel| pixel[3] > 0)
            .collect::<Vec<_>>()
    };
    // Five cells of 20 pixels each way, less the line on their left and top.
    assert_eq!(colours_of("glider"), vec![[255, 0, 0, 255]; 5 * 19 * 19]);
    let shades = colours_of("soup:64x64 glider@1000,0 --size 40");
    assert!(
        shades.contains(&[255, 0, 0, 255]) && shades.iter().any(|&shade| shade != [255, 0, 0, 255])
    );
}

#[test]
fn a_large_svg_has_no_attribute_that_libxml2_would_refuse() {
    let text = svg(&Sandbox::new(), "render soup:1700x1700 --cell-size 1 -o");
    assert!(text.len() > 11_000_000);
    assert!(text.split('"').all(|attribute| attribute.len() < 1_000_000));
}

#[test]
fn characters_that_xml_forbids_are_left_out() {
    let sandbox = Sandbox::new().with("in.rle", "#N a\u{ffff}b\u{fffe}\n3o!");
    for words in ["render in.rle -o", "run in.rle --plot"] {
        roxmltree::Document::parse(&svg(&sandbox, words)).unwrap();
    }
}

#[test]
fn an_svg_has_the_cells_and_keeps_a_name_as_text() {
    let sandbox = Sandbox::new().with("in.rle", "#N </title><script>&\nbo$2bo$3o!");
    let text = svg(&sandbox, &format!("render in.rle {COLOURS} -o"));
    let tree = roxmltree::Document::parse(&text).unwrap();
    assert_eq!(
        tree.descendants()
            .find(|node| node.has_tag_name("title"))
            .unwrap()
            .text(),
        Some("</title><script>&")
    );
    let path = tree
        .descendants()
        .find(|node| node.attribute("fill") == Some("#ff0000"))
        .unwrap();
    let mut rows = ".....\n".repeat(5);
    for run in path.attribute("d").unwrap().split('M').skip(1) {
        let numbers: Vec<usize> = run
            .split([' ', 'h', 'v'])
            .take(3)
            .map(|number| number.parse().unwrap())
            .collect();
        let start = 6 * numbers[1] + numbers[0];
        rows.replace_range(start..start + numbers[2], &"O".repeat(numbers[2]));
    }
    assert_eq!(rows, GLIDER);
}

#[test]
fn a_plot_does_not_replace_the_picture_that_was_its_source() {
    let mut board = Vec::new();
    let mut writer = png::Encoder::new(&mut board, 5, 1).write_header().unwrap();
    writer.write_image_data(&[255, 0, 0, 0, 255]).unwrap();
    writer.finish().unwrap();
    let sandbox = Sandbox::new().with("board.png", &board);
    let transcript = sandbox.life("run board.png -g 4 --plot board.png");
    assert_fails(&transcript, 1, "would lose");
    assert_eq!(std::fs::read(sandbox.path("board.png")).unwrap(), board);
}

#[test]
fn a_plot_has_labelled_axes_and_a_point_for_each_generation() {
    let sandbox = Sandbox::new().with("in.rle", "#N <b>\n2o$o$3bo$2b2o!");
    let text = svg(&sandbox, "run in.rle -g 4 --plot");
    let tree = roxmltree::Document::parse(&text).unwrap();
    let words: Vec<&str> = tree
        .descendants()
        .filter_map(|node| node.text())
        .map(str::trim)
        .collect();
    assert!(
        ["<b>", "generation", "population"]
            .iter()
            .all(|word| words.contains(word)),
        "{words:?}"
    );

    let line = tree
        .descendants()
        .find(|node| node.attribute("stroke-width") == Some("2"))
        .unwrap();
    let points = line.attribute("points").unwrap().split_whitespace();
    let heights: Vec<u32> = points
        .map(|point| point.split_once(',').unwrap().1.parse().unwrap())
        .collect();
    // A beacon has 6 cells and then 8, and y grows downward.
    assert_eq!(
        heights,
        [heights[0], heights[1], heights[0], heights[1], heights[0]]
    );
    assert!(heights[0] > heights[1]);
    assert!(
        png(&sandbox, "run in.rle -g 1e12 --plot")
            .pixels
            .contains(&[13, 148, 136, 255])
    );
}

#[test]
fn pictures_that_cannot_be_made_are_refused() {
    for (words, status, cause) in [
        ("render glider -o a.jpg", 2, ".png, .svg or .gif"),
        ("render glider --frames 2 -o a.png", 2, "only a .gif"),
        ("render glider --color blurple -o a.png", 2, "--color"),
        ("run glider --plot a.gif", 2, ".png or .svg"),
        ("render glider --cell-size 9999 -o a.png", 1, "10^8 pixels"),
        (
            "render glider --frames 1e9 -o a.gif",
            1,
            "up to 100000 frames",
        ),
        (
            "render glider --view 0,0,70000,1 --cell-size 1 -o a.gif",
            1,
            "65535",
        ),
    ] {
        assert_fails(&life(words), status, cause);
    }
}

#[test]
fn numbered_frames_have_one_size_and_their_own_captions() {
    let sandbox = Sandbox::new();
    let words = "render block -g 8 --frames 3 --every 2 --size 400 --caption";
    assert_eq!(
        sandbox.life(&format!("{words} {COLOURS} -o f{{gen}}.png")),
        ""
    );
    let frames = [8, 10, 12].map(|generation| decoded(&sandbox, &format!("f{generation}.png")));
    let width = frames[0].width;
    let height = frames[0].pixels.len() / width;
    assert!(width < height && (380..=400).contains(&height));
    for [one, next] in frames.array_windows() {
        let [(cells, caption), (next_cells, next_caption)] =
            [one, next].map(|frame| frame.pixels.split_at(width * width));
        assert!(cells == next_cells && caption.len() == next_caption.len());
        assert!(caption != next_caption);
    }
    assert!(svg(&sandbox, "render block -g 8 --caption -o").contains("Generation 8"));
}

#[test]
fn an_image_is_a_board_whose_dark_pixels_are_alive() {
    let sandbox = Sandbox::new().with("in.pbm", b"P4\n# A glider\n3 3\n\x40\x20\xe0");
    assert_eq!(sandbox.life("render in.pbm"), ".O.\n..O\nOOO\n");
    for background in ["white", "transparent"] {
        let colours = format!("--color black --background {background}");
        sandbox.life(&format!("render glider --cell-size 1 {colours} -o in.png"));
        assert_eq!(sandbox.life("convert in.png --to cells"), GLIDER);
    }
    assert_fails(&sandbox.life("render in.png -o in.png"), 1, "its pixels");

    let whole = std::fs::read(sandbox.path("in.png")).unwrap();
    let sandbox = sandbox
        .with("cut.png", &whole[..whole.len() - 20])
        .with("cut.pbm", "P4 9 9 a");
    assert_fails(&sandbox.life("run cut.png"), 1, "cut off");
    assert_fails(&sandbox.life("run cut.pbm"), 1, "cut off");
}

#[test]
fn json_and_lists_are_read_back() {
    let sandbox = Sandbox::new();
    assert_eq!(
        life("convert glider --to json"),
        "[[0,1,0],\n [0,0,1],\n [1,1,1]]\n"
    );
    assert_eq!(
        life("convert block@-1,5 --to list"),
        "x,y\n-1,5\n0,5\n-1,6\n0,6\n"
    );
    for rle in ["!", "o!", "3o!", "o$o$o!", "2o$2o!", "o$bo!", "bo$2bo$3o!"] {
        for format in ["json", "list"] {
            let text = sandbox.pipe(rle, &format!("convert - --to {format} -q"));
            let read = sandbox.pipe(&text, &format!("render --from {format}"));
            assert_eq!(read, sandbox.pipe(rle, "render"), "{text}");
        }
    }
    sandbox.life("convert wireworld-clock clock.json -q");
    assert_eq!(
        sandbox.life("diff clock.json wireworld-clock --rule WireWorld --up-to shift -q"),
        ""
    );
}

#[test]
fn a_picture_that_would_be_read_as_other_cells_is_refused() {
    let sandbox = Sandbox::new();
    let dark_on_light = "--color black --background white";
    for words in [
        "glider".into(),
        "glider --cell-size 1".into(),
        format!("glider {dark_on_light}"),
        format!("glider --cell-size 1 --caption {dark_on_light}"),
        format!("soup:64x64 --size 16 {dark_on_light}"),
    ] {
        assert_eq!(sandbox.life(&format!("render {words} -o in.png")), "");
        assert_fails(&sandbox.life("identify in.png"), 1, "not its cells");
    }
}

#[test]
fn dark_cells_get_a_white_background_unless_another_is_chosen() {
    let words = "render block --cell-size 1 --view -1,0,3,1 --color black";
    let corner = |flags| png(&Sandbox::new(), &format!("{words} {flags} -o")).pixels[0];
    assert_eq!(corner(""), [255, 255, 255, 255]);
    assert_eq!(corner("--background navy"), [0, 0, 128, 255]);
}

#[test]
fn a_light_background_gets_dark_cells_unless_a_colour_is_chosen() {
    let words = "render block --cell-size 1 --background white -o";
    assert_eq!(
        png(&Sandbox::new(), words).pixels.iter().min(),
        Some(&[15, 118, 110, 255])
    );
}
