//! One run of NVRTC.

#![allow(unsafe_code, reason = "calls NVRTC")]

use std::ffi::{CStr, CString, c_char};
use std::ptr;

use cuda_sys::{self as sys, Missing, Nvrtc, nvrtcProgram, nvrtcResult};

use crate::backend::Output;
use crate::source::Text;
use crate::{CompileError, Result};

/// Calls an NVRTC function, in an `unsafe` block, and gives a `Result<()>` that names it.
macro_rules! call {
    ($nvrtc:expr, $function:ident($($argument:expr),*)) => {
        check(stringify!($function), $nvrtc.$function($($argument),*))
    };
}

/// Fetches one of a program's outputs, by the function for its size and the one for its bytes.
macro_rules! output {
    ($run:expr, $size:ident, $bytes:ident) => {{
        let mut size = 0;
        // SAFETY: it writes one local.
        unsafe { call!($run.nvrtc, $size($run.raw, &mut size)) }?;
        let mut bytes = vec![0_u8; size];
        if size > 0 {
            // SAFETY: it writes the `size` bytes that it has just asked for.
            unsafe { call!($run.nvrtc, $bytes($run.raw, bytes.as_mut_ptr().cast())) }?;
        }
        bytes
    }};
}

fn check(call: &'static str, outcome: Result<nvrtcResult, Missing>) -> Result<()> {
    match outcome? {
        sys::NVRTC_SUCCESS => Ok(()),
        status => Err(CompileError::Nvrtc { call, status }),
    }
}

/// C strings, and the array of pointers to them that NVRTC takes.
struct Strings {
    _owned: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl Strings {
    /// Each item is some bytes, after the name by which an error should call them.
    fn new<'a>(items: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Self> {
        let terminate = |(name, bytes): (&str, &[u8])| {
            CString::new(bytes).map_err(|nul| CompileError::Nul {
                name: name.escape_debug().to_string(),
                offset_bytes: nul.nul_position(),
            })
        };
        let owned = items.into_iter().map(terminate).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { pointers: owned.iter().map(|string| string.as_ptr()).collect(), _owned: owned })
    }

    fn of<'a>(items: impl IntoIterator<Item = &'a String>) -> Result<Self> {
        Self::new(items.into_iter().map(|item| (item.as_str(), item.as_bytes())))
    }
}

/// INVARIANT: `raw` was made by `nvrtc`, and only `Drop` destroys it.
struct Run<'a> {
    nvrtc: &'a Nvrtc,
    raw: nvrtcProgram,
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        // SAFETY: by the invariant.
        _ = unsafe { self.nvrtc.nvrtcDestroyProgram(&mut self.raw) };
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_end_matches('\0').to_owned()
}

pub(super) fn compile(
    nvrtc: &Nvrtc,
    source: &Text,
    headers: &[Text],
    options: &[String],
    expressions: &[String],
) -> Result<Output> {
    let all = || std::iter::once(source).chain(headers);
    let names = Strings::of(all().map(|text| &text.name))?;
    let texts = Strings::new(all().map(|text| (text.name.as_str(), &text.bytes[..])))?;
    let (options, expressions) = (Strings::of(options)?, Strings::of(expressions)?);

    let (mut raw, count, names, texts) =
        (ptr::null_mut(), headers.len() as i32, &names.pointers, &texts.pointers);
    // SAFETY: it writes one local, and reads the source's two C strings and `count` pairs after
    // them.
    unsafe {
        call!(
            nvrtc,
            nvrtcCreateProgram(
                &mut raw,
                texts[0],
                names[0],
                count,
                texts[1..].as_ptr(),
                names[1..].as_ptr()
            )
        )
    }?;
    let run = Run { nvrtc, raw };
    for &expression in &expressions.pointers {
        // SAFETY: it reads a C string.
        unsafe { call!(nvrtc, nvrtcAddNameExpression(raw, expression)) }?;
    }
    // SAFETY: it reads that many C strings.
    let compiled = unsafe {
        call!(
            nvrtc,
            nvrtcCompileProgram(raw, options.pointers.len() as i32, options.pointers.as_ptr())
        )
    };
    let log = text(&output!(run, nvrtcGetProgramLogSize, nvrtcGetProgramLog)).trim_end().to_owned();
    match compiled {
        Err(error) if log.is_empty() => return Err(error),
        Err(_) => {
            return Ok(Output { log, ..Output::default() });
        }
        Ok(()) => {}
    }

    let lower = |&expression| {
        let mut symbol = ptr::null();
        // SAFETY: it reads a C string and writes one local.
        unsafe { call!(nvrtc, nvrtcGetLoweredName(raw, expression, &mut symbol)) }?;
        // SAFETY: that is a C string which lives as long as `run`.
        Ok(text(unsafe { CStr::from_ptr(symbol) }.to_bytes()))
    };
    Ok(Output {
        succeeded: true,
        log,
        ptx: text(&output!(run, nvrtcGetPTXSize, nvrtcGetPTX)),
        cubin: output!(run, nvrtcGetCUBINSize, nvrtcGetCUBIN),
        lowered: expressions.pointers.iter().map(lower).collect::<Result<_>>()?,
    })
}

/// The architectures that it compiles for, such as 90.
pub(super) fn architectures(nvrtc: &Nvrtc) -> Result<Vec<u32>> {
    let mut count = 0;
    // SAFETY: it writes one local.
    unsafe { call!(nvrtc, nvrtcGetNumSupportedArchs(&mut count)) }?;
    let mut known = vec![0_u32; count as usize];
    // SAFETY: it writes that many `int`s.
    unsafe { call!(nvrtc, nvrtcGetSupportedArchs(known.as_mut_ptr().cast())) }?;
    Ok(known)
}
