"""The compiled evaluators."""

cimport cython
from feature_room cimport SUMMARY_ONE
from libc.math cimport expf
from libc.string cimport memcpy, memset

from forest_shuffle.ai.evaluation.outlook cimport final_outlook
from forest_shuffle.ai.evaluation.sparse_features cimport Changes, find_changes
from forest_shuffle.engine.cardset cimport has_card
from forest_shuffle.engine.core cimport View, new_view, setup_for
from forest_shuffle.engine.state cimport is_over
from forest_shuffle.engine.vocabulary cimport *

from forest_shuffle.ai.evaluation import architecture
from forest_shuffle.engine.cards import CARDS, EXPANSIONS

include "classes/evaluator.pxi"
include "classes/network.pxi"
include "classes/nnue.pxi"
include "counts_1/encoder.pxi"
