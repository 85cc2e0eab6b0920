//! The statements at the top level of a PTX module.

use std::collections::BTreeMap;

use super::initializer::Initializer;
use super::tokens::Tokens;
use super::variable::{Type, read_param};
use super::{Definition, Entry, Ptx, PtxError, Scope, Source, Space, Symbol, Variable};

/// The symbols. PTX declares a name before it is used, so one pass is enough.
#[derive(Default)]
struct Table<'a> {
    /// The names that this part of a linked module has declared.
    in_part: Scope,
    /// The names that all its parts share.
    linked: BTreeMap<&'a str, usize>,
    symbols: Vec<Symbol>,
}

impl<'a> Table<'a> {
    fn declare(&mut self, name: &'a str, linkage: Linkage) -> usize {
        let mut add = || {
            self.symbols.push(Symbol { name: name.to_owned(), ..Symbol::default() });
            self.symbols.len() - 1
        };
        let position = self.in_part.len();
        let declare = || match linkage {
            Linkage::Internal => (position, add()),
            _ => (position, *self.linked.entry(name).or_insert_with(add)),
        };
        self.in_part.entry(name.to_owned()).or_insert_with(declare).1
    }

    fn mention(&mut self, symbol: usize, name: &str) -> Option<usize> {
        let mentioned = self.in_part.get(name).map(|&(_, mentioned)| mentioned);
        self.symbols[symbol].mentions.extend(mentioned);
        mentioned
    }

    /// Whether a definition counts: a weak one gives way to any before it.
    fn takes(&self, symbol: usize, linkage: Linkage) -> bool {
        linkage != Linkage::Weak || self.symbols[symbol].definition == Definition::External
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Linkage {
    Internal,
    Visible,
    Weak,
    External,
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    table: Table<'a>,
    ptx: Ptx,
}

pub(super) fn read(text: &str) -> Result<Ptx, PtxError> {
    let mut reader =
        Reader { tokens: Tokens::new(text, 0), table: Table::default(), ptx: Ptx::default() };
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
    reader.ptx.parts.push(reader.table.in_part);
    Ok(Ptx { symbols: reader.table.symbols, ..reader.ptx })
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

    fn linkage(&mut self) -> Linkage {
        let linkage = match self.tokens.peek() {
            ".visible" => Linkage::Visible,
            ".weak" | ".common" => Linkage::Weak,
            ".extern" => Linkage::External,
            _ => return Linkage::Internal,
        };
        self.tokens.next();
        linkage
    }

    fn statement(&mut self) -> Result<(), PtxError> {
        let linkage = self.linkage();
        let start = self.tokens.clone();
        match self.tokens.next() {
            ";" => Ok(()),
            // The parts of a linked module are read as one text, so these two may come again.
            ".version" => {
                self.ptx.parts.push(std::mem::take(&mut self.table.in_part));
                self.tokens.parse("a version", |_| Some(()))
            }
            ".target" => self.target(),
            ".entry" => self.entry(start.offset(), linkage),
            ".func" => self.function(start.offset(), linkage),
            space @ (".global" | ".const" | ".shared" | ".local" | ".tex") => {
                self.variables(space, linkage)
            }
            ".alias" => {
                let alias = self.table.declare(self.tokens.name()?, linkage);
                self.tokens.expect(",")?;
                if let Some(function) = self.table.mention(alias, self.tokens.name()?) {
                    self.table.symbols[alias].definition = Definition::Alias(function);
                }
                Ok(())
            }
            ".section" => {
                self.tokens.next();
                self.tokens.skip_group("{", "}")
            }
            ".file" => {
                let number = self.tokens.number()?;
                let path = self.tokens.peek().trim_matches('"').replace(r"\\", r"\");
                self.ptx.files.insert((self.ptx.parts.len(), number), path);
                self.tokens.skip_literals();
                Ok(())
            }
            ".address_size" | ".pragma" => {
                self.tokens.skip_literals();
                Ok(())
            }
            _ => Err(start.error("a declaration")),
        }
    }

    fn entry(&mut self, offset: usize, linkage: Linkage) -> Result<(), PtxError> {
        let name = self.tokens.name()?;
        let symbol = self.table.declare(name, linkage);
        let mut entry = Entry { name: name.to_owned(), symbol, ..Entry::default() };
        if self.tokens.eat("(") {
            while !self.tokens.eat(")") {
                if !entry.params.is_empty() {
                    self.tokens.expect(",")?;
                }
                entry.params.push(read_param(&mut self.tokens)?);
            }
        }
        if self.definition(&mut entry, offset, linkage)? {
            self.ptx.entries.push(entry);
        }
        Ok(())
    }

    fn function(&mut self, offset: usize, linkage: Linkage) -> Result<(), PtxError> {
        self.tokens.eat(".attribute");
        self.skip_parentheses()?;
        let symbol = self.table.declare(self.tokens.name()?, linkage);
        self.skip_parentheses()?;
        self.definition(&mut Entry { symbol, ..Entry::default() }, offset, linkage).map(drop)
    }

    fn skip_parentheses(&mut self) -> Result<(), PtxError> {
        while self.tokens.peek() == "(" {
            self.tokens.skip_group("(", ")")?;
        }
        Ok(())
    }

    /// Reads the tuning directives and the body. False if that defines nothing, as with a prototype.
    fn definition(
        &mut self,
        entry: &mut Entry,
        offset: usize,
        linkage: Linkage,
    ) -> Result<bool, PtxError> {
        while self.tokens.peek().starts_with('.') {
            match self.tokens.next() {
                ".maxntid" => entry.max_threads = Some(self.sides()?),
                ".reqntid" => entry.required_threads = Some(self.sides()?),
                ".reqnctapercluster" => entry.required_cluster = Some(self.sides()?),
                ".pragma" => {
                    self.tokens.skip_literals();
                    self.tokens.expect(";")?;
                }
                _ => self.tokens.skip_literals(),
            }
        }
        if self.tokens.eat(";") {
            return Ok(false);
        }
        let start = self.tokens.offset();
        self.tokens.skip_group("{", "}")?;
        if !self.table.takes(entry.symbol, linkage) {
            return Ok(false);
        }
        self.table.symbols[entry.symbol].definition = Definition::Function(Source {
            offset,
            braces: (start, self.tokens.offset()),
            part: self.ptx.parts.len(),
            declared: self.table.in_part.len(),
        });
        Ok(true)
    }

    fn sides(&mut self) -> Result<[u32; 3], PtxError> {
        let mut sides = [self.tokens.number()?, 1, 1];
        for side in &mut sides[1..] {
            if self.tokens.eat(",") {
                *side = self.tokens.number()?;
            }
        }
        Ok(sides)
    }

    /// Reads a list of variables in the state `space`.
    fn variables(&mut self, space: &str, linkage: Linkage) -> Result<(), PtxError> {
        let declared = Type::read(&mut self.tokens)?;
        loop {
            let name = self.tokens.name()?;
            let symbol = self.table.declare(name, linkage);
            let sizes = declared.read_sizes(&mut self.tokens)?;
            let initializer = if self.tokens.eat("=") {
                let mention = |name| self.table.mention(symbol, name);
                Initializer::read(&mut self.tokens, &declared, &sizes, mention)?
            } else {
                Initializer::default()
            };
            let defined = linkage != Linkage::External
                && declared.scalar_bytes > 0
                && self.table.takes(symbol, linkage);
            let definition = &mut self.table.symbols[symbol].definition;
            match space {
                ".shared" if defined || sizes[0] == 0 => {
                    *definition = Definition::Shared { size_bytes: sizes[0] };
                }
                ".global" | ".const" if defined => {
                    *definition = Definition::Global(self.ptx.globals.len());
                    self.ptx.globals.push(Variable {
                        name: name.to_owned(),
                        space: if space == ".const" { Space::Constant } else { Space::Global },
                        size_bytes: sizes[0].max(initializer.end),
                        align_bytes: declared.align_bytes(),
                        initial: initializer.runs,
                        relocations: initializer.relocations,
                    });
                }
                _ => {}
            }
            if !self.tokens.eat(",") {
                return self.tokens.expect(";");
            }
        }
    }
}
