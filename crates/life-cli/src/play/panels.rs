//! All that is drawn around and over the cells.

use life_app::draw::terminal::{self, Screen};
use life_app::game::{Game, Progress};
use life_app::library::{self, Entry};
use life_app::rule_words;
use life_core::Topology;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, Clear, List, ListState, Padding, Paragraph, Wrap};

use super::app::{App, Mode, Question};
use super::colour::tint;
use super::{board, keys};

/// The areas of the cells, the status and the hints.
pub fn split(screen: Rect) -> [Rect; 3] {
    let hints = u16::from(screen.height > 2);
    Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(1),
        Constraint::Length(hints),
    ])
    .areas(screen)
}

pub fn draw(app: &mut App, frame: &mut Frame) {
    let [cells, status_line, hint_line] = split(frame.area());
    app.game.resize(board::size_in_pixels(cells));
    board::draw(app, cells, frame.buffer_mut());
    frame.render_widget(
        Line::from(status(&app.game, status_line.width)).reversed(),
        status_line,
    );

    let (hint, is_typed_into) = hint(app, hint_line.width);
    // The end of a long answer is what is being typed.
    let hidden = if is_typed_into {
        (hint.width() as u16 + 1).saturating_sub(hint_line.width)
    } else {
        0
    };
    if is_typed_into {
        frame.set_cursor_position((
            hint.width() as u16 - hidden.min(hint.width() as u16),
            hint_line.y,
        ));
    }
    frame.render_widget(Paragraph::new(hint).scroll((0, hidden)), hint_line);
    match &mut app.mode {
        Mode::Help { hidden_lines } => draw_help(frame, cells, &app.game, hidden_lines),
        Mode::Picking { query, selected } => draw_picker(frame, cells, query, *selected),
        _ => {}
    }
    if let Some(message) = &app.message {
        draw_message(frame, cells, message);
    }
}

/// A part that does not fit is left out whole, since a number that is cut short would be wrong.
fn status(game: &Game, width: u16) -> String {
    let universe = game.universe();
    let grid = Some(universe.topology()).filter(|&grid| grid != Topology::default());
    let rule = format!(
        "{}{}",
        universe.rule(),
        grid.map_or(String::new(), |grid| format!(":{grid}"))
    );
    let speed = if game.is_running() {
        game.speed().to_string()
    } else {
        format!("paused, {}", game.speed())
    };
    let parts = [
        Some(format!("generation {}", universe.generation())),
        Some(format!("population {}", game.population())),
        game.ending(),
        Some(console::truncate_str(&rule, 30, "…").into_owned()),
        Some(speed),
        (universe.rule().states() > 2).then(|| format!("pen {}", game.pen())),
        game.follows().then(|| "following".into()),
        (game.viewport.zoom() > 0).then(|| match game.viewport.zoom() {
            zoom @ ..=12 => format!("1:{}", 1 << zoom),
            zoom => format!("1:2^{zoom}"),
        }),
    ];
    parts
        .into_iter()
        .flatten()
        .fold(String::new(), |line, part| {
            let longer = if line.is_empty() {
                format!(" {part}")
            } else {
                format!("{line} │ {part}")
            };
            if longer.chars().count() <= width.into() {
                longer
            } else {
                line
            }
        })
}

/// The last line, and whether typing goes to its end.
fn hint(app: &App, width: u16) -> (Line<'static>, bool) {
    let game = &app.game;
    let [x, y] = app.cursor;
    let hint = match (&app.mode, game.progress()) {
        (Mode::Asking { question, answer }, _) => {
            let question = match question {
                Question::Generation => "Go to generation (such as 500 or 1e12):",
                Question::Rule => "Rule (such as HighLife, B36/S23 or B3/S23:T80,50):",
                Question::Open => "Open the file:",
                Question::Save => "Save as (such as out.rle):",
                Question::Replace => "That file exists. Enter replaces",
            };
            return (format!(" {question} {answer}").into(), true);
        }
        (Mode::Picking { query, .. }, _) => return (format!(" Search: {query}").into(), true),
        (Mode::Placing, _) => {
            format!("Enter place   arrows move   r turn   f flip   Esc cancel   ({x},{y})")
        }
        (Mode::Selecting { anchor }, _) => {
            let first = if anchor.is_some() {
                "m move"
            } else {
                "arrows move"
            };
            format!("{first}  c copy  d cut  e erase  a fill  n noise  r turn  f F flip  Esc")
        }
        (Mode::Quitting, _) => {
            "Your edits are not saved.   y quit anyway   s save   Esc go on".into()
        }
        (Mode::Help { .. }, _) => "↑↓ scroll   Any other key closes this".into(),
        (_, Some(Progress { generation, target })) => {
            format!("Working: generation {generation} of {target}   Esc stop")
        }
        _ if game.is_finding_parent() => "Looking for a parent…   Esc stop".into(),
        _ if game.is_identifying() => "Identifying…   Esc stop".into(),
        _ if game.is_out_of_view() => {
            "The pattern is out of view:   f fit   o follow   r reset   ? keys".into()
        }
        _ if game.is_running() => {
            "Space pause   + faster   - slower   f fit   o follow   ? keys   q quit".into()
        }
        _ => format!("Space run   Enter step   p patterns   t toggle ({x},{y})   ? keys   q quit"),
    };
    (format!(" {}", shortened(&hint, width)).into(), false)
}

/// Leaves out keys until `hint` fits. The first stays, and so do the last two, which lead to the rest.
fn shortened(hint: &str, width: u16) -> String {
    const GAP: &str = "   ";
    let mut parts: Vec<&str> = hint.split(GAP).collect();
    while parts.len() > 3 && parts.join(GAP).chars().count() >= width.into() {
        parts.remove(parts.len() - 3);
    }
    parts.join(GAP)
}

/// Draws a frame in the middle of `area`, and returns the room inside it.
fn window(frame: &mut Frame, area: Rect, [width, height]: [u16; 2], block: Block) -> Rect {
    let area = area.centered(Constraint::Max(width), Constraint::Max(height));
    let block = block.padding(Padding::horizontal(1));
    let inside = block.inner(area);
    frame.render_widget(Clear, area);
    frame.render_widget(block, area);
    inside
}

fn draw_help(frame: &mut Frame, area: Rect, game: &Game, hidden_lines: &mut u16) {
    let keys = keys::HELP
        .iter()
        .map(|&(keys, action)| Line::from(vec![format!("{keys:20}").bold(), action.into()]));
    let rules = [String::new()]
        .into_iter()
        .chain(rule_words::explain(game.universe().rule()));
    let text: Text = keys.chain(rules.map(Line::from)).collect();
    let size = [text.width() as u16 + 4, text.height() as u16 + 2];
    let excess = size[1].saturating_sub(area.height);
    *hidden_lines = excess.min(*hidden_lines);
    let more = if *hidden_lines < excess {
        " ↓ more "
    } else {
        ""
    };
    let block = Block::bordered().title(" Keys ").title_bottom(more);
    let inside = window(frame, area, size, block);
    frame.render_widget(Paragraph::new(text).scroll((*hidden_lines, 0)), inside);
}

/// A message can be longer than a line, so it lies over the foot of the cells.
fn draw_message(frame: &mut Frame, area: Rect, message: &str) {
    let lines = (message.len() + 16)
        .div_ceil(usize::from(area.width).max(1))
        .min(area.height.into()) as u16;
    let area = Rect {
        y: area.bottom() - lines,
        height: lines,
        ..area
    };
    frame.render_widget(Clear, area);
    frame.render_widget(
        Paragraph::new(format!(" {message}"))
            .style(tint(Color::Yellow).bold())
            .wrap(Wrap { trim: false }),
        area,
    );
}

fn draw_picker(frame: &mut Frame, area: Rect, query: &str, selected: usize) {
    let block = Block::bordered()
        .title(" Pick a pattern ")
        .title_bottom(" ↑↓ choose   Enter pick   type to search   Esc close ");
    let inside = window(frame, area, [100, 32], block);
    let [names, preview] = Layout::horizontal([Constraint::Max(28), Constraint::Fill(1)])
        .spacing(2)
        .areas(inside);
    let entries = library::search_loosely(query);
    let list = List::new(entries.iter().map(|entry| entry.name()))
        .highlight_style(Style::new().reversed());
    frame.render_stateful_widget(
        list,
        names,
        &mut ListState::default().with_selected(Some(selected)),
    );
    match entries.get(selected) {
        Some(entry) => draw_preview(frame, preview, entry),
        None => frame.render_widget("Nothing matches.", names),
    }
}

fn draw_preview(frame: &mut Frame, area: Rect, entry: &Entry) {
    let [words, picture] =
        Layout::vertical([Constraint::Length(6), Constraint::Fill(1)]).areas(area);
    let credit = entry.document().author().unwrap_or_default();
    let text = vec![
        Line::from(entry.kind().bold()),
        credit.dim().into(),
        entry.story().into(),
    ];
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), words);
    let thumbnail = terminal::thumbnail(
        &entry.pattern(),
        Screen {
            columns: picture.width,
            lines: picture.height,
        },
    );
    frame.render_widget(Text::styled(thumbnail, tint(Color::Cyan)), picture);
}
