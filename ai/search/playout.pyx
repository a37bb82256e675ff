"""Playing on from a line in one world, to hear what its seat thinks some rounds later."""

cimport cython

from forest_shuffle.ai.search.evaluators cimport Outlook, final_outlook
from forest_shuffle.ai.search.luck cimport appraise_cards, note_draws, start_luck
from forest_shuffle.ai.search.pilot cimport Route
from forest_shuffle.engine.chance cimport scramble
from forest_shuffle.engine.knowledge cimport Knowledge, Witness, copy_knowledge
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.scoring cimport lead_of
from forest_shuffle.engine.state cimport *
from forest_shuffle.engine.twins cimport twin_key
from forest_shuffle.engine.vocabulary cimport *


@cython.final
cdef class Playout:
    """Call `begin` for a position. Then fill in `world`, call `enter_world` and play on from each line, and again."""

    def __cinit__(self, Scout scout not None):
        self.scout, self.pilot = scout, Pilot(scout)

    cdef void begin(self, const Table* table, CardSet unseen) noexcept nogil:
        """`unseen` are the cards that the mover's draws may bring."""
        self.seat, self.salt = table.state.turn.mover, scramble(self.salt + 1)
        copy_table(&self.trial.state, &table.state)
        copy_knowledge(&self.trial.knowledge, &table.knowledge)
        appraise_cards(&self.appraisal, unseen, self.scout.evaluator, &self.trial.state, &self.trial.knowledge)
        start_luck(&self.fresh_luck, &self.appraisal, unseen)

    cdef void enter_world(self) noexcept nogil:
        self.world_luck = self.fresh_luck
        note_draws(&self.world_luck, &self.appraisal, &self.world.knowledge, self.world.state.players, self.seat)
        self.pilot.habits.world += 1

    cdef int in_turn(self, int turn, int lines) noexcept nogil:
        """The line to try next. The first in a world meets the most careful rivals, so they take turns at that."""
        return (turn + self.pilot.habits.world) % lines

    cdef Opinion present_opinion(self) noexcept nogil:
        cdef State* state = &self.trial.state
        cdef Outlook outlook
        if is_over(state):
            final_outlook(state, &outlook)
        else:
            self.scout.evaluator.evaluate(state, &self.trial.knowledge, self.seat, &outlook)
        return Opinion(lead_of(outlook.scores, state.players, self.seat), outlook.wins[self.seat])

    cdef Opinion without_luck(self, Opinion opinion, const Luck* luck) noexcept nogil:
        return Opinion(opinion.lead - luck.points, opinion.win - luck.points * self.appraisal.win_slope)

    cdef bint play_turns(self, bint own, u64 occasion, Luck* luck, Opinion* opinion) noexcept nogil:
        """Plays while it is the seat's turn, or while it is not. Returns whether the seat gave an opinion.

        That is what it expected at its last choice, before that choice's cards showed.
        """
        cdef State* state = &self.trial.state
        cdef Knowledge* knowledge = &self.trial.knowledge
        cdef Witness witness = Witness(knowledge, NULL)
        cdef Route route
        cdef Opinion before, after
        cdef int mover = NOBODY, i
        cdef bint given = False
        cdef u64 moment = 0
        while not is_over(state) and (state.turn.mover == self.seat) == own:
            if state.turn.mover != mover:
                mover, moment = state.turn.mover, scramble(self.salt + occasion + state.turn.mover)
            self.pilot.choose(&route, state, knowledge, moment, own)
            if own and route.judged:
                before = self.present_opinion()
                after = Opinion(route.merit - self.scout.win_points * route.win, route.win)
                self.found.lead += after.lead - before.lead
                self.found.win += after.win - before.win
                opinion[0], given = self.without_luck(after, luck), True
            for i in range(route.length):
                apply_move(state, route.moves[i], &witness)  # only the last can meet a winter
            moment = scramble(moment + twin_key(route.moves[0]))
            note_draws(luck, &self.appraisal, knowledge, state.players, self.seat)
        return given

    cdef int play_on(self, int line, const MoveCode* moves, int length, int horizon, Opinion* opinions) noexcept nogil:
        """Plays the line and some more rounds. Returns those with the game still on.

        Each round gets two opinions: without what the seat's own choices found in it, and with that.
        """
        cdef State* state = &self.trial.state
        cdef Knowledge* knowledge = &self.trial.knowledge
        cdef Witness witness = Witness(knowledge, NULL)
        cdef Luck luck = self.world_luck
        cdef Opinion opinion
        cdef int i, open_rounds = 0
        cdef u64 own = scramble(line + 1)  # a rival's choices are much alike after any line, but not the seat's own
        copy_state(state, &self.world.state)
        copy_knowledge(knowledge, &self.world.knowledge)
        for i in range(length):
            apply_move(state, moves[i], &witness)
        note_draws(&luck, &self.appraisal, knowledge, state.players, self.seat)
        self.found = Opinion(0, 0)
        self.play_turns(True, own, &luck, &opinion)
        for i in range(horizon):
            self.play_turns(False, (i + 1) << 8, &luck, &opinion)
            open_rounds += not is_over(state)
            if not self.play_turns(True, own + ((i + 1) << 8), &luck, &opinion):
                opinion = self.without_luck(self.present_opinion(), &luck)
            opinions[0], opinions[1] = Opinion(opinion.lead - self.found.lead, opinion.win - self.found.win), opinion
            if i < ROUNDS - 1:
                opinions, self.found = opinions + 2, Opinion(0, 0)
        return open_rounds
