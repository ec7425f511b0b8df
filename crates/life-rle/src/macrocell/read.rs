use life_core::Pattern;

use super::nodes::Nodes;
use super::{NUMBERING, has_two_numberings};
use crate::error::Fault;
use crate::input::Input;
use crate::parsers;
use crate::rule_comment::RULE_FILE_TAG;
use crate::settings::Settings;
use crate::signatures::MACROCELL;
use crate::states::States;
use crate::{Document, ReadError, text};

pub fn read(
    input: &mut Input,
    document: &mut Document,
    settings: &Settings,
) -> Result<(), ReadError> {
    let mut parser = Parser {
        planes: Vec::new(),
        states: settings.default_states(),
        rule_file: String::new(),
        is_timeline: false,
        has_lifelibs_numbers: false,
        settings,
    };
    input.parse(|piece| {
        let mut rest = text::trim_start(piece);
        while text::after(rest, MACROCELL).is_some() {
            rest = text::trim_start(text::split_line(rest).1);
        }
        Ok((rest, ()))
    })?;
    while !input.is_last_piece() {
        input.parse(|piece| {
            parser
                .read_lines(piece, document)
                .map(|_| (text::end_of(piece), ()))
        })?;
        input.next_piece(document)?;
    }
    input.parse(|piece| {
        let last_node = parser.read_lines(piece, document)?;
        let has_line_end = piece.is_empty() || piece.ends_with(['\n', '\r']);
        if parser.is_timeline {
            document.add_note("the file holds a timeline, of which only the last node was read");
            document.unread = Some("the earlier frames of its timeline");
        } else if parser
            .planes
            .first()
            .is_some_and(|nodes| nodes.is_unfinished(has_line_end))
        {
            return Err(Fault::new(
                last_node,
                "this last node leaves out earlier ones, so the file may be cut off",
            ));
        }
        document.check_rule_file_is_kept(&parser.rule_file);
        document.pattern = parser
            .build()
            .map_err(|error| Fault::new(last_node, error))?;
        Ok((text::end_of(piece), ()))
    })
}

struct Parser<'s> {
    /// The live cells, and then each bit of the states. They are begun at the first node.
    planes: Vec<Nodes>,
    states: States,
    rule_file: String,
    /// Whether the file has a root for each of several generations.
    is_timeline: bool,
    has_lifelibs_numbers: bool,
    settings: &'s Settings,
}

impl Parser<'_> {
    /// Returns the last line that is a node, or else the start of `piece`.
    fn read_lines<'a>(
        &mut self,
        piece: &'a str,
        document: &mut Document,
    ) -> Result<&'a str, Fault<'a>> {
        let mut last_node = piece;
        for line in text::filled_lines(piece) {
            match line.strip_prefix('#') {
                Some(tagged) => self.read_tag(tagged, document)?,
                None if self.has_lifelibs_numbers && has_two_numberings(&document.rule) => {
                    let cause = "lifelib wrote this with its own numbers for the states; \
                        save it as RLE there";
                    return Err(Fault::new(line, cause));
                }
                None => {
                    self.read_node(line)?;
                    last_node = line;
                }
            }
        }
        Ok(last_node)
    }

    fn read_tag<'a>(&mut self, tagged: &'a str, document: &mut Document) -> Result<(), Fault<'a>> {
        match text::split_tag(tagged) {
            _ if text::after(tagged, "FRAME").is_some() => self.is_timeline = true,
            _ if let Some(whose) = tagged.strip_prefix(NUMBERING) => {
                self.has_lifelibs_numbers = text::trim(whose) == "lifelib";
            }
            _ if tagged == RULE_FILE_TAG.trim_end() => {}
            _ if let Some(line) = tagged.strip_prefix(RULE_FILE_TAG) => {
                self.rule_file.extend([line, "\n"]);
            }
            (Some('R'), rule) => {
                let states = self
                    .settings
                    .set_carried_rule(document, rule, &self.rule_file);
                let states = states.map_err(|fault| fault.kept_within(rule))?;
                if !self.planes.is_empty() && matches!(states, States::Many(_)) {
                    return Err(Fault::new(
                        rule,
                        "a rule with more states must come before the nodes",
                    ));
                }
                self.states = states;
            }
            (Some('G'), number) => {
                let rest;
                (rest, document.generation) = parsers::generation(number)?;
                parsers::end_of_line(rest)?;
            }
            (Some('N'), name) => document.add_name(name),
            (Some('O'), author) => document.add_author(author),
            _ => document.add_comment(text::comment_in(tagged)),
        }
        Ok(())
    }

    fn read_node<'a>(&mut self, line: &'a str) -> Result<(), Fault<'a>> {
        if self.planes.is_empty() {
            let bits = u8::BITS - (self.last_state() - 1).leading_zeros();
            let memory = self.settings.memory / u64::from(bits + 1);
            let planes = std::iter::once(None).chain((0..bits).map(Some));
            self.planes = planes.map(|bit| Nodes::new(bit, memory)).collect();
        }
        let mut planes = self.planes.iter_mut();
        planes.try_for_each(|nodes| nodes.read(line, self.states))
    }

    fn last_state(&self) -> u8 {
        match self.states {
            States::Many(last) => last as u8,
            _ => 1,
        }
    }

    fn build(self) -> Result<Pattern, life_core::Error> {
        let last_state = self.last_state();
        let mut planes = self.planes.into_iter().map(Nodes::build);
        let live = planes.next().transpose()?.unwrap_or_default();
        Ok(live.with_planes(planes.collect::<Result<_, _>>()?, last_state))
    }
}
