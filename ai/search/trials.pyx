"""Trying lines on the same sampled worlds. Luck then hits them alike, and mostly cancels from their differences."""

cimport cython
from libc.math cimport sqrt

from forest_shuffle.ai.search.choices cimport require_turn
from forest_shuffle.ai.search.evaluators cimport Outlook, final_outlook
from forest_shuffle.ai.search.lookahead cimport Scout
from forest_shuffle.ai.search.luck cimport Appraisal, Luck, appraise_cards, note_draws, start_luck
from forest_shuffle.ai.search.pilot cimport Pilot, Route
from forest_shuffle.engine.cardset cimport without
from forest_shuffle.engine.chance cimport Generator, scramble
from forest_shuffle.engine.core cimport Table, View, code_of, seed_bits
from forest_shuffle.engine.knowledge cimport Knowledge, Witness, copy_knowledge, seen_by
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.sampling cimport Sampler, prepare_sampler, sample_world
from forest_shuffle.engine.scoring cimport lead_of
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.twins cimport twin_key
from forest_shuffle.engine.vocabulary cimport *

cdef enum:
    LINES = 48
    LONGEST_LINE = 64
    ROUNDS = 8  # that are tallied apart; the last takes in any further ones

cdef struct Opinion:
    double lead, win

cdef struct Tally:  # of one line in one round
    double worlds
    double ended  # worlds in which the game was over before the seat's turn
    Opinion change  # summed over the worlds, from the round before

MOST_LINES = LINES


@cython.final
cdef class Trials:
    """One thread's share of the worlds. The lines must come from find_lines for the same view.

    With a horizon of 0, it plays on for n + 1 rounds once it has tried n * n * `deepening` worlds.
    """

    cdef View view
    cdef Scout scout
    cdef Pilot pilot
    cdef int horizon, count
    cdef double worlds, deepening
    cdef Generator generator
    cdef Sampler sampler
    cdef Appraisal appraisal
    cdef Luck fresh_luck
    cdef Table world, trial
    cdef int lengths[LINES]
    cdef MoveCode lines[LINES][LONGEST_LINE]
    cdef Opinion first_opinions[LINES]
    cdef Tally tallies[LINES][ROUNDS]
    cdef double squares[LINES][LINES][ROUNDS]  # of the difference between two lines' changes in lead

    def __cinit__(self, view, Scout scout not None, lines, int horizon, double deepening, seed):
        cdef View seen = require_turn(view)
        if len(lines) > LINES or any([len(line.moves) > LONGEST_LINE for line in lines]):
            raise ValueError(f"at most {LINES} lines of {LONGEST_LINE} moves can be compared")
        self.view, self.scout, self.horizon, self.deepening = seen, scout, horizon, deepening
        self.pilot, self.generator, self.count = Pilot(scout), scramble(seed_bits(seed)), len(lines)
        prepare_sampler(&self.sampler, &seen.table.state, &seen.table.knowledge, seen.setup, seen.seat)
        for index, line in enumerate(lines):
            self.lengths[index], self.first_opinions[index] = len(line.moves), Opinion(line.lead, line.win)
            for i, move in enumerate(line.moves):
                self.lines[index][i] = code_of(move)
        cdef CardSet unseen = without(seen.setup.cards, seen_by(&seen.table.knowledge, seen.seat))
        copy_table(&self.trial.state, &seen.table.state)
        copy_knowledge(&self.trial.knowledge, &seen.table.knowledge)
        appraise_cards(&self.appraisal, unseen, scout.evaluator, &self.trial.state, &self.trial.knowledge)
        start_luck(&self.fresh_luck, &self.appraisal, unseen)

    cdef Opinion without_luck(self, double lead, double win, const Luck* luck) noexcept nogil:
        return Opinion(lead - luck.points, win - luck.points * self.appraisal.win_slope)

    cdef bint play_turns(self, bint own, bint judged, u64 occasion, Luck* luck, Opinion* opinion) noexcept nogil:
        """Plays while it is the searching seat's turn, or while it is not. Returns whether it gave an opinion.

        That is what the seat expected at its last choice, before that choice's cards showed.
        """
        cdef State* state = &self.trial.state
        cdef Knowledge* knowledge = &self.trial.knowledge
        cdef Witness witness = Witness(knowledge, NULL)
        cdef Route route
        cdef int seat = self.view.seat, mover = NOBODY, i
        cdef bint given = False
        cdef u64 moment = 0
        while not is_over(state) and (state.turn.mover == seat) == own:
            if state.turn.mover != mover:
                mover, moment = state.turn.mover, scramble(occasion + state.turn.mover)
            self.pilot.choose(&route, state, knowledge, moment, judged)
            if judged and route.judged:
                opinion[0] = self.without_luck(route.merit - self.scout.win_points * route.win, route.win, luck)
                given = True
            for i in range(route.length):
                apply_move(state, route.moves[i], &witness)  # only the last can meet a winter
            moment = scramble(moment + twin_key(route.moves[0]))
            note_draws(luck, &self.appraisal, knowledge, state.players, seat)
        return given

    cdef int play_on(self, int line, int horizon, Luck luck, Opinion* opinions) noexcept nogil:
        """Plays the line and some more rounds, and writes an opinion for each. Returns those with the game still on."""
        cdef State* state = &self.trial.state
        cdef Knowledge* knowledge = &self.trial.knowledge
        cdef Witness witness = Witness(knowledge, NULL)
        cdef Outlook outlook
        cdef Opinion* opinion
        cdef int seat = self.view.seat, i, open_rounds = 0
        cdef u64 own = scramble(line + 1)  # a rival's choices are much alike after any line, but not the seat's own
        copy_state(state, &self.world.state)
        copy_knowledge(knowledge, &self.world.knowledge)
        for i in range(self.lengths[line]):
            apply_move(state, self.lines[line][i], &witness)
        note_draws(&luck, &self.appraisal, knowledge, state.players, seat)
        self.play_turns(True, False, own, &luck, NULL)
        for i in range(horizon):
            opinion = &opinions[min(i, ROUNDS - 1)]
            self.play_turns(False, False, (i + 1) << 8, &luck, NULL)
            open_rounds += not is_over(state)
            if self.play_turns(True, True, own + ((i + 1) << 8), &luck, opinion):
                continue
            if is_over(state):
                final_outlook(state, &outlook)
            else:
                self.scout.evaluator.evaluate(state, knowledge, seat, &outlook)
            opinion[0] = self.without_luck(lead_of(outlook.scores, state.players, seat), outlook.wins[seat], &luck)
        return open_rounds

    cdef void try_world(self, const int* entrants, int count) noexcept nogil:
        cdef Opinion[ROUNDS + 1] opinions
        cdef double[LINES][ROUNDS] changes
        cdef Tally* tally
        cdef Luck luck = self.fresh_luck
        cdef const Table* seen = self.view.table
        cdef int horizon = self.horizon or <int>min(1 + sqrt(self.worlds / self.deepening), <double>ROUNDS)
        cdef int rounds = min(horizon, <int>ROUNDS), turn, open_rounds, i, j, r
        sample_world(&self.world.state, &self.world.knowledge, &seen.state, &seen.knowledge, &self.sampler,
                     &self.generator)
        note_draws(&luck, &self.appraisal, &self.world.knowledge, seen.state.players, self.view.seat)
        self.worlds += 1
        self.pilot.habits.world += 1
        for turn in range(count):
            i = (turn + self.pilot.habits.world) % count  # the first line in a world meets the most careful rivals
            opinions[0] = self.first_opinions[entrants[i]]
            open_rounds = self.play_on(entrants[i], horizon, luck, &opinions[1])
            for r in range(rounds):
                tally = &self.tallies[entrants[i]][r]
                changes[i][r] = opinions[r + 1].lead - opinions[r].lead
                tally.worlds += 1
                tally.ended += r >= open_rounds
                tally.change.lead += changes[i][r]
                tally.change.win += opinions[r + 1].win - opinions[r].win
        for i in range(count):
            for j in range(i):
                for r in range(rounds):
                    self.squares[entrants[i]][entrants[j]][r] += (changes[i][r] - changes[j][r]) ** 2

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

    def tally(self, line):
        """For each round: worlds, those in which the game had ended, and the summed changes in lead and win."""
        cdef Tally* rounds = self.tallies[range(self.count)[line]]
        return [
            (rounds[r].worlds, rounds[r].ended, rounds[r].change.lead, rounds[r].change.win)
            for r in range(ROUNDS)
            if rounds[r].worlds
        ]

    def scatter(self, line, other):
        """For each round, the summed squares of the difference between two lines' changes in lead."""
        low, high = sorted([range(self.count)[line], range(self.count)[other]])
        return list(self.squares[<int>high][<int>low])
