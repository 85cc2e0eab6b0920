//! Creation calls: they release what they can first, and may take a dropped object as it is.

use super::Retired;
use crate::context::{Context, Mark, Object, Stream, lock};
use crate::{Error, Result};

impl Context {
    /// Runs `make`, which creates a driver object of about `bytes` on the device, with the context
    /// current. If memory runs out it releases the caches and tries once more.
    pub(crate) fn create<R>(&self, bytes: usize, make: impl FnMut() -> Result<R>) -> Result<R> {
        self.create_on(None, bytes, make)
    }

    pub(in crate::context) fn create_on<R>(
        &self,
        stream: Option<&Stream>,
        bytes: usize,
        mut make: impl FnMut() -> Result<R>,
    ) -> Result<R> {
        let _entered = self.api().enter()?;
        self.state().make_room(stream.map(|stream| &stream.lane));
        let exhausted = |made: &Result<R>| {
            made.as_ref()
                .is_err_and(|error| error.status() == Some(cuda_sys::CUDA_ERROR_OUT_OF_MEMORY))
        };
        let made = make();
        if !exhausted(&made) {
            return made;
        }
        self.trim()?;
        let made = make();
        if exhausted(&made) {
            return Err(Error::OutOfMemory { asked_bytes: bytes, free_bytes: self.free_bytes()? });
        }
        made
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
        let ready = |mark: &Mark| stream.map_or(mark.is_finished(), |stream| stream.is_after(mark));
        let fits = |retired: &Retired| retired.fits(&fits);
        let take_ready = || {
            let mut bin = lock(&self.state().bin);
            match bin
                .spare
                .iter()
                .rposition(|retired| fits(retired) && retired.marks.iter().all(ready))
            {
                Some(index) => Ok(bin.remove_spare(index)),
                None => Err(bin
                    .spare
                    .iter()
                    .find(|retired| fits(retired))
                    .map(|oldest| oldest.marks.clone())),
            }
        };
        let retired = take_ready().unwrap_or_else(|oldest| {
            let finished = oldest?.iter().all(|mark| ready(mark) || mark.poll().unwrap_or(false));
            finished.then(take_ready)?.ok()?
        });
        let object = retired?.into_object();
        self.state().make_room(stream.map(|stream| &stream.lane));
        object
    }
}
