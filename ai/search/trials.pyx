"""Trying lines on the same sampled worlds. Luck then hits them alike, and mostly cancels from their differences."""

cimport cython
from libc.math cimport sqrt

from forest_shuffle.ai.search.choices cimport require_turn
from forest_shuffle.ai.search.lookahead cimport Scout
from forest_shuffle.ai.search.playout cimport ROUNDS, STEPS, Opinion, Playout
from forest_shuffle.engine.cardset cimport without
from forest_shuffle.engine.chance cimport Generator, scramble
from forest_shuffle.engine.core cimport Table, View, code_of, seed_bits
from forest_shuffle.engine.knowledge cimport seen_by
from forest_shuffle.engine.sampling cimport Sampler, prepare_sampler, sample_world
from forest_shuffle.engine.vocabulary cimport *

cdef enum:
    LINES = 48
    LONGEST_LINE = 64

cdef struct Tally:  # of one line in one step
    double worlds
    double ended  # worlds in which the game was over before the seat's turn
    Opinion change  # summed over the worlds, from the step before

MOST_LINES = LINES


@cython.final
cdef class Trials:
    """One thread's share of the worlds. The lines must come from find_lines for the same view.

    With a horizon of 0, it plays on for n + 2 rounds once it has tried n * n * `deepening` worlds.
    """

    cdef View view
    cdef Playout playout
    cdef int horizon, count
    cdef double worlds, deepening
    cdef Generator generator
    cdef Sampler sampler
    cdef int lengths[LINES]
    cdef MoveCode lines[LINES][LONGEST_LINE]
    cdef Opinion first_opinions[LINES]
    cdef Tally tallies[LINES][STEPS]
    cdef double squares[LINES][LINES][STEPS]  # of the difference between two lines' changes in lead

    def __cinit__(self, view, Scout scout not None, lines, int horizon, double deepening, seed):
        cdef View seen = require_turn(view)
        if len(lines) > LINES or any([len(line.moves) > LONGEST_LINE for line in lines]):
            raise ValueError(f"at most {LINES} lines of {LONGEST_LINE} moves can be compared")
        self.view, self.horizon, self.deepening = seen, horizon, deepening
        self.playout, self.generator, self.count = Playout(scout), scramble(seed_bits(seed)), len(lines)
        prepare_sampler(&self.sampler, &seen.table.state, &seen.table.knowledge, seen.setup, seen.seat)
        for index, line in enumerate(lines):
            self.lengths[index], self.first_opinions[index] = len(line.moves), Opinion(line.lead, line.win)
            for i, move in enumerate(line.moves):
                self.lines[index][i] = code_of(move)

    cdef void try_world(self, const int* entrants, int count) noexcept nogil:
        cdef Opinion[STEPS + 1] opinions
        cdef double[LINES][STEPS] changes
        cdef Tally* tally
        cdef const Table* seen = self.view.table
        cdef Table* world = &self.playout.world
        cdef int horizon = self.horizon or <int>min(2 + sqrt(self.worlds / self.deepening), <double>ROUNDS)
        cdef int steps = min(2 * horizon, <int>STEPS), turn, line, open_rounds, i, j, step
        if not self.worlds:
            self.playout.begin(seen, without(self.view.setup.cards, seen_by(&seen.knowledge, self.view.seat)))
        sample_world(&world.state, &world.knowledge, &seen.state, &seen.knowledge, &self.sampler, &self.generator)
        self.playout.enter_world()
        self.worlds += 1
        for turn in range(count):
            i = self.playout.in_turn(turn, count)
            line = entrants[i]
            opinions[0] = self.first_opinions[line]
            open_rounds = self.playout.play_on(line, self.lines[line], self.lengths[line], horizon, &opinions[1])
            for step in range(steps):
                tally = &self.tallies[line][step]
                changes[i][step] = opinions[step + 1].lead - opinions[step].lead
                tally.worlds += 1
                tally.ended += step >= 2 * open_rounds
                tally.change.lead += changes[i][step]
                tally.change.win += opinions[step + 1].win - opinions[step].win
        for i in range(count):
            for j in range(i):
                for step in range(steps):
                    self.squares[entrants[i]][entrants[j]][step] += (changes[i][step] - changes[j][step]) ** 2

    def run(self, entrants, u32 worlds):
        """Tries the lines with these indexes on that many fresh worlds."""
        cdef int[LINES] chosen
        cdef int count = 0
        for count, index in enumerate(sorted(set(entrants)), 1):
            chosen[count - 1] = range(self.count)[index]
        with nogil:
            for _ in range(worlds):
                self.try_world(chosen, count)
        self.playout.scout.evaluator.raise_failure()

    def tally(self, line):
        """For each step: worlds, those in which the game had ended, and the summed changes in lead and win."""
        cdef Tally* steps = self.tallies[range(self.count)[line]]
        cdef Tally it
        return [(it.worlds, it.ended, it.change.lead, it.change.win) for it in steps[:STEPS] if it.worlds]

    def scatter(self, line, other):
        """For each step, the summed squares of the difference between two lines' changes in lead."""
        low, high = sorted([range(self.count)[line], range(self.count)[other]])
        return list(self.squares[<int>high][<int>low])
