//! A driver with a current context, and shorthand for the calls that most tests make.

use std::ffi::{CStr, c_void};
use std::ptr::{from_ref, null_mut};

use cuda_sys::*;
use cuda_tex::fake::{Gpu, Launch, Settings, ViolationKind};

pub use crate::describe::*;

/// Makes a call, and gives its status.
macro_rules! status {
    ($rig:expr, $function:ident($($arg:expr),* $(,)?)) => {
        // SAFETY: each test passes host pointers that are valid until the work is waited for, or
        // until the machine is dropped. Bad handles and device addresses go only to the fake.
        unsafe { $rig.driver.$function($($arg),*) }.unwrap()
    };
}

/// Makes a call that must succeed.
macro_rules! call {
    ($rig:expr, $function:ident($($arg:expr),* $(,)?)) => {
        assert_eq!(status!($rig, $function($($arg),*)).result(), Ok(()), "{:?}", $rig.gpu.last_refusal())
    };
}

/// Makes a call that must succeed, and gives what it writes through its first argument.
macro_rules! make {
    ($rig:expr, $function:ident($($arg:expr),* $(,)?)) => {{
        let mut made = Default::default();
        call!($rig, $function(&mut made, $($arg),*));
        made
    }};
}

/// `work(a, b)` does nothing on a GPU; on the fake it does what its stand-in does.
pub const PTX: &CStr = c"
.version 8.0
.target sm_50
.address_size 64
.visible .const .align 4 .b8 taps[8] = {1, 0, 0, 0, 2};
.visible .global .align 4 .u32 _ZN2ns5countE;
.visible .entry work(.param .u64 a, .param .u64 b) { ret; }
.visible .entry _ZN2ns5scaleIfEEvT_cd(.param .f32 a, .param .u8 b, .param .f64 c) .maxntid 64, 2, 1 { ret; }
";

pub struct Rig {
    /// Idle when the driver is the real one.
    pub gpu: Gpu,
    pub driver: Driver,
    pub context: CUcontext,
}

impl Rig {
    pub fn fake() -> Self {
        Self::with(crate::support::machine())
    }

    pub fn with(settings: Settings) -> Self {
        let gpu = Gpu::with(settings);
        Self::enter(gpu.driver(), gpu)
    }

    pub fn real() -> Self {
        Self::enter(Driver::load().unwrap(), Gpu::new())
    }

    pub fn any() -> Self {
        if crate::support::on_gpu() { Self::real() } else { Self::fake() }
    }

    pub fn enter(driver: Driver, gpu: Gpu) -> Self {
        let mut rig = Self { gpu, driver, context: null_mut() };
        call!(rig, cuInit(0));
        rig.context = rig.switch_to(0);
        rig
    }

    pub fn switch_to(&self, device: CUdevice) -> CUcontext {
        let context = make!(self, cuDevicePrimaryCtxRetain(device));
        call!(self, cuCtxSetCurrent(context));
        context
    }

    pub fn stream(&self) -> CUstream {
        make!(self, cuStreamCreate(CU_STREAM_NON_BLOCKING.0))
    }

    pub fn record(&self, stream: CUstream) -> CUevent {
        let event = make!(self, cuEventCreate(0));
        call!(self, cuEventRecord(event, stream));
        event
    }

    pub fn alloc(&self, size: usize) -> u64 {
        make!(self, cuMemAlloc(size))
    }

    pub fn set(&self, address: u64, value: u8, len: usize, stream: CUstream) {
        call!(self, cuMemsetD8Async(address, value, len, stream));
    }

    pub fn sync(&self) {
        call!(self, cuCtxSynchronize());
    }

    /// Waits for everything, then reads.
    pub fn read(&self, address: u64, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        self.sync();
        call!(self, cuMemcpyDtoH(bytes.as_mut_ptr().cast(), address, len));
        bytes
    }

    /// An array, if the driver takes the shape.
    pub fn try_array(
        &self,
        format: (CUarray_format, u32),
        extent: [usize; 3],
        flags: u32,
    ) -> Result<CUarray, CUresult> {
        let mut array = null_mut();
        status!(self, cuArray3DCreate(&mut array, &descriptor(format, extent, flags))).result()?;
        Ok(array)
    }

    pub fn array(&self, format: (CUarray_format, u32), extent: [usize; 3], flags: u32) -> CUarray {
        self.try_array(format, extent, flags).unwrap()
    }

    /// Fills an array from packed bytes, and waits.
    pub fn upload(&self, array: CUarray, extent: [usize; 3], bytes: &[u8]) {
        assert_eq!(bytes.len(), extent.iter().product::<usize>());
        call!(self, cuMemcpy3D(&host_to_array(bytes, array, extent)));
        self.sync();
    }

    pub fn texture(&self, over: CUDA_RESOURCE_DESC, sampler: CUDA_TEXTURE_DESC) -> u64 {
        make!(self, cuTexObjectCreate(&over, &sampler, null_mut()))
    }

    pub fn module(&self, ptx: &CStr) -> CUmodule {
        make!(self, cuModuleLoadData(ptx.as_ptr().cast()))
    }

    /// The kernel `work` of a new module, with `body` as its stand-in.
    pub fn kernel(&self, body: impl Fn(&Launch<'_>) + Send + Sync + 'static) -> CUfunction {
        self.gpu.stand_in("work", body);
        make!(self, cuModuleGetFunction(self.module(PTX), c"work".as_ptr()))
    }

    pub fn try_launch(
        &self,
        kernel: CUfunction,
        block: [u32; 3],
        stream: CUstream,
        args: &[u64],
    ) -> CUresult {
        let mut args: Vec<*mut c_void> =
            args.iter().map(|arg| from_ref(arg).cast_mut().cast()).collect();
        let [x, y, z] = block;
        status!(
            self,
            cuLaunchKernel(kernel, 1, 1, 1, x, y, z, 0, stream, args.as_mut_ptr(), null_mut())
        )
    }

    pub fn launch(&self, kernel: CUfunction, stream: CUstream, args: [u64; 2]) {
        self.try_launch(kernel, [1; 3], stream, &args).result().unwrap();
    }

    pub fn kinds(&self) -> Vec<ViolationKind> {
        self.gpu.violations().iter().map(|violation| violation.kind).collect()
    }

    #[track_caller]
    pub fn expect_clean(&self) {
        assert_eq!(self.gpu.violations(), []);
    }

    /// Asserts that the only violation is a `kind` whose message has all the `words`.
    #[track_caller]
    pub fn expect(&self, kind: ViolationKind, words: &[&str]) {
        let all = self.gpu.violations();
        assert_eq!(self.kinds(), [kind], "{all:?}");
        assert!(
            words.iter().all(|word| all[0].message.contains(word)),
            "{all:?} lacks one of {words:?}"
        );
    }
}
