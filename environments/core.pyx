"""The compiled parts of the environments."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_FromStringAndSize
from cpython.ref cimport PyObject
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy, memset

from forest_shuffle.ai.evaluation.core cimport write_observation
from forest_shuffle.ai.evaluation.observation cimport *
from forest_shuffle.ai.search.core cimport keep_greediest
from forest_shuffle.engine.cardset cimport *
from forest_shuffle.engine.chance cimport Generator, random_below, scramble
from forest_shuffle.engine.core cimport Game, Table, View, new_move, seed_bits
from forest_shuffle.engine.forest cimport Forest, host_at
from forest_shuffle.engine.knowledge cimport MOST_EVENTS, Witness
from forest_shuffle.engine.listing cimport list_moves
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.state cimport State, is_over
from forest_shuffle.engine.vocabulary cimport *

from sys import getrefcount

from forest_shuffle.ai.evaluation import observation_layout as layout
from forest_shuffle.engine.events import MOVE_KINDS
from forest_shuffle.engine.refusals import IllegalMoveError

include "classes/actions.pxi"
include "classes/arrays.pxi"
include "classes/stepper.pxi"
