//! A module's bytes, checked so that the driver, which takes no length, stays inside them.

use std::ffi::CStr;

use cuda_ptx::binary::{Binary, BinaryError, HostFile, PTX_TRAILER};
use cuda_ptx::{Declarations, ascii_text, needs_device_runtime};

use super::ModuleError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Ptx,
    Cubin,
    Fatbin,
    /// `libcudadevrt.a`, which only the linker takes.
    DeviceRuntime,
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
    relocatable: bool,
    /// A binary's PTX, for a device that none of its cubins suits.
    fallback: Option<String>,
}

impl Image {
    /// The images in a file: one, unless it is a host's object or archive.
    pub fn read_all(bytes: &[u8]) -> Result<Vec<Self>, ModuleError> {
        match HostFile::read(bytes).map_err(ModuleError::Binary)? {
            Some(HostFile::Fatbins(fatbins)) => fatbins.into_iter().map(Self::read).collect(),
            Some(HostFile::DeviceRuntime) => {
                Ok(vec![Self::new(bytes, Form::DeviceRuntime, Declarations::default())?])
            }
            None => Ok(vec![Self::read(bytes)?]),
        }
    }

    pub fn read(bytes: &[u8]) -> Result<Self, ModuleError> {
        Self::read_declaring(bytes, |_| true)
    }

    /// Of a cubin's symbols, it declares those that are `wanted`.
    fn read_declaring(bytes: &[u8], wanted: impl Fn(&str) -> bool) -> Result<Self, ModuleError> {
        let Some(mut binary) = Binary::read(bytes).map_err(ModuleError::Binary)? else {
            return Self::ptx(bytes);
        };
        binary.cubins.iter_mut().for_each(|symbols| symbols.retain(|symbol| wanted(&symbol.name)));
        // The driver's linker would take the code for link-time optimisation, and give nothing.
        let has_lto = binary.targets.iter().any(|target| target.starts_with("lto"));
        if let Some(text) = binary.ptx.last().filter(|_| has_lto) {
            return Self::ptx(text);
        }
        let form = if binary.targets.is_empty() { Form::Cubin } else { Form::Fatbin };
        let image = Self::new(bytes, form, Declarations::from_binary(&binary))?;
        let fallback = binary.ptx.last().map(|text| String::from_utf8_lossy(text).into_owned());
        Ok(Self { fallback, targets: binary.targets, relocatable: binary.relocatable, ..image })
    }

    /// What the linker made of `parts`. It has their PTX, which still tells the parameters' types and
    /// who uses which global, and it declares nothing of the device runtime's.
    pub fn linked(mut cubin: Vec<u8>, parts: &[Self]) -> Result<Self, ModuleError> {
        let own: Vec<_> = parts.iter().filter(|part| part.form != Form::DeviceRuntime).collect();
        if let Some(texts) = own.iter().map(|part| part.text()).collect::<Option<Vec<_>>>() {
            cubin.extend(PTX_TRAILER);
            cubin.extend(texts.join("\n").bytes());
        }
        let is_own =
            |symbol: &str| own.len() == parts.len() || own.iter().any(|it| it.declared.has(symbol));
        Self::read_declaring(&cubin, is_own)
    }

    fn ptx(bytes: &[u8]) -> Result<Self, ModuleError> {
        let text = ascii_text(bytes);
        // C hands text over with its terminator, and a fatbin pads it.
        let text = text.trim_end_matches('\0');
        if text.trim_ascii().is_empty() {
            return Err(ModuleError::Empty);
        }
        if let Ok(before) = CStr::from_bytes_until_nul(text.as_bytes()) {
            return Err(ModuleError::Nul { offset_bytes: before.count_bytes() });
        }
        let declared = match Declarations::from_ptx(text) {
            Ok(declared) => declared,
            Err(error) if error.expected == ".version" => return Err(ModuleError::NotPtx(error)),
            // It starts as PTX does, so the driver can judge the rest: it may know newer syntax.
            Err(_) => Declarations::default(),
        };
        let targets = declared.ptx.iter().map(|ptx| ptx.target.clone()).collect();
        Ok(Self { targets, ..Self::new(text.as_bytes(), Form::Ptx, declared)? })
    }

    fn new(bytes: &[u8], form: Form, declared: Declarations) -> Result<Self, ModuleError> {
        BinaryError::check_format(declared.format.unwrap_or(1)).map_err(ModuleError::Binary)?;
        let (mut words, len) = (vec![0_u64; bytes.len() / 8 + 1], bytes.len());
        bytemuck::cast_slice_mut(&mut words)[..len].copy_from_slice(bytes);
        Ok(Self {
            words,
            len,
            form,
            declared,
            targets: Vec::new(),
            relocatable: false,
            fallback: None,
        })
    }

    /// The bytes, with the NUL after them.
    pub fn terminated(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..=self.len]
    }

    /// Its PTX, if it has any.
    pub fn text(&self) -> Option<&str> {
        match self.form {
            Form::Ptx => str::from_utf8(&self.terminated()[..self.len]).ok(),
            _ => self.fallback.as_deref(),
        }
    }

    pub fn needs_device_runtime(&self) -> bool {
        self.text().map_or(self.relocatable, needs_device_runtime)
    }

    /// Whether the driver loads it only once it has been linked.
    pub fn needs_linking(&self) -> bool {
        self.relocatable || self.form == Form::DeviceRuntime || self.needs_device_runtime()
    }
}
