use cuda_tex::{Error, ModuleError};

use crate::BASIC_PTX;
use crate::names::check_names;
use crate::support::{Outcome, Rig, refused, sample};

#[test]
fn ptx_as_editors_save_it_loads_the_same() -> Outcome {
    let rig = Rig::new();
    let windows = format!("\u{feff}// café\r\n{}", BASIC_PTX.replace('\n', "\r\n"));
    let latin_1 = [b"// caf\xe9\n", BASIC_PTX.as_bytes(), b"\0"].concat();
    let old_mac = BASIC_PTX.replace('\n', "\r");
    for text in sample([windows.as_bytes(), &latin_1, old_mac.as_bytes()], 1) {
        check_names(&rig.context.load_ptx(text)?)?;
    }
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "reads a file")]
fn a_path_may_have_spaces_and_accents() -> Outcome {
    let (rig, folder) = (Rig::new(), tempfile::tempdir()?);
    let path = folder.path().join("mes noyaux é.ptx");
    refused(rig.context.load_module_file(&path), &["cannot read", "mes noyaux é.ptx"]);
    std::fs::write(&path, BASIC_PTX)?;
    check_names(&rig.context.load_module_file(&path)?)
}

#[test]
fn what_is_not_ptx_is_refused_with_the_cause() {
    let rig = Rig::new();
    let load = |text: &[u8]| rig.context.load_ptx(text);
    refused(load(b""), &["empty"]);
    refused(load(b"__global__ void k() {}"), &["not PTX", "__global__", "Program"]);
    refused(load(format!("{BASIC_PTX}\0more").as_bytes()), &["NUL", &BASIC_PTX.len().to_string()]);
    refused(load(b"\xff\xfe.\0v\0e\0"), &["UTF-16"]);
    refused(load(b"\x7fELF"), &["truncated"]);
    refused(
        load(b".version 8.0\n.target sm_50\n.address_size 64\n.entry k( {\n"),
        &["refused", "line 4"],
    );
}

#[test]
fn ptx_newer_than_the_driver_names_both_versions() {
    let rig = Rig::new();
    let version = rig.context.driver().version().unwrap();
    let driver = format!("CUDA {}.{}", version / 1000, version % 1000 / 10);
    let error = refused(
        rig.context.load_ptx(BASIC_PTX.replace(".version 8.0", ".version 42.1")),
        &["42.1", &driver],
    );
    assert!(matches!(error, Error::Module(ModuleError::PtxTooNew { ptx: (42, 1), .. })));
}
