"""The Python half of lib.rs: passes DLPack capsules to and from the library, through ctypes."""

import ctypes
from ctypes import c_bool, c_char_p, c_int, c_ssize_t, c_void_p, py_object

# A capsule's name says whether its tensor is versioned, and whether a consumer has taken it.
FRESH = {True: b"dltensor_versioned", False: b"dltensor"}
TAKEN = {True: b"used_dltensor_versioned", False: b"used_dltensor"}
CUDA = 2

Destructor = ctypes.CFUNCTYPE(None, c_void_p)


def python_api(name, result, *arguments):
    return ctypes.PYFUNCTYPE(result, *arguments)((name, ctypes.pythonapi))


# Capsules go by address, since one that is being destroyed must not gain a reference.
new_capsule = python_api("PyCapsule_New", py_object, c_void_p, c_char_p, Destructor)
has_name = python_api("PyCapsule_IsValid", c_int, c_void_p, c_char_p)
tensor_in = python_api("PyCapsule_GetPointer", c_void_p, c_void_p, c_char_p)
rename = python_api("PyCapsule_SetName", c_int, c_void_p, c_char_p)


class Transposer:
    def __init__(self, path):
        # CDLL releases the GIL during each call, which a producer's deleter may need.
        self.library = ctypes.CDLL(path)
        for name, result, *arguments in [
            ("last_error", c_char_p),
            ("input_stream", c_ssize_t),
            ("synchronize", c_bool),
            ("transpose", c_void_p, c_void_p, c_bool),
            ("export", c_void_p, c_void_p, c_ssize_t, c_bool),
            ("drop_image", None, c_void_p),
            ("drop_tensor", None, c_void_p, c_bool),
        ]:
            function = getattr(self.library, name)
            function.restype, function.argtypes = result, arguments
        self.destructor = Destructor(self.destroy_capsule)
        self.stream = self.checked(self.library.input_stream())

    def checked(self, result):
        if not result:
            raise BufferError(self.library.last_error().decode())
        return result

    def destroy_capsule(self, capsule):
        for versioned, name in FRESH.items():
            if has_name(capsule, name):
                self.library.drop_tensor(tensor_in(capsule, name), versioned)

    def transpose(self, array, max_version=(1, 3)):
        """Queues the transposition of a 2D float32 array, after the work that made it."""
        return self.transpose_capsule(array.__dlpack__(stream=self.stream, max_version=max_version))

    def transpose_capsule(self, capsule):
        versioned = bool(has_name(id(capsule), FRESH[True]))
        tensor = tensor_in(id(capsule), FRESH[versioned])
        rename(id(capsule), TAKEN[versioned])
        return Image(self, self.checked(self.library.transpose(tensor, versioned)))

    def synchronize(self):
        self.checked(self.library.synchronize())


class Image:
    """Device memory of the library's, for `cupy.from_dlpack` or `torch.from_dlpack`."""

    def __init__(self, transposer, handle):
        self.transposer, self.handle = transposer, handle

    def __del__(self):
        self.transposer.library.drop_image(self.handle)

    def __dlpack_device__(self):
        return CUDA, 0

    def __dlpack__(self, *, stream=None, max_version=None, dl_device=None, copy=None):
        if copy or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError("an image is only lent where it lies")
        owner, versioned = self.transposer, max_version is not None and max_version[0] >= 1
        tensor = owner.checked(owner.library.export(self.handle, 1 if stream is None else stream, versioned))
        return new_capsule(tensor, FRESH[versioned], owner.destructor)
