//! Memory and semaphores shared with Vulkan.

mod error;

pub use error::VulkanError;
