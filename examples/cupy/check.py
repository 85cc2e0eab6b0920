"""Tests lib.rs against CuPy on a GPU, both ways: check.py LIBRARY [unittest's arguments]."""

import sys
import threading
import unittest

import cupy
import numpy
from numpy.testing import assert_array_equal

from transposer import Transposer

ours = Transposer(sys.argv.pop(1))
VALUES = numpy.arange(333 * 1000, dtype=numpy.float32).reshape(333, 1000)

LINGER = cupy.RawKernel(
    """extern "C" __global__ void linger() {
        for (long long start = clock64(); clock64() - start < 100000000;) {}
    }""",
    "linger",
)


def linger():
    """Holds up CuPy's current stream for some 50 ms."""
    LINGER((1,), (1,), ())


def own_stream():
    """A stream that nothing orders implicitly."""
    return cupy.cuda.Stream(non_blocking=True)


class Exchange(unittest.TestCase):
    def setUp(self):
        self.source = cupy.asarray(VALUES)
        # A kernel's first use waits for the device, which would hide a missing hand-over.
        linger()
        cupy.from_dlpack(ours.transpose(self.source.copy())).copy()
        ours.synchronize()

    def written_late(self):
        """An array of zeros, which the current stream will set to VALUES after a while."""
        array = cupy.zeros_like(self.source)
        ours.synchronize()
        linger()
        cupy.copyto(array, self.source)
        return array

    def test_versioned_and_legacy_tensors_go_both_ways(self):
        for version in (1, 0), None:
            image = ours.transpose(self.source, version)
            result = cupy.from_dlpack(image.__dlpack__(max_version=version))
            self.assertEqual((result.shape, result.strides), ((1000, 333), (1536, 4)))
            assert_array_equal(result.get(), VALUES.T)

    def test_the_texture_lies_over_a_crop(self):
        crop = numpy.s_[16:300:2, 128:900]
        assert_array_equal(cupy.from_dlpack(ours.transpose(self.source[crop])).get(), VALUES[crop].T)

    def test_tensors_share_their_memory(self):
        image = ours.transpose(self.source)
        cupy.from_dlpack(image)[2, 3] = -1
        self.assertEqual(cupy.from_dlpack(image).get()[2, 3], -1)

    def hand_over(self, producer, consumer):
        with producer:
            image = ours.transpose(self.written_late())
        with consumer:
            result = cupy.from_dlpack(image)
            host_waited = producer.done
            assert_array_equal(result.get(), VALUES.T)
        self.assertFalse(host_waited)

    def test_we_follow_the_legacy_stream(self):
        self.hand_over(cupy.cuda.Stream.null, own_stream())

    def test_the_legacy_stream_follows_us(self):
        self.hand_over(own_stream(), cupy.cuda.Stream.null)

    def test_each_of_three_streams_follows_the_one_before(self):
        self.hand_over(own_stream(), own_stream())

    def test_with_no_hand_over_the_texture_sees_the_array_too_early(self):
        with own_stream():
            array = self.written_late()
            image = ours.transpose_capsule(array.__dlpack__(stream=-1))
        ours.synchronize()
        self.assertFalse(cupy.from_dlpack(image).get().any())

    def test_the_input_is_kept_until_our_work_has_ended(self):
        pool = cupy.get_default_memory_pool()
        before = pool.used_bytes()
        image = ours.transpose(self.written_late())
        self.assertGreaterEqual(pool.used_bytes() - before, VALUES.nbytes)
        ours.synchronize()
        self.assertEqual(pool.used_bytes(), before)
        assert_array_equal(cupy.from_dlpack(image).get(), VALUES.T)

    def test_the_output_is_kept_until_their_work_has_ended(self):
        other = cupy.zeros_like(self.source)
        for consumer in cupy.cuda.Stream.null, own_stream():
            with consumer:
                held = [cupy.from_dlpack(ours.transpose(self.source))]
                linger()
                result = held[0].copy()
            deleter = threading.Thread(target=held.clear)
            deleter.start()
            deleter.join()
            self.assertEqual(consumer.done, consumer.ptr != 0, "only the legacy stream needs no wait")
            # These would get the same memory, if it were free.
            for _ in range(4):
                ours.transpose_capsule(other.__dlpack__(stream=-1))
            ours.synchronize()
            assert_array_equal(result.get(), VALUES.T)

    def test_what_does_not_fit_is_refused(self):
        for array, message in [
            (self.source.astype(cupy.float64), "holds float64"),
            (self.source.ravel(), "1 axes"),
            (self.source.T, "ascontiguousarray"),
            (self.source[::-1], "ascontiguousarray"),
            (self.source[:, 1:], "alignment"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(BufferError, message):
                ours.transpose(array)

    def test_a_capsule_may_go_untaken(self):
        image = ours.transpose(self.source)
        image.__dlpack__()
        assert_array_equal(cupy.from_dlpack(image).get(), VALUES.T)


class PyTorch(unittest.TestCase):
    def test_tensors_go_both_ways(self):
        import torch

        for stream in torch.cuda.default_stream(), torch.cuda.Stream():
            with torch.cuda.stream(stream):
                result = torch.from_dlpack(ours.transpose(torch.from_numpy(VALUES).cuda()))
                assert_array_equal(result.cpu().numpy(), VALUES.T)
        ours.synchronize()


unittest.main()
