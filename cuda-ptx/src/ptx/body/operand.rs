//! The operands of an instruction.

use super::Operand;
use super::scope::Declared;
use super::statement::Reader;
use crate::ptx::tokens::is_name;
use crate::ptx::{Constant, PtxError};

type Read<'a> = Result<Operand<'a>, PtxError>;

impl<'a> Reader<'a> {
    /// Parentheses hold a list `in_call`, and an expression anywhere else.
    pub(super) fn operand(&mut self, in_call: bool) -> Read<'a> {
        if in_call && self.tokens.eat("(") {
            return self.list(")", Self::scalar).map(Operand::List);
        }
        if self.tokens.eat("[") {
            return self.list("]", Self::vector).map(Operand::Address);
        }
        let first = self.vector()?;
        if self.tokens.eat("|") {
            return Ok(Operand::Pair(Box::new([first, self.scalar()?])));
        }
        Ok(first)
    }

    /// Reads items with commas between them, and the `close` after them.
    pub(super) fn list<T>(
        &mut self,
        close: &'static str,
        mut item: impl FnMut(&mut Self) -> Result<T, PtxError>,
    ) -> Result<Vec<T>, PtxError> {
        let mut items = Vec::new();
        while self.tokens.peek() != close && (items.is_empty() || self.tokens.eat(",")) {
            items.push(item(self)?);
        }
        self.tokens.expect(close).map(|()| items)
    }

    fn vector(&mut self) -> Read<'a> {
        if self.tokens.eat("{") {
            return self.list("}", Self::scalar).map(Operand::Vector);
        }
        self.scalar()
    }

    pub(super) fn scalar(&mut self) -> Read<'a> {
        if matches!(self.tokens.peek(), "!" | "-") {
            let mut after = self.tokens.clone();
            after.next();
            if is_name(after.peek()) {
                self.tokens = after;
                return Ok(Operand::Negated(Box::new(self.named()?)));
            }
        }
        if !is_name(self.tokens.peek()) || self.tokens.peek() == "WARP_SZ" {
            return Constant::read(&mut self.tokens).map(Operand::Constant);
        }
        let named = self.named()?;
        Ok(match Constant::read_addend(&mut self.tokens)? {
            0 => named,
            addend => Operand::Offset(Box::new(named), addend),
        })
    }

    fn named(&mut self) -> Read<'a> {
        let start = self.tokens.clone();
        let name = self.tokens.name()?;
        let suffix = self.tokens.directive().map_or("", |directive| &directive[1..]);
        Ok(match self.scopes.find(self.scopes.current, name) {
            Some((scope, Declared::Register { elements, predicate })) => {
                let first = self.register(scope, name, elements, predicate);
                match suffix.as_bytes() {
                    [] => whole_register(first, elements),
                    [b'x' | b'r'] => Operand::Register(first),
                    [b'y' | b'g'] if elements > 1 => Operand::Register(first + 1),
                    [b'z' | b'b'] if elements > 2 => Operand::Register(first + 2),
                    [b'w' | b'a'] if elements > 3 => Operand::Register(first + 3),
                    _ => Operand::Part(first, suffix),
                }
            }
            Some((_, Declared::Local(local))) => Operand::Local(local),
            _ if name == "_" => Operand::Sink,
            _ if name.starts_with('%') => Operand::Special(&name[1..], suffix),
            _ => match self.ptx.find(self.source, name) {
                Some(symbol) => Operand::Symbol(symbol),
                None => Operand::Label(self.use_label(start)),
            },
        })
    }

    /// A register is numbered at its first use, so declaring a great many costs nothing.
    pub(super) fn register(
        &mut self,
        scope: usize,
        name: &'a str,
        elements: usize,
        predicate: bool,
    ) -> usize {
        *self.registers.entry((scope, name, elements)).or_insert_with(|| {
            self.body.registers.extend(std::iter::repeat_n(predicate, elements));
            self.body.registers.len() - elements
        })
    }
}

pub(super) fn whole_register<'a>(first: usize, elements: usize) -> Operand<'a> {
    match elements {
        1 => Operand::Register(first),
        _ => Operand::Vector((first..first + elements).map(Operand::Register).collect()),
    }
}
