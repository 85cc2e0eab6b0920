// nvrtc: -arch=compute_70 -lineinfo
// Kernels that print, fail, or use what the fake leaves out.

#include "kernel.h"

KERNEL(print) {
    if (I > 0) return;
    int count = printf("%d %+5i %-4u| %#x %lld %hd %c%% %p\n", -in[7], 42, 9u, 255, -1ll << 40, 65535, 'z', (void*)0);
    printf("%.2f %10.3e %g %*d %.3s|%6s %d\n", 2.675f, 12345.678, 1e-5, 4, 7, "abcdef", "xy", count);
}

KERNEL(insist) {
    assert(in[I] != 130);
}

KERNEL(give_up) {
    if (I == 70) __trap();
}

KERNEL(use_tensor_cores) {
    float d[8];
    asm volatile("wmma.load.c.sync.aligned.row.m16n16k16.f32 {%0, %1, %2, %3, %4, %5, %6, %7}, [%8];"
                 : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3]), "=f"(d[4]), "=f"(d[5]), "=f"(d[6]), "=f"(d[7])
                 : "l"(in));
    out[I] = d[0];
}

KERNEL(race) {
    out[0] = I;
}
