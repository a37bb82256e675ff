"""The compiled parts of the searches. They share one module, so that the rules are compiled once for all of them."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.math cimport INFINITY, exp, expf, log, logf, pow, sqrt, sqrtf
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy, memset

from forest_shuffle.ai.evaluation.core cimport NetEvaluator, Network
from forest_shuffle.ai.evaluation.outlook cimport final_outlook, merit_of
from forest_shuffle.ai.search.choices cimport *
from forest_shuffle.ai.search.control_variate cimport note_draws, start_control_variate, value_cards
from forest_shuffle.ai.search.families cimport *
from forest_shuffle.ai.search.history cimport *
from forest_shuffle.engine.cardset cimport *
from forest_shuffle.engine.chance cimport Generator, random_below, random_bits, scale, scramble
from forest_shuffle.engine.core cimport Game, View, code_of, new_move, seed_bits
from forest_shuffle.engine.deck cimport Setup, deal, make_blind, suppose_winters, winter_chances
from forest_shuffle.engine.forest cimport Forest, add_dweller, copy_forest, host_at
from forest_shuffle.engine.knowledge cimport MOST_EVENTS, Witness, copy_knowledge, event_kind, event_seat, seen_by
from forest_shuffle.engine.listing cimport list_moves, random_move
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.sampling cimport Sampler, prepare_sampler, sample_world
from forest_shuffle.engine.scoring cimport current_scores, lead_of, score
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.twins cimport list_distinct, twin_key
from forest_shuffle.engine.vocabulary cimport *

import copyreg
from operator import attrgetter

from forest_shuffle.ai.search.candidates import Branch, Candidate
from forest_shuffle.engine.core import moves_played, preview

include "classes/simple_policies.pxi"
include "classes/plan.pxi"
include "classes/move_scorer.pxi"
include "classes/beam.pxi"
include "classes/line_ends.pxi"
include "classes/rollout_policy.pxi"
include "classes/rollout.pxi"
include "classes/playout.pxi"
include "classes/trials.pxi"
include "classes/estimates.pxi"
include "classes/endgame.pxi"
include "classes/node_store.pxi"
include "classes/selection.pxi"
include "classes/tree.pxi"
include "classes/forecast.pxi"
include "classes/luck.pxi"
