"""Print the milliseconds of a Lenia step: peers.py numpy|cufft SIDE KERNELS

One kernel has one channel. Fifteen have three, and each channel is read and fed by five.
"""

import sys
import timeit
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

CENTER, WIDTH, DT = 0.15, 0.015, 0.1
STEPS_A_GRAPH = 50

peer, side, kernels = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
channels = 1 if kernels == 1 else 3
each = kernels // channels
offsets = np.fft.fftfreq(side, 1 / side) / 13
q = np.clip(np.hypot(*np.meshgrid(offsets, offsets)), 1e-9, 1 - 1e-9)
kernel = np.exp(4 - 1 / (q * (1 - q)))
spectrum = np.fft.rfft2(kernel / kernel.sum()).real
start = np.random.default_rng(0).random((channels, side, side)) * 0.3


def quickest(work: Callable[[], object]) -> float:
    return 1e3 * min(timeit.repeat(work, number=1, repeat=12))


def numpy_step(cells: NDArray[np.float64]) -> NDArray[np.float64]:
    sources = np.fft.rfft2(cells)
    bumps = np.zeros_like(cells)
    for index in range(kernels):
        average = np.fft.irfft2(sources[index % channels] * spectrum, (side, side))
        bumps[index // each] += np.exp((average - CENTER) ** 2 * (-0.5 / WIDTH**2))
    stepped: NDArray[np.float64] = np.clip(cells + bumps * (2 * DT / each) - DT, 0, 1)
    return stepped


def cufft() -> float:
    """Time cuFFT's own plans and two fused kernels, replayed as a CUDA graph."""
    import cupy  # type: ignore[import-not-found]
    from cupyx.scipy.fft import get_fft_plan  # type: ignore[import-not-found]

    stream = cupy.cuda.Stream(non_blocking=True)
    with stream:
        cells = cupy.asarray(start, "f4")
        spectra = cupy.asarray(np.stack([spectrum / side**2] * kernels), "f4")
        sources = cupy.empty((channels, *spectrum.shape), "c8")
        products = cupy.empty(spectra.shape, "c8")
        averages = cupy.empty((kernels, side, side), "f4")
        forward = get_fft_plan(cells, axes=(1, 2), value_type="R2C")
        inverse = get_fft_plan(products, (side, side), (1, 2), "C2R")
        multiply = cupy.ElementwiseKernel(
            "raw complex64 sources, float32 weight",
            "complex64 product",
            f"product = sources[i % {sources.size}] * weight",
        )
        grow = cupy.ElementwiseKernel(
            "raw float32 averages",
            "float32 cell",
            f"""float sum = 0;
            for (int j = 0; j < {each}; j++) {{
                float d = (averages[i + j * {cells.size}] - {CENTER}f) * {1 / WIDTH}f;
                sum += __expf(-0.5f * d * d);
            }}
            cell = __saturatef(cell + sum * {2 * DT / each}f - {DT}f)""",
        )

        def step() -> None:
            forward.fft(cells, sources, cupy.cuda.cufft.CUFFT_FORWARD)
            multiply(sources, spectra, products)
            inverse.fft(products, averages, cupy.cuda.cufft.CUFFT_INVERSE)
            grow(averages, cells)

        step()
        stream.synchronize()
        stream.begin_capture()
        for _ in range(STEPS_A_GRAPH):
            step()
        graph = stream.end_capture()
        taken = quickest(lambda: (graph.launch(stream), stream.synchronize()))
    return taken / STEPS_A_GRAPH


print(cufft() if peer == "cufft" else quickest(lambda: numpy_step(start)))
