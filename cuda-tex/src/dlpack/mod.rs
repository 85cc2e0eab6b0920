//! Tensors shared with CuPy, PyTorch and other libraries through DLPack, with no copy.
//!
//! The library that has the memory is the *producer*, and the one that gets it the *consumer*.
//! [`Buffer::from_dlpack`](crate::Buffer::from_dlpack) and
//! [`Pitched::from_dlpack`](crate::Pitched::from_dlpack) consume. [`export`] and [`export_mut`]
//! produce.
//!
//! A tensor's shape runs the other way from an extent, and ends with the channels of an
//! [`Element`] that has several:
//!
//! ```
//! use cuda_tex::{Pitched, dlpack};
//! # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
//!
//! let mut image = Pitched::<[u8; 4], 2>::zeroed(&stream, [64, 48])?;
//! let tensor: dlpack::Versioned = dlpack::export_mut(&mut image, Some(&stream))?;
//! assert_eq!(tensor.validate().unwrap().shape(), [48, 64, 4]);
//! # Ok::<(), cuda_tex::Error>(())
//! ```

mod element;
mod error;
mod export;
mod import;
mod shape;

pub use dlpark;
pub use element::Element;
pub use error::DlpackError;
pub use export::{export, export_mut};

/// Owns a `DLManagedTensorVersioned`, which a Python capsule named `dltensor_versioned` holds.
pub type Versioned = dlpark::versioned::Dlpack;

/// Owns a `DLManagedTensor`, which a Python capsule named `dltensor` holds. It has no flags.
pub type Legacy = dlpark::legacy::Dlpack;
