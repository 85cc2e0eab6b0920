//! Loading and linking modules.

use std::path::Path;

use cuda_sys as sys;

use super::image::{Form, Image};
use super::raw::{self, RawModule};
use super::{Module, ModuleError, NameList};
use crate::signature::binary::PTX_TRAILER;
use crate::{Context, Error, Result};

impl Context {
    /// Loads PTX text, which the driver compiles for the device. This waits for the device.
    #[doc(alias = "cuModuleLoadData")]
    pub fn load_ptx(&self, ptx: impl AsRef<[u8]>) -> Result<Module> {
        self.load_module(ptx)
    }

    /// Loads PTX, a cubin or a fatbin, whichever the bytes are. This waits for the device.
    ///
    /// A truncated or damaged file is an error. The code itself is trusted, like a linked library's.
    #[doc(alias("load_cubin", "load_fatbin", "cuModuleLoadFatBinary"))]
    pub fn load_module(&self, bytes: impl AsRef<[u8]>) -> Result<Module> {
        self.load_image(Image::read(bytes.as_ref())?)
    }

    /// As [`load_module`](Self::load_module), from a file.
    #[doc(alias = "cuModuleLoad")]
    pub fn load_module_file(&self, path: impl AsRef<Path>) -> Result<Module> {
        let path = path.as_ref();
        self.load_module(std::fs::read(path).map_err(|cause| ModuleError::Read {
            path: path.to_owned(),
            cause,
        })?)
    }

    /// Links PTX, cubins and fatbins that were compiled with `-rdc=true` into one module.
    #[doc(alias = "cuLinkAddData")]
    pub fn link(&self, parts: &[impl AsRef<[u8]>]) -> Result<Module> {
        let images = parts
            .iter()
            .map(|part| Image::read(part.as_ref()))
            .collect::<Result<Vec<_>, _>>()?;
        if images.is_empty() {
            return Err(ModuleError::Empty.into());
        }
        let linked = self.create(0, || raw::link(self.api(), &images));
        let mut cubin = linked.map_err(|error| self.explain(error, &images))?;
        // The parts' PTX still tells the parameters' types and who uses which global.
        if let Some(texts) = images.iter().map(Image::text).collect::<Option<Vec<_>>>() {
            cubin.extend(PTX_TRAILER);
            cubin.extend(texts.join(&b'\n'));
        }
        self.load_module(cubin)
    }

    fn load_image(&self, image: Image) -> Result<Module> {
        let loaded = self.create(image.terminated().len(), || {
            RawModule::load(self.api(), &image)
        });
        match (loaded, &image.fallback) {
            (Ok(raw), _) => Module::new(self, raw, image.declared, image.form == Form::Fatbin),
            (
                Err(Error::Module(ModuleError::Rejected {
                    status: sys::CUDA_ERROR_NO_BINARY_FOR_GPU,
                    ..
                })),
                Some(text),
            ) => self.load_fallback(text),
            (Err(error), _) => Err(self.explain(error, &[image])),
        }
    }

    /// Loads the PTX that came with a cubin. The cubin would not have needed a driver as new as its
    /// compiler, so the PTX is offered as the older ISA too; the driver refuses any newer instruction.
    fn load_fallback(&self, text: &[u8]) -> Result<Module> {
        self.load_image(Image::ptx(text)?).or_else(|error| {
            let Error::Module(ModuleError::PtxTooNew { ptx, most, .. }) = error else {
                return Err(error);
            };
            let [stated, older] =
                [ptx, most].map(|(major, minor)| format!(".version {major}.{minor}"));
            self.load_ptx(String::from_utf8_lossy(text).replacen(&stated, &older, 1))
                .or(Err(error))
        })
    }

    /// The device's compute capability as one number, such as 90.
    pub(crate) fn architecture(&self) -> Result<u32> {
        let major = self.attribute(sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
        Ok(
            (10 * major + self.attribute(sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?)
                as u32,
        )
    }

    /// Names the cause of a refusal where it is a version or an architecture.
    fn explain(&self, error: Error, images: &[Image]) -> Error {
        let Error::Module(ModuleError::Rejected {
            status, ref log, ..
        }) = error
        else {
            return error;
        };
        let texts = images.iter().filter(|image| image.form == Form::Ptx);
        let newest = texts
            .filter_map(|image| Some(image.declared.ptx.as_ref()?.version))
            .max();
        if let (Some(ptx), Some(version)) = (newest, self.driver().version()) {
            let driver = (version as u32 / 1000, version as u32 % 1000 / 10);
            let most = newest_isa(driver);
            if ptx > most {
                return ModuleError::PtxTooNew { ptx, driver, most }.into();
            }
        }
        match self.architecture() {
            Ok(device)
                if status == sys::CUDA_ERROR_NO_BINARY_FOR_GPU
                    && (log.is_empty() || images.len() == 1) =>
            {
                let targets = NameList(
                    images
                        .iter()
                        .flat_map(|image| image.targets.clone())
                        .collect(),
                );
                ModuleError::Architecture { device, targets }.into()
            }
            _ => error,
        }
    }
}

/// The newest PTX ISA that a driver takes. It moves in step with CUDA, except that 12.6 added none.
fn newest_isa((major, minor): (u32, u32)) -> (u32, u32) {
    (
        major.saturating_sub(4),
        if major == 12 && minor > 5 {
            minor - 1
        } else {
            minor
        },
    )
}
