// As correct.cu, with CUB's block primitives and the toolkit's other libraries.

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cuda/barrier>
#include <cuda_pipeline_primitives.h>

#include "kernel.h"

namespace cg = cooperative_groups;

KERNEL(reduce_and_scan) {
    using Reduce = cub::BlockReduce<int, 64, cub::BLOCK_REDUCE_RAKING>;
    using Scan = cub::BlockScan<int, 64>;
    __shared__ union { Reduce::TempStorage reduce; Scan::TempStorage scan; } storage;
    int item = T < 41 ? in[T] : fresh[T], sum = Reduce(storage.reduce).Sum(item, 41), before;
    __syncthreads();
    Scan(storage.scan).ExclusiveSum(item, before);
    EXPECT((T > 0 || sum == 820) && (T > 41 || before == T * (T - 1) / 2));
}

KERNEL(load_and_store_part_of_a_tile) {
    using Load = cub::BlockLoad<int, 64, 3, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Store = cub::BlockStore<int, 64, 3, cub::BLOCK_STORE_TRANSPOSE>;
    __shared__ union { Load::TempStorage load; Store::TempStorage store; } storage;
    int items[3];
    Load(storage.load).Load(in, items, 64);
    for (int& item : items) item *= 2;
    __syncthreads();
    Store(storage.store).Store(fresh + 64 * blockIdx.x, items, 64);
    __syncthreads();
    EXPECT(fresh[I] == 2 * T);
}

struct Greater {
    __device__ bool operator()(int a, int b) const { return a > b; }
};

KERNEL(sorts) {
    using Radix = cub::BlockRadixSort<int, 64, 2>;
    using Merge = cub::BlockMergeSort<int, 64, 2>;
    __shared__ union { Radix::TempStorage radix; Merge::TempStorage merge; } storage;
    int keys[2] = {in[T] * 37 % 128, in[T + 64] * 37 % 128};
    Radix(storage.radix).Sort(keys, 0, 8);
    int least = keys[0];
    __syncthreads();
    Merge(storage.merge).Sort(keys, Greater());
    EXPECT(least == 2 * T && keys[0] == 127 - 2 * T);
}

KERNEL(histogram) {
    using Histogram = cub::BlockHistogram<unsigned char, 64, 2, 8>;
    __shared__ Histogram::TempStorage storage;
    __shared__ unsigned bins[8];
    unsigned char samples[2] = {(unsigned char)(in[T] % 8), 3};
    Histogram(storage).Histogram(samples, bins);
    __syncthreads();
    EXPECT(bins[T % 8] == (T % 8 == 3 ? 72 : 8));
}

KERNEL(barrier_in_memory) {
    __shared__ int tile[64];
#pragma nv_diag_suppress static_var_with_dynamic_init
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    if (T == 0) init(&barrier, 64);
    __syncthreads();
    int sum = 0;
    for (int round = 0; round < in[3]; round++) {
        tile[T] = round + T;
        barrier.arrive_and_wait();
        sum += tile[63 - T];
        barrier.arrive_and_wait();
    }
    EXPECT(sum == 3 + 3 * (63 - T));
}

KERNEL(groups) {
    cg::thread_block_tile<8> tile = cg::tiled_partition<8>(cg::this_thread_block());
    int sum = cg::reduce(tile, in[T], cg::plus<int>()), rank = 0;
    if (T % 3 == 0) rank = cg::coalesced_threads().shfl(T, 0) % 3;
    EXPECT(sum == T / 8 * 64 + 28 && rank == 0 && __syncthreads_count(T < 9) == 9);
}

KERNEL(copy_behind_a_barrier) {
    __shared__ alignas(16) int tile[64];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    if (T == 0) init(&barrier, 64);
    __syncthreads();
    cuda::memcpy_async(cg::this_thread_block(), tile, in + 64, cuda::aligned_size_t<16>(sizeof tile), barrier);
    barrier.arrive_and_wait();
    EXPECT(tile[63 - T] == 127 - T);
}

KERNEL(copies_in_a_pipeline) {
    __shared__ int tiles[2][64];
    int sum = 0;
    for (int round = 0; round <= in[3]; round++) {
        if (round < 3) __pipeline_memcpy_async(&tiles[round % 2][T], in + 64 * round + T, 4);
        __pipeline_commit();
        __pipeline_wait_prior(1);
        __syncthreads();
        if (round > 0) sum += tiles[1 - round % 2][63 - T];
        __syncthreads();
    }
    EXPECT(sum == 192 + 3 * (63 - T));
}
