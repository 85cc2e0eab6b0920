//! Creation calls: they release what they can first, and may take a dropped object as it is.

use super::Retired;
use crate::context::{Context, Mark, Object, Stream, lock};
use crate::{Error, Result};

impl Context {
    /// Runs `make`, which creates a driver object of about `bytes` on the device, with the context
    /// current. If memory runs out it releases the caches and tries once more.
    pub(crate) fn create<R>(&self, bytes: usize, mut make: impl FnMut() -> Result<R>) -> Result<R> {
        let mut made = None;
        self.create_on(None, bytes, &mut || make().map(|value| made = Some(value)))?;
        Ok(made.expect("`make` has succeeded"))
    }

    /// As [`create`](Self::create), where memory that is freed is best reused by `stream`.
    pub(in crate::context) fn create_on(
        &self,
        stream: Option<&Stream>,
        bytes: usize,
        make: &mut dyn FnMut() -> Result<()>,
    ) -> Result<()> {
        let _entered = self.api().enter()?;
        self.state().make_room(stream.map(|stream| &stream.lane));
        let exhausted = |error: &Error| error.status() == Some(cuda_sys::CUDA_ERROR_OUT_OF_MEMORY);
        match make() {
            Err(error) if exhausted(&error) => self.trim()?,
            made => return made,
        }
        match make() {
            Err(error) if exhausted(&error) => {
                Err(Error::OutOfMemory { asked_bytes: bytes, free_bytes: self.free_bytes()? })
            }
            made => made,
        }
    }

    /// Takes back a cheap object that `fits` and was dropped lately, without its marks. That suits
    /// a view, which gets its storage's marks again when it is dropped.
    pub(crate) fn revive<O: Object>(&self, fits: impl Fn(&O) -> bool) -> Option<Box<O>> {
        let cheap = &mut lock(&self.state().bin).cheap;
        let back = cheap.iter().rev().take(8).position(|retired| retired.fits(&fits))?;
        cheap.remove(cheap.len() - 1 - back).into_object()
    }

    /// Takes a set-aside object that `fits` and that can be used at once: by work on `stream`, or
    /// with no stream, by anyone.
    pub(crate) fn reuse<O: Object>(
        &self,
        stream: Option<&Stream>,
        fits: impl Fn(&O) -> bool,
    ) -> Option<Box<O>> {
        self.take_spare(stream, &|retired| retired.fits(&fits))?.into_object()
    }

    fn take_spare(
        &self,
        stream: Option<&Stream>,
        fits: &dyn Fn(&Retired) -> bool,
    ) -> Option<Retired> {
        let ready = |mark: &Mark| stream.map_or(mark.is_finished(), |stream| stream.is_after(mark));
        let mut asked = false;
        let retired = loop {
            let mut bin = lock(&self.state().bin);
            let usable = |retired: &Retired| fits(retired) && retired.marks.iter().all(ready);
            if let Some(index) = bin.spare.iter().rposition(usable) {
                break bin.remove_spare(index);
            }
            if asked {
                return None;
            }
            // The oldest may have finished, and nobody has asked yet.
            let oldest = bin.spare.iter().find(|retired| fits(retired))?.marks.clone();
            drop(bin);
            if !oldest.iter().all(|mark| ready(mark) || mark.poll().unwrap_or(false)) {
                return None;
            }
            asked = true;
        };
        self.state().make_room(stream.map(|stream| &stream.lane));
        retired
    }
}
