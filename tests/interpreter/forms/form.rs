//! From the list's rows to kernels.

use std::fmt::Write;

use super::list::{APPROXIMATE, EXACT};

pub struct Form {
    pub text: String,
    /// In units of the last place, and absolute.
    pub tolerance: Option<(f64, f64)>,
}

/// Every choice of each `{x|y}`.
fn expand(text: &str) -> Vec<String> {
    let Some((before, rest)) = text.split_once('{') else { return vec![text.to_owned()] };
    let (choices, after) = rest.split_once('}').unwrap();
    choices.split('|').flat_map(|choice| expand(&format!("{before}{choice}{after}"))).collect()
}

/// `ATOMIC(operation, type, operands)` gives what the operation leaves in global or shared memory.
fn spell_atomic(text: &str) -> String {
    let Some(inner) = text.strip_prefix("ATOMIC(") else { return text.to_owned() };
    let [operation, of, operands] =
        inner.trim_end_matches(')').splitn(3, ", ").collect::<Vec<_>>()[..]
    else {
        panic!("{text}")
    };
    let bits = width(of);
    format!(
        "cvta.{{global.u64 %t, %global|shared.u64 %t, %shared}}; st.b{bits} [%t], <a:{of}>; \
         atom.{operation} <o:{of}>, [%t], {operands}; ld.b{bits} <o:{of}>, [%t]"
    )
}

pub fn all() -> Vec<Form> {
    let exact = EXACT.iter().map(|&(types, text)| (types, text, None));
    let approximate = APPROXIMATE
        .iter()
        .map(|&(types, text, places, error)| (types, text, Some((places, error))));
    let mut forms = Vec::new();
    for (types, text, tolerance) in exact.chain(approximate) {
        let texts = types.split(' ').flat_map(|of| expand(&spell_atomic(&text.replace("$T", of))));
        forms.extend(texts.map(|text| Form { text, tolerance }));
    }
    forms
}

/// The bits of the register that holds a type.
pub fn width(of: &str) -> u32 {
    match of {
        "pred" | "mostly" => 1,
        _ if of.ends_with("64") => 64,
        _ if of.ends_with("16") || of.ends_with('8') => 16,
        _ => 32,
    }
}

impl Form {
    /// The type of input or output `name`, if it has one.
    pub fn type_of(&self, name: char) -> Option<&str> {
        Some(self.text.split_once(&format!("<{name}:"))?.1.split_once('>')?.0)
    }

    fn ptx(&self) -> String {
        let mut ptx =
            self.text.replace("[[", "{").replace("]]]", "}]").replace("]]", "}").replace('/', "|");
        while let Some(start) = ptx.find('<') {
            let end = start + ptx[start..].find('>').unwrap();
            let register =
                format!("%{}{}", &ptx[start + 1..start + 2], width(&ptx[start + 3..end]));
            ptx.replace_range(start..=end, &register);
        }
        if ptx.ends_with("; }") { ptx } else { ptx + ";" }
    }
}

pub const BLOCK: usize = 64;

/// A module whose kernel `forms` runs each of them in every thread. For each form in turn, a thread
/// reads four words and writes two: the result, and the predicates.
pub fn module(forms: &[Form]) -> String {
    let mut ptx = format!(
        ".version 8.3\n.target sm_90\n.address_size 64
        .visible .entry forms(.param .u64 inputs, .param .u64 outputs, .param .u64 scratch,
            .param .u64 texture, .param .u64 mipmap, .param .u64 surface) {{
        .reg .b64 %in, %out, %step, %t, %global, %shared, %local, %texture, %mipmap, %surface;
        .reg .b32 %x, %y, %z, %half;
        .reg .pred %q;
        .shared .align 16 .b8 in_block[{}];
        .local .align 16 .b8 in_thread[16];
        ld.param.u64 %in, [inputs]; ld.param.u64 %out, [outputs]; ld.param.u64 %global, [scratch];
        ld.param.u64 %texture, [texture]; ld.param.u64 %mipmap, [mipmap]; ld.param.u64 %surface, [surface];
        mov.u32 %x, %tid.x; mov.u32 %y, %ctaid.x; mad.lo.u32 %y, %y, {BLOCK}, %x;
        mov.u64 %local, in_thread; mov.u64 %shared, in_block; mad.wide.u32 %shared, %x, 16, %shared;
        mad.wide.u32 %global, %y, 16, %global; mad.wide.u32 %in, %y, 32, %in; mad.wide.u32 %out, %y, 16, %out;
        mov.u32 %z, %nctaid.x; mul.wide.u32 %step, %z, {};
        and.b32 %x, %x, 16; shl.b32 %half, 0xffff, %x;\n",
        16 * BLOCK,
        16 * BLOCK,
    );
    for form in forms {
        ptx += "{\n";
        for (index, name) in ['a', 'b', 'c', 'd', 'o'].into_iter().enumerate() {
            let declared = format!(
                ".reg .b64 %{name}64; .reg .b32 %{name}32; .reg .b16 %{name}16; .reg .pred %{name}1;"
            );
            let first = match name {
                'o' => "mov.b64 %o64, 0;".into(),
                _ if form.type_of(name).is_none() => continue,
                _ => format!("ld.global.b64 %{name}64, [%in+{}];", 8 * index),
            };
            let narrowed = format!(
                "cvt.u32.u64 %{name}32, %{name}64; cvt.u16.u64 %{name}16, %{name}64; setp.ne.b64 %{name}1, %{name}64, 0;"
            );
            writeln!(ptx, "{declared} {first} {narrowed}").unwrap();
        }
        writeln!(ptx, "mov.pred %q, %o1;\n{}", form.ptx()).unwrap();
        ptx += match form.type_of('o').map(width) {
            Some(32) => "cvt.u64.u32 %o64, %o32;",
            Some(16) => "cvt.u64.u16 %o64, %o16;",
            Some(1) => "selp.b64 %o64, 1, 0, %o1;",
            _ => "",
        };
        ptx += "selp.b64 %t, 1, 0, %q; st.global.v2.b64 [%out], {%o64, %t};
            add.u64 %out, %out, %step; mad.lo.u64 %in, %step, 2, %in;\n}\n";
    }
    ptx + "ret;\n}\n"
}
