/* The NNUE's inner loops in plain C. Whole numbers wrap around. */
#pragma once

/* A bit for each of 64 bytes that differs. */
static inline uint64_t fs_changed_bytes(const uint8_t *a, const uint8_t *b) {
    uint8_t differs[64];
    uint64_t changed = 0, eight;
    for (int i = 0; i < 64; i++) differs[i] = a[i] != b[i];
    for (int i = 0; i < 64; i += 8) {
        memcpy(&eight, differs + i, 8);
        changed |= eight * 0x0102040810204080u >> 56 << i; /* the product gathers the lowest bit of each byte */
    }
    return changed;
}

/* Adds some rows of a table to `sums` and subtracts others. `width` is a multiple of 128. */
static inline void fs_update_accumulator(int16_t *sums, const int16_t *table, int width, const uint32_t *added,
                                         int adds, const uint32_t *removed, int removes) {
    for (int at = 0; at < width; at += 128) {
        int16_t part[128];
        memcpy(part, sums + at, sizeof part);
        for (int i = 0; i < adds; i++)
            for (int j = 0; j < 128; j++) part[j] = (int16_t)(part[j] + table[(size_t)added[i] * width + at + j]);
        for (int i = 0; i < removes; i++)
            for (int j = 0; j < 128; j++) part[j] = (int16_t)(part[j] - table[(size_t)removed[i] * width + at + j]);
        memcpy(sums + at, part, sizeof part);
    }
}

/* out = clamp(gates, 0, 4095) * clamp(values, -4095, 4095) / 512, rounded. `count` is a multiple of 64. */
static inline void fs_gated_products(int16_t *out, const int16_t *gates, const int16_t *values, int count) {
    for (int i = 0; i < count; i++) {
        int16_t gate = gates[i] < 0 ? 0 : gates[i] > 4095 ? 4095 : gates[i];
        int16_t value = values[i] < -4095 ? -4095 : values[i] > 4095 ? 4095 : values[i];
        out[i] = (int16_t)((gate * value + 256) >> 9);
    }
}

/* The weights of `fs_weigh_shorts` lie as [run of inputs][32 outputs][input in the run]. Each form has its own run. */
#define FS_INPUT_RUN 32

/* 32 weighted sums for each of some positions, whose `count` inputs follow each other. `count` is a multiple of 32. */
static inline void fs_weigh_shorts(int32_t *out, const int16_t *inputs, int positions, const int16_t *weights,
                                   int count) {
    for (; positions--; inputs += count)
        for (int j = 0; j < 32; j++) {
            uint32_t sum = 0;
            for (int run = 0; run < count; run += 32)
                for (int i = 0; i < 32; i++) sum += (uint32_t)(inputs[run + i] * weights[32 * run + 32 * j + i]);
            *out++ = (int32_t)sum;
        }
}

/* For each position, 32 weighted sums of its `count` inputs. The rows of the weights are `count` apart. */
static inline void fs_weigh_floats(float *out, const float *bias, const float *inputs, int positions,
                                   const float *weights, int count) {
    for (; positions; positions--, out += 32, inputs += count) {
        float sums[32];
        memcpy(sums, bias, sizeof sums);
        for (int i = 0; i < count; i++)
            for (int j = 0; j < 32; j++) sums[j] += inputs[i] * weights[i * count + j];
        memcpy(out, sums, sizeof sums);
    }
}

/* Adds eight weighted sums of 32 inputs to `sums`. */
static inline void fs_weigh_outputs(float *sums, const float *inputs, const float *weights) {
    for (int i = 0; i < 32; i++)
        for (int j = 0; j < 8; j++) sums[j] += inputs[i] * weights[8 * i + j];
}
