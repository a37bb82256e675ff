"""The compiled parts of training."""

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.object cimport PyObject
from feature_room cimport MOST_SUMMARIES, SUMMARY_ONE
from libc.math cimport INFINITY, lrint
from libc.string cimport memcpy, memset

from forest_shuffle.ai.evaluation.core cimport WIDEST, Encoder, Evaluator
from forest_shuffle.ai.evaluation.outlook cimport Outlook, final_outlook
from forest_shuffle.ai.evaluation.sparse_features cimport Changes, Features, find_changes
from forest_shuffle.ai.search.choices cimport draws_to_sure_end, list_choices, make_obvious_moves, surely_used
from forest_shuffle.ai.search.core cimport LONGEST_POLICY_LINE, MoveScorer, PolicyLine, Rollout, SeatValue
from forest_shuffle.engine.cardset cimport *
from forest_shuffle.engine.chance cimport Generator, random_below, random_bits, random_gumbel, random_share, scramble
from forest_shuffle.engine.core cimport Table, seed_bits, setup_for
from forest_shuffle.engine.deck cimport Setup, deal, make_blind, shuffle_deck, suppose_winters, winter_chances
from forest_shuffle.engine.knowledge cimport Knowledge, Witness, copy_knowledge, seen_by
from forest_shuffle.engine.listing cimport list_moves
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.sampling cimport close_deck
from forest_shuffle.engine.scoring cimport lead_of
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *

from forest_shuffle.ai.evaluation import architecture
from forest_shuffle.engine.cards import EXPANSIONS

include "classes/block.pxi"
include "classes/shard_rows.pxi"
include "classes/seats.pxi"
include "classes/luck.pxi"
include "classes/forks.pxi"
include "classes/self_play.pxi"
include "classes/replayer.pxi"
include "classes/chains.pxi"
include "classes/row_sums.pxi"
