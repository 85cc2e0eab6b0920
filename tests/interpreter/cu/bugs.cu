// nvrtc: -arch=compute_80 -lineinfo
// One bug to a kernel. A line that the report must name ends in `// <-`. The first of those is
// followed by the violation's kind, and by words that the report must have.

#include "kernel.h"

KERNEL(write_past_the_end) {
    if (I <= 256) out[I + 1] = 1; // <- Overrun: writes 4 bytes out of bounds, at byte 1024 of
}

KERNEL(read_before_the_start) {
    out[I] = in[I - 1]; // <- Overrun: thread (0, 0, 0) of block (0, 0, 0) reads 4 bytes out of bounds, at byte -4
}

KERNEL(pitch_in_bytes_taken_for_elements) {
    out[I / 16 * 4096 + I % 16] = 1; // <- Overrun: at byte 16384 of
}

KERNEL(null_pointer) {
    int* nowhere = (int*)(size_t)out[I];
    *nowhere = 1; // <- Overrun: 0x0, which is in no allocation
}

KERNEL(shared_array_too_short) {
    __shared__ int tile[63], next[64];
    next[T] = 0;
    tile[T] = in[I]; // <- Overrun: byte 252 of `__shared__ tile` (252 bytes)
    __syncthreads();
    out[I] = tile[T / 2] + next[T / 2];
}

KERNEL(dynamic_shared_too_short) {
    extern __shared__ int dynamic[];
    dynamic[T] = 1; // <- Overrun: byte 64 of the launch's dynamic shared memory
}

KERNEL(local_array_too_short) {
    int digits[8];
    for (int i = 0; i < 8; i++) digits[i] = in[i];
    out[I] = digits[in[I] % 9]; // <- Overrun: local memory
}

__constant__ int taps[4] = {1, 2, 3, 4};

KERNEL(constant_array_too_short) {
    out[I] = taps[in[I] % 5]; // <- Overrun: byte 16 of global `taps`
}

KERNEL(misaligned_vector) {
    if (I < 8) out[I] = __ldg((const int4*)(in + I)).w; // <- Misuse: not aligned to 16 bytes
}

KERNEL(misaligned_shared) {
    __shared__ char text[16];
    if (T == 0) *(volatile int*)(text + in[2]) = 1; // <- Misuse: not aligned to 4 bytes
}

KERNEL(use_after_free) {
    int* mine = (int*)malloc(4);
    free(mine);
    *(volatile int*)mine = 1; // <- UseAfterFree: released by a kernel's free
}

KERNEL(double_free) {
    void* volatile mine = malloc(4);
    free(mine);
    free(mine); // <- DoubleFree: frees it again
}

__device__ __noinline__ int descend(const int* in, int depth) {
    return in[0] > 0 ? 0 : descend(in, depth + 1) * 3 + in[1]; // <- Overrun: overflows its stack
}

KERNEL(endless_recursion) {
    out[I] = descend(in, 0);
}

KERNEL(uninitialised_global_input) {
    int value = fresh[I]; // <- Uninitialized: stores an uninitialised value, from global memory
    out[I] = value * 3; // <-
}

KERNEL(halo_never_loaded) {
    __shared__ int tile[65];
    tile[T] = in[I];
    __syncthreads();
    out[I] = tile[T + 1]; // <- Uninitialized: thread (63, 0, 0) of block (0, 0, 0) stores an uninitialised value, from shared memory
}

KERNEL(histogram_never_zeroed) {
    __shared__ int bins[8];
    atomicAdd(&bins[in[I] % 8], 1); // <- Uninitialized: makes an atomic update with
}

KERNEL(branch_on_uninitialised) {
    int flags[4];
    flags[in[0]] = 1;
    if (flags[in[1]] > 0) out[I] = 1; // <- Uninitialized: branches on an uninitialised value, from local memory
}

KERNEL(index_from_uninitialised) {
    out[I] = in[fresh[I] & 255]; // <- Uninitialized: takes an address from
}

KERNEL(sum_never_zeroed) {
    int sum;
    for (int i = 0; i < in[20]; i++) sum += in[i]; // <- Uninitialized: a variable that was never set
    out[I] = sum;
}

KERNEL(texture_never_filled) {
    out[I] = tex2D<float>(blank, T, 0); // <- Uninitialized: a texel that was fetched
}

KERNEL(copy_never_waited_for) {
    __shared__ int tile[64];
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"l"(__cvta_generic_to_shared(tile + T)), "l"(in + I) : "memory"); // <- Uninitialized: a copy that nothing has waited for
    __syncthreads();
    out[I] = tile[63 - T]; // <-
}

KERNEL(shuffle_from_an_absent_lane) {
    if (T < 20) out[I] = __shfl_down_sync(0xfffff, in[I], 16); // <- Uninitialized: a lane that has ended or is not in the mask
}

KERNEL(no_barrier_after_the_write) {
    __shared__ int tile[64];
    tile[T] = in[I]; // <- Race: no `__syncthreads()` comes between them
    out[I] = tile[63 - T]; // <-
}

KERNEL(no_barrier_before_the_next_write) {
    __shared__ int tile[64];
    for (int round = 0; round < in[2]; round++) {
        tile[T] = 1; // <- Race: `__shared__ tile`
        __syncthreads();
        out[I] += tile[(T + 32) % 64]; // <-
    }
}

KERNEL(no_warp_sync) {
    __shared__ volatile int sums[64];
    sums[T] = in[I];
    __syncthreads();
    if (T < 32) sums[T] += sums[T + 1]; // <- Race: no `__syncwarp()`
}

KERNEL(warp_sync_of_the_wrong_lanes) {
    __shared__ int tile[64];
    tile[T] = in[I]; // <- Race: no `__syncwarp()`
    __syncwarp(0xffffu << (T & 16));
    out[I] = tile[T ^ 16]; // <-
}

KERNEL(increment_without_an_atomic) {
    if (T == 0) out[0] += 1; // <- Race: blocks run in any order
}

KERNEL(stencil_in_place) {
    int left = I > 0 ? out[I - 1] : 0; // <- Race: blocks run in any order
    __syncthreads();
    out[I] = left + 1; // <-
}

KERNEL(different_values_stored) {
    out[blockIdx.x] = T; // <- Race: thread (1, 0, 0) of block (0, 0, 0) writes byte 0
}

KERNEL(counter_reset_without_a_barrier) {
    __shared__ int count;
    if (T == 0) count = 0; // <- Race: atomically
    out[I] = atomicAdd(&count, 1); // <-
}

KERNEL(slot_read_apart_from_its_increment) {
    int slot = out[0]; // <- Race: atomically writes
    atomicAdd(&out[0], 1); // <-
    fresh[I] = slot;
}

KERNEL(last_block_without_a_fence) {
    if (T > 0) return;
    fresh[blockIdx.x] = in[I]; // <- Race: `__threadfence()`
    if (atomicAdd(&out[0], 1) == 3) out[1] = fresh[0] + fresh[1]; // <-
}

KERNEL(last_block_with_a_fence_of_its_own_scope) {
    if (T > 0) return;
    fresh[blockIdx.x] = in[I]; // <- Race: `__threadfence()`
    __threadfence_block();
    if (atomicAdd(&out[0], 1) == 3) out[1] = fresh[0] + fresh[1]; // <-
}

KERNEL(block_atomic_between_blocks) {
    atomicAdd_block(&out[0], 1); // <- Race: not atomic to other blocks
}

KERNEL(texture_over_the_output) {
    int value = tex1Dfetch<int>(linear, (I + 1) % 256); // <- Race: a texture does not see its own kernel's writes
    out[I] = value + 1; // <-
}

KERNEL(barriers_in_two_branches) {
    if (T < in[32]) {
        out[I] = 1;
        __syncthreads(); // <- Deadlock: all must reach the same one
        fresh[I] = 1;
    } else {
        atomicAdd(&out[I], 2);
        __syncthreads(); // <-
        atomicAdd(&out[I], 3);
    }
}

KERNEL(barrier_in_one_branch) {
    if (T < in[16]) __syncthreads(); // <- Deadlock: has gone around the barrier
    out[I] = 1;
}

KERNEL(mask_names_lanes_that_wait_elsewhere) {
    if (T % 32 < in[16]) out[I] = __shfl_sync(ALL, T, 0); // <- Deadlock: for the lanes 0xffffffff
    __syncthreads(); // <-
}

KERNEL(barrier_for_more_threads_than_there_are) {
    asm volatile("bar.sync 1, 96;"); // <- Deadlock: for 96 threads at barrier 1
}

KERNEL(mask_without_the_own_lane) {
    out[I] = __ballot_sync(1, in[I]); // <- Misuse: leaves out its own lane
}

KERNEL(floats_from_integer_texels) {
    out[I] = tex2D<float>(bytes, T, 0); // <- Misuse: asks for floats and the texels are read as integers
}

KERNEL(integers_from_float_texels) {
    out[I] = tex2D<int>(floats, T, 0); // <- Misuse: asks for integers
}

KERNEL(volume_fetch_from_a_plane) {
    out[I] = tex3D<float>(floats, T, 0, 0); // <- Misuse: it is a 2D image and the instruction is for a 3D one
}

KERNEL(coordinates_into_linear_memory) {
    fresh[I] = tex1D<int>(linear, I); // <- Misuse: only `tex1Dfetch` reads
}

KERNEL(surface_write_outside) {
    if (I <= 16) surf2Dwrite(1.0f, surface, 0, I); // <- Overrun: at [0, 16, 0], outside the [64, 16, 1]
}

KERNEL(surface_x_in_texels) {
    if (I < 16) surf2Dwrite(1.0f, surface, I, 0); // <- Misuse: x counts bytes
}

KERNEL(loop_that_never_ends) {
    for (unsigned i = in[4]; i != 1; i -= 2) atomicAdd(&out[I], 1); // <- Timeout: `Settings::kernel_steps`
}

KERNEL(flag_that_nobody_sets) {
    while (*(volatile int*)out == 0) {} // <- Timeout: still running
}
