//! The flags for the size and the colours of a picture.

use life_app::draw::picture::{Color, Scale, Style};
use life_app::parse;

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureArgs {
    /// Enlarge or shrink the picture to at most this many pixels along the longer side [default:
    /// 800, with cells of at most 20 pixels]
    #[arg(long, value_name = "PIXELS", value_parser = longer_side)]
    size: Option<u32>,

    /// Make each cell this many pixels wide, instead of using --size
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..), conflicts_with = "size")]
    cell_size: Option<u32>,

    /// Draw lines between the cells [default when a cell has 6 pixels or more]
    #[arg(long, overrides_with = "no_grid_lines")]
    grid_lines: bool,

    /// Draw no lines between the cells
    #[arg(long)]
    no_grid_lines: bool,

    /// The colour of live cells, as in CSS: black, '#e11d48'. With more states, it is that of state 1
    /// [default: the rule's own, or #5eead4, which is darker on a light --background]
    #[arg(long, visible_alias = "colour", value_name = "COLOR", value_parser = parse::colour)]
    color: Option<Color>,

    /// The colour of dead cells, which may be transparent [default: the rule file's, or #0f172a, or
    /// white if --color is nearly black]
    #[arg(long, value_name = "COLOR", value_parser = parse::colour)]
    background: Option<Color>,

    /// The colour of the grid lines [default: close to the background]
    #[arg(long, alias = "line-colour", value_name = "COLOR", value_parser = parse::colour)]
    line_color: Option<Color>,

    /// Draw the cells of a hexagonal rule as hexagons
    #[arg(long, requires = "output")]
    pub hex: bool,

    /// Write the generation number below the cells
    #[arg(long, requires = "output")]
    caption: bool,
}

impl PictureArgs {
    pub fn style(&self) -> Style {
        let is_chosen = self.grid_lines || self.no_grid_lines;
        Style {
            scale: Scale::chosen(self.size, self.cell_size),
            grid_lines: is_chosen.then_some(self.grid_lines),
            colour: self.color,
            background: self.background,
            line_colour: self.line_color,
            is_hexagonal: self.hex,
            has_caption: self.caption,
        }
    }
}

fn longer_side(text: &str) -> Result<u32, &'static str> {
    let pixels = text.parse().ok().filter(|&pixels| pixels >= 8);
    pixels.ok_or("expected one number from 8 up, the pixels along the longer side")
}
