/* Runs every function that has more than one form on seeded inputs, and prints a line of results for each. */
#include <stdio.h>

#include "ai/evaluation/kernels/kernels.h"

enum { TRIES = 300, WIDEST = 640, ROWS = 40, POSITIONS = 8, INPUTS = 288 };

static uint64_t state = 1, digest;
static uint8_t bits_of_byte[256][8];

static uint64_t next(void) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state ^ state >> 32) * 0xBF58476D1CE4E5B9u;
}

/* From full to nearly empty. */
static uint64_t some_bits(int thinning) {
    uint64_t word = thinning ? next() : ~0ull;
    while (thinning-- > 1) word &= next() >> 7 | next() << 57;
    return word;
}

/* Some are extreme, so that clamping and wrapping around are met. */
static void fill_shorts(int16_t *out, int count) {
    for (int i = 0; i < count; i++) out[i] = next() >> 61 ? (int16_t)(next() >> 48) / 4 : next() >> 63 ? 32767 : -32767;
}

/* Multiples of 1/8, so that no sum is rounded and its order makes no difference. */
static void fill_floats(float *out, int count) {
    for (int i = 0; i < count; i++) out[i] = ((int)(next() >> 58) - 32) / 8.0f;
}

static void note(const void *result, size_t size) {
    for (size_t i = 0; i < size; i++) digest = (digest ^ ((const uint8_t *)result)[i]) * 0x100000001B3u + 1;
}

static void bit_counts(int try) {
    uint64_t word = some_bits(try % 7) | 1ull << try % 64;
    int found[3] = {fs_popcount(word), fs_lowest_bit(word), 0};
    found[2] = fs_nth_bit(word, try % found[0]);
    note(found, sizeof found);
}

static void writing(int try) {
    uint32_t out[272];
    uint64_t words[4];
    for (int i = 0; i < 4; i++) words[i] = some_bits(try % 9);
    fs_set_bit(words, try % 256, try % 2);
    note(words, sizeof words);
    note(out, 4 * (fs_write_set(out, try << 18, words) - out));
    note(out, 4 * (fs_write_bits(out, try << 8, words[0], 1 + try % 8, bits_of_byte) - out));
    fs_write_eight(out, try, bits_of_byte[try % 256]);
    note(out, 32);
}

static void bytes(int try) {
    uint8_t a[128], b[128] = {0};
    for (int i = 0; i < 128; i++) a[i] = next() >> 56;
    fs_copy_blocks(b, a, 1 + try % 128);
    note(b, sizeof b);
    for (int i = 0; i < try % 70; i++) b[next() >> 58] ^= 1 << i % 8;
    uint64_t changed = fs_changed_bytes(a, b);
    note(&changed, sizeof changed);
}

static void first_layer(int try) {
    static int16_t table[ROWS * WIDEST], sums[WIDEST], products[WIDEST];
    uint32_t rows[2][9];
    int width = 128 * (1 + try % 5);
    fill_shorts(table, try ? 0 : ROWS * WIDEST);
    fill_shorts(sums, width);
    for (int i = 0; i < 18; i++) rows[i % 2][i / 2] = (next() >> 32) % ROWS;
    fs_gated_products(products, sums, sums + width / 2, width / 2);
    note(products, width);
    fs_update_accumulator(sums, table, width, rows[0], try % 9, rows[1], try % 7);
    note(sums, 2 * width);
}

static void second_layer(int try) {
    static int16_t inputs[POSITIONS * INPUTS], weights[INPUTS][32], laid_out[INPUTS * 32];
    int32_t out[POSITIONS * 32];
    int count = 96 * (1 + try % 3), positions = 1 + try % POSITIONS;
    fill_shorts(inputs, positions * count);
    fill_shorts(weights[0], try ? 0 : INPUTS * 32);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < 32; j++) laid_out[32 * (i - i % FS_INPUT_RUN) + FS_INPUT_RUN * j + i % FS_INPUT_RUN] = weights[i][j];
    fs_weigh_shorts(out, inputs, positions, laid_out, count);
    note(out, 128 * positions);
}

static void upper_layers(int try) {
    static float weights[64 * 64], inputs[9 * 64], bias[32], out[9 * 32];
    int count = 32 << try % 2, positions = 1 + try % 9;
    fill_floats(weights, count * count);
    fill_floats(inputs, positions * count);
    fill_floats(bias, 32);
    fs_weigh_floats(out, bias, inputs, positions, weights, count);
    fs_weigh_outputs(out, inputs, weights);
    for (int i = 0; i < 32 * positions; i++) note(&(int){out[i] * 64}, sizeof(int));
}

static void run(const char *name, void (*test)(int)) {
    digest = 0;
    for (int try = 0; try < TRIES; try++) test(try);
    printf("%s %llx\n", name, (unsigned long long)digest);
}

int main(void) {
    for (int byte = 0; byte < 256; byte++)
        for (int bit = 0, found = 0; bit < 8; bit++)
            if (byte >> bit & 1) bits_of_byte[byte][found++] = bit;
#if defined(FS_512)
    puts(fs_has_avx512() ? "avx512" : "avx2");
#elif defined(FS_AVX2)
    puts("avx2");
#elif defined(FS_NEON)
    puts("neon");
#else
    puts("plain");
#endif
    run("bit counts", bit_counts);
    run("writing", writing);
    run("bytes", bytes);
    run("first layer", first_layer);
    run("second layer", second_layer);
    run("upper layers", upper_layers);
}
