//! The linker. It compiles nothing: its "cubin" is an ELF file whose one section holds the parts'
//! PTX.

use crate::model::{Id, Kind};
use crate::report::Outcome;
use crate::state::State;

use super::module::parse;

/// ELF's identification, with a mark in the bytes that it leaves free.
pub const LINKED_MAGIC: &[u8] = b"\x7fELF\x02\x01\x01fake-link";
/// Where the text begins: after the header, two section headers and the empty section name.
pub const LINKED_TEXT: usize = 3 * 64 + 1;

#[derive(Default)]
pub struct Linker {
    parts: Vec<String>,
    /// The caller may read each of these until the linker is destroyed.
    outputs: Vec<Vec<u8>>,
}

impl State {
    pub fn create_linker(&mut self) -> Outcome<Id> {
        let id = self.create(Kind::Linker, "linker", self.context()?);
        self.linkers.insert(id, Linker::default());
        Ok(id)
    }

    fn linker(&mut self, id: Id) -> Outcome<&mut Linker> {
        self.own(id, Kind::Linker)?;
        Ok(self.linkers.entry(id).or_default())
    }

    /// `text` is `None` for a binary image.
    pub fn add_to_link(&mut self, id: Id, text: Option<String>) -> Outcome {
        let linker = self.linker(id)?;
        parse(text.as_deref())?;
        linker.parts.extend(text);
        Ok(())
    }

    pub fn complete_link(&mut self, id: Id) -> Outcome<&mut [u8]> {
        let linker = self.linker(id)?;
        let text = linker.parts.join("\n");
        parse(Some(&text))?;

        let mut file =
            [LINKED_MAGIC, &[0; LINKED_TEXT][LINKED_MAGIC.len()..], text.as_bytes(), &[0]].concat();
        // The machine; the section table's place, entry size, length and names; then section 1,
        // a string table, with its place and size.
        let header = [(18, 2, 190), (40, 8, 64), (58, 2, 64), (60, 2, 2), (62, 2, 1)];
        let section = [(132, 4, 3), (152, 8, 192), (160, 8, text.len() as u64 + 2)];
        for (offset, size, value) in header.into_iter().chain(section) {
            file[offset..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
        }
        let index = linker.outputs.len();
        linker.outputs.push(file);
        Ok(&mut linker.outputs[index])
    }
}
