cimport cython

from forest_shuffle.ai.net.features cimport Features
from forest_shuffle.ai.net.inference cimport NetEvaluator
from forest_shuffle.ai.search.lookahead cimport Scout
from forest_shuffle.ai.search.pilot cimport Route
from forest_shuffle.ai.search.playout cimport Playout
from forest_shuffle.engine.chance cimport Generator
from forest_shuffle.engine.core cimport Table
from forest_shuffle.engine.deck cimport Setup
from forest_shuffle.engine.vocabulary cimport MAX_PLAYERS

cdef enum:
    BRANCHES = 4

cdef struct Glimpse:  # a position as the mover sees it; seats are counted from them
    Features features
    float now[MAX_PLAYERS]
    float players
    float used  # 0 for a copy of the glimpse before, which only fills the place
    float target  # at a line's end, the lead a round later; after a first move, which line it is

cdef struct Fork:
    Glimpse ends[BRANCHES]  # the network's choice comes first
    Glimpse opening  # after the first move of one of them


@cython.final
cdef class Forker:
    cdef NetEvaluator net
    cdef Scout scout
    cdef Playout playout
    cdef Route routes[BRANCHES]

    cdef int pick_routes(self, const Table* table, Generator* generator) noexcept nogil
    cdef bint look(self, Glimpse* glimpse, const Table* table, const Route* route, int moves) noexcept nogil
    cdef bint compare(self, Fork* fork, const Table* table, const Setup* setup, Generator* generator) noexcept nogil
