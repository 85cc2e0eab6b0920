/* The NVIDIA headers that cuda-sys binds. The generator parses one library at a time. */

#ifdef BIND_DRIVER
#include <cuda.h>
#include <cudaEGL.h>
#include <cudaGL.h>

/* Exported by the driver, but declared in a header that ships apart from the others. */
CUresult cuProfilerStart(void);
CUresult cuProfilerStop(void);
#endif

#ifdef BIND_RUNTIME
#include <cuda_runtime_api.h>
#include <cuda_egl_interop.h>
#include <cuda_gl_interop.h>
#include <library_types.h>

/* As for the driver. */
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);
#endif

#ifdef BIND_NVRTC
#include <nvrtc.h>
#endif
