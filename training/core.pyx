"""The compiled parts of training."""

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport INFINITY
from libc.string cimport memcpy, memset

from forest_shuffle.ai.evaluation.core cimport WIDEST, NetEvaluator, Network
from forest_shuffle.ai.evaluation.outlook cimport Outlook, final_outlook
from forest_shuffle.ai.evaluation.sparse_features cimport Changes, Features, find_changes
from forest_shuffle.ai.search.choices cimport draws_to_sure_end, list_choices, make_obvious_moves
from forest_shuffle.ai.search.core cimport MoveScorer, PolicyLine, Rollout, SeatValue
from forest_shuffle.engine.cardset cimport any_card, pop_card, without
from forest_shuffle.engine.chance cimport Generator, random_below, random_bits, random_gumbel, random_share, scramble
from forest_shuffle.engine.core cimport Table, seed_bits, setup_for
from forest_shuffle.engine.deck cimport Setup, deal, make_blind, shuffle_deck
from forest_shuffle.engine.knowledge cimport Witness, copy_knowledge, seen_by
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.sampling cimport close_deck
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *

include "classes/block.pxi"
include "classes/forks.pxi"
include "classes/self_play.pxi"
include "classes/row_sums.pxi"
