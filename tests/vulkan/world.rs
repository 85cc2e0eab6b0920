//! A fake machine with both sides, and imports that are described truly.

use cuda_tex::fake::{Gpu, ViolationKind, Vulkan, VulkanMemory, VulkanSemaphore};
use cuda_tex::vulkan::{Allocation, BinarySemaphore, Memory, TimelineSemaphore};
use cuda_tex::{Context, Stream};

use crate::support::machine;

/// Dropping it fails the test on a leak or an unexpected violation, so it is declared first.
pub struct World {
    pub stream: Stream,
    pub context: Context,
    pub vulkan: Vulkan,
    pub gpu: Gpu,
    audit: Audit,
}

struct Audit(Gpu, usize);

impl World {
    pub fn new() -> Self {
        let gpu = Gpu::with(machine());
        let (context, vulkan, audit) =
            (gpu.context().unwrap(), gpu.vulkan(), Audit(gpu.clone(), 0));
        Self { stream: context.stream().unwrap(), context, vulkan, gpu, audit }
    }

    pub fn memory(&self, size_bytes: usize) -> (VulkanMemory, Memory) {
        let theirs = self.vulkan.allocate(size_bytes);
        let ours = self.import(&theirs, size_bytes, Allocation::General).unwrap();
        (theirs, ours)
    }

    pub fn import(
        &self,
        memory: &VulkanMemory,
        size_bytes: usize,
        allocation: Allocation,
    ) -> cuda_tex::Result<Memory> {
        // SAFETY: the fake checks every rule.
        unsafe { Memory::import(&self.context, memory.export(), size_bytes, allocation) }
    }

    pub fn timeline(&self) -> (VulkanSemaphore, TimelineSemaphore) {
        let theirs = self.vulkan.timeline_semaphore(0);
        // SAFETY: the fake checks every rule.
        let ours = unsafe { TimelineSemaphore::import(&self.context, theirs.export()) }.unwrap();
        (theirs, ours)
    }

    pub fn binary(&self) -> (VulkanSemaphore, BinarySemaphore) {
        let theirs = self.vulkan.binary_semaphore();
        // SAFETY: the fake checks every rule.
        let ours = unsafe { BinarySemaphore::import(&self.context, theirs.export()) }.unwrap();
        (theirs, ours)
    }

    /// Asserts that there has been one more violation, which says `words`.
    #[track_caller]
    pub fn expect(&mut self, kind: ViolationKind, words: &str) {
        let new = &self.gpu.violations()[self.audit.1..];
        assert!(matches!(new, [one] if one.kind == kind && one.message.contains(words)), "{new:?}");
        self.audit.1 += 1;
    }
}

impl Drop for Audit {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.0.violations()[self.1..], []);
            assert_eq!(self.0.leaks(), [""; 0]);
        }
    }
}
