// Copies at which the driver is slow. kernels.rs launches these, and fake/builtin.rs stands in for
// them.

typedef unsigned long long u64;

struct Rows {
    char* start;
    u64 pitch_bytes, slice_bytes;
};

template <class Word> __device__ void move(const char* from, char* to) {
    *(Word*)to = *(const Word*)from;
}

// One thread a word. `word_bytes` divides every address and stride.
extern "C" __global__ void cuda_tex_copy_rows(Rows from, Rows to, unsigned word_bytes,
                                              unsigned row_words, unsigned height, unsigned words) {
    unsigned word = blockIdx.x * blockDim.x + threadIdx.x;
    if (word >= words) return;
    unsigned row = word / row_words, x = word % row_words * word_bytes;
    unsigned y = row % height, z = row / height;
    const char* source = from.start + z * from.slice_bytes + y * from.pitch_bytes + x;
    char* destination = to.start + z * to.slice_bytes + y * to.pitch_bytes + x;
    switch (word_bytes) {
        case 1: move<char>(source, destination); break;
        case 2: move<short>(source, destination); break;
        case 4: move<int>(source, destination); break;
        case 8: move<int2>(source, destination); break;
        default: move<int4>(source, destination); break;
    }
}

// A rectangle of a 2D array; or with no surface, of linear memory; or with neither, of a pattern.
struct Tile {
    cudaSurfaceObject_t surface;
    unsigned char* start;
    u64 pitch_bytes;
    int x_bytes, y;
};

// Sixteen bytes, kept in registers: each loop over them is unrolled.
union Cell {
    uint4 all;
    unsigned words[4];
};

__device__ Cell load(const Tile& from, int x, int y, int first, int end) {
    const unsigned char* at = from.start + y * from.pitch_bytes + x;
    bool whole = end - first == 16;
    Cell cell = {};
    if (whole && from.surface) {
        cell.all = surf2Dread<uint4>(from.surface, from.x_bytes + x, from.y + y);
    } else if (whole && (u64)at % 16 == 0) {
        cell.all = *(const uint4*)at;
    } else if (whole && (u64)at % 4 == 0) {
#pragma unroll
        for (int i = 0; i < 4; i++) cell.words[i] = ((const unsigned*)at)[i];
    } else {
#pragma unroll
        for (int i = 0; i < 16; i++) {
            if (i < first || i >= end) continue;
            unsigned byte = from.surface
                ? surf2Dread<unsigned char>(from.surface, from.x_bytes + x + i, from.y + y)
                : at[i];
            cell.words[i / 4] |= byte << i % 4 * 8;
        }
    }
    return cell;
}

__device__ void store(const Tile& to, int x, int y, int first, int end, Cell cell) {
    unsigned char* at = to.start + y * to.pitch_bytes + x;
    bool whole = end - first == 16;
    if (whole && to.surface) {
        surf2Dwrite(cell.all, to.surface, to.x_bytes + x, to.y + y);
    } else if (whole && (u64)at % 16 == 0) {
        *(uint4*)at = cell.all;
    } else if (whole && (u64)at % 4 == 0) {
#pragma unroll
        for (int i = 0; i < 4; i++) ((unsigned*)at)[i] = cell.words[i];
    } else {
#pragma unroll
        for (int i = 0; i < 16; i++) {
            if (i < first || i >= end) continue;
            unsigned char byte = cell.words[i / 4] >> i % 4 * 8;
            if (to.surface) surf2Dwrite(byte, to.surface, to.x_bytes + x + i, to.y + y);
            else at[i] = byte;
        }
    }
}

// One thread a cell. A surface takes 16 bytes only at a multiple of 16, and drops an access that
// crosses the row's end, so cells start `lead_bytes` before the rectangle and the edges go by bytes.
extern "C" __global__ void cuda_tex_copy_tile(Tile from, Tile to, uint4 pattern, int lead_bytes,
                                              int row_bytes, int height) {
    int x = (blockIdx.x * blockDim.x + threadIdx.x) * 16 - lead_bytes;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= row_bytes || y >= height) return;
    int first = max(-x, 0), end = min(row_bytes - x, 16);
    Cell cell = {pattern};
    if (from.surface || from.start) cell = load(from, x, y, first, end);
    store(to, x, y, first, end, cell);
}

// One axis of a copy between any strides.
struct Loop {
    long long from_bytes, to_bytes;
    u64 count;
};

// `Loops` of layout/loops.rs.
struct Loops {
    const char* from;
    char* to;
    Loop channels, x, y, z;
    u64 alpha[2];
    unsigned run_bytes, alpha_bytes;
};

// The elements that each thread takes, so that they share its divisions.
constexpr unsigned STEPS = 8;

// Copies `steps` elements that are `from_step` and `to_step` bytes apart.
template <class Word>
__device__ void rearrange(const Loops& it, const char* from, char* to, long long from_step,
                          long long to_step, unsigned steps) {
#pragma unroll 1
    for (unsigned channel = 0; channel < (unsigned)it.channels.count; channel++) {
#pragma unroll 1
        for (unsigned at = 0; at < it.run_bytes; at += sizeof(Word)) {
            const char* source = from + channel * it.channels.from_bytes + at;
            char* destination = to + channel * it.channels.to_bytes + at;
            // All the loads are under way before the first store.
            Word words[STEPS];
#pragma unroll
            for (unsigned step = 0; step < STEPS; step++, source += from_step)
                if (step < steps) words[step] = *(const Word*)source;
#pragma unroll
            for (unsigned step = 0; step < STEPS; step++, destination += to_step)
                if (step < steps) *(Word*)destination = words[step];
        }
    }
#pragma unroll 1
    for (unsigned at = 0; at < it.alpha_bytes; at += sizeof(Word)) {
        Word word = (at < 8 ? it.alpha[0] : it.alpha[1]) >> at % 8 * 8;
        char* destination = to + it.channels.count * it.run_bytes + at;
#pragma unroll
        for (unsigned step = 0; step < STEPS; step++, destination += to_step)
            if (step < steps) *(Word*)destination = word;
    }
}

// A block takes one of `across` x `down` tiles of a slice. The tile is `STEPS` times as wide as the
// block, or if `steps_down` as high. `word_bytes` divides every address, stride and length.
extern "C" __global__ void cuda_tex_rearrange(Loops it, unsigned word_bytes, unsigned across,
                                              unsigned down, unsigned steps_down) {
    unsigned x = blockIdx.x % across * blockDim.x * (steps_down ? 1 : STEPS) + threadIdx.x;
    unsigned y = blockIdx.x / across % down * blockDim.y * (steps_down ? STEPS : 1) + threadIdx.y;
    unsigned z = blockIdx.x / across / down;
    if (x >= it.x.count || y >= it.y.count) return;
    const char* from = it.from + x * it.x.from_bytes + y * it.y.from_bytes + z * it.z.from_bytes;
    char* to = it.to + x * it.x.to_bytes + y * it.y.to_bytes + z * it.z.to_bytes;
    Loop along = steps_down ? it.y : it.x;
    unsigned apart = steps_down ? blockDim.y : blockDim.x, left = along.count - (steps_down ? y : x);
    unsigned steps = min(STEPS, (left + apart - 1) / apart);
    long long from_step = apart * along.from_bytes, to_step = apart * along.to_bytes;
    switch (word_bytes) {
        case 1: rearrange<char>(it, from, to, from_step, to_step, steps); break;
        case 2: rearrange<short>(it, from, to, from_step, to_step, steps); break;
        case 4: rearrange<int>(it, from, to, from_step, to_step, steps); break;
        default: rearrange<long long>(it, from, to, from_step, to_step, steps); break;
    }
}
