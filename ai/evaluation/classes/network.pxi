# Weights, laid out as the kernels read them.

cdef extern from "ai/evaluation/kernels/kernels.h":
    const int INPUT_RUN "FS_INPUT_RUN"

cdef enum:
    CACHE_LINE = 64
    HUGE_PAGE = 2 << 20


cdef void* aligned_block(list owner, size_t size) except NULL:
    """Memory that lasts as long as `owner`. NumPy asks for huge pages for a large block, if it starts on one."""
    import numpy as np  # the bots that need no network start without it
    cdef size_t alignment = HUGE_PAGE if size > HUGE_PAGE else CACHE_LINE
    block = np.zeros(size + 2 * alignment, np.uint8)
    owner.append(block[-block.ctypes.data % alignment:][:size])
    return <void*><size_t>owner[-1].ctypes.data


@cython.final
cdef class Network:
    def __cinit__(self, weights):
        cdef Layers* layers = &self.layers
        cdef int level
        features, width, hidden = weights.features, weights.width, weights.hidden
        if width not in architecture.WIDTHS or hidden not in architecture.HIDDENS:
            raise ValueError(f"no network has the sizes {width} and {hidden}")
        shapes = architecture.shapes(features, width, hidden)
        self.arrays = []
        layers.width, layers.hidden, layers.summaries = width, hidden, features.summaries
        for level, row in enumerate(features.first_rows):
            layers.first_rows[level] = row
        layers.first = <const short*>self.keep(weights.first, "int16", shapes["first"])
        self.weights = weights.with_arrays(first=self.arrays[0])  # so that the large layer is in memory once
        layers.first_bias = <const short*>self.keep(weights.first_bias, "int16", (width,))
        blocks = (weights.second * architecture.SECOND_SCALE).round().reshape(-1, INPUT_RUN, hidden // 32, 32)
        block_shape = (hidden // 32, shapes["second"][0] // INPUT_RUN, 32, INPUT_RUN)
        layers.second = <const short*>self.keep(blocks.transpose(2, 0, 3, 1), "int16", block_shape)
        layers.second_bias = <const float*>self.keep(weights.second_bias, "float32", (hidden,))
        layers.third = <const float*>self.keep(weights.third, "float32", shapes["third"])
        layers.third_bias = <const float*>self.keep(weights.third_bias, "float32", (hidden,))
        layers.last = <const float*>self.keep(weights.last, "float32", shapes["last"])
        layers.last_bias = <const float*>self.keep(weights.last_bias, "float32", (OUTPUTS,))

    def __deepcopy__(self, memo):
        return self

    cdef const void* keep(self, object array, object kind, tuple shape) except NULL:
        if array.shape != shape:
            raise ValueError(f"a layer has the shape {array.shape}, not {shape}")
        array = array.astype(kind, copy=False)
        cdef void* block = aligned_block(self.arrays, array.nbytes)
        self.arrays[-1] = self.arrays[-1].view(kind).reshape(shape)
        self.arrays[-1][...] = array
        return block
