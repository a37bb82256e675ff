/* The longest loops with AVX-512 and VNNI. The AVX2 build carries them, and takes them where the processor can. */
#pragma once

#define FS_512 __attribute__((target("avx512f,avx512bw,avx512vnni"), flatten))

static inline int fs_has_avx512(void) {
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni");
}

/* `vectors` is a constant, so that the part stays in registers. */
FS_512 static inline void fs_update_part_512(int vectors, int16_t *sums, const int16_t *table, int width,
                                             const uint32_t *added, int adds, const uint32_t *removed, int removes) {
    __m512i part[16];
    for (int j = 0; j < vectors; j++) part[j] = _mm512_loadu_si512(sums + 32 * j);
    for (int i = 0; i < adds; i++) {
        const int16_t *row = table + (size_t)added[i] * width;
        for (int j = 0; j < vectors; j++) part[j] = _mm512_add_epi16(part[j], _mm512_loadu_si512(row + 32 * j));
    }
    for (int i = 0; i < removes; i++) {
        const int16_t *row = table + (size_t)removed[i] * width;
        for (int j = 0; j < vectors; j++) part[j] = _mm512_sub_epi16(part[j], _mm512_loadu_si512(row + 32 * j));
    }
    for (int j = 0; j < vectors; j++) _mm512_storeu_si512(sums + 32 * j, part[j]);
}

FS_512 static inline void fs_update_accumulator_512(int16_t *sums, const int16_t *table, int width,
                                                    const uint32_t *added, int adds, const uint32_t *removed,
                                                    int removes) {
    int at = 0;
    for (; at + 512 <= width; at += 512)
        fs_update_part_512(16, sums + at, table + at, width, added, adds, removed, removes);
    for (; at < width; at += 128) fs_update_part_512(4, sums + at, table + at, width, added, adds, removed, removes);
}

FS_512 static inline void fs_gated_products_512(int16_t *out, const int16_t *gates, const int16_t *values, int count) {
    __m512i top = _mm512_set1_epi16(4095), bottom = _mm512_set1_epi16(-4095), zero = _mm512_setzero_si512();
    for (int at = 0; at < count; at += 64)
        for (int i = at; i < at + 64; i += 32) {
            __m512i gate = _mm512_max_epi16(_mm512_min_epi16(_mm512_loadu_si512(gates + i), top), zero);
            __m512i value = _mm512_max_epi16(_mm512_min_epi16(_mm512_loadu_si512(values + i), top), bottom);
            _mm512_storeu_si512(out + i, _mm512_mulhrs_epi16(_mm512_slli_epi16(gate, 3), _mm512_slli_epi16(value, 3)));
        }
}

/* `positions` is a constant. */
FS_512 static inline void fs_weigh_together_512(int32_t *out, const int16_t *inputs, int positions,
                                                const int16_t *weights, int count) {
    __m512i sums[8];
    for (int j = 0; j < 2 * positions; j++) sums[j] = _mm512_setzero_si512();
    for (int i = 0; i < count; i += 2)
        for (int j = 0; j < 2 * positions; j++) {
            int32_t two;
            memcpy(&two, inputs + j / 2 * count + i, 4);
            sums[j] = _mm512_dpwssd_epi32(sums[j], _mm512_set1_epi32(two), _mm512_loadu_si512(weights + 32 * (i + j % 2)));
        }
    for (int j = 0; j < 2 * positions; j++) _mm512_storeu_si512(out + 16 * j, sums[j]);
}

/* A lone position takes the AVX2 form, since here each of its two sums would wait for its last step. */
FS_512 static inline void fs_weigh_shorts_512(int32_t *out, const int16_t *inputs, int positions,
                                              const int16_t *weights, int count) {
    for (; positions > 3; positions -= 4, out += 128, inputs += 4 * count)
        fs_weigh_together_512(out, inputs, 4, weights, count);
    if (positions & 2) fs_weigh_together_512(out, inputs, 2, weights, count);
    if (positions & 1) fs_weigh_together(out + 32 * (positions - 1), inputs + count * (positions - 1), 1, weights, count);
}

/* `positions` is a constant. */
FS_512 static inline void fs_weigh_floats_together_512(float *out, const float *bias, const float *inputs, int positions,
                                                       const float *weights, int count) {
    __m512 sums[8];
    for (int j = 0; j < 2 * positions; j++) sums[j] = _mm512_loadu_ps(bias + 16 * (j % 2));
    for (int i = 0; i < count; i++)
        for (int j = 0; j < 2 * positions; j++) {
            __m512 row = _mm512_loadu_ps(weights + i * count + 16 * (j % 2));
            sums[j] = _mm512_fmadd_ps(_mm512_set1_ps(inputs[j / 2 * count + i]), row, sums[j]);
        }
    for (int j = 0; j < 2 * positions; j++) _mm512_storeu_ps(out + 16 * j, sums[j]);
}

FS_512 static inline void fs_weigh_floats_512(float *out, const float *bias, const float *inputs, int positions,
                                              const float *weights, int count) {
    for (; positions > 3; positions -= 4, out += 128, inputs += 4 * count)
        fs_weigh_floats_together_512(out, bias, inputs, 4, weights, count);
    if (positions == 3) fs_weigh_floats_together_512(out, bias, inputs, 3, weights, count);
    if (positions == 2) fs_weigh_floats_together_512(out, bias, inputs, 2, weights, count);
    if (positions == 1) fs_weigh_floats_together_512(out, bias, inputs, 1, weights, count);
}

#define FS_WIDEST(kernel, ...) (fs_has_avx512() ? kernel##_512(__VA_ARGS__) : kernel(__VA_ARGS__))
#define fs_update_accumulator(...) FS_WIDEST(fs_update_accumulator, __VA_ARGS__)
#define fs_gated_products(...) FS_WIDEST(fs_gated_products, __VA_ARGS__)
#define fs_weigh_floats(...) FS_WIDEST(fs_weigh_floats, __VA_ARGS__)
#define fs_weigh_shorts(...) FS_WIDEST(fs_weigh_shorts, __VA_ARGS__)
