/* The NNUE's inner loops with AVX2. */
#pragma once

#define FS_LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define FS_STORE(address, vector) _mm256_storeu_si256((__m256i *)(address), vector)

static inline uint64_t fs_changed_bytes(const uint8_t *a, const uint8_t *b) {
    uint64_t same = 0;
    for (int i = 0; i < 64; i += 32)
        same |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(FS_LOAD(a + i), FS_LOAD(b + i))) << i;
    return ~same;
}

/* `vectors` is a constant, so that the part stays in registers. */
static inline void fs_update_part(int vectors, int16_t *sums, const int16_t *table, int width, const uint32_t *added,
                                  int adds, const uint32_t *removed, int removes) {
    __m256i part[16];
    for (int j = 0; j < vectors; j++) part[j] = FS_LOAD(sums + 16 * j);
    for (int i = 0; i < adds; i++) {
        const int16_t *row = table + (size_t)added[i] * width;
        for (int j = 0; j < vectors; j++) part[j] = _mm256_add_epi16(part[j], FS_LOAD(row + 16 * j));
    }
    for (int i = 0; i < removes; i++) {
        const int16_t *row = table + (size_t)removed[i] * width;
        for (int j = 0; j < vectors; j++) part[j] = _mm256_sub_epi16(part[j], FS_LOAD(row + 16 * j));
    }
    for (int j = 0; j < vectors; j++) FS_STORE(sums + 16 * j, part[j]);
}

static inline void fs_update_accumulator(int16_t *sums, const int16_t *table, int width, const uint32_t *added,
                                         int adds, const uint32_t *removed, int removes) {
    int at = 0;
    for (; at + 256 <= width; at += 256) fs_update_part(16, sums + at, table + at, width, added, adds, removed, removes);
    if (at < width) fs_update_part(8, sums + at, table + at, width, added, adds, removed, removes);
}

static inline void fs_gated_products(int16_t *out, const int16_t *gates, const int16_t *values, int count) {
    __m256i top = _mm256_set1_epi16(4095), bottom = _mm256_set1_epi16(-4095), zero = _mm256_setzero_si256();
    for (int at = 0; at < count; at += 64)
        for (int i = at; i < at + 64; i += 16) {
            __m256i gate = _mm256_max_epi16(_mm256_min_epi16(FS_LOAD(gates + i), top), zero);
            __m256i value = _mm256_max_epi16(_mm256_min_epi16(FS_LOAD(values + i), top), bottom);
            FS_STORE(out + i, _mm256_mulhrs_epi16(_mm256_slli_epi16(gate, 3), _mm256_slli_epi16(value, 3)));
        }
}

#define FS_INPUT_RUN 2

/* `positions` is a constant. Two at once load each weight half as often. */
static inline void fs_weigh_together(int32_t *out, const int16_t *inputs, int positions, const int16_t *weights,
                                     int count) {
    __m256i sums[8];
    for (int j = 0; j < 4 * positions; j++) sums[j] = _mm256_setzero_si256();
    for (int i = 0; i < count; i += 2)
        for (int position = 0; position < positions; position++) {
            int32_t two;
            memcpy(&two, inputs + position * count + i, 4);
            for (int j = 0; j < 4; j++) {
                __m256i products = _mm256_madd_epi16(_mm256_set1_epi32(two), FS_LOAD(weights + 32 * i + 16 * j));
                sums[4 * position + j] = _mm256_add_epi32(sums[4 * position + j], products);
            }
        }
    for (int j = 0; j < 4 * positions; j++) FS_STORE(out + 8 * j, sums[j]);
}

static inline void fs_weigh_shorts(int32_t *out, const int16_t *inputs, int positions, const int16_t *weights,
                                   int count) {
    for (; positions > 1; positions -= 2, out += 64, inputs += 2 * count) fs_weigh_together(out, inputs, 2, weights, count);
    if (positions) fs_weigh_together(out, inputs, 1, weights, count);
}

/* `positions` is a constant. With two, no sum waits for its own last step. */
static inline void fs_weigh_floats_together(float *out, const float *bias, const float *inputs, int positions,
                                            const float *weights, int count) {
    __m256 sums[8];
    for (int j = 0; j < 4 * positions; j++) sums[j] = _mm256_loadu_ps(bias + 8 * (j % 4));
    for (int i = 0; i < count; i++)
        for (int j = 0; j < 4 * positions; j++) {
            __m256 row = _mm256_loadu_ps(weights + i * count + 8 * (j % 4));
            sums[j] = _mm256_fmadd_ps(_mm256_set1_ps(inputs[j / 4 * count + i]), row, sums[j]);
        }
    for (int j = 0; j < 4 * positions; j++) _mm256_storeu_ps(out + 8 * j, sums[j]);
}

static inline void fs_weigh_floats(float *out, const float *bias, const float *inputs, int positions,
                                   const float *weights, int count) {
    for (; positions > 1; positions -= 2, out += 64, inputs += 2 * count)
        fs_weigh_floats_together(out, bias, inputs, 2, weights, count);
    if (positions) fs_weigh_floats_together(out, bias, inputs, 1, weights, count);
}

static inline void fs_weigh_outputs(float *sums, const float *inputs, const float *weights) {
    __m256 parts[4] = {_mm256_loadu_ps(sums), _mm256_setzero_ps(), _mm256_setzero_ps(), _mm256_setzero_ps()};
    for (int i = 0; i < 32; i += 4)
        for (int j = 0; j < 4; j++)
            parts[j] = _mm256_fmadd_ps(_mm256_set1_ps(inputs[i + j]), _mm256_loadu_ps(weights + 8 * (i + j)), parts[j]);
    _mm256_storeu_ps(sums, _mm256_add_ps(_mm256_add_ps(parts[0], parts[1]), _mm256_add_ps(parts[2], parts[3])));
}
