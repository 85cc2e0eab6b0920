//! Ready-made machines, each given by how it differs from an H100.
//!
//! The limits are those that NVIDIA publishes for each compute capability. Memory sizes, clocks and
//! counts are what the cards report.

use std::fmt;
use std::str::FromStr;

use cuda_sys::*;

use crate::Settings;

type Machine = (&'static str, fn() -> Settings);

const MACHINES: [Machine; 5] = [
    ("h100", Settings::new),
    ("gtx-1080", Settings::gtx_1080),
    ("t4", Settings::t4),
    ("rtx-4090", Settings::rtx_4090),
    ("two-rtx-4090", || Settings::rtx_4090().devices(2)),
];

impl Settings {
    /// A GeForce GTX 1080, of compute capability 6.1, under CUDA 12.0.
    pub fn gtx_1080() -> Self {
        let attributes = [
            (CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 6),
            (CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 1),
            (CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 20),
            (CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, 96 << 10),
            (CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 48 << 10),
            (CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK, 0),
            (CU_DEVICE_ATTRIBUTE_CLOCK_RATE, 1734000),
            (CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 5005000),
            (CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 256),
            (CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 2 << 20),
        ];
        Self::card(8110, 1 << 27, &attributes).driver_version(12000)
    }

    /// A T4, of compute capability 7.5.
    pub fn t4() -> Self {
        let attributes = [
            (CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 7),
            (CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 5),
            (CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 40),
            (CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, 1024),
            (CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR, 16),
            (CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, 64 << 10),
            (CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 64 << 10),
            (CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK, 0),
            (CU_DEVICE_ATTRIBUTE_CLOCK_RATE, 1590000),
            (CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 5001000),
            (CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 256),
            (CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 4 << 20),
        ];
        Self::card(15110, 1 << 28, &attributes)
    }

    /// A GeForce RTX 4090, of compute capability 8.9.
    pub fn rtx_4090() -> Self {
        let attributes = [
            (CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 8),
            (CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 9),
            (CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 128),
            (CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, 1536),
            (CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR, 24),
            (CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, 100 << 10),
            (CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 99 << 10),
            (CU_DEVICE_ATTRIBUTE_CLOCK_RATE, 2520000),
            (CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 10501000),
            (CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 384),
            (CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 72 << 20),
        ];
        Self::card(24081, 1 << 28, &attributes)
    }

    fn card(
        memory_mib: usize,
        linear_texels: i32,
        differences: &[(CUdevice_attribute, i32)],
    ) -> Self {
        let card = Self::new()
            .memory_bytes(memory_mib.saturating_mul(1 << 20))
            .linear_texture_texels(linear_texels as usize)
            .attribute(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH, linear_texels);
        differences.iter().fold(card, |card, &(attribute, value)| card.attribute(attribute, value))
    }
}

/// A machine by name: `h100`, `gtx-1080`, `t4`, `rtx-4090` or `two-rtx-4090`.
impl FromStr for Settings {
    type Err = UnknownMachine;

    fn from_str(name: &str) -> Result<Self, UnknownMachine> {
        let known = MACHINES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        known.map(|(_, settings)| settings()).ok_or_else(|| UnknownMachine(name.into()))
    }
}

/// No ready-made [`Settings`] have this name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownMachine(String);

impl fmt::Display for UnknownMachine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = MACHINES.map(|(name, _)| name).join(", ");
        write!(f, "the fake GPU has no machine `{}`; it has {names}", self.0)
    }
}

impl std::error::Error for UnknownMachine {}
