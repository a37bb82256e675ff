# Random numbers (SplitMix64). Deals depend on this exact sequence, in every release.

from libc.math cimport log

from forest_shuffle.engine.vocabulary cimport u8, u32, u64

ctypedef u64 Generator


cdef inline u64 scramble(u64 value) noexcept nogil:
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ value >> 27) * 0x94D049BB133111EBULL
    return value ^ value >> 31


cdef inline u64 random_bits(Generator* generator) noexcept nogil:
    generator[0] += 0x9E3779B97F4A7C15ULL
    return scramble(generator[0])


cdef inline u32 quick_bits(Generator* generator) noexcept nogil:
    """The high half of Knuth's linear congruential generator, for the moves of random games. Never for a deal."""
    generator[0] = generator[0] * 6364136223846793005ULL + 1
    return generator[0] >> 32


cdef inline u32 scale(u32 bits, u32 limit) noexcept nogil:
    """32 random bits as a number below `limit`. For our limits the bias is about one in a million, or less."""
    return <u64>bits * limit >> 32


cdef inline u32 random_below(Generator* generator, u32 limit) noexcept nogil:
    return scale(<u32>random_bits(generator), limit)


cdef inline double random_share(Generator* generator) noexcept nogil:
    return (random_bits(generator) >> 11) / 9007199254740992.0


cdef inline double random_gumbel(Generator* generator) noexcept nogil:
    """The best of some merits, each with this added, is a draw from their softmax."""
    return -log(-log(random_share(generator) + 1e-18))


cdef inline void shuffle(u8* cards, int count, Generator* generator) noexcept nogil:
    cdef int i, j
    for i in range(count - 1, 0, -1):
        j = random_below(generator, i + 1)
        cards[i], cards[j] = cards[j], cards[i]
