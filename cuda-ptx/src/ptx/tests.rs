use super::*;

const MODULE: &str = r#"
// .entry commented_out() { }
.version 8.0
.target sm_52, debug
.address_size 64
.file 1 "C:\a b\é.cu", 1700000000, 42
.extern .func (.param .b32 r) vprintf(.param .b64 a, .param .b64 b);
.func helper();
.visible .const .align 4 .b8 taps[68] = {0, 0, 128, 63};
.global .attribute(.managed) .f32 gain = 0f40000000, bias = -1.5e-1;
.global .s16 grid[][3] = {{-1}, {2, 0x10}};
.global .align 8 .u64 table[2] = {helper, generic(bias)+4};
.extern .shared .align 16 .b8 dynamic[];
.extern .global .u32 elsewhere;
.global .texref old;
.func helper() { ld.const.f32 %f1, [taps+4]; /* gain } */ ret; }
.visible .entry first(
    .param .u64 .ptr.global.align 16 a, .param .f32 b, .param .align 16 .b8 c[48], .param .u8 d
)
.maxntid 256, 1, 1
.minnctapersm 2
.pragma "nounroll";
{ { ld.global.u64 %rd1, [table]; } ret; }
.entry second .reqntid 8, 4 { ld.global.f32 %f1, [gain]; }
.section .debug_str { $L: .b8 1, 2 }
"#;

fn parsed() -> Arc<Ptx> {
    Ptx::parse(MODULE).unwrap()
}

#[test]
fn reads_entries() {
    let ptx = parsed();
    assert_eq!((ptx.version, ptx.target.as_str()), ((8, 0), "sm_52"));
    let [first, second] = &ptx.entries[..] else { panic!("{:?}", ptx.entries) };
    let params: Vec<_> =
        first.params.iter().map(|p| (p.kind, p.size_bytes, p.align_bytes)).collect();
    use ParamKind::*;
    assert_eq!(params, [(Pointer, 8, 8), (Float, 4, 4), (Bytes, 48, 16), (Integer, 1, 1)]);
    assert_eq!(first.max_threads, Some([256, 1, 1]));
    assert_eq!(second.required_threads, Some([8, 4, 1]));
}

#[test]
fn reads_globals_and_their_first_contents() {
    let globals = &parsed().globals;
    let sizes: Vec<_> = globals.iter().map(|g| (g.name.as_str(), g.size_bytes)).collect();
    assert_eq!(sizes, [("taps", 68), ("gain", 4), ("bias", 4), ("grid", 12), ("table", 16)]);
    assert_eq!(globals[0].space, Space::Constant);
    for (global, value) in globals.iter().zip([1.0_f32, 2.0, -0.15]) {
        assert_eq!(global.initial, [(0, value.to_le_bytes().to_vec())]);
    }
    assert_eq!(globals[3].initial, [(0, vec![255, 255]), (6, vec![2, 0, 16, 0])]);
}

#[test]
fn follows_calls_and_initializers_to_globals() {
    let ptx = parsed();
    assert_eq!(ptx.reachable_globals(MODULE, &ptx.entries[0]), [0, 2, 4]);
    assert_eq!(ptx.reachable_globals(MODULE, &ptx.entries[1]), [1]);
}

#[test]
fn line_ends_make_no_difference() {
    let (windows, unix) = (Ptx::parse(&MODULE.replace('\n', "\r\n")).unwrap(), parsed());
    assert_eq!((&windows.entries, &windows.globals), (&unix.entries, &unix.globals));
}

#[test]
fn malformed_text_names_its_line() {
    for bad in [
        ".entry k() {",
        "nonsense",
        ".global .b8 a[1] = {1, 2};",
        ".global .b64 a[0xffffffffffffffff];",
    ] {
        let error = Ptx::parse(&format!(".version 8.0\n.target sm_52\n{bad}")).unwrap_err();
        assert_eq!(error.line, 3, "{error}");
    }
    assert_eq!(Ptx::parse("").unwrap_err().expected, ".version");
}

#[test]
fn a_body_mentions_only_its_operands() {
    let reached = |body: &str| {
        let globals = ".global .v2 .f32 ld, x, pair;";
        let text =
            format!(".version 8.0 .target sm_52 {globals} .entry k() {{{body}}} .entry z {{}}");
        let ptx = Ptx::parse(&text).unwrap();
        assert_eq!(ptx.entries.len(), 2, "{body}");
        ptx.reachable_globals(&text, &ptx.entries[0])
    };
    assert_eq!(reached("x"), [1]);
    assert_eq!(reached("ld.global.f32 %f1,[pair+4];{mov.u32 %r1,%tid.x;}"), [2]);
    assert_eq!(reached("mov.f32 %f1, pair.x; add.s64 %x, 0x1/ld, 1;"), [0, 2]);
    assert_eq!(reached("// } x\n/* } x é */ .pragma \"} x\"; é\n# } x\n"), [0; 0]);
}

#[test]
fn an_address_in_an_initializer_is_a_relocation() {
    let text = ".version 8.0 .target sm_52 .global .b8 x[9];
        .global .u64 whole = generic(x)+4; .global .u8 bytes[2] = {0xff00(generic(x)-1), 0xff00(0x1234)};";
    let globals = &Ptx::parse(text).unwrap().globals;
    let relocation = |bytes, addend| [Relocation { offset_bytes: 0, bytes, symbol: 0, addend }];
    assert_eq!(globals[1].relocations, relocation(0..8, 4));
    assert_eq!(globals[2].relocations, relocation(1..2, u64::MAX));
    assert_eq!(globals[2].initial, [(0, vec![0, 0x12])]);
}

#[test]
fn a_body_has_its_names_resolved_by_their_scopes() {
    let text = r#".version 8.0 .target sm_52 .global .u32 g;
        .entry k(.param .u64 p) {
            .reg .b32 %r<3>;
            .loc 1 7 2
            top: @!%r1 ld.shared::cta.v2.u32 {%r1, _}, [g+-4];
            .loc 2 30 1, function_name name, inlined_at 1 7 2
            { .reg .b32 %r1; top: add.u32 %r1, %tid.x, 1 << 2 | 1; bra top; }
            bra top;
        }
        .file 1 "a.cu" .file 2 "b.h""#;
    let ptx = Ptx::parse(text).unwrap();
    let body = ptx.body(text, ptx.entries[0].symbol).unwrap().unwrap();
    let [load, add, inner, outer] = &body.instructions[..] else { panic!("{body:?}") };
    use Operand::*;
    assert_eq!((load.opcode, &load.modifiers[..]), ("ld", &["shared::cta", "v2", "u32"][..]));
    assert_eq!(load.guard, Some(Negated(Register(0).into())));
    let address = Address(vec![Offset(Symbol(0).into(), -4_i64 as u64)]);
    assert_eq!(load.operands, [Vector(vec![Register(0), Sink]), address]);
    assert_eq!(
        add.operands,
        [Register(1), Special("tid", "x"), Constant(super::Constant::Integer(5))]
    );
    assert_eq!([&inner.operands[0], &outer.operands[0]], [&Label(0), &Label(1)]);
    assert_eq!(body.labels, [[1], [0]]);
    let here = body.locations[add.location.unwrap()];
    let caller = body.locations[here.inlined_at.unwrap()];
    assert_eq!([(here.file, here.line), (caller.file, caller.line)], [("b.h", 30), ("a.cu", 7)]);
}

#[test]
fn a_fault_in_a_body_shows_only_when_that_is_read() {
    let text = ".version 8.0 .target sm_52 .entry k() {\n bra nowhere; }";
    let ptx = Ptx::parse(text).unwrap();
    let error = ptx.body(text, 0).unwrap().unwrap_err().to_string();
    assert_eq!(error, "line 2: expected a name that is declared but found \"nowhere\"");
}
