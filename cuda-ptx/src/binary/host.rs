//! The device code in a host's object file, as `nvcc -dc` writes it, or in an archive of those.

use object::read::archive::ArchiveFile;
use object::{Object, ObjectKind, ObjectSection};

use super::{BinaryError, cubin, fatbin};

const ARCHIVE_MAGIC: &[u8] = b"!<arch>\n";
const RELOCATABLE_SECTION: &str = "__nv_relfatbin";
/// Windows cuts the name short.
const WHOLE_SECTION: &str = ".nv_fatb";

/// What a host's file holds for the device.
#[derive(Debug, PartialEq, Eq)]
pub enum HostFile<'a> {
    /// The fatbins of an object, or the relocatable ones of an archive's members.
    Fatbins(Vec<&'a [u8]>),
    /// It is `libcudadevrt.a`, which kernels that launch kernels are linked with.
    DeviceRuntime,
}

impl<'a> HostFile<'a> {
    /// Reads an object or an archive. `None` if the bytes are neither.
    ///
    /// # Errors
    /// If it is truncated or damaged.
    pub fn read(bytes: &'a [u8]) -> Result<Option<Self>, BinaryError> {
        let mut fatbins = Vec::new();
        if bytes.starts_with(ARCHIVE_MAGIC) {
            let damaged = |_| BinaryError::Malformed("the archive is truncated or damaged");
            let mut is_runtime = false;
            for member in ArchiveFile::parse(bytes).map_err(damaged)?.members() {
                let member = member.map_err(damaged)?;
                is_runtime |=
                    String::from_utf8_lossy(member.name()).contains("cuda_device_runtime.o");
                let data = member.data(bytes).map_err(damaged)?;
                if is_device_code(data) {
                    fatbins.push(data);
                } else if let Ok(file) = object::File::parse(data) {
                    add_fatbins(&file, &[RELOCATABLE_SECTION], &mut fatbins)?;
                }
            }
            if is_runtime {
                return Ok(Some(Self::DeviceRuntime));
            }
        } else {
            let file = (!is_device_code(bytes)).then(|| object::File::parse(bytes).ok()).flatten();
            let Some(file) = file.filter(|file| file.kind() == ObjectKind::Relocatable) else {
                return Ok(None);
            };
            add_fatbins(&file, &[RELOCATABLE_SECTION, WHOLE_SECTION], &mut fatbins)?;
        }
        if fatbins.is_empty() {
            return Err(BinaryError::Malformed(
                "it is an object or an archive with no relocatable device code: build it with `nvcc -dc`",
            ));
        }
        Ok(Some(Self::Fatbins(fatbins)))
    }
}

fn is_device_code(bytes: &[u8]) -> bool {
    cubin::is_cubin(bytes) || bytes.starts_with(fatbin::MAGIC)
}

fn add_fatbins<'a>(
    file: &object::File<'a>,
    names: &[&str],
    fatbins: &mut Vec<&'a [u8]>,
) -> Result<(), BinaryError> {
    let is_wanted = |name: &str| names.iter().any(|wanted| name.starts_with(wanted));
    for section in file.sections().filter(|section| section.name().is_ok_and(is_wanted)) {
        let damaged = |_| BinaryError::Malformed("the object file is truncated or damaged");
        let mut rest = section.data().map_err(damaged)?;
        // Objects that were merged into one leave their fatbins in a row, with zeros between.
        while let Some(start) = rest.iter().position(|&byte| byte != 0) {
            let fatbin;
            (fatbin, rest) = fatbin::split_first(&rest[start..])?;
            fatbins.push(fatbin);
        }
    }
    Ok(())
}
