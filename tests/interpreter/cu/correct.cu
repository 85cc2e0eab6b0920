// nvrtc: -arch=compute_80 -lineinfo
// Correct code that looks like a bug, or that needs a particular part of the interpreter. Each kernel
// asserts what it has worked out, and then marks its thread as done.

#include <cooperative_groups.h>

#include "kernel.h"

namespace cg = cooperative_groups;

struct Padded {
    char tag;
    double value;
    short count;
};

__device__ Padded records[256], copies[256];
__device__ unsigned counter, lock;
__device__ int total;

KERNEL(struct_with_padding) {
    __shared__ Padded tile[64];
    Padded mine[2];
    mine[in[1]].tag = T, mine[in[1]].value = I, mine[in[1]].count = 3;
    tile[T] = mine[in[1]];
    __syncthreads();
    records[I] = tile[63 - T];
    // The same again, a word to a thread.
    for (int word = T; word < sizeof tile / 4; word += 64)
        memcpy((int*)(copies + 64 * blockIdx.x) + word, (int*)tile + word, 4);
    __syncthreads();
    EXPECT(records[I].tag == 63 - T && copies[I].value == I);
}

KERNEL(garbage_that_is_never_used) {
    __shared__ int tile[64];
    if (T < 40) tile[T] = 1;
    __syncthreads();
    int value = tile[T] * 5, other = __shfl_xor_sync(ALL, value, 1);
    EXPECT((T < 40 ? other : 5) + (fresh[I] & in[0]) == 5);
}

KERNEL(same_value_from_many_threads) {
    __shared__ int count, found;
    count = in[7];
    int seen = count;
    if (T % 3 == 0) found = 1, total = 1;
    __syncthreads();
    EXPECT(seen == 7 && found == 1 && total == 1);
}

KERNEL(bytes_of_one_word) {
    ((char*)fresh)[I] = T;
    __syncthreads();
    EXPECT(fresh[I / 4] >> 8 * (T % 4) << 24 == T << 24);
}

KERNEL(reduction_in_the_last_block) {
    __shared__ bool last;
    fresh[I] = in[I];
    __threadfence();
    __syncthreads();
    if (T == 0) last = atomicAdd(&counter, 1) == 3;
    __syncthreads();
    if (last && T == 5) counter = 0;
    EXPECT(!last || fresh[T] + fresh[T + 64] + fresh[T + 128] == 3 * T + 192);
}

KERNEL(lock_taken_by_every_thread) {
    while (atomicCAS(&lock, 0, 1) != 0) {}
    __threadfence();
    int before = (*(volatile int*)&total)++;
    fresh[0] = before;
    __threadfence();
    atomicExch(&lock, 0);
    atomicAdd(&counter, 1);
    while (*(volatile unsigned*)&counter < 256) {}
    EXPECT(*(volatile int*)&total == 256);
}

KERNEL(first_guess_of_a_swap) {
    int old = total, expected;
    do {
        expected = old;
        old = atomicCAS(&total, expected, expected + 2);
    } while (old != expected);
    if (I > counter) atomicMax(&counter, I);
    EXPECT(old % 2 == 0 && old < 512);
}

KERNEL(threads_that_end_early) {
    __shared__ int tile[64];
    tile[T] = T;
    if (T >= in[40]) {
        out[I] = 1;
        return;
    }
    __syncthreads();
    EXPECT(tile[39 - T] == 39 - T);
}

KERNEL(warp_syncs_in_two_branches) {
    __shared__ int tile[64];
    if (T % 2) {
        tile[T] = in[T];
        __syncwarp();
        EXPECT(tile[T - 1] == -T);
    } else {
        tile[T] = -T - 1;
        __syncwarp();
        EXPECT(tile[T + 1] == T + 1);
    }
}

KERNEL(producer_and_consumer) {
    __shared__ int tile[32];
    if (T >= 32) {
        tile[T - 32] = in[I];
        asm volatile("bar.arrive 2, 64;" ::: "memory");
    } else {
        asm volatile("bar.sync 2, 64;" ::: "memory");
    }
    EXPECT(T >= 32 || tile[T] == I + 32);
}

KERNEL(cooperative_grid) {
    cg::grid_group grid = cg::this_grid();
    int value = in[I];
    for (int round = 0; round < in[3]; round++) {
        fresh[I] = value;
        grid.sync();
        value = fresh[(I + 70) % 256];
        grid.sync();
    }
    EXPECT(value == (I + 210) % 256);
}

struct Shape {
    __device__ virtual int area() const = 0;
    __device__ virtual ~Shape() {}
};

struct Square : Shape {
    int side;
    __device__ Square(int side) : side(side) {}
    __device__ int area() const override { return side * side; }
};

struct Dot : Shape {
    __device__ int area() const override { return 0; }
};

KERNEL(virtual_calls_on_the_heap) {
    Shape* shape = T % 2 ? (Shape*)new Square(T) : new Dot;
    EXPECT(shape->area() == T % 2 * T * T && malloc(1u << 31) == nullptr);
    delete shape;
}

__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

__device__ __noinline__ int sum_of_a_copy(Padded by_value, int* caller) { return by_value.count + *caller; }

__device__ int twice(int n) { return 2 * n; }

__device__ int (*functions[2])(int) = {fibonacci, twice};
__device__ const int sequence[8] = {0, 1, 1, 2, 3, 5, 8, 13};
__device__ const int* tail = sequence + 4;

KERNEL(recursion_and_function_pointers) {
    int n = in[T] % 8;
    EXPECT(functions[T / 8 % 2](n) == (T / 8 % 2 ? 2 * n : sequence[n]) && *tail == 3 &&
           sum_of_a_copy({0, 0, 4}, &n) == n + 4);
}

KERNEL(library_maths) {
    double x = in[I] * 1e5 + 0.5, sine = sin(x), cosine = cos(x);
    float y = in[I] + 0.5f;
    EXPECT(fabs(sine * sine + cosine * cosine - 1) < 1e-15 && fabs(pow(cbrt(x), 3.0) / x - 1) < 2e-15 &&
           fabsf(expf(logf(y)) / y - 1) < 2e-6f && fmodf(y, 1) == 0.5f);
}

KERNEL(textures_and_surfaces) {
    int x = I % 16, y = I / 16;
    // A thread may overwrite the texel that it alone has fetched.
    int before = tex1Dfetch<int>(linear, I);
    float old = surf2Dread<float>(surface, 4 * x, y), outside = surf2Dread<float>(surface, -4, y, cudaBoundaryModeZero);
    surf2Dwrite(1.0f, surface, 4 * x, y + 16, cudaBoundaryModeZero);
    EXPECT(before == 0 && old + outside == 0 && tex2D<float>(floats, x, y) == I &&
           tex2D<unsigned char>(bytes, x, y) == I);
}

KERNEL(waiting_for_the_clock) {
    long long start = clock64();
    while (clock64() - start < 1000000) __nanosleep(100);
    EXPECT(true);
}
