//! The forms of each instruction.
//!
//! A form is some PTX in which `<a>` to `<d>` stand for inputs and `<o>` for the output, each with its
//! type, as in `<a:f32>`. `%q` is a second predicate to write. `{x|y}` stands for each choice in turn,
//! and `$T` for each of a row's types. `{.x|}` is optional.

const INTEGERS: &str = "u16 s16 u32 s32 u64 s64";
const ALL_INTEGERS: &str = "u8 s8 u16 s16 u32 s32 u64 s64";
const WORDS: &str = "b16 b32 b64";
const LONG: &str = "u32 s32 u64 s64";
const HALVES: &str = "f16 f16x2";
const BRAINS: &str = "bf16 bf16x2";
const FLOATS: &str = "f32 f64";

/// Results must be the same bit for bit.
pub const EXACT: &[(&str, &str)] = &[
    // Integers.
    (INTEGERS, "{add|sub|min|max|div|rem|mul.lo|mul.hi}.$T <o:$T>, <a:$T>, <b:$T>"),
    (INTEGERS, "{mad.lo|mad.hi|sad}.$T <o:$T>, <a:$T>, <b:$T>, <c:$T>"),
    ("s16 s32 s64", "{abs|neg}.$T <o:$T>, <a:$T>"),
    ("u16 s16", "mul.wide.$T <o:u32>, <a:$T>, <b:$T>"),
    ("u32 s32", "mul.wide.$T <o:u64>, <a:$T>, <b:$T>"),
    ("u16 s16", "mad.wide.$T <o:u32>, <a:$T>, <b:$T>, <c:u32>"),
    ("u32 s32", "mad.wide.$T <o:u64>, <a:$T>, <b:$T>, <c:u64>"),
    ("s32", "{add.sat|sub.sat|min.relu|max.relu}.$T <o:$T>, <a:$T>, <b:$T>"),
    ("s32", "{mad.hi.sat|mad24.hi.sat}.$T <o:$T>, <a:$T>, <b:$T>, <c:$T>"),
    ("u16x2 s16x2", "{add|min|max}.$T <o:u32>, <a:u32>, <b:u32>"),
    ("s16x2", "{min|max}.relu.$T <o:u32>, <a:u32>, <b:u32>"),
    ("u32 s32", "mul24.{lo|hi}.$T <o:$T>, <a:$T>, <b:$T>"),
    ("u32 s32", "mad24.{lo|hi}.$T <o:$T>, <a:$T>, <b:$T>, <c:$T>"),
    ("u32 s32", "{dp4a|dp2a.lo|dp2a.hi}.$T.{u32|s32} <o:u32>, <a:u32>, <b:u32>, <c:u32>"),
    (LONG, "{add|sub}.cc.$T <o:$T>, <a:$T>, <b:$T>; {addc|subc}{.cc|}.$T <o:$T>, <o:$T>, <c:$T>"),
    (
        LONG,
        "add.cc.$T <o:$T>, <a:$T>, <b:$T>; {addc|subc}.cc.$T <o:$T>, <c:$T>, <d:$T>; addc.$T <o:$T>, <o:$T>, 0",
    ),
    (
        LONG,
        "mad.{lo|hi}.cc.$T <o:$T>, <a:$T>, <b:$T>, <c:$T>; madc.{lo|hi}{.cc|}.$T <o:$T>, <a:$T>, <d:$T>, <o:$T>",
    ),
    // Bits.
    ("pred b16 b32 b64", "{and|or|xor}.$T <o:$T>, <a:$T>, <b:$T>"),
    ("pred b16 b32 b64", "{not|mov}.$T <o:$T>, <a:$T>"),
    (WORDS, "cnot.$T <o:$T>, <a:$T>"),
    ("b32", "lop3.$T <o:$T>, <a:$T>, <b:$T>, <c:$T>, {0x96|0xe8|0x1a|(0xf0 & 0xcc) ^ 0xaa}"),
    (WORDS, "shl.$T <o:$T>, <a:$T>, <b:count>"),
    ("b16 b32 b64 u16 s16 u32 s32 u64 s64", "shr.$T <o:$T>, <a:$T>, <b:count>"),
    ("b32", "shf.{l|r}.{clamp|wrap}.$T <o:$T>, <a:$T>, <b:$T>, <c:count>"),
    ("b32 b64", "{popc|clz}.$T <o:u32>, <a:$T>"),
    ("b32 b64", "brev.$T <o:$T>, <a:$T>"),
    (LONG, "bfind{.shiftamt|}.$T <o:u32>, <a:$T>"),
    (LONG, "bfe.$T <o:$T>, <a:$T>, <b:byte>, <c:byte>"),
    ("b32 b64", "bfi.$T <o:$T>, <a:$T>, <b:$T>, <c:byte>, <d:byte>"),
    ("b32", "bmsk.{clamp|wrap}.$T <o:$T>, <a:count>, <b:count>"),
    ("u32 s32", "szext.{clamp|wrap}.$T <o:$T>, <a:$T>, <b:count>"),
    ("b32", "fns.$T <o:$T>, <a:$T>, <b:lane>, <c:near>"),
    ("b32", "prmt.$T{.f4e|.b4e|.rc8|.ecl|.ecr|.rc16|} <o:$T>, <a:$T>, <b:$T>, <c:$T>"),
    ("b32", "mov.b32 <o:b32>, [[<a:b16>, <b:b16>]]"),
    ("b64", "mov.b64 <o:b64>, [[<a:b32>, <b:b32>]]"),
    ("b64", "mov.b64 <o:b64>, [[<a:b16>, <b:b16>, <c:b16>, <d:b16>]]"),
    ("b64", "mov.b64 {[[_, <o:b32>]]|[[<o:b32>, _]]|[[_, _, <o:b16>, _]]}, <a:b64>"),
    (
        "b128",
        "[[ .reg .b128 %w; mov.b128 %w, [[<a:b64>, <b:b64>]]; mov.b128 [[_, <o:b64>]], %w; ]]",
    ),
    // Comparisons.
    (INTEGERS, "setp.{eq|ne|lt|le|gt|ge}.$T <o:pred>, <a:$T>, <b:$T>"),
    ("u32", "setp.{lo|ls|hi|hs}.$T <o:pred>, <a:$T>, <b:$T>"),
    (WORDS, "setp.{eq|ne}.$T <o:pred>, <a:$T>, <b:$T>"),
    ("s32 f32", "setp.lt.{and|or|xor}.$T <o:pred>/%q, <a:$T>, <b:$T>, {!|}<c:pred>"),
    (
        "f16 bf16 f32 f64",
        "setp.{eq|ne|lt|le|gt|ge|equ|neu|ltu|leu|gtu|geu|num|nan}.$T <o:pred>, <a:$T>, <b:$T>",
    ),
    ("f16 f32", "setp.{eq|lt|geu}.ftz.$T <o:pred>, <a:$T>, <b:$T>"),
    ("f16x2 bf16x2", "setp.{eq|lt|geu}.$T <o:pred>/%q, <a:$T>, <b:$T>"),
    ("s32 u64 f32 f64", "set.{eq|lt}.{u32|s32|f32}.$T <o:u32>, <a:$T>, <b:$T>"),
    ("f16 f32 s32", "set.{eq|lt}.f16.$T <o:u16>, <a:$T>, <b:$T>"),
    ("f16x2 bf16x2", "set.{eq|gtu}.{u32|$T}.$T <o:u32>, <a:$T>, <b:$T>"),
    ("b16 s32 u64 f32 f64", "selp.$T <o:$T>, <a:$T>, <b:$T>, <c:pred>"),
    ("s32 f32", "slct.b64.$T <o:b64>, <a:b64>, <b:b64>, <c:$T>"),
    ("f32", "slct.ftz.b32.$T <o:b32>, <a:b32>, <b:b32>, <c:$T>"),
    ("s32", "@{!|}<c:pred> add.$T <o:$T>, <a:$T>, <b:$T>"),
    // Floats.
    ("f32", "{add|sub|mul}{.rn|.rz|.rm|.rp|}{.ftz|}{.sat|}.$T <o:$T>, <a:$T>, <b:$T>"),
    ("f32", "{fma|mad}.{rn|rz|rm|rp}{.ftz|}{.sat|}.$T <o:$T>, <a:$T>, <b:$T>, <c:$T>"),
    ("f32", "div.{rn|rz|rm|rp}{.ftz|}.$T <o:$T>, <a:$T>, <b:$T>"),
    ("f32", "{sqrt|rcp}.{rn|rz|rm|rp}{.ftz|}.$T <o:$T>, <a:$T>"),
    ("f64", "{add|sub|mul|div}.{rn|rz|rm|rp}.$T <o:$T>, <a:$T>, <b:$T>"),
    ("f64", "fma.{rn|rz|rm|rp}.$T <o:$T>, <a:$T>, <b:$T>, <c:$T>"),
    ("f64", "{sqrt|rcp}.{rn|rz|rm|rp}.$T <o:$T>, <a:$T>"),
    (HALVES, "{add|sub|mul}{.ftz|}{.sat|}.$T <o:$T>, <a:$T>, <b:$T>"),
    (HALVES, "fma.rn{.ftz|}{.sat|.relu|}.$T <o:$T>, <a:$T>, <b:$T>, <c:$T>"),
    (BRAINS, "{add|sub|mul}.$T <o:$T>, <a:$T>, <b:$T>"),
    (BRAINS, "fma.rn{.relu|}.$T <o:$T>, <a:$T>, <b:$T>, <c:$T>"),
    ("f16 f16x2 bf16 bf16x2 f32 f64", "{abs|neg}.$T <o:$T>, <a:$T>"),
    ("f16 f16x2 f32", "{abs|neg}.ftz.$T <o:$T>, <a:$T>"),
    ("f16 f16x2 f32", "{min|max}{.ftz|}{.NaN|}{.xorsign.abs|}.$T <o:$T>, <a:$T>, <b:$T>"),
    (BRAINS, "{min|max}{.NaN|}{.xorsign.abs|}.$T <o:$T>, <a:$T>, <b:$T>"),
    ("f64", "{min|max}.$T <o:$T>, <a:$T>, <b:$T>"),
    (FLOATS, "copysign.$T <o:$T>, <a:$T>, <b:$T>"),
    (FLOATS, "testp.{finite|infinite|number|notanumber|normal|subnormal}.$T <o:pred>, <a:$T>"),
    // Conversions.
    (ALL_INTEGERS, "cvt.{u8|s8|u16|s16}.$T <o:u16>, <a:$T>"),
    (ALL_INTEGERS, "cvt.{u8|s16|u32|s32}.$T <o:u32>, <a:$T>"),
    (ALL_INTEGERS, "cvt.{u64|s64}.$T <o:u64>, <a:$T>"),
    ("s16 u32 s32 u64 s64", "cvt.sat.{u8|s8|u16}.$T <o:u16>, <a:$T>"),
    ("u64 s64", "cvt.sat.{u32|s32}.$T <o:u32>, <a:$T>"),
    ("s32 s64", "cvt.sat.u64.$T <o:u64>, <a:$T>"),
    (ALL_INTEGERS, "cvt.{rn|rz|rm|rp}.f16.$T <o:f16>, <a:$T>"),
    (INTEGERS, "cvt.{rn|rz|rm|rp}.bf16.$T <o:bf16>, <a:$T>"),
    (ALL_INTEGERS, "cvt.{rn|rz|rm|rp|rn.sat}.f32.$T <o:f32>, <a:$T>"),
    (ALL_INTEGERS, "cvt.{rn|rz|rm|rp}.f64.$T <o:f64>, <a:$T>"),
    (ALL_INTEGERS, "cvt.{rni|rzi|rmi|rpi}.$T.f16 <o:$T>, <a:f16>"),
    (INTEGERS, "cvt.{rni|rzi|rmi|rpi}.$T.bf16 <o:$T>, <a:bf16>"),
    (ALL_INTEGERS, "cvt.{rni|rzi|rmi|rpi}{.ftz|}.$T.f32 <o:$T>, <a:f32>"),
    (ALL_INTEGERS, "cvt.{rni|rzi|rmi|rpi}.$T.f64 <o:$T>, <a:f64>"),
    ("f16 bf16 f32 f64", "cvt.{rni|rzi|rmi|rpi}.$T.$T <o:$T>, <a:$T>"),
    ("f16 f32 f64", "cvt.sat.$T.$T <o:$T>, <a:$T>"),
    ("f32", "cvt{.rmi|.rpi|.sat|}.ftz.$T.$T <o:$T>, <a:$T>"),
    ("f16 bf16 f32", "cvt.f64.$T <o:f64>, <a:$T>"),
    ("f32", "cvt.ftz.f64.$T <o:f64>, <a:$T>"),
    ("f16 bf16", "cvt{.ftz|}.f32.$T <o:f32>, <a:$T>"),
    ("f16 bf16 f32", "cvt.{rn|rz|rm|rp}.$T.f64 <o:$T>, <a:f64>"),
    ("f32", "cvt.{rn|rp}{.ftz|.sat}.$T.f64 <o:$T>, <a:f64>"),
    ("f16 bf16", "cvt.{rn|rz|rm|rp|rp.ftz|rn.relu|rz.relu|rn.satfinite}.$T.f32 <o:$T>, <a:f32>"),
    ("f16", "cvt.rn.bf16.$T <o:bf16>, <a:$T>"),
    ("bf16", "cvt.rn.f16.$T <o:f16>, <a:$T>"),
    ("f16x2 bf16x2", "cvt.{rn|rz}{.relu|}{.satfinite|}.$T.f32 <o:$T>, <a:f32>, <b:f32>"),
    ("e4m3x2 e5m2x2", "cvt.rn.satfinite{.relu|}.$T.f32 <o:b16>, <a:f32>, <b:f32>"),
    ("e4m3x2 e5m2x2", "cvt.rn.satfinite{.relu|}.$T.f16x2 <o:b16>, <a:f16x2>"),
    ("e4m3x2 e5m2x2", "cvt.rn{.relu|}.f16x2.$T <o:f16x2>, <a:b16>"),
    ("f32", "cvt.{rna|rna.satfinite|rn|rz|rn.relu}.tf32.$T <o:f32>, <a:$T>"),
    ("u16 s16", "cvt.pack.sat.$T.s32 <o:u32>, <a:s32>, <b:near>"),
    ("u8 s8 u4 s4 u2 s2", "cvt.pack.sat.$T.s32.b32 <o:u32>, <a:s32>, <b:near>, <c:u32>"),
    // Video.
    (
        "u32.u32.u32 s32.s32.s32 u32.s32.u32",
        "{vadd|vsub|vavrg|vabsdiff|vmin|vmax}{2|4}.$T{.sat|.add|} <o:u32>, <a:u32>, <b:u32>, <c:u32>",
    ),
    ("u32.u32 s32.s32", "vset{2|4}.$T.{eq|lt|ge}{.add|} <o:u32>, <a:u32>, <b:u32>, <c:u32>"),
    ("s32.u32.s32", "vsub4.$T{.sat|.add} <o:u32>.b20, <a:u32>.b7126, <b:u32>.b0345, <c:u32>"),
    ("s32.u32.s32", "vsub2.$T.sat <o:u32>.h1, <a:u32>.h21, <b:u32>.h03, <c:u32>"),
    (
        "u32.u32.u32 s32.s32.s32",
        "{vsub|vabsdiff|vmin|vmax}.$T{.sat|} <o:u32>, <a:u32>{.b1|}, <b:u32>",
    ),
    // With `.sat`, driver 580 lets an unsigned sum wrap.
    ("u32.u32.u32 s32.s32.s32 s32.s32.s32.sat", "vadd.$T <o:u32>, <a:u32>{.b1|}, <b:u32>"),
    (
        "u32.u32.u32 s32.s32.s32",
        "{vmin|vmax}.$T.{add|min|max} <o:u32>, <a:u32>, <b:u32>.h1, <c:u32>",
    ),
    (
        "u32.u32.u32 s32.s32.u32",
        "{vshl|vshr}.$T.{clamp|wrap}.add <o:u32>, <a:u32>, <b:count>, <c:u32>",
    ),
    ("u32.u32 s32.s32", "vset.$T.{eq|lt} <o:u32>, <a:u32>, <b:u32>"),
    // Memory. Each thread has 16 bytes of each space, at `%global`, `%shared` and `%local`.
    (
        "global shared local",
        "st.$T.b64 [%$T], <a:b64>; ld.$T.{u8|s8|u16|s16|u32|s32} <o:b64>, [%$T+4]",
    ),
    (
        "global shared local",
        "st.$T.b64 [%$T], <a:b64>; st.$T.{b8|b16|b32} [%$T+4], <b:b32>; ld.$T.b64 <o:b64>, [%$T]",
    ),
    (
        "global shared local",
        "st.$T.v4.b32 [%$T], [[<a:b32>, <b:b32>, <c:b32>, <d:b32>]]; ld.$T.v2.b64 [[_, <o:b64>]], [%$T]",
    ),
    (
        "global shared local",
        "st.$T.v4.b8 [%$T], [[<a:b16>, <b:b16>, <c:b16>, <d:b16>]]; cvta.$T.u64 %t, %$T; ld.v2.s16 [[_, <o:b32>]], [%t]",
    ),
    ("global shared local", "cvta.$T.u64 %t, %$T; isspacep.{global|shared|local} <o:pred>, %t"),
    (
        "global shared",
        "st.relaxed.gpu.$T.b64 [%$T], <a:b64>; fence.{sc|acq_rel}.{cta|gpu}; ld.acquire.cta.$T.b64 <o:b64>, [%$T]",
    ),
    (
        "b64",
        "st.global.v2.b64 [%global], [[<a:b64>, <b:b64>]]; cp.async.ca.shared.global [%shared], [%global], 16{, 5|, 0|}; cp.async.wait_all; ld.shared.b64 <o:b64>, [%shared]",
    ),
    ("u32 s32 u64", "ATOMIC(add.$T, $T, <b:$T>)"),
    (LONG, "ATOMIC({min|max}.$T, $T, <b:$T>)"),
    ("u32", "ATOMIC({inc|dec}.$T, $T, <b:$T>)"),
    ("b32 b64", "ATOMIC({and|or|xor|exch}.$T, $T, <b:$T>)"),
    (WORDS, "ATOMIC(cas.$T, $T, <b:$T>, <c:$T>)"),
    (FLOATS, "ATOMIC(add.$T, $T, <b:$T>)"),
    ("f16 bf16", "ATOMIC(add.noftz.$T, $T, <b:$T>)"),
    // Through a generic address into shared memory, driver 580 adds nothing with these two.
    (
        "f16x2 bf16x2",
        "cvta.global.u64 %t, %global; st.b32 [%t], <a:$T>; atom.add.noftz.$T <o:$T>, [%t], <b:$T>; ld.b32 <o:$T>, [%t]",
    ),
    ("global shared", "st.$T.b32 [%$T], <a:b32>; atom.$T.add.u32 <o:b32>, [%$T], <b:b32>"),
    (
        "global shared",
        "st.$T.b32 [%$T], <a:b32>; red.$T.max.s32 [%$T], <b:b32>; ld.$T.b32 <o:b32>, [%$T]",
    ),
    // Warps and blocks. `%half` is the mask of the thread's half of its warp.
    (
        "b32",
        "shfl.sync.{up|down|bfly|idx}.$T <o:$T>/%q, <a:$T>, <b:count>, {0|31|0x1800|0x181f|0x1c03|9}, -1",
    ),
    ("b32", "shfl.sync.{down|bfly|idx}.$T <o:$T>, <a:$T>, 5, 0x101f, %half"),
    ("pred", "vote.sync.{all|any|uni}.$T <o:$T>, {!|}<a:mostly>, {-1|%half}"),
    ("b32", "vote.sync.ballot.$T <o:$T>, {!|}<a:pred>, -1"),
    ("b32", "vote.sync.ballot.$T <o:$T>, <a:pred>, %half; and.b32 <o:$T>, <o:$T>, %half"),
    (
        "b32 b64",
        "cvt.u64.u32 %t, <a:near>; mov.b64 [[<o:b32>, _]], %t; match.any.sync.b32 <o:b32>, <o:b32>, {-1|%half}",
    ),
    ("b64", "selp.b64 %t, 1, 0x100000001, <a:mostly>; match.any.sync.$T <o:b32>, %t, -1"),
    (
        "b64",
        "selp.b64 %t, 1, 0x100000001, <a:mostly>; match.all.sync.$T <o:b32>/%q, %t, {-1|%half}",
    ),
    ("u32 s32", "redux.sync.{add|min|max}.$T <o:$T>, <a:$T>, {-1|%half}"),
    ("b32", "redux.sync.{and|or|xor}.$T <o:$T>, <a:$T>, -1"),
    ("b32", "elect.sync <o:$T>/%q, -1"),
    ("b32", "bar.warp.sync -1; activemask.$T <o:$T>"),
    ("u32", "bar.red.popc.$T <o:$T>, 0, {!|}<a:pred>"),
    ("pred", "barrier.red.{and|or}.$T <o:$T>, 1, {64, |}{!|}<a:mostly>"),
    (
        "u32",
        "mov.$T <o:$T>, %{tid.x|ntid.x|ctaid.x|nctaid.x|nctaid.z|laneid|lanemask_eq|lanemask_lt|lanemask_le|lanemask_gt|lanemask_ge|dynamic_smem_size}",
    ),
    // Textures and surfaces, over one 2D array, and a mipmap whose texels give their level.
    (
        "f32",
        "tex.2d.v4.$T.$T [[<o:$T>, %x, %y, %z]], [%texture, [[<a:place>, <b:place>]]]{, [[3, -2]]|}",
    ),
    (
        "f32",
        "tld4.r.2d.v4.$T.$T [[%x, <o:$T>, %y, %z]], [%texture, [[<a:place>, <b:place>]]]{, [[-1, 2]]|}",
    ),
    ("b32", "txq.{width|height}.$T <o:$T>, [%texture]"),
    ("b32", "suq.{width|height}.$T <o:$T>, [%surface]"),
    (
        "clamp zero",
        "shl.b32 %x, <a:near>, 2; suld.b.2d.b32.$T <o:b32>, [%surface, [[%x, <b:near>]]]",
    ),
    ("clamp zero", "suld.b.2d.b8.$T <o:b16>, [%surface, [[<a:near>, <b:near>]]]"),
    (
        "clamp zero",
        "shl.b32 %x, <a:near>, 3; suld.b.2d.v2.b32.$T [[%y, <o:b32>]], [%surface, [[%x, <b:near>]]]",
    ),
];

/// With the error that is allowed: in units of the last place, and absolute. Both are NVIDIA's.
pub const APPROXIMATE: &[(&str, &str, f64, f64)] = &[
    ("f32", "div.{approx|full}{.ftz|}.$T <o:$T>, <a:$T>, <b:$T>", 2.0, 0.0),
    ("f32", "{rcp|sqrt|rsqrt|ex2}.approx{.ftz|}.$T <o:$T>, <a:$T>", 2.0, 0.0),
    ("f32", "lg2.approx{.ftz|}.$T <o:$T>, <a:$T>", 2.0, 2.4e-7),
    ("f32", "{sin|cos}.approx{.ftz|}.$T <o:$T>, <a:angle>", 0.0, 6.8e-7),
    ("f32", "tanh.approx.$T <o:$T>, <a:$T>", 8192.0, 0.0),
    ("f16 bf16", "tanh.approx.$T <o:$T>, <a:$T>", 2.0, 0.0),
    ("f16", "ex2.approx.$T <o:$T>, <a:$T>", 2.0, 0.0),
    ("bf16", "ex2.approx.ftz.$T <o:$T>, <a:$T>", 2.0, 0.0),
    ("f64", "rsqrt.approx.$T <o:$T>, <a:$T>", 2.0, 0.0),
    ("f64", "{rcp|rsqrt}.approx.ftz.$T <o:$T>, <a:$T>", 1e10, 0.0),
    // NVIDIA gives no bound for this one. The result is the level.
    (
        "f32",
        "tex.grad.2d.v4.$T.$T [[<o:$T>, %x, %y, %z]], [%mipmap, [[0.5, 0.5]]], [[<a:slope>, <b:slope>]], [[<c:slope>, <d:slope>]]",
        0.0,
        0.06,
    ),
];
