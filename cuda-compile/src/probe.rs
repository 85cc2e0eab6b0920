//! Asks the compiler for the parameter types that a kernel's symbol leaves out: all of them for
//! `extern "C"`, and otherwise those that a template computes and the sizes of structs.

use std::collections::HashSet;

use cuda_ptx::{Declarations, is_internal, is_self_describing, source_name};

use crate::backend::{Backend, Job};
use crate::{Result, headers};

/// What the log calls the lines that are added to the source.
const LINES: &str = "cuda_tex_probe";

/// Each kernel's symbol with its probe's, for the kernels that need one and can be named.
pub(super) fn signatures(backend: &mut dyn Backend, ptx: &str) -> Result<Vec<(String, String)>> {
    let Ok(declared) = Declarations::from_ptx(ptx) else {
        return Ok(Vec::new());
    };
    let needs_probe = |symbol: &&String| {
        let (name, types) = (source_name(symbol), declared.cpp_types(symbol));
        let count = declared.entry(symbol).map(|entry| entry.params.len());
        let is_whole = |types: Vec<String>| {
            count == Some(types.len()) && types.iter().all(|name| is_self_describing(name))
        };
        // The type of a lambda has no name.
        !is_internal(&name) && !name.contains('{') && !types.is_some_and(is_whole)
    };
    let mut symbols: Vec<_> = declared.kernels().symbols().iter().filter(needs_probe).collect();

    while !symbols.is_empty() {
        let mut appended = format!("#include <{}>\n#line 1 \"{LINES}\"\n", headers::PROBE);
        for (at, name) in symbols.iter().map(|symbol| source_name(symbol)).enumerate() {
            appended +=
                &format!("typedef cuda_tex_measure<decltype(::{name})>::type cuda_tex_{at};\n");
        }
        let expressions: Vec<_> =
            (0..symbols.len()).map(|at| format!("cuda_tex_probe<cuda_tex_{at}>")).collect();
        let output = backend.run(Job {
            appended: &appended,
            expressions: &expressions,
            names_only: true,
        })?;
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
