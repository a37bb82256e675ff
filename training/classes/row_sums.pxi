# The first layer of a batch of chains, for fitting on a processor. Few rows change, so this beats a matrix product.
# Its gated products are made on the way, while the sums are still in the cache.

cdef float CLAMP = architecture.CLAMP


cdef inline void add_row(float* target, const float* row, float sign, int width) noexcept nogil:
    cdef int i
    for i in range(width):
        target[i] += sign * row[i]


cdef inline void add_four(float* sums, const float* table, const short* rows, float sign, int width) noexcept nogil:
    """Four at a time spare three loads and stores of the sums."""
    cdef const float* a = table + rows[0] * width
    cdef const float* b = table + rows[1] * width
    cdef const float* c = table + rows[2] * width
    cdef const float* d = table + rows[3] * width
    cdef int i
    for i in range(width):
        sums[i] += sign * ((a[i] + b[i]) + (c[i] + d[i]))


cdef inline void clamp(float* out, const float* sums, int half) noexcept nogil:
    """In a loop of its own, or the compiler would turn it into branches."""
    cdef float top = CLAMP, bottom
    cdef int i, part
    for part in range(2):
        bottom = -top * part
        for i in range(part * half, part * half + half):
            out[i] = min(max(sums[i], bottom), top)


cdef inline void multiply(float* products, const float* sums, int half) noexcept nogil:
    cdef float[WIDEST] clamped
    cdef int i
    clamp(clamped, sums, half)
    for i in range(half):
        products[i] = clamped[i] * clamped[half + i]


cdef inline void add_slopes(float* total, const float* given, const float* sums, int half) noexcept nogil:
    """From the gradient of the products to that of the sums."""
    cdef float[WIDEST] clamped, slopes
    cdef int i
    clamp(clamped, sums, half)
    for i in range(half):
        slopes[i], slopes[half + i] = given[i] * clamped[half + i], given[i] * clamped[i]
    for i in range(2 * half):
        slopes[i] = slopes[i] if clamped[i] == sums[i] else 0
    add_row(total, slopes, 1, 2 * half)


cdef int chain_length(Block links, Block table, Block bias, Block sums, Block products) except -1:
    cdef Py_ssize_t length = sums.rows // max(links.rows, 1)
    if links.columns * sizeof(short) != sizeof(Links) or length > SAMPLE_CHAIN or length * links.rows != sums.rows:
        raise ValueError("the sums do not fit the chains")
    if not table.columns == bias.rows == sums.columns <= min(<Py_ssize_t>WIDEST, 2 * products.columns):
        raise ValueError("the sums do not fit the table")
    if products.rows != sums.rows:
        raise ValueError("the products do not fit the sums")
    return length


def add_up(links, table, bias, sums, products):
    """Writes each position's sums, and their products at the start of its row. The chains must be for this table."""
    cdef Block chains = Block(links, 2), rows = Block(table, 4), start = Block(bias, 4)
    cdef Block kept = Block(sums, 4, True), out = Block(products, 4, True)
    cdef int length = chain_length(chains, rows, start, kept, out), width = rows.columns, part, at
    cdef float[WIDEST] total
    cdef const Links* chain
    cdef Py_ssize_t index
    with nogil:
        for index in range(chains.rows):
            chain, at = <Links*>chains.row(index), 0
            memcpy(total, start.row(0), width * sizeof(float))
            for part in range(2 * length):
                while at + 4 <= chain.ends[part]:
                    add_four(total, <float*>rows.row(0), &chain.rows[at], part % 2 * 2 - 1, width)
                    at += 4
                while at < chain.ends[part]:
                    add_row(total, <float*>rows.row(chain.rows[at]), part % 2 * 2 - 1, width)
                    at += 1
                if part % 2:
                    memcpy(kept.row(index * length + part // 2), total, width * sizeof(float))
                    multiply(<float*>out.row(index * length + part // 2), total, width // 2)


def hand_back(links, table, bias, sums, products):
    """The other way round: from the gradient of the products, it adds to those of the table and the bias."""
    cdef Block chains = Block(links, 2), rows = Block(table, 4, True), start = Block(bias, 4, True)
    cdef Block kept = Block(sums, 4), given = Block(products, 4)
    cdef int length = chain_length(chains, rows, start, kept, given), width = rows.columns, part, at
    cdef float[WIDEST] later  # of the positions from this one to the end of its chain
    cdef const Links* chain
    cdef Py_ssize_t index, position
    with nogil:
        for index in range(chains.rows):
            chain = <Links*>chains.row(index)
            memset(later, 0, width * sizeof(float))
            for part in range(2 * length - 1, -1, -1):
                position = index * length + part // 2
                if part % 2:
                    add_slopes(later, <float*>given.row(position), <float*>kept.row(position), width // 2)
                for at in range(chain.ends[part - 1] if part else 0, chain.ends[part]):
                    add_row(<float*>rows.row(chain.rows[at]), later, part % 2 * 2 - 1, width)
            add_row(<float*>start.row(0), later, 1, width)
