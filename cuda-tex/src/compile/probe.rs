//! Asks the compiler for the parameter types that a kernel's symbol leaves out: all of them for
//! `extern "C"`, and otherwise the sizes of the structs behind pointers.

use super::unit::{Unit, is_target};
use super::{headers, nvrtc};
use crate::Result;
use crate::signature::notes::Note;
use crate::signature::{Declarations, Parameter, source_name};

/// What the log calls the lines that are added to the source.
const LINES: &str = "cuda_tex_probe";

/// A `Note::Signature` for each kernel that needs one and can be named.
pub(super) fn signatures(unit: &Unit, ptx: &str) -> Result<String> {
    let Ok(declared) = Declarations::from_ptx(ptx) else {
        return Ok(String::new());
    };
    let lacks_size = |name: &String| {
        name.ends_with('*')
            && !name.starts_with("void")
            && Parameter::from_cpp(name).and_then(|pointer| pointer.pointee_bytes()).is_none()
    };
    let mut symbols = declared.kernels().symbols().to_vec();
    symbols.retain(|symbol| {
        declared.cpp_types(symbol).is_none_or(|types| types.iter().any(lacks_size))
    });

    // Only the front end has to run.
    let mut options = unit.options.clone();
    for option in &mut options {
        if is_target(option) {
            *option = option.replace("sm_", "compute_");
        }
    }
    options.push("-w".to_owned());
    if unit.nvrtc.version() >= Some(12090) {
        options.push("-fdevice-syntax-only".to_owned());
    }

    let mut notes = String::new();
    while !symbols.is_empty() {
        let mut added = format!("\n\n#include <{}>\n#line 1 \"{LINES}\"\n", headers::PROBE);
        let mut expressions = Vec::new();
        for (at, symbol) in symbols.iter().enumerate() {
            let name = source_name(symbol);
            added += &format!("typedef cuda_tex_measure<decltype({name})>::type cuda_tex_{at};\n");
            expressions.push(format!("cuda_tex_probe<cuda_tex_{at}>"));
        }
        let mut source = unit.source.clone();
        source.bytes.extend_from_slice(added.as_bytes());
        let output = nvrtc::compile(unit.nvrtc, &source, &unit.headers, &options, &expressions)?;
        if output.succeeded {
            for (symbol, probe) in symbols.iter().zip(&output.lowered) {
                notes += &Note::Signature { symbol, probe }.to_string();
            }
            break;
        }
        // An overloaded kernel has no one type, and the symbol of an `extern "C"` one does not say
        // which namespace it is in. Those keep the checks that they have.
        for line in output.log.lines() {
            if let Some(blamed) = blamed(line).and_then(|at| symbols.get_mut(at)) {
                blamed.clear();
            }
        }
        symbols.retain(|symbol| !symbol.is_empty());
        if symbols.len() == expressions.len() {
            break;
        }
    }
    Ok(notes)
}

/// Which of the added lines, counted from 0, a line of the log is about.
fn blamed(line: &str) -> Option<usize> {
    let (number, _) = line.strip_prefix(LINES)?.strip_prefix('(')?.split_once(')')?;
    number.parse::<usize>().ok()?.checked_sub(1)
}
