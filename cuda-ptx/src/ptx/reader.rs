//! The statements at the top level of a PTX module.

use std::collections::HashMap;

use super::initializer::Initializer;
use super::tokens::{Tokens, integer};
use super::variable::{Type, read_param};
use super::{Entry, Node, Ptx, PtxError, Space, Variable};

/// Who mentions whom. PTX declares a name before it is used, so one pass is enough.
#[derive(Default)]
struct Graph<'a> {
    by_name: HashMap<&'a str, usize>,
    nodes: Vec<Node>,
}

impl<'a> Graph<'a> {
    fn declare(&mut self, name: &'a str) -> usize {
        *self.by_name.entry(name).or_insert_with(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        })
    }

    fn mention(&mut self, node: usize, name: &str) {
        self.nodes[node].mentions.extend(self.by_name.get(name));
    }
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    graph: Graph<'a>,
    ptx: Ptx,
}

pub(super) fn read(text: &str) -> Result<Ptx, PtxError> {
    let mut reader =
        Reader { tokens: Tokens::new(text), graph: Graph::default(), ptx: Ptx::default() };
    reader.tokens.expect(".version")?;
    reader.ptx.version = reader.tokens.parse("a version such as 8.0", |token| {
        let (major, minor) = token.split_once('.')?;
        Some((major.parse().ok()?, minor.parse().ok()?))
    })?;
    reader.tokens.expect(".target")?;
    reader.target()?;
    while !reader.tokens.peek().is_empty() {
        reader.statement()?;
    }
    Ok(Ptx { nodes: reader.graph.nodes, ..reader.ptx })
}

impl Reader<'_> {
    fn target(&mut self) -> Result<(), PtxError> {
        loop {
            let name = self.tokens.name()?;
            if name.starts_with("sm_") || name.starts_with("compute_") {
                self.ptx.target = name.to_owned();
            }
            if !self.tokens.eat(",") {
                return Ok(());
            }
        }
    }

    fn statement(&mut self) -> Result<(), PtxError> {
        let external = self.tokens.eat(".extern");
        let start = self.tokens.clone();
        match self.tokens.next() {
            ".visible" | ".weak" | ".common" | ";" => Ok(()),
            // The parts of a linked module are read as one text, so these two may come again.
            ".version" => self.tokens.parse("a version", |_| Some(())),
            ".target" => self.target(),
            ".entry" => self.entry(),
            ".func" => self.function(),
            ".global" => self.variables(Some(Space::Global).filter(|_| !external)),
            ".const" => self.variables(Some(Space::Constant).filter(|_| !external)),
            ".shared" | ".local" | ".tex" => self.variables(None),
            ".alias" => {
                let alias = self.graph.declare(self.tokens.name()?);
                self.tokens.expect(",")?;
                self.graph.mention(alias, self.tokens.name()?);
                Ok(())
            }
            ".section" => {
                self.tokens.next();
                self.tokens.group("{", "}", |_| ())
            }
            ".address_size" | ".file" | ".pragma" => {
                self.skip_operands();
                Ok(())
            }
            _ => Err(start.error("a declaration")),
        }
    }

    fn skip_operands(&mut self) {
        while self.tokens.peek().starts_with(['"', ',']) || integer(self.tokens.peek()).is_some() {
            self.tokens.next();
        }
    }

    fn entry(&mut self) -> Result<(), PtxError> {
        let name = self.tokens.name()?;
        let mut entry =
            Entry { name: name.to_owned(), node: self.graph.declare(name), ..Entry::default() };
        if self.tokens.eat("(") {
            while !self.tokens.eat(")") {
                if !entry.params.is_empty() {
                    self.tokens.expect(",")?;
                }
                entry.params.push(read_param(&mut self.tokens)?);
            }
        }
        if self.definition(&mut entry)? {
            self.ptx.entries.push(entry);
        }
        Ok(())
    }

    fn function(&mut self) -> Result<(), PtxError> {
        self.tokens.eat(".attribute");
        self.skip_parentheses()?;
        let node = self.graph.declare(self.tokens.name()?);
        self.skip_parentheses()?;
        self.definition(&mut Entry { node, ..Entry::default() }).map(drop)
    }

    fn skip_parentheses(&mut self) -> Result<(), PtxError> {
        while self.tokens.peek() == "(" {
            self.tokens.group("(", ")", |_| ())?;
        }
        Ok(())
    }

    /// Reads the tuning directives and the body. False for a prototype, which has none.
    fn definition(&mut self, entry: &mut Entry) -> Result<bool, PtxError> {
        while self.tokens.peek().starts_with('.') {
            match self.tokens.next() {
                ".maxntid" => entry.max_threads = Some(self.threads()?),
                ".reqntid" => entry.required_threads = Some(self.threads()?),
                ".pragma" => {
                    self.skip_operands();
                    self.tokens.expect(";")?;
                }
                _ => self.skip_operands(),
            }
        }
        if self.tokens.eat(";") {
            return Ok(false);
        }
        self.tokens.group("{", "}", |token| self.graph.mention(entry.node, token))?;
        Ok(true)
    }

    fn threads(&mut self) -> Result<[u32; 3], PtxError> {
        let mut threads = [self.tokens.number()?, 1, 1];
        for axis in &mut threads[1..] {
            if self.tokens.eat(",") {
                *axis = self.tokens.number()?;
            }
        }
        Ok(threads)
    }

    /// Reads a list of variables, and keeps them if they are defined in a `space` the host can see.
    fn variables(&mut self, space: Option<Space>) -> Result<(), PtxError> {
        let declared = Type::read(&mut self.tokens)?;
        loop {
            let name = self.tokens.name()?;
            let node = self.graph.declare(name);
            let sizes = declared.read_sizes(&mut self.tokens)?;
            let initializer = if self.tokens.eat("=") {
                Initializer::read(&mut self.tokens, &declared, &sizes, |name| {
                    self.graph.mention(node, name)
                })?
            } else {
                Initializer::default()
            };
            if let Some(space) = space.filter(|_| declared.scalar_bytes > 0) {
                self.graph.nodes[node].global = Some(self.ptx.globals.len());
                self.ptx.globals.push(Variable {
                    name: name.to_owned(),
                    space,
                    size_bytes: sizes[0].max(initializer.end),
                    align_bytes: declared.align_bytes(),
                    initial: initializer.runs,
                });
            }
            if !self.tokens.eat(",") {
                return self.tokens.expect(";");
            }
        }
    }
}
