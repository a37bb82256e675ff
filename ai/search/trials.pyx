"""Trying lines on the same sampled worlds. Luck then hits them alike, and mostly cancels from their differences."""

cimport cython

from forest_shuffle.ai.search.choices cimport list_choices, require_turn
from forest_shuffle.ai.search.evaluators cimport Outlook, final_outlook, merit_of
from forest_shuffle.ai.search.lookahead cimport Scout
from forest_shuffle.engine.chance cimport Generator, scramble
from forest_shuffle.engine.core cimport Table, View, code_of, seed_bits
from forest_shuffle.engine.knowledge cimport Knowledge, Witness, copy_knowledge
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.sampling cimport Sampler, prepare_sampler, sample_world
from forest_shuffle.engine.scoring cimport lead_of
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.vocabulary cimport *

cdef enum:
    LINES = 48
    LONGEST_LINE = 64

cdef struct Tally:  # of one line, over the worlds on which it met another
    double worlds, merit, lead, win
    double squares  # of its lead less the other's

MOST_LINES = LINES


@cython.final
cdef class Trials:
    """One thread's share of the worlds. The lines must come from find_lines for the same view."""

    cdef View view
    cdef Scout scout
    cdef int horizon, count
    cdef double win_points
    cdef Generator generator
    cdef Sampler sampler
    cdef Table world, trial
    cdef int lengths[LINES]
    cdef MoveCode lines[LINES][LONGEST_LINE]
    cdef Tally tallies[LINES][LINES]

    def __cinit__(self, view, Scout scout not None, lines, int horizon, double win_points, seed):
        cdef View seen = require_turn(view)
        if len(lines) > LINES or any([len(line) > LONGEST_LINE for line in lines]):
            raise ValueError(f"at most {LINES} lines of {LONGEST_LINE} moves can be compared")
        self.view, self.scout, self.horizon, self.win_points = seen, scout, horizon, win_points
        self.generator, self.count = scramble(seed_bits(seed)), len(lines)
        prepare_sampler(&self.sampler, &seen.table.state, &seen.table.knowledge, seen.setup, seen.seat)
        for index in range(self.count):
            self.lengths[index] = len(lines[index])
            for i in range(self.lengths[index]):
                self.lines[index][i] = code_of(lines[index][i])

    cdef void play_on(self, int line, Outlook* outlook) noexcept nogil:
        """Plays the line, then lets each seat choose from what it can see, for `horizon` more rounds.

        The result is what the searching seat expected at its last choice, before that choice's cards showed.
        """
        cdef State* state = &self.trial.state
        cdef Knowledge* knowledge = &self.trial.knowledge
        cdef Witness witness = Witness(knowledge, NULL)
        cdef int seat = self.view.seat, rounds = 0, i, count
        cdef bint own, judged = False
        copy_state(state, &self.world.state)
        copy_knowledge(knowledge, &self.world.knowledge)
        for i in range(self.lengths[line]):
            apply_move(state, self.lines[line][i], &witness)  # only the last can meet a winter
        while not is_over(state):
            own = state.turn.mover == seat
            if not own and rounds >= self.horizon:
                break
            count = list_choices(state, self.scout.moves)
            self.scout.best = 0
            if count > 1:
                self.scout.weigh_moves(state, knowledge, count)
                if own and rounds >= self.horizon:
                    outlook[0], judged = self.scout.best_outlook, True
            apply_move(state, self.scout.moves[self.scout.best], &witness)
            rounds += not own and state.turn.mover == seat
        if is_over(state) and not judged:
            final_outlook(state, outlook)
        elif not judged:
            self.scout.evaluator.evaluate(state, knowledge, seat, outlook)

    cdef void try_world(self, const int* entrants, int count) noexcept nogil:
        cdef Tally[LINES] results
        cdef Tally* tally
        cdef Outlook outlook
        cdef const Table* seen = self.view.table
        cdef int seat = self.view.seat, players = seen.state.players, i, j
        sample_world(&self.world.state, &self.world.knowledge, &seen.state, &seen.knowledge, &self.sampler,
                     &self.generator)
        for i in range(count):
            self.play_on(entrants[i], &outlook)
            results[i].merit = merit_of(&outlook, players, seat, self.win_points)
            results[i].lead, results[i].win = lead_of(outlook.scores, players, seat), outlook.wins[seat]
        for i in range(count):
            for j in range(count):
                tally = &self.tallies[entrants[i]][entrants[j]]
                tally.worlds += 1
                tally.merit += results[i].merit
                tally.lead += results[i].lead
                tally.win += results[i].win
                tally.squares += (results[i].lead - results[j].lead) * (results[i].lead - results[j].lead)

    def run(self, entrants, u32 worlds):
        """Tries the lines with these indexes on that many fresh worlds."""
        cdef int[LINES] chosen
        cdef int count = 0
        for count, index in enumerate(sorted(set(entrants)), 1):
            chosen[count - 1] = range(self.count)[index]
        with nogil:
            for _ in range(worlds):
                self.try_world(chosen, count)
        self.scout.evaluator.raise_failure()

    def tally(self, line, beside):
        """Worlds, and the sums of merit, lead, win and squared difference in lead."""
        cdef Tally tally = self.tallies[range(self.count)[line]][range(self.count)[beside]]
        return tally.worlds, tally.merit, tally.lead, tally.win, tally.squares
