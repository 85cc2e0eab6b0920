//! `docs/cuda-sys.md`.

use cuda_sys::{CUDA_ERROR_NO_DEVICE, CUresult, Driver, DriverTable};

use crate::support::Outcome;

#[test]
#[ignore = "needs a GPU"]
fn gpu_the_driver_is_loaded_and_called() -> Outcome {
    let driver = cuda_sys::Driver::load()?;
    // SAFETY: `cuInit` takes no pointer.
    unsafe { driver.cuInit(0) }?.result()?;
    let is_12_4_or_later = driver.has("cuFuncGetParamInfo");

    assert_eq!(is_12_4_or_later, driver.version() >= Some(12040));
    Ok(())
}

#[test]
fn a_table_stands_in_for_the_driver() -> Outcome {
    unsafe extern "C" fn my_init(_: u32) -> CUresult {
        CUDA_ERROR_NO_DEVICE
    }

    let table = DriverTable { cuInit: Some(my_init), ..Default::default() };
    // SAFETY: `my_init` keeps the contract of `cuInit`.
    let driver = unsafe { Driver::from_table(table) };

    // SAFETY: `cuInit` takes no pointer.
    assert_eq!(unsafe { driver.cuInit(0) }?, CUDA_ERROR_NO_DEVICE);
    assert!(!driver.has("cuMemAlloc"));
    Ok(())
}
