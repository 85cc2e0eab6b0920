//! A module's bytes, checked so that the driver, which takes no length, stays inside them.

use std::ffi::CStr;

use super::ModuleError;
use cuda_ptx::binary::Binary;
use cuda_ptx::{Declarations, plain_text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Ptx,
    Cubin,
    Fatbin,
}

/// INVARIANT: `words` holds PTX, or a binary whose tables lie inside it, and then a NUL.
pub(super) struct Image {
    /// Words, because the driver reads a binary's 8-byte fields in place.
    words: Vec<u64>,
    len: usize,
    pub form: Form,
    pub declared: Declarations,
    /// The architectures that it has code for, as far as it says.
    pub targets: Vec<String>,
    /// A binary's PTX, for a device that none of its cubins suits.
    fallback: Option<Vec<u8>>,
}

impl Image {
    pub fn read(bytes: &[u8]) -> Result<Self, ModuleError> {
        let Some(binary) = Binary::read(bytes).map_err(ModuleError::Binary)? else {
            return Self::ptx(bytes);
        };
        let form = if binary.targets.is_empty() { Form::Cubin } else { Form::Fatbin };
        let fallback = binary.ptx.last().map(|text| text.to_vec());
        let declared = Declarations::from_binary(&binary);
        Ok(Self { fallback, targets: binary.targets, ..Self::new(bytes, form, declared) })
    }

    fn ptx(bytes: &[u8]) -> Result<Self, ModuleError> {
        let mut bytes = plain_text(bytes);
        // C hands text over with its terminator, and a fatbin pads it.
        while bytes.pop_if(|byte| *byte == 0).is_some() {}
        if bytes.trim_ascii().is_empty() {
            return Err(ModuleError::Empty);
        }
        if let Ok(before) = CStr::from_bytes_until_nul(&bytes) {
            return Err(ModuleError::Nul { offset_bytes: before.count_bytes() });
        }
        // The assembler refuses other characters even in comments and file names.
        bytes.iter_mut().for_each(|byte| *byte = if byte.is_ascii() { *byte } else { b'?' });
        let text = str::from_utf8(&bytes).expect("it is ASCII");
        let declared = match Declarations::from_ptx(text) {
            Ok(declared) => declared,
            Err(error) if error.expected == ".version" => return Err(ModuleError::NotPtx(error)),
            // It starts as PTX does, so the driver can judge the rest: it may know newer syntax.
            Err(_) => Declarations::default(),
        };
        let targets = declared.ptx.iter().map(|ptx| ptx.target.clone()).collect();
        Ok(Self { targets, ..Self::new(text.as_bytes(), Form::Ptx, declared) })
    }

    fn new(bytes: &[u8], form: Form, declared: Declarations) -> Self {
        let mut words = vec![0_u64; bytes.len() / 8 + 1];
        bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
        Self { words, len: bytes.len(), form, declared, targets: Vec::new(), fallback: None }
    }

    /// The bytes, with the NUL after them.
    pub fn terminated(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..=self.len]
    }

    /// Its PTX, if it has any that is not compressed.
    pub fn text(&self) -> Option<&[u8]> {
        if self.form == Form::Ptx {
            Some(&self.terminated()[..self.len])
        } else {
            self.fallback.as_deref()
        }
    }
}
