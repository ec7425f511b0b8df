//! A chart of population against generation.

use std::io::{self, Write};
use std::ops::Range;

use life_core::{Population, Simulation};
use plotters::coord::Shift;
use plotters::prelude::*;

use super::svg::title_from;
use crate::{Error, Result};

const WIDTH: u32 = 900;
const HEIGHT: u32 = 500;
/// More points than this could not be told apart.
const MOST_POINTS: u128 = 2000;
const LONGEST_TITLE: usize = 70;
const INK: RGBColor = RGBColor(13, 148, 136);
const FONT: &str = "sans-serif";

pub struct Chart {
    title: String,
    generations: Range<u128>,
    points: Vec<Point>,
}

struct Point {
    generation: u128,
    population: Population,
}

impl Chart {
    pub fn new(generations: Range<u128>, name: Option<&str>) -> Self {
        let title = title_from(name.unwrap_or("Population"), LONGEST_TITLE);
        Self {
            title,
            generations,
            points: Vec::new(),
        }
    }

    /// The generations from one point to the next. HashLife is quickest with a power of two.
    pub fn stride(&self) -> u128 {
        (self.generations.end - self.generations.start)
            .div_ceil(MOST_POINTS)
            .next_power_of_two()
    }

    /// Adds a point, unless the last is too near.
    pub fn sample(&mut self, simulation: &Simulation) -> std::result::Result<(), life_core::Error> {
        let generation = simulation.generation();
        let is_due = self
            .points
            .last()
            .is_none_or(|last| generation - last.generation >= self.stride());
        if is_due || generation == self.generations.end {
            self.points.push(Point {
                generation,
                population: simulation.population()?,
            });
        }
        Ok(())
    }

    pub fn write_csv(&self, output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "generation,population")?;
        for point in &self.points {
            writeln!(output, "{},{}", point.generation, point.population)?;
        }
        Ok(())
    }

    pub fn write_svg(&self, output: &mut dyn Write) -> Result<()> {
        let mut text = String::new();
        self.draw(
            SVGBackend::with_string(&mut text, (WIDTH, HEIGHT)).into_drawing_area(),
            2,
        )?;
        Ok(output.write_all(text.as_bytes())?)
    }

    pub fn write_png(&self, output: &mut dyn Write) -> Result<()> {
        let mut pixels = vec![0; (3 * WIDTH * HEIGHT) as usize];
        // In a bitmap, a thicker line has gaps at its sharp turns.
        self.draw(
            BitMapBackend::with_buffer(&mut pixels, (WIDTH, HEIGHT)).into_drawing_area(),
            1,
        )?;
        let mut encoder = png::Encoder::new(output, WIDTH, HEIGHT);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        Ok(writer.finish()?)
    }

    fn draw<B: DrawingBackend>(&self, area: DrawingArea<B, Shift>, thickness: u32) -> Result<()> {
        // The font is built in, so that a chart looks the same on a machine that has none.
        plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
            .map_err(|_| Error::Encoding("the built-in font cannot be read".into()))?;
        self.draw_with_font(area, thickness)
            .map_err(|error| Error::Encoding(error.to_string()))
    }

    fn draw_with_font<B: DrawingBackend>(
        &self,
        area: DrawingArea<B, Shift>,
        thickness: u32,
    ) -> std::result::Result<(), DrawingAreaErrorKind<B::ErrorType>> {
        // Far from 0, a float cannot tell near generations apart, so the axis then counts from the
        // first.
        let Range { start, end } = self.generations;
        let is_far = start >= 1_000_000 && start > (end - start).saturating_mul(1000);
        let origin = if is_far { start } else { 0 };
        let axis = if is_far {
            format!("generations after {origin}")
        } else {
            "generation".into()
        };
        let plotted = |at: &Point| ((at.generation - origin) as f64, at.population.to_f64());
        let points = self.points.iter().map(plotted);
        let highest = points
            .clone()
            .map(|(_, population)| population)
            .fold(1.0, f64::max);

        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(&self.title, (FONT, 24))
            .margin(16)
            .margin_right(40)
            .x_label_area_size(50)
            .y_label_area_size(90)
            .build_cartesian_2d(
                (start - origin) as f64..(end.max(start + 1) - origin) as f64,
                0.0..1.05 * highest,
            )?;
        chart
            .configure_mesh()
            .x_desc(axis)
            .y_desc("population")
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .label_style((FONT, 15))
            .axis_desc_style((FONT, 18))
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .draw()?;
        chart.draw_series(LineSeries::new(points, INK.stroke_width(thickness)))?;
        area.present()
    }
}

/// Generations and populations are whole, so a mark between two gets no label.
fn label(&number: &f64) -> String {
    match number {
        1e7.. => format!("{number:.4e}")
            .parse()
            .map_or(String::new(), |rounded: f64| format!("{rounded:e}")),
        _ if (number - number.round()).abs() > 1e-6 => String::new(),
        _ => format!("{number:.0}"),
    }
}
