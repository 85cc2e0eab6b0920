//! Loading and linking modules.

use std::path::Path;

use cuda_ptx::binary::Bundle;
use cuda_ptx::cuda_release;
use cuda_sys as sys;

use super::image::{Form, Image};
use super::raw::{self, RawModule};
use super::{Module, ModuleError, NameList};
use crate::{Context, Error, Result};

/// Where `libcudadevrt.a` is, from a folder of CUDA's libraries.
const DEVICE_RUNTIME: &[&str] = if cfg!(windows) {
    &["../lib/x64/cudadevrt.lib", "../../lib/x64/cudadevrt.lib", "../lib/cudadevrt.lib"]
} else {
    &["libcudadevrt.a"]
};

impl Context {
    /// Loads PTX text, which the driver compiles for the device. This waits for the device.
    ///
    /// # Errors
    /// As for [`load_module`](Self::load_module).
    #[doc(alias = "cuModuleLoadData")]
    pub fn load_ptx(&self, ptx: impl AsRef<[u8]>) -> Result<Module> {
        self.load_bytes(ptx.as_ref())
    }

    /// Loads PTX, a cubin, a fatbin or what a build script wrote, whichever the bytes are.
    /// Relocatable code is [linked](Self::link) first. This waits for the device.
    ///
    /// A truncated or damaged file is an error. The code itself is trusted, like a linked
    /// library's.
    ///
    /// # Errors
    /// - [`Empty`](crate::ModuleError::Empty), [`NotPtx`](crate::ModuleError::NotPtx),
    ///   [`Nul`](crate::ModuleError::Nul) or [`Binary`](crate::ModuleError::Binary) if the bytes
    ///   are not a whole module.
    /// - [`Architecture`](crate::ModuleError::Architecture) if it has no code for this device.
    /// - [`PtxTooNew`](crate::ModuleError::PtxTooNew) or
    ///   [`CompilerTooNew`](crate::ModuleError::CompilerTooNew) if the driver is too old for it.
    /// - [`Rejected`](crate::ModuleError::Rejected), with the log, if the driver refuses it for
    ///   another reason.
    #[doc(alias("load_cubin", "load_fatbin", "cuModuleLoadFatBinary"))]
    pub fn load_module(&self, bytes: impl AsRef<[u8]>) -> Result<Module> {
        self.load_bytes(bytes.as_ref())
    }

    fn load_bytes(&self, bytes: &[u8]) -> Result<Module> {
        let mut images = self.images(&[bytes])?;
        match &images[..] {
            [only] if !only.needs_linking() => self.load_image(images.swap_remove(0)),
            _ => self.link_images(images),
        }
    }

    /// As [`load_module`](Self::load_module), from a file.
    ///
    /// # Errors
    /// As for [`load_module`](Self::load_module), and [`Read`](crate::ModuleError::Read) if the
    /// file cannot be read.
    #[doc(alias = "cuModuleLoad")]
    pub fn load_module_file(&self, path: impl AsRef<Path>) -> Result<Module> {
        let path = path.as_ref();
        self.load_module(
            std::fs::read(path)
                .map_err(|cause| ModuleError::Read { path: path.to_owned(), cause })?,
        )
    }

    /// Links code that was compiled with `-rdc=true` into one module: PTX, cubins, fatbins, and the
    /// objects of `nvcc -dc` or archives of them. All of an archive's members are linked.
    ///
    /// Kernels that launch kernels need `libcudadevrt.a`. Unless it is among `parts`, it is taken from
    /// the installed toolkit.
    ///
    /// # Errors
    /// As for [`load_module`](Self::load_module); an undefined symbol is
    /// [`Rejected`](crate::ModuleError::Rejected). Also
    /// [`NoDeviceRuntime`](crate::ModuleError::NoDeviceRuntime) if `libcudadevrt.a` is needed and
    /// not found.
    #[doc(alias = "cuLinkAddData")]
    pub fn link(&self, parts: &[impl AsRef<[u8]>]) -> Result<Module> {
        self.link_images(self.images(&parts.iter().map(AsRef::as_ref).collect::<Vec<_>>())?)
    }

    /// What some files hold for this device.
    fn images(&self, files: &[&[u8]]) -> Result<Vec<Image>> {
        let mut images = Vec::new();
        for &file in files {
            let mut parts = vec![file];
            if let Some(bundle) = Bundle::read(file).map_err(ModuleError::Binary)? {
                let device = self.architecture()?;
                parts = bundle.code_for(device);
                if parts.is_empty() {
                    let mut targets: Vec<_> =
                        bundle.parts.iter().map(|it| it.0.to_owned()).collect();
                    targets.dedup();
                    return Err(
                        ModuleError::Architecture { device, targets: NameList(targets) }.into()
                    );
                }
            }
            for part in parts {
                images.extend(Image::read_all(part)?);
            }
        }
        Ok(images)
    }

    fn load_image(&self, image: Image) -> Result<Module> {
        match RawModule::load(self, &image) {
            Ok(raw) => Module::new(raw, image.declared, image.form == Form::Fatbin),
            Err(error) => {
                self.recover(error, vec![image], |mut ptx| self.load_image(ptx.swap_remove(0)))
            }
        }
    }

    fn link_images(&self, mut images: Vec<Image>) -> Result<Module> {
        let is_runtime = |image: &Image| image.form == Form::DeviceRuntime;
        if images.iter().all(is_runtime) {
            return Err(ModuleError::Empty.into());
        }
        if images.iter().any(Image::needs_device_runtime) && !images.iter().any(is_runtime) {
            let installed = sys::toolkit_files(DEVICE_RUNTIME)
                .into_iter()
                .find_map(|it| std::fs::read(it).ok());
            images.extend(installed.map_or(Ok(Vec::new()), |bytes| Image::read_all(&bytes))?);
        }
        // A library gives only what the parts before it lack.
        images.sort_by_key(is_runtime);
        match self.create(0, || raw::link(self.api(), &images)) {
            Ok(cubin) => self.load_image(Image::linked(cubin, &images)?),
            Err(error) => self.recover(error, images, |ptx| self.link_images(ptx)),
        }
    }

    /// After the driver has refused `images`: tries `load` on their PTX if that can help, and
    /// otherwise explains the refusal.
    fn recover(
        &self,
        error: Error,
        images: Vec<Image>,
        load: impl Fn(Vec<Image>) -> Result<Module>,
    ) -> Result<Module> {
        let Error::Module(ModuleError::Rejected { status, .. }) = error else { return Err(error) };
        let code = || images.iter().filter(|image| image.form != Form::DeviceRuntime);
        let can_help = |image: &Image| match image.form {
            Form::Ptx => image.declared.format.is_some() && self.too_new(image).is_some(),
            _ => status == sys::CUDA_ERROR_NO_BINARY_FOR_GPU,
        };
        if !code().any(can_help) || code().any(|image| image.text().is_none()) {
            return Err(self.explain(error, &images));
        }
        // A cubin would not have needed a driver as new as its compiler, so its PTX, and any that
        // `Program` wrote, is offered as the older ISA. The driver then refuses what is newer.
        let (mut texts, mut versions) = (Vec::new(), None);
        for image in images {
            let Some(mut text) = image.text().map(str::to_owned) else {
                texts.push(image);
                continue;
            };
            if let Some(ModuleError::PtxTooNew { ptx, driver, most }) = self.too_new(&image) {
                let [stated, older] =
                    [ptx, most].map(|(major, minor)| format!(".version {major}.{minor}"));
                text = text.replacen(&stated, &older, 1);
                versions = cuda_release(&text).map(|compiler| (compiler, driver));
            }
            let image = Image::read(text.as_bytes())?;
            // Text that still states a later version would be tried again without end.
            if self.too_new(&image).is_some() {
                return Err(self.explain(error, &[image]));
            }
            texts.push(image);
        }
        load(texts).map_err(|error| match (error, versions) {
            (
                Error::Module(ModuleError::Rejected {
                    status: sys::CUDA_ERROR_INVALID_PTX | sys::CUDA_ERROR_UNSUPPORTED_PTX_VERSION,
                    log,
                    ..
                }),
                Some((compiler, driver)),
            ) => ModuleError::CompilerTooNew { compiler, driver, log }.into(),
            (error, _) => error,
        })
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
        let has_runtime = images.iter().any(|image| image.form == Form::DeviceRuntime);
        if !has_runtime && log.contains("'__cudaCDP") {
            return ModuleError::NoDeviceRuntime.into();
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

/// The newest PTX ISA that a driver takes. It moves in step with CUDA, except that 12.6 added none.
fn newest_isa((major, minor): (u32, u32)) -> (u32, u32) {
    (major.saturating_sub(4), if major == 12 && minor > 5 { minor - 1 } else { minor })
}
