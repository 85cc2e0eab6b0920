// Puts a kernel's type into a mangled name, with the size of each struct that it takes a pointer to.

template <size_t size, size_t alignment, class T> struct cuda_tex_struct;

// Incomplete types and functions have no size, and stay as they are.
template <class T, bool named = __is_class(T) || __is_union(T) || __is_enum(T), class = size_t>
struct cuda_tex_pointee { typedef T type; };
template <class T> struct cuda_tex_pointee<T, true, decltype(sizeof(T))> {
    typedef cuda_tex_struct<sizeof(T), alignof(T), T> type;
};

template <class T> struct cuda_tex_measure { typedef T type; };
template <class T> struct cuda_tex_measure<T*> { typedef typename cuda_tex_pointee<T>::type* type; };
template <class T> struct cuda_tex_measure<const T*> { typedef const typename cuda_tex_pointee<T>::type* type; };
template <class... T> struct cuda_tex_measure<void(T...)> { typedef void type(typename cuda_tex_measure<T>::type...); };

template <class Function> __global__ void cuda_tex_probe() {}
