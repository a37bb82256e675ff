# The first layer of a batch of chains, for fitting on a processor. Few rows change, so this beats a matrix product.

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


cdef int chain_length(Block links, Block table, Block sums) except -1:
    cdef Py_ssize_t length = sums.rows // max(links.rows, 1)
    if links.columns * sizeof(short) != sizeof(Links) or length > SAMPLE_CHAIN or length * links.rows != sums.rows:
        raise ValueError("the sums do not fit the chains")
    if table.columns != sums.columns or table.columns > WIDEST:
        raise ValueError("the sums do not fit the table")
    return length


def add_up(links, table, sums):
    """Writes the sum of the table's rows for each position. The chains must have been made for this table."""
    cdef Block chains = Block(links, 2), rows = Block(table, 4), out = Block(sums, 4, True)
    cdef int length = chain_length(chains, rows, out), width = rows.columns, part, at
    cdef float[WIDEST] total
    cdef const Links* chain
    cdef Py_ssize_t index
    with nogil:
        for index in range(chains.rows):
            chain, at = <Links*>chains.row(index), 0
            memset(total, 0, width * sizeof(float))
            for part in range(2 * length):
                while at + 4 <= chain.ends[part]:
                    add_four(total, <float*>rows.row(0), &chain.rows[at], part % 2 * 2 - 1, width)
                    at += 4
                while at < chain.ends[part]:
                    add_row(total, <float*>rows.row(chain.rows[at]), part % 2 * 2 - 1, width)
                    at += 1
                if part % 2:
                    memcpy(out.row(index * length + part // 2), total, width * sizeof(float))


def hand_back(links, table, sums):
    """The other way round, for gradients: adds each position's sum to its rows."""
    cdef Block chains = Block(links, 2), rows = Block(table, 4, True), given = Block(sums, 4)
    cdef int length = chain_length(chains, rows, given), width = rows.columns, part, at
    cdef float[WIDEST] later  # of the positions from this one to the end of its chain
    cdef const Links* chain
    cdef Py_ssize_t index
    with nogil:
        for index in range(chains.rows):
            chain = <Links*>chains.row(index)
            memset(later, 0, width * sizeof(float))
            for part in range(2 * length - 1, -1, -1):
                if part % 2:
                    add_row(later, <float*>given.row(index * length + part // 2), 1, width)
                for at in range(chain.ends[part - 1] if part else 0, chain.ends[part]):
                    add_row(<float*>rows.row(chain.rows[at]), later, part % 2 * 2 - 1, width)
