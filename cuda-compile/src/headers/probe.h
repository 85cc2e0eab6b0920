// Puts a kernel's type into a mangled name, with the size of each struct that it takes a pointer to.

template <size_t, size_t, class> struct cuda_tex_struct;

// Incomplete types and functions have no size, and stay as they are.
template <class Type_, bool = __is_class(Type_) || __is_union(Type_) || __is_enum(Type_), class = size_t>
struct cuda_tex_pointee { typedef Type_ type; };
template <class Type_> struct cuda_tex_pointee<Type_, true, decltype(sizeof(Type_))> {
    typedef cuda_tex_struct<sizeof(Type_), alignof(Type_), Type_> type;
};

template <class Type_> struct cuda_tex_measure { typedef Type_ type; };
template <class Type_> struct cuda_tex_measure<Type_*> { typedef typename cuda_tex_pointee<Type_>::type* type; };
template <class Type_> struct cuda_tex_measure<const Type_*> { typedef const typename cuda_tex_pointee<Type_>::type* type; };
template <class... Type_> struct cuda_tex_measure<void(Type_...)> { typedef void type(typename cuda_tex_measure<Type_>::type...); };

template <class> __global__ void cuda_tex_probe() {}
