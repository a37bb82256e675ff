/* The NNUE's inner loops with NEON, which every 64-bit Arm processor has. Floats add up in the order of `avx2.h`. */
#pragma once

static inline uint64_t fs_changed_bytes(const uint8_t *a, const uint8_t *b) {
    uint8x16_t bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201u)), parts[4];
    for (int j = 0; j < 4; j++) parts[j] = vbicq_u8(bits, vceqq_u8(vld1q_u8(a + 16 * j), vld1q_u8(b + 16 * j)));
    uint8x16_t fours = vpaddq_u8(vpaddq_u8(parts[0], parts[1]), vpaddq_u8(parts[2], parts[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)), 0);
}

static inline void fs_update_accumulator(int16_t *sums, const int16_t *table, int width, const uint32_t *added,
                                         int adds, const uint32_t *removed, int removes) {
    for (int at = 0; at < width; at += 128) {
        int16x8_t part[16];
        for (int j = 0; j < 16; j++) part[j] = vld1q_s16(sums + at + 8 * j);
        for (int i = 0; i < adds; i++) {
            const int16_t *row = table + (size_t)added[i] * width + at;
            for (int j = 0; j < 16; j++) part[j] = vaddq_s16(part[j], vld1q_s16(row + 8 * j));
        }
        for (int i = 0; i < removes; i++) {
            const int16_t *row = table + (size_t)removed[i] * width + at;
            for (int j = 0; j < 16; j++) part[j] = vsubq_s16(part[j], vld1q_s16(row + 8 * j));
        }
        for (int j = 0; j < 16; j++) vst1q_s16(sums + at + 8 * j, part[j]);
    }
}

static inline void fs_gated_products(int16_t *out, const int16_t *gates, const int16_t *values, int count) {
    int16x8_t top = vdupq_n_s16(4095), bottom = vdupq_n_s16(-4095), zero = vdupq_n_s16(0);
    for (int at = 0; at < count; at += 64)
        for (int i = at; i < at + 64; i += 8) {
            int16x8_t gate = vmaxq_s16(vminq_s16(vld1q_s16(gates + i), top), zero);
            int16x8_t value = vmaxq_s16(vminq_s16(vld1q_s16(values + i), top), bottom);
            vst1q_s16(out + i, vqrdmulhq_s16(vshlq_n_s16(gate, 3), vshlq_n_s16(value, 3)));
        }
}

#define FS_INPUT_RUN 1

/* `positions` is a constant. Two at once load each weight half as often. */
static inline void fs_weigh_together(int32_t *out, const int16_t *inputs, int positions, const int16_t *weights,
                                     int count) {
    int32x4_t sums[16];
    for (int j = 0; j < 8 * positions; j++) sums[j] = vdupq_n_s32(0);
    for (int i = 0; i < count; i++)
        for (int position = 0; position < positions; position++)
            for (int j = 0; j < 4; j++) {
                int16x8_t eight = vld1q_s16(weights + 32 * i + 8 * j);
                int16_t input = inputs[position * count + i];
                int low = 8 * position + 2 * j;
                sums[low] = vmlal_n_s16(sums[low], vget_low_s16(eight), input);
                sums[low + 1] = vmlal_high_n_s16(sums[low + 1], eight, input);
            }
    for (int j = 0; j < 8 * positions; j++) vst1q_s32(out + 4 * j, sums[j]);
}

static inline void fs_weigh_shorts(int32_t *out, const int16_t *inputs, int positions, const int16_t *weights,
                                   int count) {
    for (; positions > 1; positions -= 2, out += 64, inputs += 2 * count) fs_weigh_together(out, inputs, 2, weights, count);
    if (positions) fs_weigh_together(out, inputs, 1, weights, count);
}

static inline void fs_weigh_floats(float *out, const float *bias, const float *inputs, int positions,
                                   const float *weights, int count) {
    for (; positions; positions--, out += 32, inputs += count) {
        float32x4_t sums[8];
        for (int j = 0; j < 8; j++) sums[j] = vld1q_f32(bias + 4 * j);
        for (int i = 0; i < count; i++)
            for (int j = 0; j < 8; j++) sums[j] = vfmaq_n_f32(sums[j], vld1q_f32(weights + i * count + 4 * j), inputs[i]);
        for (int j = 0; j < 8; j++) vst1q_f32(out + 4 * j, sums[j]);
    }
}

static inline void fs_weigh_outputs(float *sums, const float *inputs, const float *weights) {
    float32x4_t parts[8] = {vld1q_f32(sums), vld1q_f32(sums + 4)};
    for (int i = 0; i < 32; i += 4)
        for (int j = 0; j < 8; j++)
            parts[j] = vfmaq_n_f32(parts[j], vld1q_f32(weights + 8 * i + 4 * j), inputs[i + j / 2]);
    for (int j = 0; j < 2; j++)
        vst1q_f32(sums + 4 * j, vaddq_f32(vaddq_f32(parts[j], parts[j + 2]), vaddq_f32(parts[j + 4], parts[j + 6])));
}
