//! A function's header and statements.

use rustc_hash::FxHashMap;

use super::operand::whole_register;
use super::scope::{Declared, Scopes};
use super::{Body, Instruction, Local, LocalSpace, Location, Operand};
use crate::ptx::tokens::Tokens;
use crate::ptx::variable::Type;
use crate::ptx::{Ptx, PtxError, Source};

/// What a label stands before. A label is used as a cursor at its name, with the scope that it is in.
enum Target<'a> {
    Instruction(usize),
    Labels(Vec<(usize, Tokens<'a>)>),
}

pub(super) struct Reader<'a> {
    pub tokens: Tokens<'a>,
    pub scopes: Scopes<'a>,
    /// The number of each register, by its scope, name and elements.
    pub registers: FxHashMap<(usize, &'a str, usize), usize>,
    pub body: Body<'a>,
    pub ptx: &'a Ptx,
    pub source: Source,
    targets: Vec<Target<'a>>,
    /// A label may come after its use, so these are looked up last.
    used_labels: Vec<(usize, Tokens<'a>)>,
    label_numbers: FxHashMap<(usize, &'a str), usize>,
    /// The latest location at each file, line and column.
    locations: FxHashMap<[u32; 3], usize>,
}

pub(in crate::ptx) fn read<'a>(
    ptx: &'a Ptx,
    text: &'a str,
    source: Source,
) -> Result<Body<'a>, PtxError> {
    let mut reader = Reader {
        tokens: Tokens::new(text, source.offset),
        scopes: Scopes::default(),
        registers: FxHashMap::default(),
        body: Body::default(),
        ptx,
        source,
        targets: Vec::new(),
        used_labels: Vec::new(),
        label_numbers: FxHashMap::default(),
        locations: FxHashMap::default(),
    };
    reader.header()?;
    while reader.statement()? {}
    let labels = reader.used_labels.iter().map(|label| reader.resolve(label));
    Ok(Body { labels: labels.collect::<Result<_, _>>()?, ..reader.body })
}

impl<'a> Reader<'a> {
    fn header(&mut self) -> Result<(), PtxError> {
        self.tokens.next();
        if self.tokens.eat(".attribute") {
            self.tokens.skip_group("(", ")")?;
        }
        self.body.results = self.parameters()?;
        self.tokens.name()?;
        self.body.params = self.parameters()?;
        self.skip_past("{")?;
        self.scopes.open();
        Ok(())
    }

    fn parameters(&mut self) -> Result<Vec<Operand<'a>>, PtxError> {
        if !self.tokens.eat("(") {
            return Ok(Vec::new());
        }
        self.list(")", |reader| {
            let space = reader.tokens.directive().unwrap_or_default();
            let declared = Type::read(&mut reader.tokens)?;
            let name = reader.tokens.peek();
            Ok(match reader.declare(space, &declared)? {
                Declared::Register { elements, predicate } => {
                    whole_register(reader.register(0, name, elements, predicate), elements)
                }
                _ => Operand::Local(reader.body.locals.len() - 1),
            })
        })
    }

    fn skip_past(&mut self, end: &'static str) -> Result<(), PtxError> {
        while self.tokens.peek() != end && !self.tokens.peek().is_empty() {
            self.tokens.next();
        }
        self.tokens.expect(end)
    }

    /// False at the function's end.
    fn statement(&mut self) -> Result<bool, PtxError> {
        let start = self.tokens.clone();
        match self.tokens.directive() {
            Some(".loc") => self.location()?,
            Some(".pragma" | ".file") => self.tokens.skip_literals(),
            Some(space @ (".reg" | ".local" | ".param" | ".shared")) => {
                let declared = Type::read(&mut self.tokens)?;
                self.list(";", |reader| reader.declare(space, &declared))?;
            }
            Some(_) => return Err(start.error("an instruction, or a function's own variable")),
            None if self.tokens.eat("{") => {
                if !self.scopes.open() {
                    return Err(start.error("fewer nested braces"));
                }
            }
            None if self.tokens.eat("}") => return Ok(self.scopes.close()),
            None if self.tokens.eat(";") => {}
            None => self.instruction()?,
        }
        Ok(true)
    }

    fn declare(&mut self, space: &str, declared: &Type) -> Result<Declared, PtxError> {
        let name = self.tokens.name()?;
        let meaning = if space == ".reg" {
            let elements = declared.lanes * declared.scalar_bytes.div_ceil(8).max(1);
            Declared::Register { elements, predicate: declared.scalar_bytes == 0 }
        } else {
            let space = match space {
                ".local" => LocalSpace::Local,
                ".shared" => LocalSpace::Shared,
                _ => LocalSpace::Param,
            };
            let size_bytes = declared.read_sizes(&mut self.tokens)?[0];
            self.body.locals.push(Local { name, space, size_bytes });
            Declared::Local(self.body.locals.len() - 1)
        };
        if space == ".reg" && self.tokens.eat("<") {
            self.scopes.declare_range(name, self.tokens.number()?, meaning);
            self.tokens.expect(">")?;
        } else {
            self.scopes.declare(name, meaning);
        }
        Ok(meaning)
    }

    fn location(&mut self) -> Result<(), PtxError> {
        let position =
            |tokens: &mut Tokens| Ok([tokens.number()?, tokens.number()?, tokens.number()?]);
        let here @ [file, line, _] = position(&mut self.tokens)?;
        let mut inlined_at = None;
        if self.tokens.eat(",") {
            self.skip_past("inlined_at")?;
            inlined_at = self.locations.get(&position(&mut self.tokens)?).copied();
        }
        let file = self.ptx.files.get(&(self.source.part, file)).map_or("", String::as_str);
        self.locations.insert(here, self.body.locations.len());
        self.body.locations.push(Location { file, line, inlined_at });
        Ok(())
    }

    fn instruction(&mut self) -> Result<(), PtxError> {
        let offset = self.tokens.offset();
        let guard = self.tokens.eat("@").then(|| self.scalar()).transpose()?;
        let opcode = self.tokens.name()?;
        if self.tokens.eat(":") {
            return self.label(opcode);
        }
        let modifiers = std::iter::from_fn(|| Some(&self.tokens.directive()?[1..])).collect();
        let operands = self.list(";", |reader| reader.operand(opcode == "call"))?;
        let location = self.body.locations.len().checked_sub(1);
        let instruction = Instruction { guard, opcode, modifiers, operands, offset, location };
        self.body.instructions.push(instruction);
        Ok(())
    }

    fn label(&mut self, name: &'a str) -> Result<(), PtxError> {
        let target = match self.tokens.peek() {
            ".callprototype" | ".calltargets" => {
                self.skip_past(";")?;
                Target::Labels(Vec::new())
            }
            ".branchtargets" => {
                self.tokens.next();
                Target::Labels(self.list(";", |reader| {
                    let label = (reader.scopes.current, reader.tokens.clone());
                    reader.tokens.name().map(|_| label)
                })?)
            }
            _ => Target::Instruction(self.body.instructions.len()),
        };
        self.scopes.declare(name, Declared::Label(self.targets.len()));
        self.targets.push(target);
        Ok(())
    }

    /// Gives the label that `at` is a cursor at its number in `Body::labels`.
    pub(super) fn use_label(&mut self, at: Tokens<'a>) -> usize {
        let scope = self.scopes.current;
        *self.label_numbers.entry((scope, at.peek())).or_insert_with(|| {
            self.used_labels.push((scope, at));
            self.used_labels.len() - 1
        })
    }

    fn target(&self, (scope, at): &(usize, Tokens)) -> Result<&Target<'a>, PtxError> {
        match self.scopes.find(*scope, at.peek()) {
            Some((_, Declared::Label(target))) => Ok(&self.targets[target]),
            _ => Err(at.error("a name that is declared")),
        }
    }

    fn resolve(&self, label: &(usize, Tokens<'a>)) -> Result<Vec<usize>, PtxError> {
        let instruction = |label| match self.target(label)? {
            Target::Instruction(index) => Ok(*index),
            Target::Labels(_) => Err(label.1.error("the label of an instruction")),
        };
        match self.target(label)? {
            Target::Instruction(index) => Ok(vec![*index]),
            Target::Labels(labels) => labels.iter().map(instruction).collect(),
        }
    }
}
