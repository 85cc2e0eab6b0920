//! Memory and semaphores shared with Vulkan, and so with wgpu.
//!
//! Vulkan allocates the memory and exports a handle to it. [`Memory`] imports that handle, and gives
//! ordinary buffers and arrays over the same bytes. The two sides then take turns: one signals a
//! semaphore when its work is done, and the other waits for it. Neither step blocks the host.
//!
//! ```
//! use cuda_tex::Array;
//! use cuda_tex::vulkan::{self, Allocation, Memory, TimelineSemaphore, Usage};
//! # let gpu = cuda_tex::fake::Gpu::new();
//! # let (theirs, size_bytes) = (gpu.vulkan(), 640 * 480 * 4);
//! # let (image, turns) = (theirs.allocate_dedicated(size_bytes), theirs.timeline_semaphore(1));
//! # let (memory_handle, semaphore_handle) = (image.export(), turns.export());
//! # let context = vulkan::context_with_driver(gpu.driver(), theirs.device_uuid())?;
//!
//! // let context = vulkan::context(id_properties.device_uuid)?;
//! let stream = context.stream()?;
//! // SAFETY: the handles are as described, and Vulkan uses the image only in its own turns.
//! let (memory, semaphore) = unsafe {
//!     (
//!         Memory::import(&context, memory_handle, size_bytes, Allocation::Dedicated)?,
//!         TimelineSemaphore::import(&context, semaphore_handle)?,
//!     )
//! };
//! let mut pixels: Array<[u8; 4], 2> = memory.array(0, [640, 480], Usage::ColorAttachment)?;
//!
//! semaphore.wait(&stream, 1, &[&memory])?;
//! pixels.fill(&stream, [255, 0, 0, 255])?;
//! semaphore.signal(&stream, 2, &[&memory])?;
//! # turns.wait(2);
//! # assert_eq!(image.read::<u8>(0, 4), [255, 0, 0, 255]);
//! # assert_eq!(gpu.violations(), []);
//! # Ok::<(), cuda_tex::Error>(())
//! ```

mod device;
mod error;
mod handle;
mod memory;
mod semaphore;

pub use device::{context, context_with_driver};
pub use error::VulkanError;
pub use handle::ExportedHandle;
pub use memory::{Allocation, Memory, Usage};
pub use semaphore::{BinarySemaphore, TimelineSemaphore};
