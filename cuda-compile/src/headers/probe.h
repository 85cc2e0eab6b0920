// Puts a kernel's type into a mangled name, with the size of each struct and enum in it.

template <size_t, size_t, class...> struct cuda_tex_struct;

// Incomplete types and functions have no size, and stay as they are.
template <class Type_, int = __is_enum(Type_) ? 2 : __is_class(Type_) || __is_union(Type_), class = size_t>
struct cuda_tex_sized { typedef Type_ type; };
template <class Type_> struct cuda_tex_sized<Type_, 1, decltype(sizeof(Type_))> {
    typedef cuda_tex_struct<sizeof(Type_), alignof(Type_), Type_> type;
};
template <class Type_> struct cuda_tex_sized<Type_, 2, decltype(sizeof(Type_))> {
    typedef cuda_tex_struct<sizeof(Type_), alignof(Type_), Type_, __underlying_type(Type_)> type;
};

// An array is taken apart before its qualifiers, which are those of its elements.
template <class Type_> struct cuda_tex_measure;
template <class Type_> struct cuda_tex_qualified : cuda_tex_sized<Type_> {};
#define CUDA_TEX_KEEP(IN, ...) \
    template <class Type_> struct IN<Type_ __VA_ARGS__> { typedef typename cuda_tex_measure<Type_>::type __VA_ARGS__ type; };
CUDA_TEX_KEEP(cuda_tex_qualified, const)
CUDA_TEX_KEEP(cuda_tex_qualified, volatile)
CUDA_TEX_KEEP(cuda_tex_qualified, const volatile)

template <class Type_> struct cuda_tex_measure : cuda_tex_qualified<Type_> {};
CUDA_TEX_KEEP(cuda_tex_measure, *)
CUDA_TEX_KEEP(cuda_tex_measure, &)
CUDA_TEX_KEEP(cuda_tex_measure, &&)
#undef CUDA_TEX_KEEP
template <class Type_, size_t length_> struct cuda_tex_measure<Type_[length_]> {
    typedef typename cuda_tex_measure<Type_>::type type[length_];
};
template <class... Type_> struct cuda_tex_measure<void(Type_...)> { typedef void type(typename cuda_tex_measure<Type_>::type...); };

template <class> __global__ void cuda_tex_probe() {}
