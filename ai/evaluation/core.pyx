"""The compiled evaluators."""

cimport cython
from feature_room cimport SUMMARY_ONE
from libc.math cimport expf
from libc.string cimport memcpy, memset

from forest_shuffle.ai.evaluation.observation cimport *
from forest_shuffle.ai.evaluation.outlook cimport final_outlook
from forest_shuffle.ai.evaluation.sparse_features cimport Changes, find_changes
from forest_shuffle.engine.cardset cimport *
from forest_shuffle.engine.core cimport View, new_view, setup_for
from forest_shuffle.engine.deck cimport Setup
from forest_shuffle.engine.forest cimport Forest, Host, host_at
from forest_shuffle.engine.knowledge cimport Memory, Spot, seen_by
from forest_shuffle.engine.scoring cimport score
from forest_shuffle.engine.state cimport Turn, is_over, step_kind
from forest_shuffle.engine.vocabulary cimport *

from forest_shuffle.ai.evaluation import architecture
from forest_shuffle.ai.evaluation import observation_layout as layout
from forest_shuffle.engine.cards import CARDS, EXPANSIONS
from forest_shuffle.engine.codes import STEPS

include "classes/evaluator.pxi"
include "classes/observation.pxi"
include "classes/batches.pxi"
include "classes/network.pxi"
include "classes/nnue.pxi"
include "counts_1/encoder.pxi"
