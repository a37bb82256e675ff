/* What the rules need of the compiler and the instruction set. Each function has a plain C form. */
#ifndef FOREST_SHUFFLE_INTRINSICS_H
#define FOREST_SHUFFLE_INTRINSICS_H

#include <stdint.h>
#include <string.h>

#if defined(FS_PLAIN) /* for the test that compares each form with the plain one */
#elif defined(__AVX2__)
#include <immintrin.h>
#define FS_AVX2 1
#elif defined(__aarch64__)
#include <arm_neon.h>
#define FS_NEON 1
#endif

#if defined(_MSC_VER)
#include <intrin.h>
#define FS_FLAT
#define FS_COMPILER_TEXT(version) "MSVC " #version
#define FS_COMPILER_OF(version) FS_COMPILER_TEXT(version)
#define FS_COMPILER FS_COMPILER_OF(_MSC_VER)
#elif defined(__clang__)
#define FS_COMPILER "clang " __clang_version__
#else
#define FS_COMPILER "gcc " __VERSION__
#endif

#ifndef FS_CHECKED
#define FS_CHECKED 0
#endif

/* Inlines every call in a function, so that a null witness and a known step fold away. */
#if !defined(FS_FLAT) && FS_CHECKED
#define FS_FLAT
#elif !defined(FS_FLAT)
#define FS_FLAT __attribute__((flatten, noinline))
#endif

static inline int fs_has_avx2(void) {
#if defined(_MSC_VER) && defined(_M_X64)
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6 && (basic[2] >> 12 & 1) && (extended[1] & 0x128) == 0x128;
#elif defined(__x86_64__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("fma");
#else
    return 0;
#endif
}

static inline int fs_popcount(uint64_t word) {
#if defined(FS_AVX2)
    return (int)_mm_popcnt_u64(word);
#elif defined(FS_NEON)
    return __builtin_popcountll(word);
#else
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
#endif
}

/* An empty word gives 63 or 64, so callers may look ahead without a branch. */
static inline int fs_lowest_bit(uint64_t word) {
#if defined(FS_AVX2)
    return (int)_tzcnt_u64(word);
#elif defined(_MSC_VER)
    unsigned long index;
    _BitScanForward64(&index, word | 1ull << 63);
    return (int)index;
#else
    return __builtin_ctzll(word | 1ull << 63);
#endif
}

static inline int fs_nth_bit(uint64_t word, int n) {
#if defined(FS_AVX2)
    return (int)_tzcnt_u64(_pdep_u64(1ull << n, word));
#else
    while (n--) word &= word - 1;
    return fs_lowest_bit(word);
#endif
}

/* out[i] = base + offsets[i] for eight entries. */
static inline void fs_write_eight(uint32_t *out, uint32_t base, const uint8_t *offsets) {
#if defined(FS_AVX2)
    __m256i wide = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)offsets));
    _mm256_storeu_si256((__m256i *)out, _mm256_add_epi32(wide, _mm256_set1_epi32((int)base)));
#elif defined(FS_NEON)
    uint16x8_t wide = vmovl_u8(vld1_u8(offsets));
    vst1q_u32(out, vaddw_u16(vdupq_n_u32(base), vget_low_u16(wide)));
    vst1q_u32(out + 4, vaddw_high_u16(vdupq_n_u32(base), wide));
#else
    for (int i = 0; i < 8; i++) out[i] = base + offsets[i];
#endif
}

/* Writes base + n for each set bit n in the word's lowest `bytes`, and returns the end. It may overshoot by eight. */
static inline uint32_t *fs_write_bits(uint32_t *out, uint32_t base, uint64_t word, int bytes,
                                      const uint8_t (*bits_of_byte)[8]) {
#if defined(FS_AVX2)
    __m256i first = _mm256_set1_epi32((int)base);
#endif
    for (int i = 0; i < bytes; i++) {
        uint64_t byte = word >> 8 * i & 255;
#if defined(FS_AVX2)
        __m256i wide = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)bits_of_byte[byte]));
        _mm256_storeu_si256((__m256i *)out, _mm256_add_epi32(wide, _mm256_add_epi32(first, _mm256_set1_epi32(8 * i))));
#else
        fs_write_eight(out, base + 8 * i, bits_of_byte[byte]);
#endif
        out += fs_popcount(byte);
    }
    return out;
}

/* Sets or clears one of 256 bits. A processor stalls on loading a whole set of which it has just stored a part. */
static inline void fs_set_bit(uint64_t *words, uint32_t bit, int value) {
#if defined(FS_AVX2)
    __m256i shifts = _mm256_sub_epi32(_mm256_set1_epi32((int)bit), _mm256_setr_epi32(0, 32, 64, 96, 128, 160, 192, 224));
    __m256i one = _mm256_sllv_epi32(_mm256_set1_epi32(1), shifts), old = _mm256_loadu_si256((const __m256i *)words);
    _mm256_storeu_si256((__m256i *)words, value ? _mm256_or_si256(one, old) : _mm256_andnot_si256(one, old));
#else
    words[bit >> 6] = (words[bit >> 6] & ~((uint64_t)!value << (bit & 63))) | (uint64_t)value << (bit & 63);
#endif
}

#if defined(FS_AVX2)
/* For each word of `a` and of `b`, which has one bit: 256 × (its place + 127). That is a float's exponent. */
static inline __m256 fs_places_of_bits(__m256i a, __m256i b) {
    __m256 low = _mm256_shuffle_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b), 0x88);
    __m256 high = _mm256_shuffle_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b), 0xDD);
    __m256 power = _mm256_fmadd_ps(_mm256_cvtepi32_ps(_mm256_castps_si256(high)), _mm256_set1_ps(4294967296.0f),
                                   _mm256_cvtepi32_ps(_mm256_castps_si256(low)));
    return _mm256_castsi256_ps(_mm256_srli_epi32(_mm256_slli_epi32(_mm256_castps_si256(power), 1), 16));
}
#endif

/* Writes base + 256 n for each set bit n of four words, lowest first, and returns the end. It may overshoot by four:
   writing four for each word, wanted or not, spares branches that the processor could not foresee. */
static inline uint32_t *fs_write_set(uint32_t *out, uint32_t base, const uint64_t *words) {
#if defined(FS_AVX2)
    __m256i rest = _mm256_loadu_si256((const __m256i *)words), lowest[4];
    for (int i = 0; i < 4; i++) {
        __m256i less = _mm256_add_epi64(rest, _mm256_set1_epi64x(-1));
        lowest[i] = _mm256_andnot_si256(less, rest);
        rest = _mm256_and_si256(less, rest);
    }
    if (_mm256_testz_si256(rest, rest)) {
        __m256 early = fs_places_of_bits(lowest[0], lowest[1]), late = fs_places_of_bits(lowest[2], lowest[3]);
        __m256i first = _mm256_add_epi32(_mm256_set1_epi32((int)base - 256 * 127),
                                         _mm256_setr_epi32(0, 0, 0, 0, 256 * 128, 256 * 128, 256 * 128, 256 * 128));
        __m256i even = _mm256_add_epi32(_mm256_castps_si256(_mm256_shuffle_ps(early, late, 0x88)), first);
        __m256i odd = _mm256_add_epi32(_mm256_castps_si256(_mm256_shuffle_ps(early, late, 0xDD)),
                                       _mm256_add_epi32(first, _mm256_set1_epi32(256 * 64)));
        __m128i fours[4] = {_mm256_castsi256_si128(even), _mm256_castsi256_si128(odd),
                            _mm256_extracti128_si256(even, 1), _mm256_extracti128_si256(odd, 1)};
        for (int i = 0; i < 4; i++) {
            _mm_storeu_si128((__m128i *)out, fours[i]);
            out += _mm_popcnt_u64(words[i]);
        }
        return out;
    }
#endif
    for (int i = 0; i < 4; i++, base += 256 * 64) {
        uint64_t word = words[i];
        uint32_t *next = out;
        out += fs_popcount(word);
        while (word)
            for (int j = 0; j < 4; j++, word &= word - 1) *next++ = base + 256 * fs_lowest_bit(word);
    }
    return out;
}

/* Adds eight counters at once. None passes 255, so no carry crosses between them. */
static inline void fs_add_eight(uint8_t *counters, const uint8_t *amounts, uint64_t mask) {
    uint64_t sum, more;
    memcpy(&sum, counters, 8);
    memcpy(&more, amounts, 8);
    sum += more & mask;
    memcpy(counters, &sum, 8);
}

/* Copies whole blocks of 64 bytes, which for short lengths beats a call to memcpy. */
static inline void fs_copy_blocks(void *target, const void *source, size_t size) {
    size_t at = 0;
    do {
#if defined(FS_AVX2)
        const __m256i *from = (const __m256i *)((const char *)source + at);
        __m256i *to = (__m256i *)((char *)target + at);
        __m256i low = _mm256_loadu_si256(from), high = _mm256_loadu_si256(from + 1);
        _mm256_storeu_si256(to, low);
        _mm256_storeu_si256(to + 1, high);
#else
        memcpy((char *)target + at, (const char *)source + at, 64);
#endif
    } while ((at += 64) < size);
}

#endif
