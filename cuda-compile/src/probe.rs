//! Asks the compiler for the parameter types that a kernel's symbol leaves out: all of them for
//! `extern "C"`, and otherwise the sizes of the structs behind pointers.

use std::collections::HashSet;

use super::includes::Text;
use super::unit::{Unit, is_target};
use super::{headers, nvrtc};
use crate::Result;
use cuda_ptx::{Declarations, Parameter, source_name};

/// What the log calls the lines that are added to the source.
const LINES: &str = "cuda_tex_probe";

/// Each kernel's symbol with its probe's, for the kernels that need one and can be named.
pub(super) fn signatures(unit: &Unit, ptx: &str) -> Result<Vec<(String, String)>> {
    let Ok(declared) = Declarations::from_ptx(ptx) else {
        return Ok(Vec::new());
    };
    let lacks_size = |name: &String| {
        name.ends_with('*')
            && !name.starts_with("void")
            && Parameter::from_cpp(name).and_then(|pointer| pointer.pointee_bytes()).is_none()
    };
    let needs_probe = |symbol: &&String| {
        declared.cpp_types(symbol).is_none_or(|types| types.iter().any(lacks_size))
    };
    let mut symbols: Vec<_> = declared.kernels().symbols().iter().filter(needs_probe).collect();

    // Only the front end has to run.
    let virtual_target = |option: &String| {
        if is_target(option) { option.replace("sm_", "compute_") } else { option.clone() }
    };
    let mut options: Vec<_> = unit.options.iter().map(virtual_target).collect();
    options.push("-w".to_owned());
    options
        .extend((unit.nvrtc.version() >= Some(12090)).then(|| "-fdevice-syntax-only".to_owned()));

    while !symbols.is_empty() {
        let mut bytes = unit.source.bytes.clone();
        bytes.extend(format!("\n\n#include <{}>\n#line 1 \"{LINES}\"\n", headers::PROBE).bytes());
        for (at, symbol) in symbols.iter().enumerate() {
            bytes.extend(
                format!(
                    "typedef cuda_tex_measure<decltype({})>::type cuda_tex_{at};\n",
                    source_name(symbol)
                )
                .bytes(),
            );
        }
        let source = Text { name: unit.source.name.clone(), bytes };
        let expressions: Vec<_> =
            (0..symbols.len()).map(|at| format!("cuda_tex_probe<cuda_tex_{at}>")).collect();
        let output = nvrtc::compile(unit.nvrtc, &source, &unit.headers, &options, &expressions)?;
        if output.succeeded {
            return Ok(symbols.into_iter().cloned().zip(output.lowered).collect());
        }
        // An overloaded kernel has no one type, and the symbol of an `extern "C"` one does not say
        // which namespace it is in. Those keep the checks that they have.
        let line_of = |line: &str| {
            line.strip_prefix(LINES)?.strip_prefix('(')?.split_once(')')?.0.parse().ok()
        };
        let blamed: HashSet<usize> = output.log.lines().filter_map(line_of).collect();
        let kept: Vec<_> = (1..)
            .zip(&symbols)
            .filter(|(line, _)| !blamed.contains(line))
            .map(|(_, symbol)| *symbol)
            .collect();
        symbols = if kept.len() < symbols.len() { kept } else { Vec::new() };
    }
    Ok(Vec::new())
}
