//! A cubin: a 64-bit ELF file with a few section and symbol types of NVIDIA's own.

use std::cell::Cell;
use std::collections::HashMap;
use std::ffi::CStr;

use super::{Binary, BinaryError, Bytes, PTX_TRAILER, Symbol, require};
use crate::reference::Reference;

pub(super) const MAGIC: &[u8] = b"\x7fELF";

const MACHINE_CUDA: u16 = 190;
const RELOCATABLE: u64 = 1;
const HEADER_BYTES: u64 = 64;
const SECTION_BYTES: u64 = 64;
const SEGMENT_BYTES: u64 = 56;
const SYMBOL_BYTES: usize = 24;
/// Section numbers from here up have a special meaning.
const RESERVED_SECTIONS: u64 = 0xff00;

const SYMBOLS: u64 = 2;
const RELOCATIONS_WITH_ADDENDS: u64 = 4;
const RELOCATIONS: u64 = 9;
const ATTRIBUTES: u64 = 0x7000_0000;
/// Sections that take no room in the file: ELF's two, then the global, local, shared and reserved
/// shared memory of relocatable code.
const WITHOUT_DATA: [u64; 6] = [0, 8, 0x7000_0007, 0x7000_0009, 0x7000_000a, 0x7000_0015];

/// ELF's type for a variable, and the one that relocatable code uses.
const VARIABLE: [u64; 2] = [1, 13];
const FUNCTION: u64 = 2;
const KERNEL_FLAG: u64 = 0x10;

/// What the name of a kernel's section of attributes starts with.
const KERNEL_ATTRIBUTES: &[u8] = b".nv.info.";
const REQUIRED_THREADS: u64 = 0x10;

struct Section<'a> {
    header: Bytes<'a>,
    data: Bytes<'a>,
}

impl Section<'_> {
    fn kind(&self) -> u64 {
        self.header.field::<4>(4)
    }
}

struct Cubin<'a> {
    sections: Vec<Section<'a>>,
    /// How many more bytes may be walked. Tables and names may overlap, so that without a bound a
    /// small file could take quadratic time.
    budget: Cell<u64>,
}

pub(super) fn is_cubin(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x7fELF\x02\x01") && bytes.get(18..20) == Some(&MACHINE_CUDA.to_le_bytes())
}

pub(super) fn read<'a>(file: Bytes<'a>, binary: &mut Binary<'a>) -> Result<(), BinaryError> {
    let end = Cell::new(0);
    let part = |name, offset, length| {
        let part = file.part(name, offset, length)?;
        end.set(end.get().max(offset + length));
        Ok(part)
    };
    let header = part("the ELF header", 0, HEADER_BYTES)?;
    require(
        is_cubin(header.0),
        "it is an ELF file, but not a 64-bit cubin: build it with `nvcc -cubin` or `nvcc -fatbin`",
    )?;
    let segments = header.field::<2>(56);
    require(
        header.field::<2>(58) == SECTION_BYTES
            && (segments == 0 || header.field::<2>(54) == SEGMENT_BYTES),
        "its tables have entries of the wrong size",
    )?;

    // Numbers too large for the ELF header are kept in section 0.
    let first = part("the section table", header.field::<8>(40), SECTION_BYTES)?;
    let count = Some(header.field::<2>(60)).filter(|&n| n != 0).unwrap_or(first.field::<8>(32));
    let names =
        Some(header.field::<2>(62)).filter(|&n| n != 0xffff).unwrap_or(first.field::<4>(40));

    let table =
        part("the section table", header.field::<8>(40), count.saturating_mul(SECTION_BYTES))?;
    let mut cubin = Cubin { sections: Vec::new(), budget: Cell::new(file.len().saturating_mul(4)) };
    for header in table.records(SECTION_BYTES as usize) {
        let mut section = Section { header, data: Bytes::default() };
        if !WITHOUT_DATA.contains(&section.kind()) {
            section.data = part("a section", header.field::<8>(24), header.field::<8>(32))?;
        }
        cubin.sections.push(section);
    }
    let table = part("the segment table", header.field::<8>(32), segments * SEGMENT_BYTES)?;
    for segment in table.records(SEGMENT_BYTES as usize) {
        part("a segment", segment.field::<8>(8), segment.field::<8>(32))?;
    }

    binary.cubins.push(cubin.read_sections(cubin.section(names)?)?);
    binary.relocatable |= header.field::<2>(16) == RELOCATABLE;
    binary.ptx.extend(file.0[end.get() as usize..].strip_prefix(PTX_TRAILER).map(Into::into));
    Ok(())
}

impl<'a> Cubin<'a> {
    fn section(&self, number: u64) -> Result<&Section<'a>, BinaryError> {
        let section = usize::try_from(number).ok().and_then(|number| self.sections.get(number));
        section.ok_or(BinaryError::Malformed("it refers to a section that it does not have"))
    }

    fn walk(&self, bytes: Bytes<'a>) -> Result<Bytes<'a>, BinaryError> {
        let left = self.budget.get().checked_sub(bytes.len());
        self.budget.set(left.ok_or(BinaryError::Malformed("its tables overlap"))?);
        Ok(bytes)
    }

    fn name(&self, strings: &Section<'a>, offset: u64) -> Result<&'a [u8], BinaryError> {
        let name = strings
            .data
            .0
            .get(offset as usize..)
            .and_then(|rest| CStr::from_bytes_until_nul(rest).ok());
        let name = name.ok_or(BinaryError::Malformed("a name lies outside its string table"))?;
        Ok(self.walk(Bytes(name.to_bytes()))?.0)
    }

    fn read_sections(&self, names: &Section<'a>) -> Result<Vec<Symbol>, BinaryError> {
        let (mut symbols, mut required) = (Vec::<Symbol>::new(), HashMap::new());
        // Not the section that a relocation table links to: CUDA 12.0 gets that number wrong.
        let table = self.sections.iter().find(|section| section.kind() == SYMBOLS);
        let table = table.map_or(Bytes::default(), |section| section.data);
        for section in &self.sections {
            let name = self.name(names, section.header.field::<4>(0))?;
            let link = self.section(section.header.field::<4>(40))?;
            match section.kind() {
                SYMBOLS => {
                    for record in self.table(section, SYMBOL_BYTES)? {
                        symbols.extend(self.symbol(record, link)?);
                    }
                }
                RELOCATIONS => self.check_relocations(section, table, 16)?,
                RELOCATIONS_WITH_ADDENDS => self.check_relocations(section, table, 24)?,
                ATTRIBUTES => {
                    let threads = read_attributes(self.walk(section.data)?)?;
                    required.extend(name.strip_prefix(KERNEL_ATTRIBUTES).zip(threads));
                }
                _ => {}
            }
        }
        for symbol in &mut symbols {
            symbol.required_threads = required.get(symbol.name.as_bytes()).copied();
        }
        Ok(symbols)
    }

    fn table(
        &self,
        section: &Section<'a>,
        record_bytes: usize,
    ) -> Result<impl Iterator<Item = Bytes<'a>>, BinaryError> {
        require(
            section.header.field::<8>(56) == record_bytes as u64
                && section.data.0.len().is_multiple_of(record_bytes),
            "its tables have entries of the wrong size",
        )?;
        Ok(self.walk(section.data)?.records(record_bytes))
    }

    fn symbol(
        &self,
        record: Bytes<'a>,
        strings: &Section<'a>,
    ) -> Result<Option<Symbol>, BinaryError> {
        let name = self.name(strings, record.field::<4>(0))?;
        let (kind, home) = (record.field::<1>(4) & 0xf, record.field::<2>(6));
        let is_kernel = kind == FUNCTION && record.field::<1>(5) & KERNEL_FLAG != 0;
        let data =
            if home < RESERVED_SECTIONS { self.section(home)?.data } else { Bytes::default() };
        if home == 0 || !(is_kernel || VARIABLE.contains(&kind)) {
            return Ok(None);
        }
        let initial = if is_kernel || data.len() == 0 {
            &[]
        } else {
            data.part("a variable", record.field::<8>(8), record.field::<8>(16))?.0
        };
        let (name, reference) = (String::from_utf8(name.to_vec()).ok(), Reference::read(initial));
        Ok(name.map(|name| Symbol { name, is_kernel, reference, required_threads: None }))
    }

    fn check_relocations(
        &self,
        section: &Section<'a>,
        symbols: Bytes<'a>,
        record_bytes: usize,
    ) -> Result<(), BinaryError> {
        let target = self.section(section.header.field::<4>(44))?;
        for record in self.table(section, record_bytes)? {
            symbols.part(
                "a relocation's symbol",
                record.field::<4>(12) * SYMBOL_BYTES as u64,
                SYMBOL_BYTES as u64,
            )?;
            target.data.part("a relocation", record.field::<8>(0), 1)?;
        }
        Ok(())
    }
}

/// Checks a section of attributes, and gives the block shape that it requires.
///
/// Attributes are records of four bytes. Format 4 uses the last two for the length of what follows.
fn read_attributes(data: Bytes) -> Result<Option<[u32; 3]>, BinaryError> {
    let (mut offset, mut threads) = (0, None);
    while offset < data.len() {
        let record = data.part("an attribute", offset, 4)?;
        let length = if record.field::<1>(0) == 4 { record.field::<2>(2) } else { 0 };
        let value = data.part("an attribute", offset + 4, length)?;
        if record.field::<1>(1) == REQUIRED_THREADS && length == 12 {
            threads = Some([0, 4, 8].map(|at| value.field::<4>(at) as u32));
        }
        offset += 4 + length.next_multiple_of(4);
    }
    Ok(threads)
}
