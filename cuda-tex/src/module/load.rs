//! Loading and linking modules.

use std::path::Path;

use cuda_sys as sys;

use super::image::{Form, Image};
use super::raw::{self, RawModule};
use super::{Module, ModuleError, NameList};
use crate::{Context, Error, Result};
use cuda_ptx::binary::PTX_TRAILER;

impl Context {
    /// Loads PTX text, which the driver compiles for the device. This waits for the device.
    #[doc(alias = "cuModuleLoadData")]
    pub fn load_ptx(&self, ptx: impl AsRef<[u8]>) -> Result<Module> {
        self.load_bytes(ptx.as_ref())
    }

    /// Loads PTX, a cubin or a fatbin, whichever the bytes are. This waits for the device.
    ///
    /// A truncated or damaged file is an error. The code itself is trusted, like a linked
    /// library's.
    #[doc(alias("load_cubin", "load_fatbin", "cuModuleLoadFatBinary"))]
    pub fn load_module(&self, bytes: impl AsRef<[u8]>) -> Result<Module> {
        self.load_bytes(bytes.as_ref())
    }

    fn load_bytes(&self, bytes: &[u8]) -> Result<Module> {
        let image = Image::read(bytes)?;
        match RawModule::load(self, &image) {
            Ok(raw) => Module::new(raw, image.declared, image.form == Form::Fatbin),
            Err(error) => self.recover(error, &[image], |texts| self.load_ptx(&texts[0])),
        }
    }

    /// As [`load_module`](Self::load_module), from a file.
    #[doc(alias = "cuModuleLoad")]
    pub fn load_module_file(&self, path: impl AsRef<Path>) -> Result<Module> {
        let path = path.as_ref();
        self.load_module(
            std::fs::read(path)
                .map_err(|cause| ModuleError::Read { path: path.to_owned(), cause })?,
        )
    }

    /// Links PTX, cubins and fatbins that were compiled with `-rdc=true` into one module.
    #[doc(alias = "cuLinkAddData")]
    pub fn link(&self, parts: &[impl AsRef<[u8]>]) -> Result<Module> {
        self.link_bytes(&parts.iter().map(AsRef::as_ref).collect::<Vec<_>>())
    }

    fn link_bytes(&self, parts: &[&[u8]]) -> Result<Module> {
        let mut images = Vec::new();
        for part in parts {
            images.push(Image::read(part)?);
        }
        if images.is_empty() {
            return Err(ModuleError::Empty.into());
        }
        let mut cubin = match self.create(0, || raw::link(self.api(), &images)) {
            Ok(cubin) => cubin,
            Err(error) => return self.recover(error, &images, |texts| self.link(texts)),
        };
        // The parts' PTX still tells the parameters' types and who uses which global.
        if let Some(texts) = texts(&images) {
            cubin.extend(PTX_TRAILER);
            cubin.extend(texts.join("\n").bytes());
        }
        self.load_bytes(&cubin)
    }

    /// After the driver has refused `images`: tries `load` on their PTX if their cubins do not suit
    /// the device, and otherwise explains the refusal.
    fn recover(
        &self,
        error: Error,
        images: &[Image],
        load: impl Fn(&[String]) -> Result<Module>,
    ) -> Result<Module> {
        let unsuited = matches!(
            error,
            Error::Module(ModuleError::Rejected { status: sys::CUDA_ERROR_NO_BINARY_FOR_GPU, .. })
        );
        let has_binary = images.iter().any(|image| image.form != Form::Ptx);
        let Some(mut texts) = (unsuited && has_binary).then(|| texts(images)).flatten() else {
            return Err(self.explain(error, images));
        };
        // A cubin would not have needed a driver as new as its compiler, so its PTX is offered as
        // the older ISA. The driver then refuses any instruction that is newer.
        for (text, image) in texts.iter_mut().zip(images) {
            if let Some(ModuleError::PtxTooNew { ptx, most, .. }) = self.too_new(image) {
                let [stated, older] =
                    [ptx, most].map(|(major, minor)| format!(".version {major}.{minor}"));
                *text = text.replacen(&stated, &older, 1);
            }
        }
        load(&texts)
    }

    fn too_new(&self, image: &Image) -> Option<ModuleError> {
        let (ptx, version) =
            (image.declared.ptx.as_ref()?.version, self.driver().version()? as u32);
        let driver = (version / 1000, version % 1000 / 10);
        let most = newest_isa(driver);
        (ptx > most).then_some(ModuleError::PtxTooNew { ptx, driver, most })
    }

    /// The device's compute capability as one number, such as 90.
    pub(crate) fn architecture(&self) -> Result<u32> {
        let major = self.attribute(sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
        Ok((10 * major + self.attribute(sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?) as u32)
    }

    /// Names the cause of a refusal where it is a version or an architecture.
    fn explain(&self, error: Error, images: &[Image]) -> Error {
        let Error::Module(ModuleError::Rejected { status, ref log, .. }) = error else {
            return error;
        };
        let mut texts = images.iter().filter(|image| image.form == Form::Ptx);
        if let Some(too_new) = texts.find_map(|image| self.too_new(image)) {
            return too_new.into();
        }
        match self.architecture() {
            Ok(device)
                if status == sys::CUDA_ERROR_NO_BINARY_FOR_GPU
                    && (log.is_empty() || images.len() == 1) =>
            {
                let targets =
                    NameList(images.iter().flat_map(|image| image.targets.clone()).collect());
                ModuleError::Architecture { device, targets }.into()
            }
            _ => error,
        }
    }
}

/// The PTX of each image, if each has some.
fn texts(images: &[Image]) -> Option<Vec<String>> {
    images.iter().map(|image| Some(String::from_utf8_lossy(image.text()?).into_owned())).collect()
}

/// The newest PTX ISA that a driver takes. It moves in step with CUDA, except that 12.6 added none.
fn newest_isa((major, minor): (u32, u32)) -> (u32, u32) {
    (major.saturating_sub(4), if major == 12 && minor > 5 { minor - 1 } else { minor })
}
