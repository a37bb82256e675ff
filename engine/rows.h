/* The rows of the constant tables that tables.py writes. vocabulary.pxd says what each field means. */
#pragma once
#include <stdint.h>

typedef struct {
    uint64_t words[4];
} CardSet;

typedef struct {
    uint8_t tags[16];
    uint32_t sets_off[2], arms, arms_later;
    uint8_t species, colour, cost, room, is_local, is_shrub, is_special, effects, bonuses, effect[2], bonus[2];
    uint8_t padding[19]; /* to a power of two, which a shift can index */
} FaceRow;

typedef struct {
    uint8_t tags[16];
    uint16_t tag_bits, subject_tags;
    uint8_t subject_species, scoring, slope, measures[2], ladder[16];
    uint8_t shares, shares_above, bee_counter, host_sides, neighbour;
    uint8_t padding[18];
} SpeciesRow;

typedef struct {
    CardSet cards;
    uint8_t kind, count, measure, offer;
} StepRow;

typedef struct {
    CardSet halves[2];
    uint8_t playable[256];
} Offer;
