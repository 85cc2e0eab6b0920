//! A program's folders, macros and options, sorted by how they must reach a compiler.

use std::path::{Path, PathBuf};

use crate::{CompileError, Program, Result};

/// What one call of `define` or `option` gave.
#[derive(Clone, Debug)]
pub(crate) enum Setting {
    Define(String, String),
    Option(String),
}

#[derive(Default)]
pub(crate) struct Options {
    /// Where headers are looked for. They are absolute.
    pub folders: Vec<PathBuf>,
    /// `-D` and `-U` arguments, which also reach the compiler's own headers.
    pub macros: Vec<String>,
    /// The lines that precede each source.
    pub preamble: String,
    /// The target, if an option overrides it.
    pub target: Option<String>,
    pub relocatable: bool,
    pub other: Vec<String>,
}

/// The options that take a value and are understood here, by their two names.
const WITH_VALUE: [[&str; 2]; 7] = [
    ["-I", "--include-path"],
    ["-isystem", "--system-include"],
    ["-D", "--define-macro"],
    ["-U", "--undefine-macro"],
    ["-include", "--pre-include"],
    ["-arch", "--gpu-architecture"],
    ["-rdc", "--relocatable-device-code"],
];

/// NVRTC is always given these, and nvcc needs neither.
const IMPLIED: [&str; 4] =
    ["-default-device", "--device-as-default-execution-space", "-device-int128", "--device-int128"];
const TARGET_LISTS: [&str; 4] = ["-gencode", "--generate-code", "-code", "--gpu-code"];
const LINK_TIME: [&str; 7] =
    ["-dlto", "--dlink-time-opt", "-lto", "--lto", "-ltoir", "--ltoir", "-gen-opt-lto"];

/// The short name of such an option, and its value. That is empty if the next option is the value.
fn with_value(option: &str) -> Option<(&'static str, &str)> {
    WITH_VALUE.iter().find_map(|&[short, long]| {
        let rest = option.strip_prefix(long).or_else(|| option.strip_prefix(short))?;
        let joined = rest.is_empty() || (short.len() == 2 && !option.starts_with(long));
        Some((short, rest.strip_prefix(['=', ' ']).or(joined.then_some(rest))?))
    })
}

impl Options {
    pub fn of(program: &Program) -> Result<Self> {
        let mut options = Self { relocatable: program.sources.len() > 1, ..Self::default() };
        for folder in &program.include_dirs {
            options.folders.push(absolute(folder)?);
        }
        let mut given = program.settings.iter();
        while let Some(setting) = given.next() {
            let option = match setting {
                Setting::Define(name, value) => {
                    options.define(name, value)?;
                    continue;
                }
                Setting::Option(option) => option.as_str(),
            };
            match with_value(option) {
                Some((name, "")) => match given.next() {
                    Some(Setting::Option(value)) => options.set(name, value)?,
                    _ => return Err(invalid("an option with no value", option)),
                },
                Some((name, value)) => options.set(name, value)?,
                None if LINK_TIME.contains(&option) => {
                    return Err(CompileError::LinkTimeOptimization { option: option.to_owned() });
                }
                None if TARGET_LISTS.iter().any(|name| option.starts_with(name)) => {
                    return Err(invalid(
                        "an option, since `load`, `compile` or `Build` sets the target",
                        option,
                    ));
                }
                None if matches!(option, "-dc" | "--device-c") => options.relocatable = true,
                None if IMPLIED.contains(&option) => {}
                None => options.other.push(option.to_owned()),
            }
        }
        Ok(options)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        require_one_line("the value of an option", value)?;
        match (name, value) {
            ("-I" | "-isystem", _) => self.folders.push(absolute(value.as_ref())?),
            ("-include", _) => {
                let file = Some(absolute(value.as_ref())?).filter(|file| file.is_file());
                let file = file.unwrap_or(value.into());
                self.preamble += &format!("#include \"{}\"\n", file.display());
            }
            ("-arch", _) => self.target = Some(value.to_owned()).filter(|_| value != "native"),
            ("-rdc", "true") => self.relocatable = true,
            ("-rdc", "false") => {}
            ("-rdc", _) => return Err(invalid("the value of -rdc", value)),
            _ => {
                self.forget(value);
                self.macros.push(format!("{name}{value}"));
            }
        }
        Ok(())
    }

    /// Drops what has been said of the macro that `definition` starts with.
    fn forget(&mut self, definition: &str) {
        fn head(text: &str) -> Option<&str> {
            text.split(['=', '(', ' ']).next()
        }
        let is_other = |text: Option<&str>| text.and_then(head) != head(definition);
        self.macros.retain(|argument| is_other(argument.get("-D".len()..)));
        let lines = self.preamble.split_inclusive('\n');
        self.preamble = lines.filter(|line| is_other(line.strip_prefix("#define "))).collect();
    }

    /// As an argument, a macro such as `width` would break the compiler's own declarations. So only
    /// those that are meant for them are arguments.
    fn define(&mut self, name: &str, value: &str) -> Result<()> {
        let head =
            name.split_once('(').filter(|_| name.ends_with(')')).map_or(name, |(head, _)| head);
        let is_name = head.starts_with(|c: char| !c.is_ascii_digit())
            && head.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_name || name.contains(['=', '\r', '\n']) {
            return Err(invalid("the name of a macro", name));
        }
        require_one_line("the value of a macro", value)?;
        self.forget(name);
        if name == "NDEBUG" || name.starts_with('_') || name.starts_with("CUDA_") {
            self.macros.push(format!("-D{name}={value}"));
        } else {
            self.preamble += &format!("#define {name} {value}\n");
        }
        Ok(())
    }
}

pub(crate) fn absolute(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).map_err(|cause| CompileError::Read { path: path.to_owned(), cause })
}

pub(crate) fn invalid(what: &'static str, text: &str) -> CompileError {
    CompileError::Invalid { what, text: text.to_owned() }
}

/// Such text goes on a preprocessor line, from which it must not spill.
pub(crate) fn require_one_line(what: &'static str, text: &str) -> Result<()> {
    if text.contains(['\r', '\n', '\0']) || text.ends_with('\\') {
        Err(invalid(what, text))
    } else {
        Ok(())
    }
}
