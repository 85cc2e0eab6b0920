//! Generated signatures. The compiler confirms what each type is, and a launch must take just the
//! arguments that suit that.

use cuda_tex::*;

use crate::support::{Outcome, Rig, setting};
use crate::tools::{Compiler, with_each_compiler};

/// What a value is made of: 'i', 'f', or 's' for a struct; then its lanes and its size.
type Made = (char, usize, usize);

const WORD: Made = ('i', 1, 8);
const LEAVES: [(&str, Made); 19] = [
    ("float", ('f', 1, 4)),
    ("double", ('f', 1, 8)),
    ("int", ('i', 1, 4)),
    ("unsigned char", ('i', 1, 1)),
    ("bool", ('i', 1, 1)),
    ("char32_t", ('i', 1, 4)),
    ("long long", WORD),
    ("unsigned long long", WORD),
    ("float2", ('f', 2, 8)),
    ("float3", ('f', 3, 12)),
    ("uint2", ('i', 2, 8)),
    ("Small", ('i', 1, 4)),
    ("ns::Large", WORD),
    ("Pair", ('s', 1, 8)),
    ("Holder", ('s', 1, 8)),
    ("bool2", ('s', 1, 12)),
    ("ns::float2", ('s', 1, 4)),
    ("Box<float*, 3>", ('s', 1, 12)),
    ("Box<void (*)(int, int), 1>", ('s', 1, 4)),
];

const PRELUDE: &str = "
    enum Small { small }; struct Pair { float a, b; }; struct Holder { float* to; }; struct bool2 { int a, b, c; };
    namespace ns { enum class Large : long long {}; struct float2 { int a; }; }
    template <class, int N> struct Box { int all[N]; };
    template <class T> struct Same { typedef T type; };
    template <class T> using Id = T;

    template <class T> struct Element { enum { size = sizeof(T), fixed = 0 }; };
    template <class T> struct Element<const T> : Element<T> { enum { fixed = 1 }; };
    template <class T, size_t N> struct Element<T[N]> : Element<T> {};
    template <class T, size_t N> struct Element<const T[N]> : Element<const T> {};
    template <class T> struct Facts { enum { points = 0, size = sizeof(T), fixed = 0 }; };
    template <class T> struct Facts<T*> : Element<T> { enum { points = 1 }; };
    template <class T> struct Facts<T* const> : Facts<T*> {};
    template <class T> struct Facts<T&> : Facts<T*> {};
";

#[derive(Clone, Copy, Debug)]
enum Wanted {
    Value(Made),
    /// `unsigned long long`.
    Handle,
    Pointer {
        to: Made,
        constant: bool,
        /// The length of the innermost array, or 0.
        row: usize,
    },
    Function,
}

#[derive(Clone, Copy, Debug)]
enum Given {
    Value(Made),
    Word,
    /// With the elements of its elements, if they are arrays.
    Memory {
        of: Made,
        inner: Made,
        mutable: bool,
    },
    Texture,
    Null,
}

fn suits(given: Given, wanted: Wanted) -> bool {
    let alike = |a: Made, b: Made| a == b || (a.2 == b.2 && (a.0 == 's' || b.0 == 's'));
    match (given, wanted) {
        (Given::Value(given), Wanted::Value(wanted)) => alike(given, wanted),
        (Given::Value(other), Wanted::Handle) | (Given::Word, Wanted::Value(other)) => {
            alike(other, WORD)
        }
        (Given::Memory { of, inner, mutable }, Wanted::Pointer { to, constant, row }) => {
            (alike(of, to) || (alike(inner, to) && [0, of.1].contains(&row)))
                && (mutable || constant)
        }
        (Given::Word | Given::Null, wanted) => !matches!(wanted, Wanted::Value(_)),
        (Given::Texture, Wanted::Handle) => true,
        _ => false,
    }
}

/// Ways to make a parameter of a type `@`.
const FORMS: [&str; 14] = [
    "@",
    "@",
    "const @",
    "@*",
    "@*",
    "const @*",
    "@* const",
    "volatile @*",
    "@&",
    "const @&",
    "Id<@[3]>*",
    "Id<const @[2][2]>&",
    "const @**",
    "Id<void(@)>*",
];

fn wanted(form: &str, (name, made): (&str, Made)) -> Wanted {
    match form {
        "@" | "const @" if name == "unsigned long long" => Wanted::Handle,
        "@" | "const @" => Wanted::Value(made),
        "const @**" => Wanted::Pointer { to: WORD, constant: false, row: 0 },
        "Id<void(@)>*" => Wanted::Function,
        _ => {
            let row = (2..4).find(|length| form.contains(&format!("[{length}]"))).unwrap_or(0);
            Wanted::Pointer { to: made, constant: form.contains("const @"), row }
        }
    }
}

/// A kernel's source, its parameters, and whether its symbol alone tells their types.
fn kernel(random: &mut fastrand::Rng, name: &str) -> (String, Vec<Wanted>, bool) {
    let mut draw = |form: Option<&'static str>| {
        (form.unwrap_or(FORMS[random.usize(..FORMS.len())]), LEAVES[random.usize(..LEAVES.len())])
    };
    let mut parameters = vec![draw(None), draw(None), draw(None)];
    let (form, more) = (parameters[1].0, draw(Some(parameters[1].0)));
    let style = random.usize(..7);
    if style == 3 {
        parameters[2] = more;
    }
    let types: Vec<_> = parameters.iter().map(|(form, leaf)| form.replace('@', leaf.0)).collect();
    let (all, [a, b, c]) = (types.join(", "), [0, 1, 2].map(|at| (&types[at], parameters[at].1.0)));
    let template = |head: &str, list: &str, arguments: &str| {
        format!(
            "template <{head}> __global__ void {name}({list}) {{}} template __global__ void {name}<{arguments}>({all});"
        )
    };
    let mut source = match style {
        0 => format!("__global__ void {name}({all}) {{}}"),
        1 => format!("extern \"C\" __global__ void {name}({all}) {{}}"),
        2 => template("class T", &format!("{}, {}, {}", a.0, form.replace('@', "T"), c.0), b.1),
        3 => template(
            "class... T",
            &format!("{}, {}...", a.0, form.replace('@', "T")),
            &[b.1, c.1].join(", "),
        ),
        4 => template("class... T", "T...", &all),
        5 => template("class... T", &format!("{all}, {}...", form.replace('@', "T")), ""),
        _ => template("class T", &format!("{}, typename Same<T>::type, {}", a.0, c.0), b.0),
    };
    let parameters: Vec<_> =
        parameters.into_iter().map(|(form, leaf)| wanted(form, leaf)).collect();
    for (name, wanted) in types.iter().zip(&parameters) {
        let (points, size, fixed) = match *wanted {
            Wanted::Value(made) => (0, made.2, false),
            Wanted::Handle => (0, 8, false),
            Wanted::Pointer { to, constant, .. } => (1, to.2, constant),
            Wanted::Function => continue,
        };
        let facts = format!("Facts<{name}>");
        source += &format!(
            "static_assert({facts}::points == {points} && {facts}::size == {size} && {facts}::fixed == {fixed}, \"\");"
        );
    }
    let hides_pack = matches!(style, 3 | 5) && form.contains("void");
    (source + "\n", parameters, !matches!(style, 1 | 6) && !hides_pack)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[bytemuck(crate = "cuda_tex::bytemuck")]
#[repr(C)]
struct Pair(f32, f32);

/// Whether the kernel takes `argument` at `position`. The grid is empty, so nothing runs.
fn takes(rig: &Rig, kernel: &Kernel, position: usize, argument: impl KernelArg) -> bool {
    let (mut list, mut argument) = (ArgList::new(), Some(argument));
    for (at, parameter) in kernel.parameters().unwrap().iter().enumerate() {
        match (argument.take_if(|_| at == position), parameter.size_bytes()) {
            (Some(argument), _) => list.push(argument),
            (_, 1) => list.push(Untyped(0_u8)),
            (_, 4) => list.push(Untyped(0_u32)),
            (_, 8) => list.push(Untyped(0_u64)),
            _ => list.push(Untyped([0_u32; 3])),
        };
    }
    match rig.run_grid(kernel, Grid::new([0], [1]), &list) {
        Ok(()) => true,
        Err(Error::Module(ModuleError::ArgumentType { position: at, .. }))
            if at == position + 1 =>
        {
            false
        }
        Err(other) => panic!("{other}"),
    }
}

/// Each kind of argument, and whether the kernel takes it at `position`.
fn verdicts(
    rig: &Rig,
    kernel: &Kernel,
    position: usize,
    memory: &mut Buffer<u8>,
    texture: &Texture,
) -> Result<Vec<(Given, bool)>> {
    let mut all = vec![
        (Given::Word, takes(rig, kernel, position, 0_u64)),
        (Given::Null, takes(rig, kernel, position, Null)),
        (Given::Texture, takes(rig, kernel, position, texture)),
    ];
    macro_rules! each {
        ($($type:ty: $of:expr, $inner:expr;)*) => {$(
            let memory_of = |mutable| Given::Memory { of: $of, inner: $inner.unwrap_or($of), mutable };
            all.push((Given::Value($of), takes(rig, kernel, position, <$type>::zeroed())));
            all.push((memory_of(false), takes(rig, kernel, position, memory.cast::<$type>()?)));
            all.push((memory_of(true), takes(rig, kernel, position, memory.cast_mut::<$type>()?)));
        )*};
    }
    each! {
        f32: ('f', 1, 4), None;
        f64: ('f', 1, 8), None;
        u8: ('i', 1, 1), None;
        i32: ('i', 1, 4), None;
        usize: WORD, None;
        Float2: ('f', 2, 8), None;
        Pair: ('s', 1, 8), None;
        [f32; 3]: ('f', 3, 12), Some(('f', 1, 4));
        [u32; 2]: ('i', 2, 8), Some(('i', 1, 4));
        [u8; 8]: ('i', 8, 8), Some(('i', 1, 1));
    }
    Ok(all)
}

fn a_launch_takes_just_what_suits_each_type(compiler: Compiler) -> Outcome {
    let rig = Rig::new();
    let mut random = fastrand::Rng::with_seed(setting("CUDA_TEX_TEST_SEED", 1));
    let kernels: Vec<_> = (0..setting("CUDA_TEX_TEST_CASES", 200))
        .map(|at| kernel(&mut random, &format!("k{at}")))
        .collect();
    let source: String = kernels.iter().map(|(source, ..)| source.as_str()).collect();
    let compiled =
        compiler(Program::new([PRELUDE, &source].concat())).option("-w").compile("compute_75")?;
    let probed = rig.context.load_module(&compiled)?;
    let bare = rig.context.load_ptx(compiled.ptx().replace("// cuda-tex signature", "//"))?;

    let mut memory = Buffer::<u8>::zeroed(&rig.stream, 24)?;
    let texture = Array::<f32, 1>::zeroed(&rig.stream, [1])?.texture(Sampler::point())?;
    for (at, (source, parameters, is_mangled)) in kernels.iter().enumerate() {
        for (module, is_probed) in [(&probed, true), (&bare, false)] {
            let kernel = module.kernel(&format!("k{at}"))?;
            for (position, &wanted) in parameters.iter().enumerate() {
                // A symbol tells neither the size of a struct or an enum, nor which of the two it is.
                let name = kernel.parameters().unwrap()[position].type_name();
                let is_users = ["Small", "Pair", "Holder", "bool2", "ns::", "Box"]
                    .iter()
                    .any(|it| name.contains(it));
                for (given, taken) in verdicts(&rig, &kernel, position, &mut memory, &texture)? {
                    let is_elements = matches!(
                        (given, wanted),
                        (Given::Memory { mutable: true, .. }, Wanted::Pointer { .. })
                            | (Given::Memory { .. }, Wanted::Pointer { constant: true, .. })
                    );
                    let is_unknown = !is_mangled
                        || (is_users && (is_elements || matches!(wanted, Wanted::Value(_))));
                    assert!(
                        taken == suits(given, wanted) || (taken && !is_probed && is_unknown),
                        "{given:?} taken: {taken}, for `{name}` at {position}; probed: {is_probed}\n{}\n{source}",
                        kernel.symbol()
                    );
                }
            }
        }
    }
    Ok(())
}

with_each_compiler!(a_launch_takes_just_what_suits_each_type);
